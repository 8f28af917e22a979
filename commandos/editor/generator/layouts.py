"""The three sorts of place. Each has a store to blow up, a heart to guard, and several ways in."""

from collections.abc import Callable
from itertools import pairwise

import shapely
from attrs import frozen
from shapely.geometry.base import BaseGeometry

from commandos.editor.generator.plot import SIZE, Plot, box
from commandos.editor.generator.recipe import Place
from commandos.engine.i18n import N_, _, in_both
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import Landscape, Look, TerrainKind, area
from commandos.storage.toml_read import Id

STORE = Id("store")
_GAP = 2.4


@frozen
class Layout:
    heart: Point  # open ground, beside the store
    inside: BaseGeometry
    landscape: Landscape


def _store(plot: Plot, name: str, look: Look) -> Point:
    centre = plot.near(27, 12.5, 1.4)
    plot.lay(TerrainKind.BUILDING, box(centre, 4, 3), look, id=STORE, name=in_both(lambda: _(name)))
    plot.lights.append(plot.keep_clear(centre.ahead(plot.chance.choice((75, 105, 135)), 6)))
    return plot.keep_clear(centre.ahead(270, 3.4))


def _enclose(plot: Plot, corners: list[Point], look: Look, openings: dict[int, TerrainKind | None]) -> list[Point]:
    """A ring of wall, with a gap or a door in some of its sides. Returns where those are."""
    middles = []
    for n, (start, end) in enumerate(pairwise([*corners, corners[0]])):
        if n not in openings:
            plot.lay(TerrainKind.WALL, (start, end), look)
            continue
        middles.append(middle := start.towards(end, plot.chance.uniform(0.35, 0.65)))
        jambs = [middle.ahead(start.bearing(end), side * _GAP / 2) for side in (-1, 1)]
        plot.lay(TerrainKind.WALL, (start, jambs[0]), look)
        plot.lay(TerrainKind.WALL, (jambs[1], end), look)
        if kind := openings[n]:
            plot.lay(kind, jambs)
        plot.keep_clear(middle)
    return middles


def _wilds(plot: Plot, inside: BaseGeometry) -> None:
    outside = plot.table.difference(inside)
    plot.scatter(4, TerrainKind.WOOD, (5.5, 5.5), outside)
    plot.scatter(4, TerrainKind.WOOD, (3.2, 3.2), outside)
    plot.scatter(2, TerrainKind.ROUGH, (3, 3), outside)
    plot.scatter(2, TerrainKind.LOW_WALL, (4, 0), outside)


def _camp(plot: Plot) -> Layout:
    outline = ((12, 8), (16, 4), (33, 4), (37, 8), (37, 20), (33, 24), (16, 24), (12, 20))
    corners = [plot.near(x, y, 0.9) for x, y in outline]
    _north, _east, gate, _west = _enclose(plot, corners, Look.TIMBER, dict.fromkeys((1, 3, 5, 7)))
    heart, inside = _store(plot, N_("The powder tent"), Look.TENT), area(tuple(corners))
    plot.lay(TerrainKind.ROAD, [Point(gate.x, SIZE.y), gate, gate.ahead(0, 4), heart])
    plot.scatter(7, TerrainKind.BUILDING, (3.2, 2.2), inside, Look.TENT)
    plot.scatter(4, TerrainKind.BUILDING, (2.2, 1.2), inside, Look.CRATES, Look.CART)
    plot.scatter(2, TerrainKind.LOW_WALL, (3, 0), inside, Look.TIMBER)
    plot.lights.append(plot.keep_clear(gate.ahead(45, 2.2)))
    _wilds(plot, inside)
    return Layout(
        heart, inside, plot.chance.choice((Landscape.MEADOW, Landscape.HEATH, Landscape.DESERT, Landscape.SNOW))
    )


def _village(plot: Plot) -> Layout:
    heart, inside = _store(plot, N_("The granary"), Look.TILES), shapely.box(10, 2.5, 38, 25.5)
    cross = plot.near(18, 18.5, 1.2)
    plot.lay(
        TerrainKind.ROAD,
        [Point(0, cross.y + 3), plot.near(10, cross.y + 1, 1), cross, plot.near(32, 20, 0.8), Point(SIZE.x, 19)],
    )
    plot.lay(TerrainKind.ROAD, [Point(cross.x - 1, SIZE.y), cross, plot.near(18, 9, 1), Point(cross.x + 2, 0)])
    plot.lay(TerrainKind.FLOOR, box(heart.ahead(270, 1), 4.5, 6), Look.STONE)
    plot.scatter(
        9, TerrainKind.BUILDING, (4.8, 3.2), inside, Look.THATCH, Look.THATCH, Look.TILES, Look.SLATE, height=4.0
    )
    plot.scatter(3, TerrainKind.WALL, (4.5, 0), inside, Look.HEDGE)
    plot.scatter(3, TerrainKind.BUILDING, (2.2, 1.4), inside, Look.HAY, Look.CART)
    plot.scatter(4, TerrainKind.LOW_WALL, (3.5, 0), inside, Look.STONE, Look.TIMBER)
    plot.lights.append(plot.keep_clear(cross))
    _wilds(plot, inside.buffer(-2))
    return Layout(
        heart, inside, plot.chance.choice((Landscape.HARVEST, Landscape.AUTUMN, Landscape.MEADOW, Landscape.FEN))
    )


def _fort(plot: Plot) -> Layout:
    (left, top, _on), (right, bottom, _on) = plot.near(13, 4.5, 0.8), plot.near(36.5, 23.5, 0.6)
    corners = [Point(left, top), Point(right, top), Point(right, bottom), Point(left, bottom)]
    breached = plot.chance.choice((0, 3))
    _north, _east, gate, _west = _enclose(
        plot, corners, Look.STONE, dict.fromkeys(range(4), TerrainKind.DOOR) | {breached: None}
    )
    heart, inside = _store(plot, N_("The magazine"), Look.SLATE), area(tuple(corners))
    for n, corner in enumerate(corners):
        plot.lay(TerrainKind.TOWER, box(corner, 3, 3), Look.STONE)
        inwards = 135 + 90 * n
        plot.lay(TerrainKind.LADDER, (corner.ahead(inwards, 2.9), corner.ahead(inwards, 1.2)))
    plot.lay(TerrainKind.ROAD, [Point(gate.x, SIZE.y), gate, gate.ahead(0, 3.5), heart])
    plot.scatter(4, TerrainKind.BUILDING, (5.2, 2.8), inside, Look.SLATE, Look.TILES, height=4.0)
    plot.scatter(5, TerrainKind.BUILDING, (2.2, 1.2), inside, Look.CRATES, Look.CART, Look.HAY)
    plot.scatter(2, TerrainKind.LOW_WALL, (3, 0), inside, Look.STONE)
    plot.lights.append(plot.keep_clear(gate.ahead(315, 2.2)))
    _wilds(plot, inside)
    return Layout(
        heart, inside, plot.chance.choice((Landscape.MOUNTAIN, Landscape.HEATH, Landscape.SNOW, Landscape.AUTUMN))
    )


LAYOUTS: dict[Place, Callable[[Plot], Layout]] = {Place.CAMP: _camp, Place.VILLAGE: _village, Place.FORT: _fort}
