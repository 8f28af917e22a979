"""A mission in play: the one door through which orders go in and events come out."""

from contextlib import suppress

from attrs import evolve, frozen

from commandos.core.errors import Refusal
from commandos.core.game import Event
from commandos.core.language import _
from commandos.mission import orders
from commandos.mission.chronicle import SiteChanged, Thwarted
from commandos.mission.clues import clues
from commandos.mission.deployment import deploy
from commandos.mission.dispatch import carry_out, ends_the_moves
from commandos.mission.fog import Memory
from commandos.mission.notation import Names, read_order
from commandos.mission.orders import Order
from commandos.mission.pointing import move_towards
from commandos.mission.retrace import left_untold
from commandos.mission.rules import phases, reactions, rounds
from commandos.mission.scenario import Scenario, Side, When
from commandos.mission.state import Phase, State
from commandos.mission.table import Table
from commandos.mission.view import View, open_view, table_of


@frozen
class Snapshot:
    state: State
    memories: dict[Side, Memory]
    events: int
    orders: int


class Mission:
    def __init__(self, scenario: Scenario, seed: int = 1, state: State | None = None) -> None:
        self.table = Table(scenario, state or deploy(scenario, seed), reactions.settle)
        self.orders: list[Order] = []
        self.players: dict[Side, str] = {}
        self.bots: frozenset[Side] = frozenset()
        self.opening: tuple[State, int] | None = None  # as the set-up left it, and how many events that took
        self.memories = {
            side: Memory.from_the_briefing(side, self.table) for side in Side if scenario.rules.fog and not state
        }
        self._past: list[Snapshot] = []

    @property
    def events(self) -> list[Event]:
        """The referee's record."""
        return self.table.events

    @property
    def acting(self) -> Side | None:
        return None if self.table.clock.verdict else self.table.clock.side

    @property
    def winner(self) -> Side | None:
        return self.table.clock.verdict.winner if self.table.clock.verdict else None

    @property
    def fog(self) -> bool:
        return self.table.scenario.rules.fog

    @property
    def in_set_up(self) -> bool:
        return self.table.clock.phase is Phase.SET_UP

    @property
    def plays_itself(self) -> bool:
        """Whether nobody has anything to decide in this turn. A sandbox's rounds would otherwise run on for ever."""
        if self.acting is None or self.in_set_up or phases.has_a_say(self.table):
            return False
        return self.acting is Side.ANTAGONIST or bool(self.table.scenario.objectives)

    def view(self, side: Side) -> View:
        """The fog lifts with the verdict."""
        return self.memories[side].view(self.table) if self.fog and self.acting else open_view(side, self.table)

    def seat_bots(self, *sides: Side) -> None:
        self.bots = frozenset(sides)
        if Side.ANTAGONIST in sides:
            self._blind_the_sentries()

    def bot_view(self, side: Side) -> View:
        """The sentries' bot sees only what they perceive, even at an open table: or nothing could be hidden from it."""
        if side is Side.PROTAGONIST:
            return self.view(side)
        memory = self._blind_the_sentries()
        view = memory.view(self.table)
        return evolve(view, clues=clues(memory.log, view))

    def _blind_the_sentries(self) -> Memory:
        """A bot that takes over in mid-game is told what they have noticed so far."""
        if Side.ANTAGONIST not in self.memories:
            state, skipped = self.opening or (self.table.state, len(self.events))
            opening = Table(self.table.scenario, state.copy(), reactions.settle)
            memory = self.memories[Side.ANTAGONIST] = Memory.from_the_briefing(Side.ANTAGONIST, opening)
            memory.witness(open_view(Side.ANTAGONIST, opening), self.events[skipped:], self.table)
        return self.memories[Side.ANTAGONIST]

    def log(self, side: Side) -> list[Event]:
        """What this side knows to have happened."""
        return self.memories[side].log if self.fog else self.events

    def read(self, line: str) -> Order:
        return read_order(line, Names.on(self.table))

    def apply(self, order: Order) -> list[Event]:
        table, side = self.table, self.table.clock.side
        before = Snapshot(
            table.state.copy(),
            {each: memory.copy() for each, memory in self.memories.items()},
            len(self.events),
            len(self.orders),
        )
        expected = None
        try:
            if self.acting is Side.ANTAGONIST and ends_the_moves(table, order) and self._falls(When.AFTER_MOVES):
                pass  # the game is over before this order can be carried out
            elif self.fog and isinstance(order, orders.FigureOrder) and not self.in_set_up and self.acting:
                expected = self._carry_out_under_fog(order, before)
            else:
                if (
                    self.fog
                    and isinstance(order, orders.Place | orders.Regroup | orders.Buy)
                    and side is Side.ANTAGONIST
                ):
                    table.unseen = frozenset(commando.id for commando in table.scenario.commandos)  # not yet deployed
                carry_out(table, order)
        except Refusal:
            self._restore(before)  # rules check before they act, but a first order has ended the set-up by then
            raise
        finally:
            table.unseen = frozenset()
        self.orders.append(order)
        if not self.in_set_up:
            rounds.judge(table, When.AT_ONCE)
        if before.state.clock.phase is Phase.SET_UP and not self.in_set_up:
            self.opening = before.state, before.events
        if table.site != before.state.site and not self.in_set_up:
            self.events.append(SiteChanged(table.site))
        scene = open_view(side, Table(table.scenario, before.state, reactions.settle))
        if not self.in_set_up and (untold := left_untold(scene.copy(), self.events[before.events :], table)):
            self.events.append(untold)
        # At an open table only the sentries' bot has a memory, and it has no use for one until the alarm.
        if self.memories and (self.fog or self.in_set_up or any(group.alert for group in table.groups.values())):
            for memory in self.memories.values():
                memory.witness(scene, self.events[before.events :], table)
        self._past = [] if self._is_final(before, side, expected) else [*self._past, before]
        return self.events[before.events :]

    def _falls(self, now: When) -> bool:
        rounds.judge(self.table, now)
        return self.acting is None

    def _carry_out_under_fog(self, order: orders.FigureOrder, before: Snapshot) -> Table:
        """Only what a side knows may refuse its order; the rest can only interrupt it. Returns what it expected."""
        table = self.table
        view = self.view(table.clock.side)
        carry_out(expected := table_of(view.copy()), order)
        table.unseen = frozenset(table.figures) - view.figures.keys()
        try:
            carry_out(table, order)
        except Refusal:
            self._restore(before)
            with suppress(Refusal):
                if isinstance(order, orders.Move):
                    carry_out(
                        table,
                        move_towards(table, table.figures[order.figure], order.gait, table.ground.locate(order.to)),
                    )
            table.events.append(Thwarted(order.figure))
        return expected

    def _is_final(self, before: Snapshot, side: Side, expected: Table | None) -> bool:
        """A die or a discovery cannot be taken back. Under fog, only one that the side knows of counts."""
        if self.acting is None or (self.fog and self.acting is not side):
            return True
        if not self.fog or self.in_set_up:
            return self.table.dice.counts != before.state.dice.counts
        then = before.memories[side]
        return self.memories[side].has_learnt(then, expected or table_of(self.view(side)))

    def _restore(self, snapshot: Snapshot) -> None:
        if self.table.state != snapshot.state:
            self.table.state = snapshot.state.copy()
        self.memories = {side: memory.copy() for side, memory in snapshot.memories.items()}
        del self.events[snapshot.events :], self.orders[snapshot.orders :]
        self.table.unanswered.clear()

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    def undo(self) -> None:
        if not self._past:
            raise Refusal(_("Nothing can be taken back beyond the last die or discovery."))
        self._restore(self._past.pop())
        self.opening = None if self.in_set_up else self.opening

    def settle_defaults(self) -> None:
        """End a set-up that is still open, and give the usual answer to any question."""
        while self.acting and (self.in_set_up or self.table.clock.to_restrain):
            self.apply(orders.Ready() if self.in_set_up else orders.Yes())
