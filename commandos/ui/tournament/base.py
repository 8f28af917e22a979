"""What the desk and the projector share: the tournament's file, which other programs may write too, and its clock."""

import time
from collections.abc import Callable

import pygame

from commandos.engine.errors import BadFile, Refusal
from commandos.engine.parsing import fold
from commandos.tournament import clock
from commandos.tournament.records import Tournament
from commandos.tournament.saving import TournamentFile
from commandos.tournament.standings import standings
from commandos.ui.editor.import_dialog import show_faults
from commandos.ui.toolkit.screen import App, Screen


class BaseScreen(Screen):
    IS_WATCHED = True

    def __init__(self, app: App, tournament_file: TournamentFile) -> None:
        super().__init__(app)
        self.tournament_file = tournament_file
        self._read()
        self._drawn = self.reading

    @property
    def tournament(self) -> Tournament:
        return self.tournament_file.tournament

    def change(self, change: Callable[[Tournament], object]) -> bool:
        """Makes it and saves it, or says why not."""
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
            self.look()
        return True

    def _read(self) -> None:
        self.ranked, self.reading = standings(self.tournament), clock.read(self.tournament, time.time())
        if not self.tournament.rounds:  # a ranking by lot would only puzzle
            self.ranked.sort(key=lambda each: fold(each.player.name))

    def look(self) -> None:
        """Work out afresh whatever is too slow for each frame."""
        self._read()

    def tick(self, seconds: float) -> bool:
        """A result that is typed in elsewhere shows here."""
        if changed := not self.covered and self.tournament_file.poll():
            self.look()
        was, self.reading = self.reading, clock.read(self.tournament, time.time())
        if (was.state, self.reading.state) == (clock.State.RUNNING, clock.State.OVER):
            self.app.sounds.play(["alert"])
        return changed or was.state is not self.reading.state or (bool(self.notice) and was != self.reading)

    def draw_clock(self, surface: pygame.Surface) -> pygame.Rect:
        """Over what was there before. Returns the part that it has painted."""
        raise NotImplementedError

    def stir(self, surface: pygame.Surface) -> list[pygame.Rect]:
        """A passing second repaints only the clock, and so the window stays idle. A notice may lie over it."""
        if self.reading == self._drawn or self.covered or self.notice:
            return []
        self._drawn = self.reading
        return [self.draw_clock(surface)]
