"""Two players at one game. The rest of the screen reaches the game only through this, and sees only views."""

from commandos.core.errors import Refusal
from commandos.mission.game import Mission
from commandos.mission.orders import End, Order
from commandos.mission.rules.phases import has_a_say
from commandos.mission.scenario import Side
from commandos.ui.playback import Playback

NOTICE_SECONDS = 4.0


class Sitting:
    def __init__(self, game: Mission) -> None:
        self._game = game
        self._look()
        self.playback = Playback(self.view)
        self.notice, self._notice_for = "", 0.0

    def _look(self) -> None:
        self.view = self._game.view(self._game.acting or Side.PROTAGONIST)
        self.table = Mission.imagined(self.view).table  # for putting questions to the rules

    @property
    def over(self) -> bool:
        return self.view.clock.verdict is not None

    @property
    def in_set_up(self) -> bool:
        return self._game.in_set_up

    @property
    def waiting(self) -> bool:
        """Whether it is up to a player to act."""
        return not self.playback.playing and not self.over and not self._plays_itself

    @property
    def _plays_itself(self) -> bool:
        if self.over or self.in_set_up or has_a_say(self.table):
            return False
        # In a sandbox nobody may ever have a say again, and the rounds would then run on for ever.
        return self.view.clock.side is Side.ANTAGONIST or bool(self.view.scenario.objectives)

    def give(self, order: Order) -> bool:
        try:
            happened = self._game.apply(order)
        except Refusal as why:
            self.tell(str(why))
            return False
        self.notice = ""
        self.playback.alerts.clear()
        self._look()
        self.playback.add(happened, self.view)
        return True

    def tell(self, notice: str) -> None:
        self.notice, self._notice_for = notice, NOTICE_SECONDS

    def update(self, seconds: float) -> None:
        self._notice_for -= seconds
        if self._notice_for <= 0:
            self.notice = ""
        self.playback.advance(seconds)
        if not self.playback.playing and self._plays_itself:
            happened = self._game.apply(End())
            self._look()
            self.playback.add(happened, self.view)
