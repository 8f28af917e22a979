"""The lines of any game's log, and how a roll is put into words."""

from enum import StrEnum
from fractions import Fraction

from attrs import frozen

from commandos.engine.dice import Modifiers, Roll
from commandos.engine.i18n import _, labelled, number


class Tone(StrEnum):
    HEADING = "heading"
    QUIET = "quiet"
    PLAIN = "plain"
    WARNING = "warning"
    ALERT = "alert"


@frozen
class Line:
    text: str
    tone: Tone = Tone.PLAIN
    dice: tuple[str, ...] = ()
    routine: bool = False  # the board folds a run of these into one line
    side: str | None = None  # who acts, where both armies may have troops of the same name


def percent(chance: float | Fraction, places: int = 0) -> str:
    """A chance that is neither nil nor certain is never rounded to look so."""
    least = 10**-places
    shown = 100 * float(chance) if chance in (0, 1) else min(100 - least, max(least, 100 * float(chance)))
    return _("{number}%", number=number(shown, places))


def reasons(changes: Modifiers) -> str:
    """Such as " (running +1, assassin −1)", or nothing."""
    listed = ", ".join(
        f"{_(each.reason)} {'+' if each.value > 0 else '−'}{number(abs(each.value))}" for each in changes
    )
    return f" ({listed})" if listed else ""


def _target(roll: Roll) -> str:
    if roll.at_least is not None:
        return _("needs {need}+", need=roll.at_least)
    if roll.at_most is not None:
        return _("needs {need} or less", need=roll.at_most) if roll.at_most > 0 else _("cannot succeed")
    return ""


def need(roll: Roll) -> str:
    """What a roll needs, before it is made: "To hit: needs 5+ (cover −1)"."""
    return labelled(_(roll.die.label), _target(roll)) + reasons(roll.modifiers) if _target(roll) else ""


def throw(roll: Roll) -> str:
    """A roll as it fell: "To hit: 4, needs 5+ (cover −1)"."""
    value = ", ".join(filter(None, (" + ".join(map(str, roll.faces)), _target(roll))))
    return labelled(_(roll.die.label), value) + reasons(roll.modifiers)
