"""French and English. Messages are written in English, and `assets/locale/fr.po` translates them."""

import gettext
import io
import locale
import os
import re
import subprocess
import sys
from collections.abc import Callable
from enum import StrEnum
from functools import cache

from attrs import frozen

from commandos.engine.resources import ASSETS

LANGUAGES = ("fr", "en")

_AGREEMENT = re.compile(r"\{(\w+):([^{}|]*)\|([^{}|]*)\}")

_chosen: str | None = None


class Gender(StrEnum):
    MASCULINE = "masculine"
    FEMININE = "feminine"


@frozen
class Text:
    """A player's own words, in both languages."""

    fr: str = ""
    en: str = ""

    def __str__(self) -> str:
        return (self.fr or self.en) if language() == "fr" else (self.en or self.fr)

    def __bool__(self) -> bool:
        return bool(self.fr or self.en)


def language() -> str:
    return _chosen or _system_language()


def chosen_language() -> str | None:
    return _chosen


def set_language(code: str | None) -> None:
    """Speak this language from now on; None follows the system."""
    global _chosen
    _chosen = code


@cache
def _system_language() -> str:
    named = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, named), None) or _desktop_locale()
    return "fr" if name.lower().startswith("fr") else "en"


def _desktop_locale() -> str:
    if sys.platform == "darwin":  # a program started from the Finder inherits no LANG
        asked = subprocess.run(["defaults", "read", "-g", "AppleLocale"], capture_output=True, text=True, check=False)
        return asked.stdout
    return locale.getlocale()[0] or ""


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    with (ASSETS / "locale" / f"{code}.po").open("rb") as source:
        mofile.write_mo(compiled := io.BytesIO(), pofile.read_po(source))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def _(message: str, /, **values: object) -> str:
    """Translate a message and fill in its blanks.

    `{name:his|her}` agrees with the `gender` of the value `name`. It is masculine if that has none, or is not given.
    """
    return _fill(_catalogue(language()).gettext(message), values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """Translate a message that agrees with `{count}`."""
    return _fill(_catalogue(language()).ngettext(one, many, count), {"count": count, **values})


def labelled(label: object, value: object) -> str:
    """French puts a space before the colon."""
    return _("{label}: {value}", label=label, value=value)


def in_both(words: Callable[[], str]) -> Text:
    """What a function says in each language."""
    chosen, said = _chosen, {}
    try:
        for code in LANGUAGES:
            set_language(code)
            said[code] = words()
    finally:
        set_language(chosen)
    return Text(**said)


def N_(message: str) -> str:  # noqa: N802 (gettext's own name)
    """Mark a message that is kept as data, and translated when it is shown."""
    return message


def number(value: float, places: int = 1) -> str:
    """A measure as players write it: 6.4 or 6,4, and 8 rather than 8.0."""
    written = f"{round(value, places) + 0.0:g}"
    return written.replace(".", ",") if language() == "fr" else written


def _fill(message: str, values: dict[str, object]) -> str:
    def agreeing(forms: re.Match[str]) -> str:
        return forms[3] if getattr(values.get(forms[1]), "gender", None) is Gender.FEMININE else forms[2]

    message = _AGREEMENT.sub(agreeing, message)
    return message.format_map({key: number(v) if isinstance(v, float) else v for key, v in values.items()})
