"""The kinds of game, so that whatever opens, saves or prints one does so for all."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from attrs import frozen

from commandos.engine.errors import BadFile, Fault
from commandos.engine.game import AnyTabletop, Tabletop
from commandos.engine.i18n import Text, _
from commandos.engine.json_codec import MISREADINGS
from commandos.engine.kinds import ARMY, BATTLE, CAMPAIGN, MATCH
from commandos.engine.log import Line
from commandos.engine.parsing import fold
from commandos.games.mission import saving
from commandos.games.mission.game import Mission
from commandos.games.mission.report import log, report
from commandos.games.mission.scenario import reader as mission_reader
from commandos.storage import autosaves, saves
from commandos.storage.files import read_text
from commandos.storage.pictures import Picture
from commandos.storage.toml_lines import Document, top_level_value

AnyGame = Mission | AnyTabletop


@frozen
class Kind:
    name: str
    load_scenario: Callable[[Path], Any]
    check_scenario: Callable[[Path], list[Fault]]  # the warnings of one that has no fault
    begin: Callable[[Any, int], AnyGame]
    structure: Callable[[dict[str, Any]], AnyGame]
    unstructure: Callable[[Any], dict[str, Any]]
    log: Callable[[Any], Iterable[Line]]
    report: Callable[[Any], dict[str, Any]]


def _tabletop(game: type[AnyTabletop], load: Callable[[Path], Any], check: Callable[[Path], list[Fault]]) -> Kind:
    return Kind(game.KIND, load, check, game, game.structure, game.unstructure, game.lines, game.report)


MISSION = Kind(
    saving.KIND,
    mission_reader.load_scenario,
    mission_reader.check_scenario,
    Mission,
    saving.structure,
    saving.unstructure,
    log,
    report,
)


@cache
def kind_called(name: str) -> Kind:
    """A game's rules are imported only once it is asked for."""
    if name == BATTLE:
        from commandos.games.battle import game as battle
        from commandos.games.battle import reader as battles

        return _tabletop(battle.MassedBattle, battles.load_scenario, battles.check_scenario)
    if name == MATCH:
        from commandos.games.match import game as match
        from commandos.games.match import reader as matches

        return _tabletop(match.Match, matches.load_scenario, matches.check_scenario)
    return MISSION


def kind_of(game: AnyGame) -> Kind:
    return kind_called(game.KIND) if isinstance(game, Tabletop) else MISSION


def name_of(game: AnyGame) -> Text:
    return game.scenario.name if isinstance(game, Tabletop) else game.table.scenario.name


def kind_named(path: Path) -> str:
    """What a save or a file says that it is. One that forgets to is told by its tables."""
    if saves.is_save(path):
        return saves.kind_of(path) or MISSION.name
    document = Document(read_text(path), str(path))
    if top_level_value(document, CAMPAIGN) is not None:
        return CAMPAIGN
    named = fold(str(top_level_value(document, "kind")))
    if named in (MISSION.name, BATTLE, MATCH, ARMY):
        return named
    telling = {"attacker": BATTLE, "army": ARMY, "aim": MATCH}
    return next((kind for key, kind in telling.items() if top_level_value(document, key)), MISSION.name)


def is_campaign(path: Path) -> bool:
    return kind_named(path) == CAMPAIGN


def kind_in(path: Path) -> Kind:
    return kind_called(kind_named(path))


def open_game(path: Path, seed: int) -> AnyGame:
    """A new game, or a saved one, which keeps its own dice."""
    return load(path) if saves.is_save(path) else (kind := kind_in(path)).begin(kind.load_scenario(path), seed)


def load(path: Path) -> AnyGame:
    kind = kind_called(saves.kind_of(path) or "")
    try:
        return kind.structure(saves.read_save(path, kind.name))
    except MISREADINGS:
        raise saves.damaged(path) from None


def save(game: AnyGame, path: Path) -> None:
    saves.write_save(path, (kind := kind_of(game)).name, kind.unstructure(game))


def autosave(game: AnyGame, folder: Path, follows: Path | None = None) -> Path:
    """A new file. `follows` is the save that the game was last read from or written to."""
    with suppress(OSError):  # the writing will say why
        folder.mkdir(parents=True, exist_ok=True)
    kind, path = kind_of(game), autosaves.next_path(folder, follows)
    saves.write_save(path, kind.name, kind.unstructure(game), title_of(game), pictures_apart=True)
    autosaves.prune(path)
    return path


def title_of(game: AnyGame) -> str:
    name = str(name_of(game))[:60]
    if game.acting is None:
        return _("{name}, finished", name=name)
    if isinstance(game, Tabletop):
        return _("{name}, turn {turn}", name=name, turn=game.turn)
    return _("{name}, round {round}", name=name, round=game.table.clock.round)


def pictures_of(game: AnyGame) -> list[Picture]:
    return [] if isinstance(game, Tabletop) else [game.table.scenario.picture]


def carries_on(game: AnyGame, path: Path) -> bool:
    """Whether that file is a save of this very game, as it is now or as it was earlier."""
    try:
        now, then = (kind_of(each).unstructure(each) for each in (game, load(path)))
    except BadFile:
        return False
    seeds = {each["state"]["dice"]["seed"] for each in (now, then)}
    return (
        len(seeds) == 1
        and now["scenario"] == then["scenario"]
        and now["orders"][: len(then["orders"])] == then["orders"]
    )
