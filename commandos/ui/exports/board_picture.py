"""Any kind of game as a picture, with no window."""

from typing import Any

import pygame

from commandos.engine.game import AnyGame
from commandos.ui.armies.renderer import ArmyRenderer
from commandos.ui.exports.snapshot import LONGER_SIDE, MARGIN, encoded, frame
from commandos.ui.game.registry import game_ui
from commandos.ui.game.renderer import Frame, Renderer


def offscreen(game: AnyGame, longer_side: int, footer: int = 0) -> tuple[pygame.Surface, Renderer[Any]]:
    surface, port, layout = frame(game.scenario.size, longer_side, footer)
    return surface, game_ui(game.KIND).renderer(game.scenario.size, port, layout, live=False)


def _picture(game: AnyGame, longer_side: int, labelled: bool = False) -> pygame.Surface:
    """Armies that have yet to deploy are shown as they usually would."""
    surface, renderer = offscreen(game, longer_side)
    if isinstance(renderer, ArmyRenderer):
        renderer.labels.are_wanted = labelled
    if renderer.STARTS_EMPTY and not game.orders:
        (game := game.copy()).settle_defaults()
    renderer.draw_frame(renderer.pen(surface), Frame(game.view(game.acting or game.SIDES[0])))
    return surface


def table_picture(game: AnyGame, room: tuple[int, int]) -> pygame.Surface:
    table = game.scenario.size
    zoom = min((room[0] - MARGIN) / table.x, (room[1] - MARGIN) / table.y)
    picture = _picture(game, round(max(table.xy) * zoom) + MARGIN)
    return picture.subsurface(picture.get_rect().inflate(-14, -14))


def portrait(game: AnyGame) -> bytes:
    return encoded(_picture(game, LONGER_SIDE, labelled=True))
