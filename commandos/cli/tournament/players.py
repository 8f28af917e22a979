"""Who takes part."""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from commandos.cli.arguments import SEED_HELP
from commandos.cli.terminal import say
from commandos.cli.tournament.common import Name, Save, changing, warn
from commandos.engine.errors import why_not
from commandos.engine.i18n import _
from commandos.engine.parsing import fold, printable
from commandos.games.match.scenario import Aim, Secondaries
from commandos.tournament import entries, organiser, reseating
from commandos.tournament.records import MOST_ROUNDS, Tournament
from commandos.tournament.saving import TournamentFile

app = typer.Typer()


def _print_count(tournament: Tournament) -> None:
    say(_("Players present: {count}.", count=len(tournament.present)))


def _suggest_mending(save: Path, tournament: Tournament) -> None:
    if tournament.in_play and not why_not(reseating.mend, tournament):
        warn(save, [_("This round is already paired. “tournament mend” seats those who are here.")])


@app.command(help=_("Start a tournament, with the players of a spreadsheet: CSV, xlsx or ods."))
def new(
    save: Save,
    players: Annotated[Path, typer.Argument(metavar="PLAYERS.csv")],
    name: Annotated[str | None, typer.Option(help=_("Its title. By default, the save’s name."))] = None,
    rounds: Annotated[int, typer.Option(min=1, max=MOST_ROUNDS, help=_("They play the four scenarios in turn."))] = len(
        Aim
    ),
    scenario_4_secondaries: Annotated[
        Secondaries,
        typer.Option(help=_("Whether the fourth scenario’s secondaries replace the usual ones, or add to them.")),
    ] = Secondaries.REPLACE,
    seed: Annotated[int | None, typer.Option(help=SEED_HELP)] = None,
) -> None:
    title, seed = printable(name or save.stem)[: entries.LONGEST_NAME], secrets.randbits(32) if seed is None else seed
    listed = entries.read_players(players)
    tournament = Tournament(title, seed, listed.players, length=rounds, secondaries=scenario_4_secondaries)
    TournamentFile(save, tournament).save()
    warn(players, listed.remarks)
    _print_count(tournament)


@app.command(help=_("Enter a latecomer for the next round, or bring back one who had left."))
def enter(
    save: Save,
    player: Name,
    club: Annotated[str, typer.Option(help=_("His club."))] = "",
    side: Annotated[str, typer.Option(metavar="good|evil", help=_("His army’s side."))] = "",
) -> None:
    with changing(save) as tournament:
        if known := next(
            (each for each in tournament.players if each.dropped and fold(each.name) == fold(player)), None
        ):
            known.dropped = False
        else:
            tournament.players.append(entries.entrant(player, club, side, tournament.players))
    _print_count(tournament)
    _suggest_mending(save, tournament)


@app.command(help=_("Correct a player’s name, club or side. His games follow him."))
def amend(
    save: Save,
    player: Name,
    name: Annotated[str | None, typer.Option(help=_("His name."))] = None,
    club: Annotated[str | None, typer.Option(help=_("His club."))] = None,
    side: Annotated[str | None, typer.Option(metavar="good|evil", help=_("His army’s side."))] = None,
) -> None:
    with changing(save) as tournament:
        old = organiser.player(tournament, player)
        club, side = old.club if club is None else club, old.side or "" if side is None else side
        organiser.amend(tournament, old, name or old.name, club, side)
    _print_count(tournament)


@app.command(help=_("Let a player leave. He keeps his points, and concedes a game that he has not finished."))
def drop(save: Save, player: Name) -> None:
    with changing(save) as tournament:
        organiser.drop(tournament, organiser.player(tournament, player))
    _print_count(tournament)
    _suggest_mending(save, tournament)
