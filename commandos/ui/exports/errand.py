"""An export from the window. It is made in the bots' process, since a replay takes seconds."""

from collections.abc import Callable
from functools import partial
from typing import Any

from commandos.core import saves
from commandos.core.files import write_safely
from commandos.core.language import _, language, set_language
from commandos.games import AnyGame, kind_called, kind_of, name_of
from commandos.mission.game import Mission
from commandos.ui.exports.printout import printout
from commandos.ui.exports.replay import replay
from commandos.ui.exports.report import report
from commandos.ui.screens.screen import Screen
from commandos.ui.settings import folder
from commandos.ui.widgets import Button

Export = Callable[[Any], bytes]


def _made(export: Export, kind: str, saved: dict[str, Any], code: str) -> bytes:
    set_language(code)
    return export(kind_called(kind).structure(saved))


def store_export(screen: Screen, name: str, suffix: str, content: bytes) -> None:
    write_safely(path := saves.free_path(folder("exports"), name, suffix), content)
    screen.tell(_("Saved as {file}", file=path))


def _export(screen: Screen, game: Callable[[], AnyGame], export: Export, label: str, suffix: str) -> None:
    store = partial(store_export, screen, f"{label} - {name_of(played := game())}", suffix)
    screen.send_for(
        _("Exporting…"), store, _made, export, (kind := kind_of(played)).name, kind.unstructure(played), language()
    )


def _button(screen: Screen, game: Callable[[], AnyGame], export: Export, label: str, hint: str) -> Button:
    suffix = ".gif" if export is replay else ".html"
    return Button(export.__name__, label, partial(_export, screen, game, export, label, suffix), hint)


def printout_button(screen: Screen, game: Callable[[], Mission]) -> Button:
    return _button(
        screen, game, printout, _("Sheet to print"), _("The map, the routes and the rosters, for a real table.")
    )


def replay_button(screen: Screen, game: AnyGame) -> Button:
    return _button(screen, lambda: game, replay, _("Animated GIF"), _("The whole game as a short film."))


def story_buttons(screen: Screen, game: Mission) -> list[Button]:
    return [
        _button(screen, lambda: game, report, _("Battle report"), _("A web page with pictures, to keep or to send.")),
        replay_button(screen, game),
    ]
