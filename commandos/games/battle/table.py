"""What the rules work on: the scenario, its land, the state, and a place to say what happened."""

from collections.abc import Iterable

from commandos.engine.dice import Dice, Roll
from commandos.engine.events import Action, Event
from commandos.games.agenda import AgendaTable
from commandos.games.battle.events import Did
from commandos.games.battle.powers import Knack
from commandos.games.battle.profiles import Rank
from commandos.games.battle.scenario import Hazard, Scenario, Side
from commandos.games.battle.state import Fate, Leader, State, Task, Unit
from commandos.games.battle.terrain import Land, land_of
from commandos.games.battle.text.terms import side_name
from commandos.geometry.stands import Block

Named = Unit | Leader | str

_FIELDED = Fate.FIELDED  # looking a member up is slow, in the loops that a battle spends its time in


class Table(AgendaTable[State, Task]):
    def __init__(self, scenario: Scenario, state: State, events: list[Event] | None = None) -> None:
        super().__init__(state, state.agenda, events)
        self.scenario, self.options = scenario, scenario.rules
        self._land: tuple[tuple[int, ...], Land] | None = None
        self.units, self.leaders, self.clock, self.neutrals = state.units, state.leaders, state.clock, state.neutrals

    @property
    def land(self) -> Land:
        """As the wall now stands."""
        if self._land is None or self._land[0] is not self.neutrals.wall:
            self._land = self.neutrals.wall, land_of(self.scenario, self.neutrals.wall)
        return self._land[1]

    def sandbox(self) -> "Table":
        """A copy to try things on. Its dice are its own, and tell nothing of those to come."""
        state = self.state.copy()
        state.dice = Dice(0)
        return Table(self.scenario, state)

    # Who is where

    @property
    def fielded(self) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.fate is _FIELDED]

    def army(self, side: Side) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side is side and unit.fate is _FIELDED]

    def staff(self, side: Side) -> list[Leader]:
        return [each for each in self.leaders.values() if each.side is side and each.fate is _FIELDED]

    def enemies(self, side: Side) -> list[Unit]:
        """The tower threatens nobody, and so is no one's nearest enemy."""
        return [unit for unit in self.fielded if unit.side is not side and not unit.is_the_tower]

    def around(self, block: Block, reach: float = 0.0) -> list[Unit]:
        """Every unit within reach, and some that are nearly so."""
        centre, reach = block.centre, reach + block.radius
        return [
            unit
            for unit in self.units.values()
            if unit.fate is _FIELDED and abs((it := unit.block).centre - centre) <= reach + it.radius
        ]

    def enemies_around(self, unit: Unit, reach: float) -> list[Unit]:
        """As `around`, with the tower."""
        centre, reach, side = unit.block.centre, reach + unit.block.radius, unit.side
        return [
            each
            for each in self.units.values()
            if each.side is not side
            and each.fate is _FIELDED
            and abs((it := each.block).centre - centre) <= reach + it.radius
        ]

    def named(self, names: Iterable[str]) -> list[Unit]:
        """Those of them that are still on the table."""
        return [unit for name in names if (unit := self.units[name]).fate is _FIELDED]

    def pieces(self, side: Side, *fates: Fate) -> list[Unit | Leader]:
        """In their order of march, with the characters last. With no fate named, all of them."""
        everyone: list[Unit | Leader] = [*self.units.values(), *self.leaders.values()]
        return [each for each in everyone if each.side is side and (each.fate in fates or not fates)]

    def piece(self, name: str) -> Unit | Leader:
        return self.units.get(name) or self.leaders[name]

    def general(self, side: Side) -> Leader:
        return next(each for each in self.leaders.values() if each.side is side and each.rank is Rank.GENERAL)

    def joined(self, unit: Unit) -> list[Leader]:
        return [each for each in self.leaders.values() if each.unit == unit.id and each.fate is _FIELDED]

    def led_by(self, unit: Unit, knack: Knack) -> Leader | None:
        return next((each for each in self.joined(unit) if each.has(knack)), None)

    @property
    def stormy(self) -> bool:
        return Hazard.STORM in self.scenario.hazards

    # What comes next

    @property
    def question(self) -> Task | None:
        return self.agenda[0] if self.agenda and self.agenda[0].side else None

    @property
    def acting(self) -> Side | None:
        return None if self.clock.verdict else self.agenda[0].side if self.agenda else self.clock.side

    # What happened

    def emit_action(self, deed: Action, who: Named = "", *throws: Roll, whom: Named = "", amount: float = 0.0) -> None:
        who, whom = (str(each) if isinstance(each, str) else each.id for each in (who, whom))
        self.emit(Did(deed, who, whom, float(amount), throws=throws))

    def name(self, who: str) -> str:
        """Of a piece or a side."""
        if who in self.units or who in self.leaders:
            return str(self.piece(who))
        return who and side_name(self.scenario, Side(who))

    def side_of(self, who: str) -> str | None:
        return self.piece(who).side if who in self.units or who in self.leaders else who or None
