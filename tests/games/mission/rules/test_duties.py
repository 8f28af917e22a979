import pytest
from attrs import evolve

from commandos.editor.duties import loosened
from commandos.engine.errors import BadFile
from commandos.games.mission.game import Mission
from commandos.games.mission.gear import Gear
from commandos.games.mission.queries.suggested_gear import suggested_kit
from commandos.games.mission.rules import duties
from commandos.games.mission.rules.duties import checklist
from commandos.games.mission.scenario.reader import load_scenario
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.scenario.warnings import warnings
from commandos.storage.bundled_scenarios import locate
from tests.games.mission.scenes import Scene, commando, entry, guard, objective, piece, wall, zone

FOX = commando(2, 38)
LEDGER = entry("[[item]]", id="ledger", at=(30, 20)) + objective("steal", target="ledger")
ENTRY, EXIT = zone("way_in", (0, 36), (4, 40), kind="entry"), zone("way_out", (56, 0), (60, 4), kind="exit")


def judged(*pieces, rounds=12, **keys):
    scene = Scene(FOX, *pieces, start=False, rounds=rounds, **keys)
    return [each.fault for each in checklist(scene.table)]


def is_met(*pieces, **keys):
    return not any(judged(*pieces, **keys))


def glance(waits):
    """He looks east in one round, and is still doing so as the next begins."""
    return guard(facing="west", patrol=f"face east; wait 1; face west; wait {waits}; loop")


def test_a_place_must_be_seen_once_in_any_so_many_rounds():
    duty = [{"at": (26, 20), "every": 4}]
    assert is_met(glance(4), duty=duty)
    assert judged(glance(5), duty=duty) == ["It is not done from round 3 to round 6."]
    assert judged(guard(facing="west"), duty=duty) == ["It is never done."]


@pytest.mark.parametrize(
    ("x", "night", "met"), [(32, False, True), (32.1, False, False), (28, True, True), (28.1, True, False)]
)
def test_it_is_seen_as_a_standing_man_would_be(x, night, met):
    assert is_met(guard(), duty=[{"at": (x, 20), "every": 1}], night=night) is met


def test_a_glimpse_in_passing_counts_and_a_wall_hides():
    walk, duty = guard(patrol="go 28 20; back"), [{"at": (26.5, 22), "every": 4}]
    assert is_met(walk, duty=duty) and not is_met(walk, wall((0, 21), (60, 21)), duty=duty)


def test_a_man_keeps_his_habits_over_the_whole_mission_on_round_included():
    gallery, duty = zone("gallery", (27, 18), (30, 22)), [{"figure": "hans", "zone": "gallery", "every": 4}]
    script = "go 28 20; back; route bed: go 20 10; on round {}: bed"
    assert is_met(gallery, guard(patrol=script.format(12)), duty=duty)
    assert not is_met(gallery, guard(patrol=script.format(8)), duty=duty)


@pytest.mark.parametrize(("x", "met"), [(22, False), (21.9, True)])
def test_only_so_many_stand_within_eight_of_an_objective(x, met):
    assert is_met(LEDGER, guard(x), guard(31, 20, name="otto"), limits={"near_objective": 1}) is met


def test_a_target_and_his_bodyguard_do_not_count():
    pieces = guard(), objective("assassinate", target="hans"), entry("[[ally]]", id="thug", profile="human")
    scene = Scene(
        FOX, *pieces, start=False, limits={"near_objective": 0, "unwatched": [2, 5]}, allowance={"antagonist": 99}
    )
    scene.do("buy bodyguard / ready")
    assert not is_met(*pieces, guard(25, 25, name="otto"), limits={"near_objective": 0})


@pytest.mark.parametrize(
    ("script", "met"),
    [
        ("go 27 20; back", True),
        ("go 26.9 20; back", False),
        ("go 28 20; wait 3; back", True),
        ("go 28 20; wait 4; back", False),
        ("go 40 20", False),
    ],
)
def test_a_real_round_is_two_spots_seven_apart_in_any_six_rounds(script, met):
    assert is_met(guard(patrol=script), limits={"walking_groups": 1}) is met


@pytest.mark.parametrize(("waits", "met"), [(2, False), (3, True)])
def test_the_entry_is_left_alone_for_so_many_rounds(waits, met):
    watcher = guard(10, 38, patrol=f"wait {waits}; face west")
    assert is_met(ENTRY, watcher, limits={"entry_rounds": 3}) is met


@pytest.mark.parametrize(("x", "met"), [(9, False), (9.1, True)])
def test_one_who_keeps_near_an_entry_or_an_exit_is_as_if_he_watched_it(x, met):
    assert is_met(ENTRY, guard(x, 38), limits={"entry_rounds": 1, "keep_off": 5}) is met
    assert is_met(EXIT, guard(60 - x, 2, "west"), limits={"unwatched": [2, 5], "keep_off": 5}) is met


def test_each_objective_is_out_of_every_cone_for_two_rounds_running_in_any_five():
    limits = {"unwatched": [2, 5]}
    assert is_met(LEDGER, glance(3), limits=limits)
    assert judged(LEDGER, glance(2), limits=limits) == ["From round 1 to round 5, it is watched too much by: Gate."]


def test_the_limits_but_not_the_duties_are_judged_again_with_each_other_route():
    camper = guard(patrol="route camp: go 52 2; face east")
    [fault] = judged(EXIT, camper, limits={"unwatched": [2, 5]}, rounds=16)
    assert fault.startswith("With Gate on the route “camp”: From round")
    assert is_met(camper, duty=[{"at": (26, 20), "every": 1}])


def test_only_ready_is_refused_and_the_set_up_cannot_be_skipped_past_it():
    scene = Scene(FOX, guard(), start=False, duty=[{"at": (26, 20), "every": 2, "name": "the well"}])
    scene.do("place hans 20 20 west")
    for line in ("ready", "fox walk 3 38", "end", "place fox 2 38 east"):
        scene.refuses(line, "not ready. See the well once in any 2 rounds. It is never done.")
    scene.do("patrol gate sweep west east").refuses("ready", "not done from").do("patrol gate face east / ready")


def test_a_missions_own_defence_is_played_as_it_is_and_its_author_is_warned():
    scene = Scene(FOX, guard(facing="west"), duty=[{"at": (26, 20), "every": 2}], limits={"walking_groups": 1})
    assert [where for where, _why in warnings(scene.game.scenario)] == [("duty", 0), ("limits", "walking_groups")]


def test_the_rules_as_written_have_no_option_duty_or_such_limit():
    keys = {"duty": [{"at": (1, 1), "every": 1}], "limits": {"walking_groups": 1, "dogs": 1}, "rules": {"lob": True}}
    written = Scene(FOX, guard(), start=False, **keys).game.scenario.as_written()
    assert (checklist(Mission(written).table), written.rules.lob, written.limits.dogs) == ([], False, 1)


@pytest.mark.parametrize(
    ("keys", "mend"),
    [
        ({"duty": [{"every": 2}]}, "A duty has a place"),
        ({"duty": [{"every": 2, "figure": "hans"}]}, "A duty has a place"),
        ({"duty": [{"every": 2, "figure": "hanz", "zone": "way_in"}]}, "Did you mean “hans”"),
        ({"duty": [{"every": 2, "at": (99, 1)}]}, "off the table"),
        ({"limits": {"unwatched": [5, 2]}}, r"unwatched = \[2, 5\]"),
    ],
)
def test_a_bad_duty_or_limit_says_how_to_mend_it(keys, mend):
    with pytest.raises(BadFile, match=mend):
        Scene(ENTRY, guard(), **keys)


def test_something_to_blow_up_is_watched_only_if_every_spot_round_it_is():
    store = piece("building", (28, 18), (32, 22), id="store"), objective("demolish", target="store")
    corners = [guard(x, y, facing, f"g{x}_{y}") for x, y, facing in ((25, 15, 135), (35, 25, 315))]
    assert [is_met(*store, *corners[:n], limits={"unwatched": [2, 5]}) for n in (1, 2)] == [True, False]


@pytest.mark.parametrize(
    ("script", "met"),
    [
        ("go 28 20; back; route x: wait 1", False),
        ("go 28 20; back; route x: wait 9; go 22 22", False),
        ("go 28 20; back; route x: face north; go 22 22; wait 1", True),
        ("wait 1; route x: sweep north east", True),
    ],
)
def test_another_route_may_not_leave_a_walking_group_wherever_it_is(script, met):
    assert is_met(guard(patrol=script), limits={"near_objective": 9}) is met


@pytest.mark.parametrize(("x", "screened", "met"), [(25, False, False), (25.1, False, True), (25, True, True)])
def test_a_sentry_beside_the_prize_watches_it_even_with_his_back_to_it(x, screened, met):
    prize = entry("[[item]]", id="plans", at=(20, 20)) + objective("steal", target="plans")
    pieces = (prize, guard(x, 20), wall((22, 10), (22, 30)) * screened)
    assert is_met(*pieces, limits={"unwatched": [2, 5], "keep_off": 5}) is met


def test_men_who_join_a_targets_group_are_not_his_bodyguard():
    pieces = (guard(), guard(24, 30, name="otto"), objective("assassinate", target="hans"), commando(2, 2))
    scene = Scene(*pieces, start=False, limits={"unwatched": [2, 5], "keep_off": 5})
    assert duties.is_met(scene.table)
    assert not duties.is_met(scene.do("group otto gate").table)


@pytest.mark.parametrize("purchase", ["traps", "guard_dog gate", "torch hans", "password", "noisy_material"])
def test_banned_gear_holds_up_the_defence_until_it_is_sold_back(purchase):
    limits, allowance = {"banned": [purchase.split()[0]]}, {"antagonist": 99}
    scene = Scene(FOX, guard(), start=False, night=True, limits=limits, allowance=allowance)
    assert purchase.split()[0] not in [
        each.gear for each in suggested_kit(scene.game.view(Side.ANTAGONIST), risky=True)
    ]
    scene.do(f"buy {purchase}").refuses("ready", "Banned here").do(f"sell {purchase} / ready")
    assert scene.table.clock.side is Side.PROTAGONIST


def test_a_ban_on_rats_holds_whichever_animal_a_skaven_asks_for():
    scenario = load_scenario(locate("ogre"))
    game = Mission(evolve(scenario, limits=evolve(scenario.limits, banned=(Gear.GIANT_RATS,))))
    assert duties.why_banned(game.table, game.read("buy guard_dog lookout")) == "Banned here: Giant rats"
    assert duties.why_banned(game.table, game.read("buy traps")) is None


@pytest.mark.parametrize("name", ["bridge", "ogre", "evasion_stealth"])
def test_the_suggested_kit_leaves_a_defence_ready(name):
    game = Mission(load_scenario(locate(name)))
    assert [game.apply(each) for each in suggested_kit(game.view(Side.ANTAGONIST))]
    assert duties.is_met(game.table)


def test_the_commandos_gear_cannot_be_banned():
    with pytest.raises(BadFile, match="Only the sentries’ gear"):
        Scene(FOX, guard(), limits={"banned": ["traps", "grapnel"]})


def test_a_garrison_that_comes_with_banned_gear_lifts_that_ban_alone():
    scene = Scene(FOX, guard(gear=["lantern"]), start=False, night=True, limits={"banned": ["traps", "lantern"]})
    assert loosened(scene.table.scenario).limits.banned == ("traps",)
