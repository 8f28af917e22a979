"""A group on the move: the first man leads, and each of the others follows in the tracks of the man ahead."""

from collections.abc import Sequence
from itertools import pairwise

from attrs import evolve

from commandos.games.mission.rules import movement_cost
from commandos.games.mission.state import Figure, Gait
from commandos.games.mission.table import CONTACT, Table
from commandos.geometry.plane import Path, Point, length, split

WIDEST_GAP = 2.0
ELBOW_ROOM = 0.5


def way_for(table: Table, sentry: Figure, goal: Point, start: Point | None = None) -> Path:
    """A patrol's way to a point, or to as near as it can get. There always is one, so no patrol jams."""
    start = start or sentry.at
    if way := movement_cost.best_way(table, sentry, start, goal):
        return way
    for on, origin in ((goal.on, None), (start.on, start)):
        nearest = movement_cost.floor_for(table, sentry, on).nearest_room(goal._replace(on=on), reached_from=origin)
        if way := movement_cost.best_way(table, sentry, start, nearest):
            return way
    return (start,)


def follow(table: Table, file: Sequence[Figure], leader_path: Path, elbow_room: float = ELBOW_ROOM) -> dict[str, Path]:
    """Everyone's path while the leader takes his."""
    paths = {file[0].id: leader_path}
    pace = length(leader_path)
    for ahead, follower in pairwise(file):
        unbroken = follower.trail and follower.trail[0] == follower.at and follower.trail[-1] == ahead.at
        tracks = follower.trail if unbroken else way_for(table, follower, ahead.at)
        if tracks[-1] == ahead.at and follower.radius <= ahead.radius:
            tracks = (*tracks, *paths[ahead.id][1:])
        else:  # the man ahead goes where he cannot
            tracks = way_for(table, follower, paths[ahead.id][-1])
        gap = min(WIDEST_GAP, ahead.radius + follower.radius + elbow_room)
        behind = length(tracks)
        # He keeps the leader's pace, and hurries only if that would leave him out of touch.
        distance = (
            max(min(pace, behind - gap), min(2 * pace, movement_cost.pace(follower, Gait.RUN), behind - WIDEST_GAP))
            if elbow_room
            else behind - gap
        )
        paths[follower.id], follower.trail = split(tracks, distance)
    return paths


def step_aside(table: Table, sentry: Figure, file: Sequence[Figure]) -> Point | None:
    """At a halt, the shortest step that frees his base from a friend's. Those behind him make room themselves."""
    rank = file.index(sentry)
    others = [
        f
        for f in table.around(sentry.at, 8)
        if f.side is sentry.side and f.in_play and f.at.on == sentry.at.on and f not in file[rank:]
    ]

    def is_free(spot: Point) -> bool:
        return not any(spot.within(sentry.radius + other.radius - 1e-3, other.at) for other in others)

    if is_free(sentry.at):
        return None
    floor = table.terrain.floor(sentry.at.on, evolve(movement_cost.walker(table, sentry), has_keys=False))
    neighbours = [*file[max(0, rank - 1) : rank], *file[rank + 1 : rank + 2]]
    for keep_in_touch in (neighbours, neighbours[:1], []):
        for steps in range(1, 25):
            for turn in (90, -90, 135, -135, 180, 45, -45, 0):
                spot = sentry.at.ahead(sentry.facing + turn, steps * 2 * CONTACT)
                in_touch = all(spot.within(WIDEST_GAP, other.at) for other in keep_in_touch)
                if in_touch and is_free(spot) and floor.is_open(sentry.at, spot):
                    return spot
    return None
