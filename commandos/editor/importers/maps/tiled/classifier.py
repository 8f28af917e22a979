"""Deciding what each tile and object of a Tiled map stands for."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import shapely
from attrs import frozen
from shapely.geometry.base import BaseGeometry

from commandos.editor.importers.maps.tiled.cells import Cells
from commandos.editor.importers.maps.tiled.layers import Layer, PlacedObject, TiledMap
from commandos.editor.importers.maps.tiled.meanings import (
    BLOCKS,
    DECOR,
    GROUND,
    MARKER,
    OVERHEAD,
    SOLID,
    TRIGGER,
    ZONES,
    Meaning,
    of_property,
)
from commandos.editor.importers.maps.tiled.objects import placed
from commandos.editor.importers.maps.tiled.tilesets import Tile
from commandos.editor.importers.outcome import ENTRY, EXIT, LIGHT, MEANINGS, SKIP, Choices, label_of
from commandos.engine.i18n import _
from commandos.engine.parsing import choose
from commandos.geometry.terrain_pieces import OPENINGS, WET, TerrainKind

_MARKS = (MARKER, TRIGGER, *ZONES)
_FULL = 0.98  # of the map's cells
_TRACED = 0.75  # of a layer's walls
_FEWEST_UNNAMED = 3  # shapes that can be taken for a map's collisions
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


@frozen
class Feature:
    kind: str  # one of MEANINGS
    shape: BaseGeometry  # in pixels
    layer: Layer
    of_tiles: bool = False
    deep: bool = False


class Classifier:
    def __init__(self, tiled: TiledMap, choices: Choices) -> None:
        self._tiled, self._report = tiled, tiled.report
        names = {layer.name: layer.name for layer in tiled.layers if not layer.is_an_image}
        self._chosen = {choose(name, names): kind for name, kind in choices.layers.items()}
        self._chosen_tiles = [
            (*span, kind) for each, kind in choices.tiles.items() for span in tiled.tilesets.spans(each)
        ]
        self.features: list[Feature] = []
        self.tiles: dict[Tile, str] = {}  # what each that is laid was read as
        self._has_doubts, self._unnamed = False, 0
        for layer in tiled.layers:
            if layer.objects:
                self._classify_objects(layer)
        traced = shapely.union_all([each.shape for each in self.features if each.kind in BLOCKS and each.shape.area])
        for layer in tiled.layers:
            if layer.has_tiles:
                self._classify_tiles(layer, traced)

    @property
    def is_unsure(self) -> bool:
        """Nothing is known to be solid, and something that was not understood may be."""
        solids = sum(feature.kind in BLOCKS for feature in self.features)
        is_a_stray = solids == self._unnamed < _FEWEST_UNNAMED and bool(self.tiles)
        return self._has_doubts and (not solids or is_a_stray)

    def _counts(self, layer: Layer) -> bool:
        """Layers of collisions are often hidden, so as not to spoil the picture."""
        if self._chosen.get(layer.name) == SKIP:
            self._report.leave_out(_("Layers that you chose to skip"), layer.name)
            return False
        if layer.visible or layer.name in self._chosen or layer.meaning.verdict in (SOLID, TerrainKind.WALL):
            return True
        self._report.leave_out(_("Hidden layers"), layer.name)
        self._has_doubts = True
        return False

    def _choice(self, layer: Layer, tile: Tile | None, own: Meaning) -> str:
        """The player's word holds, except that markers are never terrain, and walls keep their doors."""
        for name, numbers, kind in reversed(self._chosen_tiles if tile else ()):
            if tile and tile.tileset.name == name and tile.number in numbers:
                return kind
        kind = self._chosen.get(layer.name, "")
        is_exempt = (own.kind in _MARKS and kind not in (*ZONES, LIGHT)) or (own.kind in OPENINGS and kind in BLOCKS)
        return own.kind if kind and is_exempt else kind

    def _guess(self, own: Meaning, held: Meaning, tile: Tile | None) -> Meaning:
        """`held` is what its layer says. A trigger called "house" is still a trigger."""
        if held.kind == OVERHEAD and not held.solid and not (own.kind and not tile):
            return Meaning(OVERHEAD)
        if held.kind in _MARKS and own.kind not in (*_MARKS, *OPENINGS, LIGHT, TerrainKind.WALL):
            return Meaning(held.kind)
        return own | held | Meaning(solid=True if tile and tile.shapes else None)

    def _classify_objects(self, layer: Layer) -> None:
        if not self._counts(layer):
            return
        report, held = self._report, layer.meaning
        is_mixed = any(each.meaning.kind in _MARKS for each in layer.objects)
        for laid in layer.objects:
            thing, own = laid.thing, laid.meaning
            if unread := [key for key, value in thing.properties.items() if of_property(key, value) == Meaning()]:
                report.leave_out(_("Custom properties"), *unread)
            choice = self._choice(layer, laid.tile, own)
            # Where walls and markers share a layer, their names tell them apart, and the layer's says nothing.
            is_a_stranger = bool(laid.label) and not own.verdict and (is_mixed or held.kind == ENTRY)
            said = Meaning() if is_a_stranger and held.kind not in (MARKER, TRIGGER, EXIT) else held
            meaning = Meaning(choice) if choice else self._guess(own, said, laid.tile)
            kind = meaning.verdict
            if not thing.visible and kind not in (SOLID, TerrainKind.WALL):
                report.leave_out(_("Hidden objects"), count=1)
            elif thing.form == "text":
                report.leave_out(_("Texts"), count=1)
            elif not laid.shape.length and kind not in (LIGHT, *ZONES):
                report.leave_out(_("Single points"), laid.label)
            elif not (kind or laid.label or laid.tile or thing.properties):
                self._unnamed += 1
                self._add_object(laid, layer, Meaning(SOLID), is_guessed=True)
            elif kind == SOLID or (kind in MEANINGS and kind != SKIP):
                self._add_object(laid, layer, meaning, is_guessed=not choice)
            else:
                self._has_doubts |= kind in ("", DECOR, GROUND)
                report.leave_out(_("Markers, and other objects that name no terrain"), laid.label)

    def _add_object(self, laid: PlacedObject, layer: Layer, meaning: Meaning, is_guessed: bool) -> None:
        kind, shapes = meaning.verdict, [laid.shape]
        if laid.tile and laid.tile.shapes and kind in SHAPED:
            shapes = [placed(shape, laid.matrix) for shape in laid.tile.shapes]
            self._tiled.limit.count(int(shapely.get_num_coordinates(shapes).sum()))
        for shape in shapes:
            read = kind if kind != SOLID else TerrainKind.BUILDING if shape.area else TerrainKind.WALL
            self.features.append(Feature(read, shape, layer, deep=bool(meaning.solid)))
            if is_guessed:
                self._report.guess(
                    _("In the layer {layer}, objects read as “{kind}”", layer=layer.name, kind=label_of(read)), count=1
                )

    def _held(self, layer: Layer) -> Meaning:
        """What a tile layer's name says of its tiles. One that fills the map holds its floors as well as its walls."""
        root, held = self._tiled.root, layer.meaning
        is_full = not root.flag("infinite") and len(layer.cells.gids) >= _FULL * root.number("width") * root.number(
            "height"
        )
        return Meaning() if (is_full and held.verdict in BLOCKS) or held.kind in (MARKER, TRIGGER) else held

    def _classify_tiles(self, layer: Layer, traced: BaseGeometry) -> None:
        if not self._counts(layer):
            return
        groups, held = defaultdict[tuple[str, bool, bool], list[int]](list), self._held(layer)
        for gid in np.unique(layer.cells.gids).tolist():
            tile = self._tiled.tilesets.tile(gid)
            choice = self._choice(layer, tile, tile.meaning)
            # The shapes of coins and the like are for picking them up.
            shaped = None if layer.meaning.kind in (MARKER, TRIGGER) else tile
            meaning = Meaning(choice) if choice else self._guess(tile.meaning, held, shaped)
            kind = TerrainKind.WALL if meaning.verdict == SOLID else meaning.verdict
            if kind in MEANINGS and kind != SKIP and (choice or kind not in PAVING):
                groups[
                    TerrainKind.FLOOR if kind == TerrainKind.ROAD else kind,
                    not choice,
                    bool(meaning.solid) and kind == TerrainKind.WATER,
                ].append(gid)
                self.tiles[tile] = kind
            else:
                self._has_doubts = True
                self.tiles.setdefault(tile, "")
        if not groups:
            self._report.leave_out(_("Tile layers that give no terrain"), layer.name)
        for (kind, is_guessed, deep), gids in groups.items():
            cells = layer.cells.where(np.isin(layer.cells.gids, gids))
            shapes = list(tile_shapes(self._tiled, layer, cells, kind))
            whole = shapely.union_all([shape for shape in shapes if shape.area])
            if kind in (*WET, TerrainKind.CHASM):
                whole -= paving_over(self._tiled, layer)
            if is_guessed and kind in BLOCKS and whole.area and (whole & traced).area >= _TRACED * whole.area:
                self._report.leave_out(_("Layers of wall tiles, where objects already outline those walls"), layer.name)
                continue
            found = [whole] * bool(whole.area) + [shape for shape in shapes if not shape.area]
            self.features += [Feature(kind, shape, layer, of_tiles=True, deep=deep) for shape in found]
            if is_guessed:
                label = _("In the layer {layer}, tiles read as “{kind}”", layer=layer.name, kind=label_of(kind))
                self._report.guess(label, count=len(cells.gids))
