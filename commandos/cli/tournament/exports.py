"""The standings, and the pages to print."""

from pathlib import Path
from typing import Annotated

import typer

from commandos.cli.arguments import AsJson, refusing
from commandos.cli.outputs import check_out
from commandos.cli.terminal import print_json, say
from commandos.cli.tournament.common import Number, Save
from commandos.engine.errors import BadFile
from commandos.engine.i18n import _
from commandos.storage.files import read_text, write_safely
from commandos.tournament import organiser, papers, printouts
from commandos.tournament.saving import TournamentFile

Page = Annotated[Path, typer.Argument(metavar="OUT.html")]

app = typer.Typer()


def _is_csv(path: Path) -> bool:
    return path.suffix.lower() == ".csv"


@app.command(help=_("Print the standings, or write them for a spreadsheet, or as a page with the pairings."))
def standings(
    save: Save,
    as_json: AsJson = False,
    out: Annotated[
        list[Path] | None, typer.Option(metavar="OUT.csv|OUT.html", help=_("Give it twice for both."))
    ] = None,
) -> None:
    tournament = TournamentFile.open(save).tournament
    for each in out or ():
        check_out(each, ".csv", ".html", ".htm")
        if _is_csv(each) and each.exists() and not printouts.is_a_ranking(read_text(each)):
            raise BadFile.of(each, _("This file holds something else. Choose another name."))
    for each in out or ():
        write_safely(
            each, printouts.as_csv(printouts.ranking(tournament)) if _is_csv(each) else printouts.as_html(tournament)
        )
    if as_json:
        print_json(printouts.ranking_json(tournament))
    elif not out:
        say(printouts.as_text(f"{tournament.name} · {printouts.progress(tournament)}", printouts.ranking(tournament)))


@app.command(help=_("Write a page of result slips to print, one for each table."))
def slips(save: Save, out: Page, number: Number = None) -> None:
    tournament = TournamentFile.open(save).tournament
    check_out(out, ".html", ".htm")
    with refusing(save):
        write_safely(out, papers.slips(tournament, organiser.round_numbered(tournament, number)))


@app.command(help=_("Write the scenario sheets to print, one for each scenario."))
def sheets(
    save: Save, out: Page, number: Annotated[int | None, typer.Option("--round", help=_("Only this round’s."))] = None
) -> None:
    from commandos.ui.tournament.printing import pictured_sheets

    tournament = TournamentFile.open(save).tournament
    check_out(out, ".html", ".htm")
    with refusing(save):
        write_safely(out, pictured_sheets(tournament, number))
