"""Keeps a game saved: in its owner's file, or else, and if that fails, among the autosaves."""

from collections.abc import Callable
from pathlib import Path

from attrs import frozen

from commandos.engine.errors import BadFile
from commandos.engine.game import AnyGame
from commandos.games import game_files
from commandos.storage.user_folder import folder


@frozen
class Trouble:
    why: str
    kept_in: Path | None  # a file of its own, unless that has failed too


class Autosave:
    def __init__(self, game: AnyGame, owner: Callable[[AnyGame], Path | None] | None, source: Path | None) -> None:
        self.owner, self.is_begun = owner, bool(game.orders)
        self.last = source  # the save that it goes on from
        self.trouble: Trouble | None = None
        self._as_read = game.unstructure() if source and game.orders else None  # which needs no second save

    def keep(self, game: AnyGame) -> Path | None:
        self.trouble = None
        try:
            return (self.owner and self.owner(game)) or self._autosave(game)
        except BadFile as bad:
            self.trouble = Trouble(str(bad), self._autosave(game))
            return self.trouble.kept_in

    def _autosave(self, game: AnyGame) -> Path | None:
        if self._as_read and self._as_read == game.unstructure():
            return self.last
        self._as_read = None
        try:
            self.last = game_files.autosave(game, folder("autosaves"), self.last)
        except BadFile as bad:
            self.trouble = Trouble(str(bad), None)
            return None
        return self.last
