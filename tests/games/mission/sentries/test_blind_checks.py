"""A check is called blind just when playing it would find nothing."""

import pytest

from commandos.games.mission.queries.blind_checks import blind_checks
from tests.games.mission.scenes import Scene, commando, entry, guard, piece, wall

DOOR = wall((24, 0), (24, 40)), piece("door", (24, 19), (24, 21))


@pytest.mark.parametrize(
    ("patrol", "x", "pieces", "blind"),
    [
        ("check ledger", 28, (), False),
        ("check ledger", 28.1, (), True),
        ("check ledger", 12, (), False),
        ("go 23 20; check ledger", 31, (), False),
        ("check ledger", 26, DOOR, True),
        ("open 24 20; check ledger", 26, DOOR, False),
        ("lie; check ledger", 27, [piece("low_wall", (20.8, 10), (20.8, 30))], True),
    ],
)
def test_it_agrees_with_play(patrol, x, pieces, blind):
    scene = Scene(guard(patrol=patrol), commando(2, 2), entry("[[item]]", id="ledger", at=[x, 20]), *pieces)
    told = bool(blind_checks(scene.table))
    scene.table.change_site(items=())
    assert (told, not scene.rounds(4).gate.found_amiss) == (blind, blind)


@pytest.mark.parametrize(("patrol", "blind"), [("", [("b", 1)]), ("go 5 27; go 35 27; back", [])])
def test_a_group_may_be_checked_on_wherever_its_way_comes_into_sight(patrol, blind):
    checking = guard(patrol="wait 1; route b: wait 1; check yard")
    scene = Scene(checking, guard(5, 30, name="otto", of="yard", patrol=patrol), commando(2, 2))
    assert [(each.route, each.number) for each in blind_checks(scene.table)] == blind
