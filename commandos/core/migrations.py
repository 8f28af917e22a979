"""Older saves, brought up to today's format as plain JSON before any class reads them."""

from typing import Any

FORMAT = 2


def migrated(kind: str, game: dict[str, Any], found: int) -> dict[str, Any]:
    """A game of that kind, which was written in the format `found`."""
    return game
