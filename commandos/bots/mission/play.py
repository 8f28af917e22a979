"""The bot of each side."""

from commandos.bots.mission.bot import Bot
from commandos.bots.mission.commando import CommandoBot
from commandos.bots.mission.sentry import SentryBot
from commandos.games.mission.scenario.schema import Side


def bot_for(side: Side, defence_seed: int | None = None) -> Bot:
    return CommandoBot() if side is Side.PROTAGONIST else SentryBot(defence_seed)
