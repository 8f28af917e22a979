"""What every rule works on: the scenario, the state, the terrain, and a place to say what happened."""

from collections import deque
from collections.abc import Callable
from typing import Any

from attrs import evolve

from commandos.core.dice import Dice, Throw
from commandos.core.game import Event
from commandos.geometry.ground import Ground, survey
from commandos.geometry.plane import Point
from commandos.geometry.terrain import Terrain, lay_out
from commandos.mission.events import Deed, Did
from commandos.mission.scenario import Scenario, Side
from commandos.mission.site import Site
from commandos.mission.state import Clock, Figure, Group, State
from commandos.skirmish.armoury import Size

CONTACT = 0.1
_WIDEST_CONTACT = 2 * max(size.radius for size in Size) + 2 * CONTACT  # rules out most pairs at once


class Table:
    def __init__(self, scenario: Scenario, state: State, dispatch: Callable[["Table"], None]) -> None:
        self.scenario, self.state = scenario, state
        self.events: list[Event] = []
        self.unanswered: deque[Event] = deque()
        self.unseen: frozenset[str] = frozenset()  # under fog, those that the side giving an order does not know of
        self._dispatch = dispatch
        self._laid_out: tuple[Site, Terrain] | None = None

    def without_intruders(self) -> "Table":
        """A copy that holds the sentries alone, on which to rehearse their patrols."""
        state = self.state.copy()
        state.figures = {name: figure for name, figure in state.figures.items() if figure.group}
        return Table(self.scenario, state, self._dispatch)

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.unanswered.append(event)

    def tell(self, figure: Figure, deed: Deed, *throws: Throw, other: Figure | None = None) -> None:
        self.emit(Did(figure.id, deed, other.id if other else None, throws=throws))

    def settle(self) -> None:
        """Let the rules react to all that has happened, until nothing more does."""
        self._dispatch(self)

    @property
    def terrain(self) -> Terrain:
        site = self.state.site
        if self._laid_out is None or self._laid_out[0] is not site:
            ground = (
                survey(self.scenario.size, self.scenario.terrain, site.breaches)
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
    def ground(self) -> Ground:
        return self.terrain.ground

    @property
    def site(self) -> Site:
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
    def figures(self) -> dict[str, Figure]:
        return self.state.figures

    @property
    def groups(self) -> dict[str, Group]:
        return self.state.groups

    def force(self, side: Side) -> list[Figure]:
        """A side's figures that are still in play."""
        return [figure for figure in self.state.figures.values() if figure.side is side and figure.in_play]

    def members(self, group: Group) -> list[Figure]:
        """Those still in play, in file order."""
        return [figure for name in group.members if (figure := self.state.figures[name]).in_play]

    def group_of(self, figure: Figure) -> Group | None:
        return self.state.groups[figure.group] if figure.group else None

    def is_aware(self, figure: Figure) -> bool:
        """A commando, or a sentry in Alerte: one who takes orders and plays by the base rules."""
        return figure.group is None or self.state.groups[figure.group].alert

    def enemies(self, figure: Figure) -> list[Figure]:
        return [other for other in self.figures.values() if other.side is not figure.side and other.in_play]

    def friends(self, figure: Figure) -> list[Figure]:
        return [other for other in self.force(figure.side) if other.id != figure.id]

    def touches(self, figure: Figure, at: Point, radius: float = 0.0) -> bool:
        return figure.at.within(figure.radius + radius + CONTACT, at) and self.terrain.within_reach(figure.at, at)

    def in_contact(self, one: Figure, other: Figure) -> bool:
        return one.at.within(_WIDEST_CONTACT, other.at) and self.touches(one, other.at, other.radius)

    def opponents(self, figure: Figure) -> list[Figure]:
        """The enemies with whom a figure is engaged."""
        x, y, _on = figure.at
        return [
            other
            for other in (self.state.figures.values() if figure.in_play else ())
            if abs(other.at.x - x) <= _WIDEST_CONTACT >= abs(other.at.y - y)
            and other.side is not figure.side
            and other.in_play
            and self.in_contact(figure, other)
        ]
