"""The sentries' side on paper: their briefing, their duties, and their scripts."""

from attrs import evolve

from commandos.engine.i18n import Text, _
from commandos.games.mission.rules import duties
from commandos.games.mission.sentries.script import MAIN, Script
from commandos.games.mission.table import Table
from commandos.games.mission.text.scripts import ScriptWords
from commandos.games.mission.view import View
from commandos.storage.html_pages import Paragraph, Part


def paragraphs(text: Text) -> list[Paragraph]:
    return [Paragraph(line) for line in str(text).split("\n") if line.strip()]


def defence_parts(table: Table) -> list[Part]:
    """The limits are judged on the patrols as they set out, so they are listed only before the game begins."""
    owed = (
        [each.label for each in duties.checklist(table)]
        if table.in_set_up and table.groups
        else [duties.duty_label(table, each) for each in table.scenario.duties]
    )
    return [
        Part(_("The sentries’ briefing"), paragraphs(table.scenario.defence.briefing)),
        Part(_("Duties"), [*map(Paragraph, owed)]),
    ]


def script_headings() -> tuple[str, str, str]:
    return _("Patrol"), _("Other routes"), _("Standing orders")


def script_cells(view: View, script: Script) -> tuple[str, str, str]:
    shown = ScriptWords(view.scenario, view.group_names).shown
    return (
        shown(script.route(MAIN)) or _("Stands still"),
        shown(Script(routes=script.routes)),
        shown(evolve(script, steps=(), routes=())),
    )
