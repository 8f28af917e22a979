"""The commands. The board is imported only by those that need it, so that the others start quickly."""

import secrets
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from attrs import evolve

from commandos.bots.seats import check_playable
from commandos.campaign.reader import load_setting, setting_of
from commandos.campaign.storage import Ledger
from commandos.cli import campaign as campaign_commands
from commandos.cli import workshop as workshop_commands
from commandos.cli.arguments import (
    DEFAULT_SEED,
    SEED_HELP,
    AsJson,
    Commandos,
    ScenarioName,
    Sentries,
    check_out,
    is_a_campaign,
    open_game,
    with_warbands,
    write_file,
)
from commandos.cli.terminal import print_json, print_log, say
from commandos.core.errors import BadFile, Fault, Refusal, why_not
from commandos.core.files import read_standard_input, read_text
from commandos.core.game import play_orders
from commandos.core.language import _, chosen_language, set_language
from commandos.core.log import percent
from commandos.core.saves import is_save
from commandos.core.shipped import first_mission, locate, shipped, shipped_kinds
from commandos.core.words import choose
from commandos.mission import saving
from commandos.mission.chances import blow_odds
from commandos.mission.game import Mission
from commandos.mission.notation import check_orders
from commandos.mission.reader import check_scenario, load_scenario
from commandos.mission.report import report
from commandos.mission.scenario import Side
from commandos.mission.view import open_view
from commandos.mission.wording import terms
from commandos.workshop import edits
from commandos.workshop.draft import Draft
from commandos.workshop.rosters import is_roster, load_roster

BAD_INPUT = 2


class Tactics(StrEnum):
    SNEAK = "sneak"
    CHARGE = "charge"


class Defence(StrEnum):
    STOCK = "stock"
    BOT = "bot"


class Language(StrEnum):
    FR = "fr"
    EN = "en"


app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.add_typer(campaign_commands.app, name="campaign")
app.add_typer(workshop_commands.app)


@app.callback(
    invoke_without_command=True, help=_("A turn-based stealth skirmish game. With no command, it opens the board.")
)
def welcome(
    context: typer.Context,
    lang: Annotated[Language | None, typer.Option(help=_("The language, if not the system’s."))] = None,
) -> None:
    if lang:
        set_language(lang.value)
    if context.invoked_subcommand is None and not _open_board(None):
        from commandos.bots.match import bot_for, play_out

        say(_("There is no display, so the bots play the first mission."), error=True)
        print_log(play_out(open_game(first_mission()), {side: bot_for(side) for side in Side}))


@app.command(help=_("Open a mission on the board, or a campaign on its map."))
def play(
    scenario: ScenarioName,
    seed: Annotated[int | None, typer.Option(help=SEED_HELP)] = None,
    bot: Annotated[list[Side] | None, typer.Option(help=_("A side for a bot to play. Give it twice for both."))] = None,
    commandos: Commandos = None,
    sentries: Sentries = None,
) -> None:
    path = locate(scenario)
    opening: Mission | Ledger | Path
    if is_a_campaign(path):
        opening = Ledger.open(path) if is_save(path) else path
        if not is_save(path):
            load_setting(path)  # so that its faults are listed here
    else:
        seed = secrets.randbits(32) if seed is None else seed
        opening = with_warbands(open_game(scenario, seed), seed, commandos, sentries)
        if bot or (opening.table.scenario.lessons and not opening.orders):
            _check_playable(scenario, opening)
            opening.seat_bots(*(bot or [Side.ANTAGONIST]))
    _open_or_refuse(scenario, opening)


def _open_or_refuse(name: str, opening: Mission | Ledger | Draft | Path) -> None:
    if not _open_board(opening):
        raise BadFile([Fault(name, None, _("There is no display. Use “run” or “render”, which need none."))])


@app.command(
    help=_("Open a mission in the editor. A shipped one opens as a copy, and a file that does not exist as a new one.")
)
def edit(mission: Annotated[str | None, typer.Argument(metavar="[MISSION]")] = None) -> None:
    path = locate(mission) if mission else None
    if path and not path.exists():
        check_out(path, ".toml")
    draft = Draft.open(path) if path and path.exists() else Draft(edits.blank(), path)
    draft.path = None if path in shipped().values() else path
    _open_or_refuse(mission or "commandos", draft)


def _check_playable(scenario: str, game: Mission) -> None:
    if why := why_not(lambda: check_playable(game.table.scenario)):
        raise BadFile([Fault(scenario, None, why)])


def _open_board(opening: Mission | Ledger | Draft | Path | None) -> bool:
    from commandos.ui.window import open_window

    return open_window(opening, chosen_language())


@app.command("list", help=_("List the shipped scenarios."))
def list_scenarios(as_json: AsJson = False) -> None:
    rows = [
        {
            "id": name,
            "kind": kind,
            "name": str((load_scenario if kind == "mission" else setting_of)(shipped(None)[name]).name),
        }
        for name, kind in shipped_kinds().items()
    ]
    if as_json:
        print_json(rows)
    else:
        for row in rows:
            say("{id:<20} {kind:<10} {name}".format_map(row))


@app.command(help=_("List every fault in a mission, a campaign, a list, an orders file or a save."))
def check(
    file: Annotated[str, typer.Argument(metavar="FILE")],
    mission: Annotated[
        str | None, typer.Option(help=_("Also play an orders file on this mission, with the default seed."))
    ] = None,
) -> None:
    path = locate(file)
    if mission or path.suffix.lower() in (".orders", ".txt"):
        check_orders(text := read_text(path), str(path))
        if mission:
            play_orders(open_game(mission), text, str(path))
    elif is_a_campaign(path):
        (Ledger.open if is_save(path) else load_setting)(path)
    elif is_save(path):
        saving.load(path)
    elif is_roster(path):
        load_roster(path)
    else:
        for warning in check_scenario(path):
            say(evolve(warning, message=_("warning: {message}", message=warning.message)), error=True)
    say(_("{file}: no fault found.", file=file))


@app.command(help=_("Play an orders file with no window, and print the log."))
def run(
    scenario: ScenarioName,
    orders: Annotated[
        str | None, typer.Argument(metavar="[ORDERS]", help=_("An orders file, or - for standard input."))
    ] = None,
    seed: Annotated[int, typer.Option(help=SEED_HELP)] = DEFAULT_SEED,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help=_("Save the game where the orders leave it."))
    ] = None,
    commandos: Commandos = None,
    sentries: Sentries = None,
    as_json: AsJson = False,
) -> None:
    game = with_warbands(open_game(scenario, seed), seed, commandos, sentries)
    if orders == "-":
        play_orders(game, read_standard_input("<stdin>"), "<stdin>")
    elif orders is not None:
        play_orders(game, read_text(Path(orders)), orders)
    if save:
        saving.save(game, save)
    game.settle_defaults()
    if as_json:
        print_json(report(game))
    else:
        print_log(game)


@app.command(help=_("Exact chances for one figure’s blows, in an ordinary round of melee."))
def odds(scenario: ScenarioName, attacker: str, defender: str, as_json: AsJson = False) -> None:
    table = open_game(scenario).table
    try:
        pair = [
            choose(name, {figure.id: figure for figure in table.figures.values() if figure.in_play})
            for name in (attacker, defender)
        ]
    except Refusal as why:
        raise BadFile([Fault(scenario, None, str(why))]) from None
    chances = blow_odds(table, pair[0], pair[1], first_round=False)
    if as_json:
        print_json({name: float(chance) for name, chance in chances.items()})
    else:
        for name, chance in chances.items():
            say(f"{_(terms.OUTCOMES[name]):<16} {percent(chance, 2):>8}  {chance}")


@app.command(help=_("Draw the board as a picture, with no window."))
def render(scenario: ScenarioName, out: Annotated[Path, typer.Argument(metavar="OUT.png")]) -> None:
    if is_a_campaign(path := locate(scenario)):
        check_out(out, ".png")
        campaign_commands.draw(path, out)
        return
    game = open_game(scenario)
    check_out(out, ".png")
    from commandos.ui.picture import png

    write_file(out, png(game.view(game.acting or Side.PROTAGONIST)))


@app.command(help=_("Let bots play many games, and count who wins and what gives the alarm."))
def simulate(
    scenario: ScenarioName,
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help=_("How many games."))] = 100,
    seed: Annotated[
        int, typer.Option(help=_("The first game’s seed. Each of the others takes the next."))
    ] = DEFAULT_SEED,
    jobs: Annotated[int | None, typer.Option(min=1, help=_("How many games at once: by default, one a core."))] = None,
    tactics: Annotated[
        Tactics, typer.Option(help=_("Whether the commandos sneak, or charge straight in."))
    ] = Tactics.SNEAK,
    defence: Annotated[
        Defence, typer.Option(help=_("The defence as it stands, or one that the bot lays out."))
    ] = Defence.STOCK,
    picture: Annotated[
        Path | None, typer.Option(metavar="OUT.png", help=_("Draw where the commandos are caught."))
    ] = None,
    commandos: Commandos = None,
    sentries: Sentries = None,
    as_json: AsJson = False,
) -> None:
    from commandos.bots.simulation import Trial, all_cores, outcomes
    from commandos.cli import tally

    game = with_warbands(open_game(scenario), DEFAULT_SEED, commandos, sentries)
    _check_playable(scenario, game)
    if picture:
        check_out(picture, ".png")
    trial = Trial(saving.unstructure(game), tactics is Tactics.CHARGE, defence is Defence.BOT)
    playing = outcomes(trial, range(seed, seed + games), jobs or all_cores())
    with typer.progressbar(playing, games, file=sys.stderr, show_pos=True, hidden=not sys.stderr.isatty()) as progress:
        played = list(progress)
    counted, view = tally.tally(played), open_view(Side.PROTAGONIST, game.table)
    if as_json:
        print_json(counted)
    else:
        say("\n".join(tally.lines(counted, view)))
    if picture:
        from commandos.ui.picture import caught_png

        alarms = [each.alarm.at for each in played if each.alarm and each.alarm.at]
        write_file(picture, caught_png(view, alarms, [at for each in played for at in each.fallen]))


def main() -> None:
    try:
        app(prog_name="commandos")
    except BadFile as bad:
        say(bad, error=True)
        sys.exit(BAD_INPUT)
