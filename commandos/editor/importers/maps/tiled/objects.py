"""Tiled's objects, which stand on a map's layers and also outline a tile's collisions."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import shapely
from attrs import Factory, frozen
from numpy.typing import NDArray
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from commandos.editor.importers.maps.tiled.meanings import Meaning, meant
from commandos.editor.importers.nodes import Node
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import area

Matrix = NDArray[np.float64]


def placing(x: float, y: float, wide: float = 1, high: float = 1) -> Matrix:
    """Stretches, then moves."""
    return np.array([[wide, 0, x], [0, high, y], [0, 0, 1]], float)


def placed(shape: BaseGeometry, matrix: Matrix) -> BaseGeometry:
    return shapely.transform(shape, lambda points: points @ matrix[:2, :2].T + matrix[:2, 2])


@frozen
class TiledObject:
    name: str = ""
    sort: str = ""  # its class
    properties: Mapping[str, str] = Factory(dict)
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    rotation: float = 0
    opacity: float = 1
    visible: bool = True
    form: str = ""  # by default, a rectangle
    points: tuple[Point, ...] = ()

    @property
    def meaning(self) -> Meaning:
        return meant(self.properties, self.sort, self.name)

    @property
    def place(self) -> Matrix:
        cos, sin = (round(each(math.radians(self.rotation)), 12) for each in (math.cos, math.sin))
        return np.array([[cos, -sin, self.x], [sin, cos, self.y], [0, 0, 1]], float)

    @property
    def shape(self) -> BaseGeometry:
        """A point, a line or an area, in pixels."""
        return placed(self._outline(), self.place)

    def _outline(self) -> BaseGeometry:
        width, height, distinct = self.width, self.height, len(set(self.points))
        if self.form == "polygon" and distinct > 2 and not (inside := area(self.points)).is_empty:
            return inside
        if distinct > 1:
            return shapely.LineString([point.xy for point in self.points])
        if self.form in ("point", "polygon", "polyline") or max(width, height) <= 0:
            return shapely.Point(0, 0)
        if min(width, height) <= 0:
            return shapely.LineString([(0, 0), (max(0, width), max(0, height))])
        box = shapely.box(0, 0, width, height)
        if self.form == "ellipse":
            return affinity.scale(box.centroid.buffer(0.5, quad_segs=5), width, height)
        if self.form == "capsule":
            return box.buffer(-(radius := 0.499 * min(width, height))).buffer(radius, quad_segs=4)
        return box


def properties_of(node: Node) -> dict[str, str]:
    """Before Tiled 1.2, JSON had them as a table."""
    if isinstance(table := node.values.get("properties"), dict):
        pairs = list(table.items())
    else:
        pairs = [(each.name("name"), each.values.get("value", "")) for each in node.listed("properties")]
    return {key[:200]: str(value)[:200] for key, value in pairs}


def read_object(*nodes: Node) -> TiledObject:
    """A template, and then the object that changes it. They need not be in the same format."""
    keys: dict[str, Any] = {"properties": {}}
    for node in nodes:
        keys["properties"] |= properties_of(node)
        keys |= {key: node.number(key) for key in ("x", "y") if key in node.values}
        keys |= {key: node.number(key) for key in ("width", "height", "rotation", "opacity") if node.has(key)}
        keys |= {key: name for key, name in (("name", node.name("name")), ("sort", node.name("class", "type"))) if name}
        keys["visible"] = node.flag("visible", keys.get("visible", True))
        for form in ("ellipse", "capsule", "point", "text", "polygon", "polyline"):
            if node.has(form) and node.values.get(form) is not False:
                keys |= {"form": form, "points": _points(node, form) if form.startswith("poly") else ()}
    return TiledObject(**keys)


def _points(node: Node, form: str) -> tuple[Point, ...]:
    if node.children is None:
        points = node.listed(form)
    else:
        pairs = (each.partition(",") for each in node.node(form).text("points").split())
        points = [Node(node.file, {"x": x, "y": y}, form, node.line) for x, _comma, y in pairs]
    return tuple(Point(each.number("x"), each.number("y")) for each in points)
