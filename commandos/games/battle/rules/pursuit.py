"""After a round: the winner pursues, advances, holds or falls back, and after a draw both fall back."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Annotated, Self

from attrs import evolve, frozen

from commandos.engine.errors import Refusal, why_not
from commandos.engine.i18n import N_, _
from commandos.engine.log import Tone
from commandos.engine.orders import spelt
from commandos.engine.parsing import Words, is_number, read_number, write_number
from commandos.games.battle.events import action
from commandos.games.battle.orders import Answer, UnitId, order
from commandos.games.battle.profiles import Arm, Trait
from commandos.games.battle.rules import combat_round, movement_steps, placement, unit_status
from commandos.games.battle.rules.contact import line_up
from commandos.games.battle.rules.sight import sees
from commandos.games.battle.rules.unit_status import Cover, cover, flies, is_engaged
from commandos.games.battle.state import TaskKind, Unit
from commandos.games.battle.table import Table
from commandos.games.battle.text import terms
from commandos.geometry.stands import Stands, block, shifted, touch

ADVANCE = 20.0
_AHEAD = 4.0  # where the enemy was, for judging cover

HELD = action("held", N_("{who}: ground held."), Tone.QUIET)
PURSUED = action("pursued", N_("{who}: a pursuit of {amount} cm after {whom}."))
ADVANCED = action("advanced", N_("{who}: an advance against {whom}."))
FELL_BACK = action("fell_back", N_("{who}: falling back {amount} cm."))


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


@frozen
class Follow(Answer):
    """What units do after a round that they have not lost."""

    ANSWERS = (TaskKind.VICTORY, TaskKind.FALL_BACK)

    units: tuple[UnitId, ...] = ()  # all that can

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        yield cls()
        yield from (cls(units=(name,)) for name in table.task.units if len(table.task.units) > 1)

    @classmethod
    def usual(cls, table: Table) -> Self | None:
        """The first of these classes that can be obeyed: press on if possible, and give no more ground than one must."""
        return None if why_not(cls().check, table) else cls()

    def check_unit(self, table: Table, unit: Unit) -> None:
        if unit.confused:
            raise Refusal(_("{name}: a confused unit cannot move of its own accord.", name=unit))

    def able(self, table: Table) -> list[Unit]:
        """Those whom it moves: the ones that it names, or else all that can obey it."""
        task = table.task
        for name in self.units:
            if name not in task.units:
                raise Refusal(_("{name}: not among the units that must decide now.", name=table.piece(name)))
        asked = table.named(name for name in task.units if name in (self.units or task.units))
        reasons = [why_not(self.check_unit, table, unit) for unit in asked]
        if (any if self.units else all)(reasons):
            raise Refusal(next(filter(None, reasons)))
        return [unit for unit, why in zip(asked, reasons, strict=True) if not why]

    def check(self, table: Table) -> None:
        self.able(table)


def _has_decided(table: Table, units: Sequence[Unit]) -> None:
    """The others are asked again."""
    task, decided = table.close_task(), {unit.id for unit in units}
    if rest := tuple(name for name in task.units if name not in decided):
        table.first_do(evolve(task, units=rest))


@order(
    "pursue",
    example="knights1",
    label=N_("Pursue"),
    hint=N_("They fight again at once, with +1 attack, and +1 more for each 3 cm."),
    key="p",
)
class Pursue(Follow):
    way = staticmethod(pursuit)

    def check_unit(self, table: Table, unit: Unit) -> None:
        if table.task.kind is TaskKind.FALL_BACK:
            raise Refusal(_("It is too late for that: these units are falling back."))
        super().check_unit(table, unit)
        self.way(table, unit)

    def apply(self, table: Table) -> None:
        gone = []
        for unit in reversed(self.able(table)):
            with suppress(Refusal):  # a friend may have just taken the last room
                enemy, stands = self.way(table, unit)
                self._set_off(table, unit, enemy)
                unit.pressing = unit.exposed = True
                movement_steps.shift(table, (unit, stands))
                gone.append(unit)
        _has_decided(table, gone)

    def _set_off(self, table: Table, unit: Unit, enemy: Unit) -> None:
        assert enemy.gave_ground
        unit.pursued = enemy.gave_ground[1]
        table.emit_action(PURSUED, unit, whom=enemy, amount=unit.pursued)


@order(
    "advance",
    example="knights1",
    label=N_("Advance"),
    hint=N_("Up to 20 cm, on to the nearest enemy in sight, and they fight at once."),
    key="a",
)
class Advance(Pursue):
    way = staticmethod(advance)

    def _set_off(self, table: Table, unit: Unit, enemy: Unit) -> None:
        unit.advanced, unit.rounds = True, 0
        table.emit_action(ADVANCED, unit, whom=enemy)


@order(
    "hold", example="knights1", label=N_("Hold"), hint=N_("They stay where they are, and keep their cover."), key="h"
)
class Hold(Follow):
    def check_unit(self, table: Table, unit: Unit) -> None:
        if table.task.least and _cover(table, unit) is Cover.OPEN:
            raise Refusal(_("{name}: after a draw, only a defended or fortified unit may hold.", name=unit))

    def apply(self, table: Table) -> None:
        for unit in (units := self.able(table)):
            table.emit_action(HELD, unit)
        _has_decided(table, units)


def _distance(words: Words) -> float | None:
    return read_number(words.word()) if is_number(words.peek()) else None


@order("back", example="5 knights1", label=N_("Fall back"), hint=N_("Up to 3D6 cm."), key="b")
@frozen
class FallBack(Follow):
    """With no distance, a winner is asked how far once the dice are rolled, and others go the least that they must."""

    distance: Annotated[float, spelt(_distance, write_number)] | None = None
    units: tuple[UnitId, ...] = ()

    @classmethod
    def usual(cls, table: Table) -> Self:
        return cls(table.task.least)

    def label(self, table: Table) -> str:
        return _("Fall back {far}", far=terms.cm(self.distance)) if self.distance else super().label(table)

    def check_unit(self, table: Table, unit: Unit) -> None:
        if not table.task.least:
            super().check_unit(table, unit)

    def check(self, table: Table) -> None:
        super().check(table)
        task = table.task
        if (
            task.kind is TaskKind.FALL_BACK
            and self.distance is not None
            and not task.least <= self.distance <= task.most
        ):
            raise Refusal(_("Fall back by {least} to {most} cm.", least=task.least, most=task.most))

    def apply(self, table: Table) -> None:
        task, units = table.task, self.able(table)
        assert task.side
        _has_decided(table, units)
        if task.kind is TaskKind.VICTORY:
            task = combat_round.falling_back(table, task.side, tuple(unit.id for unit in units))
            if self.distance is None:
                table.first_do(task)
                return
        distance = task.least if self.distance is None else min(self.distance, task.most)
        for unit in units:
            far = placement.leeway(table, unit, unit.way_back, distance) if distance else 0.0
            table.emit_action(FELL_BACK if far else HELD, unit, amount=far)
            if far:
                unit.exposed = True
                movement_steps.shift(table, (unit, shifted(unit.stands, unit.way_back, far)))
