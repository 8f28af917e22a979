"""The table as the camera sees it. What is slow to draw is kept until it changes."""

import pygame

from commandos.geometry.plane import Point
from commandos.mission.fields import fields_of_view
from commandos.mission.game import Mission
from commandos.mission.state import BombState, Figure
from commandos.mission.table import Table
from commandos.mission.view import View
from commandos.ui import palette
from commandos.ui.art.scenery import Scenery
from commandos.ui.board.camera import XY, Camera
from commandos.ui.board.cones import draw_cones
from commandos.ui.board.figures import draw_figures
from commandos.ui.board.markings import draw_route, draw_zones
from commandos.ui.board.pen import Pen, token_radius
from commandos.ui.layout import Layout

_LARGEST_PAINTING = 9_000_000  # pixels


class Board:
    def __init__(self, size: Point, port: pygame.Rect, layout: Layout) -> None:
        self.camera, self.layout = Camera.fitted(size, port), layout
        self._scenery = Scenery(min(max(48.0, 1.3 * self.camera.zoom), (_LARGEST_PAINTING / size.x / size.y) ** 0.5))
        self._backdrop: tuple[object, pygame.Surface] | None = None

    def resize(self, port: pygame.Rect, layout: Layout) -> None:
        self.camera, self.layout = Camera.fitted(self.camera.table, port), layout

    def pen(self, surface: pygame.Surface) -> Pen:
        return Pen(surface, self.camera, self.layout)

    def figure_at(self, view: View, pixel: XY) -> Figure | None:
        """The figure whose token is under a pixel: a living one before a corpse."""
        point = self.camera.point(pixel)
        under = [
            figure
            for figure in view.figures.values()
            if figure.left_by is None
            and point.within(token_radius(figure, self.camera, self.layout) / self.camera.zoom, figure.at)
        ]
        return min(under, key=lambda figure: (figure.is_corpse, figure.at.distance(point)), default=None)

    def draw(self, surface: pygame.Surface, view: View, selected: str | None = None, group: str | None = None) -> None:
        table = Mission.imagined(view).table
        surface.set_clip(self.camera.rect)
        surface.blit(self._backdrop_for(table), self.camera.rect)
        target = table.figures[selected] if selected and table.figures[selected].is_commando else None
        draw_cones(surface, self.camera, fields_of_view(table, target), self.layout.px(8))
        pen = self.pen(surface)
        draw_zones(pen, table)
        for each in sorted(table.groups.values(), key=lambda each: each.id == group):
            draw_route(pen, table, each, picked=each.id == group)
        draw_figures(pen, table, selected)
        surface.set_clip(None)

    def _backdrop_for(self, table: Table) -> pygame.Surface:
        craters = [bomb.at for bomb in table.state.bombs if bomb.state is BombState.EXPLODED]
        key = (self.camera, table.terrain, craters)
        if self._backdrop is None or self._backdrop[0] != key:
            whole = pygame.Surface(self.camera.rect.bottomright)
            whole.fill(palette.NIGHT)
            self._draw_scenery(whole, self._scenery.image(table.terrain))
            for at in craters:
                for radius in range(2, 14):
                    self.pen(whole).wash((14, 10, 8), 26, at, radius / 5)
            self._backdrop = key, whole.subsurface(self.camera.rect)
        return self._backdrop[1]

    def _draw_scenery(self, surface: pygame.Surface, painting: pygame.Surface) -> None:
        camera, zoom = self.camera, self._scenery.zoom
        first, last = camera.point(camera.rect.topleft), camera.point(camera.rect.bottomright)
        part = pygame.Rect(
            first.x * zoom - 1, first.y * zoom - 1, (last.x - first.x) * zoom + 3, (last.y - first.y) * zoom + 3
        )
        part = part.clip(painting.get_rect())
        pygame.draw.rect(surface, (70, 52, 36), camera.table_rect.inflate(12, 12), border_radius=4)
        if part:
            size = (round(part.width * camera.zoom / zoom), round(part.height * camera.zoom / zoom))
            surface.blit(
                pygame.transform.smoothscale(painting.subsurface(part), size),
                camera.pixel((part.x / zoom, part.y / zoom)),
            )
