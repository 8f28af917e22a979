"""A mission's duties, marked on its map for its author, for the sentries' player and on the printed sheet."""

from collections.abc import Iterator
from typing import NamedTuple

from pygame import Rect

from commandos.engine.i18n import ngettext
from commandos.games.mission.scenario.schema import Scenario
from commandos.games.mission.table import Table
from commandos.geometry.plane import Point
from commandos.ui.art.emblems import Emblem
from commandos.ui.mission.render.markings import caption_boxes, middle
from commandos.ui.mission.render.props import height_boxes
from commandos.ui.mission.render.sight_legend import legend_strip
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.pen import Pen, token_radius
from commandos.ui.toolkit.spreading import spread

_NAME_SIZE = 11
_OFTEN_SIZE, _OFTEN_DOWN = 10, 19
_RING, _RING_ROUND_A_MAN = 12, 22


class _Mark(NamedTuple):
    emblem: Emblem
    place: Point
    at: Point  # beside its place, if a figure stands there
    often: str
    down: float


class Ring(NamedTuple):
    """A duty's, while the defence is set up. Its sizes are in pixels."""

    place: Point
    radius: float
    name: str
    down: float


def _places(scenario: Scenario) -> list[Point]:
    return [duty.at or middle(scenario.zone(duty.zone).shape) for duty in scenario.duties]


def _marks(pen: Pen, table: Table, avoided: list[Rect]) -> Iterator[_Mark]:
    scenario, px, camera = table.scenario, pen.layout.px, pen.camera
    places = _places(scenario)
    men = [each for each in table.figures.values() if each.on_the_table]
    gap = px(11) + min((token_radius(each, camera, pen.layout) for each in men), default=px(9))
    spots = spread(places, gap / camera.zoom, scenario.size, [each.at for each in men])
    taken = [*(pen.layout.around(camera.pixel(at), 18) for at in spots), *avoided, *height_boxes(pen, table)]
    for duty, place, at in zip(scenario.duties, places, spots, strict=True):
        often = ngettext("duty: every round", "duty: 1 in {count} rounds", duty.every)
        down = pen.clear_of(taken, often, at, _OFTEN_SIZE, px(_OFTEN_DOWN))
        yield _Mark(Emblem.EYE if duty.at else Emblem.HELMET, place, at, often, down)


def draw_duty_marks(pen: Pen, table: Table, avoided: list[Rect]) -> None:
    """An eye where a place must be seen, and a helmet where a man must be."""
    for emblem, place, at, often, down in _marks(pen, table, avoided):
        if at != place:  # it points at its place, and stops short of his face
            pen.line(palette.ORDER, [at, at.towards(place, 0.65)], 2, edged=True)
        pen.badge(emblem, palette.ORDER, at, 9)
        pen.tag(often, at, palette.ORDER, _OFTEN_SIZE, down)


def mark_boxes(pen: Pen, table: Table, avoided: list[Rect]) -> Iterator[Rect]:
    for each in _marks(pen, table, avoided):
        yield pen.layout.around(pen.camera.pixel(each.at), 22)
        yield pen.tag_box(each.often, each.at, _OFTEN_SIZE, each.down)


def duty_rings(pen: Pen, table: Table) -> list[Ring]:
    """A ring goes round a man who starts there, and its name keeps clear of all else that is written."""
    if not (places := _places(table.scenario)):
        return []
    px, camera, starts = pen.layout.px, pen.camera, [group.start for group in table.groups.values()]
    taken = [*caption_boxes(pen, table), *height_boxes(pen, table), legend_strip(pen)]
    taken += [pen.layout.around(camera.pixel(at), 3 * _RING) for at in starts]
    taken += [pen.layout.around(camera.pixel(at), 2 * _RING) for at in places]
    rings = []
    for duty, place in zip(table.scenario.duties, places, strict=True):
        is_manned = any(place.within(px(_RING) / camera.zoom, at) for at in starts)
        radius = px(_RING_ROUND_A_MAN if is_manned else _RING)
        name = str(duty.name) if duty.at else ""  # a zone has its own caption
        down = pen.clear_of(taken, name, place, _NAME_SIZE, radius + px(10)) if name else 0
        rings.append(Ring(place, radius, name, down))
    return rings


def write_duty_name(pen: Pen, ring: Ring) -> None:
    pen.text(ring.name, ring.place, palette.PAPER, _NAME_SIZE, ring.down)


def duty_boxes(pen: Pen, table: Table) -> list[Rect]:
    """What the duties' rings and names cover while the defence is set up."""
    return [
        box
        for place, radius, name, down in duty_rings(pen, table)
        for box in (
            Rect((0, 0), [2 * radius + pen.layout.px(6)] * 2).move_to(center=pen.camera.pixel(place)),
            pen.text_box(name, place, _NAME_SIZE, down),
        )
    ]
