"""Characteristic and Leadership tests."""

from commandos.engine.dice import Dice, Die, Modifiers, Roll, total
from commandos.games.mission.combat.armoury import Trait
from commandos.games.mission.combat.fighter import Fighter


def characteristic_test(dice: Dice, die: Die, value: int) -> Roll:
    """A D6, at most the value. A natural 6 always fails."""
    return dice.at_most(die, min(value, 5))


def leadership_test(dice: Dice, die: Die, fighter: Fighter, leadership: int, changes: Modifiers = ()) -> Roll:
    """2D6, at most the Leadership. The cold-blooded keep the lowest two of three."""
    faces = tuple(sorted(dice.roll(die, 3 if fighter.has(Trait.COLD_BLOODED) else 2).faces)[:2])
    limit = leadership + int(total(changes))
    return Roll(die, faces, changes, at_most=limit, passed=sum(faces) <= limit)


def leadership_chance(leadership: int) -> float:
    return sum(one + other <= leadership for one in range(1, 7) for other in range(1, 7)) / 36
