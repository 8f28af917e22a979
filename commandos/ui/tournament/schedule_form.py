"""The order of the scenarios, and the length of a round."""

from functools import partial

from commandos.engine.errors import why_not
from commandos.engine.i18n import _
from commandos.games.match.scenario import Aim
from commandos.games.match.text.terms import AIMS
from commandos.tournament import clock, schedule
from commandos.tournament.records import Tournament
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, title
from commandos.ui.toolkit.widgets import Button
from commandos.ui.tournament.base import BaseScreen

_STEP = 5  # minutes


def _lengthen(minutes: int, tournament: Tournament) -> None:
    tournament.minutes = min(clock.MOST_MINUTES, max(_STEP, tournament.minutes + minutes))


def _row(screen: BaseScreen, number: int, chosen: Aim) -> DialogRow:
    begun = why_not(schedule.check_open, screen.tournament, number)
    buttons = [
        Button(
            f"round_{number}_{aim}",
            _(AIMS[aim]),
            partial(screen.change, partial(schedule.set_round, number=number, aim=aim)),
            why_not=None if aim is chosen else begun,
            lit=aim is chosen,
        )
        for aim in Aim
    ]
    return DialogRow(_("Round {number}", number=number), controls=buttons, space_before=6)


def dialog(screen: BaseScreen) -> Dialog:
    tournament, aims = screen.tournament, schedule.aims(screen.tournament)
    steps = [
        Button(name, sign, partial(screen.change, partial(_lengthen, minutes)), width=40)
        for name, sign, minutes in (("shorter", "−", -_STEP), ("longer", "+", _STEP))
    ]
    left_out = ", ".join(_(AIMS[each]) for each in Aim if each not in aims)
    note = _("Not played: {names}.", names=left_out) if left_out else _("Every scenario is played.")
    head = [
        title(_("Scenarios")),
        DialogRow(_("A round lasts {minutes} minutes.", minutes=tournament.minutes), controls=steps, space_before=8),
        DialogRow(note, 13, palette.AMBER if left_out else palette.FADED),
    ]
    return Dialog(head, [_row(screen, n, aim) for n, aim in enumerate(aims, 1)], [screen.closer()], width=820)
