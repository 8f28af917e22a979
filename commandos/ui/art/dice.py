"""A die, as it lies or tumbles."""

import pygame
from pygame import Rect

from commandos.ui.toolkit import palette, text_drawing

_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # cells of a three by three grid


def draw_die(surface: pygame.Surface, box: Rect, face: int, counts: bool) -> None:
    ground, ink = (palette.PAPER, palette.NIGHT) if counts else (palette.RAISED, palette.FADED)
    pygame.draw.rect(surface, ground, box, border_radius=box.width // 5)
    if face not in _PIPS:
        text_drawing.write(surface, str(face), round(box.height * 0.7), ink, bold=True, center=box.center)
    for row, column in (divmod(int(cell), 3) for cell in _PIPS.get(face, "")):
        centre = box.x + box.width * (0.25 + 0.25 * column) - 0.5, box.y + box.height * (0.25 + 0.25 * row) - 0.5
        pygame.draw.aacircle(surface, ink, centre, box.width / 11)


def draw_tumbling(surface: pygame.Surface, box: Rect, face: int, counts: bool, left: float) -> None:
    """With so much of its roll `left`, from 1 to 0. Until then, it shows other faces."""
    image = pygame.Surface(box.inflate(4, 4).size, pygame.SRCALPHA)
    pygame.draw.rect(image, palette.NIGHT, image.get_rect(), border_radius=box.width // 4)
    draw_die(image, box.move_to(topleft=(2, 2)), (face + round(7 * left)) % 6 + 1 if left else face, counts or left > 0)
    image = pygame.transform.rotozoom(image, 300 * left**2, 1 + left / 3) if left else image
    surface.blit(image, image.get_rect(center=box.move(-3 * box.width * left**2, -box.height * left).center))
