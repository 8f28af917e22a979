"""The commands. The board is imported only by those that need it, so that the others start quickly."""

import secrets
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer
from attrs import evolve

from commandos.battle.reader import ARMY, load_army
from commandos.bots.seats import check_playable
from commandos.campaign.reader import load_setting, setting_of
from commandos.campaign.storage import Ledger
from commandos.cli import campaign as campaign_commands
from commandos.cli import tournament as tournament_commands
from commandos.cli import workshop as workshop_commands
from commandos.cli.arguments import (
    DEFAULT_SEED,
    SEED_HELP,
    AsJson,
    Attacker,
    Commandos,
    Defender,
    Evil,
    Good,
    ScenarioName,
    Sentries,
    check_out,
    is_a_campaign,
    open_game,
    open_mission,
    with_lists,
)
from commandos.cli.batch import Batch
from commandos.cli.terminal import print_json, print_log, say
from commandos.club.entries import read_players
from commandos.club.storage import Register
from commandos.core.errors import BadFile, Fault, Refusal, why_not
from commandos.core.files import read_standard_input, read_text
from commandos.core.game import play_orders
from commandos.core.language import _, chosen_language, set_language
from commandos.core.log import percent
from commandos.core.saves import is_save, write_safely
from commandos.core.shipped import first_mission, locate, shipped, shipped_kinds
from commandos.core.tabletop import Tabletop
from commandos.core.words import choose
from commandos.games import KINDS, AnyGame, kind_in, kind_named, kind_of, load
from commandos.games import save as save_game
from commandos.mission.chances import blow_odds
from commandos.mission.game import Mission
from commandos.mission.notation import check_orders
from commandos.mission.scenario import Side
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
app.add_typer(tournament_commands.app, name="tournament")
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
        print_log(play_out(open_mission(first_mission()), {side: bot_for(side) for side in Side}))


@app.command(help=_("Open a game on the board, a campaign on its map, or a tournament at its desk."))
def play(
    scenario: ScenarioName,
    seed: Annotated[int | None, typer.Option(help=SEED_HELP)] = None,
    bot: Annotated[
        list[str] | None, typer.Option(metavar="SIDE", help=_("A side for a bot to play. Give it twice for both."))
    ] = None,
    commandos: Commandos = None,
    sentries: Sentries = None,
    attacker: Attacker = None,
    defender: Defender = None,
    good: Good = None,
    evil: Evil = None,
) -> None:
    path = locate(scenario)
    opening: AnyGame | Ledger | Register | Path
    if is_a_campaign(path):
        opening = Ledger.open(path) if is_save(path) else path
        if not is_save(path):
            load_setting(path)  # so that its faults are listed here
    elif kind_named(path) == Register.KIND:
        opening = Register.open(path)
    else:
        seed = secrets.randbits(32) if seed is None else seed
        opening = with_lists(
            open_game(scenario, seed),
            seed,
            commandos=commandos,
            sentries=sentries,
            attacker=attacker,
            defender=defender,
            good=good,
            evil=evil,
        )
        _seat_bots(scenario, opening, bot or [])
    _open_or_refuse(scenario, opening)


def _seat_bots(scenario: str, game: AnyGame, named: list[str]) -> None:
    sides: list[Any] = list(Side if isinstance(game, Mission) else game.SIDES)
    try:
        seats = [choose(name, {side.value: side for side in sides}) for name in named]
    except Refusal as why:
        raise BadFile([Fault("--bot", None, str(why))]) from None
    if isinstance(game, Mission) and (seats or (game.table.scenario.lessons and not game.orders)):
        _check_playable(scenario, game)
        seats = seats or [Side.ANTAGONIST]
    if seats:
        game.seat_bots(*seats)


def _open_or_refuse(name: str, opening: AnyGame | Ledger | Register | Draft | Path) -> None:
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


def _open_board(opening: AnyGame | Ledger | Register | Draft | Path | None) -> bool:
    from commandos.ui.window import open_window

    return open_window(opening, chosen_language())


@app.command("list", help=_("List the shipped scenarios."))
def list_scenarios(as_json: AsJson = False) -> None:
    rows = [
        {
            "id": name,
            "kind": kind,
            "name": str((KINDS[kind].load_scenario if kind in KINDS else setting_of)(shipped(None)[name]).name),
        }
        for name, kind in shipped_kinds().items()
    ]
    if as_json:
        print_json(rows)
    else:
        for row in rows:
            say("{id:<20} {kind:<10} {name}".format_map(row))


@app.command(help=_("List every fault in a scenario, a campaign, a list, an orders file or a save."))
def check(
    file: Annotated[str, typer.Argument(metavar="FILE")],
    mission: Annotated[
        str | None, typer.Option(help=_("Also play an orders file on this scenario, with the default seed."))
    ] = None,
) -> None:
    path = locate(file)
    if mission or path.suffix.lower() in (".orders", ".txt"):
        text, game = read_text(path), open_game(mission) if mission else None
        if not isinstance(game, Tabletop):
            check_orders(text, str(path))
        if game:
            play_orders(game, text, str(path))
    elif is_a_campaign(path):
        (Ledger.open if is_save(path) else load_setting)(path)
    elif is_save(path):
        (Register.open if kind_named(path) == Register.KIND else load)(path)
    elif path.suffix.lower() == ".csv":
        read_players(path)
    elif kind_named(path) == ARMY:
        load_army(path)
    elif is_roster(path):
        load_roster(path)
    else:
        for warning in kind_in(path).check_scenario(path):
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
    attacker: Attacker = None,
    defender: Defender = None,
    good: Good = None,
    evil: Evil = None,
    as_json: AsJson = False,
) -> None:
    game = with_lists(
        open_game(scenario, seed),
        seed,
        commandos=commandos,
        sentries=sentries,
        attacker=attacker,
        defender=defender,
        good=good,
        evil=evil,
    )
    if orders == "-":
        play_orders(game, read_standard_input("<stdin>"), "<stdin>")
    elif orders is not None:
        play_orders(game, read_text(Path(orders)), orders)
    if save:
        save_game(game, save)
    game.settle_defaults()
    if as_json:
        print_json(kind_of(game).report(game))
    else:
        print_log(game)


@app.command(help=_("Exact chances for one figure’s blows, in an ordinary round of melee."))
def odds(scenario: ScenarioName, attacker: str, defender: str, as_json: AsJson = False) -> None:
    table = open_mission(scenario).table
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
    from commandos.ui.portrait import portrait

    write_safely(out, portrait(game))


@app.command(help=_("Let bots play many games, and count who wins and how."))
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
    attacker: Attacker = None,
    defender: Defender = None,
    good: Good = None,
    evil: Evil = None,
    as_json: AsJson = False,
) -> None:
    game = with_lists(
        open_game(scenario),
        DEFAULT_SEED,
        commandos=commandos,
        sentries=sentries,
        attacker=attacker,
        defender=defender,
        good=good,
        evil=evil,
    )
    batch = Batch(range(seed, seed + games), jobs, as_json)
    if isinstance(game, Mission):
        _check_playable(scenario, game)
        if picture:
            check_out(picture, ".png")
        batch.missions(game, tactics is Tactics.CHARGE, defence is Defence.BOT, picture)
    elif picture or tactics is not Tactics.SNEAK or defence is not Defence.STOCK:
        raise BadFile([Fault(scenario, None, _("--tactics, --defence and --picture are for commando missions only."))])
    else:
        batch.tabletops(game)


def main() -> None:
    try:
        app(prog_name="commandos")
    except BadFile as bad:
        say(bad, error=True)
        sys.exit(BAD_INPUT)
