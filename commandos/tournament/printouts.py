"""The standings and the pairings: as rows, and from those as text, CSV, JSON and a page to print."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from commandos.engine.i18n import _, in_both, labelled, language, number
from commandos.games.match.scoring import Grade
from commandos.games.match.text import terms
from commandos.storage.html_pages import Paragraph, Part, page
from commandos.tournament import awards
from commandos.tournament.records import BYE, Game, Player, Round, Tournament
from commandos.tournament.standings import standings

Rows = list[Sequence[object]]  # the headings first


def progress(tournament: Tournament) -> str:
    if tournament.finished:
        return _("Final standings")
    if not tournament.rounds:
        return _("Before the first round")
    return _("Round {number} of {last}", number=len(tournament.rounds), last=tournament.length)


def round_title(tournament: Tournament, played: Round) -> str:
    count = next(n for n, each in enumerate(tournament.rounds, 1) if each is played)
    return labelled(_("Round {number}", number=count), _(terms.AIMS[played.aim]))


def points(tournament: Tournament, played: Round, game: Game) -> str:
    assert game.result
    return " – ".join(str(each.points) for each in tournament.scores(played.aim, game.result))


def score(tournament: Tournament, played: Round, game: Game) -> str:
    if not game.result:
        return _("in play") if game.board else ""
    both = points(tournament, played, game)
    return _("{score} (conceded)", score=both) if any(each.conceded for each in game.result) else both


def tie_breaks() -> str:
    return _(
        "Ties are broken by the opponents’ mean points per round, by points killed less points lost, by the game between two players, and by lot."
    )


def listed_name(player: Player) -> str:
    return _("{name} (left)", name=player.name) if player.dropped else player.name


def ranking(tournament: Tournament) -> Rows:
    """The awards have their two columns only if there are any."""
    rounds, awarded = range(1, len(tournament.rounds) + 1), any(each.awards for each in tournament.players)
    head = (
        _("Rank"),
        _("Name"),
        _("Club"),
        _("Points"),
        *(_("R{round}", round=n) for n in rounds),
        *(_("Bonus"), _("Reasons")) * awarded,
        _("Opponents"),
        _("Killed − lost"),
    )
    return [
        head,
        *(
            (
                rank,
                listed_name(each.player),
                each.player.club,
                each.points,
                *(each.scores.get(n, "") for n in rounds),
                *(each.player.bonus if each.player.awards else "", awards.listed(each.player.awards)) * awarded,
                number(float(each.opposition), 2),
                each.margin,
            )
            for rank, each in enumerate(standings(tournament), 1)
        ),
    ]


def pairings(tournament: Tournament, played: Round) -> Rows:
    games = [(each.table, *each.names, score(tournament, played, each)) for each in played.games]
    return [
        (_("Table"), _("Good"), _("Evil"), _("Result")),
        *games,
        *[(_("Bye"), played.bye, "", BYE)] * bool(played.bye),
    ]


def as_text(title: str, rows: Rows) -> str:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join(str(cell).ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows
    )
    return "\n".join((title, *lines))


def as_csv(rows: Rows) -> bytes:
    """As the language's spreadsheets open it. A name that would be taken for a formula gets an apostrophe."""
    writer = csv.writer(text := io.StringIO(), delimiter=";" if language() == "fr" else ",")
    writer.writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@")) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def is_a_ranking(text: str) -> bool:
    """Whether a CSV file is one of ours, in either language."""
    last = in_both(lambda: _("Killed − lost"))
    return text.partition("\n")[0].rstrip().endswith((last.fr, last.en))


def as_html(tournament: Tournament) -> bytes:
    """The latest round comes first, since that is what players look for on the wall."""
    rounds = [
        Part(round_title(tournament, each), table=pairings(tournament, each)) for each in reversed(tournament.rounds)
    ]
    ranked = Part(_("Standings"), [Paragraph(tie_breaks())], ranking(tournament), wide=True)
    parts = [ranked, *rounds] if tournament.finished else [*rounds[:1], ranked, *rounds[1:]]
    return page(tournament.name, progress(tournament), parts).encode()


def ranking_json(tournament: Tournament) -> list[dict[str, Any]]:
    return [
        {
            "name": each.player.name,
            "points": each.points,
            "rank": rank,
            "club": each.player.club,
            "army": each.player.army,
            "side": each.player.side,
            "dropped": each.player.dropped,
            "rounds": [each.scores.get(n) for n in range(1, len(tournament.rounds) + 1)],
            "bonus": each.player.bonus,
            "awards": [{"points": award.points, "why": award.why} for award in each.player.awards],
            "wins": each.count(Grade.MAJOR_WIN, Grade.MINOR_WIN),
            "draws": each.count(Grade.DRAW),
            "losses": each.count(Grade.MAJOR_LOSS, Grade.MINOR_LOSS),
            "byes": each.byes,
            "opponents": round(float(each.opposition), 4),
            "margin": each.margin,
        }
        for rank, each in enumerate(standings(tournament), 1)
    ]


def round_json(tournament: Tournament, played: Round) -> dict[str, Any]:
    games = [
        {
            "table": each.table,
            "good": each.good,
            "evil": each.evil,
            "points": [score.points for score in tournament.scores(played.aim, each.result)] if each.result else None,
        }
        for each in played.games
    ]
    return {"round": tournament.rounds.index(played) + 1, "aim": played.aim, "games": games, "bye": played.bye or None}
