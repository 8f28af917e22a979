"""Two players, or bots, at one game. The rest of the screen reaches the game only through this, and sees only views."""

from collections.abc import Callable
from itertools import pairwise

from attrs import frozen

from commandos.engine.errors import Refusal
from commandos.engine.events import Event
from commandos.engine.i18n import _
from commandos.engine.orders import ForceDice
from commandos.games.mission.fog.events import Thwarted
from commandos.games.mission.game import Mission
from commandos.games.mission.orders import Order
from commandos.games.mission.rules.movement import Halted
from commandos.games.mission.rules.objectives import Progress
from commandos.games.mission.rules.set_up import SetPatrol
from commandos.games.mission.rules.turn_sequence import End, TurnBegan
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import Point
from commandos.ui.game.autosaving import Keeper, Storage
from commandos.ui.mission.bot_seat import BotSeat
from commandos.ui.mission.playback import Playback


@frozen
class LastLook:
    view: View
    logged: int


class Sitting(Keeper[Mission]):
    def __init__(self, game: Mission, tell: Callable[[str], None], storage: Storage | None = None) -> None:
        super().__init__(game, tell, storage)
        self.fog = game.fog
        self.viewer = game.acting or Side.PROTAGONIST
        self.curtain: Side | None = None  # before whose turn
        self.stand_in = BotSeat(game)
        if game.orders and game.acting:
            self.draw_curtain()
        self._carried_on: set[int] = set()
        self._last_looks: dict[Side, LastLook] = {}
        self.was_interrupted = False
        self.parked: dict[str, Point] = {}  # where each was left idle on purpose, and need not be asked about again
        self._jump()

    def _look(self) -> None:
        if len(self.bots) == 1:
            self.viewer = next(iter(self.bots)).other
        elif not self.fog or self.bots:
            self.viewer = Side.PROTAGONIST if self.fog else self._game.acting or self.viewer
        self.view = self._game.view(self.viewer)
        self.table = sandbox(self.view)  # for putting questions to the rules

    def _jump(self) -> None:
        self._look()
        self.playback = Playback(self.view, self._game.log(self.viewer), halts=len(self.bots) < len(Side))
        self._logged = len(self._game.log(self.viewer))

    def _catch_up(self) -> None:
        self._look()
        log = self._game.log(self.viewer)
        self.playback.add(log[self._logged :], self.view)
        self._logged, self._unsaved = len(log), True

    def player(self, side: Side) -> str:
        return _("Bot") if side in self.bots else self._game.players.get(side, "")

    @property
    def bots(self) -> frozenset[Side]:
        return self._game.bots

    def swap_seat(self, side: Side) -> None:
        """A bot takes this side from its player, or gives it back."""
        self._game.seat_bots(*self.bots ^ {side})
        self.restart(self._game)
        self.curtain = self._game.acting if self.fog and not self.bots else None

    @property
    def log(self) -> list[Event]:
        return self._game.log(self.viewer)

    @property
    def over(self) -> bool:
        return self._game.acting is None

    @property
    def has_done(self) -> bool:
        """Whether the commandos, whose turn it is, only have to see the round out."""
        return self.view.clock.side is Side.PROTAGONIST and set(self.view.progress) == {Progress.MET}

    @property
    def in_set_up(self) -> bool:
        return self._game.in_set_up

    @property
    def waiting(self) -> bool:
        """Whether it is up to the player at the screen to act."""
        return (
            not (self.playback.playing or self._game.automatic_order or self.curtain or self.stand_in.has_the_turn)
            and self._game.acting is self.viewer
        )

    @property
    def busy(self) -> bool:
        moving = self.playback.playing or not (self.waiting or self.over or self.curtain)
        return self._unsaved or (moving and not self.playback.halted)

    def give(self, order: Order, carries_on: bool = False) -> bool:
        """An order that `carries_on` from the last is taken back with it."""
        try:
            self._game.apply(order)
        except Refusal as why:
            self.notify(str(why))
            return False
        self.notify("")
        self._note_the_order(len(self._game.orders) - 1, carries_on)
        self.was_interrupted = any(
            isinstance(event, Halted | Thwarted) for event in self._game.log(self.viewer)[self._logged :]
        )
        if not self.playback.playing:
            self.playback.alerts.clear()
        self._catch_up()
        return True

    @property
    def can_undo(self) -> bool:
        return self._game.can_undo

    def undo(self) -> None:
        """Back to the last point at which a player had something to decide."""
        self._game.undo()
        while self._game.can_undo and (
            self._game.automatic_order or self.stand_in.has_the_turn or len(self._game.orders) in self._carried_on
        ):
            self._game.undo()
        self.restart(self._game)

    def update(self, seconds: float) -> None:
        self.playback.advance(seconds)
        if self.playback.halted and self._unsaved:
            self.autosave()
        self.stand_in.think()
        if self.playback.playing or self.curtain:
            return
        if self._game.automatic_order:
            self._game.apply(End())
            self._catch_up()
            return
        if self.stand_in.has_the_turn:
            self._hear_the_bot()
            return
        if self._game.acting not in (None, self.viewer):
            self.curtain = self._game.acting
        if self._unsaved:
            self.autosave()

    def _hear_the_bot(self) -> None:
        """What it does with a player's turn is taken back as one order."""
        on_loan, given = self.stand_in.is_on_loan, len(self._game.orders)
        if order := self.stand_in.order():
            self._game.apply_for_a_bot(order)
            self._note_the_order(given, carries_on=on_loan and given > self.stand_in.lent_at)
            self._catch_up()
        elif on_loan and not self.stand_in.is_on_loan and given == self.stand_in.lent_at:
            self.notify(
                _("The bot leaves these guards where they are: it finds no better post that the mission allows.")
            )

    def _note_the_order(self, number: int, carries_on: bool) -> None:
        self._carried_on = {n for n in self._carried_on if n < number} | ({number} if carries_on else set())

    def draw_curtain(self) -> None:
        """Under fog, before the player at the screen is shown his secrets."""
        self.curtain = self.viewer if self.fog and not self.bots else None

    def lift_curtain(self) -> list[Event]:
        """The next player takes the screen. Returns what his side has noticed since he last had it."""
        assert self.curtain
        if self.curtain is not self.viewer:
            self._last_looks[self.viewer] = LastLook(self.view, self._logged)
        self.viewer, self.curtain = self.curtain, None
        self._jump()
        log = self._game.log(self.viewer)
        if (last := self._last_looks.get(self.viewer)) is None:
            turns = [n for n, event in enumerate(log) if isinstance(event, TurnBegan)]
            return log[turns[-2] if len(turns) > 1 else 0 :]
        self.playback = Playback(last.view, log[: last.logged])
        self.playback.add(log[last.logged :], self.view)
        return log[last.logged :]

    def defence_plan(self) -> list[Order | ForceDice]:
        """Of a run of changes to one patrol, only the last is kept."""
        given = [self._game.read(line) for line in self._game.orders]
        stale = {
            n
            for n, (a, b) in enumerate(pairwise(given))
            if isinstance(a, SetPatrol) and isinstance(b, SetPatrol) and a.group == b.group
        }
        return [order for n, order in enumerate(given) if n not in stale]

    def fresh_game(self) -> Mission:
        """The same table and the same dice, before any order."""
        return self._game.restarted(self._game.state.dice.seed)

    def restart(self, game: Mission) -> None:
        self.stand_in.dismiss()
        self._game, self._unsaved, self.stand_in = game, True, BotSeat(game)
        self._jump()

    def finished_game(self) -> Mission:
        assert self.over  # only then may its secrets be shown
        return self._game
