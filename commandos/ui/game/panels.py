"""The header, and the column of standings over the log."""

import math
from typing import Any

import pygame
from pygame import Rect

from commandos.engine.i18n import _
from commandos.ui.game.header import draw_heading
from commandos.ui.game.log_panel import Logbook
from commandos.ui.game.renderer import Performance, Renderer
from commandos.ui.toolkit import palette, text_drawing


def draw_header(surface: pygame.Surface, renderer: Renderer[Any], scene: object, player: str = "") -> None:
    layout, moment = renderer.layout, renderer.moment(scene)
    words = " · ".join(filter(None, (moment.words, player)))
    chip = draw_heading(surface, layout, str(renderer.game.scenario.name), words, renderer.colour(moment.side))
    corner = (layout.board.right - layout.px(14), chip.centery)
    turn = text_drawing.write(surface, moment.turn, layout.px(16), bold=True, midright=corner)
    if (left := renderer.game.time_left) is not None:
        minutes, seconds = divmod(math.ceil(left), 60)
        face, colour = (
            f"{minutes // 60}:{minutes % 60:02}:{seconds:02}",
            palette.BRASS if minutes >= 10 else palette.RED,
        )
        text_drawing.write(
            surface, face, layout.px(16), colour, bold=True, midright=(turn.left - layout.px(14), turn.centery)
        )


class Standings(Logbook):
    def draw(self, surface: pygame.Surface, renderer: Renderer[Any], playback: Performance) -> None:
        px, box = self.layout.px, self.layout.sidebar
        surface.fill(palette.PANEL, box)
        inner = box.inflate(-px(24), 0)
        y = self._heading(surface, _(renderer.SCORE), inner, box.y + px(4))
        for each in renderer.standings(playback.view):
            pygame.draw.rect(
                surface, renderer.colour(each.side), (inner.x, y + px(3), px(6), px(34)), border_radius=px(3)
            )
            score = text_drawing.write(surface, str(each.score), px(20), bold=True, topright=(inner.right, y - px(3)))
            x, name = inner.x + px(14), renderer.game.side_name(each.side)
            text_drawing.write(surface, name, px(15), bold=True, room=score.left - x - px(6), topleft=(x, y))
            y = text_drawing.paragraph(
                surface, each.details, px(12), palette.FADED, Rect(x, y + px(20), inner.right - x, px(34))
            )
            y += px(4)
        for aim in renderer.aims(playback.view):
            y = text_drawing.paragraph(surface, aim, px(13), palette.PAPER, Rect(inner.x, y, inner.width, px(56)))
        y = self._heading(surface, _("Log"), inner, y)
        self.free = Rect(inner.x, y, inner.width, self.main_button.top - px(8) - y)
        self._draw_log(surface, playback)
        for row, _index, line in self.log_rows:
            if line.side and row.height >= text_drawing.line_height(px(13)):
                surface.fill(renderer.colour(line.side), (row.x - px(7), row.y + px(2), px(3), row.height - px(3)))
