"""What must hold of every game, tried on every shipped scenario by random play."""

import json
import random

import pytest

from commandos import file_types
from commandos.engine import kinds
from commandos.engine.errors import Refusal
from commandos.storage.bundled_scenarios import locate, shipped_kinds
from tests.games.random_play import assert_replays

GAMES = [name for name, kind in shipped_kinds().items() if kind in (kinds.MISSION, kinds.BATTLE, kinds.MATCH)]
ORDERS = 40


def as_it_stands(game):
    return game.state.copy(), list(game.events), list(game.orders), [list(game.log(side)) for side in game.SIDES]


def tries(game, chance):
    """Each kind of order is as likely as another, however many candidates it has."""
    by_kind = {}
    for order in game.candidates():
        by_kind.setdefault(type(order), []).append(order)
    for orders in chance.sample(list(by_kind.values()), len(by_kind)):
        yield from chance.sample(orders, min(3, len(orders)))


def give_one(game, chance):
    before = as_it_stands(game)
    for order in tries(game, chance):
        assert game.read(str(order)) == order
        try:
            game.apply(order)
        except Refusal:
            assert as_it_stands(game) == before, f"{order} was refused, and yet changed something"
            continue
        if game.can_undo:
            after = as_it_stands(game)
            game.undo()
            assert as_it_stands(game) == before, f"{order} was not wholly taken back"
            game.apply(order)
            assert as_it_stands(game) == after
        return
    raise AssertionError("no candidate is legal")


def can_begin(game):
    (twin := game.copy()).settle_defaults()
    return not twin.in_set_up


@pytest.mark.parametrize("name", GAMES)
def test_a_game_conforms(name):
    game, chance = file_types.open_game(locate(name), 7), random.Random(name)
    while game.acting and len(game.orders) < ORDERS:
        earlier = game.copy()
        give_one(game, chance)
        if game.in_set_up and not can_begin(game):  # chance would seldom mend a defence that fails its duties
            game = earlier
        if len(game.orders) % 13 == 0:
            loaded = type(game).structure(game.unstructure())
            assert as_it_stands(loaded) == as_it_stands(game)
            game = loaded

    again = file_types.open_game(locate(name), 7)
    again.play("\n".join(game.orders), "orders")
    assert as_it_stands(again) == as_it_stands(game)

    assert_replays(game)

    before, twin = as_it_stands(game), game.copy()
    for _order in range(5):
        if twin.acting:
            give_one(twin, chance)
    assert as_it_stands(game) == before
    assert json.loads(json.dumps(game.report()))["winner"] == game.winner
