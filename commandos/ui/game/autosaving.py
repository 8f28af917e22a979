"""Whoever holds a game at the board keeps it saved."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

from attrs import define, frozen

from commandos.engine.errors import BadFile
from commandos.engine.game import AnyGame
from commandos.games import game_files
from commandos.ui.toolkit.settings import folder

GameT = TypeVar("GameT", bound=AnyGame)


@frozen
class Trouble:
    why: str
    kept_in: Path | None  # a file of its own, unless that has failed too


@define
class Storage:
    """Where one game is saved: in its host's file, or else, and if that fails, among the autosaves."""

    owner: Callable[[AnyGame], Path | None] | None = None
    last: Path | None = None  # the save that it goes on from
    trouble: Trouble | None = None
    _as_read: dict[str, Any] | None = None

    def begin(self, game: AnyGame) -> None:
        """One that is only looked at needs no second save."""
        self._as_read = game.unstructure() if self.last and game.orders else None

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


class Keeper(Generic[GameT]):
    def __init__(self, game: GameT, tell: Callable[[str], None], storage: Storage | None = None) -> None:
        self._game, self.notify, self._storage = game, tell, storage or Storage()
        self._unsaved, self._begun = False, bool(game.orders)
        self._storage.begin(game)

    @property
    def is_kept(self) -> bool:
        return self._begun and not self.trouble

    @property
    def trouble(self) -> Trouble | None:
        return self._storage.trouble

    @property
    def title(self) -> str:
        return self._game.title

    def autosave(self) -> Path | None:
        """A game that has only been looked at is not saved."""
        self._unsaved, self._begun = False, self._begun or bool(self._game.orders)
        return self._storage.keep(self._game) if self._begun else None

    def save(self, path: Path) -> None:
        game_files.save(self._game, path)
