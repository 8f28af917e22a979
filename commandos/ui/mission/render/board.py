"""The table as the camera sees it. Each layer is kept until what it shows changes."""

import math
from functools import partial

import pygame
import shapely
from attrs import frozen

from commandos.engine.i18n import language
from commandos.games.mission.queries.lookouts import Bounds, Watch, lamplight, watches
from commandos.games.mission.queries.vision_cones import detection_areas
from commandos.games.mission.rules import light
from commandos.games.mission.state import BombState, Figure, Phase, Vigilance
from commandos.games.mission.table import Table
from commandos.games.mission.view import View, sandbox
from commandos.geometry.map_shapes import build_map_shapes
from commandos.geometry.plane import GROUND, Path, Point
from commandos.geometry.terrain import Terrain
from commandos.storage.pictures import KEPT_SIDE
from commandos.ui.art.brush import Brush
from commandos.ui.art.scenery import Scenery
from commandos.ui.mission.render.acting import Acts
from commandos.ui.mission.render.ambience import Ambience
from commandos.ui.mission.render.cones import draw_cones, outline_washed_roofs
from commandos.ui.mission.render.figures import draw_figures
from commandos.ui.mission.render.fog import draw_fog
from commandos.ui.mission.render.markings import draw_outlines, draw_tracks, write_captions
from commandos.ui.mission.render.night import darken
from commandos.ui.mission.render.patrol_routes import draw_route
from commandos.ui.mission.render.placing import places
from commandos.ui.mission.render.props import draw_heights, draw_items, draw_props
from commandos.ui.mission.render.route_planning import Routes
from commandos.ui.mission.render.sight_legend import LEGEND_HEIGHT, legend_strip, sight_legend
from commandos.ui.mission.render.sightings import draw_sightings, sighting_boxes
from commandos.ui.mission.render.strangers import with_strangers
from commandos.ui.mission.render.terrain_plan import background, draw_plan
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.camera import XY, Camera
from commandos.ui.toolkit.canvas import Canvas, Layer
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.overlays import wash
from commandos.ui.toolkit.pen import Pen, token_radius

_LARGEST_PAINTING = 9_000_000  # pixels
_ROUTES_A_FRAME = 12


@frozen
class Focus:
    """What the player has picked, which changes what is worth drawing."""

    figure: str | None = None
    group: str | None = None
    aloft: bool = False  # cones on the walkways, not under them, and the heights
    cones: bool = True
    hideouts: bool = True  # where a hidden commando would be found, unless his shaded reach says it
    patrols: bool = False  # they are being edited, so the panels are about the group


NO_FOCUS = Focus()


class Board(Canvas):
    def __init__(self, size: Point, port: pygame.Rect, layout: Layout, live: bool = True) -> None:
        super().__init__(size, port, layout, live)
        self._routes, self._is_live = Routes(_ROUTES_A_FRAME if live else None), live
        self._scenery = Scenery(min(max(48.0, 1.3 * self.camera.zoom), (_LARGEST_PAINTING / size.x / size.y) ** 0.5))
        self.ambience = Ambience()
        self._legend: pygame.Surface | None = None
        self._tag_boxes: list[pygame.Rect] = []  # as they were last drawn
        self.as_a_plan = False  # which is far quicker than painting
        self._last_camera: Camera | None = None
        self._steady = True  # the camera is where it was a frame ago
        self._has_torches_moving, self._last_lights = False, list[Point]()
        self._ways: dict[str, Path] = {}
        self._move: object = None
        self._land_shown: Table | None = None
        self._close_up: tuple[object, Brush] | None = None
        self._is_sharper = False  # than in the last frame
        self.forget()

    def forget(self) -> None:
        self._land, self._lit, self._whole = Layer(), Layer(), Layer()
        self._lit_for: tuple[object, Terrain] | None = None
        self._lags = 0  # for so many frames the land has been shown as it was
        self._darkened: tuple[object, pygame.Surface] | None = None
        self._watches: tuple[View, Focus, dict[Vigilance, Watch]] | None = None  # the camera moves more often

    @property
    def behind(self) -> bool:
        return self._routes.behind or self._is_sharper or bool(self._lags)

    def figure_at(self, view: View, pixel: XY) -> Figure | None:
        """The figure whose token is under a pixel: a living one before a body."""
        figures, camera = with_strangers(view).figures, self.camera
        under = [
            (figures[name].is_body, far, name)
            for name, place in places(figures.values(), camera, self.layout).items()
            if (far := math.dist(pixel, place.on_screen(camera))) <= token_radius(figures[name], camera, self.layout)
        ]
        return figures[min(under)[2]] if under else None

    def draw(
        self,
        surface: pygame.Surface,
        view: View,
        focus: Focus = NO_FOCUS,
        moving: bool = False,
        acts: Acts | None = None,
        move: object = None,
    ) -> None:
        """A view that is `moving` is being changed in place, so its picture is not worth keeping.

        For as long as the same `move` is given, nothing changes in it but where figures stand and face.
        """
        port, table = self.camera.rect, sandbox(with_strangers(view))
        self._steady, self._last_camera = self._last_camera in (None, self.camera), self.camera
        self._lags = self._lags + 1 if self._lags < self._frames_to_catch_up(table) else 0
        if self._lags == 2:
            self._painting(table)
        if not self._lags and (move is None or move is not self._move or self._routes.behind):
            self._ways = self._routes.ways(table)
        ways, self._move = self._ways, None if self._lags else move
        self._has_torches_moving = moving and any(each.carries_light for each in table.figures.values())
        if moving:
            self._watches = None
        key = (self.camera, self.layout, view, focus, ways, self.as_a_plan, language(), self._close_up)
        self._is_sharper = False
        paint = partial(self._paint_whole, view=view, table=table, focus=focus, ways=ways, acts=acts)
        self._whole.show(surface, port, key, paint, keep=self._steady and not (moving or self._lags))
        if moving:
            self._watches = None

    def _frames_to_catch_up(self, table: Table) -> int:
        """So that none is long, one frame cuts the cones after a door, and a second paints the rubble of a breach."""
        if not (self._is_live and self._steady and self._lit_for):
            return 0
        place, terrain = self._lit_for
        if terrain is table.terrain or place != (self.camera, table.ground.pieces):
            return 0
        return 1 if terrain.ground is table.ground else 2

    def _paint_whole(
        self, surface: pygame.Surface, view: View, table: Table, focus: Focus, ways: dict[str, Path], acts: Acts | None
    ) -> None:
        port, pen = self.camera.rect, self.pen(surface)
        lights = light.sources(table) if table.scenario.night else []
        others = {name: way for name, way in ways.items() if name != focus.group}
        key = (
            self._land_key(table),
            self.layout,
            table.site,
            table.scenario.night,
            (table.scenario.zones, table.scenario.objectives, table.scenario.items),
            lights,
            others,
            [(group.id, group.script, group.route) for group in table.groups.values()],
            (table.clock.round > 1, table.clock.phase is Phase.SET_UP),
            view.tracks,
            self._has_torches_moving,
            language(),
        )
        if self._lags:
            self._lit.show_again(surface, port)
        else:
            paint = partial(self._paint_lit, view=view, table=table, lights=lights, ways=others)
            self._lit.show(surface, port, key, paint, self._steady)
            self._lit_for = ((self.camera, table.ground.pieces), table.terrain) if self._steady else None
        in_view, moving = (self._in_view, acts) if acts else (None, {})
        if has_fog := self.is_fogged and not (table.in_set_up or table.clock.verdict):
            draw_fog(surface, self.camera, table, view.side, in_view, moving)
        selected = table.figures.get(focus.figure or "")
        target = selected if selected and selected.is_commando else None
        aloft = focus.aloft or (selected is not None and selected.at.on != GROUND)
        if focus.cones:
            if not self._watches or self._watches[:2] != (view, focus):
                self._watches = view, focus, watches(table, target, aloft, in_view, moving)
            draw_cones(surface, self.camera, self._watches[2], lamplight(table), self.layout.px(8))
            outline_washed_roofs(pen, table.ground, self._watches[2])
        if target and target.hidden and focus.hideouts:
            wash(surface, self.camera, detection_areas(table, target), palette.RED, 90)
        write_captions(pen, table)
        if aloft:
            draw_heights(pen, table)
        if focus.group in ways:
            draw_route(pen, table, table.groups[focus.group], True, ways[focus.group])
        draw_items(pen, table)
        draw_sightings(pen, view)
        if self._is_live:
            self._legend = sight_legend(pen, table, has_fog)
        self._tag_boxes = draw_figures(pen, table, focus.figure, acts, self._steady, sighting_boxes(pen, view))

    def draw_legend(self, pen: Pen) -> None:
        if self._legend:
            pen.surface.blit(self._legend, self._legend.get_rect(midtop=legend_strip(pen).midtop))

    def between_legends(self, port: pygame.Rect) -> pygame.Rect:
        """That of sight is along the top, and that of a commando's reach along the foot."""
        return port.inflate(0, -2 * self.layout.px(LEGEND_HEIGHT))

    def _land_key(self, table: Table) -> tuple[object, ...]:
        craters = [bomb.at for bomb in table.state.bombs if bomb.state is BombState.EXPLODED]
        return *self._scenery_key(table), craters, self._close_up

    def _scenery_key(self, table: Table) -> tuple[object, ...]:
        return self.camera, table.ground, table.scenario.landscape, table.scenario.picture, self.as_a_plan

    def prepare(self) -> bool:
        """Once the camera has come to rest nearer than the painting bears, what it shows is painted for it."""
        table, camera = self._land_shown, self.camera
        if table is None or self.as_a_plan or table.scenario.picture.data or camera.zoom <= self._scenery.zoom:
            return False
        if self._close_up and self._close_up[0] == self._scenery_key(table):
            return False
        close_up = self._scenery.close_up(
            table.ground, table.scenario.landscape, shapely.box(*self._in_view), camera.zoom
        )
        self._close_up, self._is_sharper = (self._scenery_key(table), close_up), True
        return True

    @property
    def _in_view(self) -> Bounds:
        port = self.camera.rect
        return *self.camera.point(port.topleft).xy, *self.camera.point(port.bottomright).xy

    def _paint_lit(
        self, surface: pygame.Surface, view: View, table: Table, lights: list[Point], ways: dict[str, Path]
    ) -> None:
        port, pen = self.camera.rect, self.pen(surface)
        lights_are_still, self._last_lights = self._last_lights == lights, lights
        if table.scenario.night and lights_are_still and not (self._steady or self._is_drawn_over(table)):
            painting, zoom = self._painting(table)
            self.lay(surface, self._by_night(painting, zoom, table, lights), zoom, is_fine=False)
        else:
            self._land.show(
                surface, port, self._land_key(table), lambda layer: self._paint_land(layer, table), self._steady
            )
            if table.scenario.night:
                darken(surface, self.camera, table, lights, self._steady and not self._has_torches_moving)
        draw_props(pen, table)
        draw_outlines(pen, table)
        draw_tracks(pen, view)
        for name, way in ways.items():
            draw_route(pen, table, table.groups[name], False, way)

    def _by_night(self, painting: pygame.Surface, zoom: float, table: Table, lights: list[Point]) -> pygame.Surface:
        """The whole painting is darkened once, so that the camera may move over it."""
        if self._darkened is None or self._darkened[0] != (painting, table.terrain, lights):
            size, darkened = table.scenario.size, painting.copy()
            darken(
                darkened,
                Camera(size, (0, 0, *painting.size), Point(size.x / 2, size.y / 2), zoom),
                table,
                lights,
                False,
            )
            self._darkened = (painting, table.terrain, lights), darkened
        return self._darkened[1]

    def _is_drawn_over(self, table: Table) -> bool:
        """Whether the land has more than its painting."""
        return bool(self.as_a_plan or table.scenario.picture.data or table.state.bombs)

    def _painting(self, table: Table) -> tuple[pygame.Surface, float]:
        """The whole table, and its pixels to the inch."""
        size, picture = table.scenario.size, table.scenario.picture.data
        if picture:
            zoom = KEPT_SIDE / max(size.xy)
            return background(picture, (max(1, round(size.x * zoom)), max(1, round(size.y * zoom)))), zoom
        ground = build_map_shapes(size, ()) if self.as_a_plan else table.ground
        return self._scenery.image(ground, table.scenario.landscape), self._scenery.zoom

    def _paint_land(self, surface: pygame.Surface, table: Table) -> None:
        scenario = table.scenario
        self.lay(surface, *self._painting(table), is_fine=self._steady)
        self._land_shown = table
        if self._close_up and self._close_up[0] == self._scenery_key(table):
            surface.blit(self._close_up[1].surface, self.camera.pixel(self._close_up[1].corner))
        if self.as_a_plan or scenario.picture.data:
            draw_plan(self.pen(surface), table.ground, over_a_picture=bool(scenario.picture.data))
        for bomb in table.state.bombs:
            for radius in range(2, 14) if bomb.state is BombState.EXPLODED else ():
                self.pen(surface).wash((14, 10, 8), 26, bomb.at, radius / 5)
