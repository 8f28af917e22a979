"""Bots at any game."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any, Protocol, TypeVar

from attrs import frozen

from commandos.bots.batch import Score
from commandos.engine.dice import Dice
from commandos.engine.game import AnyGame
from commandos.engine.kinds import BATTLE, MATCH, MISSION

G = TypeVar("G", bound=AnyGame)

# Imported only when they are needed: the missions' planner is slow to import.
_BOTS = {MISSION: "mission.play:bot_for", BATTLE: "battle.bot:BattleBot", MATCH: "match.bot:MatchBot"}


class Player(Protocol):
    def order(self, view: Any) -> Any: ...


def bot_for(kind: str, side: Any, **options: Any) -> Player:
    make = resolve_name(f"commandos.bots.{_BOTS[kind]}")
    bot: Player = make(side, **options) if kind == MISSION else make()
    return bot


def play_out(game: G, bots: Mapping[Any, Player] | None = None) -> G:
    """From wherever it stands to its end, by these bots or else the usual ones."""
    bots = bots or {side: bot_for(game.KIND, side) for side in game.SIDES}
    game.seat_bots(*bots)
    while (side := game.acting) and not game.is_given_up:
        game.apply_for_a_bot(game.automatic_order or bots[side].order(game.bot_view(side)))
    return game


def play_saved(kind: type[AnyGame], saved: dict[str, Any]) -> dict[str, Any]:
    """For another process."""
    return play_out(kind.structure(saved)).unstructure()


@frozen
class Simulation:
    kind: type[AnyGame]
    start: dict[str, Any]  # as it is saved, which can be sent to another process

    def outcome(self, seed: int) -> Score:
        game = self.kind.structure(self.start)
        if game.orders:
            game.state.dice = Dice(seed)
        game = play_out(game if game.orders else game.restarted(seed))
        return Score(seed, game.winner, game.ending, game.turn)
