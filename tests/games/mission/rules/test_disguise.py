import pytest

from commandos.games.mission.rules.disguise import chance_to_fool
from commandos.games.mission.rules.noise import NoiseHeard
from tests.games.mission.scenes import KILL, Scene, commando, corpse, entry, group, guard, near, sentry

PASSWORD = entry("[defence]", password=True)
PASSES = "dice disguise always 1"


def impostor(x, y=20, **keys):
    return commando(x, y, disguised=True, **keys)


@pytest.mark.parametrize(
    ("own", "body", "why"),
    [
        ("human", {"profile": "orc"}, "size"),
        ("human", {"profile": "dwarf"}, "size"),
        ("human", {"profile": "daemon"}, "no uniform"),
        ("goblin", {"profile": "warhound"}, "no uniform"),
        ("daemon", {}, "never animals or daemons"),
        ("human", {"side": "protagonist"}, "sentry’s body"),
    ],
)
def test_a_uniform_comes_from_a_dead_sentry_of_his_size(own, body, why):
    Scene(commando(10, 20, profile=own), corpse(10.8, 20, **body)).refuses("fox disguise body", why)


def test_dressing_takes_a_whole_turn_and_the_only_uniform():
    scene = Scene(commando(9, 20, profile="elf"), corpse(10.8, 20), commando(11.6, 20, "owl"))
    scene.refuses("fox disguise body", "in contact").do("fox walk 10 20").refuses("fox disguise body", "whole turn")
    scene.rounds().do("fox disguise body").refuses("fox walk 9 20", "whole turn")
    assert scene.refuses("owl disguise body", "no uniform").fox.disguised


@pytest.mark.parametrize(
    ("hans", "x", "night", "needed"),
    [
        (guard(), 28, False, 7),
        (guard(), 28.01, False, 8),
        (guard(), 24, True, 7),
        (guard(), 24.01, True, 8),
        (guard(profile="warhound"), 32, False, 7),
        (guard(alarm=2), 28, False, 5),
        (guard(gear=["tough"]), 28, False, 6),
        (group(sentry(20, 20), sentry(22, 20, name="kurt")), 30, False, 7),
        (group(sentry(20, 20), sentry(22, 20, "west", "kurt")), 30, False, 8),
    ],
)
def test_the_test_is_on_leadership_with_its_modifiers(hans, x, night, needed):
    for over in (0, 1):
        scene = Scene(hans, impostor(x), night=night, dice=f"dice disguise 3 {needed + over - 3}")
        assert (scene.gate.alert, len(scene.throws("disguise"))) == (bool(over), 1)


def test_failed_stupidity_costs_two():
    dice = "dice stupidity always 6 / dice disguise 3 3"
    hans = guard(facing="west", patrol="face east")
    scene = Scene(hans, impostor(30, profile="troll", stats={"ld": 7}), dice=dice)
    assert scene.do("end").gate.alert


def test_a_pass_holds_for_the_game_and_for_that_group_alone():
    kurt = guard(44, 20, "west", "kurt")
    scene = Scene(guard(), kurt, impostor(30), dice="dice disguise 1 1 6 6").do("fox walk 26 20").rounds()
    assert (len(scene.throws("disguise")), scene.gate.alert) == (1, False)
    scene.do("fox walk 30 20").rounds().do("fox walk 34 20")
    assert (scene.table.groups["kurt"].alert, scene.gate.alert, scene.fox.at.xy) == (True, False, near(32, 20))


@pytest.mark.parametrize(("gait", "heard"), [("walk", False), ("run", True)])
def test_a_fooled_group_ignores_his_walking_but_not_his_running(gait, heard):
    scene = Scene(guard(), impostor(26), night=True, dice=PASSES).do(f"fox {gait} 25 20")
    assert bool(scene.events(NoiseHeard)) is heard


@pytest.mark.parametrize(("x", "unmasked"), [(24, False), (23.99, True)])
def test_under_four_in_the_cone_no_disguise_holds(x, unmasked):
    assert Scene(guard(), impostor(26), dice=PASSES).do(f"fox walk {x} 20").gate.alert is unmasked
    scene = Scene(guard(), impostor(x), dice=PASSES)
    assert (scene.gate.alert, len(scene.throws("disguise"))) == (unmasked, not unmasked)


def test_a_patrol_that_walks_up_to_him_unmasks_him_at_four():
    scene = Scene(guard(patrol="go 40 20"), impostor(26), dice=PASSES).do("end")
    assert (scene.gate.alert, scene.hans.at.xy) == (True, near(22, 20))


@pytest.mark.parametrize("order", ["fox shoot kurt", "fox plant 5", "fox charge kurt walk"])
def test_one_seen_shooting_planting_or_attacking_is_unmasked(order):
    fox = impostor(30, weapons=["throwing_knives"], gear=["sapper"])
    scene = Scene(guard(), fox, guard(33, 20, name="kurt"), dice=f"{PASSES} / dice shoot 1 / dice notice 1")
    assert (scene.gate.alert, scene.do(order).gate.unmasked, scene.gate.alert) == (False, {"fox"}, True)


def test_one_seen_dressing_is_unmasked_for_good():
    scene = Scene(guard(alarm=4), commando(30, 20), corpse(30.8, 20), dice=PASSES).do("fox disguise body").rounds()
    assert (scene.gate.unmasked, scene.throws("disguise")) == ({"fox"}, [])


def test_a_silent_kill_that_nobody_sees_keeps_the_disguise():
    scene = Scene(guard(), impostor(30), guard(37, 20, name="kurt"), dice=f"{PASSES} / {KILL} / dice notice 1")
    assert not scene.do("fox walk 32.5 20").rounds().do("fox charge kurt walk / fox fight").gate.alert


def test_a_fooled_group_in_alerte_does_not_attack_him():
    scene = Scene(guard(alarm=4, weapons=["bow"]), impostor(26), dice=PASSES).do("end")
    scene.refuses("hans shoot fox", "cannot see").refuses("hans charge fox", "cannot see")
    assert scene.do("hans walk 23 20").gate.unmasked == {"fox"}


@pytest.mark.parametrize(
    ("gear", "password", "faces", "fooled"),
    [
        (["spy"], "", "6 6 1 1", True),
        (["spy"], "", "6 6 6 6 1 1", False),
        (["spy"], "", "1 1 6 6", True),
        ([], PASSWORD, "1 1 6 6", False),
        ([], PASSWORD, "1 1 1 1 6 6", True),
        (["spy"], PASSWORD, "6 6 1 1", False),
        (["spy"], PASSWORD, "1 1 6 6 1 1", False),
    ],
)
def test_a_spy_rerolls_a_failure_and_a_password_a_pass(gear, password, faces, fooled):
    assert Scene(password, guard(), impostor(28, gear=gear), dice=f"dice disguise {faces}").gate.alert is not fooled


@pytest.mark.parametrize(
    ("hans", "gear", "password", "chance"),
    [
        (guard(), [], "", 21 / 36),
        (guard(alarm=2, gear=["tough"]), [], "", 6 / 36),
        (guard(), ["spy"], "", 1 - (15 / 36) ** 2),
        (guard(), ["spy"], PASSWORD, (21 / 36) ** 2),
    ],
)
def test_the_chance_that_bots_count_on_has_the_modifiers_and_the_second_roll(hans, gear, password, chance):
    scene = Scene(password, hans, impostor(50, gear=gear))
    assert chance_to_fool(scene.table, scene.fox, scene.gate) == pytest.approx(chance)


def test_under_four_each_sentry_tries_to_see_through_a_spy_once_a_round():
    pair = group(sentry(20, 20), sentry(20, 21, name="kurt"))
    scene = Scene(pair, impostor(26, gear=["spy"]), dice=f"{PASSES} / dice spy 4 4 3")
    scene.do("fox walk 23 20 / fox walk 22.5 20 / end")
    assert (len(scene.throws("spy")), scene.gate.alert) == (2, False)
    assert scene.do("end").gate.alert


def test_a_password_leaves_a_spy_no_chance_under_four():
    scene = Scene(PASSWORD, guard(), impostor(26, gear=["spy"]), dice=PASSES).do("fox walk 23 20")
    assert (scene.gate.alert, scene.throws("spy")) == (True, [])


def test_a_spy_in_a_patrols_way_does_not_jam_it():
    scene = Scene(guard(patrol="go 40 20"), impostor(26, gear=["spy"]), dice=f"{PASSES} / dice spy always 6")
    assert scene.do("end / end / end").gate.alert


@pytest.mark.parametrize(("patrol", "unmasked"), [("face east", True), ("wait 1; face east", False)])
def test_he_is_dressing_until_his_next_turn(patrol, unmasked):
    scene = Scene(guard(facing="west", patrol=patrol), commando(30, 20), corpse(30.8, 20), dice=PASSES)
    scene.do("fox disguise body").rounds(2)
    assert (scene.gate.alert, len(scene.throws("disguise"))) == (unmasked, not unmasked)
