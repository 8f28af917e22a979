"""After a round: the winner pursues, advances, holds or falls back, and after a draw both fall back."""

from collections.abc import Sequence
from contextlib import suppress

from attrs import evolve

from commandos.engine.errors import Refusal, why_not
from commandos.engine.i18n import _
from commandos.games.battle.events import ActionKind
from commandos.games.battle.orders import Follow, Sequel
from commandos.games.battle.profiles import Arm, Trait
from commandos.games.battle.rules import combat_round, movement_steps, placement, unit_status
from commandos.games.battle.rules.contact import line_up
from commandos.games.battle.rules.sight import sees
from commandos.games.battle.rules.unit_status import Cover, cover, flies, is_engaged
from commandos.games.battle.state import Task, TaskKind, Unit
from commandos.games.battle.table import Table
from commandos.geometry.stands import Stands, block, shifted, touch

ADVANCE = 20.0
_AHEAD = 4.0  # where the enemy was, for judging cover


def _cover(table: Table, unit: Unit) -> Cover:
    return cover(table, unit, unit.at.ahead(unit.way_back + 180, _AHEAD))


def pursuit(table: Table, unit: Unit) -> tuple[Unit, Stands]:
    """Whom it would pursue, and where that takes it."""
    beaten = [enemy for enemy in table.named(unit.foes) if enemy.gave_ground]
    if not beaten:
        raise Refusal(_("{name}: no enemy that it touched has retreated.", name=unit))
    if unit.profile.arm is Arm.ARTILLERY or _cover(table, unit) is Cover.FORTIFIED:
        raise Refusal(_("{name}: artillery and fortified units never pursue.", name=unit))
    quarry = [enemy for enemy in beaten if not outruns(table, enemy, unit)]
    if not quarry:
        raise Refusal(
            _("{name}: infantry never pursues cavalry or chariots, and only flyers pursue flyers.", name=unit)
        )
    if any(enemy.id not in unit.foes or not enemy.gave_ground for enemy in unit_status.foes(table, unit)):
        raise Refusal(_("{name}: another enemy still holds it.", name=unit))
    for enemy in quarry:
        assert enemy.gave_ground
        with suppress(Refusal):
            return enemy, line_up(table, unit, enemy, float("inf"), by_sight=False).stands
        stands = shifted(unit.stands, *enemy.gave_ground)
        if touch(block(stands, unit.size), enemy.block) and not (
            placement.obstacle(table, unit, stands) or placement.slide(table, unit, *enemy.gave_ground)[1]
        ):
            return enemy, stands
    raise Refusal(_("{name}: the ground, or other troops, bar the pursuit.", name=unit))


def outruns(table: Table, enemy: Unit, unit: Unit) -> bool:
    mounted = enemy.profile.arm in (Arm.CAVALRY, Arm.CHARIOT)
    on_foot = unit.profile.arm is Arm.INFANTRY and not unit.profile.has(Trait.FLYING)
    return (mounted and on_foot) or (flies(table, enemy) and not flies(table, unit))


def advance(table: Table, unit: Unit) -> tuple[Unit, Stands]:
    if not unit.foes or table.named(unit.foes) or is_engaged(table, unit):
        raise Refusal(_("{name}: only a unit that has wiped out its enemy may advance.", name=unit))
    if unit.advanced or unit.profile.arm is Arm.ARTILLERY:
        raise Refusal(_("{name}: a unit advances once a phase, and artillery never.", name=unit))
    for _far, enemy in unit_status.by_distance(unit, table.enemies(unit.side), ADVANCE):
        if sees(table, unit, enemy):
            return enemy, line_up(table, unit, enemy, ADVANCE).stands
    raise Refusal(_("{name}: no enemy is in sight within 20 cm.", name=unit))


def check(table: Table, task: Task, unit: Unit, sequel: Sequel) -> None:
    if task.duty is TaskKind.FALL_BACK and sequel in (Sequel.PURSUE, Sequel.ADVANCE):
        raise Refusal(_("It is too late for that: these units are falling back."))
    if unit.confused:
        if sequel is not Sequel.HOLD and not (sequel is Sequel.BACK and task.least):
            raise Refusal(_("{name}: a confused unit cannot move of its own accord.", name=unit))
    elif sequel is Sequel.PURSUE:
        pursuit(table, unit)
    elif sequel is Sequel.ADVANCE:
        advance(table, unit)
    if sequel is Sequel.HOLD and task.least and _cover(table, unit) is Cover.OPEN:
        raise Refusal(_("{name}: after a draw, only a defended or fortified unit may hold.", name=unit))


def able(table: Table, task: Task, order: Follow) -> list[Unit]:
    """Those whom the answer moves: the ones that it names, or else all that can obey it."""
    for name in order.units:
        if name not in task.units:
            raise Refusal(_("{name}: not among the units that must decide now.", name=table.piece(name)))
    asked = table.named(name for name in task.units if name in (order.units or task.units))
    reasons = [why_not(check, table, task, unit, order.sequel) for unit in asked]
    if (any if order.units else all)(reasons):
        raise Refusal(next(filter(None, reasons)))
    return [unit for unit, why in zip(asked, reasons, strict=True) if not why]


def usual(table: Table, task: Task) -> Follow:
    """Press on if possible; and give no more ground than one must."""
    choices = (Follow(each) for each in (Sequel.PURSUE, Sequel.ADVANCE, Sequel.HOLD))
    return next((each for each in choices if not why_not(able, table, task, each)), Follow(Sequel.BACK, (), task.least))


def follow(table: Table, task: Task, order: Follow) -> None:
    units, sequel = able(table, task, order), order.sequel
    assert task.side
    if task.duty is TaskKind.FALL_BACK and order.distance is not None and not task.least <= order.distance <= task.most:
        raise Refusal(_("Fall back by {least} to {most} cm.", least=task.least, most=task.most))
    if sequel is Sequel.BACK and task.duty is TaskKind.VICTORY:
        rolled = combat_round.falling_back(table, task.side, tuple(unit.id for unit in units))
        _leave_the_rest(table, task, units)
        if order.distance is None:
            table.first_do(rolled)
            return
        _fall_back(table, units, min(order.distance, rolled.most))
        return
    if sequel is Sequel.BACK:
        _fall_back(table, units, task.least if order.distance is None else order.distance)
    elif sequel is Sequel.HOLD:
        for unit in units:
            table.emit_action(ActionKind.HELD, unit.id)
    else:
        units = [unit for unit in reversed(units) if _press(table, unit, sequel)]
    _leave_the_rest(table, task, units)


def _leave_the_rest(table: Table, task: Task, decided: Sequence[Unit]) -> None:
    if rest := tuple(name for name in task.units if all(name != unit.id for unit in decided)):
        table.first_do(evolve(task, units=rest))


def _press(table: Table, unit: Unit, sequel: Sequel) -> bool:
    """False if a friend has just taken the last room."""
    try:
        enemy, stands = (pursuit if sequel is Sequel.PURSUE else advance)(table, unit)
    except Refusal:
        return False
    if sequel is Sequel.PURSUE:
        assert enemy.gave_ground
        unit.pursued = enemy.gave_ground[1]
        table.emit_action(ActionKind.PURSUED, unit.id, enemy.id, unit.pursued)
    else:
        unit.advanced, unit.rounds = True, 0
        table.emit_action(ActionKind.ADVANCED, unit.id, enemy.id)
    unit.pressing = unit.exposed = True
    movement_steps.shift(table, (unit, stands))
    return True


def _fall_back(table: Table, units: Sequence[Unit], distance: float) -> None:
    for unit in units:
        far = placement.leeway(table, unit, unit.way_back, distance) if distance else 0.0
        table.emit_action(ActionKind.FELL_BACK if far else ActionKind.HELD, unit.id, "", far)
        if far:
            unit.exposed = True
            movement_steps.shift(table, (unit, shifted(unit.stands, unit.way_back, far)))
