"""Scenes exported from Foundry VTT, of any version. Dungeon Alchemist writes them too."""

import math
from collections import defaultdict
from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING
from urllib.parse import unquote

import shapely
from attrs import evolve

from commandos.editor.importers.maps.builder import LARGEST_OBSTACLE, MapBuilder, PointLimit
from commandos.editor.importers.maps.linked_files import HIGHEST, LinkedFiles
from commandos.editor.importers.maps.openings import add_openings
from commandos.editor.importers.nodes import Node
from commandos.editor.importers.outcome import Choices, Imported, ImportReport
from commandos.engine.i18n import _
from commandos.engine.parsing import one_of
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import Look, Piece, TerrainKind
from commandos.storage.pictures import SUFFIXES

if TYPE_CHECKING:
    from PIL.Image import Image

_USUAL_PADDING = 0.25
_NIGHT = 0.75  # of darkness
_HEXES_IN_ROWS, _HEXES_IN_COLUMNS = (2, 3), (4, 5)
_SECRET, _OPEN, _LOCKED = 2, 1, 2


class _Sight(Enum):
    CLEAR = auto()
    LIMITED = auto()  # one sees through one such wall, and not through two
    STOPPED = auto()


# Version 9 changed the numbers. 30 lets those who stand near see through, and is Foundry's own window.
_SIGHTS: dict[float, _Sight] = {0: _Sight.CLEAR, 30: _Sight.CLEAR, 2: _Sight.LIMITED, 10: _Sight.LIMITED}


def is_scene(root: Node) -> bool:
    return not root.tag and root.has("grid") and (root.has("walls") or root.has("tokenVision"))


def read_foundry(root: Node, choices: Choices) -> Imported:
    report, limit, scale = ImportReport(), PointLimit(), choices.scale
    square = _grid(root).number("size", 100, positive=True)
    size = root.number("width", positive=True), root.number("height", positive=True)
    builder = MapBuilder(root.file, (size[0] / square, size[1] / square), scale, report)
    corner, levels = _corner(root, size, square), _levels(root, choices.level)
    level = next(iter(levels.values()), None)

    def point(x: float, y: float) -> Point:
        limit.count(1)
        return Point((x - corner.x) / square * scale, (y - corner.y) / square * scale)

    walls, lights = root.listed("walls"), root.listed("lights")
    report.found.append(
        _(
            "In the file. Wall segments: {walls}, of which doors: {doors}; lights: {lights}",
            walls=len(walls),
            doors=sum(bool(wall.number("door", 0)) for wall in walls),
            lights=len(lights),
        )
    )
    if len(levels) > 1:
        report.guess(_("The level that is read"), next(iter(levels)))
        report.leave_out(_("Other levels"), *list(levels)[1:])
    _build(builder, _on_the_floor([each for each in walls if _is_on(each, level)], report), point)
    for light in (each for each in lights if _is_on(each, level)):
        glow = light.node("config") if light.has("config") else light
        if (
            light.flag("hidden")
            or glow.flag("negative")
            or min(glow.number(key, 0) for key in ("luminosity", "dim")) < 0
        ):
            report.leave_out(_("Lights that are put out, or that shed darkness"), count=1)
        else:
            builder.add_light(point(light.number("x"), light.number("y")))
            report.leave_out(_("The lights’ colours and ranges: the rules give all lights one range"))
    others = {
        "tokens": _("Tokens"),
        "tiles": _("Tiles laid over the picture"),
        "drawings": _("Drawings"),
        "regions": _("Regions"),
    }
    for key, label in others.items():
        if count := len(root.listed(key)):
            report.leave_out(label, count=count)
    darkness = root.node("environment").number("darknessLevel", root.number("darkness", 0))
    made = builder.mission(_picture(root, level, report), root.name("name"), night=darkness >= _NIGHT)
    if not made.terrain and not made.picture.data:
        raise root.fault(
            _(
                "This scene has no wall on its table, and its picture is not in its folder. Put the picture there, or export another scene."
            )
        )
    return Imported(made, report, levels=tuple(levels))


def _has_grid_table(root: Node) -> bool:
    """As it has since version 10."""
    return isinstance(root.values["grid"], dict)


def _grid(root: Node) -> Node:
    if _has_grid_table(root):
        return root.node("grid")
    return Node(root.file, {"size": root.number("grid", positive=True), "type": root.number("gridType", 1)})


def _corner(root: Node, size: tuple[float, float], square: float) -> Point:
    """Of the picture. Walls are placed on a canvas that pads it with whole squares or hexes."""
    padding, shape, steps = root.number("padding", _USUAL_PADDING), _grid(root).number("type", 1), [square, square]
    has_hexes = shape in (*_HEXES_IN_ROWS, *_HEXES_IN_COLUMNS) and _has_grid_table(root)
    has_hexes = has_hexes and not root.node("flags").node("core").flag("legacyHex")
    across = 0 if shape in _HEXES_IN_COLUMNS else 1  # the axis along which hexes interlock
    if has_hexes:
        steps[across] *= math.sqrt(3) / 2
    # Foundry multiplies by the inverse, and a division would sometimes round to another square.
    counts = [math.ceil(padding * side * (1 / step)) for side, step in zip(size, steps, strict=True)]
    pads = [count * step for count, step in zip(counts, steps, strict=True)]
    if has_hexes and counts[across] % 2:
        pads[1 - across] += square / 2
    background = root.node("background")
    x, y = (root.number(f"shift{axis}", background.number(f"offset{axis}", 0)) for axis in "XY")
    return Point(pads[0] - x, pads[1] - y)


def _levels(root: Node, chosen: str) -> dict[str, Node]:
    """By name, from the one to read. They came with version 14."""
    listed = sorted(root.listed("levels"), key=lambda each: each.text("_id") != root.text("initialLevel"))
    levels: dict[str, Node] = {}
    for n, level in enumerate(listed, 1):
        name = level.name("name") or "?"
        levels[f"{name} {n}" if name in levels else name] = level
    first = one_of(chosen, levels) if chosen else None
    return dict(sorted(levels.items(), key=lambda each: each[0] != first))


def _is_on(thing: Node, level: Node | None) -> bool:
    """One that names no level is on all."""
    named = thing.values.get("levels")
    return not (level and named and isinstance(named, list)) or level.text("_id") in named


def _on_the_floor(walls: list[Node], report: ImportReport) -> list[Node]:
    """Before there were levels, the Wall Height module stacked a house's storeys in one scene."""

    def stands(wall: Node) -> bool:
        heights = wall.node("flags").node("wall-height").values | wall.node("flags").node("wallHeight").values
        bottom, top = (heights.get(key.lower(), heights.get(f"wallHeight{key}")) for key in ("Bottom", "Top"))
        return not ((isinstance(bottom, int | float) and bottom > 0) or (isinstance(top, int | float) and top <= 0))

    kept = [wall for wall in walls if stands(wall)] or walls
    if len(kept) < len(walls):
        report.leave_out(_("Walls of other storeys"), count=len(walls) - len(kept))
    return kept


def _ends(wall: Node, point: Callable[[float, float], Point]) -> tuple[Point, Point]:
    if not isinstance(ends := wall.values.get("c"), list) or len(ends) != 4:
        raise wall.odd("c")
    x, y, to_x, to_y = (evolve(wall, values={"c": each}).number("c") for each in ends)
    return point(x, y), point(to_x, to_y)


def _build(builder: MapBuilder, walls: list[Node], point: Callable[[float, float], Point]) -> None:
    report, openings = builder.report, list[Piece]()
    lines = defaultdict[tuple[bool, _Sight], list[shapely.LineString]](list)
    for wall in walls:
        ends, bars = _ends(wall, point), bool(wall.number("move", 1))
        sight = _SIGHTS.get(wall.number("sight", wall.number("sense", 1)), _Sight.STOPPED)
        if wall.number("dir", 0):
            report.guess(_("One-way walls, read as facing both ways"), count=1)
        if ends[0] == ends[1]:
            report.leave_out(_("Shapes of no size"), count=1)
        elif door := wall.number("door", 0):
            state = wall.number("ds", 0)
            openings.append(Piece(TerrainKind.DOOR, ends, open=state == _OPEN, locked=state == _LOCKED))
            if door == _SECRET:
                report.guess(_("Secret doors, read as plain ones"), count=1)
        elif bars and sight is _Sight.CLEAR:
            openings.append(Piece(TerrainKind.WINDOW, ends))
            report.guess(_("Walls that stop movement but not sight, read as windows"), count=1)
        elif not bars and sight is _Sight.STOPPED:
            openings.append(Piece(TerrainKind.DOOR, ends))
            report.guess(_("Walls that stop sight but not movement, such as curtains, read as doors"), count=1)
        else:
            lines[bars, sight].append(shapely.LineString([end.xy for end in ends]))
    jambs = []
    for (bars, sight), segments in lines.items():
        for line in shapely.get_parts(shapely.line_merge(shapely.MultiLineString(segments))):
            if piece := _piece(line, bars, sight, builder):
                builder.add_shape(piece, shapely.Polygon(line) if piece.kind.is_area else line)
                jambs.append(line)
    add_openings(builder, openings, jambs)


def _piece(line: shapely.LineString, bars: bool, sight: _Sight, builder: MapBuilder) -> Piece | None:
    """Terrain walls go round what one sees, but does not see past: a rock, or foliage."""
    report, is_a_ring = builder.report, line.is_ring and shapely.get_num_points(line) > 3
    if sight is _Sight.STOPPED:
        return Piece(TerrainKind.WALL, ())
    if sight is _Sight.CLEAR or not (bars or is_a_ring):
        report.leave_out(_("Walls that stop neither movement nor sight"), count=1)
        return None
    if not bars:
        report.guess(_("Rings of terrain walls that can be crossed, read as woods"), count=1)
        return Piece(TerrainKind.WOOD, ())
    if is_a_ring and shapely.Polygon(line).area <= LARGEST_OBSTACLE * builder.scale**2:
        report.guess(_("Rings of terrain walls, read as obstacles"), count=1)
        return Piece(TerrainKind.BUILDING, (), look=Look.ROCK)
    report.guess(_("Other terrain walls, read as walls"), count=1)
    return Piece(TerrainKind.WALL, ())


def _picture(root: Node, level: Node | None, report: ImportReport) -> "Image | None":
    """Its path is from Foundry's data folder. Dungeon Alchemist gives none, and writes it under the scene's own name."""
    source = unquote((level or root).node("background").text("src") or root.text("img"))
    source = source.partition("?")[0] if "://" in source else source
    files, file = LinkedFiles(root.file, report), Path(root.file)
    names = [PurePosixPath(source).name] if "://" in source else ["../" * n + source for n in range(HIGHEST + 1)]
    image = files.picture([*names, *(file.stem + suffix for suffix in SUFFIXES)], root.file)
    if source and not image:
        files.note_missing(source)
    return image
