"""The gate and the breaches."""

import pytest

from commandos.engine.errors import BadFile
from commandos.games import game_files
from commandos.games.battle.profiles import Arm
from commandos.games.battle.reader import load_scenario
from commandos.games.battle.rules import battering, unit_status
from commandos.games.battle.scenario import PLAYERS
from commandos.games.battle.text import briefing
from commandos.storage.bundled_scenarios import locate
from tests.games.battle.scenes import Field, hits

SIEGE = 'victory = "siege"\ngate = true'


def siege(blue, red=""):
    return Field(blue, red, keys=SIEGE)


@pytest.mark.parametrize(
    ("piece", "dice"),
    [
        ("halberdiers 90 34", {5: 9}),
        ("halberdiers 90 34.2", {}),
        ("halberdiers 50 34", {}),
        ("knights 90 33", {}),
        ("giant 50 35", {3: 8}),
        ("rock_lobber 50 92.6", {3: 3}),
        ("rock_lobber 50 92.8", {}),
        ("bolt_thrower 70 60", {5: 6}),
    ],
)
def test_who_batters_what(piece, dice):
    field = siege(piece)
    unit = field[piece.split()[0] + "1"]
    assert {each.number: battering.dice(unit, each) for each in battering.targets(field.table, unit)} == dice


def test_the_gate_falls_at_six_hits_and_then_lets_horsemen_in_after_a_reload(tmp_path):
    field = siege("halberdiers 86 32 / knights 96 40")
    field.do(hits((5, 9)), "halberdiers1 batter").refuses("halberdiers1 batter", "once a turn")
    field.do("end / end / general1 order knights1").refuses("knights1 move 96 20 north", "high wall")
    field.do("pass", hits((1, 9)), "halberdiers1 batter 5 / end / end")
    game_files.save(field.game, tmp_path / "s.json")
    field.game = game_files.load(tmp_path / "s.json")
    assert field.do("general1 order knights1 / knights1 move 96 20 north").at("knights1") == (96, 20)


@pytest.mark.parametrize(("faces", "cover"), [("5 5 4", "FORTIFIED"), ("5 5 5", "DEFENDED")])
def test_a_breach_leaves_rubble_and_confuses_those_who_manned_it(faces, cover):
    field = siege("rock_lobber 50 80", "halberdiers 50 28.8 / halberdiers 90 28.8")
    field.do(f"dice shoot {faces} / rock_lobber1 batter 3")
    assert unit_status.cover_from(field.table, field["halberdiers1"], field["rock_lobber1"]).name == cover
    assert [field[f"halberdiers{n}"].confused for n in (1, 2)] == [cover == "DEFENDED", False]


def test_only_a_besieger_batters_and_only_a_wall_with_a_gate():
    siege("", "giant 50 26").do("end").refuses("giant1 batter", "Only a besieger")
    Field("giant 50 34", keys='victory = "siege"').refuses("giant1 batter", "Only a besieger")
    siege("giant 50 34").refuses("giant1 batter 5", "cannot batter that")
    with pytest.raises(BadFile, match="Only a siege"):
        Field(keys="gate = true")


def test_a_sieges_stock_armies_leave_their_horses_behind():
    scenario = load_scenario(locate("siege"))
    arms = {scenario.troops(side)[each.profile].arm for side in PLAYERS for each in scenario.army(side).troops}
    assert arms == {Arm.INFANTRY, Arm.MONSTER, Arm.ARTILLERY}


def test_the_besieger_is_told_what_he_lacks_and_why_a_giant_cannot_charge_the_wall():
    field = Field("giant 50 36", "warriors 50 28.8", keys='victory = "siege"\ngate = true', spares=0)
    assert any(line.endswith("from west to east: 1, 4, 1, 1.") for line in briefing.progress(field.table))
    field.refuses("giant1 charge warriors1", "closed to this type")
