"""The files that a map names: its tilesets, templates and pictures. A stranger's map must not reach far."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING

from commandos.editor.importers.nodes import Node, read_tree
from commandos.editor.importers.outcome import ImportReport
from commandos.engine.errors import BadFile, Refusal
from commandos.engine.i18n import _
from commandos.storage import pictures
from commandos.storage.files import decode, read_bytes

if TYPE_CHECKING:
    from PIL.Image import Image

HIGHEST = 3  # folders above the map's
_TREES = (".tsx", ".tsj", ".tx", ".tj", ".json", ".xml")
_PICTURES = (*pictures.SUFFIXES, ".bmp", ".gif")
_LARGEST_TREE, _LARGEST_PICTURE = 8 * 2**20, 64 * 2**20
_MOST_BYTES, _MOST_PIXELS = 256 * 2**20, 150_000_000  # of all the files together


class LinkedFiles:
    def __init__(self, map_file: str, report: ImportReport) -> None:
        self._folder, self._report = Path(map_file).parent.resolve(), report
        home = Path(os.path.expanduser("~")).resolve()  # noqa: PTH111  # Path.home() fails where there is none
        above = [each for each in self._folder.parents[:HIGHEST] if each.parents and not home.is_relative_to(each)]
        self._top = above[-1] if above else self._folder
        self._bytes = self._pixels = 0
        self._trees: dict[Path, Node | None] = {}
        self._pictures: dict[Path, Image | None] = {}

    def _find(self, name: str, named_by: str, suffixes: tuple[str, ...]) -> Path | None:
        """Where it is said to be, or else by its name alone, since files are often shared without their folders."""
        written, folder = PureWindowsPath(name), Path(named_by).parent  # which reads both kinds of slash
        places = [] if written.anchor else [folder.joinpath(*written.parts)]
        for place in (*places, folder / written.name, self._folder / written.name) if name.isprintable() else ():
            with suppress(OSError, RuntimeError, ValueError):
                path = place.resolve()
                if path.is_relative_to(self._top) and path.suffix.lower() in suffixes and path.is_file():
                    steps = Path(os.path.relpath(path, self._folder)).parts
                    if not any(step.startswith(".") and step != ".." for step in steps):
                        return path
        return None

    def _read(self, path: Path, limit: int) -> bytes:
        if self._bytes > _MOST_BYTES or self._pixels > _MOST_PIXELS:
            raise Refusal(str(path))
        self._bytes += len(data := read_bytes(path, limit))
        return data

    def _note_folder(self, path: Path) -> None:
        if not path.is_relative_to(self._folder):
            folder = Path(os.path.relpath(path.parent, self._folder)).as_posix()
            self._report.guess(_("Other folders from which the map’s files were read"), folder)

    def tree(self, name: str, named_by: str, sort: str) -> Node | None:
        """`sort` is "tileset" or "template". Any other file is as good as missing."""
        if not (path := self._find(name, named_by, _TREES)):
            return None
        if path not in self._trees:
            self._trees[path] = None
            with suppress(BadFile, Refusal):
                self._trees[path] = read_tree(decode(self._read(path, _LARGEST_TREE), str(path)), str(path))
        root = self._trees[path]
        if not root or not (
            root.tag == sort or (not root.tag and root.has("tilewidth" if sort == "tileset" else "object"))
        ):
            return None
        self._note_folder(path)
        return root

    def picture(self, names: Iterable[str], named_by: str) -> "Image | None":
        """The first of these that is there."""
        if not (path := next(filter(None, (self._find(name, named_by, _PICTURES) for name in names)), None)):
            return None
        if path not in self._pictures:
            self._pictures[path] = None
            with suppress(BadFile, Refusal):
                self._pictures[path] = image = pictures.opened(self._read(path, _LARGEST_PICTURE), ("BMP", "GIF"))
                self._pixels += image.width * image.height
                self._note_folder(path)
        return self._pictures[path]

    def note_missing(self, name: str) -> None:
        self._report.leave_out(
            _("Files that are missing, unreadable or too far from the map. Put them in its folder"), name[-200:] or "?"
        )
