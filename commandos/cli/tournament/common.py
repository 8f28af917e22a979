"""What the organiser's commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from commandos.cli.arguments import refusing
from commandos.cli.terminal import print_json, say
from commandos.engine.errors import Fault
from commandos.engine.i18n import _
from commandos.tournament import printouts
from commandos.tournament.records import Round, Tournament
from commandos.tournament.saving import TournamentFile

Save = Annotated[Path, typer.Argument(metavar="SAVE", help=_("The tournament’s save."))]
Name = Annotated[str, typer.Argument(metavar="PLAYER")]
Number = Annotated[int | None, typer.Option("--round", help=_("A round other than the latest."))]


@contextmanager
def changing(save: Path) -> Iterator[Tournament]:
    with refusing(save), TournamentFile.open(save).changing() as tournament:
        yield tournament


def print_round(tournament: Tournament, played: Round, as_json: bool = False) -> None:
    if as_json:
        print_json(printouts.round_json(tournament, played))
    else:
        say(printouts.as_text(printouts.round_title(tournament, played), printouts.pairings(tournament, played)))


def warn(file: Path, lines: list[str]) -> None:
    for line in lines:
        say(Fault(str(file), None, line), error=True)
