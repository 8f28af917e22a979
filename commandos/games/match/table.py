"""What the rules work on: the scenario, its land, the state, and a place to say what happened."""

from collections.abc import Iterable
from operator import attrgetter

from attrs import evolve, fields

from commandos.engine.dice import Dice, Roll
from commandos.engine.events import Event
from commandos.games.match.events import ActionKind, Did, Gait, Laid, Pose, Posed, Stride, Went
from commandos.games.match.scenario import Scenario, Side
from commandos.games.match.state import Figure, Role, State, Status, Task, Token
from commandos.games.match.terrain import Land, land_of
from commandos.geometry.plane import Path

POSE = tuple(each.name for each in fields(Pose))
_POSE = attrgetter(*POSE)


class Table:
    def __init__(
        self, scenario: Scenario, state: State, events: list[Event] | None = None, land: Land | None = None
    ) -> None:
        self.scenario, self.state, self.land = scenario, state, land or land_of(scenario.size, scenario.terrain)
        self.events = [] if events is None else events
        self.figures, self.clock, self.dice, self.agenda = state.figures, state.clock, state.dice, state.agenda
        self._told = len(self.events)  # what is told after this may still be run together

    def imagined(self, side: Side | None = None) -> "Table":
        """A copy to try things on. It tells nothing of the dice to come, nor of any secret but this side's."""
        state = self.state.copy()
        state.dice, state.hiding_places = Dice(0), {k: v for k, v in state.hiding_places.items() if k is side}
        return Table(self.scenario, state, land=self.land)

    # Who is where

    @property
    def fielded(self) -> list[Figure]:
        return [each for each in self.figures.values() if each.status is Status.FIELDED]

    def army(self, side: Side) -> list[Figure]:
        """On the table, and without its hobbit."""
        return [each for each in self.fielded if each.side is side and each.role is not Role.HOBBIT]

    def roll_call(self, side: Side) -> list[Figure]:
        return [each for each in self.figures.values() if each.side is side and each.role is not Role.HOBBIT]

    def enemies(self, side: Side) -> list[Figure]:
        return [each for each in self.fielded if each.side is not side and each.role is not Role.HOBBIT]

    def named(self, names: Iterable[str]) -> list[Figure]:
        """Those of them that are still on the table."""
        return [each for name in names if (each := self.figures[name]).status is Status.FIELDED]

    def general(self, side: Side) -> Figure:
        return next(each for each in self.figures.values() if each.side is side and each.role is Role.GENERAL)

    def cast_as(self, role: Role) -> list[Figure]:
        return [each for each in self.figures.values() if each.role is role]

    def burden(self, figure: Figure) -> Figure | None:
        """The hobbit whom it carries."""
        hobbits = (self.figures.get(hobbit_of(side)) for side in (Side.GOOD, Side.EVIL))
        return next((each for each in hobbits if each and each.carrier == figure.id), None)

    def inwards(self, side: Side, y: float) -> float:
        """How far that is from a side's own edge. It also turns such a distance back into a y."""
        return self.scenario.size.y - y if side is self.clock.south else y

    # What comes next

    @property
    def task(self) -> Task:
        return self.agenda[0]

    @property
    def acting(self) -> Side | None:
        return None if self.clock.verdict or not self.agenda else self.agenda[0].side

    def first_do(self, *tasks: Task) -> None:
        self.agenda[:0] = tasks

    # What happened

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def _latest(self, back: int = 1) -> Event | None:
        return self.events[-back] if len(self.events) - back >= self._told else None

    def emit_action(
        self, deed: ActionKind, who: object = "", whom: object = "", *throws: Roll, amount: int = 0
    ) -> None:
        who, whom = (each.id if isinstance(each, Figure) else str(each) for each in (who, whom))
        event, last = Did(deed, who, whom, amount, throws=throws), self._latest()
        if last and deed is ActionKind.UNHARMED and evolve(last, throws=throws) == event:
            event = evolve(event, throws=self.events.pop().throws + throws)
        self.emit(event)

    def show(self, *figures: Figure) -> None:
        poses = {each.id: Pose(*_POSE(each)) for each in figures}
        if poses and isinstance(last := self._latest(), Posed):
            self.events[-1] = Posed(tuple(({each.id: each for each in last.poses} | poses).values()))
        elif poses:
            self.emit(Posed(tuple(poses.values())))

    def shift(self, figure: Figure, path: Path, gait: Gait = Gait.MOVE, target: str = "") -> None:
        """Those who go one after another are shown going together."""
        figure.at, stride, last = path[-1], Stride(figure.id, path, target), self._latest(2)
        if isinstance(last, Went) and last.gait is gait and isinstance(self._latest(), Posed):
            self.events[-2] = Went(gait, (*last.strides, stride))
        else:
            self.emit(Went(gait, (stride,)))
        self.show(figure)

    def lay(self, tokens: Iterable[Token]) -> None:
        self.state.tokens = tuple(sorted(tokens, key=lambda each: each.number))
        self.emit(Laid(self.state.tokens))


def hobbit_of(side: Side) -> str:
    return f"{side}_hobbit"
