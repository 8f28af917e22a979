"""Fields of view: solid as far as a prone figure is seen, hatched as far as a standing one is."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from commandos.games.mission.queries.lookouts import Lamplight, Lookout, Watch
from commandos.games.mission.state import Vigilance
from commandos.geometry.map_shapes import MapShapes, prepared
from commandos.geometry.plane import GROUND, Point
from commandos.ui.art.brush import polygons
from commandos.ui.mission.render.runs import Runs, Slices, covered, grown, paint, shrunk
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.camera import Camera
from commandos.ui.toolkit.pen import Pen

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
            paint(surface, camera, [*edges, (inside, bars(size, spacing, 5 * spacing, is_broken=True)), (prone, lines)])
        else:
            paint(surface, camera, [*edges, (inside, lines), (prone, (*colour, _SOLID[state]))])


def outline_washed_roofs(pen: Pen, ground: MapShapes, watches: Mapping[Vigilance, Watch]) -> None:
    """Under the solid part of a lookout's cone, a building would pass for open ground."""
    washed = [each.shape for watch in watches.values() for each in watch.prone if each.eye.on != GROUND]
    for inside, edge in _roofs(ground) if washed else ():
        if shapely.intersects(inside, washed).any():
            pen.line(palette.NIGHT, edge, 1.5)


@lru_cache(maxsize=2)
def _roofs(ground: MapShapes) -> list[tuple[BaseGeometry, list[Point]]]:
    parts = (part for surface in ground.surfaces.values() for part in polygons(surface.shape))
    return [(prepared(part.buffer(-0.1)), [Point(x, y) for x, y, *_z in part.exterior.coords]) for part in parts]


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


@lru_cache(maxsize=4)
def bars(size: tuple[int, int], spacing: int, apart: int, is_broken: bool = False) -> pygame.Surface:
    """Those of Alerte. They are thin and broken where only a standing figure is seen."""
    (width, height), colour = size, COLOURS[Vigilance.ALERTE]
    (image := pygame.Surface(size, pygame.SRCALPHA)).fill((*colour, 24))
    # This red is as grey as grass or sand, so each bar has a dark side and a light one.
    whole = (_BAR_SHADE, 3, 3), (_BAR_LIGHT, -3, 2), ((*colour, 140), 0, 5)
    broken = (_BAR_SHADE, 2, 2), ((*palette.blend(colour, (255, 255, 255), 0.4), 200), 0, 2)
    for x in range(-height, width, apart):
        for ink, aside, thick in broken if is_broken else whole:
            left = x + aside * spacing // 8
            pygame.draw.line(image, ink, (left, 0), (left + height, height), max(1, thick * spacing // 8))
    for y in range(spacing // 2, height, spacing) if is_broken else ():
        image.fill((*colour, 24), (0, y, width, spacing // 2))
    return image


@lru_cache(maxsize=5)
def hatching(size: tuple[int, int], state: Vigilance, spacing: int) -> pygame.Surface:
    """Attentif is cross-hatched and Alerte has broad bars, so that they differ by more than their colours."""
    if state is Vigilance.ALERTE:
        return bars(size, spacing, 5 * spacing)
    (width, height), colour = size, COLOURS[state]
    (image := pygame.Surface(size, pygame.SRCALPHA)).fill((*colour, 44))
    for x in range(-height, width, spacing):
        pygame.draw.line(image, (*colour, 150), (x, height), (x + height, 0), max(1, spacing // 4))
        if state is Vigilance.ATTENTIF:
            pygame.draw.line(image, (*colour, 150), (x, 0), (x + height, height), max(1, spacing // 6))
    return image
