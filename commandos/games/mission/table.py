"""What every rule works on: the scenario, the state, the terrain, and a place to say what happened."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from attrs import evolve

from commandos.engine.dice import Dice, Roll
from commandos.engine.events import Action, Event
from commandos.engine.replay import Recorder
from commandos.games.mission.combat.armoury import Size
from commandos.games.mission.combat.fighter import Health
from commandos.games.mission.events import Did, Moved
from commandos.games.mission.props import Props
from commandos.games.mission.scenario.schema import Scenario, Side
from commandos.games.mission.state import Clock, Figure, Group, Phase, State, Vigilance
from commandos.geometry.map_shapes import MapShapes, build_map_shapes
from commandos.geometry.plane import Point
from commandos.geometry.terrain import Terrain, lay_out

CONTACT = 0.1
WIDEST_CONTACT = 2 * max(size.radius for size in Size) + 2 * CONTACT  # rules out most pairs at once


class Table:
    def __init__(self, scenario: Scenario, state: State, dispatch: Callable[["Table"], None]) -> None:
        self.scenario, self.state = scenario, state
        self.events: list[Event] = []
        self.unanswered: deque[Event] = deque()
        self.unseen: frozenset[str] = frozenset()  # under fog, those that the side giving an order does not know of
        self._dispatch = dispatch
        self._laid_out: tuple[Props, Terrain] | None = None
        self._recorder: Recorder | None = None
        self._patrolling = False
        self._out_of_line: list[Figure] | None = None

    def copy(self) -> "Table":
        """On which to try an order."""
        twin = Table(self.scenario, self.state.copy(), self._dispatch)
        twin.unseen = self.unseen
        return twin

    def without_intruders(self) -> "Table":
        """A copy that holds the sentries alone, on which to rehearse their patrols."""
        state = self.state.copy()
        state.figures = {name: figure for name, figure in state.figures.items() if figure.group}
        return Table(self.scenario, state, self._dispatch)

    def with_figure(self, *figures: Figure) -> "Table":
        """To ask how things would stand if these figures were different. It shares all the rest, so change nothing on it."""
        return Table(
            self.scenario,
            evolve(self.state, figures=self.figures | {each.id: each for each in figures}),
            self._dispatch,
        )

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Meanwhile, events carry the changes that a replay needs. A replay begins where the set-up ends."""
        self._recorder = recorder = Recorder(self.state)
        try:
            yield
            self.events += [] if self.in_set_up else recorder.rest(self.state)
        finally:
            self._recorder = None

    def log(self, event: Event) -> None:
        """For an event that no rule is to answer."""
        if self._recorder and not self.in_set_up:
            event = self._stamped(self._recorder, event)
        self.events.append(event)

    def _stamped(self, recorder: Recorder, event: Event) -> Event:
        """Strides and alarms are many, and so are a large table's calm sentries, of whom these concern only a few."""
        if isinstance(event, Moved):
            return recorder.stamp_move(event, self.state, "figures", [each.figure for each in event.strides])
        if not event.IS_LOCAL:
            return recorder.stamp(event, self.state)
        groups = [name] if (name := getattr(event, "group", None)) else []
        men = [each.id for each in self.figures_that_alarm()] + [man for g in groups for man in self.groups[g].members]
        return recorder.stamp(event, self.state, {"figures": dict.fromkeys(men), "groups": groups})

    def emit(self, event: Event) -> None:
        self.log(event)
        self.unanswered.append(event)
        if not isinstance(event, Moved):
            self._out_of_line = None

    def emit_action(self, figure: Figure, deed: Action, *throws: Roll, other: Figure | None = None) -> None:
        self.emit(Did(figure.id, deed, other.id if other else None, throws=throws))

    def settle(self) -> None:
        """Let the rules react to all that has happened, until nothing more does."""
        self._dispatch(self)

    @property
    def terrain(self) -> Terrain:
        site = self.state.site
        if self._laid_out is None or self._laid_out[0] is not site:
            ground = (
                build_map_shapes(self.scenario.size, self.scenario.terrain, site.breaches)
                if site.breaches
                else self.scenario.ground
            )
            ropes = tuple(rope.link for rope in site.ropes if not rope.short_by)
            self._laid_out = (
                site,
                lay_out(ground, site.opened, site.locked, ropes, tuple(boat.outline for boat in site.boats)),
            )
        return self._laid_out[1]

    @property
    def ground(self) -> MapShapes:
        return self.terrain.ground

    @property
    def site(self) -> Props:
        return self.state.site

    def change_site(self, **changes: Any) -> None:
        self.state.site = evolve(self.state.site, **changes)

    @property
    def dice(self) -> Dice:
        return self.state.dice

    @property
    def clock(self) -> Clock:
        return self.state.clock

    @property
    def in_set_up(self) -> bool:
        return self.state.clock.phase is Phase.SET_UP

    @property
    def figures(self) -> dict[str, Figure]:
        return self.state.figures

    @property
    def groups(self) -> dict[str, Group]:
        return self.state.groups

    def force(self, side: Side) -> list[Figure]:
        """A side's figures that are still in play."""
        return [figure for figure in self.state.figures.values() if figure.side is side and figure.in_play]

    def around(self, at: Point, reach: float) -> list[Figure]:
        """All that may be within reach of a point: a quick sieve, so that a large table costs little more."""
        west, east, north, south = at.x - reach, at.x + reach, at.y - reach, at.y + reach
        return [f for f in self.state.figures.values() if west <= f.at[0] <= east and north <= f.at[1] <= south]

    def groups_of(self, figures: Iterable[Figure]) -> list[Group]:
        """In the mission's order."""
        groups, names = self.state.groups, {figure.group for figure in figures if figure.group}
        return [groups[name] for name in (names if len(names) < 2 else filter(names.__contains__, groups))]

    def figures_that_alarm(self) -> list[Figure]:
        """Everyone but the living sentries who are not in Alerte."""
        if self._out_of_line is None or not self._patrolling:
            groups, alerte, out = self.state.groups, Vigilance.ALERTE, Health.OUT
            self._out_of_line = [
                f
                for f in self.figures.values()
                if not f.group or groups[f.group].state is alerte or f.condition.health is out
            ]
        return self._out_of_line

    @contextmanager
    def not_knowing(self, figures: Iterable[str]) -> Iterator[None]:
        """Under fog, an order is planned as if those whom its side has not seen were not there."""
        self.unseen = frozenset(figures)
        try:
            yield
        finally:
            self.unseen = frozenset()

    @contextmanager
    def patrolling(self) -> Iterator[None]:
        """Patrols ask who is out of line at every step, and the answer holds for as long as they only move."""
        self._patrolling, self._out_of_line = True, None
        try:
            yield
        finally:
            self._patrolling = False

    def engaged(self) -> list[Figure]:
        names = {
            each.id for one in self.force(Side.PROTAGONIST) for other in self.opponents(one) for each in (one, other)
        }
        return [figure for figure in self.figures.values() if figure.id in names]

    def members(self, group: Group) -> list[Figure]:
        """Those still in play, in file order."""
        return [figure for name in group.members if (figure := self.state.figures[name]).in_play]

    def group_of(self, figure: Figure) -> Group | None:
        return self.state.groups[figure.group] if figure.group else None

    def takes_orders(self, figure: Figure) -> bool:
        """A commando, or a sentry in Alerte: one who takes orders and plays by the base rules."""
        return figure.group is None or self.state.groups[figure.group].alert

    def enemies(self, figure: Figure) -> list[Figure]:
        return [other for other in self.figures.values() if other.side is not figure.side and other.in_play]

    def friends(self, figure: Figure) -> list[Figure]:
        return [other for other in self.force(figure.side) if other.id != figure.id]

    def touches(self, figure: Figure, at: Point, radius: float = 0.0) -> bool:
        return figure.at.within(figure.radius + radius + CONTACT, at) and self.terrain.within_reach(figure.at, at)

    def in_contact(self, one: Figure, other: Figure) -> bool:
        return one.at.within(WIDEST_CONTACT, other.at) and self.touches(one, other.at, other.radius)

    def opponents(self, figure: Figure) -> list[Figure]:
        """The enemies with whom a figure is engaged."""
        near = self.around(figure.at, WIDEST_CONTACT) if figure.in_play else ()
        return [
            other
            for other in near
            if other.side is not figure.side and other.in_play and self.in_contact(figure, other)
        ]
