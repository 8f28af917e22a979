"""A guided mission's current lesson, and the last word of any mission."""

from commandos.engine.i18n import _
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.tutorial import current_lesson
from commandos.geometry.plane import Point
from commandos.ui.mission.session import Sitting
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.pen import Pen

_RING = 0.55


class Coach:
    def __init__(self, session: Sitting) -> None:
        view, table = session.view, session.table
        teaching = view.scenario.lessons and view.clock.side is Side.PROTAGONIST and not session.in_set_up
        current = current_lesson(view, session.log) if teaching else None
        self.view, self.words, self.marks = view, list[str](), tuple[Point, ...]()
        if session.has_done and not session.in_set_up:
            self.words = [_("Every objective is met."), _("End the turn: the verdict comes as the round ends.")]
        elif current and any(group.alert and table.members(group) for group in table.groups.values()):
            self.words = [
                _("Alerte!"),
                _(
                    "A group in Alerte hunts you, and shouts for the others. Charge it and fight, or run for the objective."
                ),
            ]
        elif current:
            number, lesson = current
            self.words = [
                _("Lesson {number} of {last}", number=number, last=len(view.scenario.lessons)),
                str(lesson.text),
            ]
            self.marks = lesson.marks

    def snap(self, point: Point) -> Point:
        """A click within a ring is a click on its very centre, where the lesson is known to work."""
        return next((mark for mark in self.marks if mark.within(_RING, point)), point)

    def draw(self, pen: Pen) -> None:
        for mark in self.marks:
            pen.wash(palette.NIGHT, 130, mark, _RING)
            pen.ring(palette.NOISE, mark, _RING, 3)
            pen.dot(palette.NOISE, mark, 2)
