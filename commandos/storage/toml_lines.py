"""A TOML file that knows on which line each of its values stands."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

from commandos.engine.errors import BadFile, Fault
from commandos.engine.i18n import _
from commandos.engine.parsing import fold
from commandos.storage.files import read_text

KeyPath = tuple[str | int, ...]
Faults = Iterator[tuple[KeyPath, str]]

FORMAT = 1  # of the files that people write
DEEPEST_NESTING = 20

_TOKEN = re.compile(
    r'''(?P<text>"""(?:\\.|[^\\])*?"""|\'\'\'.*?\'\'\'|"(?:\\.|[^"\\\n])*"|'[^'\n]*')'''
    r"|(?P<comment>\#[^\n]*)|(?P<open>[\[{])|(?P<close>[\]}])|(?P<newline>\n)|(?P<odd_space>[\u00a0\u202f])",
    re.DOTALL,
)
_PART = re.compile(
    rf"""(?P<key>(?:[\w.-]+|"[^"\n]*")[ \t]*=)|{_TOKEN.pattern}|(?P<comma>,)|[^\s,\[\]{{}}#"']+""", re.DOTALL
)
_HEADER = re.compile(r"\s*(\[\[?)([^\]]+)\]")
_KEY = re.compile(r"\s*([^=#]+?)\s*=")


class Document:
    def __init__(self, text: str, name: str) -> None:
        self.name = name
        # French keyboards slip in no-break spaces, which TOML only allows inside texts.
        self._text = _TOKEN.sub(lambda token: " " if token.lastgroup == "odd_space" else token[0], text)
        self._statements = self._find_statements()
        try:
            self.data: dict[str, Any] = tomllib.loads(self._text)
        except (ValueError, RecursionError) as error:
            raise BadFile([self._syntax_fault(str(error))]) from None
        layer: list[Any] = [self.data]
        for _depth in range(2 * DEEPEST_NESTING):
            layer = [
                item
                for each in layer
                if isinstance(each, dict | list)
                for item in (each.values() if isinstance(each, dict) else each)
            ]
        if layer:
            raise BadFile.of(name, _("Tables are nested more than {limit} deep. Flatten them.", limit=DEEPEST_NESTING))

    def fault(self, path: KeyPath, message: str, lines_down: int = 0) -> Fault:
        """A fault at this value, or at the nearest table that holds it."""
        path = tuple(fold(key) if isinstance(key, str) else key for key in path)
        while path and path not in self._lines:
            path = path[:-1]
        line = self._lines.get(path, 1)
        if re.search(r"(\"\"\"|''')$", self._source[line - 1]):  # TOML drops a long text's first line break
            line += 1 + lines_down
        elif re.search(r"\"\"\"|'''", self._source[line - 1]):
            line += lines_down
        return Fault(self.name, line, message)

    @cached_property
    def _source(self) -> list[str]:
        return self._text.split("\n")

    def _find_statements(self) -> list[int]:
        """The lines that start outside any list or text."""
        starts, line, depth = [1], 1, 0
        for token in _TOKEN.finditer(self._text):
            line += token[0].count("\n")
            depth += (token.lastgroup == "open") - (token.lastgroup == "close")
            if depth > DEEPEST_NESTING:
                message = _(
                    "Brackets are nested more than {limit} deep. Close those that are open.", limit=DEEPEST_NESTING
                )
                raise BadFile.of(self.name, message, line)
            if token.lastgroup == "newline" and depth <= 0:
                starts.append(line)
        return starts

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        lines: dict[KeyPath, int] = {}
        counts: Counter[KeyPath] = Counter()
        table: KeyPath = ()
        for line, following in pairwise([*self._statements, len(self._source) + 1]):
            if header := _HEADER.match(self._source[line - 1]):
                *parents, last = _keys(header[2])
                table = ()
                for key in parents:
                    table = (*table, key)
                    if table in counts:
                        table = (*table, counts[table] - 1)
                table = (*table, last)
                if header[1] == "[[":
                    counts[table] += 1
                    table = (*table, counts[table] - 1)
                path = table
            elif assignment := _KEY.match(self._source[line - 1]):
                path = (*table, *_keys(assignment[1]))
                if following > line + 1:
                    value = "\n".join(self._source[line - 1 : following - 1])[assignment.end() :]
                    lines |= {(*path, *steps): line + down for steps, down in _inner_lines(value).items() if steps}
            else:
                continue
            for length in range(1, len(path) + 1):
                lines.setdefault(path[:length], line)
        return lines

    def _syntax_fault(self, complaint: str) -> Fault:
        place = re.search(r"at line (\d+)", complaint)
        line = int(place[1]) if place else self._statements[-1]
        start = max(first for first in self._statements if first <= line)
        if "Unclosed" in complaint:
            line = start
        return Fault(self.name, line, _syntax_mend(self._source[line - 1], complaint))


def load_document(path: Path) -> Document:
    return read_document(read_text(path), str(path))


def read_document(text: str, name: str) -> Document:
    document = Document(text, name)
    version = top_level_value(document, "format")
    if isinstance(version, int | float) and version != FORMAT:
        message = _(
            "This file is in format {found}, and this version reads format {known}. Update Commandos.",
            found=version,
            known=FORMAT,
        )
        raise BadFile([document.fault(("format",), message)])
    return document


def top_level_value(document: Document, key: str) -> Any:
    """The value of a top-level key, however it is spelt; None if there is none."""
    return next((value for name, value in document.data.items() if fold(name) == key), None)


def _inner_lines(value: str) -> dict[KeyPath, int]:
    """How far down each part of a long list begins."""
    found: dict[KeyPath, int] = {}
    steps: list[str | int] = []
    down = 0
    for part in _PART.finditer(value):
        if part.lastgroup == "key" and steps:
            steps[-1] = _keys(part[0][:-1])[0]
        elif part.lastgroup == "comma" and steps and isinstance(steps[-1], int):
            steps[-1] += 1
        elif part.lastgroup == "close":
            steps = steps[:-1]
        elif part.lastgroup in ("open", "text", None):
            found.setdefault(tuple(steps), down)
            steps += [0 if part[0] == "[" else ""] * (part.lastgroup == "open")
        down += part[0].count("\n")
    return found


def comments_of(text: str) -> dict[int, str]:
    """By line, from 0."""
    found, line = {}, 0
    for token in _TOKEN.finditer(text):
        if token.lastgroup == "comment":
            found[line] = token[0].rstrip()
        line += token[0].count("\n")
    return found


def _keys(dotted: str) -> list[str]:
    return [fold(key.strip().strip("\"'")) for key in dotted.split(".")]


def _syntax_mend(line: str, complaint: str) -> str:
    bare = _TOKEN.sub(lambda token: '""' if token.lastgroup in ("text", "comment") else token[0], line)
    if re.search("[“”‘’«»]", bare):
        return _('Curly quotes cannot enclose a text. Use straight ones: "like this".')
    if re.search(r"=\s*-?\d+,\d", bare):
        return _("A decimal comma cannot be used here. Write a point: 12.5.")
    if re.search(r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o|[Oo]ui|[Nn]on|[Vv]rai|[Ff]aux)\b", bare):
        return _("Write true or false, in small letters.")
    if ";" in bare:
        return _("A semicolon cannot be used here. Separate values with commas, and start comments with #.")
    if re.search("overwrite|twice|redefine|Duplicate", complaint):
        return _("This key or table is given twice. Remove one of the two.")
    if "Unclosed" in complaint:
        return _("A bracket opened here is not closed, or a comma is missing inside it.")
    if re.search("Unterminated|Illegal character", complaint) or bare.count('"') % 2:
        return _("A text opened here is not closed. End it with a straight quote.")
    if re.search(r"=\s*[^\W\d]", bare):
        return _('A text needs quotes: key = "text".')
    if "\\" in line:
        return _("A backslash in a text must be doubled.")
    return _("This line is not TOML. Write key = value or [table], or start a comment with #.")
