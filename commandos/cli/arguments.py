"""The arguments that several commands share: the games that they open, and the files that they write."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from commandos import games
from commandos.battle.reader import ARMY, load_army, with_army
from commandos.campaign import storage
from commandos.campaign.reader import is_campaign
from commandos.core.errors import BadFile, Fault, Refusal
from commandos.core.files import cause
from commandos.core.language import _
from commandos.core.saves import is_save, kind_of
from commandos.core.shipped import locate
from commandos.games import AnyGame
from commandos.mission.game import Mission
from commandos.mission.scenario import Side
from commandos.workshop.rosters import load_roster
from commandos.workshop.warbands import mustered, usual_picks

ScenarioName = Annotated[
    str,
    typer.Argument(
        metavar="SCENARIO", help=_("A mission, a battle or a campaign: its file, its shipped id, or a save.")
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help=_("Print JSON."))]
Commandos = Annotated[Path | None, typer.Option(metavar="LIST", help=_("A warband to play the commandos."))]
Sentries = Annotated[Path | None, typer.Option(metavar="LIST", help=_("A warband to play the sentries."))]
Attacker = Annotated[Path | None, typer.Option(metavar="LIST", help=_("An army to play the attacker."))]
Defender = Annotated[Path | None, typer.Option(metavar="LIST", help=_("An army to play the defender."))]
DEFAULT_SEED = 1
SEED_HELP = _("The same seed and the same orders give the same game.")


def is_a_campaign(path: Path) -> bool:
    return kind_of(path) == storage.KIND if is_save(path) else is_campaign(path)


def open_game(scenario: str, seed: int = DEFAULT_SEED) -> AnyGame:
    path = locate(scenario)
    if is_a_campaign(path):
        raise BadFile([Fault(scenario, None, _("This is a campaign. Use “play”, or the “campaign” commands."))])
    if games.kind_named(path) == ARMY:
        raise BadFile([Fault(scenario, None, _("This is an army. Name a battle, and add --attacker or --defender."))])
    return games.open_game(path, seed)


def open_mission(scenario: str) -> Mission:
    if not isinstance(game := open_game(scenario), Mission):
        raise BadFile([Fault(scenario, None, _("This command is for commando missions only."))])
    return game


def with_lists(game: AnyGame, seed: int, warbands: Sequence[Path | None], armies: Sequence[Path | None]) -> AnyGame:
    """Each pair is in the order of the sides."""
    for path in filter(None, armies if isinstance(game, Mission) else warbands):
        message = _("A mission takes --commandos and --sentries; a battle takes --attacker and --defender.")
        raise BadFile([Fault(str(path), None, message)])
    if isinstance(game, Mission):
        return _with_warbands(game, seed, *warbands)
    for side, listed in zip(game.SIDES, armies, strict=True):
        try:
            if listed and game.orders:
                raise Refusal(_("An army cannot join a game that has begun. Name a scenario."))
            if listed:
                game = game.afresh(seed, with_army(game.scenario, side, load_army(listed)))
        except Refusal as why:
            raise BadFile([Fault(str(listed), None, str(why))]) from None
    return game


def _with_warbands(game: Mission, seed: int, commandos: Path | None, sentries: Path | None) -> Mission:
    for side, path in ((Side.PROTAGONIST, commandos), (Side.ANTAGONIST, sentries)):
        try:
            if path and game.orders:
                raise Refusal(_("A warband cannot join a game that has begun. Name a mission."))
            if path:
                scenario, roster = game.table.scenario, load_roster(path)
                game = Mission(mustered(scenario, roster, usual_picks(scenario, roster, side)), seed)
        except Refusal as why:
            raise BadFile([Fault(str(path), None, str(why))]) from None
    return game


def check_out(out: Path, *endings: str) -> None:
    if out.suffix.lower() not in endings:
        message = _("Give it a name that ends in one of these: {endings}", endings=" ".join(endings))
        raise BadFile([Fault(str(out), None, message)])
    if not out.parent.is_dir():
        raise BadFile([Fault(str(out), None, _("Its folder does not exist. Make it, or choose another."))])


def write_file(out: Path, content: bytes) -> None:
    try:
        out.write_bytes(content)
    except OSError as error:
        raise BadFile([Fault(str(out), None, _("It cannot be written: {why}.", why=cause(error)))]) from None
