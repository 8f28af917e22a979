"""Bots at any game."""

from collections.abc import Mapping
from functools import lru_cache
from pkgutil import resolve_name
from typing import Any, Protocol, TypeVar

from attrs import frozen

from commandos.bots.batch import Score
from commandos.engine.dice import Dice
from commandos.engine.errors import why_not
from commandos.engine.game import AnyGame
from commandos.engine.kinds import BATTLE, MATCH, MISSION

G = TypeVar("G", bound=AnyGame)

# Imported only when they are needed: the missions' planner is slow to import.
_BOTS = {MISSION: "mission.play:bot_for", BATTLE: "battle.bot:BattleBot", MATCH: "match.bot:MatchBot"}
_LIMITS = {MISSION: "mission.limits:check_playable"}


class Player(Protocol):
    def order(self, view: Any) -> Any: ...


def import_bots(kind: str) -> Any:
    return resolve_name(f"commandos.bots.{_BOTS[kind]}")


def bot_for(kind: str, side: Any, **options: Any) -> Player:
    bot: Player = import_bots(kind)(side, **options) if kind == MISSION else import_bots(kind)()
    return bot


def why_bots_cannot_play(game: AnyGame) -> str | None:
    return (
        why_not(resolve_name(f"commandos.bots.{_LIMITS[game.KIND]}"), game.scenario) if game.KIND in _LIMITS else None
    )


def next_order(session: str, kind: str, side: Any, options: dict[str, Any], view: Any) -> Any:
    """For the worker. A session's bots stay from one order to the next, to go on with the turns that they have begun."""
    bots, key = _bots_of(session), (side, *options.items())
    if key not in bots:
        bots[key] = bot_for(kind, side, **options)
    return bots[key].order(view)


@lru_cache(maxsize=1)
def _bots_of(_session: str) -> dict[object, Player]:
    return {}


def play_out(game: G, bots: Mapping[Any, Player] | None = None) -> G:
    """From wherever it stands to its end, by these bots or else the usual ones."""
    bots = bots or {side: bot_for(game.KIND, side, **game.bot_options(side)) for side in game.SIDES}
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
