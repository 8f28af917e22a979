"""Small pictures of tables and maps. Each is painted once, and only a few in a frame."""

import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pygame
from attrs import evolve

from commandos import file_types
from commandos.engine import kinds
from commandos.games.mission.scenario.schema import Scenario
from commandos.geometry.map_shapes import build_map_shapes
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import Piece, TerrainKind, area
from commandos.ui.art.battlefield import battlefield
from commandos.ui.art.scenery import Scenery
from commandos.ui.menu.torchlight import by_night
from commandos.ui.mission.render.terrain_plan import background
from commandos.ui.toolkit.pacing import THINKING

Source = Path | Scenario

_WIDTH = 400  # pixels
_INCHES = 17  # a table is painted as if it were no wider, which is quicker and makes its details bold
_A_YARD = 150  # square inches within a ring of wall
_GLOW = 0.2  # of the picture's width
_MOST = 64

_painted: dict[Source, pygame.Surface] = {}


def thumbnail(source: Source) -> pygame.Surface | None:
    return _painted.get(source)


def paint_some(kind: str, sources: Iterable[Source]) -> bool:
    """The first that is missing, and more while the frame has time. False if none was."""
    until = time.perf_counter() + THINKING
    missing = [each for each in dict.fromkeys(sources) if each not in _painted]
    for source in missing:
        if len(_painted) >= _MOST:
            del _painted[next(iter(_painted))]
        _painted[source] = _paint(kind, source)
        if time.perf_counter() > until:
            break
    return bool(missing)


def _paint(kind: str, source: Source) -> pygame.Surface:
    if isinstance(source, Scenario):
        return _mission(source)
    if kind == kinds.CAMPAIGN:
        from commandos.ui.menu.new_campaign import land_picture

        land = land_picture(source, (_WIDTH, _WIDTH))
        return land.subsurface(land.get_bounding_rect())
    scenario = file_types.FILE_TYPES[kind].read(source)
    return _mission(scenario) if kind == kinds.MISSION else _field(scenario)


def _scaled(points: Iterable[Point], scale: float) -> tuple[Point, ...]:
    return tuple(Point(point.x * scale, point.y * scale) for point in points)


def _shrunk(piece: Piece, scale: float) -> Piece:
    """A yard's wall is left ajar, or it would now be small enough to be floored as a room."""
    points = piece.points
    if piece.kind is TerrainKind.WALL and len(points) > 3 and points[0] == points[-1] and area(points).area >= _A_YARD:
        points = (*points[:-1], points[-1].towards(points[-2], 0.001))
    return evolve(piece, points=_scaled(points, scale))


def _mission(scenario: Scenario) -> pygame.Surface:
    """Its ground alone, so it gives away no defence."""
    size = scenario.size
    zoom, scale = _WIDTH / max(size.xy), min(1, _INCHES / max(size.xy))
    if scenario.picture.data:
        picture = background(scenario.picture.data, (max(1, round(size.x * zoom)), max(1, round(size.y * zoom)))).copy()
    else:
        ground = build_map_shapes(_scaled([size], scale)[0], tuple(_shrunk(each, scale) for each in scenario.terrain))
        picture = Scenery(zoom / scale).image(ground, scenario.landscape)
    if scenario.night:
        by_night(picture, [(light.at, None) for light in scenario.lights], zoom, _GLOW * max(size.xy))
    return picture


def _field(scenario: Any) -> pygame.Surface:
    """A battle's or a match's."""
    terrain = tuple(evolve(feature, points=_scaled(feature.points, 0.45)) for feature in scenario.terrain)
    return battlefield(_scaled([scenario.size], 0.45)[0], terrain, scenario.landscape, sharp=False).painting[0]
