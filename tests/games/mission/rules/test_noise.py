import pytest

from commandos.games.mission.events import Sound
from commandos.games.mission.rules.noise import NoiseHeard, NoiseMade
from commandos.games.mission.rules.pebbles import PebbleThrown
from commandos.games.mission.text import terms
from tests.games.mission.scenes import KILL, Scene, commando, entry, group, guard, near, piece, sentry, wall

SCREEN = wall((21, 0), (21, 40))


@pytest.mark.parametrize(
    ("gait", "gear", "x", "heard"),
    [
        ("walk", [], 24, True),
        ("walk", [], 24.01, False),
        ("run", [], 28, True),
        ("run", [], 28.01, False),
        ("crawl", [], 21.5, False),
        ("walk", ["assassin"], 22, True),
        ("walk", ["assassin"], 22.01, False),
        ("run", ["assassin"], 26, True),
        ("run", ["assassin"], 26.01, False),
    ],
)
def test_each_gait_carries_its_radius_through_walls(gait, gear, x, heard):
    scene = Scene(guard(), SCREEN, commando(x, 19, gear=gear)).do(f"fox {gait} {x} 21")
    assert scene.gate.alarm == heard


def test_moving_is_one_noise_a_turn_for_a_group_however_many_hear():
    scene = Scene(group(sentry(20, 20), sentry(20, 21, name="kurt")), SCREEN, commando(22, 19))
    assert scene.do("fox walk 22 20 / fox walk 22 22").gate.alarm == 1
    assert scene.rounds().do("fox walk 22 20").gate.alarm == 2


def test_it_is_heard_at_the_first_point_in_earshot_and_everyone_turns_to_that():
    scene = Scene(group(sentry(20, 20, "west"), sentry(18, 20, "north", "kurt")), SCREEN, commando(26, 20)).do(
        "fox walk 22.5 20"
    )
    assert scene.events(NoiseHeard)[0].noise.at.xy == near(24, 20)
    assert (scene.hans.facing, scene.kurt.facing, scene.fox.at.x) == (90, 90, 22.5)


def test_turning_to_footsteps_in_the_open_sees_who_made_them():
    scene = Scene(guard(), commando(14, 20)).do("fox walk 17 20")
    assert (scene.gate.alert, scene.fox.at.xy, scene.throws("investigate")) == (True, near(16, 20), [])


def test_snapping_round_sweeps_nothing():
    hidden = commando(20, 25) + commando(20, 15, "owl") + commando(11, 20, "elk", prone=True)
    scene = Scene(guard(), hidden, dice="dice shoot 6 / dice pebble 3 3").do("elk pebble 16 20")
    assert (scene.gate.alarm, scene.hans.facing) == (1, 270)


def test_sentries_make_no_noise():
    scene = Scene(guard(alarm=4), SCREEN, guard(22, 20, name="kurt")).do("end / hans run 20 26")
    assert scene.events(NoiseHeard) == []


@pytest.mark.parametrize(("die", "x"), [(4, 20), (5, 26)])
def test_on_five_or_six_the_group_runs_to_one_from_the_noise(die, x):
    scene = Scene(
        guard(facing="west"), commando(33, 20), dice=f"dice shoot 6 / dice pebble 4 3 / dice investigate {die}"
    )
    scene.do("fox pebble 27 20")
    scene.fox.at = scene.fox.at._replace(x=59)
    scene.do("end")
    assert (scene.hans.at.xy, scene.hans.facing) == (near(x, 20), 90 if die == 5 else 270)


def distracted(patrol="", *others):
    """Hans has heard a pebble at 30 20 and will go and look; its thrower is spirited away."""
    hans = group(sentry(20, 20, "north"), *others, patrol=patrol)
    scene = Scene(hans, commando(35, 20), dice="dice shoot always 6 / dice pebble always 6 / dice investigate 5")
    scene.do("fox pebble 30 20")
    scene.fox.at = scene.fox.at._replace(x=59)
    return scene


def test_it_runs_there_looks_all_round_and_returns_to_its_post():
    scene = distracted()
    assert [scene.rounds().hans.at.x for _ in range(5)] == pytest.approx([28, 29, 29, 21, 20])
    assert scene.hans.facing == 0


def test_looking_all_round_sees_behind():
    scene = distracted().rounds(2)
    scene.fox.at = scene.fox.at._replace(x=29, y=12)
    assert scene.do("end").gate.alert


def test_every_member_returns_to_his_own_post():
    scene = distracted("", sentry(20, 21.5, "south", "kurt")).rounds(6)
    assert (scene.hans.at.xy, scene.hans.facing, scene.kurt.at.xy, scene.kurt.facing) == (
        near(20, 20),
        0,
        near(20, 21.5),
        180,
    )


def test_it_takes_up_its_script_where_it_left_it():
    assert distracted("go 20 0").rounds(5).hans.at.xy == near(20, 13)


def test_a_later_five_replaces_the_destination():
    scene = distracted().rounds()
    scene.fox.at = scene.fox.at._replace(x=28, y=33)
    scene.do("dice investigate 6 / fox pebble 28 27")
    scene.fox.at = scene.fox.at._replace(x=59)
    assert scene.rounds().hans.at.xy == near(28, 26)
    assert scene.rounds(3).hans.at.xy == near(20, 20)


def test_a_noise_that_cannot_be_reached_is_approached_as_near_as_can_be():
    scene = Scene(guard(15, 20), SCREEN, commando(28, 20), dice="dice shoot 6 / dice pebble 6 6 / dice investigate 5")
    assert scene.do("fox pebble 24 20 / end").hans.at.xy == near(20.6, 20, 0.03)


@pytest.mark.parametrize(("faces", "heard"), [("3 2", True), ("2 2", False)])
def test_a_pebble_carries_2d6_from_where_it_lands(faces, heard):
    scene = Scene(guard(), SCREEN, commando(30, 20), dice=f"dice shoot 4 / dice pebble {faces}").do("fox pebble 25 20")
    assert scene.gate.alarm == heard


def test_a_missed_pebble_scatters_and_stops_at_a_wall():
    scene = Scene(SCREEN, commando(25, 20), dice="dice shoot always 3 / dice scatter always 3 / dice direction 12 9")
    scene.do("fox pebble 22 20").rounds().do("fox pebble 22 20")
    assert [event.lands.xy for event in scene.events(PebbleThrown)] == [near(22, 17), near(21.03, 20)]


def test_a_pebble_needs_a_visible_point_within_six_and_no_running():
    scene = Scene(SCREEN, commando(25, 20), commando(30, 30, "owl"))
    scene.refuses("fox pebble 31.01 20", "beyond the range of 6").refuses("fox pebble 20 20", "cannot see")
    scene.do("owl run 31 30").refuses("owl pebble 32 30", "has run")
    scene.do("fox crawl 26 20 / fox pebble 32 20").refuses("fox pebble 30 20", "no shot, throw or shout left")


@pytest.mark.parametrize(("die", "y", "alarm"), [(4, 28, 2), (4, 28.01, 0), (3, 28, 0)])
def test_a_death_rattle_comes_on_four_and_gives_two_points_within_eight(die, y, alarm):
    kurt = guard(20, y, "south", "kurt") + wall((0, 24), (40, 24))
    scene = Scene(guard(), kurt, commando(17, 20), dice=f"{KILL} / dice notice 1 / dice rattle {die}")
    assert scene.do("fox charge hans walk / fox fight").table.groups["kurt"].alarm == alarm


DEEP = piece("water", (5, 5), (15, 35), deep=True)
HOUSE = piece("building", (4, 18), (10, 22), height=3)
# What makes each noise at 10 20, and its radius.
NOISES = {
    "walking": (commando(10, 19), "fox walk 10 21", 4),
    "running": (commando(10, 19), "fox run 10 21", 8),
    "assassin": (commando(10, 19, gear=["assassin"]), "fox run 10 21", 6),
    "swimming": (DEEP + commando(10, 19.5), "fox walk 10 20.5", 6),
    "door": (piece("door", (9.55, 19), (9.55, 21), locked=True) + commando(10, 20), "fox force 9.5 20", 8),
    "window": (piece("window", (9.55, 19), (9.55, 21)) + commando(10, 20), "fox force 9.5 20", 8),
    "pebble": (commando(8, 20), "dice shoot 6 / dice pebble 2 3 / fox pebble 10 20", 5),
    "howl": (commando(10, 20, profile="savage_orc"), "", 12),
    "strip": (
        entry("[defence]", noisy_material=[[(7, 20.5), (13, 20.5)]]) + commando(10, 19.5),
        "dice noisy 2 3 4 / fox crawl 10 21.5",
        9,
    ),
    "shout": (guard(10, 20, "west", "kurt", alarm=4), "end / kurt shout", 12),
    "alarm system": (guard(10, 20, "west", "kurt", alarm=4, gear=["alarm_system"]), "end / kurt shout", 24),
    **{
        weapon: (
            commando(10, 20, weapons=[weapon]) + guard(7, 20, "west", "kurt"),
            f"dice shoot 1 / fox shoot kurt {weapon}",
            radius,
        )
        for weapon, radius in {"bow": 6, "crossbow": 6, "sling": 6, "pistol": 36, "handgun": 36}.items()
    },
}


@pytest.mark.parametrize("name", NOISES)
@pytest.mark.parametrize(("night", "listener", "more"), [(False, "human", 0), (True, "daemon", 8)])
def test_each_noise_carries_its_radius_and_farther_at_night_and_to_keen_ears(name, night, listener, more):
    pieces, orders, radius = NOISES[name]
    for past in (0, 0.01):
        hans = guard(10 + radius + more + past, 20, profile=listener)
        scene = Scene(pieces, wall((13.5, 0), (13.5, 40)), hans, night=night).do(orders)
        assert scene.gate.alarm == (0 if past else 4 if "shout" in orders else 1)


@pytest.mark.parametrize(
    ("pieces", "orders"),
    [
        (commando(22, 20), "fox crawl 22 21"),
        (commando(22, 20), "fox lie / fox stand"),
        (piece("water", (21, 0), (30, 40), deep=True) + commando(22, 20), "fox dive / fox walk 22 21"),
        (commando(22, 20, weapons=["throwing_knives"]) + guard(25, 20, name="kurt"), "dice shoot 1 / fox shoot kurt"),
        (piece("door", (22.45, 19), (22.45, 21)) + commando(22, 20), "fox open 22 20 / fox shut 22 20"),
        (piece("window", (22.45, 19), (22.45, 21)) + commando(22, 20, gear=["lockpicks"]), "fox force 22 20"),
    ],
)
def test_what_is_silent_stays_silent_at_night_beside_a_dog(pieces, orders):
    assert Scene(guard(profile="warhound"), SCREEN, pieces, night=True).do(orders).events(NoiseHeard) == []


@pytest.mark.parametrize(("water", "radius"), [("", 3), (DEEP, 6)])
def test_a_fall_carries_its_height_and_a_dive_twice_that(water, radius):
    scene = Scene(HOUSE, water, commando(9.6, 20, on="roof"), dice="dice wound always 1 / dice jump always 6")
    assert [event.noise.radius for event in scene.do("fox jump 10.5 20").events(NoiseMade)] == [radius]


@pytest.mark.parametrize("sound", Sound)
def test_every_sound_has_a_name_in_the_log(sound):
    assert terms.SOUNDS[sound]
