"""Under the table: who is selected, and what he can do."""

from collections.abc import Sequence

import pygame
from pygame import Rect

from commandos.engine.i18n import _
from commandos.games.mission.state import Figure, Group
from commandos.games.mission.text import terms
from commandos.ui.art.tokens import token
from commandos.ui.mission.cards import kit, standing
from commandos.ui.mission.input.mode import Note
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.palette import Colour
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
        dialogs = pages(buttons, button_area(layout), layout, more)
        shown = dialogs[self._page % len(dialogs)]
        return [*shown, *(button for button in buttons if button.name not in [each.name for each in shown])]


def script_area(layout: Layout) -> Rect:
    """Under the buttons. A group's card takes the instruction that is usually there."""
    area = button_area(layout)
    return Rect(area.x, layout.bar.bottom - layout.px(36), area.width, layout.px(30))


def draw_bar(
    surface: pygame.Surface,
    layout: Layout,
    subject: Figure | Group | Sequence[Note] | None,
    instruction: str,
    colour: Colour = palette.FADED,
) -> None:
    bar, px, area = layout.bar, layout.px, button_area(layout)
    surface.fill(palette.PANEL, bar)
    card = Rect(bar.x + px(12), bar.y + px(8), px(_CARD - 20), bar.height - px(14))
    under = Rect(area.x, area.bottom + px(2), area.width, px(34))
    if isinstance(subject, Figure):
        _draw_figure(surface, layout, subject, card)
    elif isinstance(subject, Group):
        text_drawing.write(surface, str(subject), px(17), bold=True, room=card.width, topleft=card.topleft)
        under = Rect(card.x, card.y + px(24), card.width, card.height - px(24))
    elif subject:
        y = text_drawing.write(
            surface, subject[0].text, px(17), bold=True, room=card.width, topleft=card.topleft
        ).bottom
        for note in subject[1:]:
            if y + text_drawing.line_height(px(12)) <= card.bottom:
                y = text_drawing.paragraph(
                    surface, note.text, px(12), note.colour, Rect(card.x, y, card.width, card.bottom - y)
                )
    pygame.draw.line(surface, palette.RAISED, (card.right + px(10), card.top), (card.right + px(10), card.bottom))
    text_drawing.paragraph(surface, instruction, px(12), colour, under)


def _draw_figure(surface: pygame.Surface, layout: Layout, figure: Figure, card: Rect) -> None:
    px = layout.px
    image = token(figure, px(15))
    surface.blit(image, image.get_rect(center=(card.x + px(19), card.y + px(21))))
    text_drawing.write(
        surface, str(figure), px(17), bold=True, room=card.width - px(48), topleft=(card.x + px(48), card.y)
    )
    text_drawing.write(
        surface,
        standing(figure),
        px(12),
        palette.FADED,
        room=card.width - px(48),
        topleft=(card.x + px(48), card.y + px(22)),
    )
    for n, (name, label) in enumerate(terms.STATS.items()):
        x = card.x + (n + 0.5) * card.width / len(terms.STATS)
        value = figure.condition.wounds if name == "w" else getattr(figure.stats, name)
        text_drawing.write(surface, _(label), px(10), palette.BRASS, bold=True, midtop=(x, card.y + px(44)))
        text_drawing.write(surface, str(value), px(14), midtop=(x, card.y + px(56)))
    text_drawing.paragraph(
        surface,
        kit(figure),
        px(11),
        palette.FADED,
        Rect(card.x, card.y + px(77), card.width, 2 * text_drawing.line_height(px(11))),
    )
