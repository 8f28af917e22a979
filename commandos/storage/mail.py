"""The text of a message as people save it: plain, a mail with its headers and attachments, a mailbox, or a web page."""

import email
import html
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from commandos.engine.errors import BadFile
from commandos.engine.i18n import _
from commandos.storage.files import decode, read_bytes

LARGEST_MAIL = 8 * 2**20

_HEADERS = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*+((?:[^\r\n]++\r?\n)*?(?:mime-version|content-type|content-transfer-encoding):)", re.I
)
_TAG = re.compile(r"</?(?:html|body|div|p|br|pre|span|td|blockquote)[\s/>]", re.I)
_ANY_TAG = re.compile(r"</?[a-z][^<>]*+>", re.I)
_UNSEEN = re.compile(  # code, comments, and the tags that break no line
    r"<(script|style)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)|</?(?:[abiu]|em|strong|span|font|code|wbr|mark)\b[^<>]*+>",
    re.I | re.S,
)


def read(path: Path) -> bytes:
    return read_bytes(path, LARGEST_MAIL)


def text_of(data: bytes, name: str) -> tuple[str, bool]:
    """And whether its lines are the file's own."""
    if len(data) > LARGEST_MAIL:
        message = _("The file is over the limit of {size} MB. Is it the right one?", size=LARGEST_MAIL // 2**20)
        raise BadFile.of(name, message)
    if not (headers := _HEADERS.match(data)):
        return _unmarked(text := decode(data, name)), not _TAG.search(text)
    data = data[headers.start(1) :]
    mails = re.split(rb"(?m)^From .*\n", data) if data.startswith(b"From ") else [data]
    try:
        return "\n".join(_unmarked(text) for each in mails for text in _parts(each, name)), False
    except RecursionError:
        raise BadFile.of(name, _("This mail is nested too deeply. Copy its text, and paste that.")) from None


def _parts(data: bytes, name: str) -> Iterator[str]:
    for part in email.message_from_bytes(data).walk():
        if part.get_content_maintype() == "text" and isinstance(payload := part.get_payload(decode=True), bytes):
            with suppress(LookupError, ValueError):  # a charset that is missing or wrong is worked out
                payload = payload.decode(part.get_content_charset() or "unknown").encode()
            yield decode(payload, name)


def _unmarked(text: str) -> str:
    """`html.parser` is far too slow on a few megabytes of tags that are never closed."""
    if _TAG.search(text):
        text = _ANY_TAG.sub("\n", _UNSEEN.sub("", text))
    return html.unescape(re.sub("&#[0-9]{9,}", "", text))  # too many digits would raise an error
