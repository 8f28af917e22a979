"""The ground that a layer's tiles cover, in pixels."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from commandos.editor.importers.maps.tiled.cells import Cells
from commandos.editor.importers.maps.tiled.layers import Layer, TiledMap
from commandos.editor.importers.maps.tiled.meanings import (
    BLOCKS,
    GROUND,
)
from commandos.editor.importers.maps.tiled.objects import placed
from commandos.geometry.terrain_pieces import TerrainKind

PAVING = (GROUND, TerrainKind.FLOOR, TerrainKind.ROAD)
SHAPED = (*BLOCKS, TerrainKind.LOW_WALL)  # for which a tile's collision shapes are more exact than its square


def paving_over(tiled: TiledMap, layer: Layer) -> BaseGeometry:
    """A sea often fills its layer, and the land is painted over it."""
    over = tiled.layers[tiled.layers.index(layer) + 1 :]
    paved = (each for each in over if each.visible and each.has_tiles and each.meaning.kind in PAVING)
    return shapely.union_all([box for each in paved for box in _runs(tiled, each, each.cells)])


def tile_shapes(tiled: TiledMap, layer: Layer, cells: Cells, kind: str) -> Iterator[BaseGeometry]:
    (wide, high), shaped = tiled.grid, []
    square = shapely.box(0, 0, wide, high)
    for gid in np.unique(cells.gids).tolist() if kind in SHAPED else ():
        tile = tiled.tilesets.tile(gid)
        shapes = [placed(shape, tile.in_a_cell(gid)) for shape in tile.shapes]
        if shapes and (shapely.union_all(shapes) ^ square).area > 0.02 * square.area:
            shaped.append(gid)
            own = cells.where(cells.gids == gid)
            tiled.limit.count(len(own.gids) * int(shapely.get_num_coordinates(shapes).sum()))
            for corner in np.column_stack((own.columns * wide + layer.east, own.rows * high + layer.south)):
                yield from shapely.transform(shapes, corner.__add__)
    yield from _runs(tiled, layer, cells.where(~np.isin(cells.gids, shaped)))


def _runs(tiled: TiledMap, layer: Layer, cells: Cells) -> list[BaseGeometry]:
    """A box for each unbroken row of cells."""
    (wide, high), (columns, rows, _gids) = tiled.grid, cells
    if not len(columns):
        return []
    breaks = np.flatnonzero((np.diff(columns) != 1) | (np.diff(rows) != 0))
    first, last = np.append(0, breaks + 1), np.append(breaks, len(columns) - 1)
    tiled.limit.count(4 * len(first))
    left, right = columns[first] * wide + layer.east, (columns[last] + 1) * wide + layer.east
    return list(shapely.box(left, rows[first] * high + layer.south, right, (rows[first] + 1) * high + layer.south))
