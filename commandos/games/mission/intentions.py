"""What the commandos' player has planned and not yet ordered. It is saved with the game, and no rule reads it."""

from attrs import frozen

from commandos.engine.i18n import Text
from commandos.games.mission.state import Gait
from commandos.geometry.plane import Path, Point


@frozen
class Course:
    """A move of several rounds."""

    figure: str
    gait: Gait
    goal: Point
    rest: Path = ()  # of the way, after the move that laid it. It spares a second search
    picks: bool = False  # the lock that it leads to
    takes: str | None = None  # the item that it leads to


@frozen
class LaidOrder:
    figure: str
    orders: tuple[str, ...]  # in the notation: a move may come with the hiding that ends it
    wish: Point | None = None  # where he clicked, if that is to lay a course


@frozen
class SparedOdds:
    """Of the dice that a lesson fixed."""

    lesson: int
    words: Text


@frozen
class Intentions:
    courses: tuple[Course, ...] = ()
    walked_in: int = 0  # the round of their last legs
    laid: tuple[LaidOrder, ...] = ()
    spared: SparedOdds | None = None
