"""The pictures of saves that are written after every order. Each is stored once, beside them, under its digest."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from commandos.engine.errors import BadFile, Fault
from commandos.engine.i18n import _
from commandos.storage.files import read_bytes, write_safely
from commandos.storage.pictures import LARGEST_PICTURE, Picture

FOLDER = "commandos-pictures"


def store(save: Path, pictures: Iterable[Picture]) -> None:
    for picture in pictures:
        file = save.parent / FOLDER / picture.digest
        if picture.data and not (file.is_file() and file.stat().st_size == len(picture.data)):
            with suppress(OSError):  # the writing will say why
                file.parent.mkdir(exist_ok=True)
            write_safely(file, picture.data)


def fetch(save: Path, name: str, digest: str) -> Picture:
    """One that is not found keeps its digest, so that it comes back with its folder."""
    for folder in save.absolute().parents[:2] if digest.isalnum() else ():  # a backup lies one folder further down
        with suppress(BadFile):
            if (found := Picture(name, read_bytes(folder / FOLDER / digest, LARGEST_PICTURE))).digest == digest:
                return found
    return Picture(name, missing=digest)


def warnings(save: Path, pictures: Iterable[Picture]) -> list[Fault]:
    return [
        Fault(
            str(save),
            None,
            _(
                "The picture {name} is missing, so the board is drawn without it. Put the folder {folder} back beside this save.",
                name=name,
                folder=FOLDER,
            ),
        )
        for name in dict.fromkeys(each.name for each in pictures if each.missing)
    ]
