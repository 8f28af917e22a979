"""Bots at a scene's table."""

from commandos.bots.mission.commando import CommandoBot
from commandos.bots.mission.sentry import SentryBot
from commandos.bots.play import play_out
from commandos.games.mission.rules.turn_sequence import End
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.vigilance import AlarmChanged
from tests.games.mission.scenes import Scene, options

STEALTH = options("free_order", "lethal_sneak")
QUIET_KILL = "dice notice always 1 / dice hit always 6 / dice wound always 5"
KILLER = {"profile": "champion", "stats": {"ws": 4}, "weapons": ["sword", "dagger"], "gear": ["assassin"]}


def played(*pieces, size=(30, 16), rounds=16, **keys):
    scene = Scene(*pieces, size=size, rounds=rounds, **keys)
    play_out(scene.game, {Side.PROTAGONIST: CommandoBot(), Side.ANTAGONIST: SentryBot()})
    return scene


def verbs(scene):
    return {order.word for order in map(scene.game.read, scene.game.orders) if hasattr(order, "figure")}


def won_unnoticed(scene):
    return scene.game.winner is Side.PROTAGONIST and not scene.events(AlarmChanged)


def turn(game, bot=None):
    """The acting side's whole turn, as lines."""
    side, given = game.acting, []
    bot = bot or (CommandoBot() if side is Side.PROTAGONIST else SentryBot())
    while not given or not isinstance(given[-1], End):
        given.append(bot.order(game.bot_view(side)))
        game.apply_for_a_bot(given[-1])
    return [str(order) for order in given]
