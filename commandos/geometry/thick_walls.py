"""A thick wall is the rings of wall that go round it. The rules know only those; this tells what lies between them."""

from collections.abc import Iterable

import shapely
from shapely.geometry.base import BaseGeometry

from commandos.geometry.terrain_pieces import Look, Piece, TerrainKind, area

CAPPED = Look.SLATE  # the look of a ring that holds masonry, and no room


def masonry(pieces: Iterable[Piece]) -> BaseGeometry:
    """A ring that lies inside another, clear of it, is the inner face of the same wall."""
    capped = (each.points for each in pieces if each.kind is TerrainKind.WALL and each.look is CAPPED)
    rings = [area(points) for points in capped if len(points) > 3 and points[0] == points[-1]]
    solid: BaseGeometry = shapely.Polygon()
    for ring in sorted(rings, key=shapely.area, reverse=True):
        solid = solid - ring if solid.contains_properly(ring) else solid | ring
    return solid
