"""The referee's whole view of a game, as `run --json` prints it."""

from collections.abc import Iterator
from typing import Any

from commandos.engine.log import Line
from commandos.games.mission.game import Mission
from commandos.games.mission.rules.objectives import progress
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Figure
from commandos.games.mission.text.narration import narrate
from commandos.games.mission.view import open_view
from commandos.geometry.plane import Point, compass


def log(game: Mission) -> Iterator[Line]:
    view = open_view(Side.PROTAGONIST, game.table)
    return filter(None, (narrate(event, view) for event in game.events))


def report(game: Mission) -> dict[str, Any]:
    table, view = game.table, open_view(Side.PROTAGONIST, game.table)
    return {
        "round": table.clock.round,
        "side": table.clock.side,
        "winner": game.winner,
        "groups": {group.id: {"state": group.state, "alarm": group.alarm} for group in table.groups.values()},
        "figures": {figure.id: _figure(figure) for figure in table.figures.values()},
        "bombs": [{"at": _at(bomb.at), "state": bomb.state} for bomb in table.state.bombs],
        "traps": [_at(trap) for trap in table.site.traps],
        "boats": {
            boat.id: {"at": _at(boat.at), "facing": boat.facing, "wounds": boat.wounds} for boat in table.site.boats
        },
        "objectives": [{"kind": goal.kind, "state": progress(table, goal)} for goal in table.scenario.objectives],
        "events": [
            {"kind": event.kind, "text": line.text, "dice": line.dice}
            for event in game.events
            if (line := narrate(event, view))
        ],
    }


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
