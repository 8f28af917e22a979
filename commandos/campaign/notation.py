"""The notation of a campaign's orders: words, with quotes round those that hold spaces."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from commandos.campaign import french
from commandos.engine.errors import Refusal, quote
from commandos.engine.i18n import _
from commandos.engine.parsing import Words, choose, fold

T = TypeVar("T")
S = TypeVar("S", bound=str)

REFEREE_WORDS = ("result", "roll", "next", "correct", "back", "seat", "dice", "sanction", "rename")
LONGEST_NAME = 60
QUOTES = '"“”«»'  # which no name may hold

_TOKEN = re.compile(r'"([^"]*)"|“([^”]*)”|«([^»]*)»|(#.*)|([^\s,;"“«#]+)|(["“«])')


def split(text: str) -> list[str]:
    words = []
    for token in _TOKEN.finditer(text):
        if token.lastindex == 6:
            raise Refusal(_("A quote is not closed. Put one at each end of the name."))
        if token.lastindex != 4:
            words.append(token[token.lastindex or 0].strip())
    return words


def join(words: Iterable[str]) -> str:
    return " ".join(word if split(word.replace('"', "")) == [word] else f'"{word}"' for word in words)


def show(words: Iterable[str]) -> str:
    """A line in the player's language."""
    return join(map(french.shown, words))


def numbered(text: str) -> Iterator[tuple[int, str]]:
    """The lines of an orders file that hold something."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip(" \t,;") and not line.lstrip().startswith("#"):
            yield number, line


def read_name(word: str) -> str:
    name = " ".join(word.split())
    if not name:
        raise Refusal(_("A name is needed here. Write one."))
    if not (len(name) <= LONGEST_NAME and name.isprintable()) or re.search(f"[{QUOTES}]", name):
        raise Refusal(
            _(
                "{word} will not do as a name: write 1 to {limit} letters, with no quotes among them.",
                word=quote(word),
                limit=LONGEST_NAME,
            )
        )
    return name


class Line(Words):
    """A French word is read as its English only where that is expected, and never where it may be a name."""

    def __init__(self, words: Sequence[str], usage: str = "", renamed: Mapping[str, str] | None = None) -> None:
        """`renamed` gives a player's name for his former one, which is folded."""
        self._words, self.usage, self._renamed = list(words), usage, renamed or {}
        self.spelt: list[str] = []  # what has been read, in English

    @property
    def usage(self) -> str:
        return show(split(self._usage))

    @usage.setter
    def usage(self, usage: str) -> None:
        self._usage = usage

    def expect(self, keywords: Container[str], names: Iterable[str] = ()) -> str:
        """The next word, which is not taken."""
        if self._words:
            self._words[0] = french.in_english(self._words[0], keywords, names)
        return self.peek()

    def word(self) -> str:
        self.spelt.append(super().word())
        return self.spelt[-1]

    def take(self, *expected: str, names: Iterable[str] = ()) -> bool:
        self.expect(expected, names)
        return super().take(*expected)

    def choice(self, choices: Mapping[str, T]) -> T:
        if (word := self.expect(choices, choices)) not in choices and re.search("['’]", word):  # mail changes them
            self._words[0] = next((each for each in choices if each.replace("’", "'") == word.replace("’", "'")), word)
        if (name := self._renamed.get(fold(word))) in choices and fold(word) not in map(fold, choices):
            self._words[0] = str(name)
        return choose(self.word(), choices, map(french.shown, choices))

    def one_of(self, choices: Iterable[S]) -> S:
        return self.choice({each: each for each in choices})

    def name(self) -> str:
        return read_name(self.word())

    def rest(self) -> list[str]:
        words, self._words = self._words, []
        return words
