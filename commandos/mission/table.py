"""What every rule works on: the scenario, the state, the terrain, and a place to say what happened."""

from collections import deque
from collections.abc import Callable

from commandos.core.dice import Dice
from commandos.core.game import Event
from commandos.geometry.terrain import Terrain, lay_out
from commandos.mission.scenario import Scenario, Side
from commandos.mission.state import Clock, Figure, Group, Site, State

CONTACT = 0.1


class Table:
    def __init__(self, scenario: Scenario, state: State, dispatch: Callable[["Table"], None]) -> None:
        self.scenario, self.state = scenario, state
        self.events: list[Event] = []
        self.unanswered: deque[Event] = deque()
        self._dispatch = dispatch
        self._laid_out: tuple[Site, Terrain] | None = None

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.unanswered.append(event)

    def settle(self) -> None:
        """Let the rules react to all that has happened, until nothing more does."""
        self._dispatch(self)

    @property
    def terrain(self) -> Terrain:
        site = self.state.site
        if self._laid_out is None or self._laid_out[0] is not site:
            self._laid_out = site, lay_out(self.scenario.size, self.scenario.terrain, site.breaches)
        return self._laid_out[1]

    @property
    def dice(self) -> Dice:
        return self.state.dice

    @property
    def clock(self) -> Clock:
        return self.state.clock

    @property
    def figures(self) -> dict[str, Figure]:
        return self.state.figures

    @property
    def groups(self) -> dict[str, Group]:
        return self.state.groups

    def force(self, side: Side) -> list[Figure]:
        """A side's figures that are still in play."""
        return [figure for figure in self.figures.values() if figure.side is side and figure.in_play]

    def members(self, group: Group) -> list[Figure]:
        """Those still in play, in file order."""
        return [figure for name in group.members if (figure := self.figures[name]).in_play]

    def group_of(self, figure: Figure) -> Group | None:
        return self.groups[figure.group] if figure.group else None

    def is_aware(self, figure: Figure) -> bool:
        """A commando, or a sentry in Alerte: one who takes orders and plays by the base rules."""
        return figure.group is None or self.groups[figure.group].alert

    def enemies(self, figure: Figure) -> list[Figure]:
        return [other for other in self.figures.values() if other.side is not figure.side and other.in_play]

    def in_contact(self, one: Figure, other: Figure) -> bool:
        return one.at.within(one.radius + other.radius + CONTACT, other.at) and self.terrain.walls.clear(
            one.at, other.at
        )

    def opponents(self, figure: Figure) -> list[Figure]:
        """The enemies with whom a figure is engaged."""
        return [enemy for enemy in self.enemies(figure) if self.in_contact(figure, enemy)] if figure.in_play else []
