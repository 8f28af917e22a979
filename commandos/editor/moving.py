"""A whole mission, mirrored or shifted."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from attrs import evolve, fields, has

from commandos.games.mission.scenario.schema import Scenario
from commandos.games.mission.sentries.script import Quarter, Sweep
from commandos.geometry.plane import Point, tidy

T = TypeVar("T")
_BEARINGS = ("facing", "bearing", "current")
_OTHER_HAND = {Quarter.LEFT: Quarter.RIGHT, Quarter.RIGHT: Quarter.LEFT}


def mirrored(scenario: Scenario, down: bool = False) -> Scenario:
    """East for west, or else north for south."""
    width, height = scenario.size.xy

    def flipped(at: Point) -> Point:
        return tidy(at._replace(y=height - at.y) if down else at._replace(x=width - at.x))

    def turned(bearing: float) -> float:
        return (180 * down - bearing) % 360 + 0.0

    def change(name: str, value: Any) -> Any:
        if isinstance(value, Point):
            return flipped(value)
        if isinstance(value, Sweep):
            return Sweep(turned(value.first), turned(value.last), value.turns, not value.anticlockwise)
        if isinstance(value, Quarter):
            return _OTHER_HAND.get(value, value)
        return turned(value) if name in _BEARINGS and value is not None else value

    return evolve(_changed(scenario, change), size=scenario.size)


def shifted(scenario: Scenario, east: float, south: float) -> Scenario:
    """The table grows by as much, and what touched its edge still does."""

    def change(_name: str, at: Any) -> Any:
        return tidy(Point(at.x and at.x + east, at.y and at.y + south, at.on)) if isinstance(at, Point) else at

    return _changed(scenario, change)


def _changed(value: T, change: Callable[[str, Any], Any], name: str = "") -> T:
    """With each of its parts, however deep, put through `change`."""
    if (new := change(name, value)) is not value:
        return cast(T, new)
    if type(value) is tuple:
        return cast(T, tuple(_changed(each, change) for each in value))
    if has(kind := type(value)):
        parts = {each.alias: _changed(getattr(value, each.name), change, each.name) for each in fields(kind)}
        return cast(T, kind(**parts))
    return value
