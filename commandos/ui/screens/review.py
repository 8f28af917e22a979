"""After the verdict: the whole game again with every secret shown, from its stored events."""

import secrets
from functools import partial

import pygame
from attrs import evolve
from pygame import Rect

from commandos.core.language import _
from commandos.mission import events
from commandos.mission.game import Mission
from commandos.mission.retrace import retrace
from commandos.mission.rules.objectives import progress
from commandos.mission.scenario import Side
from commandos.mission.state import FULL_ALARM
from commandos.mission.view import table_of
from commandos.ui import lettering, palette
from commandos.ui.board import effects
from commandos.ui.board.figures import draw_figures
from commandos.ui.board.markings import group_colour
from commandos.ui.board.trails import draw_trails
from commandos.ui.panels.cards import describe, draw_card
from commandos.ui.panels.header import draw_header, header_buttons
from commandos.ui.playback import Playback, from_the_opening
from commandos.ui.screens.screen import App
from commandos.ui.screens.table_screen import TableScreen
from commandos.ui.widgets import Button, Control, Slider, at, flow

_SPEED = 2.0


def rematch(app: App, game: Mission, swapped: bool) -> None:
    again = Mission(game.table.scenario, secrets.randbits(32))
    names = game.players or (
        {Side.PROTAGONIST: _("Player 1"), Side.ANTAGONIST: _("Player 2")} if swapped and not game.bots else {}
    )
    again.players = {side.other if swapped else side: name for side, name in names.items()}
    again.seat_bots(*(side.other if swapped else side for side in game.bots))
    app.play(again)


def afterwards(app: App, game: Mission) -> list[Button]:
    """A mission that was launched for someone is played once."""
    if app.host:
        return [app.host.way_back(app)]
    return [
        Button("again", _("Rematch"), partial(rematch, app, game, False)),
        Button(
            "swap",
            _("Swap sides"),
            partial(rematch, app, game, True),
            _("The same mission, each player taking the other side."),
        ),
        Button("main_menu", _("Main menu"), app.show_menu),
    ]


class ReviewScreen(TableScreen):
    def __init__(self, app: App, game: Mission) -> None:
        super().__init__(app, game.table.scenario.size)
        self._game, (self._opening, self._events) = game, from_the_opening(game)
        self._final = game.view(Side.PROTAGONIST)
        self.running, self.trails = True, True
        self.seek(0)

    @property
    def position(self) -> int:
        return len(self._events) - self.playback.left

    def seek(self, position: float) -> None:
        view, past = self._opening.copy(), self._events[: round(position)]
        for event in past:
            view = retrace(view, event)
        self.playback = Playback(view, past)
        self.playback.add(self._events[len(past) :], self._final)

    def _scrub(self, position: float) -> None:
        self.running = False
        self.seek(position)

    def _toggle(self) -> None:
        self.running = not (self.running and self.playback.playing)
        if self.running and not self.playback.playing:
            self.seek(0)

    def _turn(self, way: int) -> None:
        starts = [n for n, event in enumerate(self._events) if isinstance(event, events.TurnBegan)] + [
            len(self._events)
        ]
        self._scrub(
            min((n for n in starts if n > self.position + 1), default=starts[-1])
            if way > 0
            else max((n for n in starts if n < self.position - 2), default=0)
        )

    @property
    def busy(self) -> bool:
        return self.running and self.playback.playing

    def own_update(self, seconds: float) -> None:
        if self.running:
            self.playback.advance(seconds * _SPEED)
        if (begun := self.playback.take_begun()) and self.running and self.app.settings.sound:
            self.app.sounds.play(begun)

    @property
    def _track(self) -> Rect:
        bar, px = self.layout.bar, self.layout.px
        return Rect(bar.x + px(250), bar.bottom - px(26), bar.width - px(262), px(20))

    def own_controls(self) -> list[Control]:
        layout, bar, px = self.layout, self.layout.bar, self.layout.px
        buttons = [
            Button("earlier", "«", partial(self._turn, -1), _("The turn before")),
            Button("pause", _("Pause") if self.busy else _("Replay"), self._toggle, key="space", main=True),
            Button("later", "»", partial(self._turn, 1), _("The turn after")),
            Button(
                "trails",
                _("Trails"),
                lambda: setattr(self, "trails", not self.trails),
                _("Where each figure has been."),
                lit=self.trails,
            ),
        ]
        *again, menu = afterwards(self.app, self._game)
        return [
            *flow(buttons[:3], Rect(bar.x + px(12), bar.y + px(14), px(226), px(32)), layout),
            *flow(buttons[3:], Rect(bar.x + px(12), bar.y + px(54), px(226), px(32)), layout),
            *header_buttons(again, layout),
            at(menu, self.sidebar.main_button),
            Slider("time", self.position, len(self._events), self._scrub, self._track),
        ]

    def click(self, button: int) -> None:
        self.sidebar.click(self.mouse, lambda _group: None)

    def own_draw(self, surface: pygame.Surface) -> None:
        playback = self.playback
        view, table, pen = playback.view, table_of(playback.view), self.board.pen(surface)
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
        for bomb, whole in zip(view.bombs, self._final.bombs, strict=False):
            bomb.touches = whole.touches  # which no event tells
        playback.view = evolve(view, progress=tuple(progress(table, goal) for goal in view.scenario.objectives))
        self.sidebar.draw(surface, table, playback, None)
        surface.fill(palette.PANEL, self.layout.bar)
        self._draw_alarm_graph(surface)

    def _draw_alarm_graph(self, surface: pygame.Surface) -> None:
        """Each group's alarm points, along the same axis as the slider."""
        px, table, count = self.layout.px, table_of(self._opening), max(1, len(self._events))
        box = Rect(self._track.x + px(10), self.layout.bar.y + px(22), self._track.width - px(20), px(56))
        lettering.write(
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
            lettering.write(surface, str(alarm), px(10), palette.FADED, midright=(box.x - px(5), spot(0, alarm)[1]))
        labelled = box.x - px(20)
        for position, event in enumerate(self._events):
            if (
                isinstance(event, events.TurnBegan)
                and event.side is Side.PROTAGONIST
                and spot(position, 0)[0] > labelled + px(18)
            ):
                labelled = lettering.write(
                    surface, str(event.round), px(10), palette.FADED, midtop=spot(position, 0)
                ).centerx
        for n, group in enumerate(table.groups.values()):
            shift, alarm = px(n % 6 * 1.6), group.alarm  # side by side, where they would hide each other
            line = [spot(0, alarm, shift)]
            for position, event in enumerate(self._events):
                if isinstance(event, events.AlarmChanged) and event.group == group.id:
                    line += [spot(position, alarm, shift), spot(position, alarm := event.alarm, shift)]
            pygame.draw.lines(
                surface, group_colour(table, group.id), False, [*line, spot(count, alarm, shift)], max(1, px(1.6))
            )
        pygame.draw.line(surface, palette.PAPER, spot(self.position, 0), spot(self.position, FULL_ALARM, px(8)))

    def own_hint(self, surface: pygame.Surface) -> None:
        if self.over_the_table and (under := self.board.figure_at(self.playback.view, self.mouse)):
            near = Rect(0, 0, self.layout.px(64), self.layout.px(64)).move_to(center=self.mouse)
            draw_card(surface, self.layout, describe(table_of(self.playback.view), under), near)
