"""What a command may write over: never one of its inputs, and never the save of another game."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from commandos.cli.terminal import say
from commandos.engine.errors import BadFile
from commandos.engine.game import AnyGame
from commandos.engine.i18n import _, labelled
from commandos.games import game_files
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.text import terms
from commandos.storage import saves
from commandos.storage.files import read_bytes, write_safely
from commandos.storage.pictures import LARGEST_PICTURE, Picture

Input = Path | Picture | None  # a picture is known by its contents, since a save does not say where it came from


def _is(out: Path, given: Input) -> bool:
    with suppress(OSError, BadFile):
        if isinstance(given, Picture):
            return bool(given.data) and read_bytes(out, LARGEST_PICTURE) == given.data
        return given is not None and out.samefile(given)
    return False


def _check_no_input(out: Path, inputs: Iterable[Input]) -> None:
    if out.is_file() and any(_is(out, each) for each in inputs):
        raise BadFile.of(out, _("This command reads that file, and would destroy it. Choose another name."))


def inputs_of(game: AnyGame, *files: Path | None) -> list[Input]:
    return [*files, *game.pictures]


def check_out(out: Path, *endings: str, inputs: Iterable[Input] = ()) -> None:
    if out.suffix.lower() not in endings:
        raise BadFile.of(out, _("Give it a name that ends in one of these: {endings}", endings=" ".join(endings)))
    if not out.parent.is_dir():
        raise BadFile.of(out, _("Its folder does not exist. Make it, or choose another."))
    _check_no_input(out, inputs)
    if out.is_file() and saves.has_envelope(out):
        raise BadFile.of(out, _("This file is a save. Choose another name."))


def write_pages(pages: Mapping[Side | None, bytes], out: Path, inputs: Sequence[Input]) -> None:
    """Where each side has its own, the sentries' goes beside the other."""
    files = {
        side: out.parent / f"{out.stem}-sentries{out.suffix}" if side is Side.ANTAGONIST else out for side in pages
    }
    for file in files.values():
        check_out(file, ".html", ".htm", inputs=inputs)
    for side, file in files.items():
        write_safely(file, pages[side])
        if side:
            say(labelled(_(terms.SIDES[side]), file))


def check_new(out: Path, force: bool) -> None:
    if out.exists() and not force:
        raise BadFile.of(out, _("This file already exists. Choose another name, or add --force."))


def check_save(out: Path, game: AnyGame, source: Path, others: Iterable[Input], force: bool) -> None:
    """A game may replace the save that it was read from, or any save of its own past."""
    if not out.is_file() or not out.stat().st_size or (saves.is_save(source) and _is(out, source)):
        return
    _check_no_input(out, inputs := [source, *others])
    if saves.is_whole(out):  # and so would be kept
        _check_no_input(saves.backup(out), inputs)
    if not (force or game_files.carries_on(game, out)):
        raise BadFile.of(out, _("This file holds something other than this game. Choose another name, or add --force."))
