"""How one kind of game is shown. A scene is a view of the game, which events change in place as they are played."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

import pygame
from attrs import frozen

from commandos.engine.events import Event
from commandos.geometry.plane import Point
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.canvas import Canvas
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.palette import Colour
from commandos.ui.toolkit.pen import Pen

SceneT = TypeVar("SceneT")
Pixel = tuple[int, int]


@frozen
class Cursor:
    at: Point
    under: str  # a piece's id, or nothing
    slack: float  # what is this near is pointed at
    shift: bool = False
    ctrl: bool = False
    on_the_table: bool = True


@frozen
class Alert:
    """A change on which the playback halts, so that the players may see its cause."""

    change: Event
    cause: Event | None


@frozen
class Frame(Generic[SceneT]):
    scene: SceneT
    event: Event | None = None  # under way
    fraction: float = 1.0
    moving: bool = False  # the scene is being changed in place, so its picture is not worth keeping
    alerts: Sequence[Alert] = ()
    selection: Any = None  # the input mode's


@frozen
class Moment:
    side: Any  # whose turn it is; or the winner, once it is over
    words: str
    turn: str
    is_over: bool = False


class Renderer(Canvas, ABC, Generic[SceneT]):
    COLOURS: ClassVar[Mapping[Any, Colour]]  # of the sides
    STARTS_EMPTY: ClassVar[bool]  # until the sides have deployed

    def colour(self, scene: SceneT, side: object) -> Colour:
        return self.COLOURS.get(side, palette.SEATS[3])

    # Events

    @abstractmethod
    def copy(self, scene: SceneT) -> SceneT: ...

    def begin(self, scene: SceneT, event: Event) -> SceneT:
        """The scene as an event begins."""
        return scene

    @abstractmethod
    def go_on(self, scene: SceneT, event: Event, fraction: float) -> SceneT:
        """The scene once that much of it is done."""

    def after(self, scene: SceneT, event: Event) -> SceneT:
        return self.go_on(self.begin(scene, event), event, 1.0)

    def together(self, queue: Iterable[Event]) -> tuple[Event, Sequence[Event]] | None:
        """One event that shows the first of these all at once, and those that it stands for."""
        return None

    @abstractmethod
    def duration(self, scene: SceneT, event: Event, /) -> float: ...

    @abstractmethod
    def sound(self, event: Event) -> str | None: ...

    def only_moves(self, event: Event) -> bool:
        """Whether nothing that the panels show changes while it plays."""
        return False

    def bed(self, scene: SceneT) -> str | None:
        return None

    @abstractmethod
    def focus(self, scene: SceneT, event: Event, /) -> Point | None:
        """Where a player must be looking to understand this event."""

    def is_logged(self, scene: SceneT, event: Event) -> bool:
        return event.line(scene) is not None

    def is_filmed(self, scene: SceneT, event: Event) -> bool:
        """Whether a GIF shows its effect."""
        return True

    @abstractmethod
    def begins_a_turn(self, event: Event) -> bool: ...

    def alert(self, scene: SceneT, event: Event, shown: Sequence[Event]) -> Alert | None:
        return None

    def foreign_term(self, event: Event) -> str | None:
        """A word of its line that is not of the player's language."""
        return None

    def meaning(self, term: str) -> str | None:
        return None

    def moves_on(self, event: Event) -> bool:
        """Whether it would sweep the cause of an alert off the table."""
        return True

    # The table

    @abstractmethod
    def draw_frame(self, pen: Pen, frame: Frame[SceneT]) -> None: ...

    def follow(self, scene: SceneT, event: Event | None, waiting: bool) -> bool:
        """Move the camera with the game, which may be `waiting` for the player. False if that is left to the screen."""
        return False

    def survey(self, scene: SceneT) -> None:
        """In a review, keep everything in view, as large as it can be."""

    def stir(self, surface: pygame.Surface) -> list[pygame.Rect]:
        """Move whatever moves by itself a step on, in the last frame. Returns the parts that have changed."""
        return []

    @abstractmethod
    def cursor(self, scene: SceneT, pixel: Pixel, ctrl: bool = False) -> Cursor: ...

    def ruler_point(self, scene: SceneT, cursor: Cursor) -> Point:
        return cursor.at

    @abstractmethod
    def length(self, distance: float) -> str: ...

    @abstractmethod
    def describe(self, scene: SceneT, piece: str) -> list[Note]: ...

    def describe_ground(self, scene: SceneT, at: Point) -> list[Note]:
        return []

    @abstractmethod
    def moment(self, scene: SceneT) -> Moment: ...

    @abstractmethod
    def ending(self, scene: SceneT) -> str: ...
