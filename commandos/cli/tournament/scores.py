"""Games, their results, and bonus and penalty points."""

from typing import Annotated

import typer

from commandos.cli.arguments import ByBots, Evil, Good, Orders, with_armies
from commandos.cli.terminal import print_log, say
from commandos.cli.tournament.common import Name, Number, Save, changing, print_round
from commandos.engine.errors import Refusal
from commandos.engine.i18n import _, labelled
from commandos.games.match.rules.victory import sum_up
from commandos.storage.files import read_text
from commandos.tournament import awards, organiser, results
from commandos.tournament.records import Game, Player, Round, Tournament

Told = Annotated[str, typer.Argument(metavar="FACTS", help=_(results.USAGE))]
_SIGNED = {"ignore_unknown_options": True}  # or -3 would be taken for an option

app = typer.Typer()


def _print_result(tournament: Tournament, played: Round, game: Game) -> None:
    for name, score in zip(game.names, tournament.scores(played.aim, game.result) if game.result else (), strict=False):
        say(labelled(name, f"{score.points} ({sum_up(score)})"))


def _latest_game(tournament: Tournament, player: str) -> Game:
    return organiser.game_of(organiser.round_numbered(tournament), organiser.player(tournament, player).name)


def _print_awards(player: Player) -> None:
    say(labelled(player.name, awards.listed(player.awards) or _("no bonus or penalty")))


@app.command(help=_("Type in a game by its facts, one player’s at a time. Its points are worked out."))
def result(
    save: Save,
    one: Told,
    other: Told,
    number: Number = None,
    correct: Annotated[bool, typer.Option("--correct", help=_("Replace the result that it has."))] = False,
) -> None:
    with changing(save) as tournament:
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
    with changing(save) as tournament:
        organiser.clear(tournament, _latest_game(tournament, player))
    print_round(tournament, tournament.rounds[-1])


@app.command(help=_("Play a player’s game from an orders file, or by the bots. “play SAVE” does so on the board."))
def game(
    save: Save, player: Name, orders: Orders = None, bots: ByBots = False, good: Good = None, evil: Evil = None
) -> None:
    from commandos.bots.play import play_out

    with changing(save) as tournament:
        due = _latest_game(tournament, player)
        match = organiser.match_of(tournament, tournament.rounds[-1], due)
        if not (orders or bots):
            raise Refusal(_("Give --orders, --bots or both."))
        match = with_armies(match, match.state.dice.seed, {"good": good, "evil": evil})
        if orders:
            match.play(read_text(orders), str(orders))
        organiser.keep(due, play_out(match) if bots else match)
    print_log(match)


@app.command(help=_("Give a player bonus points, or a penalty such as -3."), context_settings=_SIGNED)
def award(
    save: Save,
    player: Name,
    points: Annotated[str, typer.Argument(metavar="POINTS")],
    why: Annotated[str, typer.Option(metavar="TEXT", help=_("The reason, which the standings show."))] = "",
) -> None:
    with changing(save) as tournament:
        awards.give(awarded := organiser.player(tournament, player), awards.read(points, why))
    _print_awards(awarded)


@app.command(help=_("Remove a player’s bonus or penalty. If he has several, say which."), context_settings=_SIGNED)
def unaward(
    save: Save,
    player: Name,
    points: Annotated[str | None, typer.Argument(metavar="[POINTS]")] = None,
    why: Annotated[str | None, typer.Option(metavar="TEXT", help=_("The reason, which the standings show."))] = None,
) -> None:
    with changing(save) as tournament:
        awarded = organiser.player(tournament, player)
        awards.remove(awarded, awards.find(awarded, points, why))
    _print_awards(awarded)
