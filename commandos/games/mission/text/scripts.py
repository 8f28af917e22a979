"""Patrol scripts as a player reads and types them: a `check` may call its thing by name, where a file has the id."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from commandos.engine.errors import Refusal
from commandos.engine.i18n import Text, language
from commandos.engine.parsing import fold
from commandos.games.mission.scenario.schema import Scenario
from commandos.games.mission.sentries.checks import fixtures
from commandos.games.mission.sentries.script import Check, Script, Sort
from commandos.games.mission.sentries.script_notation import IN_FRENCH, as_typed, write_script

_CHECK = re.compile(r"(?<![^\s;:])(?:check|v[ée]rifier)[^\S\n]+([^;:#\n]*[^;:#\s])", re.IGNORECASE)
_ARTICLE = re.compile(r"^(?:(?:les?|la|the)_|l')")
_SORTS = {fold(word): sort for sort in Sort for word in (sort, IN_FRENCH[sort])}


class _Named(NamedTuple):
    sort: Sort
    id: str
    name: Text


def _key(name: str) -> str:
    return _ARTICLE.sub("", fold(name).replace("’", "'"))


def _numbered(sort: Sort, thing: str) -> Text:
    """With no name, `door2` is `porte2`."""
    return Text(fr=thing.replace(sort, IN_FRENCH[sort])) if re.fullmatch(rf"{sort}\d+", thing) else Text()


class ScriptWords:
    def __init__(self, scenario: Scenario, group_names: Mapping[str, Text]) -> None:
        self._scenario, self._group_names = scenario, group_names

    def shown(self, script: Script) -> str:
        """In the player's language. Ids are mostly English words, so only French has the names."""
        if language() != "fr":
            return write_script(script)
        return _CHECK.sub(self._rewriter(_by_name), write_script(script, french=True))

    def with_ids(self, typed: str) -> str:
        """As a file would have it. What names nothing is left, to be refused."""
        return _CHECK.sub(self._rewriter(lambda step, _things: step), typed)

    def _rewriter(self, spelt: Callable[[Check, list[_Named]], Check]) -> Callable[[re.Match[str]], str]:
        def rewrite(found: re.Match[str]) -> str:
            step = _meant(found[1], things := self._things())
            return as_typed(spelt(step, things)) if step else found[0]

        return rewrite

    def _things(self) -> list[_Named]:
        things = [_Named(Sort.GROUP, *each) for each in self._group_names.items()]
        with suppress(Refusal):  # in a draft, something may stand on a roof that is not there
            things += [
                _Named(each.sort, each.id, each.name or _numbered(each.sort, each.id))
                for each in fixtures(self._scenario)
            ]
        return things


def _meant(words: str, things: list[_Named]) -> Check | None:
    """An id comes before any name. A name may be in either language, with or without its article."""
    first, *rest = words.split()
    readings: list[tuple[Sort | None, str]] = [(None, words)]
    if rest and fold(first) in _SORTS:
        readings.insert(0, (_SORTS[fold(first)], " ".join(rest)))
    for sort, said in readings:
        if any(each.id == fold(said) and sort in (None, each.sort) for each in things):
            return Check(fold(said), sort)
    for sort, said in readings:
        called = (each for each in things if _key(said) in (_key(each.name.fr), _key(each.name.en)))
        if len(found := [each for each in called if sort in (None, each.sort)]) == 1:
            is_shared = sum(each.id == found[0].id for each in things) > 1
            return Check(found[0].id, found[0].sort if is_shared else sort)
    return None


def _by_name(step: Check, things: list[_Named]) -> Check:
    """It keeps its id unless the name would be read back as this very step."""
    name = next(str(each.name).lower() for each in things if each.id == step.name and step.sort in (None, each.sort))
    for named in (Check(name), Check(name, step.sort)):
        if (found := _CHECK.fullmatch(as_typed(named))) and _meant(found[1], things) == step:
            return named
    return step
