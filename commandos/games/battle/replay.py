"""A battle as it stood, from its events alone."""

from commandos.engine.events import Event
from commandos.games.battle import events
from commandos.games.battle.scenario import Side
from commandos.games.battle.table import Table


def retrace(table: Table, event: Event) -> None:
    clock = table.clock
    match event:
        case events.Posed(units, leaders):
            for pose in units:
                unit = table.units[pose.id]
                unit.stands, unit.fate, unit.hits, unit.confused = pose.stands, pose.fate, pose.hits, pose.confused
            for post in leaders:
                leader = table.leaders[post.id]
                leader.at, leader.fate, leader.unit = post.at, post.fate, post.unit
        case events.PhaseBegan(turn, side, phase):
            clock.turn, clock.side, clock.phase = turn, side, phase
        case events.Did(events.ActionKind.SLEW, who, _whom, points):
            table.wilds.bounties += ((Side(who), int(points)),)
        case events.Ended(verdict):
            clock.verdict = verdict
