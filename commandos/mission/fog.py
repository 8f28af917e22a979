"""Under fog: what each side remembers, and the view that is built from that alone."""

import math
from collections.abc import Sequence
from copy import copy

from attrs import Factory, define, evolve

from commandos.core.game import Event
from commandos.geometry.plane import Point, short_turn
from commandos.mission import perception
from commandos.mission.chronicle import Appeared, Vanished
from commandos.mission.events import Moved, Spotted, Stride
from commandos.mission.retrace import retrace
from commandos.mission.rules import budget
from commandos.mission.rules.objectives import Progress, progress
from commandos.mission.scenario import Allowance, Goal, Scenario, Side, StockDefence
from commandos.mission.site import Lots, Site
from commandos.mission.state import Bomb, BombState, Group, Phase
from commandos.mission.table import Table
from commandos.mission.view import Sighting, View, table_of

_GLANCE, _GLANCE_TURNING = 0.5, 30.0  # how often a moving figure is looked for, in inches and in degrees
_OWN_DOING = (Goal.ASSASSINATE, Goal.DEMOLISH, Goal.LEAVE, Goal.REACH, Goal.RESCUE, Goal.STEAL)


@define
class Memory:
    side: Side
    site: Site
    visible: frozenset[str] = frozenset()
    sightings: dict[str, Sighting] = Factory(dict)
    groups: dict[str, Group] = Factory(dict)
    bombs: dict[int, Bomb] = Factory(dict)
    tracks: tuple[tuple[Point, Point], ...] = ()
    log: list[Event] = Factory(list)
    told: int = 0  # how much of the log came from earlier orders, and is no longer to be changed

    @classmethod
    def from_the_briefing(cls, side: Side, table: Table) -> "Memory":
        """Both sides know the map, and where the mission's own bodies, captives and things are."""
        site = table.site
        if side is Side.PROTAGONIST:
            site = evolve(site, password=False, traps=(), strips=(), trap_lots=Lots(), strip_lots=Lots())
        known = {
            name: Sighting(perception.outward(f, ()), 1)
            for name, f in table.figures.items()
            if name in table.scenario.bystanders
        }
        return cls(side, site, sightings=known)

    def copy(self) -> "Memory":
        return evolve(
            self, sightings=dict(self.sightings), groups=dict(self.groups), bombs=dict(self.bombs), log=list(self.log)
        )

    # Taking in what happens

    def witness(self, before: View, happened: Sequence[Event], after: Table) -> None:
        """Go through an order's events again, and keep what this side could perceive at the time of each."""
        if after.clock.phase is Phase.SET_UP:
            self.site = after.site if self.side is Side.ANTAGONIST else self.site
            return
        scene, self.told = before.copy(), len(self.log)
        for event in happened:
            for part in _glances(event) if isinstance(event, Moved) else [event]:
                was_visible, scene = self.visible, retrace(scene, part)
                table = table_of(scene)
                if isinstance(part, Moved):
                    self._follow(table, part, was_visible)
                    continue
                self._look(
                    table,
                    also=part.target if isinstance(part, Spotted) and self.side is Side.ANTAGONIST else "",
                    losing=False,
                )
                if perceived := perception.as_perceived(part, table, self.side, self.visible):
                    self.log.append(perceived)
        self._look(after)
        self.site = perception.survey_site(after, self.side, self.site)
        for number, bomb in enumerate(after.state.bombs):
            seen = bomb.state is BombState.EXPLODED or perception.sees_place(after, self.side, bomb.at)
            noticed = any(number in group.bombs_seen for group in after.groups.values())
            if seen or (number not in self.bombs and (self.side is Side.PROTAGONIST or noticed)):
                self.bombs[number] = evolve(bomb, set_for=bomb.set_for if self.side is Side.PROTAGONIST else 0)

    def _follow(self, table: Table, moved: Moved, was_visible: frozenset[str]) -> None:
        own = [stride for stride in moved.strides if perception.is_own(table.figures[stride.figure], self.side)]
        strides = tuple(stride for stride in moved.strides if stride in own or stride.figure in was_visible)
        movers = None if own or table.scenario.night else [stride.figure for stride in moved.strides]
        now = self._in_sight(table, movers)
        if strides := tuple(stride for stride in strides if stride in own or stride.figure in now):
            self._log_move(evolve(moved, strides=strides))
        for stride in strides:
            group = table.group_of(table.figures[stride.figure])
            if (
                self.side is Side.PROTAGONIST
                and group
                and not group.alert
                and not group.errand
                and group.members[0] == stride.figure
                and not stride.turn
            ):
                track = (_rounded(stride.start), _rounded(stride.end))
                self.tracks += () if track in self.tracks else (track,)
        self._note(table, now)

    def _log_move(self, moved: Moved) -> None:
        """Strides that carry straight on are joined, so that a pause for something unperceived leaves no trace."""
        last = self.log[-1] if len(self.log) > self.told else None
        if (
            isinstance(last, Moved)
            and len(last.strides) == len(moved.strides)
            and all(map(_carries_on, last.strides, moved.strides))
        ):
            joined = (
                evolve(a, end=b.end, turn=round(a.turn + b.turn, 7))
                for a, b in zip(last.strides, moved.strides, strict=True)
            )
            self.log[-1] = evolve(last, strides=tuple(joined))
        else:
            self.log.append(moved)

    def _in_sight(self, table: Table, only: Sequence[str] | None = None) -> frozenset[str]:
        others = [figure for figure in table.figures.values() if not perception.is_own(figure, self.side)]
        return frozenset(
            f.id
            for f in others
            if (
                f.id in self.visible
                if only is not None and f.id not in only
                else perception.perceives(table, self.side, f)
            )
        )

    def _look(self, table: Table, also: str = "", losing: bool = True) -> None:
        """Between two moves nobody is lost from sight, or a man's death would hide how he died."""
        now = self._in_sight(table) | ({also} & table.figures.keys()) | (frozenset() if losing else self.visible)
        self._note(table, now)

    def _note(self, table: Table, now: frozenset[str]) -> None:
        for name, figure in table.figures.items():
            seen = self.sightings.get(name)
            if name in now or (figure.side is self.side and figure.is_corpse and not (seen and seen.figure.is_corpse)):
                self.sightings[name] = Sighting(perception.outward(figure, now), table.clock.round)
                group = table.group_of(figure) if self.side is Side.PROTAGONIST else None
                if group and (figure.in_play or group.id not in self.groups):
                    self.groups[group.id] = perception.bearing_of(group, figure.at)
                if (
                    name in now - self.visible
                    and not (seen and seen.figure.is_corpse and seen.figure.at == figure.at)
                    and (seen or figure.side is not self.side)
                ):
                    self.log.append(
                        Appeared(
                            self.sightings[name].figure.copy(), self.groups.get(figure.group or ""), new=seen is None
                        )
                    )
            elif perception.is_own(figure, self.side):
                self.sightings.pop(name, None)  # a captive who has been freed
            elif (
                seen
                and not seen.figure.in_play
                and not seen.figure.sunk
                and perception.perceives(table, self.side, seen.figure)
            ):
                self.sightings[name] = evolve(seen, figure=evolve(seen.figure, sunk=True))  # it is no longer there
            elif name in self.visible and seen and seen.figure.in_play:
                self.log.append(Vanished(name))
        self.visible = now

    # What the side is shown

    def view(self, table: Table) -> View:
        side, protagonist = self.side, self.side is Side.PROTAGONIST
        figures = {name: figure.copy() for name, figure in table.figures.items() if perception.is_own(figure, side)}
        figures |= {
            name: seen.figure.copy()
            for name, seen in self.sightings.items()
            if name in self.visible or not seen.figure.in_play
        }
        numbers = {number: n for n, number in enumerate(self.bombs)}
        if protagonist:
            groups = {
                name: evolve(group, members=tuple(f.id for f in figures.values() if f.group == name))
                for name, group in self.groups.items()
            }
        else:
            groups = {
                name: evolve(g, bombs_seen=frozenset(numbers[n] for n in g.bombs_seen))
                for name, g in table.groups.items()
            }
        in_view = {figure.group for figure in figures.values() if figure.in_play}
        for figure in figures.values():
            figure.turn.moved, figure.turn.heard_by = round(figure.turn.moved, 9), figure.turn.heard_by & in_view
        goals = [part for goal in (*table.scenario.objectives, *table.scenario.defeats) for part in goal.and_parts()]
        briefed = {name for goal in goals for name in (goal.target, *goal.figures)}
        return View(
            side,
            self._briefing(table),
            evolve(table.clock, to_restrain=()) if table.clock.side is not side else table.clock,
            self.site,
            figures,
            groups,
            [copy(bomb) for bomb in self.bombs.values()],
            {
                name: f.name
                for name, f in table.figures.items()
                if name in figures or name in self.sightings or name in briefed
            },
            {name: group.name for name, group in table.groups.items() if name in groups or name in briefed},
            tuple(
                Progress.MET
                if protagonist and goal.kind in _OWN_DOING and progress(table, goal) is Progress.MET
                else Progress.OPEN
                for goal in table.scenario.objectives
            ),
            tuple(seen for name, seen in self.sightings.items() if seen.figure.in_play and name not in self.visible),
            self.tracks,
        )

    def _briefing(self, table: Table) -> Scenario:
        """The mission without the other side. The budget that the other side's value gave becomes an allowance."""
        purse = Allowance(
            **{self.side.value: budget.budget(table, self.side) if table.clock.phase is Phase.SET_UP else 0}
        )
        if self.side is Side.PROTAGONIST:
            return evolve(table.scenario, groups=(), defence=StockDefence(), allowance=purse)
        return evolve(table.scenario, commandos=(), allowance=purse)


def _glances(moved: Moved) -> list[Moved]:
    parts = max(
        1, *(math.ceil(max(s.start.distance(s.end) / _GLANCE, abs(s.turn) / _GLANCE_TURNING)) for s in moved.strides)
    )
    if any(stride.start.on != stride.end.on for stride in moved.strides):
        return [moved]

    def part(stride: Stride, n: int) -> Stride:
        return Stride(
            stride.figure,
            stride.at(n / parts),
            stride.at((n + 1) / parts),
            stride.facing_at(n / parts),
            stride.turn / parts,
        )

    return [evolve(moved, strides=tuple(part(stride, n) for stride in moved.strides)) for n in range(parts)]


def _carries_on(before: Stride, after: Stride) -> bool:
    if before.figure != after.figure or not before.end.within(1e-7, after.start) or before.start.on != after.end.on:
        return False
    if before.turn or after.turn:
        return before.turn * after.turn > 0
    straight = (
        before.start.distance(before.end) + after.start.distance(after.end) - before.start.distance(after.end) < 1e-9
    )
    return straight and abs(short_turn(before.facing, after.facing)) < 1e-6


def _rounded(point: Point) -> Point:
    return Point(round(point.x, 1), round(point.y, 1), point.on)
