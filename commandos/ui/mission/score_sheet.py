"""The verdict's figures: each side's score line by line, the badges, what to try next, and how a match stands."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from commandos.engine.i18n import _
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.score import BADGES, Entry, Score
from commandos.session.duels import Standing
from commandos.ui.art.emblems import Emblem
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import DialogRow, heading


def _side_by_side(texts: list[str], size: int, colour: palette.Colour, space_before: int) -> DialogRow:
    return DialogRow(texts[0] or " ", size, colour, cells=(texts[1],), first_column=0.48, space_before=space_before)


def _line(entries: list[Entry | None]) -> DialogRow:
    first, *cells = (text for each in entries for text in ((str(each.points), each.label) if each else (" ", "")))
    return DialogRow(first, 14, cells=tuple(cells), columns=(0.065, 0.48, 0.545), space_before=1)


def score_rows(
    scores: Mapping[Side, Score], names: Mapping[Side, str], bettered: Collection[object], is_practice: bool
) -> Iterator[DialogRow]:
    totals = [_("{label}: {value}", label=names[side], value=scores[side].total) for side in Side]
    yield _side_by_side(totals, 18, palette.BRASS, 12)
    if bettered:
        yield _side_by_side([_("A new best result!") if side in bettered else "" for side in Side], 13, palette.GOOD, 1)
    if is_practice:
        yield DialogRow(_("This game was practice, and sets no best result."), 13, palette.AMBER, space_before=1)
    entries = [{entry.key: entry for entry in scores[side].entries} for side in Side]
    winners_first = sorted(entries, key=lambda each: "victory" not in each)
    for key in dict.fromkeys(key for each in winners_first for key in each if key not in BADGES):
        yield _line([each.get(key) for each in entries])


def advice_rows(sentences: Sequence[str]) -> Iterator[DialogRow]:
    if sentences:
        yield DialogRow(" ".join(sentences), 15, palette.BRASS, bullet=(Emblem.FLAG, palette.BRASS), space_before=10)


def badge_rows(score: Score) -> Iterator[DialogRow]:
    """Those that were missed are listed too, as something to try for."""
    points = {entry.key: entry.points for entry in score.entries}
    if "victory" not in points:
        yield DialogRow(
            _("Stealth earns the commandos points and badges only if they win."), 13, palette.FADED, space_before=6
        )
        return
    yield heading(_("The commandos’ badges"))
    for badge, (name, feat) in BADGES.items():
        colour, emblem = (palette.GOOD, Emblem.STAR) if badge in score.badges else (palette.FADED, Emblem.RING)
        cells = _(name), _(feat)
        yield DialogRow(
            str(points.get(badge, 0)),
            13,
            colour,
            bullet=(emblem, colour),
            cells=cells,
            columns=(0.08, 0.22),
            space_before=2,
        )


def duel_rows(standing: Standing) -> Iterator[DialogRow]:
    leader = standing.leader
    if not standing.is_return_game:
        outcome = _("Half-time: the sides now swap.")
    else:
        outcome = _("{name} wins the match", name=leader.name) if leader else _("The match is drawn")
    yield DialogRow(outcome, 22 if standing.is_return_game else 17, palette.BRASS, bold=True, space_before=8)
    sums = [
        f"{each.carried} + {each.scored} = {each.total}" if standing.is_return_game else str(each.total)
        for each in standing.contestants
    ]
    told = (
        _("{label}: {value}", label=each.name, value=points)
        for each, points in zip(standing.contestants, sums, strict=True)
    )
    yield DialogRow("  ·  ".join(told), 15)
