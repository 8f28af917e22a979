"""After the verdict: the whole game again with every secret shown, over a graph and a slider."""

from functools import partial
from typing import Any

import pygame
from pygame import Rect

from commandos.engine.i18n import _
from commandos.session.session import Session
from commandos.ui.game.dialogs import afterwards
from commandos.ui.game.header import draw_header, header_buttons
from commandos.ui.game.playback import Playback
from commandos.ui.game.registry import game_ui
from commandos.ui.game.renderer import Renderer
from commandos.ui.game.retry_buttons import RetryButtons
from commandos.ui.game.table_screen import TableScreen
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.cards import draw_card
from commandos.ui.toolkit.screen import App
from commandos.ui.toolkit.widgets import Button, Control, Slider, at, flow

_SPEED = 2.0


class ReviewScreen(TableScreen[Renderer[Any]]):
    def __init__(
        self, app: App, session: Session[Any], way_back: Button | None = None, verdict: Button | None = None
    ) -> None:
        """`way_back` takes the place of what usually follows a verdict. `verdict` leads back to that."""
        ui, self._way_back, self._verdict = game_ui(session.kind), way_back, verdict
        super().__init__(app, ui.renderer(session.view.scenario.size, app.layout.board, app.layout))
        self._session, self.panels, self.running = session, ui.panels(self.board), True
        self._opening, self._events = session.finished_game().from_the_opening()
        self._graph = self.panels.graph(self._opening, self._events)
        self._starts = [
            *(n for n, each in enumerate(self._events) if self.board.begins_a_turn(each)),
            len(self._events),
        ]
        self.seek(self._starts[0])

    def seek(self, position: float) -> None:
        scene, past = self.board.copy(self._opening), self._events[: round(position)]
        for event in past:
            scene = self.board.after(scene, event)
        self.playback = Playback(self.board, scene, past)
        self.playback.add(self._events[len(past) :], self._session.view)

    @property
    def position(self) -> int:
        return len(self._events) - self.playback.left

    def _scrub(self, position: float) -> None:
        self.running = False
        self.seek(position)

    def _toggle(self) -> None:
        self.running = not self._playing
        if self.running and not self.playback.playing:
            self.seek(0)

    def _earlier(self) -> None:
        self._scrub(max((n for n in self._starts if n < self.position - 2), default=0))

    def _later(self) -> None:
        self._scrub(min((n for n in self._starts if n > self.position + 1), default=self._starts[-1]))

    def _stop_on_the_round(self) -> int:
        self.running = False
        return int(self.playback.view.clock.round)

    @property
    def _playing(self) -> bool:
        return self.running and self.playback.playing

    @property
    def busy(self) -> bool:
        return self.board.behind or self._playing

    @property
    def bed(self) -> str | None:
        return self.board.bed(self.playback.view)

    def prepare(self) -> bool:
        return self.board.prepare()

    def own_update(self, seconds: float) -> None:
        if self.running:
            self.playback.advance(seconds * _SPEED * self.app.settings.speed)
        self.board.survey(self.playback.view)
        if (begun := self.playback.take_begun()) and self.running and self.app.settings.sound:
            self.app.sounds.play(map(self.board.sound, begun))

    @property
    def _track(self) -> Rect:
        bar, px = self.layout.bar, self.layout.px
        return Rect(bar.x + px(250), bar.bottom - px(26), bar.width - px(262), px(20))

    def own_controls(self) -> list[Control]:
        layout, px = self.layout, self.layout.px
        *ways_out, last = [self._way_back] if self._way_back else afterwards(self.app, self._session)
        row = Rect(layout.bar.x + px(12), layout.bar.y + px(14), px(226), px(32))
        buttons = [
            Button("earlier", "«", self._earlier, _("The turn before")),
            Button("pause", _("Pause") if self._playing else _("Replay"), self._toggle, key="space", main=True),
            Button("later", "»", self._later, _("The turn after")),
        ]
        play_from = [] if self._way_back else RetryButtons(self, self._session).play_from(self._stop_on_the_round)
        return [
            *flow(buttons, row, layout),
            *flow([*self.panels.review_buttons(), *play_from], row.move(0, px(40)), layout),
            *header_buttons([*filter(None, [self._verdict]), *ways_out], layout),
            at(last, self.panels.main_button),
            Slider("time", self.position, len(self._events), self._scrub, self._track),
        ]

    def click(self, button: int) -> None:
        self.panels.click(self.mouse)

    def scroll_sidebar(self, notches: int) -> None:
        self.panels.scroll(self.mouse, notches)

    def own_draw(self, surface: pygame.Surface) -> None:
        surface.set_clip(self.layout.board)
        self.panels.draw_review(self.board.pen(surface), self.playback, self._events[: max(0, self.position - 1)])
        surface.set_clip(None)
        draw_header(surface, self.board, self._session, self.playback.view)
        self.panels.draw_sidebar(surface, self.playback, self.playback.frame)
        surface.fill(palette.PANEL, self.layout.bar)
        self._draw_graph(surface)

    def _draw_graph(self, surface: pygame.Surface) -> None:
        """Along the same axis as the slider."""
        px, graph, count, most = self.layout.px, self._graph, max(1, len(self._events)), self._graph.levels[-1]
        box = Rect(self._track.x + px(10), self.layout.bar.y + px(28), self._track.width - px(20), px(50))
        write = partial(text_drawing.write, surface)

        def spot(position: int, level: float) -> tuple[float, float]:
            return box.x + box.width * position / count, box.bottom - box.height * level / most

        write(graph.title.upper(), px(10), palette.BRASS, bold=True, bottomleft=(box.x, box.y - px(11)))
        for level in graph.levels:
            pygame.draw.line(surface, palette.RAISED, spot(0, level), spot(count, level))
            write(str(level), px(10), palette.FADED, midright=(box.x - px(5), spot(0, level)[1]))
        labelled = box.x - px(20)
        for turn, position in graph.turns.items():
            if spot(position, 0)[0] > labelled + px(18):
                pygame.draw.line(surface, palette.RAISED, spot(position, 0), spot(position, most))
                labelled = write(str(turn), px(10), palette.FADED, midtop=spot(position, 0)).centerx
        for colour, line in graph.lines:
            pygame.draw.lines(surface, colour, False, [spot(*each) for each in line], max(1, px(2)))
        pygame.draw.line(surface, palette.PAPER, spot(self.position, 0), spot(self.position, most))

    def own_hint(self, surface: pygame.Surface) -> None:
        scene = self.playback.view
        if self.over_the_table and (under := self.board.cursor(scene, self.mouse).under):
            draw_card(surface, self.layout, self.board.describe(scene, under), self.layout.around(self.mouse, 64))
