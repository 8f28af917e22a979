"""Players and bots at one game. It takes each one's orders, and gives the player at the screen only his own view."""

import math
import secrets
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

from attrs import evolve, frozen

from commandos.bots.play import why_bots_cannot_play
from commandos.engine.errors import BadFile, Refusal
from commandos.engine.events import Event
from commandos.engine.game import AnyGame
from commandos.engine.i18n import _
from commandos.games import game_files
from commandos.games.mission.challenge import Challenge
from commandos.games.mission.game import Mission
from commandos.games.mission.intentions import Intentions
from commandos.games.mission.scenario.schema import Level
from commandos.session import best_results, duels
from commandos.session.autosave import Autosave, Trouble
from commandos.session.bot_turns import BotTurns, Loan
from commandos.session.retries import Retries

ViewT = TypeVar("ViewT")


@frozen(eq=False)
class Look(Generic[ViewT]):
    view: ViewT
    logged: int  # the length of his log by then


class Session(Generic[ViewT]):
    """`view` and `log` are the `viewer`'s. To show him how they came about, play `take_events` on `start`."""

    view: ViewT
    start: Look[ViewT]  # a new one whenever the game jumps, as it does on an undo

    def __init__(
        self, game: AnyGame, owner: Callable[[AnyGame], Path | None] | None = None, source: Path | None = None
    ) -> None:
        """`owner` keeps the game in a file of its own, and `source` is the save that it was read from."""
        self._game, self._autosave, self._bots = game, Autosave(game, owner, source), BotTurns(game)
        self.kind, self.sides, self.fog = game.KIND, game.SIDES, game.fog
        self.notify: Callable[[str], None] = lambda _notice: None
        self.viewer: Any = game.acting or game.SIDES[0]
        self.curtain: Any = None  # the side that is to take the screen
        self.latest: list[Event] = []  # what the viewer has noticed of the last order
        self.by_a_player = self.unsaved = False  # of the last order
        self.bettered: Sequence[object] = ()  # the sides whose best result this game has just beaten
        self.restarts = 0  # times that it has gone back, or changed hands
        self._carried_on: set[int] = set()
        self._last_looks: dict[object, Look[ViewT]] = {}
        if game.orders:
            self.draw_curtain()
        self._jump()

    # What the viewer knows

    def _look(self) -> None:
        if len(self.bots) == 1:
            self.viewer = next(side for side in self.sides if side not in self.bots)
        elif not self.fog or self.bots:
            self.viewer = self.sides[0] if self.fog else self._game.acting or self.viewer
        self.view = self._game.screen_view(self.viewer)

    def _jump(self, start: Look[ViewT] | None = None) -> None:
        self._look()
        self.start = start or Look(self.view, len(self.log))
        self._taken, self.by_a_player = self.start.logged, False

    def private_view(self) -> ViewT:
        """With the viewer's secrets, even at an open table. It is for when the other player looks away."""
        view: ViewT = self._game.view(self.viewer)
        return view

    @property
    def log(self) -> list[Event]:
        return self._game.log(self.viewer)

    def take_events(self) -> list[Event]:
        """Those that have come since this was last asked."""
        events, self._taken = self.log[self._taken :], len(self.log)
        return events

    @property
    def title(self) -> str:
        return self._game.title

    @property
    def is_begun(self) -> bool:
        return bool(self._game.orders)

    @property
    def in_set_up(self) -> bool:
        return self._game.in_set_up

    @property
    def over(self) -> bool:
        return self._game.acting is None

    @property
    def time_left(self) -> float | None:
        return self._game.time_left

    # Seats

    @property
    def bots(self) -> frozenset[Any]:
        return self._game.bots

    @property
    def why_no_bots(self) -> str | None:
        return why_bots_cannot_play(self._game)

    @property
    def why_no_swap(self) -> str | None:
        return (
            _("In a challenge, you lead the commandos and the bot leads the sentries.")
            if self.challenge
            else self.why_no_bots
        )

    def bot_options(self, side: object) -> dict[str, Any]:
        return self._game.bot_options(side)

    def side_name(self, side: object) -> str:
        return self._game.side_name(side)

    def player(self, side: object) -> str:
        """An operation's player who gave no name goes by his side's, which is not worth saying twice."""
        name = duels.player(self._game, side)
        return "" if name and name == self.side_name(side) else name

    def swap_seat(self, side: object) -> None:
        """A bot takes this side from its player, or gives it back."""
        self._game.seat_bots(*self.bots ^ {side})
        self.restart(self._game)
        self.curtain = self._game.acting if self.fog and not self.bots else None

    def draw_curtain(self) -> None:
        """Under fog, before the player at the screen is shown his secrets."""
        self.curtain = self.viewer if self.fog and not (self.bots or self.over) else None

    def lift_curtain(self) -> list[Event] | None:
        """The next player takes the screen. Returns what he has missed, unless he has never had it."""
        if self.curtain is not self.viewer:
            self._last_looks[self.viewer] = Look(self.view, len(self.log))
        self.viewer, self.curtain = self.curtain, None
        self._jump(last := self._last_looks.pop(self.viewer, None))
        return self.log[last.logged :] if last else None

    # The players' orders

    @property
    def waiting(self) -> bool:
        """Whether it is up to the viewer to act."""
        game = self._game
        return game.acting is self.viewer and not (self.curtain or self.bot_has_the_turn or game.automatic_order)

    def read(self, line: str) -> Any:
        return self._game.read(line)

    def give(self, order: object, carries_on: bool = False) -> bool:
        """False if it is refused, with a notice. An order that `carries_on` from the last is taken back with it."""
        try:
            if not (self.waiting or self.over):
                raise Refusal(_("Wait for your turn."))
            self.notify("")
            self._apply(self._game.apply, order, carries_on)
        except Refusal as why:
            self.notify(str(why))
            return False
        self.by_a_player = True
        return True

    @property
    def intentions(self) -> Intentions:
        """Only a mission has them."""
        return self._game.intentions if isinstance(self._game, Mission) else Intentions()

    def intend(self, intentions: Intentions) -> None:
        if isinstance(game := self._game, Mission) and game.intentions != intentions:
            game.intentions, self.unsaved = intentions, True

    def skip_set_up(self, ready: object) -> None:
        """The players agree to a set-up as it stands, whoever's it is. `ready` is the order that ends it."""
        try:
            if self.in_set_up:
                self._apply(self._game.apply, ready)
        except Refusal as why:  # such as a defence that was changed, and misses a duty
            self.notify(str(why))

    def _apply(self, apply: Callable[[Any], object], order: object, carries_on: bool = False) -> None:
        number, logged = len(self._game.orders), len(self.log)
        apply(order)
        self._carried_on = {n for n in self._carried_on if n < number} | ({number} if carries_on else set())
        self.intend(evolve(self.intentions, laid=()))  # they were laid for the table as it was
        self._bots.note_the_turn()
        self._look()
        self.latest, self.by_a_player, self.unsaved = self.log[logged:], False, True
        if (
            self.over and not self._autosave.owner
        ):  # a campaign's game, or one tried from the editor, is not the mission's own
            self._record_the_result()

    def _record_the_result(self) -> None:
        try:
            self.bettered = best_results.record(self._game)
        except BadFile as bad:
            self.notify(str(bad))

    @property
    def can_undo(self) -> bool:
        return self.waiting and any(side not in self.bots for side in self._game.undoable)

    def undo(self) -> None:
        """Back to the last point at which a player had something to decide."""
        game, given = self._game, len(self._game.orders)
        try:
            game.undo()
            while game.can_undo and (
                game.automatic_order or self.bot_has_the_turn or len(game.orders) in self._carried_on
            ):
                game.undo()
        except Refusal as why:  # the orders from before a reload are played again, which may fail
            self.notify(str(why))
        if len(game.orders) < given:
            self.restart(game)

    @property
    def retries(self) -> Retries | None:
        """Only a mission has them."""
        game = self._game
        is_owned = bool(self._autosave.owner or (self.challenge and self.challenge.battle))
        return Retries(game, self.viewer, is_owned) if isinstance(game, Mission) else None

    def retry(self) -> None:
        """Back to the start of a turn, or else a Refusal. Between two players, the screen has first asked both."""
        assert self.retries
        self.retries.retry()
        self._last_looks.clear()  # they are of what has now not happened
        self._carried_on.clear()
        self.viewer, self.latest, self.bettered = self._game.acting, [], ()
        self.restart(self._game)
        self.draw_curtain()
        self.autosave()

    def hand_back(self) -> None:
        """The other player has had the screen, to answer a question. The viewer has missed nothing."""
        self.draw_curtain()
        if self.curtain:
            self._last_looks[self.viewer] = Look(self.view, len(self.log))

    # The orders that need no player

    @property
    def bot_has_the_turn(self) -> bool:
        return self._bots.has_the_turn

    def lend_the_turn(self, until: object = None, if_idle: str = "", **options: Any) -> None:
        """The bot plays the rest of it, and what it does is taken back as one order. See `Loan`."""
        self._bots.loan = Loan(self._bots.turn, len(self._game.orders), until, if_idle, options)

    def think(self) -> None:
        """A bot may begin on its next order while its last is still being shown."""
        self._bots.think()

    def step(self) -> None:
        """Give one order that needs no player, if one is ready. Once a player is needed, call him and save the game."""
        game = self._game
        if self.curtain or self._give_automatic_order():
            return
        if self.bot_has_the_turn:
            self._hear_the_bot()
            return
        if game.acting not in (None, self.viewer):
            self.curtain = game.acting
        if self.unsaved:
            self.autosave()

    def hurry(self, seconds: float) -> None:
        """Give as many of the bot's orders as it can think of in that time."""
        until = time.monotonic() + seconds
        while self.bot_has_the_turn and time.monotonic() < until:
            self.step()
            time.sleep(0.001)

    def _give_automatic_order(self) -> bool:
        """Not while a bot thinks, since its answer is for the game as it stands."""
        if order := not self._bots.is_thinking and self._game.automatic_order:
            self._apply(self._game.apply, order)
        return bool(order)

    def _hear_the_bot(self) -> None:
        loan, given = self._bots.loan, len(self._game.orders)
        if order := self._bots.order():
            self._apply(self._game.apply_for_a_bot, order, carries_on=bool(loan and given > loan.since))
            self.think()
        elif loan and not self._bots.loan and given == loan.since:
            self.notify(loan.if_idle)

    def tick(self, seconds: float) -> bool:
        """Real time passes. True if the clock's face has changed."""
        if (before := self.time_left) is None or self.over:
            return False
        self._game.seconds += seconds
        return self._give_automatic_order() or math.ceil(before) != math.ceil(self.time_left or 0)

    # Other games

    def restart(self, game: AnyGame) -> None:
        self._bots.dismiss()
        self.restarts += 1
        self._game, self._bots, self.unsaved = game, BotTurns(game), True
        self.intend(Intentions())
        self._jump()

    def fresh_game(self, scenario: object = None) -> AnyGame:
        """The same players and the same dice, before any order."""
        return self._game.restarted(self._game.state.dice.seed, scenario)

    def rematch(self, swapped: bool) -> AnyGame:
        game, again = self._game, self._game.restarted(secrets.randbits(32))
        seats = dict(zip(self.sides, reversed(self.sides) if swapped else self.sides, strict=True))
        unnamed = zip(self.sides, (_("Player 1"), _("Player 2")), strict=True) if swapped and not game.bots else ()
        again.players = {seats[side]: name for side, name in (game.players or dict(unnamed)).items()}
        again.seat_bots(*(seats[side] for side in game.bots))
        duels.carry_over(game, again)
        return again

    @property
    def standing(self) -> duels.Standing | None:
        """If this game is one of a duel's two."""
        return duels.standing(self._game)

    @property
    def challenge(self) -> Challenge | None:
        """If this game was opened from a pack."""
        return self._game.challenge if isinstance(self._game, Mission) else None

    def choose_level(self, level: Level) -> None:
        assert isinstance(self._game, Mission) and self.in_set_up
        self._game.level = level
        self.restart(self._game)

    def game_to_pack(self) -> Mission:
        assert isinstance(self._game, Mission) and self.in_set_up  # so it holds only the defender's own secrets
        return self._game.copy()

    def finished_game(self) -> AnyGame:
        assert self.over or self._game.is_given_up  # only then may its secrets be shown
        return self._game

    def set_up_orders(self) -> list[Any]:
        """For the side that sets up first, since they are all its own."""
        assert self.in_set_up
        return [self.read(line) for line in self._game.orders]

    # Saves

    @property
    def is_kept(self) -> bool:
        return self._autosave.is_begun and not self.trouble

    @property
    def trouble(self) -> Trouble | None:
        return self._autosave.trouble

    @property
    def last_save(self) -> Path | None:
        return self._autosave.last

    def autosave(self, even_unbegun: bool = False) -> Path | None:
        """A game that has only been looked at is not saved."""
        self.unsaved = False
        self._autosave.is_begun |= self.is_begun or even_unbegun
        return self._autosave.keep(self._bots.game_to_save) if self._autosave.is_begun else None

    def save(self, path: Path) -> None:
        game_files.save(self._bots.game_to_save, path)
