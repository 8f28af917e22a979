import pytest

from tests.scenes import KILL, Scene, commando, guard, objective, piece, zone

EXIT = zone("road", (0, 0), (5, 40), kind="exit")
STORE = piece("building", (10, 10), (14, 14), id="store")


def test_with_no_objective_the_game_never_ends():
    assert Scene(guard(), rounds=1).rounds(3).game.winner is None


@pytest.mark.parametrize("goal", [objective("assassinate", target="hans"), objective("kill_all")])
def test_the_verdict_comes_at_the_end_of_the_round(goal):
    scene = Scene(guard(), commando(18, 20), goal, dice=f"{KILL} / dice notice 1").do("fox charge hans / end")
    assert (scene.game.winner, scene.do("end").game.winner) == (None, "protagonist")
    scene.refuses("end", "game is over")


def test_the_last_round_still_counts():
    def scene():
        return Scene(
            commando(10, 20), zone("yard", (0, 0), (6, 40)), objective("reach", zone="yard"), rounds=2
        ).rounds()

    assert scene().do("fox walk 6 20").rounds().game.winner == "protagonist"
    assert scene().do("fox walk 6.01 20").rounds().log[-1] == "The sentries win. Time has run out."


def test_commandos_leave_from_an_exit_and_all_survivors_must():
    scene = Scene(commando(6, 20), commando(4, 22, "owl"), EXIT, objective("leave")).refuses(
        "fox leave", "first reach an exit"
    )
    assert scene.do("owl leave").rounds().game.winner is None
    assert (scene.do("fox walk 5 20 / fox leave").rounds().game.winner, scene.fox.status) == ("protagonist", "left")


def test_too_few_survivors_lose_at_once():
    scene = Scene(
        commando(6, 20), commando(19, 20, "owl"), guard(alarm=4), EXIT, objective("leave", count=2), dice=KILL
    )
    assert "can no longer be met" in scene.do("end / hans charge owl / end").log[-1]


def test_losing_every_commando_loses():
    scene = Scene(commando(19, 20), guard(alarm=4), objective("kill_all"), dice=KILL)
    assert scene.do("end / hans charge fox / end").game.winner == "antagonist"


@pytest.mark.parametrize(("x", "winner"), [(9.55, "protagonist"), (9.4, "antagonist")])
def test_demolition_needs_a_bomb_in_contact_and_may_come_after_the_last_man_has_left(x, winner):
    scene = Scene(
        commando(x, 12, gear=["sapper"]), STORE, EXIT, objective("demolish", target="store"), dice="dice fuse 3"
    )
    scene.do("fox plant 1").rounds()
    if winner == "protagonist":
        assert scene.do("fox run 4 12 / fox leave").rounds(3).game.winner is None
        scene.rounds()
    assert scene.game.winner == winner
