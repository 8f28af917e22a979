"""The words of orders in French. Both languages are always read, and the journal keeps the English."""

import tomllib
from collections.abc import Container, Iterable
from functools import cache

from commandos.engine.i18n import language
from commandos.engine.parsing import fold
from commandos.engine.resources import ASSETS


@cache
def spellings() -> dict[str, list[str]]:
    table = tomllib.loads((ASSETS / "campaign-words.fr.toml").read_text(encoding="utf-8"))
    return {english: words.split() for english, words in table.items()}


@cache
def _meanings() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for english, words in spellings().items():
        for word in words:
            found.setdefault(fold(word), []).append(english)
    return found


def is_french(word: str) -> bool:
    return fold(word) in _meanings()


def in_english(word: str, expected: Container[str], names: Iterable[str] = ()) -> str:
    """The expected word that it translates, or else itself. One of the `names` is always taken for a name."""
    meant = next((each for each in _meanings().get(fold(word), ()) if each in expected), None)
    return meant if meant and all(fold(name) != fold(word) for name in names if name != meant) else word


def shown(word: str, names: Container[str] = ()) -> str:
    """In the player's language, unless that would spell one of the `names`, which are folded."""
    if language() != "fr" or word not in spellings():
        return word
    french = spellings()[word][0]
    return word if fold(french) != word and fold(french) in names else french
