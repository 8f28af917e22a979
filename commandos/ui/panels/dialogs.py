"""What the sheets say: the briefing, the verdict, the rules, the keys and the curtain."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from commandos.core.game import Event
from commandos.core.language import _, language
from commandos.core.log import Tone
from commandos.core.resources import rules_page
from commandos.mission.scenario import Side
from commandos.mission.view import View
from commandos.mission.wording import terms
from commandos.mission.wording.narration import narrate
from commandos.ui import palette
from commandos.ui.art.emblems import Emblem
from commandos.ui.panels.keys import KEYS
from commandos.ui.panels.sheet import Passage, Sheet, heading, story, title
from commandos.ui.panels.sidebar import PROGRESS
from commandos.ui.widgets import Button


def aims(view: View) -> list[Passage]:
    scenario = view.scenario
    listed = [
        Passage(terms.objective(view, goal), bullet=PROGRESS[state])
        for goal, state in zip(scenario.objectives, view.progress, strict=True)
    ]
    listed += [
        Passage(_("Defeat if: {what}", what=terms.objective(view, each)), bullet=(Emblem.SKULL, palette.RED))
        for each in scenario.defeats
    ]
    if listed and scenario.rounds and not view.clock.verdict:
        listed.append(Passage(_("By the end of round {round}.", round=scenario.rounds), 14, palette.FADED))
    return [heading(_("Objectives")), *listed] if listed else []


def briefing(view: View, stakes: list[str], choices: list[Button]) -> Sheet:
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
        body += [heading(_("At stake")), *map(Passage, stakes)]
    body += [heading(_("How to play")), *(Passage(tip, 14) for tip in tips)]
    if options := terms.options(view.scenario.rules):
        body += [heading(_("Options")), *(Passage(option, 14) for option in options)]
    return Sheet([title(str(view.scenario.name))], body, choices, width=760)


def verdict(view: View, choices: list[Button]) -> Sheet:
    result = view.clock.verdict
    assert result
    colour = palette.shade(palette.SIDES[result.winner], 1.5)
    head = [title(terms.winner(result), colour), Passage(terms.ending(view, result), 17)]
    return Sheet(
        head, [*aims(view), Passage(terms.tally(view), 14, palette.FADED, space_before=14)], choices, colour, width=760
    )


def curtain(side: Side, player: str, choices: list[Button]) -> Sheet:
    colour = palette.shade(palette.SIDES[side], 1.5)
    turn = _("The commandos’ turn") if side is Side.PROTAGONIST else _("The sentries’ turn")
    note = _("Pass the screen to {player}.", player=player) if player else _("Pass the screen to their player.")
    return Sheet([title(turn, colour), Passage(note, 17)], [], choices, colour, width=520, opaque=True, escapable=False)


def recap(view: View, noticed: Sequence[Event], choices: list[Button]) -> Sheet | None:
    lines = [
        line for event in noticed if (line := narrate(event, view)) and line.tone not in (Tone.QUIET, Tone.HEADING)
    ]
    return (
        Sheet(
            [title(_("What your side noticed"))],
            [Passage(line.text, 14, palette.TONES[line.tone]) for line in lines],
            choices,
        )
        if lines
        else None
    )


def keys(choices: list[Button], kind: str = "") -> Sheet:
    return Sheet(
        [title(_("Controls"))], [Passage(_(key), 14, bold=True, cells=(_(does),)) for key, does in KEYS[kind]], choices
    )


def rules(choices: list[Button], kind: str = "") -> Sheet:
    first, *body = _rules(language(), kind)
    return Sheet([title(first.text)], body, choices, width=900)


@cache
def _rules(code: str, kind: str) -> list[Passage]:
    return list(_passages(rules_page(code, kind).read_text(encoding="utf-8")))


def _passages(markdown: str) -> Iterator[Passage]:
    """Headings, paragraphs, bullets and tables: all that the rules pages use."""
    markdown = re.sub(r"\*\*(Ours|Maison)\*\*", r"[\1]", markdown)  # the window has no bold within a line
    plain = re.sub(r"\*\*|`|\[([^\]]*)\]\([^)]*\)", lambda found: found[1] or "", markdown)
    for block in re.split(r"\n\s*\n|\n(?=- |#)", plain.strip()):
        text = " ".join(block.split("\n")).replace("   ", " ")
        if block.startswith("|"):
            header, _rule, *rows = (
                [cell.strip() for cell in line.strip("| ").split("|")] for line in block.split("\n")
            )
            yield Passage(
                header[0] or " ", 13, palette.BRASS, space_before=8, cells=tuple(header[1:]), first_column=0.36
            )
            yield from (Passage(row[0] or " ", 13, cells=tuple(row[1:]), first_column=0.36) for row in rows)
        elif block.startswith("#"):
            yield Passage(text.lstrip("# "), 19, palette.BRASS, bold=True, space_before=14)
        elif block.startswith("- "):
            yield Passage(text[2:], 14, bullet=(Emblem.RING, palette.EDGE))
        else:
            yield Passage(text, 14, space_before=7)
