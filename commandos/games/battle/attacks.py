"""Dice that are about to be rolled at a unit, and the event that tells how they fell."""

from collections.abc import Iterator
from enum import StrEnum, auto

from attrs import frozen

from commandos.engine.dice import Modifiers, Roll, total
from commandos.engine.events import Event
from commandos.engine.i18n import N_, _, labelled, ngettext, number
from commandos.engine.log import Line, Tone, reasons
from commandos.games.battle.profiles import NO_ARMOUR
from commandos.games.battle.table import Table


class Blow(StrEnum):
    MELEE = auto()
    SHOT = auto()
    CLOSING_SHOT = auto()  # at a charger
    BOUNCE = auto()
    SPELL = auto()
    BREATH = auto()
    LIGHTNING = auto()
    DOOR = auto()


_BLOWS = {
    Blow.MELEE: N_("{who} against {whom}"),
    Blow.SHOT: N_("Shots from {who} at {whom}"),
    Blow.CLOSING_SHOT: N_("Shots from {who} at the charge of {whom}"),
    Blow.BOUNCE: N_("A bounce through {whom}"),
    Blow.SPELL: N_("The spell against {whom}"),
    Blow.BREATH: N_("The dragon’s breath against {whom}"),
    Blow.LIGHTNING: N_("Lightning against {whom}"),
    Blow.DOOR: N_("{who} against the door"),
}


@frozen
class Attack:
    """Dice that are about to be rolled."""

    blow: Blow
    attacker: str
    target: str
    dice: int
    to_hit: int
    armour: int
    stands: int = 0
    attacks: int = 0  # of each stand, before its `factors`
    factors: Modifiers = ()
    extra: Modifiers = ()  # dice for the whole unit
    aim: Modifiers = ()  # why it needs what it does

    @property
    def average(self) -> float:
        """Unsaved hits."""
        return self.dice * (7 - self.to_hit) / 6 * (self.armour - 1) / 6


def who_strikes(table: Table, attack: Attack) -> str:
    return _(_BLOWS[attack.blow], who=table.name(attack.attacker), whom=table.name(attack.target))


def explain(attack: Attack) -> Iterator[str]:
    """Where its dice come from, and what they need."""
    dice = ngettext("{count} die", "{count} dice", attack.dice)
    if attack.stands:
        factors = reasons(attack.factors)
        figure = number(attack.attacks + total(attack.factors)) + factors.replace("(", f"({attack.attacks}, ", 1)
        each = ngettext("{count} stand × {attacks}", "{count} stands × {attacks}", attack.stands, attacks=figure)
        more = _(", and then{reasons}", reasons=reasons(attack.extra)) if attack.extra else ""
        is_the_least = attack.dice > attack.stands * max(0, attack.attacks + total(attack.factors)) + total(
            attack.extra
        )
        dice = labelled(dice, each + more + _(", but never under 1") * is_the_least)
    yield dice
    armour = _("armour {armour}+", armour=attack.armour) if attack.armour < NO_ARMOUR else _("no armour")
    yield _("Hits on {need}+{reasons}; {armour}", need=attack.to_hit, reasons=reasons(attack.aim), armour=armour)


def tell_pool(roll: Roll) -> str:
    faces = ", ".join(map(str, sorted(roll.faces, reverse=True)))
    passed = sum(face >= (roll.at_least or 0) for face in roll.faces)
    return labelled(_(roll.die.label), f"{faces} ({passed})")


@frozen
class Struck(Event):
    """Its throws are those to hit, any that are rerolled, and the saves."""

    attack: Attack
    hits: int  # unsaved

    def line(self, view: Table) -> Line:
        text = ngettext("{what}: {count} hit.", "{what}: {count} hits.", self.hits, what=who_strikes(view, self.attack))
        dice = (*explain(self.attack), *map(tell_pool, self.throws))
        return Line(text, Tone.PLAIN if self.hits else Tone.QUIET, dice, side=view.side_of(self.attack.attacker))
