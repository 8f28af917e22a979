"""The sequence of a round: the protagonist's turn, then the antagonist's."""

from attrs import evolve, frozen

from commandos.engine.errors import Refusal
from commandos.engine.events import Event
from commandos.engine.i18n import _
from commandos.engine.log import Line, Tone
from commandos.games.mission.events import Names
from commandos.games.mission.orders import SetUpOrder, SideOrder, order
from commandos.games.mission.rules import (
    boats,
    bombs,
    captain,
    fleeing,
    frenzy,
    looting,
    melee,
    movement,
    objectives,
    psychology,
    water,
    wounds,
)
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries import patrolling, rehearsal, vigilance
from commandos.games.mission.state import Clock, Ending, Phase, TurnFlags, Verdict
from commandos.games.mission.table import Table
from commandos.games.mission.text import terms


@frozen
class TurnBegan(Event):
    round: int
    side: Side

    def line(self, view: Names) -> Line:
        if self.side is Side.PROTAGONIST:
            return Line(_("Round {round}: the commandos’ turn", round=self.round), Tone.HEADING)
        return Line(_("Round {round}: the sentries’ turn", round=self.round), Tone.HEADING)


@frozen
class GameEnded(Event):
    verdict: Verdict

    def line(self, view: Names) -> Line:
        return Line(f"{terms.winner(self.verdict)}. {terms.ending(view, self.verdict)}", Tone.HEADING)


@order("ready")
@frozen
class Ready(SetUpOrder):
    """The sentries are set up first, and then the commandos."""

    def side(self, table: Table) -> Side:
        return table.clock.side

    def apply(self, table: Table) -> None:
        if table.clock.side is Side.PROTAGONIST:
            begin_game(table)
        else:
            table.state.clock = evolve(table.clock, side=Side.PROTAGONIST)


def begin_game(table: Table) -> None:
    for figure in table.figures.values():
        figure.swimming = table.terrain.is_deep(figure.at)
    rehearsal.draw_up_timetables(table)
    begin_turn(table, 1, Side.PROTAGONIST)


def begin_turn(table: Table, round_number: int, side: Side) -> None:
    table.state.clock = Clock(round_number, side, Phase.MOVE)
    for figure in table.figures.values():
        figure.turn = TurnFlags()
        if figure.side is side:
            figure.come_to_his_turn()
        if side is Side.PROTAGONIST:
            figure.spies_tried = frozenset()
    vigilance.begin_turn(table)
    captain.begin_turn(table)
    table.emit(TurnBegan(round_number, side))
    if psychology.routs(table, side):
        end_game(table, Verdict(side.other, Ending.ROUT))
        return
    wounds.recover(table, side)
    table.settle()
    if side is Side.ANTAGONIST:
        bombs.recognise(table)
        _settle_any_news(table)
    aware = [figure for figure in table.force(side) if table.takes_orders(figure)]
    frenzy.begin_turn(table, aware)
    for step in (
        fleeing.rally,
        psychology.roll_stupidity,
        water.hold_breath,
        looting.finish_buckling,
        psychology.feel_terror,
        bombs.roll_bomb_panic,
    ):
        for figure in aware:
            if figure.in_play:
                step(table, figure)
        _settle_any_news(table)
    for figure in table.force(side):
        figure.turn.threatened = movement.is_threatened(table, figure)
    if side is Side.ANTAGONIST:
        patrolling.patrol(table)


def _settle_any_news(table: Table) -> None:
    """For steps that change nothing in sight without an event. Most turns they have none, and looking round is slow."""
    if table.unanswered:
        table.settle()


@order("end")
@frozen
class End(SideOrder):
    def apply(self, table: Table) -> None:
        frenzy.make_forced_charges(table)
        melee.fight_all(table)
        table.settle()
        for figure in table.engaged():
            if figure.side is table.clock.side:
                psychology.stand_alone(table, figure)
        melee.remember_opponents(table)
        _settle_any_news(table)
        if table.clock.side is Side.PROTAGONIST:
            begin_turn(table, table.clock.round, Side.ANTAGONIST)
            return
        for step in (bombs.defuse, boats.drift, vigilance.decay, bombs.burn_fuses):
            step(table)
            table.settle()
        if verdict := objectives.verdict(table):
            end_game(table, verdict)
        else:
            begin_turn(table, table.clock.round + 1, Side.PROTAGONIST)


@order("quit")
@frozen
class Quit(SideOrder):
    def check(self, table: Table) -> None:
        if not psychology.must_test_rout(table, table.clock.side):
            raise Refusal(_("Only a side that must take rout tests may quit."))

    def apply(self, table: Table) -> None:
        end_game(table, Verdict(table.clock.side.other, Ending.ROUT))


def end_game(table: Table, verdict: Verdict) -> None:
    table.state.clock = evolve(table.clock, verdict=verdict)
    table.emit(GameEnded(verdict))
