"""The text of a message as people save it: plain, a mail with its headers and attachments, a mailbox, or a web page."""

import email
import html
import re
from contextlib import suppress
from pathlib import Path

from attrs import frozen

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


@frozen
class Part:
    data: bytes
    is_text: bool
    charset: str


def read(path: Path) -> bytes:
    return read_bytes(path, LARGEST_MAIL)


def text_of(data: bytes, name: str) -> tuple[str, bool]:
    """And whether its lines are the file's own."""
    if (parts := parts_of(data, name)) is None:
        return _unmarked(text := decode(data, name)), not _TAG.search(text)
    return "\n".join(_unmarked(_words_of(part, name)) for part in parts if part.is_text), False


def parts_of(data: bytes, name: str) -> list[Part] | None:
    """The bodies and the attachments of a mail or a mailbox. None if it is neither."""
    if len(data) > LARGEST_MAIL:
        message = _("The file is over the limit of {size} MB. Is it the right one?", size=LARGEST_MAIL // 2**20)
        raise BadFile.of(name, message)
    if not (headers := _HEADERS.match(data)):
        return None
    data = data[headers.start(1) :]
    mails = re.split(rb"(?m)^From .*\n", data) if data.startswith(b"From ") else [data]
    try:
        return [
            Part(payload, part.get_content_maintype() == "text", part.get_content_charset(""))
            for each in mails
            for part in email.message_from_bytes(each).walk()
            if isinstance(payload := part.get_payload(decode=True), bytes)
        ]
    except RecursionError:
        raise BadFile.of(name, _("This mail is nested too deeply. Copy its text, and paste that.")) from None


def _words_of(part: Part, name: str) -> str:
    data = part.data
    with suppress(LookupError, ValueError):  # a charset that is missing or wrong is worked out
        data = data.decode(part.charset or "unknown").encode()
    return decode(data, name)


def _unmarked(text: str) -> str:
    """`html.parser` is far too slow on a few megabytes of tags that are never closed."""
    if _TAG.search(text):
        text = _ANY_TAG.sub("\n", _UNSEEN.sub("", text))
    return html.unescape(re.sub("&#[0-9]{9,}", "", text))  # too many digits would raise an error
