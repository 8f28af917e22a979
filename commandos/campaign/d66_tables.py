"""The two D66 tables, and the rolls that their effects call for before a battle."""

from enum import Enum, auto

from attrs import evolve

from commandos.campaign import rolls
from commandos.campaign.characters import Boon, Character, Effect
from commandos.engine.dice import Dice, Die


class Blow(Enum):
    """The injuries that are settled at once."""

    DEAD = auto()
    SEVERAL = auto()
    CAPTURED = auto()
    RECOVERED = auto()


# Each line is under the highest roll that gives it.
ADVANCES = {
    12: Boon.HATED,
    16: Boon.REDEPLOY,
    23: Boon.STUBBORN,
    26: Boon.RESOLUTE,
    33: Boon.TIES,
    36: Boon.STEADFAST,
    41: Boon.STRONG,
    42: Boon.TOUGH,
    43: Boon.FIERCE,
    45: Boon.SKILLED,
    46: Boon.TIRELESS,
    53: Boon.COMMANDING,
    56: Boon.LUCKY,
    64: Boon.RESPECTED,
    66: Boon.FEAR,
}
INJURIES: dict[int, Boon | Blow] = {
    12: Blow.DEAD,
    16: Blow.SEVERAL,
    21: Boon.LEG_WOUND,
    22: Boon.ARM_WOUND,
    23: Boon.CHEST_WOUND,
    24: Boon.EYE_WOUND,
    25: Boon.HAND_WOUND,
    26: Boon.TRAUMA,
    33: Boon.OLD_WOUND,
    36: Blow.CAPTURED,
    55: Blow.RECOVERED,
    56: Boon.VENGEFUL,
    64: Boon.FEAR,
    66: Boon.STEADFAST,
}
_MOST_ROLLS = 100  # a referee's fixed dice could otherwise ask for ever


def d66(dice: Dice, die: Die) -> int:
    return 10 * dice.face(die) + dice.face(die)


def injuries(dice: Dice, may_be_captured: bool = True) -> list[tuple[int, Boon | Blow]]:
    """Each roll that counts, with its line. The further rolls that 13-16 calls for cannot kill."""
    found: list[tuple[int, Boon | Blow]] = []
    due = 1
    for _roll in range(_MOST_ROLLS):
        line = rolls.read(INJURIES, roll := d66(dice, rolls.INJURY))
        if (line is Blow.DEAD and found) or (line is Blow.CAPTURED and not may_be_captured):
            continue
        found.append((roll, line))
        due += (dice.face(rolls.MORE_INJURIES) if line is Blow.SEVERAL else 0) - 1
        if not due:
            break
    return found


def lasting(boon: Boon, dice: Dice, turn: int) -> Effect:
    return Effect(boon, turn + 1, turn + dice.face(rolls.DURATION))


def muster(character: Character, dice: Dice) -> Character:
    """As he takes the field: a trauma makes him stupid or frenzied, and an old wound may keep him away."""
    effects = []
    for effect in character.effects:
        if effect.boon is Boon.TRAUMA:
            effect = evolve(effect, boon=Boon.STUPID if dice.face(rolls.TRAUMA) <= 3 else Boon.FRENZIED)
        elif effect.boon is Boon.OLD_WOUND:
            if dice.face(rolls.OLD_WOUND) > 1:
                continue
            effect = evolve(effect, boon=Boon.ABSENT)
        effects.append(effect)
    return evolve(character, effects=tuple(effects))
