"""Under the table: who is selected, and what he can do."""

from collections.abc import Sequence

from pygame import Rect

from commandos.engine.i18n import _
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.widgets import Button, pages

_CARD = 268


def button_area(layout: Layout) -> Rect:
    bar, px = layout.bar, layout.px
    return Rect(bar.x + px(_CARD + 14), bar.y + px(10), bar.width - px(_CARD + 22), px(70))


class Pager:
    def __init__(self) -> None:
        self._page = 0

    def set(self, buttons: Sequence[Button], layout: Layout) -> list[Button]:
        """Those of other pages have no place, but still answer to their keys."""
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
