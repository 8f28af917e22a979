"""Fields of view: solid as far as a prone figure is seen, hatched as far as a standing one is."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
import pygame

from commandos.games.mission.queries.lookouts import Lamplight, Lookout, Watch
from commandos.games.mission.state import Vigilance
from commandos.ui.mission.render.runs import Runs, Slices, covered, grown, paint, shrunk
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.camera import Camera

# None is as warm as lamplight. Each has a dark edge as well as a bright one, for snow and sand.
COLOURS = {Vigilance.PATROUILLE: (140, 232, 255), Vigilance.ATTENTIF: (255, 240, 40), Vigilance.ALERTE: (255, 48, 88)}
_SOLID = {Vigilance.PATROUILLE: 116, Vigilance.ATTENTIF: 132}
_EDGE, _BAR_SHADE, _BAR_LIGHT = (10, 20, 36, 170), (70, 0, 20, 120), (255, 205, 215, 110)


def draw_cones(
    surface: pygame.Surface, camera: Camera, watches: Mapping[Vigilance, Watch], light: Lamplight, spacing: int
) -> None:
    """All that is watched in one state is one area, with one outline."""
    for state in (each for each in reversed(Vigilance) if each in watches):
        watch, colour, size = watches[state], COLOURS[state], camera.rect.size
        slices = Slices([each.shape for each in watch.standing], camera)
        standing = seen(watch.standing, camera, light, slices)
        is_alike = all(one.shape is other.shape for one, other in zip(watch.standing, watch.prone, strict=True))
        inside = shrunk(standing, 1 if state is Vigilance.ALERTE else 2)
        prone = covered([seen(watch.prone, camera, light, slices if is_alike else None), inside], 2)
        edges = (grown(standing, 1), _EDGE), (standing, (*palette.blend(colour, (255, 255, 255), 0.55), 255))
        lines = hatching(size, state, spacing)
        if state is Vigilance.ALERTE:  # it covers most of the table, which a solid wash would only tint
            paint(surface, camera, [*edges, (inside, faint_bars(size, spacing)), (prone, lines)])
        else:
            paint(surface, camera, [*edges, (inside, lines), (prone, (*colour, _SOLID[state]))])


def seen(lookouts: Sequence[Lookout], camera: Camera, light: Lamplight, slices: Slices | None = None) -> Runs:
    """As far as they see in the dark, and farther wherever it is lit."""
    slices = slices or Slices([each.shape for each in lookouts], camera)
    ranges = np.array([(*each.eye.xy, each.in_the_light, each.in_the_dark) for each in lookouts]).reshape(-1, 4)
    areas = [slices.within(ranges[:, :2], ranges[:, 3])]
    if light.pools:
        areas.append(covered([covered([slices.within(ranges[:, :2], ranges[:, 2])]), _lit(light, camera)], 2))
    return covered(areas)


@lru_cache(maxsize=2)
def _lit(light: Lamplight, camera: Camera) -> Runs:
    return covered([Slices(light.pools, camera).whole()])


@lru_cache(maxsize=3)
def faint_bars(size: tuple[int, int], spacing: int) -> pygame.Surface:
    image = hatching(size, Vigilance.ALERTE, spacing).copy()
    image.fill((255, 255, 255, 140), special_flags=pygame.BLEND_RGBA_MULT)
    return image


@lru_cache(maxsize=5)
def hatching(size: tuple[int, int], state: Vigilance, spacing: int) -> pygame.Surface:
    """Attentif is cross-hatched and Alerte has broad bars, so that they differ by more than their colours."""
    width, height = size
    colour = COLOURS[state]
    image = pygame.Surface(size, pygame.SRCALPHA)
    image.fill((*colour, 24 if state is Vigilance.ALERTE else 44))
    if state is Vigilance.ALERTE:
        for x in range(-height, width, 5 * spacing):
            # This red is as grey as grass or sand, so each bar has a dark side and a light one.
            for ink, aside, thick in ((_BAR_SHADE, 3, 3), (_BAR_LIGHT, -3, 2), ((*colour, 140), 0, 5)):
                left = x + aside * spacing // 8
                pygame.draw.line(image, ink, (left, 0), (left + height, height), max(1, thick * spacing // 8))
        return image
    for x in range(-height, width, spacing):
        pygame.draw.line(image, (*colour, 150), (x, height), (x + height, 0), max(1, spacing // 4))
        if state is Vigilance.ATTENTIF:
            pygame.draw.line(image, (*colour, 150), (x, 0), (x + height, height), max(1, spacing // 6))
    return image
