"""The patrols through the rest of the mission: a timeline to scrub, and a map of how often each spot is watched."""

from functools import partial

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect

from commandos.engine.i18n import _
from commandos.engine.log import percent
from commandos.games.mission.queries.patrol_forecast import Rehearsal
from commandos.games.mission.queries.vision_cones import fields_of_view
from commandos.games.mission.sentries.rehearsal import USUAL_LENGTH
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import Point
from commandos.session.session import Session
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.overlays import enlarged, fill, outlines
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button, Slider

_LOOKS_A_ROUND = 4
_HEAT_CELLS = 360  # along the table's longer side
# From seldom to always. It brightens steadily, so it reads without its colours.
_RAMP = np.array([(70, 40, 150), (190, 60, 130), (250, 130, 60), (255, 240, 150)])


class Timeline:
    def __init__(self, session: Session[View]) -> None:
        self._session = session
        self.time, self.heat = 0.0, False
        self.routes: dict[str, str] = {}  # of the groups that are shown on another than their main one
        self._key: object = None

    @property
    def rounds(self) -> int:
        """Those that are left, with this one."""
        view = self._session.view
        return view.scenario.rounds + 1 - view.clock.round if view.scenario.rounds else USUAL_LENGTH

    def _rehearsed(self) -> Rehearsal:
        if self._key != (key := (view := self._session.view, self.routes)):
            self._key, self._rehearsal = key, Rehearsal(view, self.rounds, self.routes)
            self._seen = np.zeros([max(1, round(side * self._zoom)) for side in view.scenario.size.xy])
            self._looks = 0
            self._picture: tuple[object, tuple[pygame.Surface, tuple[float, float]]] | None = None
            self._scene: tuple[float, View] | None = None
            self._arrivals: dict[str, list[int]] = {}
        return self._rehearsal

    def scene(self) -> View:
        rehearsal = self._rehearsed()
        if self._scene is None or self._scene[0] != self.time:
            self._scene = self.time, rehearsal.at(self.time) if self.time or self.routes else self._session.view
        return self._scene[1]

    def arrivals(self, group: str) -> list[int]:
        rehearsal = self._rehearsed()
        if group not in self._arrivals:
            self._arrivals[group] = rehearsal.arrivals(group)
        return self._arrivals[group]

    @property
    def _zoom(self) -> float:
        return _HEAT_CELLS / max(self._session.view.scenario.size.xy)

    @property
    def is_counting(self) -> bool:
        """The heat map takes in one more round at each frame, so that the window never waits for the whole mission."""
        self._rehearsed()
        return self.heat and self._looks < self.rounds * _LOOKS_A_ROUND

    def _count_a_round(self) -> None:
        mask = pygame.Surface(self._seen.shape, depth=32)
        for _look in range(_LOOKS_A_ROUND):
            self._looks += 1
            mask.fill((0, 0, 0))
            fields = fields_of_view(sandbox(self._rehearsal.at(self._looks / _LOOKS_A_ROUND)))
            fill(mask, (1, 0, 0), outlines([field.standing for field in fields], self._zoom, np.zeros(2)))
            self._seen += pygame.surfarray.array_red(mask)
        self._picture = None

    def watched(self) -> NDArray[np.float64]:
        """For each cell of the table, the share of the time for which a standing man there would be seen."""
        self._rehearsed()
        return self._seen / max(1, self._looks)

    def heat_at(self, point: Point) -> str:
        cells = self.watched()
        x, y = (
            min(limit - 1, max(0, int(value * self._zoom))) for value, limit in zip(point.xy, cells.shape, strict=True)
        )
        return (
            _("Watched {share} of the time", share=percent(float(cells[x, y]))) if cells[x, y] else _("Never watched")
        )

    def draw(self, pen: Pen) -> None:
        if self.is_counting:
            self._count_a_round()
        camera = pen.camera
        if self._picture is None or self._picture[0] != camera:
            cells = self.watched()
            small = pygame.Surface(cells.shape, pygame.SRCALPHA)
            pygame.surfarray.pixels3d(small)[:] = _colours(cells)
            pygame.surfarray.pixels_alpha(small)[:] = np.where(cells > 0, 85 + 120 * cells, 0)
            self._picture = camera, enlarged(camera, small, (0, 0), 1 / self._zoom)
        pen.surface.blit(*self._picture[1])

    def slider(self) -> Slider:
        return Slider("timeline", self.time, self.rounds, partial(setattr, self, "time"))

    def heat_button(self) -> Button:
        hint = _("How often each spot is watched, over {count} rounds.", count=self.rounds)
        return Button("heat", _("Heat map"), lambda: setattr(self, "heat", not self.heat), hint, key="h", lit=self.heat)

    def title(self) -> str:
        if self.time:
            return _("Timeline: round {round} of {last}", round=int(np.ceil(self.time)), last=self.rounds)
        return _("Drag to see the patrols walk")

    def draw_legend(self, surface: pygame.Surface, layout: Layout) -> None:
        """In a corner of the board."""
        px = layout.px
        plate = Rect(0, 0, px(120), px(38)).move_to(bottomright=layout.board.move(-px(4), -px(4)).bottomright)
        pygame.draw.rect(surface, palette.NIGHT, plate, border_radius=px(5))
        legend = Rect(plate.x + px(8), plate.y + px(7), px(104), px(10))
        for x, colour in enumerate(_colours(np.linspace(0, 1, legend.width)).tolist()):
            surface.fill(colour, (legend.x + x, legend.y, 1, legend.height))
        text_drawing.write(surface, _("seldom"), layout.px(11), palette.FADED, topleft=legend.bottomleft)
        text_drawing.write(surface, _("always"), layout.px(11), palette.FADED, topright=legend.bottomright)


def _colours(shares: NDArray[np.float64]) -> NDArray[np.uint8]:
    stops = np.linspace(0, 1, len(_RAMP))
    return np.stack([np.interp(shares, stops, channel) for channel in _RAMP.T], axis=-1).astype(np.uint8)
