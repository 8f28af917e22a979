"""A bot's place at a game."""

from contextlib import suppress

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.mission.game import Mission
from commandos.games.mission.orders import Move, Order
from commandos.games.mission.queries.nearest_move import move_towards
from commandos.games.mission.scenario.schema import Scenario

LARGEST_TABLE = 120 * 120
LONGEST_GAME = 60  # rounds, for a mission with no limit: it is then a draw


def last_round(game: Mission) -> int:
    return game.table.scenario.rounds or LONGEST_GAME


def check_playable(scenario: Scenario) -> None:
    if scenario.size.x * scenario.size.y > LARGEST_TABLE:
        raise Refusal(_("Bots play on tables of {limit} square inches at most. Make it smaller.", limit=LARGEST_TABLE))


def apply_bot_order(game: Mission, order: Order) -> None:
    """At an open table, someone whom the sentries' bot cannot see may be in its way. Its man then goes as far as he can."""
    try:
        game.apply(order)
    except Refusal:
        with suppress(Refusal):
            if isinstance(order, Move):
                game.apply(move_towards(game.table, game.table.figures[order.figure], order.gait, order.to))
