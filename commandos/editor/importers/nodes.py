"""Another tool's JSON or XML, read within limits. A value that is not what it should be names its place."""

import json
import re
from collections.abc import Callable
from typing import Any
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler, feature_external_ges
from xml.sax.xmlreader import AttributesImpl

from attrs import frozen
from defusedxml import DefusedXmlException
from defusedxml.expatreader import create_parser

from commandos.engine.errors import BadFile, quote
from commandos.engine.i18n import _
from commandos.engine.parsing import printable

DEEPEST = 100
MOST_PARTS = 1_000_000
_LARGEST_NUMBER = 1e10  # a Tiled gid takes 32 bits
_BRACKETS = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|([\[{])|([\]}])', re.DOTALL)


@frozen
class Node:
    """A JSON object, or an XML element with its attributes as keys and its text under "$text"."""

    file: str
    values: dict[str, Any]
    tag: str = ""
    line: int | None = None
    children: list["Node"] | None = None  # in XML only

    def fault(self, message: str) -> BadFile:
        return BadFile.of(self.file, message, self.line)

    def odd(self, key: str) -> BadFile:
        place = f"{self.tag}.{key}" if self.tag else key
        if self.values.get(key) is None:
            return self.fault(_("{key} is missing. Export the file again.", key=quote(place)))
        return self.fault(
            _("{key} cannot be {value}. Export the file again.", key=quote(place), value=quote(self.values[key]))
        )

    def has(self, key: str) -> bool:
        return self.values.get(key) is not None or any(child.tag == key for child in self.children or ())

    def number(self, key: str, default: float | None = None, positive: bool = False) -> float:
        value = self.values.get(key)
        try:
            number = float(default if value is None else value)  # type: ignore[arg-type]
        except (TypeError, ValueError, OverflowError):
            raise self.odd(key) from None
        if not (1e-6 if positive else -_LARGEST_NUMBER) <= number <= _LARGEST_NUMBER:
            raise self.odd(key)
        return number

    def text(self, key: str) -> str:
        if isinstance(value := self.values.get(key), dict | list):
            raise self.odd(key)
        return "" if value is None else str(value).strip()

    def name(self, *keys: str) -> str:
        """The first of these that it has, on one short line."""
        text = next(filter(None, map(self.text, keys)), "")
        return " ".join(printable(text[:200]).split())

    def flag(self, key: str, default: bool = False) -> bool:
        return self.text(key).lower() in ("1", "true") if self.text(key) else default

    def node(self, key: str) -> "Node":
        """One that is absent is empty."""
        if self.children is not None:
            return next((each for each in self.children if each.tag == key), Node(self.file, {}, key, self.line, []))
        return self._within(key, self.values.get(key) or {})

    def _within(self, key: str, value: Any) -> "Node":
        if isinstance(value, list):
            value = {"": value}
        if not isinstance(value, dict):
            raise self.odd(key)
        return Node(self.file, value, key or self.tag)

    def listed(self, key: str = "") -> list["Node"]:
        """A JSON list, or what an XML element of that name holds. A list within a list is `listed()`."""
        if self.children is not None:
            return self.node(key).children or []
        if not isinstance(values := self.values.get(key) or [], list):
            raise self.odd(key)
        return [self._within(key, each) for each in values]

    def parts(self, tag: str) -> list["Node"]:
        """XML's children of that name, which JSON lists under its plural."""
        return self.listed(f"{tag}s") if self.children is None else [each for each in self.children if each.tag == tag]


def _too_intricate(file: str, line: int | None) -> BadFile:
    message = _(
        "The file is nested over {depth} deep, or has over {parts} parts. Export a simpler one.",
        depth=DEEPEST,
        parts=MOST_PARTS,
    )
    return BadFile.of(file, message, line)


def read_tree(text: str, file: str) -> Node:
    return (_read_xml if text.lstrip().startswith("<") else _read_json)(text, file)


def _damaged(file: str, line: int | None) -> BadFile:
    return BadFile.of(file, _("The file is damaged here, or cut short. Export it again."), line)


def _read_json(text: str, file: str) -> Node:
    depth = 0
    for parts, found in enumerate(_BRACKETS.finditer(text)):
        depth += (found.lastindex == 1) - (found.lastindex == 2)
        if depth > DEEPEST or parts > MOST_PARTS:
            raise _too_intricate(file, text.count("\n", 0, found.start()) + 1)
    try:
        values = json.loads(text, strict=False)
    except ValueError as error:
        raise _damaged(file, getattr(error, "lineno", None)) from None
    return Node(file, values if isinstance(values, dict) else {})


def _entities(file: str, line: int) -> BadFile:
    return BadFile.of(file, _("The file declares XML entities, which are never expanded. Export it again."), line)


class _Builder(ContentHandler):
    def __init__(self, file: str, size: int, line: Callable[[], int]) -> None:
        super().__init__()
        self._file, self._room, self._line, self._parts = file, size, line, 0
        self.top: list[Node] = []
        self._open: list[tuple[Node, list[Node], list[str]]] = []

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        self._parts += 1
        if len(self._open) >= DEEPEST or self._parts > MOST_PARTS:
            raise _too_intricate(self._file, self._line())
        values, children = dict(attrs.items()), list[Node]()
        self._room -= sum(len(key) + len(value) for key, value in values.items())
        if self._room < 0:  # a DOCTYPE's default attributes swell a file as entities do, and defusedxml allows them
            raise _entities(self._file, self._line())
        node = Node(self._file, values, name.rpartition(":")[2], self._line(), children)
        (self._open[-1][1] if self._open else self.top).append(node)
        self._open.append((node, children, []))

    def characters(self, content: str) -> None:
        self._open[-1][2].append(content)

    def endElement(self, name: str) -> None:  # noqa: N802
        node, _children, pieces = self._open.pop()
        node.values["$text"] = "".join(pieces)


def _read_xml(text: str, file: str) -> Node:
    body = text.lstrip()
    skipped = text.count("\n", 0, len(text) - len(body))
    parser = create_parser(forbid_external=False)  # old Tiled maps name a DTD, which is let be, and never fetched
    parser.setFeature(feature_external_ges, False)

    def line() -> int:
        return skipped + (parser.getLineNumber() or 1)

    parser.setContentHandler(builder := _Builder(file, len(body), line))
    try:
        parser.feed(body.encode(errors="replace").decode())  # as text, so that the encoding that it claims is ignored
        parser.close()
    except DefusedXmlException:
        raise _entities(file, line()) from None
    except SAXParseException as error:
        raise _damaged(file, skipped + (error.getLineNumber() or 1)) from None
    return builder.top[0]
