"""The sequence of a round: the protagonist's turn, then the antagonist's."""

from attrs import evolve

from commandos.core.errors import Refusal
from commandos.core.language import _
from commandos.mission.events import GameEnded, TurnBegan
from commandos.mission.rules import (
    boats,
    bombs,
    corpses,
    fights,
    flight,
    frenzy,
    movement,
    objectives,
    patrol,
    psychology,
    vigilance,
    water,
    wounds,
)
from commandos.mission.scenario import Side, When
from commandos.mission.state import Clock, Deeds, Ending, Phase, Verdict
from commandos.mission.table import Table


def begin_game(table: Table) -> None:
    for figure in table.figures.values():
        figure.swimming = table.terrain.is_deep(figure.at)
    begin_turn(table, 1, Side.PROTAGONIST)


def begin_turn(table: Table, round_number: int, side: Side) -> None:
    table.state.clock = Clock(round_number, side, Phase.MOVE)
    for figure in table.figures.values():
        figure.turn = Deeds()
        if figure.side is side:
            figure.come_to_his_turn()
        if side is Side.PROTAGONIST:
            figure.spies_tried = frozenset()
    for group in table.groups.values():
        group.just_woken, group.may_shout = False, True
    table.emit(TurnBegan(round_number, side))
    if psychology.routs(table, side):
        _end_game(table, Verdict(side.other, Ending.ROUT))
        return
    wounds.recover(table, side)
    table.settle()
    if side is Side.ANTAGONIST:
        bombs.recognise(table)
        _settle_any_news(table)
    aware = [figure for figure in table.force(side) if table.is_aware(figure)]
    frenzy.stir(table, aware)
    for step in (
        flight.rally,
        psychology.gather_wits,
        water.hold_breath,
        corpses.finish_buckling,
        psychology.feel_terror,
        bombs.keep_nerve,
    ):
        for figure in aware:
            if figure.in_play:
                step(table, figure)
        _settle_any_news(table)
    for figure in table.force(side):
        figure.turn.threatened = movement.is_threatened(table, figure)
    if side is Side.ANTAGONIST:
        patrol.patrol(table)


def _settle_any_news(table: Table) -> None:
    """For steps that change nothing in sight without an event. Most turns they have none, and looking round is slow."""
    if table.unanswered:
        table.settle()


def end_turn(table: Table) -> None:
    frenzy.compel(table)
    fights.fight_all(table)
    table.settle()
    for figure in table.engaged():
        if figure.side is table.clock.side:
            psychology.stand_alone(table, figure)
    fights.remember_opponents(table)
    _settle_any_news(table)
    if table.clock.side is Side.PROTAGONIST:
        begin_turn(table, table.clock.round, Side.ANTAGONIST)
        return
    for step in (bombs.defuse, boats.drift, vigilance.decay, bombs.burn_fuses):
        step(table)
        table.settle()
    if verdict := objectives.verdict(table):
        _end_game(table, verdict)
    else:
        begin_turn(table, table.clock.round + 1, Side.PROTAGONIST)


def judge(table: Table, now: When) -> None:
    """Within a round, for the conditions that do not wait for its end."""
    if not table.clock.verdict and (verdict := objectives.decided(table, now)):
        _end_game(table, verdict)


def check_quit(table: Table) -> None:
    if not psychology.must_test_rout(table, table.clock.side):
        raise Refusal(_("Only a side that must take rout tests may quit."))


def quit_the_field(table: Table) -> None:
    check_quit(table)
    _end_game(table, Verdict(table.clock.side.other, Ending.ROUT))


def _end_game(table: Table, verdict: Verdict) -> None:
    table.state.clock = evolve(table.clock, verdict=verdict)
    table.emit(GameEnded(verdict))
