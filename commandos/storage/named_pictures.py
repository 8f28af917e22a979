"""The pictures that a TOML file names: they are read from its folder, and written beside it."""

from collections.abc import Callable, Mapping
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, TypeVar, cast

import attrs

from commandos.engine.errors import BadFile, Refusal
from commandos.engine.i18n import _
from commandos.engine.parsing import choose
from commandos.storage.files import read_bytes, within_folder, write_safely
from commandos.storage.pictures import LARGEST_PICTURE, MOST_FOR_A_FIGURE, MOST_PIXELS, Picture, opened
from commandos.storage.toml_lines import Document, Faults, KeyPath
from commandos.storage.toml_read import Decoder, fields_of

T = TypeVar("T")
Held = Mapping[str, bytes] | None  # the pictures, by name, of a file that has no folder to look in
_MOST_IN_ALL = 2 * LARGEST_PICTURE


def decoded(decoder: Decoder, document: Document, kind: type[T], check: Callable[[T], Faults], held: Held = None) -> T:
    """With the data of its pictures. One that cannot be read is a fault, listed with those that `check` finds."""
    unread: list[tuple[KeyPath, str]] = []
    whole: list[T] = []
    sizes: list[int] = []

    @cache
    def read(name: str, most_pixels: int) -> Picture:
        folder = Path(document.name).parent
        data = read_bytes(within_folder(folder, name), LARGEST_PICTURE) if held is None else choose(name, held)
        sizes.append(len(data))
        if sum(sizes) > _MOST_IN_ALL:
            raise Refusal(
                _(
                    "With this one, the pictures come to over {limit} MB. Make them smaller.",
                    limit=_MOST_IN_ALL // 2**20,
                )
            )
        opened(data, most_pixels=most_pixels)
        return Picture(name, data)

    def with_its_data(where: KeyPath, picture: Picture) -> Picture:
        try:
            return read(picture.name, MOST_FOR_A_FIGURE if where[1:] else MOST_PIXELS)
        except (BadFile, Refusal) as why:
            unread.append((where, str(why)))
            return picture

    def faults(bare: T) -> Faults:
        whole.append(_replaced(bare, with_its_data))
        yield from unread
        yield from check(bare)

    decoder.decode(document, kind, faults)
    return whole[0]


def written_beside(whole: T, path: Path) -> T:
    """Never over another picture. Returns it with the names that its pictures have there."""

    @cache
    def written(picture: Picture) -> Picture:
        suffix = Path(picture.name).suffix or ".jpg"
        names = (f"{path.stem}{f'-{n}' * (n > 1)}{suffix}" if n else picture.name for n in count())
        file = next(each for name in names if name and _may_hold(each := path.parent / name, picture.data))
        if not file.exists():
            write_safely(file, picture.data, LARGEST_PICTURE)
        return Picture(file.relative_to(path.parent).as_posix(), picture.data)

    return _replaced(whole, lambda _where, picture: written(picture) if picture.data else picture)


def numbered(whole: T) -> tuple[T, dict[str, bytes]]:
    """With its pictures named by a number, and their data by those names. One that is missing is left out."""
    names: dict[bytes, str] = {}

    def renamed(_where: KeyPath, picture: Picture) -> Picture:
        if not picture.data:
            return Picture()
        suffix = {b"\x89": "png", b"R": "webp"}.get(picture.data[:1], "jpg")
        return Picture(names.setdefault(picture.data, f"picture-{len(names) + 1}.{suffix}"), picture.data)

    return _replaced(whole, renamed), {name: data for data, name in names.items()}


def _may_hold(file: Path, data: bytes) -> bool:
    if file.is_file():
        return file.stat().st_size == len(data) and file.read_bytes() == data
    return not file.exists() and (file.parent.is_dir() or not file.parent.parent.is_dir())


def _replaced(table: T, change: Callable[[KeyPath, Picture], Picture], where: KeyPath = ()) -> T:
    """With each picture changed, in it and in its lists of tables. One that has none is returned as it is."""
    changed: dict[str, object] = {}
    for key, field in fields_of(type(table)).items():
        held = getattr(table, field.name)
        if isinstance(held, Picture) and (held.name or held.data):
            changed[field.alias] = change((*where, key), held)
        elif isinstance(held, tuple) and held and attrs.has(type(held[0])):
            entries = tuple(_replaced(each, change, (*where, key, n)) for n, each in enumerate(held))
            changed |= {field.alias: entries} if entries != held else {}
    return attrs.evolve(cast(Any, table), **changed) if changed else table
