"""A Tiled map's layers, out of their groups, and with their objects' templates filled in."""

from collections.abc import Iterator
from functools import cached_property

import shapely
from attrs import evolve, frozen
from shapely.geometry.base import BaseGeometry

from commandos.editor.importers.maps.builder import PointLimit
from commandos.editor.importers.maps.linked_files import LinkedFiles
from commandos.editor.importers.maps.tiled.cells import NO_CELLS, CellReader, Cells
from commandos.editor.importers.maps.tiled.meanings import BLOCKS, Meaning, meant
from commandos.editor.importers.maps.tiled.objects import Matrix, TiledObject, placed, properties_of, read_object
from commandos.editor.importers.maps.tiled.tilesets import GID, Tile, Tilesets
from commandos.editor.importers.nodes import Node
from commandos.editor.importers.outcome import ImportReport
from commandos.engine.i18n import _

MOST_LAYERS = 500
_SORTS = {"group": "group", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "layer": "tilelayer"}


@frozen(slots=False, eq=False)
class PlacedObject:
    """An object on the map, which may be a tile."""

    thing: TiledObject
    tile: Tile | None = None
    flags: int = 0

    @property
    def label(self) -> str:
        return self.thing.name or self.thing.sort or (self.tile.sort if self.tile else "")

    @cached_property
    def meaning(self) -> Meaning:
        thing, tile = self.thing, self.tile
        if not tile:
            return thing.meaning
        return (
            meant(tile.properties | dict(thing.properties), thing.sort or tile.sort, thing.name) | tile.tileset.meaning
        )

    @cached_property
    def matrix(self) -> Matrix:
        return self.tile.as_an_object(self.flags, self.thing) if self.tile else self.thing.place

    @cached_property
    def shape(self) -> BaseGeometry:
        return placed(shapely.box(0, 0, *self.tile.size), self.matrix) if self.tile else self.thing.shape


@frozen(eq=False)
class Layer:
    node: Node
    name: str = ""
    meaning: Meaning = Meaning()  # noqa: RUF009
    east: float = 0
    south: float = 0
    visible: bool = True
    opacity: float = 1
    tints: tuple[str, ...] = ()
    is_an_image: bool = False
    cells: Cells = NO_CELLS
    objects: tuple[PlacedObject, ...] = ()

    @property
    def has_tiles(self) -> bool:
        return bool(len(self.cells.gids))


class TiledMap:
    def __init__(self, root: Node, report: ImportReport) -> None:
        if root.text("orientation") not in ("orthogonal", ""):
            raise root.fault(_("Only an orthogonal map can be imported. In Tiled, draw it on a square grid."))
        self.root, self.report, self.limit = root, report, PointLimit()
        self.grid = root.number("tilewidth", positive=True), root.number("tileheight", positive=True)
        self.files, self._cells = LinkedFiles(root.file, report), CellReader(root)
        self.tilesets = Tilesets(root.parts("tileset"), root.file, self.grid, self.files)
        self._templates: dict[str, tuple[Node, Tilesets] | None] = {}
        self.layers = list(self._layers(Layer(root)))
        if len(self.layers) > MOST_LAYERS:
            raise root.fault(_("The map has over {limit} layers. Export a part of it.", limit=MOST_LAYERS))

    def _layers(self, group: Layer) -> Iterator[Layer]:
        parent = group.node
        for node in parent.listed("layers") if parent.children is None else parent.children:
            if not (sort := node.text("type") if node.children is None else _SORTS.get(node.tag)):
                continue
            own = meant(properties_of(node), node.name("class"), node.name("name"))
            layer = Layer(
                node,
                node.name("name") or "?",
                own | group.meaning if own.verdict in ("", *BLOCKS) else own,
                group.east + node.number("offsetx", 0),
                group.south + node.number("offsety", 0),
                group.visible and node.flag("visible", True),
                group.opacity * node.number("opacity", 1),
                (*group.tints, node.text("tintcolor")),
                sort == "imagelayer",
            )
            if sort == "group":
                yield from self._layers(layer)
            elif sort == "tilelayer":
                yield evolve(layer, cells=self._cells.read(node))
            else:
                yield evolve(
                    layer, objects=tuple(filter(None, (self._laid(each, layer) for each in node.parts("object"))))
                )

    def _template(self, name: str) -> tuple[Node, Tilesets] | None:
        """Its object, whose tile is numbered in a tileset of its own."""
        if name not in self._templates:
            self._templates[name] = None
            if root := self.files.tree(name, self.root.file, "template"):
                entries = [root.node("tileset")] * root.has("tileset")
                self._templates[name] = root.node("object"), Tilesets(entries, root.file, self.grid, self.files)
            else:
                self.files.note_missing(name)
        return self._templates[name]

    def _laid(self, node: Node, layer: Layer) -> PlacedObject | None:
        sources = [(node, self.tilesets)]
        if name := node.text("template"):
            if template := self._template(name):
                sources.insert(0, template)
            elif not any(map(node.has, ("width", "polygon", "polyline", "name", "type", "class"))):
                self.report.leave_out(_("Objects whose template is missing"), count=1)
                return None
        thing = read_object(*(each for each, _tilesets in sources))
        self.limit.count(len(thing.points) or 4)
        thing = evolve(thing, x=thing.x + layer.east, y=thing.y + layer.south)
        for each, tilesets in reversed(sources):
            if (gid := int(each.number("gid", 0)) % 2**32) & GID:
                return PlacedObject(thing, tilesets.tile(gid), gid)
        return PlacedObject(thing)
