"""The reach and the odds of spells, scrolls, and the wizard in the tower."""

import pytest

from commandos.games.battle.rules import magic
from commandos.games.battle.state import Spell
from tests.games.battle.scenes import Field


@pytest.mark.parametrize(("spell", "need"), [("command", 5), ("fury", 4)])
def test_a_spell_for_a_friend_reaches_30_cm(spell, need):
    Field("wizard 90 80 / halberdiers 90 48.9").refuses(f"wizard1 cast {spell} halberdiers1", "too far")
    for face in (need - 1, need):
        field = Field("wizard 90 80 / halberdiers 90 49").do(f"dice cast {face} / wizard1 cast {spell} halberdiers1")
        assert bool(field["halberdiers1"].spells) == (face == need)


@pytest.mark.parametrize(
    ("army", "keys", "in_36"),
    [
        ("halberdiers", "", 12),
        ("halberdiers", 'lores=["metal"]', 18),
        ("spearmen", "", 18),
        ("halberdiers", 'items=["power_stone"]', 20),
    ],
)
def test_the_chance_of_a_bolt(army, keys, in_36):
    wizard = Field(f"{army} 90 90 / wizard 90 80 {keys}")["wizard1"]
    assert magic.chance(wizard, Spell.BOLT) * 36 == pytest.approx(in_36)


@pytest.mark.parametrize(("y", "face", "strikes"), [(29, 5, 0), (28.9, 5, 1), (29, 6, 1)])
def test_a_scroll_shields_within_30_cm_but_not_from_a_six(y, face, strikes):
    field = Field("wizard 90 80", f'trolls 90 60 / wizard 90 {y} items=["dispel_scroll"]')
    assert len(field.do(f"dice cast {face} / wizard1 cast bolt trolls1").attacks()) == strikes


def at_the_tower(blue, dice=""):
    return Field(blue, keys='hazards = ["tower"]', dice=f"dice sorcery always 1 / {dice}")


def test_the_tower_dispels_three_spells_in_each_phase():
    field = at_the_tower("/".join(f"wizard {80 + 5 * n} 80" for n in range(4)), "dice cast always 5")
    field.do("dice dispel always 6")
    for turn, spells in enumerate((["bolt"] * 4, ["fire_line"] * 4), 1):
        field.do(*(f"wizard{n} cast {spell} tower" for n, spell in enumerate(spells, 1)), "end / end")
        assert (len(field.did("dispelled")), len(field.attacks())) == (3 * turn, turn)


@pytest.mark.parametrize(("y", "asked"), [(59, "sorcery"), (59.1, None)])
def test_the_towers_spells_reach_60_cm(y, asked):
    field = Field(f'halberdiers {94 + y + 0} 60 facing="west"', keys='hazards = ["tower"]')
    tower, unit = field["tower"], field["halberdiers1"]
    east = max(x for x, _y in tower.block.corners) + 2 + y
    unit.stands = tuple(each._replace(x=east) for each in unit.stands)
    assert (field.do("next").table.question and field.table.question.kind) == asked


def test_what_a_wizard_is_offered():
    field = Field("wizard 90 80 / halberdiers 90 90", "trolls 90 60 / warriors 130 60").do("next")
    assert {str(each) for each in magic.CastSpell.candidates(field.table)} == {
        *(f"wizard1 cast {spell} trolls1" for spell in ("fire_line", "bolt", "stomp", "hex")),
        *(f"wizard1 cast {spell} halberdiers1" for spell in ("command", "fury")),
        "wizard1 cast stomp warriors1",
    }
    assert not list(magic.CastSpell.candidates(field.do("dice cast 1 / wizard1 cast hex trolls1").table))
