"""Where "Place the rest for me" puts an army, and the zones that bind it."""

import pytest

from commandos.games.battle.rules import zones
from commandos.games.battle.scenario import Side
from tests.games.battle.scenes import Field


def waiting(units, staff="general", deployment="lines", more=""):
    """The same army on both sides. The attacker's pieces have the lower numbers."""
    units, staff = (
        ", ".join(f'{{{key}="{name}"}}' for name in names.split())
        for key, names in (("profile", units), ("rank", staff))
    )
    armies = "".join(
        f'[{side}]\narmy = "empire"\nunits = [{units}]\ncharacters = [{staff}]\n' for side in ("attacker", "defender")
    )
    head = f'kind = "battle"\nname = "Test"\nfirst = "attacker"\nturns = 6\ndeployment = "{deployment}"\n'
    return Field(source=head + armies + more, dice="dice deploy 6 1")


def places(field, side=Side.ATTACKER):
    field.do("ready / ready")
    return {each.id: tuple(round(n, 1) for n in each.at.xy) for each in field.table.pieces(side)}


@pytest.mark.parametrize(
    ("deployment", "attacker", "defender"),
    [
        ("lines", (0, 100, 180, 120), (0, 0, 180, 20)),
        ("meeting", (30, 75, 150, 120), (30, 0, 150, 45)),
        ("ambush", (0, 0, 180, 120), (0, 0, 180, 30)),
        ("siege", (0, 90, 180, 120), (0, 0, 180, 30)),
    ],
)
def test_the_zones(deployment, attacker, defender):
    table = waiting("halberdiers", deployment=deployment).table
    assert (zones.zone(table, Side.ATTACKER), zones.zone(table, Side.DEFENDER)) == (attacker, defender)


def test_a_zone_holds_its_edges():
    zone = zones.Zone(30, 75, 150, 120)
    assert zone.holds([(30, 75), (150, 120)])
    assert not any(zone.holds([spot]) for spot in ((29.9, 80), (150.1, 80), (90, 74.9), (90, 120.1)))


@pytest.mark.parametrize(
    ("deployment", "south", "north"), [("lines", 101.2, 18.8), ("meeting", 84.2, 35.8), ("ambush", 76.2, 26.8)]
)
def test_a_lone_unit_stands_in_the_middle_and_as_far_forward_as_it_may(deployment, south, north):
    field = waiting("halberdiers", deployment=deployment)
    assert (places(field)["halberdiers1"], field.at("halberdiers2")) == ((90, south), (90, north))


def test_the_foot_has_its_shooters_in_front_and_the_others_in_support_with_the_general_behind():
    assert places(waiting("halberdiers halberdiers crossbowmen crossbowmen")) == {
        "crossbowmen1": (84, 101.2),
        "crossbowmen2": (96, 101.2),
        "halberdiers1": (84, 103.2),
        "halberdiers2": (96, 103.2),
        "general1": (90, 107.2),
    }


def test_the_horse_takes_the_wings_2_cm_from_the_foot_and_a_character_stands_behind_each():
    found = places(waiting("halberdiers" + " knights" * 6, "general hero wizard"))
    assert found["halberdiers1"] == (90, 101.2)
    assert sorted(found[f"knights{n}"] for n in range(1, 7)) == [(x, 102.2) for x in (67, 73, 79, 101, 107, 113)]
    assert [found[name] for name in ("general1", "hero1", "wizard1")] == [(90, 107.2), (73, 107.2), (107, 107.2)]


def test_characters_who_share_a_station_stand_3_cm_apart():
    found = places(waiting("halberdiers", "general hero wizard"))
    assert [found[name] for name in ("general1", "hero1", "wizard1")] == [(90, 107.2), (93, 107.2), (96, 107.2)]


def test_a_brigade_that_the_first_line_has_no_room_for_stands_10_cm_behind_it():
    found = places(waiting("halberdiers " * 20, deployment="meeting"))
    assert sorted(y for name, (_x, y) in found.items() if name != "general1") == (
        [84.2] * 8 + [86.2] * 8 + [94.2] * 2 + [96.2] * 2
    )


def test_a_unit_whose_place_is_barred_takes_the_nearest_that_is_free():
    pond = '[[terrain]]\nkind = "water"\npoints = [[80, 95], [86.5, 120]]\n'
    assert places(waiting("halberdiers", more=pond))["halberdiers1"] == (94, 101.2)


@pytest.mark.parametrize(("edge", "x", "facing"), [("west", 2, 90), ("east", 178, 270)])
def test_a_flank_force_comes_in_at_the_middle_of_its_edge(edge, x, facing):
    field = waiting("halberdiers knights", deployment="flank").do(f"flank {edge} knights1 / ready / ready")
    field.do(*["end"] * 4, "ready")
    assert (field.at("knights1"), field["knights1"].pose.facing) == ((x, 60), facing)


def test_a_second_brigade_of_foot_stands_nearer_the_centre_than_the_horse():
    found = places(waiting("halberdiers " * 8 + "knights " * 6))
    foot, horse = ([abs(x - 90) for name, (x, _y) in found.items() if kind in name] for kind in ("halb", "knights"))
    assert max(foot) < min(horse)
