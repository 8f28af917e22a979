"""Under fog: a side replays an order, and remembers what it could perceive at the time of each event."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from commandos.engine.events import Event
from commandos.engine.replay import Recorder, replay
from commandos.games.mission.events import Moved, Noise, Sound, Stride
from commandos.games.mission.fog import perception
from commandos.games.mission.fog.events import Appeared, ShoutHeard
from commandos.games.mission.fog.glances import glances, goes_on
from commandos.games.mission.fog.knowledge import SideKnowledge
from commandos.games.mission.fog.lookout import Lookout
from commandos.games.mission.fog.unmissed import Missed, falling_unnoticed
from commandos.games.mission.rules.captain import CaptainOrdered
from commandos.games.mission.rules.movement_steps import DoorHandled
from commandos.games.mission.rules.noise import NoiseMade
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.rules.turn_sequence import TurnBegan
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.script import Script
from commandos.games.mission.state import INVESTIGATING, BombState, Figure, Group
from commandos.games.mission.table import Table
from commandos.games.mission.view import Sighting
from commandos.geometry.plane import Point


def witness(memory: SideKnowledge, before: Table, happened: Sequence[Event], after: Table) -> None:
    if not after.in_set_up:
        _Witness(memory, before).take_in(happened, after)
    elif memory.side is Side.ANTAGONIST:
        memory.site = after.site


class _Witness:
    def __init__(self, memory: SideKnowledge, before: Table) -> None:
        self.memory, self.side, self.table = memory, memory.side, before.copy()
        self.lookout = Lookout(self.table, self.side)
        self.recorder = Recorder(memory.known(self.table))  # the side's own log carries the changes to what it knows
        # Silent deaths and disguises deceive the sentries only under fog: at an open table, a player would see both.
        self.is_deceived = self.side is Side.ANTAGONIST and before.scenario.rules.fog
        self.yet_to_move: list[str] = []  # the groups that only seem to
        # Figures whose sightings hold until they move, something changes, or anyone comes into sight or leaves it.
        # A remembered body out of sight is never among them, since any step may show that it has gone.
        self.noted: set[str] = set()

    def take_in(self, happened: Sequence[Event], after: Table) -> None:
        memory, table = self.memory, self.table
        memory.told = len(memory.log)
        moves = [event for event in happened if isinstance(event, Moved)]
        paused = iter([*map(goes_on, moves, moves[1:]), False])
        falling = falling_unnoticed(table, happened) if self.is_deceived else set()
        for event in happened:
            self._let_the_unmissed_move(event)
            memory.unmissed.before(table, event, falling)
            if isinstance(event, Moved):
                *parts, last = glances(event)
                for part in parts:
                    self._follow(part, looking=True)
                self._follow(last, looking=not next(paused))
            else:
                self._notice(event)
        self._let_the_unmissed_move(None)
        self._finish(after)

    def _finish(self, after: Table) -> None:
        """The real table gives the same sight as the replayed one, but also has the fields that no event records."""
        self._survey()
        now = self.lookout.in_sight()
        self.table = after
        self.noted.clear()
        self._note(now)
        self._log_the_rest()

    def _replay(self, event: Event) -> None:
        replay(self.table.state, event)
        self.lookout.update(event)
        if event.changes:
            self.noted.clear()
        elif isinstance(event, Moved):
            for mover in (self.table.figures[stride.figure] for stride in event.strides):
                group = self.table.group_of(mover)  # a group is remembered where its last man in sight stands
                self.noted.difference_update(group.members if group else (mover.id,))

    def _log(self, event: Event) -> None:
        self.memory.log.append(self.recorder.stamp(event, self.memory.known(self.table)))

    def _log_the_rest(self) -> None:
        self.memory.log += self.recorder.rest(self.memory.known(self.table))

    def _let_the_unmissed_move(self, next_event: Event | None) -> None:
        """Each dead group has its turn, and its roll to calm down, just when a live one would."""
        memory, table, waiting, unmissed = self.memory, self.table, self.yet_to_move, self.memory.unmissed
        turn_order = list(table.groups)
        mover = table.figures[next_event.strides[0].figure].group if isinstance(next_event, Moved) else None
        while waiting and (next_event is None or (mover and turn_order.index(waiting[0]) < turn_order.index(mover))):
            if (name := waiting.pop(0)) in unmissed.groups:
                self._imagine(unmissed.patrol(table, memory.site, name))
        if isinstance(next_event, TurnBegan) and next_event.side is Side.ANTAGONIST:
            waiting += [name for name in turn_order if name in unmissed.groups]
        elif isinstance(next_event, TurnBegan):
            for name in list(unmissed.groups):
                self._imagine(unmissed.calm_down(table, memory.site, name))

    def _imagine(self, imagined: Iterable[Event]) -> None:
        memory, recorder = self.memory, self.recorder
        for event in imagined:
            if isinstance(event, DoorHandled):
                opened = memory.site.opened - {event.piece}
                memory.site = evolve(memory.site, opened=opened | {event.piece} if event.how.leaves_it_open else opened)
                event = recorder.stamp(event, evolve(recorder.scene, site=memory.site))
            memory.log.append(recorder.stamp_move(event))
        self._log_the_rest()

    def _notice(self, event: Event) -> None:
        """Between two moves nobody is lost from sight, or a man's death would hide how he died."""
        self._replay(event)
        memory, table, unmissed = self.memory, self.table, self.memory.unmissed
        now, missed = self.lookout.in_sight() | memory.visible, []
        if isinstance(event, Spotted) and self.side is Side.ANTAGONIST:
            now |= {event.target} & table.figures.keys()
        for figure in unmissed.after(table, event):  # where his body lies, they do not know
            gone = evolve(figure, condition=table.figures[figure.id].condition, sunk=True)
            memory.sightings[figure.id] = Sighting(perception.public_figure(gone, ()), table.clock.round)
            self.noted.discard(figure.id)
            missed.append(Missed(figure.id))
        known = now - self._passing(now)
        unheard = getattr(event, "group", None) in unmissed.groups and not isinstance(event, CaptainOrdered)
        if not unheard and (perceived := perception.as_perceived(event, table, self.side, known, unmissed.figures)):
            self._survey()
            if isinstance(event, DoorHandled):  # though it be behind his back
                door = {event.piece}
                memory.site = evolve(memory.site, opened=memory.site.opened - door | table.site.opened & door)
            self._note(now)
            self._log(evolve(perceived, changes=()))
        for each in missed:
            self._log(each)
        if isinstance(event, NoiseMade) and event.noise.sound is Sound.SHOUT and event.noise.maker not in now:
            self._listen(event.noise)

    def _listen(self, shout: Noise) -> None:
        """The commandos can tell whose shout it is only if they have seen a living man of that group."""
        memory = self.memory
        if self.side is Side.PROTAGONIST and shout.maker and perception.hears(self.table, self.side, shout):
            met = {seen.figure.group for seen in memory.sightings.values() if seen.figure.in_play}
            group = self.table.figures[shout.maker].group
            memory.heard_shouting |= {group} if group and group in met else set()
            memory.log.append(ShoutHeard(group if group in met else None))

    def _passing(self, seen: frozenset[str]) -> frozenset[str]:
        table, deceiving = self.table, seen if self.is_deceived else ()
        return frozenset(name for name in deceiving if perception.passes_for_a_sentry(table, table.figures[name]))

    def _survey(self) -> None:
        memory, table, sees, ours = self.memory, self.table, self.lookout.sees_place, self.side is Side.PROTAGONIST
        memory.site = perception.survey_site(table, self.side, memory.site, sees)
        for number, bomb in enumerate(table.state.bombs):
            seen = bomb.state is BombState.EXPLODED or sees(bomb.at)
            noticed = any(number in group.bombs_seen for group in table.groups.values())
            if seen or (number not in memory.bombs and (ours or noticed)):
                memory.bombs[number] = evolve(bomb, set_for=bomb.set_for if ours else 0)

    def _follow(self, moved: Moved, looking: bool) -> None:
        self._replay(moved)
        memory, table = self.memory, self.table
        own = [stride for stride in moved.strides if perception.is_own(table.figures[stride.figure], self.side)]
        now = memory.visible.union(memory.strangers)
        if looking and (own or table.scenario.night):
            now = self.lookout.in_sight()
        elif looking:
            movers = [stride.figure for stride in moved.strides]
            now = now.intersection(self.lookout.others).difference(movers).union(filter(self.lookout.perceives, movers))
        if own and looking:
            self._survey()
        followed = now & memory.visible
        if strides := tuple(stride for stride in moved.strides if stride.figure in followed or stride in own):
            shown = (*strides, *(memory.unmissed.keeping_up(own, table) if own else ()))
            self._log_move(self.recorder.stamp_move(evolve(moved, strides=shown, changes=())))
        for stride in strides if self.side is Side.PROTAGONIST else ():
            self._track(stride)
        self._note(now)

    def _track(self, stride: Stride) -> None:
        """The commandos chart where they see a calm group's leader walk his round."""
        group = self.table.group_of(self.table.figures[stride.figure])
        on_its_round = group and not group.alert and group.activity not in INVESTIGATING
        if group and on_its_round and group.members[0] == stride.figure and not stride.turn:
            track = (_rounded(stride.start), _rounded(stride.end))
            self.memory.tracks += () if track in self.memory.tracks else (track,)

    def _log_move(self, moved: Moved) -> None:
        """Strides that carry straight on are joined, so that a pause for something unperceived leaves no trace."""
        log = self.memory.log
        last = log[-1] if len(log) > self.memory.told else None
        if isinstance(last, Moved) and goes_on(last, moved):
            joined = (
                Stride(a.figure, a.start, b.end, a.facing, round(a.turn + b.turn, 7))
                for a, b in zip(last.strides, moved.strides, strict=True)
            )
            log[-1] = evolve(last, strides=tuple(joined))
        else:
            log.append(moved)

    def _note(self, now: frozenset[str]) -> None:
        memory, table = self.memory, self.table
        strangers = {name: perception.stranger(table, table.figures[name]) for name in sorted(self._passing(now))}
        now = now.difference(strangers)
        if changed := now != memory.visible or strangers != memory.strangers:
            self.noted.clear()
        appeared = [
            event
            for name, figure in table.figures.items()
            if name not in self.noted and (event := self._update_sighting(figure, now))
        ]
        memory.visible, memory.strangers = now, strangers
        if changed:
            known = memory.known(table)
            memory.log += [self.recorder.stamp(event, known) for event in appeared] or self.recorder.rest(known)

    def _update_sighting(self, figure: Figure, now: frozenset[str]) -> Event | None:
        """Returns the event of his appearing, if he does."""
        memory, name = self.memory, figure.id
        if name in memory.unmissed.figures:
            if name not in now or not figure.is_corpse:
                return None
            memory.unmissed.forget(name)
        seen = memory.sightings.get(name)
        if name in now or (figure.side is self.side and figure.is_corpse and not (seen and seen.figure.is_corpse)):
            self._remember(figure, now)
            as_before = seen and not (seen.figure.in_play or figure.in_play) and seen.figure.at == figure.at
            if name in now and name not in memory.visible and not as_before and (seen or figure.side is not self.side):
                return Appeared(name, new=seen is None)
        elif perception.is_own(figure, self.side):
            memory.sightings.pop(name, None)  # a captive who has been freed
            self.noted.add(name)
        elif not seen or seen.figure.in_play or seen.figure.sunk:
            self.noted.add(name)
        elif self.lookout.would_perceive(seen.figure):
            memory.sightings[name] = evolve(seen, figure=evolve(seen.figure, sunk=True))  # it is no longer there
        return None

    def _remember(self, figure: Figure, now: frozenset[str]) -> None:
        memory, table = self.memory, self.table
        memory.sightings[figure.id] = Sighting(perception.public_figure(figure, now), table.clock.round)
        group = table.group_of(figure) if self.side is Side.PROTAGONIST else None
        if group and figure.in_play:
            memory.groups[group.id] = perception.public_group(group, figure.at)
        elif group:  # a body does not show how wary his comrades are
            memory.groups.setdefault(group.id, Group(group.id, group.name, (), Script(), figure.at))
        if figure.id in now:
            self.noted.add(figure.id)


def _rounded(point: Point) -> Point:
    return Point(round(point.x, 1), round(point.y, 1), point.on)
