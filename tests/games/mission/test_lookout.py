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
from tests.games.mission.scenes import Scene, boat, commando, guard, piece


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
    return lookout.in_sight(), *(lookout.sees_place(at) for at in places)


def checked_answers(table, events):
    """Each side's answers at each step of the replay."""
    lookouts = {side: Lookout(table, side) for side in Side}
    places = [figure.at for figure in table.figures.values()][::3]
    for event in events:
        for part in glances(event) if isinstance(event, Moved) else [event]:
            replay(table.state, part)
            for side, lookout in lookouts.items():
                lookout.update(part)
                kept = answers(lookout, places)
                assert kept == answers(Lookout(table, side), places), part
                yield side, kept


@pytest.mark.parametrize("seed", range(8))
def test_kept_answers_are_those_of_a_new_lookout(seed):
    given = {answer for order in orders_played(seed) for answer in checked_answers(*order)}
    assert len(given) > len(Side)  # or nobody ever came into sight or left it


def test_a_boat_that_passes_over_a_hidden_swimmer_uncovers_him():
    lake, swimmer = piece("water", (10, 10), (40, 24), deep=True), commando(18, 20, "owl", gear=["swimmer"])
    scene = Scene(lake, boat(16, 20), commando(16, 20), swimmer, guard(18, 26, "north", alarm=4)).do("owl hide")
    before, told = scene.table.copy(), len(scene.game.events)
    scene.do("fox row 4")
    given = checked_answers(before, scene.game.events[told:])
    assert {"owl" in in_sight for side, (in_sight, *_) in given if side is Side.ANTAGONIST} == {False, True}
