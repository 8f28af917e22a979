"""Marks that would hide one another are drawn a little way apart."""

from collections.abc import Iterable, Sequence

from commandos.geometry.plane import Point

_TURNS = 0, 45, -45, 90, -90, 135, -135, 180
_STEPS = 8  # each of half the gap


def aside(at: Point, others: Sequence[Point], gap: float, size: Point) -> Point:
    """This very place if it is clear of the others, or else one nearby on the table."""
    near = [other for other in others if other.within((1 + _STEPS / 2) * gap, at)]
    if not (hiding := [other for other in near if other.distance(at) < gap]):
        return at
    away = hiding[0].bearing(at) if hiding[0].distance(at) else 90
    places = (at.ahead(away + turn, 1.01 * n * gap / 2) for n in range(1, _STEPS + 1) for turn in _TURNS)
    on_the_table = (each for each in places if 0 <= each.x <= size.x and 0 <= each.y <= size.y)
    return next((each for each in on_the_table if all(each.distance(other) >= gap for other in near)), at)


def spread(places: Iterable[Point], gap: float, size: Point, fixed: Sequence[Point] = ()) -> list[Point]:
    """Each gives way to those before it, and to the `fixed` ones."""
    found = list(fixed)
    for at in places:
        found.append(aside(at, found, gap, size))
    return found[len(fixed) :]
