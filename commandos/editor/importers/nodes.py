"""Another tool's JSON or XML, read within limits. A value that is not what it should be names its place."""

import json
import re
from typing import Any
from xml.parsers import expat

from attrs import frozen

from commandos.engine.errors import BadFile, Fault, quote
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
        return BadFile([Fault(self.file, self.line, message)])

    def _odd(self, key: str) -> BadFile:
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
            raise self._odd(key) from None
        if not (1e-6 if positive else -_LARGEST_NUMBER) <= number <= _LARGEST_NUMBER:
            raise self._odd(key)
        return number

    def text(self, key: str) -> str:
        if isinstance(value := self.values.get(key), dict | list):
            raise self._odd(key)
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
            raise self._odd(key)
        return Node(self.file, value, key or self.tag)

    def listed(self, key: str = "") -> list["Node"]:
        """A JSON list, or what an XML element of that name holds. A list within a list is `listed()`."""
        if self.children is not None:
            return self.node(key).children or []
        if not isinstance(values := self.values.get(key) or [], list):
            raise self._odd(key)
        return [self._within(key, each) for each in values]


def _too_intricate(file: str, line: int | None) -> BadFile:
    message = _(
        "The file is nested over {depth} deep, or has over {parts} parts. Export a simpler one.",
        depth=DEEPEST,
        parts=MOST_PARTS,
    )
    return BadFile([Fault(file, line, message)])


def read_tree(text: str, file: str) -> Node:
    return (_read_xml if text.lstrip().startswith("<") else _read_json)(text, file)


def _damaged(file: str, line: int | None) -> BadFile:
    return BadFile([Fault(file, line, _("The file is damaged here, or cut short. Export it again."))])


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


def _read_xml(text: str, file: str) -> Node:
    parser, parts = expat.ParserCreate("utf-8"), 0
    open_nodes: list[tuple[Node, list[str]]] = [(Node(file, {}, children=[]), [])]

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal parts
        if len(open_nodes) > DEEPEST or (parts := parts + 1) > MOST_PARTS:
            raise _too_intricate(file, parser.CurrentLineNumber)
        open_nodes.append((Node(file, attributes, tag.rpartition(":")[2], parser.CurrentLineNumber, []), []))

    def end(_tag: str) -> None:
        node, pieces = open_nodes.pop()
        node.values["$text"] = "".join(pieces)
        siblings = open_nodes[-1][0].children
        assert siblings is not None
        siblings.append(node)

    def refuse_entities(*_declared: object) -> None:
        message = _("The file declares XML entities, which are never expanded. Export it again.")
        raise BadFile([Fault(file, parser.CurrentLineNumber, message)])

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda piece: open_nodes[-1][1].append(piece)
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse_entities
    try:
        parser.Parse(text.lstrip().encode(errors="replace"), True)
    except expat.ExpatError as error:
        raise _damaged(file, error.lineno) from None
    return (open_nodes[0][0].children or [])[0]
