"""The buttons under the table while the defence is set up: those of a route, or those of the picked waypoint."""

from collections.abc import Callable
from functools import partial

from attrs import evolve

from commandos.engine.i18n import N_, _
from commandos.games.mission.gear import Gear
from commandos.games.mission.rules.set_up import Regroup
from commandos.games.mission.sentries import script_edits
from commandos.games.mission.sentries.script import (
    LONGEST_WAIT,
    MAIN,
    MOST_ROUTES,
    Back,
    DoorState,
    Go,
    Lie,
    Loop,
    Quarter,
    Scope,
    Script,
    Stand,
    Sweep,
    Wait,
    Watch,
)
from commandos.ui.mission.input.defence_tools import (
    AddWaypoint,
    CheckAThing,
    FaceTowards,
    HandleADoor,
    LayAStrip,
    LayTraps,
    SweepAnArc,
    Tool,
    TurnAGuard,
)
from commandos.ui.mission.input.script_editor import ScriptEditor
from commandos.ui.mission.render.blind_checks import blind_checks_of, warning
from commandos.ui.mission.render.patrol_routes import route_label
from commandos.ui.toolkit.widgets import Button

_QUARTERS = {
    Quarter.REAR: N_("Behind"),
    Quarter.LEFT: N_("To the left"),
    Quarter.RIGHT: N_("To the right"),
    Quarter.FRONT: N_("Ahead"),
}
_DOORS = {DoorState.OPEN: N_("Leave it open"), DoorState.SHUT: N_("Shut it"), DoorState.LOCK: N_("Lock it")}
_AT_A_WAYPOINT = N_(
    "Add what the group does here. A new step goes after the lit one; click any in the list to pick it."
)
_REAR_GUARD = N_("From here on, the last man of the group watches one side, walking or halted.")


class DefenceBar:
    """It holds the tool that the buttons have put in the player's hand."""

    def __init__(self, editor: ScriptEditor, open_the_orders: Callable[[], object]) -> None:
        self.editor, self._open_the_orders = editor, open_the_orders
        self.put_down()

    def put_down(self) -> None:
        self.tool: Tool = AddWaypoint(self.editor)
        self._choosing_a_side = False

    @property
    def is_free(self) -> bool:
        """Whether no particular tool is in hand."""
        return isinstance(self.tool, AddWaypoint)

    def cancel(self) -> bool:
        """One level at a time. False if there was nothing to cancel."""
        in_hand, picked = self._choosing_a_side or not self.is_free, self.editor.number is not None
        self.put_down()
        if not in_hand:
            self.editor.pick_step(None)
        return in_hand or picked

    @property
    def warning(self) -> str:
        """About the lit step."""
        editor = self.editor
        lit = (editor.group_id, editor.route, editor.number) if self.is_free and not self._choosing_a_side else None
        blind = (each for each in blind_checks_of(editor.table) if (each.group, each.route, each.number) == lit)
        return next((warning(editor.table, each) for each in blind), "")

    def instruction(self) -> str:
        if self.is_free and self.editor.number is not None:
            return _(_REAR_GUARD if self._choosing_a_side else _AT_A_WAYPOINT)
        return _(self.tool.INSTRUCTION)

    def buttons(self) -> list[Button]:
        cancel = Button("cancel", _("Cancel"), self.put_down)
        if self.editor.number is None:
            return [*self._tabs(), *self._route_buttons(), *self._guard_buttons()]
        if isinstance(self.tool, HandleADoor):
            return [*map(partial(self._door_button, self.tool), _DOORS), cancel]
        if self._choosing_a_side:
            return [
                *(
                    Button(f"watch_{side}", _(label), partial(self._watch, side), main=side is Quarter.REAR)
                    for side, label in _QUARTERS.items()
                ),
                cancel,
            ]
        return [*self._step_buttons(), *self._picked_step_buttons()]

    def _button(
        self,
        name: str,
        label: str,
        change: Callable[[], object],
        hint: str,
        why_not: str | None = None,
        lit: bool = False,
    ) -> Button:
        """A tool that was taken up for the script as it stood is put down."""

        def press() -> None:
            self.put_down()
            change()

        return Button(name, label, press, hint, why_not, lit=lit)

    def _tool_button(self, name: str, label: str, kind: type[Tool], why_not: str | None = None) -> Button:
        lit = isinstance(self.tool, kind)
        take_up = partial(setattr, self, "tool", (AddWaypoint if lit else kind)(self.editor))
        return Button(name, label, take_up, "" if lit else _(kind.INSTRUCTION), why_not, lit=lit)

    # A route

    def _tabs(self) -> list[Button]:
        editor, script = self.editor, self.editor.group.script
        hint = _("Draw this route, and see it on the timeline and the heat map.")
        tabs = [
            self._button(
                f"route_{name}", route_label(name), partial(editor.pick_route, name), hint, lit=name == editor.route
            )
            for name in script.route_names
        ]
        if len(script.routes) < MOST_ROUTES:
            hint = _("Another route, which a standing order or the captain can send the group on.")
            tabs.append(self._button("add_route", _("+ Route"), editor.add_route, hint))
        hint = _("What the group does when it turns Attentif, from a given round, and in Alerte.")
        return [*tabs, self._button("orders", _("Standing orders"), self._open_the_orders, hint)]

    def _route_buttons(self) -> list[Button]:
        editor, (steps, ending) = self.editor, script_edits.parts(self.editor.script)
        empty = None if steps else _("This patrol has no step yet.")
        endings = (
            ("loop", _("Loop"), _("At the end, go to the start and repeat."), Loop()),
            ("back", _("There and back"), _("At the end, retrace the route and repeat."), Back()),
            ("once", _("Once"), _("At the end, stand still."), None),
        )
        clear = partial(editor.set_route, Script())
        return [
            self._button("clear", _("New route"), clear, _("Rub out this patrol, to draw another."), empty),
            *(
                self._button(
                    name,
                    label,
                    partial(editor.set_route, script_edits.ended(editor.script, end)),
                    hint,
                    empty,
                    lit=bool(steps) and ending == ([end] if end else []),
                )
                for name, label, hint, end in endings
            ),
        ]

    def _guard_buttons(self) -> list[Button]:
        editor, site = self.editor, self.editor.table.site
        if editor.route != MAIN:
            hint = _("With the standing orders that name it.")
            return [self._button("remove_route", _("Delete this route"), editor.remove_route, hint)]
        traps, strips = site.trap_lots.tokens - len(site.traps), site.strip_lots.tokens - len(site.strips)
        alone = _("He is already on his own.") if len(editor.group.members) == 1 else None
        detach = partial(editor.give, Regroup(editor.mode.figure or ""))
        return [
            self._tool_button("turn", _("Turn him"), TurnAGuard),
            self._button("split", _("Detach"), detach, _("Make this guard a group of his own."), alone),
            editor.mode.shop_button(),
            *[self._tool_button("trap", _("Traps: {count}", count=traps), LayTraps)] * (traps > 0),
            *[self._tool_button("strip", _("Strips: {count}", count=strips), LayAStrip)] * (strips > 0),
        ]

    # A waypoint

    def _step_buttons(self) -> list[Button]:
        editor, men = self.editor, self.editor.table.members(self.editor.group)
        no_scope = None if any(Gear.SCOPE in man.gear for man in men) else _("He has no scope. The shop sells them.")
        no_door = None if HandleADoor(editor).choices() else _("There is no door on this table.")
        nothing = None if CheckAThing(editor).choices() else _("There is nothing to check on this table.")
        alone = None if men[1:] else _("It takes a group of two men or more.")
        postures = [step for step in editor.done_so_far if isinstance(step, Lie | Stand | Go)]
        posture = (
            self._button("stand", _("Stand up"), partial(editor.add, Stand()), _("The group also gets up to walk."))
            if postures[-1:] == [Lie()]
            else self._button(
                "lie", _("Lie down"), partial(editor.add, Lie()), _("Lying, it sees only those who could see it.")
            )
        )
        return [
            self._button("wait", _("Wait"), partial(editor.add, Wait(1)), _("Stand still for one more turn.")),
            self._tool_button("face", _("Face"), FaceTowards),
            self._tool_button("sweep", _("Sweep"), SweepAnArc),
            self._tool_button("check", _("Check"), CheckAThing, nothing),
            self._tool_button("door", _("Door"), HandleADoor, no_door),
            self._button(
                "watch", _("Rear guard"), partial(setattr, self, "_choosing_a_side", True), _(_REAR_GUARD), alone
            ),
            self._button(
                "scope",
                _("Scope"),
                partial(editor.add, Scope(1)),
                _("Stand still for a turn, seeing 8″ farther."),
                no_scope,
            ),
            posture,
        ]

    def _picked_step_buttons(self) -> list[Button]:
        editor, step = self.editor, self.editor.step
        hint = _("The lit step. A waypoint takes with it all that is done there.")
        return [
            self._button("remove", _("Remove"), editor.remove, hint, None if step else _("Nothing is done here yet.")),
            evolve(self._button("done", _("Done"), partial(editor.pick_step, None), ""), main=True),
            *(self._length_buttons(step) if isinstance(step, Wait | Sweep) else ()),
        ]

    def _length_buttons(self, step: Wait | Sweep) -> list[Button]:
        editor, hint = self.editor, _("How long the lit step lasts.")
        turns = script_edits.there_and_back(step) if isinstance(step, Sweep) and not step.turns else step.turns or 1
        limit = _("A step lasts from 1 to {limit} turns.", limit=LONGEST_WAIT)
        buttons = [
            self._button(
                name,
                label,
                partial(editor.replace, evolve(step, turns=to)),
                hint,
                None if 1 <= to <= LONGEST_WAIT else limit,
            )
            for name, label, to in (("shorter", _("−1 turn"), turns - 1), ("longer", _("+1 turn"), turns + 1))
        ]
        if isinstance(step, Sweep) and editor.done_so_far == editor.script.steps:
            toggle = partial(editor.replace, evolve(step, turns=None if step.turns else turns))
            buttons.append(self._button("endless", _("For ever"), toggle, hint, lit=not step.turns))
        return buttons

    def _door_button(self, held: HandleADoor, state: DoorState) -> Button:
        tool = HandleADoor(self.editor, state)
        why_not = None if tool.choices() else _("No door on this table has a lock.")
        return Button(
            f"door_{state}",
            _(_DOORS[state]),
            partial(setattr, self, "tool", tool),
            "",
            why_not,
            lit=held.state is state,
        )

    def _watch(self, quarter: Quarter) -> None:
        self.put_down()
        self.editor.add(Watch(self.editor.table.members(self.editor.group)[-1].id, quarter))
