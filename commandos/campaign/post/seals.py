"""A page's key, and the seal that it puts on a text. `assets/post/seal.js` makes the seals that are checked here."""

import hmac
import re
from collections.abc import Sequence

from commandos.campaign.post.records import Address
from commandos.campaign.world import Phase

# A seal is hexadecimal: the label, the time of writing, and the signature.
_MARK, _LABEL, _TIME, _SIGNATURE = 4, 11, 11, 18
DIGITS = _LABEL + _TIME + _SIGNATURE


def _digest(key: str, message: str) -> str:
    return hmac.new(key.encode(), message.encode(errors="replace"), "sha256").hexdigest()


def _mark(secret: str) -> str:
    """It tells one campaign from another."""
    return _digest(secret, "mark")[:_MARK]


def label(secret: str, address: Address) -> str:
    return f"{_mark(secret)}{address.seat:02x}{address.turn:02x}{address.stage:x}{address.edition:02x}"


def key(secret: str, labelled: str) -> str:
    """It says nothing of the secret, and so nothing of another seat's key or another turn's."""
    return _digest(secret, labelled)


def is_ours(secret: str, seal: str) -> bool:
    return bool(secret) and seal.startswith(_mark(secret))


def is_good(secret: str, seal: str, lines: Sequence[Sequence[str]]) -> bool:
    """Mail changes one apostrophe for another, so the seal does not tell them apart."""
    message = "\n".join([seal[:-_SIGNATURE], *map("\t".join, lines)])
    signature = _digest(key(secret, seal[:_LABEL]), re.sub("[‘’]", "'", message))[:_SIGNATURE]
    return is_ours(secret, seal) and hmac.compare_digest(signature, seal[-_SIGNATURE:])


def seat_of(seal: str) -> int:
    return int(seal[_MARK : _MARK + 2], 16)


def address_of(seal: str) -> Address:
    """Of a seal that is good."""
    turn, stage, edition = seal[_MARK + 2 : _MARK + 4], seal[_MARK + 4], seal[_MARK + 5 : _LABEL]
    return Address(seat_of(seal), int(turn, 16), Phase(int(stage, 16)), int(edition, 16))


def time_of(seal: str) -> int:
    return int(seal[_LABEL : _LABEL + _TIME], 16)
