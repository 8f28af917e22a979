"""A program asks what a side knows, which orders are legal, and for a copy to try them on."""

import pytest

import commandos
from commandos.engine.errors import Refusal
from tests.games.mission.scenes import Scene, commando, corpse, guard, options, wall


def test_under_fog_a_side_is_told_only_what_it_knows():
    game = Scene(options("fog"), commando(5, 20), wall((10, 0), (10, 40)), guard(), guard(2, 30, "south", "otto")).game
    ours, theirs, whole = commandos.view(game, "protagonist"), commandos.view(game, "antagonist"), commandos.state(game)
    assert ours.keys() == theirs.keys() == whole.keys()
    assert [[*each["figures"]] for each in (ours, theirs)] == [["fox", "otto"], ["hans", "otto"]]
    assert "Hans" not in str(ours) and "Fox" not in str(theirs)
    assert not [line for line in commandos.legal_orders(game) if "hans" in line]


def test_at_an_open_table_a_side_knows_the_whole_state():
    game = Scene(commando(5, 20), guard()).do("fox walk 6 20 / end / end").game
    assert commandos.view(game, commandos.Side.ANTAGONIST) == commandos.state(game)
    with pytest.raises(Refusal, match="protagonist"):
        commandos.view(game, "protagonists")


@pytest.mark.parametrize("start", [False, True])
def test_each_legal_order_is_accepted_and_none_without_a_point_is_missing(start):
    game = Scene(commando(15, 20, gear=["sapper"]), corpse(15, 20.8), guard(), start=start).game
    before, legal = commandos.state(game), commandos.legal_orders(game)
    for line in legal:
        commandos.give(commandos.copy(game), line)
    assert {"end", "fox lie", "fox drag body", "fox disguise body", "fox plant 5", "fox charge hans run"} <= {*legal}
    assert ("ready" in legal, "fox stand" in legal, "fox hide" in legal) == (not start, False, False)
    assert commandos.state(game) == before


def test_a_copy_goes_on_apart_with_the_same_dice():
    twin = commandos.copy(game := commandos.launch("farmyard", seed=3))
    commandos.give(twin, "renard pebble 5 5")
    assert commandos.state(game)["events"] == []
    commandos.give(game, "renard pebble 5 5")
    assert commandos.state(game) == commandos.state(twin)
