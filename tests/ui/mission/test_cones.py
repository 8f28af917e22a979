"""The ground that is painted as watched is the ground that the rules watch."""

import numpy as np
import pygame
import pytest
import shapely

from commandos.games.mission.queries.lookouts import Lamplight, lamplight, watches
from commandos.games.mission.queries.vision_cones import fields_of_view
from commandos.geometry.plane import Point
from commandos.ui.mission.render.cones import draw_cones, seen
from commandos.ui.mission.render.runs import paint
from commandos.ui.toolkit.camera import Camera
from tests.games.mission.scenes import Scene, commando, entry, guard, piece, wall

WHOLE = Camera.fitted(Point(40, 30), pygame.Rect(10, 20, 330, 250))


def painted(camera, area):
    surface = pygame.Surface(camera.rect.bottomright, depth=32)
    paint(surface, camera, [(area, (255, 255, 255, 255))])
    return pygame.surfarray.array_red(surface) > 0


def inside(camera, shapes):
    xs, ys = np.indices(camera.rect.bottomright) + 0.5
    (left, top), visible = camera.pixel((0, 0)), camera.table_rect.clip(camera.rect)
    whole = shapely.union_all([shapely.make_valid(shape) for shape in shapes])
    shown = (xs > visible.left) & (xs < visible.right) & (ys > visible.top) & (ys < visible.bottom)
    return shown & shapely.contains_xy(whole, (xs - left) / camera.zoom, (ys - top) / camera.zoom)


@pytest.mark.parametrize("camera", [WHOLE, WHOLE.zoomed(2.43, (191, 143))])
@pytest.mark.parametrize(("night", "aloft"), [(False, False), (True, False), (True, True)])
def test_every_pixel_agrees_with_the_exact_fields(camera, night, aloft):
    terrain = wall((24, 14), (24, 18)), piece("low_wall", (16, 8), (16, 14)), piece("wood", (26, 19), (32, 26))
    sentries = guard(), guard(12, 11, name="kurt"), guard(14, 13, name="otto"), guard(34, 8, name="ulf", alarm=4)
    lights = entry("[[light]]", at=(21, 6)), piece("building", (28, 9), (31, 13))
    table = Scene(*terrain, *sentries, *lights, commando(2, 28), size=(40, 30), night=night, start=False).table
    fields, found = fields_of_view(table, aloft=aloft), watches(table, aloft=aloft)
    assert len(found) == 2
    for state, watch in found.items():
        for posture in ("standing", "prone"):
            exact = inside(camera, [getattr(field, posture) for field in fields if field.state is state])
            quick = painted(camera, seen(getattr(watch, posture), camera, lamplight(table)))
            assert (exact != quick).sum() <= 0.003 * exact.sum()


def test_cones_that_overlap_have_one_outline():
    table = Scene(guard(10, 14), guard(10, 16, name="kurt"), commando(2, 28), size=(40, 30)).table
    surface = pygame.Surface(WHOLE.rect.bottomright, depth=32)
    draw_cones(surface, WHOLE, watches(table), Lamplight(()), 8)
    for x in (13, 17.5):  # across the solid part, and across the hatched one
        is_edge = pygame.surfarray.array_red(surface)[round(WHOLE.pixel((x, 0))[0])] > 180
        assert np.diff(is_edge).sum() == 4


def test_nothing_is_painted_for_nobody():
    assert not painted(WHOLE, seen([], WHOLE, Lamplight(()))).any()
