"""A match as it stood, from its events alone."""

from commandos.core.game import Event
from commandos.tournament import events
from commandos.tournament.events import Deed
from commandos.tournament.scenario import Side
from commandos.tournament.table import POSE, Table


def retrace(table: Table, event: Event) -> None:
    clock = table.clock
    match event:
        case events.Posed(poses):
            for pose in poses:
                for name in POSE:
                    setattr(table.figures[pose.id], name, getattr(pose, name))
        case events.Laid(tokens):
            table.state.tokens = tokens
        case events.PhaseBegan(turn, phase):
            clock.turn, clock.phase = turn, phase
        case events.Did(Deed.PRIORITY, side):
            clock.priority = Side(side)
        case events.Did(Deed.SOUTH, side):
            clock.south = Side(side)
        case events.Did(Deed.TIME):
            clock.time_is_up = True
        case events.Did(Deed.SCORED, side, _whom, points):
            good, evil = clock.feats
            clock.feats = (good + points, evil) if side == Side.GOOD else (good, evil + points)
        case events.Ended(verdict):
            clock.verdict = verdict
