"""A mission's duties, marked on its map for its author, for the sentries' player and on the printed sheet."""

from collections.abc import Iterator

from pygame import Rect

from commandos.engine.i18n import ngettext
from commandos.games.mission.scenario.schema import Duty, Scenario
from commandos.geometry.plane import Point
from commandos.ui.art.emblems import Emblem
from commandos.ui.mission.render.markings import middle
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.pen import Pen

_NAME_SIZE, _NAME_DOWN = 11, 21
_OFTEN_SIZE, _OFTEN_DOWN = 10, 19


def _marks(pen: Pen, scenario: Scenario, avoided: list[Rect]) -> Iterator[tuple[Duty, Point, str, float]]:
    """Each one's place, how often it is due, and how many pixels below its place that is said."""
    places = [duty.at or middle(scenario.zone(duty.zone).shape) for duty in scenario.duties]
    taken = [pen.layout.around(pen.camera.pixel(at), 18) for at in places] + avoided
    for duty, at in zip(scenario.duties, places, strict=True):
        often = ngettext("every round", "1 in {count} rounds", duty.every)
        yield duty, at, often, pen.clear_of(taken, often, at, _OFTEN_SIZE, pen.layout.px(_OFTEN_DOWN))


def draw_duty_marks(pen: Pen, scenario: Scenario, avoided: list[Rect]) -> None:
    """An eye where a place must be seen, and a helmet where a man must be."""
    for duty, at, often, down in _marks(pen, scenario, avoided):
        pen.badge(Emblem.EYE if duty.at else Emblem.HELMET, palette.ORDER, at, 9)
        pen.tag(often, at, palette.ORDER, _OFTEN_SIZE, down)


def mark_boxes(pen: Pen, scenario: Scenario, avoided: list[Rect]) -> Iterator[Rect]:
    for _duty, at, often, down in _marks(pen, scenario, avoided):
        yield pen.layout.around(pen.camera.pixel(at), 30)
        yield pen.text_box(often, at, _OFTEN_SIZE, down).inflate(pen.layout.px(8), pen.layout.px(4))


def write_duty_name(pen: Pen, duty: Duty) -> None:
    if duty.place:
        pen.text(str(duty.name), duty.place, palette.PAPER, _NAME_SIZE, pen.layout.px(_NAME_DOWN))


def duty_boxes(pen: Pen, scenario: Scenario) -> list[Rect]:
    """What the duties' rings and names cover while the defence is set up."""
    return [
        box
        for duty in scenario.duties
        if duty.place
        for box in (
            pen.layout.around(pen.camera.pixel(duty.place), 30),
            pen.text_box(str(duty.name), duty.place, _NAME_SIZE, pen.layout.px(_NAME_DOWN)),
        )
    ]
