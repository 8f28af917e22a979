"""Whichever bot has the turn at the board. It thinks elsewhere, and its orders are picked up between frames."""

import secrets

from commandos.bots import worker
from commandos.bots.worker import Job
from commandos.games.mission.game import Mission
from commandos.games.mission.orders import Order
from commandos.games.mission.rules.turn_sequence import End, Ready
from commandos.games.mission.scenario.schema import Side


class BotSeat:
    def __init__(self, game: Mission) -> None:
        self._game = game
        self._question: Job[Order] | None = None
        self._stint = secrets.token_hex()
        self._lent: object = None  # the turn that a player has left to it
        self.lent_at = 0  # how many orders had been given by then
        self._defence_seed: int | None = None

    @property
    def _turn(self) -> tuple[Side | None, int, bool]:
        return self._game.acting, self._game.table.clock.round, self._game.in_set_up

    @property
    def is_on_loan(self) -> bool:
        return self._lent == self._turn

    @property
    def has_the_turn(self) -> bool:
        return self._game.acting is not None and (self._game.acting in self._game.bots or self.is_on_loan)

    def take_this_turn(self) -> None:
        self._lent, self.lent_at = self._turn, len(self._game.orders)

    def lay_out_a_defence(self) -> None:
        self.take_this_turn()
        self._defence_seed = secrets.randbits(32)

    def think(self) -> None:
        """It may begin while its last order is still being shown."""
        game = self._game
        if self._question is None and game.acting and self.has_the_turn and not game.automatic_order:
            stint = (self._stint, game.acting, self._defence_seed)
            self._question = Job(worker.next_order, stint, game.bot_view(game.acting), self._defence_seed)

    def order(self) -> Order | None:
        """None until it has one. A player who has only asked for a defence is left to say when it is ready."""
        self.think()
        if self._question is None or not self._question.is_answered:
            return None
        question, self._question = self._question, None
        if isinstance(order := question.answer, End | Ready):
            self._lent = self._defence_seed = None
        return None if isinstance(order, Ready) and not self.has_the_turn else order

    def dismiss(self) -> None:
        if self._question:
            self._question.withdraw()
