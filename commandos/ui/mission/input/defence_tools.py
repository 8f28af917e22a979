"""What a click or a drag on the table does while the defence is set up: one class for each tool."""

from abc import ABC, abstractmethod

from attrs import evolve

from commandos.engine.i18n import N_, _
from commandos.games.mission.orders import Order
from commandos.games.mission.props import STRIP_LENGTH
from commandos.games.mission.queries.blind_checks import blind_checks_on
from commandos.games.mission.rules.set_up import Place, PlaceStrip, PlaceTrap, SetPatrol
from commandos.games.mission.sentries import script_edits
from commandos.games.mission.sentries.checks import Thing, things
from commandos.games.mission.sentries.formation import way_for
from commandos.games.mission.sentries.script import Check, DoorState, Face, Guard, Script, SetDoor, Sort, Step, Sweep
from commandos.games.mission.text import terms
from commandos.games.mission.text.scripts import ScriptWords
from commandos.geometry.plane import Point, length
from commandos.ui.art.emblems import Emblem
from commandos.ui.game.renderer import Cursor
from commandos.ui.mission.input.deployment import rounded
from commandos.ui.mission.input.script_editor import ScriptEditor
from commandos.ui.mission.render.blind_checks import warning
from commandos.ui.mission.render.patrol_routes import caption, draw_sweep
from commandos.ui.mission.render.props import draw_strip, draw_trap
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.pen import Pen

_NOTCH = 15  # degrees


def _bearing(pivot: Point, cursor: Cursor) -> float:
    """To the degree with Shift."""
    notch = 1 if cursor.shift else _NOTCH
    return float(round(pivot.bearing(cursor.at) / notch) * notch % 360)


class Tool(ABC):
    INSTRUCTION: str

    def __init__(self, editor: ScriptEditor) -> None:
        self.editor = editor

    @abstractmethod
    def order(self, cursor: Cursor) -> Order | None:
        """That a click here would give."""

    @abstractmethod
    def preview(self, pen: Pen, cursor: Cursor) -> list[Note]: ...

    def choices(self) -> list[Point]:
        """What may be clicked, if not anywhere."""
        return []

    def use(self, cursor: Cursor) -> bool:
        """True once the tool has done its work."""
        return (order := self.order(cursor)) is not None and self.editor.give(order)

    def grab(self, cursor: Cursor) -> bool:
        """Whether a drag from here is the tool's, rather than a pan."""
        return False

    def carry(self, cursor: Cursor) -> None:
        """The mouse has moved."""
        return


class _WaypointTool(Tool):
    def _spot(self, cursor: Cursor) -> Point:
        return self.editor.mode.room_for(self.editor.leader, cursor.at)

    def _draw_ways(self, pen: Pen, cursor: Cursor, stops: list[Point]) -> None:
        for stop in stops:
            pen.dashes(palette.PAPER, way_for(self.editor.table, self.editor.leader, self._spot(cursor), stop), 2)
        pen.dot(palette.PAPER, self._spot(cursor))


class AddWaypoint(_WaypointTool):
    INSTRUCTION = N_(
        "Click the table to add a waypoint. Right-click a waypoint or a guard to say what is done there. Drag either to move it."
    )

    def _way(self, cursor: Cursor) -> tuple[Point, ...]:
        return way_for(self.editor.table, self.editor.leader, self._spot(cursor), self.editor.stops[-1])

    def order(self, cursor: Cursor) -> Order:
        return self.editor.order(script_edits.with_waypoint(self.editor.script, rounded(self._way(cursor)[-1])))

    def preview(self, pen: Pen, cursor: Cursor) -> list[Note]:
        pen.dashes(palette.PAPER, way := self._way(cursor), 2)
        pen.dot(palette.PAPER, way[-1])
        return [Note(_("Add a waypoint, {far} farther on", far=terms.inches(length(way))))]


class MoveWaypoint(_WaypointTool):
    INSTRUCTION = N_("Drop the waypoint at its new place.")

    def __init__(self, editor: ScriptEditor, waypoint: int) -> None:
        super().__init__(editor)
        self._waypoint = waypoint

    def order(self, cursor: Cursor) -> Order:
        return self.editor.order(
            script_edits.with_waypoint_moved(self.editor.script, self._waypoint, self._spot(cursor))
        )

    def preview(self, pen: Pen, cursor: Cursor) -> list[Note]:
        self._draw_ways(pen, cursor, self.editor.stops[self._waypoint - 1 : self._waypoint + 2 : 2])
        return []


class InsertWaypoint(_WaypointTool):
    INSTRUCTION = MoveWaypoint.INSTRUCTION

    def __init__(self, editor: ScriptEditor, after: int) -> None:
        super().__init__(editor)
        self._after = after

    def order(self, cursor: Cursor) -> Order:
        return self.editor.order(
            script_edits.with_waypoint_inserted(self.editor.script, self._after, self._spot(cursor))
        )

    def preview(self, pen: Pen, cursor: Cursor) -> list[Note]:
        self._draw_ways(pen, cursor, self.editor.stops[self._after : self._after + 2])
        return []


class GuardAPlace(_WaypointTool):
    INSTRUCTION = N_("Click the place that the group should guard once it is in Alerte.")

    def order(self, cursor: Cursor) -> Order:
        return SetPatrol(self.editor.group_id, evolve(self.editor.group.script, on_alerte=Guard(self._spot(cursor))))

    def preview(self, pen: Pen, cursor: Cursor) -> list[Note]:
        pen.badge(Emblem.SHIELD, palette.RED, self._spot(cursor), 10)
        return []


class _StepTool(Tool):
    """It adds a step after the picked one."""

    @abstractmethod
    def step(self, cursor: Cursor) -> Step | None: ...

    def order(self, cursor: Cursor) -> Order | None:
        return self.editor.order(self.editor.with_step(step)) if (step := self.step(cursor)) else None

    def use(self, cursor: Cursor) -> bool:
        return (step := self.step(cursor)) is not None and self.editor.add(step)

    def preview(self, pen: Pen, cursor: Cursor) -> list[Note]:
        pen.dashes(palette.PAPER, [self.editor.place, cursor.at], 2)
        return [Note(caption(self.editor.table, step))] if (step := self.step(cursor)) else []


class FaceTowards(_StepTool):
    INSTRUCTION = N_("Click in the direction that the group should face.")

    def step(self, cursor: Cursor) -> Step:
        return Face(_bearing(self.editor.place, cursor))

    def grab(self, cursor: Cursor) -> bool:
        return True


class SweepAnArc(_StepTool):
    INSTRUCTION = N_("Drag round the waypoint, from one edge of the arc to the other. Or click each edge.")

    def __init__(self, editor: ScriptEditor) -> None:
        super().__init__(editor)
        self._edge: float | None = None
        self._turned = 0.0  # from that edge, clockwise, as the mouse has gone round

    def grab(self, cursor: Cursor) -> bool:
        if self._edge is None:
            self._edge = _bearing(self.editor.place, cursor)
        return True

    def carry(self, cursor: Cursor) -> None:
        if self._edge is not None:
            self._turned += (_bearing(self.editor.place, cursor) - self._edge - self._turned + 180) % 360 - 180

    def step(self, cursor: Cursor) -> Sweep | None:
        self.carry(cursor)
        if self._edge is None or not self._turned:
            return None
        last = self._edge + max(-360.0, min(360.0, self._turned))
        return Sweep(self._edge % 360, last % 360, anticlockwise=self._turned < 0)

    def use(self, cursor: Cursor) -> bool:
        self.grab(cursor)
        return super().use(cursor)

    def preview(self, pen: Pen, cursor: Cursor) -> list[Note]:
        pivot = self.editor.place
        reach = max(pivot.distance(cursor.at), 1.0)
        if not (sweep := self.step(cursor)):
            return super().preview(pen, cursor)
        fan = [pivot.ahead(sweep.first + sweep.sign * sweep.arc * n / 36, reach).xy for n in range(37)]
        pen.area(palette.PAPER, 70, [pivot.xy, *fan], 1)
        draw_sweep(pen, palette.PAPER, pivot, sweep, reach)
        return [Note(_("An arc of {degrees}°", degrees=round(sweep.arc)))]


class _ThingTool(_StepTool):
    @abstractmethod
    def _things(self) -> list[Thing]: ...

    def choices(self) -> list[Point]:
        return [each.at for each in self._things()]

    def _thing_at(self, cursor: Cursor) -> Thing | None:
        """A group is also picked by any of its men."""
        under = self.editor.table.figures.get(cursor.under)
        near = [each for each in self._things() if each.at.within(max(1.0, 1.5 * cursor.slack), cursor.at)]
        his = [each for each in self._things() if under and each.sort is Sort.GROUP and each.id == under.group]
        return min(his or near, key=lambda each: each.at.distance(cursor.at), default=None)


class HandleADoor(_ThingTool):
    INSTRUCTION = N_("Click one of the ringed doors. The group will go there, and leave it open, shut or locked.")

    def __init__(self, editor: ScriptEditor, state: DoorState = DoorState.SHUT) -> None:
        super().__init__(editor)
        self.state = state

    def _things(self) -> list[Thing]:
        terrain, any_door = self.editor.table.scenario.terrain, self.state is not DoorState.LOCK
        doors = (each for each in things(self.editor.table) if each.sort is Sort.DOOR)
        return [door for door in doors if any_door or terrain[door.number].locked]

    def step(self, cursor: Cursor) -> Step | None:
        return SetDoor(self.state, rounded(door.at)) if (door := self._thing_at(cursor)) else None


class CheckAThing(_ThingTool):
    INSTRUCTION = N_("Click what the group should check from here: a ringed item, captive, door, light or group.")

    def _things(self) -> list[Thing]:
        return [
            each for each in things(self.editor.table) if (each.sort, each.id) != (Sort.GROUP, self.editor.group_id)
        ]

    def step(self, cursor: Cursor) -> Step | None:
        if (thing := self._thing_at(cursor)) is None:
            return None
        shared = sum(each.id == thing.id for each in things(self.editor.table)) > 1
        return Check(thing.id, thing.sort if shared else None)

    def preview(self, pen: Pen, cursor: Cursor) -> list[Note]:
        notes, editor = super().preview(pen, cursor), self.editor
        if (step := self.step(cursor)) is None:
            return notes
        group = evolve(editor.group, script=editor.order(editor.with_step(step)).script)
        view = editor.mode.session.view
        written = ScriptWords(view.scenario, view.group_names).shown(Script((step,)))
        blind = blind_checks_on(editor.table, group, editor.route)
        return [
            *notes,
            Note(_("In the script: {step}", step=written), palette.FADED),
            *(
                Note(warning(editor.table, each), palette.AMBER)
                for each in blind
                if each.number == len(editor.done_so_far)
            ),
        ]


class TurnAGuard(Tool):
    INSTRUCTION = N_("Click in the direction that this guard should face at the start.")

    def order(self, cursor: Cursor) -> Place:
        figure = self.editor.table.figures[self.editor.mode.figure or ""]
        return Place(figure.id, figure.at, _bearing(figure.at, cursor))

    def preview(self, pen: Pen, cursor: Cursor) -> list[Note]:
        pen.dashes(palette.PAPER, [self.order(cursor).at, cursor.at], 2)
        return []


class LayTraps(Tool):
    INSTRUCTION = N_("Click to lay a trap. Right-click a trap or a strip to lift it.")

    def order(self, cursor: Cursor) -> Order:
        return PlaceTrap(rounded(cursor.at))

    def preview(self, pen: Pen, cursor: Cursor) -> list[Note]:
        draw_trap(pen, rounded(cursor.at))
        return []

    def use(self, cursor: Cursor) -> bool:
        return super().use(cursor) and len((site := self.editor.table.site).traps) >= site.trap_lots.tokens


class LayAStrip(Tool):
    INSTRUCTION = N_("Click one end of the strip, then in the direction of the other.")
    _end: Point | None = None

    def order(self, cursor: Cursor) -> Order | None:
        return PlaceStrip(self._end, Point(*rounded(cursor.at).xy)) if self._end else None

    def preview(self, pen: Pen, cursor: Cursor) -> list[Note]:
        if end := self._end:
            draw_strip(pen, (end, end.ahead(end.bearing(cursor.at), STRIP_LENGTH)))
        return []

    def use(self, cursor: Cursor) -> bool:
        if self._end:
            return super().use(cursor)
        self._end = rounded(cursor.at)
        return False
