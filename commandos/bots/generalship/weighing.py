"""What a blow, a charge or a spell is worth, in points. The dice are the real rules', on an imagined table."""

from collections.abc import Iterable

from commandos.battle.events import Attack
from commandos.battle.rules import charges, losses, magic, melee, shooting, standing
from commandos.battle.rules.victory import may_hold
from commandos.battle.scenario import Side, Victory
from commandos.battle.state import Leader, Spell, Unit
from commandos.battle.table import Table
from commandos.core.errors import Refusal

_CLEAR_EDGE = 25.0  # a lesser gain is not worth the counter-charge that follows it
_A_POINT_OF_RESULT = 4.0  # for the pursuit that a won round brings


def harm(table: Table, attacks: Iterable[Attack], unit: Unit | Leader) -> float:
    """Done to the enemy, less that done to its own side."""
    total = 0.0
    for attack in attacks:
        target = table.units[attack.target]
        share = min(attack.average, losses.life(target)) / (target.strength * target.profile.hits)
        total += share * target.points * (-1 if target.side is unit.side else 1)
    return total


def prospects(table: Table, unit: Unit) -> float:
    """Of the combats in which it stands."""
    total = 0.0
    for combat in melee.combats(table, unit):
        attacks = melee.attacks(table, combat)
        lead = sum(each.average * (1 if table.units[each.attacker].side is unit.side else -1) for each in attacks)
        for side in combat.sides:
            lead += len(melee.supporters(table, combat.of(side), combat.against(side))) * (
                1 if side is unit.side else -1
            )
        total += harm(table, attacks, unit) + _A_POINT_OF_RESULT * lead
    return total


def charge_worth(table: Table, unit: Unit, target: Unit) -> float | None:
    """None if it cannot be made."""
    try:
        onset = charges.onset(table, unit, target)
    except Refusal:
        return None
    shots = shooting.closing_shot(table, target, unit)
    before, after = prospects(table, target), charges.imagine(table, unit, onset)
    return before - prospects(after, after.units[target.id]) + harm(table, [shots] if shots else [], unit)


def best_charge(table: Table, unit: Unit, among: Iterable[Unit], most: int = 3) -> tuple[float, Unit] | None:
    near = standing.by_distance(unit, among, standing.pace(table, unit))[:most]
    worths = ((charge_worth(table, unit, enemy), enemy) for _far, enemy in near)
    return max(((worth, enemy) for worth, enemy in worths if worth is not None), key=lambda each: each[0], default=None)


def danger(table: Table, unit: Unit) -> float:
    """What the nearest enemies would gain by charging it."""
    return max((charge_worth(table, each, unit) or 0.0 for each in charges.threats(table, unit)), default=0.0)


def boldness(table: Table, unit: Unit) -> float:
    """The least that a charge must be worth."""
    if unit.profile.attacks < 2:
        return 40.0
    storms = table.scenario.victory in (Victory.SIEGE, Victory.BREAKTHROUGH) and unit.side is Side.ATTACKER
    contests = table.scenario.victory is Victory.CAPTURE and may_hold(unit)
    return -45.0 if storms else -15.0 if contests else _CLEAR_EDGE + 10 * (unit.profile.range >= 30)


def spell_worth(table: Table, wizard: Leader, spell: Spell, target: Unit) -> float:
    engaged = standing.is_engaged(table, target)
    blows = len(target.stands) * 6.0 * engaged
    worth = {Spell.FURY: blows, Spell.HEX: blows + 3.0, Spell.COMMAND: 0.0}.get(spell)
    if worth is None:
        worth = harm(table, magic.attacks(table, wizard, spell, target), wizard)
    return worth * magic.chance(wizard, spell)
