"""The D66 tables, and what they do to a character."""

from collections import Counter
from itertools import product

import pytest

from commandos.campaign import d66_tables, rolls
from commandos.campaign.characters import Boon, Fate
from commandos.campaign.d66_tables import Blow
from commandos.engine.dice import Dice
from tests.campaign.scenes import kingdoms, named

ROLLS = [10 * tens + units for tens, units in product(range(1, 7), repeat=2)]


def weights(table):
    return list(Counter(rolls.read(table, roll) for roll in ROLLS).values())


def test_the_weights_of_both_tables():
    assert weights(d66_tables.ADVANCES) == [2, 4, 3, 3, 3, 3, 1, 1, 1, 2, 1, 3, 3, 4, 2]
    assert weights(d66_tables.INJURIES) == [2, 4, 1, 1, 1, 1, 1, 1, 3, 3, 11, 1, 4, 2]
    recovered = [roll for roll in ROLLS if rolls.read(d66_tables.INJURIES, roll) is Blow.RECOVERED]
    assert recovered == [*range(41, 47), *range(51, 56)]


def test_several_injuries_reroll_death_and_can_recur():
    dice = Dice(1)
    dice.force("injury", (1, 3, 1, 1, 2, 1, 1, 6, 1, 2, 3, 4))
    dice.force("more_injuries", (2, 1))
    assert [roll for roll, _line in d66_tables.injuries(dice)] == [13, 21, 16, 34]


def test_fixed_dice_cannot_make_the_rolls_endless():
    assert d66_tables.injuries(Dice(1, always={"injury": 1})) == [(11, Blow.DEAD)]
    dice = Dice(1, queued={"injury": (1, 3)}, always={"injury": 1})
    assert d66_tables.injuries(dice) == [(13, Blow.SEVERAL)]


def fought(result, dice="", club=None):
    """Ada and Merlin attack Carl's fortress, where the Duke is."""
    club = (club or kingdoms()).do("Alice march C2 from C1 army 1 / next", dice)
    return club.do(f"result {club.battle.id} {result}")


@pytest.mark.parametrize(("margin", "advances"), [("minor", 0), ("solid", 1), ("massacre", 1)])
def test_a_general_advances_on_a_solid_victory(margin, advances):
    club = fought(f"Carl {margin}")
    assert (len(club["duke"].effects), named(club, "Ada").effects) == (advances, ())


def test_a_challenge_gives_its_winner_an_advance_and_fells_its_loser():
    club = fought("Carl solid challenge Duke Ada challenge Duke Merlin", "dice advance 4 1 4 1 4 2 / dice injury 2 1")
    assert club["duke"].boons == [Boon.STRONG, Boon.STRONG, Boon.TOUGH]
    assert named(club, "Ada").boons == [Boon.LEG_WOUND]


def test_the_dead_get_no_advance_and_are_replaced():
    club = fought("Carl massacre fallen Duke", "dice injury 1 2")
    assert (club["duke"].fate, club["duke"].effects) == (Fate.DEAD, ())
    [lord] = [each for each in club.campaign.world.roster(2) if each.post == "C2"]
    assert (lord.role, lord.id != "duke") == ("lord", True)


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_an_effect_lasts_its_d3_turns_from_the_next(turns):
    club, held = fought("draw fallen Ada", f"dice injury 2 2 / dice duration {turns}"), []
    for _turn in range(4):
        club.do("Alice march C2 from C1 army 1 / next")
        held.append("arm wound" in club.sheet())
        club.do("next")
    assert held == [True] * turns + [False] * (4 - turns)


def test_an_effect_does_not_hold_in_the_turn_in_which_it_is_rolled():
    club = kingdoms()
    club.do("Alice march D1 army 1 / next / Alice march D2 from D1 army 1 / Bob march D2 from E1 / next")
    club.do("dice advance 4 1 / result 2-D2 Alice solid")
    assert (named(club, "Ada").boons, club.battle.attacker.general.boons) == ([Boon.STRONG], [])


def test_a_repeated_special_rule_is_refreshed_and_a_second_disfigurement_is_terror():
    club = fought("draw fallen Ada Duke", "dice injury 5 6 6 1 / dice duration 2 2")
    fought("draw fallen Ada Duke", "dice injury 5 6 6 4 / dice duration 3 1", club)
    assert [(each.boon, each.first, each.last) for each in named(club, "Ada").effects] == [(Boon.VENGEFUL, 2, 5)]
    assert club["duke"].boons == [Boon.FEAR, Boon.TERROR]


@pytest.mark.parametrize(
    ("injury", "die", "says"),
    [("2 6", "trauma 3", "stupidity"), ("2 6", "trauma 4", "frenzied"), ("3 1", "old_wound 1", "absent")],
)
def test_the_rolls_before_a_battle_are_on_its_sheet(injury, die, says):
    club = fought("draw fallen Ada", f"dice injury {injury}").do(f"dice {die} / Alice march C2 from C1 army 1 / next")
    assert says in club.sheet()


def test_an_absent_general_can_neither_fall_nor_advance_and_a_2_keeps_him_in_the_field():
    club = fought("draw fallen Ada", "dice injury 3 1 / dice duration 2")
    club.do("dice old_wound 1 2 / Alice march C2 from C1 army 1 / next").refuses("result 2-C2 draw fallen Ada", "Ada")
    club.do("result 2-C2 Alice massacre survivors 10")
    assert named(club, "Ada").feats == 0
    assert club.do("next").battle.attacker.general.name == "Ada"


def test_items_are_unique_in_a_realm_until_death_frees_them():
    club = kingdoms().do('Alice equip Ada "Dragon lance" / Alice equip Ada Scroll / Alice equip Abe scroll')
    club.refuses('Alice equip Abe "dragon LANCE"', "Ada has that one").do('Bob equip Ben "Dragon lance"')
    fought("draw fallen Ada", "dice injury 1 1", club).do('Alice equip Abe "Dragon lance"')
    assert named(club, "Abe").items == ("scroll", "Dragon lance")


def test_names_are_unique():
    kingdoms().refuses("Alice rename Ada BEN", "already a character").refuses("Alice recruit hero Abé C1", "already")


@pytest.mark.parametrize(("casts", "lores"), [(3, 0), (4, 1), (9, 1)])
def test_four_casts_in_a_battle_teach_one_lore(casts, lores):
    assert named(fought(f"draw spells Merlin {casts}"), "Merlin").magic.to_learn == lores


def test_a_wizard_starts_with_one_lore_and_learns_only_what_he_has_earned():
    club = kingdoms().refuses("Alice learn Merlin Wind", "four spells")
    [first] = named(club, "Merlin").magic.lores
    fought("draw spells Merlin 4", "", club).refuses(f"Alice learn Merlin {first}", "already").do(
        "Alice learn Merlin Wind"
    )
    assert [str(lore) for lore in named(club, "Merlin").magic.lores] == [str(first), "Wind"]


def test_every_second_irresistible_cast_gives_a_level_up_to_four():
    club, levels = kingdoms(), []
    for casts in (1, 1, 3, 1, 4):
        levels.append(named(fought(f"draw irresistible Merlin {casts}", "", club), "Merlin").magic.level)
    assert levels == [1, 2, 3, 4, 4]


def test_heroes_change_places_and_the_lord_stays():
    club = kingdoms().do("Alice post Amy army1").refuses("Alice post Queen army2", "lord stays")
    assert (named(club, "Amy").post, named(club, "Ada").post) == ("army1", "C1")
    club.refuses("Alice post Amy reserve", "Nobody would be left").do("Alice post Merlin reserve")
    assert named(club, "Merlin").post == ""


# Évasion


def captured():
    return fought("draw fallen Ada", "dice injury 3 4", kingdoms().do("Alice equip Ada Lance"))


def test_a_capture_calls_an_evasion_with_the_real_prisoner_before_the_next_orders():
    club = captured().refuses("Alice march D1", "closed").refuses("next", "cannot be skipped")
    table = club.campaign.mission(club.battle.id).table
    assert (club.state.turn, club.battle.seats) == (1, [0, 2])
    assert (str(table.figures["comte"]), str(table.figures["gauvain"])) == ("Ada", "Abe")
    assert "Ada waits" in table.scenario.briefing.en and "free Ada" in table.scenario.objectives[0].name.en


@pytest.mark.parametrize(("clause", "boons"), [("", []), ("grudge", [Boon.VENGEFUL])])
def test_the_freed_return_with_their_items_and_hate_if_the_executioner_fell(clause, boons):
    club = captured()
    ada = named(club.do(f"result {club.battle.id} Alice {clause}"), "Ada")
    assert (ada.fate, ada.post, ada.items, ada.boons, club.state.turn) == (Fate.FREE, "army1", ("Lance",), boons, 2)


@pytest.mark.parametrize("line", ["result {} Carl", "Alice decline {}"])
def test_a_lost_or_declined_evasion_kills(line):
    club = captured()
    assert named(club.do(line.format(club.battle.id)), "Ada").fate is Fate.DEAD


def test_a_fallen_rescuer_rerolls_capture():
    club = captured()
    club.do(f"dice injury 3 6 2 4 / result {club.battle.id} Alice fallen Abe")
    assert (named(club, "Abe").fate, named(club, "Abe").boons) == (Fate.FREE, [Boon.EYE_WOUND])


def test_the_rescuer_is_chosen_among_the_heroes():
    club = captured()
    name = club.battle.id
    club.refuses(f"Alice send {name} Merlin", "Only a hero").refuses(f"Carl decline {name}", "not an Évasion")
    assert str(club.do(f"Alice send {name} Amy").campaign.mission(name).table.figures["gauvain"]) == "Amy"


def test_two_prisoners_are_rescued_one_after_the_other():
    club = fought("draw fallen Ada Merlin", "dice injury 3 4 3 5")
    first = club.battle.prisoner.name
    second = club.do(f"result {club.battle.id} Alice").battle.prisoner.name
    assert {first, second} == {"Ada", "Merlin"}
