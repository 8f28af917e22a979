"""The players' best results. Each mission and side has a file of its own, so that damage to one loses no other."""

from contextlib import suppress
from pathlib import Path

import cattrs
from attrs import frozen

from commandos.engine.errors import BadFile
from commandos.engine.game import AnyGame
from commandos.engine.i18n import Text
from commandos.engine.json_codec import MISREADINGS
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.score import Badge
from commandos.session.duels import scores
from commandos.storage import saves
from commandos.storage.user_folder import folder

_KIND = "best_result"


@frozen
class Best:
    points: int
    badges: tuple[Badge, ...]  # from any game, and not only the best


def _path(mission: Text, side: Side) -> Path:
    return folder("results") / f"{saves.file_name(f'{side} - {mission.en or mission.fr}')}{saves.SUFFIX}"


def _read(path: Path) -> Best | None:
    """The result before it stands in for one that is damaged."""
    for each in (path, saves.backup(path)) if path.exists() else ():
        with suppress(BadFile, *MISREADINGS):
            return cattrs.structure(saves.read_save(each, _KIND), Best)
    return None


def best_results(mission: Text) -> dict[Side, Best]:
    """A mission is known by its name."""
    return {side: best for side in Side if (best := _read(_path(mission, side)))}


def record(game: AnyGame) -> list[Side]:
    """Keep what the players of a finished game have bettered, and say which of them have. A bot's result is not kept."""
    bettered: list[Side] = []
    if isinstance(game, Mission) and (game.is_practice or game.challenge):
        return bettered
    for side, score in scores(game).items():
        old = _read(path := _path(game.scenario.name, side)) or Best(0, ())
        new = Best(max(old.points, score.total), tuple(each for each in Badge if each in (*old.badges, *score.badges)))
        if new != old and side not in game.bots:
            saves.write_save(path, _KIND, cattrs.unstructure(new))
            bettered += [side] * (old.points > 0 or side is game.winner)  # a first defeat is no feat
    return bettered
