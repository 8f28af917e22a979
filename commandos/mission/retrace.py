"""Brings a view forward by one event, so that what has already been ruled can be shown happening."""

from attrs import evolve

from commandos.core.game import Event
from commandos.mission import events
from commandos.mission.state import Bomb, BombState, Clock, Phase
from commandos.mission.view import View


def retrace(view: View, event: Event, fraction: float = 1.0) -> View:
    """The view after an event, or part-way through a move. Its figures, groups and bombs are changed in place."""
    match event:
        case events.Moved(strides):
            for stride in strides:
                figure = view.figures[stride.figure]
                figure.at, figure.facing = stride.at(fraction), stride.facing_at(fraction)
        case events.TurnedToNoise(facings=facings):
            for name, facing in facings:
                view.figures[name].facing = facing
        case events.NoticeRolled(attacker, victim, True):
            view.figures[victim].facing = view.figures[victim].at.bearing(view.figures[attacker].at)
        case events.PostureChanged(name, prone):
            view.figures[name].prone = prone
        case events.Injured(name, condition) | events.Recovered(name, condition):
            view.figures[name].condition = condition
        case events.Left(name, zone):
            view.figures[name].left_by = zone
        case events.AlarmChanged(group, state=state, alarm=alarm):
            view.groups[group] = evolve(view.groups[group], state=state, alarm=alarm)
        case events.BombPlanted(_name, at, set_for):
            view.bombs.append(Bomb(at, set_for, ()))
        case events.DefusingTried(_name, bomb, True):
            view.bombs[bomb].state = BombState.DEFUSED
        case events.BombExploded(bomb):
            view.bombs[bomb].state = BombState.EXPLODED
        case events.Breached(breach):
            return evolve(view, site=evolve(view.site, breaches=(*view.site.breaches, breach)))
        case events.TurnBegan(round_number, side):
            return evolve(view, clock=Clock(round_number, side, Phase.MOVE))
    return view
