"""The ground that is painted as watched is the ground that the rules watch."""

import numpy as np
import pygame
import pytest
import shapely
from attrs import evolve

from commandos.games.mission.queries.lookouts import Lamplight, lamplight, watches
from commandos.games.mission.queries.vision_cones import fields_of_view, postures
from commandos.games.mission.rules import sight
from commandos.geometry.plane import Point
from commandos.ui.mission.render.cones import bars, draw_cones, seen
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


@pytest.mark.parametrize("night", [False, True])
@pytest.mark.parametrize("on", ["ground", "tower"])
def test_a_roof_is_painted_where_a_figure_on_it_would_be_seen(night, on):
    roofs = piece("tower", (8, 13), (11, 17)), piece("building", (14, 8), (24, 14)), piece("building", (2, 12), (5, 18))
    scene = Scene(*roofs, guard(12, 16), entry("[[light]]", at=(20, 16)), commando(2, 28), size=(40, 30), night=night)
    table, hans, found = scene.table, scene.hans, set()
    hans.at = hans.at if on == "ground" else table.ground.on_top(Point(10.2, 15.1))
    [watch] = watches(table).values()
    for lookouts, mark in zip((watch.standing, watch.prone), postures(table, None), strict=True):
        pixels = painted(WHOLE, seen(lookouts, WHOLE, lamplight(table)))
        for x, y in ((15, 13.5), (17.3, 12.6), (19.7, 13), (15, 9), (23, 9), (4, 15)):
            found.add(is_seen := sight.sees(table, hans, evolve(mark, at=table.ground.on_top(Point(x, y)))))
            assert pixels[tuple(map(int, WHOLE.pixel((x, y))))] == is_seen
    assert found == {True, False}


def test_the_bars_of_alerte_are_broken_where_only_a_standing_figure_is_seen():
    whole, broken = (pygame.surfarray.array_alpha(bars((40, 40), 8, 40, each)) > 100 for each in (False, True))
    assert whole.any(axis=0).all() and broken.any(axis=0).mean() == 0.5
