"""What a blow, a charge or a spell is worth, in points. The dice are the real rules', on a sandbox."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from commandos.bots.battle import siege
from commandos.engine.errors import Refusal
from commandos.games.battle.attacks import Attack
from commandos.games.battle.profiles import Arm
from commandos.games.battle.rules import casualties, charges, magic, melee, pursuit, shooting, unit_status
from commandos.games.battle.rules.victory import ahead, is_through, may_hold
from commandos.games.battle.scenario import Side, Victory
from commandos.games.battle.state import Leader, Spell, Unit
from commandos.games.battle.table import Table

_CLEAR_EDGE = 28.0  # a lesser gain is not worth the counter-charge that follows it
_A_LEAD_TO_PRESS, _TIME_RUNS_OUT, _LATE = -10.0, -20.0, 5  # what the score adds, and from which turn time presses
_A_CLEAR_LEAD_TO_WIN = -30.0  # where a narrow one is a draw, even trades are worth the gamble
_STORMING = {Victory.SIEGE: -100.0, Victory.BREAKTHROUGH: -45.0}  # what the attacker will lose to gain ground
_MAULED = 40.0  # and a lost stand, since the next one gives points away
_NUMBERS, _NUMBERS_AT_HAND, _AT_HAND = 150.0, 60.0, 45.0  # the stronger side can afford an even trade
_URGENCY = {Arm.INFANTRY: 0.6, Arm.ARTILLERY: 0.3}
_WEAR = 0.25  # the share of a unit's worth that goes evenly with its hits
_LUCK = 1.2  # the spread of a round's result, in hits
_PURSUED, _PURSUING = 2.4, 1.4  # the hits of both rounds, for each of the first


def harm(table: Table, attacks: Iterable[Attack], unit: Unit | Leader) -> float:
    """Done to the enemy, less that done to its own side."""
    total = 0.0
    for attack in attacks:
        target = table.units[attack.target]
        share = min(attack.average, casualties.life(target)) / (target.strength * target.profile.hits)
        total += share * target.points * (-1 if target.side is unit.side else 1)
    return total


def _toll(unit: Unit, hits: float) -> float:
    """The last hits count for most, since only a unit that is destroyed or nearly so scores."""
    whole = unit.strength * unit.profile.hits
    before = 1 - casualties.life(unit) / whole
    after = min(1.0, before + hits / whole)
    return unit.points * (_WEAR * (after - before) + (1 - _WEAR) * (after**2 - before**2))


def prospects(table: Table, unit: Unit) -> float:
    """Of the combats in which it stands, with the pursuit that follows."""
    return sum(_prospects(table, combat, unit.side) for combat in melee.combats(table, unit))


def _prospects(table: Table, combat: melee.Combat, side: Side) -> float:
    hits, lead = defaultdict[str, float](float), 0.0
    for attack in melee.attacks(table, combat):
        hits[attack.target] += attack.average
        lead += attack.average * (1 if table.units[attack.attacker].side is side else -1)
    for each in combat.sides:
        lead += len(melee.supporters(table, combat.of(each), combat.against(each))) * (1 if each is side else -1)
    ours, total = 1 / (1 + math.exp(-lead / _LUCK)), 0.0
    for unit in combat.units:
        foes, taken = combat.of(combat.against(unit.side)), hits[unit.id]
        caught = any(not pursuit.outruns(table, unit, each) for each in foes)
        beaten = math.inf if unit.profile.arm is Arm.ARTILLERY else taken * (_PURSUED if caught else 1)
        wins = ours if unit.side is side else 1 - ours
        toll = wins * _toll(unit, taken * _PURSUING) + (1 - wins) * _toll(unit, beaten)
        total += -toll if unit.side is side else toll
    return total


def charge_worth(table: Table, unit: Unit, target: Unit) -> float | None:
    """None if it cannot be made."""
    try:
        contact = charges.plan_charge(table, unit, target)
    except Refusal:
        return None
    shots = shooting.closing_shot(table, target, unit)
    before, after = prospects(table, target), charges.after_charging(table, unit, contact)
    return before - prospects(after, after.units[target.id]) + harm(table, [shots] if shots else [], unit)


def best_charge(table: Table, unit: Unit, among: Iterable[Unit], most: int = 3) -> tuple[float, Unit] | None:
    near = unit_status.by_distance(
        unit, (each for each in among if not siege.stays_in(table, unit, each)), unit_status.pace(table, unit)
    )[:most]
    worths = ((charge_worth(table, unit, enemy), enemy) for _far, enemy in near)
    return max(((worth, enemy) for worth, enemy in worths if worth is not None), key=lambda each: each[0], default=None)


def danger(table: Table, unit: Unit) -> float:
    """What the nearest enemies would gain by charging it."""
    return max((charge_worth(table, each, unit) or 0.0 for each in charges.threats(table, unit)), default=0.0)


def boldness(table: Table, unit: Unit) -> float:
    """The least that a charge must be worth."""
    if unit.profile.attacks < 2:
        return 40.0
    if unit.side is Side.ATTACKER and table.scenario.victory in _STORMING:
        has_arrived = table.scenario.victory is Victory.BREAKTHROUGH and is_through(unit)
        return math.inf if has_arrived else _STORMING[table.scenario.victory]
    contests = table.scenario.victory is Victory.CAPTURE and may_hold(unit)
    return -15.0 if contests else _edge(table, unit)


def _odds(side: Side, units: Sequence[Unit]) -> float:
    """From −1, if all their points are the enemy's, to 1."""
    return 2 * sum(each.points for each in units if each.side is side) / max(1, sum(each.points for each in units)) - 1


def _edge(table: Table, unit: Unit) -> float:
    haste = _TIME_RUNS_OUT * (table.clock.turn >= _LATE) + _A_CLEAR_LEAD_TO_WIN * bool(table.scenario.draw_under)
    mood = _A_LEAD_TO_PRESS if ahead(table) is unit.side else haste
    near = [each for each in table.fielded if each.at.distance(unit.at) < _AT_HAND]
    numbers = _NUMBERS * _odds(unit.side, table.fielded) + _NUMBERS_AT_HAND * _odds(unit.side, near)
    return (
        _CLEAR_EDGE + mood - numbers + 10 * (unit.profile.is_a_shooter) + _MAULED * (len(unit.stands) < unit.strength)
    )


def spell_worth(table: Table, wizard: Leader, spell: Spell, target: Unit) -> float:
    engaged = unit_status.is_engaged(table, target)
    blows = len(target.stands) * 6.0 * engaged
    worth = {Spell.FURY: blows, Spell.HEX: blows + 3.0, Spell.COMMAND: 0.0}.get(spell)
    if worth is None:
        worth = harm(table, magic.attacks(table, wizard, spell, target), wizard)
    return worth * magic.chance(wizard, spell)


def weight(brigade: Sequence[Unit]) -> float:
    """How much it matters that these troops get their orders. The foot can wait, and the guns more so."""
    return sum(_URGENCY.get(unit.profile.arm, 1.0) * unit.points * len(unit.stands) / unit.strength for unit in brigade)
