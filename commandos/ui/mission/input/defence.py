"""The antagonist's set-up: he places and groups his guards, draws or types their patrols, and lays his traps."""

from collections.abc import Callable
from functools import partial

import pygame
from attrs import evolve

from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _, ngettext
from commandos.games.mission.gear import Gear
from commandos.games.mission.orders import Order
from commandos.games.mission.props import STRIP_LENGTH
from commandos.games.mission.rules.set_up import Lift, Place, PlaceStrip, PlaceTrap, Regroup, SetPatrol
from commandos.games.mission.rules.turn_sequence import Ready
from commandos.games.mission.sentries import script_edits
from commandos.games.mission.sentries.formation import way_for
from commandos.games.mission.sentries.script import Back, Face, Loop, Scope, Script, Sweep, Wait
from commandos.games.mission.sentries.script_notation import read_script
from commandos.games.mission.state import Figure, Group
from commandos.games.mission.text import terms
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import Point, length
from commandos.session.session import Session
from commandos.ui.game.bar import script_area
from commandos.ui.game.renderer import Cursor, Renderer
from commandos.ui.mission.input.deployment import Deployment, rounded
from commandos.ui.mission.input.hints import GapFinder, draw_gap
from commandos.ui.mission.input.mode import Dialogs
from commandos.ui.mission.input.timeline import Timeline
from commandos.ui.mission.render.board import Focus
from commandos.ui.mission.render.figures import draw_figures
from commandos.ui.mission.render.markings import draw_zones
from commandos.ui.mission.render.patrol_routes import draw_route
from commandos.ui.mission.render.props import draw_strip, draw_trap
from commandos.ui.mission.render.route_planning import Routes
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button, Control, Entry, flow

_INSTRUCTIONS = {
    "go": N_(
        "Click to add a waypoint; drag from one to face; right-click it for more. Drag a guard to move him, or onto another to group them."
    ),
    "face": N_("Click in the direction that the group should face."),
    "shift": N_("Drop the waypoint at its new place."),
    "sweep": N_("Click the middle of the quarter circle that the group should sweep."),
    "turn": N_("Click in the direction that this guard should face at the start."),
    "trap": N_("Click to lay a trap. Right-click a trap or a strip to lift it."),
    "strip": N_("Click one end of the strip, then in the direction of the other."),
}


class Defence(Deployment):
    def __init__(self, session: Session[View], renderer: Renderer[View], dialogs: Dialogs) -> None:
        super().__init__(session, renderer, dialogs)
        self.timeline = Timeline(session)
        self.gap_finder = GapFinder()
        self.group = next(iter(session.view.groups), None)
        self._tool = "go"
        self._waypoint: int | None = None  # the one being worked on
        self._anchor: Point | None = None  # a strip's first end
        self._routes = Routes()
        self._fault, self._was_typed = "", False
        self._typed_for: str | None = None  # the group whose script has that fault

    @property
    def _group(self) -> Group | None:
        """The selected figure's, which a regrouping or an undo may have changed."""
        table = self.table
        figure = table.figures.get(self.figure or "") or next(iter(table.force(self.side)), None)
        self.figure, self.group = (figure.id, figure.group) if figure else (None, None)
        return table.group_of(figure) if figure else None

    def _stops(self, group: Group) -> list[Point]:
        stops = script_edits.waypoints(group.script, group.start)
        self._waypoint = self._waypoint if self._waypoint is None or self._waypoint < len(stops) else None
        return stops

    def _set(self, script: Script) -> None:
        if group := self._group:
            self._give(SetPatrol(group.id, script))

    def _give(self, order: Order, typed: bool = False) -> bool:
        carries_on, self._was_typed = typed and self._was_typed, typed
        self.timeline.time, self._fault = 0.0, ""
        return self.session.give(order, carries_on)

    def _type(self, text: str) -> None:
        """The route follows the text as soon as it makes sense."""
        self._typed_for = self.group
        try:
            order = SetPatrol(self.group or "", read_script(text))
        except Refusal as why:
            self._fault = str(why)
            return
        self._fault = self.refusal(order) or ""
        if not self._fault and self._group and order.script != self._group.script:
            self._give(order, typed=True)

    # The panels

    def scene(self) -> View:
        return self.timeline.scene()

    def selection(self, scene: View, cursor: Cursor | None) -> Focus:
        return evolve(super().selection(scene, cursor), cones=not self.timeline.heat, patrols=True)

    @property
    def busy(self) -> bool:
        return self.gap_finder.is_searching(self.session.view)

    def is_aloft(self, cursor: Cursor | None) -> bool:
        return any(self.table.ground.level(figure.at) for figure in self.table.force(self.side))

    def instruction(self) -> str:
        return self._fault if self.complains else _(_INSTRUCTIONS[self._tool])

    @property
    def complains(self) -> bool:
        return bool(self._fault) and self._typed_for == self.group

    def _take_up(self, tool: str) -> None:
        self._tool, self._anchor = "go" if self._tool == tool else tool, None

    def _tool_button(self, tool: str, label: str, why_not: str | None = None) -> Button:
        return Button(
            tool,
            label,
            partial(self._take_up, tool),
            _(_INSTRUCTIONS[tool]),
            why_not,
            lit=self._tool == tool,
        )

    def buttons(self) -> list[Button]:
        if (group := self._group) is None:
            return []
        self._stops(group)
        return self._route_buttons(group) if self._waypoint is None else self._waypoint_buttons(group, self._waypoint)

    def _route_buttons(self, group: Group) -> list[Button]:
        site, (steps, ending) = self.session.view.site, script_edits.parts(group.script)
        empty = None if steps else _("This patrol has no step yet.")
        endings = (
            ("loop", _("Loop"), _("At the end, go to the start and repeat."), Loop()),
            ("back", _("There and back"), _("At the end, retrace the route and repeat."), Back()),
            ("once", _("Once"), _("At the end, stand still."), None),
        )
        traps, strips = site.trap_lots.tokens - len(site.traps), site.strip_lots.tokens - len(site.strips)
        alone = _("He is already on his own.") if len(group.members) == 1 else None
        return [
            Button(
                "clear", _("New route"), partial(self._set, Script()), _("Rub out this patrol, to draw another."), empty
            ),
            *(
                Button(
                    name,
                    label,
                    partial(self._set, script_edits.ended(group.script, end)),
                    hint,
                    empty,
                    lit=ending == ([end] if end else []),
                )
                for name, label, hint, end in endings
            ),
            self._tool_button("turn", _("Turn him")),
            Button(
                "split",
                _("Detach"),
                partial(self._give, Regroup(self.figure or "")),
                _("Make this guard a group of his own."),
                alone,
            ),
            self.shop_button(),
            *([self._tool_button("trap", _("Traps: {count}", count=traps))] if traps > 0 else []),
            *([self._tool_button("strip", _("Strips: {count}", count=strips))] if strips > 0 else []),
            Button("plans", _("Plans"), self.dialogs.plans, _("Save this defence, or open another.")),
        ]

    def _waypoint_buttons(self, group: Group, waypoint: int) -> list[Button]:
        def adding(step: Wait) -> Callable[[], None]:
            return partial(self._set, script_edits.with_step(group.script, waypoint, step))

        scoped = any(Gear.SCOPE in sentry.gear for sentry in self.table.members(group))
        return [
            Button("wait", _("Wait"), adding(Wait(1)), _("Stand still for one more turn.")),
            self._tool_button("face", _("Face")),
            self._tool_button("sweep", _("Sweep")),
            Button(
                "scope",
                _("Scope"),
                adding(Scope(1)),
                _("Stand still for a turn, seeing 8″ farther."),
                None if scoped else _("He has no scope. The shop sells them."),
            ),
            Button(
                "remove",
                _("Remove"),
                partial(self._set, script_edits.without(group.script, waypoint)),
                _("The last thing done here, or else the waypoint itself."),
            ),
            Button("done", _("Done"), self.cancel, main=True),
        ]

    def controls(self, layout: Layout, panel: pygame.Rect) -> list[Control]:
        group = self._group
        script: list[Control] = []
        if group:
            text, prompt = terms.script(group.script), _("Stands still. Click the table, or type a script here.")
            script.append(
                Entry(f"script_{group.id}", text, self._type, longest=4000, prompt=prompt, rect=script_area(layout))
            )
        too_large = self.session.why_no_bots
        helpers = [
            Button(
                "gaps",
                _("Gap finder"),
                lambda: setattr(self.gap_finder, "on", not self.gap_finder.on),
                _(
                    "Can a commando reach the objective unseen and unheard? His way is drawn, round by round, and dashed where he crawls."
                ),
                too_large,
                key="g",
                lit=self.gap_finder.on,
            ),
            Button(
                "lay_out",
                _("Ask the bot"),
                self.dialogs.ask_for_a_defence,
                _("The bot places the guards and scripts their patrols afresh."),
                too_large,
            ),
        ]
        row = pygame.Rect(panel.x, panel.y + layout.px(96), panel.width, layout.px(32))
        return [*script, *self.timeline.controls(layout, panel), *flow(helpers, row, layout)]

    def main_button(self) -> Button:
        site = self.session.view.site
        unlaid = site.trap_lots.tokens + site.strip_lots.tokens - len(site.traps) - len(site.strips)
        warnings = [
            ngettext(
                "{count} trap or strip is paid for, but not laid.",
                "{count} traps or strips are paid for, but not laid.",
                unlaid,
            )
        ] * (unlaid > 0)
        return Button(
            "ready",
            _("The defence is ready"),
            partial(self.dialogs.confirm, warnings, partial(self.session.give, Ready())),
            main=True,
        )

    def draw_panel(self, surface: pygame.Surface, layout: Layout, panel: pygame.Rect) -> None:
        self.timeline.draw_panel(surface, layout, panel)
        y = panel.y + layout.px(133)
        for note in self.gap_finder.verdict(self.session.view):
            y = text_drawing.paragraph(surface, note.text, layout.px(13), note.colour, panel.clip(panel.move_to(y=y)))

    def pick_group(self, group: str) -> None:
        self.figure, self._waypoint, self._tool = self.session.view.groups[group].members[0], None, "go"
        self.group = group

    def pick_next(self) -> Point | None:
        if group := self._group:
            groups = list(self.session.view.groups)
            self.pick_group(groups[(groups.index(group.id) + 1) % len(groups)])
        return self.place

    # The table

    def draw(self, pen: Pen) -> None:
        if self.timeline.heat:
            self.timeline.draw(pen)
            table = sandbox(self.scene())
            draw_zones(pen, table)
            for name, way in self._routes.ways(table).items():
                draw_route(pen, table, table.groups[name], name == self.group, way)
            draw_figures(pen, table, self.figure)
        if gap := self.gap_finder.gap(self.session.view):
            draw_gap(pen, gap)
        if group := self._group:
            stops = self._stops(group)
            for stop, arrival in zip(stops[1:], self.timeline.arrivals(group.id), strict=False):
                pen.text(_("round {round}", round=arrival), stop, palette.PAPER, 11, -pen.layout.px(18))
            if self._waypoint is not None:
                pen.ring(palette.BRASS, stops[self._waypoint], pen.layout.px(15) / pen.camera.zoom, 3)

    def _waypoint_at(self, cursor: Cursor) -> int | None:
        stops = self._stops(self._group) if self._group else []
        return next((n for n in reversed(range(len(stops))) if stops[n].within(cursor.slack, cursor.at)), None)

    def _order_for(self, cursor: Cursor) -> Order | None:
        group, table, at = self._group, self.table, rounded(cursor.at)
        if self._tool == "trap":
            return PlaceTrap(at)
        if self._tool == "strip":
            return PlaceStrip(self._anchor, Point(*at.xy)) if self._anchor else None
        if group is None:
            return None
        if self._tool == "go":
            to = way_for(
                table,
                table.members(group)[0],
                self.room_for(table.members(group)[0], cursor.at),
                self._stops(group)[-1],
            )[-1]
            return SetPatrol(group.id, script_edits.with_waypoint(group.script, rounded(to)))
        if self._tool == "shift":
            to = self.room_for(table.members(group)[0], cursor.at)
            return SetPatrol(group.id, script_edits.with_waypoint_moved(group.script, self._waypoint or 1, to))
        figure = table.figures[self.figure or ""]
        bearing = float(round(self._pivot(group).bearing(at) / 15) * 15 % 360)
        if self._tool == "turn":
            return Place(figure.id, figure.at, bearing)
        step = Face(bearing) if self._tool == "face" else Sweep((bearing - 45) % 360, (bearing + 45) % 360)
        return SetPatrol(group.id, script_edits.with_step(group.script, self._waypoint or 0, step))

    def _pivot(self, group: Group) -> Point:
        return (
            self.table.figures[self.figure or ""].at
            if self._tool == "turn"
            else self._stops(group)[self._waypoint or 0]
        )

    def order_on_drop(self, figure: Figure, cursor: Cursor) -> Order:
        if self.is_own(cursor.under) and (group := self.table.figures[cursor.under].group) != figure.group:
            return Regroup(figure.id, group)
        return super().order_on_drop(figure, cursor)

    def hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        group, table = self._group, self.table
        if self.carried or (self._tool == "go" and cursor.under):
            joining = self.carried and isinstance(self.order_on_drop(table.figures[self.carried], cursor), Regroup)
            return super().hover(pen, cursor) or ([Note(_("Join this group"))] if joining else [])
        if self._tool == "go" and self._waypoint_at(cursor) is not None:
            return [Note(_("Drag to face, or with Shift to move it; right-click to wait, sweep or remove."))]
        if self.timeline.heat and self._tool == "go":
            return [Note(self.timeline.heat_at(cursor.at))]
        order, notes = self._order_for(cursor), []
        if isinstance(order, PlaceTrap):
            draw_trap(pen, order.at)
        elif isinstance(order, PlaceStrip):
            draw_strip(pen, (order.start, order.start.ahead(order.start.bearing(order.towards), STRIP_LENGTH)))
        elif group and isinstance(order, SetPatrol) and self._tool == "go":
            way = way_for(
                table,
                table.members(group)[0],
                script_edits.waypoints(order.script, group.start)[-1],
                self._stops(group)[-1],
            )
            pen.dashes(palette.PAPER, way, 2)
            pen.dot(palette.PAPER, way[-1])
            notes = [Note(_("Add a waypoint, {far} farther on", far=terms.inches(length(way))))]
        elif group and order:
            pen.dashes(palette.PAPER, [self._pivot(group), cursor.at], 2)
        return [Note(refusal, palette.AMBER)] if order and (refusal := self.refusal(order)) else notes

    def click(self, cursor: Cursor) -> None:
        if self._tool == "go" and self.is_own(cursor.under):
            self.figure, self._waypoint = cursor.under, None
        elif self._tool == "go" and (waypoint := self._waypoint_at(cursor)) is not None:
            self._waypoint = waypoint
        elif self._tool == "strip" and self._anchor is None:
            self._anchor = rounded(cursor.at)
        elif (order := self._order_for(cursor)) and self._give(order):
            site = self.session.view.site
            self._waypoint = None if self._tool == "go" else self._waypoint
            self._tool, self._anchor = (
                "trap" if self._tool == "trap" and len(site.traps) < site.trap_lots.tokens else "go",
                None,
            )

    def right_click(self, cursor: Cursor) -> None:
        if self.is_own(cursor.under):
            self.figure, self._waypoint, self._tool = cursor.under, 0, "go"
        elif (waypoint := self._waypoint_at(cursor)) is not None:
            self._waypoint, self._tool = waypoint, "go"
        elif not self.refusal(lift := Lift(Point(*rounded(cursor.at).xy))):
            self._give(lift)
        else:
            self.cancel()

    def grab(self, cursor: Cursor) -> bool:
        self.timeline.time = 0.0
        if super().grab(cursor):
            self._waypoint = None
            return True
        if (waypoint := self._waypoint_at(cursor)) is not None:
            self._waypoint, self._tool = waypoint, "shift" if cursor.shift and waypoint else "face"
        return waypoint is not None

    def drop(self, cursor: Cursor) -> None:
        if self.carried is None and cursor.on_the_table:
            self.click(cursor)
        super().drop(cursor)

    def let_go(self) -> None:
        self.carried, self._tool = None, "go"

    def cancel(self) -> bool:
        busy = self._tool != "go" or self._waypoint is not None
        self._tool, self._waypoint, self._anchor = "go", None, None
        return busy
