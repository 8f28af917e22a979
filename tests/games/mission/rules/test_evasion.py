"""Évasion, as the kingdoms campaign has it, and the conditions that it is written with."""

import pytest

from commandos.engine.errors import BadFile, Refusal
from commandos.games.mission.combat.armoury import Trait
from commandos.games.mission.game import Mission
from commandos.games.mission.rules import budget
from commandos.games.mission.scenario.reader import load_scenario
from commandos.games.mission.scenario.schema import Side
from commandos.geometry.plane import Point
from commandos.storage.bundled_scenarios import locate
from tests.games.mission.scenes import KILL, Scene, commando, guard, objective, zone

BLOCK = Point(20, 13)


@pytest.fixture
def scene():
    scene = Scene.__new__(Scene)
    scene.game = Mission(load_scenario(locate("evasion")))
    return scene


def alone(scene, *names):
    """The others wait far off, so that nobody intercepts or fights."""
    for n, figure in enumerate(f for f in scene.table.figures.values() if f.id not in (*names, "comte")):
        figure.at = Point(1 + n, 1 if figure.is_commando else 25.5)
    return scene.do("ready / ready")


def test_the_forces(scene):
    troops = {
        side: sum(f.fighter.points for f in scene.table.force(side) if f.id not in ("gauvain", "bourreau", "capitaine"))
        for side in Side
    }
    assert troops == dict.fromkeys(Side, 150)
    assert (scene.bourreau.fighter.profile.id, scene.capitaine.fighter.profile.id) == ("champion", "champion")
    assert all(figure.fighter.has(Trait.IMMUNE) for figure in scene.table.force(Side.PROTAGONIST))
    assert all(group.alert for group in scene.table.groups.values())
    assert [budget.budget(scene.table, side) for side in Side] == [0, 0]
    assert (scene.table.scenario.rounds, scene.table.scenario.rules.rout_tests) == (0, False)


def test_the_deployment(scene):
    scene.do("group emil / place emil 20 17 / place emil 20 19")
    scene.refuses("place emil 20 16.99", "his zone").refuses("place emil 20 19.01", "his zone")
    scene.refuses("place bourreau 20 17", "his zone").do("place bourreau 20 13.85")
    scene.do("ready / place gauvain 28 13").refuses("place gauvain 27.99 13", "entry zone")


def test_the_axe_falls_at_the_end_of_the_third_turns_moves(scene):
    alone(scene, "bourreau").rounds(2).do("end")
    assert scene.game.winner is None
    scene.do("bourreau shout")
    assert (scene.game.winner, scene.table.clock.round) == (Side.ANTAGONIST, 3)


@pytest.mark.parametrize(("far", "winner"), [(4.0, None), (4.01, Side.ANTAGONIST)])
def test_a_rescuer_within_4_prevents_it(scene, far, winner):
    scene.aubin.at = BLOCK.ahead(270, far)
    assert alone(scene, "bourreau", "aubin").rounds(3).game.winner is winner


def test_he_prevents_it_even_if_he_falls_later_in_that_turn(scene):
    scene.aubin.at, scene.hans.at = BLOCK.ahead(270, 3), BLOCK.ahead(270, 6)
    alone(scene, "bourreau", "aubin", "hans").rounds(2).do("end", KILL, "dice save always 1 / dice parry always 1")
    scene.do("hans charge aubin / end")
    assert (scene.aubin.is_corpse, scene.game.winner) == (True, None)
    assert scene.rounds().game.winner is Side.ANTAGONIST


def test_the_captain_may_swing_the_axe_but_only_from_the_block(scene):
    scene.capitaine.at = BLOCK.ahead(90, 3)
    assert alone(scene, "capitaine").rounds(3).game.winner is None
    assert scene.do("end / capitaine walk 20.85 13 / end").game.winner is Side.ANTAGONIST


@pytest.mark.parametrize("victim", ["bourreau", "capitaine"])
def test_felling_either_man_frees_him_before_the_other_can_strike(scene, victim):
    scene.capitaine.at, scene.gauvain.at = BLOCK.ahead(270, 0.85), BLOCK.ahead(90 if victim == "bourreau" else 270, 5)
    alone(scene, "bourreau", "capitaine", "gauvain").rounds(2)
    scene.do(KILL, "dice save always 1 / dice parry always 1", f"gauvain charge {victim} / end")
    assert scene.game.winner is Side.PROTAGONIST


@pytest.mark.parametrize(("enemy", "winner"), [(4.0, None), (4.01, Side.PROTAGONIST)])
def test_two_rescuers_free_him_with_no_enemy_within_4(scene, enemy, winner):
    scene.aubin.at, scene.basile.at, scene.hans.at = BLOCK.ahead(270, 2), Point(20, 17), BLOCK.ahead(90, enemy)
    assert alone(scene, "aubin", "basile", "hans").do("basile walk 20 15").game.winner is winner
    if winner:
        with pytest.raises(Refusal, match="over"):
            scene.do("end")


@pytest.mark.parametrize(
    ("piece", "message"),
    [
        (zone("z", (5, 5), ring=(6, 4)), "A ring is one point"),
        (zone("z", (5, 5), (9, 9), ring=(4, 6)), "A ring is one point"),
        (zone("z", (5, 5), (9, 9), figures=["hans"]), "does not apply"),
        (zone("z", (5, 5), (9, 9), kind="garrison", figures=["hanz"]), "hans"),
        (objective("kill_all", when="after_moves"), "Only a defeat"),
        (objective("any", of=[{"kind": "kill_all", "when": "at_once"}]), "does not apply"),
        ('[[lesson]]\ntext = "Go"\nuntil = "walk"\nfigure = "fix"\n', "fox"),
    ],
)
def test_a_misuse_of_these_keys_is_named(piece, message):
    with pytest.raises(BadFile, match=message):
        Scene(commando(2, 2), guard(), piece)
