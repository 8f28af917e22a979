"""How far characters and units go, whom initiative may charge, and the moves that are offered."""

import pytest

from commandos.games.battle.events import Moved
from commandos.games.battle.rules import battering, characters, charges, command, moves, placement, shooting, victory
from commandos.geometry.stands import Stand, block
from tests.games.battle.scenes import Field


def offered(order, field):
    return [str(each) for each in order.candidates(field.table)]


def test_initiative_goes_to_the_nearer_of_two_enemies_or_to_either_if_they_tie():
    field = Field("knights 90 60", "warriors 83 50 / trolls 97 49.9")
    field.refuses("knights1 charge trolls1", "nearest enemy").do("knights1 charge warriors1")
    Field("knights 90 60", "warriors 83 50 / trolls 97 50").do("knights1 charge trolls1")


def test_a_unit_near_the_enemy_is_offered_its_charge_and_its_evasion():
    field = Field("halberdiers 90 60 / knights 150 100", "warriors 90 50")
    assert offered(charges.Charge, field) + offered(charges.Evade, field) == [
        "halberdiers1 charge warriors1",
        "halberdiers1 evade",
    ]


@pytest.mark.parametrize(
    ("keys", "hazards", "far"), [("", "", 60), ("mounted=true", "", 100), ("mounted=true", '"storm"', 60)]
)
def test_how_far_a_character_goes(keys, hazards, far):
    field = Field(f"hero 50 80 {keys}", keys=f"hazards = [{hazards}]")
    field.refuses(f"hero1 go {50.1 + far} 80", "too far").do(f"hero1 go {50 + far} 80")
    field.refuses("hero1 go 100 80", "once a turn")


@pytest.mark.parametrize(
    ("start", "edge", "beyond"),
    [
        ("30 60", "0 60", "-0.1 60"),
        ("150 60", "180 60", "180.1 60"),
        ("60 30", "60 0", "60 -0.1"),
        ("60 90", "60 120", "60 120.1"),
    ],
)
def test_a_character_goes_up_to_each_edge(start, edge, beyond):
    Field(f"hero {start}").refuses(f"hero1 go {beyond}", "stay on the table").do(f"hero1 go {edge}")


@pytest.mark.parametrize(("x", "y", "dx", "dy"), [(2, 60, -1, 0), (178, 60, 1, 0), (90, 1, 0, -1), (90, 119, 0, 1)])
def test_a_stand_goes_up_to_each_edge(x, y, dx, dy):
    field = Field("halberdiers 90 60")
    stands = (block((Stand(x + dx * over, y + dy * over, 0),), field["halberdiers1"].size) for over in (0, 0.1))
    assert [placement.is_on_the_table(field.table, each) for each in stands] == [True, False]


def test_a_character_is_offered_a_third_of_his_move_in_eight_directions():
    spots = [each.to.xy for each in characters.Go.candidates(Field("general 90 60").table)]
    assert (len(spots), spots[::2]) == (8, [(90, 40), (110, 60), (90, 80), (70, 60)])


def test_an_ordered_unit_is_offered_a_short_and_a_long_move_in_eight_directions():
    field = Field("halberdiers 90 60 / general 90 90").do("general1 order halberdiers1")
    ends = [tuple(each.placings[0].to) for each in moves.Move.candidates(field.table)]
    assert (len(ends), ends[:2], ends[4:6]) == (16, [(90, 51, 0), (90, 41, 0)], [(99, 60, 0), (109, 60, 0)])


def test_a_brigade_keeps_its_shape_in_the_moves_that_it_is_offered():
    field = Field('halberdiers 90 60 / crossbowmen 90 62 facing="south" / general 90 90')
    first = next(moves.Move.candidates(field.do("general1 order halberdiers1 crossbowmen1").table))
    assert [tuple(each.to) for each in first.placings] == [(90, 51, 0), (90, 53, 180)]


@pytest.mark.parametrize(
    ("rank", "steps"), [("general", [20, 40, 60, 80, 100]), ("hero", [20, 40, 60]), ("wizard", [20])]
)
def test_the_distances_at_which_an_order_grows_harder(rank, steps):
    assert list(command.strides(Field(f"{rank} 90 90")[f"{rank}1"])) == steps


def test_a_charger_that_loses_a_stand_on_the_way_in_lines_up_with_the_rest():
    field = Field("halberdiers 90 60", "goblins 90 50").do("dice shoot 6 6 6 / halberdiers1 charge goblins1")
    assert (field.stands("halberdiers1"), {each.y for each in field["halberdiers1"].stands}) == (2, {52})


def test_each_section_of_the_wall_counts_the_stands_behind_it():
    field = Field("halberdiers 174 10 / halberdiers 47 10 / halberdiers 120 31", "warriors 90 20", spares=0)
    assert victory.leads(field.table) == [1, 1, -2, 3]


@pytest.mark.parametrize(("points", "sections"), [(1000, 0), (1999, 0), (2000, 1), (2499, 1), (2500, 2)])
def test_the_wall_has_one_more_section_for_each_full_500_points_over_1500(points, sections):
    assert victory.extra_sections(points) == sections


@pytest.mark.parametrize(("points", "lead"), [(1000, 150), (1001, 151), (1999, 300)])
def test_a_lead_of_15_per_cent_is_rounded_up(points, lead):
    assert victory.share(points, 15) == lead


def test_nobody_batters_where_there_is_no_gate():
    assert offered(battering.Batter, Field("cannon 90 60", "warriors 90 20").do("next")) == []


def test_a_move_is_shown_stand_by_stand():
    field = Field("halberdiers 90 60 / general 90 90").do("general1 order halberdiers1 / halberdiers1 move 90 50 north")
    assert len(field.last(Moved).strides) == 1


def test_an_evasion_stops_at_the_tables_edge():
    field = Field("halberdiers 90 110 / general 60 118", "warriors 90 100").do("halberdiers1 evade")
    assert field.at("halberdiers1") == (90, 119)


def test_only_the_stands_in_range_shoot_but_all_of_them_at_a_charger():
    far = Field("crossbowmen 90 60", "boar_riders 90 25.9")
    assert shooting.volley(far.table, far["crossbowmen1"], far["boar_riders1"]).dice == 0
    assert shooting.closing_shot(far.table, far["crossbowmen1"], far["boar_riders1"]).dice == 3


@pytest.mark.parametrize(("face", "deed"), [(2, "overtime"), (1, "no_overtime")])
def test_the_log_says_whether_there_is_light_for_one_more_turn(face, deed):
    assert Field("knights 90 100", keys="turns = 1\novertime = true").do(f"dice overtime {face} / end / end").did(deed)


@pytest.mark.parametrize(("orders", "why"), [("end / end", "The last turn is over"), ("withdraw", "Withdrawn")])
def test_the_result_says_why_the_battle_ended(orders, why):
    table = Field("knights 90 100", keys="turns = 1").do(orders).table
    assert victory.ending(table.scenario, table.clock.verdict).startswith(why)


def test_a_stand_sees_from_the_middle_of_its_front_edge_too():
    field = Field("crossbowmen 90 60", "warriors 90 40", "cliff 70 48 89.7 58", "cliff 90.3 48 110 58")
    assert [each.x for each in shooting.shooters(field.table, field["crossbowmen1"], field["warriors1"])] == [90]
