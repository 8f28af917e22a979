"""A massed battle in play: the one door through which orders go in and events come out."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self

from commandos.engine.dice import Dice
from commandos.engine.events import Event
from commandos.engine.game import Game
from commandos.engine.log import Line
from commandos.engine.parsing import Words
from commandos.engine.references import ANY, References
from commandos.games.battle import dispatch, initial_state, notation, rolls
from commandos.games.battle.orders import Order
from commandos.games.battle.profiles import catalogue
from commandos.games.battle.rules import set_up, turn_sequence, victory
from commandos.games.battle.scenario import KIND, PLAYERS, Scenario, Side
from commandos.games.battle.state import State, Unit
from commandos.games.battle.table import Table
from commandos.games.battle.terrain import land_of
from commandos.games.battle.text import terms
from commandos.games.battle.text.narration import narrate, side_name


class MassedBattle(Game[Scenario, State, Order, Side]):
    KIND, DICE, SCENARIO, STATE, SIDES = KIND, rolls.BY_NAME, Scenario, State, PLAYERS
    ENDINGS = terms.ENDINGS

    def __init__(self, scenario: Scenario, seed: int = 1, state: State | None = None) -> None:
        self._land = land_of(scenario)
        super().__init__(scenario, seed, state)

    @property
    def table(self) -> Table:
        return Table(self.scenario, self.state, self.events, self._land)

    def _open(self, dice: Dice) -> State:
        table = Table(self.scenario, initial_state.muster(self.scenario, dice), self.events, self._land)
        table.show(*table.fielded, *(each for each in table.leaders.values() if each.fielded))
        set_up.open_battle(table)
        turn_sequence.settle(table)
        return table.state

    def _read(self, words: Words) -> Order:
        return notation.read_order(words, self.table)

    def _write(self, order: Order) -> str:
        return notation.write_order(order, self.table)

    def _carry_out(self, order: Order, before: Self) -> bool:
        dispatch.carry_out(self.table, order)
        return not self._has_rolled(before)

    @property
    def acting(self) -> Side | None:
        return self.table.acting

    @property
    def winner(self) -> Side | None:
        return self.state.clock.verdict.winner if self.state.clock.verdict else None

    @property
    def turn(self) -> int:
        return self.state.clock.turn

    @property
    def ending(self) -> str | None:
        return self.state.clock.verdict.ending if self.state.clock.verdict else None

    def view(self, side: Side) -> Table:
        """The table is open: only the dice to come are a secret."""
        return self.table.imagined()

    def from_the_opening(self) -> tuple[Table, list[Event]]:
        table = Table(self.scenario, initial_state.muster(self.scenario, Dice(0)))
        table.wilds.lair, table.clock.last_turn = self.state.wilds.lair, self.state.clock.last_turn
        return table, self.events

    def side_name(self, side: Side) -> str:
        return side_name(self.scenario, side)

    def narrator(self) -> Callable[[Event], Line | None]:
        return partial(narrate, table=self.table)

    def settle_defaults(self) -> None:
        while task := self.table.question:
            self.apply(dispatch.usual_answer(self.table, task))

    def _check_ids(self) -> None:
        # Every piece that the scenario musters stays in the state, fielded or not.
        self.references().check(self.scenario, self.state, self.events, initial_state.muster(self.scenario, Dice(0)))

    def references(self) -> References:
        units, leaders = self.state.units, self.state.leaders
        return References(
            {
                "id kind army on": ANY,
                "Unit.id Pose.id": units,
                "Leader.id Post.id": leaders,
                "unit units foes in_hand dreamer shooter leader leaders commander slain_by": {*units, *leaders},
                "wizard attacker target who whom": {*units, *leaders, *Side},
                "race": catalogue().races,
                "profile": {name for side in PLAYERS for name in self.scenario.troops(side)},
            }
        )

    def _facts(self) -> dict[str, Any]:
        table, clock = self.table, self.state.clock
        return {
            "side": clock.side,
            "phase": clock.phase,
            "scores": {side: victory.score(table, side) for side in PLAYERS},
            "units": {unit.id: _unit(unit) for unit in table.units.values()},
            "characters": {
                each.id: {
                    "side": each.side,
                    "status": each.fate,
                    "at": each.at.xy if each.fielded else None,
                    "unit": each.unit,
                }
                for each in table.leaders.values()
            },
        }


def _unit(unit: Unit) -> dict[str, Any]:
    return {
        "side": unit.side,
        "profile": unit.profile.id,
        "status": unit.fate,
        "at": [round(each, 3) for each in unit.at.xy] if unit.fielded else None,
        "facing": unit.pose.facing if unit.fielded else None,
        "formation": unit.block.formation if unit.fielded else None,
        "stands": [each[:2] for each in unit.stands],
        "hits": unit.hits,
        "confused": unit.confused,
    }
