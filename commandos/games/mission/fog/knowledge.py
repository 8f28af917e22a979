"""Under fog: what each side remembers, and the view that is built from that alone."""

from collections.abc import Iterable

from attrs import Factory, asdict, define, evolve

from commandos.engine.events import Event
from commandos.engine.replay import Changed
from commandos.games.mission.fog import perception
from commandos.games.mission.fog.unmissed import Unmissed
from commandos.games.mission.props import Lots, Props
from commandos.games.mission.rules import budget
from commandos.games.mission.rules.objectives import Progress, progress
from commandos.games.mission.scenario.schema import Allowance, Goal, Scenario, Side, StockDefence
from commandos.games.mission.state import Bomb, Captain, Figure, Group, Phase, State
from commandos.games.mission.table import Table
from commandos.games.mission.view import Sighting, View
from commandos.geometry.plane import Point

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

    def known(self, table: Table) -> State:
        """It shares its figures and groups with the table and with this memory."""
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
                if group.bombs_seen or group.fooled_by
                else group
                for name, group in (table.groups | self.unmissed.groups).items()
            }
        clock = clock if clock.side is side else evolve(clock, phase=min(clock.phase, Phase.MOVE), to_restrain=())
        known = State(table.dice, figures, groups, clock, self.site, tuple(self.bombs.values()))
        known.strangers = tuple(self.strangers.values())
        known.captain = Captain(held=0) if side is Side.PROTAGONIST else table.state.captain
        return known

    def view(self, table: Table) -> View:
        side, known, protagonist = self.side, self.known(table).copy(), self.side is Side.PROTAGONIST
        figures, groups = known.figures, known.groups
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
