"""A Tiled map as Tiled shows it, for the table's background; and its layers and tiles, for the player to choose among."""

import colorsys
import io
import math
import re
from collections.abc import Iterable

import numpy as np
import shapely
from PIL import Image, ImageChops, ImageDraw

from commandos.editor.importers.maps.tiled.layers import Layer, TiledMap
from commandos.editor.importers.maps.tiled.objects import Matrix, placed, placing
from commandos.editor.importers.maps.tiled.tilesets import GID, Tile, image_of
from commandos.engine.i18n import _
from commandos.storage.pictures import KEPT_SIDE

Bounds = tuple[float, float, float, float]

_SAMPLE_SIDE, _TILE_SIDE = 240, 96
_MOST_PIXELS = 1_500_000_000  # laid in one picture
_STROKE = 2000  # pixels that could be laid in the time that it takes to lay any
_INK = (232, 200, 110, 255)


class _TooMuchError(Exception):
    pass


class _Canvas:
    def __init__(self, tiled: TiledMap, bounds: Bounds, side: int) -> None:
        """A cell is a whole number of pixels wide, so that no seam shows."""
        left, top, right, bottom = bounds
        zoom = side / max(right - left, bottom - top)
        across, down = (math.floor(each * zoom) / each or zoom for each in tiled.grid)
        self.size = max(1, round((right - left) * across)), max(1, round((bottom - top) * down))
        self._tiled, self._bounds, self._view = tiled, bounds, placing(-left * across, -top * down, across, down)
        self.painted = self.lacking = self._pixels = 0

    def _spend(self, pixels: int) -> None:
        self._pixels += pixels + _STROKE
        if self._pixels > _MOST_PIXELS:
            raise _TooMuchError

    def _stamp(self, image: Image.Image, matrix: Matrix, clip: bool) -> tuple[Image.Image, int, int] | None:
        """A picture as it is laid, and where its corner goes."""
        left, top, right, bottom = placed(shapely.box(0, 0, *image.size), matrix).bounds
        if clip:
            left, top, right, bottom = max(0, left), max(0, top), min(self.size[0], right), min(self.size[1], bottom)
        stretch = np.hypot(*matrix[:2, :2])
        if min(right - left, bottom - top, *stretch) <= 1e-6:
            return None
        size = max(1, round(right - left)), max(1, round(bottom - top))
        self._spend(20 * size[0] * size[1] + image.width * image.height)
        if (stretch < 1).any():  # turning samples too coarsely to shrink
            wide, high = (max(1, round(side * min(1, by))) for side, by in zip(image.size, stretch, strict=True))
            matrix = matrix @ placing(0, 0, image.width / wide, image.height / high)
            image = image.resize((wide, high), Image.Resampling.BOX)
        back = np.linalg.inv(matrix) @ placing(left, top, (right - left) / size[0], (bottom - top) / size[1])
        return image.transform(size, Image.Transform.AFFINE, back[:2].ravel().tolist()), round(left), round(top)

    def _lay(self, film: Image.Image, image: Image.Image, matrix: Matrix, opacity: float = 1) -> None:
        self.painted += 1
        if stamp := self._stamp(image, self._view @ matrix, clip=True):
            film.alpha_composite(_tinted(stamp[0], (), opacity), stamp[1:])

    def film(self, layer: Layer, sketch: bool = False) -> Image.Image:
        """In a `sketch`, shapes are drawn too, and a tile that has no picture is a colour."""
        self._spend(self.size[0] * self.size[1])
        film = Image.new("RGBA", self.size)
        if layer.is_an_image:
            self._paint_image(film, layer)
        self._paint_cells(film, layer, sketch)
        is_sorted = layer.node.text("draworder") != "index"
        for laid in sorted(layer.objects, key=lambda each: each.thing.y * is_sorted):
            if laid.tile and laid.tile.image:
                if laid.thing.visible:
                    self._lay(film, laid.tile.image, laid.matrix @ _resized(laid.tile), laid.thing.opacity)
            elif sketch:
                for part in shapely.get_parts(placed(laid.shape, self._view).buffer(1) & shapely.box(0, 0, *self.size)):
                    if part.area:
                        ImageDraw.Draw(film).polygon(list(part.exterior.coords), (*_INK[:3], 110), _INK)
            elif laid.tile:
                self.lacking += 1
        return film

    def _paint_image(self, film: Image.Image, layer: Layer) -> None:
        if image := image_of(layer.node, self._tiled.files):
            left, top, right, bottom = self._bounds
            for x in _repeats(layer.east, image.width, left, right, layer.node.flag("repeatx")):
                for y in _repeats(layer.south, image.height, top, bottom, layer.node.flag("repeaty")):
                    self._lay(film, image, placing(x, y))

    def corners(self, layer: Layer) -> tuple[list[int], list[int]]:
        (wide, high), view = self._tiled.grid, self._view
        xs = (layer.cells.columns * wide + layer.east) * view[0, 0] + view[0, 2]
        ys = (layer.cells.rows * high + layer.south) * view[1, 1] + view[1, 2]
        return np.floor(xs + 0.501).clip(-1e6, 1e6).astype(int).tolist(), np.floor(ys + 0.501).clip(-1e6, 1e6).astype(
            int
        ).tolist()

    def _paint_cells(self, film: Image.Image, layer: Layer, sketch: bool) -> None:
        zoom, stamps = placing(0, 0, self._view[0, 0], self._view[1, 1]), {}
        for gid in np.unique(layer.cells.gids).tolist():
            if (tile := self._tiled.tilesets.tile(gid)).image:
                stamps[gid] = self._stamp(tile.image, zoom @ tile.in_a_cell(gid) @ _resized(tile), clip=False)
            elif sketch:
                stamps[gid] = self._stamp(
                    Image.new("RGBA", (1, 1), _colour(gid)), zoom @ placing(0, 0, *self._tiled.grid), False
                )
        cells = list(zip(*self.corners(layer), layer.cells.gids.tolist(), strict=True))
        if (order := self._tiled.root.text("renderorder")) not in ("", "right-down"):
            cells.sort(
                key=lambda cell: (-cell[1] if "up" in order else cell[1], -cell[0] if "left" in order else cell[0])
            )
        for x, y, gid in cells:
            if stamp := stamps.get(gid):
                self._spend(stamp[0].width * stamp[0].height)
                self.painted += 1
                film.alpha_composite(stamp[0], (x + stamp[1], y + stamp[2]))
            else:
                self.lacking += 1


def _resized(tile: Tile) -> Matrix:
    """From the pixels of its picture to those that the tileset counts."""
    assert tile.image
    return placing(0, 0, tile.size[0] / tile.image.width, tile.size[1] / tile.image.height)


def _repeats(start: float, step: int, least: float, most: float, repeats: bool) -> Iterable[float]:
    steps = range(math.floor((least - start) / step), math.ceil((most - start) / step)) if repeats else range(1)
    return (start + n * step for n in steps)


def _colour(gid: int) -> tuple[int, ...]:
    return (*(round(255 * each) for each in colorsys.hsv_to_rgb((gid & GID) * 0.618 % 1, 0.5, 0.85)), 255)


def _rgba(written: str) -> tuple[int, ...] | None:
    """Tiled puts the alpha first."""
    if not re.fullmatch("#?([0-9a-fA-F]{2}){3,4}", written):
        return None
    alpha, *colour = bytes.fromhex(written.lstrip("#").rjust(8, "f"))
    return (*colour, alpha)


def _tinted(image: Image.Image, tints: Iterable[str], opacity: float) -> Image.Image:
    veil = [(255, 255, 255, round(255 * max(0, opacity)))] * (opacity < 1)
    for colour in (*filter(None, map(_rgba, tints)), *veil):
        image = ImageChops.multiply(image, Image.new("RGBA", image.size, colour))
    return image


def painted(tiled: TiledMap, bounds: Bounds) -> Image.Image | None:
    """None if most of its tiles have no picture, as our own painting is then the better."""
    canvas = _Canvas(tiled, bounds, KEPT_SIDE)
    whole = Image.new("RGBA", canvas.size, _rgba(tiled.root.text("backgroundcolor")) or 0)
    has_backdrop = False
    try:
        for layer in tiled.layers:
            if layer.visible and (layer.is_an_image or layer.has_tiles or any(each.tile for each in layer.objects)):
                film = _tinted(canvas.film(layer), layer.tints, layer.opacity)
                has_backdrop |= layer.is_an_image and bool(film.getbbox())
                whole.alpha_composite(film)
    except _TooMuchError:
        tiled.report.leave_out(_("The picture"), _("It has too many tiles to paint."))
        return None
    return whole if has_backdrop or canvas.painted > canvas.lacking else None


def _encoded(image: Image.Image) -> bytes:
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def layer_sample(tiled: TiledMap, bounds: Bounds, layers: Iterable[Layer]) -> bytes:
    canvas = _Canvas(tiled, bounds, _SAMPLE_SIDE)
    whole = Image.new("RGBA", canvas.size)
    try:
        for layer in layers:
            whole.alpha_composite(canvas.film(layer, sketch=True))
    except _TooMuchError:
        whole.paste(_INK, (0, 0, *whole.size))
    return _encoded(whole)


def tile_sample(tiled: TiledMap, bounds: Bounds, tile: Tile) -> bytes:
    """Its picture; or, without one, where it lies on the map."""
    if tile.image:
        (small := tile.image.copy()).thumbnail((_TILE_SIDE, _TILE_SIDE))
        return _encoded(small)
    (left, top, right, bottom), (wide, high) = bounds, tiled.grid
    zoom = min(1 / wide, _TILE_SIDE / max(right - left, bottom - top))
    pixels = np.zeros((math.ceil((bottom - top) * zoom), math.ceil((right - left) * zoom), 4), np.uint8)
    for layer in tiled.layers:
        own = layer.cells.where(layer.cells.gids & GID == tile.tileset.first + tile.number)
        xs = ((own.columns + 0.5) * wide + layer.east - left) * zoom
        ys = ((own.rows + 0.5) * high + layer.south - top) * zoom
        pixels[ys.clip(0, len(pixels) - 1).astype(int), xs.clip(0, pixels.shape[1] - 1).astype(int)] = _INK
    return _encoded(Image.fromarray(pixels))
