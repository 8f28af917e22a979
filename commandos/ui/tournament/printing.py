"""All that the desk prints or exports."""

from collections.abc import Callable
from functools import partial

from commandos.engine.errors import why_not
from commandos.engine.i18n import _
from commandos.games.match.game import Match
from commandos.tournament import organiser, papers, printouts
from commandos.tournament.records import Tournament
from commandos.ui.exports.board_picture import table_picture
from commandos.ui.exports.export_buttons import store_export
from commandos.ui.exports.snapshot import encoded
from commandos.ui.toolkit.dialog import Dialog, DialogRow, title
from commandos.ui.toolkit.widgets import Button
from commandos.ui.tournament.base import BaseScreen

_PICTURE = (720, 720)


def _picture(match: Match) -> bytes:
    return encoded(table_picture(match, _PICTURE), "jpg")


def pictured_sheets(tournament: Tournament, number: int | None = None) -> bytes:
    return papers.sheets(tournament, number, _picture)


def dialog(screen: BaseScreen) -> Dialog:
    tournament = screen.tournament

    def store(what: str, suffix: str, content: bytes) -> None:
        store_export(screen, f"{what} - {tournament.name}", suffix, content)

    def slips() -> None:
        what = f"{_('Result slips')} {_('R{round}', round=len(tournament.rounds))}"
        store(what, ".html", papers.slips(tournament, tournament.rounds[-1]))

    def sheets() -> None:
        screen.send_for(_("Exporting…"), partial(store, _("Scenario sheets"), ".html"), pictured_sheets, tournament)

    def row(name: str, label: str, words: str, press: Callable[[], None], why: str | None = None) -> DialogRow:
        return DialogRow(words, 14, controls=[Button(name, label, press, why_not=why, width=190)], space_before=10)

    body = [
        row(
            "slips",
            _("Result slips"),
            _("One for each table of the latest round, three to a page."),
            slips,
            why_not(organiser.round_numbered, tournament),
        ),
        row("sheets", _("Scenario sheets"), _("A page for each scenario, with its table, rules and points."), sheets),
        row(
            "page",
            _("Page to print"),
            _("The standings and the pairings."),
            lambda: store(_("Standings"), ".html", printouts.as_html(tournament)),
        ),
        row(
            "csv",
            _("For a spreadsheet"),
            _("The standings, as a CSV file."),
            lambda: store(_("Standings"), ".csv", printouts.as_csv(printouts.ranking(tournament))),
        ),
    ]
    return Dialog([title(_("Print and export"))], body, [screen.closer()])
