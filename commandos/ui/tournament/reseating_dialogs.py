"""A swap, a departure and a mend in the window. What each would do is shown before it is done."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import partial

from commandos.engine.errors import Refusal, why_not
from commandos.engine.i18n import _
from commandos.tournament import organiser, reseating
from commandos.tournament.records import Tournament
from commandos.tournament.reseating import Reseating
from commandos.ui.art.emblems import Emblem
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.confirmation import ask_if_sure
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, title
from commandos.ui.toolkit.widgets import Button
from commandos.ui.tournament.base import BaseScreen

Plan = Callable[[Tournament], Reseating | None]


def _carry_out(screen: BaseScreen, plan: Plan, shown: Reseating, leaver: str = "") -> None:
    """Only if it still does what the organiser was shown, since a result may have come in from elsewhere."""

    def change(tournament: Tournament) -> None:
        if not (now := plan(_without(tournament, leaver))) or now != shown:
            raise Refusal(_("Another program has changed this round meanwhile. Nothing was done: look at it again."))
        if leaver:
            organiser.drop(tournament, organiser.player(tournament, leaver))
        now.apply(tournament)

    screen.close()
    if screen.change(change):
        screen.notify(" ".join(shown.changes))


def _without(tournament: Tournament, leaver: str) -> Tournament:
    """As it would be once he had left."""
    if leaver:
        tournament = deepcopy(tournament)
        organiser.drop(tournament, organiser.player(tournament, leaver))
    return tournament


def swap(screen: BaseScreen, one: str, other: str) -> None:
    plan = partial(reseating.swap, one=one, other=other)
    if why := why_not(plan, screen.tournament):
        screen.notify(why)
    else:
        shown = plan(screen.tournament)
        ask_if_sure(screen, shown.losses + shown.repeats, partial(_carry_out, screen, plan, shown))


def _rows(words: str, shown: Reseating, losses: bool) -> Iterator[DialogRow]:
    yield heading(words)
    yield from map(DialogRow, shown.changes)
    for line in (*shown.losses * losses, *shown.repeats):
        yield DialogRow(line, 14, palette.AMBER, bullet=(Emblem.FLAG, palette.AMBER))


def _mends(screen: BaseScreen, leaver: str = "") -> tuple[list[DialogRow], list[Button]]:
    """The least mend, and the one with no rematch if that is another."""
    tournament, body, choices = _without(screen.tournament, leaver), list[DialogRow](), []
    ways: list[tuple[str, str, Plan]] = [
        ("mend", _("Mend the round"), reseating.mend),
        ("mend_wider", _("Change one more table"), reseating.mend_wider),
    ]
    for name, label, plan in ways:
        if shown := plan(tournament):
            body += _rows(label, shown, losses=not leaver)
            choices.append(Button(name, label, partial(_carry_out, screen, plan, shown, leaver), main=name == "mend"))
    return body, choices


def mend(screen: BaseScreen) -> None:
    body, choices = _mends(screen)
    head = [title(_("Mend the round")), DialogRow(_("The other tables stay as they are."), 13, palette.FADED)]
    screen.open(lambda: Dialog(head, body, [*choices, Button("close", _("Cancel"), screen.close)]))


def drop(screen: BaseScreen, name: str, back: Callable[[], Dialog]) -> None:
    """One who leaves an unplayed game either forfeits it, or has the round mended without him."""
    pending = [game for game in screen.tournament.games if name in game.names and not game.result]
    warnings = [_("{name} concedes the game at table {table}.", name=name, table=game.table) for game in pending]
    leave = partial(screen.change, lambda each: organiser.drop(each, organiser.player(each, name)))
    if not pending or pending[0].board or why_not(reseating.mend, _without(screen.tournament, name)):
        ask_if_sure(screen, warnings, leave, back)
        return

    def forfeit() -> None:
        screen.open(back)
        leave()

    body, choices = _mends(screen, name)
    opponent = next(each for each in pending[0].names if each != name)
    body += [
        heading(_("Count a forfeit")),
        *map(DialogRow, (*warnings, _("{name} has a major win, and no table changes.", name=opponent))),
    ]
    choices += [Button("go_on", _("Count a forfeit"), forfeit), Button("wait", _("Cancel"), partial(screen.open, back))]
    head = [
        title(_("{name} leaves", name=name)),
        DialogRow(_("This leaves {name} with no opponent. Choose what happens.", name=opponent), 14, palette.FADED),
    ]
    screen.open(lambda: Dialog(head, body, choices, width=740))
