"""The organiser's commands."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from commandos.cli.arguments import SEED_HELP, AsJson, ByBots, Evil, Good, Orders, refusing, with_armies
from commandos.cli.outputs import check_out
from commandos.cli.terminal import print_json, print_log, say
from commandos.engine.errors import BadFile, Fault, Refusal
from commandos.engine.i18n import _, labelled
from commandos.engine.parsing import fold, printable
from commandos.games.match.rules.victory import sum_up
from commandos.games.match.scenario import Aim, Secondaries
from commandos.storage.files import read_text, write_safely
from commandos.tournament import entries, organiser, printouts, results
from commandos.tournament.records import MOST_ROUNDS, Game, Round, Tournament
from commandos.tournament.saving import TournamentFile

Save = Annotated[Path, typer.Argument(metavar="SAVE", help=_("The tournament’s save."))]
Name = Annotated[str, typer.Argument(metavar="PLAYER")]
Number = Annotated[int | None, typer.Option("--round", help=_("A round other than the latest."))]
Told = Annotated[str, typer.Argument(metavar="FACTS", help=_(results.USAGE))]

app = typer.Typer(help=_("Run a tournament as its organiser."), no_args_is_help=True, rich_markup_mode=None)


@contextmanager
def _changing(save: Path) -> Iterator[Tournament]:
    with refusing(save), TournamentFile.open(save).changing() as tournament:
        yield tournament


def _print_round(tournament: Tournament, played: Round, as_json: bool = False) -> None:
    if as_json:
        print_json(printouts.round_json(tournament, played))
    else:
        say(printouts.as_text(printouts.round_title(tournament, played), printouts.pairings(tournament, played)))


def _print_result(tournament: Tournament, played: Round, game: Game) -> None:
    for name, score in zip(game.names, tournament.scores(played.aim, game.result) if game.result else (), strict=False):
        say(labelled(name, f"{score.points} ({sum_up(score)})"))


def _latest_game(tournament: Tournament, player: str) -> Game:
    return organiser.game_of(organiser.round_numbered(tournament), organiser.player(tournament, player).name)


def _is_csv(path: Path) -> bool:
    return path.suffix.lower() == ".csv"


def _print_count(tournament: Tournament) -> None:
    say(_("Players present: {count}.", count=len(tournament.present)))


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
    for remark in listed.remarks:
        say(Fault(str(players), None, remark), error=True)
    _print_count(tournament)


@app.command(help=_("Enter a latecomer for the next round, or bring back one who had left."))
def enter(
    save: Save,
    player: Name,
    club: Annotated[str, typer.Option(help=_("His club."))] = "",
    side: Annotated[str, typer.Option(metavar="good|evil", help=_("His army’s side."))] = "",
) -> None:
    with _changing(save) as tournament:
        if known := next(
            (each for each in tournament.players if each.dropped and fold(each.name) == fold(player)), None
        ):
            known.dropped = False
        else:
            tournament.players.append(entries.entrant(player, club, side, tournament.players))
    _print_count(tournament)


@app.command(help=_("Correct a player’s name, club or side. His games follow him."))
def amend(
    save: Save,
    player: Name,
    name: Annotated[str | None, typer.Option(help=_("His name."))] = None,
    club: Annotated[str | None, typer.Option(help=_("His club."))] = None,
    side: Annotated[str | None, typer.Option(metavar="good|evil", help=_("His army’s side."))] = None,
) -> None:
    with _changing(save) as tournament:
        old = organiser.player(tournament, player)
        club, side = old.club if club is None else club, old.side or "" if side is None else side
        organiser.amend(tournament, old, name or old.name, club, side)
    _print_count(tournament)


@app.command(help=_("Let a player leave. He keeps his points, and concedes a game that he has not finished."))
def drop(save: Save, player: Name) -> None:
    with _changing(save) as tournament:
        organiser.drop(tournament, organiser.player(tournament, player))
    _print_count(tournament)


@app.command(help=_("Pair the next round, and print it."))
def pair(save: Save, as_json: AsJson = False) -> None:
    with _changing(save) as tournament:
        organiser.pair(tournament)
    _print_round(tournament, tournament.rounds[-1], as_json)


@app.command(help=_("Take back the pairings of a round in which no game has begun."))
def unpair(save: Save) -> None:
    with _changing(save) as tournament:
        organiser.unpair(tournament)
    say(printouts.progress(tournament))


@app.command(help=_("Print a round’s pairings and results."))
def pairings(save: Save, number: Number = None, as_json: AsJson = False) -> None:
    tournament = TournamentFile.open(save).tournament
    with refusing(save):
        _print_round(tournament, organiser.round_numbered(tournament, number), as_json)


@app.command(help=_("Type in a game by its facts, one player’s at a time. Its points are worked out."))
def result(
    save: Save,
    one: Told,
    other: Told,
    number: Number = None,
    correct: Annotated[bool, typer.Option("--correct", help=_("Replace the result that it has."))] = False,
) -> None:
    with _changing(save) as tournament:
        played, parts = organiser.round_numbered(tournament, number), [each.rpartition(":") for each in (one, other)]
        if not all(colon for _name, colon, _facts in parts):
            raise Refusal(_("Something is missing. Write it like this: {usage}", usage=_(results.USAGE)))
        told = {
            organiser.player(tournament, name).name: results.read_facts(facts, name.strip())
            for name, _colon, facts in parts
        }
        if set(told) != set((game := organiser.game_of(played, next(iter(told)))).names):
            raise Refusal(
                _(
                    "Table {table} is {good} against {evil}. Name them both.",
                    table=game.table,
                    good=game.good,
                    evil=game.evil,
                )
            )
        if (game.result or game.board) and not correct:
            raise Refusal(
                _("Table {table} has a result, or a game in play. Add --correct to replace it.", table=game.table)
            )
        organiser.record(played, game, (told[game.good], told[game.evil]))
    _print_result(tournament, played, game)


@app.command(help=_("Clear a player’s result, or his game in play, in the latest round."))
def clear(save: Save, player: Name) -> None:
    with _changing(save) as tournament:
        organiser.clear(tournament, _latest_game(tournament, player))
    _print_round(tournament, tournament.rounds[-1])


@app.command(help=_("Play a player’s game from an orders file, or by the bots. “play SAVE” does so on the board."))
def game(
    save: Save, player: Name, orders: Orders = None, bots: ByBots = False, good: Good = None, evil: Evil = None
) -> None:
    from commandos.bots.play import play_out

    with _changing(save) as tournament:
        due = _latest_game(tournament, player)
        match = organiser.match_of(tournament, tournament.rounds[-1], due)
        if not (orders or bots):
            raise Refusal(_("Give --orders, --bots or both."))
        match = with_armies(match, match.state.dice.seed, {"good": good, "evil": evil})
        if orders:
            match.play(read_text(orders), str(orders))
        organiser.keep(due, play_out(match) if bots else match)
    print_log(match)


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
