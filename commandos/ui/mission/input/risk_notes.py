"""An order's risks in words, for the card under the cursor and for a button's hint."""

from collections.abc import Sequence

from commandos.engine.i18n import _
from commandos.engine.log import need, percent
from commandos.games.mission.queries.risks import NoiseRisk, Risks
from commandos.games.mission.text import terms
from commandos.games.mission.view import View
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note


def hearers(view: View, groups: Sequence[str]) -> str:
    nobody = _("nobody that you know of") if view.scenario.rules.fog else _("nobody")
    return ", ".join(str(view.group_names[group]) for group in groups) or nobody


def noise_note(view: View, din: NoiseRisk) -> Note:
    text = _(
        "Noise of {sound}, up to {reach}. In earshot: {groups}.",
        sound=_(terms.SOUNDS[din.sound]),
        reach=terms.inches(din.reach),
        groups=hearers(view, din.groups),
    )
    text += " " + _("It is heard {chance} of the time.", chance=percent(din.chance)) if din.chance else ""
    return Note(text, palette.AMBER if din.groups else palette.FADED)


def cautions(view: View, figure: str, risks: Risks) -> list[Note]:
    notes = [
        Note(need(throw) if name == figure else f"{view.names[name]} · {need(throw)}", palette.BRASS)
        for name, throw in risks.tests
    ]
    notes += [noise_note(view, din) for din in risks.noises]
    if risks.seen_by:
        names = ", ".join(str(view.names[name]) for name in risks.seen_by)
        notes.append(Note(_("Risks being seen by: {names}.", names=names), palette.RED))
    return notes
