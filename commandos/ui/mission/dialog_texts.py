"""What the dialogs say: each side's briefing, the objectives, the curtain and what was missed behind it."""

from collections.abc import Sequence

from attrs import evolve

from commandos.engine.events import Event, narrate
from commandos.engine.i18n import N_, _
from commandos.engine.log import Tone
from commandos.games.mission.rules import duties
from commandos.games.mission.scenario.schema import Options, Side
from commandos.games.mission.text import terms
from commandos.games.mission.view import View, sandbox
from commandos.ui.art.emblems import Emblem
from commandos.ui.mission.sidebar import PROGRESS
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, story, title
from commandos.ui.toolkit.widgets import Button


def aims(view: View, label: str = "") -> list[DialogRow]:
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
    return [heading(label or _("Objectives")), *listed] if listed else []


_COMMANDOS_TIPS = (
    N_("A sentry sees a standing commando anywhere in his cone, and a prone one only in its solid part."),
    N_(
        "Each noise gives a group an alarm point, and makes it Attentif. Seeing a commando or a body puts it in Alerte."
    ),
    N_("Click a figure, then the table: you are shown what will happen before you click. Distances are in inches (″)."),
)


def _for_the_sentries(view: View) -> list[DialogRow]:
    table, scenario = sandbox(view), view.scenario
    owed = [DialogRow(duties.duty_label(table, each), bullet=(Emblem.EYE, palette.BRASS)) for each in scenario.duties]
    if scenario.limits != scenario.limits.as_written():
        limits = _(
            "There are also limits on where your sentries may keep. They are ticked off as you draw the defence."
        )
        owed.append(DialogRow(limits, 14, palette.FADED))
    return [
        *story(scenario.defence.briefing or scenario.briefing),
        *[heading(_("Your duties"))] * bool(owed),
        *owed,
        *aims(view, _("What the commandos are after")),
    ]


def _sentries_tips(rules: Options) -> list[str]:
    tips = [_("Your groups follow their scripts by themselves. You move a group’s men only once it is in Alerte.")]
    if rules.captain:
        tips.append(_("Until then, click a group to give it one of the captain’s orders. Enter passes."))
    return tips


def briefing(view: View, side: Side, tabs: list[Button], stakes: list[str], choices: list[Button]) -> Dialog:
    rules = view.scenario.rules
    if side is Side.PROTAGONIST:
        body, tips = [*story(view.scenario.briefing), *aims(view)], [_(tip) for tip in _COMMANDOS_TIPS]
    else:
        body, tips = _for_the_sentries(view), _sentries_tips(rules)
    if stakes:
        body += [heading(_("At stake")), *map(DialogRow, stakes)]
    states = [DialogRow(_(meaning), 14, palette.STATES[state]) for state, meaning in terms.MEANINGS.items()]
    body += [heading(_("How to play")), *states, *(DialogRow(tip, 14) for tip in tips)]
    if options := terms.options(rules):
        body += [heading(_("Options")), *(DialogRow(option, 14) for option in options)]
    return Dialog([evolve(title(str(view.scenario.name)), controls=tabs)], body, choices, width=820, tall=bool(tabs))


def curtain(side: Side, player: str, every_round: bool, choices: list[Button]) -> Dialog:
    colour = palette.shade(palette.SIDES[side], 1.5)
    turn = _("The commandos’ turn") if side is Side.PROTAGONIST else _("The sentries’ turn")
    note = _("Pass the screen to {player}.", player=player) if player else _("Pass the screen to their player.")
    why = _("He is called every round, whether or not he has an order to give. So this curtain tells nothing.")
    body = [DialogRow(why, 13, palette.FADED, space_before=8)] * every_round
    return Dialog(
        [title(turn, colour), DialogRow(note, 17)], body, choices, colour, width=520, opaque=True, escapable=False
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
