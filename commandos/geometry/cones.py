"""Fields of view: exact arithmetic for range and arc, and one numpy sweep for what walls leave of them."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from attrs import frozen
from numpy.typing import NDArray
from shapely import Polygon

from commandos.geometry.plane import EPSILON, Point, Span, compass, disc_span, short_turn

Floats = NDArray[np.float64]

ALL_ROUND = 360.0
_RIM_STEP = math.radians(2)  # the drawn rim is then within 0.02% of the true circle


@frozen(cache_hash=True)
class Cone:
    """What lies within `reach` of a point and inside an arc, edges included. An arc is at most 180°, or all round."""

    at: Point
    reach: float
    facing: float = 0.0
    arc: float = ALL_ROUND

    def holds(self, point: Point) -> bool:
        return self.at.within(self.reach, point) and self.faces(point)

    def faces(self, point: Point) -> bool:
        if self.arc == ALL_ROUND or self.at.within(0, point):
            return True
        slack = 1e-7 + math.degrees(EPSILON / self.at.distance(point))  # `span` gives as much, however near the eye
        return abs(short_turn(self.facing, self.at.bearing(point))) <= self.arc / 2 + slack

    def seen_from(self, point: Point) -> "Cone":
        """The places from which a cone like this one holds that point."""
        return Cone(point, self.reach, compass(self.facing + 180), self.arc)

    def span(self, a: Point, b: Point) -> Span | None:
        """The fractions of the way from a to b between which one is inside."""
        inside = disc_span(self.at, self.reach, a, b)
        if inside is None or self.arc == ALL_ROUND:
            return inside
        first, last = inside
        for side in (-1, 1):
            inwards = math.radians(self.facing + side * (self.arc / 2 - 90))
            nx, ny = math.sin(inwards), -math.cos(inwards)
            start, end = ((p.x - self.at.x) * nx + (p.y - self.at.y) * ny + EPSILON / 2 for p in (a, b))
            if start < 0 and end < 0:
                return None
            if start < 0:
                first = max(first, start / (start - end))
            elif end < 0:
                last = min(last, start / (start - end))
        return (first, last) if first <= last else None

    def meets_turning(self, point: Point, turn: float) -> float | None:
        """The fraction of a turn on the spot at which the cone first holds a point."""
        if not self.at.within(self.reach, point):
            return None
        if self.faces(point):
            return 0.0
        needed = compass(math.copysign(1, turn) * (self.at.bearing(point) - self.facing)) - self.arc / 2
        return min(1.0, needed / abs(turn)) if needed <= abs(turn) + 1e-7 else None


def sweep(cones: Sequence[Cone], segments: Floats) -> list[Polygon]:
    """Each cone, clipped by wall segments (rows of x, y, x, y) that meet only at their ends.

    Between two neighbouring wall ends, one wall at most is the nearest. So the ends cut each cone into
    sectors, and every sector is closed by its nearest wall. Walls that share an end share a sector's edge,
    which is why nothing leaks at a joint. All the cones go through the same arrays.
    """
    if not cones:
        return []
    x, y, reach, facing, arc = np.array([(*c.at.xy, max(c.reach, 1e-6), c.facing, c.arc) for c in cones]).T
    width, left_edge = np.radians(arc), np.radians(facing - arc / 2 - 90)
    owner, line, low, high = _shadows(x, y, reach, left_edge, width, segments)

    # One sorted list holds every cone's angles, each cone in its own band of 8 radians.
    steps = np.ceil(width / _RIM_STEP).astype(np.intp)
    rim_owner, rim_index = ranges(np.zeros_like(steps), steps + 1)
    rim = rim_owner * 8 + width[rim_owner] * (rim_index / steps[rim_owner])
    low, high = owner * 8 + low, owner * 8 + high
    cuts = np.unique(np.concatenate([rim, low, high]))
    cone = (cuts // 8).astype(np.intp)
    angle = cuts - cone * 8 + left_edge[cone]
    cos, sin = np.cos(angle), np.sin(angle)

    shadow, sector = ranges(np.searchsorted(cuts, low), np.searchsorted(cuts, high))
    nx, ny = line[0][shadow], line[1][shadow]
    nearness = nx * (cos[sector] + cos[sector + 1]) + ny * (sin[sector] + sin[sector + 1])
    best = np.zeros(len(cuts))
    np.maximum.at(best, sector, nearness)
    wall = np.full(len(cuts), -1)
    nearest = nearness == best[sector]
    wall[sector[nearest]] = shadow[nearest]

    kept = np.flatnonzero((cone[:-1] == cone[1:]) & (np.diff(cuts) > 1e-11))
    wall, kept_cone = wall[kept], cone[kept]
    changes = np.concatenate([[True], (wall[1:] != wall[:-1]) | (kept_cone[1:] != kept_cone[:-1]), [True]])
    needed = np.column_stack([changes[:-1], changes[1:] | (wall < 0)]).ravel()  # a wall needs only its two ends
    corner = np.column_stack([kept, kept + 1]).ravel()[needed]
    wall, cone, cos, sin = np.repeat(wall, 2)[needed], cone[corner], cos[corner], sin[corner]
    nx, ny = np.append(line[0], 0)[wall], np.append(line[1], 0)[wall]
    distance = 1 / np.maximum(nx * cos + ny * sin, 1 / reach[cone])

    apex = np.flatnonzero(arc < ALL_ROUND)
    ring = np.concatenate([apex, cone])
    xs = np.concatenate([x[apex], x[cone] + distance * cos])
    ys = np.concatenate([y[apex], y[cone] + distance * sin])
    order = np.argsort(ring, kind="stable")
    # Rounded, so that the two walls of a joint give it the very same corner.
    corners = np.column_stack([xs[order], ys[order]]).round(9)
    return list(np.asarray(shapely.polygons(shapely.linearrings(corners, indices=ring[order]))))


def _shadows(
    x: Floats, y: Floats, reach: Floats, left_edge: Floats, width: Floats, segments: Floats
) -> tuple[NDArray[np.intp], Floats, Floats, Floats]:
    """For each wall within a cone: the cone, the wall's line (n · p = 1 from the eye) and the angles that it covers."""
    x0, y0, x1, y1 = segments.T
    near = (
        (np.minimum(x0, x1) < (x + reach)[:, None])
        & (np.maximum(x0, x1) > (x - reach)[:, None])
        & (np.minimum(y0, y1) < (y + reach)[:, None])
        & (np.maximum(y0, y1) > (y - reach)[:, None])
    )
    cone, wall = np.nonzero(near)
    eye = x[cone] + 1j * y[cone]
    a, b = x0[wall] + 1j * y0[wall] - eye, x1[wall] + 1j * y1[wall] - eye
    cross = (a.conjugate() * b).imag
    a, b, cross = np.where(cross < 0, b, a), np.where(cross < 0, a, b), np.abs(cross)

    along = b - a
    square = along.real**2 + along.imag**2
    middle = -(a.conjugate() * along).real / square
    half = np.sqrt(np.maximum(reach[cone] ** 2 - cross**2 / square, 0) / square)
    first, last = middle - half, middle + half
    inside = (cross > EPSILON) & (half > 0) & (first < 1) & (last > 0)
    # An end that is in range stays exactly as it is, so that joints stay exact.
    a, b = np.where(first > 0, a + first * along, a)[inside], np.where(last < 1, a + last * along, b)[inside]
    cone, normal = cone[inside], -1j * along[inside] / cross[inside]

    low, high = (np.angle(a) - left_edge[cone]) % math.tau, (np.angle(b) - left_edge[cone]) % math.tau
    wraps = low - high > 1  # across the cone's left edge: one piece on each side of it
    cone, normal = np.concatenate([cone, cone[wraps]]), np.concatenate([normal, normal[wraps]])
    low = np.concatenate([low, np.zeros(wraps.sum())])
    high = np.minimum(np.concatenate([np.where(wraps, math.tau, high), high[wraps]]), width[cone])
    covers = low < high
    return cone[covers], np.array([normal.real[covers], normal.imag[covers]]), low[covers], high[covers]


def ranges(starts: NDArray[np.intp], stops: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Many ranges end to end: which range each item is from, and the item."""
    sizes = stops - starts
    which = np.repeat(np.arange(len(sizes)), sizes)
    return which, np.arange(len(which)) - (np.cumsum(sizes) - sizes - starts)[which]
