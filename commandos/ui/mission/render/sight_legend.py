"""What the cones and the fog mean, in a corner of the board."""

from functools import lru_cache

import pygame

from commandos.engine.i18n import N_, _, language
from commandos.games.mission.state import Vigilance
from commandos.games.mission.table import Table
from commandos.ui.mission.render import cones, fog
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.layout import Layout

_SOLID, _HATCHED, _BARRED, _DOTTED = (
    N_("seen even prone"),
    N_("seen standing"),
    N_("watched in Alerte"),
    N_("out of your sight"),
)


def draw_sight_legend(surface: pygame.Surface, layout: Layout, table: Table, is_fogged: bool) -> None:
    """Only for what is on the table. It stands above the reach's own legend, which may be as wide as the board."""
    alerts = {group.alert for group in table.groups.values() if table.members(group)}
    shown = {_SOLID: False in alerts, _HATCHED: False in alerts, _BARRED: True in alerts, _DOTTED: is_fogged}
    if lines := tuple(line for line, is_shown in shown.items() if is_shown):
        image = _legend(lines, layout, language())
        surface.blit(image, image.get_rect(bottomright=layout.board.move(-layout.px(4), -layout.px(26)).bottomright))


@lru_cache(maxsize=4)
def _legend(lines: tuple[str, ...], layout: Layout, _language: str) -> pygame.Surface:
    px = layout.px
    width = max(text_drawing.width(_(line), px(11)) for line in lines) + px(34)
    image = pygame.Surface((width, px(17) * len(lines) + px(4)), pygame.SRCALPHA)
    pygame.draw.rect(image, (*palette.NIGHT, 205), image.get_rect(), border_radius=px(4))
    for n, line in enumerate(lines):
        swatch = pygame.Rect(px(4), px(4) + n * px(17), px(20), px(13))
        image.fill(palette.EDGE, swatch)
        image.blit(_sample(line, swatch.size, px(4)), swatch)
        text_drawing.write(image, _(line), px(11), palette.PAPER, midleft=(px(29), swatch.centery))
    return image


def _sample(line: str, size: tuple[int, int], spacing: int) -> pygame.Surface:
    if line == _SOLID:
        (solid := pygame.Surface(size, pygame.SRCALPHA)).fill((*cones.COLOURS[Vigilance.PATROUILLE], 190))
        return solid
    if line == _DOTTED:
        return fog.mist(size)
    return cones.hatching(size, Vigilance.ALERTE if line == _BARRED else Vigilance.PATROUILLE, spacing)
