"""Another tool's shapes become terrain: scaled, cut to the table, and simplified."""

import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import shapely
from attrs import evolve
from shapely.geometry.base import BaseGeometry

from commandos.editor import edits
from commandos.editor.importers.outcome import ImportReport, WrongScale
from commandos.engine.errors import Fault, Refusal
from commandos.engine.i18n import Text, _, number
from commandos.engine.parsing import printable
from commandos.games.mission.combat.armoury import Size
from commandos.games.mission.scenario.schema import LightSpec, Scenario, ZoneKind
from commandos.games.mission.scenario.validation import LARGEST_SIDE, MOST_FIGURES, MOST_TERRAIN_POINTS, faults
from commandos.games.mission.text.terrain import KINDS, ZONES
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import OPENINGS, SOLID, Piece, TerrainKind, area
from commandos.storage.pictures import Picture, as_background

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_POINTS = 20 * MOST_TERRAIN_POINTS  # before they are simplified
TINY = 0.3  # inches across
MANS_WIDTH = 2 * Size.HUMAN.radius
LARGEST_OBSTACLE = 25.0  # squares; a wider ring is a room
_TOLERANCES = (0.04, 0.08, 0.16, 0.32)
_LEAST_ZONES = {ZoneKind.ENTRY: 3.0, ZoneKind.EXIT: 1.0}  # inches across: room for a party, and for one man


class PointLimit:
    """The points of a map, counted before any work is done on them."""

    def __init__(self) -> None:
        self._points = 0

    def count(self, points: int) -> None:
        self._points += points
        if self._points > MOST_POINTS:
            raise Refusal(_("The map has over {limit} points. Export a part of it.", limit=MOST_POINTS))


class MapBuilder:
    def __init__(self, file: str, squares: tuple[float, float], scale: float, report: ImportReport) -> None:
        width, height = (side * scale for side in squares)
        if not (1 <= min(width, height) <= max(width, height) <= LARGEST_SIDE):
            message = _(
                "The table would be {x} by {y}, and each side must be from 1 to {limit}. Choose another scale.",
                x=width,
                y=height,
                limit=LARGEST_SIDE,
            )
            fitting = min(1.0, math.floor(100 * LARGEST_SIDE / max(1.0, *squares)) / 100)
            raise WrongScale(Fault(file, None, message), fitting)
        self.size, self.scale, self.report = Point(round(width, 2), round(height, 2)), scale, report
        self._file, self._table = file, shapely.box(0, 0, *self.size.xy)
        self._pieces: list[tuple[Piece, BaseGeometry]] = []
        self._lights: list[Point] = []
        self._zones: list[tuple[ZoneKind, BaseGeometry]] = []
        report.guess(_("One square is {scale}″", scale=number(scale, 2)))

    def add(self, piece: Piece) -> None:
        """One that is given by its points."""
        points, is_area = piece.points, piece.kind.is_area
        if len(set(points)) < 2 + is_area:
            self.report.leave_out(_("Shapes of no size"), count=1)
        else:
            self.add_shape(piece, area(points) if is_area else shapely.LineString([p.xy for p in points]))

    def add_shape(self, piece: Piece, shape: BaseGeometry) -> None:
        if shape.is_empty or shape.length < 0.02:
            self.report.leave_out(_("Shapes of no size"), count=1)
        elif piece.kind.is_area and 2 * shapely.minimum_bounding_radius(shape) < TINY:
            self.report.leave_out(_("Objects too small to matter"), count=1)
        else:
            self._keep(piece, shape)

    def _keep(self, piece: Piece, shape: BaseGeometry) -> None:
        parts = [shape]
        if not self._table.covers(shape):
            inside = shape.intersection(self._table)
            inside = inside if piece.kind.is_area else shapely.line_merge(inside)
            parts = [
                part for part in shapely.get_parts(inside) if (part.area if piece.kind.is_area else part.length) > 1e-3
            ]
            self.report.leave_out(
                _("The part of a shape that is off the table") if parts else _("Shapes that are off the table"), count=1
            )
        self._pieces += [(piece, each) for part in parts for each in _without_holes(part)]

    def add_zone(self, kind: ZoneKind, marker: BaseGeometry) -> None:
        if not self._table.intersects(marker):
            self.report.leave_out(_("Shapes that are off the table"), count=1)
        elif len(self._zones) >= MOST_FIGURES:
            self.report.leave_out(_("Entries and exits past the limit"), count=1)
        else:
            self._zones.append((kind, marker.intersection(self._table)))

    def add_light(self, at: Point) -> None:
        if not self._table.covers(shapely.Point(at.xy)):
            self.report.leave_out(_("Lights that are off the table"), count=1)
        elif len(self._lights) >= MOST_FIGURES:
            self.report.leave_out(_("Lights past the limit"), count=1)
        else:
            self._lights.append(Point(round(at.x, 2), round(at.y, 2)))

    def _terrain(self) -> list[Piece]:
        for tolerance in _TOLERANCES:
            pieces = [evolve(piece, points=_corners(shape.simplify(tolerance))) for piece, shape in self._pieces]
            if sum(len(piece.points) for piece in pieces) <= MOST_TERRAIN_POINTS:
                break
        if sum(len(piece.points) for piece in pieces) < sum(len(_corners(shape)) for _piece, shape in self._pieces):
            self.report.guess(_("Outlines are simplified, to within {far}″", far=number(tolerance, 2)))
        kept: dict[object, Piece] = {}
        for piece in pieces:
            if len(set(piece.points)) < 2 + piece.kind.is_area or piece.shape.is_empty:
                self.report.leave_out(_("Shapes of no size"), count=1)
            elif kept.setdefault((piece.kind, min(piece.points, piece.points[::-1])), piece) is not piece:
                self.report.leave_out(_("Shapes that are drawn twice"), count=1)
        return list(kept.values())

    def _with_zones(self, made: Scenario) -> Scenario:
        """A marker that is too small to stand in grows, as far as the walls round it."""
        barriers = shapely.STRtree([piece.shape for piece in made.terrain if piece.kind in (*SOLID, *OPENINGS)])
        for kind, marker in self._zones:
            (left, top, right, bottom), least = marker.bounds, _LEAST_ZONES[kind]
            wider, taller = max(0, least - right + left) / 2, max(0, least - bottom + top) / 2
            if max(wider, taller) > 0.005 or not marker.area:
                grown = shapely.box(left - wider, top - taller, right + wider, bottom + taller) & self._table
                walls = shapely.union_all(barriers.geometries[barriers.query(grown)]).buffer(0.02, join_style="mitre")
                rooms = [room for room in shapely.get_parts(grown - walls) if room.area > 0.01] or [grown]
                marker = min(rooms, key=marker.centroid.distance)
            outline = max(shapely.get_parts(marker), key=shapely.area).simplify(_TOLERANCES[0])
            if area(corners := _corners(outline)).area > 0:
                made = edits.with_piece(made, kind, corners)[0]
            else:
                self.report.leave_out(_("Shapes of no size"), count=1)
        return made

    def _background(self, image: "Image | None") -> Picture:
        if not image:
            self.report.found.append(_("No picture: the terrain will be painted"))
            return Picture()
        self.report.found.append(_("A picture of {x} by {y} pixels", x=image.width, y=image.height))
        return as_background(image)

    def mission(self, image: "Image | None", name: str = "", night: bool = False) -> Scenario:
        name = name or printable(Path(self._file).stem).strip() or "?"
        lights = tuple(LightSpec(at=at) for at in self._lights)
        made = evolve(
            edits.blank(),
            name=Text(name, name),
            size=self.size,
            terrain=tuple(self._terrain()),
            lights=lights,
            picture=self._background(image),
            night=night,
            duties=(),
        )
        made = self._with_zones(made)
        while ladders := {where[1] for where, _why in faults(made) if len(where) == 3 and where[0] == "terrain"}:
            self.report.leave_out(
                _("Pieces that the rules cannot use, such as a ladder that leads nowhere"), count=len(ladders)
            )
            made = evolve(made, terrain=tuple(piece for n, piece in enumerate(made.terrain) if n not in ladders))
        for _where, why in faults(made):
            raise Refusal(why)
        self._sum_up(made)
        return edits.with_a_first_duty(made)  # only now, since a map past the limits would be slow to search

    def _sum_up(self, made: Scenario) -> None:
        report = self.report
        counts = Counter(_(KINDS[piece.kind]) for piece in made.terrain)
        counts += Counter(_(ZONES[zone.kind]) for zone in made.zones) + Counter({_("Light"): len(made.lights)})
        report.found.append(_("A table of {x}″ by {y}″", x=self.size.x, y=self.size.y))
        report.found += [_("{label}: {value}", label=label, value=count) for label, count in counts.items()]
        if not made.terrain:
            report.found.append(_("No wall, nor any other terrain: draw it in the editor"))
        doors = shapely.line_merge(
            shapely.union_all([each.shape for each in made.terrain if each.kind is TerrainKind.DOOR])
        )
        if narrow := sum(door.length < MANS_WIDTH for door in shapely.get_parts(doors)):
            report.guess(_("Doors that are too narrow for a man, unless you choose a larger scale"), count=narrow)
        report.guess(
            _(
                "It is night, as the scene is dark, and walls and obstacles are 3″ high. Forces and objectives are yours to add"
            )
            if made.night
            else _("It is day, and walls and obstacles are 3″ high. Forces, zones and objectives are yours to add")
        )


def _without_holes(shape: BaseGeometry) -> Iterator[BaseGeometry]:
    """A piece has one outline, so a lake is cut in two through its island."""
    left = list(shapely.get_parts(shape))
    while left:
        part = left.pop(0)
        holes = [shapely.Polygon(ring) for ring in getattr(part, "interiors", ())]
        if not (cuts := sorted(hole.representative_point().x for hole in holes if hole.area > 1e-3)):
            yield part
            continue
        (west, north, east, south), cut = part.bounds, cuts[len(cuts) // 2]
        for half in (shapely.box(west, north, cut, south), shapely.box(cut, north, east, south)):
            left += [each for each in shapely.get_parts(part & half) if each.area > 1e-6]


def _corners(shape: BaseGeometry) -> tuple[Point, ...]:
    points = (
        shapely.get_coordinates(shape.exterior)[:-1]
        if isinstance(shape, shapely.Polygon)
        else shapely.get_coordinates(shape)
    )
    return tuple(Point(round(x, 2) + 0.0, round(y, 2) + 0.0) for x, y in points.tolist())
