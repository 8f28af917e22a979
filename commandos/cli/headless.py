"""The commands that play a game, or draw it, with no window."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from commandos import file_types
from commandos.bots.mission.manner import CHARGING, LEVELS, RUNNING_FOR_IT
from commandos.challenges.formats import RESULT_SUFFIX
from commandos.challenges.raid import check_no_dice, is_a_challenge
from commandos.challenges.result import write_result
from commandos.cli.arguments import (
    DEFAULT_SEED,
    SEED_HELP,
    AsJson,
    AsWritten,
    Attacker,
    BotLevel,
    Commandos,
    Defender,
    Evil,
    Force,
    Good,
    ScenarioName,
    Sentries,
    check_bots_can_play,
    check_no_challenge,
    open_game,
    open_mission,
    play_orders,
    refusing,
    with_lists,
)
from commandos.cli.batch import Batch
from commandos.cli.outputs import check_out, check_save, inputs_of
from commandos.cli.terminal import print_json, print_log, say
from commandos.engine import kinds
from commandos.engine.errors import BadFile, Fault
from commandos.engine.game import AnyGame
from commandos.engine.i18n import _
from commandos.engine.log import percent
from commandos.engine.parsing import choose
from commandos.games.game_files import save as save_game
from commandos.games.mission.game import Mission
from commandos.games.mission.queries.attack_odds import blow_odds
from commandos.games.mission.text import terms
from commandos.storage.bundled_scenarios import locate
from commandos.storage.files import read_standard_input, read_text, write_safely

app = typer.Typer()


class Tactics(StrEnum):
    SNEAK = "sneak"
    CHARGE = "charge"
    RUN = "run"


class Defence(StrEnum):
    STOCK = "stock"
    BOT = "bot"


def _play(scenario: str, game: AnyGame, orders: str, for_a_result: bool) -> None:
    file = "<stdin>" if orders == "-" else orders
    text = read_standard_input(file) if orders == "-" else read_text(Path(orders))
    if for_a_result:
        check_no_dice(text, file)
    play_orders(scenario, game, text, file)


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
    force: Force = False,
    as_written: AsWritten = False,
    commandos: Commandos = None,
    sentries: Sentries = None,
    attacker: Attacker = None,
    defender: Defender = None,
    good: Good = None,
    evil: Evil = None,
    result: Annotated[
        Path | None, typer.Option(metavar="OUT.result", help=_("Write a challenge’s result, to send to its defender."))
    ] = None,
    name: Annotated[str, typer.Option(metavar="NAME", help=_("The raider’s name, for that result."))] = "",
    as_json: AsJson = False,
) -> None:
    game = with_lists(open_game(scenario, seed, as_written), seed, commandos, sentries, attacker, defender, good, evil)
    read = inputs_of(game, Path(orders) if orders else None, commandos, sentries, attacker, defender, good, evil)
    if orders is not None:
        _play(scenario, game, orders, for_a_result=bool(result))
    if save:
        check_save(save, game, locate(scenario), read, force)
    if result:
        check_out(result, RESULT_SUFFIX, inputs=[locate(scenario), *read])
        with refusing(scenario):
            write_safely(result, write_result(game, name))
    if save:
        save_game(game, save)
    game.settle_defaults()
    if as_json:
        print_json(game.report())
    else:
        print_log(game)


@app.command(help=_("Exact chances for one figure’s blows in an ordinary round of melee, with any opening shot."))
def odds(
    scenario: ScenarioName,
    attacker: str,
    defender: str,
    first_round: Annotated[
        bool, typer.Option("--first-round", help=_("Count what flails, pistols and hatred add to a first round."))
    ] = False,
    as_json: AsJson = False,
) -> None:
    table = open_mission(scenario).table
    figures = {figure.id: figure for figure in table.figures.values() if figure.in_play}
    with refusing(scenario):
        pair = choose(attacker, figures), choose(defender, figures)
    chances = blow_odds(table, *pair, ordinary=not first_round)
    if as_json:
        print_json({name: float(chance) for name, chance in chances.items()})
    else:
        for name, chance in chances.items():
            say(f"{_(terms.OUTCOMES[name]):<16} {percent(chance, 2):>8}  {chance}")


@app.command(help=_("Draw the board as a picture, with no window."))
def render(scenario: ScenarioName, out: Annotated[Path, typer.Argument(metavar="OUT.png")]) -> None:
    if file_types.kind_of(path := locate(scenario)) == kinds.CAMPAIGN:
        check_out(out, ".png")
        from commandos.cli.campaign import draw

        draw(path, out)
        return
    game = open_game(scenario)
    check_out(out, ".png", inputs=inputs_of(game, path))
    from commandos.ui.exports.board_picture import portrait

    if is_a_challenge(game) and game.fog:  # or it would be drawn for the sentries, whose set-up comes first
        game.settle_defaults()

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
        Tactics,
        typer.Option(help=_("Whether the commandos sneak, charge straight in, or send one man running for it.")),
    ] = Tactics.SNEAK,
    level: BotLevel = None,
    defence: Annotated[
        Defence, typer.Option(help=_("The defence as it stands, or one that the bot lays out."))
    ] = Defence.STOCK,
    picture: Annotated[
        Path | None, typer.Option(metavar="OUT.png", help=_("Draw where the commandos are caught."))
    ] = None,
    as_written: AsWritten = False,
    commandos: Commandos = None,
    sentries: Sentries = None,
    attacker: Attacker = None,
    defender: Defender = None,
    good: Good = None,
    evil: Evil = None,
    as_json: AsJson = False,
) -> None:
    game = with_lists(
        open_game(scenario, as_written=as_written), DEFAULT_SEED, commandos, sentries, attacker, defender, good, evil
    )
    batch = Batch(range(seed, seed + games), jobs, as_json)
    if isinstance(game, Mission):
        check_bots_can_play(scenario, game)
        if defence is Defence.BOT:
            check_no_challenge(game, "--defence")
        if picture:
            check_out(picture, ".png", inputs=inputs_of(game, locate(scenario), commandos, sentries))
        blind = {Tactics.CHARGE: CHARGING, Tactics.RUN: RUNNING_FOR_IT}
        batch.missions(game, blind.get(tactics, LEVELS[level or game.level]), defence is Defence.BOT, picture)
    elif picture or level or tactics is not Tactics.SNEAK or defence is not Defence.STOCK:
        raise BadFile(
            [Fault(scenario, None, _("--tactics, --level, --defence and --picture are for commando missions only."))]
        )
    else:
        batch.armies(game)
