import pytest

from commandos.engine.events import narrate
from commandos.games.mission.rules.falls import Fell
from commandos.games.mission.rules.movement import SetOff
from commandos.games.mission.rules.noise import NoiseMade
from commandos.games.mission.scenario.schema import Side
from tests.games.mission.scenes import BASE, Scene, boat, commando, guard, near, needs, options, piece, wall

BOW = {"weapons": ["bow"]}
MAIL = {"armour": ["light_armour"]}


def lake(**keys):
    return piece("water", (10, 0), (50, 40), deep=True, **keys)


def goes(scene, reach, way=1):
    x = scene.fox.at.x
    scene.refuses(f"fox walk {x + way * (reach + 0.01)} 20", "can only go").do(f"fox walk {x + way * reach} 20")


@pytest.mark.parametrize(
    ("kind", "width", "reach", "aquatic"),
    [
        ("wood", 9, 2, 2),
        ("rough", 9, 2, 2),
        ("marsh", 9, 2, 4),
        ("swamp", 9, 1, 4),
        ("water", 3.9, 2, 4),
        ("water", 4, 1, 4),
    ],
)
def test_slow_ground_halves_or_quarters_a_move_and_the_aquatic_ignore_the_wet(kind, width, reach, aquatic):
    ground = piece(kind, (10, 18), (50, 18 + width))
    goes(Scene(ground, commando(20, 20, **MAIL)), reach)
    goes(Scene(ground, commando(20, 20, gear=["swimmer"])), aquatic)


def test_only_the_part_of_a_move_in_slow_ground_is_slowed_and_a_bridge_is_open():
    goes(Scene(piece("rough", (12, 0), (50, 40)), commando(10, 20)), 3)
    goes(Scene(lake(), piece("bridge", (9, 19), (51, 21)), commando(20, 20, **MAIL)), 4)


def test_a_patrol_is_slowed_too():
    assert Scene(piece("wood", (10, 0), (50, 40)), guard(patrol="go 40 20")).rounds().hans.at.xy == near(22, 20)


def test_nobody_charges_over_very_difficult_ground():
    Scene(piece("swamp", (18, 0), (19, 40)), guard(), commando(17, 20)).refuses("fox charge hans", "very difficult")


@pytest.mark.parametrize(
    ("water", "gear", "way", "reach"),
    [
        ({}, [], 1, 2),
        ({"current": "east"}, [], 1, 8),
        ({"current": "east"}, [], -1, 1),
        ({"current": "north"}, [], 1, 2),
        ({}, ["swimmer"], 1, 4),
        ({"current": "east"}, ["swimmer"], -1, 4),
    ],
)
def test_how_far_one_swims(water, gear, way, reach):
    goes(Scene(lake(**water), commando(20, 20, gear=gear)), reach, way)


@pytest.mark.parametrize("profile", ["human", "skink"])
def test_nobody_swims_up_a_fast_current(profile):
    scene = Scene(lake(current="east", fast=True), commando(20, 20, profile=profile))
    scene.refuses("fox walk 19.9 20", "Only a boat")


def test_armour_keeps_all_but_a_swimmer_out_of_deep_water_and_a_shield_does_not():
    Scene(lake(), commando(9, 20, **MAIL)).refuses("fox walk 11 20", "would drown")
    for kit in ({"armour": ["shield"]}, {"gear": ["swimmer"], **MAIL}):
        assert Scene(lake(), commando(9, 20, **kit)).do("fox walk 11 20").fox.swimming


def test_nobody_runs_or_shoots_in_deep_water_nor_jumps_into_it_from_the_bank():
    scene = Scene(lake(), guard(5, 20, "west"), commando(20, 20, **BOW), commando(9.5, 30, "owl"))
    scene.refuses("fox run 21 20", "Nobody runs").refuses("fox shoot hans", "deep water")
    scene.refuses("owl run 11 30", "Nobody runs").refuses("owl jump 12 30", "down from an edge")


def test_only_the_aquatic_fight_well_in_deep_water():
    scene = Scene(lake(), guard(alarm=4, gear=["swimmer"]), commando(18.5, 20), dice="dice hit always 1")
    assert needs(scene.do("fox charge hans walk / end"), "hit") == [5, 4]


@pytest.mark.parametrize(("x", "before", "alarm"), [(14, "", 1), (14.01, "", 0), (12, "fox dive", 0)])
def test_swimming_is_heard_at_six_and_diving_not_at_all(x, before, alarm):
    scene = Scene(lake(), wall((9, 0), (9, 40)), guard(8, 20, "west"), commando(x, 20))
    assert scene.do(before, f"fox walk {x + 1} 20").gate.alarm == alarm


def test_each_turn_under_water_is_harder_until_he_surfaces_for_a_turn():
    scene = Scene(lake(), commando(20, 20), dice="dice breath always 2").do("fox dive").rounds(2)
    assert scene.fox.hidden
    assert (needs(scene.rounds(), "breath"), scene.fox.hidden) == ([3, 2, 1], False)
    scene.refuses("fox dive", "out of breath").rounds().do("fox dive").rounds()
    assert needs(scene, "breath")[-1] == 3


def test_the_aquatic_never_run_out_of_breath():
    scene = Scene(lake(), commando(20, 20, profile="skink")).do("fox dive").rounds(5)
    assert (scene.fox.hidden, scene.throws("breath")) == (True, [])


def test_a_diver_passes_unseen_and_shows_himself_on_the_bank():
    scene = Scene(lake(), guard(9, 14, "south"), commando(11, 23), dice="dice breath always 1")
    scene.do("fox dive / fox walk 11 21").rounds()
    assert not scene.gate.alert
    assert scene.do("fox walk 9 21").gate.alert


@pytest.mark.parametrize(("injury", "die", "sunk"), [(1, 3, False), (1, 4, True), (3, 1, True), (5, 1, True)])
def test_the_stunned_drown_and_the_knocked_down_may(injury, die, sunk):
    dice = f"dice shoot 6 / dice wound 5 / dice injury {injury} / dice drown {die}"
    scene = Scene(lake(), guard(), commando(9, 20, **BOW), dice=dice).do("fox shoot hans")
    assert (scene.hans.is_corpse, scene.hans.sunk) == (sunk, sunk)


def test_a_dive_from_a_height_is_harmless_and_twice_as_loud():
    scene = Scene(lake(), piece("building", (5, 15), (10, 25), height=4), commando(9.7, 20, on="roof"))
    scene.do("fox jump 11 20")
    assert (scene.events(Fell), [event.noise.radius for event in scene.events(NoiseMade)]) == ([], [8])


def test_one_who_falls_in_with_his_armour_drowns():
    scene = Scene(piece("water", (10, 0), (12, 40), deep=True), commando(9.7, 20, **MAIL), dice="dice jump 6")
    assert scene.do("fox jump 12.4 20").fox.sunk


@pytest.mark.parametrize(
    ("water", "least", "most"), [({}, 0, 4), ({"current": "east"}, 3, 6), ({"current": "west", "fast": True}, 2, 4)]
)
def test_how_far_a_boat_is_rowed(water, least, most):
    scene = Scene(lake(**water), boat(20, 20), commando(20, 20, **MAIL), commando(19, 20, "owl"))
    scene.refuses(f"fox row {least - 0.01}", "it can go").refuses(f"fox row {most + 0.01}", "it can go")
    scene.do(f"fox row {most}").refuses(f"owl row {least}", "already moved")
    assert (scene.owl.at.xy, scene.owl.swimming) == (near(19 + most, 20), False)


def test_a_boat_turns_by_45_at_the_end_of_its_move_and_its_helmsman_does_not_shoot():
    scene = Scene(lake(), boat(20, 20), commando(20, 20, **BOW), commando(19, 20, "owl", **BOW), guard(9, 20, "west"))
    scene.refuses("fox row 2 46", "45°").do("fox row 2 45").refuses("fox shoot hans", "no shot")
    assert scene.do("owl shoot hans").owl.at.xy == near(21.29, 19.29)


@pytest.mark.parametrize(("order", "x"), [("", 20), ("fox unmoor", 23), ("fox row 4", 24)])
def test_a_loose_boat_that_nobody_rows_drifts(order, x):
    assert Scene(lake(current="east"), boat(20, 20), commando(20, 20)).do(order).rounds().fox.at.xy == near(x, 20)


def test_a_boat_that_drifts_along_the_bank_stops_short_of_a_man_who_stands_there():
    river = piece("water", (10, 20), (30, 30), deep=True, current="east")
    scene = Scene(river, boat(20, 20.3), commando(20, 20.3), commando(23.5, 19.8, "owl")).do("fox unmoor").rounds(2)
    assert (scene.owl.at.xy, scene.table.site.boat_under(scene.owl.at)) == (near(23.5, 19.8), None)
    assert 21.5 < scene.fox.at.x < 23


def test_a_boat_does_not_turn_under_a_man_on_the_bank():
    scene = Scene(
        piece("water", (10, 20), (40, 30), deep=True), boat(20, 20.9), commando(20, 20.9), commando(23, 19.85, "owl")
    )
    assert scene.refuses("fox row 2 -45", "Owl is in the way").do("fox row 2 45").fox.at.xy == near(22, 20.9)


def test_under_fog_an_unseen_man_on_the_bank_cuts_a_row_short():
    hidden = (options("fog"), wall((23.3, 17), (23.3, 20.25)), guard(24, 19.8, "north"))
    scene = Scene(*hidden, piece("water", (10, 20), (40, 30), deep=True), boat(20, 20.3), commando(20, 20.3))
    assert scene.do("fox row 4").refuses("fox row 1", "already moved").fox.at.xy == near(22.65, 20.3)


def test_the_log_still_says_that_he_walked_aboard_once_the_boat_has_gone():
    scene = Scene(lake(), boat(11.5, 20), commando(9, 20)).do("fox walk 11.5 20 / fox row 4 / end / end / fox row 4")
    assert narrate(scene.events(SetOff)[0], scene.game.view(Side.PROTAGONIST)).text.startswith("Fox walks")


def test_a_man_in_armour_rows_to_the_bank_and_steps_ashore():
    scene = Scene(lake(), boat(14, 20, "west"), commando(14, 20, **MAIL)).refuses("fox row 4", "it can go")
    assert scene.do("fox row 3 / fox walk 9 20").fox.at.xy == near(9, 20)


def test_a_boat_seats_only_so_many():
    crew = [commando(19.2 + n // 2 * BASE, 19.6 + n % 2 * 0.8, f"man{n}") for n in range(6)]
    Scene(lake(), boat(20, 20), *crew, commando(22.5, 20)).refuses("fox walk 21.6 20", "no room for anyone")


@pytest.mark.parametrize(("die", "wounds", "out"), [(3, 2, False), (4, 3, True)])
def test_a_boat_is_cover_and_takes_half_the_hits(die, wounds, out):
    dice = f"dice shoot 6 / dice hull {die} / dice wound 6 / dice injury always 6"
    scene = Scene(lake(), boat(20, 20), guard(), commando(9, 20, **BOW), dice=dice).do("fox shoot hans")
    assert (needs(scene, "shoot"), scene.table.site.boats[0].wounds, scene.hans.is_corpse) == ([5], wounds, out)


def test_a_boat_sinks_with_its_last_wound_and_the_armoured_with_it():
    dice = "dice shoot always 6 / dice hull always 1 / dice wound always 6"
    scene = Scene(lake(), boat(20, 20), guard(**MAIL), guard(21, 20, name="kurt"), commando(9, 20, **BOW), dice=dice)
    scene.do(*["fox shoot hans / end / end"] * 3)
    assert (scene.table.site.boats, scene.hans.sunk, scene.kurt.swimming) == ((), True, True)


@pytest.mark.parametrize(("current", "foe"), [("south", "fox"), ("north", "owl")])
def test_nobody_swims_up_a_fast_current_to_intercept(current, foe):
    river = piece("water", (0, 21), (60, 30), deep=True, current=current, fast=True)
    scene = Scene(river, guard(20, 20, alarm=4), commando(27, 20), commando(23, 21.6, "owl")).do("end")
    assert scene.do("hans charge fox").hans.turn.charged == foe
