"""The organiser's desk: a round's tables on the left, and the standings on the right."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from commandos.club import desk, papers
from commandos.club.records import BYE, Game, Round, Tournament
from commandos.club.storage import Register
from commandos.core import grids
from commandos.core.errors import BadFile, Refusal, why_not
from commandos.core.language import _
from commandos.ui import lettering, palette
from commandos.ui.club.forms import PlayersForm, ResultForm
from commandos.ui.club.host import TournamentHost
from commandos.ui.exports.errand import store_export
from commandos.ui.panels.sheet import Passage, SetSheet, Sheet
from commandos.ui.screens.asking import ask_if_sure
from commandos.ui.screens.common import library
from commandos.ui.screens.screen import App, Screen
from commandos.ui.widgets import Button, Control, flow
from commandos.ui.workshop.importing import show_faults


class DeskScreen(Screen):
    def __init__(self, app: App, register: Register) -> None:
        super().__init__(app)
        self.register, self._players = register, PlayersForm(self, register, self._change)
        self._scrolled = [0, 0]
        self._shown = self._rounds = len(register.tournament.rounds)
        self._ranking = papers.ranking(register.tournament)
        if not register.tournament.players:
            self.open(self._players.sheet)

    @property
    def tournament(self) -> Tournament:
        return self.register.tournament

    def _change(self, deed: Callable[[Tournament], object]) -> bool:
        try:
            with self.register.changing() as tournament:
                deed(tournament)
        except Refusal as why:
            self.tell(str(why))
            return False
        except BadFile as bad:
            show_faults(self, bad)
            return False
        finally:
            self._look()
        return True

    def _look(self) -> None:
        self._ranking, self._scrolled[1] = papers.ranking(self.tournament), 0
        if self._rounds != len(self.tournament.rounds):
            self._rounds = len(self.tournament.rounds)
            self._show(self._rounds)

    def tick(self, seconds: float) -> bool:
        """A result that is typed in elsewhere shows here."""
        if changed := not self.covered and self.register.poll():
            self._look()
        return changed

    def _show(self, number: int) -> None:
        self._shown, self._scrolled[0] = number, 0

    def _play(self, played: Round, game: Game) -> None:
        match = desk.match_of(self.tournament, played, game)
        self.app.play(match, briefed=bool(match.orders), host=TournamentHost(self.register, self._shown, game))

    def _export(self, suffix: str, content: Callable[[], bytes]) -> None:
        store_export(self, self.tournament.name, suffix, content())

    def _unpair(self) -> None:
        warning = _("This takes back the pairings of round {round}.", round=len(self.tournament.rounds))
        ask_if_sure(self, [warning], partial(self._change, desk.unpair))

    def take_file(self, path: Path) -> bool:
        if wanted := path.suffix.lower() in grids.SUFFIXES:
            self._players.read(path)
        return wanted

    # The two panes

    def _table_row(self, played: Round, game: Game) -> Passage:
        def type_in() -> None:
            self.open(ResultForm(self, self.tournament, self._shown, game, self._change).sheet)

        if game.result:
            score = papers.score(self.tournament, played, game)
            controls = [
                Button(
                    f"result_{game.table}", score, type_in, _("See its facts, or correct them."), lit=True, width=205
                )
            ]
        else:
            controls = [
                Button(
                    f"play_{game.table}",
                    _("Resume") if game.board else _("Play here"),
                    partial(self._play, played, game),
                    width=100,
                ),
                Button(
                    f"result_{game.table}",
                    _("Result…"),
                    type_in,
                    _("Type in a game that was played on a real table."),
                    width=100,
                ),
            ]
        return Passage(str(game.table), 14, cells=game.names, controls=controls, first_column=0.09, space_before=5)

    def _pairings(self) -> Sheet:
        tournament = self.tournament
        cannot = why_not(desk.check_pair, tournament)
        label = _("Pair round {round}", round=len(tournament.rounds) + 1)
        choices = [Button("pair", label, partial(self._change, desk.pair), why_not=cannot, main=not cannot)] * (
            len(tournament.rounds) < tournament.length
        )
        if not tournament.rounds:
            words = _("Enter the players, and pair the first round. It is drawn by lot, with clubmates kept apart.")
            return Sheet(
                [Passage(papers.progress(tournament), 20, palette.BRASS, bold=True), Passage(words)],
                [],
                choices,
                width=2000,
            )
        if not why_not(desk.check_unpair, tournament):
            hint = _("For a latecomer, or one who has not come: take them back, change the players, and pair again.")
            choices.append(Button("unpair", _("Take back the pairings"), self._unpair, hint))
        played, numbers = tournament.rounds[self._shown - 1], range(1, len(tournament.rounds) + 1)
        tabs = [
            Button(f"round_{n}", str(n), partial(self._show, n), lit=n == self._shown)
            for n in numbers
            if len(numbers) > 1
        ]
        head = [
            Passage(papers.round_title(tournament, played), 18, palette.BRASS, bold=True, space_before=0),
            *[Passage(controls=tabs, space_before=6)] * bool(tabs),
            *[Passage(_("{name} has the bye, and scores {points}.", name=played.bye, points=BYE), 14, palette.AMBER)]
            * bool(played.bye),
            Passage(
                _("Table"),
                12,
                palette.BRASS,
                cells=(_("Good"), _("Evil")),
                first_column=0.09,
                space_before=12,
                margin=218,
            ),
        ]
        return Sheet(head, [self._table_row(played, each) for each in played.games], choices, width=2000)

    def _standings(self) -> Sheet:
        def row(cells: tuple[object, ...], size: int, colour: palette.Colour) -> Passage:
            return Passage(
                str(cells[0]), size, colour, cells=tuple(map(str, cells[1:])), first_column=0.36, space_before=5
            )

        head, *rows = ((f"{each[0]}. {each[1]}", each[3], *each[-2:]) for each in self._ranking)
        top = [
            Passage(
                _("Final standings") if self.tournament.finished else _("Standings"),
                18,
                palette.BRASS,
                bold=True,
                space_before=0,
            ),
            Passage(papers.tie_breaks(), 12, palette.FADED),
            row((_("Name"), *head[1:]), 12, palette.BRASS),
        ]
        tournament = self.tournament
        choices = [
            Button(
                "page",
                _("Page to print"),
                partial(self._export, ".html", partial(papers.as_html, tournament)),
                _("The standings and the pairings."),
            ),
            Button("csv", _("For a spreadsheet"), partial(self._export, ".csv", partial(papers.as_csv, self._ranking))),
        ]
        return Sheet(top, [row(each, 14, palette.PAPER) for each in rows], choices, width=2000)

    def _panes(self) -> list[SetSheet]:
        layout, gap = self.layout, self.layout.px(10)
        room = Rect(
            gap, layout.header.bottom + gap, layout.size[0] - 2 * gap, layout.size[1] - layout.header.bottom - 2 * gap
        )
        left = Rect(room.topleft, (room.width * 0.55, room.height))
        right = Rect(left.right + gap, room.y, room.right - left.right - gap, room.height)
        sheets = (self._pairings(), self._standings())
        return [
            SetSheet(sheet, layout, first, box)
            for sheet, first, box in zip(sheets, self._scrolled, (left, right), strict=True)
        ]

    def own_controls(self) -> list[Control]:
        px, (_load, rules, _keys, settings) = self.layout.px, library(self, "match")
        tools = [
            Button(
                "players",
                _("Players"),
                partial(self.open, self._players.sheet),
                _("Entries, latecomers and those who leave."),
            ),
            rules,
            settings,
            Button("main_menu", _("Main menu"), self.app.show_menu, _("Every change is saved as it is made.")),
        ]
        header = flow(tools, Rect(0, px(6), self.layout.size[0] - px(10), px(32)), self.layout, align=1.0)
        return [*header, *(control for pane in self._panes() for control in pane.controls)]

    def own_event(self, event: pygame.Event) -> None:
        steps = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -8, pygame.K_PAGEDOWN: 8}
        step = (
            -2 * event.y
            if event.type == pygame.MOUSEWHEEL
            else steps.get(event.key, 0)
            if event.type == pygame.KEYDOWN
            else 0
        )
        for n, pane in enumerate(self._panes() if step else ()):
            if pane.rect.collidepoint(self.mouse) and (step < 0 or pane.more):
                self._scrolled[n] = max(0, min(self._scrolled[n] + step, len(pane.sheet.body) - 1))

    def resize(self) -> None:
        self._ranking = papers.ranking(self.tournament)  # the language may have changed

    def own_draw(self, surface: pygame.Surface) -> None:
        layout, px = self.layout, self.layout.px
        surface.fill(palette.NIGHT)
        surface.fill(palette.PANEL, layout.header)
        words = f"{self.tournament.name} · {papers.progress(self.tournament)}"
        lettering.write(
            surface,
            words,
            px(19),
            palette.BRASS,
            bold=True,
            room=layout.size[0] // 2,
            midleft=(px(14), layout.header.centery),
        )
        for pane in self._panes():
            pane.draw(surface, dim=False)
