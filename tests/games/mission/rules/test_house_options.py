"""Lights that can be put out, lobbed pebbles, a secret target, and a bodyguard's kit."""

import pytest

import commandos
from commandos.engine.errors import BadFile
from commandos.games.mission.game import Mission
from commandos.games.mission.rules import budget
from commandos.games.mission.rules.light import is_lit
from commandos.games.mission.rules.pebbles import PebbleThrown
from commandos.games.mission.scenario.schema import Side
from commandos.geometry.plane import Point
from tests.games.mission.scenes import Scene, commando, entry, guard, near, needs, objective, options, piece, wall, zone


def test_a_commando_in_contact_puts_out_a_fixed_light_that_the_mission_allows():
    def lamp(y, **keys):
        return Scene(
            entry("[[light]]", at=(10, 10), **keys), commando(10, y), guard(10, 9.2, "north", alarm=0), night=True
        )

    assert not is_lit(lamp(10.9, dousable=True).do("fox douse").table, Point(12, 10))
    lamp(11.1, dousable=True).refuses("fox douse", "no light")
    lamp(10.9).refuses("fox douse", "no light")


def test_a_sentry_never_puts_out_a_fixed_light():
    Scene(entry("[[light]]", at=(20, 20.5), dousable=True), guard(alarm=4)).do("end").refuses("hans douse", "no light")


def lobber(*rules, height=3, dice=""):
    return Scene(options(*rules), wall((12, 0), (12, 40), height=height), commando(10, 20), dice=dice)


def test_a_pebble_is_lobbed_over_a_wall_only_with_the_option_and_at_minus_one():
    lobber().refuses("fox pebble 15 20", "cannot see")
    lobbed, thrown = (lobber("lob", dice="dice shoot 6").do(f"fox pebble {x} 20") for x in (15, 8))
    assert (needs(lobbed, "shoot"), needs(thrown, "shoot"), lobbed.events(PebbleThrown)[0].lands.xy) == (
        [5],
        [4],
        (15, 20),
    )


def test_a_lob_that_misses_scatters_twice_as_far():
    scene = lobber("lob", dice="dice shoot 4 / dice scatter 3 2 / dice direction 3").do("fox pebble 15 20")
    assert scene.events(PebbleThrown)[0].lands.xy == near(20, 20)


def test_a_lob_clears_five_inches_and_goes_into_no_building():
    lobber("lob", height=5).do("fox pebble 15 20")
    lobber("lob", height=5.5).refuses("fox pebble 15 20", "5″ at most")
    lobber("lob").refuses("fox pebble 16.1 20", "beyond the range")
    Scene(options("lob"), piece("building", (12, 18), (18, 22), height=3), commando(10, 20)).refuses(
        "fox pebble 15 20", "inside"
    )


def two_targets(*rules):
    zones = zone("mill", (8, 8), (12, 12)), zone("barn", (28, 8), (32, 12))
    choice = objective("choice", of=[{"kind": "reach", "zone": name} for name in ("mill", "barn")])
    return Scene(options(*rules), *zones, choice, commando(10, 10), guard(50, 30), start=False, rounds=1)


@pytest.mark.parametrize(
    ("order", "winner"), [("", "protagonist"), ("choose 1", "protagonist"), ("choose 2", "antagonist")]
)
def test_only_the_chosen_target_wins(order, winner):
    scene = two_targets().do("ready", order, "ready")
    scene.game = Mission.structure(scene.game.unstructure())
    assert scene.rounds(1).game.winner == winner


@pytest.mark.parametrize("rules", [(), ("fog",)])
def test_the_sentries_are_not_told_which_even_at_an_open_table(rules):
    one, other = (two_targets(*rules).do(f"ready / choose {n} / ready / end").game for n in (1, 2))
    assert commandos.view(one, "antagonist") == commandos.view(other, "antagonist")
    assert (other.view(Side.ANTAGONIST).chosen, other.view(Side.PROTAGONIST).chosen) == (None, 1)


def test_the_choice_closes_the_defence_and_names_a_target_on_offer():
    two_targets().refuses("choose 3", "from 1 to 2").do("choose 2").refuses("patrol gate wait 1", "set-up is over")
    Scene(commando(1, 1), start=False).refuses("choose 1", "no choice")
    with pytest.raises(BadFile, match="objective of its own"):
        Scene(objective("all", of=[{"kind": "choice", "of": [{"kind": "kill_all"}]}]))


def test_a_bodyguard_is_equipped_from_his_options_at_their_price():
    ally = entry("[[ally]]", id="thug", profile="human", options=["sword", "shield", "heavy_armour", "light_armour"])
    scene = Scene(ally, guard(), commando(2, 2), start=False, allowance={"antagonist": 20}).refuses(
        "equip hans sword", "Only a hired"
    )
    bare = budget.spent(scene.do("buy bodyguard").table, Side.ANTAGONIST)
    scene.game = Mission.structure(scene.do("equip thug sword shield").game.unstructure())
    armoury = scene.game.scenario.armoury
    assert (
        budget.spent(scene.table, Side.ANTAGONIST) - bare
        == armoury.weapons["sword"].points + armoury.armour["shield"].points
    )
    scene.refuses("equip thug bow", "not known").refuses("equip thug heavy_armour light_armour", "one of each armour")
    assert budget.spent(scene.do("equip thug").table, Side.ANTAGONIST) == bare
