"""The picture on the box's lid: the scene of `assets/title.toml`, by night and from close by."""

from functools import lru_cache

import numpy as np
import pygame
from attrs import evolve

from commandos.engine.resources import ASSETS
from commandos.games.mission.game import Mission
from commandos.games.mission.queries.vision_cones import fields_of_view
from commandos.games.mission.rules import light
from commandos.games.mission.scenario.reader import load_scenario
from commandos.games.mission.state import Figure
from commandos.geometry.plane import Point
from commandos.ui.art.brush import polygons
from commandos.ui.art.fighters import miniature_of, pose_of
from commandos.ui.art.miniatures import Pose, picture_of, sprite
from commandos.ui.art.scenery import Scenery
from commandos.ui.menu.torchlight import by_night
from commandos.ui.mission.render.cones import COLOURS
from commandos.ui.toolkit.overlays import fill, outlines, trace

_WIDTHS = 1366, 2048  # of the scene. A window that is being resized does not have it painted at each step
_RADIUS = 0.72  # of a base, in inches: the figures are larger than life
_REACH = 5.5  # of a light
_POSES = {"striker": Pose.STRIKING, "shooter": Pose.SHOOTING, "swimmer": Pose.SWIMMING, "walker": Pose.WALKING}


@lru_cache(maxsize=1)
def title_picture(size: tuple[int, int]) -> pygame.Surface:
    """Of a window of another shape it keeps the right, where the figures are. The left is darkened for the words."""
    scene = _scene(_WIDTHS[size[0] > _WIDTHS[0]])
    part = pygame.Rect((0, 0), size).fit(scene.get_rect()).move_to(right=scene.width).clip(scene.get_rect())
    picture = pygame.transform.smoothscale(scene.subsurface(part), size)
    x, y = np.linspace(0, 1, 64)[:, None], np.linspace(0, 1, 36)
    brightness = np.clip(1.65 - 1.8 * np.hypot((x - 0.7) * 1.05, (y - 0.56) * 0.9), 0.42, 1)
    shadow = pygame.Surface(brightness.shape, depth=32)
    pygame.surfarray.blit_array(shadow, (255 * brightness[..., None].repeat(3, axis=2)).astype(np.uint8))
    picture.blit(pygame.transform.smoothscale(shadow, size), special_flags=pygame.BLEND_RGB_MULT)
    return picture


@lru_cache(maxsize=1)
def _scene(width: int) -> pygame.Surface:
    table = Mission(load_scenario(ASSETS / "title.toml")).table
    zoom = width / table.scenario.size.x
    scene = Scenery(zoom).image(table.ground, table.scenario.landscape)
    by_night(scene, [(at, light.pool(table, at, Point(0, 0))) for at in light.sources(table)], zoom, _REACH)
    film = pygame.Surface(scene.size, pygame.SRCALPHA)
    for field in fields_of_view(table):
        if field.sentry.startswith("watcher"):
            nearest = max(polygons(field.prone), key=lambda part: part.area)  # and not what he sees beyond a wall
            cone, colour = outlines([nearest], zoom, np.zeros(2)), COLOURS[field.state]
            fill(film, (*colour, 96), cone)
            trace(film, (*colour, 190), cone, max(2, round(zoom / 24)))
    scene.blit(film)
    for lamp in table.site.lights:
        fire = picture_of("held/lantern", round(0.7 * zoom))
        scene.blit(fire, fire.get_rect(center=(lamp.at.x * zoom, lamp.at.y * zoom)))
    for figure in table.figures.values():
        _stand(scene, figure, zoom)
    return scene


def _stand(scene: pygame.Surface, figure: Figure, zoom: float) -> None:
    pose = _POSES.get(figure.id.partition("_")[0], pose_of(figure))
    image = sprite(miniature_of(evolve(figure, swimming=pose is Pose.SWIMMING)), pose, figure.facing, _RADIUS * zoom)
    box = image.get_rect(center=(figure.at.x * zoom, figure.at.y * zoom))
    shadow = image.copy()
    shadow.fill((0, 0, 0, 130), special_flags=pygame.BLEND_RGBA_MULT)
    scene.blits([(pygame.transform.box_blur(shadow, 3), box.move(zoom * 0.12, zoom * 0.14)), (image, box)])
