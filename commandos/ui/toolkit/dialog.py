"""A dialog laid over the screen: rows of text, rows of controls, and a last row of choices. Its body scrolls."""

from collections.abc import Callable, Sequence

import pygame
from attrs import Factory, frozen
from pygame import Rect

from commandos.ui.art.emblems import Emblem, stamp
from commandos.ui.toolkit import lettering, palette, text_drawing, woodwork
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.wares import ABREAST, Ware, draw_ware, lay_out
from commandos.ui.toolkit.widgets import GAP, HEIGHT, Button, Control, at, flow, width_of

_PAD = 24
_LONGEST = 14  # lines of one row
_A_TITLE = 19  # bold text from this size up is in the display face
_PORTRAIT = 84
_SIGN = 30


@frozen
class DialogRow:
    text: str = ""
    size: int = 15
    colour: palette.Colour = palette.PAPER
    bold: bool = False
    bullet: tuple[Emblem, palette.Colour] | None = None
    space_before: int = 3
    cells: tuple[str, ...] = ()  # further columns, to the right of the text
    controls: Sequence[Control] = ()  # at the right of the row; with no text, they fill it
    first_column: float = 0.3
    columns: tuple[float, ...] = ()  # where each cell begins, if they are not to share evenly what the text leaves
    margin: int = 0  # at the right, for headings above rows that end in controls
    lines: int = 1  # the least, so that a form stays still while its words change
    picture: pygame.Surface | None = None  # at the left of the text; with no text, above the controls
    sign: pygame.Surface | None = None  # a small one, in the margin of the whole row
    wares: Sequence[Ware] = ()  # in place of all the rest
    ruled: bool = False  # a heading, with a line from its end to the margin


def title(text: str, colour: palette.Colour = palette.BRASS, size: int = 28) -> DialogRow:
    return DialogRow(text, size, colour, bold=True, space_before=0)


def heading(text: str) -> DialogRow:
    return DialogRow(text.upper(), 11, palette.BRASS, bold=True, space_before=12, ruled=True)


def button_rows(buttons: Sequence[Button], each: int) -> list[DialogRow]:
    """So many to a row, so that a long list can scroll."""
    return [DialogRow(controls=buttons[n : n + each], space_before=5) for n in range(0, len(buttons), each)]


def ware_rows(wares: Sequence[Ware]) -> list[DialogRow]:
    return [DialogRow(wares=wares[n : n + ABREAST], space_before=6) for n in range(0, len(wares), ABREAST)]


def story(text: object, size: int = 15) -> list[DialogRow]:
    return [DialogRow(part, size, space_before=6) for part in str(text).split("\n") if part.strip()]


@frozen
class Dialog:
    head: list[DialogRow]
    body: list[DialogRow] = Factory(list)
    choices: list[Button] = Factory(list)
    colour: palette.Colour = palette.BRASS
    width: int = 700
    opaque: bool = False  # nothing of the screen beneath shows
    escapable: bool = True
    tall: bool = False  # as high as the window, so that it stays still while its body grows
    portrait: Callable[[int], pygame.Surface] | None = None  # left of the head, in a square of so many pixels


def warning(head: str, lines: Sequence[object], choices: list[Button], width: int = 700) -> Dialog:
    body = [DialogRow(str(line), 14, space_before=6) for line in lines]
    return Dialog([title(head, palette.AMBER)], body, choices, palette.AMBER, width)


def query(head: str, lines: Sequence[str], choices: list[Button]) -> Dialog:
    """Before something that the player may regret."""
    return Dialog(
        [DialogRow(head, 20, palette.AMBER, bold=True)], [*map(DialogRow, lines)], choices, palette.AMBER, 560
    )


@frozen
class _Line:
    row: DialogRow
    boxes: list[Rect]  # of its text and its cells, or of its wares
    controls: list[Control]
    top: int
    bottom: int


def _balanced(choices: Sequence[Button], area: Rect, layout: Layout) -> list[Button]:
    """Centred, in rows that are as even as they can be, so that the last does not stand alone."""
    best = flow(choices, area, layout, align=0.5)
    while best and best[-1].rect.y > area.y:
        area = area.inflate(-layout.px(60), 0)
        narrower = flow(choices, area, layout, align=0.5)
        if narrower[-1].rect.y > best[-1].rect.y or area.width < max(each.rect.width for each in best):
            break
        best = narrower
    return best


class LaidOutDialog:
    """A dialog laid out in a window, with its body from the row `first` on."""

    def __init__(
        self, dialog: Dialog, layout: Layout, first: int = 0, within: Rect | None = None, sinks: bool = False
    ) -> None:
        """It fills `within`, unless it `sinks` to the foot of it."""
        self.dialog, self._layout, px = dialog, layout, layout.px
        room = within or layout.whole.inflate(-px(24), -px(24))
        self._inner = inner = Rect(0, 0, min(px(dialog.width), room.width) - 2 * px(_PAD), 0)
        choices = _balanced(dialog.choices, inner, layout)
        foot = max((choice.rect.bottom + px(16) for choice in choices), default=0)
        most, y, lines = room.height - 2 * px(_PAD - 4) - foot, 0, []
        portrait = px(_PORTRAIT) if dialog.portrait else 0
        for n, row in enumerate((*dialog.head, *dialog.body[first:])):
            if n < len(dialog.head):
                line = self._set(row, y, portrait and portrait + px(12))
            else:
                line = self._set(row, max(y, portrait))
            if line.bottom > most:
                break
            lines.append(line)
            y = line.bottom
        self.first, self.shown = first, max(0, len(lines) - len(dialog.head))
        self.more = first + self.shown < len(dialog.body)
        y = most if self.more or first or (within and not sinks) or dialog.tall else y
        self.rect = Rect(0, 0, inner.width + 2 * px(_PAD), y + foot + 2 * px(_PAD - 4)).move_to(center=room.center)
        self.rect.bottom = room.bottom if sinks else self.rect.bottom
        self._origin = self.rect.x + px(_PAD), self.rect.y + px(_PAD - 4)
        self._lines = lines
        placed: list[Control] = [control for line in lines for control in line.controls]
        placed += [at(choice, choice.rect.move(0, y + px(16))) for choice in choices]
        self.controls = [at(control, control.rect.move(self._origin)) for control in placed]

    def scrolled(self, first: int, rows: int) -> int:
        return max(0, min(first + rows, len(self.dialog.body) - 1)) if rows < 0 or self.more else first

    def _set(self, row: DialogRow, y: int, indent: int = 0) -> _Line:
        indent += self._layout.px(_SIGN) * bool(row.sign)
        layout, px, inner = self._layout, self._layout.px, Rect(0, 0, self._inner.width - indent, 0)
        top, size = y + px(row.space_before), px(row.size)
        if row.wares:
            cards, buttons = lay_out(row.wares, inner.move(0, top), layout)
            return _Line(row, cards, [*buttons], top, cards[0].bottom)
        picture = row.picture.get_rect(top=top) if row.picture else Rect(0, top, 0, 0)
        below = top if row.text or not picture else picture.bottom + px(2)
        controls = flow(row.controls, inner.move(0, below), layout, align=1.0 if row.text else 0.0)
        right = (
            inner.width - sum(width_of(each, layout) + px(GAP) for each in row.controls) - px(8) * bool(controls)
        ) - px(row.margin)
        left = px(22) if row.bullet else picture.right + px(12) * bool(picture)
        first = round(inner.width * row.first_column)
        edges = [left, *(first + (right - first) * n // len(row.cells) for n in range(len(row.cells))), right]
        edges[1 : 1 + len(row.columns)] = [round(inner.width * share) for share in row.columns]
        boxes = []
        for n, text in enumerate((row.text, *row.cells) if row.text else ()):
            width = max(px(40), edges[n + 1] - edges[n] - px(10) * (n < len(row.cells)))
            lines = text_drawing.wrap(text, size, width, row.bold and n == 0)
            count = 1 if n == 0 and self._lettered(row, width) else min(_LONGEST, len(lines))
            boxes.append(Rect(edges[n], top, width, max(count, row.lines) * text_drawing.line_height(size)))
        bottom = max([picture.bottom, *(box.bottom for box in boxes), *(control.rect.bottom for control in controls)])
        if controls or (row.picture and row.cells):
            boxes = [box.move_to(centery=(top + bottom) // 2) for box in boxes]
            controls = [
                at(each, each.rect.move(0, (bottom - top - px(HEIGHT)) // 2 if boxes else 0)) for each in controls
            ]
        controls = [at(each, each.rect.move(indent, 0)) for each in controls]
        return _Line(row, [box.move(indent, 0) for box in boxes], controls, top, bottom)

    def _lettered(self, row: DialogRow, room: int) -> int:
        """The size of its text in the display face, or 0 if it is in the ordinary one."""
        size = self._layout.px(row.size + 3 * row.ruled)
        return (
            size if (row.ruled or (row.bold and row.size >= _A_TITLE)) and lettering.fits(row.text, size, room) else 0
        )

    def draw(self, surface: pygame.Surface, dim: bool = True) -> None:
        px, dialog = self._layout.px, self.dialog
        if dialog.opaque:
            woodwork.planks(surface, surface.get_rect(), palette.shade(palette.WOOD, 0.5), upright=True)
        elif dim:
            surface.fill((120, 120, 128), special_flags=pygame.BLEND_RGB_MULT)
        surface.blit(woodwork.panel(self.rect.size, self._layout, dialog.colour), self.rect)
        if dialog.portrait:
            portrait = dialog.portrait(px(_PORTRAIT))
            square = Rect(self._origin, (px(_PORTRAIT), px(_PORTRAIT)))
            surface.blit(portrait, portrait.get_rect(center=square.center))
        for line in self._lines:
            self._draw_line(surface, line)
        if self.more or self.first:
            track = Rect(self.rect.right - px(18), self.rect.y + px(28), px(5), self.rect.height - px(56))
            step = track.height / len(dialog.body)
            pygame.draw.rect(surface, palette.INK, track, border_radius=px(3))
            pygame.draw.rect(
                surface,
                palette.BRASS,
                (track.x, track.y + self.first * step, track.width, max(px(12), self.shown * step)),
                border_radius=px(3),
            )

    def _draw_line(self, surface: pygame.Surface, line: _Line) -> None:
        px, row, boxes = self._layout.px, line.row, [box.move(self._origin) for box in line.boxes]
        if row.wares:
            for ware, card in zip(row.wares, boxes, strict=True):
                draw_ware(surface, ware, card, self._layout)
            return
        if row.sign:
            middle = self._origin[0] + px(_SIGN) // 2 - px(3), self._origin[1] + (line.top + line.bottom) // 2
            surface.blit(row.sign, row.sign.get_rect(center=middle))
        if row.picture:
            surface.blit(row.picture, (self._origin[0], self._origin[1] + line.top))
        for n, (text, box) in enumerate(zip((row.text, *row.cells), boxes, strict=False)):
            if n == 0 and (size := self._lettered(row, box.width)):
                end = lettering.write(surface, text, size, row.colour, box.width, midleft=box.midleft).right + px(8)
                if row.ruled and end < box.right:
                    surface.fill(palette.shade(row.colour, 0.42), (end, box.centery, box.right - end, max(1, px(1))))
            elif n and self._lettered(row, boxes[0].width):  # beside a title
                lettering.write(surface, text, px(row.size), palette.PAPER, box.width, midright=box.midright)
            else:
                colour = row.colour if n == 0 or not row.bold else palette.FADED
                text_drawing.paragraph(surface, text, px(row.size), colour, box, row.bold and n == 0)
        if row.bullet and boxes:
            x, y = boxes[0].topleft
            stamp(surface, row.bullet[0], (x - px(13), y + px(row.size * 0.72)), px(14), row.bullet[1])
