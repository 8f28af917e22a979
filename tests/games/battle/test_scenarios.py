"""Deployments, objectives, reinforcements, the weather, the dragon and the tower."""

from fractions import Fraction
from itertools import product

import pytest
from attrs import evolve

from commandos.games.battle.game import MassedBattle
from commandos.games.battle.powers import Knack
from commandos.games.battle.reader import load_scenario
from commandos.games.battle.rules import tower, victory
from commandos.games.battle.scenario import Side
from commandos.games.battle.state import Fate, Sorcery, TaskKind
from commandos.geometry.stands import gap
from commandos.storage.bundled_scenarios import locate
from tests.games.battle.scenes import Field, hits, text


def shipped(name, dice="dice deploy 6 1"):
    return Field(source=locate(name).read_text(encoding="utf-8"), dice=dice)


def first_waiting(field):
    return field.table.question.units[0]


@pytest.mark.parametrize(("face", "turns"), list(enumerate((6, 6, 7, 7, 8, 8), 1)))
def test_a_die_sets_the_length(face, turns):
    assert shipped("open_field", f"dice length {face}").table.clock.last_turn == turns


def test_the_sides_place_in_turn_and_start_80_cm_apart():
    field = (
        shipped("open_field")
        .refuses("halberdiers1 place 90 100.9 north", "marked zone")
        .do("halberdiers1 place 90 101 north")
    )
    field.refuses("halberdiers2 place 60 110 north", "cannot be placed now").do("warriors1 place 90 19 south")
    assert gap(field["halberdiers1"].block, field["warriors1"].block) == 80


def test_a_meeting_is_deployed_in_order_of_march_45_cm_apart():
    field = shipped("meeting")
    [first] = field.table.question.units
    field.refuses(f"{first} place 35 100 north", "marked zone").refuses(f"{first} place 90 75.9 north", "marked zone")
    second = first_waiting(field.do(f"{first} place 90 76 north"))
    field.refuses(f"{second} place 90 29.1 south", "45 cm").do(f"{second} place 90 29 south")


def test_the_ambushed_deploy_first_and_in_column_and_move_second():
    field = shipped("ambush")
    field.refuses(f"{first_waiting(field)} place 90 20 south line", "in column").do("ready / ready")
    assert field.game.acting is Side.ATTACKER
    assert {unit.block.formation for unit in field.table.army(Side.DEFENDER) if unit.strength > 1} == {"column"}


def test_a_flank_force_is_a_third_and_comes_in_turn_3_by_its_edge():
    field = shipped("flank", "dice first 6 1").refuses("flank east spearmen1", "a third")
    field.do(
        "flank east silver_helms1 silver_helms2 reavers1 chariots1 hero1 wizard1 / ready / ready / end / end / end"
    )
    assert field["reavers1"].fate is Fate.FLANKING
    field.do("end").refuses("reavers1 place 170 60 west", "touch their table edge")
    field.do("reavers1 place 178 60 west / ready / general1 order reavers1")


def ended(blue, red, keys, **more):
    return Field(blue, red, keys=f"turns = 1\n{keys}", **more).do("end / end").game.winner


def test_a_victory_on_points_may_need_a_lead():
    for lost, winner in ((["giant1", "warriors1"], None), (["giant1", "giant2"], Side.ATTACKER)):
        field = Field(
            "knights 90 100", "giant 60 20 / giant 90 20 / warriors 120 20", keys="turns = 1\ndraw_under = 15"
        )
        for name in lost:
            field[name].fate = Fate.DESTROYED
        assert field.do("end / end").game.winner is winner


@pytest.mark.parametrize(
    ("blue", "winner"), [("knights 90 70", "attacker"), ("cannon 90 70", "defender"), ("eagles 90 70", "defender")]
)
def test_the_nearest_unit_captures_the_objective(blue, winner):
    assert ended(blue, "warriors 90 35", 'victory = "capture"') == winner


def test_overtime_needs_two_and_then_three():
    field = Field("knights 90 100", keys="turns = 1\novertime = true").do("dice overtime 2 2 / end / end")
    assert field.game.turn == 2 and field.do("end / end").game.ending == "time"


@pytest.mark.parametrize(("y", "winner"), [(18, "attacker"), (18.1, "defender")])
def test_a_breakthrough_needs_a_third_wholly_in_the_zone(y, winner):
    assert ended(f"knights 140 18 / knights 120 {y}", "", 'victory = "breakthrough"') == winner


def test_a_besieger_holds_a_section_with_more_stands():
    field = Field(
        "halberdiers 70 20 / halberdiers 150 30.5 / halberdiers 110 31.5", "warriors 70 5", keys='victory = "siege"'
    )
    assert victory.sections(field.table) == ["defender", "defender", "defender", "attacker"]


@pytest.mark.parametrize("goal", ["capture", "points"])
def test_a_player_who_quits_the_field_loses(goal):
    assert Field("knights 90 60", keys=f'victory = "{goal}"').do("withdraw").game.winner is Side.DEFENDER


def relieved(*faces):
    source = text("knights 90 30", "").replace(
        "[defender]\n", '[defender]\nreinforcements = [{ profile = "boar_riders" }]\n'
    )
    field = Field(source=source).do("dice relief " + " ".join(map(str, faces)), *["end"] * (3 + 2 * len(faces)))
    return field, field["boar_riders1"].fate is not Fate.RESERVE or field.table.question is not None


def test_reinforcements_are_there_by_turns_3_4_and_5():
    needs = [next(face for face in range(1, 7) if relieved(*[1] * n, face)[1]) for n in range(3)]
    absent = [Fraction(1)]
    for need in needs:
        absent.append(absent[-1] * Fraction(need - 1, 6))
    assert [1 - each for each in absent[1:]] == [Fraction(1, 2), Fraction(5, 6), Fraction(35, 36)]


def test_reinforcements_touch_their_edge_and_cannot_charge():
    field = relieved(6)[0].do("boar_riders1 place 90 2 south / general2 order boar_riders1")
    field.refuses("boar_riders1 charge knights1", "cannot charge")


def test_the_heat_takes_a_stand_from_a_3_hit_unit_in_one_turn_of_six():
    def loses(test, wounds):
        return (
            Field(
                "knights 90 100", keys='hazards = ["heat"]', dice=f"dice heat {test} / dice heat_hits {wounds}"
            ).stands("knights1")
            < 3
        )

    assert sum(loses(*dice) for dice in product(range(1, 7), range(1, 4))) == 18 // 6


def storm(blue="knights 90 100", red="", rolls="6 1"):
    return Field(blue, red, keys='hazards = ["storm"]', dice=f"dice storm {rolls}")


def test_lightning_strikes_the_lower_roll_or_both():
    assert [[each.who for each in storm(rolls=rolls).did("lightning")] for rolls in ("1 2", "3 3")] == [
        ["attacker"],
        ["attacker", "defender"],
    ]
    field = storm(rolls="1 2").do("dice lightning 5 / dice shoot 3 3 3 3 2 / lightning knights1")
    assert (field.stands("knights1"), field["knights1"].hits) == (2, 0)


def test_flyers_walk_in_a_storm():
    field = storm("eagles 90 110 / eagles 30 50").refuses("eagles2 home", "can fly")
    field.do("general1 order eagles1").refuses("eagles1 move 90 89.9 north", "limit is 20")


@pytest.mark.parametrize(
    ("unit", "face", "fires"),
    [("crossbowmen", 3, False), ("crossbowmen", 4, True), ("handgunners", 5, False), ("handgunners", 6, True)],
)
def test_shooting_in_the_rain(unit, face, fires):
    assert bool(storm(f"{unit} 90 70", "trolls 90 50").do(f"dice rain {face} / volley").attacks(f"{unit}1")) == fires


def dragon(blue="knights 90 100", dice=""):
    return Field(blue, keys='hazards = ["dragon"]', dice=f"dice lair 1 / dice scatter always 6 / {dice}")


def test_the_dragon_is_awake_by_the_end_of_turns_2_and_3():
    def need(tries):
        woke = (
            dragon(dice="dice wake" + " 1" * tries + f" {face}").do(*["end"] * (2 + tries))["dragon"].fielded
            for face in range(1, 7)
        )
        return list(woke).index(True) + 1

    asleep = [Fraction(need(n) - 1, 6) for n in range(4)]
    assert (1 - asleep[0] * asleep[1], 1 - asleep[0] * asleep[1] * asleep[2] * asleep[3]) == (
        Fraction(3, 4),
        Fraction(35, 36),
    )
    assert not dragon().do(*["end"] * 7)["dragon"].fielded and dragon().do(*["end"] * 8)["dragon"].fielded


def test_the_dragon_breathes_on_a_hit_and_otherwise_charges_what_it_meets():
    field = dragon("halberdiers 25 60", "dice wake 6 / dice shoot 6 6 6").do("end / end")
    assert (field.stands("halberdiers1"), field["halberdiers1"].hits) == (2, 0)
    field = dragon("halberdiers 40 60", "dice wake 6 / dice scatter 4 / dice direction 3 / dice flight always 3").do(
        "end / end"
    )
    assert [(each.who, each.whom) for each in field.did("charged")] == [("dragon", "halberdiers1")]


def test_the_dragon_keeps_its_hits_never_retreats_and_is_worth_200_points():
    field = dragon('flagellants 25 60 facing="west"', "dice wake 6").do("end / end", hits((4, 5)), "end")
    assert (field["dragon"].hits, field.at("dragon")) == (4, (5, 60))
    field.do("dice hit 6 / end")
    assert (victory.score(field.table, Side.ATTACKER), field.table.neutrals.in_melee) == (200, True)


def at_the_tower(blue="halberdiers 90 75", dice=""):
    return Field(blue, keys='hazards = ["tower"]', dice=f"dice sorcery always 1 / {dice}")


def test_the_towers_spells_work_30_26_21_and_10_times_in_36():
    assert [tower.chance(spell) * 36 for spell in Sorcery] == [30, 26, 21, 10]


def test_the_other_player_tries_two_different_spells():
    field = at_the_tower(dice="dice sorcery 3 3 3 3").do("next")
    assert (field.game.acting, field.table.question.kind) == (Side.DEFENDER, TaskKind.SORCERY)
    field.do("conjure reverie halberdiers1").refuses("conjure reverie halberdiers1", "different").do(
        "conjure nightmare halberdiers1"
    )
    assert field["halberdiers1"].confused and not field.attacks() and field.table.question is None
    assert field.do("end / end / next")["halberdiers1"].confused


def test_nightmare_neuron_burst_and_domination():
    field = at_the_tower(dice="dice sorcery always 6 / dice neurons 3").do(
        "conjure nightmare halberdiers1 / conjure neuron_burst halberdiers1"
    )
    assert [(each.dice, each.armour) for each in field.attacks()] == [(6, 6), (5, 7)]
    field = at_the_tower(dice="dice sorcery always 6 / dice resist 5 5").do("conjure command halberdiers1")
    assert field.do("halberdiers1 move 90 95 north").at("halberdiers1") == (90, 95)
    assert (
        at_the_tower(dice="dice sorcery always 6 / dice resist 5 4").do("conjure command halberdiers1").did("resisted")
    )


@pytest.mark.parametrize(("dice", "dispelled"), [("4 5", True), ("4 4", False)])
def test_the_wizard_dispels_with_either_die_and_his_ward_is_never_ignored(dice, dispelled):
    field = at_the_tower("wizard 90 80", f"dice cast 5 / dice dispel {dice}").do("wizard1 cast bolt tower")
    assert [(each.to_hit, each.armour) for each in field.attacks("wizard1")] == [(5, 4)] * (not dispelled)


def test_the_tower_must_be_found_and_its_door_and_stairs_come_before_the_wizard():
    storming = "general1 order halberdiers1 / halberdiers1 charge tower"
    assert at_the_tower(dice="dice find 3").do(storming).at("halberdiers1") == (90, 75)
    field = at_the_tower(dice="dice find 4 / dice hit 5 5").do(storming, "end / pass")
    assert field.did("door_broken") and not field.do("end").attacks("tower")
    field.do("dice hit 6 6 6 / end / pass")
    assert (field.attacks("halberdiers1")[-1].dice, victory.score(field.table, Side.ATTACKER)) == (3, 250)


def test_a_character_may_redeploy_one_unit():
    scenario = load_scenario(locate("open_field"))
    general, *others = scenario.attacker.captains
    army = evolve(scenario.attacker, captains=(evolve(general, knacks=(Knack.REDEPLOY,)), *others))
    game = MassedBattle(evolve(scenario, attacker=army))
    for line in ("ready", "ready", "halberdiers1 place 10 118 north"):
        game.apply(game.read(line))
    assert (game.table.units["halberdiers1"].at.y, game.table.clock.phase) == (118, "orders")


def test_the_heat_spares_the_characters_of_a_unit_that_it_destroys():
    field = Field("cannon 90 100 stands=1 / general 90 105", keys='hazards = ["heat"]')
    field.do("general1 join cannon1 / end / dice heat 6 / dice heat_hits 3 / end")
    assert (field["cannon1"].fate, field["general1"].fate, field["general1"].unit) == ("destroyed", "fielded", "")
    assert field.do("end").game.acting
