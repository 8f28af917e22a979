"""A mission in play."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, Self

import cattrs
from attrs import evolve

from commandos.engine import kinds
from commandos.engine.dice import Dice
from commandos.engine.errors import Refusal
from commandos.engine.events import Event, narrate
from commandos.engine.game import Game
from commandos.engine.i18n import N_, _, labelled
from commandos.engine.log import Line
from commandos.engine.parsing import Words
from commandos.games.mission import dispatch, references, rolls, saving
from commandos.games.mission.challenge import Challenge, is_for_the_defence
from commandos.games.mission.dispatch import carry_out, ends_the_moves
from commandos.games.mission.duel import Duel
from commandos.games.mission.events import action
from commandos.games.mission.fog.events import Thwarted
from commandos.games.mission.fog.knowledge import SideKnowledge
from commandos.games.mission.fog.last_known import clues, vantages
from commandos.games.mission.fog.witness import witness
from commandos.games.mission.initial_state import deploy
from commandos.games.mission.intentions import Intentions
from commandos.games.mission.notation import read_order
from commandos.games.mission.orders import FigureOrder, Order
from commandos.games.mission.queries.nearest_move import move_towards
from commandos.games.mission.report import facts
from commandos.games.mission.rewinds import Rewinds, allowance
from commandos.games.mission.rules import captain, objectives, preconditions, reactions, turn_sequence
from commandos.games.mission.rules.frenzy import Yes
from commandos.games.mission.rules.movement import Move
from commandos.games.mission.rules.secret_target import Choose
from commandos.games.mission.rules.set_up import Place, Regroup, Reset
from commandos.games.mission.rules.shop import Buy
from commandos.games.mission.rules.turn_sequence import End, Ready
from commandos.games.mission.scenario.schema import Level, Scenario, Side, When
from commandos.games.mission.score import Score, score
from commandos.games.mission.state import Phase, State
from commandos.games.mission.table import Table
from commandos.games.mission.text import terms
from commandos.games.mission.tutorial import current_lesson
from commandos.games.mission.view import View, open_view, sandbox
from commandos.storage.pictures import Picture

LONGEST_GAME = 60  # rounds, for bots at a mission with no limit


class Mission(Game[Scenario, State, Order, Side]):
    KIND, DICE, SCENARIO, STATE, SIDES = (
        kinds.MISSION,
        rolls.BY_NAME,
        Scenario,
        State,
        (Side.PROTAGONIST, Side.ANTAGONIST),
    )
    ACTIONS, ENDINGS, TITLE = action, terms.ENDINGS, N_("{name}, round {turn}")

    def __init__(self, scenario: Scenario, seed: int = 1, state: State | None = None) -> None:
        super().__init__(scenario, seed, state)
        self._table = Table(scenario, self.state, reactions.resolve_reactions)
        self.level = Level.VETERAN  # of the commandos' bot, and for the number of rewinds
        self.rewinds = Rewinds()  # no undo gives one back
        self.last_played: dict[Side, int] = {}  # the latest round in which each side has given an order of its own
        self.opening: tuple[State, int] | None = None  # as the set-up left it, and how many events that took
        self.duel: Duel | None = None
        self.challenge: Challenge | None = None
        self.intentions = Intentions()
        self.memories = {
            side: SideKnowledge.from_the_briefing(side, self.table) for side in Side if self.fog and not state
        }

    @property
    def table(self) -> Table:
        self._table.state, self._table.events = self.state, self.events
        return self._table

    def _open(self, dice: Dice) -> State:
        return deploy(self.scenario, dice)

    @property
    def acting(self) -> Side | None:
        return None if self.state.clock.verdict else self.state.clock.side

    @property
    def winner(self) -> Side | None:
        return self.state.clock.verdict.winner if self.state.clock.verdict else None

    @property
    def ending(self) -> str | None:
        return self.state.clock.verdict.ending if self.state.clock.verdict else None

    @property
    def turn(self) -> int:
        return self.state.clock.round

    @property
    def fog(self) -> bool:
        return self.scenario.rules.fog

    @property
    def in_set_up(self) -> bool:
        return self.state.clock.phase is Phase.SET_UP

    @property
    def automatic_order(self) -> Order | None:
        """A sandbox's rounds do not run on by themselves, or they would for ever."""
        if (
            self.acting is None
            or self.in_set_up
            or preconditions.has_a_say(self.table)
            or captain.has_a_say(self.table)
            or self._is_called_for_secrecy
        ):
            return None
        return End() if self.acting is Side.ANTAGONIST or self.scenario.objectives else None

    @property
    def _is_called_for_secrecy(self) -> bool:
        """Under fog the captain's player has every turn, or a turn that played itself would tell that he has no order left."""
        return self.fog and self.scenario.rules.captain and not self.bots and self.acting is Side.ANTAGONIST

    @property
    def is_given_up(self) -> bool:
        return len(self.bots) == len(Side) and self.turn > (self.scenario.rounds or LONGEST_GAME)

    @property
    def taste(self) -> int:
        """What makes the commandos' bot play each game differently. It tells nothing of the dice to come."""
        return zlib.crc32(str(self.state.dice.seed).encode()) % 1000

    def bot_options(self, side: Side) -> dict[str, Any]:
        return {"level": self.level, "taste": self.taste}

    def settle_defaults(self) -> None:
        """A defence that does not meet its duties stays in the set-up."""
        with suppress(Refusal):
            while self.acting and (self.in_set_up or self.state.clock.to_restrain):
                self.apply(Ready() if self.in_set_up else Yes())

    # What each side knows

    def view(self, side: Side) -> View:
        """The fog lifts with the verdict."""
        return self.memories[side].view(self.table) if self.fog and self.acting else open_view(side, self.table)

    def screen_view(self, side: Side) -> View:
        """Two players at an open table both see the screen, so it knows no more of a secret target than the sentries do."""
        if self.fog or self.bots:
            return self.view(side)
        return evolve(self.view(Side.ANTAGONIST), side=side)

    def log(self, side: Side) -> list[Event]:
        return self.memories[side].log if self.fog else self.events

    def from_the_opening(self) -> tuple[View, list[Event]]:
        state, skipped = self.opening or (self.state, len(self.events))
        return open_view(Side.PROTAGONIST, Mission(self.scenario, state=state).table), self.events[skipped:]

    @property
    def usual_bots(self) -> frozenset[Side]:
        """A guided mission is for one player, and so is a challenge."""
        return frozenset([Side.ANTAGONIST] if self.scenario.lessons or self.challenge else [])

    def seat_bots(self, *sides: Side) -> None:
        super().seat_bots(*sides)
        if Side.ANTAGONIST in sides:
            self._sentry_knowledge()

    def bot_view(self, side: Side) -> View:
        """The sentries' bot sees only what they perceive, even at an open table: or nothing could be hidden from it.

        Only its captain sees an open table as a player does, since the commandos have a turn to answer his order.
        """
        if side is Side.PROTAGONIST:
            return self.view(side)
        memory = self._sentry_knowledge()
        view = memory.view(self.table)
        return evolve(
            view,
            clues=clues(memory.log, view),
            vantages=vantages(memory.log, view),
            for_the_captain=self.view(side) if not self.fog and captain.has_a_say(self.table) else None,
            in_a_lesson=self._is_teaching_the_commandos,
        )

    @property
    def _is_teaching_the_commandos(self) -> bool:
        pupil = Side.PROTAGONIST
        is_guided = bool(self.scenario.lessons) and pupil not in self.bots
        return is_guided and current_lesson(self.view(pupil), self.log(pupil)) is not None

    def _sentry_knowledge(self) -> SideKnowledge:
        """A bot that takes over in mid-game is told what they have noticed so far."""
        if Side.ANTAGONIST not in self.memories:
            state, skipped = self.opening or (self.state, len(self.events))
            opening = Table(self.scenario, state.copy(), reactions.resolve_reactions)
            memory = self.memories[Side.ANTAGONIST] = SideKnowledge.from_the_briefing(Side.ANTAGONIST, opening)
            witness(memory, opening, self.events[skipped:], self.table)
        return self.memories[Side.ANTAGONIST]

    @property
    def title(self) -> str:
        kind = _("Challenge") if self.challenge else _("Match") if self.duel else ""
        return labelled(kind, super().title) if kind else super().title

    def side_name(self, side: Side) -> str:
        return _(terms.SIDES[side])

    def narrator(self) -> Callable[[Event], Line | None]:
        return partial(narrate, view=open_view(Side.PROTAGONIST, self.table))

    def _facts(self) -> dict[str, Any]:
        return facts(open_view(Side.PROTAGONIST, self.table)) | self.result()

    def score(self, side: Side) -> Score | None:
        return None if self.acting else score(self.table, self.events, side, self.rewinds)

    def result(self) -> dict[str, Any]:
        scores = {side: each for side in Side if (each := self.score(side))}
        return {
            "scores": {side: each.total for side, each in scores.items()} or None,
            "badges": [badge for each in scores.values() for badge in each.badges],
        }

    # Orders

    def candidates(self) -> Iterator[Order]:
        """From what the side knows. In the set-up, an order of the first turn would skip the rest of it."""
        if self.acting:
            yield from dispatch.candidates(sandbox(self.view(self.acting)))
        if self.in_set_up and (self.acting is Side.PROTAGONIST or not self.fog):
            (begun := self.copy()).settle_defaults()
            yield from () if begun.in_set_up else begun.candidates()

    def _read(self, words: Words) -> Order:
        return read_order(words, self.table)

    def _carry_out(self, order: Order, before: Self) -> bool:
        table, side, expected = self.table, self.state.clock.side, None
        if self.challenge and is_for_the_defence(order, table):
            raise Refusal(_("The defence of a challenge cannot be changed. Remove this order."))
        if side is Side.ANTAGONIST and ends_the_moves(table, order):
            self._check_victory(When.AFTER_MOVES)
        if self.acting is None:
            pass  # the game is over before this order can be carried out
        elif self.fog and isinstance(order, FigureOrder | captain.CaptainOrder) and not self.in_set_up:
            expected = self._carry_out_under_fog(order, before)
        else:
            placing = self.fog and side is Side.ANTAGONIST and isinstance(order, Place | Regroup | Buy)
            with table.recording(), table.not_knowing(each.id for each in self.scenario.commandos if placing):
                carry_out(table, order)
        if not self.in_set_up:
            self._check_victory(When.AT_ONCE)
            self.opening = self.opening or (before.state, len(before.events))
            self._note_who_played(order, before)
        # At an open table only the sentries' bot has a memory, and it has no use for one until the alarm.
        if self.fog or self.in_set_up or any(group.alert for group in table.groups.values()):
            for memory in self.memories.values():
                witness(memory, before.table, self.events[len(before.events) :], table)
        if isinstance(order, Choose):  # or the other player could take it back, and nobody would see that he had
            return False
        if not self.fog:
            return not self._has_rolled(before)
        if self.in_set_up or self.acting is not side:
            return self.acting is side and not self._has_rolled(before)
        return not self.memories[side].has_learnt(before.memories[side], expected or sandbox(self.view(side)))

    def _note_who_played(self, order: Order, before: Self) -> None:
        self.rewinds = self.rewinds.seated(self.bots)
        side = Side.PROTAGONIST if before.in_set_up else before.state.clock.side
        if self.last_played.get(side) != before.turn and order not in (Ready(), before.automatic_order):
            self.last_played = self.last_played | {side: before.turn}

    def _check_victory(self, now: When) -> None:
        if self.acting and (verdict := objectives.decided(self.table, now)):
            with self.table.recording():
                turn_sequence.end_game(self.table, verdict)

    def apply_for_a_bot(self, order: Order) -> None:
        """At an open table, someone whom the sentries' bot cannot see may be in its way.

        A bot that takes over a defence which misses its duties plays the mission's own instead.
        """
        try:
            self.apply(order)
        except Refusal:
            with suppress(Refusal):
                if isinstance(order, Move):
                    self.apply(self._as_far_as_he_can(order))
                elif isinstance(order, Ready):
                    self.apply(Reset())
                    self.apply(order)

    def _as_far_as_he_can(self, move: Move) -> Move:
        table = self.table
        return move_towards(table, table.figures[move.figure], move.gait, table.ground.locate(move.to))

    def _carry_out_under_fog(self, order: FigureOrder | captain.CaptainOrder, before: Self) -> Table:
        """Only what a side knows may refuse its order; the rest can only interrupt it. Returns what it expected."""
        table, view = self.table, self.view(self.state.clock.side)
        carry_out(expected := sandbox(view.copy()), order)
        with table.not_knowing(table.figures.keys() - view.figures.keys()):
            try:
                with table.recording():
                    carry_out(table, order)
            except Refusal:
                self._restore(before)
                with suppress(Refusal), table.recording():
                    if isinstance(order, Move):
                        carry_out(table, self._as_far_as_he_can(order))
                if isinstance(order, FigureOrder):
                    table.log(Thwarted(order.figure))
        return expected

    def restarted(self, seed: int, scenario: Scenario | None = None) -> Self:
        game = super().restarted(seed, scenario)
        game.level, game.duel = self.level, self.duel
        if self.challenge and scenario is None:
            game.take_up(self.challenge)
        return game

    def take_up(self, challenge: Challenge) -> None:
        """Before any order. Its defence becomes the mission's own, so no undo and no rewind reaches it."""
        self.seat_bots(*self.bots, Side.ANTAGONIST)
        for line in challenge.defence:
            self.apply(self.read(line))
        self._forget_the_past()
        self.orders, self.events, self.challenge, self.state.defence_changed = [], [], challenge, False

    def copy(self) -> Self:
        twin = super().copy()
        twin._table = Table(self.scenario, twin.state, reactions.resolve_reactions)
        twin.memories = {side: memory.copy() for side, memory in self.memories.items()}
        return twin

    def _restore(self, earlier: Self) -> None:
        super()._restore(earlier)
        self.memories = {side: memory.copy() for side, memory in earlier.memories.items()}
        self.opening, self.last_played = earlier.opening, earlier.last_played
        self.table.unanswered.clear()

    # Rewinds

    @property
    def rewinds_left(self) -> int | None:
        """None if there is no limit: between two players, in a guided mission, and in practice."""
        allowed = allowance(self.scenario, self.level)
        if allowed is None or self.is_practice or not self.rewinds.seated(self.bots).charged:
            return None
        return allowed - self.rewinds.taken

    @property
    def is_practice(self) -> bool:
        allowed = allowance(self.scenario, self.level)
        return allowed is not None and self.rewinds.taken > allowed

    def check_may_rewind(self) -> None:
        if self.rewinds_left == 0:
            raise Refusal(_("You have no rewind left in this game."))

    def rewind(self, round_number: int, side: Side) -> None:
        """Back to the start of that turn, with the same dice to come."""
        self.check_may_rewind()
        self._go_back(round_number, side)

    def played_from(self, round_number: int) -> Self:
        """Another game, from the start of that round. It takes a rewind, and is practice if none was left."""
        game = self.copy()
        game.duel = None
        game._go_back(round_number, Side.PROTAGONIST)
        return game

    def _go_back(self, round_number: int, side: Side) -> None:
        """A turn that ended the game as it began gives way to the side's turn before."""
        start, turn = self, None
        for game in self._played_again():
            if game.in_set_up:  # a typed move may end the set-up, so the first turn is begun afresh
                start, turn = game.copy(), (1, Side.PROTAGONIST)
            elif game.acting is side and game.turn <= round_number and (game.turn, side) != turn:
                start, turn = game.copy(), (game.turn, side)
        self._restore(start)
        while self.in_set_up:
            self.apply(Ready())
        self._forget_the_past()
        self.intentions = Intentions()
        self.rewinds = self.rewinds.seated(self.bots).with_one_more()

    def _before_any_order(self) -> Self:
        """In a campaign, some come with what they stole in earlier missions."""
        game, begun = super()._before_any_order(), self.opening[0] if self.opening else self.state
        for name in game.state.figures.keys() & begun.figures.keys():
            game.state.figures[name].loot = begun.figures[name].loot
        return game

    # Saves

    @classmethod
    def converter(cls) -> cattrs.Converter:
        return saving.converter()

    @property
    def pictures(self) -> list[Picture]:
        return self.scenario.pictures

    def _saved_scenario(self) -> Scenario:
        return saving.self_contained(self.scenario)

    def unstructure(self) -> dict[str, Any]:
        plain = self.converter().unstructure
        return super().unstructure() | {
            "level": self.level.value,
            "opening": plain(self.opening, tuple[State, int] | None),
            "memories": plain(self.memories, dict[Side, SideKnowledge]),
            **({"duel": plain(self.duel)} if self.duel else {}),
            **({"challenge": plain(self.challenge)} if self.challenge else {}),
            **({"intentions": plain(self.intentions)} if self.intentions != Intentions() else {}),
            "rewinds": plain(self.rewinds),
            "last_played": plain(self.last_played, dict[Side, int]),
        }

    def _load(self, data: dict[str, Any]) -> None:
        super()._load(data)
        read = self.converter().structure
        self.level = Level(data.get("level", self.level))
        self.opening = read(data["opening"], tuple[State, int]) if data["opening"] else None
        self.memories = read(data["memories"], dict[Side, SideKnowledge])
        self.duel = read(data["duel"], Duel) if "duel" in data else None
        self.challenge = read(data["challenge"], Challenge) if "challenge" in data else None
        self.intentions = read(data.get("intentions", {}), Intentions)
        self.rewinds = read(data.get("rewinds", {}), Rewinds)
        self.last_played = read(data.get("last_played", {}), dict[Side, int])

    def _check_ids(self) -> None:
        opening = self.opening[0] if self.opening else self.state
        references.check(self.scenario, self.state, opening, self.events, self.memories.values())
        references.check_intentions(self.scenario, self.state, self.intentions)
