"""The defence through the coming rounds: a timeline to scrub, and a map of how often each spot is watched."""

from functools import partial

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect

from commandos.engine.i18n import _
from commandos.engine.log import percent
from commandos.games.mission.queries.patrol_forecast import Rehearsal
from commandos.games.mission.queries.vision_cones import fields_of_view
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import Point
from commandos.session.session import Session
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.overlays import fill, outlines
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button, Control, Slider, flow

ROUNDS = 12
_LOOKS_A_ROUND = 4
_HEAT_CELLS = 360  # along the table's longer side
# From seldom to always. It brightens steadily, so it reads without its colours.
_RAMP = np.array([(70, 40, 150), (190, 60, 130), (250, 130, 60), (255, 240, 150)])


class Timeline:
    def __init__(self, session: Session[View]) -> None:
        self._session = session
        self.time, self.heat = 0.0, False
        self._view: View | None = None

    def _rehearsed(self) -> Rehearsal:
        if self._view is not self._session.view:
            self._view = self._session.view
            self._rehearsal = Rehearsal(self._view, ROUNDS)
            self._watched: NDArray[np.float64] | None = None
            self._picture: tuple[object, pygame.Surface] | None = None
            self._scene = (0.0, self._view)
            self._arrivals: dict[str, list[int]] = {}
        return self._rehearsal

    def scene(self) -> View:
        rehearsal = self._rehearsed()
        if self._scene[0] != self.time:
            self._scene = self.time, rehearsal.at(self.time) if self.time else self._session.view
        return self._scene[1]

    def arrivals(self, group: str) -> list[int]:
        rehearsal = self._rehearsed()
        if group not in self._arrivals:
            self._arrivals[group] = rehearsal.arrivals(group)
        return self._arrivals[group]

    @property
    def _zoom(self) -> float:
        return _HEAT_CELLS / max(self._session.view.scenario.size.xy)

    def watched(self) -> NDArray[np.float64]:
        """For each cell of the table, the share of the time for which a standing man there would be seen."""
        rehearsal = self._rehearsed()
        if self._watched is None:
            mask = pygame.Surface(
                [max(1, round(side * self._zoom)) for side in self._session.view.scenario.size.xy], depth=32
            )
            self._watched = np.zeros(mask.size)
            for look in range(ROUNDS * _LOOKS_A_ROUND):
                mask.fill((0, 0, 0))
                fields = fields_of_view(sandbox(rehearsal.at((look + 1) / _LOOKS_A_ROUND)))
                fill(mask, (1, 0, 0), outlines([field.standing for field in fields], self._zoom, np.zeros(2)))
                self._watched += pygame.surfarray.array_red(mask)
            self._watched /= ROUNDS * _LOOKS_A_ROUND
        return self._watched

    def heat_at(self, point: Point) -> str:
        cells = self.watched()
        x, y = (
            min(limit - 1, max(0, int(value * self._zoom))) for value, limit in zip(point.xy, cells.shape, strict=True)
        )
        return (
            _("Watched {share} of the time", share=percent(float(cells[x, y]))) if cells[x, y] else _("Never watched")
        )

    def draw(self, pen: Pen) -> None:
        cells, camera = self.watched(), pen.camera
        if self._picture is None or self._picture[0] != camera:
            small = pygame.Surface(cells.shape, pygame.SRCALPHA)
            pygame.surfarray.pixels3d(small)[:] = _colours(cells)
            pygame.surfarray.pixels_alpha(small)[:] = np.where(cells > 0, 85 + 120 * cells, 0)
            corner, factor = camera.point(camera.rect.topleft), camera.zoom / self._zoom
            part = Rect(
                corner.x * self._zoom - 1,
                corner.y * self._zoom - 1,
                camera.rect.width / factor + 3,
                camera.rect.height / factor + 3,
            ).clip(small.get_rect())
            whole = pygame.Surface(camera.rect.bottomright, pygame.SRCALPHA)
            if part:
                whole.blit(
                    pygame.transform.smoothscale_by(small.subsurface(part), factor),
                    camera.pixel((part.x / self._zoom, part.y / self._zoom)),
                )
            self._picture = camera, whole
        pen.surface.blit(self._picture[1])

    def controls(self, layout: Layout, panel: Rect) -> list[Control]:
        px = layout.px
        toggle = Button(
            "heat",
            _("Heat map"),
            lambda: setattr(self, "heat", not self.heat),
            _("How often each spot is watched, over {count} rounds.", count=ROUNDS),
            key="h",
            lit=self.heat,
        )
        return [
            Slider(
                "timeline",
                self.time,
                ROUNDS,
                partial(setattr, self, "time"),
                Rect(panel.x, panel.y + px(26), panel.width, px(22)),
            ),
            *flow([toggle], Rect(panel.x, panel.y + px(58), panel.width, px(32)), layout),
        ]

    def draw_panel(self, surface: pygame.Surface, layout: Layout, panel: Rect) -> None:
        px = layout.px
        moment = (
            _("During round {round}", round=min(ROUNDS, int(np.ceil(self.time))))
            if self.time
            else _("Drag to see the patrols walk")
        )
        text_drawing.write(surface, moment, px(13), topleft=(panel.x, panel.y + px(2)))
        legend = Rect(panel.right - px(116), panel.y + px(60), px(116), px(10))
        for x, colour in enumerate(_colours(np.linspace(0, 1, legend.width)).tolist() if self.heat else ()):
            surface.fill(colour, (legend.x + x, legend.y, 1, legend.height))
        if self.heat:
            text_drawing.write(surface, _("seldom"), px(11), palette.FADED, topleft=legend.bottomleft)
            text_drawing.write(surface, _("always"), px(11), palette.FADED, topright=legend.bottomright)


def _colours(shares: NDArray[np.float64]) -> NDArray[np.uint8]:
    stops = np.linspace(0, 1, len(_RAMP))
    return np.stack([np.interp(shares, stops, channel) for channel in _RAMP.T], axis=-1).astype(np.uint8)
