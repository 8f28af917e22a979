"""A match in play: the one door through which orders go in and events come out."""

from typing import Any, Self

from attrs import asdict

from commandos.engine.dice import Dice
from commandos.engine.parsing import Words
from commandos.engine.references import ANY, References
from commandos.games.agenda import AgendaGame
from commandos.games.match import dispatch, initial_state, rolls
from commandos.games.match.armies import Spell
from commandos.games.match.events import action
from commandos.games.match.orders import Order, order
from commandos.games.match.rules import hobbits, set_up, turn_sequence, victory
from commandos.games.match.scenario import KIND, PLAYERS, Scenario, Side
from commandos.games.match.state import Figure, Phase, State
from commandos.games.match.table import Table
from commandos.games.match.terrain import land_of
from commandos.games.match.text import terms


class Match(AgendaGame[Scenario, State, Order, Side]):
    KIND, DICE, SCENARIO, STATE, SIDES = KIND, rolls.BY_NAME, Scenario, State, PLAYERS
    ACTIONS, ENDINGS, NOTATION = action, terms.ENDINGS, order

    def __init__(self, scenario: Scenario, seed: int = 1, state: State | None = None) -> None:
        self._land = land_of(scenario.size, scenario.terrain)
        super().__init__(scenario, seed, state)

    @property
    def table(self) -> Table:
        return Table(self.scenario, self.state, self.events, self._land)

    def _muster(self, dice: Dice) -> State:
        return initial_state.muster(self.scenario, dice)

    def _open(self, dice: Dice) -> State:
        with self._recording(table := Table(self.scenario, self._muster(dice), self.events, self._land)):
            set_up.open_match(table)
            turn_sequence.settle(table)
        return table.state

    def _read(self, words: Words) -> Order:
        found: Order = order.read(words, {"figures": self.state.figures}, self.state.figures)
        return found

    def _carry_out(self, order: Order, before: Self) -> bool:
        with self._recording(table := self.table):
            dispatch.carry_out(table, order)
        return not (self._has_rolled(before) or self._discovers(before.state))

    def _discovers(self, before: State) -> bool:
        """A secret that is told cannot be taken back, nor can one that is chosen."""
        return (
            len(self.state.tokens) < len(before.tokens)
            or self.state.hiding_places != before.hiding_places
            or any(
                each.is_hobbit and each.status != before.figures[each.id].status for each in self.state.figures.values()
            )
        )

    @property
    def winner(self) -> Side | None:
        return victory.ahead(self.table) if self.state.clock.verdict else None

    @property
    def time_left(self) -> float | None:
        minutes = self.scenario.rules.clock
        return max(0.0, 60 * minutes - self.seconds) if minutes else None

    @property
    def automatic_order(self) -> Order | None:
        return victory.Time() if self.time_left == 0 and self.acting and not self.state.clock.time_is_up else None

    def view(self, side: Side) -> Table:
        return self.table.sandbox(side)

    def side_name(self, side: Side) -> str:
        return terms.side_name(side)

    def settle_defaults(self) -> None:
        while self.acting and self.state.clock.phase is Phase.SET_UP:
            self.apply(dispatch.usual_answer(self.table))

    def references(self) -> References:
        figures, tokens = self.state.figures, {number for numbers in hobbits.NUMBERS.values() for number in numbers}
        return References(
            {
                "Model.id kind wargear on": ANY,
                "id figures foes carrier target who whom against blows helpless winners losers rollers": figures,
                "Did.who Did.whom": {*figures, *Side},
            },
            {
                "Token.number hiding_places": tokens,
                "Did.amount": lambda did: range(len(Spell)) if did.names_a_spell else ANY,
            },
            State,
        )

    def _facts(self) -> dict[str, Any]:
        table, clock = self.table, self.state.clock
        return {
            "side": self.acting,
            "phase": clock.phase,
            "question": table.task.kind if self.acting else None,
            "priority": clock.priority,
            "south": clock.south,
            "scores": {side: victory.scenario_points(table, side) for side in PLAYERS},
            "points": {side: victory.tournament_score(table, side).points for side in PLAYERS},
            "armies": {side: asdict(victory.facts(table, side)) for side in PLAYERS},
            "figures": {each.id: _figure(each) for each in table.figures.values()},
            "tokens": {str(each.number): each.at.xy for each in self.state.tokens},
        }


def _figure(figure: Figure) -> dict[str, Any]:
    told = ("side", "status", "wounds", "might", "will", "fate", "foes", "prone", "carrier")
    return {"at": figure.at.xy if figure.fielded else None} | {name: getattr(figure, name) for name in told}
