"""Characteristic and Leadership tests."""

from commandos.core.dice import Dice, Die, Modifiers, Throw, total
from commandos.skirmish.armoury import Trait
from commandos.skirmish.fighter import Fighter


def characteristic_test(dice: Dice, die: Die, value: int) -> Throw:
    """A D6, at most the value. A natural 6 always fails."""
    return dice.at_most(die, min(value, 5))


def leadership_test(dice: Dice, die: Die, fighter: Fighter, leadership: int, changes: Modifiers = ()) -> Throw:
    """2D6, at most the Leadership. The cold-blooded keep the lowest two of three."""
    faces = tuple(sorted(dice.roll(die, 3 if fighter.has(Trait.COLD_BLOODED) else 2).faces)[:2])
    limit = leadership + int(total(changes))
    return Throw(die, faces, changes, at_most=limit, passed=sum(faces) <= limit)


def leadership_chance(leadership: int) -> float:
    return sum(one + other <= leadership for one in range(1, 7) for other in range(1, 7)) / 36
