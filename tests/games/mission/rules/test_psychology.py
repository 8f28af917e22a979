import pytest

from commandos.games.mission.rules.charges import Charged
from commandos.games.mission.rules.melee import Struck
from commandos.games.mission.rules.noise import NoiseMade
from tests.games.mission.scenes import (
    BASE,
    KILL,
    Scene,
    commando,
    group,
    guard,
    near,
    needs,
    options,
    piece,
    sentry,
    wall,
)

MISS = "dice hit always 1"
BERSERK = {"profile": "savage_orc"}


def blows(scene, name):
    return [t for event in scene.events(Struck) if event.figure == name for t in event.throws if t.die.name == "hit"]


def test_the_frenzied_howl_each_turn_and_do_nothing_that_takes_care():
    scene = Scene(
        commando(10, 20, **BERSERK), wall((15, 0), (15, 40)), guard(22, 20), guard(10, 32.01, "south", "kurt")
    )
    assert (scene.gate.alarm, scene.table.groups["kurt"].alarm) == (1, 0)
    for order in ("fox lie", "fox crawl 9 20", "fox pebble 8 20"):
        scene.refuses(order, "in a frenzy")
    assert len(scene.rounds().events(NoiseMade)) == 2


@pytest.mark.parametrize(
    ("answer", "die", "held"), [("yes", 5, True), ("yes", 4, False), ("no", 6, False), ("owl walk 5 21", 5, True)]
)
def test_friends_in_contact_may_restrain_him(answer, die, held):
    dice = f"dice restrain {die} / dice struggle 3 3"
    scene = Scene(commando(5, 20, **BERSERK), commando(5, 20.9, "owl", "hero"), dice=dice)
    assert (scene.table.clock.to_restrain, scene.events(NoiseMade)) == (("fox",), [])
    scene.do(answer).refuses("yes", "No question")
    assert (scene.fox.frenzied, bool(scene.events(NoiseMade))) == (not held, not held)


def test_each_friend_adds_a_die_and_restraint_lasts_one_round():
    friends = commando(5, 20.9, "owl") + commando(5, 19.1, "elk")
    scene = Scene(commando(5, 20, **BERSERK), friends, dice="dice restrain 3 3 / dice struggle 3 3").do("yes / end")
    assert [scene.fox.frenzied, scene.do("end / no").fox.frenzied] == [False, True]


@pytest.mark.parametrize(("x", "charges"), [(11.2, True), (11, False)])
def test_the_frenzied_must_charge_what_is_within_reach_with_twice_the_attacks(x, charges):
    scene = Scene(guard(alarm=4), commando(x, 20, **BERSERK), dice=MISS)
    if charges:
        scene.refuses("fox walk 10 20", "must charge")
    assert len(blows(scene.do("end"), "fox")) == 2 * charges


def test_a_shot_that_a_compulsory_charge_spoils_lapses_and_takes_back_no_die():
    scene = Scene(guard(alarm=4), commando(14, 20, **BERSERK), commando(20, 30, "owl", weapons=["bow"]))
    scene.refuses("owl shoot hans sling", "no such").do("owl shoot hans")
    assert (scene.fox.turn.charged, scene.owl.turn.has_shot) == ("hans", False)
    assert scene.log[-1] == "After that charge, Owl can no longer do as he was told."


def test_frenzy_ignores_fear_and_is_lost_for_good_by_a_knock():
    dice = f"{MISS} / dice hit 1 1 6 / dice wound 5 / dice injury 1"
    scene = Scene(guard(alarm=4, profile="ogre"), commando(15, 20, **BERSERK), dice=dice).do("end")
    assert (scene.throws("fear"), scene.fox.status, scene.fox.frenzied) == ([], "knocked_down", False)


@pytest.mark.parametrize(("test", "wander", "x"), [("2 2", 1, 10), ("2 3", 3, 13), ("2 3", 4, 10)])
def test_the_stupid_test_and_then_may_shamble_half_a_move(test, wander, x):
    scene = Scene(
        commando(10, 20, profile="troll", facing="east"), dice=f"dice stupidity {test} / dice wander {wander}"
    )
    assert scene.fox.at.xy == near(x, 20)
    if test != "2 2":
        scene.refuses("fox walk 9 20", "stupidity").refuses("fox lie", "stupidity")


@pytest.mark.parametrize("obstacle", [wall((12, 0), (12, 40)), guard(12.4, 20, alarm=4)])
def test_a_shambler_stops_short_of_walls_and_enemies(obstacle):
    scene = Scene(commando(10, 20, profile="troll", facing="east"), obstacle, dice="dice stupidity 6 6 / dice wander 1")
    assert (11 < scene.fox.at.x < 11.22, scene.table.opponents(scene.fox)) == (True, [])


@pytest.mark.parametrize(("facing", "on"), [(90, "ground"), (30, "ground"), (0, "house")])
def test_a_shambler_walks_off_an_edge(facing, on):
    troll = commando(19, 20, profile="troll", facing=facing, on="roof")
    scene = Scene(piece("building", (10, 10), (20, 30), id="house"), troll, dice="dice stupidity 6 6 / dice wander 1")
    assert scene.fox.at.on == on


def test_the_stupid_do_not_strike_until_their_next_turn_and_are_still_rolled_for():
    dice = f"{MISS} / dice stupidity 6 6 1 1"
    scene = Scene(guard(alarm=4), commando(18.8, 20, profile="troll"), dice=dice).rounds()
    assert (len(blows(scene, "fox")), len(blows(scene, "hans")), len(blows(scene.do("end"), "fox"))) == (0, 2, 3)


@pytest.mark.parametrize(("dice", "charges"), [("3 4", True), ("4 4", False)])
def test_it_takes_a_test_to_charge_what_one_fears(dice, charges):
    scene = Scene(guard(alarm=4, profile="ogre"), commando(15, 20, weapons=["bow"]), dice=f"dice fear {dice}")
    assert bool(scene.do("fox charge hans").table.opponents(scene.fox)) is charges
    if not charges:
        scene.refuses("fox walk 14 20", "no farther").refuses("fox shoot hans", "no shot")


@pytest.mark.parametrize(
    ("charger", "victim", "afraid"),
    [
        ("ogre", "human", True),
        ("elf", "goblin", True),
        ("elf", "human", False),
        ("daemon", "ogre", False),
        ("ogre", "flagellant", False),
        ("manticore", "ogre", True),
        ("manticore", "manticore", False),
    ],
)
def test_one_charged_by_what_he_fears_hits_only_on_sixes_that_round(charger, victim, afraid):
    scene = Scene(guard(alarm=4, profile=victim), commando(13, 20, profile=charger), dice=f"{MISS} / dice fear 6 6")
    scene.do("fox charge hans").rounds()
    assert (blows(scene, "hans")[0].at_least == 6, blows(scene, "hans")[-1].at_least == 6) == (afraid, False)


@pytest.mark.parametrize(("y", "need"), [(26, 8), (26.01, 7)])
def test_the_leader_lends_his_leadership_within_six(y, need):
    scene = Scene(guard(alarm=4, profile="ogre"), commando(15, y, "owl", "hero"), commando(15, 20))
    assert needs(scene.do("fox charge hans"), "fear") == [need]


def test_the_cold_blooded_keep_the_lowest_two_of_three():
    scene = Scene(guard(alarm=4, profile="ogre"), commando(15, 20, profile="skink"), dice="dice fear 6 2 3")
    assert scene.do("fox charge hans").throws("fear")[0].passed


@pytest.mark.parametrize(("x", "ends"), [(14, 9), (13.99, 13.99)])
def test_one_who_starts_within_six_of_a_terror_tests_or_flees(x, ends):
    scene = Scene(guard(alarm=4, profile="manticore"), commando(x, 20), dice="dice terror 4 4 / dice flee 2 3")
    assert scene.fox.at.xy == near(ends, 20)


def test_terror_is_tested_once_and_is_then_fear():
    scene = Scene(guard(alarm=4, profile="manticore"), commando(15, 20), dice="dice terror 1 1").rounds()
    assert (len(scene.do("fox charge hans").throws("terror")), len(scene.throws("fear"))) == (1, 1)


def terrified(*pieces, dice=""):
    """Hans has been charged by a manticore, and has fled to 27 20."""
    dice = f"dice terror 6 6 / dice flee 3 4 / {dice}"
    return Scene(guard(alarm=4), commando(12, 20, profile="manticore"), *pieces, dice=dice).do("fox charge hans")


def test_one_who_flees_cannot_rally_while_an_enemy_is_nearest_and_leaves_by_the_nearest_edge():
    scene = terrified(dice="dice flee always 6")
    assert (scene.hans.at.xy, scene.hans.status) == (near(27, 20), "fleeing")
    scene.do("end").refuses("hans walk 27 9", "fleeing")
    assert (scene.throws("rally"), scene.hans.at.xy) == ([], near(27, 8))
    assert scene.rounds().hans.status == "left"


@pytest.mark.parametrize(("dice", "status"), [("3 4", "standing"), ("4 4", "fleeing")])
def test_a_rally_takes_a_test_and_the_turn(dice, status):
    scene = terrified(guard(30, 20, name="kurt", alarm=4), dice=f"dice rally {dice}").do("end")
    assert scene.hans.status == status
    scene.refuses("hans walk 26 20", "no farther|fleeing")


def test_one_who_is_charged_as_he_flees_runs_before_any_blow():
    scene = terrified(commando(27, 25, "owl"), dice="dice flee 2 2").do("owl charge hans")
    assert scene.hans.at.xy == near(27, 16)
    assert not scene.do("end").events(Struck)


def test_hatred_rolls_misses_again_in_the_first_round_only():
    scene = Scene(guard(alarm=4, profile="orc"), commando(17, 20, profile="dwarf"), dice=MISS)
    assert [len(blows(scene.do(line), "fox")) for line in ("fox charge hans / end", "end")] == [2, 3]


@pytest.mark.parametrize(
    ("friend", "profile", "dice", "flees"),
    [
        (26.01, "human", "4 4", True),
        (26.01, "human", "3 4", False),
        (26, "human", "6 6", False),
        (30, "flagellant", "6 6", False),
    ],
)
def test_all_alone_against_two_he_tests_or_takes_a_hit_from_each_and_flees(friend, profile, dice, flees):
    pair = group(sentry(20.6, 19.45), sentry(20.6, 20.55, name="kurt"), alarm=4)
    dice = f"{MISS} / dice wound always 1 / dice all_alone {dice} / dice flee 2 3"
    scene = Scene(pair, commando(20, 20, profile=profile), commando(20, friend, "owl"), dice=dice).do("end")
    assert (len(scene.throws("wound")), scene.fox.at.xy) == ((2, near(15, 20)) if flees else (0, near(20, 20)))


def mauled(men, *pieces, dice=""):
    """Fox has just killed the last of a row of sentries."""
    row = group(*(sentry(20, 20 - 3 * n, name=f"man{n}") for n in reversed(range(men))), alarm=4)
    return Scene(row, commando(20, 20 + 2 * BASE), *pieces, dice=f"{KILL} / {dice}").do("fox charge man0 / end")


@pytest.mark.parametrize(("men", "dice", "routs"), [(4, "4 4", True), (4, "3 4", False), (5, "6 6", False)])
def test_a_side_that_has_lost_a_quarter_tests_or_loses(men, dice, routs):
    assert (mauled(men, options("rout_tests"), dice=f"dice rout {dice}").game.winner == "protagonist") is routs


def test_only_a_side_that_must_test_may_quit():
    mauled(2, dice="dice rout 6 6").refuses("quit", "Only a side")
    assert mauled(2, options("rout_tests"), dice="dice rout 1 1").do("quit").game.winner == "protagonist"


@pytest.mark.parametrize(("y", "alarm", "met"), [(22, 4, "kurt"), (22.01, 4, "hans"), (22, 0, "hans")])
def test_an_aware_enemy_within_two_of_a_charge_intercepts_it(y, alarm, met):
    scene = Scene(guard(alarm=alarm), guard(17, y, "south", "kurt", alarm=alarm), commando(14, 20), dice=MISS)
    assert [enemy.id for enemy in scene.do("fox charge hans").table.opponents(scene.fox)] == [met]
    assert (len(scene.events(Charged)), scene.do("fox fight").events(Struck)[0].figure) == (1, "fox")


def test_the_nearest_who_is_not_engaged_intercepts():
    others = [guard(x, y, name=name, alarm=4) for name, x, y in [("otto", 18, 21), ("kurt", 16, 19), ("udo", 14, 21.5)]]
    scene = Scene(guard(alarm=4), *others, commando(13, 20), commando(14, 21.5 + BASE, "owl")).do("fox charge hans")
    assert scene.table.opponents(scene.fox) == [scene.kurt]


@pytest.mark.parametrize(("dice", "met"), [("3 4", "kurt"), ("4 4", "hans")])
def test_an_interceptor_who_fears_the_charger_tests_once(dice, met):
    pair = guard(alarm=4, profile="flagellant", stats={"ld": 7}) + guard(16, 22, name="kurt", alarm=4)
    scene = Scene(pair, commando(12, 20, profile="ogre"))
    scene.do(f"dice fear {dice} / fox charge hans")
    assert ([enemy.id for enemy in scene.table.opponents(scene.fox)], len(scene.throws("fear"))) == ([met], 1)


def test_an_interceptor_who_causes_fear_makes_the_charger_test():
    scene = Scene(guard(alarm=4), guard(16, 22, name="kurt", profile="ogre", alarm=4), commando(13, 20), dice=MISS)
    assert blows(scene.do("dice fear 6 6 / fox charge hans / fox fight"), "fox")[0].at_least == 6
