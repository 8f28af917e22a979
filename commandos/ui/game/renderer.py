"""How one kind of game is shown. A scene is a view of the game, which events change in place as they are played."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Generic, TypeVar

import pygame
from attrs import frozen

from commandos.engine.events import Event
from commandos.engine.game import AnyGame
from commandos.engine.log import Line
from commandos.engine.replay import replay
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import Landscape
from commandos.ui.art.battlefield import Feature, battlefield
from commandos.ui.game.playback import Reel
from commandos.ui.mission.input.mode import Note
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.canvas import Canvas, Layer
from commandos.ui.toolkit.dialog import DialogRow
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.palette import Colour
from commandos.ui.toolkit.pen import Pen

SceneT = TypeVar("SceneT")

COLOURS = (palette.SEATS[0], palette.SEATS[1], palette.SEATS[3])  # the two sides, and whoever is neither


@frozen
class Moment:
    side: Any  # whose turn it is; or the winner, once it is over
    words: str
    turn: str


@frozen
class Standing:
    side: Any
    score: int
    details: str


class Renderer(Canvas, ABC, Generic[SceneT]):
    NEAREST = 36.0
    SCORE: str  # what the standings count, untranslated

    def __init__(self, game: AnyGame, port: pygame.Rect, layout: Layout) -> None:
        super().__init__(game.scenario.size, port, layout)
        self.game, self._land = game, Layer()

    def colour(self, side: object) -> Colour:
        return COLOURS[self.game.SIDES.index(side) if side in self.game.SIDES else -1]

    def draw_land(self, surface: pygame.Surface, terrain: tuple[Feature, ...], landscape: Landscape) -> None:
        port = self.camera.rect
        painting, zoom = battlefield(self.camera.table, terrain, landscape, sharp=port.height > 450)
        self._land.show(surface, port, self.camera, lambda layer: self.lay(layer, painting, zoom))

    @abstractmethod
    def opening(self) -> SceneT:
        """Before the first event."""

    def retrace(self, scene: Any, event: Event, fraction: float = 1.0) -> None:
        replay(scene.state, event, fraction)

    @abstractmethod
    def duration(self, scene: SceneT, event: Event) -> float: ...

    @abstractmethod
    def sound(self, event: Event) -> str | None: ...

    @abstractmethod
    def begins_a_turn(self, event: Event) -> bool: ...

    @abstractmethod
    def draw(self, pen: Pen, scene: SceneT, event: Event | None = None, fraction: float = 1.0) -> None:
        """With an event that is under way."""

    @abstractmethod
    def focus(self, scene: SceneT, event: Event) -> Point | None:
        """Where a player must be looking to understand this event."""

    @abstractmethod
    def piece_at(self, scene: SceneT, at: Point) -> str:
        """Its id, or nothing."""

    @abstractmethod
    def spots(self, scene: SceneT) -> list[Point]:
        """What a card had better not hide."""

    @abstractmethod
    def describe(self, scene: SceneT, piece: str) -> list[Note]: ...

    @abstractmethod
    def describe_ground(self, scene: SceneT, at: Point) -> list[Note]: ...

    @abstractmethod
    def moment(self, scene: SceneT) -> Moment: ...

    @abstractmethod
    def aims(self, scene: SceneT) -> list[str]:
        """How the objective stands."""

    @abstractmethod
    def standings(self, scene: SceneT) -> Sequence[Standing]: ...

    @abstractmethod
    def briefing(self) -> list[DialogRow]: ...

    @abstractmethod
    def ending(self, scene: SceneT) -> str: ...


class Performance(Reel[Any]):
    """It owns the scenes that it is given."""

    def __init__(self, renderer: Renderer[Any], scene: object, shown: Iterable[Event] = ()) -> None:
        self._renderer = renderer
        super().__init__(scene, shown)

    def _is_logged(self, event: Event) -> bool:
        return self._narrate(event) is not None

    def _begin(self, event: Event) -> float:
        return self._renderer.duration(self.view, event)

    def _go_on(self, event: Event) -> None:
        self._renderer.retrace(self.view, event, self.fraction)

    def _narrate(self, event: Event) -> Line | None:
        return self._renderer.game.narrator()(event)

    def draw(self, surface: pygame.Surface) -> Pen:
        self._renderer.draw(pen := self._renderer.pen(surface), self.view, self.current, self.fraction)
        return pen
