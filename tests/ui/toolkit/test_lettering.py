"""The display face."""

import string

import pygame
import pytest

from commandos.ui.toolkit import lettering, palette, text_drawing

FRENCH = string.ascii_uppercase + "ÀÂÆÇÉÈÊËÎÏÔŒÙÛÜŸ"


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


def test_every_french_letter_digit_and_stop_has_a_shape_of_its_own():
    letters = FRENCH + FRENCH.lower() + string.digits + ".,:;!?’«»()-…·%"
    shapes = [lettering.label(letter, 30, palette.BRASS) for letter in letters]
    assert len({pixels(shape) for shape in shapes if shape.get_bounding_rect()}) == len(letters)


@pytest.mark.parametrize(("text", "room"), [("Мост", 300), ("Fox & Co", 300), ("a\0b", 300), ("Le cambriolage", 90)])
def test_a_title_that_the_face_cannot_set_is_in_the_ordinary_one(text, room):
    ours, ordinary = (pygame.Surface((300, 50)) for _each in range(2))
    lettering.write(ours, text, 24, palette.BRASS, room, topleft=(0, 0))
    text_drawing.write(ordinary, text, 24, palette.BRASS, bold=True, room=room, topleft=(0, 0))
    assert pixels(ours) == pixels(ordinary)
