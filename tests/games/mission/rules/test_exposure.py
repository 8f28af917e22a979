"""A shot gives the shooter away, and a deck comes between two levels."""

import pytest

from commandos.games.mission.scenario.schema import Side
from tests.games.mission.scenes import Scene, commando, guard, near, options, piece

ROOF = piece("building", (28, 18), (32, 22))
HEDGE = piece("low_wall", (29, 10), (29, 30))
PIER = piece("walkway", (18, 15), (28, 25), id="pier")
MISSES = "dice shoot always 1"
NESTS = [(ROOF, "roof"), (HEDGE, "ground")]


def sniper(nest, on, *others, **keys):
    fox = commando(30, 20, on=on, prone=True, weapons=["bow", "pistol"])
    return Scene(nest, fox, guard(alarm=4, weapons=["bow"]), *others, dice=MISSES, **keys)


@pytest.mark.parametrize("fog", ["", options("fog")])
@pytest.mark.parametrize(("nest", "on"), NESTS)
def test_a_prone_shooter_can_be_shot_back_until_his_next_turn(nest, on, fog):
    scene = sniper(nest, on, fog).do("end").refuses("hans shoot fox", "cannot see|fox").do("end")
    assert len(scene.do("fox shoot hans bow / end / hans shoot fox").throws("shoot")) == 2
    scene.do("end / end").refuses("hans shoot fox", "cannot see|fox")


@pytest.mark.parametrize(("nest", "on"), NESTS)
def test_under_fog_his_victim_sees_who_shoots(nest, on):
    scene = sniper(nest, on, options("fog")).do("fox shoot hans bow")
    assert "shot" in [event.kind for event in scene.game.log(Side.ANTAGONIST)]


@pytest.mark.parametrize(("x", "sees"), [(24, True), (23.99, False)])
def test_he_shows_only_to_those_within_the_range_of_his_weapon(x, sees):
    others = guard(30, 25, name="otto", alarm=4), guard(x, 20, name="karl", alarm=4, weapons=["bow"])
    scene = sniper(ROOF, "roof", *others).do("fox shoot otto pistol / end")
    if sees:
        assert len(scene.do("karl shoot fox").throws("shoot")) == 2
    else:
        scene.refuses("karl shoot fox", "cannot see")


def test_the_dark_does_not_save_a_shooter_from_a_sentry_in_alerte():
    scene = Scene(commando(40, 20, weapons=["bow"]), guard(alarm=4, weapons=["bow"]), night=True, dice=MISSES)
    scene.do("end").refuses("hans shoot fox", "cannot see")
    assert len(scene.do("end / fox shoot hans / end / hans shoot fox").throws("shoot")) == 2


@pytest.mark.parametrize(("x", "seen"), [(22, True), (21.99, False)])
def test_a_calm_sentry_sees_a_prone_shooter_within_his_short_range(x, seen):
    scene = Scene(ROOF, commando(30, 20, on="roof", prone=True, weapons=["bow"]), guard(x, 20), dice=MISSES)
    assert scene.do("fox shoot hans").gate.alert is seen


@pytest.mark.parametrize(("x", "seen"), [(22, False), (28, False), (28.01, True)])
def test_a_sentry_does_not_see_through_the_deck_that_he_stands_on(x, seen):
    assert Scene(PIER, guard(on="pier"), commando(x, 20)).do("end").gate.alert is seen


@pytest.mark.parametrize(("x", "seen"), [(18, False), (17.99, True)])
def test_nor_through_the_deck_over_his_head(x, seen):
    assert Scene(PIER, guard(x, 20), commando(24, 20, on="pier")).do("end").gate.alert is seen


def test_sight_passes_under_a_deck():
    assert Scene(PIER, guard(17, 20), commando(24, 20)).do("end").gate.alert


@pytest.mark.parametrize(("fox", "hans"), [("pier", "ground"), ("ground", "pier")])
def test_nobody_shoots_through_a_deck(fox, hans):
    Scene(PIER, guard(on=hans), commando(24, 20, on=fox, weapons=["bow"])).refuses("fox shoot hans", "cannot see")


def test_he_is_seen_as_he_comes_out_from_under_it():
    scene = Scene(PIER, guard(on="pier"), commando(26, 20)).do("fox walk 30 20")
    assert (scene.fox.at.xy, scene.gate.alert) == (near(28, 20), True)


def test_a_patrol_sees_him_as_it_comes_out_from_under_it():
    scene = Scene(
        PIER, guard(26, 20, patrol="go 30 20"), piece("tower", (34, 18), (38, 22)), commando(36, 20, on="roof")
    )
    assert (scene.do("end").hans.at.xy, scene.gate.alert) == (near(28, 20), True)
