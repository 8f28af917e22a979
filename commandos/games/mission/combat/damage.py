"""From a hit to an injury: wound, critical, saves, wounds lost, injury."""

from collections.abc import Sequence

from attrs import evolve, frozen

from commandos.engine.dice import Dice, Modifiers, Roll, modifiers
from commandos.engine.i18n import N_
from commandos.games.mission.combat import rolls
from commandos.games.mission.combat.armoury import Place, Trait, Weapon, WeaponRule
from commandos.games.mission.combat.fighter import Condition, Fighter, Health

WORST_CRITICAL = 5  # and above


@frozen
class Hit:
    strength: int
    weapon: Weapon | None = None
    in_melee: bool = False
    critical: bool = True  # may be
    armour: bool = True  # may save
    injury: Modifiers = ()
    lethal: bool = False  # any injury roll is out of action
    finishing: bool = False  # any unsaved wound is out of action

    def has(self, rule: WeaponRule) -> bool:
        return self.weapon is not None and rule in self.weapon.rules


@frozen
class DamageSoFar:
    """What one attacker's hits have done so far in a phase."""

    wounds: int  # those left
    wounded: bool = False
    injury: Health = Health.STANDING  # the worst one rolled
    critical_spent: bool = False


@frozen
class Damage:
    condition: Condition
    wounded: bool = False
    critical_spent: bool = False
    throws: tuple[Roll, ...] = ()


def wounds_on(strength: int, toughness: int) -> int | None:
    lead = strength - toughness
    return None if lead <= -4 else min(6, max(2, 4 - lead))


def saves_on(target: Fighter, hit: Hit) -> int | None:
    shield = target.shield_in_melee if hit.in_melee else target.worn_on(Place.ARM)
    protection = sum(piece.save for piece in (target.worn_on(Place.BODY), shield) if piece) + target.has(
        Trait.SCALY_SKIN
    )
    need = 7 - protection + min(6, max(0, hit.strength - 3)) - (hit.weapon.save if hit.weapon else 0)
    return max(2, need) if hit.armour and need <= 6 else None


def injury_from(score: int, target: Fighter, hit: Hit) -> Health:
    if target.has(Trait.HARD_TO_KILL):
        stuns, kills = 3, 6
    else:
        stuns, kills = (2 if hit.has(WeaponRule.CONCUSSION) else 3), 5
    if hit.lethal or score >= kills:
        return Health.OUT
    return Health.STUNNED if score >= stuns else Health.KNOCKED_DOWN


def suffer(
    dice: Dice, target: Fighter, condition: Condition, hits: Sequence[Hit], critical_spent: bool = False
) -> Damage:
    """Resolve one attacker's hits together: only the worst injury counts."""
    throws: list[Roll] = []
    toll = DamageSoFar(condition.wounds, critical_spent=critical_spent)
    for hit in hits:
        toll = land(dice, target, toll, hit, throws)
    after = reckon(dice, target, condition, toll, throws)
    return Damage(after, toll.wounded, toll.critical_spent, tuple(throws))


def land(dice: Dice, target: Fighter, toll: DamageSoFar, hit: Hit, throws: list[Roll]) -> DamageSoFar:
    """One hit. Its dice are added to `throws`."""
    if toll.injury is Health.OUT:
        return toll
    wounds, critical = pierce(dice, target, hit, toll.critical_spent, throws)
    toll = evolve(toll, critical_spent=True) if critical else toll
    for _wound in range(wounds):
        toll = take_wound(dice, target, toll, hit, critical >= WORST_CRITICAL, throws)
    return toll


def _noted(throws: list[Roll], throw: Roll) -> Roll:
    throws.append(throw)
    return throw


def pierce(dice: Dice, target: Fighter, hit: Hit, critical_spent: bool, throws: list[Roll]) -> tuple[int, int]:
    """How many wounds get through his armour, and the score of any critical."""
    need, critical = wounds_on(hit.strength, target.stats.t), 0
    if need is None or not (wound := _noted(throws, dice.at_least(rolls.WOUND, need))).passed:
        return 0, 0
    if wound.faces == (6,) and need < 6 and hit.critical and not critical_spent:
        critical = _noted(throws, dice.roll(rolls.CRITICAL)).score
    saved = critical < 3 and (save := saves_on(target, hit)) and _noted(throws, dice.at_least(rolls.SAVE, save)).passed
    return 0 if saved else 2 if critical else 1, critical


def take_wound(
    dice: Dice, target: Fighter, toll: DamageSoFar, hit: Hit, worst: bool, throws: list[Roll]
) -> DamageSoFar:
    """`worst` is for the worst of criticals."""
    if hit.finishing and toll.injury is Health.OUT:
        return toll
    if target.profile.ward and _noted(throws, dice.at_least(rolls.WARD, target.profile.ward)).passed:
        return toll
    regenerates = target.has(Trait.REGENERATION) and not hit.has(WeaponRule.FLAMING)
    if regenerates and _noted(throws, dice.at_least(rolls.REGENERATION, 4)).passed:
        return toll
    wounds, injury = max(0, toll.wounds - 1), Health.OUT if hit.finishing else toll.injury
    if not (wounds or hit.finishing):
        roll = _noted(throws, dice.roll(rolls.INJURY, 1, hit.injury + modifiers((worst, N_("critical hit"), 2))))
        injury = max(injury, injury_from(roll.score, target, hit))
    return DamageSoFar(wounds, True, injury, toll.critical_spent)


def reckon(dice: Dice, target: Fighter, before: Condition, toll: DamageSoFar, throws: list[Roll]) -> Condition:
    """Apply the worst injury. A helmet may soften it; nothing improves the state that he was in."""
    injury = toll.injury
    if injury is Health.STUNNED and target.worn_on(Place.HEAD):
        throws.append(dice.at_least(rolls.HELMET, 4))
        injury = Health.KNOCKED_DOWN if throws[-1].passed else injury
    return Condition(toll.wounds, max(before.health, injury))
