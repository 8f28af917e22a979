"""How two armies are shown."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, ClassVar

import pygame
from attrs import frozen

from commandos.engine.events import Event
from commandos.engine.i18n import _
from commandos.engine.replay import replay
from commandos.games.battle.text.terms import cm
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import Landscape
from commandos.ui.armies.framing import ROOM, Framing, framed, is_as_good, shows, whole
from commandos.ui.armies.labels import Labels
from commandos.ui.art.battlefield import Battlefield, Feature, battlefield
from commandos.ui.game.renderer import Cursor, Pixel, Renderer, SceneT
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.camera import XY, Camera
from commandos.ui.toolkit.canvas import Layer
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.layout import Layout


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
    ZOOMS: ClassVar[tuple[float, float]]  # between which the armies are framed, as multiples of the whole table's
    FIGHTS_ZOOM: ClassVar[float]  # the most
    ROOM: ClassVar[float] = ROOM  # round the armies
    FIGHTS_ROOM: ClassVar[float] = ROOM

    def __init__(self, size: Point, port: pygame.Rect, layout: Layout, live: bool = True) -> None:
        super().__init__(size, port, layout, live)
        self.labels, self._land, self._framing = Labels(are_wanted=live), Layer(), Framing()
        self._field: Battlefield | None = None  # as last drawn
        self._close_up: tuple[Camera, pygame.Surface, XY] | None = None
        self._is_sharper = False  # than in the last frame
        self._framed_for: object = None
        self._spots = set[Point]()  # when the player could last act

    @property
    def behind(self) -> bool:
        return self._is_sharper or bool(self._framing.ahead)

    # The land

    def draw_land(self, surface: pygame.Surface, terrain: tuple[Feature, ...], landscape: Landscape) -> None:
        port = self.camera.rect
        field = battlefield(self.camera.table, terrain, landscape, sharp=port.height > 450)
        if field is not self._field:
            self._field, self._close_up = field, None
        self._land.show(surface, port, (self.camera, field, self._close_up), partial(self._paint_land, field))
        self._is_sharper = False

    def _paint_land(self, field: Battlefield, layer: pygame.Surface) -> None:
        self.lay(layer, *field.painting, is_fine=not self._framing.ahead)
        if self._close_up and self._close_up[0] == self.camera:
            layer.blit(*self._close_up[1:])

    def prepare(self) -> bool:
        """Once the camera has come to rest nearer than the painting bears, what it shows is painted for it."""
        field, camera = self._field, self.camera
        if not field or camera.zoom <= field.painting[1] or (self._close_up and self._close_up[0] == camera):
            return False
        self._close_up, self._is_sharper = (camera, *field.seen_by(camera)), True
        return True

    # The camera

    def resize(self, port: pygame.Rect, layout: Layout) -> None:
        super().resize(port, layout)
        self._framing, self._framed_for = Framing(), None

    def follow(self, scene: SceneT, event: Event | None, waiting: bool) -> bool:
        """A player's phase opens on his army, or on its fights. If anything happens out of sight, the whole table is shown."""
        camera, framing = self.camera, self._framing
        if waiting:
            self._spots, first = set(self.spots(scene)), self.at_stake(scene)
            if self._framed_for != (moment := (self.moment(scene), bool(first))) and framing.leads(camera):
                if first and (fights := self.fights(scene)):
                    best = framed(camera, fights, (), (self.ZOOMS[0], self.FIGHTS_ZOOM), self.FIGHTS_ROOM)
                else:
                    best = framed(camera, first, list(self._spots), self.ZOOMS, self.ROOM)
                is_kept = self._framed_for and first and is_as_good(camera, best, list(self._spots))
                self._framed_for = moment
                if not is_kept and best != camera:
                    framing.go(camera, best)
        elif event and framing.leads(camera) and not framing.ahead:
            focus = self.focus(scene, event)
            if camera != whole(camera) and not shows(
                camera, [*set(self.spots(scene)) - self._spots, *filter(None, [focus])]
            ):
                self._framed_for = None
                framing.go(camera, whole(camera))
        self.camera = framing.step(camera)
        return framing.leads(self.camera)

    def survey(self, scene: SceneT) -> None:
        camera, framing, spots = self.camera, self._framing, self.spots(scene)
        if framing.leads(camera) and not framing.ahead:
            best = framed(camera, spots, (), (1, self.ZOOMS[1]))
            if best != camera and not is_as_good(camera, best, spots):
                framing.go(camera, best)
        self.camera = framing.step(camera)

    def look_at(self, points: Sequence[Point]) -> None:
        """From near. The camera then follows the game again."""
        self._framing.go(self.camera, framed(self.camera, points, (), (self.ZOOMS[0],) * 2))

    @abstractmethod
    def at_stake(self, scene: SceneT) -> list[Point]:
        """What the player who is to act must see. With nothing, he needs the whole table."""

    @abstractmethod
    def fights(self, scene: SceneT) -> list[Point]:
        """Where they are, in the phase in which they are fought."""

    # The game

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
