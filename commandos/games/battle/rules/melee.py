"""Who fights whom in a combat, with how many dice, and who supports."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

from attrs import frozen

from commandos.engine.dice import Modifiers, modifiers, total
from commandos.engine.i18n import N_
from commandos.games.battle.attacks import Attack, Blow
from commandos.games.battle.powers import Knack
from commandos.games.battle.profiles import NO_ARMOUR, Arm
from commandos.games.battle.rules import casualties
from commandos.games.battle.rules.unit_status import Cover, cover_from, foes, is_terrifying
from commandos.games.battle.scenario import Side
from commandos.games.battle.state import Spell, Unit
from commandos.games.battle.table import Table
from commandos.geometry.stands import Stand, contacts, is_at, is_before

DOOR, TO_HIT_THE_DOOR = 2, 5
_PURSUIT = 3  # centimetres for each further attack


@frozen
class Combat:
    """Between two sides. A neutral's combat is apart from the one between the armies."""

    sides: tuple[Side, Side]
    units: tuple[Unit, ...]  # those that touch an enemy

    def of(self, side: Side) -> list[Unit]:
        return [unit for unit in self.units if unit.side is side]

    def against(self, side: Side) -> Side:
        return self.sides[1 - self.sides.index(side)]

    @property
    def is_due(self) -> bool:
        """A neutral fights one round a phase."""
        return any(self.against(unit.side) not in unit.fought for unit in self.of(Side.NEUTRAL) or self.units)

    def holds(self, name: str) -> bool:
        return any(unit.id == name for unit in self.units)


def combats(table: Table, of: Unit | None = None) -> list[Combat]:
    """All of them, or those in which one unit stands."""
    touching = cache(lambda name: foes(table, table.units[name]))
    found = []
    for sides in combinations(Side, 2):
        seen: set[str] = set()
        for first in [of] if of else table.fielded:
            members = [first] if first.side in sides and first.id not in seen else []
            for unit in members:
                seen.add(unit.id)
                joining = [each for each in touching(unit.id) if each.side in sides and each.id not in seen]
                seen.update(each.id for each in joining)
                members += joining
            if len(members) > 1:
                found.append(Combat(sides, tuple(members)))
    return found


def _opponents(table: Table, unit: Unit) -> dict[Stand, tuple[Unit, bool]]:
    """For each stand that touches an enemy: the one that it strikes, and whether that one is to its front."""
    touched = [
        (unit.stands[own], enemy, enemy.stands[theirs])
        for enemy in foes(table, unit)
        for own, theirs in contacts(unit.block, enemy.block)
    ]
    ranked = sorted(
        touched, key=lambda each: (is_before(each[0], unit.size, *each[2][:2]), -each[0].at.distance(each[2].at))
    )
    return {own: (enemy, is_before(own, unit.size, theirs.x, theirs.y)) for own, enemy, theirs in ranked}


def is_outflanked(table: Table, unit: Unit) -> bool:
    """An enemy has its front to the side or the rear of one of its stands."""
    pairs = (
        (unit.stands[own], enemy, enemy.stands[theirs])
        for enemy in foes(table, unit)
        for own, theirs in contacts(unit.block, enemy.block)
    )
    return not unit.is_the_tower and any(
        is_before(theirs, enemy.size, own.x, own.y) and not is_before(own, unit.size, theirs.x, theirs.y)
        for own, enemy, theirs in pairs
    )


def at_the_top(table: Table, tower: Unit) -> Unit | None:
    """The first unit up the stairs."""
    climbers = [unit for unit in foes(table, tower) if 0 < unit.at_the_top <= table.clock.tick]
    return min(climbers, key=lambda unit: unit.at_the_top, default=None)


def attacks(table: Table, combat: Combat) -> list[Attack]:
    return [attack for unit in combat.units for attack in _attacks(table, combat, unit)]


def _attacks(table: Table, combat: Combat, unit: Unit) -> Iterator[Attack]:
    struck = [enemy.id for enemy, _ahead in _opponents(table, unit).values()]
    if unit.is_the_tower:
        struck = [assailant.id] if (assailant := at_the_top(table, unit)) else []
    first = True
    for target in (table.units[name] for name in dict.fromkeys(struck) if combat.holds(name)):
        stands, at_the_door = struck.count(target.id), target.is_the_tower and table.neutrals.door < DOOR
        if target.is_the_tower and not at_the_door:
            if at_the_top(table, target) is not unit:
                continue
            stands = 1
        cover = cover_from(table, target, unit)
        factors, extra = _factors(table, unit, target, cover), _extra(table, unit, target) if first else ()
        dice = max(first, stands * max(0, unit.profile.attacks + int(total(factors))) + int(total(extra)))
        blow, aim = Blow.DOOR if at_the_door else Blow.MELEE, () if at_the_door else casualties.aim(cover)
        armour = casualties.armour(table, target, worse_by=bool(table.led_by(unit, Knack.KEEN)))
        needs = (TO_HIT_THE_DOOR, NO_ARMOUR) if at_the_door else (casualties.to_hit(aim), armour)
        yield Attack(blow, unit.id, target.id, int(dice), *needs, stands, unit.profile.attacks, factors, extra, aim)
        first = False


def _factors(table: Table, unit: Unit, target: Unit, cover: Cover) -> Modifiers:
    """For each stand."""
    in_the_open = unit.charged and cover is Cover.OPEN
    fearless = is_terrifying(table, unit) or table.led_by(unit, Knack.FEAR)
    return modifiers(
        (in_the_open, N_("charging in the open"), 1),
        (in_the_open and unit.profile.arm in (Arm.MONSTER, Arm.CHARIOT), N_("monster or chariot"), 1),
        (unit.pursued is not None, N_("pursuing"), 1),
        (True, N_("length of the pursuit"), (unit.pursued or 0) // _PURSUIT),
        (Spell.FURY in unit.spells, N_("fury"), 1),
        (is_terrifying(table, target) and not fearless, N_("terror"), -1),
        (is_outflanked(table, unit), N_("enemy to flank or rear"), -1),
        (unit.confused, N_("confused"), -1),
        (unit.hexed, N_("hexed"), -1),
    )


def _extra(table: Table, unit: Unit, target: Unit) -> Modifiers:
    """For the whole unit. Only one character adds his bonus."""
    opening = not unit.rounds
    bonus = max(
        (each.profile.attacks + (opening and each.has(Knack.VENGEFUL)) for each in table.joined(unit)), default=0
    )
    hated = opening and any(table.led_by(enemy, Knack.HATED) for enemy in (target, *foes(table, unit)))
    return modifiers(
        (True, N_("character"), bonus),
        (hated, N_("hatred"), 1),
        (True, N_("enemy character’s Toughness"), -casualties.toughness(table, target)),
    )


def supporters(table: Table, fighters: Sequence[Unit], against: Side) -> list[tuple[Unit, Stand]]:
    """The stands that support these units, which are all of one side."""
    fronts = [
        (unit, stand)
        for unit in fighters
        for stand, (enemy, ahead) in _opponents(table, unit).items()
        if ahead and enemy.side is against and not enemy.is_the_tower
    ]
    near = {friend.id: friend for unit in fighters for friend in table.around(unit.block, 1)}
    found = []
    for friend in near.values():
        if friend.side is fighters[0].side and friend.profile.arm is Arm.INFANTRY and not friend.confused:
            fighting = _opponents(table, friend)
            found += [
                (friend, stand)
                for stand in friend.stands
                if stand not in fighting and any(_backs(friend, stand, *front) for front in fronts)
            ]
    return found


def _backs(friend: Unit, stand: Stand, unit: Unit, fighter: Stand) -> bool:
    """Exactly behind, or beside with their front edges in line."""
    across, level = (friend.size.front + unit.size.front) / 2, (unit.size.depth - friend.size.depth) / 2
    places = ((0.0, -(friend.size.depth + unit.size.depth) / 2), (across, level), (-across, level))
    return any(is_at(fighter, stand, *place) for place in places)
