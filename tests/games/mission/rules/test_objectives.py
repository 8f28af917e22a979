import pytest

from commandos.games.mission.state import BY_THE_EDGE
from tests.games.mission.scenes import KILL, Scene, commando, corpse, entry, guard, objective, piece, wall, zone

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


def defeat(kind, **keys):
    return entry("[[defeat]]", kind=kind, **keys)


def captive(x, y, kind):
    return entry("[[captive]]", id="duke", profile="human", at=(x, y), kind=kind)


PLANS = entry("[[item]]", id="plans", at=(8, 20))
NEVER = objective("round", count=99)
STAB = f"{KILL} / dice notice 1"


def test_what_is_stolen_must_be_taken_in_contact_and_carried_out():
    scene = Scene(commando(9, 20), PLANS, EXIT, objective("steal", target="plans")).refuses("fox take plans", "contact")
    assert scene.do("fox walk 8.5 20 / fox take plans").rounds().game.winner is None
    assert scene.do("fox walk 5 20 / fox leave").rounds().game.winner == "protagonist"


def test_a_dead_thief_drops_it_for_another_to_take():
    pieces = commando(8.5, 20), commando(2, 20, "owl"), guard(14, 20, alarm=4), PLANS, EXIT
    scene = Scene(*pieces, objective("steal", target="plans"), dice=KILL).do(
        "fox take plans / end / hans charge fox / end"
    )
    assert scene.do("owl walk 6 20").rounds().do("owl walk 8 20 / owl take plans").owl.items == ("plans",)


def test_a_held_captive_alerts_nobody_until_contact_makes_him_a_commando():
    scene = Scene(guard(), captive(31.5, 20, "held"), commando(35, 20)).refuses("duke walk 33 20", "captive")
    assert (scene.rounds().gate.alert, scene.do("fox walk 32.3 20").gate.alert) == (False, True)
    assert scene.do("duke walk 33 22").duke.at.xy == (33, 22)


def test_a_freed_captive_is_rescued_by_leaving_and_lost_by_dying():
    pieces = captive(7, 20, "held"), commando(7, 20.8), EXIT, objective("rescue", target="duke")
    assert Scene(*pieces).rounds().do("duke walk 5 20 / duke leave").rounds().game.winner == "protagonist"
    scene = Scene(*pieces, guard(7, 15, alarm=4), dice=KILL).do("fox walk 7 24 / end / hans charge duke / end")
    assert scene.game.winner == "antagonist"


def test_a_drugged_captive_alerts_only_once_he_is_moved():
    scene = Scene(guard(), captive(27, 20, "drugged"), commando(27.8, 20, disguised=True), dice="dice disguise 1 1")
    assert (scene.do("fox drag duke").gate.alert, scene.do("fox walk 29 20").gate.alert) == (False, True)


def test_a_drugged_captive_leaves_with_whoever_drags_him():
    scene = Scene(captive(7.3, 20, "drugged"), commando(6.5, 20), EXIT, objective("rescue", target="duke"))
    assert scene.do("fox drag duke / fox walk 5 20 / fox leave").rounds().game.winner == "protagonist"


@pytest.mark.parametrize(("owl", "hans", "won"), [(12, 14.01, True), (12.01, 14.01, False), (12, 14, False)])
def test_a_bound_captive_needs_friends_within_two_and_no_enemy_within_four(owl, hans, won):
    pieces = captive(10, 20, "bound"), commando(9, 20), commando(owl, 20, "owl"), guard(hans, 20)
    scene = Scene(*pieces, objective("rescue", target="duke", count=2)).refuses("fox drag duke", "contact")
    assert (scene.rounds().game.winner == "protagonist") is won


@pytest.mark.parametrize(
    ("condition", "lost"),
    [
        (defeat("kills"), True),
        (defeat("kills", count=2), False),
        (defeat("losses"), False),
        (defeat("alarm"), True),
        (defeat("alarm", count=2), False),
        (defeat("alarm", target="kurt"), True),
        (defeat("alarm", target="gate"), False),
        (defeat("round", count=1), True),
        (defeat("round", count=2), False),
        (defeat("assassinate", target="hans"), True),
        (defeat("any", of=[{"kind": "losses"}, {"kind": "kills"}]), True),
        (defeat("all", of=[{"kind": "losses"}, {"kind": "kills"}]), False),
        (defeat("not", of=[{"kind": "losses"}]), True),
    ],
)
def test_defeats_count_kills_losses_alarm_and_rounds(condition, lost):
    others = guard(50, 20, name="kurt", alarm=4) + wall((40, 0), (40, 40)) + corpse(2, 2)
    scene = Scene(guard(), commando(18, 20), others, NEVER, condition, dice=STAB).do("fox charge hans walk").rounds()
    assert scene.game.winner == ("antagonist" if lost else None)


def test_an_objective_of_silence_fails_with_the_first_alarm():
    scene = Scene(guard(), commando(25, 20), NEVER, objective("not", of=[{"kind": "alarm"}]))
    assert scene.rounds().table.clock.verdict.ending == "objective_failed"


def test_one_who_has_fled_the_table_is_not_waited_for_at_the_exit():
    scene = Scene(commando(4, 20), commando(30, 1, "owl"), EXIT, objective("leave"))
    scene.owl.left_by = BY_THE_EDGE
    assert scene.do("fox leave").rounds().game.winner == "protagonist"


EXECUTION = defeat(
    "all",
    of=[
        {"kind": "round", "count": 3},
        {"kind": "near", "target": "duke", "figures": ["hans", "kurt"], "ready": True},
        {"kind": "not", "of": [{"kind": "near", "target": "duke", "distance": 4}]},
    ],
)
ESCAPE = objective(
    "any",
    of=[
        {"kind": "rescue", "target": "duke", "count": 2},
        {"kind": "assassinate", "target": "hans"},
        {"kind": "assassinate", "target": "kurt"},
    ],
)


@pytest.mark.parametrize(("fox", "hans", "executed"), [(15.99, 20.8, True), (16, 20.8, False), (10, 20.9, False)])
def test_an_execution_comes_from_round_three_at_the_block_with_no_rescuer_within_four(fox, hans, executed):
    pieces = captive(20, 20, "bound"), commando(fox, 20), guard(hans, 20), guard(26, 20, name="kurt")
    scene = Scene(*pieces, EXECUTION, ESCAPE).rounds(2)
    assert (scene.game.winner, scene.rounds().game.winner) == (None, "antagonist" if executed else None)


def test_felling_the_executioner_wins_the_escape():
    pieces = captive(20, 20, "bound"), commando(20.8, 17), guard(20.8, 20, "south"), guard(26, 20, name="kurt")
    assert Scene(*pieces, EXECUTION, ESCAPE, dice=STAB).do("fox charge hans walk").rounds().game.winner == "protagonist"


LEDGER = entry("[[item]]", id="ledger", at=(20, 20))


@pytest.mark.parametrize("blocker", [guard(), guard(profile="ogre"), commando(20, 20, "hans")])
def test_an_item_is_taken_from_under_whoever_stands_on_it(blocker):
    def beside(gap):
        scene = Scene(commando(10, 20), blocker, LEDGER)
        scene.fox.at = scene.hans.at.ahead(270, scene.fox.radius + scene.hans.radius + gap)
        return scene

    beside(0.51).refuses("fox take ledger", "in contact")
    assert beside(0.5).do("fox take ledger").fox.items == ("ledger",)


def test_it_is_not_taken_through_a_wall_or_past_one_who_only_stands_near_it():
    Scene(commando(19, 20), guard(), wall((19.5, 0), (19.5, 40)), LEDGER).refuses("fox take ledger", "in contact")
    Scene(commando(22, 20), guard(20.8, 20, "west"), LEDGER).refuses("fox take ledger", "in contact")


def test_no_sentry_is_posted_on_an_item():
    scene = Scene(guard(30, 20), LEDGER, start=False).refuses("place hans 20.4 20", "beside it")
    assert scene.do("place hans 20.5 20").hans.at.x == 20.5
