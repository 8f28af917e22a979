"""Buttons. A screen lists those it wants, and pygame_gui's are made to match."""

from collections.abc import Callable, Sequence
from typing import Any

import pygame
import pygame_gui
from attrs import evolve, field, frozen
from pygame import Rect
from pygame_gui.elements import UIButton

from commandos.ui import lettering, palette
from commandos.ui.layout import Layout
from commandos.ui.palette import Colour, shade

TEXT_SIZE = 14
HEIGHT = 32


@frozen
class Button:
    name: str
    label: str
    press: Callable[[], object] = field(eq=False)
    hint: str = field(default="", eq=False)
    why_not: str | None = None
    key: str = ""  # as pygame names it, so by its letter on any keyboard
    lit: bool = False
    main: bool = False
    rect: Rect = field(factory=lambda: Rect(0, 0, 0, 0))


def width_of(button: Button, layout: Layout) -> int:
    return lettering.width(button.label, layout.px(TEXT_SIZE), bold=True) + layout.px(24)


def flow(buttons: Sequence[Button], area: Rect, layout: Layout, centred: bool = False) -> list[Button]:
    """Buttons in rows, each as wide as its label."""
    gap, height = layout.px(5), layout.px(HEIGHT)
    placed, x, y = [], area.x, area.y
    for button in buttons:
        width = min(area.width, width_of(button, layout))
        if x + width > area.right:
            x, y = area.x, y + height + gap
        placed.append(evolve(button, rect=Rect(x, y, width, height)))
        x += width + gap
    shift = (area.right - x + gap) // 2 if centred else 0
    return [evolve(button, rect=button.rect.move(shift, 0)) for button in placed]


class Widgets:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.manager = pygame_gui.UIManager(layout.size, _theme(layout), enable_live_theme_updates=False)
        self.buttons: list[Button] = []
        self._elements: list[UIButton] = []

    def show(self, buttons: Sequence[Button]) -> None:
        kept = list(zip(self.buttons, self._elements, strict=True))
        for button, element in kept:
            if button not in buttons:
                element.kill()
        self._elements = [
            next((e for old, e in kept if old == button), None) or self._make(button) for button in buttons
        ]
        self.buttons = list(buttons)

    def _make(self, button: Button) -> UIButton:
        text = lettering.shorten(
            button.label, self.layout.px(TEXT_SIZE), button.rect.width - self.layout.px(10), bold=True
        )
        style = "#main" if button.main else "#lit" if button.lit else None
        element = UIButton(button.rect, text, self.manager, object_id=style)
        if button.why_not:
            element.disable()
        return element

    def at(self, position: tuple[int, int]) -> Button | None:
        return next((button for button in self.buttons if button.rect.collidepoint(position)), None)

    def pressed(self, event: pygame.Event) -> Button | None:
        """The button that this event presses, by mouse or by key, even if it is greyed."""
        self.manager.process_events(event)
        if event.type == pygame.KEYDOWN:
            name = pygame.key.name(event.key).replace("enter", "return")
            return next((button for button in self.buttons if button.key and button.key == name), None)
        if event.type == pygame_gui.UI_BUTTON_PRESSED and event.ui_element in self._elements:
            return self.buttons[self._elements.index(event.ui_element)]
        return None

    def draw(self, surface: pygame.Surface, seconds: float) -> None:
        self.manager.update(seconds)
        self.manager.draw_ui(surface)


def _theme(layout: Layout) -> dict[str, Any]:
    def style(ground: Colour, ink: Colour, edge: Colour) -> dict[str, Any]:
        colours = {
            **dict.fromkeys(("normal_bg", "selected_bg"), ground),
            **dict.fromkeys(("normal_text", "hovered_text", "active_text", "selected_text"), ink),
            **dict.fromkeys(("normal_border", "selected_border"), edge),
            **dict.fromkeys(("hovered_border", "active_border"), palette.BRASS),
            "hovered_bg": shade(ground, 1.15),
            "active_bg": shade(ground, 0.85),
            "disabled_bg": palette.PANEL,
            "disabled_text": shade(palette.FADED, 0.72),
            "disabled_border": palette.RAISED,
        }
        return {
            "colours": {name: "#{:02x}{:02x}{:02x}".format(*colour) for name, colour in colours.items()},
            "font": {
                "name": "bold_sans",
                "size": str(layout.px(TEXT_SIZE)),
                "regular_path": lettering.font_file(bold=True),
            },
            "misc": {
                "shape": "rounded_rectangle",
                "shape_corner_radius": str(layout.px(5)),
                "border_width": "1",
                "shadow_width": "0",
                "text_horiz_alignment_padding": "0",
            },
        }

    return {
        "button": style(palette.RAISED, palette.PAPER, palette.EDGE),
        "#lit": style(palette.PAPER, palette.NIGHT, palette.PAPER),
        "#main": style(palette.BRASS, palette.NIGHT, palette.BRASS),
    }
