import pytest

from commandos.games.mission.rules import sight
from commandos.games.mission.rules.sight import Spotted
from tests.games.mission.scenes import KILL, Scene, commando, entry, guard, near, wall


def lamp(x, y):
    return entry("[[light]]", at=(x, y))


def night(*pieces, **keys):
    return Scene(*pieces, night=True, **keys)


@pytest.mark.parametrize(
    ("light", "seen"),
    [
        (lamp(42, 20), True),
        (lamp(42.01, 20), False),
        (lamp(35, 20) + wall((33, 10), (33, 30)), False),
        (guard(42, 20, name="kurt", gear=["torch"]), True),
        (guard(42, 20, name="kurt", gear=["lantern"]), True),
        (guard(42.01, 20, name="kurt", gear=["lantern"]), False),
    ],
)
def test_a_target_within_twelve_and_in_sight_of_a_light_is_seen_as_by_day(light, seen):
    assert night(guard(), light, commando(30, 20)).gate.alert is seen


def test_a_commando_is_seen_as_he_walks_into_the_light():
    scene = night(guard(), lamp(30, 32), commando(30, 18)).do("fox walk 30 22")
    assert (scene.gate.alert, scene.fox.at.xy) == (True, near(30, 20))


def test_a_commando_is_seen_as_he_walks_out_of_a_shadow():
    scene = night(guard(), lamp(36, 20), wall((33, 10), (33, 20)), commando(30, 18)).do("fox walk 30 22")
    assert (scene.gate.alert, scene.fox.at.xy) == (True, near(30, 20))


def test_one_who_comes_round_a_corner_in_the_light_is_seen_at_the_days_limit():
    scene = night(guard(), lamp(30, 20), wall((22, 10), (22, 20)), commando(23.5, 19)).do("fox crawl 23.5 21")
    assert [(event.limit, event.modifiers) for event in scene.events(Spotted)] == [(8, ())]


@pytest.mark.parametrize(("pieces", "gear", "x"), [("", [], 26.5), (lamp(45, 20), [], 22.5), ("", ["torch"], 22.5)])
def test_a_walking_sentry_sees_what_is_lit_from_farther(pieces, gear, x):
    scene = night(guard(patrol="go 34 20", gear=gear), pieces, commando(34.5, 20)).rounds(2)
    assert scene.hans.at.x == pytest.approx(x, abs=0.01)


def test_a_passing_torch_shows_a_commando_to_another_group():
    kurt = guard(40, 30, "north", "kurt", patrol="go 40 26", gear=["torch"])
    scene = night(guard(), kurt, commando(30, 20)).do("end")
    [seen] = [event for event in scene.events(Spotted) if event.target == "fox"]
    assert (seen.observer, seen.limit) == ("hans", 12)


def test_a_torch_that_passes_a_slit_lights_what_is_behind_it():
    slit = wall((33, 0), (33, 19.99)) + wall((33, 20.01), (33, 40))
    kurt = guard(36, 22.03, "north", "kurt", patrol="go 36 18", gear=["torch"])
    assert night(guard(), slit, kurt, commando(30, 20)).do("end").gate.alert


def test_a_commando_with_a_lantern_is_lit_wherever_he_goes():
    scene = night(guard(), commando(34, 20, gear=["lantern"])).do("fox walk 30 20")
    assert scene.fox.at.xy == near(32, 20)


def test_a_turning_cone_sees_what_is_lit():
    assert night(guard(patrol="face west"), lamp(20, 35), commando(20, 30)).do("end").gate.alert
    assert night(guard(patrol="face west", gear=["torch"]), commando(20, 30)).do("end").gate.alert
    assert not night(guard(patrol="face west"), commando(20, 30)).do("end").gate.alert


@pytest.mark.parametrize(("douses", "seen"), [(False, True), (True, False)])
def test_a_dropped_light_burns_until_it_is_put_out(douses, seen):
    kurt = guard(20, 27, "south", "kurt", patrol="face north")
    scene = night(guard(gear=["torch"]), kurt, commando(18.5, 20, prone=True), dice=f"{KILL} / dice notice 1")
    scene.refuses("fox douse", "no light that he can put out").do(
        "fox charge hans crawl / fox fight", "fox douse" * douses, "end"
    )
    assert scene.table.groups["kurt"].alert is seen


def test_a_fixed_light_cannot_be_put_out():
    night(lamp(10, 10), commando(10.5, 10)).refuses("fox douse", "no light that he can put out")


@pytest.mark.parametrize(("x", "light", "seen"), [(28, "", True), (28.01, "", False), (55, lamp(55, 25), True)])
def test_in_alerte_he_sees_all_round_to_his_night_range_or_whatever_is_lit(x, light, seen):
    scene = night(guard(facing="west", alarm=4), light, commando(x, 20))
    assert sight.recognises(scene.table, scene.hans, scene.fox) is seen
    assert sight.recognises(scene.table, scene.fox, scene.hans)


@pytest.mark.parametrize("x", [27.4, 27.5, 27.6, 27.7, 27.8, 27.9])
def test_one_who_leaves_a_walls_shadow_in_the_light_is_seen_as_lit_however_near(x):
    sneak, torch = commando(x, 16.1, gear=["assassin"]), entry("[[light]]", at=(30, 20))
    scene = Scene(sneak, guard(), wall((23, 14), (23, 19)), torch, night=True).do("fox walk 25.4 19")
    assert scene.events(Spotted)[0].limit == 12
