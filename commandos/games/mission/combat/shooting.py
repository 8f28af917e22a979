"""A missile's chance to hit."""

from attrs import evolve

from commandos.engine.dice import Dice, Modifiers, Roll, modifiers, total
from commandos.engine.i18n import N_
from commandos.games.mission.combat import rolls
from commandos.games.mission.combat.armoury import Weapon, WeaponRule
from commandos.games.mission.combat.fighter import Fighter
from commandos.geometry.plane import EPSILON


def shot_modifiers(weapon: Weapon, distance: float, moved: bool, cover: bool = False, big: bool = False) -> Modifiers:
    aimed = WeaponRule.THROWN not in weapon.rules
    return modifiers(
        (aimed and distance > weapon.range / 2 + EPSILON, N_("long range"), -1),
        (aimed and moved, N_("moved"), -1),
        (cover, N_("cover"), -1),
        (big, N_("big target"), 1),
    )


def shot_needs(ballistic_skill: int, changes: Modifiers) -> int:
    """The face needed. A 1 always misses, and 7 or more cannot hit."""
    return max(2, 7 - ballistic_skill - int(total(changes)))


def roll_shot(dice: Dice, ballistic_skill: int, changes: Modifiers = ()) -> Roll:
    return evolve(dice.at_least(rolls.SHOOT, shot_needs(ballistic_skill, changes)), modifiers=changes)


def strength_of(weapon: Weapon, bearer: Fighter) -> int:
    return weapon.strength or bearer.stats.s + weapon.strength_bonus
