"""The commandos' turn, with all that they plan by: the shaded reach, the timeline, courses and waits."""

import time
from collections.abc import Iterator
from typing import Any

import pygame
from attrs import evolve
from pygame import Rect

from commandos.engine.i18n import _, labelled
from commandos.games.mission.intentions import Course, Intentions
from commandos.games.mission.queries.coming_turns import ComingTurns, coming_turns
from commandos.games.mission.queries.courses import Stop, course_to, later_stops
from commandos.games.mission.queries.reach_shades import ReachShades
from commandos.games.mission.queries.safety import safety
from commandos.games.mission.queries.timetables import foreseen_halts, watched_halts
from commandos.games.mission.state import Gait
from commandos.games.mission.view import View
from commandos.geometry.plane import Point
from commandos.session.session import Session
from commandos.ui.game.input_mode import InputMode
from commandos.ui.game.renderer import Cursor, Renderer
from commandos.ui.mission.cards import after_a_colon
from commandos.ui.mission.input.command import Command
from commandos.ui.mission.input.mode import Dialogs
from commandos.ui.mission.input.reaches import Reaches
from commandos.ui.mission.input.safety_notes import course_notes, safety_notes
from commandos.ui.mission.input.timeline import Timeline
from commandos.ui.mission.input.wait_menu import WaitMenu
from commandos.ui.mission.render.board import Focus
from commandos.ui.mission.render.markings import group_colour
from commandos.ui.mission.render.plan_marks import draw_halts, draw_stops
from commandos.ui.mission.render.reach import ReachPicture
from commandos.ui.mission.terrain_notes import terrain_in_brief
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.pacing import THINKING
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button, Control, at, spread


class CommandosTurn(Command):
    PANEL_HEIGHT = 86

    def __init__(self, session: Session[View], renderer: Renderer[View], dialogs: Dialogs) -> None:
        super().__init__(session, renderer, dialogs)
        self.timeline = Timeline(session)
        self._reaches, self._shown = Reaches(session.view), list[ReachShades]()
        self._stops: tuple[object, list[list[Stop]]] = None, []
        self._wanted: set[ComingTurns] = set()  # what this frame showed, and has yet to foresee all of
        self._later: tuple[object, tuple[Course, list[Stop]] | None] = None, None
        self._marked: list[Point] = []  # in this frame
        self._waits = WaitMenu(self._wait)
        self._prompted: object = None

    def refresh(self) -> None:
        super().refresh()
        self.itinerary.keep_up()
        self.timeline.time, self._waits.is_open, lesson = 0.0, False, self.guide.lesson
        if self._prompted != lesson.words[:1] and self._is_own(lesson.figure):  # he is spared looking for them
            self._pick(lesson.figure)
            self._chosen = lesson.action
        self._prompted = lesson.words[:1]

    # Time

    @property
    def _unfinished(self) -> Iterator[ReachShades | ComingTurns]:
        yield from (each for each in self._shown if not each.is_whole)
        yield from (each for each in self._wanted if not each.is_whole)

    @property
    def busy(self) -> bool:
        return super().busy or self.itinerary.has_work or any(self._unfinished)

    @property
    def hurries(self) -> bool:
        return self.itinerary.is_waiting

    def interrupt(self) -> None:
        self.itinerary.is_waiting = False

    def carry_on(self) -> None:
        if self.itinerary.has_work and not self.session.view.clock.to_restrain:
            self.itinerary.carry_on(self._give_in_turn)
            self._pick_who_needs_orders()
            return
        until = time.perf_counter() + THINKING
        while time.perf_counter() < until and (work := next(self._unfinished, None)):
            work.play_on()

    def prepare(self) -> bool:
        names = sorted((each.id for each in self._own), key=lambda name: name != self.figure)
        if self._laid.unsure or self.itinerary.has_work:
            return False
        if self._reaches_now.prepare(names):
            return True
        is_unfinished = not (turns := coming_turns(self._view)).is_whole
        turns.play_on()
        return is_unfinished

    def take_over(self, last: InputMode[Any]) -> None:
        super().take_over(last)
        if not isinstance(last, Command):
            self._laid.restore(self.session.intentions.laid, self.session.read)

    def hand_in(self) -> None:
        if (plans := self.itinerary).is_outdated:
            return
        courses = tuple(plans.courses.values())
        walked_in = plans.walked_in if courses else 0
        self.session.intend(Intentions(courses, walked_in, self._laid.as_written(), self.guide.spared))

    def _pick_who_needs_orders(self) -> None:
        plans = self.itinerary
        free = [each.id for each in self._own if each.id not in plans.courses and not each.has_moved]
        if arrived := plans.arrived:
            plans.arrived = None
            self._pick(arrived)
        elif (
            free and not plans.is_waiting and self.figure in plans.courses and self._view.figures[self.figure].has_moved
        ):
            self._pick(free[0])

    def _turns(self, view: View) -> ComingTurns:
        self._wanted.add(turns := coming_turns(view))
        return turns

    # The panels

    def _wait(self, until: int | None) -> None:
        self._come_back()
        self._parked |= {figure.id: figure.at for figure in self._own}
        self.itinerary.wait(until, self._give_in_turn)

    def buttons(self) -> list[Button]:
        return self._waits.choices(self.session.view) if self._waits.is_open else super().buttons()

    def instruction(self) -> str:
        if self._waits.is_open:
            return _("Until when? Courses are walked meanwhile, and the wait stops before any danger that is known.")
        if self.timeline.time:
            return _(
                "The patrols as they will be, if nothing disturbs them. Click the table to come back to this round."
            )
        if self._may_lay_a_course and not self._looking_ahead:
            return " ".join([super().instruction(), _("A click on the table lays a course for the next rounds.")])
        return super().instruction()

    def controls(self, layout: Layout, panel: Rect) -> list[Control]:
        px, row = layout.px, Rect(panel.x, panel.bottom - layout.px(32), panel.width, layout.px(32))
        cannot = _("Give the orders that you have laid first.") if self._laid.steps else None
        waits = self._waits.openers(self.session.view, self.itinerary, cannot)
        hint = _("Clicks then lay orders, for any of your figures, to be looked over together before you give them.")
        lay = Button(
            "lay", _("Lay") if waits[1:] else _("Lay orders"), self._toggle_laying, hint, key="k", lit=self._laying
        )
        slider = [] if self.session.fog else [at(self.timeline.slider(), row.move(0, -px(27)).move_to(height=px(22)))]
        return [*slider, *spread([*waits, lay], row, layout)]

    def draw_panel(self, surface: pygame.Surface, layout: Layout, panel: Rect) -> None:
        px, ahead = layout.px, self.timeline.time
        box = Rect(panel.x, panel.bottom - px(self.PANEL_HEIGHT - 10), panel.width, px(40 if self.session.fog else 18))
        if self.session.fog:
            words = _("Point at a sentry for the rounds in which you saw him move. The rest is unknown.")
        elif ahead:
            words = _("The patrols in round {round}", round=self.session.view.clock.round + round(ahead))
        else:
            words = _("Drag to see the patrols walk")
        text_drawing.paragraph(surface, words, px(12), palette.BRASS if ahead else palette.FADED, box)

    def note(self) -> list[str]:
        if not (steps := self._laid.steps):
            return super().note()
        view, lines = self._view, [_("Orders laid")]
        self._turns(view)
        for name in dict.fromkeys(step.figure for step in steps):
            if name in self._laid.unsure:
                told = _("the dice decide")
            elif self._laid.unsure or not view.figures[name].in_play:
                told = _("as previewed")
            else:
                told = safety_notes(view, name, safety(view, name))[0].text
            lines.append(labelled(view.names[name], after_a_colon(view, told)))
        return lines

    # The table

    def scene(self) -> View:
        return self.timeline.scene()

    def selection(self, scene: View, cursor: Cursor | None) -> Focus:
        focus = super().selection(scene, cursor)
        return evolve(focus, hideouts=scene is self.session.view and self.session.waiting and not self._gait)

    @property
    def _gait(self) -> Gait | None:
        """That whose reach is to be shaded."""
        action = self._action
        return Gait(action.name) if action and action.name in list(Gait) and not self._laid.unsure else None

    @property
    def reach(self) -> ReachPicture | None:
        reach = self._reaches_now.of(self.figure, gait) if self.figure and (gait := self._gait) else None
        self._shown = [reach.shades] if reach else []
        return reach

    @property
    def _reaches_now(self) -> Reaches:
        if self._reaches.view is not self._view:
            self._reaches = Reaches(self._view)
        return self._reaches

    def draw(self, pen: Pen) -> None:
        self._wanted, self._marked, self._is_previewing = set(), [], False
        if not self.timeline.time:
            if reach := self.reach:
                reach.draw(pen)
                self.redraw_figures(pen)  # or they would be shaded too
            self._draw_courses(pen)
            super().draw(pen)
        if self.group:
            self._draw_halts(pen, self.group)

    def _draw_courses(self, pen: Pen) -> None:
        view, courses = self.session.view, [*self.itinerary.courses.values()]
        if self._stops[0] != (key := (view, courses, courses and len(self._turns(view).turns))):
            self._stops = key, [[*later_stops(view, course)] for course in courses]
        for stops in self._stops[1]:
            draw_stops(pen, stops, view.clock.round + 1)

    def _draw_halts(self, pen: Pen, group: str) -> None:
        view = self.session.view
        if group in view.groups:
            halts = (
                watched_halts(view, self.session.log, group)
                if self.session.fog
                else foreseen_halts(self._turns(view), group)
            )
            self._marked += [halt.at for halt in halts]
            draw_halts(pen, halts, group_colour(self.table, group))

    def spots(self) -> list[Point]:
        return [*super().spots(), *self._marked]

    def hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        if self.timeline.time:
            return []
        notes, under, view = super().hover(pen, cursor), self._under(cursor), self._view
        if under and under.group and under.in_play and under.group != self.group:
            self._draw_halts(pen, under.group)
        if under and self._is_own(under.id):
            self._turns(view)
            return notes + ([] if self._laid.unsure else safety_notes(view, under.id, safety(view, under.id)))
        if later := self._course_at(cursor):
            self._marked += [stop.way[-1] for stop in later[1]]
            draw_stops(pen, later[1], view.clock.round + 1)
            notes += course_notes(view, *later)
        if notes and self.figure and not cursor.under:  # with no card, the screen says it in full
            notes += terrain_in_brief(self.table, cursor.at, cursor.slack / 2, view.figures[self.figure].aquatic)
        return notes

    @property
    def _may_lay_a_course(self) -> bool:
        """One who has done with this turn may be given a course for the next, at a walk or a crawl."""
        figure = self._view.figures.get(self.figure or "")
        return bool(figure and figure.able and not (self._action or self._laid.steps or self.table.opponents(figure)))

    def _course_at(self, cursor: Cursor) -> tuple[Course, list[Stop]] | None:
        view, figure = self._view, self._view.figures.get(self.figure or "")
        if not (figure and self._may_lay_a_course) or cursor.under or self._taking(figure.id, cursor):
            return None
        if self._later[0] != (key := (view, figure.id, cursor.at, len(self._turns(view).turns))):
            course = course_to(view, figure.id, Gait.CRAWL if figure.prone else Gait.WALK, self._door_or_point(cursor))
            self._later = key, (course, stops) if (stops := [*later_stops(view, course)]) else None
        return self._later[1]

    def click(self, cursor: Cursor) -> None:
        if self._come_back():
            return
        if later := self._course_at(self.guide.snap(cursor)):
            self.itinerary.courses[later[0].figure] = later[0]
        else:
            super().click(cursor)

    def _come_back(self) -> bool:
        """From the timeline or from a wait, to this round's orders. False if he was there."""
        was_away = bool(self.timeline.time or self._waits.is_open or self.itinerary.is_waiting)
        self.timeline.time, self._waits.is_open, self.itinerary.is_waiting = 0.0, False, False
        return was_away

    def cancel(self) -> bool:
        """With nothing else to cancel, the picked figure's course is dropped."""
        return self._come_back() or super().cancel() or self.itinerary.courses.pop(self.figure or "", None) is not None
