"""A game between bots."""

from collections.abc import Mapping

from commandos.bots.mission.bot import Bot
from commandos.bots.mission.bot_turn import apply_bot_order, last_round
from commandos.bots.mission.commando import CommandoBot
from commandos.bots.mission.sentry import SentryBot
from commandos.games.mission.game import Mission
from commandos.games.mission.orders import End
from commandos.games.mission.scenario.schema import Side


def bot_for(side: Side, defence_seed: int | None = None) -> Bot:
    return CommandoBot() if side is Side.PROTAGONIST else SentryBot(defence_seed)


def play_out(game: Mission, bots: Mapping[Side, Bot]) -> Mission:
    game.seat_bots(*bots)
    while game.acting and game.table.clock.round <= last_round(game):
        if game.plays_itself:
            game.apply(End())
            continue
        apply_bot_order(game, bots[game.acting].order(game.bot_view(game.acting)))
    return game
