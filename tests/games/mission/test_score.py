import pytest

from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.score import A_BADGE, VICTORY
from tests.games.mission.scenes import KILL, Scene, commando, entry, guard, objective, zone

PIECES = (
    entry("[[item]]", id="ledger", at=(2, 2)),
    objective("steal", target="ledger"),
    zone("out", (0, 0), (5, 5), kind="exit"),
)
HOME = "fox take ledger / fox leave / owl leave"


def raid(orders, *pieces, rounds=10):
    squad = commando(2, 2.5), commando(4, 4, "owl", weapons=["throwing_knives"])
    guards = guard(9, 4, patrol=""), guard(50, 30, name="otto")
    scene = Scene(*PIECES, *squad, *guards, *pieces, rounds=rounds, dice=KILL + " / dice shoot always 6").do(orders)
    while scene.game.acting:
        scene.do("end")
    return scene.game


def points(game, side=Side.PROTAGONIST):
    return {entry.key: entry.points for entry in game.score(side).entries}


def test_a_perfect_raid_earns_everything_but_the_round_that_it_took():
    game = raid(HOME)
    badges = dict.fromkeys(("never_seen", "no_kill", "no_trace"), A_BADGE)
    assert (
        points(game)
        == {"victory": VICTORY, "objectives": 200, "rounds": 90, "groups": 200, "home": 200, "kills": 150} | badges
    )
    assert points(game, Side.ANTAGONIST) == {"objectives": 0, "rounds": 10, "groups": 0, "home": 0, "kills": 0}
    assert (game.report()["scores"], game.report()["badges"]) == ({"protagonist": 1990, "antagonist": 10}, [*badges])


def test_a_commando_left_on_the_table_is_not_brought_home():
    game = raid("fox take ledger / fox leave")
    assert (points(game)["home"], points(game, Side.ANTAGONIST)["home"]) == (100, 100)
    assert "Commandos brought home: 1 of 2" in [entry.label for entry in game.score(Side.PROTAGONIST).entries]


def test_a_silent_kill_costs_its_share_and_two_badges_but_alerts_nobody():
    game = raid("fox take ledger / fox leave / owl shoot hans")
    assert (points(game)["kills"], points(game)["groups"], game.score(Side.PROTAGONIST).badges) == (
        75,
        200,
        ("never_seen",),
    )


def test_being_seen_costs_the_group_and_the_badges_of_stealth():
    game = raid(HOME, guard(4, 12, "north", "ulf"))
    assert (points(game)["groups"], game.score(Side.PROTAGONIST).badges) == (133, ("no_kill",))


def test_stealth_counts_for_nothing_unless_the_objectives_are_met():
    game = raid("fox leave / owl leave")
    assert (game.score(Side.PROTAGONIST).total, game.score(Side.PROTAGONIST).badges) == (0, ())


@pytest.mark.parametrize("orders", [HOME, "fox take ledger / fox leave / owl shoot hans", "", "fox leave / owl leave"])
def test_any_win_outscores_any_loss(orders):
    game = raid(orders, rounds=2)
    assert game.score(game.winner).total >= VICTORY > game.score(game.winner.other).total


def test_there_is_no_score_before_the_verdict():
    assert Scene(*PIECES, commando(2, 2.5)).game.report()["scores"] is None


def test_sentries_who_win_early_have_held_every_round():
    scene = Scene(
        commando(25, 20), guard(), objective("kill_all"), entry("[[defeat]]", kind="alarm"), rounds=10
    ).rounds(1)
    assert (scene.table.clock.round, points(scene.game, Side.ANTAGONIST)["rounds"]) == (1, 100)
