"""The organiser's desk: a round's tables on the left, and the standings on the right."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from pathlib import Path

import pygame
from attrs import evolve
from pygame import Rect

from commandos.engine.errors import BadFile, Refusal, why_not
from commandos.engine.game import AnyGame
from commandos.engine.i18n import _
from commandos.games.match.game import Match
from commandos.storage import grids
from commandos.tournament import organiser, pairing, printouts
from commandos.tournament.records import BYE, Game, Round, Tournament
from commandos.tournament.saving import TournamentFile
from commandos.ui.editor.import_dialog import show_faults
from commandos.ui.exports.export_buttons import store_export
from commandos.ui.menu.settings_dialog import library
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.confirmation import ask_if_sure
from commandos.ui.toolkit.dialog import Dialog, DialogRow, LaidOutDialog, title
from commandos.ui.toolkit.screen import App, GameOwner, Screen, rows_scrolled
from commandos.ui.toolkit.widgets import Button, Control, flow
from commandos.ui.tournament.forms import PlayersForm, ResultForm


class TournamentOwner(GameOwner):
    def __init__(self, tournament_file: TournamentFile, number: int, game: Game) -> None:
        self.tournament_file, self._round, self._kept = tournament_file, number, evolve(game)

    def keep(self, game: AnyGame) -> Path:
        """Once a match's result is in, it is not heard again."""
        assert isinstance(game, Match)
        if not self._kept.result:
            try:
                with self.tournament_file.changing() as tournament:
                    _round, due = organiser.find_unchanged(tournament, self._round, self._kept)
                    organiser.keep(due, game)
            except Refusal as why:
                raise self.tournament_file.refusal(str(why)) from None
            self._kept = evolve(due)
        return self.tournament_file.path

    def way_back(self, app: App) -> Button:
        return Button(
            "back", _("Back to the tournament"), partial(app.show_tournament, self.tournament_file), main=True
        )


class TournamentScreen(Screen):
    def __init__(self, app: App, tournament_file: TournamentFile) -> None:
        super().__init__(app)
        self.tournament_file, self._players = tournament_file, PlayersForm(self, tournament_file, self._change)
        self._scrolled = [0, 0]
        self._shown = self._rounds = len(tournament_file.tournament.rounds)
        self._ranking = printouts.ranking(tournament_file.tournament)
        if not tournament_file.tournament.players:
            self.open(self._players.dialog)

    @property
    def tournament(self) -> Tournament:
        return self.tournament_file.tournament

    def _change(self, change: Callable[[Tournament], object]) -> bool:
        try:
            with self.tournament_file.changing() as tournament:
                change(tournament)
        except Refusal as why:
            self.notify(str(why))
            return False
        except BadFile as bad:
            show_faults(self, bad)
            return False
        finally:
            self._look()
        return True

    def _look(self) -> None:
        self._ranking, self._scrolled[1] = printouts.ranking(self.tournament), 0
        if self._rounds != len(self.tournament.rounds):
            self._rounds = len(self.tournament.rounds)
            self._show(self._rounds)

    def tick(self, seconds: float) -> bool:
        """A result that is typed in elsewhere shows here."""
        if changed := not self.covered and self.tournament_file.poll():
            self._look()
        return changed

    def _show(self, number: int) -> None:
        self._shown, self._scrolled[0] = number, 0

    def _play(self, played: Round, game: Game) -> None:
        match = organiser.match_of(self.tournament, played, game)
        self.app.play(match, briefed=bool(match.orders), owner=TournamentOwner(self.tournament_file, self._shown, game))

    def _export(self, suffix: str, content: Callable[[], bytes]) -> None:
        store_export(self, self.tournament.name, suffix, content())

    def _pair(self) -> None:
        asked = deepcopy(self.tournament)

        def add(paired: Round, tournament: Tournament) -> None:
            organiser.check_pair(tournament)
            if tournament == asked:
                tournament.rounds.append(paired)
            else:  # another program has changed it meanwhile
                self._pair()

        self.send_for(_("Pairing…"), lambda paired: self._change(partial(add, paired)), pairing.next_round, asked)

    def _unpair(self) -> None:
        warning = _("This takes back the pairings of round {round}.", round=len(self.tournament.rounds))
        ask_if_sure(self, [warning], partial(self._change, organiser.unpair))

    def take_file(self, path: Path) -> bool:
        if wanted := path.suffix.lower() in grids.SUFFIXES:
            self._players.read(path)
        return wanted

    # The two panes

    def _table_row(self, played: Round, game: Game) -> DialogRow:
        def type_in() -> None:
            self.open(ResultForm(self, self.tournament, self._shown, game, self._change).dialog)

        name, score = f"result_{game.table}", printouts.score(self.tournament, played, game)
        if game.result:
            controls = [Button(name, score, type_in, _("See its facts, or correct them."), lit=True, width=205)]
        else:
            label = _("Resume") if game.board else _("Play here")
            controls = [
                Button(f"play_{game.table}", label, partial(self._play, played, game), width=100),
                Button(name, _("Result…"), type_in, _("Type in a game that was played on a real table."), width=100),
            ]
        return DialogRow(str(game.table), 14, cells=game.names, controls=controls, first_column=0.09, space_before=5)

    def _pairings(self) -> Dialog:
        tournament = self.tournament
        cannot = why_not(organiser.check_pair, tournament)
        label = _("Pair round {round}", round=len(tournament.rounds) + 1)
        choices = [Button("pair", label, self._pair, why_not=cannot, main=not cannot)] * (
            len(tournament.rounds) < tournament.length
        )
        if not tournament.rounds:
            words = _("Enter the players, and pair the first round. It is drawn by lot, with clubmates kept apart.")
            return Dialog(
                [DialogRow(printouts.progress(tournament), 20, palette.BRASS, bold=True), DialogRow(words)],
                [],
                choices,
                width=2000,
            )
        if not why_not(organiser.check_unpair, tournament):
            hint = _("For a latecomer, or one who has not come: take them back, change the players, and pair again.")
            choices.append(Button("unpair", _("Take back the pairings"), self._unpair, hint))
        played, numbers = tournament.rounds[self._shown - 1], range(1, len(tournament.rounds) + 1)
        tabs = [
            Button(f"round_{n}", str(n), partial(self._show, n), lit=n == self._shown)
            for n in numbers
            if len(numbers) > 1
        ]
        head = [
            title(printouts.round_title(tournament, played), size=18),
            *[DialogRow(controls=tabs, space_before=6)] * bool(tabs),
            *[DialogRow(_("{name} has the bye, and scores {points}.", name=played.bye, points=BYE), 14, palette.AMBER)]
            * bool(played.bye),
            DialogRow(
                _("Table"),
                12,
                palette.BRASS,
                cells=(_("Good"), _("Evil")),
                first_column=0.09,
                space_before=12,
                margin=218,
            ),
        ]
        return Dialog(head, [self._table_row(played, each) for each in played.games], choices, width=2000)

    def _standings(self) -> Dialog:
        def row(cells: tuple[object, ...], size: int, colour: palette.Colour) -> DialogRow:
            return DialogRow(
                str(cells[0]), size, colour, cells=tuple(map(str, cells[1:])), first_column=0.36, space_before=5
            )

        head, *rows = ((f"{each[0]}. {each[1]}", each[3], *each[-2:]) for each in self._ranking)
        top = [
            title(_("Final standings") if self.tournament.finished else _("Standings"), size=18),
            DialogRow(printouts.tie_breaks(), 12, palette.FADED),
            row((_("Name"), *head[1:]), 12, palette.BRASS),
        ]
        tournament = self.tournament
        choices = [
            Button(
                "page",
                _("Page to print"),
                partial(self._export, ".html", partial(printouts.as_html, tournament)),
                _("The standings and the pairings."),
            ),
            Button(
                "csv", _("For a spreadsheet"), partial(self._export, ".csv", partial(printouts.as_csv, self._ranking))
            ),
        ]
        return Dialog(top, [row(each, 14, palette.PAPER) for each in rows], choices, width=2000)

    def _panes(self) -> list[LaidOutDialog]:
        layout, gap = self.layout, self.layout.px(10)
        room = Rect(
            gap, layout.header.bottom + gap, layout.size[0] - 2 * gap, layout.size[1] - layout.header.bottom - 2 * gap
        )
        left = Rect(room.topleft, (room.width * 0.55, room.height))
        right = Rect(left.right + gap, room.y, room.right - left.right - gap, room.height)
        dialogs = (self._pairings(), self._standings())
        return [
            LaidOutDialog(dialog, layout, first, box)
            for dialog, first, box in zip(dialogs, self._scrolled, (left, right), strict=True)
        ]

    def own_controls(self) -> list[Control]:
        px, (_load, rules, _keys, settings) = self.layout.px, library(self, "match")
        tools = [
            Button(
                "players",
                _("Players"),
                partial(self.open, self._players.dialog),
                _("Entries, latecomers and those who leave."),
            ),
            rules,
            settings,
            Button("main_menu", _("Main menu"), self.app.show_menu, _("Every change is saved as it is made.")),
        ]
        header = flow(tools, Rect(0, px(6), self.layout.size[0] - px(10), px(32)), self.layout, align=1.0)
        return [*header, *(control for pane in self._panes() for control in pane.controls)]

    def own_event(self, event: pygame.Event) -> None:
        rows = rows_scrolled(event)
        for n, pane in enumerate(self._panes() if rows else ()):
            if pane.rect.collidepoint(self.mouse):
                self._scrolled[n] = pane.scrolled(self._scrolled[n], rows)

    def resize(self) -> None:
        self._ranking = printouts.ranking(self.tournament)  # the language may have changed

    def own_draw(self, surface: pygame.Surface) -> None:
        layout, px = self.layout, self.layout.px
        surface.fill(palette.NIGHT)
        surface.fill(palette.PANEL, layout.header)
        words = f"{self.tournament.name} · {printouts.progress(self.tournament)}"
        text_drawing.write(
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
