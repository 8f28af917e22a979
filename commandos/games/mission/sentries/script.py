"""Patrol scripts: their steps, their other routes, and their standing orders."""

from collections.abc import Callable, Iterator
from enum import StrEnum, auto

from attrs import evolve, frozen

from commandos.geometry.map_shapes import MapShapes
from commandos.geometry.plane import Point, compass

LONGEST_SCRIPT = 200
LONGEST_WAIT = 99
MOST_ROUTES = 2  # besides the main one
MAIN = "main"
HOMEWARD = -1  # the step of a group that is on its way back to where its main route begins


@frozen
class Go:
    to: Point


@frozen
class Face:
    bearing: float


@frozen
class Wait:
    turns: int


@frozen
class Scope(Wait):
    """A wait, with an eye to the scope."""


@frozen
class Sweep:
    first: float
    last: float
    turns: int | None = None  # for ever
    anticlockwise: bool = False

    @property
    def sign(self) -> int:
        """Of the turn that takes it from the first bearing to the last."""
        return -1 if self.anticlockwise else 1

    @property
    def arc(self) -> float:
        """From a bearing to itself is all the way round."""
        return compass(self.sign * (self.last - self.first)) or 360.0


@frozen
class Loop:
    pass


@frozen
class Back:
    pass


class Quarter(StrEnum):
    FRONT = auto()
    RIGHT = auto()
    REAR = auto()
    LEFT = auto()

    @property
    def offset(self) -> float:
        return 90.0 * list(Quarter).index(self)


@frozen
class Watch:
    """From now on, the last man faces so from the leader's facing."""

    figure: str
    quarter: Quarter


class DoorState(StrEnum):
    OPEN = auto()
    SHUT = auto()
    LOCK = auto()


@frozen
class SetDoor:
    """The group goes to the door nearest a point, and leaves it so."""

    state: DoorState
    at: Point


@frozen
class Lie:
    pass


@frozen
class Stand:
    pass


class Sort(StrEnum):
    ITEM = auto()
    CAPTIVE = auto()
    DOOR = auto()
    LIGHT = auto()
    GROUP = auto()


@frozen
class Check:
    name: str
    sort: Sort | None = None  # for an id that two sorts share


Step = Go | Face | Wait | Sweep | Watch | SetDoor | Lie | Stand | Check | Loop | Back
Steps = tuple[Step, ...]


def is_a_walk(step: Step) -> bool:
    return isinstance(step, Go | SetDoor)


@frozen
class Guard:
    at: Point


@frozen
class Hunt:
    pass


@frozen
class Script:
    steps: Steps = ()
    routes: tuple[tuple[str, Steps], ...] = ()  # the others, by name
    on_attentif: str | None = None
    on_round: tuple[tuple[int, str], ...] = ()
    on_alerte: Guard | Hunt | None = None  # for the bot

    @property
    def route_names(self) -> list[str]:
        return [MAIN, *dict(self.routes)]

    def route(self, name: str) -> "Script":
        """That route alone."""
        return Script(self.steps if name == MAIN else dict(self.routes)[name])

    def with_route(self, name: str, steps: Steps) -> "Script":
        if name == MAIN:
            return evolve(self, steps=steps)
        return evolve(self, routes=tuple((dict(self.routes) | {name: steps}).items()))

    def all_steps(self) -> Iterator[Step]:
        yield from self.steps
        yield from (step for _name, steps in self.routes for step in steps)

    @property
    def sets_off(self) -> bool:
        """Whether it leads somewhere before any step takes a turn."""
        timed = (step for step in self.steps if not isinstance(step, Face | Watch))
        return is_a_walk(next(timed, Wait(1)))

    @property
    def repeats(self) -> bool:
        return bool(self.steps) and isinstance(self.steps[-1], Loop | Back)

    def with_points(self, moved: Callable[[Point], Point]) -> "Script":
        def each(steps: Steps) -> Steps:
            return tuple(
                Go(moved(step.to))
                if isinstance(step, Go)
                else evolve(step, at=moved(step.at))
                if isinstance(step, SetDoor)
                else step
                for step in steps
            )

        on_alerte = Guard(moved(self.on_alerte.at)) if isinstance(self.on_alerte, Guard) else self.on_alerte
        routes = tuple((name, each(steps)) for name, steps in self.routes)
        return evolve(self, steps=each(self.steps), routes=routes, on_alerte=on_alerte)

    def located(self, ground: MapShapes) -> "Script":
        return self.with_points(ground.locate)

    def lap(self, start: Point, route: str = MAIN) -> Steps:
        """One time through a route, with `loop` or `back` spelt out as `go` steps.

        The main route leads back to the group's start, and any other to its own first waypoint.
        """
        alone = self if route == MAIN else self.route(route)
        if not alone.repeats:
            return alone.steps
        *outward, last = alone.steps
        waypoints = [step for step in outward if isinstance(step, Go)]
        home = [Go(start)] if route == MAIN else waypoints[:1]
        return (*outward, *(waypoints[-2::-1] if isinstance(last, Back) else ()), *home)
