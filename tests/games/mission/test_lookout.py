"""A lookout keeps its answers from one event to the next. They must be those that a new one would give."""

from contextlib import suppress

import pytest

from commandos.engine.errors import Refusal
from commandos.engine.replay import replay
from commandos.games.mission.events import Moved
from commandos.games.mission.fog.glances import glances
from commandos.games.mission.fog.lookout import Lookout
from commandos.games.mission.scenario.schema import Side
from tests.games.mission.checks import random_game
from tests.games.mission.random_games import Player


def orders_played(seed):
    """The table before each order, with the order's events."""
    game = random_game(seed, fog=False)
    for order in Player(game, seed).orders(3):
        before, told = game.table.copy(), len(game.events)
        with suppress(Refusal):
            game.apply(order)
        if not before.in_set_up:
            yield before, game.events[told:]


def answers(lookout, places):
    return lookout.in_sight(), [lookout.sees_place(at, True) for at in places]


@pytest.mark.parametrize("seed", range(8))
def test_kept_answers_are_those_of_a_new_lookout(seed):
    given = set()
    for table, events in orders_played(seed):
        lookouts = {side: Lookout(table, side) for side in Side}
        places = [figure.at for figure in table.figures.values()][::3]
        for event in events:
            for part in glances(event) if isinstance(event, Moved) else [event]:
                replay(table.state, part)
                for side, lookout in lookouts.items():
                    lookout.update(part)
                    kept = answers(lookout, places)
                    assert kept == answers(Lookout(table, side), places), part
                    given.add(repr(kept))
    assert len(given) > len(Side)  # or nobody ever came into sight or left it
