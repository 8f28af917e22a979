"""The duties and limits while the defence is drawn: they are judged in the worker, and marked on the table."""

from commandos.bots.worker import Job
from commandos.engine.i18n import language
from commandos.games.mission.queries.patrol_forecast import checklist_of
from commandos.games.mission.rules.coverage import objectives_of
from commandos.games.mission.rules.duties import NEAR_AN_OBJECTIVE, Finding, Requirement, has_any
from commandos.games.mission.view import View, sandbox
from commandos.session.session import Session
from commandos.ui.art.brush import polygons
from commandos.ui.art.emblems import Emblem
from commandos.ui.game.renderer import Cursor
from commandos.ui.mission.render.duty_marks import duty_rings, write_duty_name
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.palette import Colour
from commandos.ui.toolkit.pen import Pen


def mark(finding: Finding) -> tuple[Emblem, Colour]:
    return (Emblem.CROSS, palette.RED) if finding.fault else (Emblem.TICK, palette.GOOD)


def describe(finding: Finding) -> list[Note]:
    return [Note(finding.label, bold=True), *[Note(finding.fault, palette.AMBER)] * bool(finding.fault)]


class Checklist:
    """The last findings stay on show until those of a newer defence come."""

    def __init__(self, session: Session[View]) -> None:
        self._session = session
        self._findings: list[Finding] = []
        self._job: Job[list[Finding]] | None = None
        self._asked: object = None
        self.singled_out: Finding | None = None  # the line that the player has been led to, or has clicked

    @property
    def applies(self) -> bool:
        return has_any(self._session.view.scenario)

    def _attend(self) -> None:
        """Nothing is asked while the bot lays out a defence, since it needs the worker."""
        if self._asked != (key := (self._session.view, language())) and self.applies and self._session.waiting:
            if self._job:
                self._job.withdraw()
            self._asked, self._job, self.singled_out = key, Job(checklist_of, self._session.view), None
        if self._job and self._job.is_answered:
            self._findings, self._job = self._job.answer, None

    @property
    def is_judging(self) -> bool:
        self._attend()
        return self._job is not None

    @property
    def findings(self) -> list[Finding]:
        self._attend()
        return self._findings

    def unmet(self) -> list[Finding]:
        """Of the defence as it is now, even if that means not waiting for the worker."""
        if self.is_judging and self._job:
            self._job.withdraw()
            self._findings, self._job = checklist_of(self._session.view), None
        return [each for each in self._findings if each.fault]

    @property
    def _duties(self) -> list[Finding]:
        return [each for each in self.findings if each.requirement is Requirement.DUTY]

    def notes_at(self, cursor: Cursor) -> list[Note]:
        return [
            note for duty in self._duties if duty.places[0].within(cursor.slack, cursor.at) for note in describe(duty)
        ]

    def draw(self, pen: Pen) -> None:
        """Each duty's place has a ring, which is broken until it is met, with a tick or a cross."""
        rings = duty_rings(pen, sandbox(self._session.view))
        for finding in self._duties:
            (emblem, colour), place, ring = mark(finding), finding.places[0], rings[finding.number]
            radius = ring.radius / pen.camera.zoom
            pen.ring(palette.NIGHT, place, radius + pen.layout.px(1.2) / pen.camera.zoom, 4.5)
            pen.ring(colour, place, radius, 2, dashed=bool(finding.fault))
            pen.badge(emblem, colour, place.ahead(45, 1.2 * radius), 7)
            write_duty_name(pen, ring)
        if self.singled_out:
            self.point_out(pen, self.singled_out)

    def point_out(self, pen: Pen, finding: Finding) -> None:
        """Its places, and the men of the groups to blame. A limit near the objectives shows how far it reaches."""
        table, unit = sandbox(self._session.view), pen.layout.scale / pen.camera.zoom
        for ward in objectives_of(table) if finding.requirement is Requirement.NEAR_OBJECTIVE else ():
            for part in polygons(ward.shape_in(table.figures).buffer(NEAR_AN_OBJECTIVE)):
                pen.area(mark(finding)[1], 45, [(x, y) for x, y, *_height in part.exterior.coords], 2.5)
        for place in finding.places:
            pen.wash(mark(finding)[1], 90, place, 30 * unit)
            pen.ring(palette.PAPER, place, 30 * unit, 3)
        for man in (
            man for name in finding.groups if name in table.groups for man in table.members(table.groups[name])
        ):
            pen.ring(palette.RED, man.at, 19 * unit, 3)
            pen.badge(Emblem.CROSS, palette.RED, man.at.ahead(315, 19 * unit), 7)
