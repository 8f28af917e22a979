"""Any kind of game as a picture, with no window."""

from typing import Any

import pygame

from commandos.core.tabletop import AnyTabletop
from commandos.games import AnyGame
from commandos.mission.game import Mission
from commandos.mission.scenario import Side
from commandos.ui.picture import LONGER_SIDE, MARGIN, encoded, frame, png
from commandos.ui.tabletop.kits import stage_for
from commandos.ui.tabletop.stage import Stage


def staged(game: AnyTabletop, longer_side: int, footer: int = 0) -> tuple[pygame.Surface, Stage[Any]]:
    surface, port, layout = frame(game.scenario.size, longer_side, footer)
    return surface, stage_for(game, port, layout)


def _picture(game: AnyTabletop, longer_side: int) -> pygame.Surface:
    """A game that has not begun is shown as its armies would usually deploy."""
    shown = game if game.orders else game.afresh(game.state.dice.seed)
    if not game.orders:
        shown.settle_defaults()
    surface, stage = staged(shown, longer_side)
    stage.draw(stage.pen(surface), shown.view(shown.SIDES[0]))
    return surface


def tabletop_picture(game: AnyTabletop, room: tuple[int, int]) -> pygame.Surface:
    table = game.scenario.size
    zoom = min((room[0] - MARGIN) / table.x, (room[1] - MARGIN) / table.y)
    picture = _picture(game, round(max(table.xy) * zoom) + MARGIN)
    return picture.subsurface(picture.get_rect().inflate(-14, -14))


def portrait(game: AnyGame) -> bytes:
    if isinstance(game, Mission):
        return png(game.view(game.acting or Side.PROTAGONIST))
    return encoded(_picture(game, LONGER_SIDE))
