"""The menu's choices as pictures, each with its name and its best results."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from attrs import frozen
from pygame import Rect

from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.score import Badge
from commandos.session.best_results import Best
from commandos.ui.art.emblems import Emblem, stamp
from commandos.ui.toolkit import palette, text_drawing, woodwork
from commandos.ui.toolkit.layout import Layout

_GAP = 6
_SIDES = {Side.PROTAGONIST: Emblem.DAGGER, Side.ANTAGONIST: Emblem.HELMET}
_BADGES = {Badge.NEVER_SEEN: Emblem.EYE, Badge.NO_KILL: Emblem.SHIELD, Badge.NO_TRACE: Emblem.LEAF}


@frozen
class Tile:
    name: str
    picture: pygame.Surface | None  # until it is painted
    emblem: Emblem | None = None  # over the picture, for what is not a scenario
    results: tuple[tuple[Side, Best], ...] = ()
    is_chosen: bool = False


def grid(count: int, area: Rect, layout: Layout) -> list[Rect]:
    gap, across = layout.px(_GAP), 1 if count <= 3 else 2 if count <= 8 else 3
    width = (area.width + gap) // across
    height = min((area.height + gap) // -(-count // across), round(width * 0.75))
    return [
        Rect(area.x + n % across * width, area.y + n // across * height, width - gap, height - gap)
        for n in range(count)
    ]


def draw_tiles(surface: pygame.Surface, tiles: Sequence[tuple[Tile, Rect]], layout: Layout) -> None:
    for tile, box in sorted(tiles, key=lambda each: each[0].is_chosen):
        if tile.is_chosen:
            glow = woodwork.halo(box.size, layout.px(6))
            surface.blit(glow, glow.get_rect(center=box.center))
        surface.blit(_face(tile, box.size, layout), box)


@lru_cache(maxsize=48)
def _face(tile: Tile, size: tuple[int, int], layout: Layout) -> pygame.Surface:
    """The chosen one has a light label, and the others a dark one."""
    face, px = pygame.Surface(size, depth=32), layout.px
    text_size = px(13 if size[0] > px(130) else 12)
    lines = min(2, len(text_drawing.wrap(tile.name, text_size, size[0] - px(8), True)))
    label = Rect(0, 0, size[0], lines * text_drawing.line_height(text_size) + px(5)).move_to(bottom=size[1])
    view = Rect(0, 0, size[0], max(1, label.top))
    face.fill(palette.BAIZE)
    if tile.picture:
        face.blit(woodwork.cropped(tile.picture, view.size))
    if tile.emblem:
        face.fill((110, 110, 120), view, special_flags=pygame.BLEND_RGB_MULT)
        stamp(face, tile.emblem, view.center, min(px(56), view.height * 0.7), palette.BRASS)
    _draw_results(face, tile.results, layout)
    ground, ink = (palette.PARCHMENT, palette.INK) if tile.is_chosen else (palette.INK, palette.PAPER)
    face.fill(ground, label)
    words = Rect(px(5), label.y + px(1), size[0] - px(8), label.height)
    text_drawing.paragraph(face, tile.name, text_size, ink, words, bold=True)
    edge, width = (palette.GOLD, px(2)) if tile.is_chosen else (palette.blend(palette.WOOD, palette.BRASS, 0.3), 1)
    pygame.draw.rect(face, edge, face.get_rect(), width)
    return face


def _draw_results(face: pygame.Surface, results: Sequence[tuple[Side, Best]], layout: Layout) -> None:
    """Each side's score at the left. At the right, a medal for each badge, and a hole for each that is still to win."""
    px = layout.px
    for n, (side, best) in enumerate(results):
        points = text_drawing.label(str(best.points), px(12), palette.PAPER, True)
        tab = Rect(0, px(4 + 19 * n), points.width + px(23), px(17))
        face.fill(palette.INK, tab.inflate(2, 2))
        face.fill(palette.shade(palette.SIDES[side], 0.8), tab)
        stamp(face, _SIDES[side], (px(11), tab.centery), px(13), palette.PAPER)
        face.blit(points, points.get_rect(midleft=(px(19), tab.centery)))
    earned = dict(results).get(Side.PROTAGONIST)
    for n, (badge, emblem) in enumerate(reversed(_BADGES.items())) if earned else ():
        centre = face.width - px(12 + 18 * n), px(12)
        pygame.draw.aacircle(face, palette.INK, centre, px(9))
        if earned and badge in earned.badges:
            pygame.draw.aacircle(face, palette.GOLD, centre, px(8))
            stamp(face, emblem, centre, px(12), palette.INK)
        else:
            pygame.draw.aacircle(face, palette.FADED, centre, px(6), 1)
