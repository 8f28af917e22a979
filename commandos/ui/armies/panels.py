"""The two armies' standings over the log, the card of what is picked, and the graph of the score."""

import math
from collections.abc import Sequence
from typing import Any

import pygame
from pygame import Rect

from commandos.engine.events import Event
from commandos.engine.i18n import _
from commandos.ui.armies.renderer import ArmyRenderer
from commandos.ui.game.bar import card_area
from commandos.ui.game.input_mode import InputMode
from commandos.ui.game.panels import Graph, Panels
from commandos.ui.game.playback import Playback
from commandos.ui.game.renderer import Frame, Pixel
from commandos.ui.toolkit import palette, text_drawing

_OPENED = 8  # lines of the log that open on their dice by themselves, after a player's order


class ArmyPanels(Panels):
    renderer: ArmyRenderer[Any]

    def show_latest(self, playback: Playback[Any]) -> None:
        super().show_latest(playback)
        if (first := playback.ordered_at) is not None:
            self.unfolded = set(range(max(first, len(playback.shown) - _OPENED), len(playback.shown)))

    def draw_sidebar(
        self, surface: pygame.Surface, playback: Playback[Any], frame: Frame[Any], mode: InputMode[Any] | None = None
    ) -> None:
        px, renderer, inner = self.layout.px, self.renderer, self._clear_sidebar(surface)
        y = self._heading(surface, renderer.score_name(frame.scene), inner, inner.y)
        for each in renderer.standings(frame.scene):
            pygame.draw.rect(
                surface,
                renderer.colour(frame.scene, each.side),
                (inner.x, y + px(3), px(6), px(34)),
                border_radius=px(3),
            )
            score = text_drawing.write(surface, str(each.score), px(20), bold=True, topright=(inner.right, y - px(3)))
            x = inner.x + px(14)
            text_drawing.write(surface, each.name, px(15), bold=True, room=score.left - x - px(6), topleft=(x, y))
            room = Rect(x, y + px(20), inner.right - x, px(34))
            y = text_drawing.paragraph(surface, each.details, px(12), palette.FADED, room) + px(4)
        for aim in renderer.aims(frame.scene):
            y = text_drawing.paragraph(surface, aim, px(13), palette.PAPER, Rect(inner.x, y, inner.width, px(56)))
        self._leave_the_rest(surface, _("Log"), inner, y)
        self._draw_log(surface, playback)
        for row, _index, line in self.log_rows:
            if line.side and row.height >= text_drawing.line_height(px(13)):
                surface.fill(
                    renderer.colour(frame.scene, line.side), (row.x - px(7), row.y + px(2), px(3), row.height - px(3))
                )

    def draw_card(self, surface: pygame.Surface, frame: Frame[Any], mode: InputMode[Any] | None) -> None:
        px, card = self.layout.px, card_area(self.layout)
        if not (notes := mode.card() if mode else []):
            return
        y = text_drawing.write(surface, notes[0].text, px(17), bold=True, room=card.width, topleft=card.topleft).bottom
        for note in notes[1:]:
            if y + text_drawing.line_height(px(12)) <= card.bottom:
                y = text_drawing.paragraph(surface, note.text, px(12), note.colour, card.clip(card.move_to(y=y)))

    def worth_seeing(self, scene: Any, mode: InputMode[Any] | None, mouse: Pixel) -> list[Rect]:
        camera = self.renderer.camera
        near = [at for at in map(camera.pixel, self.renderer.spots(scene)) if math.dist(at, mouse) < 30 * camera.zoom]
        near += 3 * [camera.pixel(each) for each in mode.spots()] if mode else []
        return [self.layout.around(pixel, 16) for pixel in near]

    def cursor_box(self, mouse: Pixel) -> Rect:
        return super().cursor_box(mouse).inflate(8 * self.renderer.camera.zoom, 8 * self.renderer.camera.zoom)

    def graph(self, opening: Any, events: Sequence[Event]) -> Graph:
        """The score as each turn begins, and at the end."""
        renderer, scene, turns = self.renderer, self.renderer.copy(opening), dict[int, int]()
        scores = {each.side: [(0, 0)] for each in renderer.standings(scene)}
        for position, event in enumerate(events, 1):
            scene = renderer.after(scene, event)
            if renderer.begins_a_turn(event):
                turns.setdefault(scene.clock.turn, position)
            if renderer.begins_a_turn(event) or position == len(events):
                for each in renderer.standings(scene):
                    scores[each.side].append((position, each.score))
        most = max(1, *(score for line in scores.values() for _position, score in line))
        lines = [(palette.shade(renderer.colour(scene, side), 1.3), line) for side, line in scores.items()]
        return Graph(renderer.score_name(scene), (0, most), turns, lines)
