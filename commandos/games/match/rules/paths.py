"""Where a figure can go, and by which way. Nothing here changes the table."""

import math
from collections.abc import Sequence

import numpy as np

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.match.state import TOUCH, Figure
from commandos.games.match.table import Table
from commandos.geometry.crowd_paths import GIVE, Crowd, Disc, Spots, circle
from commandos.geometry.plane import Path, Point

ZONE, CARRYING = 2.0, 10.0
APART = TOUCH + 0.05  # which is not contact
_ROUND = 24  # places tried round a base
_SIDESTEPS = np.arange(-3, 4)  # from where a charge enters the zone, in those places


def allowance(table: Table, figure: Figure) -> float:
    """Getting up takes half of it."""
    pace = min(figure.model.pace, CARRYING) if table.burden(figure) else figure.model.pace
    return pace / 2 if figure.prone else pace


def has_zone(figure: Figure) -> bool:
    return not (figure.foes or figure.prone or figure.is_hobbit)


def _clearance(mover: Figure, other: Figure, zones: bool) -> float:
    if mover.is_hobbit:
        return APART
    if other.side is mover.side or other.is_hobbit or not zones:
        return 0.0
    return ZONE + GIVE if has_zone(other) else APART


def crowd(
    table: Table, figure: Figure, far: float | None = None, zones: bool = True, charging: Figure | None = None
) -> Crowd:
    far, (x, y), radius = allowance(table, figure) if far is None else far, figure.at.xy, figure.radius
    near, discs = far + radius + 6, list[Disc]()
    for each in table.fielded:
        if abs(each.at.x - x) < near > abs(each.at.y - y) and each is not figure and each.carrier != figure.id:
            discs.append((*each.at.xy, radius + each.radius + _clearance(figure, each, zones and each is not charging)))
    return Crowd(table.land.going(radius), figure.at, far, discs)


def cost(table: Table, figure: Figure, path: Path) -> float:
    """Over this ground, whoever stands on it."""
    return Crowd(table.land.going(figure.radius), figure.at, 999, ()).cost(path)


def around(figure: Figure, other: Figure, gap: float = 0.02) -> Spots:
    """Places at this gap from the other's base, the nearest first and then all the way round."""
    angle = math.atan2(figure.at.y - other.at.y, figure.at.x - other.at.x)
    return np.asarray(np.array(other.at.xy) + circle(_ROUND, angle) * (figure.radius + other.radius + gap)).round(2)


def to_point(table: Table, figure: Figure, to: Point, via: Sequence[Point] = ()) -> Path:
    near = crowd(table, figure)
    path = (figure.at, *via, to) if via else near.way(np.array([to.xy]))
    if path and near.cost(path) <= near.allowance + 1e-6:
        return path
    if (far := cost(table, figure, straight := (figure.at, *via, to))) > near.allowance + 1e-6 and math.isfinite(far):
        raise Refusal(
            _(
                "{name}: that is a move of {far} cm, and {most} cm are allowed.",
                name=figure,
                far=math.ceil(far * 10) / 10,
                most=near.allowance,
            )
        )
    if math.isfinite(crowd(table, figure, zones=False).cost(straight)) and not figure.is_hobbit:
        raise Refusal(_("{name}: only a charge may enter an enemy’s 2 cm control zone, or touch him.", name=figure))
    raise Refusal(_("{name}: the way there is barred, or there is no room.", name=figure))


def to_friend(table: Table, figure: Figure, other: Figure) -> Path:
    if figure.touches(other):
        return figure.at, figure.at
    if figure.gap(other) <= allowance(table, figure) and (path := crowd(table, figure).way(around(figure, other))):
        return path
    raise Refusal(_("{name} cannot reach {other} in this move.", name=figure, other=other))


def to_enemy(table: Table, figure: Figure, target: Figure) -> Path:
    """The first control zone that a charge enters must be its target's. From there on, the others do not count."""
    if (far := figure.gap(target)) > (most := allowance(table, figure)) + 1e-6:
        raise Refusal(
            _(
                "{other} is {far} cm away, and {name} can move {most} cm.",
                name=figure,
                other=target,
                far=math.ceil(far * 10) / 10,
                most=most,
            )
        )
    if not table.land.sees(figure.at, target.at):
        raise Refusal(_("{name} cannot see {other}.", name=figure, other=target))
    if figure.touches(target):
        return figure.at, figure.at
    most += 2 * GIVE  # since places are rounded
    goals, guarded = around(figure, target), has_zone(target)
    if guarded and far > ZONE + 2 * GIVE:
        path = _through_the_zone(table, figure, target, goals, most)
    else:
        path = crowd(table, figure, most, zones=not guarded, charging=target).way(goals)
    if not path:
        raise Refusal(
            _("{name} has no way to {other}: figures, control zones or the ground bar it.", name=figure, other=target)
        )
    return path


def _through_the_zone(table: Table, figure: Figure, target: Figure, goals: Spots, most: float) -> Path | None:
    outside, inside = crowd(table, figure, most, charging=target), crowd(table, figure, most, zones=False)
    gates = around(figure, target, ZONE + 2 * GIVE)
    if np.isfinite(outside.straight(gates[:1])[0]) and np.isfinite(inside.straight(goals[:1])[0]):
        return inside.path(goals[0])
    if not (outside.has_room(gates).any() and inside.has_room(goals).any()):
        return None
    costs, bends = outside.winding(gates)
    gate = np.repeat(np.flatnonzero(np.isfinite(costs)), len(_SIDESTEPS))
    goal = (gate + np.resize(_SIDESTEPS, len(gate))) % _ROUND
    whole = costs[gate] + inside.legs(gates[gate], goals[goal])
    if not len(gate) or whole[best := whole.argmin()] > most:
        return None
    return (*outside.path(gates[gate[best]], bends[gate[best]]), Point(*goals[goal[best]].tolist()))


def middle(figures: Sequence[Figure]) -> Point:
    return Point(sum(each.at.x for each in figures) / len(figures), sum(each.at.y for each in figures) / len(figures))


def in_formation(figures: Sequence[Figure], to: Point) -> list[tuple[Figure, Point]]:
    """Where each would stand if their middle were there. The foremost comes first, to make room for the others."""
    centre = middle(figures)
    dx, dy = to.x - centre.x, to.y - centre.y
    ranked = sorted(figures, key=lambda each: -(each.at.x * dx + each.at.y * dy))
    return [(each, Point(round(each.at.x + dx, 2), round(each.at.y + dy, 2))) for each in ranked]
