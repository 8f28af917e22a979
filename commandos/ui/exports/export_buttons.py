"""An export from the window. It is made in the bots' process, since a replay takes seconds."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from commandos.engine.game import AnyGame
from commandos.engine.i18n import _, language, set_language
from commandos.games.game_files import game_class
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.text import terms
from commandos.storage import saves
from commandos.storage.files import write_safely
from commandos.ui.exports.printout import printout
from commandos.ui.exports.replay import replay
from commandos.ui.exports.report import report
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.settings import folder
from commandos.ui.toolkit.widgets import Button

T = TypeVar("T")
Export = Callable[[Any], bytes | dict[Side | None, bytes]]  # one file, or one for each of its readers


def _made(export: Callable[[Any], T], kind: str, saved: dict[str, Any], code: str) -> T:
    set_language(code)
    return export(game_class(kind).structure(saved))


def _stored(name: str, suffix: str, content: bytes) -> Path:
    write_safely(path := saves.free_path(folder("exports"), name, suffix), content)
    return path


def store_export(screen: Screen, name: str, suffix: str, content: bytes | dict[Side | None, bytes]) -> None:
    files: dict[Side | None, bytes] = {None: content} if isinstance(content, bytes) else content
    # The side comes first, since a long name is cut short.
    first, *others = (
        _stored(f"{_(terms.SIDES[side])} - {name}" if side else name, suffix, each) for side, each in files.items()
    )
    screen.notify(_("Saved as {file}", file=", ".join([str(first), *(path.name for path in others)])))


def _export(screen: Screen, game: Callable[[], AnyGame], export: Export, label: str, suffix: str) -> None:
    store = partial(store_export, screen, f"{label} - {(played := game()).scenario.name}", suffix)
    screen.send_for(_("Exporting…"), store, _made, export, played.KIND, played.unstructure(), language())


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
