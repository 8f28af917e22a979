"""Buttons, sliders and text fields. A screen lists those it wants, and pygame_gui's are made to match."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import pygame
import pygame_gui
from attrs import evolve, field, frozen
from pygame import Rect
from pygame_gui.core import UIElement
from pygame_gui.elements import UIButton, UIHorizontalSlider, UITextEntryLine

from commandos.ui.toolkit import icons, palette, text_drawing
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.palette import Colour, blend, shade
from commandos.ui.toolkit.widget_font import letter_in_any_script
from commandos.ui.toolkit.woodwork import halo

TEXT_SIZE = 14
HEIGHT = 32
GAP = 5


def _nowhere() -> Rect:
    return Rect(0, 0, 0, 0)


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
    bare: bool = False  # the screen draws its face, as for a picture
    floats: bool = False  # above any control that it covers
    width: int = 0  # the least, for buttons that stand in a column
    is_rigid: bool = False  # it keeps that width, and a longer label is shortened
    rect: Rect = field(factory=_nowhere)
    icon: icons.Icon | None = None  # shown in place of the label


@frozen
class Slider:
    name: str
    value: float = field(eq=False)
    most: float
    change: Callable[[float], object] = field(eq=False)
    rect: Rect = field(factory=_nowhere)


@frozen
class Entry:
    name: str
    text: str = field(eq=False)
    change: Callable[[str], object] = field(eq=False)  # after each letter
    width: int = 220
    longest: int = 60
    prompt: str = ""  # shown while it is empty
    in_a_form: bool = False  # so Enter also presses the button that has that key
    takes_focus: int = 0  # when it appears, and again whenever this number changes
    rect: Rect = field(factory=_nowhere)


Control = Button | Slider | Entry
C = TypeVar("C", bound=Control)


def width_of(control: Control, layout: Layout) -> int:
    if isinstance(control, Button) and not control.is_rigid:
        return max(
            layout.px(control.width), text_drawing.width(control.label, layout.px(TEXT_SIZE), bold=True) + layout.px(20)
        )
    return layout.size[0] if isinstance(control, Slider) else layout.px(control.width)


def at(control: C, rect: Rect) -> C:
    return evolve(control, rect=rect)


def flow(controls: Sequence[C], area: Rect, layout: Layout, align: float = 0.0) -> list[C]:
    """In rows, each control as wide as its label. `align` is 0 for left, 0.5 for centred and 1 for right."""
    gap, height = layout.px(GAP), layout.px(HEIGHT)
    placed, x, y = [], area.x, area.y
    for control in controls:
        width = min(area.width, width_of(control, layout))
        if x + width > area.right:
            x, y = area.x, y + height + gap
        placed.append(at(control, Rect(x, y, width, height)))
        x += width + gap
    ends = {control.rect.y: control.rect.right for control in placed}
    return [at(control, control.rect.move(round(align * (area.right - ends[control.rect.y])), 0)) for control in placed]


def spread(buttons: Sequence[Button], row: Rect, layout: Layout) -> list[Button]:
    """They fill one row, and share evenly what their labels leave."""
    gap, x, placed = layout.px(3), float(row.x), []
    spare = (row.width + gap - sum(width_of(each, layout) + gap for each in buttons)) / len(buttons)
    for button in buttons:
        placed.append(at(button, Rect(x, row.y, width := width_of(button, layout) + spare, row.height)))
        x += width + gap
    return placed


def pages(buttons: Sequence[Button], area: Rect, layout: Layout, more: Button) -> list[list[Button]]:
    """As many as fit the area at a time. If there are several pages, each ends with `more`."""

    def fit(some: Sequence[Button]) -> bool:
        return all(button.rect.bottom <= area.bottom for button in flow(some, area, layout))

    if fit(buttons):
        return [flow(buttons, area, layout)]
    found: list[list[Button]] = [[]]
    for button in buttons:
        if found[-1] and not fit([*found[-1], button, more]):
            found.append([])
        found[-1].append(button)
    return [flow([*page, more], area, layout) for page in found]


def _key_name(event: pygame.Event) -> str:
    """A digit counts only as text. SDL names AZERTY's top row by its digits even when it types `-`, and so does
    `event.unicode` if the key is struck twice in one frame.
    """
    if event.type == pygame.TEXTINPUT:
        return str(event.text) if event.text.isdecimal() else ""
    typed, name = getattr(event, "unicode", "").strip(), pygame.key.name(event.key).replace("enter", "return")
    if name.isdecimal() or (typed and typed.isprintable() and not typed.isalpha()):  # such as AltGr-E, for €
        return ""
    return "ctrl+" * bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) + name


class _EntryLine(UITextEntryLine):
    """It holds only what can be drawn, whether that is set, typed or pasted."""

    def set_text(self, text: str | None) -> None:
        super().set_text(text_drawing.drawable(text or ""))

    def process_event(self, event: pygame.Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            event = pygame.Event(event.type, text=text_drawing.drawable(event.text))
        return super().process_event(event)

    def _do_paste(self) -> None:
        """A spreadsheet's cell comes with a line break after it."""
        start, end = sorted(self.select_range) if len(set(self.select_range)) > 1 else [self.edit_position] * 2
        before, after = self.text[:start], self.text[end:]
        pasted = text_drawing.drawable(" ".join(pygame.scrap.get_text().splitlines()))
        if pasted := pasted[: (self.length_limit or 0) - len(before + after)]:
            self.select_range = [0, 0]
            self.set_text(before + pasted + after)
            self.edit_position, self.cursor_has_moved_recently = start + len(pasted), True


_ToPixel = Callable[[tuple[int, int]], tuple[int, int]]


class _Manager(pygame_gui.UIManager):
    """Events come to it in pixels, but it also reads the pointer for itself, which may be in points."""

    def __init__(self, layout: Layout, pixel: _ToPixel) -> None:
        self._pixel = pixel
        super().__init__(layout.size, _theme(layout), enable_live_theme_updates=False)

    def _update_mouse_position(self) -> None:
        self.mouse_position = self._pixel(pygame.mouse.get_pos())


class Widgets:
    def __init__(self, layout: Layout, pixel: _ToPixel = lambda pointer: pointer) -> None:
        self.layout, self.manager = layout, _Manager(layout, pixel)
        self.controls: list[Control] = []
        self._elements: list[UIElement | None] = []
        self._at_the_last_click: list[Control] = []
        self._straying = False  # so the button's release is passed over too

    def show(self, controls: Sequence[Control]) -> None:
        kept = list(zip(self.controls, self._elements, strict=True))
        for control, element in kept:
            if element and control not in controls:
                element.kill()
        self._elements = [
            next((e for old, e in kept if old == control), None) or self._make(control) for control in controls
        ]
        self.controls = list(controls)
        for control, element in zip(self.controls, self._elements, strict=True):
            if (
                isinstance(control, Entry)
                and isinstance(element, UITextEntryLine)
                and not element.is_focused
                and element.get_text() != text_drawing.drawable(control.text)
            ):
                element.set_text(control.text)
            elif isinstance(control, Slider) and isinstance(element, UIHorizontalSlider) and not element.grabbed_slider:
                element.set_current_value(control.value)

    def _make(self, control: Control) -> UIElement | None:
        if not control.rect:  # a button on another page, which still answers to its key
            return None
        if isinstance(control, Slider):
            return UIHorizontalSlider(control.rect, control.value, (0.0, float(max(control.most, 1e-3))), self.manager)
        if isinstance(control, Entry):
            entry = _EntryLine(control.rect, self.manager, placeholder_text=text_drawing.drawable(control.prompt))
            letter_in_any_script(entry, self.layout.px(TEXT_SIZE))
            entry.set_text_length_limit(max(control.longest, len(control.text)))
            entry.set_text(control.text)
            if control.takes_focus:
                self.manager.set_focus_set(entry)
                entry.edit_position = len(entry.get_text())
            return entry
        if control.bare:
            return UIButton(control.rect, "", self.manager, object_id="#bare")
        text = text_drawing.shorten(
            "" if control.icon else text_drawing.drawable(control.label),
            self.layout.px(TEXT_SIZE),
            control.rect.width - self.layout.px(10),
            bold=True,
        )
        style = "#main" if control.main else "#lit" if control.lit else None
        # A player's text could be taken for one of pygame_gui's own translation keys, were it not for the space.
        text = f" {text} " if "." in text else text
        element = UIButton(control.rect, text, self.manager, object_id=style, starting_height=1 + control.floats)
        letter_in_any_script(element, self.layout.px(TEXT_SIZE))
        if control.why_not:
            element.disable()
        return element

    def at(self, position: tuple[int, int]) -> Control | None:
        return next((control for control in self.controls if control.rect.collidepoint(position)), None)

    @property
    def typing(self) -> bool:
        return self._focused is not None

    @property
    def _entries(self) -> list[tuple[Entry, UITextEntryLine]]:
        pairs = zip(self.controls, self._elements, strict=True)
        return [
            (control, element)
            for control, element in pairs
            if isinstance(control, Entry) and isinstance(element, UITextEntryLine)
        ]

    @property
    def _focused(self) -> int | None:
        return next((n for n, (_entry, element) in enumerate(self._entries) if element.is_focused), None)

    def _is_stray(self, event: pygame.Event) -> bool:
        """Whether it is the second half of a double click, on something that the first has put under the pointer."""
        if event.type == pygame.MOUSEBUTTONDOWN:
            then, now = (
                [each.name for each in controls if each.rect.collidepoint(event.pos)]
                for controls in (self._at_the_last_click, self.controls)
            )
            self._straying = getattr(event, "clicks", 1) > 1 and then != now
            if not self._straying:
                self._at_the_last_click = self.controls
        return self._straying and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)

    def take(self, event: pygame.Event) -> Button | bool:
        """The button that this event presses, even if it is greyed; else whether a control has used the event."""
        if self._is_stray(event):
            return True
        focused = self._focused
        before = "" if focused is None else self._entries[focused][1].get_text()
        self.manager.process_events(event)
        if focused is not None and (text := self._entries[focused][1].get_text()) != before:
            self._entries[focused][0].change(text)  # pygame_gui's own notice would queue behind a waiting Enter
        if event.type in (pygame.KEYDOWN, pygame.TEXTINPUT):
            name = _key_name(event)
            typing, entries = focused is not None, self._entries
            button = next((each for each in self.controls if isinstance(each, Button) and each.key == name != ""), None)
            if focused is not None and name == "tab":
                self.manager.set_focus_set(
                    entries[(focused + (-1 if event.mod & pygame.KMOD_SHIFT else 1)) % len(entries)][1]
                )
            elif focused is not None and name in ("return", "escape"):
                self.manager.set_focus_set(None)
                typing = not (name == "return" and entries[focused][0].in_a_form)
            elif typing and name.startswith("ctrl+") and button:
                self.manager.set_focus_set(None)
                typing = False
            return typing or button or False
        element = getattr(event, "ui_element", None)
        control = self.controls[self._elements.index(element)] if element and element in self._elements else None
        if isinstance(control, Button) and event.type == pygame_gui.UI_BUTTON_PRESSED:
            return control
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            self._slide(event)
        return event.type == pygame.MOUSEBUTTONDOWN and self.at(event.pos) is not None

    def _slide(self, event: pygame.Event) -> None:
        """A slider goes straight to wherever it is pressed or dragged."""
        slider = self.at(event.pos)
        held = event.button == pygame.BUTTON_LEFT if event.type == pygame.MOUSEBUTTONDOWN else event.buttons[0]
        if isinstance(slider, Slider) and held:
            track = slider.rect.inflate(-self.layout.px(20), 0)
            slider.change(slider.most * min(1.0, max(0.0, (event.pos[0] - track.x) / track.width)))

    def draw(self, surface: pygame.Surface, seconds: float) -> None:
        for each in self.controls:
            if isinstance(each, Button) and each.main and each.rect and not (each.why_not or each.bare):
                glow = halo(each.rect.size, self.layout.px(5))
                surface.blit(glow, glow.get_rect(center=each.rect.center))
        self.manager.update(seconds)
        self.manager.draw_ui(surface)
        for each, element in zip(self.controls, self._elements, strict=True):
            if isinstance(element, _EntryLine) and not (element.get_text() or element.is_focused):
                inside = each.rect.inflate(-self.layout.px(8), -self.layout.px(8))  # so a prompt is not taken for text
                (film := pygame.Surface(inside.size, pygame.SRCALPHA)).fill((*palette.NIGHT, 120))
                surface.blit(film, inside)
            elif isinstance(each, Button) and each.icon and each.rect:
                look = each.lit or each.main, bool(each.why_not)
                surface.blit(icons.face(each.icon, each.key, each.rect.size, self.layout, *look), each.rect)


def _paint(top: Colour, bottom: Colour | None = None) -> str:
    """A colour, or a gradient, as pygame_gui writes them."""
    first, last = ("#{:02x}{:02x}{:02x}".format(*colour) for colour in (bottom or top, top))
    return f"{first},{last},90" if bottom else first


def _theme(layout: Layout) -> dict[str, Any]:
    def style(ground: Colour, ink: Colour, edge: Colour, bold: bool = True, **more: str) -> dict[str, Any]:
        """A button is a plaque that is lit from above, and sinks when it is pressed."""
        light, dark = blend(shade(ground, 1.08), palette.PAPER, 0.08), shade(ground, 0.8)
        colours = {
            **dict.fromkeys(("normal_bg", "dark_bg"), _paint(light, dark) if bold else _paint(ground)),
            **dict.fromkeys(
                ("normal_text", "hovered_text", "active_text", "selected_text", "text_cursor"), _paint(ink)
            ),
            **dict.fromkeys(("normal_border", "selected_border"), _paint(edge, shade(edge, 0.55))),
            **dict.fromkeys(("hovered_border", "active_border"), _paint(palette.GOLD)),
            "selected_bg": _paint(light, dark) if bold else _paint(palette.EDGE),
            "hovered_bg": _paint(blend(light, palette.PAPER, 0.14), ground),
            "active_bg": _paint(dark, ground),
            "disabled_bg": _paint(blend(palette.PANEL, palette.WOOD, 0.2)),
            "disabled_text": _paint(shade(palette.FADED, 0.78)),
            "disabled_border": _paint(shade(palette.WOOD, 0.85)),
        }
        return {
            "colours": colours,
            "font": {
                "name": f"sans_{bold}",
                "size": str(layout.px(TEXT_SIZE)),
                "regular_path": text_drawing.font_file(bold),
            },
            "misc": {
                "shape": "rounded_rectangle",
                "shape_corner_radius": str(layout.px(4)),
                "border_width": "1",
                "shadow_width": "0",
                "text_horiz_alignment_padding": "0",
                **more,
            },
        }

    brass = style(palette.GOLD, palette.INK, (255, 244, 200), border_width=str(max(2, layout.px(2))))
    clear = dict.fromkeys(("normal_bg", "selected_bg", "normal_border", "selected_border"), "#00000000")
    return {
        "button": style(palette.WOOD, palette.PAPER, blend(palette.WOOD, palette.BRASS, 0.5)),
        "#lit": style(palette.PARCHMENT, palette.INK, palette.PAPER),
        "#main": brass,
        "#bare": {
            "colours": {**clear, "hovered_bg": "#ffffff20", "active_bg": "#00000040"},
            "misc": {"shape": "rectangle"},
        },
        "text_entry_line": style(
            palette.NIGHT, palette.PAPER, palette.EDGE, bold=False, text_horiz_alignment_padding=str(layout.px(6))
        ),
        "horizontal_slider": style(
            palette.NIGHT,
            palette.PAPER,
            palette.EDGE,
            enable_arrow_buttons="0",
            sliding_button_width=str(layout.px(20)),
        ),
        "horizontal_slider.#sliding_button": brass,
    }
