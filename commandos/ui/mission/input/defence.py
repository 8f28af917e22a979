"""The antagonist's set-up: he places and groups his guards, draws or types their patrols, and lays his traps."""

from collections.abc import Callable
from functools import partial

import pygame
from attrs import evolve
from pygame import Rect

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _, ngettext
from commandos.games.mission.orders import Order
from commandos.games.mission.rules.duties import Finding
from commandos.games.mission.rules.set_up import Lift, Regroup, SetPatrol
from commandos.games.mission.rules.turn_sequence import Ready
from commandos.games.mission.sentries.script import MAIN
from commandos.games.mission.sentries.script_notation import read_script
from commandos.games.mission.state import Figure
from commandos.games.mission.text.scripts import ScriptWords
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import Point
from commandos.session.session import Session
from commandos.ui.game.bar import script_area
from commandos.ui.game.renderer import Cursor, Renderer
from commandos.ui.mission.input.checklist import Checklist
from commandos.ui.mission.input.defence_bar import DefenceBar
from commandos.ui.mission.input.defence_tools import GuardAPlace, InsertWaypoint, MoveWaypoint
from commandos.ui.mission.input.deployment import Deployment, rounded
from commandos.ui.mission.input.guide import Guide
from commandos.ui.mission.input.hints import GapFinder, draw_gap
from commandos.ui.mission.input.mode import Dialogs
from commandos.ui.mission.input.raid_report import RaidReport
from commandos.ui.mission.input.script_editor import ScriptEditor
from commandos.ui.mission.input.standing_orders import StandingOrders
from commandos.ui.mission.input.timeline import Timeline
from commandos.ui.mission.input.unfinished_scripts import UnfinishedScripts
from commandos.ui.mission.render.blind_checks import draw_blind_checks
from commandos.ui.mission.render.board import Focus
from commandos.ui.mission.render.duty_marks import duty_boxes
from commandos.ui.mission.render.figures import draw_figures
from commandos.ui.mission.render.markings import draw_zones
from commandos.ui.mission.render.patrol_routes import draw_route
from commandos.ui.mission.render.route_planning import Routes
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.dialog import Dialog
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button, Control, Entry, at, spread

PANEL_HEIGHT = 96  # of the timeline and its buttons, at the foot of the sidebar


class Defence(Deployment):
    def __init__(self, session: Session[View], renderer: Renderer[View], dialogs: Dialogs) -> None:
        super().__init__(session, renderer, dialogs)
        self.timeline, self.checklist, self.guide = Timeline(session), Checklist(session), Guide(session)
        self.gap_finder, self.raids = GapFinder(), RaidReport(session, dialogs.watch_a_raid)
        self.group = next(iter(session.view.groups), None)
        self._last_bar: DefenceBar | None = None
        self._routes = Routes()
        self._giving_orders = self._lesson_is_stale = False
        self._was_typed = False
        self._unfinished = UnfinishedScripts(session)

    @property
    def _bar(self) -> DefenceBar | None:
        """For the selected figure's group, which a regrouping or an undo may have changed."""
        table = self.table
        figure = table.figures.get(self.figure or "") or next(iter(table.force(self.side)), None)
        self.figure, self.group = (figure.id, figure.group) if figure else (None, None)
        if self.group is None:
            self._last_bar = None
        elif self._last_bar is None or self._last_bar.editor.group_id != self.group:
            editor = ScriptEditor(self, self.group, self._give)
            self._last_bar = DefenceBar(editor, partial(setattr, self, "_giving_orders", True))
        return self._last_bar

    def _give(self, order: Order, typed: bool = False) -> bool:
        carries_on, self._was_typed = typed and self._was_typed, typed
        self.timeline.time = 0.0
        return self.session.give(order, carries_on)

    def _type(self, group: str, text: str) -> None:
        """The route follows the text as soon as it makes sense."""
        view = self.session.view
        try:
            order = SetPatrol(group, read_script(ScriptWords(view.scenario, view.group_names).with_ids(text)))
        except Refusal as why:
            self._unfinished.keep(group, text, str(why))
            return
        if refusal := self.refusal(order):
            self._unfinished.keep(group, text, refusal)
            return
        self._unfinished.drop(group)
        if order.script != view.groups[group].script:
            self._give(order, typed=True)

    def refresh(self) -> None:
        self._lesson_is_stale = True

    def attend(self) -> bool:
        return self.raids.series.attend()

    def put_away(self) -> None:
        self.raids.series.close()

    # The panels

    def scene(self) -> View:
        route = bar.editor.route if (bar := self._bar) else MAIN
        self.timeline.routes = {self.group: route} if self.group and route != MAIN else {}
        return self.timeline.scene()

    def selection(self, scene: View, cursor: Cursor | None) -> Focus:
        return evolve(super().selection(scene, cursor), cones=not self.timeline.heat, patrols=True)

    @property
    def busy(self) -> bool:
        return self.checklist.is_judging or self.timeline.is_counting or self.gap_finder.is_searching(self.session.view)

    def is_aloft(self, cursor: Cursor | None) -> bool:
        return any(self.table.ground.level(figure.at) for figure in self.table.force(self.side))

    def instruction(self) -> str:
        if (bar := self._bar) is None:
            return ""
        return self._unfinished.fault(bar.editor.group_id) or bar.warning or bar.instruction()

    @property
    def complains(self) -> bool:
        return (bar := self._bar) is not None and bool(self._unfinished.fault(bar.editor.group_id) or bar.warning)

    def note(self) -> list[str]:
        """A lesson may turn on the checklist, so it waits for it. The first card does not."""
        if self._lesson_is_stale and not self.guide.lesson.words:
            self.guide.refresh(self.figure, duties_met=False)
        if self._lesson_is_stale and not self.checklist.is_judging:
            self._lesson_is_stale = False
            self.guide.refresh(self.figure, duties_met=not self.checklist.unmet())
        verdict = [each.text for each in self.gap_finder.verdict(self.session.view)]
        return [_("Gap finder"), *verdict] if verdict else self.guide.words()

    def buttons(self) -> list[Button]:
        return bar.buttons() if (bar := self._bar) else []

    def dialog(self) -> Dialog | None:
        if not (self._giving_orders and (bar := self._bar)):
            return None
        close = partial(setattr, self, "_giving_orders", False)

        def choose_a_post() -> None:
            close()
            bar.tool = GuardAPlace(bar.editor)

        return StandingOrders(bar.editor, self.timeline.rounds).dialog(close, choose_a_post)

    def controls(self, layout: Layout, panel: Rect) -> list[Control]:
        script: list[Control] = []
        if bar := self._bar:
            text, change = self._unfinished.text(bar.editor.group_id), partial(self._type, bar.editor.group_id)
            prompt = _("Stands still. Click the table, or type a script here.")
            script.append(
                Entry(f"script_{self.group}", text, change, longest=4000, prompt=prompt, rect=script_area(layout))
            )
        if self.raids.is_open:
            return [*script, *self.raids.controls(layout, panel)]
        px, too_large = layout.px, self.session.why_no_bots
        gaps = Button(
            "gaps",
            _("Gap finder"),
            lambda: setattr(self.gap_finder, "on", not self.gap_finder.on),
            _(
                "Can a commando reach the objective unseen and unheard? His way is drawn, round by round, and dashed where he crawls."
            ),
            too_large,
            key="g",
            lit=self.gap_finder.on,
        )
        hint = _("The bot places the guards and scripts their patrols afresh.")
        others = [
            Button("plans", _("Plans"), self.dialogs.plans, _("Save this defence, or open another.")),
            Button("lay_out", _("Ask the bot"), self.dialogs.ask_for_a_defence, hint, too_large),
            gaps,
        ]
        row = Rect(panel.x, panel.bottom - px(PANEL_HEIGHT), panel.width, px(32))
        return [
            *script,
            at(self.timeline.slider(), row.move_to(height=px(22))),
            *spread([self.timeline.heat_button(), self.raids.button()], row.move(0, px(27)), layout),
            *spread(others, row.move(0, px(64)), layout),
        ]

    def draw_panel(self, surface: pygame.Surface, layout: Layout, panel: Rect) -> None:
        if self.raids.is_open:
            self.raids.draw_panel(surface, layout, panel)

    def main_button(self) -> Button:
        hand_over = partial(self._if_ready, partial(self.session.give, Ready()))
        return Button("ready", _("The defence is ready"), hand_over, main=True)

    def tools(self, in_command: bool) -> list[Button]:
        hint = _("One file with this mission and your defence, for a friend to raid.")
        pack = partial(self._if_ready, self.dialogs.challenge)
        cannot = self.session.why_no_bots if in_command else _("Wait for your turn.")
        return [Button("pack", _("Challenge…"), pack, hint, cannot)] * self.dialogs.may_challenge

    def _if_ready(self, go_on: Callable[[], object]) -> None:
        view, site = self.session.view, self.session.view.site
        if view.defence_changed and (unmet := self.checklist.unmet()):
            self.single_out(unmet[0])
            self.session.notify(
                ngettext(
                    "Not ready: {count} line of the checklist, on the right, is not met.",
                    "Not ready: {count} lines of the checklist, on the right, are not met.",
                    len(unmet),
                )
            )
            return
        unlaid = site.trap_lots.tokens + site.strip_lots.tokens - len(site.traps) - len(site.strips)
        warning = ngettext(
            "{count} trap or strip is paid for, but not laid.",
            "{count} traps or strips are paid for, but not laid.",
            unlaid,
        )
        self.dialogs.confirm([warning] * (unlaid > 0) + self._unfinished.warnings(), go_on)

    def single_out(self, finding: Finding) -> None:
        """A line of the checklist stays marked on the table, with a group to blame selected."""
        self.checklist.singled_out = finding
        self.raids.close()
        blamed = [name for name in finding.groups if name in self.session.view.groups]
        if blamed and self.group not in blamed:
            self.pick_group(blamed[0])

    def pick_group(self, group: str) -> None:
        self._pick(self.session.view.groups[group].members[0])

    def _pick(self, figure: str) -> None:
        self.figure = figure
        if bar := self._bar:
            bar.put_down()
            bar.editor.pick_step(None)

    def pick_next(self) -> Point | None:
        if bar := self._bar:
            groups = list(self.session.view.groups)
            self.pick_group(groups[(groups.index(bar.editor.group_id) + 1) % len(groups)])
        return self.place

    # The table

    def draw(self, pen: Pen) -> None:
        bar, table = self._bar, sandbox(self.scene())
        if self.timeline.heat:
            self.timeline.draw(pen)
            draw_zones(pen, table)
            for name, way in sorted(self._routes.ways(table).items(), key=lambda each: each[0] == self.group):
                draw_route(pen, table, table.groups[name], name == self.group, way)
        if bar and bar.editor.group.script.routes:
            bar.editor.draw_other_routes(pen)
        if self.raids.is_open:
            self.raids.draw(pen)
        if self.timeline.heat or self.raids.is_open or (bar and bar.editor.group.script.routes):
            draw_figures(pen, table, self.figure)  # they have been drawn over
        if gap := self.gap_finder.gap(self.session.view):
            draw_gap(pen, gap)
        self.checklist.draw(pen)
        self.guide.draw(pen)
        labels = duty_boxes(pen, self.table)
        if bar:
            bar.editor.draw_handles(pen, self.timeline.arrivals(bar.editor.group_id), labels)
            for choice in bar.tool.choices():
                pen.ring(palette.NOISE, choice, pen.layout.px(18) / pen.camera.zoom, 2.5)
        draw_blind_checks(pen, self.table, labels)
        if self.timeline.heat:
            self.timeline.draw_legend(pen.surface, pen.layout)

    def spots(self) -> list[Point]:
        return [*self.guide.lesson.marks, *(bar.editor.listed() if (bar := self._bar) else ())]

    def order_on_drop(self, figure: Figure, cursor: Cursor) -> Order:
        if self.is_own(cursor.under) and (group := self.table.figures[cursor.under].group) != figure.group:
            return Regroup(figure.id, group)
        return super().order_on_drop(figure, self.guide.snap(cursor))

    def hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        if self.carried or (bar := self._bar) is None:
            joining = self.carried and isinstance(self.order_on_drop(self.table.figures[self.carried], cursor), Regroup)
            return super().hover(pen, cursor) or ([Note(_("Join this group"))] if joining else [])
        if bar.is_free and (notes := self._describe(bar.editor, cursor)):
            return notes
        cursor = self.guide.snap(cursor)
        notes, order = bar.tool.preview(pen, cursor), bar.tool.order(cursor)
        if order and (refusal := self.refusal(order)):
            return [Note(refusal, palette.AMBER)]
        return self.checklist.notes_at(cursor) * bar.is_free + notes

    def _describe(self, editor: ScriptEditor, cursor: Cursor) -> list[Note]:
        """What is under the cursor, if it is not bare table."""
        if editor.step_at(cursor) is not None:
            return [Note(_("Click to pick this step, or right-click to remove it."))]
        if cursor.under:
            return self.renderer.describe(self.session.view, cursor.under)
        if editor.waypoints_at(cursor):
            return [Note(_("Click to say what is done at this waypoint, or drag it."))]
        if editor.leg_at(cursor) is not None:
            return [Note(_("Click or drag to insert a waypoint here."))]
        return [Note(self.timeline.heat_at(cursor.at))] if self.timeline.heat else []

    def click(self, cursor: Cursor) -> None:
        if (bar := self._bar) is None:
            return
        editor = bar.editor
        if not bar.is_free:
            if bar.tool.use(self.guide.snap(cursor)):
                bar.put_down()
        elif (step := editor.step_at(cursor)) is not None:
            editor.pick_step(step)
        elif self.is_own(cursor.under):
            self._pick(cursor.under)
        elif waypoints := editor.waypoints_at(cursor):
            self._pick_among(bar, waypoints)
        else:
            leg = editor.leg_at(cursor)
            (bar.tool if leg is None else InsertWaypoint(editor, leg)).use(self.guide.snap(cursor))
            self._pick(self.figure or "")

    @staticmethod
    def _pick_among(bar: DefenceBar, waypoints: list[int]) -> None:
        """Of several at one place, each click takes the next."""
        picked = bar.editor.waypoint
        bar.put_down()
        bar.editor.pick_waypoint(
            next((n for n in waypoints if picked in waypoints and n > (picked or 0)), waypoints[0])
        )

    def right_click(self, cursor: Cursor) -> None:
        if (bar := self._bar) is None:
            return
        if bar.is_free and (step := bar.editor.step_at(cursor)) is not None:
            bar.editor.pick_step(step)
            bar.editor.remove()
        elif waypoints := bar.editor.waypoints_at(cursor):
            self._pick_among(bar, waypoints)
        elif self.is_own(cursor.under):
            self.figure = cursor.under
            self._pick_among(self._bar or bar, [0])
        elif not self.refusal(lift := Lift(Point(*rounded(cursor.at).xy))):
            self._give(lift)
        else:
            self.cancel()

    def grab(self, cursor: Cursor) -> bool:
        if (bar := self._bar) is None:
            return False
        if bar.tool.grab(cursor):
            return True
        editor, waypoints = bar.editor, [n for n in bar.editor.waypoints_at(cursor) if n]
        if editor.waypoint in waypoints:  # even from under a guard
            bar.tool = MoveWaypoint(editor, editor.waypoint or 1)
        elif super().grab(cursor):
            self._pick(cursor.under)
        elif waypoints:
            bar.tool = MoveWaypoint(editor, waypoints[-1])
        elif (leg := editor.leg_at(cursor)) is not None:
            editor.pick_step(None)
            bar.tool = InsertWaypoint(editor, leg)
        else:
            return False
        self.timeline.time = 0.0
        return True

    def carry(self, cursor: Cursor) -> None:
        if bar := self._bar:
            bar.tool.carry(cursor)

    def drop(self, cursor: Cursor) -> None:
        if self.carried is None and cursor.on_the_table:
            self.click(cursor)
        super().drop(cursor)

    def let_go(self) -> None:
        super().let_go()
        if bar := self._bar:
            bar.put_down()

    def cancel(self) -> bool:
        had, self.checklist.singled_out = self.checklist.singled_out, None
        if ((bar := self._bar) and bar.cancel()) or had:
            return True
        was_open = self.raids.is_open
        self.raids.close()
        return was_open
