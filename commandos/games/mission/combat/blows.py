"""Blows: how many, in what order, on what they hit, and parries."""

from collections.abc import Sequence

from attrs import evolve, frozen

from commandos.engine.dice import Dice, Modifiers, Roll, total
from commandos.games.mission.combat import rolls
from commandos.games.mission.combat.armoury import HAND_WEAPON, Weapon, WeaponRule, standard_armoury
from commandos.games.mission.combat.damage import Damage, Hit, suffer
from commandos.games.mission.combat.fighter import Condition, Fighter, Health
from commandos.games.mission.combat.shooting import strength_of


@frozen
class Stance:
    """All that the situation does to one fighter's blows against one enemy."""

    charged: bool = False
    first_round: bool = False
    stood_up: bool = False
    ambush: bool = False  # first, whatever the victim's rules
    lethal: bool = False
    frenzied: bool = False
    hatred: bool = False
    afraid: bool = False
    fires_pistols: bool = False
    to_hit: Modifiers = ()
    injury: Modifiers = ()
    weapon_skill: int = 0
    strength: int = 0
    lucky: bool = False

    @property
    def hates_now(self) -> bool:
        return self.hatred and self.first_round


@frozen
class Blow:
    """An attack, as it will land if its die shows `need`. A need of 1 takes no roll."""

    need: int
    hit: Hit


@frozen
class Exchange:
    hits: int  # parried or not
    parried: bool
    parry_spent: bool
    damage: Damage


def strike_rank(fighter: Fighter, stance: Stance) -> tuple[int, int]:
    """The lowest strikes first."""
    rules = fighter.in_hand[0].rules
    if stance.ambush:
        step = 0
    elif stance.stood_up:
        step = 4
    elif WeaponRule.STRIKES_LAST in rules:
        step = 3
    else:
        step = 1 if stance.charged or (stance.first_round and WeaponRule.LONG in rules) else 2
    return step, -fighter.stats.i


def pistols_fired(fighter: Fighter, stance: Stance) -> list[Weapon]:
    pistols = [weapon for weapon in fighter.missiles if WeaponRule.PISTOL in weapon.rules]
    return pistols[:2] if stance.fires_pistols and stance.first_round else []


def attacks(fighter: Fighter, stance: Stance) -> list[Weapon]:
    """The weapon of each of his attacks. A second weapon adds one, after frenzy, and so does each pistol fired."""
    first, *second = fighter.in_hand
    fired = pistols_fired(fighter, stance)
    free_hand = not second and first.hands == 1 and WeaponRule.LONG not in first.rules and not fighter.shield_in_melee
    if free_hand and not fired and any(WeaponRule.PISTOL in weapon.rules for weapon in fighter.missiles):
        second = [standard_armoury().weapons[HAND_WEAPON]]  # its butt
    return [first] * fighter.stats.a * (2 if stance.frenzied else 1) + second + fired


def hits_on(attacker_skill: int, defender_skill: int) -> int:
    if attacker_skill > defender_skill:
        return 3
    return 5 if defender_skill > 2 * attacker_skill else 4


def aim(attacker: Fighter, stance: Stance, weapon: Weapon, defender: Fighter, health: Health) -> Blow:
    if health is not Health.STANDING or defender.stats.ws == 0:
        need = 1
    elif stance.afraid:
        need = 6
    else:
        table = hits_on(attacker.stats.ws + stance.weapon_skill, defender.stats.ws)
        need = min(6, max(2, table - int(total(stance.to_hit))))
    tired = WeaponRule.TIRING in weapon.rules and not stance.first_round
    strength = attacker.stats.s if tired else strength_of(weapon, attacker)
    strength += 0 if weapon.strength else stance.strength
    finishing = health is Health.KNOCKED_DOWN
    return Blow(need, Hit(strength, weapon, True, injury=stance.injury, lethal=stance.lethal, finishing=finishing))


def roll_blow(dice: Dice, blow: Blow, stance: Stance, throws: list[Roll]) -> int | None:
    """The face with which a blow hits: 0 if it needs no roll, None if it misses."""
    if blow.need == 1:
        return 0
    for _attempt in range(2 if stance.hates_now or stance.lucky else 1):
        throws.append(evolve(dice.at_least(rolls.HIT, blow.need), modifiers=stance.to_hit))
        if throws[-1].passed:
            return throws[-1].faces[0]
    return None


def parries(defender: Fighter) -> int:
    """His tries at one parry: a sword and a buckler together re-roll, two swords do not."""
    shield = defender.shield_in_melee
    return any(WeaponRule.PARRY in weapon.rules for weapon in defender.in_hand) + bool(shield and shield.parry)


def parry_highest(dice: Dice, defender: Fighter, landed: list[tuple[int, Blow]], throws: list[Roll]) -> bool:
    """Take the hit with the highest die out of `landed`, if he rolls above it."""
    if not landed:
        return False
    face, blow = highest = max(landed, key=lambda each: each[0])
    for _attempt in range(parries(defender) if 0 < face < 6 and blow.hit.strength < 2 * defender.stats.s else 0):
        throws.append(dice.at_least(rolls.PARRY, face + 1))
        if throws[-1].passed:
            landed.remove(highest)
            return True
    return False


def strike(
    dice: Dice,
    attacker: Fighter,
    stance: Stance,
    weapons: Sequence[Weapon],
    defender: Fighter,
    condition: Condition,
    parry_spent: bool = False,
    critical_spent: bool = False,
) -> Exchange:
    """One fighter's blows at one enemy. They fall together, so he cannot fell and finish him at once."""
    if condition.health is Health.STUNNED:
        return Exchange(1, False, parry_spent, Damage(Condition(0, Health.OUT), True, critical_spent))
    throws: list[Roll] = []
    blows = [aim(attacker, stance, weapon, defender, condition.health) for weapon in weapons]
    landed = [(face, blow) for blow in blows if (face := roll_blow(dice, blow, stance, throws)) is not None]
    hits = len(landed)
    parried = not parry_spent and parry_highest(dice, defender, landed, throws)
    damage = suffer(dice, defender, condition, [blow.hit for _face, blow in landed], critical_spent)
    return Exchange(hits, parried, parry_spent or hits > 0, evolve(damage, throws=(*throws, *damage.throws)))
