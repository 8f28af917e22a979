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
from commandos.games.battle.powers import RANGE_A_LEVEL, Knack, powers
from commandos.games.battle.profiles import NO_ARMOUR, Rank
from commandos.games.battle.rules import casualties, shooting, unit_status
from commandos.games.battle.rules.placement import check_range
from commandos.games.battle.state import Leader, Phase, Spell, Task, TaskKind, Unit
from commandos.games.battle.table import Table
from commandos.games.battle.text import terms
from commandos.geometry.plane import Point

# What each needs, and its range, for a wizard of the first level with no lore.
_SPELLS = {
    Spell.FIRE_LINE: (5, 30.0),
    Spell.BOLT: (5, 30.0),
    Spell.STOMP: (6, 50.0),
    Spell.COMMAND: (5, 30.0),
    Spell.HEX: (4, 30.0),
    Spell.FURY: (4, 30.0),
}
_ATTACKS = {Spell.FIRE_LINE: 3, Spell.BOLT: 3, Spell.STOMP: 6}
_FOR_FRIENDS = (Spell.COMMAND, Spell.FURY)
_TO_THE_MIDDLE = 10.0  # of any unit, from its edge
_SCROLL = 30.0  # from its bearer to the unit that it shields
_DISPELS = 3  # a phase

DISPELLED = action("dispelled", N_("The wizard in the tower dispels it."))
NOT_DISPELLED = action("not_dispelled", N_("The wizard in the tower fails to dispel it."), Tone.QUIET)
UNSPELLED = action("unspelled", N_("{who} reads a dispel scroll, and the spell fails."), Tone.WARNING)
EMPOWERED = action("empowered", N_("{who} draws on a power stone."), Tone.QUIET)


def need(wizard: Leader, spell: Spell) -> int:
    return _SPELLS[spell][0] - any(powers().lores[each].spell == spell for each in wizard.captain.lores)


def reach(wizard: Leader, spell: Spell) -> float:
    return _SPELLS[spell][1] + RANGE_A_LEVEL * (wizard.captain.level - 1)


def chance(wizard: Leader, spell: Spell) -> float:
    failures = need(wizard, spell) - 1
    rerolled = failures if wizard.has(Knack.EMPOWERED) else wizard.profile.rerolls * (failures - 1)
    return (6 - failures) / 6 * (1 + rerolled / 6)


def check_wizard(wizard: Leader) -> None:
    if wizard.rank is not Rank.WIZARD or wizard.has_cast or not wizard.fielded:
        raise Refusal(_("{name} cannot cast: only a wizard does, once a turn.", name=wizard))


def line_of_fire(wizard: Leader, target: Unit) -> tuple[Point, Point]:
    nearest = min((each.at for each in target.stands), key=wizard.at.distance)
    return wizard.at, wizard.at.ahead(wizard.at.bearing(nearest), reach(wizard, Spell.FIRE_LINE))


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
        struck = [unit for unit in struck if casualties.burns(table, unit)]
    worse_by = NO_ARMOUR * (spell is Spell.BOLT)
    return [
        casualties.plain_attack(
            table,
            Blow.SPELL,
            wizard.id,
            unit,
            _ATTACKS[spell] + wizard.captain.level - 1,
            unit_status.cover(table, unit, wizard.at),
            worse_by,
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
        farthest = max(reach(wizard, spell) for spell in Spell) + _TO_THE_MIDDLE
        near = (unit for unit in table.fielded if unit.at.distance(wizard.at) < farthest)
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
        check_range(target, target.block.distance_to(*wizard.at.xy), reach(wizard, spell))
        if spell in target.spells:
            raise Refusal(_("{name}: a given spell affects a unit once a turn.", name=target))
        if spell is Spell.COMMAND:
            unit_status.check_free(table, target)
        elif spell in _ATTACKS and unit_status.is_engaged(table, target):
            raise Refusal(_("{name}: that spell cannot strike a unit in combat.", name=target))

    def apply(self, table: Table) -> None:
        wizard, spell, target = table.leaders[self.leader], self.spell, table.units[self.target]
        wizard.has_cast, throws = True, _roll(table, wizard, need(wizard, spell))
        table.emit(Cast(wizard.id, spell, target.id, throws=tuple(throws)))
        if not throws[-1].passed:
            return
        wizard.casts += 1
        wizard.irresistible += (irresistible := throws[-1].faces == (6,) and need(wizard, spell) < 6)
        if spell not in _FOR_FRIENDS and not irresistible and _meets_a_scroll(table, target):
            return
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


def _roll(table: Table, wizard: Leader, needed: int) -> list[Roll]:
    """One reroll at most. A power stone is kept if he can do without it."""
    first = table.dice.at_least(rolls.CAST, needed)
    is_free = wizard.profile.rerolls and first.faces != (1,)
    if first.passed or not (is_free or wizard.has(Knack.EMPOWERED)):
        return [first]
    if not is_free:
        wizard.used += (Knack.EMPOWERED,)
        table.emit_action(EMPOWERED, wizard)
    return [first, table.dice.at_least(rolls.CAST, needed)]


def scroll_bearer(table: Table, target: Unit) -> Leader | None:
    bearers = (each for each in table.staff(target.side) if each.has(Knack.DISPELLING))
    return next((each for each in bearers if target.block.distance_to(*each.at.xy) <= _SCROLL), None)


def _meets_a_scroll(table: Table, target: Unit) -> bool:
    if bearer := scroll_bearer(table, target):
        bearer.used += (Knack.DISPELLING,)
        table.emit_action(UNSPELLED, bearer)
    return bool(bearer)


def _is_dispelled(table: Table, casting: Roll) -> bool:
    if table.neutrals.dispels >= _DISPELS:
        return False
    table.neutrals.dispels += 1
    dispelled = max((throw := table.dice.roll(rolls.DISPEL, 2)).faces) >= casting.faces[0]
    table.emit_action(DISPELLED if dispelled else NOT_DISPELLED, "", throw)
    return dispelled
