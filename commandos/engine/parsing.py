"""Words and numbers as people type them: any case, with or without accents, with decimal commas."""

import difflib
import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

from commandos.engine.errors import Refusal, quote
from commandos.engine.i18n import _

T = TypeVar("T")
S = TypeVar("S", bound=str)

LARGEST_NUMBER = 100_000
LONGEST_LINE = 10_000
_NUMBER = re.compile(r"[+-]?([0-9]+([.,][0-9]*)?|\.[0-9]+)(E[+-][0-9]{2})?")  # the exponent is a spreadsheet’s


def fold(word: str) -> str:
    """The form in which two spellings of a word are the same."""
    letters = unicodedata.normalize("NFKD", word.strip().casefold())
    return re.sub(r"[\s-]+", "_", "".join(c for c in letters if not unicodedata.combining(c)))


def unknown(word: str, choices: Iterable[str]) -> Refusal:
    """Refuse a word, and offer the nearest valid one."""
    valid = {fold(choice): choice for choice in choices}
    if near := difflib.get_close_matches(fold(word[:80]), valid, n=1, cutoff=0.5):
        return Refusal(
            _("{word} is not known here. Did you mean {near}?", word=quote(word), near=quote(valid[near[0]]))
        )
    if not valid:
        return Refusal(_("{word} is not known here: there is nothing of that kind.", word=quote(word)))
    listed = ", ".join(list(valid.values())[:24]) + ("…" if len(valid) > 24 else "")
    return Refusal(_("{word} is not known here. Use one of: {choices}.", word=quote(word), choices=listed))


def choose(word: str, choices: Mapping[str, T], offered: Iterable[str] | None = None) -> T:
    """What a word stands for among these choices. A refusal names those that are `offered`: by default, all."""
    if word in choices:
        return choices[word]
    folded = fold(word)
    for choice, meaning in choices.items():
        if fold(choice) == folded:
            return meaning
    raise unknown(word, choices if offered is None else offered)


def one_of(word: str, choices: Iterable[S]) -> S:
    """The choice, such as an enum's member, that a word spells."""
    return choose(word, {each: each for each in choices})


def printable(text: str) -> str:
    """A control character becomes a space. French typography keeps its no-break ones."""
    return "".join(letter if letter.isprintable() or letter in "\u00a0\u202f" else " " for letter in text)


def is_number(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word))


def sane(value: float) -> float:
    if abs(value) > LARGEST_NUMBER or math.isnan(value):
        raise Refusal(_("Write an ordinary number, no greater than {limit}.", limit=LARGEST_NUMBER))
    return value


def read_number(word: str) -> float:
    if not is_number(word):
        raise Refusal(_("{word} is not a number. Write one like 12 or 12.5.", word=quote(word)))
    return sane(float(word.replace(",", ".")))


def write_number(value: float) -> str:
    """The shortest spelling that reads back as the same number."""
    for places in range(17):
        if float(written := f"{value:.{places}f}") == value:
            break
    return written


class Words:
    """A typed line, taken a word at a time. `usage` is the example shown when the line does not fit."""

    def __init__(self, line: str, usage: str = "") -> None:
        if len(line) > LONGEST_LINE:
            raise Refusal(_("This text is over the limit of {limit} characters. Shorten it.", limit=LONGEST_LINE))
        self.line = line
        # A comma between two digits is a decimal point; any other only separates.
        self._words = re.sub(r"(?<![0-9]),|,(?![0-9])|[();]", " ", line).split()
        self.usage = usage

    def __bool__(self) -> bool:
        return bool(self._words)

    def peek(self) -> str:
        return self._words[0] if self._words else ""

    def word(self) -> str:
        if not self._words:
            raise Refusal(_("Something is missing. Write it like this: {usage}", usage=self.usage))
        return self._words.pop(0)

    def take(self, *expected: str) -> bool:
        """Take the next word if it is one of these."""
        if found := fold(self.peek()) in expected:
            self.word()
        return found

    def choice(self, choices: Mapping[str, T]) -> T:
        return choose(self.word(), choices)

    def one_of(self, choices: Iterable[S]) -> S:
        return one_of(self.word(), choices)

    def whole(self, least: int, most: int) -> int:
        value = read_number(word) if is_number(word := self.word()) else math.nan
        if not value.is_integer() or not least <= value <= most:
            message = _(
                "{word} will not do: write a whole number from {least} to {most}.",
                word=quote(word),
                least=least,
                most=most,
            )
            raise Refusal(message)
        return int(value)

    def pair(self) -> tuple[float, float]:
        first = self.word()
        if first.count(",") == 1 and not is_number(self.peek()):  # "12,4" alone can only be a point
            x, y = first.split(",")
            return read_number(x), read_number(y)
        return read_number(first), read_number(self.word())

    def skip_the_rest(self) -> None:
        self._words.clear()

    def finish(self) -> None:
        if self._words:
            raise Refusal(
                _("{word} is one word too many. Write it like this: {usage}", word=quote(self.peek()), usage=self.usage)
            )
