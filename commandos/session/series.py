"""What a finished mission leads on to: something to try for, and the next shipped mission."""

import secrets
from functools import cache
from itertools import pairwise

from commandos.engine.game import AnyGame
from commandos.engine.i18n import Text
from commandos.games.mission import advice
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.reader import load_scenario
from commandos.games.mission.scenario.schema import Side
from commandos.session.best_results import best_results
from commandos.storage.bundled_scenarios import locate, shipped, title


@cache
def _following() -> dict[Text, tuple[str, Text]]:
    """A mission is known by its name, as it is for its best results."""
    missions = [(name, title(name)) for name in shipped()]
    return {this: following for (_name, this), following in pairwise(missions)}


def next_title(game: AnyGame) -> Text | None:
    following = _following().get(game.scenario.name) if isinstance(game, Mission) else None
    return following[1] if following else None


def next_mission(game: AnyGame) -> AnyGame:
    """With the same seats and level."""
    name, _title = _following()[game.scenario.name]
    return game.restarted(secrets.randbits(32), load_scenario(locate(name)))


def what_to_try(game: AnyGame) -> list[str]:
    """For the commandos' player, or else for a player of the sentries who has lost."""
    assert isinstance(game, Mission)
    if Side.PROTAGONIST not in game.bots:
        best = best_results(game.scenario.name).get(Side.PROTAGONIST)
        return advice.for_the_commandos(game.table, game.events, best.badges if best else ())
    has_lost = Side.ANTAGONIST not in game.bots and game.winner is Side.PROTAGONIST
    return advice.for_the_sentries(game.table, game.events) if has_lost else []
