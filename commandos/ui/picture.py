"""The board as a picture, with no window."""

import io

import pygame

from commandos.mission.game import Mission
from commandos.mission.scenario import Side
from commandos.ui.board.board import Board
from commandos.ui.layout import Layout

LONGER_SIDE = 1600
MARGIN = 24


def picture(game: Mission) -> bytes:
    """A PNG."""
    view = game.view(game.acting or Side.PROTAGONIST)
    size = view.scenario.size
    zoom = (LONGER_SIDE - MARGIN) / max(size.xy)
    surface = pygame.Surface((round(size.x * zoom) + MARGIN, round(size.y * zoom) + MARGIN))
    Board(size, surface.get_rect(), Layout((1600, 900))).draw(surface, view)
    file = io.BytesIO()
    pygame.image.save(surface, file, "board.png")
    return file.getvalue()
