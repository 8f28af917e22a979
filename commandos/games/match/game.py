"""A tournament game in play: the one door through which orders go in and events come out."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self

from attrs import asdict

from commandos.engine.dice import Dice
from commandos.engine.events import Event
from commandos.engine.game import Game
from commandos.engine.log import Line
from commandos.engine.parsing import Words
from commandos.engine.references import ANY, References
from commandos.games.match import dispatch, initial_state, notation, rolls
from commandos.games.match.armies import Spell
from commandos.games.match.events import ActionKind
from commandos.games.match.orders import Order, Word
from commandos.games.match.rules import hobbits, set_up, turn_sequence, victory
from commandos.games.match.scenario import KIND, PLAYERS, Scenario, Side
from commandos.games.match.state import Figure, Phase, State
from commandos.games.match.table import Table
from commandos.games.match.terrain import land_of
from commandos.games.match.text import narration, terms


class Match(Game[Scenario, State, Order, Side]):
    KIND, DICE, SCENARIO, STATE, SIDES = KIND, rolls.BY_NAME, Scenario, State, PLAYERS
    ENDINGS = terms.ENDINGS

    def __init__(self, scenario: Scenario, seed: int = 1, state: State | None = None) -> None:
        self._land = land_of(scenario.size, scenario.terrain)
        super().__init__(scenario, seed, state)

    @property
    def table(self) -> Table:
        return Table(self.scenario, self.state, self.events, self._land)

    def _open(self, dice: Dice) -> State:
        set_up.open_match(
            table := Table(self.scenario, initial_state.muster(self.scenario, dice), self.events, self._land)
        )
        turn_sequence.settle(table)
        return table.state

    def _read(self, words: Words) -> Order:
        return notation.read_order(words, self.table)

    def _write(self, order: Order) -> str:
        return notation.write_order(order)

    def _carry_out(self, order: Order, before: Self) -> bool:
        dispatch.carry_out(self.table, order)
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
    def acting(self) -> Side | None:
        return self.table.acting

    @property
    def winner(self) -> Side | None:
        return victory.ahead(self.table) if self.state.clock.verdict else None

    @property
    def turn(self) -> int:
        return self.state.clock.turn

    @property
    def ending(self) -> str | None:
        return self.state.clock.verdict.ending if self.state.clock.verdict else None

    @property
    def time_left(self) -> float | None:
        minutes = self.scenario.rules.clock
        return max(0.0, 60 * minutes - self.seconds) if minutes else None

    @property
    def automatic_order(self) -> Order | None:
        return Word.TIME if self.time_left == 0 and self.acting and not self.state.clock.time_is_up else None

    def view(self, side: Side) -> Table:
        return self.table.imagined(side)

    def from_the_opening(self) -> tuple[Table, list[Event]]:
        return Table(self.scenario, initial_state.muster(self.scenario, Dice(0))), self.events

    def side_name(self, side: Side) -> str:
        return narration.side_name(side)

    def narrator(self) -> Callable[[Event], Line | None]:
        return partial(narration.narrate, table=self.table)

    def settle_defaults(self) -> None:
        while self.acting and self.state.clock.phase is Phase.SET_UP:
            self.apply(dispatch.usual_answer(self.table, self.table.task))

    def _check_ids(self) -> None:
        # Every piece that the scenario musters stays in the state, fielded or not.
        self.references().check(self.scenario, self.state, self.events, initial_state.muster(self.scenario, Dice(0)))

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
                "Did.amount": lambda did: (
                    range(len(Spell)) if did.deed in (ActionKind.CAST, ActionKind.MISCAST) else ANY
                ),
            },
        )

    def _facts(self) -> dict[str, Any]:
        table, clock = self.table, self.state.clock
        return {
            "side": self.acting,
            "phase": clock.phase,
            "question": table.task.duty if self.acting else None,
            "priority": clock.priority,
            "south": clock.south,
            "scores": {side: victory.score(table, side) for side in PLAYERS},
            "points": {side: victory.mark(table, side).points for side in PLAYERS},
            "armies": {side: asdict(victory.facts(table, side)) for side in PLAYERS},
            "figures": {each.id: _figure(each) for each in table.figures.values()},
            "tokens": {str(each.number): each.at.xy for each in self.state.tokens},
        }


def _figure(figure: Figure) -> dict[str, Any]:
    told = ("side", "status", "wounds", "might", "will", "fate", "foes", "prone", "carrier")
    return {"at": figure.at.xy if figure.fielded else None} | {name: getattr(figure, name) for name in told}
