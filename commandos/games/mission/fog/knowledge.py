"""Under fog: what each side remembers, and the view that is built from that alone."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise

from attrs import Factory, asdict, define, evolve

from commandos.engine.events import Event
from commandos.engine.replay import Changed, Recorder, replay
from commandos.games.mission.events import Moved, Noise, Sound, Stride
from commandos.games.mission.fog import perception
from commandos.games.mission.fog.events import Appeared, ShoutHeard
from commandos.games.mission.fog.unmissed import Missed, Unmissed, falling_unnoticed
from commandos.games.mission.props import Lots, Props
from commandos.games.mission.rules import budget
from commandos.games.mission.rules.captain import CaptainOrdered
from commandos.games.mission.rules.movement_steps import DoorHandled
from commandos.games.mission.rules.noise import NoiseMade
from commandos.games.mission.rules.objectives import Progress, progress
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.rules.turn_sequence import TurnBegan
from commandos.games.mission.scenario.schema import Allowance, Goal, Scenario, Side, StockDefence
from commandos.games.mission.sentries.script import Script
from commandos.games.mission.state import INVESTIGATING, Bomb, BombState, Captain, Figure, Group, Phase, State
from commandos.games.mission.table import Table
from commandos.games.mission.view import Sighting, View
from commandos.geometry.plane import Point, short_turn

_GLANCE, _GLANCE_TURNING = 0.5, 30.0  # how often a moving figure is looked for, in inches and in degrees
_OFF_THE_GRID = 0.4321  # so that no glance falls on a round number, where moves pause
_OWN_DOING = (Goal.ASSASSINATE, Goal.DEMOLISH, Goal.LEAVE, Goal.REACH, Goal.RESCUE, Goal.STEAL, Goal.CHOICE)


@define
class SideKnowledge:
    side: Side
    site: Props
    visible: frozenset[str] = frozenset()
    sightings: dict[str, Sighting] = Factory(dict)
    groups: dict[str, Group] = Factory(dict)
    bombs: dict[int, Bomb] = Factory(dict)
    tracks: tuple[tuple[Point, Point], ...] = ()
    log: list[Event] = Factory(list)
    told: int = 0  # how much of the log came from earlier orders, and is no longer to be changed
    unmissed: Unmissed = Factory(Unmissed)
    strangers: dict[str, Figure] = Factory(dict)  # commandos in sight whose disguise holds, as they look
    heard_shouting: frozenset[str] = frozenset()  # groups, which are therefore in Alerte

    @classmethod
    def from_the_briefing(cls, side: Side, table: Table) -> "SideKnowledge":
        """Both sides know the map, and where the mission's own bodies, captives and things are."""
        site = table.site
        if side is Side.PROTAGONIST:
            site = evolve(site, password=False, traps=(), strips=(), trap_lots=Lots(), strip_lots=Lots())
        known = {
            name: Sighting(perception.public_figure(f, ()), 1)
            for name, f in table.figures.items()
            if name in table.scenario.bystanders
        }
        return cls(side, site, sightings=known)

    def copy(self) -> "SideKnowledge":
        twin = evolve(self, sightings=dict(self.sightings), groups=dict(self.groups), bombs=dict(self.bombs))
        twin.log, twin.unmissed = list(self.log), self.unmissed.copy()
        return twin

    # Taking in what happens

    def witness(self, before: Table, happened: Sequence[Event], after: Table) -> None:
        """Replay an order's events, and keep what this side could perceive at the time of each."""
        if after.clock.phase is Phase.SET_UP:
            self.site = after.site if self.side is Side.ANTAGONIST else self.site
            return
        table, self.told = before.copy(), len(self.log)
        recorder = Recorder(self._known(table))  # the side's own log carries the changes to what it knows
        moves = [event for event in happened if isinstance(event, Moved)]
        paused = iter([*map(_goes_on, moves, moves[1:]), False])
        falling = falling_unnoticed(before, happened) if self._is_deceived(table) else set()
        yet_to_move: list[str] = []  # the groups that only seem to
        for event in happened:
            self._let_the_unmissed_move(table, event, yet_to_move, recorder)
            self.unmissed.before(table, event, falling)
            if isinstance(event, Moved):
                *parts, last = _glances(event)
                lookout = perception.Lookout(table, self.side, {stride.figure for stride in event.strides})
                for part, looking in (*((part, True) for part in parts), (last, not next(paused))):
                    replay(table.state, part)
                    self._follow(table, part, looking, lookout, recorder)
            else:
                replay(table.state, event)
                self._notice(table, event, recorder)
        self._let_the_unmissed_move(table, None, yet_to_move, recorder)
        self._survey(after)
        self._note(after, self._in_sight(after), recorder)
        self.log += recorder.rest(self._known(after))

    def _is_deceived(self, table: Table) -> bool:
        """By silent deaths and by disguises. At an open table, only the bot has this memory, and it plays as a player could."""
        return self.side is Side.ANTAGONIST and table.scenario.rules.fog

    def _let_the_unmissed_move(
        self, table: Table, next_event: Event | None, waiting: list[str], recorder: Recorder
    ) -> None:
        """Each dead group has its turn, and its roll to calm down, just when a live one would."""
        turn_order = list(table.groups)
        mover = table.figures[next_event.strides[0].figure].group if isinstance(next_event, Moved) else None
        while waiting and (next_event is None or (mover and turn_order.index(waiting[0]) < turn_order.index(mover))):
            if (name := waiting.pop(0)) in self.unmissed.groups:
                self._imagine(table, self.unmissed.patrol(table, self.site, name), recorder)
        if isinstance(next_event, TurnBegan) and next_event.side is Side.ANTAGONIST:
            waiting += [name for name in turn_order if name in self.unmissed.groups]
        elif isinstance(next_event, TurnBegan):
            for name in list(self.unmissed.groups):
                self._imagine(table, self.unmissed.calm_down(table, self.site, name), recorder)

    def _imagine(self, table: Table, imagined: Iterable[Event], recorder: Recorder) -> None:
        for event in imagined:
            if isinstance(event, DoorHandled):
                opened = self.site.opened - {event.piece}
                self.site = evolve(self.site, opened=opened | {event.piece} if event.how.leaves_it_open else opened)
                event = recorder.stamp(event, evolve(recorder.scene, site=self.site))
            self.log.append(recorder.stamp_move(event))
        self.log += recorder.rest(self._known(table))

    def _notice(self, table: Table, event: Event, recorder: Recorder) -> None:
        """Between two moves nobody is lost from sight, or a man's death would hide how he died."""
        now, missed = self._in_sight(table) | self.visible, []
        if isinstance(event, Spotted) and self.side is Side.ANTAGONIST:
            now |= {event.target} & table.figures.keys()
        for figure in self.unmissed.after(table, event):  # where his body lies, they do not know
            gone = evolve(figure, condition=table.figures[figure.id].condition, sunk=True)
            self.sightings[figure.id] = Sighting(perception.public_figure(gone, ()), table.clock.round)
            missed.append(Missed(figure.id))
        known = now - self._passing(table, now)
        unheard = getattr(event, "group", None) in self.unmissed.groups and not isinstance(event, CaptainOrdered)
        if not unheard and (
            perceived := perception.as_perceived(event, table, self.side, known, self.unmissed.figures)
        ):
            self._survey(table)
            if isinstance(event, DoorHandled):  # though it be behind his back
                door = {event.piece}
                self.site = evolve(self.site, opened=self.site.opened - door | table.site.opened & door)
            self._note(table, now, recorder)
            self.log.append(recorder.stamp(evolve(perceived, changes=()), self._known(table)))
        self.log += [recorder.stamp(each, self._known(table)) for each in missed]
        if isinstance(event, NoiseMade) and event.noise.sound is Sound.SHOUT and event.noise.maker not in now:
            self._listen(table, event.noise)

    def _listen(self, table: Table, shout: Noise) -> None:
        """The commandos can tell whose shout it is only if they have seen a living man of that group."""
        if self.side is Side.PROTAGONIST and shout.maker and perception.hears(table, self.side, shout):
            met = {seen.figure.group for seen in self.sightings.values() if seen.figure.in_play}
            group = table.figures[shout.maker].group
            self.heard_shouting |= {group} if group and group in met else set()
            self.log.append(ShoutHeard(group if group in met else None))

    def _passing(self, table: Table, seen: frozenset[str]) -> frozenset[str]:
        deceived = seen if self._is_deceived(table) else ()
        return frozenset(name for name in deceived if perception.passes_for_a_sentry(table, table.figures[name]))

    def _survey(self, table: Table) -> None:
        self.site, ours = perception.survey_site(table, self.side, self.site), self.side is Side.PROTAGONIST
        for number, bomb in enumerate(table.state.bombs):
            seen = bomb.state is BombState.EXPLODED or perception.sees_place(table, self.side, bomb.at)
            noticed = any(number in group.bombs_seen for group in table.groups.values())
            if seen or (number not in self.bombs and (ours or noticed)):
                self.bombs[number] = evolve(bomb, set_for=bomb.set_for if ours else 0)

    def _follow(
        self, table: Table, moved: Moved, looking: bool, lookout: perception.Lookout, recorder: Recorder
    ) -> None:
        own = [stride for stride in moved.strides if perception.is_own(table.figures[stride.figure], self.side)]
        strides = tuple(stride for stride in moved.strides if stride in own or stride.figure in self.visible)
        movers = None if own or table.scenario.night else [stride.figure for stride in moved.strides]
        now = self._in_sight(table, movers, lookout) if looking else self.visible.union(self.strangers)
        if own and looking:
            self._survey(table)
        if strides := tuple(stride for stride in strides if stride in own or stride.figure in now):
            shown = (*strides, *(self.unmissed.keeping_up(own, table) if own else ()))
            self._log_move(recorder.stamp_move(evolve(moved, strides=shown, changes=())))
        for stride in strides:
            group = table.group_of(table.figures[stride.figure])
            if (
                self.side is Side.PROTAGONIST
                and group
                and not group.alert
                and group.activity not in INVESTIGATING
                and group.members[0] == stride.figure
                and not stride.turn
            ):
                track = (_rounded(stride.start), _rounded(stride.end))
                self.tracks += () if track in self.tracks else (track,)
        self._note(table, now, recorder)

    def _log_move(self, moved: Moved) -> None:
        """Strides that carry straight on are joined, so that a pause for something unperceived leaves no trace."""
        last = self.log[-1] if len(self.log) > self.told else None
        if isinstance(last, Moved) and _goes_on(last, moved):
            joined = (
                evolve(a, end=b.end, turn=round(a.turn + b.turn, 7))
                for a, b in zip(last.strides, moved.strides, strict=True)
            )
            self.log[-1] = evolve(last, strides=tuple(joined))
        else:
            self.log.append(moved)

    def _in_sight(
        self, table: Table, only: Sequence[str] | None = None, lookout: perception.Lookout | None = None
    ) -> frozenset[str]:
        perceives = lookout.perceives if lookout else partial(perception.perceives, table, self.side)
        others = [figure for figure in table.figures.values() if not perception.is_own(figure, self.side)]
        seen = self.visible.union(self.strangers)
        return frozenset(
            f.id for f in others if (f.id in seen if only is not None and f.id not in only else perceives(f))
        )

    def _note(self, table: Table, now: frozenset[str], recorder: Recorder) -> None:
        appeared: list[Event] = []
        strangers = {
            name: perception.stranger(table, table.figures[name]) for name in sorted(self._passing(table, now))
        }
        now = now.difference(strangers)
        for name, figure in table.figures.items():
            if name in self.unmissed.figures:
                if name not in now or not figure.is_corpse:
                    continue
                self.unmissed.forget(name)
            seen = self.sightings.get(name)
            if name in now or (figure.side is self.side and figure.is_corpse and not (seen and seen.figure.is_corpse)):
                self.sightings[name] = Sighting(perception.public_figure(figure, now), table.clock.round)
                group = table.group_of(figure) if self.side is Side.PROTAGONIST else None
                if group and figure.in_play:
                    self.groups[group.id] = perception.public_group(group, figure.at)
                elif group:  # a body does not show how wary his comrades are
                    self.groups.setdefault(group.id, Group(group.id, group.name, (), Script(), figure.at))
                as_before = seen and not (seen.figure.in_play or figure.in_play) and seen.figure.at == figure.at
                if (
                    name in now
                    and name not in self.visible
                    and not as_before
                    and (seen or figure.side is not self.side)
                ):
                    appeared.append(Appeared(name, new=seen is None))
            elif perception.is_own(figure, self.side):
                self.sightings.pop(name, None)  # a captive who has been freed
            elif (
                seen
                and not seen.figure.in_play
                and not seen.figure.sunk
                and perception.perceives(table, self.side, seen.figure)
            ):
                self.sightings[name] = evolve(seen, figure=evolve(seen.figure, sunk=True))  # it is no longer there
        changed = now != self.visible or strangers != self.strangers
        self.visible, self.strangers = now, strangers
        if changed:
            known = self._known(table)
            self.log += [recorder.stamp(event, known) for event in appeared] or recorder.rest(known)

    def has_learnt(self, then: "SideKnowledge", expected: Table) -> bool:
        """Whether it has since seen a die, or anything that the same order did not bring in the game it imagined."""
        foreseen = {Changed, *map(type, expected.events)}
        if any(event.throws or type(event) not in foreseen for event in self.log[len(then.log) :]):
            return True
        if self.strangers.keys() - then.strangers.keys():
            return True
        was = _facts(then.site, then.bombs.values(), (seen.figure for seen in then.sightings.values()))
        now = _facts(self.site, self.bombs.values(), (seen.figure for seen in self.sightings.values()))
        return not was ^ now <= was ^ _facts(expected.site, expected.state.bombs, expected.figures.values())

    # What the side is shown

    def _known(self, table: Table) -> State:
        """It shares its figures with the table and with this memory."""
        side, clock = self.side, table.clock
        figures = {
            name: figure
            for name, figure in table.figures.items()
            if perception.is_own(figure, side) or name in self.unmissed.figures
        }
        figures |= self.unmissed.figures
        figures |= {
            name: seen.figure
            for name, seen in self.sightings.items()
            if name in self.visible or not seen.figure.in_play
        }
        numbers = {number: n for n, number in enumerate(self.bombs)}
        if side is Side.PROTAGONIST:
            groups = {
                name: evolve(group, members=tuple(f.id for f in figures.values() if f.group == name))
                for name, group in self.groups.items()
            }
        else:
            groups = {
                name: evolve(
                    group,
                    bombs_seen=frozenset(numbers[n] for n in group.bombs_seen if n in numbers),
                    fooled_by=group.fooled_by & self.visible,
                )
                for name, group in (table.groups | self.unmissed.groups).items()
            }
        clock = clock if clock.side is side else evolve(clock, phase=min(clock.phase, Phase.MOVE), to_restrain=())
        known = State(table.dice, figures, groups, clock, self.site, tuple(self.bombs.values()))
        known.strangers = tuple(self.strangers.values())
        known.captain = Captain(held=0) if side is Side.PROTAGONIST else table.state.captain
        return known

    def view(self, table: Table) -> View:
        side, known, protagonist = self.side, self._known(table), self.side is Side.PROTAGONIST
        figures, groups = {name: figure.copy() for name, figure in known.figures.items()}, known.groups
        in_view = {figure.group for figure in figures.values() if figure.in_play}
        for figure in figures.values():
            figure.turn.moved, figure.turn.heard_by = round(figure.turn.moved, 9), figure.turn.heard_by & in_view
            if not protagonist:  # or a man would betray the one who is creeping up on him, or who has fooled him
                figure.turn.unaware, figure.spies_tried = False, figure.spies_tried & self.visible
        goals = [part for goal in (*table.scenario.objectives, *table.scenario.defeats) for part in goal.and_parts()]
        briefed = {name for goal in goals for name in (goal.target, *goal.figures)}
        return View(
            side,
            self._briefing(table),
            known.clock,
            self.site,
            figures,
            groups,
            known.bombs,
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
            unknown_patrols=frozenset(name for name, group in groups.items() if protagonist and not group.alert),
            captain=known.captain,
            chosen=table.state.chosen if protagonist else None,
            strangers=known.strangers,
            defence_changed=table.state.defence_changed and not protagonist,
            heard_shouting=self.heard_shouting,
        )

    def _briefing(self, table: Table) -> Scenario:
        """The mission without the other side. The budget that the other side's value gave becomes an allowance."""
        purse = Allowance(**{self.side.value: budget.budget(table, self.side) if table.in_set_up else 0})
        if self.side is Side.PROTAGONIST:
            return evolve(table.scenario, groups=(), defence=StockDefence(), allowance=purse)
        return evolve(table.scenario, commandos=(), allowance=purse)


def _facts(site: Props, bombs: Iterable[Bomb], figures: Iterable[Figure]) -> set[tuple[object, object]]:
    """What can be found out without anything happening."""
    parts = asdict(site, recurse=False)
    return {
        *((name, each) for name, part in parts.items() if isinstance(part, tuple | frozenset) for each in part),
        *((bomb.state, bomb.at) for bomb in bombs),
        *(("gone", figure.id) for figure in figures if figure.sunk),
    }


def _glances(moved: Moved) -> list[Moved]:
    """A move, cut at marks that are fixed on the table: where one looks does not depend on where it paused."""
    if any(stride.start.on != stride.end.on for stride in moved.strides):
        return [moved]
    lead = max(moved.strides, key=lambda each: round(each.start.distance(each.end) + abs(each.turn), 6))
    start, end = lead.start, lead.end
    if lead.turn:
        first, span = math.copysign(1, lead.turn) * lead.facing / _GLANCE_TURNING, abs(lead.turn) / _GLANCE_TURNING
    elif far := start.distance(end):
        first, span = (start.x * (end.x - start.x) + start.y * (end.y - start.y)) / far / _GLANCE, far / _GLANCE
    else:
        return [moved]
    first += _OFF_THE_GRID
    cuts = [0.0, *((mark - first) / span for mark in range(math.floor(first) + 1, math.ceil(first + span))), 1.0]
    return [
        evolve(
            moved,
            strides=tuple(Stride(s.figure, s.at(a), s.at(b), s.facing_at(a), s.turn * (b - a)) for s in moved.strides),
        )
        for a, b in pairwise(cuts)
    ]


def _goes_on(before: Moved, after: Moved) -> bool:
    return len(before.strides) == len(after.strides) and all(map(_carries_on, before.strides, after.strides))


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
