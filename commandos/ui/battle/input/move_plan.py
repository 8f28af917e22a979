"""A move that is being drawn up: ghosts that are dragged, wheeled and reformed before anything is ordered."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial

from attrs import evolve

from commandos.engine.errors import why_not
from commandos.engine.i18n import _
from commandos.games.agenda import MOST_WAYPOINTS
from commandos.games.battle.rules import moves, placement
from commandos.games.battle.rules.placement import Placing
from commandos.games.battle.state import Task, Unit
from commandos.games.battle.table import Table
from commandos.games.battle.text import terms
from commandos.geometry.plane import Point, short_turn
from commandos.geometry.stands import Block, Formation, Stand, block, carried, overlap, pose, stand
from commandos.ui.toolkit.widgets import Button

WHEEL = 15  # degrees
_SNAP, _ASKEW = 1.6, 25


def steering_buttons(
    wheel: Callable[[int], None], formation: Formation | None, reform: Callable[[], object]
) -> list[Button]:
    """A brigade has no formation of its own."""
    buttons = [
        Button("wheel_left", _("« Wheel"), partial(wheel, -1), _("By 15° to the left."), key="e"),
        Button("wheel_right", _("Wheel »"), partial(wheel, 1), _("By 15° to the right."), key="r"),
    ]
    if formation:
        hint = _("Line, column or irregular. An irregular unit moves at half pace.")
        buttons.append(Button("formation", _(terms.FORMATIONS[formation]) + "…", reform, hint, key="f"))
    return buttons


def snapped(middle: Stand, moving: Block, neighbours: Iterable[Block]) -> Stand:
    """Exactly beside, behind or before a neighbour, if it is nearly so: that is what makes brigades and support."""
    centre, size = moving.outline
    offset, slots = centre.locate(*middle[:2]), []
    for other in neighbours:
        theirs, (front, depth) = other.outline
        if abs(short_turn(theirs.facing, middle.facing)) <= _ASKEW:
            across, along, flush = (front + size.front) / 2, (depth + size.depth) / 2, (front - size.front) / 2
            places = [(way * across, (depth - size.depth) / 2) for way in (-1, 1)]
            places += [(side * flush, way * along) for way in (-1, 1) for side in (-1, 1)]
            slots += [theirs.beside(*place).beside(*offset) for place in places]
    near = [each for each in slots if each.at.distance(middle.at) <= _SNAP]
    return min(near, key=lambda each: each.at.distance(middle.at), default=middle)


def next_formation(formation: Formation) -> Formation:
    return list(Formation)[(list(Formation).index(formation) + 1) % len(Formation)]


class Plan:
    def __init__(self, table: Table, leave: Task) -> None:
        self.table, self.leave = table, leave
        self.placings = {unit.id: Placing(unit.id, stand(*unit.pose)) for unit in table.named(leave.units)}
        self._origin = self._wish = self.middle().at
        self._side = table.units[leave.units[0]].side

    def middle(self, names: Collection[str] = ()) -> Stand:
        return pose([each.to for name, each in self.placings.items() if name in (names or self.placings)])

    @property
    def order(self) -> moves.Move:
        return moves.Move(tuple(self.placings.values()))

    @property
    def marches(self) -> list[moves.March]:
        return [moves.march(self.table, each) for each in self.placings.values()]

    @property
    def via(self) -> tuple[Point, ...]:
        return next(iter(self.placings.values())).via

    @property
    def fault(self) -> str | None:
        return why_not(moves.check, self.table, self.leave, self.order.placings)

    def allowance(self, unit: Unit) -> float:
        return moves.allowance(self.table, unit, self.leave)

    def _set(self, to: Stand, names: Collection[str] = ()) -> None:
        origin = self.middle(names)
        for name in names or list(self.placings):
            self.placings[name] = evolve(self.placings[name], to=carried([self.placings[name].to], origin, to)[0])

    @property
    def _is_within_reach(self) -> bool:
        return all(each.distance <= self.allowance(each.unit) for each in self.marches)

    @property
    def _is_on_a_friend(self) -> bool:
        ghosts = [block(each.stands, each.unit.size) for each in self.marches]
        friends = (each for each in self.table.army(self._side) if each.id not in self.placings)
        return any(overlap(ghost, friend.block) for friend in friends for ghost in ghosts)

    @property
    def _is_short_of_friends(self) -> bool:
        met = (placement.in_the_way(self.table, each.unit, each.ways, self.placings) for each in self.marches)
        return not (self._is_on_a_friend or any(isinstance(it, Unit) and it.side is self._side for it in met))

    def _draw_back(self, will_do: Callable[[], bool]) -> None:
        """Along the last leg of their way, to the farthest place that will do."""
        start, end, near, far = (self._origin, *self.via)[-1], self.middle(), 0.0, 1.0
        for _halving in range(10):
            self._set(stand(*start.towards(end.at, share := (near + far) / 2).xy, end.facing))
            near, far = (share, far) if will_do() else (near, share)
        self._set(stand(*start.towards(end.at, near).xy, end.facing))

    def carry(self, to: Point, only: Sequence[str] = ()) -> None:
        """As far towards that point as their pace and their friends allow. `only` moves one unit apart from the others."""
        self._set(stand(*to.xy, self.middle(only).facing), only)
        if not only:
            self._wish = to
        if not (only or self._is_within_reach):
            self._draw_back(lambda: self._is_within_reach)
        if len(only or self.placings) == 1:
            self._snap(next(iter(only or self.placings)))
        if not only and self._is_on_a_friend:
            self._stop_short()
        if only:
            self._origin = pose([unit.pose for unit in self.table.named(self.placings)]).at
            self._wish = self.middle().at

    def _stop_short(self) -> None:
        """If no place on the way is free, they stay where they were put, and the bar says why that will not do."""
        wished = dict(self.placings)
        self._draw_back(lambda: self._is_short_of_friends)
        if self._is_on_a_friend:
            self.placings = wished

    def _snap(self, name: str) -> None:
        ghosts = {each.unit.id: block(each.stands, each.unit.size) for each in self.marches}
        before = self.placings[name]
        friends = (ghosts.get(each.id, each.block) for each in self.table.army(self._side) if each.id != name)
        self.placings[name] = evolve(before, to=snapped(before.to, ghosts[name], friends))
        if not self._is_within_reach:
            self.placings[name] = before

    def face(self, bearing: float) -> None:
        self._set(stand(*self.middle()[:2], bearing))
        self.carry(self._wish)

    def reform(self, name: str, formation: Formation) -> None:
        self.placings[name] = evolve(self.placings[name], formation=formation)
        self.carry(self._wish)

    def add_waypoint(self, at: Point) -> None:
        via = (*self.via, at)[:MOST_WAYPOINTS]
        self.placings = {name: evolve(each, via=via) for name, each in self.placings.items()}
        self.carry(at)
