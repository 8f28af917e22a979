"""Which of very many spots the sentries see. Ranges, arcs and all that hides come from the rules of sight."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from commandos.games.mission.events import Stride
from commandos.games.mission.queries.coming_turns import Glance
from commandos.games.mission.rules import light, sight
from commandos.games.mission.rules.sight import SightTarget
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Figure
from commandos.games.mission.table import Table
from commandos.geometry.cones import Floats
from commandos.geometry.plane import Point
from commandos.geometry.shelters import Shelter

Mask = NDArray[np.bool_]


class Spots:
    """They lie on one surface, within `reach` of a point."""

    def __init__(self, xy: Floats, centre: Point, reach: float, step: float) -> None:
        """`step` is how far a sentry walks between two looks."""
        self.xy, self.centre, self.reach, self.step = xy, centre, reach, step
        self.wanted = np.ones(len(xy), bool)  # no other is ever found seen
        self._x, self._y = np.ascontiguousarray(xy.T)
        self._shelters: dict[Shelter, Callable[[Point], Mask]] = {}
        self._lit: dict[tuple[object, Point], Mask] = {}

    def distances(self, at: Point) -> Floats:
        dx, dy = self._x - at.x, self._y - at.y
        return np.asarray(np.sqrt(dx * dx + dy * dy))

    def seen(self, looks: Sequence[Glance], marks: Sequence[SightTarget]) -> Mask:
        """For each mark, where it would be news to a calm sentry, or where he would bump into it."""
        seen, taken = np.tile(~self.wanted, (len(marks), 1)), set[object]()
        for look in looks:
            table, moving = look.table, {stride.figure: stride for stride in look.strides}
            torches = [
                each for each in look.strides if table.scenario.night and table.figures[each.figure].carries_light
            ]
            torches = [each for each in torches if self._is_near(each, light.LIGHT_REACH)]
            lamps = light.sources(table, but=[each.figure for each in torches]) if table.scenario.night else []
            for sentry in (each for each in table.force(Side.ANTAGONIST) if each.conscious):
                own = moving.get(sentry.id) or Stride(sentry.id, sentry.at, sentry.at, sentry.facing)
                has_news = sentry.id in moving or not moving or any(each.start != each.end for each in torches)
                key = own, sentry.prone, table.groups[sentry.group or ""].scoping, table.terrain, *lamps, *torches
                if has_news and key not in taken:
                    taken.add(key)
                    self._along(table, sentry, own, marks, lamps, torches, seen)
        return np.asarray(seen & self.wanted)

    def _is_near(self, stride: Stride, reach: float) -> bool:
        return self.centre.within(self.reach + reach + stride.start.distance(stride.end), stride.start)

    def _along(
        self,
        table: Table,
        sentry: Figure,
        own: Stride,
        marks: Sequence[SightTarget],
        lamps: list[Point],
        torches: list[Stride],
        seen: Mask,
    ) -> None:
        group = table.groups[sentry.group or ""]
        views = [
            (
                n,
                aspect,
                [sight.news_cone(table, group, sentry, aspect, lit) for lit in (not table.scenario.night, True)],
            )
            for n, mark in enumerate(marks)
            for aspect in mark.aspects()
        ]
        farthest = max(sentry.radius + marks[0].radius, *(cones[1].reach for _n, _aspect, cones in views))
        if not self._is_near(own, farthest):
            return
        half_arc = math.radians(min(360.0, views[0][2][0].arc + abs(own.turn)) / 2)
        count = math.ceil(max(each.start.distance(each.end) for each in (own, *torches)) / self.step)
        facing = math.radians(own.facing + own.turn / 2)
        eyes = [own.at(when) for when in np.linspace(0, 1, count + 1).tolist()]
        ranges = [self.distances(eye) for eye in eyes]
        faced = [
            (self._x - eye.x) * math.sin(facing) - (self._y - eye.y) * math.cos(facing)
            >= far * math.cos(half_arc) - 1e-9
            for eye, far in zip(eyes, ranges, strict=True)
        ]
        for step, (eye, far) in enumerate(zip(eyes, ranges, strict=True)):
            # A spot may come into sight, through a gap, just as it leaves his arc: so the arc lingers for a step.
            in_arc, when = np.logical_or.reduce(faced[max(0, step - 1) : step + 2]), step / max(1, count)
            bumped = (far < sentry.radius + marks[0].radius) & (own.start != own.end and eye.on == self.centre.on)
            among = np.flatnonzero((bumped | in_arc & (far <= farthest)) & ~seen.all(axis=0))
            if not among.size:
                continue
            lit, news = (
                self._lit_among(table, among, lamps, [each.at(when) for each in torches]),
                np.tile(bumped, (len(seen), 1)),
            )
            for n, aspect, (dark, bright) in views:
                in_range = among[(far[among] <= np.where(lit, bright.reach, dark.reach)) & ~seen[n, among]]
                news[n, self._unsheltered(table, sentry, eye, aspect, in_range)] = True
            if (among := among[news[:, among].any(axis=0)]).size:  # walls are asked about last, since that is slow
                lines = table.terrain.sightlines(eye, self.centre)
                among = among[lines.clear_to_each(eye, self.xy[among], self.centre.on)]
                seen[:, among] |= news[:, among]

    def _lit_among(self, table: Table, among: NDArray[np.intp], lamps: list[Point], torches: list[Point]) -> Mask:
        lit = np.zeros(len(among), bool)
        for flame in (each for each in (*lamps, *torches) if each.within(self.reach + light.LIGHT_REACH, self.centre)):
            lines = table.terrain.sightlines(flame, self.centre)
            if (lines, flame) not in self._lit:
                reached = self.distances(flame) <= light.LIGHT_REACH
                reached[reached] = lines.clear_to_each(flame, self.xy[reached], self.centre.on)
                self._lit[lines, flame] = reached
            lit |= self._lit[lines, flame][among]
        return lit

    def _unsheltered(
        self, table: Table, sentry: Figure, eye: Point, mark: SightTarget, among: NDArray[np.intp]
    ) -> NDArray[np.intp]:
        """Those where this mark would be in sight, if a standing man is."""
        level, lines = table.ground.level, table.terrain.sightlines(eye, self.centre)
        if not among.size or (mark.ducks and level(self.centre) > level(eye)):
            return among[:0]
        if mark.seen_by(sentry).from_low:
            seeing_him = lines.seeing(eye, eye.distance(self.centre) + self.reach + 1, prone=True)
            among = among[shapely.intersects_xy(seeing_him, *self.xy[among].T) & (level(eye) <= level(self.centre))]
        for shelter in (lines.low_walls if mark.ducks else None, sight.shelter(table, eye, mark, self.centre)):
            if shelter and not shelter.is_empty:
                if shelter not in self._shelters:
                    self._shelters[shelter] = shelter.over(self.xy)
                among = among[~self._shelters[shelter](eye)[among]]
        return among
