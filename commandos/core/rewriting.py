"""Changes a TOML file where its values have changed, and leaves its layout and its comments."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, InlineTable

from commandos.core.document import comments_of
from commandos.core.errors import BadFile
from commandos.core.words import fold
from commandos.core.writing import Plain, is_list_of_tables, spelt, toml


def rewritten(text: str, old: Plain, new: Plain, reads_back: Callable[[str], bool]) -> str:
    """A layout that cannot take the change gives way to a fresh one, which still has the comments."""
    with suppress(TOMLKitError, BadFile, LookupError, TypeError, ValueError, AttributeError):
        _merge(document := tomlkit.parse(text), old, new)
        if reads_back(changed := _with_lost_comments(text, document.as_string())):
            return changed
    return _with_lost_comments(text, toml(new))


def _merge(table: Any, old: Plain, new: Plain) -> None:
    written = {fold(key): key for key in table}
    for key in (key for key in old | new if old.get(key) != new.get(key)):
        before, after, there = old.get(key), new.get(key), table.get(written.get(key, key))
        if after is None:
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
    matcher = SequenceMatcher(None, [spelt(each) for each in old], [spelt(each) for each in new], autojunk=False)
    for verb, first, end, new_first, new_end in reversed(matcher.get_opcodes()):
        if verb == "equal":
            continue
        shared = min(end - first, new_end - new_first)
        for n in reversed(range(first + shared, end)):
            del entries[n]
        for n, added in enumerate(new[new_first + shared : new_end], first + shared):
            entries.insert(n, _entry(key, added) if isinstance(entries, AoT) else tomlkit.value(spelt(added)))
        for n in range(shared):
            _merge(entries[first + n], old[first + n], new[new_first + n])


def _entry(key: str, values: Plain) -> Any:
    parsed: Any = tomlkit.parse(toml({key: [values]}) + "\n")
    return parsed[key][0]


def _with_lost_comments(before: str, after: str) -> str:
    """One whose line has gone stays where that line was."""
    lost = Counter(comments_of(before).values()) - Counter(comments_of(after).values())
    lines, put_back = after.split("\n"), dict[int, list[str]]()
    for place, comment in _places(before, lines) if lost else ():
        if lost[comment]:
            lost[comment] -= 1
            while place and lines[place - 1].startswith("[["):
                place -= 1
            put_back.setdefault(place, []).append(comment)
    kept = [each for n, line in enumerate([*lines, ""]) for each in (*put_back.get(n, ()), line)]
    return "\n".join([*kept[:-1], *lost.elements()])


def _places(before: str, lines: list[str]) -> Iterator[tuple[int, str]]:
    comments = comments_of(before)
    for verb, first, end, _new_first, new_end in SequenceMatcher(None, before.split("\n"), lines).get_opcodes():
        yield from ((new_end, comments[n]) for n in range(first, end) if verb != "equal" and n in comments)
