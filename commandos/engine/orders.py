"""An order is one class, and its notation follows from its fields.

A line begins with an order's word, or with the ids of the pieces that are ordered and then the word. The other fields
follow in turn, and those with a default may be left out. A field's type says how it is spelt.
"""

import importlib
import pkgutil
from collections.abc import Callable, Collection, Iterator, Mapping
from enum import StrEnum
from functools import cache
from types import ModuleType, NoneType, UnionType
from typing import Annotated, Any, ClassVar, Self, TypeVar, Union, get_args, get_origin

import attrs
from attrs import frozen

from commandos.engine.dice import Die
from commandos.engine.parsing import LARGEST_NUMBER, Words, fold, one_of, read_number, write_number

Ids = Mapping[str, Collection[str]]  # what a line may name, by sort. Of a sort that is not listed, any word will do


@frozen
class Spelling:
    """How one field is read and written. Annotate a field's type with one, where the type alone does not tell."""

    read: Callable[[Words, Ids], Any]
    write: Callable[[Any], str] = str


def id_of(sort: str) -> Spelling:
    return Spelling(lambda words, ids: _one_of(words.word(), ids.get(sort)))


def spelt(read: Callable[[Words], Any], write: Callable[[Any], str] = str) -> Spelling:
    return Spelling(lambda words, _ids: read(words), write)


def _one_of(word: str, choices: Collection[str] | None) -> str:
    return fold(word) if choices is None else one_of(word, choices)


@frozen
class Order:
    """The mouse, a file and a bot all give these. A game's `Notation` fills in the class variables."""

    WORDS: ClassVar[tuple[str, ...]]
    EXAMPLE: ClassVar[str]  # of what follows the word
    LABEL: ClassVar[str]  # untranslated, as is the hint
    HINT: ClassVar[str]
    KEY: ClassVar[str]
    HAS_SUBJECT: ClassVar[bool] = False  # whether its first field comes before the word
    SUBJECT: ClassVar[str] = ""  # the sort of id that it is, where not every piece takes every order
    SEVERAL: ClassVar[bool] = False  # whether it is a tuple of them
    _WORD_FIELD: ClassVar[str | None]
    _SPELLINGS: ClassVar[list[tuple["attrs.Attribute[Any]", Spelling]]]

    @property
    def word(self) -> str:
        return str(getattr(self, self._WORD_FIELD) if self._WORD_FIELD else self.WORDS[0])

    def __str__(self) -> str:
        parts = [spelling.write(getattr(self, field.name)) for field, spelling in self._SPELLINGS]
        parts.insert(self.HAS_SUBJECT, self.word)
        return " ".join(filter(None, parts))

    @classmethod
    def is_for(cls, names: tuple[str, ...], ids: Ids) -> bool:
        """Whether a line that begins with these ids may go on with its word."""
        if not (names and cls.HAS_SUBJECT):
            return bool(names) is cls.HAS_SUBJECT
        return (cls.SEVERAL or len(names) == 1) and names[0] in ids.get(cls.SUBJECT, names)

    @classmethod
    def read(cls, word: str, names: tuple[str, ...], words: Words, ids: Ids) -> Self:
        """From what follows its word. An order that overrides this also overrides `__str__`."""
        subject: tuple[Any, ...] = (names,) if cls.SEVERAL else names
        values: dict[str, Any] = {cls._WORD_FIELD: word} if cls._WORD_FIELD else {}
        for field, spelling in cls._SPELLINGS[len(subject) :]:
            if words or field.default is attrs.NOTHING:
                values[field.name] = spelling.read(words, ids)
        return cls(*subject, **values)


OrderClass = TypeVar("OrderClass", bound=type[Order])


class Notation:
    """The orders of one game. It finds them by importing every module of the package of rules.

    `example` is shown when a line lacks its word. With none, the words that could come there are listed.
    """

    def __init__(
        self,
        rules: str,
        example: str,
        spellings: Mapping[type, Spelling],
        synonyms: Mapping[str, str] | None = None,
    ) -> None:
        self._rules, self._example, self.synonyms = rules, example, synonyms or {}
        self.spellings = {
            float: spelt(lambda words: read_number(words.word()), write_number),
            int: spelt(lambda words: words.whole(0, LARGEST_NUMBER)),
            **spellings,
        }
        self._classes: list[type[Order]] = []

    def __call__(
        self, *words: str, example: str = "", label: str = "", hint: str = "", key: str = ""
    ) -> Callable[[OrderClass], OrderClass]:
        """Decorates an order. If its words are an enum's members, the field of that type holds the one that is used."""

        def register(kind: OrderClass) -> OrderClass:
            kind.WORDS, kind.EXAMPLE, kind.LABEL, kind.HINT, kind.KEY = words, example, label, hint, key
            fields = attrs.fields(kind)
            kind._WORD_FIELD = next((each.name for each in fields if each.type is type(words[0]) is not str), None)
            spelt_out = (each for each in fields if each.name != kind._WORD_FIELD and "read" not in vars(kind))
            kind._SPELLINGS = [(each, _spelling(self, each.name, each.type)) for each in spelt_out]
            self._classes.append(kind)
            return kind

        return register

    @property
    def classes(self) -> list[type[Any]]:
        """By module, and then as each module has them: never in the order of their importing."""
        import_modules(self._rules)
        return sorted(self._classes, key=lambda kind: kind.__module__)

    def by_word(self, has_subject: bool) -> dict[str, type[Any]]:
        return {word: kind for kind in self.classes if has_subject is kind.HAS_SUBJECT for word in kind.WORDS}

    def english(self, word: str) -> str:
        return self.synonyms.get(fold(word), word)

    def read(self, words: Words, ids: Ids, subjects: Collection[str] | None) -> Any:
        """`subjects` are the ids with which a line may begin."""
        words.usage, commands = self._example, self.by_word(False)
        first, openers = words.word(), [word for word in commands if " " not in word]
        first = first if fold(first) in (subjects or ()) else self.english(first)
        word = _one_of(first, None if subjects is None else [*subjects, *openers, "dice"])
        if f"{word} {fold(words.peek())}" in commands:
            word = f"{word} {fold(words.word())}"
        names = () if word in commands else (word, *self._further_names(words, subjects))
        choices = {each: kind for kind in self.classes if kind.is_for(names, ids) for each in kind.WORDS}
        if names:
            words.usage = self._example or f"{word} {' | '.join(choices)}"
            word = _one_of(self.english(words.word()), choices)
        words.usage = " ".join((*names[:1], word, choices[word].EXAMPLE)).strip()
        order = choices[word].read(word, names, words, ids)
        words.finish()
        return order

    def _further_names(self, words: Words, subjects: Collection[str] | None) -> Iterator[str]:
        """No order's word ends in a digit, so a word that does is a name, if only a misspelt one."""
        if any(kind.SEVERAL for kind in self.classes):
            while fold(words.peek()) in (subjects or ()) or words.peek()[-1:].isdigit():
                yield _one_of(words.word(), subjects)


@cache
def import_modules(package: str) -> list[ModuleType]:
    found = pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}.")
    return [importlib.import_module(module.name) for module in found]


def _spelling(notation: Notation, name: str, hint: Any) -> Spelling:
    origin, inner = get_origin(hint), [each for each in get_args(hint) if each is not NoneType]
    if origin is Annotated:
        return Spelling(inner[1].read, inner[1].write)
    if origin in (Union, UnionType):
        given = _spelling(notation, name, inner[0])
        return Spelling(given.read, lambda value: "" if value is None else given.write(value))
    if origin is tuple:  # it takes the rest of the line
        one = _spelling(notation, name, inner[0])
        return Spelling(
            lambda words, ids: (one.read(words, ids), *(one.read(words, ids) for _word in iter(words.peek, ""))),
            lambda values: " ".join(map(one.write, values)),
        )
    if hint is bool:  # the field's own name, or nothing
        return spelt(lambda words: words.choice({name: True}), lambda value: name * value)
    if issubclass(hint, StrEnum):
        return spelt(lambda words: one_of(notation.english(words.word()), hint))
    return notation.spellings[hint]


@frozen
class ForceDice:
    """Fixes the next faces of a die, in any game: for tests, and for players who roll real dice."""

    name: str
    faces: tuple[int, ...] = ()
    always: int | None = None

    def __str__(self) -> str:
        return " ".join(map(str, ("dice", self.name, *self.faces, *(("always", self.always) if self.always else ()))))

    @classmethod
    def read(cls, words: Words, dice: Mapping[str, Die]) -> Self:
        """From what follows the word `dice`."""
        words.usage = f"dice {next(iter(dice))} 5 1"
        die = words.choice(dice)
        faces: list[int] = []
        while (words or not faces) and fold(words.peek()) != "always":
            faces.append(words.whole(1, die.faces))
        always = words.whole(1, die.faces) if words.take("always") else None
        words.finish()
        return cls(die.name, tuple(faces), always)


def order_lines(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines of an orders file, without comments and blanks."""
    for number, line in enumerate(text.split("\n"), 1):
        if line := line.partition("#")[0].strip():
            yield number, line
