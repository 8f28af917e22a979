"""The six spells that every wizard knows."""

from collections.abc import Iterable, Iterator
from typing import Self

import shapely
from attrs import frozen

from commandos.engine.dice import Roll
from commandos.engine.errors import Refusal, why_not
from commandos.engine.events import Event
from commandos.engine.i18n import N_, _
from commandos.engine.log import Line, Tone
from commandos.games.battle import rolls
from commandos.games.battle.attacks import Attack, Blow
from commandos.games.battle.events import action
from commandos.games.battle.orders import CharacterOrder, UnitId, check_own, order
from commandos.games.battle.profiles import NO_ARMOUR, Rank
from commandos.games.battle.rules import casualties, shooting, unit_status
from commandos.games.battle.rules.placement import check_range
from commandos.games.battle.state import Leader, Phase, Spell, Task, TaskKind, Unit
from commandos.games.battle.table import Table
from commandos.games.battle.text import terms
from commandos.geometry.plane import Point

# What each needs, and its range.
SPELLS = {
    Spell.FIRE_LINE: (5, 30.0),
    Spell.BOLT: (5, 30.0),
    Spell.STOMP: (6, 50.0),
    Spell.COMMAND: (5, 30.0),
    Spell.HEX: (4, 30.0),
    Spell.FURY: (4, 30.0),
}
_ATTACKS = {Spell.FIRE_LINE: 3, Spell.BOLT: 3, Spell.STOMP: 6}
_FOR_FRIENDS = (Spell.COMMAND, Spell.FURY)
_FARTHEST = 60.0  # from a wizard to the middle of any unit that he can reach
_DISPELS = 3  # a phase

DISPELLED = action("dispelled", N_("The wizard in the tower dispels it."))
NOT_DISPELLED = action("not_dispelled", N_("The wizard in the tower fails to dispel it."), Tone.QUIET)


def chance(wizard: Leader, spell: Spell) -> float:
    need = SPELLS[spell][0]
    return (7 - need) / 6 * (1 + wizard.profile.rerolls * (need - 2) / 6)


def check_wizard(wizard: Leader) -> None:
    if wizard.rank is not Rank.WIZARD or wizard.has_cast or not wizard.fielded:
        raise Refusal(_("{name} cannot cast: only a wizard does, once a turn.", name=wizard))


def line_of_fire(wizard: Leader, target: Unit) -> tuple[Point, Point]:
    nearest = min((each.at for each in target.stands), key=wizard.at.distance)
    return wizard.at, wizard.at.ahead(wizard.at.bearing(nearest), SPELLS[Spell.FIRE_LINE][1])


def attacks(table: Table, wizard: Leader, spell: Spell, target: Unit) -> list[Attack]:
    """A line of fire burns friends too, but for the wizard's own unit."""
    struck = [target] if spell in _ATTACKS else []
    if spell is Spell.FIRE_LINE:
        line = shapely.LineString([each.xy for each in line_of_fire(wizard, target)])
        struck += [
            unit
            for unit in table.fielded
            if unit.id not in (target.id, wizard.unit)
            and spell not in unit.spells
            and line.intersects(unit.block.shape)
            and not unit_status.is_engaged(table, unit)
        ]
    worse_by = NO_ARMOUR * (spell is Spell.BOLT)
    return [
        casualties.plain_attack(
            Blow.SPELL, wizard.id, unit, _ATTACKS[spell], unit_status.cover(table, unit, wizard.at), worse_by
        )
        for unit in struck
    ]


def casting_line(view: Table, who: str, spell: str, target: str, passed: bool) -> Line:
    message = N_("{who} casts {spell} on {whom}.") if passed else N_("{who} fails to cast {spell}.")
    text = _(message, who=view.name(who), spell=_(spell), whom=view.name(target))
    return Line(text, Tone.PLAIN if passed else Tone.QUIET, side=view.side_of(who))


@frozen
class Cast(Event):
    wizard: str
    spell: Spell
    target: str

    def line(self, view: Table) -> Line:
        return casting_line(view, self.wizard, terms.SPELLS[self.spell][0], self.target, self.throws[-1].passed)


@order("cast", example="bolt warriors1")
@frozen
class CastSpell(CharacterOrder):
    PHASE = Phase.SHOOTING

    spell: Spell
    target: UnitId

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        for wizard in table.staff(table.clock.side):
            yield from cls.open_to(table, wizard) if not why_not(check_wizard, wizard) else ()

    @classmethod
    def open_to(cls, table: Table, wizard: Leader, spells: Iterable[Spell] = Spell) -> Iterator[Self]:
        near = (unit for unit in table.fielded if unit.at.distance(wizard.at) < _FARTHEST)
        tried = (cls(wizard.id, spell, unit.id) for unit in near for spell in spells)
        return (each for each in tried if not why_not(each.check, table))

    def check(self, table: Table) -> None:
        check_own(table, self.leader)
        wizard, spell, target = table.leaders[self.leader], self.spell, table.units[self.target]
        check_wizard(wizard)
        unit_status.check_fielded(target)
        if (spell in _FOR_FRIENDS) != (target.side is wizard.side):
            raise Refusal(
                _("That spell is for a friend.") if spell in _FOR_FRIENDS else _("That spell is for an enemy.")
            )
        check_range(target, target.block.distance_to(*wizard.at.xy), SPELLS[spell][1])
        if spell in target.spells:
            raise Refusal(_("{name}: a given spell affects a unit once a turn.", name=target))
        if spell is Spell.COMMAND:
            unit_status.check_free(table, target)
        elif spell in _ATTACKS and unit_status.is_engaged(table, target):
            raise Refusal(_("{name}: that spell cannot strike a unit in combat.", name=target))

    def apply(self, table: Table) -> None:
        wizard, spell, target = table.leaders[self.leader], self.spell, table.units[self.target]
        need = SPELLS[spell][0]
        wizard.has_cast, throws = True, [table.dice.at_least(rolls.CAST, need)]
        if wizard.profile.rerolls and not throws[0].passed and throws[0].faces != (1,):
            throws.append(table.dice.at_least(rolls.CAST, need))
        table.emit(Cast(wizard.id, spell, target.id, throws=tuple(throws)))
        if not throws[-1].passed:
            return
        wizard.casts += 1
        wizard.irresistible += throws[-1].faces == (6,) and need < 6
        if target.is_the_tower and _is_dispelled(table, throws[-1]):
            return
        for attack in attacks(table, wizard, spell, target):
            table.units[attack.target].spells += (spell,)
            shooting.pelt(table, attack, wizard, drives_back=spell is not Spell.STOMP)
        if spell not in _ATTACKS:
            target.spells += (spell,)
        target.hexed |= spell is Spell.HEX
        if spell is Spell.COMMAND:
            table.first_do(Task(TaskKind.MOVE, target.side, (target.id,)))


def _is_dispelled(table: Table, casting: Roll) -> bool:
    if table.neutrals.dispels >= _DISPELS:
        return False
    table.neutrals.dispels += 1
    dispelled = max((throw := table.dice.roll(rolls.DISPEL, 2)).faces) >= casting.faces[0]
    table.emit_action(DISPELLED if dispelled else NOT_DISPELLED, "", throw)
    return dispelled
