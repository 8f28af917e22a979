"""Bots and random players at a battle or a match."""

import random

from commandos.bots.play import bot_for
from commandos.engine.errors import why_not
from commandos.engine.replay import Recorder, replay

# Against 4 for any other word. Otherwise most turns would end before anything had happened.
WEIGHTS = {"next": 0.3, "end": 0.05, "pass": 1, "ready": 2, "go": 0.1, "join": 0.1, "firm": 0.1, "yield": 0.1}


def tries(game, chance):
    """A few candidates of each kind of order, which are asked for only when that kind's turn comes."""
    view = game.view(game.acting)
    kinds = [kind for kind in game.NOTATION.classes if kind.is_timely(view) and not kind.ENDS_THE_GAME]
    for kind in sorted(kinds, key=lambda kind: chance.expovariate(WEIGHTS.get(kind.WORDS[0], 4))):
        orders = list(kind.candidates(view))
        yield from chance.sample(orders, min(4, len(orders)))


def assert_replays(game):
    """Its events alone give every field that is recorded."""
    scene, skipped = game.opening[0].copy(), game.opening[1]
    for event in game.events[skipped:]:
        scene = replay(scene, event)
    assert Recorder(scene).rest(game.state) == []


def play(game, at_random=(), seed=0, each_order=lambda game: None):
    """To the end. The other sides are the bot's, and no order of its may be refused."""
    chance, bots = random.Random(seed), {side: bot_for(game.KIND, side) for side in game.SIDES}
    while side := game.acting:
        if side in at_random:
            assert any(not why_not(game.apply, order) for order in tries(game, chance)), "no order is legal"
        else:
            game.apply(bots[side].order(game.view(side)))
        each_order(game)
    return game
