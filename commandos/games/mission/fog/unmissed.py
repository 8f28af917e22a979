"""Under fog, a sentry who fell unnoticed goes on walking on his own side's screen, until he is found or missed."""

from collections.abc import Iterable, Iterator, Sequence

from attrs import Factory, define, evolve, frozen

from commandos.engine.dice import Dice
from commandos.engine.events import Event
from commandos.engine.i18n import _
from commandos.engine.log import Line, Tone
from commandos.games.mission.combat.fighter import Health
from commandos.games.mission.events import Names, Stride
from commandos.games.mission.props import Props
from commandos.games.mission.rules.captain import CaptainOrdered
from commandos.games.mission.rules.noise import TurnedToNoise
from commandos.games.mission.rules.wounds import Attack, Injured
from commandos.games.mission.sentries import checks, vigilance
from commandos.games.mission.sentries.formation import ELBOW_ROOM
from commandos.games.mission.sentries.patrolling import PatrolTurn
from commandos.games.mission.sentries.script import Sort
from commandos.games.mission.state import Figure, Group, TurnFlags, Vigilance
from commandos.games.mission.table import Table
from commandos.geometry.plane import compass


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
        """One whose comrades live trails the last of them."""
        ahead = strides[-1]
        group = table.figures[ahead.figure].group or ""
        for each in self._of(group) if group not in self.groups else ():
            gap = each.radius + table.figures[ahead.figure].radius + ELBOW_ROOM
            if ahead.turn or ahead.start == ahead.end or each.at.within(gap, ahead.end):
                stride = Stride(each.id, each.at, each.at, each.facing, ahead.turn)
            else:
                way = each.at.bearing(ahead.end)
                stride = Stride(each.id, each.at, ahead.end.ahead(way + 180, gap), compass(way + each.watches))
            self.figures[each.id] = evolve(each, at=stride.end, facing=stride.facing_at(1))
            yield (ahead := stride)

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
