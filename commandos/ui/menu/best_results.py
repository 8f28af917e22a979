"""A mission's best results, as the menu shows them."""

from collections.abc import Mapping

import pygame

from commandos.engine.i18n import _
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.score import BADGES
from commandos.games.mission.text import terms
from commandos.session.best_results import Best
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note, draw_card
from commandos.ui.toolkit.layout import Layout


def result_lines(results: Mapping[Side, Best]) -> list[str]:
    return [
        " · ".join(
            [
                _("{label}: {value}", label=_(terms.SIDES[side]), value=best.points),
                *(_(BADGES[badge][0]) for badge in best.badges),
            ]
        )
        for side, best in results.items()
    ]


def draw_results(surface: pygame.Surface, layout: Layout, results: Mapping[Side, Best]) -> None:
    """In the top right corner, over the mission's picture."""
    if results:
        notes = [Note(_("Best results"), palette.BRASS, bold=True), *map(Note, result_lines(results))]
        draw_card(surface, layout, notes, pygame.Rect(layout.whole.topright, (0, 0)))
