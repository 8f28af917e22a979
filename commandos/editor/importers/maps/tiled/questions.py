"""Asking what is solid: in words for the command, and in pictures for the window."""

from collections import Counter

import numpy as np
from attrs import evolve

from commandos.editor.importers.maps.tiled.classifier import Classifier
from commandos.editor.importers.maps.tiled.layers import TiledMap
from commandos.editor.importers.maps.tiled.painting import Bounds, layer_sample, tile_sample
from commandos.editor.importers.maps.tiled.tilesets import Tile
from commandos.editor.importers.outcome import Imported, Sample
from commandos.engine.errors import quote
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
