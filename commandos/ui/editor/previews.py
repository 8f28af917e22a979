"""The pictures by which a player judges an import."""

import io
from collections.abc import Sequence

import pygame
import shapely
from attrs import evolve

from commandos.editor.draft import DraftCheck
from commandos.editor.importers.outcome import Sample
from commandos.engine.i18n import Text, _
from commandos.games.mission.combat.armoury import Size
from commandos.games.mission.scenario.schema import FigureSpec, Scenario
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import OPENINGS, SOLID, TerrainKind
from commandos.geometry.thick_walls import masonry
from commandos.storage.toml_read import Id
from commandos.ui.exports.snapshot import encoded
from commandos.ui.mission.render.board import Board
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.layout import Layout

_CLOSE_ZOOM = 30  # pixels to the inch, from which a token is drawn no larger than its base
_CLOSE_SHARE = 0.4
_BACKING = (84, 90, 98)  # against which both dark and pale tiles show


def standing_place(mission: Scenario) -> Point:
    """Beside a door, or else a wall, since those tell the scale best."""
    ground, middle = mission.ground, shapely.Point(mission.size.x / 2, mission.size.y / 2)
    marks = list(ground.of(TerrainKind.DOOR).values()) or list(ground.of(*SOLID).values()) or [middle]
    mark = shapely.Point(shapely.shortest_line(min(marks, key=middle.distance), middle).coords[0])
    around, room = mark.buffer(6), Size.HUMAN.radius + 0.1
    barriers = (*ground.of(*SOLID, *OPENINGS, TerrainKind.CHASM).values(), masonry(mission.terrain))
    blocked = [each for each in barriers if each.intersects(around)]
    free = (ground.table.buffer(-room) & around) - (shapely.union_all(blocked) & around).buffer(room)
    x, y = shapely.shortest_line(free, mark).coords[0] if not free.is_empty else (mark.x, mark.y)
    return Point(x, y)


def with_a_figure(mission: Scenario, size: tuple[int, int], layout: Layout) -> Sample:
    """The whole table, and beside it a close view of a man who stands on it."""
    at, name = standing_place(mission), _("A man")
    man = FigureSpec(id=Id("man"), profile=Id("human"), at=at, name=Text(name, name))
    by_day = evolve(mission, night=False)
    surface, split = pygame.Surface(size, depth=32), round(size[0] * (1 - _CLOSE_SHARE))
    surface.fill(palette.PANEL)
    whole = Board(mission.size, pygame.Rect(0, 0, split - layout.px(8), size[1]), layout, live=False)
    close = Board(mission.size, pygame.Rect(split, 0, size[0] - split, size[1]), layout, live=False)
    close.camera = evolve(close.camera, centre=at, zoom=_CLOSE_ZOOM * layout.scale)
    for board, shown in ((whole, by_day), (close, evolve(by_day, commandos=(man,)))):
        board.as_a_plan = True
        board.draw(surface, DraftCheck(shown).view)
    whole.pen(surface).wash(palette.BRASS, 255, at, Size.HUMAN.radius)
    seen = [
        whole.camera.pixel(close.camera.point(each))
        for each in (close.camera.rect.topleft, close.camera.rect.bottomright)
    ]
    frame = pygame.Rect(seen[0], (seen[1][0] - seen[0][0], seen[1][1] - seen[0][1])).clip(whole.camera.table_rect)
    for rect in (frame, close.camera.rect):
        pygame.draw.rect(surface, palette.BRASS, rect, layout.px(2))
    return Sample("", encoded(surface), ())


def strip(samples: Sequence[Sample], size: tuple[int, int], gap: int) -> pygame.Surface:
    """Side by side, each as large as fits its box."""
    surface = pygame.Surface((len(samples) * (size[0] + gap) - gap, size[1]), pygame.SRCALPHA)
    for n, sample in enumerate(samples):
        image = pygame.image.load(io.BytesIO(sample.picture))
        place = image.get_rect().fit(pygame.Rect(n * (size[0] + gap), 0, *size))
        surface.fill(_BACKING, place)
        resize = pygame.transform.smoothscale if place.width < image.width else pygame.transform.scale
        surface.blit(resize(image, place.size), place)
    return surface
