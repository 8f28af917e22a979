"""A view as plain data, as `run --json` prints the referee's."""

from typing import Any

from commandos.engine.i18n import _
from commandos.games.mission.sentries.checks import fixtures
from commandos.games.mission.sentries.script import Sort
from commandos.games.mission.state import Figure, Group
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import Point, compass


def facts(view: View) -> dict[str, Any]:
    table = sandbox(view)
    return {
        "round": table.clock.round,
        "side": table.clock.side,
        "winner": table.clock.verdict.winner if table.clock.verdict else None,
        "groups": {group.id: _group(group) for group in table.groups.values()},
        "figures": {figure.id: _figure(figure) for figure in table.figures.values()}
        | {f"sentry {n}": _figure(figure) for n, figure in enumerate(view.strangers, 1)},
        "captain": view.captain.held if view.scenario.rules.captain else None,
        "doors": {each.id: _door(view, each.number) for each in fixtures(view.scenario) if each.sort is Sort.DOOR},
        "lights": [_at(light.at) for light in table.site.lights],
        "bombs": [{"at": _at(bomb.at), "state": bomb.state} for bomb in table.state.bombs],
        "traps": [_at(trap) for trap in table.site.traps],
        "boats": {
            boat.id: {"at": _at(boat.at), "facing": boat.facing, "wounds": boat.wounds} for boat in table.site.boats
        },
        "objectives": [
            {"kind": goal.kind, "state": state}
            for goal, state in zip(view.scenario.objectives, view.progress, strict=True)
        ],
    }


def _group(group: Group) -> dict[str, Any]:
    order = group.instruction.command if group.instruction else None
    return {
        "state": group.state,
        "alarm": group.alarm,
        "activity": group.activity,
        "route": group.route,
        "order": order,
    }


def _door(view: View, door: int) -> str:
    return "open" if door in view.site.opened else "locked" if door in view.site.locked else "shut"


def _figure(figure: Figure) -> dict[str, Any]:
    return {
        "at": _at(figure.at),
        "facing": compass(round(float(figure.facing), 4)),
        "status": figure.status,
        "on": figure.at.on,
        "disguised": figure.disguised,
        "hidden": figure.hidden,
        "captive": figure.captive,
        "weapons": [weapon.id for weapon in figure.fighter.weapons],
        "armour": [piece.id for piece in figure.fighter.armour],
        "gear": figure.gear,
        "loot": figure.loot,
        "items": figure.items,
        "wounds": figure.condition.wounds,
    }


def _at(point: Point) -> list[float]:
    return [round(float(value), 4) for value in point.xy]


def tally(view: View) -> str:
    fallen = [
        figure for figure in view.figures.values() if figure.is_corpse and figure.id not in view.scenario.bystanders
    ]
    return _(
        "Rounds played: {rounds}. Groups in Alerte: {alerts}. Sentries down: {sentries}. Commandos lost: {commandos}.",
        rounds=view.clock.round,
        alerts=sum(group.alert for group in view.groups.values()),
        sentries=sum(not figure.is_commando for figure in fallen),
        commandos=sum(figure.is_commando for figure in fallen),
    )
