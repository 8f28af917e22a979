"""The dialog that tells what followed from a result or a correction."""

from collections.abc import Callable

from commandos.campaign.aftermath import Aftermath
from commandos.engine.i18n import _
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, title
from commandos.ui.toolkit.widgets import Button


def aftermath_dialog(told: Aftermath, go_on: Callable[[], None]) -> Dialog:
    body = []
    for section in told.sections:
        body += [heading(section.title)] * bool(section.title)
        for row in section.rows:
            body.append(DialogRow(row.text, 14, space_before=5))
            body += [DialogRow(detail, 13, palette.FADED, space_before=1) for detail in row.details]
    return Dialog(
        [title(told.title)], body, [Button("close", _("Continue"), go_on, key="return", main=True)], width=760
    )
