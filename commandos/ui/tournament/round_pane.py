"""The left half of the desk: a round's tables, with all that the organiser does to them."""

from collections.abc import Iterator
from copy import deepcopy
from functools import partial

import pygame
from pygame import Rect

from commandos.engine.errors import why_not
from commandos.engine.i18n import _, ngettext
from commandos.games.match.text.terms import AIMS
from commandos.tournament import organiser, pairing, printouts, reseating
from commandos.tournament.records import BYE, Game, Round, Tournament
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.confirmation import ask_if_sure
from commandos.ui.toolkit.widgets import HEIGHT, Button, at
from commandos.ui.tournament import reseating_dialogs, rows
from commandos.ui.tournament.base import BaseScreen
from commandos.ui.tournament.forms import ResultForm
from commandos.ui.tournament.owner import TournamentOwner
from commandos.ui.tournament.pane import Pane

_RESULT, _PLAY = 134, 92  # the widths of a row's two buttons


class RoundPane:
    def __init__(self, screen: BaseScreen) -> None:
        self._screen, self.first = screen, 0
        self._shown = self._rounds = 0
        self._swapping, self._picked = False, ""
        self.look()

    @property
    def _tournament(self) -> Tournament:
        return self._screen.tournament

    @property
    def _played(self) -> Round:
        return self._tournament.rounds[self._shown - 1]

    def look(self) -> None:
        tournament = self._tournament
        self._is_mendable = not why_not(reseating.mend, tournament)
        self._players = {each.name: each for each in tournament.players}
        if self._rounds != len(tournament.rounds):
            self._rounds = len(tournament.rounds)
            self._show(self._rounds)

    # What the organiser does

    def _show(self, number: int) -> None:
        self._shown, self.first = number, 0
        self._set_swapping(False)

    def _set_swapping(self, swapping: bool) -> None:
        self._swapping, self._picked = swapping, ""

    def _pick(self, name: str) -> None:
        if self._picked in ("", name):
            self._picked = "" if self._picked else name
        else:
            reseating_dialogs.swap(self._screen, self._picked, name)
            self._set_swapping(False)

    def _play(self, game: Game) -> None:
        match, screen = organiser.match_of(self._tournament, self._played, game), self._screen
        owner = TournamentOwner(screen.tournament_file, self._shown, game)
        screen.app.play(match, briefed=bool(match.orders), owner=owner)

    def _type_in(self, game: Game) -> None:
        self._screen.open(ResultForm(self._screen, self._shown, game).dialog)

    def _pair(self) -> None:
        asked, screen = deepcopy(self._tournament), self._screen

        def add(paired: Round, tournament: Tournament) -> None:
            organiser.check_pair(tournament)
            if tournament == asked:
                tournament.rounds.append(paired)
            else:  # another program has changed it meanwhile
                self._pair()

        screen.send_for(_("Pairing…"), lambda paired: screen.change(partial(add, paired)), pairing.next_round, asked)

    def _unpair(self) -> None:
        warning = _("This takes back the pairings of round {round}.", round=self._rounds)
        ask_if_sure(self._screen, [warning], partial(self._screen.change, organiser.unpair))

    # What he sees

    def _waiting(self) -> list[str]:
        """Those whom a mend would seat, while there is still time to play."""
        if not (self._is_mendable and self._shown == self._rounds and self._played.pending):
            return []
        return [each.name for each in reseating.unseated(self._tournament)]

    def _note(self) -> tuple[str, palette.Colour]:
        if not self._rounds:
            words = _("Enter the players, and pair the first round. It is drawn by lot, with clubmates kept apart.")
            return words, palette.PAPER
        if self._picked:
            return _("Now click the player who changes places with {name}.", name=self._picked), palette.AMBER
        if self._swapping:
            return _("Click the names of the two players who are to change places."), palette.AMBER
        if waiting := self._waiting():
            return _("With no table: {names}. Mend the round to seat them.", names=", ".join(waiting)), palette.AMBER
        if pending := len(self._played.pending):
            state = ngettext("{count} result to come", "{count} results to come", pending)
        else:
            state = _("All the results are in")
        place = _("Round {number} of {last}", number=self._shown, last=self._tournament.length)
        return f"{place} · {state}", palette.PAPER if pending else palette.GOOD

    def _choices(self) -> Iterator[Button]:
        tournament = self._tournament
        if self._swapping:
            yield Button("swap", _("Cancel the swap"), partial(self._set_swapping, False), key="escape", lit=True)
            return
        if self._rounds < tournament.length:
            cannot, label = why_not(organiser.check_pair, tournament), _("Pair round {round}", round=self._rounds + 1)
            yield Button("pair", label, self._pair, why_not=cannot, main=not cannot)
        if not self._rounds or self._shown != self._rounds:
            return
        if self._is_mendable:
            hint = _("Seat the latecomers, and the opponents of those who have left.")
            mend = partial(reseating_dialogs.mend, self._screen)
            yield Button("mend", _("Mend the round…"), mend, hint, main=bool(self._waiting()))
        hint = _("Two players change places. One of them may have the bye.")
        if not tournament.finished:
            yield Button("swap", _("Swap two players"), partial(self._set_swapping, True), hint)
        if not why_not(organiser.check_unpair, tournament):
            yield Button("unpair", _("Take back the pairings"), self._unpair)

    def lay_out(self, rect: Rect) -> Pane:
        tournament, numbers = self._tournament, range(1, self._rounds + 1)
        tabs = [
            Button(f"round_{n}", _("R{round}", round=n), partial(self._show, n), lit=n == self._shown) for n in numbers
        ]
        title = printouts.round_title(tournament, self._played) if numbers else printouts.progress(tournament)
        count = len(self._played.games) + bool(self._played.bye) if numbers else tournament.length
        layout, choices = self._screen.layout, [*self._choices()]
        return Pane(rect, layout, title, self._note(), choices, count, self.first, tabs * (len(tabs) > 1))

    def _seats(self, box: Rect) -> rows.Seats:
        px = self._screen.layout.px
        return rows.Seats.of(box, px(_RESULT), px(_PLAY + 6) * bool(self._played.pending))

    def _places(self, pane: Pane) -> Iterator[tuple[str, Rect, bool]]:
        """Each player who is in view, his place, and whether it is on the left."""
        games = self._played.games
        for n, box in pane.rows.items():
            seats = self._seats(box)
            names = games[n].names if n < len(games) else [self._played.bye]
            yield from zip(names, (seats.good, seats.evil), (True, False), strict=False)

    def _table_buttons(self, game: Game, box: Rect) -> Iterator[Button]:
        px, name, type_in = self._screen.layout.px, f"result_{game.table}", partial(self._type_in, game)
        middle = Rect(0, 0, px(_RESULT), px(HEIGHT)).move_to(center=self._seats(box).middle.center)
        if score := game.result and printouts.score(self._tournament, self._played, game):
            yield Button(name, score, type_in, _("See its facts, or correct them."), lit=True, rect=middle)
        else:
            yield Button(name, _("Result…"), type_in, _("Type in a game that was played on a real table."), rect=middle)
            play = Button(
                f"play_{game.table}", _("Resume") if game.board else _("Play here"), partial(self._play, game)
            )
            yield at(play, middle.move_to(width=px(_PLAY)).move_to(right=rows.after_badge(box).right))

    def _frame(self, place: Rect) -> Rect:
        return place.inflate(place.height // 4, -place.height // 7)

    def controls(self, pane: Pane) -> Iterator[Button]:
        yield from pane.controls
        if self._swapping:
            for name, place, _left in self._places(pane):
                yield Button(f"seat_{name}", "", partial(self._pick, name), bare=True, rect=self._frame(place))
        elif self._rounds:
            for game, box in zip(self._played.games[pane.first :], pane.rows.values(), strict=False):
                yield from self._table_buttons(game, box)

    def _draw_programme(self, surface: pygame.Surface, pane: Pane) -> None:
        for n, box in pane.rows.items():
            rows.stripe(surface, box)
            rows.badge(surface, box, n + 1)
            minutes = _("{minutes} min", minutes=self._tournament.minutes)
            rows.name(surface, rows.after_badge(box), _(AIMS[self._tournament.aim(n + 1)]), minutes)

    def draw(self, surface: pygame.Surface, pane: Pane) -> None:
        pane.draw(surface)
        if not self._rounds:
            self._draw_programme(surface, pane)
            return
        px, games = self._screen.layout.px, self._played.games
        for n, box in pane.rows.items():
            seats = self._seats(box)
            rows.stripe(surface, box)
            if n == pane.first:
                rows.side_headings(surface, pane.headings, seats, px(12))
            if n >= len(games):
                rows.between(surface, seats.middle, _("Bye: {points} points", points=BYE), palette.AMBER, 0.26)
                continue
            rows.badge(surface, box, games[n].table)
            if self._swapping or self._screen.covered:  # and so it has no button
                score = printouts.score(self._tournament, self._played, games[n]) or _("against")
                rows.between(surface, seats.middle, score, palette.FADED, 0.26)
        for name, place, is_left in self._places(pane):
            player, is_picked = self._players[name], name == self._picked
            if self._swapping:
                colour, width = (palette.GOLD, px(3)) if is_picked else (palette.EDGE, 1)
                pygame.draw.rect(surface, colour, self._frame(place), width, px(4))
            colour = palette.GOLD if is_picked else palette.FADED if player.dropped else palette.PAPER
            rows.name(surface, place, printouts.listed_name(player), player.army, colour, is_left)
