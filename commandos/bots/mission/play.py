"""The bot of each side."""

from attrs import evolve

from commandos.bots.mission.bot import Bot
from commandos.bots.mission.commando import CommandoBot
from commandos.bots.mission.manner import LEVELS
from commandos.bots.mission.sentry import SentryBot
from commandos.games.mission.scenario.schema import Level, Side


def bot_for(side: Side, level: Level = Level.VETERAN, taste: int | None = None, defence_seed: int | None = None) -> Bot:
    return (
        CommandoBot(evolve(LEVELS[level], taste=taste))
        if side is Side.PROTAGONIST
        else SentryBot(defence_seed, taste=taste)
    )
