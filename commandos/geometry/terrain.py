"""The table as it stands now, and what it does to sight and to bases. It is derived from plain data, and cached."""

import heapq
import math
from collections.abc import Sequence
from functools import cached_property, lru_cache

import shapely
from attrs import frozen
from shapely.geometry.base import BaseGeometry

from commandos.geometry.astar import Disc
from commandos.geometry.map_shapes import MapShapes, covers, prepared
from commandos.geometry.paths import Floor
from commandos.geometry.plane import GROUND, Path, Point, length
from commandos.geometry.sightlines import Decks, Sightlines
from commandos.geometry.terrain_pieces import OPENINGS, SLOW, SOLID, TerrainKind, nearest_point
from commandos.geometry.walls import Walls

_BRINK = 0.2  # how near a base's centre comes to the edge of a roof


@frozen
class Link:
    """A ladder or a rope: a way between two points that no floor joins."""

    foot: Point
    top: Point
    height: float


@frozen
class Walker:
    """What decides where a figure can go."""

    radius: float
    has_keys: bool = False
    swims: bool = False
    takes_ropes: bool = False
    picky: bool = False  # keeps off slow ground, and opens no door


class Terrain:
    def __init__(
        self,
        ground: MapShapes,
        opened: frozenset[int] = frozenset(),
        locked: frozenset[int] = frozenset(),
        ropes: tuple[Link, ...] = (),
        hulls: tuple[Path, ...] = (),
    ) -> None:
        self.ground, self._opened, self._locked, self._ropes, self._hulls = ground, opened, locked, ropes, hulls

    # Sight

    def sightlines(self, one: Point, other: Point) -> Sightlines:
        """The higher of two points sees, and is seen, over all that is no higher than itself, but through no deck."""
        ground = self.ground
        if one.on == other.on:
            return _sightlines(ground, ground.level(one), self._opened, None)
        low, high = sorted((one, other), key=ground.level)
        level = ground.level(high)
        return _sightlines(ground, level, self._opened, _decks(ground, low.on, level))

    def in_sight(self, eye: Point, target: Point, prone: bool = False) -> bool:
        """A prone figure is unseen from below."""
        return _in_sight(self, eye, target, prone)

    def shielded(self, a: Point, b: Point) -> bool:
        return not self.sightlines(a, b).walls.clear(a, b)

    def within_reach(self, a: Point, b: Point) -> bool:
        """On one surface, with no wall, shut door or window between."""
        return a.on == b.on and _unbarred(self, a, b)

    def barriers(self, level: float) -> Walls:
        return _walls(self.ground, level, self._opened, (TerrainKind.WINDOW,))

    def screens(self, eye: Point, target: Point) -> Walls:
        """The walls of any kind that stand on a target's level. Those that the eye cannot see past may be left out."""
        level = self.ground.level(target)
        return _screens(self.ground, level, self._opened, self.ground.level(eye) > level)

    def first_stop(self, a: Point, b: Point) -> Point:
        """Where something that goes straight from a towards b ends: short of a wall, and on the table."""
        if (hit := self.barriers(self.ground.level(a)).first_hit(a, b)) is not None:
            b = a.towards(b, max(0.0, hit - 0.01))
        return Point(min(max(b.x, 0.0), self.ground.size.x), min(max(b.y, 0.0), self.ground.size.y), b.on)

    def touched(self, at: Point, radius: float, *kinds: TerrainKind) -> list[tuple[int, Point]]:
        """The pieces of these kinds within a radius of a point, each with its nearest point, the nearest piece first."""
        centre, level = shapely.Point(at.xy), self.ground.level(at)
        shapes = self.ground.near(centre, radius + 1e-6, *kinds, above=level - 1e-9)
        near = sorted((distance, n) for n, shape in shapes.items() if (distance := shape.distance(centre)) <= radius)
        return [(n, nearest_point(shapes[n], at)) for _distance, n in near]

    # Footing

    @cached_property
    def shut_doors(self) -> dict[int, BaseGeometry]:
        return {n: shape for n, shape in self.ground.of(TerrainKind.DOOR).items() if n not in self._opened}

    def shut_doors_near(self, path: Path, reach: float) -> tuple[int, ...]:
        """A quick sieve for those that a way may come so near."""
        xs, ys, _on = zip(*path, strict=True)
        west, east, north, south = min(xs) - reach, max(xs) + reach, min(ys) - reach, max(ys) + reach
        return tuple(n for n, (x, y, x2, y2) in self._door_boxes if x < east and x2 > west and y < south and y2 > north)

    @cached_property
    def _door_boxes(self) -> list[tuple[int, tuple[float, float, float, float]]]:
        return [(n, shape.bounds) for n, shape in self.shut_doors.items()]

    @cached_property
    def decks(self) -> BaseGeometry:
        """Bridges and boats: dry and open ground, whatever is beneath."""
        return prepared(shapely.union_all([self.ground.region(TerrainKind.BRIDGE), _afloat(self._hulls)]))

    def is_in(self, point: Point, region: BaseGeometry) -> bool:
        """Whether someone at this point has his feet in a region of the ground."""
        return point.on == GROUND and covers(region, point) and not covers(self.decks, point)

    def is_deep(self, point: Point) -> bool:
        return self.is_in(point, self.ground.deep_water)

    @cached_property
    def borders(self) -> BaseGeometry:
        """The lines at which the going changes."""
        regions = [*self.ground.of(*SLOW).values(), self.decks]
        return prepared(shapely.union_all([region.boundary for region in regions if region.area]))

    # Ways

    @cached_property
    def _doors(self) -> frozenset[int]:
        return frozenset(self.ground.of(TerrainKind.DOOR))

    @cached_property
    def _has_deep_water(self) -> bool:
        return not self.ground.deep_water.is_empty

    def floor(self, on: str, walker: Walker) -> Floor:
        unlocked = self._doors if walker.has_keys else self._doors - self._locked
        passable = self._opened if walker.picky else self._opened | unlocked
        hulls = self._hulls if on == GROUND and (walker.picky or not walker.swims) else ()
        swims = walker.swims and self._has_deep_water  # or else one floor serves both
        return _floor(self.ground, on, walker.radius, passable, swims, walker.picky, hulls)

    @cached_property
    def ladders(self) -> list[Link]:
        found = []
        for n in self.ground.of(TerrainKind.LADDER):
            ends = self.ground.pieces[n].points
            foot, top = sorted((self.ground.on_top(ends[0]), self.ground.on_top(ends[-1])), key=self.ground.level)
            if foot.on == top.on:  # it stands under a walkway
                foot = self.ground.on_top(foot, below=self.ground.level(top))
            found.append(Link(foot, top, self.ground.level(top) - self.ground.level(foot)))
        return found

    def climb_between(self, a: Point, b: Point) -> float:
        """The height of the ladder or rope that a leg of a way takes; 0 if it is on the flat."""
        if a.on != b.on:
            return abs(self.ground.level(a) - self.ground.level(b))
        over_walls = [rope for rope in self._ropes if rope.foot.on == rope.top.on == a.on and a.within(3, rope.foot)]
        if over_walls and not _walls(self.ground, self.ground.level(a), frozenset(self.ground.of(*OPENINGS)), ()).clear(
            a, b
        ):
            return min(over_walls, key=lambda rope: a.distance(rope.foot)).height
        return 0.0

    def way(self, start: Point, goal: Point, walker: Walker, around: Sequence[Disc] = ()) -> Path | None:
        """The shortest way: over each surface, and between them by ladders and ropes."""
        hops, shortest = _hops(self, walker, self._ropes if walker.takes_ropes else ()), math.inf
        queue: list[tuple[float, float, bool, Path]] = [(0.0, 0.0, False, (start,))]
        reached = set()
        while queue:
            _estimate, cost, arrived, path = heapq.heappop(queue)
            here = path[-1]
            if arrived:
                return path
            if here in reached:
                continue
            reached.add(here)
            floor, discs = self.floor(here.on, walker), [disc for disc in around if disc[0].on == here.on]
            if goal.on == here.on and (last := floor.way(here, goal, discs)):
                heapq.heappush(queue, (cost + length(last), cost + length(last), True, path + last[1:]))
                shortest = min(shortest, cost + length(last))
            for near, far, height in hops:
                if near.on != here.on or far in reached:
                    continue
                beyond = max(0.0, far.distance(goal) - near.distance(far))
                # No way is sought to a ladder that would be too long even as the crow flies.
                promising = cost + here.distance(near) + height + beyond <= shortest + 1e-6
                if promising and (walk := floor.way(here, near, discs)):
                    total = cost + length(walk) + height
                    heapq.heappush(queue, (total + beyond, total, False, (*path, *walk[1:], far)))
        return None


@lru_cache(maxsize=16384)
def _in_sight(terrain: Terrain, eye: Point, target: Point, prone: bool) -> bool:
    """Kept, since most figures stand still while one moves, and the same lines are asked about after every step."""
    if prone and terrain.ground.level(target) > terrain.ground.level(eye):
        return False
    return terrain.sightlines(eye, target).clear(eye, target, prone)


@lru_cache(maxsize=2048)
def _unbarred(terrain: Terrain, a: Point, b: Point) -> bool:
    return terrain.barriers(terrain.ground.level(a)).clear(a, b)


@lru_cache(maxsize=256)
def _hops(terrain: Terrain, walker: Walker, ropes: tuple[Link, ...]) -> tuple[tuple[Point, Point, float], ...]:
    """Each way up or down that has room for a base at both ends: from where, to where, and how high."""
    hops: list[tuple[Point, Point, float]] = []
    for link in (*terrain.ladders, *ropes):
        foot, top = (terrain.floor(end.on, walker).nearest_room(end) for end in (link.foot, link.top))
        if link.height and foot.within(walker.radius + 0.5, link.foot) and top.within(walker.radius + 0.5, link.top):
            hops += [(foot, top, link.height), (top, foot, link.height)]
    return tuple(hops)


def _standing(ground: MapShapes, level: float, gone: frozenset[int], *kinds: TerrainKind) -> list[BaseGeometry]:
    """Pieces higher than a level, less the doors and windows that are `gone`. One drawn over a wall cuts it."""
    gaps = shapely.union_all([ground.shapes[n].buffer(0.05, cap_style="flat") for n in gone])
    shapes = {n: shape for n, shape in ground.of(*kinds, above=level).items() if n not in gone}
    cut = shapely.intersects(prepared(gaps), list(shapes.values()))
    return [
        shape.difference(gaps) if is_cut and ground.pieces[n].kind is TerrainKind.WALL else shape
        for (n, shape), is_cut in zip(shapes.items(), cut, strict=True)
    ]


@lru_cache(maxsize=64)
def _walls(ground: MapShapes, level: float, gone: frozenset[int], also: tuple[TerrainKind, ...]) -> Walls:
    shapes = _standing(ground, level, gone, *SOLID, TerrainKind.DOOR, *also)
    return Walls(shape.boundary if shape.area else shape for shape in shapes)


@lru_cache(maxsize=64)
def _screens(ground: MapShapes, level: float, opened: frozenset[int], from_above: bool) -> Walls:
    shapes = _standing(ground, level, opened, TerrainKind.WINDOW, *((*SOLID, TerrainKind.DOOR) if from_above else ()))
    shapes += ground.of(TerrainKind.LOW_WALL).values() if level == 0 else ()
    return Walls(shape.boundary if shape.area else shape for shape in shapes)


@lru_cache(maxsize=256)
def _decks(ground: MapShapes, below: str, level: float) -> Decks | None:
    overhead = ground.of(TerrainKind.WALKWAY, above=ground.level(Point(0, 0, below)))
    between = [shape for n, shape in overhead.items() if ground.pieces[n].top <= level]
    return Decks(prepared(shapely.union_all(between)), below) if between else None


@lru_cache(maxsize=128)
def _sightlines(ground: MapShapes, level: float, opened: frozenset[int], decks: Decks | None) -> Sightlines:
    walls = _walls(ground, level, opened | frozenset(ground.of(TerrainKind.WINDOW)), ())
    woods = prepared(shapely.union_all(list(ground.of(TerrainKind.WOOD, above=level).values())))
    return Sightlines(walls, woods, Walls(ground.of(TerrainKind.LOW_WALL).values() if level == 0 else ()), decks)


def _afloat(hulls: tuple[Path, ...]) -> BaseGeometry:
    return shapely.union_all([shapely.Polygon([corner.xy for corner in hull]) for hull in hulls])


@lru_cache(maxsize=128)
def _floor(
    ground: MapShapes,
    on: str,
    radius: float,
    passable: frozenset[int],
    swims: bool,
    picky: bool,
    hulls: tuple[Path, ...],
) -> Floor:
    if on != GROUND:
        level = ground.surfaces[on].height
        area = ground.surfaces[on].shape.buffer(-_BRINK, join_style="mitre").intersection(ground.table)
    else:
        avoided = [ground.chasms, *([ground.region(*SLOW)] if picky else [] if swims else [ground.deep_water])]
        wet = (
            shapely.union_all(avoided)
            .buffer(0.01, join_style="mitre")
            .difference(ground.region(TerrainKind.BRIDGE).buffer(-0.01, join_style="mitre"))
        )
        level, area = 0.0, ground.table.difference(wet.difference(_afloat(hulls).buffer(-0.01, join_style="mitre")))
    return Floor(area, _standing(ground, level, passable, *SOLID, *OPENINGS), radius)


lay_out = lru_cache(maxsize=64)(Terrain)
