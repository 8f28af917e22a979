"""A massed battle in play: the one door through which orders go in and events come out."""

from typing import Any, Self

from commandos.engine.dice import Dice
from commandos.engine.orders import Ids
from commandos.engine.parsing import Words
from commandos.engine.references import ANY, References
from commandos.games.agenda import AgendaGame
from commandos.games.battle import dispatch, initial_state, rolls
from commandos.games.battle.events import action
from commandos.games.battle.orders import CHARACTER, UNIT, Order, order
from commandos.games.battle.powers import powers
from commandos.games.battle.profiles import catalogue
from commandos.games.battle.rules import dragon, set_up, turn_sequence, victory
from commandos.games.battle.scenario import KIND, PLAYERS, Scenario, Side
from commandos.games.battle.state import State, Unit
from commandos.games.battle.table import Table
from commandos.games.battle.text import terms


class MassedBattle(AgendaGame[Scenario, State, Order, Side]):
    KIND, DICE, SCENARIO, STATE, SIDES = KIND, rolls.BY_NAME, Scenario, State, PLAYERS
    ACTIONS, ENDINGS, NOTATION = action, terms.ENDINGS, order

    @property
    def table(self) -> Table:
        return Table(self.scenario, self.state, self.events)

    def _muster(self, dice: Dice) -> State:
        return initial_state.muster(self.scenario, dice)

    def _open(self, dice: Dice) -> State:
        with self._recording(table := Table(self.scenario, self._muster(dice), self.events)):
            dragon.choose_lair(table)
            set_up.open_battle(table)
            turn_sequence.settle(table)
        return table.state

    def _read(self, words: Words) -> Order:
        units, leaders = self.state.units, self.state.leaders
        ids: Ids = {UNIT: units, CHARACTER: leaders, "pieces": [*units, *leaders]}
        found: Order = order.read(words, ids, ids["pieces"])
        return found

    def _carry_out(self, order: Order, before: Self) -> bool:
        with self._recording(table := self.table):
            dispatch.carry_out(table, order)
        return not self._has_rolled(before)

    @property
    def winner(self) -> Side | None:
        return self.state.clock.verdict.winner if self.state.clock.verdict else None

    def view(self, side: Side) -> Table:
        """The table is open: only the dice to come are a secret."""
        return self.table.sandbox()

    def side_name(self, side: Side) -> str:
        return terms.side_name(self.scenario, side)

    def settle_defaults(self) -> None:
        while self.table.question:
            self.apply(dispatch.usual_answer(self.table))

    def references(self) -> References:
        units, leaders = self.state.units, self.state.leaders
        return References(
            {
                "id kind army on Leader.name": ANY,
                "Unit.id State.units": units,
                "Leader.id State.leaders": leaders,
                "piece unit units foes in_hand dreamer shooter leader leaders commander slain_by": {*units, *leaders},
                "wizard attacker target who whom": {*units, *leaders, *Side},
                "items trophies": powers().items,
                "lores": powers().lores,
                "race": catalogue().races,
                "profile": {name for side in PLAYERS for name in self.scenario.troops(side)},
            },
            state=State,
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
