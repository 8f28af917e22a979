"""Work on a pack or a result. It is done in the worker, and a refusal stays on the screen until it has been read."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from attrs import evolve, frozen

from commandos.engine.errors import BadFile, Refusal
from commandos.engine.i18n import _
from commandos.storage import saves
from commandos.storage.files import write_safely
from commandos.storage.user_folder import folder
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, title, warning
from commandos.ui.toolkit.screen import Screen

T = TypeVar("T")
_MOST_FAULTS = 20


@frozen
class _Refused:
    why: str


def _attempt(work: Callable[[], T]) -> T | _Refused:
    try:
        return work()
    except (BadFile, Refusal) as why:
        return _Refused(str(why))


def send(screen: Screen, notice: str, if_refused: str, work: Callable[[], T], then: Callable[[T], object]) -> None:
    def arrive(answer: T | _Refused) -> None:
        if isinstance(answer, _Refused):
            show_refusal(screen, if_refused, answer.why)
        else:
            then(answer)

    screen.send_for(notice, arrive, _attempt, work)


def show_refusal(screen: Screen, heading: str, why: object) -> None:
    screen.open(lambda: warning(heading, str(why).split("\n")[:_MOST_FAULTS], [screen.closer()], 820))


def store(name: str, suffix: str, data: bytes, directory: str = "challenges") -> Path:
    write_safely(path := saves.free_path(folder(directory), name, suffix), data)
    return path


def to_send(
    screen: Screen, heading: str, path: Path, lines: Sequence[str], back: Callable[[], Dialog] | None = None
) -> None:
    """Say where a file is, and what to do with it."""
    body = [
        DialogRow(path.name, 17, bold=True, space_before=8),
        DialogRow(_("It is in {folder}", folder=path.parent), 13, palette.FADED),
        *(DialogRow(line, space_before=8) for line in lines),
    ]
    close = evolve(screen.closer(), press=partial(screen.open, back))
    screen.open(lambda: Dialog([title(heading)], body, [screen.folder_button(path.parent), close]))
