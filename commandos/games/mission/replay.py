"""Brings a view forward by one event, so that what has already been ruled can be shown happening."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from attrs import evolve

from commandos.engine.events import Event
from commandos.games.mission import events
from commandos.games.mission.events import ActionKind
from commandos.games.mission.gear import LIGHTS
from commandos.games.mission.props import Light
from commandos.games.mission.recorded_events import Appeared, Restated, SiteChanged, Vanished
from commandos.games.mission.state import BY_THE_EDGE, Bomb, BombState, Clock, Investigation, Phase, Vigilance
from commandos.games.mission.table import Table
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import Point, short_turn

_CHANGES: dict[ActionKind, dict[str, Any]] = {
    ActionKind.HID: {"hidden": True},
    ActionKind.REVEALED: {"hidden": False, "turns_under": None},
    ActionKind.DRESSED_UP: {"disguised": True, "dressing": True},
    ActionKind.DIVED: {"hidden": True, "turns_under": 0},
    ActionKind.SURFACED: {"hidden": False, "turns_under": None},
    ActionKind.OUT_OF_BREATH: {"hidden": False, "turns_under": None},
    ActionKind.LET_GO: {"drags": ()},
    ActionKind.SWAM: {"swimming": True},
    ActionKind.WADED_OUT: {"swimming": False},
    ActionKind.SANK: {"sunk": True},
    ActionKind.FLED: {"fleeing": True, "prone": False},
    ActionKind.RALLIED: {"fleeing": False},
    ActionKind.FLED_THE_TABLE: {"left_by": BY_THE_EDGE},
    ActionKind.STUPEFIED: {"stupid": True},
    ActionKind.KEPT_WITS: {"stupid": False},
    ActionKind.RESTRAINED: {"restrained": True},
    ActionKind.BROKE_FREE: {"restrained": False},
    ActionKind.HOWLED: {"restrained": False},
    ActionKind.LOST_FRENZY: {"frenzy_lost": True},
}
# What the board and its cards show, besides where a figure stands and faces.
_OF_A_FIGURE = attrgetter(
    *("fighter", "condition", "gear", "items", "drags", "spent", "captive", "left_by", "sunk"),
    *("prone", "hidden", "submerged", "swimming", "disguised", "fleeing", "frenzied", "stupid"),
    *("dressing", "shot_range", "mishap"),
)
_OF_A_GROUP = attrgetter("state", "alarm", "scoping", "errand", "noise")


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
        case events.Did(name, ActionKind.WADED_OUT) if view.figures[name].submerged:
            view.figures[name] = evolve(view.figures[name], **_CHANGES[ActionKind.SURFACED], swimming=False)
        case events.Did(name, deed) if deed in _CHANGES:
            view.figures[name] = evolve(view.figures[name], **_CHANGES[deed])
        case events.TurnedToNoise(group, facings=facings):
            view.groups[group].scoping = False
            for name, facing in facings:
                view.figures[name].facing = facing
        case events.InvestigationRolled(group, at, True):
            view.groups[group].errand, view.groups[group].noise = Investigation.GOING, at
        case events.Scoped(group, scoping):
            view.groups[group].scoping = scoping
        case events.ErrandRun(group, stage):
            view.groups[group].errand = stage
        case events.NoticeRolled(attacker, victim, True):
            view.figures[victim].facing = view.figures[victim].at.bearing(view.figures[attacker].at)
        case events.Shot(target, figure=name) if not sandbox(view).in_contact(view.figures[name], view.figures[target]):
            view.figures[name].facing = view.figures[name].at.bearing(view.figures[target].at)
        case events.PostureChanged(name, prone):
            view.figures[name].prone = prone
        case events.Injured(name, condition) | events.Recovered(name, condition):
            view.figures[name].condition, view.figures[name].drags = condition, ()
        case events.Left(name, zone):
            view.figures[name].left_by = zone
        case events.AlarmChanged(group, state=Vigilance.ALERTE as state, alarm=alarm):
            view.groups[group] = evolve(view.groups[group], state=state, alarm=alarm, scoping=False, errand=None)
        case events.AlarmChanged(group, state=state, alarm=alarm):
            view.groups[group] = evolve(view.groups[group], state=state, alarm=alarm)
        case events.BombPlanted(_name, at, set_for):
            view.bombs.append(Bomb(at, set_for, ()))
        case events.DefusingTried(name, _bomb, True):
            _end_bomb(view, view.figures[name].at, BombState.DEFUSED)
        case events.BombExploded(_bomb, at):
            _end_bomb(view, at, BombState.EXPLODED)
        case events.Did(name, ActionKind.TOOK_HOLD, body) if body:
            view.figures[name].drags += (body,)
        case events.Did(_name, ActionKind.FREED, captive) if captive:
            view.figures[captive].captive = None
        case events.Did(name, ActionKind.DROPPED_LIGHT):
            view.figures[name].gear = tuple(gear for gear in view.figures[name].gear if gear not in LIGHTS)
            return _with_site(view, lights=(*view.site.lights, Light(view.figures[name].at)))
        case SiteChanged(site):
            return evolve(view, site=site)
        case Restated(figures, groups):
            view.figures.update((figure.id, figure.copy()) for figure in figures)
            view.groups.update((group.id, group.copy()) for group in groups)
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
                terrain = sandbox(view).terrain
                for figure in view.figures.values():
                    figure.swimming = terrain.is_deep(figure.at)
            return evolve(view, clock=Clock(round_number, side, Phase.MOVE))
    return view


def left_untold(scene: View, happened: Iterable[Event], after: Table) -> Restated | None:
    """What a replay of an order's events would still show wrongly. It uses up the scene, which is from before the order."""
    for event in happened:
        scene = retrace(scene, event)
    figures = tuple(
        real.copy()
        for shown, real in zip(scene.figures.values(), after.figures.values(), strict=True)
        if _OF_A_FIGURE(shown) != _OF_A_FIGURE(real) or abs(short_turn(shown.facing, real.facing)) > 1e-6
    )
    groups = tuple(g.copy() for g in after.groups.values() if _OF_A_GROUP(scene.groups[g.id]) != _OF_A_GROUP(g))
    return Restated(figures, groups) if figures or groups else None
