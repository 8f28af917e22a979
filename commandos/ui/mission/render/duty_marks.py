"""A mission's duties, marked on its map for its author and on the printed sheet."""

from commandos.engine.i18n import ngettext
from commandos.games.mission.scenario.schema import Scenario
from commandos.ui.art.emblems import Emblem
from commandos.ui.mission.render.markings import middle
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.pen import Pen


def draw_duty_marks(pen: Pen, scenario: Scenario) -> None:
    """An eye where a place must be seen, and a helmet where a man must be."""
    for duty in scenario.duties:
        at = duty.at or middle(scenario.zone(duty.zone).shape)
        pen.badge(Emblem.EYE if duty.at else Emblem.HELMET, palette.ORDER, at, 9)
        often = ngettext("every round", "1 in {count} rounds", duty.every)
        pen.tag(often, at, palette.ORDER, 10, pen.layout.px(19))
