"""The words by which players' lists name things. They are in `assets/aliases.toml`."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from commandos.core.resources import ASSETS
from commandos.core.words import fold

_LINKS = ("of", "de", "du", "des", "d", "a", "en")  # what follows one of these only describes the thing
_IRREGULAR = {"knives": "knife", "wolves": "wolf", "staves": "staff", "elves": "elf", "dwarves": "dwarf", "men": "man"}


@cache
def aliases() -> dict[str, Any]:
    return tomllib.loads((ASSETS / "aliases.toml").read_text(encoding="utf-8"))


def _singular(word: str) -> str:
    return _IRREGULAR.get(word) or re.sub(r"(?<=ss)es$|(?<=ch)es$|(?<=[a-z]{2}[^s])[sz]$|(?<=au)x$", "", word)


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """In the singular, and without any note in brackets."""
    bare = fold(re.sub(r"\(.*?(\)|$)|\[.*?(\]|$)", " ", name))
    return tuple(_singular(word).removesuffix("e") or word for word in re.findall(r"\+?[^\W_]+", bare))


def key_of(name: str) -> str:
    """The same for every spelling of a name: "Long bows" and "longbow (elven)"."""
    return "".join(words_of(name)).replace("e", "")


def is_among(name: str, names: Iterable[str]) -> bool:
    return key_of(name) in map(key_of, names)


def mentions(name: str, names: Iterable[str]) -> bool:
    """Whether one of them stands anywhere in it."""
    return any(f" {' '.join(words_of(each))} " in f" {' '.join(words_of(name))} " for each in names)


def kind_of(name: str, kinds: Iterable[str]) -> str | None:
    """The longest of these that says what it is: a "Dwarf axe" and a "hache naine" are axes, an "Axe master" is not."""
    words = words_of(name)
    noun = words[: next((n for n, word in enumerate(words) if n and word in _LINKS), len(words))]
    fitting = (each for each in kinds if (own := words_of(each)) and own == noun[-len(own) :])
    return max(fitting, key=len, default=None)
