"""What a way costs: slow ground, water and its currents, doors, ladders and ropes."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import shapely
from attrs import evolve, frozen

from commandos.games.mission.combat.armoury import Place, Trait
from commandos.games.mission.gear import Gear
from commandos.games.mission.state import Figure, Gait
from commandos.games.mission.table import Table
from commandos.geometry.astar import Disc
from commandos.geometry.map_shapes import MapShapes
from commandos.geometry.paths import Floor
from commandos.geometry.plane import EPSILON, GROUND, Path, Point, length, short_turn
from commandos.geometry.terrain import Terrain, Walker
from commandos.geometry.terrain_pieces import Piece, TerrainKind
from commandos.geometry.walls import stretches

OPEN, DIFFICULT, VERY_DIFFICULT = 1.0, 2.0, 4.0  # what an inch costs
DOWNSTREAM = 0.5
DOOR_COST = 1.0
CRAWL = 2.0
STEP_ON = 1.0  # to the foot of a climb that takes his whole move, and away from its top
BRUSH_PAST = 0.05  # a base that overlaps a door by less does not stand in it


@frozen
class Leg:
    """A straight part of a way, over one kind of going."""

    start: Point
    end: Point
    rate: float = OPEN
    deep: bool = False
    door: int | None = None  # to be opened before it
    climb: float = 0.0  # a ladder or a rope, taken whole or not at all

    @property
    def toll(self) -> float:
        return DOOR_COST * (self.door is not None) + self.climb

    @property
    def cost(self) -> float:
        return self.toll + (0.0 if self.climb else self.rate * self.start.distance(self.end))


def pace(figure: Figure, gait: Gait) -> float:
    if gait is Gait.CRAWL:
        return CRAWL + (figure.able and figure.fighter.has(Trait.SLITHERING))
    return float(figure.fighter.movement * (2 if gait is Gait.RUN else 1))


def can_swim(figure: Figure) -> bool:
    return figure.fighter.worn_on(Place.BODY) is None or Gear.SWIMMER in figure.gear


def key_bearer(table: Table, figure: Figure) -> Figure | None:
    """Who unlocks doors for him. Sentries have keys, but an animal relies on the men with whom it patrols."""
    if figure.is_commando:
        return None
    if not figure.fighter.has(Trait.BEAST):
        return figure
    group = table.groups.get(figure.group or "")
    patrol = table.members(group) if group and not group.alert else ()
    return next((each for each in patrol if each.able and not each.fighter.has(Trait.BEAST)), None)


def walker(table: Table, figure: Figure, gait: Gait = Gait.WALK) -> Walker:
    """A patrol keeps out of deep water unless it is at home there, and leaves ropes alone."""
    aware, runs = table.takes_orders(figure), gait is Gait.RUN
    swims = figure.swimming or figure.is_body or (can_swim(figure) and (not runs if aware else figure.aquatic))
    return Walker(
        figure.radius,
        figure.is_body or key_bearer(table, figure) is not None,
        swims,
        aware and not runs and not figure.drags and not figure.is_body,
    )


def floor_for(table: Table, figure: Figure, on: str | None = None, gait: Gait = Gait.WALK) -> Floor:
    return table.terrain.floor(on or figure.at.on, walker(table, figure, gait))


def warier(bold: Walker) -> list[Walker]:
    """Those whose ways may cost less than the shortest, where that one is slowed."""
    return [evolve(bold, picky=True), *([evolve(bold, swims=False)] if bold.swims else [])]


def best_way(
    table: Table, figure: Figure, start: Point, goal: Point, gait: Gait = Gait.WALK, around: Sequence[Disc] = ()
) -> Path | None:
    """The shortest way; or, if that one is slowed and one that keeps to open ground costs less, that one."""
    bold = walker(table, figure, gait)
    way = table.terrain.way(start, goal, bold, around)
    if way is None or cost(table, figure, way) <= length(way) + EPSILON:
        return way
    ways = [
        way,
        *filter(
            None,
            (
                table.terrain.way(start, goal, other, around)
                for other in warier(bold)
                if table.terrain.floor(start.on, other).has_room(start)
            ),
        ),
    ]
    return min(ways, key=lambda each: cost(table, figure, each))


def legs(table: Table, figure: Figure, path: Path) -> Sequence[Leg]:
    return _legs(table.terrain, path, figure.radius, figure.aquatic) if path else ()


@lru_cache(maxsize=4096)
def _legs(terrain: Terrain, path: Path, radius: float, aquatic: bool) -> tuple[Leg, ...]:
    """Kept, since a way is priced several times before it is taken, and patrols go round and round."""
    found, shut = [], terrain.shut_doors_near(path, radius)
    for a, b in pairwise(path):
        if climb := terrain.climb_between(a, b):
            found.append(Leg(a, b, climb=climb))
            continue
        if (distance := a.distance(b)) <= EPSILON:
            continue
        if not shut and terrain.borders.is_empty:
            found.append(Leg(a, b))
            continue
        for near, far, door in _stages(terrain, a, b, radius, shut):
            start, end = a.towards(b, near / distance), a.towards(b, far / distance)
            found.append(Leg(start, end, *footing(terrain, start, end, aquatic), door))
            if door is not None:
                shut = tuple(other for other in shut if other != door)
    return tuple(found)


def _stages(
    terrain: Terrain, a: Point, b: Point, radius: float, shut: tuple[int, ...]
) -> tuple[tuple[float, float, int | None], ...]:
    """A straight way, cut where the going changes and at shut doors: from how far, to how far, and after which door."""
    ground, line, distance = terrain.ground, shapely.LineString([a.xy, b.xy]), a.distance(b)
    cuts: dict[float, int | None] = {0.0: None}
    if a.on == GROUND and terrain.borders.intersects(line):
        cuts |= {far: None for span in stretches(line, terrain.borders) for far in span if 1e-6 < far < distance - 1e-6}
    for door in shut:
        shape = ground.shapes[door]
        if ground.pieces[door].top > ground.level(a) and shape.distance(line) < radius - BRUSH_PAST:
            touch = min(stretches(line, shape.buffer(radius - 0.01))[0][0], distance - 1e-5)
            while cuts.get(touch) is not None:  # double doors
                touch += 1e-6
            cuts[touch] = door
    return tuple((near, far, cuts[near]) for near, far in pairwise([*sorted(cuts), distance]))


def rate_between(table: Table, figure: Figure, a: Point, b: Point) -> float:
    return footing(table.terrain, a, b, figure.aquatic)[0]


@lru_cache(maxsize=4096)
def footing(terrain: Terrain, a: Point, b: Point, aquatic: bool) -> tuple[float, bool]:
    """What an inch costs between two points, and whether it is in deep water."""
    middle, ground = a.towards(b, 0.5), terrain.ground
    if terrain.is_deep(middle):
        rate = _swimming_rate(ground, middle, a.bearing(b))
        return min(rate, OPEN) if aquatic and math.isfinite(rate) else rate, True
    if not aquatic and (
        terrain.is_in(middle, ground.rivers) or terrain.is_in(middle, ground.region(TerrainKind.SWAMP))
    ):
        return VERY_DIFFICULT, False
    slow = (
        (TerrainKind.WOOD, TerrainKind.ROUGH)
        if aquatic
        else (TerrainKind.WOOD, TerrainKind.ROUGH, TerrainKind.WATER, TerrainKind.MARSH)
    )
    return DIFFICULT if terrain.is_in(middle, ground.region(*slow)) else OPEN, False


def with_the_current(table: Table, at: Point, bearing: float) -> int:
    """1 within 45° of downstream, −1 within 45° of upstream, and otherwise 0."""
    return _downstream(table.ground.current_at(at), bearing)


def _downstream(water: Piece | None, bearing: float) -> int:
    if water is None or water.current is None:
        return 0
    off = abs(short_turn(water.current, bearing))
    return 1 if off <= 45 + 1e-7 else -1 if off >= 135 - 1e-7 else 0


def _swimming_rate(ground: MapShapes, at: Point, bearing: float) -> float:
    water = ground.current_at(at)
    way = _downstream(water, bearing)
    if way < 0:
        return math.inf if water and water.fast else VERY_DIFFICULT
    return DOWNSTREAM if way else DIFFICULT


def cost(table: Table, figure: Figure, path: Path) -> float:
    return sum(leg.cost for leg in legs(table, figure, path))


def as_far_as(table: Table, figure: Figure, path: Path, budget: float) -> Path:
    """The part of a way that so much movement pays for. A climb too long for it is made if it begins his move."""
    taken, spent = [path[0]], figure.turn.moved
    for leg in legs(table, figure, path):
        if leg.climb > budget + EPSILON and spent <= STEP_ON + EPSILON:
            budget = leg.cost + STEP_ON
        if leg.cost > budget + EPSILON:
            if not leg.climb and budget > leg.toll + EPSILON and math.isfinite(leg.rate):
                taken.append(leg.start.towards(leg.end, (budget - leg.toll) / (leg.cost - leg.toll)))
            return tuple(taken)
        taken.append(leg.end)
        budget, spent = budget - leg.cost, spent + leg.cost
    return path
