"""Writes attrs classes as the TOML that a person would: the reverse of `toml_read`."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import StrEnum
from typing import Any, get_args

import attrs

from commandos.engine.i18n import Text
from commandos.engine.parsing import printable
from commandos.storage.toml_read import fields_of

Plain = dict[str, Any]
Spellings = Mapping[Any, Callable[[Any], Any]]  # by type

_WIDTH = 120
_FIRST = ("format", "id", "kind", "name", "profile")
_INLINE = ("name", "stats", "of", "text")


def plain(value: Any, kind: Any, spellings: Spellings) -> Any:
    """Defaults are left out."""
    if kind in spellings:
        return spellings[kind](value)
    if isinstance(value, Text):
        return value.fr if value.fr == value.en else {code: said for code, said in attrs.asdict(value).items() if said}
    if attrs.has(type(value)):
        fields = fields_of(type(value))
        return {
            key: plain(held, fields[key].type, spellings)
            for key in sorted(fields, key=lambda key: (*_FIRST, key).index(key))
            if (held := getattr(value, fields[key].name)) != fields[key].default
        }
    if isinstance(value, tuple):
        return [plain(each, get_args(kind)[0], spellings) for each in value]
    return value.value if isinstance(value, StrEnum) else figure(value) if isinstance(value, float) else value


def figure(number: float) -> float:
    return int(number) if number == int(number) else number


def toml(table: Plain, comments: Iterable[str] = ()) -> str:
    head = [f"# {printable(line)}".rstrip() for line in comments]
    return "\n".join([*head, *[""] * bool(head), *_lines(table, "")]).lstrip("\n") + "\n"


def _lines(table: Plain, within: str) -> Iterator[str]:
    headed = {key: value for key, value in table.items() if key not in _INLINE and _has_header(value, within)}
    yield from (f"{key} = {spelt(value, _WIDTH - len(key))}" for key, value in table.items() if key not in headed)
    for key, value in headed.items():
        for each in value if isinstance(value, list) else [value]:
            yield from ("", f"[[{within}{key}]]" if isinstance(value, list) else f"[{key}]")
            yield from _lines(each, f"{within}{key}.")


def is_list_of_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _has_header(value: Any, within: str) -> bool:
    return is_list_of_tables(value) or (isinstance(value, dict) and not within)


def spelt(value: Any, width: int | None = None) -> str:
    """A list that is wider than `width` takes several lines."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {spelt(each)}" for key, each in value.items()) + " }"
    if not isinstance(value, list):
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f").replace("\ufeff", "\\ufeff")
    items = [spelt(each) for each in value]
    if width is None or sum(len(item) + 2 for item in items) <= width:
        return f"[{', '.join(items)}]"
    lines = [""]
    for item in items:
        lines += [""] * (bool(lines[-1]) and len(lines[-1]) + len(item) > _WIDTH - 6)
        lines[-1] += f" {item},"
    return "[\n" + "".join(f"   {line}\n" for line in lines) + "]"
