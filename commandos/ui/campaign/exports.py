"""A player's map, as a picture or a page. Both are made from his view alone."""

import pygame
from pygame import Rect

from commandos.campaign import printouts
from commandos.campaign.view import View
from commandos.ui.campaign.map_renderer import MapRenderer, draw_key
from commandos.ui.exports.snapshot import LONGER_SIDE, MARGIN, encoded
from commandos.ui.toolkit import palette, text_drawing

_HEAD, _FOOT = 84, 70


def map_png(seen: View) -> bytes:
    size = MapRenderer(seen, Rect(0, 0, LONGER_SIDE, LONGER_SIDE)).rect.size
    surface = pygame.Surface((LONGER_SIDE, size[1] + _HEAD + _FOOT), depth=32)
    surface.fill(palette.NIGHT)
    MapRenderer(seen, Rect(0, _HEAD, LONGER_SIDE, size[1])).draw(surface)
    room = LONGER_SIDE - 2 * MARGIN
    text_drawing.write(surface, seen.name, 34, palette.BRASS, bold=True, room=room, topleft=(MARGIN, 8))
    text_drawing.write(
        surface, f"{printouts.addressed(seen)} · {printouts.when(seen)}", 22, room=room, topleft=(MARGIN, 52)
    )
    draw_key(surface, seen, Rect(MARGIN, surface.height - _FOOT, room, _FOOT), 22)
    return encoded(surface)


def map_page(seen: View) -> bytes:
    return printouts.as_html(printouts.report(seen), map_png(seen)).encode()
