"""A pack or a result that is given to the window."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from commandos.bots.play import why_bots_cannot_play
from commandos.challenges import kept_packs, verification
from commandos.challenges.formats import is_pack, is_result
from commandos.challenges.pack import load_pack
from commandos.challenges.result import ResultFile, read_result
from commandos.engine.errors import BadFile
from commandos.engine.i18n import _
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.text import terms
from commandos.games.mission.view import open_view
from commandos.session import duels
from commandos.session.session import Session
from commandos.ui.art.emblems import Emblem
from commandos.ui.challenges import errands
from commandos.ui.challenges.raiding import origin
from commandos.ui.mission import score_sheet
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button


def open_challenge(screen: Screen, path: Path) -> bool:
    """False if the file is neither."""
    if is_pack(path):
        errands.send(
            screen, _("Opening the pack…"), _("This pack is refused"), partial(_raid_on, path), screen.app.play
        )
    elif is_result(path):
        with refusing_a_result(screen):
            open_result(screen, read_result(path))
    else:
        return False
    return True


def open_result(screen: Screen, result: ResultFile) -> None:
    """Of a raid on a pack that was made here, and for no campaign."""
    send_to_verify(screen, partial(_verified, result, kept_packs.copy_for(result)), partial(show_verified, screen))


def _raid_on(path: Path) -> Mission:
    if why := why_bots_cannot_play(game := load_pack(path).game(secrets.randbits(32))):
        raise BadFile.of(path, why)
    return game


def _verified(result: ResultFile, pack: Path) -> Mission:
    return verification.verify(result, load_pack(pack))


@contextmanager
def refusing_a_result(screen: Screen) -> Iterator[None]:
    """For what can be told without the worker."""
    try:
        yield
    except BadFile as bad:
        errands.show_refusal(screen, _("This result is refused"), bad)


def send_to_verify(screen: Screen, work: Callable[[], Mission], then: Callable[[Mission], object]) -> None:
    errands.send(screen, _("Playing the raid again, to verify it…"), _("This result is refused"), work, then)


def show_verified(screen: Screen, game: Mission, then: Callable[[], Dialog] | None = None) -> None:
    """`then` tells what followed in a campaign."""
    verdict, challenge, scores = game.state.clock.verdict, game.challenge, duels.scores(game)
    assert verdict and challenge
    players = {Side.PROTAGONIST: game.players.get(Side.PROTAGONIST), Side.ANTAGONIST: challenge.defender}
    names = {side: " · ".join(filter(None, (game.side_name(side), players[side]))) for side in Side}
    ending = terms.ending(open_view(Side.PROTAGONIST, game.table), verdict)

    def dialog() -> Dialog:
        head = [
            title(_("Result verified"), palette.GOOD),
            DialogRow(f"{game.scenario.name} · {origin(challenge)}", 14, palette.FADED),
            DialogRow(f"{terms.winner(verdict)}. {ending}", 17, bullet=(Emblem.TICK, palette.GOOD), space_before=8),
        ]
        body = [
            *score_sheet.score_rows(scores, names, (), game.is_practice),
            *score_sheet.badge_rows(scores[Side.PROTAGONIST]),
            heading(_("How it was played")),
            DialogRow("  ·  ".join(verification.choices_in(game)), 14),
            DialogRow(verification.what_is_not_proved(), 13, palette.FADED),
        ]
        watch = Button(
            "watch",
            _("Watch the raid"),
            lambda: screen.app.watch(Session(game), _("Back to the score")),
            key="return",
            main=True,
        )
        close = Button("close", _("What followed") if then else _("Close"), partial(screen.open, then), key="escape")
        return Dialog(head, body, [watch, close], palette.GOOD, 860)

    screen.open(dialog)
