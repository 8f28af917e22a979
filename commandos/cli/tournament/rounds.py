"""A round's pairings, its scenario and its clock."""

import time
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

import typer

from commandos.cli.arguments import AsJson, refusing
from commandos.cli.terminal import say
from commandos.cli.tournament.common import Name, Number, Save, changing, print_round, warn
from commandos.engine.errors import Refusal
from commandos.engine.i18n import _, labelled
from commandos.games.match.text.terms import AIMS
from commandos.tournament import clock, organiser, printouts, reseating, schedule
from commandos.tournament.saving import TournamentFile

app = typer.Typer()


class Press(StrEnum):
    START = auto()
    PAUSE = auto()
    RESET = auto()


def _print_reseating(save: Path, done: reseating.Reseating) -> None:
    warn(save, done.losses + done.repeats)
    for line in done.changes:
        say(line)


@app.command(help=_("Pair the next round, and print it."))
def pair(save: Save, as_json: AsJson = False) -> None:
    with changing(save) as tournament:
        organiser.pair(tournament)
    print_round(tournament, tournament.rounds[-1], as_json)


@app.command(help=_("Take back the pairings of a round in which no game has begun."))
def unpair(save: Save) -> None:
    with changing(save) as tournament:
        organiser.unpair(tournament)
    say(printouts.progress(tournament))


@app.command(help=_("Exchange two players’ places in the latest round. One of them may have the bye."))
def swap(
    save: Save,
    one: Name,
    other: Name,
    force: Annotated[bool, typer.Option("--force", help=_("Clear their results, or their games in play."))] = False,
) -> None:
    with changing(save) as tournament:
        swapped = reseating.swap(tournament, one, other)
        if swapped.losses and not force:
            raise Refusal(" ".join([*swapped.losses, _("Add --force to swap them all the same.")]))
        swapped.apply(tournament)
    _print_reseating(save, swapped)


@app.command(help=_("Seat those whom the latest round leaves with no opponent, after a departure or a late arrival."))
def mend(
    save: Save,
    avoid_rematch: Annotated[
        bool,
        typer.Option("--avoid-rematch", help=_("Change one more table, if that avoids a rematch or a second bye.")),
    ] = False,
) -> None:
    with changing(save) as tournament:
        mended = (avoid_rematch and reseating.mend_wider(tournament)) or reseating.mend(tournament)
        mended.apply(tournament)
    _print_reseating(save, mended)


@app.command(help=_("Print a round’s pairings and results."))
def pairings(save: Save, number: Number = None, as_json: AsJson = False) -> None:
    tournament = TournamentFile.open(save).tournament
    with refusing(save):
        print_round(tournament, organiser.round_numbered(tournament, number), as_json)


@app.command(help=_("Print each round’s scenario, or set their order from the first round on."))
def scenarios(
    save: Save,
    order: Annotated[
        list[str] | None, typer.Argument(metavar="[SCENARIO]...", help=_("Each by its number, its id or its name."))
    ] = None,
) -> None:
    if order:
        with changing(save) as tournament:
            schedule.set_order(tournament, schedule.read(order))
    tournament = TournamentFile.open(save).tournament
    for number, aim in enumerate(schedule.aims(tournament), 1):
        say(labelled(_("Round {number}", number=number), _(AIMS[aim])))


@app.command("clock", help=_("Start, pause or reset the round’s clock, and print the time that is left."))
def round_clock(
    save: Save,
    press: Annotated[Press | None, typer.Argument(metavar="[start|pause|reset]")] = None,
    add: Annotated[int, typer.Option(metavar="MINUTES", help=_("Add time to this round, or take some off."))] = 0,
    minutes: Annotated[
        int | None,
        typer.Option(min=1, max=clock.MOST_MINUTES, help=_("The length of each round whose clock has yet to start.")),
    ] = None,
) -> None:
    if press or add or minutes:
        with changing(save) as tournament:
            tournament.minutes = minutes or tournament.minutes
            if press is Press.RESET:
                clock.reset(tournament)
            elif press:
                (clock.start if press is Press.START else clock.pause)(tournament, time.time())
            if add:
                clock.add(tournament, add, time.time())
    reading = clock.read(TournamentFile.open(save).tournament, time.time())
    say(f"{reading.digits} · {_(clock.STATES[reading.state])}")
