"""What the rules work on: the scenario, its land, the state, and a place to say what happened."""

from collections.abc import Iterable

from attrs import evolve

from commandos.engine.dice import Dice, Roll
from commandos.engine.events import Action, Event
from commandos.engine.replay import Changed
from commandos.games.agenda import AgendaTable
from commandos.games.match.events import UNHARMED, Did, Gait, Stride, Went
from commandos.games.match.scenario import Scenario, Side
from commandos.games.match.state import Figure, Role, State, Status, Task, Token
from commandos.games.match.terrain import Land, land_of
from commandos.games.match.text.terms import side_name
from commandos.geometry.plane import Path

Named = Figure | str


class Table(AgendaTable[State, Task]):
    def __init__(
        self, scenario: Scenario, state: State, events: list[Event] | None = None, land: Land | None = None
    ) -> None:
        super().__init__(state, state.agenda, events)
        self.scenario, self.land = scenario, land or land_of(scenario.size, scenario.terrain)
        self.figures, self.clock = state.figures, state.clock
        self._told = len(self.events)  # what is told after this may still be run together

    def sandbox(self, side: Side | None = None) -> "Table":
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
    def acting(self) -> Side | None:
        return None if self.clock.verdict or not self.agenda else self.agenda[0].side

    # What happened

    @property
    def _latest(self) -> Event | None:
        return self.events[-1] if len(self.events) > self._told else None

    def emit_action(self, deed: Action, who: Named = "", *throws: Roll, whom: Named = "", amount: int = 0) -> None:
        """Blows that do no harm, one after another, are told as one."""
        who, whom = (str(each) if isinstance(each, str) else each.id for each in (who, whom))
        last = self._latest
        if deed is UNHARMED and isinstance(last, Did) and (last.deed, last.who, last.whom) == (deed, who, whom):
            self.events[-1] = evolve(last, throws=last.throws + throws)
        else:
            self.emit(Did(deed, who, whom, amount, throws=throws))

    def shift(self, figure: Figure, path: Path, gait: Gait = Gait.MOVE, target: str = "") -> None:
        """Those who go one after another are shown going together."""
        figure.at, last = path[-1], self._latest
        self.emit(went := Went(gait, (Stride(figure.id, path, target),)))
        if isinstance(last, Went) and last.gait is gait:
            changes = last.changes + self.events.pop().changes
            self.events[-1] = Went(gait, last.strides + went.strides, changes=changes)

    def lay(self, tokens: Iterable[Token]) -> None:
        self.state.tokens = tuple(sorted(tokens, key=lambda each: each.number))
        self.emit(Changed())  # it shows at once, and parts the moves before it from those after

    def name(self, *who: str) -> str:
        """Of figures, or of a side."""
        return ", ".join(str(self.figures.get(each) or side_name(Side(each))) for each in who if each)

    def side_of(self, who: str) -> str | None:
        return self.figures[who].side if who in self.figures else who or None


def hobbit_of(side: Side) -> str:
    return f"{side}_hobbit"
