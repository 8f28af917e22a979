"""Whoever holds a game at the board keeps it saved."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from commandos import games
from commandos.core.errors import BadFile
from commandos.core.language import _
from commandos.ui.settings import folder

GameT = TypeVar("GameT", bound=games.AnyGame)


class Keeper(Generic[GameT]):
    def __init__(
        self, game: GameT, tell: Callable[[str], None], keep: Callable[[GameT], Path | None] | None = None
    ) -> None:
        self._game, self.tell = game, tell
        self._keep = keep or (lambda game: games.autosave(game, folder("autosaves")))
        self._unsaved = self._saving_fails = False

    def autosave(self) -> Path | None:
        self._unsaved = False
        try:
            path = self._keep(self._game)
        except BadFile as why:
            if not self._saving_fails:  # once is enough
                self.tell(_("The game is not being saved. {why}", why=why))
            self._saving_fails = True
            return None
        self._saving_fails = False
        return path

    def save(self, path: Path) -> None:
        games.save(self._game, path)
