"""The sequence of a round: the protagonist's turn, then the antagonist's."""

from attrs import evolve

from commandos.mission.events import GameEnded, TurnBegan
from commandos.mission.rules import bombs, fights, movement, objectives, patrol, vigilance, wounds
from commandos.mission.scenario import Side
from commandos.mission.state import Clock, Deeds, Phase
from commandos.mission.table import Table


def begin_turn(table: Table, round_number: int, side: Side) -> None:
    table.state.clock = Clock(round_number, side, Phase.MOVE)
    for figure in table.figures.values():
        figure.turn = Deeds()
    for group in table.groups.values():
        group.just_woken, group.may_shout = False, True
    table.emit(TurnBegan(round_number, side))
    wounds.recover(table, side)
    table.settle()
    if side is Side.ANTAGONIST:
        bombs.recognise(table)
        table.settle()
    for figure in table.force(side):
        figure.turn.threatened = movement.is_threatened(table, figure)
    if side is Side.ANTAGONIST:
        patrol.patrol(table)


def end_turn(table: Table) -> None:
    fights.fight_all(table)
    table.settle()
    if table.clock.side is Side.PROTAGONIST:
        begin_turn(table, table.clock.round, Side.ANTAGONIST)
        return
    bombs.defuse(table)
    vigilance.decay(table)
    bombs.burn_fuses(table)
    if verdict := objectives.verdict(table):
        table.state.clock = evolve(table.clock, verdict=verdict)
        table.emit(GameEnded(verdict))
    else:
        begin_turn(table, table.clock.round + 1, Side.PROTAGONIST)
