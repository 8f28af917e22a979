"""The organiser's commands."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

import typer

from commandos.cli.arguments import SEED_HELP, AsJson, ByBots, Evil, Good, Orders, refusing, with_armies
from commandos.cli.outputs import check_out
from commandos.cli.terminal import print_json, print_log, say
from commandos.engine.errors import BadFile, Fault, Refusal, why_not
from commandos.engine.i18n import _, labelled
from commandos.engine.parsing import fold, printable
from commandos.games.match.rules.victory import sum_up
from commandos.games.match.scenario import Aim, Secondaries
from commandos.games.match.text.terms import AIMS
from commandos.storage.files import read_text, write_safely
from commandos.tournament import awards, clock, entries, organiser, papers, printouts, reseating, results, schedule
from commandos.tournament.records import MOST_ROUNDS, Game, Player, Round, Tournament
from commandos.tournament.saving import TournamentFile

Save = Annotated[Path, typer.Argument(metavar="SAVE", help=_("The tournament’s save."))]
Name = Annotated[str, typer.Argument(metavar="PLAYER")]
Number = Annotated[int | None, typer.Option("--round", help=_("A round other than the latest."))]
Told = Annotated[str, typer.Argument(metavar="FACTS", help=_(results.USAGE))]
Page = Annotated[Path, typer.Argument(metavar="OUT.html")]
_SIGNED = {"ignore_unknown_options": True}  # or -3 would be taken for an option

app = typer.Typer(help=_("Run a tournament as its organiser."), no_args_is_help=True, rich_markup_mode=None)


class Press(StrEnum):
    START = auto()
    PAUSE = auto()
    RESET = auto()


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


def _warn(file: Path, lines: list[str]) -> None:
    for line in lines:
        say(Fault(str(file), None, line), error=True)


def _suggest_mending(save: Path, tournament: Tournament) -> None:
    if tournament.in_play and not why_not(reseating.mend, tournament):
        _warn(save, [_("This round is already paired. “tournament mend” seats those who are here.")])


def _print_reseating(save: Path, done: reseating.Reseating) -> None:
    _warn(save, done.losses + done.repeats)
    for line in done.changes:
        say(line)


def _print_awards(player: Player) -> None:
    say(labelled(player.name, awards.listed(player.awards) or _("no bonus or penalty")))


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
    _warn(players, listed.remarks)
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
    _suggest_mending(save, tournament)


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
    _suggest_mending(save, tournament)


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


@app.command(help=_("Exchange two players’ places in the latest round. One of them may have the bye."))
def swap(
    save: Save,
    one: Name,
    other: Name,
    force: Annotated[bool, typer.Option("--force", help=_("Clear their results, or their games in play."))] = False,
) -> None:
    with _changing(save) as tournament:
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
    with _changing(save) as tournament:
        mended = (avoid_rematch and reseating.mend_wider(tournament)) or reseating.mend(tournament)
        mended.apply(tournament)
    _print_reseating(save, mended)


@app.command(help=_("Give a player bonus points, or a penalty such as -3."), context_settings=_SIGNED)
def award(
    save: Save,
    player: Name,
    points: Annotated[str, typer.Argument(metavar="POINTS")],
    why: Annotated[str, typer.Option(metavar="TEXT", help=_("The reason, which the standings show."))] = "",
) -> None:
    with _changing(save) as tournament:
        awards.give(awarded := organiser.player(tournament, player), awards.read(points, why))
    _print_awards(awarded)


@app.command(help=_("Remove a player’s bonus or penalty. If he has several, say which."), context_settings=_SIGNED)
def unaward(
    save: Save,
    player: Name,
    points: Annotated[str | None, typer.Argument(metavar="[POINTS]")] = None,
    why: Annotated[str | None, typer.Option(metavar="TEXT", help=_("The reason, which the standings show."))] = None,
) -> None:
    with _changing(save) as tournament:
        awarded = organiser.player(tournament, player)
        awards.remove(awarded, awards.find(awarded, points, why))
    _print_awards(awarded)


@app.command(help=_("Print each round’s scenario, or set their order from the first round on."))
def scenarios(
    save: Save,
    order: Annotated[
        list[str] | None, typer.Argument(metavar="[SCENARIO]...", help=_("Each by its number, its id or its name."))
    ] = None,
) -> None:
    if order:
        with _changing(save) as tournament:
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
        with _changing(save) as tournament:
            tournament.minutes = minutes or tournament.minutes
            if press is Press.RESET:
                clock.reset(tournament)
            elif press:
                (clock.start if press is Press.START else clock.pause)(tournament, time.time())
            if add:
                clock.add(tournament, add, time.time())
    reading = clock.read(TournamentFile.open(save).tournament, time.time())
    say(f"{reading.digits} · {_(clock.STATES[reading.state])}")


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
