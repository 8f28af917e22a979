"""What partly hides a figure: cover from shots, and concealment to hide behind."""

from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from commandos.games.mission.state import Figure
from commandos.games.mission.table import Table
from commandos.geometry.map_shapes import MapShapes, covers, prepared
from commandos.geometry.plane import GROUND, Point
from commandos.geometry.shelters import Shelter
from commandos.geometry.terrain import Terrain
from commandos.geometry.terrain_pieces import OPENINGS, SOLID, WET, TerrainKind
from commandos.geometry.walls import Walls

HUGGING = 1.0  # how near a base must be to a wall, to hide behind it or to shoot over it


def has_cover(table: Table, eye: Point, target: Figure) -> bool:
    """Whether something hides any part of him."""
    terrain, ground = table.terrain, table.ground
    across = eye.bearing(target.at) + 90
    edges = (target.at.ahead(across, side * (target.radius - 0.01)) for side in (-1, 1))
    if table.site.boat_under(target.at) or any(terrain.shielded(eye, edge) for edge in edges):
        return True
    if target.at.on == GROUND and covers(ground.region(TerrainKind.WOOD), target.at):
        return True
    if eye.on != GROUND or target.at.on != GROUND or eye.within(HUGGING, target.at):
        return False
    line = shapely.LineString([eye.ahead(eye.bearing(target.at), HUGGING).xy, target.at.xy])
    return bool(ground.region(TerrainKind.LOW_WALL, TerrainKind.WINDOW, TerrainKind.WOOD).intersects(line))


def shelter(terrain: Terrain, eye: Point, hider: Point, radius: float, aquatic: bool = False) -> Shelter:
    """What conceals a hider from an eye: a wall between them that his base is close to; a wood; if he is aquatic, water."""
    return _shelter(terrain, terrain.screens(eye, hider), hider.on == GROUND, radius, aquatic)


@lru_cache(maxsize=128)
def _shelter(terrain: Terrain, walls: Walls, on_the_ground: bool, radius: float, aquatic: bool) -> Shelter:
    thickets = terrain.ground.region(TerrainKind.WOOD)
    if aquatic:
        thickets = prepared(thickets.union(terrain.ground.region(*WET).difference(terrain.decks)))
    return Shelter(walls, radius + HUGGING, thickets if on_the_ground else None)


def concealment(table: Table, figure: Figure) -> BaseGeometry:
    """Where he can hide from somebody: in a wood or by any wall; under water, in that water; if aquatic, in any."""
    if figure.submerged:
        return table.ground.region(TerrainKind.WATER)
    return _concealment(table.ground, table.ground.level(figure.at), figure.radius, figure.aquatic)


@lru_cache(maxsize=32)
def _concealment(ground: MapShapes, level: float, radius: float, aquatic: bool) -> BaseGeometry:
    walls = [
        *ground.of(*SOLID, *OPENINGS, above=level).values(),
        *(ground.of(TerrainKind.LOW_WALL).values() if level == 0 else ()),
    ]
    areas = ground.of(TerrainKind.WOOD, *(WET if aquatic else ())).values() if level == 0 else ()
    return prepared(shapely.union_all([*(wall.buffer(radius + HUGGING) for wall in walls), *areas]))
