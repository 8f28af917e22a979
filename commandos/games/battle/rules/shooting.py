"""Shooting, and the drive-back that ends its phase."""

from collections.abc import Iterator
from typing import Self

import shapely
from attrs import frozen

from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _
from commandos.engine.log import Tone
from commandos.games.battle import rolls
from commandos.games.battle.attacks import Attack, Blow
from commandos.games.battle.events import action
from commandos.games.battle.orders import Order, UnitId, UnitOrder, check_own, order
from commandos.games.battle.powers import Knack
from commandos.games.battle.profiles import NO_ARMOUR, Trait
from commandos.games.battle.rules import casualties, movement_steps, unit_status
from commandos.games.battle.rules.sight import visible_stands
from commandos.games.battle.rules.unit_status import cover, cover_from, is_engaged
from commandos.games.battle.state import Leader, Phase, Unit
from commandos.games.battle.table import Table
from commandos.geometry.stands import Stand, block, gap

BOUNCE = 5.0
TO_FIND = 4
IN_THE_RAIN, WITH_POWDER = 4, 6

FIRED_IN_THE_RAIN = action("fired_in_the_rain", N_("{who}: able to shoot in spite of the rain."), Tone.QUIET)
RAINED_OFF = action("rained_off", N_("{who}: no shooting in this rain."))
FOUND = action("found", N_("{who}: the tower is found."), Tone.QUIET)
NOT_FOUND = action("not_found", N_("{who}: the tower cannot be found."))
DISPERSED = action("dispersed", N_("{who}: a drive-back of {amount} cm, beyond its full pace."), Tone.WARNING)
DRIVEN_BACK = action("driven_back", N_("{who}: a drive-back of {amount} cm."))


def shooters(table: Table, unit: Unit, target: Unit, at_any_range: bool = False) -> Iterator[Stand]:
    """Its stands that see one of the target's within range."""
    all_round = unit.profile.has(Trait.ALL_ROUND)
    return (
        own
        for own in unit.stands
        if at_any_range or block((own,), unit.size).at_least(target.block) <= unit.profile.range
        if any(
            at_any_range or gap(block((own,), unit.size), block((seen,), target.size)) <= unit.profile.range
            for seen in visible_stands(table, unit, own, target, all_round)
        )
    )


def targets(table: Table, unit: Unit) -> list[Unit]:
    """The nearest enemy that it can shoot at, or those that tie; and then the tower, which it is free to prefer."""
    if not (unit.profile.shots and unit.fielded) or unit.shot or is_engaged(table, unit):
        return []
    found: list[Unit] = []
    tower, nearest = [], float(unit.profile.range)
    for far, enemy in unit_status.by_distance(unit, (u for u in table.fielded if u.side is not unit.side), nearest):
        if (
            (far <= nearest or enemy.is_the_tower)
            and not is_engaged(table, enemy)
            and any(shooters(table, unit, enemy))
        ):
            if enemy.is_the_tower:
                tower.append(enemy)
            else:
                found, nearest = [*found, enemy], far
    return found + tower


def check(table: Table, unit: Unit, target: str = "") -> Unit:
    unit_status.check_fielded(unit)
    if not unit.profile.shots:
        raise Refusal(_("{name}: nothing to shoot with.", name=unit))
    if unit.shot or is_engaged(table, unit):
        raise Refusal(_("{name}: a unit shoots once a turn, and never while in combat.", name=unit))
    if not (possible := targets(table, unit)):
        raise Refusal(_("{name}: no unengaged enemy is in sight within {far} cm.", name=unit, far=unit.profile.range))
    if target and target not in (each.id for each in possible):
        raise Refusal(_("{name}: shots go to the nearest enemy, which is {other}.", name=unit, other=possible[0]))
    return table.units[target] if target else possible[0]


def volley(table: Table, unit: Unit, target: Unit, blow: Blow = Blow.SHOT) -> Attack:
    profile, stands = unit.profile, len([*shooters(table, unit, target, blow is Blow.CLOSING_SHOT)])
    shelter = cover_from(table, target, unit) if blow is Blow.SHOT else unit_status.Cover.OPEN
    aim = casualties.aim(shelter, (profile.has(Trait.MARKSMEN), N_("marksmen"), 1))
    armour = casualties.armour(table, target, _pierces(unit))
    return Attack(
        blow, unit.id, target.id, stands * profile.shots, casualties.to_hit(aim), armour, stands, profile.shots, aim=aim
    )


def _pierces(unit: Unit) -> int:
    return NO_ARMOUR if unit.profile.has(Trait.CRUSHING) else unit.profile.has(Trait.PIERCING)


def need_in_the_rain(unit: Unit) -> int:
    return WITH_POWDER if unit.profile.has(Trait.POWDER) else IN_THE_RAIN


def keeps_dry(table: Table, unit: Unit) -> bool:
    if not table.stormy:
        return True
    throw = table.dice.at_least(rolls.RAIN, need_in_the_rain(unit))
    table.emit_action(FIRED_IN_THE_RAIN if throw.passed else RAINED_OFF, unit, throw)
    return throw.passed


def finds(table: Table, unit: Unit, target: Unit) -> bool:
    """The tower is all but invisible."""
    if not target.is_the_tower:
        return True
    throw = table.dice.at_least(rolls.FIND, TO_FIND)
    table.emit_action(FOUND if throw.passed else NOT_FOUND, unit, throw)
    return throw.passed


def shoot(table: Table, unit: Unit, name: str = "") -> None:
    target = check(table, unit, name)
    unit.shot = True
    if not (keeps_dry(table, unit) and finds(table, unit, target)):
        return
    bounces = _bounces(table, unit, target) if unit.profile.has(Trait.BOUNCING) else []
    for attack in (volley(table, unit, target), *bounces):
        pelt(table, attack, unit)


@order("shoot", example="warriors1")
@frozen
class Shoot(UnitOrder):
    PHASE = Phase.SHOOTING

    target: UnitId = ""  # the nearest

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        return (cls(unit.id, each.id) for unit in table.army(table.clock.side) for each in targets(table, unit))

    def check(self, table: Table) -> None:
        check_own(table, self.unit)

    def apply(self, table: Table) -> None:
        shoot(table, table.units[self.unit], self.target)


@order("volley", hint=N_("Each at the nearest enemy that it sees."), key="space")
class Volley(Order):
    PHASE = Phase.SHOOTING

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        if any(Shoot.candidates(table)):
            yield cls()

    def apply(self, table: Table) -> None:
        for unit in table.army(table.clock.side):
            if targets(table, unit):
                shoot(table, unit)


def _bounces(table: Table, unit: Unit, target: Unit) -> list[Attack]:
    """Each ball goes on from where it strikes, through friend or foe."""
    balls = []
    for gun in shooters(table, unit, target):
        mark = min(target.stands, key=lambda each: gun.at.distance(each.at))
        bearing, far = gun.at.bearing(mark.at), block((mark,), target.size).distance_to(gun.x, gun.y)
        balls.append(shapely.LineString([gun.at.ahead(bearing, each).xy for each in (far, far + BOUNCE)]))
    return [
        casualties.plain_attack(
            table, Blow.BOUNCE, unit.id, other, crossed, cover_from(table, other, unit), _pierces(unit)
        )
        for other in table.around(target.block, BOUNCE)
        if other is not target
        and other is not unit
        and (crossed := sum(ball.intersects(other.block.shape) for ball in balls))
        and not is_engaged(table, other)
    ]


def pelt(table: Table, attack: Attack, by: Unit | Leader, drives_back: bool = True) -> None:
    target = table.units[attack.target]
    hits = casualties.strike(table, attack)
    if hits and drives_back:
        nearest = table.piece(target.shooter) if target.shooter else by
        nearest = min((each for each in (nearest, by) if each.fielded), key=lambda each: each.at.distance(target.at))
        target.pelted, target.shooter = target.pelted + hits, nearest.id
    casualties.wound(table, target, hits, by.side)


def closing_shot(table: Table, unit: Unit, charger: Unit) -> Attack | None:
    """What a unit that is charged can shoot at the charger, as it comes."""
    if not unit.profile.shots or unit.shot or unit.is_neutral or is_engaged(table, unit):
        return None
    attack = volley(table, unit, charger, Blow.CLOSING_SHOT)
    return attack if attack.dice else None


def stand_and_shoot(table: Table, unit: Unit, charger: Unit) -> None:
    if (attack := closing_shot(table, unit, charger)) and keeps_dry(table, unit):
        unit.shot, hits = True, casualties.strike(table, attack)
        charger.stung += min(hits, casualties.life(charger))
        casualties.wound(table, charger, hits, unit.side)


def drive_back(table: Table) -> None:
    """Each unit's direction and cover are judged before any of them moves."""
    driven = []
    for unit in table.fielded:
        if unit.pelted and not (unit.is_neutral or unit.profile.has(Trait.ZEALOUS) or is_engaged(table, unit)):
            shooter = table.piece(unit.shooter)
            origin = shooter.at if shooter.fielded else unit.at.ahead(unit.pose.facing, 1)
            driven.append((unit, origin.bearing(unit.at), unit.pelted - cover(table, unit, origin), origin))
    for unit, bearing, dice, _origin in sorted(driven, key=lambda each: -each[0].at.distance(each[3])):
        if dice > 0:
            _drive(table, unit, bearing, dice)
    casualties.clear_hits(table, keeping_stings=True)


def _drive(table: Table, unit: Unit, bearing: float, dice: int) -> None:
    throw = table.dice.roll(rolls.DRIVE_BACK, dice)
    if throw.score > unit_status.full_pace(table, unit):
        table.emit_action(DISPERSED, unit, throw, amount=throw.score)
        casualties.destroy(table, unit)
        return
    table.emit_action(DRIVEN_BACK, unit, throw, amount=throw.score)
    movement_steps.drive(table, unit, bearing, throw.score)
    if 6 in throw.faces and not table.led_by(unit, Knack.STEADFAST):
        casualties.confuse(table, unit)
