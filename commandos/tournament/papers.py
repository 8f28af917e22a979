"""What is laid on the tables: result slips and scenario sheets, as pages to print."""

import re
from collections.abc import Callable

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _, language, ngettext
from commandos.engine.resources import rules_page
from commandos.games.match.game import Match
from commandos.games.match.scenario import KIND, PLAYERS, Aim
from commandos.games.match.scoring import POINTS, Grade, bonuses_of
from commandos.games.match.text import terms
from commandos.storage.html_pages import template
from commandos.tournament import organiser, printouts, results, schedule
from commandos.tournament.records import Round, Tournament


def slips(tournament: Tournament, played: Round) -> bytes:
    """Their lines are those of the desk's form, in its order."""
    page = template("tournament/slips.html").render(
        language=language(),
        title=_("Result slips"),
        tournament=tournament.name,
        round=printouts.round_title(tournament, played),
        sides=[terms.side_name(side) for side in PLAYERS],
        games=played.games,
        table=_("Table"),
        advice=_("Each player fills in his column, for his own army."),
        counts=[_(label) for label in results.counts(played.aim).values()],
        flags=[_(label) for label in results.FLAGS.values()],
        signature=_("Signature"),
    )
    return page.encode()


def _rules(aim: Aim) -> list[str]:
    """The points under its heading in the rulebook, but for those on an option that the desk does not have."""
    book = rules_page(language(), KIND).read_text(encoding="utf-8")
    section = book.partition(f"\n## {list(Aim).index(aim) + 1}. ")[2].partition("\n## ")[0]
    points = re.findall(r"^- (.*)", section, re.MULTILINE)
    return [each.replace("**", "") for each in points if not re.search(r"\(\w+_\w+\)", each)]


def _sheet(tournament: Tournament, aim: Aim, picture: Callable[[Match], bytes]) -> dict[str, object]:
    match = organiser.stock_match(tournament, aim, seed=1)
    rounds = [str(number) for number, each in enumerate(schedule.aims(tournament), 1) if each is aim]
    margins = _("Double the enemy’s score is a major win, as is 1 to 0. Any other lead is a minor one.")
    width, depth = match.scenario.size.xy
    return {
        "name": _(terms.AIMS[aim]),
        "facts": [
            tournament.name,
            ngettext("Round {numbers}", "Rounds {numbers}", len(rounds), numbers=", ".join(rounds)),
            _("{minutes} min", minutes=tournament.minutes),
            _("A table of {width} × {depth} cm", width=width, depth=depth),
        ],
        "briefing": match.scenario.briefing,
        "picture": picture(match),
        "rules": _rules(aim) + [margins] * (aim is Aim.GENERAL),  # whose rules only refer to the warg hunt's
        "points": [
            *((_(terms.GRADES[each]), POINTS[each]) for each in Grade),
            *((_(terms.BONUSES[each]), f"+{POINTS[each]}") for each in bonuses_of(aim, tournament.secondaries)),
        ],
    }


def sheets(tournament: Tournament, number: int | None, picture: Callable[[Match], bytes]) -> bytes:
    """One for each scenario that is played, or only that round's."""
    if number is not None and not 1 <= number <= tournament.length:
        raise Refusal(_("Name a round from 1 to {last}.", last=tournament.length))
    aims = [tournament.aim(number)] if number else dict.fromkeys(schedule.aims(tournament))
    page = template("tournament/sheets.html").render(
        language=language(),
        title=_("Scenario sheets"),
        sheets=[_sheet(tournament, aim, picture) for aim in aims],
        caption=_("An example of terrain and deployment."),
        rules=_("Rules"),
        points=_("Tournament points"),
        reminders=[
            _("An army is broken once it has lost half its figures, and quartered at three quarters."),
            _("When time is called, finish the turn that has begun."),
        ],
    )
    return page.encode()
