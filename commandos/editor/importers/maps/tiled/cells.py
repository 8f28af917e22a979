"""A tile layer's data, in every encoding that Tiled writes."""

import base64
import zlib
from typing import NamedTuple

import numpy as np
import zstandard
from numpy.typing import NDArray

from commandos.editor.importers.nodes import Node
from commandos.engine.i18n import _

MOST_CELLS = 4_000_000  # of all the layers together


class Cells(NamedTuple):
    """Those that hold a tile, row by row."""

    columns: NDArray[np.int64]
    rows: NDArray[np.int64]
    gids: NDArray[np.int64]

    def where(self, chosen: NDArray[np.bool_]) -> "Cells":
        return Cells(self.columns[chosen], self.rows[chosen], self.gids[chosen])


NO_CELLS = Cells(*np.zeros((3, 0), np.int64))


class CellReader:
    def __init__(self, root: Node) -> None:
        self._root, self._count = root, 0

    def read(self, layer: Node) -> Cells:
        data = layer if layer.children is None else layer.node("data")
        found = [NO_CELLS]
        for chunk in (chunks := data.parts("chunk")) or [data]:
            if chunks:
                width, height = (int(chunk.number(key, positive=True)) for key in ("width", "height"))
            else:
                width, height = (int(layer.number(key, self._root.number(key, 0))) for key in ("width", "height"))
            left, top = (int((chunk if chunks else layer).number(key, 0)) for key in "xy")
            gids = self._gids(chunk, data, max(0, width) * max(0, height))
            rows, columns = np.divmod(held := np.flatnonzero(gids), max(1, width))
            found.append(Cells(columns + left, rows + top, gids[held]))
        columns, rows, gids = np.concatenate(found, axis=1)
        order = np.lexsort((columns, rows))
        return Cells(columns[order], rows[order], gids[order])

    def _gids(self, chunk: Node, data: Node, count: int) -> NDArray[np.int64]:
        written = chunk.values.get("data" if chunk.children is None else "$text")
        written = written.strip() if isinstance(written, str) else written
        if not (written or (written := [each.number("gid", 0) for each in chunk.children or () if each.tag == "tile"])):
            return NO_CELLS.gids
        self._count += count
        if self._count > MOST_CELLS:
            raise chunk.fault(_("The map has over {limit} tiles. Export a part of it.", limit=MOST_CELLS))
        try:
            if isinstance(written, str) and data.text("encoding") == "base64":
                packed = base64.b64decode("".join(written.split()), validate=True)
                gids = np.frombuffer(_unpacked(packed, data, 4 * count + 4), "<u4").astype(np.int64)
            else:
                gids = np.array(
                    written.rstrip(",").split(",", count) if isinstance(written, str) else written, np.int64
                )
        except (ValueError, TypeError, OverflowError, zlib.error, zstandard.ZstdError):
            gids = NO_CELLS.gids
        if gids.shape != (count,) or not count or gids.min() < -(2**31) or gids.max() >= 2**32:
            raise chunk.fault(_("A layer’s tiles are damaged, or do not fill it. Save the map again in Tiled."))
        return gids % 2**32  # some exporters write the flipped ones as signed numbers


def _unpacked(packed: bytes, data: Node, most: int) -> bytes:
    """No further than the layer's size, whatever the data claims."""
    match data.text("compression"):
        case "":
            return packed
        case "zlib" | "gzip":
            return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, most)
        case "zstd":
            return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
    raise data.odd("compression")
