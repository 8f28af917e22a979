"""The screen for the room: the round's clock, above its tables or the standings, which turn their own pages."""

import math
import time
from collections.abc import Callable
from functools import partial

import pygame
from attrs import evolve
from pygame import Rect

from commandos.engine.i18n import _, labelled
from commandos.games.match.text.terms import AIMS
from commandos.tournament import awards, clock, printouts
from commandos.tournament.clock import State
from commandos.tournament.records import BYE, Tournament
from commandos.tournament.saving import TournamentFile
from commandos.ui.toolkit import lettering, palette, text_drawing, woodwork
from commandos.ui.toolkit.confirmation import ask_if_sure
from commandos.ui.toolkit.screen import App, rows_scrolled
from commandos.ui.toolkit.widgets import Button, Control, flow
from commandos.ui.tournament import rows
from commandos.ui.tournament.base import BaseScreen

CLOCK_COLOURS = {
    State.READY: palette.BRASS,
    State.RUNNING: palette.PAPER,
    State.PAUSED: palette.AMBER,
    State.OVER: palette.RED,
}
A_PAGE = 10.0  # seconds
_LOWEST_ROW, _HIGHEST_ROW = 46, 76
_DIGIT, _COLON = 0.66, 0.3  # their widths, as shares of their size. Each has its cell, so that the others stay still


class ProjectorScreen(BaseScreen):
    def __init__(self, app: App, tournament_file: TournamentFile) -> None:
        super().__init__(app, tournament_file)
        self._stage = len(self.tournament.rounds), self._in_play
        self._show(standings=not self._in_play)

    @property
    def _in_play(self) -> bool:
        return self.tournament.in_play

    def _show(self, standings: bool) -> None:
        self._shows_standings, self._page, self._page_for = standings, 0, 0.0

    def look(self) -> None:
        """A new round brings up its tables, and its last result the standings."""
        super().look()
        if self._stage != (stage := (len(self.tournament.rounds), self._in_play)):
            self._stage = stage
            self._show(standings=not self._in_play)

    def tick(self, seconds: float) -> bool:
        changed = super().tick(seconds)
        self._page_for += seconds
        if turned := self._page_for >= A_PAGE and self._pages() > 1:
            self._turn(1)
        return changed or turned

    def _turn(self, pages: int) -> None:
        self._page, self._page_for = (self._page + pages) % self._pages(), 0.0

    def own_event(self, event: pygame.Event) -> None:
        if scrolled := rows_scrolled(event):
            self._turn(1 if scrolled > 0 else -1)

    # The controls

    def _press(self, change: Callable[[Tournament, float], None]) -> None:
        self.change(lambda tournament: change(tournament, time.time()))

    def _add(self, minutes: int) -> None:
        self.change(lambda tournament: clock.add(tournament, minutes, time.time()))

    def _reset(self) -> None:
        warning = _("This sets the clock back to {minutes} minutes.", minutes=self.tournament.minutes)
        ask_if_sure(self, [warning], partial(self.change, clock.reset))

    def _clock_buttons(self) -> list[Button]:
        state = self.reading.state
        if state is State.RUNNING:
            run = Button("pause", _("Pause"), partial(self._press, clock.pause))
        else:
            label = _("Resume") if state is State.PAUSED else _("Start the clock")
            run = Button("start", label, partial(self._press, clock.start), main=True)
        spent = _("Time has run out. Add some, or reset the clock.") if state is State.OVER else None
        return [
            evolve(run, key="space", width=150, why_not=spent),
            *(
                Button(f"add_{each}", _("{minutes} min", minutes=awards.signed(each)), partial(self._add, each))
                for each in (-5, -1, 1, 5)
            ),
            Button("reset", _("Reset"), self._reset),
        ]

    def own_controls(self) -> list[Control]:
        px, (width, height) = self.layout.px, self.layout.size
        bar, flip = Rect(px(10), height - px(40), width - px(20), px(32)), not self._shows_standings
        others = [
            Button("flip", _("Standings") if flip else _("Pairings"), partial(self._show, flip), key="tab", width=124)
        ] * bool(self.tournament.rounds)
        others.append(
            Button("back", _("Back to the desk"), partial(self.app.show_tournament, self.tournament_file), key="escape")
        )
        return [*flow(self._clock_buttons() * self._in_play, bar, self.layout), *flow(others, bar, self.layout, 1.0)]

    # The places

    @property
    def _top(self) -> Rect:
        px, (width, height) = self.layout.px, self.layout.size
        tall = min(0.34 * height, 0.2 * width) if self._in_play else px(140)
        return Rect(px(10), px(10), width - px(20), tall)

    @property
    def _bottom(self) -> Rect:
        top, px = self._top, self.layout.px
        return Rect(top.x, top.bottom + px(8), top.width, self.layout.size[1] - top.bottom - px(56))

    @property
    def _dial(self) -> Rect:
        inner = self._top.inflate(-self.layout.px(56), -self.layout.px(28))
        return inner.move_to(width=0.52 * inner.width).move_to(right=inner.right)

    @property
    def _list(self) -> Rect:
        px = self.layout.px
        return self._bottom.inflate(-px(52), -px(62)).move(0, px(13))

    def _count(self) -> int:
        if self._shows_standings:
            return len(self.ranked)
        return len(self.tournament.rounds[-1].games) + bool(self.tournament.rounds[-1].bye)

    def _most_down(self) -> int:
        return max(1, self._list.height // self.layout.px(_LOWEST_ROW))

    def _pages(self) -> int:
        return max(1, math.ceil(self._count() / (2 * self._most_down())))

    def _rows(self) -> dict[int, Rect]:
        """Those of this page: in one column if they fit, and otherwise in two."""
        room, count, px = self._list, self._count(), self.layout.px
        across = 1 if count <= min(self._most_down(), 6) else 2
        down = max(1, math.ceil(count / across / self._pages()))
        height = min(px(_HIGHEST_ROW), room.height // down)
        width = (room.width - px(24)) // 2 if across == 2 else min(room.width, px(1100))
        lefts = [room.x, room.right - width] if across == 2 else [room.centerx - width // 2]
        first = self._page % self._pages() * across * down
        return {
            first + n: Rect(lefts[n // down], room.y + n % down * height, width, height)
            for n in range(min(across * down, count - first))
        }

    # The drawing

    def draw_clock(self, surface: pygame.Surface) -> Rect:
        if not self._in_play:
            return Rect(0, 0, 0, 0)
        dial, top, reading = self._dial, self._top, self.reading
        surface.blit(woodwork.panel(top.size, self.layout), dial, dial.move(-top.x, -top.y))
        colour, size = (
            CLOCK_COLOURS[reading.state],
            round(min(0.8 * dial.height, dial.width / (5 * _DIGIT + 2 * _COLON + 0.2))),
        )
        cells = [size * (_COLON if each == ":" else _DIGIT) for each in reading.digits]
        x, y = dial.centerx - sum(cells) / 2, dial.y + 0.42 * dial.height
        surface.set_clip(dial)
        for letter, cell in zip(reading.digits, cells, strict=True):
            lettering.write(surface, letter, size, colour, dial.width, center=(x + cell / 2, y))
            x += cell
        below = dial.centerx, dial.y + 0.88 * dial.height
        words = _(clock.STATES[reading.state])
        text_drawing.write(surface, words, round(0.11 * dial.height), colour, bold=True, center=below)
        surface.set_clip(None)
        return dial

    def _titles(self) -> tuple[str, str]:
        tournament = self.tournament
        if self._in_play:
            return printouts.progress(tournament), _(AIMS[tournament.rounds[-1].aim])
        if tournament.finished:
            return printouts.progress(tournament), labelled(_("Winner"), self.ranked[0].player.name)
        done = len(tournament.rounds)
        title = _("After round {number}", number=done) if done else printouts.progress(tournament)
        return title, labelled(_("Next scenario"), _(AIMS[tournament.aim(done + 1)]))

    def _draw_top(self, surface: pygame.Surface) -> None:
        top, px, (title, subtitle) = self._top, self.layout.px, self._titles()
        surface.blit(woodwork.panel(top.size, self.layout), top)
        left = top.x + px(40)
        room = (self._dial.x if self._in_play else top.right - px(40)) - left
        lines = (
            (self.tournament.name, 0.23, 24, palette.FADED),
            (title, 0.49, 62 if self._in_play else 44, palette.BRASS),
            (subtitle, 0.76, 36 if self._in_play else 27, palette.PAPER),
        )
        for text, down, usual, colour in lines:
            sizes = [px(usual * share) for share in (1, 0.85, 0.7)]
            size = next((each for each in sizes if lettering.fits(text, each, room)), sizes[-1])
            y = top.y + down * top.height
            place = {"midleft": (left, y)} if self._in_play else {"center": (top.centerx, y)}
            lettering.write(surface, text, size, colour, room, **place)
        self.draw_clock(surface)

    def _draw_table(self, surface: pygame.Surface, box: Rect, n: int, headings: Rect | None) -> None:
        played, seats = self.tournament.rounds[-1], rows.Seats.of(box, round(1.9 * box.height))
        rows.stripe(surface, box)
        if headings:
            rows.side_headings(surface, headings, seats, self.layout.px(16))
        if n == len(played.games):
            rows.name(surface, seats.good, played.bye, right=True)
            rows.name(
                surface, seats.middle.union(seats.evil), _("Bye: {points} points", points=BYE), colour=palette.AMBER
            )
            return
        game = played.games[n]
        rows.badge(surface, box, game.table)
        rows.name(surface, seats.good, game.good, right=True)
        rows.name(surface, seats.evil, game.evil)
        if game.result:
            rows.between(surface, seats.middle, printouts.points(self.tournament, played, game), palette.BRASS, 0.42)
        else:
            rows.between(surface, seats.middle, _("against"), palette.FADED)

    def own_draw(self, surface: pygame.Surface) -> None:
        px, bottom, room = self.layout.px, self._bottom, self._list
        surface.fill(palette.NIGHT)
        self._draw_top(surface)
        surface.blit(woodwork.panel(bottom.size, self.layout), bottom)
        columns = rows.Columns(self.tournament, px(76), tie_breaks=False)
        for n, box in self._rows().items():
            headings = Rect(box.x, box.y - px(28), box.width, px(26)) if box.y == room.y else None
            if not self._shows_standings:
                self._draw_table(surface, box, n, headings)
                continue
            if headings:
                columns.headings(surface, headings, box, px(16))
            columns.row(surface, box, n + 1, self.ranked[n])
        if (pages := self._pages()) > 1:
            words, foot = f"{self._page % pages + 1} / {pages}", (bottom.centerx, bottom.bottom - px(6))
            place = text_drawing.label(words, px(15), bold=True).get_rect(center=foot)
            pygame.draw.rect(surface, palette.PARCHMENT, place.inflate(px(20), 0), border_radius=px(10))
            text_drawing.write(surface, words, px(15), palette.INK, bold=True, center=foot)
