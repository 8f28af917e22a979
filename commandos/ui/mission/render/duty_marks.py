"""A mission's duties, marked on its map for its author, for the sentries' player and on the printed sheet."""

from pygame import Rect

from commandos.engine.i18n import ngettext
from commandos.games.mission.scenario.schema import Duty, Scenario
from commandos.ui.art.emblems import Emblem
from commandos.ui.mission.render.markings import middle
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.pen import Pen

_NAME_SIZE, _NAME_DOWN = 11, 21


def draw_duty_marks(pen: Pen, scenario: Scenario) -> None:
    """An eye where a place must be seen, and a helmet where a man must be."""
    for duty in scenario.duties:
        at = duty.at or middle(scenario.zone(duty.zone).shape)
        pen.badge(Emblem.EYE if duty.at else Emblem.HELMET, palette.ORDER, at, 9)
        often = ngettext("every round", "1 in {count} rounds", duty.every)
        pen.tag(often, at, palette.ORDER, 10, pen.layout.px(19))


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
