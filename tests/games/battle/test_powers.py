"""Magic items, trophies, levels, lores and Toughness."""

import pytest

from commandos.engine.errors import BadFile
from commandos.games import game_files
from commandos.games.battle import armies
from commandos.games.battle.reader import army_text, load_army
from commandos.games.battle.rules import casualties, magic, melee
from commandos.games.battle.state import Spell
from tests.games.battle.scenes import Field


def charged(hero="", rival=""):
    """Halberdiers and warriors in combat, each with a hero. Returns the blows of each."""
    field = Field(f"halberdiers 90 70 / hero 90 80 {hero}", f"warriors 90 60 / hero 90 50 {rival}")
    field.do("halberdiers1 charge warriors1 / hero1 join halberdiers1")
    field["hero2"].unit = "warriors1"
    [combat] = melee.combats(field.table)
    return melee.attacks(field.table, combat)


@pytest.mark.parametrize(
    ("hero", "rival", "dice", "armours"),
    [
        ("", "", (13, 13), (6, 6)),
        ('items=["rune_blade","enchanted_weapon"]', "", (16, 13), (6, 6)),
        ('items=["adamant_lance"]', "", (13, 13), (7, 6)),
        ('items=["adamant_lance"]', 'trophies=["artefact"]', (13, 13), (4, 6)),
        ('items=["adamant_lance"]', 'trophies=["cloak"]', (13, 13), (5, 6)),
        ("toughness=1", "toughness=-2", (15, 12), (6, 6)),
    ],
)
def test_what_a_character_brings_to_his_units_combat(hero, rival, dice, armours):
    assert [(each.dice, each.armour) for each in charged(hero, rival)] == list(zip(dice, armours, strict=True))


@pytest.mark.parametrize(("profile", "armour"), [("crossbowmen", 5), ("pistoliers", 3), ("knights", 3)])
def test_the_cloak_adds_to_armour_up_to_a_limit(profile, armour):
    field = Field(f'{profile} 90 70 / hero 90 80 trophies=["cloak"]').do(f"hero1 join {profile}1")
    assert casualties.armour(field.table, field[f"{profile}1"]) == armour


def facing(wizard="", enemy="", y=75):
    return Field(f"wizard 90 {y} {wizard}", f"warriors 90 49 / {enemy}")


@pytest.mark.parametrize(("trophy", "spell", "armours"), [("cloak", "fire_line", []), ("artefact", "bolt", [4])])
def test_the_cloak_turns_fire_aside_and_the_ward_holds_against_a_bolt(trophy, spell, armours):
    field = facing(enemy=f'hero 90 40 trophies=["{trophy}"]')
    field["hero1"].unit = "warriors1"
    field.do(f"dice cast 5 / wizard1 cast {spell} warriors1")
    assert [each.armour for each in field.attacks()] == armours


@pytest.mark.parametrize(("lore", "face", "casts"), [("metal", 4, 1), ("metal", 3, 0), ("fire", 4, 0)])
def test_a_lore_makes_its_own_spell_easier(lore, face, casts):
    field = facing(f'lores=["{lore}"]').do(f"dice cast {face} / wizard1 cast bolt warriors1")
    assert field["wizard1"].casts == casts


def test_each_level_adds_range_and_a_die():
    facing("level=2", y=90.1).refuses("wizard1 cast bolt warriors1", "40")
    assert [
        each.dice for each in facing("level=2", y=90).do("dice cast 5 / wizard1 cast bolt warriors1").attacks()
    ] == [4]
    assert facing("level=4", y=110).do("dice cast 5 / wizard1 cast bolt warriors1").attacks()[0].dice == 6


def test_a_power_stone_serves_once_even_across_a_reload(tmp_path):
    field = facing('items=["power_stone"]')
    assert magic.chance(field["wizard1"], Spell.BOLT) == pytest.approx(20 / 36)
    field.do("dice cast 1 5 / wizard1 cast bolt warriors1")
    game_files.save(field.game, tmp_path / "s.json")
    field.game = game_files.load(tmp_path / "s.json")
    assert (field["wizard1"].casts, magic.chance(field["wizard1"], Spell.BOLT)) == (1, pytest.approx(1 / 3))


@pytest.mark.parametrize(("y", "face", "struck"), [(18, 5, [0, 1]), (17.9, 5, [1, 2]), (18, 6, [1, 2])])
def test_a_scroll_cancels_one_spell_within_30_cm_unless_it_is_irresistible(y, face, struck):
    field, seen = facing(enemy=f'wizard 90 {y} items=["dispel_scroll"]'), []
    for _turn in range(2):
        seen.append(len(field.do(f"dice cast {face} / wizard1 cast bolt warriors1").attacks()))
        field.do("end / end")
    assert seen == struck


@pytest.mark.parametrize(("toughness", "sweltered"), [(0, True), (1, False)])
def test_toughness_counts_in_the_heat(toughness, sweltered):
    field = Field(f"halberdiers 90 70 / hero 90 80 toughness={toughness}", keys='hazards = ["heat"]')
    field.do("hero1 join halberdiers1 / end / dice heat 4 / end")
    assert [each.who for each in field.did("sweltered")] == ["halberdiers1"] * sweltered


def listed(tmp_path, characters):
    path = tmp_path / "army.toml"
    path.write_text(f'kind = "army"\narmy = "empire"\npoints = 900\ncharacters = [{characters}]\n')
    return load_army(path)


def test_an_army_pays_for_its_items_and_keeps_them_in_its_file(tmp_path):
    army = listed(tmp_path, '{ rank = "general", items = ["sceptre", "enchanted_weapon"] }')
    assert armies.price(army, army.captains[0]) == 125 + 60 + 10
    (tmp_path / "again.toml").write_text(army_text(army))
    assert load_army(tmp_path / "again.toml") == army


@pytest.mark.parametrize(
    ("characters", "fault"),
    [
        ('{ rank = "hero", items = ["sceptr"] }', "sceptre"),
        ('{ rank = "hero", items = ["cloak"] }', "cannot be bought"),
        ('{ rank = "hero", items = ["power_stone"] }', "only a wizard"),
        ('{ rank = "hero", items = ["sceptre"] }, { rank = "general", items = ["sceptre"] }', "1 at most"),
        ('{ rank = "wizard", level = 2 }', "Only a battle"),
        ('{ rank = "hero", trophies = ["sceptre"] }', "Only a battle"),
    ],
)
def test_a_list_cannot_cheat(tmp_path, characters, fault):
    with pytest.raises(BadFile, match=f"army.toml:4.*{fault}"):
        listed(tmp_path, characters)
