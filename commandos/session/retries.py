"""The ways to play a mission again: from a turn, from a round of its review, or from its start."""

import secrets
from itertools import takewhile

from attrs import frozen

from commandos.engine.errors import Refusal, why_not
from commandos.engine.i18n import _
from commandos.engine.orders import ForceDice
from commandos.games.mission import rolls
from commandos.games.mission.game import Mission
from commandos.games.mission.orders import SetUpOrder
from commandos.games.mission.rules.turn_sequence import Ready
from commandos.games.mission.scenario.schema import Side


@frozen
class Retries:
    """What is open to the player at the screen, as the game now stands. It tells no secret."""

    _game: Mission
    _viewer: Side
    is_owned: bool  # so no other game may take its place

    @property
    def players(self) -> list[Side]:
        """All who must agree to a rewind, from the one at the screen."""
        return [side for side in (self._viewer, self._viewer.other) if side not in self._game.bots]

    @property
    def turn(self) -> tuple[int, Side] | None:
        """That a retry goes back to: the player's last one with an order in it. At an open table, either player's."""
        game, sides = self._game, self.players
        if len(sides) > 1 and game.winner:
            sides = [game.winner.other]
        elif game.fog:
            sides = sides[:1]
        turns = [(game.last_played[side], side) for side in sides if side in game.last_played]
        return max(turns, key=lambda turn: (turn[0], turn[1] is Side.ANTAGONIST), default=None)

    @property
    def left(self) -> int | None:
        return self._game.rewinds_left

    @property
    def is_practice(self) -> bool:
        return self._game.is_practice

    @property
    def cost(self) -> int:
        """Of one more rewind, in points."""
        rewinds = self._game.rewinds.seated(self._game.bots)
        return rewinds.with_one_more().cost - rewinds.cost

    @property
    def why_no_retry(self) -> str | None:
        if self.is_owned and not self._game.acting:
            is_out = bool(self._game.challenge)
            return (
                _("The verdict of a campaign’s battle stands.")
                if is_out
                else _("The result of this game has been handed in.")
            )
        return why_not(self._game.check_may_rewind) if self.turn else _("There is no turn to play again yet.")

    def retry(self) -> None:
        if why := self.why_no_retry:
            raise Refusal(why)
        assert self.turn
        self._game.rewind(*self.turn)

    def played_from(self, round_number: int) -> Mission:
        return self._game.played_from(round_number)

    def restarted(self) -> Mission:
        """With the same set-up, and so the same dice for its traps and strips. All the other dice are new."""
        game, again = self._game, self._game.restarted(secrets.randbits(32))
        begun = game.opening[0] if game.opening else game.state
        for die, lots in ((rolls.TRAPS, begun.site.trap_lots), (rolls.STRIPS, begun.site.strip_lots)):
            if lots.rolled and not game.challenge:  # whose defence brings its own
                again.apply(ForceDice(die.name, lots.rolled))
        try:
            for order in map(again.read, takewhile(lambda _line: again.in_set_up, game.orders)):
                if isinstance(order, SetUpOrder):
                    again.apply(order)
                elif not isinstance(order, ForceDice):
                    break
            while again.in_set_up:
                again.apply(Ready())
        except Refusal as why:
            raise Refusal(_("The set-up of this game cannot be made again. {why}", why=why)) from None
        return again
