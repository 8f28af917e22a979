"""What will follow, in words: how long a spot stays safe, what would halt a course, who may hear a pebble."""

from collections.abc import Sequence

from commandos.engine.i18n import N_, _, ngettext
from commandos.engine.log import percent
from commandos.games.mission.intentions import Course
from commandos.games.mission.queries.courses import Snag, Stop, Trouble
from commandos.games.mission.queries.pebble_odds import Hearing
from commandos.games.mission.queries.safety import Doubt, Finding, Safety
from commandos.games.mission.view import View
from commandos.ui.mission.input.risk_notes import hearers
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note

_DOUBTS = {
    Doubt.FOG: N_("Where the patrols go next is unknown."),
    Doubt.ALERTE: N_("Nothing is sure while a group is in Alerte."),
    Doubt.CHECK: N_("In round {round}, a sentry’s check may raise the alarm."),
    Doubt.BOMB: N_("From round {round}, a bomb may change everything."),
    Doubt.BREATH: N_("In round {round}, a diver may run out of breath."),
    Doubt.DICE: N_("From round {round}, the dice decide."),
}
_TROUBLES = {
    Trouble.BARRED: N_("the way is barred"),
    Trouble.TESTED: N_("the way takes a die"),
    Trouble.HEARD: N_("{name} would hear"),
    Trouble.SEEN: N_("{name} is looking that way"),
    Trouble.FOUND: N_("{name} is about to look that way"),
}


def _finding(view: View, finding: Finding, own: bool, ahead: int) -> str:
    if not own:
        message = (
            N_("In round {round}, {name} will find: {target}.")
            if finding.surely
            else N_("In round {round}, {name} may find: {target}.")
        )
    elif ahead:
        message = (
            N_("Then seen by {name}, in round {round}.")
            if finding.surely
            else N_("Then perhaps seen by {name}, in round {round}.")
        )
    else:
        message = N_("Seen by {name} this round") if finding.surely else N_("Perhaps seen by {name} this round")
    return _(
        message, name=view.names[finding.sentry], target=view.names[finding.figure], round=view.clock.round + ahead
    )


def safety_notes(view: View, name: str, told: Safety) -> list[Note]:
    """The first says it in short. It is green only if he is safe through the sentries' coming turn."""
    notes, own = [], bool(told.finding and told.finding.figure == name)
    if not (told.finding or told.doubt) and view.clock.round + told.rounds > view.scenario.rounds > 0:
        notes.append(Note(_("Safe to the end of the mission"), palette.GOOD, bold=True))
    elif told.rounds and (told.finding or told.doubt):
        notes.append(
            Note(ngettext("Safe for {count} round", "Safe for {count} rounds", told.rounds), palette.GOOD, bold=True)
        )
    elif told.rounds:
        words = ngettext("Safe for {count} round at least", "Safe for {count} rounds at least", told.rounds)
        notes.append(Note(words, palette.GOOD, bold=True))
    colour = palette.FADED if told.rounds else palette.RED if own else palette.AMBER
    if told.finding:
        notes.append(Note(_finding(view, told.finding, own, told.rounds), colour, bold=own and not told.rounds))
    if told.doubt:
        notes.append(
            Note(
                _(_DOUBTS[told.doubt], round=view.clock.round + told.rounds),
                palette.FADED if told.rounds else palette.AMBER,
            )
        )
    if told.rounds > 1 and view.scenario.rules.captain:
        notes.append(Note(_("A captain’s order could change the later rounds."), palette.FADED))
    return notes


def snag_in_words(view: View, snag: Snag) -> str:
    return _(_TROUBLES[snag.trouble], name=view.names.get(snag.sentry, ""))


def course_notes(view: View, course: Course, stops: Sequence[Stop]) -> list[Note]:
    last = view.clock.round + len(stops)
    words = _("A course, which ends in round {round}", round=last)
    if course.picks:
        words = _("A course, which picks the lock in round {round}", round=last)
    elif course.takes:
        words = _("A course, which takes it in round {round}", round=last)
    notes = [Note(words if stops[-1].way[-1].within(0.1, course.goal) else _("A long course"), palette.BRASS)]
    for number, stop in enumerate(stops, view.clock.round + 1):
        if stop.snag:
            notes.append(
                Note(
                    _("It halts in round {round}: {why}.", round=number, why=snag_in_words(view, stop.snag)),
                    palette.AMBER,
                )
            )
    return notes


def pebble_notes(view: View, hearings: Sequence[Hearing]) -> list[Note]:
    notes = []
    for each in hearings[:3]:
        group, hears = view.group_names[each.group], percent(each.hears)
        if each.sees:
            words = _(
                "{group}: hears it {hears}, and would then see {target}.",
                group=group,
                hears=hears,
                target=view.names[each.sees],
            )
        elif each.is_alerted:
            words = _("{group}: hears it {hears}, and would then be in Alerte.", group=group, hears=hears)
        else:
            words = _(
                "{group}: hears it {hears}, comes to look {comes}.", group=group, hears=hears, comes=percent(each.comes)
            )
        notes.append(Note(words, palette.RED if each.is_alerted else palette.NOISE))
    return notes or [Note(_("Heard by: {groups}.", groups=hearers(view, ())), palette.FADED)]
