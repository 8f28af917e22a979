import pytest

from commandos.games.mission.rules.melee import Struck
from commandos.games.mission.rules.noise import NoiseMade
from commandos.games.mission.rules.shooting import Shot
from tests.games.mission.scenes import Scene, commando, guard, needs, piece

MISS = "dice hit always 1 / dice shoot always 1"
GRAZE = "dice hit always 6 / dice shoot always 6 / dice wound always 1"
PLATE = {"armour": ["heavy_armour", "shield"]}


def duel(*weapons, dice, before="", enemy=None, **keys):
    scene = Scene(guard(alarm=4, **enemy or {}), commando(17, 20, weapons=weapons, **keys), dice=dice)
    return scene.do(before, "fox charge hans / fox fight")


def rolls(scene, die, name="fox"):
    """What this die needed, in each round of his blows."""
    struck = [event for event in scene.events(Struck) if event.figure == name]
    return [[throw.at_least for throw in event.throws if throw.die.name == die] for event in struck]


@pytest.mark.parametrize(
    ("weapon", "reach", "wound", "save"),
    [
        ("short_bow", 16, 4, 4),
        ("bow", 24, 4, 4),
        ("long_bow", 30, 4, 4),
        ("crossbow", 30, 3, 5),
        ("sling", 18, 4, 4),
        ("throwing_knives", 6, 4, 4),
        ("pistol", 6, 3, 6),
        ("hand_crossbow", 10, 3, 5),
        ("handgun", 24, 3, 6),
        ("long_rifle", 48, 3, 6),
    ],
)
def test_each_missile_weapon_has_its_range_strength_and_save(weapon, reach, wound, save):
    target = guard(50, 20, **PLATE)
    Scene(target, commando(49.99 - reach, 20, weapons=[weapon])).refuses("fox shoot hans", "beyond the range")
    scene = Scene(target, commando(50 - reach, 20, weapons=[weapon]), dice="dice shoot 6 / dice wound 5")
    assert (needs(scene.do("fox shoot hans"), "wound"), needs(scene, "save")) == ([wound], [save])


@pytest.mark.parametrize("weapon", ["crossbow", "handgun", "long_rifle"])
def test_some_weapons_do_not_fire_after_a_move_but_do_after_standing_up(weapon):
    scene = Scene(guard(), commando(10, 20, weapons=[weapon], prone=True), dice=MISS)
    scene.do("fox crawl 9 20").refuses("fox shoot hans", "has moved").rounds().do("fox stand / fox shoot hans")


@pytest.mark.parametrize("weapon", ["pistol", "handgun", "long_rifle"])
def test_black_powder_fires_every_other_turn(weapon):
    scene = Scene(guard(alarm=4), commando(15, 20, weapons=[weapon]), dice=MISS).do("fox shoot hans").rounds()
    scene.refuses("fox shoot hans", "reloading").rounds().do("fox shoot hans")


def test_a_pair_of_pistols_fires_once_every_turn():
    scene = Scene(guard(alarm=4), commando(15, 20, weapons=["pistol", "pistol"]), dice=MISS)
    for _ in range(3):
        scene.do("fox shoot hans").refuses("fox shoot hans", "no shot").rounds()


def test_a_sling_shoots_twice_within_nine_if_its_bearer_has_not_moved():
    scene = Scene(guard(alarm=4), commando(10.99, 20, weapons=["sling"]), dice=MISS)
    scene.refuses("fox shoot hans sling twice", "Only a sling").do("fox walk 11 20")
    scene.refuses("fox shoot hans sling twice", "Only a sling").rounds().do("fox shoot hans sling twice")
    assert needs(scene, "shoot") == [5, 5]


def test_knives_ignore_range_and_movement_and_have_their_throwers_strength():
    scene = Scene(guard(), commando(13, 20, weapons=["throwing_knives"], stats={"s": 4}), dice=GRAZE)
    assert (needs(scene.do("fox walk 14 20 / fox shoot hans"), "shoot"), needs(scene, "wound")) == ([4], [3])


@pytest.mark.parametrize(
    ("weapon", "keys", "target", "free"),
    [
        ("bow", {}, "human", False),
        ("long_rifle", {}, "human", True),
        ("bow", {}, "ogre", True),
        ("bow", {"on": "roof"}, "human", True),
    ],
)
def test_when_a_sentry_may_pass_over_the_nearest_enemy(weapon, keys, target, free):
    archer = guard(alarm=4, weapons=[weapon], **keys) + piece("walkway", (19, 19), (21, 21))
    scene = Scene(archer, commando(25, 20), commando(20, 28, "owl", target)).do("end")
    scene.do("hans shoot owl") if free else scene.refuses("hans shoot owl", "nearest")


@pytest.mark.parametrize(
    ("weapons", "first", "later"),
    [
        (["halberd"], [3], [3]),
        (["great_weapon"], [2], [2]),
        (["flail"], [2], [4]),
        (["sword", "dagger"], [4, 4], [4, 4]),
        (["spear", "dagger"], [4], [4]),
        (["throwing_knives"], [4], [4]),
    ],
)
def test_what_each_melee_weapon_wounds_on_in_the_first_round_and_later(weapons, first, later):
    assert rolls(duel(*weapons, dice=GRAZE).rounds(), "wound") == [first, later]


@pytest.mark.parametrize(
    ("mine", "his", "first"), [("sword", "sword", "fox"), ("sword", "spear", "hans"), ("great_weapon", "axe", "hans")]
)
def test_a_spear_strikes_with_the_charger_and_a_great_weapon_after_all(mine, his, first):
    assert duel(mine, dice=MISS, enemy={"weapons": [his], "profile": "elf"}).events(Struck)[0].figure == first


@pytest.mark.parametrize(
    ("pistols", "before", "first", "heard"),
    [(1, "", [4, 4], []), (1, "fox cock", [4, 3], [36]), (2, "fox cock", [4, 3, 3], [36])],
)
def test_a_pistol_is_a_silent_club_unless_it_is_cocked_and_then_fires_once_a_combat(pistols, before, first, heard):
    scene = duel(*["pistol"] * pistols, dice=GRAZE, before=before).rounds()
    assert rolls(scene, "wound") == [first, [4, 4]]
    assert [event.noise.radius for event in scene.events(NoiseMade)] == heard


def test_a_hand_crossbow_fires_once_before_all_blows():
    scene = duel("sword", dice=MISS, enemy={"weapons": ["hand_crossbow"]}).rounds()
    assert ([event.figure for event in scene.events(Shot | Struck)][:2], needs(scene, "shoot")) == (
        ["hans", "fox"],
        [6],
    )


@pytest.mark.parametrize(("injury", "status"), [(1, "knocked_down"), (3, "stunned")])
def test_nobody_finishes_the_enemy_that_his_opening_shot_has_felled(injury, status):
    dice = f"dice shoot 6 / dice hit 4 / dice wound always 5 / dice injury {injury} 1"
    scene = duel("hand_crossbow", dice=dice, enemy={"weapons": ["sword"]})
    assert (scene.hans.status, scene.throws("parry")) == (status, [])


def test_heavy_armour_with_a_shield_costs_an_inch():
    Scene(commando(10, 20, **PLATE)).refuses("fox walk 13.01 20", "can only go 3")


@pytest.mark.parametrize(
    ("profile", "keys", "die", "face", "wounded"),
    [
        ("daemon", {}, "ward", 5, False),
        ("daemon", {}, "ward", 4, True),
        ("saurus", {}, "save", 6, False),
        ("saurus", {}, "save", 5, True),
        ("troll", {}, "regeneration", 4, False),
        ("troll", {}, "regeneration", 3, True),
        ("troll", {"gear": ["torch"]}, "regeneration", 6, True),
    ],
)
def test_wards_scales_and_regeneration(profile, keys, die, face, wounded):
    dice = f"dice fear 1 1 / dice hit always 1 / dice hit 6 / dice wound 5 / dice {die} {face}"
    assert duel("hand_weapon", dice=dice, enemy={"profile": profile}, **keys).events(Struck)[0].wounded is wounded
