import pytest

from commandos.games.mission.rules.melee import Struck
from commandos.games.mission.rules.noise import NoiseHeard
from tests.games.mission.scenes import BASE, KILL, Scene, commando, group, guard, near, options, sentry, wall


@pytest.mark.parametrize(
    ("start", "gait", "gear", "noticed_on"),
    [
        ((18, 20), "walk", [], 4),
        ((18, 20), "run", [], 3),
        ((18, 20), "crawl", [], 5),
        ((18, 20), "walk", ["assassin"], 5),
        ((18.5, 21.5), "walk", [], 4),
        ((18.5, 21.51), "walk", [], 3),
        ((20, 22), "run", [], 2),
    ],
)
def test_the_notice_roll_and_its_modifiers(start, gait, gear, noticed_on):
    for die in (noticed_on - 1, noticed_on):
        scene = Scene(guard(), commando(*start, gear=gear), dice=f"dice notice {die}").do(f"fox charge hans {gait}")
        assert (scene.gate.alarm, scene.hans.turn.unaware) == ((4, False) if die == noticed_on else (0, True))


@pytest.mark.parametrize(("gait", "reach"), [("crawl", 2), ("walk", 4), ("run", 8)])
def test_the_reach_is_the_distance_that_the_base_travels_into_contact(gait, reach):
    Scene(guard(), commando(20 - BASE - reach - 0.11, 20)).refuses(f"fox charge hans {gait}", "can only charge")
    scene = Scene(guard(), commando(20 - BASE - reach, 20)).do(f"fox charge hans {gait}")
    assert scene.fox.at.xy == near(20 - BASE, 20)


def test_a_figure_that_has_moved_cannot_charge_nor_move_after_charging():
    scene = Scene(guard(), commando(17, 20), commando(17, 22, "owl"), dice="dice notice 1")
    scene.do("owl crawl 17 23").refuses("owl charge hans crawl", "has moved")
    scene.do("fox charge hans").refuses("fox run 10 20", "in a melee")


def test_other_groups_hear_the_approach_but_the_victims_does_not():
    kurt = guard(17, 23, "south", "kurt") + wall((0, 22), (40, 22))
    scene = Scene(guard(), kurt, commando(17, 20), dice="dice notice 1").do("fox charge hans walk")
    assert [event.group for event in scene.events(NoiseHeard)] == ["kurt"]


def test_one_who_is_seen_on_the_way_completes_an_ordinary_charge():
    scene = Scene(guard(), guard(18, 10, "south", "kurt"), commando(12, 21.5, prone=True)).do("fox charge hans")
    assert (scene.throws("notice"), scene.table.opponents(scene.fox), scene.gate.alert) == ([], [scene.hans], True)


def test_a_charge_from_the_front_is_no_sneak_attack():
    scene = Scene(guard(), commando(28.5, 20, prone=True)).do("fox charge hans")
    assert (scene.throws("notice"), scene.gate.alert) == ([], True)


@pytest.mark.parametrize(("die", "charges"), [(3, True), (4, False)])
def test_an_unseen_enemy_within_four_is_charged_on_an_initiative_test(die, charges):
    scene = Scene(
        guard(alarm=4),
        wall((18.5, 19), (18.5, 21)),
        commando(17, 20),
        commando(15.9, 20, "owl"),
        dice=f"dice charge {die}",
    )
    scene.refuses("owl charge hans", "cannot see").do("fox charge hans")
    assert bool(scene.table.opponents(scene.fox)) is charges
    if not charges:
        scene.refuses("fox charge hans", "has balked").refuses("fox run 17 22", "has balked").do("fox walk 17 22")


@pytest.mark.parametrize(("hit", "wound", "out"), [(3, 3, True), (2, 3, False), (3, 2, False)])
@pytest.mark.parametrize("gait", ["walk", "crawl"])
def test_the_unaware_are_struck_first_at_plus_one_to_hit_and_strength(gait, hit, wound, out):
    dice = f"dice notice 1 / dice hit {hit} 1 / dice wound {wound} / dice injury 6"
    scene = Scene(guard(weapons=["spear"], stats={"i": 9}), commando(18, 20), dice=dice).do(
        f"fox charge hans {gait} / fox fight"
    )
    assert scene.events(Struck)[0].figure == "fox"
    assert (scene.hans.is_corpse, scene.gate.alert) == (out, not out)


@pytest.mark.parametrize(("rules", "status"), [("", "knocked_down"), (options("lethal_sneak"), "out")])
def test_lethal_sneak_turns_any_injury_into_out_of_action(rules, status):
    scene = Scene(rules, guard(), commando(18, 20), dice=f"{KILL} / dice notice 1 / dice injury 1").do(
        "fox charge hans / fox fight"
    )
    assert (scene.hans.status, scene.gate.alert) == (status, status != "out")


def test_lethal_sneak_does_nothing_against_a_sentry_who_noticed():
    scene = Scene(options("lethal_sneak"), guard(), commando(18, 20), dice=f"{KILL} / dice notice 6 / dice injury 1")
    assert scene.do("fox charge hans / fox fight").hans.status == "knocked_down"


def test_two_attackers_may_finish_one_victim_in_silence():
    scene = Scene(guard(), commando(18, 20), commando(18, 21, "owl"), dice=f"{KILL} / dice notice 1 1 / dice injury 3")
    scene.do("fox charge hans walk / owl charge hans walk / end")
    assert (scene.hans.status, scene.gate.alarm) == ("out", 0)
    assert scene.fox.at.distance(scene.owl.at) >= BASE - 0.01


def test_a_rattle_turns_the_victims_comrade_to_the_body():
    pair = group(sentry(20, 20), sentry(21.5, 20, name="kurt"))
    assert (
        Scene(pair, commando(17, 20), dice=f"{KILL} / dice notice 1 / dice rattle 4")
        .do("fox charge hans / end")
        .gate.alert
    )


def test_a_sentry_in_alerte_cannot_charge_what_he_does_not_see():
    scene = Scene(guard(alarm=4), wall((18.5, 19), (18.5, 21)), commando(17, 20)).do("end")
    scene.refuses("hans charge fox", "cannot see")


def test_there_is_no_sneak_attack_in_view_of_a_sentry_in_alerte():
    scene = Scene(guard(), guard(5, 20, name="kurt", alarm=4), commando(17, 20), dice="dice notice 1")
    assert (scene.do("fox charge hans walk").throws("notice"), scene.gate.alert) == ([], True)
