"""The organiser's desk: a round's tables on the left, and the standings on the right."""

from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from commandos.engine.i18n import _
from commandos.storage import grids
from commandos.tournament import awards, clock
from commandos.tournament.saving import TournamentFile
from commandos.ui.menu.settings_dialog import library
from commandos.ui.toolkit import lettering, palette, text_drawing
from commandos.ui.toolkit.screen import App, rows_scrolled
from commandos.ui.toolkit.widgets import Button, Control, flow
from commandos.ui.tournament import printing, rows, schedule_form
from commandos.ui.tournament.awards_form import AwardsForm
from commandos.ui.tournament.base import BaseScreen
from commandos.ui.tournament.forms import PlayersForm
from commandos.ui.tournament.pane import Pane
from commandos.ui.tournament.projector import CLOCK_COLOURS, ProjectorScreen
from commandos.ui.tournament.round_pane import RoundPane


class TournamentScreen(BaseScreen):
    def __init__(self, app: App, tournament_file: TournamentFile) -> None:
        super().__init__(app, tournament_file)
        self._round, self._players, self._awards = RoundPane(self), PlayersForm(self), AwardsForm(self)
        self._first_ranked = 0
        if not self.tournament.players:
            self.open(self._players.dialog)

    def look(self) -> None:
        super().look()
        self._round.look()
        self._first_ranked = 0

    def take_file(self, path: Path) -> bool:
        if wanted := path.suffix.lower() in grids.SUFFIXES:
            self._players.read(path)
        return wanted

    def _project(self) -> None:
        self.app.resume(ProjectorScreen(self.app, self.tournament_file))

    def _standings(self, rect: Rect) -> Pane:
        choices = [
            Button("awards", _("Bonuses and penalties…"), partial(self.open, self._awards.everyone)),
            Button(
                "print",
                _("Print…"),
                partial(self.open, partial(printing.dialog, self)),
                _("Result slips, scenario sheets and the standings."),
            ),
        ]
        title = _("Final standings") if self.tournament.finished else _("Standings")
        note = _("Ties go by the opponents’ mean points (Opp.), and then by points killed less points lost (Diff.).")
        if not self.tournament.rounds:
            title, note = _("Players"), _("Players present: {count}.", count=len(self.tournament.present))
        return Pane(rect, self.layout, title, (note, palette.FADED), choices, len(self.ranked), self._first_ranked)

    def _panes(self) -> tuple[Pane, Pane]:
        layout, gap = self.layout, self.layout.px(10)
        room = Rect(layout.header.bottomleft, (layout.size[0], layout.size[1] - layout.header.bottom))
        room.inflate_ip(-2 * gap, -2 * gap)
        left = Rect(room.topleft, (room.width * 0.58, room.height))
        right = Rect(left.right + gap, room.y, room.right - left.right - gap, room.height)
        return self._round.lay_out(left), self._standings(right)

    def _tools(self) -> list[Button]:
        px, (_load, rules, _keys, settings) = self.layout.px, library(self, "match")
        tools = [
            Button(
                "players",
                _("Players"),
                partial(self.open, self._players.dialog),
                _("Entries, latecomers and those who leave."),
            ),
            Button(
                "scenarios",
                _("Scenarios"),
                partial(self.open, partial(schedule_form.dialog, self)),
                _("Their order, and the length of a round."),
            ),
            Button("projector", _("Projector"), self._project, _("The round’s clock and its tables, for the room.")),
            rules,
            settings,
            Button("main_menu", _("Main menu"), self.app.show_menu, _("Every change is saved as it is made.")),
        ]
        return flow(tools, Rect(0, px(6), self.layout.size[0] - px(10), px(32)), self.layout, align=1.0)

    def own_controls(self) -> list[Control]:
        left, right = self._panes()
        controls: list[Control] = [*self._tools(), *self._round.controls(left), *right.controls]
        for n, box in right.rows.items():
            player = self.ranked[n].player
            hint = awards.listed(player.awards) or _("Click to give a bonus or a penalty.")
            controls.append(
                Button(f"rank_{n + 1}", "", partial(self._awards.show, player.name), hint, bare=True, rect=box)
            )
        return controls

    def own_event(self, event: pygame.Event) -> None:
        if scrolled := rows_scrolled(event):
            left, right = self._panes()
            if right.rect.collidepoint(self.mouse):
                self._first_ranked = right.first + scrolled
            else:
                self._round.first = left.first + scrolled

    def draw_clock(self, surface: pygame.Surface) -> Rect:
        """It takes no room until it has been started."""
        px, state = self.layout.px, self.reading.state
        box = Rect(0, 0, 0, self.layout.header.height).move_to(right=self._tools()[0].rect.x - px(8))
        if state is not clock.State.READY and self.tournament.in_play:
            words = f"{_('Pause')} " * (state is clock.State.PAUSED) + self.reading.digits
            box.width = px(140 if state is clock.State.PAUSED else 84)
            box.x -= box.width
            surface.fill(palette.PANEL, box)
            if not self.covered:  # where it would stand still
                text_drawing.write(surface, words, px(18), CLOCK_COLOURS[state], bold=True, midleft=box.midleft)
        return box

    def own_draw(self, surface: pygame.Surface) -> None:
        header, px, tournament = self.layout.header, self.layout.px, self.tournament
        surface.fill(palette.NIGHT)
        surface.fill(palette.PANEL, header)
        room = self.draw_clock(surface).x - px(24)
        size = px(24) if lettering.fits(tournament.name, px(24), room) else px(17)
        lettering.write(surface, tournament.name, size, palette.BRASS, room, midleft=(px(14), header.centery))
        left, right = self._panes()
        self._round.draw(surface, left)
        right.draw(surface)
        columns = rows.Columns(tournament, px(48), tie_breaks=bool(tournament.rounds))
        for n, box in right.rows.items():
            if n == right.first:
                columns.headings(surface, right.headings, box, px(12))
            columns.row(surface, box, n + 1, self.ranked[n])
