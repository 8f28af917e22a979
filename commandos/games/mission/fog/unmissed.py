"""Under fog, a sentry who fell unnoticed goes on walking on his own side's screen, until he is found or missed."""

import math
from collections.abc import Iterable, Iterator, Sequence

from attrs import Factory, define, evolve, frozen

from commandos.engine.dice import Dice
from commandos.engine.events import Event
from commandos.engine.i18n import _
from commandos.engine.log import Line, Tone
from commandos.games.mission.combat.fighter import Health
from commandos.games.mission.events import Names, Stride
from commandos.games.mission.props import Props
from commandos.games.mission.rules import movement_cost
from commandos.games.mission.rules.captain import CaptainOrdered
from commandos.games.mission.rules.noise import TurnedToNoise
from commandos.games.mission.rules.wounds import Attack, Injured
from commandos.games.mission.sentries import checks, vigilance
from commandos.games.mission.sentries.formation import ELBOW_ROOM
from commandos.games.mission.sentries.patrolling import PatrolTurn
from commandos.games.mission.sentries.script import Sort
from commandos.games.mission.state import Figure, Group, TurnFlags, Vigilance
from commandos.games.mission.table import Table
from commandos.geometry.plane import Point, compass

_HURRYING = 3  # times the pace of the man behind


@frozen
class Missed(Event):
    figure: str

    def line(self, view: Names) -> Line:
        return Line(_("{name} is missing.", name=view.names[self.figure]), Tone.WARNING)


def falling_unnoticed(before: Table, happened: Sequence[Event]) -> set[str]:
    """The sentries whom these events put out of action before their group is in Alerte."""
    alert, fallen = {group.id for group in before.groups.values() if group.alert}, set()
    for event in happened:
        if isinstance(event, vigilance.AlarmChanged) and event.state is Vigilance.ALERTE:
            alert.add(event.group)
        elif isinstance(event, Injured) and event.condition.health is Health.OUT:
            group = before.figures[event.figure].group
            fallen |= {event.figure} if group and group not in alert else set()
    return fallen


def _standing(man: Figure) -> Stride:
    return Stride(man.id, man.at, man.at, man.facing)


def _in_the_open(table: Table, man: Figure, start: Point, spots: Iterable[Point]) -> Point:
    """The first that he could walk straight to from there."""
    floor = movement_cost.floor_for(table, man, start.on)
    return next((spot for spot in spots if floor.is_open(start, spot)), start)


def _leading(table: Table, man: Figure, behind: Stride, gap: float) -> Stride:
    """Where the file turns, he hurries back to its head."""
    way = behind.start.bearing(behind.end)
    goal = _in_the_open(table, man, behind.end, (behind.end.ahead(way + turn, gap) for turn in (0, 45, -45, 90, -90)))
    reach, far = _HURRYING * behind.start.distance(behind.end), man.at.distance(goal)
    end = goal if far <= reach or man.at.on != goal.on else man.at.towards(goal, reach / far)
    return Stride(man.id, man.at, end, behind.facing)


def _between(table: Table, man: Figure, ahead: Stride, behind: Stride) -> Stride:
    """The living have closed up, so he walks a little to one side."""
    middle, way = behind.end.towards(ahead.end, 0.5), ahead.start.bearing(ahead.end)
    aside = math.sqrt(max(0.0, (2 * man.radius) ** 2 - middle.distance(ahead.end) ** 2))
    spots = sorted((middle.ahead(way + turn, aside) for turn in (90, -90)), key=man.at.distance)
    return Stride(man.id, man.at, _in_the_open(table, man, middle, spots), way)


def _trailing(man: Figure, ahead: Stride, gap: float) -> Stride:
    if man.at.within(gap, ahead.end):
        return _standing(man)
    way = man.at.bearing(ahead.end)
    return Stride(man.id, man.at, ahead.end.ahead(way + 180, gap), compass(way + man.watches))


@define
class Unmissed:
    """As their side believes them to be. A figure or a group here is replaced, and never changed in place."""

    figures: dict[str, Figure] = Factory(dict)
    groups: dict[str, Group] = Factory(dict)  # those with nobody left alive

    def copy(self) -> "Unmissed":
        return Unmissed(dict(self.figures), dict(self.groups))

    def before(self, table: Table, event: Event, falling: set[str]) -> None:
        """A man is remembered as he was before the blow."""
        name = event.target if isinstance(event, Attack) else event.figure if isinstance(event, Injured) else None
        if name and name in falling and name not in self.figures:
            self.figures[name] = evolve(table.figures[name], turn=TurnFlags())
            group = table.groups[table.figures[name].group or ""]
            if all(each.id in self.figures for each in table.members(group)):
                self.groups[group.id] = group.copy()

    def after(self, table: Table, event: Event) -> list[Figure]:
        """Returns those who are now missed."""
        match event:
            case CaptainOrdered(group, instruction) if group in self.groups:
                self.groups[group] = evolve(self.groups[group], instruction=instruction)
            case TurnedToNoise(group, at):
                self.figures |= {each.id: evolve(each, facing=each.at.bearing(at)) for each in self._of(group)}
            case checks.FoundAmiss(sort=Sort.GROUP, name=group):
                return [self.forget(each.id) for each in self._of(group)]
            case vigilance.AlarmChanged(group, state=Vigilance.ALERTE) if group not in self.groups:
                return [self.forget(each.id) for each in self._of(group)]
        return []

    def _of(self, group: str) -> list[Figure]:
        return [each for each in self.figures.values() if each.group == group]

    def forget(self, name: str) -> Figure:
        figure = self.figures.pop(name)
        if not self._of(figure.group or ""):
            self.groups.pop(figure.group or "", None)
        return figure

    def keeping_up(self, strides: Sequence[Stride], table: Table) -> Iterator[Stride]:
        """One whose comrades live keeps his place in their file: ahead of them, among them or behind them."""
        group = table.figures[strides[-1].figure].group or ""
        if group in self.groups or not self._of(group):
            return
        file = [self.figures.get(name) or table.figures[name] for name in table.groups[group].members]
        file = [man for man in file if man.in_play]
        going = {man.id: _standing(man) for man in file if man.id not in self.figures}
        going |= {each.figure: each for each in strides if each.figure in going}
        living = [rank for rank, man in enumerate(file) if man.id in going]
        for rank in (*reversed(range(living[0])), *range(living[0], len(file))) if living else ():
            if (man := file[rank]).id in going:
                continue
            beside = file[rank + 1 if rank < living[0] else rank - 1]
            his, gap = going[beside.id], man.radius + beside.radius + ELBOW_ROOM
            if his.turn or his.start == his.end:
                stride = Stride(man.id, man.at, man.at, man.facing, his.turn)
            elif rank < living[0]:
                stride = _leading(table, man, his, gap)
            elif rank < living[-1]:
                stride = _between(table, man, his, going[file[next(n for n in living if n > rank)].id])
            else:
                stride = _trailing(man, his, gap)
            going[man.id] = stride
            self.figures[man.id] = evolve(man, at=stride.end, facing=stride.facing_at(1))
            yield stride

    def patrol(self, table: Table, site: Props, name: str) -> Iterable[Event]:
        """The turn of a group with nobody left."""
        imagined = self._imagined(table, site, name)
        PatrolTurn(imagined, imagined.groups[name]).play()
        return self._kept(imagined)

    def calm_down(self, table: Table, site: Props, name: str) -> Iterable[Event]:
        """With dice of its own, so that its not rolling would not give it away."""
        imagined = self._imagined(table, site, name)
        vigilance.decay(imagined)
        return self._kept(imagined)

    def _imagined(self, table: Table, site: Props, name: str) -> Table:
        imagined, men = table.copy(), {each.id: evolve(each, turn=TurnFlags()) for each in self._of(name)}
        state, group = imagined.state, evolve(self.groups[name], members=tuple(men))
        group.found_amiss = frozenset(each.key for each in checks.things(table))
        state.figures, state.groups, state.site, state.bombs = men, {name: group}, site, ()
        state.dice = Dice(table.dice.seed + table.clock.round)
        return imagined

    def _kept(self, imagined: Table) -> list[Event]:
        [group] = imagined.groups.values()
        was = self.groups[group.id]
        self.figures |= imagined.figures
        self.groups[group.id] = evolve(group, members=was.members, found_amiss=was.found_amiss)
        return imagined.events
