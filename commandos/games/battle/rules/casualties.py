"""Dice to hit and to save, stands removed, units and characters lost, and confusion."""

from collections.abc import Sequence

from commandos.engine.dice import Die, Modifiers, Roll, modifiers, total
from commandos.engine.i18n import N_
from commandos.engine.log import Tone
from commandos.games.battle import rolls
from commandos.games.battle.attacks import Attack, Blow, Struck
from commandos.games.battle.events import action
from commandos.games.battle.powers import Knack
from commandos.games.battle.profiles import NO_ARMOUR
from commandos.games.battle.rules.unit_status import Cover, foes
from commandos.games.battle.scenario import Side
from commandos.games.battle.state import Fate, Leader, Unit
from commandos.games.battle.table import Table
from commandos.geometry.stands import Stand, block, clusters, touch

TO_HIT = 4
_WARD, _CLOAK, _BEST_CLOAKED = 4, 2, 3

SLEW = action("slew", N_("{who}: {amount} points for slaying {whom}."), Tone.ALERT)
LOST_STANDS = action("lost_stands", N_("{who} loses {amount} of its stands."), Tone.WARNING)
FLED = action("fled", N_("{who}: unit forced off the table."), Tone.ALERT)
DESTROYED = action("destroyed", N_("{who}: unit destroyed."), Tone.ALERT)
FELL = action("fell", N_("{who} falls."), Tone.ALERT)
CONFUSED = action("confused", N_("{who}: confusion!"), Tone.WARNING)
RECOVERED = action("recovered", N_("{who}: no longer confused."), Tone.QUIET)


def aim(cover: Cover, *more: tuple[object, str, float]) -> Modifiers:
    return modifiers(
        (cover is Cover.DEFENDED, N_("defended"), -1), (cover is Cover.FORTIFIED, N_("fortified"), -2), *more
    )


def to_hit(changes: Modifiers) -> int:
    return TO_HIT - int(total(changes))


def armour(table: Table, target: Unit, worse_by: int = 0) -> int:
    """Nothing worsens a ward: the tower's own, or that of its artefact."""
    if target.is_the_tower:
        return target.profile.armour
    worn = target.profile.armour
    if table.led_by(target, Knack.CLOAKED):
        worn = min(worn, max(_BEST_CLOAKED, worn - _CLOAK))
    return min(worn + worse_by, _WARD if table.led_by(target, Knack.WARDED) else NO_ARMOUR)


def burns(table: Table, target: Unit) -> bool:
    return not table.led_by(target, Knack.CLOAKED)


def toughness(table: Table, unit: Unit) -> int:
    """Of the toughest character who has joined it."""
    return max((each.captain.toughness for each in table.joined(unit)), default=0)


def plain_attack(
    table: Table, blow: Blow, attacker: str, target: Unit, dice: int, cover: Cover = Cover.OPEN, worse_by: int = 0
) -> Attack:
    return Attack(blow, attacker, target.id, dice, to_hit(aim(cover)), armour(table, target, worse_by), aim=aim(cover))


def pool(table: Table, die: Die, count: int, need: int) -> tuple[Roll, int]:
    faces = table.dice.roll(die, count).faces
    return Roll(die, faces, at_least=need), sum(face >= need for face in faces)


def strike(table: Table, attack: Attack, rerolls: bool = False) -> int:
    """The unsaved hits, which have yet to be suffered."""
    die = rolls.HIT if attack.blow in (Blow.MELEE, Blow.DOOR) else rolls.SHOOT
    first, hits = pool(table, die, attack.dice, attack.to_hit)
    throws = [first]
    if rerolls and hits < attack.dice:
        second, more = pool(table, die, attack.dice - hits, attack.to_hit)
        throws, hits = [first, second], hits + more
    if hits and attack.armour < NO_ARMOUR:
        saves, saved = pool(table, rolls.SAVE, hits, attack.armour)
        throws, hits = [*throws, saves], hits - saved
    table.emit(Struck(attack, hits, throws=tuple(throws)))
    return hits


def life(unit: Unit) -> int:
    """The hits that would destroy it."""
    return len(unit.stands) * unit.profile.hits - unit.hits


def wound(table: Table, unit: Unit, hits: int, by: Side | None = None, in_melee: bool = False) -> None:
    if not (hits and unit.fielded):
        return
    lost, unit.hits = divmod(unit.hits + hits, unit.profile.hits)
    if lost:
        lose_stands(table, unit, lost)
    if unit.is_neutral and not unit.fielded and by not in (None, Side.NEUTRAL):
        assert by
        table.neutrals.slayer, table.neutrals.in_melee = by, in_melee
        table.neutrals.bounties += ((by, unit.points),)
        table.emit_action(SLEW, by, whom=unit, amount=unit.points)


def wound_at_once(table: Table, unit: Unit, hits: int) -> None:
    """Whole stands go, and the rest is discarded."""
    if lost := hits // unit.profile.hits:
        lose_stands(table, unit, lost)


def lose_stands(table: Table, unit: Unit, count: int, which: Sequence[Stand] = ()) -> None:
    if count >= len(unit.stands):
        destroy(table, unit)
        return
    for each in which or (None,) * count:
        gone = each or _casualty(table, unit)
        unit.stands = tuple(stand for stand in unit.stands if stand != gone)
    table.emit_action(LOST_STANDS, unit, amount=count)
    follow(table, unit)


def _casualty(table: Table, unit: Unit) -> Stand:
    """One that leaves the rest together, and if possible still in touch with every foe."""
    enemies = [each.block for each in foes(table, unit)]

    def harm(gone: Stand) -> tuple[int, int, bool]:
        rest = tuple(each for each in unit.stands if each != gone)
        return (
            len(clusters([block((each,), unit.size) for each in rest])),
            -sum(touch(block(rest, unit.size), enemy) for enemy in enemies),
            any(touch(block((gone,), unit.size), enemy) for enemy in enemies),
        )

    return min(reversed(unit.stands), key=harm)


def follow(table: Table, unit: Unit) -> None:
    """Those who have joined it stay with it."""
    for leader in table.joined(unit):
        leader.at = unit.at


def destroy(table: Table, unit: Unit, fate: Fate = Fate.DESTROYED) -> None:
    leaders = table.joined(unit)
    table.emit_action(FLED if fate is Fate.FLED else DESTROYED, unit)
    unit.fate, unit.hits, unit.stands = fate, 0, unit.stands if fate is Fate.FLED else ()
    for leader in leaders:
        fell(table, leader)
    if unit.is_the_tower:
        wake_the_dreamer(table)


def fell(table: Table, leader: Leader) -> None:
    table.emit_action(FELL, leader)
    leader.fate = Fate.DESTROYED


def clear_hits(table: Table, keeping_stings: bool = False) -> None:
    """At the end of a phase. The neutrals keep theirs, and chargers those that they took on the way in."""
    for unit in (unit for unit in table.fielded if not unit.is_neutral):
        unit.hits = min(unit.hits, unit.stung) if keeping_stings else 0


def confuse(table: Table, unit: Unit, *throws: Roll) -> None:
    if unit.fielded and not (unit.confused or unit.is_neutral):
        unit.confused = True
        table.emit_action(CONFUSED, unit, *throws)


def recover(table: Table, unit: Unit) -> None:
    if unit.fielded and unit.confused and unit.id != table.neutrals.dreamer:
        unit.confused = False
        table.emit_action(RECOVERED, unit)


def wake_the_dreamer(table: Table) -> None:
    dreamer, table.neutrals.dreamer = table.neutrals.dreamer, ""
    if dreamer:
        recover(table, table.units[dreamer])
