"""Brings a view forward by one event, so that what has already been ruled can be shown happening."""

from typing import Any

from attrs import evolve

from commandos.core.game import Event
from commandos.geometry.plane import Point
from commandos.mission import events
from commandos.mission.chronicle import Appeared, SiteChanged, Vanished
from commandos.mission.events import Deed
from commandos.mission.site import Light
from commandos.mission.state import BY_THE_EDGE, Bomb, BombState, Clock, Phase
from commandos.mission.view import View, table_of

_CHANGES: dict[Deed, dict[str, Any]] = {
    Deed.HID: {"hidden": True},
    Deed.REVEALED: {"hidden": False, "turns_under": None},
    Deed.DRESSED_UP: {"disguised": True, "dressing": True},
    Deed.DIVED: {"hidden": True, "turns_under": 0},
    Deed.SURFACED: {"hidden": False, "turns_under": None},
    Deed.OUT_OF_BREATH: {"hidden": False, "turns_under": None},
    Deed.LET_GO: {"drags": ()},
    Deed.SWAM: {"swimming": True},
    Deed.WADED_OUT: {"swimming": False},
    Deed.SANK: {"sunk": True},
    Deed.FLED: {"fleeing": True, "prone": False},
    Deed.RALLIED: {"fleeing": False},
    Deed.FLED_THE_TABLE: {"left_by": BY_THE_EDGE},
}


def _with_site(view: View, **changes: Any) -> View:
    return evolve(view, site=evolve(view.site, **changes))


def _end_bomb(view: View, near: Point, state: BombState) -> None:
    """By its place, since a side under fog does not know the bombs by their numbers."""
    for bomb in view.bombs:
        if bomb.state is BombState.ARMED and bomb.at.within(1.5, near):
            bomb.state = state
            return


def retrace(view: View, event: Event, fraction: float = 1.0) -> View:
    """The view after an event, or part-way through a move. Its figures, groups and bombs are changed in place."""
    if isinstance(event, events.Shot) and (weapon := view.scenario.armoury.weapons.get(event.weapon)):
        view.figures[event.figure].shot_range = weapon.range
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
        case events.Did(name, Deed.WADED_OUT) if view.figures[name].submerged:
            view.figures[name] = evolve(view.figures[name], **_CHANGES[Deed.SURFACED], swimming=False)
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
            view.figures[name].condition, view.figures[name].drags = condition, ()
        case events.Left(name, zone):
            view.figures[name].left_by = zone
        case events.AlarmChanged(group, state=state, alarm=alarm):
            view.groups[group] = evolve(view.groups[group], state=state, alarm=alarm)
        case events.BombPlanted(_name, at, set_for):
            view.bombs.append(Bomb(at, set_for, ()))
        case events.DefusingTried(name, _bomb, True):
            _end_bomb(view, view.figures[name].at, BombState.DEFUSED)
        case events.BombExploded(_bomb, at):
            _end_bomb(view, at, BombState.EXPLODED)
        case events.Did(name, Deed.TOOK_HOLD, body) if body:
            view.figures[name].drags += (body,)
        case events.Did(_name, Deed.FREED, captive) if captive:
            view.figures[captive].captive = None
        case events.Did(name, Deed.DROPPED_LIGHT):
            return _with_site(view, lights=(*view.site.lights, Light(view.figures[name].at)))
        case SiteChanged(site):
            return evolve(view, site=site)
        case Appeared(who, of):
            view.figures[who.id] = evolve(who.copy(), drags=())
            if of:
                others = view.groups[of.id].members if of.id in view.groups else ()
                view.groups[of.id] = evolve(of, members=tuple(dict.fromkeys((*others, who.id))))
        case Vanished(name):
            if (gone := view.figures.pop(name, None)) and (band := view.groups.get(gone.group or "")):
                band.members = tuple(member for member in band.members if member != name)
        case events.Breached(breaches):
            return _with_site(view, breaches=view.site.breaches + breaches)
        case events.ItemMoved(name, item, taken):
            holder, lying = view.figures[name], tuple(each for each in view.site.items if each[0] != item)
            holder.items = tuple(each for each in holder.items if each != item) + (item,) * taken
            return _with_site(view, items=lying if taken else (*lying, (item, holder.at)))
        case events.TurnBegan(round_number, side):
            for figure in view.figures.values():
                if figure.side is side:
                    figure.come_to_his_turn()
            if view.clock.phase is Phase.SET_UP:
                terrain = table_of(view).terrain
                for figure in view.figures.values():
                    figure.swimming = terrain.is_deep(figure.at)
            return evolve(view, clock=Clock(round_number, side, Phase.MOVE))
    return view
