"""What the tags, the cones and the fog mean, in a corner of the board."""

from functools import lru_cache

import pygame

from commandos.engine.i18n import N_, _, language
from commandos.games.mission.rules import light
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Vigilance
from commandos.games.mission.table import Table
from commandos.ui.mission.render import cones, fog, tags
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.layout import Layout

_SOLID, _HATCHED, _BARRED, _DOTTED, _LIT = (
    N_("seen even prone"),
    N_("seen standing"),
    N_("watched in Alerte"),
    N_("out of your sight"),
    N_("lamplight"),
)
_LAMPLIGHT = (196, 132, 72)


def draw_sight_legend(surface: pygame.Surface, layout: Layout, table: Table, is_fogged: bool) -> None:
    """Only for what is on the table. It stands above the reach's own legend, which may be as wide as the board."""
    alerts = {group.alert for group in table.groups.values() if table.members(group)}
    shown = {_SOLID: False in alerts, _HATCHED: False in alerts, _BARRED: True in alerts, _DOTTED: is_fogged}
    shown[_LIT] = table.scenario.night and bool(light.sources(table))
    if lines := tuple(line for line, is_shown in shown.items() if is_shown):
        image = _legend(lines, layout, language())
        surface.blit(image, image.get_rect(bottomright=legend_corner(layout).bottomright))


def legend_corner(layout: Layout) -> pygame.Rect:
    """About as much as it covers."""
    px = layout.px
    return pygame.Rect(0, 0, px(160), px(72)).move_to(bottomright=layout.board.move(-px(4), -px(26)).bottomright)


@lru_cache(maxsize=4)
def _legend(lines: tuple[str, ...], layout: Layout, _language: str) -> pygame.Surface:
    px = layout.px
    sides = {Side.PROTAGONIST: (_("commando"), tags.COMMANDO), Side.ANTAGONIST: (_("sentry"), palette.GROUPS[0])}
    both = sum(text_drawing.width(word, px(11)) + px(18) for word, _colour in sides.values())
    width = max(both + px(2), *(text_drawing.width(_(line), px(11)) + px(34) for line in lines))
    image = pygame.Surface((width, px(17) * (len(lines) + 1) + px(4)), pygame.SRCALPHA)
    pygame.draw.rect(image, (*palette.NIGHT, 205), image.get_rect(), border_radius=px(4))
    x = px(5)
    for side, (word, colour) in sides.items():
        tags.draw_side(image, side, colour, mark := pygame.Rect(x, px(7), px(7), px(7)))
        x = text_drawing.write(image, word, px(11), midleft=(x + px(11), mark.centery)).right + px(7)
    for n, line in enumerate(lines, 1):
        swatch = pygame.Rect(px(4), px(4) + n * px(17), px(20), px(13))
        image.fill(palette.EDGE, swatch)
        image.blit(_sample(line, swatch.size, px(4)), swatch)
        text_drawing.write(image, _(line), px(11), palette.PAPER, midleft=(px(29), swatch.centery))
    return image


def _sample(line: str, size: tuple[int, int], spacing: int) -> pygame.Surface:
    if line in (_SOLID, _LIT):
        colour = _LAMPLIGHT if line == _LIT else cones.COLOURS[Vigilance.PATROUILLE]
        (solid := pygame.Surface(size, pygame.SRCALPHA)).fill((*colour, 190))
        return solid
    if line == _DOTTED:
        return fog.mist(size)
    return cones.hatching(
        size, Vigilance.ALERTE if line == _BARRED else Vigilance.PATROUILLE, spacing - (line == _BARRED)
    )
