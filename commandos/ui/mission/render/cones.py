"""Fields of view: solid as far as a prone figure is seen, hatched as far as a standing one is."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame
import shapely

from commandos.games.mission.queries.vision_cones import FieldOfView
from commandos.games.mission.state import Vigilance
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.camera import Camera
from commandos.ui.toolkit.overlays import fill, outlines, shared_film, trace

# None is as warm as lamplight. Each has a dark edge as well as a bright one, for snow and sand.
COLOURS = {Vigilance.PATROUILLE: (140, 232, 255), Vigilance.ATTENTIF: (255, 240, 40), Vigilance.ALERTE: (255, 48, 88)}
_SOLID = {Vigilance.PATROUILLE: 116, Vigilance.ATTENTIF: 132}
_EDGE = (10, 20, 36, 150)


def draw_cones(surface: pygame.Surface, camera: Camera, fields: Sequence[FieldOfView], spacing: int) -> None:
    """Each state's cones share one film."""
    boxes = shapely.bounds([field.standing for field in fields]).reshape(-1, 4)
    first, last = camera.point(camera.rect.topleft), camera.point(camera.rect.bottomright)
    in_view = np.flatnonzero(((boxes[:, :2] < last.xy) & (boxes[:, 2:] > first.xy)).all(axis=1)).tolist()
    for state in reversed(Vigilance):
        if not (shown := [n for n in in_view if fields[n].state is state]):
            continue
        alike = [fields[n] for n in shown]
        (left, top), (right, bottom) = boxes[shown, :2].min(0) * camera.zoom, boxes[shown, 2:].max(0) * camera.zoom
        box = (
            pygame.Rect(left, top, right - left + 3, bottom - top + 3)
            .move(camera.pixel((0, 0)))
            .clip(camera.table_rect)
            .clip(camera.rect)
        )
        colour, origin = COLOURS[state], np.array(camera.pixel((0, 0))) - box.topleft
        film = shared_film(camera.rect.size).subsurface((0, 0), box.size)
        film.fill((0, 0, 0, 0))
        standing, prone = (
            outlines(each, camera.zoom, origin) for each in zip(*((f.standing, f.prone) for f in alike), strict=True)
        )
        if state is Vigilance.ALERTE:  # it covers most of the table, which a solid wash would only tint
            fill(film, (255, 255, 255, 120), standing)
        fill(film, (255, 255, 255, 255), prone if state is Vigilance.ALERTE else standing)
        lines = hatching(camera.rect.size, state, spacing)
        film.blit(lines, (camera.rect.x - box.x, camera.rect.y - box.y), special_flags=pygame.BLEND_RGBA_MULT)
        if state is not Vigilance.ALERTE:
            trace(film, _EDGE, standing, 4)
            trace(film, (*palette.shade(colour, 1.6), 255), standing, 2)
            fill(film, (*colour, _SOLID[state]), prone)  # which covers the edges within
        surface.blit(film, box)


@lru_cache(maxsize=5)
def hatching(size: tuple[int, int], state: Vigilance, spacing: int) -> pygame.Surface:
    """Attentif is cross-hatched and Alerte has broad bars, so that they differ by more than their colours."""
    width, height = size
    colour = COLOURS[state]
    image = pygame.Surface(size, pygame.SRCALPHA)
    image.fill((*colour, 14 if state is Vigilance.ALERTE else 44))
    if state is Vigilance.ALERTE:
        for x in range(-height, width, 3 * spacing):
            pygame.draw.line(image, (*colour, 140), (x, 0), (x + height, height), spacing * 3 // 4)
        return image
    for x in range(-height, width, spacing):
        pygame.draw.line(image, (*colour, 150), (x, height), (x + height, 0), max(1, spacing // 4))
        if state is Vigilance.ATTENTIF:
            pygame.draw.line(image, (*colour, 150), (x, 0), (x + height, height), max(1, spacing // 6))
    return image
