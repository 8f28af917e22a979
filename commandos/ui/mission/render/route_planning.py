"""The patrols' routes, planned a few at a time when the table changes."""

from attrs import frozen

from commandos.games.mission.combat.fighter import Fighter
from commandos.games.mission.rules.movement_cost import floor_for, walker
from commandos.games.mission.sentries.patrolling import route
from commandos.games.mission.sentries.script import Script
from commandos.games.mission.table import Table
from commandos.geometry.plane import Path, Point
from commandos.geometry.terrain import Terrain, Walker


@frozen
class _Planned:
    orders: tuple[Script, str, Point, Walker, Fighter]  # the leader’s base must fit, and some ground slows him
    terrain: Terrain
    way: Path


class Routes:
    """A door or a breach may shorten any route, and a large table has more than one frame could plan."""

    def __init__(self, at_a_time: int | None = None) -> None:
        self._at_a_time = at_a_time
        self._planned: dict[str, _Planned] = {}
        self._terrain: Terrain | None = None
        self._frames = 0  # since it changed
        self.behind = False

    def ways(self, table: Table) -> dict[str, Path]:
        """By group. One whose orders have changed is never shown out of date."""
        terrain, planned, outdated = table.terrain, {}, []
        for group in table.groups.values():
            if not group.alert and (members := table.members(group)):
                orders = group.script, group.route, group.start, walker(table, members[0]), members[0].fighter
                known = self._planned.get(group.id)
                if known is None or known.orders != orders:
                    known = _Planned(orders, terrain, route(table, group))
                elif known.terrain is not terrain:
                    outdated.append(group)
                planned[group.id] = known
        # The frame that first shows the change has the scenery to do, and the next finds where a base has room.
        self._frames = self._frames + 1 if terrain is self._terrain else 0
        if outdated and self._frames == 1:
            floor_for(table, leader := table.members(outdated[0])[0]).has_room(leader.at)
        now = outdated[: self._at_a_time if self._frames > 1 or self._at_a_time is None else 0]
        for group in now:
            planned[group.id] = _Planned(planned[group.id].orders, terrain, route(table, group))
        self._planned, self._terrain, self.behind = planned, terrain, len(now) < len(outdated)
        return {name: each.way for name, each in planned.items()}
