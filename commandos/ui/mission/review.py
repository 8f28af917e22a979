"""After the verdict: the whole game again with every secret shown, from its stored events."""

from functools import partial

import pygame
from attrs import evolve

from commandos.engine.events import Event
from commandos.engine.i18n import _
from commandos.engine.replay import replay
from commandos.games.mission.game import Mission
from commandos.games.mission.rules.objectives import progress
from commandos.games.mission.rules.turn_sequence import TurnBegan
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.vigilance import AlarmChanged
from commandos.games.mission.state import FULL_ALARM
from commandos.games.mission.view import sandbox
from commandos.ui.game.dialogs import afterwards
from commandos.ui.game.header import draw_header
from commandos.ui.game.review_base import Rewinding
from commandos.ui.mission.cards import describe, draw_card
from commandos.ui.mission.playback import Playback, from_the_opening
from commandos.ui.mission.render import effects
from commandos.ui.mission.render.board import Board
from commandos.ui.mission.render.figures import draw_figures
from commandos.ui.mission.render.markings import group_colour
from commandos.ui.mission.render.trails import draw_trails
from commandos.ui.mission.sidebar import Sidebar
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.screen import App
from commandos.ui.toolkit.sounds import sound_of
from commandos.ui.toolkit.widgets import Button, Control


class ReviewScreen(Rewinding[Board, Sidebar]):
    playback: Playback

    def __init__(self, app: App, game: Mission) -> None:
        super().__init__(app, Board(game.scenario.size, app.layout.board, app.layout), Sidebar(app.layout))
        self._game, (self._opening, self._events) = game, from_the_opening(game)
        self._final = game.view(Side.PROTAGONIST)
        self.trails = True
        self.seek(0)

    @property
    def busy(self) -> bool:
        return self.board.behind or super().busy

    def seek(self, position: float) -> None:
        view, past = self._opening.copy(), self._events[: round(position)]
        for event in past:
            view = replay(view, event)
        self.playback = Playback(view, past)
        self.playback.add(self._events[len(past) :], self._final)

    def begins_a_turn(self, event: Event) -> bool:
        return isinstance(event, TurnBegan)

    def sound_of(self, event: Event) -> str | None:
        return sound_of(event)

    def own_controls(self) -> list[Control]:
        toggle = partial(setattr, self, "trails", not self.trails)
        trails = Button("trails", _("Trails"), toggle, _("Where each figure has been."), lit=self.trails)
        return self.transport([trails], afterwards(self.app, self._game))

    def own_draw(self, surface: pygame.Surface) -> None:
        playback = self.playback
        view, table, pen = playback.view, sandbox(playback.view), self.board.pen(surface)
        self.board.draw(surface, view, moving=playback.playing)
        surface.set_clip(self.layout.board)
        draw_trails(pen, table, self._events[: max(0, self.position - 1)] if self.trails else ())
        draw_figures(pen, table, None)
        if playback.current:
            effects.draw_effect(pen, table, playback.current, playback.fraction)
        surface.set_clip(None)
        draw_header(
            surface,
            self.layout,
            view,
            _("Bot") if view.clock.side in self._game.bots else self._game.players.get(view.clock.side, ""),
        )
        playback.view = evolve(view, progress=tuple(progress(table, goal) for goal in view.scenario.objectives))
        self.sidebar.draw(surface, table, playback, None)
        surface.fill(palette.PANEL, self.layout.bar)
        self._draw_alarm_graph(surface)

    def _draw_alarm_graph(self, surface: pygame.Surface) -> None:
        """Each group's alarm points."""
        px, table, count = self.layout.px, sandbox(self._opening), max(1, len(self._events))
        box = self.graph
        text_drawing.write(
            surface,
            _("Alarm points of each group, by round").upper(),
            px(10),
            palette.BRASS,
            bold=True,
            bottomleft=(box.x, box.y - px(5)),
        )

        def spot(position: int, alarm: int, shift: float = 0) -> tuple[float, float]:
            return box.x + box.width * position / count, box.bottom - (box.height - px(6)) * alarm / FULL_ALARM - shift

        for alarm in range(FULL_ALARM + 1):
            pygame.draw.line(surface, palette.RAISED, spot(0, alarm), spot(count, alarm))
            text_drawing.write(surface, str(alarm), px(10), palette.FADED, midright=(box.x - px(5), spot(0, alarm)[1]))
        labelled = box.x - px(20)
        for position, event in enumerate(self._events):
            if (
                isinstance(event, TurnBegan)
                and event.side is Side.PROTAGONIST
                and spot(position, 0)[0] > labelled + px(18)
            ):
                labelled = text_drawing.write(
                    surface, str(event.round), px(10), palette.FADED, midtop=spot(position, 0)
                ).centerx
        for n, group in enumerate(table.groups.values()):
            shift, alarm = px(n % 6 * 1.6), group.alarm  # side by side, where they would hide each other
            line = [spot(0, alarm, shift)]
            for position, event in enumerate(self._events):
                if isinstance(event, AlarmChanged) and event.group == group.id:
                    line += [spot(position, alarm, shift), spot(position, alarm := event.alarm, shift)]
            pygame.draw.lines(
                surface, group_colour(table, group.id), False, [*line, spot(count, alarm, shift)], max(1, px(1.6))
            )
        pygame.draw.line(surface, palette.PAPER, spot(self.position, 0), spot(self.position, FULL_ALARM, px(8)))

    def own_hint(self, surface: pygame.Surface) -> None:
        if self.over_the_table and (under := self.board.figure_at(self.playback.view, self.mouse)):
            draw_card(surface, self.layout, describe(sandbox(self.playback.view), under), self.around(self.mouse, 64))
