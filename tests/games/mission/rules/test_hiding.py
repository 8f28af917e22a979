import pytest

from commandos.games import game_files
from tests.games.mission.scenes import Scene, commando, entry, guard, near, piece, wall

LAMP = entry("[[light]]", at=(30, 25))
HEDGE = piece("low_wall", (10, 21), (50, 21))


def hidden(hans, x, *pieces, gear=(), **keys):
    """Fox hides behind a low wall, at Hans's back. Hans then turns to face him."""
    return Scene(hans, piece("low_wall", (x - 0.5, 10), (x - 0.5, 30)), commando(x, 20, gear=gear), *pieces, **keys).do(
        "fox hide / end"
    )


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
    scene = Scene(guard(29, 27, "south", patrol="face north"), HEDGE, commando(28, 20)).do("fox hide").rounds()
    scene.do("fox walk 30 20")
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


def looked_at(*pieces, orders="fox hide", **keys):
    """Fox hides at 28 20. Hans, 8 to the west, then turns to face him."""
    return Scene(guard(facing="west", patrol="face east"), commando(28, 20, **keys), *pieces).do(orders, "end")


def across(kind, x, **keys):
    return piece(kind, (x, 15), (x, 25), **keys)


BACKDROP = across("wall", 29)


@pytest.mark.parametrize(
    ("terrain", "concealed"),
    [
        (BACKDROP, False),
        (across("low_wall", 29), False),
        (piece("building", (29, 15), (35, 25)), False),
        (piece("low_wall", (10, 21), (50, 21)), False),
        (across("low_wall", 28), False),
        (across("low_wall", 26.61), True),
        (across("low_wall", 26.6) + BACKDROP, False),
        (piece("low_wall", (22, 15), (22, 21), (29, 21)), False),
        (across("window", 27), True),
        (across("door", 27, open=True), False),
        (piece("wood", (27.5, 15), (35, 25)), True),
        (piece("wood", (26, 15), (27.5, 25)) + BACKDROP, False),
    ],
)
def test_he_is_hidden_only_in_a_wood_or_by_a_near_wall_that_is_between_them(terrain, concealed):
    scene = looked_at(terrain)
    assert (scene.fox.hidden, scene.gate.alert) == (concealed, not concealed)


@pytest.mark.parametrize(("prone", "limit"), [(False, 12), (True, 8)])
def test_with_nothing_between_them_he_is_seen_as_far_as_any_other(prone, limit):
    def seen(x):
        hans = guard(facing="west", patrol="face east")
        return Scene(hans, commando(x, 20, prone=prone), across("wall", x + 1)).do("fox hide / end").gate.alert

    assert (seen(20 + limit), seen(20.01 + limit)) == (True, False)


def test_the_aquatic_are_concealed_from_all_sides_in_water():
    pond = piece("water", (26, 18), (29, 22))
    assert (looked_at(pond, profile="skink").fox.hidden, looked_at(pond, BACKDROP).fox.hidden) == (True, False)


@pytest.mark.parametrize(("x", "concealed"), [(27, True), (29, False)])
def test_from_a_roof_a_wall_that_is_seen_over_still_conceals_whoever_hides_behind_it(x, concealed):
    hans = guard(facing="west", patrol="face east", on="roof")
    scene = Scene(hans, piece("tower", (18, 18), (22, 22)), commando(28, 20), across("wall", x))
    assert scene.do("fox hide / end").fox.hidden is concealed


def test_creeping_in_front_of_a_wall_he_is_seen_as_he_enters_the_cone():
    scene = Scene(guard(), commando(27, 12), piece("wall", (28, 5), (28, 35))).do("fox hide / fox walk 27 15")
    assert (scene.fox.at.xy, scene.fox.hidden, scene.gate.alert) == (near(27, 13), False, True)


def test_he_is_seen_just_as_he_passes_the_end_of_his_wall():
    scene = Scene(guard(facing="west", patrol="face east"), commando(28, 18), piece("low_wall", (27, 10), (27, 20)))
    scene.do("fox hide").rounds().do("fox walk 28 20.5")
    assert (scene.fox.at.xy, scene.gate.alert) == (near(28, 20), True)


def test_a_patrol_sees_him_just_as_it_comes_round_his_wall():
    hans = guard(20, 14, "north", patrol="go 20 30", stats={"m": 10})
    scene = Scene(hans, commando(21, 28), piece("low_wall", (20.8, 27), (30, 27))).do("fox hide / end")
    assert (scene.hans.at.xy, scene.fox.hidden) == (near(20, 23), False)


def test_a_sentry_in_alerte_sees_him_from_any_distance_and_the_game_still_saves(tmp_path):
    hans = guard(5, 14, alarm=4)
    scene = Scene(hans, commando(50, 20), wall((7, 0), (7, 16)), wall((51, 10), (51, 30))).do("fox hide / end")
    assert (scene.fox.hidden, scene.do("hans walk 5 18").fox.hidden) == (True, False)
    game_files.save(scene.game, tmp_path / "game.json")
    assert game_files.load(tmp_path / "game.json").events == scene.game.events
