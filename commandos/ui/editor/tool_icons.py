"""The row of a tab's tools. Each has its drawing from `assets/tools`, before its button."""

from collections.abc import Sequence

import pygame
from attrs import evolve
from pygame import Rect

from commandos.ui.art.vignettes import loose, picture, show
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.widgets import GAP, Button, at, width_of

_HALF = 13  # of a drawing's side


def with_room_for_icons(buttons: Sequence[Button], row: Rect, layout: Layout) -> list[Button]:
    """In one row. If large text would overflow it, the longest labels are cut short."""
    placed, x, widths = [], row.x, [width_of(each, layout) for each in buttons]
    room, widest = row.width - len(buttons) * (row.height + layout.px(GAP)), max(widths)
    while widest > row.height and sum(min(each, widest) for each in widths) > room:
        widest -= 1
    for button, width in zip(buttons, widths, strict=True):
        hinted = evolve(button, hint=button.label) if width > widest else button
        placed.append(at(hinted, Rect(x + row.height, row.y, min(width, widest), row.height)))
        x = placed[-1].rect.right + layout.px(GAP)
    return placed


def icon_box(button: Button) -> Rect:
    return Rect(0, 0, button.rect.height, button.rect.height).move_to(topright=button.rect.topleft)


def draw_icons(surface: pygame.Surface, buttons: Sequence[Button], layout: Layout) -> None:
    for button in buttons:
        box = icon_box(button)
        plate = box.union(button.rect).inflate(0, -2)
        pygame.draw.rect(surface, palette.BRASS if button.main else palette.EDGE, plate, border_radius=layout.px(6))
        show(surface, picture(loose(f"tools/{button.name}"), (_HALF, _HALF), 0.44 * box.width / _HALF), box.center)
