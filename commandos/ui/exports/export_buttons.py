"""An export from the window. It is made by the worker, since a replay takes seconds."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from commandos.engine.game import AnyGame
from commandos.engine.i18n import _
from commandos.games.game_files import game_class
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.text import terms
from commandos.storage import saves
from commandos.storage.files import write_safely
from commandos.storage.user_folder import folder
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button


def _made(export: str, kind: str, saved: dict[str, Any]) -> Any:
    """One file, or one for each of its readers."""
    return resolve_name(f"commandos.ui.exports.{export}:{export}")(game_class(kind).structure(saved))


def _stored(name: str, suffix: str, content: bytes) -> Path:
    write_safely(path := saves.free_path(folder("exports"), name, suffix), content)
    return path


def store_export(screen: Screen, name: str, suffix: str, content: bytes | dict[Side | None, bytes]) -> None:
    files: dict[Side | None, bytes] = {None: content} if isinstance(content, bytes) else content
    # The side comes first, since a long name is cut short.
    paths = (
        _stored(f"{_(terms.SIDES[side])} - {name}" if side else name, suffix, each) for side, each in files.items()
    )
    screen.announce_export(*paths)


def _button(screen: Screen, game: Callable[[], AnyGame], export: str, suffix: str, label: str, hint: str) -> Button:
    def press() -> None:
        store = partial(store_export, screen, f"{label} - {(played := game()).scenario.name}", suffix)
        screen.send_for(_("Exporting…"), store, _made, export, played.KIND, played.unstructure())

    return Button(export, label, press, hint)


def printout_button(screen: Screen, game: Callable[[], AnyGame]) -> Button:
    hint = _("The map, the routes and the rosters, for a real table.")
    return _button(screen, game, "printout", ".html", _("Sheet to print"), hint)


def replay_button(screen: Screen, game: Callable[[], AnyGame]) -> Button:
    return _button(screen, game, "replay", ".gif", _("Animated GIF"), _("The whole game as a short film."))


def report_button(screen: Screen, game: Callable[[], AnyGame]) -> Button:
    hint = _("A web page with pictures, to keep or to send.")
    return _button(screen, game, "report", ".html", _("Battle report"), hint)
