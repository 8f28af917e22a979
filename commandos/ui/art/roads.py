"""What a road has on it, over its trodden earth."""

from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from commandos.geometry.map_shapes import MapShapes
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import TerrainKind
from commandos.ui.art.brush import Brush, along
from commandos.ui.art.clipping import stencil
from commandos.ui.art.landscapes import Road, Scheme
from commandos.ui.art.paving import courses, flagstones
from commandos.ui.toolkit.palette import Colour, shade

ROAD_WIDTH = 1.7
_PAVING = (134, 126, 112)


def paint_roads(brush: Brush, ground: MapShapes, scheme: Scheme) -> None:
    lines = [line for line in ground.of(TerrainKind.ROAD).values() if line.length]
    bed = shapely.union_all([line.buffer(ROAD_WIDTH / 2) for line in lines])
    if scheme.road is Road.RUTTED:
        for line in lines:
            _ruts(brush, line, scheme.earth)
    elif scheme.road is Road.EDGED:
        brush.fill(scheme.earth, bed.buffer(0.15))
        _kerb(brush, bed.buffer(0.15), shade(scheme.earth, 1.08))
    elif scheme.road is Road.FLAGGED:
        flagstones(brush, bed.intersection(ground.table), _PAVING, 0.55)
    elif scheme.road is Road.PAVED:
        for line in reversed(lines):  # the first is the high street, and the others end at it
            for n, (a, b) in enumerate(pairwise(line.coords)):
                stretch = shapely.LineString([a, b]).buffer(ROAD_WIDTH / 2)
                with stencil(brush, stretch, stretch, n) as plot:
                    courses(plot, (_PAVING,), 0.7, ROAD_WIDTH / 4)
        _kerb(brush, bed, shade(_PAVING, 1.15))


def _ruts(brush: Brush, line: BaseGeometry, earth: Colour) -> None:
    for side in (-0.36, 0.36):
        for at, bearing in along(shapely.offset_curve(line, side), 0.25):
            if brush.chance.random() < 0.85:
                at = Point(brush.chance.gauss(at.x, 0.012), brush.chance.gauss(at.y, 0.012))
                brush.block(shade(earth, 1.08), at.ahead(135, 0.06), bearing, 0.3, 0.06)
                brush.block(shade(earth, brush.chance.uniform(0.82, 0.9)), at, bearing, 0.3, 0.08)


def _kerb(brush: Brush, bed: BaseGeometry, colour: Colour) -> None:
    for at, bearing in along(bed.simplify(0.04), 0.45):
        brush.block(shade(colour, 0.68), at, bearing, 0.47, 0.15)
        brush.block(shade(colour, brush.chance.uniform(0.9, 1.06)), at, bearing, 0.41, 0.09)
