"""After the verdict: the whole game again, over a graph of the score."""

from typing import Any

import pygame

from commandos.engine.events import Event
from commandos.engine.game import AnyGame
from commandos.engine.i18n import _
from commandos.ui.game.dialogs import afterwards
from commandos.ui.game.panels import Standings, draw_header
from commandos.ui.game.registry import renderer_for
from commandos.ui.game.renderer import Performance, Renderer
from commandos.ui.game.review_base import Rewinding
from commandos.ui.mission.cards import draw_card
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.screen import App
from commandos.ui.toolkit.widgets import Control


class TabletopReview(Rewinding[Renderer[Any], Standings]):
    playback: Performance

    def __init__(self, app: App, game: AnyGame) -> None:
        super().__init__(app, renderer_for(game, app.layout.board, app.layout), Standings(app.layout))
        self._game, self._events = game, game.events
        self._scores: list[tuple[int, list[int]]] = []  # as each turn begins, and at the end
        self._turns: dict[int, int] = {}  # where each begins
        scene = self.board.opening()
        for position, event in enumerate(self._events, 1):
            self.board.retrace(scene, event)
            if self.begins_a_turn(event):
                self._turns.setdefault(scene.clock.turn, position)
            if self.begins_a_turn(event) or position == len(self._events):
                self._scores.append((position, [each.score for each in self.board.standings(scene)]))
        self.seek(self._scores[0][0] - 1)

    def seek(self, position: float) -> None:
        scene, past = self.board.opening(), self._events[: round(position)]
        for event in past:
            self.board.retrace(scene, event)
        self.playback = Performance(self.board, scene, past)
        self.playback.add(self._events[len(past) :], self._game.view(self._game.SIDES[0]))

    def begins_a_turn(self, event: Event) -> bool:
        return self.board.begins_a_turn(event)

    def sound_of(self, event: Event) -> str | None:
        return self.board.sound(event)

    def own_controls(self) -> list[Control]:
        return self.transport([], afterwards(self.app, self._game))

    def own_draw(self, surface: pygame.Surface) -> None:
        surface.set_clip(self.layout.board)
        self.playback.draw(surface)
        surface.set_clip(None)
        draw_header(surface, self.board, self.playback.view)
        self.sidebar.draw(surface, self.board, self.playback)
        surface.fill(palette.PANEL, self.layout.bar)
        self._draw_scores(surface)

    def _draw_scores(self, surface: pygame.Surface) -> None:
        px, box, most = self.layout.px, self.graph, max(1, *(max(scores) for _at, scores in self._scores))

        def spot(position: int, score: int) -> tuple[float, float]:
            return box.x + box.width * position / len(self._events), box.bottom - box.height * score / most

        text_drawing.write(
            surface, _(self.board.SCORE).upper(), px(10), palette.BRASS, bold=True, bottomleft=(box.x, box.y - px(5))
        )
        for score in (0, most):
            text_drawing.write(surface, str(score), px(10), palette.FADED, midright=(box.x - px(5), spot(0, score)[1]))
        for position, _scores in self._scores:
            pygame.draw.line(surface, palette.RAISED, spot(position, 0), spot(position, most))
        for turn, position in self._turns.items():
            text_drawing.write(surface, str(turn), px(10), palette.FADED, topleft=(spot(position, 0)[0] + px(3), box.y))
        for n, side in enumerate(self._game.SIDES):
            line = [spot(0, 0), *(spot(position, scores[n]) for position, scores in self._scores)]
            pygame.draw.lines(surface, palette.shade(self.board.colour(side), 1.3), False, line, max(1, px(2)))
        pygame.draw.line(surface, palette.PAPER, spot(self.position, 0), spot(self.position, most))

    def own_hint(self, surface: pygame.Surface) -> None:
        scene = self.playback.view
        if self.over_the_table and (under := self.board.piece_at(scene, self.board.camera.point(self.mouse))):
            draw_card(surface, self.layout, self.board.describe(scene, under), self.around(self.mouse, 64))
