"""Characteristics as army lists write them: 4, 4", 4 + 1, 2d6, or a dash."""

import re
from functools import partial

from commandos.editor.importers.outcome import ImportReport
from commandos.engine.errors import Refusal, quote, why_not
from commandos.engine.i18n import _, labelled
from commandos.engine.parsing import read_number
from commandos.storage.toml_read import fields_of

_NO_NUMBER = r"(?i)[+-]?(nan|inf|infinity)"
_TERM = r"([+-]?)(?:(\d{0,2})d(\d{1,2})|(\d{1,6}(?:[.,]\d{1,3})?))"


def amount(written: str) -> float | None:
    """Dice count for their mean."""
    bare = re.sub(r"""[\s"″”'*]|ps$|(?<=\d)\+$""", "", written.lower())
    if not re.fullmatch(f"(?:{_TERM})(?:(?=[+-]){_TERM}){{0,3}}", bare):
        return None
    terms = re.findall(_TERM, bare)
    return sum(
        (-1 if sign == "-" else 1)
        * (float(plain.replace(",", ".")) if plain else int(dice or 1) * (int(faces) + 1) / 2)
        for sign, dice, faces, plain in terms
    )


def _leading(written: str) -> float | None:
    """Of two figures, as in 3(4) or 8/16, the first."""
    return amount(re.split(r"(?<=.)[(/]", written)[0])


def within_limits(kind: type, key: str, value: float | str | None, whose: str, report: ImportReport) -> int:
    """The nearest that this key of ours can hold. Whatever is not taken as it stands is reported."""
    least, most = fields_of(kind)[key].metadata["within"]
    if isinstance(value, str) and re.fullmatch(_NO_NUMBER, value):
        raise Refusal(labelled(whose, why_not(partial(read_number, value))))
    found = _leading(value) if isinstance(value, str) else value
    kept = int(min(most, max(least, round(found or 0))))
    if isinstance(value, str):
        plain = re.sub(r"[.,]0+$", "", value.strip('"″+ '))
        changed = plain != str(kept) and not (value in ("-", "–", "") and not kept)
    else:
        changed = kept != round(found or 0)
    if changed:
        report.guess(_("Values that could not be taken as written"), f"{whose} {key.upper()} {quote(value)} → {kept}")
    return kept


def characteristic(kind: type, key: str, written: str, usual: int, whose: str, report: ImportReport) -> int:
    """One that is blank or unreadable takes the usual value. A dash is 0 in a skill, which he then lacks."""
    is_lacked = written in ("-", "–") and key in ("ws", "bs")
    if is_lacked or _leading(written) is not None or re.fullmatch(_NO_NUMBER, written):
        return within_limits(kind, key, written, whose, report)
    report.guess(_("Values that could not be taken as written"), f"{whose} {key.upper()} {quote(written)} → {usual}")
    return usual
