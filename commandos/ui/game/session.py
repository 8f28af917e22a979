"""Two players, or bots, at one game."""

import math
from collections.abc import Callable
from typing import Any

from commandos.bots.play import Player, bot_for
from commandos.engine.errors import Refusal
from commandos.engine.game import AnyGame
from commandos.engine.i18n import _
from commandos.ui.game.autosaving import Keeper, Storage
from commandos.ui.game.renderer import Performance, Renderer

_AHEAD = 400  # events by which a bot may be ahead of what is shown


class Seating(Keeper[AnyGame]):
    def __init__(self, renderer: Renderer[Any], tell: Callable[[str], None], storage: Storage | None = None) -> None:
        super().__init__(renderer.game, tell, storage)
        self._renderer = renderer
        self.ordered_at: int | None = None  # the length of the log at a player's last order
        self._hurried = False
        self._jump()

    def _look(self) -> None:
        self.viewer = self._game.acting or self._game.SIDES[0]
        self.view = self._game.view(self.viewer)

    def _jump(self) -> None:
        self._look()
        self._bots: dict[object, Player] = {side: bot_for(self._game.KIND, side) for side in self.bots}
        self.playback = Performance(self._renderer, self._game.view(self.viewer), self._game.events)

    def _apply(self, order: object) -> None:
        happened = self._game.apply(order)
        self._look()
        self.playback.add(happened, self._game.view(self.viewer))
        self._unsaved = True

    @property
    def bots(self) -> frozenset[Any]:
        return self._game.bots

    def player(self, side: object) -> str:
        return _("Bot") if side in self.bots else self._game.players.get(side, "")

    def swap_seat(self, side: object) -> None:
        self._game.seat_bots(*self.bots ^ {side})
        self._unsaved = True
        self._jump()

    @property
    def over(self) -> bool:
        return self._game.acting is None

    @property
    def waiting(self) -> bool:
        """Whether it is up to a player to act."""
        return not (self.over or self.playback.playing or self._game.acting in self.bots)

    @property
    def busy(self) -> bool:
        return self._unsaved or self.playback.playing or not (self.waiting or self.over)

    def give(self, order: object) -> bool:
        logged = self.ordered_at if self.playback.playing else len(self.playback.shown)
        try:
            self._apply(order)
        except Refusal as why:
            self.notify(str(why))
            return False
        self.notify("")
        self.ordered_at = logged
        return True

    @property
    def can_undo(self) -> bool:
        return self.waiting and any(side not in self.bots for side in self._game.undoable)

    def undo(self) -> None:
        """Back to the last point at which a player had something to decide."""
        self._game.undo()
        while self._game.acting in self.bots:
            self._game.undo()
        self._unsaved = True
        self._jump()

    def skip(self) -> None:
        """To the next thing that a player must decide; or, between bots, past what has been played so far."""
        self._hurried = len(self.bots) == 1
        self.playback.skip()

    def tick(self, seconds: float) -> bool:
        """Whether the clock's face has changed."""
        game = self._game
        if (before := game.time_left) is None or self.over:
            return False
        game.seconds += seconds
        if order := game.automatic_order:
            self._apply(order)
        return bool(order) or math.ceil(before) != math.ceil(game.time_left or 0)

    def update(self, seconds: float) -> None:
        self.playback.advance(float("inf") if self._hurried else seconds)
        if self._game.acting in self.bots:
            if self.playback.left < _AHEAD:
                self._apply(self._bots[self._game.acting].order(self.view))
        elif not self.playback.playing:
            self._hurried = False
        if self._unsaved and not self.playback.playing and self._game.acting not in self.bots:
            self.autosave()
