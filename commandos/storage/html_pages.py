"""A page to read or print, in one HTML file that needs no other."""

import base64
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from attrs import frozen

from commandos.engine.i18n import language
from commandos.engine.resources import ASSETS
from commandos.storage.pictures import is_picture

if TYPE_CHECKING:
    from jinja2 import Template


@frozen
class Paragraph:
    text: str
    details: tuple[str, ...] = ()


@frozen
class Portrait:
    """A table's cell that has a small picture before its text."""

    picture: bytes
    text: str


@frozen
class Part:
    title: str
    paragraphs: Sequence[Paragraph] = ()
    table: Sequence[Sequence[object]] = ()  # its headings first
    picture: bytes = b""
    wide: bool = False  # across the columns


def _data_url(picture: bytes) -> str:
    assert is_picture(picture)
    return f"data:image/{'png' if picture[1:4] == b'PNG' else 'jpeg'};base64,{base64.b64encode(picture).decode()}"


@cache
def template(asset: str) -> "Template":
    from jinja2 import Environment

    environment = Environment(autoescape=True, trim_blocks=True)
    environment.filters["data_url"] = _data_url
    environment.tests["portrait"] = lambda cell: isinstance(cell, Portrait)
    return environment.from_string((ASSETS / asset).read_text(encoding="utf-8"))


def page(title: str, subtitle: str, parts: Sequence[Part]) -> str:
    filled = [part for part in parts if part.paragraphs or part.picture or len(part.table) > 1]
    bands = [(wide, list(band)) for wide, band in groupby(filled, lambda part: part.wide)]
    return template("paper.html").render(title=title, subtitle=subtitle, bands=bands, language=language())
