"""Universal VTT maps, from Dungeondraft, DungeonFog, Arkenforge and the like."""

import base64
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import shapely

from commandos.editor.importers.maps.builder import LARGEST_OBSTACLE, MapBuilder, PointLimit
from commandos.editor.importers.maps.openings import LOOSE_FIT, add_openings
from commandos.editor.importers.nodes import Node
from commandos.editor.importers.outcome import Choices, Imported, ImportReport
from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import Look, Piece, TerrainKind, area, long_axis
from commandos.storage.pictures import is_picture, opened

if TYPE_CHECKING:
    from PIL.Image import Image

_THICKEST_DOOR = 0.6  # squares
_RING_GAP = 0.1  # squares. Dungeondraft ends the outline of an object a pixel or two from its start

Portal = tuple[Point, Point, bool]  # and whether it is closed


def read_uvtt(root: Node, choices: Choices) -> Imported:
    report, scale, resolution = ImportReport(), choices.scale, root.node("resolution")
    size, origin = resolution.node("map_size"), resolution.node("map_origin")
    builder = MapBuilder(root.file, (size.number("x"), size.number("y")), scale, report)
    limit = PointLimit()

    def point(node: Node) -> Point:
        limit.count(1)
        return Point(
            (node.number("x") - origin.number("x", 0)) * scale, (node.number("y") - origin.number("y", 0)) * scale
        )

    walls, objects = (
        [[*map(point, line.listed())] for line in root.listed(key)]
        for key in ("line_of_sight", "objects_line_of_sight")
    )
    portals, lights = list(_portals(root, point, report)), root.listed("lights")
    report.found.append(
        _(
            "In the file. Wall segments: {walls}; object segments: {objects}; portals: {portals}, of which not closed: {unclosed}; lights: {lights}",
            walls=sum(len(line[1:]) for line in walls),
            objects=sum(len(line[1:]) for line in objects),
            portals=len(portals),
            unclosed=sum(not closed for *_ends, closed in portals),
            lights=len(lights),
        )
    )
    openings = [_opening(portal, choices) for portal in _merged(portals, scale, report)]
    doors = shapely.STRtree(
        [each.shape.buffer(LOOSE_FIT * scale) for each in openings if each.kind is TerrainKind.DOOR]
    )
    for line in objects:
        is_a_ring = len(line) > 3 and line[0].within(_RING_GAP * scale, line[-1])
        if is_a_ring and _is_a_frame(line, doors):
            report.guess(_("Frames, read as part of their doors"), count=1)
        elif is_a_ring and area(tuple(line)).area <= LARGEST_OBSTACLE * scale**2:
            builder.add(Piece(TerrainKind.BUILDING, tuple(line), look=Look.CRATES))
            report.guess(_("Closed outlines of objects, read as obstacles"), count=1)
        else:
            walls.append(line)
            report.guess(_("Outlines of objects that are open or as large as a room, read as walls"), count=1)
    for line in walls:
        builder.add(Piece(TerrainKind.WALL, tuple(line)))
    fitted = add_openings(
        builder, openings, [shapely.LineString([p.xy for p in line]) for line in walls if len(line) > 1]
    )
    if unclosed := sum(each.open or each.kind is TerrainKind.WINDOW for each in fitted):
        guess = (
            _("Portals that are not closed, read as open doors")
            if choices.open_doors
            else _("Portals that are not closed, read as windows rather than open doors")
        )
        report.guess(guess, count=unclosed)
    for light in lights:
        builder.add_light(point(light.node("position")))
        report.leave_out(_("The lights’ colours and ranges: the rules give all lights one range"))
    made = builder.mission(_picture(root.text("image"), report))
    return Imported(made, report, has_portals=bool(unclosed))


def _opening(portal: Portal, choices: Choices) -> Piece:
    one, other, closed = portal
    kind = TerrainKind.DOOR if closed or choices.open_doors else TerrainKind.WINDOW
    return Piece(kind, (one, other), open=kind is TerrainKind.DOOR and not closed)


def _is_a_frame(ring: list[Point], doors: shapely.STRtree) -> bool:
    """An outline that lies along a door, and would block it."""
    shape = shapely.MultiPoint([point.xy for point in ring]).convex_hull
    return any(door.centroid.intersects(shape) for door in doors.geometries[doors.query(shape, "within")])


def _portals(root: Node, point: Callable[[Node], Point], report: ImportReport) -> Iterator[Portal]:
    for portal in root.listed("portals"):
        if len(ends := portal.listed("bounds")) == 2:
            yield point(ends[0]), point(ends[1]), portal.flag("closed", True)
        else:
            report.leave_out(_("Shapes of no size"), count=1)


def _merged(portals: list[Portal], scale: float, report: ImportReport) -> Iterator[Portal]:
    """Arkenforge draws a door as the four sides of a thin box."""
    meeting = defaultdict(list)
    for portal in portals:
        for end in portal[:2]:
            meeting[round(end.x, 2), round(end.y, 2)].append(portal)
    placed: set[Portal] = set()
    for portal in (each for each in portals if each not in placed):
        placed.add(portal)
        chain = [portal]
        for end in (end for link in chain for end in link[:2]):
            chain += (
                more := [
                    each
                    for each in dict.fromkeys(meeting.pop((round(end.x, 2), round(end.y, 2)), ()))
                    if each not in placed
                ]
            )
            placed.update(more)
        hull = shapely.MultiPoint([end.xy for link in chain for end in link[:2]]).convex_hull
        if len(chain) == 4 and hull.area > 1e-4 and (axis := long_axis(hull))[3] < _THICKEST_DOOR * scale:
            centre, bearing, length, _width = axis
            report.guess(_("Chains of four portals, read as one door each"), count=1)
            yield centre.ahead(bearing, length / 2), centre.ahead(bearing, -length / 2), portal[2]
        else:
            yield from chain


def _picture(text: str, report: ImportReport) -> "Image | None":
    try:
        data = base64.b64decode(text.rpartition("base64,")[2])
    except ValueError:
        data = b""
    try:
        if is_picture(data):
            return opened(data)
        if text:
            raise Refusal(_("The file does not hold it, and a path is never followed. Drop it on the editor."))
    except Refusal as why:
        report.leave_out(_("The picture"), str(why))
    return None
