"""The commands that open the window."""

import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from commandos import file_types
from commandos.challenges import kept_packs
from commandos.challenges.formats import is_result
from commandos.challenges.result import read_result
from commandos.cli.arguments import (
    SEED_HELP,
    AsWritten,
    Attacker,
    BotLevel,
    Commandos,
    Defender,
    Evil,
    Good,
    ScenarioName,
    Sentries,
    check_bots_can_play,
    check_no_challenge,
    open_game,
    open_mission,
    refusing,
    with_lists,
)
from commandos.cli.outputs import check_out
from commandos.cli.terminal import print_log, say
from commandos.engine import kinds
from commandos.engine.errors import BadFile, Fault
from commandos.engine.game import AnyGame
from commandos.engine.i18n import _, chosen_language
from commandos.engine.parsing import one_of
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import Side
from commandos.storage.bundled_scenarios import first_mission, locate, shipped
from commandos.storage.saves import is_save

if TYPE_CHECKING:
    from commandos.ui.screens import Opening

app = typer.Typer()


def welcome() -> None:
    if not _open_board(None):
        from commandos.bots.play import play_out

        say(_("There is no display, so the bots play the first mission."), error=True)
        print_log(play_out(open_mission(first_mission())))


@app.command(help=_("Open a game on the board, a campaign on its map, or a tournament at its desk."))
def play(
    scenario: ScenarioName,
    seed: Annotated[int | None, typer.Option(help=SEED_HELP)] = None,
    bot: Annotated[
        list[str] | None, typer.Option(metavar="SIDE", help=_("A side for a bot to play. Give it twice for both."))
    ] = None,
    level: BotLevel = None,
    as_written: AsWritten = False,
    commandos: Commandos = None,
    sentries: Sentries = None,
    attacker: Attacker = None,
    defender: Defender = None,
    good: Good = None,
    evil: Evil = None,
) -> None:
    path = locate(scenario)
    opening: Opening
    if file_types.kind_of(path) in (kinds.CAMPAIGN, kinds.TOURNAMENT):
        content = file_types.read(path)  # so that the faults of a campaign's file are listed here
        opening = content if is_save(path) else path
    elif is_result(path):
        kept_packs.copy_for(read_result(path))  # the window plays it again
        opening = path
    else:
        seed = secrets.randbits(32) if seed is None else seed
        opening = with_lists(
            open_game(scenario, seed, as_written), seed, commandos, sentries, attacker, defender, good, evil
        )
        _seat_bots(scenario, opening, bot or [])
        if isinstance(opening, Mission) and level:
            if opening.challenge and opening.challenge.battle:
                check_no_challenge(opening, "--level")
            opening.level = level
    _open_or_refuse(scenario, opening, path if is_save(path) else None)


def _seat_bots(scenario: str, game: AnyGame, named: list[str]) -> None:
    with refusing("--bot"):
        seats = [one_of(name, game.SIDES) for name in named]
    if Side.PROTAGONIST in seats:
        check_no_challenge(game, "--bot")
    if seats := seats or list(() if game.orders else game.usual_bots):
        check_bots_can_play(scenario, game)
        game.seat_bots(*seats)


def _open_or_refuse(name: str, opening: "Opening", source: Path | None = None) -> None:
    if not _open_board(opening, source):
        raise BadFile([Fault(name, None, _("There is no display. Use “run” or “render”, which need none."))])


@app.command(
    help=_("Open a mission in the editor. A shipped one opens as a copy, and a file that does not exist as a new one.")
)
def edit(mission: Annotated[str | None, typer.Argument(metavar="[MISSION]")] = None) -> None:
    from commandos.editor import edits
    from commandos.editor.draft import Draft

    path = locate(mission) if mission else None
    if path and not path.exists():
        check_out(path, ".toml")
    draft = Draft.open(path) if path and path.exists() else Draft(edits.blank(), path)
    draft.path = None if path in shipped().values() else path
    _open_or_refuse(mission or "commandos", draft)


def _open_board(opening: "Opening", source: Path | None = None) -> bool:
    from commandos.ui.window import open_window

    return open_window(opening, chosen_language(), source=source)
