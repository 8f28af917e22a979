"""A file that a club keeps for months: a campaign's, or a tournament's."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, ClassVar

from filelock import FileLock, Timeout

from commandos.engine.errors import BadFile
from commandos.engine.i18n import _
from commandos.storage import saves
from commandos.storage.files import cause, read_bytes, write_safely
from commandos.storage.pictures import Picture

_PATIENCE = 10.0  # seconds


def backups(path: Path) -> Path:
    return path.with_name(f"{path.name}.backups")


def digest_of(path: Path) -> str | None:
    """To be taken before the file is read: a write in between is then refused, never lost."""
    with suppress(BadFile):
        return hashlib.sha256(read_bytes(path, saves.LARGEST_SAVE)).hexdigest()
    return None


class LockedFile(ABC):
    """It never writes over what another program has written since it last looked."""

    KIND: ClassVar[str]

    def __init__(self, path: Path, digest: str | None) -> None:
        self.path, self._digest = path, digest
        self._lock = FileLock(path.absolute().parent / f".{path.name}.lock", _PATIENCE)
        self._stamp: tuple[int, ...] | None = None

    @property
    def pictures(self) -> list[Picture]:
        return []

    @abstractmethod
    def _read(self) -> None:
        """Replace the contents with the file's."""

    @abstractmethod
    def _contents(self) -> dict[str, Any]: ...

    @abstractmethod
    def _milestone(self) -> str | None:
        """The name under which the file is to be backed up before it is written over, if it is."""

    @abstractmethod
    def _written(self) -> None: ...

    @contextmanager
    def locked(self) -> Iterator[None]:
        """No other program saves meanwhile."""
        try:
            if not self.path.parent.is_dir():
                raise self.refusal(_("Its folder does not exist. Make it, or choose another."))
            with self._lock:
                yield
        except Timeout:
            raise self.refusal(_("Another program is writing this file. Nothing was saved: try again.")) from None
        except OSError as error:
            raise self.refusal(_("It cannot be written: {why}.", why=cause(error))) from None

    def refresh(self) -> bool:
        """Take in what another program has written. False if none has."""
        if (found := digest_of(self.path)) in (self._digest, None):
            return False
        self._read()
        self._digest = found
        self._written()
        return True

    def poll(self) -> bool:
        """A `refresh` that is cheap enough for every frame. A file that cannot be read is left for the next save."""
        with suppress(OSError, BadFile):
            status = self.path.stat()
            seen, self._stamp = self._stamp, (status.st_ino, status.st_mtime_ns, status.st_size)
            return seen != self._stamp and self.refresh()
        return False

    def save(self) -> None:
        with self.locked():
            self._write()

    def _write(self) -> None:
        found = digest_of(self.path)
        if self._digest is None and self.path.exists():
            raise self.refusal(_("This file already exists. Choose another name, or remove it."))
        if found not in (self._digest, None):
            raise self.refusal(
                _(
                    "Another program has changed this file since it was opened. Nothing was saved: open it again, and repeat your order."
                )
            )
        if found and (name := self._milestone()):
            (folder := backups(self.path)).mkdir(exist_ok=True)
            last = max((int(each.name[:4]) for each in folder.glob("[0-9]" * 4 + "-*")), default=0)
            write_safely(folder / f"{last + 1:04}-{name}{saves.SUFFIX}", self.path.read_bytes())
        saves.write_save(self.path, self.KIND, self._contents(), pictures_apart=True)
        self._digest = digest_of(self.path)
        self._written()

    def refusal(self, message: str) -> BadFile:
        return BadFile.of(self.path, message)
