"""A match as it stood, from its events alone."""

from commandos.engine.events import Event
from commandos.games.match import events
from commandos.games.match.events import ActionKind
from commandos.games.match.scenario import Side
from commandos.games.match.table import POSE, Table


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
        case events.Did(ActionKind.PRIORITY, side):
            clock.priority = Side(side)
        case events.Did(ActionKind.SOUTH, side):
            clock.south = Side(side)
        case events.Did(ActionKind.TIME):
            clock.time_is_up = True
        case events.Did(ActionKind.SCORED, side, _whom, points):
            good, evil = clock.feats
            clock.feats = (good + points, evil) if side == Side.GOOD else (good, evil + points)
        case events.Ended(verdict):
            clock.verdict = verdict
