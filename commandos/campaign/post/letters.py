"""Finds the players' texts in whatever mail and chat have made of them.

    [Commandos "Alice" turn 3 ;
    march C3 from B2 army 1 ;
    done ;
    seal 3fa00 00300 019a2 b4c6d 01e77 c0f12 9b3e4 55a10]

A page writes any sign but a letter, a digit and a little punctuation as `%3E`. Whatever else is found in a text was
added on the way.
"""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote

from attrs import frozen

from commandos.campaign import notation
from commandos.campaign.post import seals
from commandos.campaign.post.records import Letter
from commandos.engine.errors import Refusal
from commandos.engine.i18n import _

OPENING = "[Commandos"
LONGEST, MOST_TEXTS = 20_000, 200

_NOISE = r">|*`\\"  # the marks of quoting and of emphasis
_GAP = rf"[\s{_NOISE}]*+"
_MARKS = re.compile(
    rf"(?P<opening>{_GAP.join(map(re.escape, OPENING))})(?=[^\[\];]{{1,999}};)"  # but not a mailing list's [Commandos]
    rf"|(?:{_GAP.join('seal')}|{_GAP.join('sceau')})(?P<seal>(?:{_GAP}[0-9a-f]){{{seals.DIGITS}}})",
    re.IGNORECASE,
)
_ADDED = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]|<(?:https?|tel|mailto):[^\\s<>]*>")
_TYPOGRAPHY = str.maketrans({**dict.fromkeys("“”„«»", '"'), **dict.fromkeys("\u2010\u2011–—", "-"), "…": "..."})
_BREAK = re.compile(r"\n(?:[>|]+ ?)*")


@frozen
class Found:
    """What looks like a player's text. Either end may be missing."""

    line: int
    body: str
    seal: str

    @property
    def signed(self) -> str:
        """The name that it gives, if any."""
        heading = next(_readings(self.body.partition(";")[0][: 12 * notation.LONGEST_NAME]), None)
        return unquote(heading[0][0]) if heading else ""

    def opened(self, secret: str) -> Letter | None:
        """None, unless its seal is good."""
        for lines in _readings(self.body) if self.seal else ():
            if seals.is_good(secret, self.seal, lines):
                orders = tuple(tuple(map(unquote, words)) for words in lines[1:])
                return Letter(seals.address_of(self.seal), seals.time_of(self.seal), orders)
        return None


def _readings(body: str) -> Iterator[list[list[str]]]:
    """Lines are wrapped at a space, or also after a hyphen, or anywhere. The seal says which it was."""
    body = _BREAK.sub("\n", body)
    for unwrapped in dict.fromkeys((body, body.replace("-\n", "-"), body.replace("\n", ""))):
        plain = " ".join(re.sub(f"[{_NOISE}]", " ", unwrapped).split())
        with suppress(Refusal):
            yield [words for line in plain.split(";") if (words := notation.split(line))]


def find(text: str) -> list[Found]:
    text = unicodedata.normalize("NFC", _ADDED.sub("", text)).translate(_TYPOGRAPHY)
    found: list[Found] = []
    line, counted, opening = 1, 0, None
    for mark in _MARKS.finditer(text):
        line, counted = line + text.count("\n", counted, mark.start()), mark.start()
        seal = re.sub("[^0-9a-f]", "", (mark["seal"] or "").lower())
        if mark["opening"]:
            found.append(Found(line, text[mark.end() : mark.end() + LONGEST], ""))
        elif opening:
            found[-1] = Found(found[-1].line, found[-1].body[: mark.start() - opening.end()], seal)
        else:
            found.append(Found(line, "", seal))
        opening = mark if mark["opening"] else None
        if len(found) > MOST_TEXTS:
            raise Refusal(_("There are more than {limit} texts here. Give fewer at a time.", limit=MOST_TEXTS))
    return found
