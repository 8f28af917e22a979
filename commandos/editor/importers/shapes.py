"""Another tool's shapes become terrain: scaled, cut to the table, and simplified."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import shapely
from attrs import evolve
from shapely.geometry.base import BaseGeometry

from commandos.editor import edits
from commandos.editor.importers.outcome import ImportReport
from commandos.engine.errors import Refusal
from commandos.engine.i18n import Text, _, number
from commandos.engine.parsing import printable
from commandos.games.mission.scenario.schema import Placed, Scenario
from commandos.games.mission.scenario.validation import LARGEST_SIDE, MOST_FIGURES, MOST_TERRAIN_POINTS, faults
from commandos.games.mission.text.terrain import KINDS
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import Look, Piece, TerrainKind, area
from commandos.storage.pictures import Picture

MOST_POINTS = 20 * MOST_TERRAIN_POINTS  # before they are simplified
TINY = 0.3  # inches across
_TOLERANCES = (0.04, 0.08, 0.16, 0.32)


class Survey:
    def __init__(self, width: float, height: float, report: ImportReport) -> None:
        if not (1 <= min(width, height) <= max(width, height) <= LARGEST_SIDE):
            raise Refusal(
                _(
                    "The table would be {x} by {y}, and each side must be from 1 to {limit}. Choose another scale.",
                    x=width,
                    y=height,
                    limit=LARGEST_SIDE,
                )
            )
        self.size, self.report = Point(round(width, 2), round(height, 2)), report
        self._table, self._points = shapely.box(0, 0, *self.size.xy), 0
        self._pieces: list[tuple[Piece, BaseGeometry]] = []
        self._lights: list[Point] = []

    def count(self, points: int) -> None:
        self._points += points
        if self._points > MOST_POINTS:
            raise Refusal(_("The map has over {limit} points. Export a part of it.", limit=MOST_POINTS))

    def add(self, kind: TerrainKind, points: Sequence[Point], look: Look | None = None, is_open: bool = False) -> None:
        distinct = len(set(points))
        shape = (
            shapely.Point()
            if distinct < 2 + kind.is_area
            else area(tuple(points))
            if kind.is_area
            else shapely.LineString([p.xy for p in points])
        )
        if shape.is_empty or shape.length < 0.02:
            self.report.leave_out(_("Shapes of no size"), "")
        elif kind.is_area and 2 * shapely.minimum_bounding_radius(shape) < TINY:
            self.report.leave_out(_("Objects too small to matter"), "")
        else:
            self._keep(Piece(kind, (), look=look, open=is_open), shape)

    def _keep(self, piece: Piece, shape: BaseGeometry) -> None:
        parts = [shape]
        if not self._table.covers(shape):
            inside = shape.intersection(self._table)
            inside = inside if piece.kind.is_area else shapely.line_merge(inside)
            parts = [
                part for part in shapely.get_parts(inside) if (part.area if piece.kind.is_area else part.length) > 1e-3
            ]
            self.report.leave_out(
                _("The part of a shape that is off the table") if parts else _("Shapes that are off the table"), ""
            )
        if shapely.get_num_interior_rings(shapely.get_parts(parts)).any():
            self.report.leave_out(_("Holes in areas, which are filled in"), "")
        self._pieces += [(piece, each) for part in parts for each in shapely.get_parts(part)]

    def add_light(self, at: Point) -> None:
        if not self._table.covers(shapely.Point(at.xy)):
            self.report.leave_out(_("Lights that are off the table"), "")
        elif len(self._lights) >= MOST_FIGURES:
            self.report.leave_out(_("Lights past the limit"), "")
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
                self.report.leave_out(_("Shapes of no size"), "")
            elif kept.setdefault((piece.kind, min(piece.points, piece.points[::-1])), piece) is not piece:
                self.report.leave_out(_("Shapes that are drawn twice"), "")
        return list(kept.values())

    def mission(self, file: str, picture: Picture) -> Scenario:
        name = printable(Path(file).stem).strip() or "?"
        lights = tuple(Placed(at=at) for at in self._lights)
        made = evolve(
            edits.blank(),
            name=Text(name, name),
            size=self.size,
            terrain=tuple(self._terrain()),
            lights=lights,
            picture=picture,
        )
        while ladders := {where[1] for where, _why in faults(made) if len(where) == 3 and where[0] == "terrain"}:
            self.report.leave_out(
                _("Pieces that the rules cannot use, such as a ladder that leads nowhere"), *[""] * len(ladders)
            )
            made = evolve(made, terrain=tuple(piece for n, piece in enumerate(made.terrain) if n not in ladders))
        for _where, why in faults(made):
            raise Refusal(why)
        counts = Counter(_(KINDS[piece.kind]) for piece in made.terrain) + Counter({_("Light"): len(lights)})
        self.report.found.append(_("A table of {x}″ by {y}″", x=self.size.x, y=self.size.y))
        self.report.found += [_("{label}: {value}", label=label, value=count) for label, count in counts.items()]
        self.report.guess(
            _("It is day, and walls and obstacles are 3″ high. Forces, zones and objectives are yours to add")
        )
        return made


def _corners(shape: BaseGeometry) -> tuple[Point, ...]:
    points = (
        shapely.get_coordinates(shape.exterior)[:-1]
        if isinstance(shape, shapely.Polygon)
        else shapely.get_coordinates(shape)
    )
    return tuple(Point(round(x, 2) + 0.0, round(y, 2) + 0.0) for x, y in points.tolist())
