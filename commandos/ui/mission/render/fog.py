"""Under fog, the ground that a side cannot see is darkened."""

from collections.abc import Collection
from functools import lru_cache

import pygame

from commandos.games.mission.queries.lookouts import Bounds, ground_in_sight, lamplight
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.table import Table
from commandos.ui.mission.render.cones import seen
from commandos.ui.mission.render.runs import all_in_view, paint
from commandos.ui.toolkit.camera import Camera

_FOG, _DOTS, _APART = (22, 24, 30, 160), (150, 156, 170, 150), 9


def draw_fog(
    surface: pygame.Surface, camera: Camera, table: Table, side: Side, in_view: Bounds | None, moving: Collection[str]
) -> None:
    in_sight = seen(ground_in_sight(table, side, in_view, moving), camera, lamplight(table))
    paint(surface, camera, [(all_in_view(camera), mist(camera.rect.size)), (in_sight, (0, 0, 0, 0))])


@lru_cache(maxsize=2)
def mist(size: tuple[int, int]) -> pygame.Surface:
    """Dotted, so that it is not taken for the night."""
    (image := pygame.Surface(size, pygame.SRCALPHA)).fill(_FOG)
    for row, y in enumerate(range(0, size[1], _APART)):
        for x in range(row % 2 * _APART // 2, size[0], _APART):
            image.fill(_DOTS, (x, y, 2, 2))
    return image
