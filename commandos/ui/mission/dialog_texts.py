"""What the dialogs say: the briefing, the objectives, the curtain and what was missed behind it."""

from collections.abc import Sequence

from commandos.engine.events import Event, narrate
from commandos.engine.i18n import _
from commandos.engine.log import Tone
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.text import terms
from commandos.games.mission.view import View
from commandos.ui.art.emblems import Emblem
from commandos.ui.mission.sidebar import PROGRESS
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, story, title
from commandos.ui.toolkit.widgets import Button


def aims(view: View) -> list[DialogRow]:
    scenario = view.scenario
    listed = [
        DialogRow(terms.objective(view, goal), bullet=PROGRESS[state])
        for goal, state in zip(scenario.objectives, view.progress, strict=True)
    ]
    listed += [
        DialogRow(_("Defeat if: {what}", what=terms.objective(view, each)), bullet=(Emblem.SKULL, palette.RED))
        for each in scenario.defeats
    ]
    if listed and scenario.rounds and not view.clock.verdict:
        listed.append(DialogRow(_("By the end of round {round}.", round=scenario.rounds), 14, palette.FADED))
    return [heading(_("Objectives")), *listed] if listed else []


def briefing(view: View, stakes: list[str], choices: list[Button]) -> Dialog:
    tips = (
        _("A sentry sees a standing commando anywhere in his cone, and a prone one only in its solid part."),
        _(
            "A calm group is in Patrouille. Each noise gives it an alarm point, and makes it Attentif: it runs its round. At four points, or if it sees anything, it is in Alerte and hunts you."
        ),
        _(
            "Click a figure, then the table: you are shown what will happen before you click. Distances are in inches (″)."
        ),
    )
    body = [*story(view.scenario.briefing), *aims(view)]
    if stakes:
        body += [heading(_("At stake")), *map(DialogRow, stakes)]
    body += [heading(_("How to play")), *(DialogRow(tip, 14) for tip in tips)]
    if options := terms.options(view.scenario.rules):
        body += [heading(_("Options")), *(DialogRow(option, 14) for option in options)]
    return Dialog([title(str(view.scenario.name))], body, choices, width=760)


def curtain(side: Side, player: str, choices: list[Button]) -> Dialog:
    colour = palette.shade(palette.SIDES[side], 1.5)
    turn = _("The commandos’ turn") if side is Side.PROTAGONIST else _("The sentries’ turn")
    note = _("Pass the screen to {player}.", player=player) if player else _("Pass the screen to their player.")
    return Dialog(
        [title(turn, colour), DialogRow(note, 17)], [], choices, colour, width=520, opaque=True, escapable=False
    )


def recap(view: View, noticed: Sequence[Event], choices: list[Button]) -> Dialog | None:
    lines = [
        line for event in noticed if (line := narrate(event, view)) and line.tone not in (Tone.QUIET, Tone.HEADING)
    ]
    return (
        Dialog(
            [title(_("What your side noticed"))],
            [DialogRow(line.text, 14, palette.TONES[line.tone]) for line in lines],
            choices,
        )
        if lines
        else None
    )
