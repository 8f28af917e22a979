"""A game between bots."""

from collections.abc import Mapping
from contextlib import suppress

from commandos.bots.bot import Bot
from commandos.core.errors import Refusal
from commandos.mission.game import Mission
from commandos.mission.orders import End
from commandos.mission.scenario import Side

LONGEST_GAME = 60  # rounds, for a mission with no limit: it is then a draw


def play_out(game: Mission, bots: Mapping[Side, Bot]) -> Mission:
    game.seat_bots(*bots)
    last = game.table.scenario.rounds or LONGEST_GAME
    while game.acting and game.table.clock.round <= last:
        if game.plays_itself:
            game.apply(End())
            continue
        # At an open table, a commando whom the sentries' bot cannot see may stand where it wanted to go.
        with suppress(Refusal):
            game.apply(bots[game.acting].order(game.bot_view(game.acting)))
    return game
