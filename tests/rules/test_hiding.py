import pytest

from tests.scenes import Scene, commando, entry, guard, near, piece, wall

LAMP = entry("[[light]]", at=(30, 25))
HEDGE = piece("low_wall", (10, 21), (50, 21))


def hidden(hans, x, *pieces, gear=(), **keys):
    """Fox hides by a low wall, behind Hans, who then turns to face him."""
    return Scene(hans, HEDGE, commando(x, 20, gear=gear), *pieces, **keys).do("fox hide / end")


@pytest.mark.parametrize(
    ("hans", "gear", "night", "light", "limit"),
    [
        ({}, [], False, "", 3),
        ({"profile": "dwarf"}, [], False, "", 3),
        ({"profile": "dwarf", "stats": {"i": 3}}, [], True, "", 2),
        ({}, [], True, "", 1),
        ({}, [], True, LAMP, 3),
        ({"gear": ["lantern"]}, [], False, "", 7),
        ({"gear": ["torch"]}, [], True, "", 7),
        ({"profile": "warhound"}, [], True, "", 5),
        ({"profile": "elf"}, ["camouflage"], False, "", 3),
        ({"profile": "warhound", "stats": {"i": 10}, "gear": ["lantern"]}, [], False, "", 16),
    ],
)
def test_the_hidden_are_found_within_initiative_and_never_from_farther_than_the_unhidden(
    hans, gear, night, light, limit
):
    hans = guard(facing="west", patrol="face east", **hans)
    scenes = [hidden(hans, 20 + limit + past, light, gear=gear, night=night) for past in (0, 0.01)]
    assert [(scene.gate.alert, scene.fox.hidden) for scene in scenes] == [(True, False), (False, True)]


def test_he_is_found_only_inside_the_arc():
    assert hidden(guard(facing="west"), 21.5).fox.hidden


def test_a_patrol_stops_where_it_finds_him():
    scene = hidden(guard(facing="west", patrol="go 30 20"), 26)
    assert (scene.hans.at.xy, scene.fox.hidden) == (near(23, 20), False)


def test_he_stays_hidden_along_his_cover_and_is_seen_as_he_leaves_it():
    scene = hidden(guard(facing="west", patrol="face east"), 28).do("end / fox walk 30 20")
    assert (scene.fox.hidden, scene.gate.alert) == (True, False)
    assert (scene.do("fox walk 30 18").gate.alert, scene.fox.at.xy) == (True, near(30, 19.61))


@pytest.mark.parametrize("order", ["fox run 31 20", "fox shoot hans bow"])
def test_running_or_shooting_gives_him_away(order):
    scene = Scene(guard(facing="west"), HEDGE, commando(30, 20, weapons=["bow"]), dice="dice shoot 1")
    assert not scene.do("fox hide", order).fox.hidden


def test_hiding_needs_cover_no_running_and_no_watcher():
    Scene(commando(30, 19.6), HEDGE).refuses("fox hide", "within 1")
    Scene(commando(30, 20), HEDGE).do("fox run 31 20").refuses("fox hide", "has run")
    Scene(commando(30, 20), HEDGE, guard(alarm=4)).refuses("fox hide", "under the eyes")


def test_a_sentry_in_alerte_cannot_attack_the_hidden_until_he_has_walked_round_their_cover():
    scene = Scene(guard(30, 26, alarm=4, weapons=["bow"]), HEDGE, commando(30, 20)).do("fox hide / end")
    scene.refuses("hans shoot fox bow", "cannot see").refuses("hans charge fox", "cannot see")
    assert not scene.do("hans run 34 19.5").fox.hidden


def test_hiding_does_not_muffle_his_steps():
    scene = Scene(guard(), wall((21, 0), (21, 40)), commando(22, 20)).do("fox hide / fox walk 22 22")
    assert (scene.gate.alarm, scene.fox.hidden) == (1, True)
