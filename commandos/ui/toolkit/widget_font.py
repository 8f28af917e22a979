"""Our lettering, for pygame_gui's buttons and text fields, so that they too show any script."""

from functools import lru_cache

import pygame
from pygame_gui.core.gui_font_pygame import GUIFontPygame
from pygame_gui.elements import UIButton, UITextEntryLine

from commandos.ui.toolkit import text_drawing


class _Font(GUIFontPygame):
    def __init__(self, size: int, bold: bool) -> None:
        super().__init__(text_drawing.font_file(bold), size)
        self._face, self._ascent = text_drawing.font(size, bold), super().get_rect("x").top

    def get_rect(self, text: str) -> pygame.Rect:
        if self._face.is_enough_for(text):
            return super().get_rect(text)
        return self._face.render(text, "white").get_rect(top=self._ascent)

    def render_premul(self, text: str, text_color: pygame.Color) -> pygame.Surface:
        if self._face.is_enough_for(text):
            return super().render_premul(text, text_color)
        return self._face.render(text, text_color).premul_alpha()

    def render_premul_to(
        self, text: str, text_colour: pygame.Color, surf_size: tuple[int, int], surf_position: tuple[int, int]
    ) -> pygame.Surface:
        image, (x, y) = pygame.Surface(surf_size, pygame.SRCALPHA), surf_position
        image.blit(self.render_premul(text, text_colour), (x, y - self._ascent), None, pygame.BLEND_PREMULTIPLIED)
        return image


_font = lru_cache(maxsize=8)(_Font)


def letter_in_any_script(element: UIButton | UITextEntryLine, size: int) -> None:
    """A button is left alone if our font has all its letters. A field may yet be given any."""
    bold = isinstance(element, UIButton)
    if not (bold and text_drawing.font(size, bold).is_enough_for(element.text)):
        element.font = _font(size, bold)
        element.rebuild()  # type: ignore[no-untyped-call]
