"""Under the table: who is selected, and what he can do."""

from collections.abc import Sequence

import pygame
from attrs import evolve, frozen
from pygame import Rect

from commandos.engine.i18n import _
from commandos.ui.toolkit import icons, palette
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.widgets import Button, at, pages

_CARD = 268
_COLUMNS, _ROWS = 10, 2


@frozen
class Place:
    """In the bar's grid. It belongs to the buttons whose names begin with one of its words, the first word first."""

    words: tuple[str, ...]
    column: int
    row: int = 0
    columns: int = 1
    rows: int = 1

    def rect(self, layout: Layout) -> Rect:
        area, gap = button_area(layout).inflate(layout.px(4), layout.px(8)), layout.px(3)
        width, height = (area.width + gap) // _COLUMNS, (area.height + gap) // _ROWS
        corner = area.x + self.column * width, area.y + self.row * height
        return Rect(corner, (self.columns * width - gap, self.rows * height - gap))

    def claim(self, button: Button) -> int | None:
        """The lower, the better."""
        return next((n for n, word in enumerate(self.words) if button.name.startswith(word)), None)


def button_area(layout: Layout) -> Rect:
    bar, px = layout.bar, layout.px
    return Rect(bar.x + px(_CARD + 14), bar.y + px(10), bar.width - px(_CARD + 22), px(70))


def _placed(buttons: Sequence[Button], places: Sequence[Place]) -> dict[str, Place] | None:
    """One whose place is taken, or who has none, borrows the nearest that is free. None if there are too few."""
    found: dict[str, Place] = {}
    for place in places:
        claims = [(claim, n) for n, each in enumerate(buttons) if (claim := place.claim(each)) is not None]
        if name := next((buttons[n].name for _claim, n in sorted(claims) if buttons[n].name not in found), None):
            found[name] = place
    for button in (each for each in buttons if each.name not in found):
        home = next((place for place in places if place.claim(button) is not None), places[-1])
        if not (free := [place for place in places if place not in found.values() and place.rows == home.rows]):
            return None
        found[button.name] = min(free, key=lambda place: abs(place.column - home.column) + abs(place.row - home.row))
    return found


def in_their_places(buttons: Sequence[Button], places: Sequence[Place], layout: Layout) -> list[Button] | None:
    """None if they are to stand in rows instead, as words."""
    found = _placed(buttons, places) if places and all(button.icon for button in buttons) else None
    return None if found is None else [at(button, found[button.name].rect(layout)) for button in buttons]


def draw_places(surface: pygame.Surface, places: Sequence[Place], layout: Layout) -> None:
    """Each with a shadow of what it is for. A button covers its own."""
    for place in places:
        box = place.rect(layout).inflate(-2, -2)
        pygame.draw.rect(surface, palette.shade(palette.PANEL, 0.8), box, border_radius=layout.px(5))
        shadow = icons.drawing(f"icons/{place.words[0]}", layout.px(20 * place.rows**0.7), 34)
        surface.blit(shadow, shadow.get_rect(center=box.center))


class Pager:
    def __init__(self) -> None:
        self._page = 0

    def set(self, buttons: Sequence[Button], layout: Layout) -> list[Button]:
        """Those of other pages have no place, but still answer to their keys."""
        buttons = [evolve(button, icon=None) for button in buttons]
        more = Button("more", _("More…"), lambda: setattr(self, "_page", self._page + 1))
        paged = pages(buttons, button_area(layout), layout, more)
        shown = paged[self._page % len(paged)]
        return [*shown, *(button for button in buttons if button.name not in [each.name for each in shown])]


def card_area(layout: Layout) -> Rect:
    bar, px = layout.bar, layout.px
    return Rect(bar.x + px(12), bar.y + px(8), px(_CARD - 20), bar.height - px(14))


def script_area(layout: Layout) -> Rect:
    """Under the buttons. A group's card takes the instruction that is usually there."""
    area = button_area(layout)
    return Rect(area.x, layout.bar.bottom - layout.px(36), area.width, layout.px(30))
