"""Explains a game's foreign terms to a newcomer, where the log first uses them."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from commandos.engine.events import Event
from commandos.ui.game.renderer import Renderer
from commandos.ui.toolkit.settings import Settings

GAMES = 3  # in which a term is explained, before the player is taken to know it


class Glossary:
    """For one game."""

    def __init__(self, renderer: Renderer[Any], settings: Settings) -> None:
        self._renderer, self._settings, self._before = renderer, settings, settings.explained

    def _term(self, event: Event) -> str | None:
        term = self._renderer.foreign_term(event)
        return term if term and self._before.get(term, 0) < GAMES else None

    def meaning(self, event: Event, shown: Sequence[Event]) -> str | None:
        """If, of all those shown, this event is the first to use a term that is still new."""
        if (term := self._term(event)) and next(
            each for each in chain(shown, [event]) if self._term(each) == term
        ) is event:
            return self._renderer.meaning(term)
        return None

    def count(self, begun: Iterable[Event]) -> None:
        met = {term: self._before.get(term, 0) + 1 for event in begun if (term := self._term(event))}
        if (explained := self._settings.explained | met) != self._settings.explained:
            self._settings.keep("explained", explained)
