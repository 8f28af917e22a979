"""A mission in play: the one door through which orders go in and events come out."""

from contextlib import suppress

from attrs import evolve, frozen

from commandos.engine.errors import Refusal
from commandos.engine.events import Event
from commandos.engine.i18n import _
from commandos.games.mission import orders
from commandos.games.mission.dispatch import carry_out, ends_the_moves
from commandos.games.mission.fog.knowledge import SideKnowledge
from commandos.games.mission.fog.last_known import clues
from commandos.games.mission.initial_state import deploy
from commandos.games.mission.notation import Names, read_order
from commandos.games.mission.orders import Order
from commandos.games.mission.queries.nearest_move import move_towards
from commandos.games.mission.recorded_events import SiteChanged, Thwarted
from commandos.games.mission.replay import left_untold
from commandos.games.mission.rules import preconditions, reactions, turn_sequence
from commandos.games.mission.scenario.schema import Scenario, Side, When
from commandos.games.mission.state import Phase, State
from commandos.games.mission.table import Table
from commandos.games.mission.view import View, open_view, sandbox


@frozen
class Snapshot:
    state: State
    memories: dict[Side, SideKnowledge]
    events: int
    orders: int


class Mission:
    def __init__(self, scenario: Scenario, seed: int = 1, state: State | None = None) -> None:
        self.table = Table(scenario, state or deploy(scenario, seed), reactions.resolve_reactions)
        self.orders: list[Order] = []
        self.players: dict[Side, str] = {}
        self.bots: frozenset[Side] = frozenset()
        self.opening: tuple[State, int] | None = None  # as the set-up left it, and how many events that took
        self.memories = {
            side: SideKnowledge.from_the_briefing(side, self.table) for side in Side if scenario.rules.fog and not state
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
        if self.acting is None or self.in_set_up or preconditions.has_a_say(self.table):
            return False
        return self.acting is Side.ANTAGONIST or bool(self.table.scenario.objectives)

    def view(self, side: Side) -> View:
        """The fog lifts with the verdict."""
        return self.memories[side].view(self.table) if self.fog and self.acting else open_view(side, self.table)

    def seat_bots(self, *sides: Side) -> None:
        self.bots = frozenset(sides)
        if Side.ANTAGONIST in sides:
            self._sentry_knowledge()

    def bot_view(self, side: Side) -> View:
        """The sentries' bot sees only what they perceive, even at an open table: or nothing could be hidden from it."""
        if side is Side.PROTAGONIST:
            return self.view(side)
        memory = self._sentry_knowledge()
        view = memory.view(self.table)
        return evolve(view, clues=clues(memory.log, view))

    def _sentry_knowledge(self) -> SideKnowledge:
        """A bot that takes over in mid-game is told what they have noticed so far."""
        if Side.ANTAGONIST not in self.memories:
            state, skipped = self.opening or (self.table.state, len(self.events))
            opening = Table(self.table.scenario, state.copy(), reactions.resolve_reactions)
            memory = self.memories[Side.ANTAGONIST] = SideKnowledge.from_the_briefing(Side.ANTAGONIST, opening)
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
            if self.acting is Side.ANTAGONIST and ends_the_moves(table, order) and self._ends_now(When.AFTER_MOVES):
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
            turn_sequence.check_victory(table, When.AT_ONCE)
        if before.state.clock.phase is Phase.SET_UP and not self.in_set_up:
            self.opening = before.state, before.events
        if table.site != before.state.site and not self.in_set_up:
            self.events.append(SiteChanged(table.site))
        scene = open_view(side, Table(table.scenario, before.state, reactions.resolve_reactions))
        if not self.in_set_up and (untold := left_untold(scene.copy(), self.events[before.events :], table)):
            self.events.append(untold)
        # At an open table only the sentries' bot has a memory, and it has no use for one until the alarm.
        if self.memories and (self.fog or self.in_set_up or any(group.alert for group in table.groups.values())):
            for memory in self.memories.values():
                memory.witness(scene, self.events[before.events :], table)
        self._past = [] if self._is_final(before, side, expected) else [*self._past, before]
        return self.events[before.events :]

    def _ends_now(self, now: When) -> bool:
        turn_sequence.check_victory(self.table, now)
        return self.acting is None

    def _carry_out_under_fog(self, order: orders.FigureOrder, before: Snapshot) -> Table:
        """Only what a side knows may refuse its order; the rest can only interrupt it. Returns what it expected."""
        table = self.table
        view = self.view(table.clock.side)
        carry_out(expected := sandbox(view.copy()), order)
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
        return self.memories[side].has_learnt(then, expected or sandbox(self.view(side)))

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
