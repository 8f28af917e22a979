"""The board as a picture, with no window."""

import io

import pygame

from commandos.mission.view import View
from commandos.ui.board.board import Board
from commandos.ui.layout import Layout

LONGER_SIDE = 1600
MARGIN = 24


def board_picture(view: View, size: tuple[int, int], layout: Layout) -> pygame.Surface:
    surface = pygame.Surface(size, depth=32)
    Board(view.scenario.size, surface.get_rect(), layout).draw(surface, view)
    return surface


def png(view: View) -> bytes:
    table = view.scenario.size
    zoom = (LONGER_SIDE - MARGIN) / max(table.xy)
    file = io.BytesIO()
    pygame.image.save(
        board_picture(view, (round(table.x * zoom) + MARGIN, round(table.y * zoom) + MARGIN), Layout((1600, 900))),
        file,
        "board.png",
    )
    return file.getvalue()
