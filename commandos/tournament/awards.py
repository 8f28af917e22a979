"""Bonus and penalty points, which the organiser gives by hand."""

import re
from collections.abc import Iterable

from commandos.engine.errors import Refusal, quote
from commandos.engine.i18n import _
from commandos.engine.parsing import fold
from commandos.tournament.entries import tidy
from commandos.tournament.records import Award, Player

MOST_POINTS, LONGEST_REASON = 100, 80
_POINTS = re.compile(r"(?:\+|([-−\u2010-\u2015]))? ?([0-9]{1,9})(?:[.,]0)? ?(?:pts?|points?)?", re.IGNORECASE)


def _read_points(text: str) -> int:
    """Any dash is a minus sign, as a phone or a word processor may have made it."""
    found = _POINTS.fullmatch(tidy(text))
    if not found or not 1 <= int(found[2]) <= MOST_POINTS:
        raise Refusal(
            _(
                "{word} will not do: write whole points from 1 to {most}, such as 2 for a bonus or -3 for a penalty.",
                word=quote(text),
                most=MOST_POINTS,
            )
        )
    return -int(found[2]) if found[1] else int(found[2])


def read(points: str, why: str) -> Award:
    if len(why := tidy(why)) > LONGEST_REASON:
        raise Refusal(_("A reason has {limit} characters at most. Shorten it.", limit=LONGEST_REASON))
    return Award(_read_points(points), why)


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def listed(awards: Iterable[Award]) -> str:
    return ", ".join(f"{each.why} ({signed(each.points)})".lstrip() for each in awards)


def give(player: Player, award: Award) -> None:
    player.awards += (award,)


def find(player: Player, points: str | None, why: str | None) -> Award:
    """The one that fits whatever is said of it."""
    if not player.awards:
        raise Refusal(_("{name} has no bonus or penalty.", name=player.name))
    fitting = {
        each
        for each in player.awards
        if (points is None or each.points == _read_points(points)) and (why is None or fold(each.why) == fold(why))
    }
    if len(fitting) != 1:
        raise Refusal(_("Name one of these by its points or its reason: {awards}.", awards=listed(player.awards)))
    return fitting.pop()


def remove(player: Player, award: Award) -> None:
    if award in player.awards:
        place = player.awards.index(award)
        player.awards = player.awards[:place] + player.awards[place + 1 :]
