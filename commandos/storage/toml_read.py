"""Turns a document into attrs classes, and lists everything in it that does not fit them."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any, NewType, TypeVar, get_args, get_origin

import attrs
import cattrs

from commandos.engine.errors import BadFile, Fault, Refusal, quote
from commandos.engine.i18n import LANGUAGES, Text, _
from commandos.engine.parsing import fold, one_of, sane, unknown
from commandos.storage.toml_lines import Document, KeyPath

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

Id = NewType("Id", str)  # folded as it is read, so that case and accents never matter
NO_ID = Id("")

LONGEST_TEXT = 10_000


def key(name: str, **options: Any) -> Any:
    """A field that the file spells differently: `groups` comes from `[[group]]`."""
    return attrs.field(metadata={"key": name}, **options)


def within(least: float, most: float, **options: Any) -> Any:
    """A field whose numbers must lie between these limits."""
    return attrs.field(metadata={"within": (least, most)}, **options)


def fields_of(kind: Any) -> dict[str, Any]:
    """By the keys that a file gives them."""
    return {field.metadata.get("key", field.name): field for field in attrs.fields(attrs.resolve_types(kind))}


class _Misfits(Exception):
    def __init__(self, found: list[tuple[KeyPath, Refusal]], rest: Any = None) -> None:
        self.found = found
        self.rest = rest  # what could be made of the value all the same, if anything


class Decoder:
    def __init__(self) -> None:
        self._converter = converter = cattrs.Converter()
        converter.register_structure_hook_factory(attrs.has, self._table_hook)
        converter.register_structure_hook_factory(_is_list, self._list_hook)
        converter.register_structure_hook(StrEnum, lambda value, kind: one_of(read_string(value), kind))
        for kind, read in {bool: _flag, int: _whole, float: read_float, str: read_string, Text: _text}.items():
            self.teach(kind, read)
        self.teach(Id, lambda value: fold(read_string(value)))

    def teach(self, kind: Any, read: Callable[[Any], Any]) -> None:
        """Read values of this type with this function, which may raise a Refusal."""
        self._converter.register_structure_hook(kind, lambda value, _kind: read(value))

    def decode(
        self,
        document: Document,
        kind: type[T],
        check: Callable[[T], Iterable[tuple[KeyPath, str]]] = lambda _result: (),
    ) -> T:
        """`check` finds further faults. It is run on whatever could be read, so that all are listed at once."""
        faults: list[Fault] = []
        try:
            result = self._converter.structure(document.data, kind)
        except _Misfits as misfits:
            result = misfits.rest
            faults = [document.fault(path, str(why), why.lines_down) for path, why in misfits.found]
        if result is not None:
            faults += [document.fault(path, message) for path, message in check(result)]
        if faults:
            raise BadFile(faults)
        return result

    def read_key(self, kind: Any, name: str, value: Any) -> Any:
        """One value of a table, by the rules of the file."""
        field, found = fields_of(kind)[name], list[tuple[KeyPath, Refusal]]()
        result = self._read(value, field.type, name, found, field.metadata.get("within"))
        if found:
            raise found[0][1]
        return result

    def _list_hook(self, kind: Any) -> Hook:
        def read(values: Any, _kind: Any) -> tuple[Any, ...]:
            if not isinstance(values, list):
                values = [values]  # one weapon, or [terrain] for [[terrain]], is a list of one
            found: list[tuple[KeyPath, Refusal]] = []
            items = tuple(self._read(value, get_args(kind)[0], n, found) for n, value in enumerate(values))
            if found:
                raise _Misfits(found, None if None in items else items)
            return items

        return read

    def _table_hook(self, kind: Any) -> Hook:
        fields = fields_of(kind)

        def read(table: Any, _kind: Any) -> Any:
            if not isinstance(table, dict):
                raise Refusal(_("A table is needed here, with keys such as {keys}.", keys=", ".join(list(fields)[:4])))
            found: list[tuple[KeyPath, Refusal]] = []
            values = {}
            for name, value in table.items():
                field = fields.get(fold(name))
                if field is None:
                    found.append(((name,), unknown(name, fields)))
                elif field.alias in values:
                    found.append(((name,), Refusal(_("This key or table is given twice. Remove one of the two."))))
                else:
                    values[field.alias] = self._read(value, field.type, name, found, field.metadata.get("within"))
            found += [
                ((), Refusal(_("The key {key} is missing. Add it to this table.", key=quote(name))))
                for name, field in fields.items()
                if field.default is attrs.NOTHING and field.alias not in values
            ]
            if not found:
                return kind(**values)
            # Without one of its lists of tables, a later check would only find faults that are not there.
            needed = [
                f.alias
                for f in fields.values()
                if f.default is attrs.NOTHING or (_is_list(f.type) and f.alias in values)
            ]
            whole = all(values.get(alias) is not None for alias in needed)
            raise _Misfits(
                found, kind(**{alias: value for alias, value in values.items() if value is not None}) if whole else None
            )

        return read

    def _read(
        self,
        value: Any,
        kind: Any,
        step: str | int,
        found: list[tuple[KeyPath, Refusal]],
        limits: tuple[float, float] | None = None,
    ) -> Any:
        try:
            result = self._converter.structure(value, kind)
            if limits and not limits[0] <= result <= limits[1]:
                raise Refusal(
                    _("{key} must be from {least} to {most}.", key=quote(step), least=limits[0], most=limits[1])
                )
        except Refusal as why:
            found.append(((step,), why))
        except _Misfits as misfits:
            found += [((step, *path), why) for path, why in misfits.found]
            return misfits.rest
        else:
            return result
        return None


def _is_list(kind: object) -> bool:
    return get_origin(kind) is tuple


def read_float(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise Refusal(_("{word} is not a number. Write one like 12 or 12.5, with no quotes.", word=quote(value)))
    return float(sane(value))


def read_string(value: Any) -> str:
    if not isinstance(value, str):
        raise Refusal(_('A text needs quotes: key = "text".'))
    if len(value) > LONGEST_TEXT:
        raise Refusal(_("This text is over the limit of {limit} characters. Shorten it.", limit=LONGEST_TEXT))
    return value.strip()


def _whole(value: Any) -> int:
    if not read_float(value).is_integer():
        raise Refusal(_("{word} is not a whole number. Round it.", word=quote(value)))
    return int(value)


def _flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise Refusal(_("Write true or false, with no quotes."))
    return value


def _text(value: Any) -> Text:
    if not isinstance(value, dict):
        return Text(read_string(value), read_string(value))
    return Text(**{one_of(code, LANGUAGES): read_string(words) for code, words in value.items()})
