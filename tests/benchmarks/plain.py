"""The plain shapely way of clipping cones: the reference for the fast one, in tests and in benchmarks."""

import math
import random

import shapely

from commandos.geometry.cones import Cone
from commandos.geometry.plane import Point


def plain_cones(cones, lines, tree=None):
    """Each wedge, less the shadow of every wall that an STRtree finds in it."""
    tree = tree or shapely.STRtree(lines)
    clipped = []
    for cone in cones:
        steps = math.ceil(cone.arc / 2)
        rim = [cone.at.ahead(cone.facing + cone.arc * (n / steps - 0.5), cone.reach).xy for n in range(steps + 1)]
        wedge = shapely.Polygon([cone.at.xy, *rim] if cone.arc < 360 else rim[:-1])
        shadows = [_shadow(cone, lines[n]) for n in tree.query(wedge, predicate="intersects")]
        clipped.append(wedge.difference(shapely.union_all(shadows)))
    return clipped


def _shadow(cone, line):
    a, b = (Point(*xy) for xy in line.coords)
    left, right = cone.at.bearing(a), cone.at.bearing(b)
    middle = left + ((right - left + 180) % 360 - 180) / 2
    far = 2 * max(cone.reach, cone.at.distance(a), cone.at.distance(b))
    return shapely.Polygon([a.xy, b.xy, *(cone.at.ahead(bearing, far).xy for bearing in (right, middle, left))])


def random_table(seed, sentries=24, segments=200, side=48):
    """Huts of four walls and loose walls, which cross here and there, with sentries among them."""
    draw = random.Random(seed)
    lines = []
    while len(lines) < segments:
        at, bearing = Point(draw.uniform(0, side), draw.uniform(0, side)), draw.uniform(0, 360)
        is_hut = draw.random() < 0.5 and len(lines) <= segments - 4
        width = draw.uniform(2, 5)
        corners = [at]
        for turn in range(4 if is_hut else 1):
            corners.append(at if turn == 3 else corners[-1].ahead(bearing + 90 * turn, width))
            lines.append(shapely.LineString([corners[-2].xy, corners[-1].xy]))
    places = [Point(draw.uniform(0, side), draw.uniform(0, side)) for _ in range(sentries)]
    return [Cone(at, 12, draw.uniform(0, 360), 90) for at in places], lines
