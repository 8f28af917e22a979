"""A sheet laid over the screen: passages of text, rows of controls, and a last row of choices. Its body scrolls."""

from collections.abc import Sequence

import pygame
from attrs import Factory, frozen
from pygame import Rect

from commandos.ui import lettering, palette
from commandos.ui.art.emblems import Emblem, stamp
from commandos.ui.layout import Layout
from commandos.ui.palette import Colour
from commandos.ui.widgets import GAP, HEIGHT, Button, Control, at, flow, width_of

_PAD = 24
_LONGEST = 14  # lines of one passage


@frozen
class Passage:
    text: str = ""
    size: int = 15
    colour: Colour = palette.PAPER
    bold: bool = False
    bullet: tuple[Emblem, Colour] | None = None
    space_before: int = 3
    cells: tuple[str, ...] = ()  # further columns, to the right of the text
    controls: Sequence[Control] = ()  # at the right of the row; with no text, they fill it
    first_column: float = 0.3
    margin: int = 0  # at the right, for headings above rows that end in controls
    lines: int = 1  # the least, so that a form stays still while its words change
    picture: pygame.Surface | None = None  # at the left of the text; with no text, above the controls


def title(text: str, colour: Colour = palette.BRASS) -> Passage:
    return Passage(text, 28, colour, bold=True, space_before=0)


def heading(text: str) -> Passage:
    return Passage(text.upper(), 11, palette.BRASS, bold=True, space_before=12)


def story(text: object, size: int = 15) -> list[Passage]:
    return [Passage(part, size, space_before=6) for part in str(text).split("\n") if part.strip()]


@frozen
class Sheet:
    head: list[Passage]
    body: list[Passage] = Factory(list)
    choices: list[Button] = Factory(list)
    colour: Colour = palette.BRASS
    width: int = 700
    opaque: bool = False  # nothing of the screen beneath shows
    escapable: bool = True
    tall: bool = False  # as high as the window, so that it stays still while its body grows


@frozen
class _Line:
    passage: Passage
    boxes: list[Rect]  # of its text and its cells
    controls: list[Control]
    top: int
    bottom: int


class SetSheet:
    """A sheet laid out in a window, with its body from the passage `first` on."""

    def __init__(self, sheet: Sheet, layout: Layout, first: int = 0, within: Rect | None = None) -> None:
        self.sheet, self._layout, px = sheet, layout, layout.px
        room = within or layout.whole.inflate(-px(24), -px(24))
        self._inner = inner = Rect(0, 0, min(px(sheet.width), room.width) - 2 * px(_PAD), 0)
        choices = flow(sheet.choices, inner, layout, align=0.5)
        foot = max((choice.rect.bottom + px(16) for choice in choices), default=0)
        most, y, lines = room.height - 2 * px(_PAD - 4) - foot, 0, []
        for passage in (*sheet.head, *sheet.body[first:]):
            line = self._set(passage, y)
            if line.bottom > most:
                break
            lines.append(line)
            y = line.bottom
        self.first, self.shown = first, max(0, len(lines) - len(sheet.head))
        self.more = first + self.shown < len(sheet.body)
        y = most if self.more or first or within or sheet.tall else y
        self.rect = Rect(0, 0, inner.width + 2 * px(_PAD), y + foot + 2 * px(_PAD - 4)).move_to(center=room.center)
        self._origin = self.rect.x + px(_PAD), self.rect.y + px(_PAD - 4)
        self._lines = lines
        placed: list[Control] = [control for line in lines for control in line.controls]
        placed += [at(choice, choice.rect.move(0, y + px(16))) for choice in choices]
        self.controls = [at(control, control.rect.move(self._origin)) for control in placed]

    def _set(self, passage: Passage, y: int) -> _Line:
        layout, px, inner = self._layout, self._layout.px, self._inner
        top, size = y + px(passage.space_before), px(passage.size)
        picture = passage.picture.get_rect(top=top) if passage.picture else Rect(0, top, 0, 0)
        row = top if passage.text or not picture else picture.bottom + px(2)
        controls = flow(passage.controls, inner.move(0, row), layout, align=1.0 if passage.text else 0.0)
        right = (
            inner.width - sum(width_of(each, layout) + px(GAP) for each in passage.controls) - px(8) * bool(controls)
        ) - px(passage.margin)
        left = px(22) if passage.bullet else picture.right + px(12) * bool(picture)
        first = round(inner.width * passage.first_column)
        edges = [left, *(first + (right - first) * n // len(passage.cells) for n in range(len(passage.cells))), right]
        boxes = []
        for n, text in enumerate((passage.text, *passage.cells) if passage.text else ()):
            width = max(px(40), edges[n + 1] - edges[n] - px(10) * (n < len(passage.cells)))
            count = min(_LONGEST, len(lettering.wrap(text, size, width, passage.bold and n == 0)))
            boxes.append(Rect(edges[n], top, width, max(count, passage.lines) * lettering.line_height(size)))
        bottom = max([picture.bottom, *(box.bottom for box in boxes), *(control.rect.bottom for control in controls)])
        if controls:
            boxes = [box.move_to(centery=(top + bottom) // 2) for box in boxes]
            controls = [
                at(each, each.rect.move(0, (bottom - top - px(HEIGHT)) // 2 if boxes else 0)) for each in controls
            ]
        return _Line(passage, boxes, controls, top, bottom)

    def draw(self, surface: pygame.Surface, dim: bool = True) -> None:
        px, sheet = self._layout.px, self.sheet
        if sheet.opaque:
            surface.fill(palette.NIGHT)
        elif dim:
            surface.fill((120, 120, 128), special_flags=pygame.BLEND_RGB_MULT)
        pygame.draw.rect(surface, palette.PANEL, self.rect, border_radius=px(10))
        pygame.draw.rect(surface, sheet.colour, self.rect, px(2), border_radius=px(10))
        for line in self._lines:
            passage = line.passage
            if passage.picture:
                surface.blit(passage.picture, (self._origin[0], self._origin[1] + line.top))
            for n, (text, box) in enumerate(zip((passage.text, *passage.cells), line.boxes, strict=False)):
                colour = passage.colour if n == 0 or not passage.bold else palette.FADED
                lettering.paragraph(
                    surface, text, px(passage.size), colour, box.move(self._origin), passage.bold and n == 0
                )
            if passage.bullet and line.boxes:
                x, y = line.boxes[0].move(self._origin).topleft
                stamp(surface, passage.bullet[0], (x - px(13), y + px(passage.size * 0.72)), px(14), passage.bullet[1])
        if self.more or self.first:
            track = Rect(self.rect.right - px(13), self.rect.y + px(20), px(5), self.rect.height - px(40))
            step = track.height / len(sheet.body)
            pygame.draw.rect(surface, palette.RAISED, track, border_radius=px(3))
            pygame.draw.rect(
                surface,
                palette.FADED,
                (track.x, track.y + self.first * step, track.width, max(px(12), self.shown * step)),
                border_radius=px(3),
            )
