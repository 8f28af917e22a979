"""The notation of a campaign's orders: words, with quotes round those that hold spaces."""

import re
from collections.abc import Iterable, Iterator, Sequence

from commandos.engine.errors import Refusal, quote
from commandos.engine.i18n import _
from commandos.engine.parsing import Words

LONGEST_NAME = 60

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


def numbered(text: str) -> Iterator[tuple[int, str]]:
    """The lines of an orders file that hold something."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip(" \t,;") and not line.lstrip().startswith("#"):
            yield number, line


def read_name(word: str) -> str:
    name = " ".join(word.split())
    if not name:
        raise Refusal(_("A name is needed here. Write one."))
    if not (len(name) <= LONGEST_NAME and name.isprintable()) or re.search('["“”«»]', name):
        raise Refusal(
            _(
                "{word} will not do as a name: write 1 to {limit} letters, with no quotes among them.",
                word=quote(word),
                limit=LONGEST_NAME,
            )
        )
    return name


class Line(Words):
    def __init__(self, words: Sequence[str], usage: str = "") -> None:
        self._words, self.usage = list(words), usage

    def name(self) -> str:
        return read_name(self.word())

    def rest(self) -> list[str]:
        words, self._words = self._words, []
        return words
