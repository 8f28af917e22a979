"""Changes a TOML file where its values have changed, and leaves its layout and its comments."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, InlineTable

from commandos.engine.errors import BadFile
from commandos.engine.parsing import fold
from commandos.storage.toml_write import Plain, is_list_of_tables, spelt, toml

Comments = Callable[[str], dict[int, str]]  # a text's, by line
_Numbered = list[tuple[int, Plain]]
_LIKENESSES: tuple[Callable[[Plain], str], ...] = (
    spelt,
    lambda entry: f"{entry.get('id')} {entry.get('kind')}",
    lambda _entry: "",
)


def rewritten(text: str, old: Plain, new: Plain, reads_back: Callable[[str], bool], comments_of: Comments) -> str:
    """A layout that cannot take the change gives way to a fresh one, which still has the comments."""
    with suppress(TOMLKitError, BadFile, LookupError, TypeError, ValueError, AttributeError):
        _merge(document := tomlkit.parse(text), old, new)
        if reads_back(changed := _with_lost_comments(text, document.as_string(), comments_of)):
            return changed
    return _with_lost_comments(text, toml(new), comments_of)


def _merge(table: Any, old: Plain, new: Plain) -> None:
    written = {fold(key): key for key in table}
    for key in (key for key in old | new if old.get(key) != new.get(key)):
        before, after, there = old.get(key), new.get(key), table.get(written.get(key, key))
        if after is None and isinstance(before, bool):  # back to its default, on the line that has its comment
            table[written[key]] = not before
        elif after is None and isinstance(before, dict) and all(isinstance(each, bool) for each in before.values()):
            _merge(there, before, {})
        elif after is None:
            del table[written[key]]
        elif is_list_of_tables(before) and is_list_of_tables(after) and isinstance(there, list):
            _merge_entries(there, before or [], after, key)
        elif isinstance(before, dict) and isinstance(after, dict) and isinstance(there, dict):
            _merge(there, before, after)
        elif there is None and not isinstance(table, InlineTable):
            table[key] = tomlkit.parse(toml({key: after})).item(key)
        else:
            table[written.get(key, key)] = tomlkit.value(spelt(after))


def _merge_entries(entries: Any, old: list[Plain], new: list[Plain], key: str) -> None:
    pairs = dict(_pairs(list(enumerate(old)), list(enumerate(new)), _LIKENESSES))
    for n in reversed(range(len(old))):
        if n in pairs:
            _merge(entries[n], old[n], new[pairs[n]])
        else:
            del entries[n]
    for n in sorted(set(range(len(new))) - set(pairs.values())):
        entries.insert(n, _entry(key, new[n]) if isinstance(entries, AoT) else tomlkit.value(spelt(new[n])))


def _pairs(old: _Numbered, new: _Numbered, likenesses: Sequence[Callable[[Plain], str]]) -> Iterator[tuple[int, int]]:
    """Which entry has become which, so that a comment stays with its own. The closest likeness is tried first."""
    was, now = ([likenesses[0](entry) for _n, entry in each] for each in (old, new))
    for verb, first, end, new_first, new_end in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        before, after = old[first:end], new[new_first:new_end]
        if verb == "equal":
            yield from ((n, m) for (n, _was), (m, _is) in zip(before, after, strict=True))
        elif verb == "replace":
            yield from _pairs(before, after, likenesses[1:])


def _entry(key: str, values: Plain) -> Any:
    parsed: Any = tomlkit.parse(toml({key: [values]}) + "\n")
    return parsed[key][0]


def _with_lost_comments(before: str, after: str, comments_of: Comments) -> str:
    """One whose line has gone stays where that line was."""
    lost = Counter(comments_of(before).values()) - Counter(comments_of(after).values())
    lines, put_back = after.split("\n"), dict[int, list[str]]()
    for place, comment in _places(before, lines, comments_of(before)) if lost else ():
        if lost[comment]:
            lost[comment] -= 1
            while place and lines[place - 1].startswith("[["):
                place -= 1
            put_back.setdefault(place, []).append(comment)
    kept = [each for n, line in enumerate([*lines, ""]) for each in (*put_back.get(n, ()), line)]
    return "\n".join([*kept[:-1], *lost.elements()])


def _places(before: str, lines: list[str], comments: dict[int, str]) -> Iterator[tuple[int, str]]:
    for verb, first, end, _new_first, new_end in SequenceMatcher(None, before.split("\n"), lines).get_opcodes():
        yield from ((new_end, comments[n]) for n in range(first, end) if verb != "equal" and n in comments)
