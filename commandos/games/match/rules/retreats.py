"""The loser of a fight backs off, or is trapped."""

import math
from collections.abc import Sequence

import numpy as np

from commandos.games.match.events import Gait
from commandos.games.match.rules import paths
from commandos.games.match.state import Figure
from commandos.games.match.table import Table
from commandos.geometry.crowd_paths import Crowd, circle
from commandos.geometry.plane import Path, Point

BACK_OFF = 2.0
_TURNS = sorted(range(-6, 7), key=abs)  # by 15°, the straightest first


def _way(table: Table, figure: Figure, away_from: Point, ignoring: Figure | None = None) -> Path | None:
    near = (each for each in table.fielded if figure.gap(each) < 3 and each is not figure and each is not ignoring)
    others = [
        (*each.at.xy, figure.radius + each.radius + paths.APART * (each.side is not figure.side)) for each in near
    ]
    crowd = Crowd(table.land.going(figure.radius), figure.at, 2 * BACK_OFF + 1, others)  # slow ground is no hindrance
    angle = math.atan2(figure.at.y - away_from.y, figure.at.x - away_from.x)
    spots = (np.array(figure.at.xy) + circle(24, angle)[_TURNS] * BACK_OFF).round(2)
    free = np.flatnonzero(np.isfinite(crowd.straight(spots)))
    return crowd.path(spots[free[0]]) if len(free) else None


def back_off(table: Table, loser: Figure, winners: Sequence[Figure]) -> bool:
    """False if he is trapped. One friend who neither fights nor holds a hobbit may make way."""
    danger = paths.middle(winners)
    if path := _way(table, loser, danger):
        table.shift(loser, path, Gait.BACK_OFF)
        return True
    for friend in (
        each for each in table.army(loser.side) if loser.gap(each) < BACK_OFF and not (each.foes or table.burden(each))
    ):
        if (path := _way(table, loser, danger, friend)) and (aside := _making_way(table, friend, loser, path)):
            table.shift(friend, aside, Gait.BACK_OFF)
            table.shift(loser, path, Gait.BACK_OFF)
            return True
    return False


def _making_way(table: Table, friend: Figure, loser: Figure, path: Path) -> Path | None:
    for away_from in path:
        aside = _way(table, friend, away_from, loser)
        if aside and aside[-1].distance(path[-1]) >= friend.radius + loser.radius - 0.015:
            return aside
    return None
