"""The arguments that several commands share: the games that they open, and the files that they write."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from commandos import file_types
from commandos.challenges.raid import Raid, is_a_challenge
from commandos.engine import kinds
from commandos.engine.errors import BadFile, Fault, Refusal
from commandos.engine.game import AnyGame
from commandos.engine.i18n import _
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import Level, Side
from commandos.storage.bundled_scenarios import locate

ScenarioName = Annotated[
    str,
    typer.Argument(
        metavar="SCENARIO", help=_("A mission, a battle, a match or a campaign: its file, its shipped id, or a save.")
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help=_("Print JSON."))]
Commandos = Annotated[Path | None, typer.Option(metavar="LIST", help=_("A warband to play the commandos."))]
Sentries = Annotated[Path | None, typer.Option(metavar="LIST", help=_("A warband to play the sentries."))]
Attacker = Annotated[Path | None, typer.Option(metavar="LIST", help=_("An army to play the attacker."))]
Defender = Annotated[Path | None, typer.Option(metavar="LIST", help=_("An army to play the defender."))]
Good = Annotated[Path | None, typer.Option(metavar="LIST", help=_("An army to play Good, in a match."))]
Evil = Annotated[Path | None, typer.Option(metavar="LIST", help=_("An army to play Evil, in a match."))]
Orders = Annotated[
    Path | None, typer.Option(metavar="FILE", help=_("Both sides’ orders. It is saved where they leave it."))
]
ByBots = Annotated[bool, typer.Option("--bots", help=_("The bots play it to its end."))]
AsWritten = Annotated[bool, typer.Option("--as-written", help=_("Play a mission with no house option, and no duty."))]
BotLevel = Annotated[Level | None, typer.Option(help=_("How well the commandos’ bot plays: by default, as a veteran."))]
Force = Annotated[bool, typer.Option("--force", help=_("Write over that file, if it exists."))]
PackOut = Annotated[Path, typer.Argument(metavar="OUT.commandos")]
GameT = TypeVar("GameT", bound=AnyGame)
DEFAULT_SEED = 1
SEED_HELP = _("The same seed and the same orders give the same game.")


@contextmanager
def refusing(file: object, line: int | None = None) -> Iterator[None]:
    try:
        yield
    except Refusal as why:
        raise BadFile([Fault(str(file), line, str(why))]) from None


def open_game(scenario: str, seed: int = DEFAULT_SEED, as_written: bool = False) -> AnyGame:
    game = file_types.open_game(locate(scenario), seed)
    if as_written:
        check_no_challenge(game, "--as-written")
    if as_written and (game.orders or not isinstance(game, Mission)):
        raise BadFile([Fault(scenario, None, _("--as-written is for a commando mission that has not begun."))])
    return game.restarted(seed, game.scenario.as_written()) if as_written else game


def check_no_challenge(game: AnyGame, option: object) -> None:
    if is_a_challenge(game):
        raise BadFile.of(option, _("A challenge is played as it was packed. Leave this out."))


def open_mission(scenario: str, seed: int = DEFAULT_SEED) -> Mission:
    if not isinstance(game := open_game(scenario, seed), Mission):
        raise BadFile([Fault(scenario, None, _("This command is for commando missions only."))])
    return game


def with_lists(game: AnyGame, seed: int, *paths: Path | None) -> AnyGame:
    lists = dict(zip(("commandos", "sentries", "attacker", "defender", "good", "evil"), paths, strict=True))
    own = ("commandos", "sentries") if isinstance(game, Mission) else game.SIDES
    for path in (path for option, path in lists.items() if path and option not in own):
        message = _("This game takes its lists with --{one} and --{other}.", one=own[0], other=own[1])
        raise BadFile([Fault(str(path), None, message)])
    if isinstance(game, Mission):
        return _with_warbands(game, seed, lists["commandos"], lists["sentries"])
    return with_armies(game, seed, lists)


def with_armies(game: GameT, seed: int, lists: Mapping[str, Path | None]) -> GameT:
    for side in game.SIDES:
        if not (listed := lists[side]):
            continue
        with refusing(listed):
            if game.orders:
                raise Refusal(_("An army cannot join a game that has begun. Name a scenario."))
            game = game.restarted(seed, _with_army(game, side, listed))
    return game


def _with_army(game: AnyGame, side: Any, listed: Path) -> Any:
    from commandos.editor.importers.importer import read_match_army
    from commandos.games.battle import reader as battles
    from commandos.games.match import reader as matches

    if game.KIND == kinds.MATCH:
        return matches.with_army(game.scenario, side, read_match_army(listed))
    return battles.with_army(game.scenario, side, battles.load_army(listed))


def _with_warbands(game: Mission, seed: int, commandos: Path | None, sentries: Path | None) -> Mission:
    for side, path in ((Side.PROTAGONIST, commandos), (Side.ANTAGONIST, sentries)):
        if not path:
            continue
        from commandos.editor.rosters import load_roster
        from commandos.editor.warbands import mustered, usual_picks

        check_no_challenge(game, path)
        with refusing(path):
            if game.orders:
                raise Refusal(_("A warband cannot join a game that has begun. Name a mission."))
            scenario, roster = game.scenario, load_roster(path)
            game = Mission(mustered(scenario, roster, usual_picks(scenario, roster, side)), seed)
    return game


def play_orders(scenario: str, game: AnyGame, text: str, file: str) -> None:
    if is_a_challenge(game):
        check_bots_can_play(scenario, game)
        Raid(game).play(text, file)
    else:
        game.play(text, file)


def check_bots_can_play(scenario: str, game: AnyGame) -> None:
    from commandos.bots.play import why_bots_cannot_play

    if why := why_bots_cannot_play(game):
        raise BadFile([Fault(scenario, None, why)])
