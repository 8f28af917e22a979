"""A Tiled map becomes a mission, or a question when nothing in it says what is solid."""

import math

import numpy as np
from attrs import evolve

from commandos.editor.importers.maps.builder import MapBuilder
from commandos.editor.importers.maps.tiled.classifier import Classifier
from commandos.editor.importers.maps.tiled.layers import TiledMap
from commandos.editor.importers.maps.tiled.objects import placed, placing
from commandos.editor.importers.maps.tiled.outlines import lay_out
from commandos.editor.importers.maps.tiled.painting import Bounds, painted
from commandos.editor.importers.maps.tiled.questions import question, with_samples
from commandos.editor.importers.maps.tiled.tilesets import image_of
from commandos.editor.importers.nodes import Node
from commandos.editor.importers.outcome import Choices, Imported, ImportReport, Unanswered
from commandos.engine.errors import Fault
from commandos.engine.i18n import _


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
