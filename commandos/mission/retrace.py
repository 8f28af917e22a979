"""Brings a view forward by one event, so that what has already been ruled can be shown happening."""

from typing import Any

from attrs import evolve

from commandos.core.game import Event
from commandos.geometry.plane import Point
from commandos.mission import events
from commandos.mission.events import Deed
from commandos.mission.state import BY_THE_EDGE, Bomb, BombState, Clock, Phase
from commandos.mission.view import View

_CHANGES: dict[Deed, dict[str, Any]] = {
    Deed.HID: {"hidden": True},
    Deed.REVEALED: {"hidden": False, "turns_under": None},
    Deed.DRESSED_UP: {"disguised": True},
    Deed.SWAM: {"swimming": True},
    Deed.WADED_OUT: {"swimming": False},
    Deed.SANK: {"sunk": True},
    Deed.FLED: {"fleeing": True, "prone": False},
    Deed.RALLIED: {"fleeing": False},
    Deed.FLED_THE_TABLE: {"left_by": BY_THE_EDGE},
}


def _with_site(view: View, **changes: Any) -> View:
    return evolve(view, site=evolve(view.site, **changes))


def retrace(view: View, event: Event, fraction: float = 1.0) -> View:
    """The view after an event, or part-way through a move. Its figures, groups and bombs are changed in place."""
    match event:
        case events.Moved(strides, _gait, boat):
            before = view.figures[strides[0].figure].at
            for stride in strides:
                figure = view.figures[stride.figure]
                figure.at, figure.facing = stride.at(fraction), stride.facing_at(fraction)
            now = strides[0].at(fraction)
            boats = (
                evolve(b, at=Point(b.at.x + now.x - before.x, b.at.y + now.y - before.y)) if b.id == boat else b
                for b in view.site.boats
            )
            return _with_site(view, boats=tuple(boats)) if boat else view
        case events.DoorHandled(_name, piece, how):
            return _with_site(
                view, opened=view.site.opened - {piece} if how is events.Handling.SHUT else view.site.opened | {piece}
            )
        case events.TrapSprung(at=at):
            return _with_site(view, traps=tuple(trap for trap in view.site.traps if trap != at))
        case events.Did(name, deed) if deed in _CHANGES:
            view.figures[name] = evolve(view.figures[name], **_CHANGES[deed])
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
        case events.Breached(breaches):
            return _with_site(view, breaches=view.site.breaches + breaches)
        case events.TurnBegan(round_number, side):
            return evolve(view, clock=Clock(round_number, side, Phase.MOVE))
    return view
