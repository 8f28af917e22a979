"""From a hit to an injury: wound, critical, saves, wounds lost, injury."""

from collections.abc import Sequence

from attrs import evolve, frozen

from commandos.engine.dice import Dice, Modifiers, Roll, modifiers
from commandos.engine.i18n import N_
from commandos.games.mission.combat import rolls
from commandos.games.mission.combat.armoury import Place, Trait, Weapon, WeaponRule
from commandos.games.mission.combat.fighter import Condition, Fighter, Health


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

    def noted(throw: Roll) -> Roll:
        throws.append(throw)
        return throw

    need = wounds_on(hit.strength, target.stats.t)
    if toll.injury is Health.OUT or need is None or not (wound := noted(dice.at_least(rolls.WOUND, need))).passed:
        return toll
    critical = 0
    if wound.faces == (6,) and need < 6 and hit.critical and not toll.critical_spent:
        critical = noted(dice.roll(rolls.CRITICAL)).score
        toll = evolve(toll, critical_spent=True)
    if critical < 3 and (save := saves_on(target, hit)) and noted(dice.at_least(rolls.SAVE, save)).passed:
        return toll
    for _wound in range(2 if critical else 1):
        if target.profile.ward and noted(dice.at_least(rolls.WARD, target.profile.ward)).passed:
            continue
        regenerates = target.has(Trait.REGENERATION) and not hit.has(WeaponRule.FLAMING)
        if regenerates and noted(dice.at_least(rolls.REGENERATION, 4)).passed:
            continue
        toll = evolve(toll, wounds=max(0, toll.wounds - 1), wounded=True)
        if hit.finishing:
            return evolve(toll, injury=Health.OUT)
        if toll.wounds == 0:
            injury = noted(dice.roll(rolls.INJURY, 1, hit.injury + modifiers((critical >= 5, N_("critical hit"), 2))))
            toll = evolve(toll, injury=max(toll.injury, injury_from(injury.score, target, hit)))
    return toll


def reckon(dice: Dice, target: Fighter, before: Condition, toll: DamageSoFar, throws: list[Roll]) -> Condition:
    """Apply the worst injury. A helmet may soften it; nothing improves the state that he was in."""
    injury = toll.injury
    if injury is Health.STUNNED and target.worn_on(Place.HEAD):
        throws.append(dice.at_least(rolls.HELMET, 4))
        injury = Health.KNOCKED_DOWN if throws[-1].passed else injury
    return Condition(toll.wounds, max(before.health, injury))
