"""Any kind of game as a picture, with no window."""

from typing import Any

import pygame

from commandos.engine.game import AnyGame
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import Side
from commandos.ui.exports.snapshot import LONGER_SIDE, MARGIN, encoded, frame, png
from commandos.ui.game.registry import renderer_for
from commandos.ui.game.renderer import Renderer


def staged(game: AnyGame, longer_side: int, footer: int = 0) -> tuple[pygame.Surface, Renderer[Any]]:
    surface, port, layout = frame(game.scenario.size, longer_side, footer)
    return surface, renderer_for(game, port, layout)


def _picture(game: AnyGame, longer_side: int) -> pygame.Surface:
    """A game that has not begun is shown as its armies would usually deploy."""
    shown = game if game.orders else game.restarted(game.state.dice.seed)
    if not game.orders:
        shown.settle_defaults()
    surface, renderer = staged(shown, longer_side)
    renderer.draw(renderer.pen(surface), shown.view(shown.SIDES[0]))
    return surface


def tabletop_picture(game: AnyGame, room: tuple[int, int]) -> pygame.Surface:
    table = game.scenario.size
    zoom = min((room[0] - MARGIN) / table.x, (room[1] - MARGIN) / table.y)
    picture = _picture(game, round(max(table.xy) * zoom) + MARGIN)
    return picture.subsurface(picture.get_rect().inflate(-14, -14))


def portrait(game: AnyGame) -> bytes:
    if isinstance(game, Mission):
        return png(game.view(game.acting or Side.PROTAGONIST))
    return encoded(_picture(game, LONGER_SIDE))
