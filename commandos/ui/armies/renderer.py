"""How two armies are shown."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import pygame
from attrs import frozen

from commandos.engine.events import Event
from commandos.engine.i18n import _
from commandos.engine.replay import replay
from commandos.games.battle.text.terms import cm
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import Landscape
from commandos.ui.art.battlefield import Feature, battlefield
from commandos.ui.game.renderer import Cursor, Pixel, Renderer, SceneT
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.canvas import Layer
from commandos.ui.toolkit.cards import Note


@frozen
class Standing:
    side: Any
    name: str
    score: int
    details: str


@frozen
class Briefing:
    heading: str
    rules: Sequence[str]
    tips: Sequence[str]


def ground_notes(grounds: Iterable[tuple[str, str]]) -> list[Note]:
    """From each one's name and rule, untranslated."""
    notes = ((Note(_(name).capitalize(), bold=True), Note(_(rule), palette.FADED)) for name, rule in grounds)
    return [note for pair in notes for note in pair]


class ArmyRenderer(Renderer[SceneT]):
    NEAREST, STARTS_EMPTY = 36.0, True

    @cached_property
    def _land(self) -> Layer:
        return Layer()

    def draw_land(self, surface: pygame.Surface, terrain: tuple[Feature, ...], landscape: Landscape) -> None:
        port = self.camera.rect
        painting, zoom = battlefield(self.camera.table, terrain, landscape, sharp=port.height > 450)
        self._land.show(surface, port, self.camera, lambda layer: self.lay(layer, painting, zoom))

    def copy(self, scene: Any) -> Any:
        return scene.sandbox()

    def go_on(self, scene: Any, event: Event, fraction: float) -> Any:
        replay(scene.state, event, fraction)
        return scene

    def is_filmed(self, scene: SceneT, event: Event) -> bool:
        """A film has no time for the dice: it shows the moves, and holds on the rest."""
        return not self.is_logged(scene, event)

    def cursor(self, scene: SceneT, pixel: Pixel, ctrl: bool = False) -> Cursor:
        point, slack = self.camera.point(pixel), self.layout.px(10) / self.camera.zoom
        return Cursor(Point(round(point.x, 1), round(point.y, 1)), self.piece_at(scene, point), slack, ctrl=ctrl)

    def length(self, distance: float) -> str:
        return cm(distance)

    @abstractmethod
    def piece_at(self, scene: SceneT, at: Point) -> str:
        """Its id, or nothing."""

    @abstractmethod
    def spots(self, scene: SceneT) -> list[Point]:
        """What a card had better not hide."""

    @abstractmethod
    def aims(self, scene: SceneT) -> list[str]:
        """How the objective stands."""

    @abstractmethod
    def score_name(self, scene: SceneT) -> str: ...

    @abstractmethod
    def standings(self, scene: SceneT) -> Sequence[Standing]: ...

    @abstractmethod
    def briefing(self, scene: SceneT) -> Briefing: ...
