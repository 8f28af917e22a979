"""Whichever bot has the turn. It thinks in the worker, and its orders are picked up when they are ready."""

import secrets
from typing import Any

from attrs import frozen

from commandos.bots import play
from commandos.bots.worker import Job
from commandos.challenges.raid import is_a_challenge
from commandos.engine.game import AnyGame


@frozen
class Loan:
    """A turn that a player has left to the bot."""

    turn: object
    since: int  # how many orders had been given by then
    until: object  # an order at which the bot stops short, and leaves it to the player
    if_idle: str  # what he is told if that is its first
    options: dict[str, Any]  # for the bot


class BotTurns:
    def __init__(self, game: AnyGame) -> None:
        self._game, self._name = game, secrets.token_hex()
        self._job: Job[Any] | None = None
        self.loan: Loan | None = None
        self.game_to_save = game
        self.note_the_turn()
        if game.bots and game.acting:
            Job(play.import_bots, game.KIND)  # while the players read the briefing

    def note_the_turn(self) -> None:
        """After each order. A challenge is saved as the bot's turn began: one begun in the middle would not verify."""
        game = self._game
        if not (is_a_challenge(game) and game.acting in game.bots):
            self.game_to_save = game
        elif self.game_to_save is game:
            self.game_to_save = game.copy()

    @property
    def turn(self) -> object:
        return self._game.acting, self._game.turn, self._game.in_set_up

    @property
    def has_the_turn(self) -> bool:
        if self.loan and self.loan.turn != self.turn:
            self.loan = None
        return self._game.acting in self._game.bots or self.loan is not None

    @property
    def is_thinking(self) -> bool:
        return self._job is not None

    def think(self) -> None:
        game, side = self._game, self._game.acting
        if self._job is None and self.has_the_turn and not game.automatic_order:
            options = game.bot_options(side) | (self.loan.options if self.loan else {})
            self._job = Job(play.next_order, self._name, game.KIND, side, options, game.bot_view(side))

    def order(self) -> Any:
        """None until it has one."""
        self.think()
        if self._job is None or not self._job.is_answered:
            return None
        job, self._job = self._job, None
        if self.loan and job.answer == self.loan.until:
            self.loan = None
        return job.answer if self.has_the_turn else None

    def dismiss(self) -> None:
        if self._job:
            self._job.withdraw()
