"""The battle bot, on set positions in which every order passes."""

import pytest

from commandos.bots.battle import manoeuvre
from commandos.bots.battle.bot import BattleBot
from commandos.games.battle.game import MassedBattle
from commandos.games.battle.profiles import Role
from commandos.games.battle.reader import load_scenario
from commandos.games.battle.rules import melee, unit_status
from commandos.games.battle.rules.unit_status import Cover
from commandos.games.battle.scenario import PLAYERS, Side
from commandos.games.battle.state import Phase
from commandos.games.battle.wall import RAMPART
from commandos.storage.bundled_scenarios import locate
from tests.games.battle.scenes import Field

SIEGE = 'deployment = "siege"\nvictory = "siege"'


def after_its_orders(field):
    bot, game, side = BattleBot(), field.game, field.game.acting
    while game.table.clock.phase is Phase.ORDERS:
        game.apply(bot.order(game.bot_view(side)))
    return field


def deployed(name):
    game = MassedBattle(load_scenario(locate(name)), 1)
    while game.table.clock.phase is Phase.SET_UP:
        game.apply(BattleBot().order(game.bot_view(game.acting)))
    return game.table


@pytest.mark.parametrize("ground", ["hill", "wood", "village", "low_wall"])
def test_the_foot_takes_a_defended_position_and_stays_in_it(ground):
    where = "100 80 126 80" if ground == "low_wall" else "100 78 126 90"
    blue = "halberdiers 84 98 / halberdiers 96 98 / general 95 104"
    field = after_its_orders(Field(blue, "boar_riders 100 35", f"{ground} {where}", spares=0))
    for name in ("halberdiers1", "halberdiers2"):
        assert unit_status.cover_from(field.table, field[name], field["boar_riders1"]) is Cover.DEFENDED
    there = field["halberdiers1"].stands
    assert after_its_orders(field.do("end / end"))["halberdiers1"].stands == there


def test_shooters_keep_to_the_edge_of_a_wood_from_which_they_see():
    field = Field("crossbowmen 90 98 / general 90 104", "warriors 90 50", "wood 75 76 105 92", spares=0)
    after_its_orders(field).do("crossbowmen1 shoot")
    assert unit_status.cover_from(field.table, field["crossbowmen1"], field["warriors1"]) is Cover.DEFENDED


def test_it_leaves_its_cover_when_the_enemy_does_not_come():
    field = Field("halberdiers 90 90 / general 90 96", "warriors 90 10", "hill 75 84 105 96", spares=0)
    assert after_its_orders(field.do(*["end"] * 8))["halberdiers1"].at.y < 80


def test_horsemen_ride_round_an_enemy_to_charge_his_flank():
    red = "boar_riders 96 60"
    field = after_its_orders(Field("knights 104 87 / cannon 170 115 / general 110 75", red, spares=0))
    struck = unit_status.foes(field.table, field["knights1"])[0]
    assert melee.is_outflanked(field.table, struck)


def test_of_two_enemies_it_charges_the_one_who_shows_a_flank():
    red = 'warriors 80 65 / warriors 104 62 facing="east"'
    field = after_its_orders(Field("knights 94 90 / general 90 118", red, spares=0))
    assert [each.id for each in unit_status.foes(field.table, field["knights1"])] == ["warriors2"]


def test_horsemen_go_for_the_enemy_in_the_open_and_not_the_one_on_a_hill():
    field = Field("knights 90 110 / general 90 100", "warriors 65 60 / warriors 120 58", "hill 50 50 80 66", spares=0)
    assert after_its_orders(field)["knights1"].at.x > 95


def test_a_garrison_mans_the_wall_and_its_general_stays_inside():
    field = Field("halberdiers 90 100", "warriors 90 12", keys=SIEGE, spares=0).do("end")
    after_its_orders(field)
    assert unit_status.cover_from(field.table, field["warriors1"], field["halberdiers1"]) is Cover.FORTIFIED
    assert field.table.general(Side.DEFENDER).at.y < RAMPART


def test_a_garrison_does_not_leave_the_wall_for_an_easy_prey():
    field = Field("crossbowmen 90 40 stands=1", "black_orcs 90 28.8", keys=SIEGE, spares=0).do("end")
    assert after_its_orders(field)["black_orcs1"].at.y < RAMPART


@pytest.mark.parametrize("name", ["open_field", "pitched", "meeting"])
def test_it_deploys_in_centred_lines_of_brigades_with_the_horse_on_the_wings(name):
    table = deployed(name)
    for side in PLAYERS:
        brigades = manoeuvre.brigades(table.army(side))
        assert len(brigades) <= len(table.army(side)) / 2
        assert {unit.pose.facing for unit in table.army(side)} == {side.facing}
        lines = {}
        for brigade in brigades:
            front = min(abs(y - 60) for unit in brigade for _x, y in unit.block.corners)
            lines.setdefault(round(front), []).extend(brigade)
        assert len(lines) <= 2
        for line in lines.values():
            xs = [x for unit in line for x, _y in unit.block.corners]
            assert (min(xs) + max(xs)) / 2 == pytest.approx(90, abs=0.1)
        first = sorted(lines[min(lines)], key=lambda unit: unit.at.x)
        assert min(first[0].profile.role, first[-1].profile.role) >= Role.HORSE
