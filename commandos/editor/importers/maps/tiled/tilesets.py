"""Tiles: what each says of itself, its collision shapes, its picture, and how it is laid."""

import re
from bisect import bisect_right
from functools import cached_property
from pathlib import PureWindowsPath
from typing import TYPE_CHECKING

import numpy as np
from attrs import frozen
from shapely.geometry.base import BaseGeometry

from commandos.editor.importers.maps.linked_files import LinkedFiles
from commandos.editor.importers.maps.tiled.meanings import MARKER, OVERHEAD, TRIGGER, Meaning, meant, of_names
from commandos.editor.importers.maps.tiled.objects import Matrix, TiledObject, placing, properties_of, read_object
from commandos.editor.importers.nodes import Node
from commandos.engine.errors import Refusal, quote
from commandos.engine.i18n import _
from commandos.engine.parsing import choose

if TYPE_CHECKING:
    from PIL.Image import Image

GID = 0x0FFFFFFF  # the top four bits are flags
_MIRRORED, _UPSIDE_DOWN, _TRANSPOSED = 1 << 31, 1 << 30, 1 << 29


def image_of(node: Node, files: LinkedFiles) -> "Image | None":
    """That of a tileset, a tile or an image layer. Old ones name a colour that stands for transparency."""
    from PIL import Image

    held = node.node("image") if node.children is not None else None
    name, clear = (
        (held.text("source"), held.text("trans")) if held else (node.text("image"), node.text("transparentcolor"))
    )
    if not (image := files.picture([name], node.file)):
        if node.has("image") and (name or held):
            files.note_missing(name)
        return None
    if not re.fullmatch("#?[0-9a-fA-F]{6}", clear):
        return image
    pixels = np.array(image)
    pixels[(pixels[..., :3] == list(bytes.fromhex(clear[-6:]))).all(axis=2)] = 0
    return Image.fromarray(pixels)


class Tileset:
    """One that is missing has tiles that say nothing."""

    def __init__(self, entry: Node, grid: tuple[float, float], files: LinkedFiles) -> None:
        source = entry.text("source")
        found = files.tree(source, entry.file, "tileset") if source else entry
        if not found:
            files.note_missing(source)
        self.node, self.grid, self.files = found or Node(entry.file, {}), grid, files
        self.first, self.is_missing = int(entry.number("firstgid", 1)), not found
        self.name = self.node.name("name") or PureWindowsPath(entry.name("source")).stem or "?"
        self._tiles: dict[int, Tile] = {}

    @cached_property
    def _described(self) -> dict[str, Node]:
        """Before Tiled 1.2, JSON had them as tables, with their properties apart."""
        node = self.node
        if not (isinstance(node.values.get("tiles"), dict) or node.has("tileproperties")):
            return {str(int(each.number("id", 0))): each for each in node.parts("tile")}
        tiles, properties = node.node("tiles"), node.node("tileproperties")
        return {
            key: Node(node.file, tiles.node(key).values | {"properties": properties.node(key).values})
            for key in (*tiles.values, *properties.values)
        }

    def tile(self, number: int) -> "Tile":
        if number not in self._tiles:
            self._tiles[number] = Tile(self, number, self._described.get(str(number)) or Node(self.node.file, {}))
        return self._tiles[number]

    @cached_property
    def meaning(self) -> Meaning:
        return Meaning(solid=(meant(properties_of(self.node)) | of_names(self.name)).solid)

    @cached_property
    def sheet(self) -> "Image | None":
        return image_of(self.node, self.files)

    @cached_property
    def size(self) -> tuple[float, float]:
        wide, high = (self.node.number(key, 0) for key in ("tilewidth", "tileheight"))
        return (wide, high) if min(wide, high) >= 1 else self.grid

    @cached_property
    def offset(self) -> tuple[float, float]:
        offset = self.node.node("tileoffset")
        return offset.number("x", 0), offset.number("y", 0)


@frozen(slots=False, eq=False)
class Tile:
    tileset: Tileset
    number: int  # its id in Tiled
    node: Node

    @property
    def name(self) -> str:
        return f"{self.tileset.name}:{self.number}"

    @cached_property
    def sort(self) -> str:
        return self.node.name("class", "type")

    @cached_property
    def properties(self) -> dict[str, str]:
        return properties_of(self.node)

    @cached_property
    def meaning(self) -> Meaning:
        return meant(self.properties, self.sort) | self.tileset.meaning

    @cached_property
    def shapes(self) -> list[BaseGeometry]:
        """What one bumps into, in its own pixels."""
        things = (read_object(each) for each in self.node.node("objectgroup").parts("object"))
        solid = (each for each in things if each.meaning.kind not in (MARKER, TRIGGER, OVERHEAD))
        return [shape for each in solid if each.meaning.solid is not False and (shape := each.shape).length]

    @cached_property
    def size(self) -> tuple[float, float]:
        """In a collection of pictures, each has its own."""
        node = self.node
        if not node.has("image"):
            return self.tileset.size
        image, prefix = (node, "image") if node.children is None else (node.node("image"), "")
        wide, high = (node.number(key, image.number(prefix + key, 0)) for key in ("width", "height"))
        return (wide, high) if min(wide, high) >= 1 else self.image.size if self.image else self.tileset.size

    @cached_property
    def image(self) -> "Image | None":
        node, whole = self.node, self.tileset.node
        if node.has("image"):
            if not (sheet := image_of(node, self.tileset.files)):
                return None
            left, top = node.number("x", 0), node.number("y", 0)
            wide, high = node.number("width", sheet.width), node.number("height", sheet.height)
        elif sheet := self.tileset.sheet:
            (wide, high), margin, gap = self.size, whole.number("margin", 0), max(0, whole.number("spacing", 0))
            row, column = divmod(self.number, max(1, (sheet.width - margin + gap) // (wide + gap)))
            left, top = margin + column * (wide + gap), margin + row * (high + gap)
        else:
            return None
        fits = 0 <= left <= left + wide - 1 < sheet.width and 0 <= top <= top + high - 1 < sheet.height
        return sheet.crop((left, top, left + wide, top + high)) if fits else None

    def _fitted(self, flags: int, wide: float, high: float) -> Matrix:
        """From its own pixels to a box. It is transposed first, and then flipped."""
        matrix = placing(0, 0, 1 / self.size[0], 1 / self.size[1])
        matrix = matrix[[1, 0, 2]] if flags & _TRANSPOSED else matrix
        east, south = bool(flags & _MIRRORED), bool(flags & _UPSIDE_DOWN)
        return placing(east * wide, south * high, -wide if east else wide, -high if south else high) @ matrix

    def in_a_cell(self, flags: int) -> Matrix:
        """One that is larger than the grid stands on its cell's bottom left corner."""
        tileset = self.tileset
        wide, high = tileset.grid if tileset.node.text("tilerendersize") == "grid" else self.size
        wide, high = (high, wide) if flags & _TRANSPOSED else (wide, high)
        return placing(tileset.offset[0], tileset.offset[1] + tileset.grid[1] - high) @ self._fitted(flags, wide, high)

    def as_an_object(self, flags: int, thing: TiledObject) -> Matrix:
        wide, high = (thing.width, thing.height) if min(thing.width, thing.height) > 0 else self.size
        anchor = self.tileset.node.text("objectalignment").replace("unspecified", "") or "bottomleft"
        left = wide * (
            self.tileset.offset[0] / self.size[0] - (0 if "left" in anchor else 1 if "right" in anchor else 0.5)
        )
        top = high * (
            self.tileset.offset[1] / self.size[1] - (0 if "top" in anchor else 1 if "bottom" in anchor else 0.5)
        )
        return thing.place @ placing(left, top) @ self._fitted(flags, wide, high)


class Tilesets:
    """Those of a map, or the one of a template."""

    def __init__(self, entries: list[Node], file: str, grid: tuple[float, float], files: LinkedFiles) -> None:
        listed = [Tileset(each, grid, files) for each in entries or [Node(file, {})]]
        self.all = sorted(listed, key=lambda each: each.first)
        self._firsts = [each.first for each in self.all]
        self._named: dict[str, Tileset] = {}
        for n, tileset in enumerate(self.all, 1):
            tileset.name += f" {n}" * (tileset.name in self._named)
            self._named[tileset.name] = tileset

    def tile(self, gid: int) -> Tile:
        tileset = self.all[max(0, bisect_right(self._firsts, gid & GID) - 1)]
        return tileset.tile((gid & GID) - tileset.first)

    def spans(self, written: str) -> list[tuple[str, range]]:
        """The tiles that a player names, as in "cave:0-7,12"."""
        name, colon, numbers = written.rpartition(":")
        spans = [re.fullmatch(r"\s*([0-9]{1,9})\s*(?:-\s*([0-9]{1,9})\s*)?", each) for each in numbers.split(",")]
        if not all(spans) or (not colon and len(self.all) > 1):
            example = quote(f"{self.all[0].name[:30]}:0-7,12")
            raise Refusal(
                _(
                    "{word} names no tiles. Give a tileset and its tiles’ ids: {example}.",
                    word=quote(written),
                    example=example,
                )
            )
        tileset = choose(name, self._named) if colon else self.all[0]
        ends = (sorted((int(each[1]), int(each[2] or each[1]))) for each in spans if each)
        return [(tileset.name, range(first, last + 1)) for first, last in ends]
