"""The card that follows the cursor."""

from collections.abc import Sequence

import pygame
from attrs import frozen

from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.layout import Layout


@frozen
class Note:
    text: str
    colour: palette.Colour = palette.PAPER
    bold: bool = False


def objection(why: str | None) -> list[Note]:
    return [Note(why, palette.AMBER)] if why else []


def draw_card(
    surface: pygame.Surface,
    layout: Layout,
    notes: Sequence[Note],
    near: pygame.Rect,
    clear_of: Sequence[pygame.Rect] = (),
) -> None:
    """Beside a rectangle, on the side where it hides the least."""
    size, pad = layout.px(13), layout.px(8)
    lines = [(line, note) for note in notes for line in text_drawing.wrap(note.text, size, layout.px(340), note.bold)]
    del lines[24:]
    if not lines:
        return
    step = text_drawing.line_height(size)
    box = pygame.Rect(
        0,
        0,
        max(text_drawing.width(line, size, note.bold) for line, note in lines) + 2 * pad,
        len(lines) * step + 2 * pad,
    )
    room = layout.board if layout.board.collidepoint(near.center) else layout.whole
    anchors = {"midbottom": near.midtop, "midtop": near.midbottom, "midleft": near.midright, "midright": near.midleft}
    anchors |= {
        "bottomleft": near.topright,
        "bottomright": near.topleft,
        "topleft": near.bottomright,
        "topright": near.bottomleft,
    }
    places = [box.move_to(**{name: at}).clamp(room.inflate(-pad, -pad)) for name, at in anchors.items()]
    box = min(
        places, key=lambda place: (place.colliderect(near.inflate(-2, -2)), len(place.collidelistall(list(clear_of))))
    )
    film = pygame.Surface(box.size, pygame.SRCALPHA)
    pygame.draw.rect(film, (*palette.NIGHT, 242), film.get_rect(), border_radius=layout.px(6))
    pygame.draw.rect(film, palette.EDGE, film.get_rect(), 1, border_radius=layout.px(6))
    surface.blit(film, box)
    for n, (line, note) in enumerate(lines):
        text_drawing.write(
            surface, line, size, note.colour, bold=note.bold, topleft=(box.x + pad, box.y + pad + n * step)
        )
