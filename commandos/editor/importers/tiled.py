"""Tiled maps, in XML or JSON. Their object layers become terrain."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import shapely
from attrs import evolve, frozen
from shapely import affinity

from commandos.editor.importers.nodes import Node, read_tree
from commandos.editor.importers.outcome import LIGHT, SKIP, Choices, Imported, ImportReport
from commandos.editor.importers.shapes import Survey
from commandos.engine.errors import BadFile, Refusal
from commandos.engine.i18n import _, number
from commandos.engine.parsing import choose, fold
from commandos.games.mission.text.terrain import KINDS
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import TerrainKind
from commandos.storage.files import decode, read_bytes, within_folder
from commandos.storage.pictures import KEPT_SIDE, Picture, as_background, opened

_GID = 0x0FFFFFFF  # the top four bits are flags
_MOST_FILES, _LARGEST_IMAGE = 50, 64 * 2**20
_LAYERS = {"group": "group", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "layer": "tilelayer"}
_WORDS: dict[str, str] = {
    word: kind
    for kind, words in {
        **{kind.value: kind.value for kind in TerrainKind},
        TerrainKind.WALL: "wall mur muraille",
        TerrainKind.LOW_WALL: "lowwall muret fence barriere hedge haie",
        TerrainKind.DOOR: "door porte gate",
        TerrainKind.WINDOW: "window fenetre",
        TerrainKind.LADDER: "ladder echelle",
        TerrainKind.ROAD: "road route chemin",
        TerrainKind.BUILDING: "building batiment house maison",
        TerrainKind.BRIDGE: "bridge pont",
        TerrainKind.WOOD: "wood boi forest foret tree arbre",
        TerrainKind.WATER: "water eau river riviere lake lac",
        TerrainKind.MARSH: "marsh marai",
        TerrainKind.CHASM: "chasm gouffre",
        LIGHT: "light lumiere torch torche lamp lampe",
    }.items()
    for word in words.split()
}


@frozen
class _Layer:
    node: Node
    sort: str
    east: float
    south: float
    visible: bool

    @property
    def name(self) -> str:
        return self.node.name("name") or "?"


def _layers(parent: Node, east: float = 0, south: float = 0, visible: bool = True) -> Iterator[_Layer]:
    """With the offsets and the visibility of the groups that hold them."""
    for node in (
        parent.listed("layers") if parent.children is None else (c for c in parent.children if c.tag in _LAYERS)
    ):
        sort = node.text("type") if node.children is None else _LAYERS[node.tag]
        layer = _Layer(
            node,
            sort,
            east + node.number("offsetx", 0),
            south + node.number("offsety", 0),
            visible and node.flag("visible", True),
        )
        yield from _layers(node, layer.east, layer.south, layer.visible) if sort == "group" else [layer]


def _parts(node: Node, tag: str) -> list[Node]:
    return node.listed(f"{tag}s") if node.children is None else [child for child in node.children if child.tag == tag]


class _Map:
    def __init__(self, root: Node, choices: Choices) -> None:
        if root.text("orientation") not in ("orthogonal", ""):
            raise root.fault(_("Only an orthogonal map can be imported. In Tiled, draw it on a square grid."))
        self.root, self.report, self._files = root, ImportReport(), dict[str, Node | None]()
        self.layers = list(_layers(root))
        self.names = tuple(dict.fromkeys(layer.name for layer in self.layers if layer.sort == "objectgroup"))
        self.chosen = {choose(name, {each: each for each in self.names}): kind for name, kind in choices.layers.items()}
        self.inch = choices.scale / root.number("tilewidth", positive=True)
        tall = root.number("tileheight", positive=True) * self.inch
        self.survey = Survey(root.number("width") * choices.scale, root.number("height") * tall, self.report)
        self.report.guess(_("One square is {scale}″", scale=number(choices.scale, 2)))
        self.tilesets = sorted(
            ((each.number("firstgid", 1), each) for each in _parts(root, "tileset")), key=lambda each: -each[0]
        )[:_MOST_FILES]
        self.counts = Counter[str]()

    def _beside(self, name: str, limit: int) -> bytes:
        return read_bytes(within_folder(Path(self.root.file).parent, name), limit)

    def _other_file(self, name: str) -> Node | None:
        if name not in self._files:
            try:
                if len(self._files) >= _MOST_FILES:
                    raise Refusal(name)
                self._files[name] = read_tree(decode(self._beside(name, 2 * 2**20), name), name)
            except (BadFile, Refusal):
                self._files[name] = None
                self.report.leave_out(
                    _("Tilesets and templates that cannot be read in the map’s own folder"), name[:200]
                )
        return self._files[name]

    def _tileset(self, gid: int) -> Node | None:
        tileset = next((each for first, each in self.tilesets if first <= gid), None)
        return self._other_file(source) if tileset and (source := tileset.text("source")) else tileset

    def _completed(self, node: Node) -> Node:
        """A template gives what an object omits."""
        if not (name := node.text("template")) or not (template := self._other_file(name)):
            return node
        base = template.node("object")
        children = None if node.children is None else [*node.children, *(base.children or ())]
        return evolve(node, values=base.values | node.values, children=children)

    def _outline(self, node: Node) -> tuple[list[Point], bool]:
        """Its points, from its own x and y, and whether they enclose an area."""
        for key in ("polygon", "polyline"):
            if node.has(key):
                pairs = (
                    [(each.partition(",")[::2]) for each in node.node(key).text("points").split()]
                    if node.children is not None
                    else []
                )
                nodes = (
                    [Node(node.file, {"x": x, "y": y}, key, node.line) for x, y in pairs]
                    if node.children is not None
                    else node.listed(key)
                )
                self.counts.update({key: 1, "segment": max(0, len(nodes) - (key == "polyline"))})
                return [Point(each.number("x"), each.number("y")) for each in nodes], key == "polygon"
        width, height, left, top = node.number("width", 0), node.number("height", 0), 0.0, 0.0
        if gid := int(node.number("gid", 0)) & _GID:
            tileset = self._tileset(gid)
            anchor = (tileset.text("objectalignment") if tileset else "").replace("unspecified", "") or "bottomleft"
            left = -width * (0 if "left" in anchor else 1 if "right" in anchor else 0.5)
            top = -height * (0 if "top" in anchor else 1 if "bottom" in anchor else 0.5)
        if not (width > 0 and height > 0):
            return [Point(0, 0)], False
        shape = shapely.box(left, top, left + width, top + height)
        if _is(node, "ellipse"):
            shape = affinity.scale(shape.centroid.buffer(0.5, quad_segs=5), width, height)
        elif _is(node, "capsule"):
            shape = shape.buffer(-(radius := 0.499 * min(width, height))).buffer(radius, quad_segs=4)
        return [Point(x, y) for x, y in shapely.get_coordinates(shape)[:-1].tolist()] or [Point(0, 0)], True

    def lay(self, layer: _Layer, node: Node) -> None:
        node = self._completed(node)
        outline, closed = self._outline(node)
        self.survey.count(len(outline))
        self.counts.update({"object": 1, "rotated": bool(turn := node.number("rotation", 0))})
        x, y = node.number("x", 0) + layer.east, node.number("y", 0) + layer.south
        turned = (Point(x, y).ahead(90 + turn, point.x).ahead(180 + turn, point.y) for point in outline)
        points = [Point(point.x * self.inch, point.y * self.inch) for point in turned]
        named = (node.text("class"), node.text("type"), node.text("name"), layer.node.text("class"), layer.name)
        kind = self.chosen.get(layer.name) or next(filter(None, map(_meant, named)), "")
        if node.has("properties"):
            own = node.listed("properties") if not isinstance(node.values.get("properties"), dict) else []
            self.report.leave_out(_("Custom properties"), *(each.name("name") for each in own))
        if kind == SKIP:
            self.report.leave_out(_("Layers that you chose to skip"), layer.name)
        elif not (layer.visible or layer.name in self.chosen) or not node.flag("visible", True):
            self.report.leave_out(_("Hidden objects"), "")
        elif node.has("text"):
            self.report.leave_out(_("Texts"), "")
        elif kind == LIGHT and points:
            self._own_up(layer, _("Light"))
            self.survey.add_light(Point(fmean(point.x for point in points), fmean(point.y for point in points)))
        elif len(points) < 2:
            self.report.leave_out(_("Single points"), node.name("name"))
        else:
            self._add(
                TerrainKind(kind or (TerrainKind.BUILDING if closed else TerrainKind.WALL)), points, closed, layer
            )

    def _own_up(self, layer: _Layer, kind: str) -> None:
        if layer.name not in self.chosen:
            self.report.guess(_("In the layer {layer}, objects read as “{kind}”", layer=layer.name, kind=kind), "")

    def _add(self, kind: TerrainKind, points: list[Point], closed: bool, layer: _Layer) -> None:
        self._own_up(layer, _(KINDS[kind]))
        if kind.is_area and not closed and points[0] != points[-1]:
            self.report.guess(_("Lines that stand for an area, and become a strip 1″ wide"), "")
            points = _as_a_strip(points)
        if closed and not kind.is_area:
            points = _as_a_line(points, kind)
        self.survey.add(kind, points)

    def picture(self) -> Picture:
        """The image layers, where the map puts them."""
        from PIL import Image

        zoom, canvas = KEPT_SIDE / max(self.survey.size.xy), None
        for n, layer in enumerate(each for each in self.layers if each.sort == "imagelayer"):
            name = layer.node.text("image") if layer.node.children is None else layer.node.node("image").text("source")
            try:
                if not layer.visible or n >= 4:
                    raise Refusal(name)
                image = opened(self._beside(name, _LARGEST_IMAGE))
            except (BadFile, Refusal):
                self.report.leave_out(
                    _("Image layers that are hidden, past the fourth, or cannot be read in the map’s own folder"),
                    layer.name,
                )
                continue
            canvas = canvas or Image.new(
                "RGBA", (max(1, round(self.survey.size.x * zoom)), max(1, round(self.survey.size.y * zoom)))
            )
            step = 1 / (zoom * self.inch)
            matrix = (step, 0, -layer.east, 0, step, -layer.south)
            canvas.alpha_composite(
                image.transform(canvas.size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
            )
        return as_background(canvas) if canvas else Picture()


def _is(node: Node, shape: str) -> bool:
    return node.flag(shape) if node.children is None else node.has(shape)


def _meant(name: str) -> str:
    words = re.findall("[a-z]+", fold(name[:200]).replace("low_wall", "lowwall"))
    meant = (str(_WORDS[each]) for word in words if (each := word.removesuffix("s")) in _WORDS)
    return min(meant, key=lambda kind: kind == LIGHT, default="")  # light woods are woods


def _as_a_strip(points: list[Point]) -> list[Point]:
    strip = shapely.LineString([each.xy for each in points]).buffer(0.5, cap_style="flat", join_style="bevel")
    return [Point(x, y) for x, y in shapely.get_coordinates(shapely.get_parts(strip.boundary)[:1]).tolist()[:-1]]


def _as_a_line(points: list[Point], kind: TerrainKind) -> list[Point]:
    """A door drawn as a box is its middle line, as is a thin wall. Any other wall goes round."""
    if len(points) == 4:
        a, b, c, d = (
            points if points[0].distance(points[1]) < points[1].distance(points[2]) else (*points[1:], points[0])
        )
        if a.distance(b) <= 0.5 or kind in (TerrainKind.DOOR, TerrainKind.WINDOW, TerrainKind.LADDER, TerrainKind.ROAD):
            return [a.towards(b, 0.5), c.towards(d, 0.5)]
    return [*points, points[0]]


def read_tiled(root: Node, choices: Choices) -> Imported:
    drawn = _Map(root, choices)
    for layer in drawn.layers:
        if layer.sort == "objectgroup":
            for node in _parts(layer.node, "object"):
                drawn.lay(layer, node)
        elif layer.sort != "imagelayer":
            drawn.report.leave_out(
                _(
                    "Tile layers, which do not say what is a wall. Export the map as an image, and drop that on the editor"
                ),
                layer.name,
            )
    counts = drawn.counts
    drawn.report.found.append(
        _(
            "In the file. Objects: {objects}; polygons: {polygons}; polylines: {polylines}; their segments: {segments}; rotated: {rotated}",
            objects=counts["object"],
            polygons=counts["polygon"],
            polylines=counts["polyline"],
            segments=counts["segment"],
            rotated=counts["rotated"],
        )
    )
    return Imported(drawn.survey.mission(root.file, drawn.picture()), drawn.report, drawn.names)
