"""The set-up: the antagonist redraws patrols by clicking waypoints."""

from enum import Enum, auto
from functools import partial

from commandos.core.language import N_, _
from commandos.geometry.plane import Point, length
from commandos.mission.foresight import foresee
from commandos.mission.orders import Ready, SetPatrol
from commandos.mission.rules.file import way_for
from commandos.mission.script import Back, Face, Go, Loop, Script, Step, Sweep, Wait
from commandos.mission.state import Figure, Group
from commandos.mission.wording.terms import inches
from commandos.ui import palette
from commandos.ui.board.pen import Pen
from commandos.ui.modes.mode import Note
from commandos.ui.sitting import Sitting
from commandos.ui.widgets import Button


class Tool(Enum):
    GO = auto()
    FACE = auto()
    SWEEP = auto()


_TOOLS = {
    Tool.GO: (N_("Waypoint"), N_("Click the table to add a waypoint. Right-click takes the last step back.")),
    Tool.FACE: (N_("Face"), N_("Click in the direction that the group should face.")),
    Tool.SWEEP: (N_("Sweep"), N_("Click the middle of the quarter circle that the group should sweep.")),
}
_SWEEP_TURNS = 4  # there and back


class Routes:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self.figure: str | None = None
        self.group: str | None = next(iter(sitting.view.groups), None)
        self._tool = Tool.GO

    @property
    def _group(self) -> Group:
        assert self.group
        return self._sitting.view.groups[self.group]

    @property
    def _stock(self) -> Script:
        return next(posting.patrol for posting in self._sitting.view.scenario.groups if posting.id == self.group)

    def _parts(self) -> tuple[list[Step], list[Step]]:
        """The steps, and the `loop` or `back` that ends them."""
        script = self._group.script
        cut = len(script.steps) - script.repeats
        return list(script.steps[:cut]), list(script.steps[cut:])

    def _set(self, *steps: Step) -> None:
        self._sitting.give(SetPatrol(self._group.id, Script(steps)))

    def _with(self, step: Step) -> Script:
        steps, ending = self._parts()
        if steps and isinstance(last := steps[-1], Sweep) and last.turns is None:
            steps[-1] = Sweep(last.first, last.last, _SWEEP_TURNS)  # or the new step would never be reached
        elif steps and isinstance(last := steps[-1], Wait) and isinstance(step, Wait):
            steps, step = steps[:-1], Wait(last.turns + step.turns)
        if isinstance(step, Go) and not steps and not ending:
            ending = [Loop()]
        elif isinstance(step, Sweep) and ending:
            step = Sweep(step.first, step.last, _SWEEP_TURNS)
        return Script((*steps, step, *ending))

    def _end_with(self, *ending: Step) -> None:
        steps = self._parts()[0]
        if ending and steps and isinstance(last := steps[-1], Sweep) and last.turns is None:
            steps[-1] = Sweep(last.first, last.last, _SWEEP_TURNS)
        self._set(*steps, *ending)

    @property
    def _last_stop(self) -> Point:
        return next((step.to for step in reversed(self._group.script.steps) if isinstance(step, Go)), self._group.start)

    def _step_for(self, point: Point) -> Step:
        if self._tool is Tool.GO:
            leader = self._sitting.table.members(self._group)[0]
            room = self._sitting.table.terrain.floor(leader.radius).nearest_room(point, reached_from=self._last_stop)
            return Go(Point(round(room.x, 1), round(room.y, 1)))
        bearing = round(self._last_stop.bearing(point) / 15) * 15 % 360
        return Face(bearing) if self._tool is Tool.FACE else Sweep((bearing - 45) % 360, (bearing + 45) % 360)

    def instruction(self) -> str:
        return _(_TOOLS[self._tool][1]) if self.group else ""

    def buttons(self) -> list[Button]:
        if self.group is None:
            return []
        steps, ending = self._parts()
        empty = None if steps else _("This patrol has no step yet.")
        untouched = _("This is the mission’s own patrol.") if self._group.script == self._stock else None
        tools = [
            Button(tool.name.lower(), _(label), partial(setattr, self, "_tool", tool), _(hint), lit=tool is self._tool)
            for tool, (label, hint) in _TOOLS.items()
        ]
        return [
            Button("clear", _("New route"), self._set, _("Rub out this patrol, to draw another."), empty, key="n"),
            *tools,
            Button(
                "wait", _("Wait"), lambda: self._set(*self._with(Wait(1)).steps), _("Stand still for one more turn.")
            ),
            Button(
                "loop",
                _("Loop"),
                partial(self._end_with, Loop()),
                _("At the end, go to the start and repeat."),
                empty,
                lit=ending == [Loop()],
            ),
            Button(
                "back",
                _("There and back"),
                partial(self._end_with, Back()),
                _("At the end, retrace the route and repeat."),
                empty,
                lit=ending == [Back()],
            ),
            Button("once", _("Once"), self._end_with, _("At the end, stand still."), empty, lit=not ending),
            Button("undo", _("Take back"), self.cancel, _("Remove the last step."), empty, key="backspace"),
            Button(
                "stock",
                _("Restore"),
                lambda: self._set(*self._stock.steps),
                _("Go back to the mission’s own patrol."),
                untouched,
            ),
        ]

    def main_button(self) -> Button:
        return Button("ready", _("Start the mission"), lambda: self._sitting.give(Ready()), key="return", main=True)

    def pick_group(self, group: str) -> None:
        self.group, self._tool = group, Tool.GO

    def pick_next(self) -> None:
        if self.group:
            groups = list(self._sitting.view.groups)
            self.pick_group(groups[(groups.index(self.group) + 1) % len(groups)])

    def hover(self, pen: Pen, point: Point, under: Figure | None) -> list[Note]:
        if under and under.group and under.group != self.group:
            return [Note(_("Script this group: {group}", group=self._sitting.view.groups[under.group]))]
        if self.group is None:
            return []
        step, here = self._step_for(point), self._last_stop
        if refusal := foresee(self._sitting.view, SetPatrol(self.group, self._with(step))).refusal:
            return [Note(refusal, palette.AMBER)]
        if not isinstance(step, Go):
            pen.dashes(palette.PAPER, [here, point], 2)
            return []
        table = self._sitting.table
        way = way_for(table, table.members(self._group)[0], step.to, start=here)
        pen.dashes(palette.PAPER, way, 2)
        pen.dot(palette.PAPER, step.to)
        return [Note(_("Add a waypoint, {far} farther on", far=inches(length(way))))]

    def click(self, point: Point, under: Figure | None) -> None:
        if under and under.group and under.group != self.group:
            self.pick_group(under.group)
        elif self.group:
            self._set(*self._with(self._step_for(point)).steps)
            self._tool = Tool.GO

    def cancel(self) -> None:
        if self._tool is not Tool.GO:
            self._tool = Tool.GO
        elif self.group:
            steps, ending = self._parts()
            self._set(*steps[:-1], *(ending if steps[:-1] else ()))
