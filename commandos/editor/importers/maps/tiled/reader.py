"""A Tiled map becomes a mission, or a question when nothing in it says what is solid."""

import math
from collections import Counter

import numpy as np
from attrs import evolve

from commandos.editor.importers.maps.builder import MapBuilder
from commandos.editor.importers.maps.tiled.classifier import Classifier
from commandos.editor.importers.maps.tiled.layers import TiledMap
from commandos.editor.importers.maps.tiled.objects import placed, placing
from commandos.editor.importers.maps.tiled.outlines import lay_out
from commandos.editor.importers.maps.tiled.painting import Bounds, layer_sample, painted, tile_sample
from commandos.editor.importers.maps.tiled.tilesets import Tile, image_of
from commandos.editor.importers.nodes import Node
from commandos.editor.importers.outcome import Choices, Imported, ImportReport, Sample, Unanswered
from commandos.engine.errors import Fault, quote
from commandos.engine.i18n import _

_MOST_SAMPLES = 1000  # of tiles
_MOST_NAMED = 12  # layers or tiles in a message


def _tiles(tiled: TiledMap) -> Counter[Tile]:
    counts = Counter[Tile]()
    for layer in tiled.layers:
        for gid, count in zip(*np.unique(layer.cells.gids, return_counts=True), strict=True):
            counts[tiled.tilesets.tile(int(gid))] += int(count)
    return counts


def with_samples(imported: Imported, tiled: TiledMap, classifier: Classifier, bounds: Bounds) -> Imported:
    layers = [
        Sample(
            name,
            layer_sample(tiled, bounds, [each for each in tiled.layers if each.name == name]),
            tuple(dict.fromkeys(feature.kind for feature in classifier.features if feature.layer.name == name)),
        )
        for name in dict.fromkeys(each.name for each in tiled.layers if each.has_tiles or each.objects)
    ]
    commonest = (tile for tile, _count in _tiles(tiled).most_common(_MOST_SAMPLES) if tile.number >= 0)
    tiles = [
        Sample(tile.name, tile_sample(tiled, bounds, tile), tuple(filter(None, [classifier.tiles.get(tile)])))
        for tile in sorted(commonest, key=lambda tile: (tile.tileset.first, tile.number))
    ]
    return evolve(imported, layers=tuple(layers), tiles=tuple(tiles))


def question(tiled: TiledMap) -> str:
    sizes = Counter[str]()
    for layer in tiled.layers:
        sizes[layer.name] += len(layer.cells.gids) + len(layer.objects)
    names = list(+sizes)
    example = [*names, *(layer.name for layer in tiled.layers if layer.has_tiles)][-1]
    listed = ", ".join(f"{quote(name)} ({sizes[name]})" for name in names[:_MOST_NAMED]) + "…" * (
        len(names) > _MOST_NAMED
    )
    lines = [
        _(
            "Nothing in this map says what is solid. Its layers, with their numbers of tiles or objects, are {layers}.",
            layers=listed,
        ),
        _("If a layer holds only walls, add {option}.", option=f'--layer "{example}=wall"'),
    ]
    if tiles := _tiles(tiled).most_common(_MOST_NAMED):
        lines.append(
            _(
                "If walls and floors share a layer, give the walls’ tiles by their ids in Tiled, as in {option}. The commonest are {tiles}.",
                option=f'--tiles "{tiles[0][0].tileset.name}:0-7,12=wall"',
                tiles=", ".join(f"{tile.name} ({count})" for tile, count in tiles),
            )
        )
    if missing := [each.name for each in tiled.tilesets.all if each.is_missing]:
        lines.append(
            _(
                "A missing tileset may know: put {names} in the map’s folder.",
                names=", ".join(map(quote, missing[:_MOST_NAMED])),
            )
        )
    lines.append(
        _(
            "For a table with no walls, add {option}. To choose from pictures, drop the map on the game’s window.",
            option="--no-walls",
        )
    )
    return "\n".join(lines)


def read_tiled(root: Node, choices: Choices) -> Imported:
    tiled = TiledMap(root, report := ImportReport())
    report.found.append(_summary(tiled))
    classifier = Classifier(tiled, choices)
    left, top, right, bottom = bounds = _bounds(tiled, classifier)
    square = tiled.grid[0]
    builder = MapBuilder(root.file, ((right - left) / square, (bottom - top) / square), choices.scale, report)
    inch = choices.scale / square
    to_inches = placing(-left * inch, -top * inch, inch, inch)
    lay_out(builder, [evolve(feature, shape=placed(feature.shape, to_inches)) for feature in classifier.features])
    made = builder.mission(painted(tiled, bounds))
    has_chosen = bool(choices.layers or choices.tiles or choices.no_walls)
    imported = Imported(made, report, asks=classifier.is_unsure and not has_chosen)
    if choices.samples:
        imported = with_samples(imported, tiled, classifier, bounds)
    if imported.asks:
        raise Unanswered(Fault(root.file, None, question(tiled)), imported)
    if not (made.terrain or made.zones or made.lights or made.picture.data or has_chosen):
        raise root.fault(
            _("This map gives no terrain and no picture. Keep its tilesets and templates with it, or export another.")
        )
    return imported


def _summary(tiled: TiledMap) -> str:
    things = [each.thing for layer in tiled.layers for each in layer.objects]
    return _(
        "In the file. Tiles: {tiles}; objects: {objects}; polygons: {polygons}; polylines: {polylines}; their segments: {segments}; rotated: {rotated}",
        tiles=sum(len(layer.cells.gids) for layer in tiled.layers),
        objects=len(things),
        polygons=sum(each.form == "polygon" for each in things),
        polylines=sum(each.form == "polyline" for each in things),
        segments=sum(max(0, len(each.points) - (each.form == "polyline")) for each in things),
        rotated=sum(bool(each.rotation) for each in things),
    )


def _bounds(tiled: TiledMap, classifier: Classifier) -> Bounds:
    """An infinite map's width and height bound nothing: it is as large as what is on it, in whole cells."""
    root, (wide, high) = tiled.root, tiled.grid
    boxes = list[Bounds]()
    if root.flag("infinite"):
        used = {feature.layer for feature in classifier.features}
        for layer in (each for each in tiled.layers if each.visible or each in used):
            if layer.has_tiles:
                xs, ys = layer.cells.columns * wide + layer.east, layer.cells.rows * high + layer.south
                boxes.append((xs.min(), ys.min(), xs.max() + wide, ys.max() + high))
            elif layer.is_an_image and (image := image_of(layer.node, tiled.files)):
                boxes.append((layer.east, layer.south, layer.east + image.width, layer.south + image.height))
        margin = np.array([-wide, -high, wide, high]) * (not boxes)  # room to walk round walls that stand on nothing
        boxes += [tuple(feature.shape.bounds + margin) for feature in classifier.features if not feature.of_tiles]
    if not boxes:
        return 0, 0, root.number("width") * wide, root.number("height") * high
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    left, top = math.floor(min(lefts) / wide) * wide, math.floor(min(tops) / high) * high
    return left, top, math.ceil(max(rights) / wide) * wide, math.ceil(max(bottoms) / high) * high
