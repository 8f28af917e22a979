"""The turn of a group that is not in Alerte. The machine calls the handler of what the group is doing."""

from collections.abc import Iterator, Mapping

from attrs import frozen

from commandos.engine.events import Event
from commandos.engine.i18n import N_, _
from commandos.engine.log import Line
from commandos.games.mission.events import Names
from commandos.games.mission.gear import Gear
from commandos.games.mission.rules import movement_cost, movement_steps
from commandos.games.mission.rules.movement import take_posture
from commandos.games.mission.sentries import checks, door_duty, routes
from commandos.games.mission.sentries.formation import follow, step_aside, way_for
from commandos.games.mission.sentries.script import (
    HOMEWARD,
    Check,
    DoorState,
    Face,
    Go,
    Lie,
    Quarter,
    Scope,
    SetDoor,
    Stand,
    Step,
    Sweep,
    Wait,
    Watch,
)
from commandos.games.mission.sentries.vigilance import GroupModel
from commandos.games.mission.state import INVESTIGATING, Activity, Command, Figure, Gait, Group, Vigilance
from commandos.games.mission.table import Table
from commandos.geometry.plane import EPSILON, Path, Point, length, split

SWEEP_A_TURN = 45.0
NEAR_THE_NOISE = 1.0
_SHORTEST_LAP = 1.0  # a script that goes nowhere is not repeated within a turn

_INVESTIGATING = {
    Activity.GOING: N_("{group} runs towards the noise."),
    Activity.LOOKING: N_("{group} looks all round."),
    Activity.RETURNING: N_("{group} goes back to its duty."),
}


@frozen
class Investigated(Event):
    group: str
    stage: Activity

    def line(self, view: Names) -> Line:
        return Line(_(_INVESTIGATING[self.stage], group=view.group_names[self.group]))


@frozen
class Scoped(Event):
    """A sentry puts his eye to his scope, or takes it away as his turn begins."""

    group: str
    scoping: bool


class PatrolTurn(GroupModel):
    """One group's scripted turn. Each step says whether the turn goes on after it."""

    def __init__(self, table: Table, group: Group) -> None:
        super().__init__(table, group)
        self.file = [sentry for sentry in table.members(group) if sentry.able]
        self.haste = 2 if group.state is Vigilance.ATTENTIF else 1
        self._set_the_pace()
        self.spent = 0.0

    def _set_the_pace(self) -> None:
        self.gait = Gait.RUN if self.haste == 2 or self.group.activity is Activity.GOING else Gait.WALK
        self.pace = min((movement_cost.pace(sentry, self.gait) for sentry in self.file), default=0.0)

    @property
    def _rear_guard(self) -> Figure | None:
        last = self.file[-1]
        return last if last.watches and len(self.file) > 1 and self.group.activity not in INVESTIGATING else None

    def play(self) -> None:
        group = self.group
        routes.keep_the_timetable(self.table, group)
        if group.instruction and group.instruction.command is Command.SWITCH:
            routes.switch(group, group.instruction.route)
            group.instruction = None
        if self.file:
            self.fire("take_turn")
        group.instruction = None
        for sentry in self.file:
            if self.spent and not self._woken() and (spot := step_aside(self.table, sentry, self.file)):
                movement_steps.sidestep(self.table, sentry, spot, self._woken)
            if sentry.turn.moved:
                sentry.turn.allowance = movement_cost.pace(sentry, self.gait)

    def _lower_the_scope(self) -> None:
        if self.group.scoping:
            self.fire("lower_the_scope")
            self.table.emit(Scoped(self.group.id, scoping=False))

    def lower_the_scope_and_go_on(self) -> None:
        self._lower_the_scope()
        self.follow_the_script()

    def obey(self) -> None:
        """The captain's order takes the place of this turn. The script then goes on from where it was."""
        order, self.group.instruction = self.group.instruction, None
        assert order
        if order.command is Command.HALT:
            return
        self._lower_the_scope()
        self._remember_the_facings()
        if order.command is Command.SEARCH:
            self.group.noise = order.at
            self.fire("investigate")
            self._set_the_pace()
            self.go_to_the_noise()
        else:
            movement_steps.pivot(self.table, {sentry.id: 180.0 for sentry in self.file}, self._woken)

    def _remember_the_facings(self) -> None:
        for sentry in self.file:
            sentry.post_facing = sentry.facing if sentry.post_facing is None else sentry.post_facing

    def _say_what_it_does(self) -> None:
        self.table.emit(Investigated(self.group.id, self.group.activity))

    def _woken(self) -> bool:
        return self.group.alert

    def follow_the_script(self) -> None:
        group = self.group
        if routes.follow_the_alarm(group, self.file):
            self.fire("calm_again")
            self.go_back()
            return
        if group.lies and not self._take_posture(prone=True):
            return
        lap = group.script.lap(group.start, group.route)
        lap_began: float | None = None
        while group.step < len(lap):
            if not self._take(Go(group.start) if group.step == HOMEWARD else lap[group.step]):
                return
            self._next_step()
            if group.step == 0:
                if lap_began is not None and self.spent - lap_began < _SHORTEST_LAP:
                    break
                lap_began = self.spent
        self._face_front()

    def _next_step(self) -> None:
        group = self.group
        group.step, group.turns_spent, group.swept = group.step + 1, 0, 0.0
        if group.script.route(group.route).repeats:
            group.step %= len(group.script.lap(group.start, group.route))

    def _take(self, step: Step) -> bool:
        match step:
            case Go(to):
                return self._go(way_for(self.table, self.file[0], to))
            case Face(bearing):
                return self._face(bearing)
            case Wait(turns):
                if self._face_front() and not self.spent:
                    if isinstance(step, Scope) and Gear.SCOPE in self.file[0].gear:
                        self.fire("raise_the_scope")
                        self.table.emit(Scoped(self.group.id, scoping=True))
                    self._spend_a_turn(turns)
            case Sweep():
                self._sweep(step)
            case Watch(name, quarter):
                return self._watch(name, quarter)
            case SetDoor():
                return self._set_the_door(step)
            case Lie() | Stand():
                return not self.spent and self._take_posture(prone=isinstance(step, Lie))
            case Check():
                self._check(step)
        return False

    def _watch(self, name: str, quarter: Quarter) -> bool:
        for sentry in self.file:
            sentry.watches = quarter.offset if sentry.id == name else 0.0
        last, leader = self.file[-1], self.file[0]
        return self._face_front() and (
            last is leader
            or last.id != name
            or movement_steps.face(self.table, {name: leader.facing + last.watches}, self._woken)
        )

    def _take_posture(self, prone: bool) -> bool:
        self.group.lies = prone
        for sentry in self.file:
            if not (sentry.is_creature or self._woken()):
                take_posture(self.table, sentry, prone)
        return not self._woken()

    def _set_the_door(self, step: SetDoor) -> bool:
        table, leader = self.table, self.file[0]
        if (door := door_duty.door_of(table, step)) is None:
            return True
        if not self._go(door_duty.way_to(table, leader, door)):
            return False
        if door_duty.is_at(table, leader, door, leader.at) and door_duty.needs_handling(
            table, leader, door, step.state
        ):
            if self.spent + movement_cost.DOOR_COST > self.pace + EPSILON:
                return False
            self.spent += movement_cost.DOOR_COST
            door_duty.handle(table, self.group, leader, door, step.state)
            table.settle()
        if step.state is DoorState.OPEN:
            self.group.doors -= {door}
        return not self._woken()

    def _check(self, step: Check) -> None:
        """As with a wait, a group that has already moved turns to the place, and spends its next turn there."""
        leader, at = self.file[0], checks.place_of(self.table, self.group, step)
        if (
            self._face(leader.at.bearing(at) if at and not at.within(EPSILON, leader.at) else leader.facing)
            and not self.spent
        ):
            if at:
                checks.look(self.table, self.group, leader, step, at)
            self._spend_a_turn(1)

    def _spend_a_turn(self, turns: int | None) -> None:
        self.group.turns_spent += 1
        if self.group.turns_spent == turns:
            self._next_step()

    def _go(self, way: Path) -> bool:
        """True if the group has reached the end of the way."""
        leader = self.file[0]
        taken = movement_cost.as_far_as(self.table, leader, way, self.pace - self.spent)
        cost = movement_cost.cost(self.table, leader, taken)
        if cost > EPSILON and not self._march(follow(self.table, self.file, taken), cost):
            return False
        return taken[-1] == way[-1]

    def _march(self, paths: Mapping[str, Path], distance: float) -> bool:
        self.spent += distance
        for sentry in self.file:
            take_posture(self.table, sentry, prone=False)
        if self.group.activity not in INVESTIGATING:
            self.group.lies = False
            for sentry in self.file:
                if length(paths[sentry.id]) > EPSILON:
                    sentry.post_facing = None
        return movement_steps.march(self.table, paths, self.gait, self._woken, self._rear_guard)

    def _face(self, bearing: float) -> bool:
        for sentry in self.file:
            sentry.post_facing = None
        facings = {each.id: bearing + (each.watches if each is self._rear_guard else 0) for each in self.file}
        return movement_steps.face(self.table, facings, self._woken)

    def _face_front(self) -> bool:
        """Turn back to the facing that a noise disturbed."""
        facings = {sentry.id: sentry.post_facing for sentry in self.file if sentry.post_facing is not None}
        for sentry in self.file:
            sentry.post_facing = None
        return movement_steps.face(self.table, facings, self._woken)

    def _sweep(self, step: Sweep) -> None:
        group, arc = self.group, step.arc
        if not self._face(step.first + step.sign * arc - step.sign * abs(group.swept - arc)) or self.spent:
            return
        left = SWEEP_A_TURN * self.haste
        # A narrow arc rebounds many times in a turn, and shows nothing new after once there and back.
        left = min(left, 2 * arc + left % (2 * arc))
        while left > EPSILON:
            outwards = group.swept < arc - EPSILON
            turn = min(left, (arc if outwards else 2 * arc) - group.swept)
            group.swept = 0.0 if group.swept + turn > 2 * arc - EPSILON else group.swept + turn
            left -= turn
            if not movement_steps.pivot(
                self.table, {s.id: step.sign * (turn if outwards else -turn) for s in self.file}, self._woken
            ):
                return
        self._spend_a_turn(step.turns)

    def go_to_the_noise(self) -> None:
        assert self.group.noise
        self._say_what_it_does()
        for sentry in self.file:
            sentry.post = sentry.post or sentry.at
        if self._go(self._way_to_noise(self.group.noise)):
            self._go_on_to("reach_the_noise", Activity.GOING)

    def look_round(self) -> None:
        self._say_what_it_does()
        if movement_steps.pivot(self.table, {sentry.id: 360.0 for sentry in self.file}, self._woken):
            self._go_on_to("find_nothing", Activity.LOOKING)

    def _go_on_to(self, trigger: str, done: Activity) -> bool:
        """Unless a new noise, or an alarm, has given the group something else to do meanwhile."""
        if still := self.group.activity is done:
            self.fire(trigger)
        return still

    def _way_to_noise(self, source: Point) -> Path:
        way = way_for(self.table, self.file[0], source)
        return split(way, length(way) - max(0.0, NEAR_THE_NOISE - way[-1].distance(source)))[0]

    def go_back(self) -> None:
        """Once it is back, the script takes up the rest of the turn."""
        self._say_what_it_does()
        ways = {sentry.id: way_for(self.table, sentry, sentry.post or sentry.at) for sentry in self.file}
        paths = {s.id: movement_cost.as_far_as(self.table, s, ways[s.id], self.pace) for s in self.file}
        cost = max(movement_cost.cost(self.table, sentry, paths[sentry.id]) for sentry in self.file)
        if not self._march(paths, cost) or any(paths[name][-1] != way[-1] for name, way in ways.items()):
            return
        if self._go_on_to("regain_the_post", Activity.RETURNING):
            for sentry in self.file:
                sentry.post = None
            self.follow_the_script()


def patrol(table: Table) -> None:
    """Groups that are not in Alerte take their turns, in the order of the mission file."""
    with table.patrolling():
        for group in table.groups.values():
            if not group.alert:
                PatrolTurn(table, group).play()
                table.settle()


def legs(table: Table, group: Group, name: str | None = None) -> Iterator[Path]:
    """The way that each step of a route leads a group, once through. By default, the route is the one that it is on."""
    members = table.members(group)
    way: Path = (group.start,)
    for step in group.script.lap(group.start, name or group.route) if members else ():
        if isinstance(step, Go):
            way = way_for(table, members[0], step.to, start=way[-1])
        elif isinstance(step, SetDoor) and (door := door_duty.door_of(table, step)) is not None:
            way = door_duty.way_to(table, members[0], door, way[-1])
        else:
            way = way[-1:]
        yield way


def route(table: Table, group: Group, name: str | None = None) -> Path:
    """Its legs, end to end."""
    return (group.start, *(point for leg in legs(table, group, name) for point in leg[1:]))
