"""A guided mission's current lesson, and the last word of any mission."""

from commandos.core.language import _
from commandos.geometry.plane import Point
from commandos.mission.lessons import current_lesson
from commandos.mission.scenario import Side
from commandos.ui import palette
from commandos.ui.board.pen import Pen
from commandos.ui.sitting import Sitting

_RING = 0.55


class Coach:
    def __init__(self, sitting: Sitting) -> None:
        view, table = sitting.view, sitting.table
        teaching = view.scenario.lessons and view.clock.side is Side.PROTAGONIST and not sitting.in_set_up
        current = current_lesson(view, sitting.log) if teaching else None
        self.view, self.words, self.marks = view, list[str](), tuple[Point, ...]()
        if sitting.has_done and not sitting.in_set_up:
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
