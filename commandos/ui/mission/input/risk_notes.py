"""An order's risks in words, for the card under the cursor and for a button's hint."""

from collections.abc import Iterator, Sequence

from commandos.engine.i18n import _
from commandos.engine.log import need, percent
from commandos.games.mission.orders import Order
from commandos.games.mission.queries.preview import approaching_cones, foresee, forfeited
from commandos.games.mission.queries.risks import NoiseRisk, Risks
from commandos.games.mission.rules.leaving import Leave
from commandos.games.mission.rules.objectives import Progress, progress, verdict
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.rules.turn_sequence import End
from commandos.games.mission.scenario.schema import Objective
from commandos.games.mission.state import Ending
from commandos.games.mission.text import terms
from commandos.games.mission.view import View, sandbox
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
    if risks.fools is not None:
        notes.append(Note(_("The disguise holds {chance} of the time.", chance=percent(risks.fools)), palette.BRASS))
    notes += [noise_note(view, din) for din in risks.noises]
    if risks.seen_by:
        names = ", ".join(str(view.names[name]) for name in risks.seen_by)
        notes.append(Note(_("Risks being seen by: {names}.", names=names), palette.RED))
    return notes


def _left_undone(view: View, order: Order) -> list[Objective]:
    """If the last commando would lose the game by leaving."""
    if not isinstance(order, Leave) or not (after := foresee(view, order).after):
        return []
    judged = verdict(table := sandbox(after))
    if not (judged and judged.ending is Ending.NO_COMMANDO_LEFT):
        return []
    return [goal for goal in view.scenario.objectives if progress(table, goal) is not Progress.MET]


def rashness(view: View, order: Order) -> Iterator[str]:
    """What a player had better be asked about before he gives it."""
    for goal in forfeited(view, order):
        yield _(
            "No other bomb is left for this objective, so the mission will be lost: {name}.",
            name=terms.objective(view, goal),
        )
    for goal in _left_undone(view, order):
        yield _(
            "Nobody will be left for this objective, so the mission will be lost: {name}.",
            name=terms.objective(view, goal),
        )
    for danger in approaching_cones(view) if isinstance(order, End) else ():
        observer, target = (
            (danger.observer, danger.target) if isinstance(danger, Spotted) else (danger.figure, danger.into)
        )
        yield _(
            "On his next move, {name} will find: {target}.",
            name=view.names[observer],
            target=view.names.get(target) or _("bomb"),
        )
