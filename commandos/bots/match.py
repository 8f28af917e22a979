"""A game between bots."""

from collections.abc import Mapping

from commandos.bots.bot import Bot
from commandos.bots.commando import CommandoBot
from commandos.bots.seats import last_round, obey
from commandos.bots.sentry import SentryBot
from commandos.mission.game import Mission
from commandos.mission.orders import End
from commandos.mission.scenario import Side


def bot_for(side: Side, defence_seed: int | None = None) -> Bot:
    return CommandoBot() if side is Side.PROTAGONIST else SentryBot(defence_seed)


def play_out(game: Mission, bots: Mapping[Side, Bot]) -> Mission:
    game.seat_bots(*bots)
    while game.acting and game.table.clock.round <= last_round(game):
        if game.plays_itself:
            game.apply(End())
            continue
        obey(game, bots[game.acting].order(game.bot_view(game.acting)))
    return game
