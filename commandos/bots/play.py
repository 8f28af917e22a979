"""Bots at the games that are a `Tabletop`."""

from typing import Any, Protocol, TypeVar

from attrs import frozen

from commandos.bots.batch import Score
from commandos.bots.battle.bot import BattleBot
from commandos.bots.match.bot import MatchBot
from commandos.engine.dice import Dice
from commandos.engine.game import AnyTabletop

G = TypeVar("G", bound=AnyTabletop)


class Player(Protocol):
    def order(self, view: Any) -> Any: ...


_BOTS: dict[str, type[Player]] = {"battle": BattleBot, "match": MatchBot}


def bot_for(game: AnyTabletop) -> Player:
    return _BOTS[game.KIND]()


def play_out(game: G) -> G:
    """From wherever it stands to its end."""
    game.seat_bots(*game.SIDES)
    bots = {side: bot_for(game) for side in game.SIDES}
    while side := game.acting:
        game.apply(bots[side].order(game.view(side)))
    return game


def play_saved(kind: type[AnyTabletop], saved: dict[str, Any]) -> dict[str, Any]:
    """For another process."""
    return play_out(kind.structure(saved)).unstructure()


@frozen
class Simulation:
    kind: type[AnyTabletop]
    start: dict[str, Any]  # as it is saved, which can be sent to another process

    def outcome(self, seed: int) -> Score:
        game = self.kind.structure(self.start)
        if game.orders:
            game.state.dice = Dice(seed)
        game = play_out(game if game.orders else game.restarted(seed))
        return Score(seed, game.winner, game.ending, game.turn)
