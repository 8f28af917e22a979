"""What stands like a building but has no roof: crags, haystacks, clipped bushes and wagons."""

import numpy as np
import shapely
import shapely.affinity

from commandos.geometry.plane import Point
from commandos.ui.art.brush import OUTLINE, TIMBER, Brush, along, lit
from commandos.ui.art.clipping import Plot
from commandos.ui.toolkit.palette import Colour, shade

BOX = (46, 92, 48)
_STRAW, _IRON, _SACKING = (200, 164, 76), (62, 62, 66), (190, 172, 132)
_TO_THE_SUN = np.array((-0.5, -0.5, 0.7))


def crag(plot: Plot, rock: Colour) -> None:
    """Facets that rise steeply from the edge, each lit by the way it faces."""
    brush, size = plot.brush, max(min(0.8, plot.wide / 3), plot.long / 60)
    brush.surface.fill(shade(rock, 0.6))
    corners = [(x, y) for x, y in shapely.get_coordinates(plot.shape).tolist()]
    corners += [at.xy for at, _bearing in along(plot.shape, size * 1.2)]
    corners += [at.xy for at in brush.scatter(plot.shape.buffer(-size / 4), 1.5 / size**2)]
    points = shapely.points(corners)
    depths = shapely.distance(plot.shape.boundary, points) * shapely.contains(plot.shape, points)
    heights = [depth**0.6 + (depth > 0.01) * size * brush.chance.uniform(-0.14, 0.14) for depth in depths]
    mesh = shapely.delaunay_triangles(shapely.multipoints(np.column_stack((corners, heights))))
    facets = shapely.get_coordinates(mesh, include_z=True).reshape(-1, 4, 3)
    normals = np.cross(facets[:, 1] - facets[:, 0], facets[:, 2] - facets[:, 0])
    lights = normals @ _TO_THE_SUN * np.sign(normals[:, 2]) / np.maximum(1e-9, np.linalg.norm(normals, axis=1))
    for facet, light in zip(facets[..., :2].tolist(), lights.tolist(), strict=True):
        tone = shade(rock, 0.52 + 0.68 * max(-0.1, light))
        brush.polygon(tone, facet)
        if brush.chance.random() < 0.3:
            brush.line(shade(tone, 0.68), facet[0], facet[1], 0.03)
    brush.weather(0.08, 0.1)


def haystack(plot: Plot) -> None:
    """Straw combed down from the ridge, and roped."""
    brush, half = plot.brush, (plot.long - plot.wide) / 2
    brush.surface.fill(shade(_STRAW, 0.62))
    ridge = shapely.LineString([plot.at(end * (half + 0.01), 0).xy for end in (-1, 1)])
    straws = brush.scatter(plot.shape, 170)
    ways = shapely.get_coordinates(
        shapely.shortest_line(ridge, shapely.points(np.reshape([at.xy for at in straws], (-1, 2))))
    )
    falls = [(Point(x, y), at) for (x, y), at in zip(ways[::2].tolist(), straws, strict=True)]
    for top, at in sorted(falls, key=lambda fall: -fall[0].distance(fall[1])):
        down, low = top.bearing(at), min(1.0, top.distance(at) / plot.wide * 2)
        tone = shade(_STRAW, (lit(down, 0.3 * low) + 0.08 - 0.2 * low**2) * brush.chance.uniform(0.86, 1.12))
        brush.line(tone, at.xy, at.ahead(down + brush.chance.uniform(-16, 16), 0.28).xy, 0.035)
    for end in (-1, 1) if half > 0.3 else ():
        brush.block(shade(TIMBER, 0.7), plot.at(end * half, 0), plot.bearing, 0.04, plot.wide)
    for end in (-1, 1) if half > 0.3 else (0,):
        brush.boss(TIMBER, plot.at(end * half, 0).xy, 0.09)


def topiary(plot: Plot) -> None:
    """Clipped box: a flat top, between bright sides and dark ones."""
    brush, shape, bevel = plot.brush, plot.shape, min(0.25, plot.wide / 6)
    shaded = shape.difference(shapely.affinity.translate(shape, -bevel, -bevel))
    for part, light in ((shape, 1.4), (shape.buffer(-bevel), 1.1), (shaded, 0.65)):
        brush.fill(shade(BOX, light * 0.9), part)
        for at in brush.scatter(part, 60):
            brush.disc(shade(BOX, light * brush.chance.uniform(0.75, 1.25)), at.xy, 0.05)


def cart(plot: Plot) -> None:
    """Its wheels and shafts reach the edges of the piece, and its shadow fills the rest."""
    brush, bearing, long, wide = plot.brush, plot.bearing, plot.long, plot.wide

    def part(colour: Colour, ahead: float, aside: float, length: float, width: float) -> None:
        at = plot.at(ahead * long, aside * wide)
        brush.block(OUTLINE, at, bearing, length * long + 0.06, width * wide + 0.06)
        brush.block(colour, at, bearing, length * long, width * wide)

    for side in (-1, 1):
        part(shade(TIMBER, 1.15), 0.36, side * 0.22, 0.27, 0.045)
        for axle in (-0.3, 0.14):
            part(shade(TIMBER, 0.7), axle, side * 0.25, 0.03, 0.49)
            part(shade(_IRON, 1.9), axle, side * 0.435, 0.27, 0.06)
    part(shade(TIMBER, 1.15), 0.47, 0, 0.02, 0.7)
    part(shade(TIMBER, 1.2), -0.08, 0, 0.81, 0.72)
    part(shade(TIMBER, 0.62), -0.13, 0, 0.62, 0.56)
    part(shade(TIMBER, 1.35), 0.26, 0, 0.08, 0.78)
    columns = min(12, max(1, round(long * 0.62 / (wide * 0.3))))
    size = min(wide * 0.15, long * 0.33 / columns)
    for column in range(columns):
        for side in (-1, 1):
            at = plot.at(((column + 0.5) / columns * 0.62 - 0.44) * long, side * 0.14 * wide)
            if column < columns / 3:
                barrel(brush, shade(TIMBER, brush.chance.uniform(1.0, 1.3)), at, size)
            else:
                brush.boss(shade(_SACKING, brush.chance.uniform(0.85, 1.1)), at.xy, size * 1.08)
                brush.disc(shade(_SACKING, 0.55), at.ahead(brush.chance.uniform(0, 360), size / 3).xy, size / 6)


def barrel(brush: Brush, wood: Colour, at: Point, radius: float) -> None:
    for colour, part in ((shade(wood, 0.8), 1.0), (_IRON, 0.86), (wood, 0.72)):
        brush.disc(colour, at.xy, radius * part)
    for offset in (-0.25, 0.25):
        brush.block(shade(wood, 0.7), at.ahead(0, offset * radius), 90, radius * 1.3, 0.02)
