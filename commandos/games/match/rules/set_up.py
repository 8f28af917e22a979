"""Edges and deployment. Each army is set down in ranks, for its player to rearrange."""

import math
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from typing import Self

import numpy as np
from attrs import frozen

from commandos.engine.dice import Die, Roll
from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _
from commandos.games.match import rolls
from commandos.games.match.armies import Gear
from commandos.games.match.events import action
from commandos.games.match.orders import BandOrder, Order, order
from commandos.games.match.rules import hobbits, paths, wargs
from commandos.games.match.scenario import PLAYERS, Aim, Side
from commandos.games.match.state import Figure, Role, Status, Task, TaskKind
from commandos.games.match.table import Table
from commandos.geometry.crowd_paths import GIVE, Spots
from commandos.geometry.plane import Point, tidy

ZONE, HOBBITS_ZONE = 14.0, 20.0
_GRID, _ELBOW_ROOM = 0.5, 0.3

PICKS_AN_EDGE = action("picks_an_edge", N_("{who} picks an edge, and deploys first."))
DEPLOYS_FIRST = action("deploys_first", N_("First to deploy: {who}."))
SOUTH = action("south", N_("{who} has the south edge."))
BETWEEN_ZONES = 40.0
_STEP = 0.5

GENERAL_PLACED = action("general_placed", N_("{who} stands {amount} cm from his edge."))


def _post_generals(table: Table, side: Side, zone: float) -> None:
    """As that side comes to deploy. `zone` is the radius that an army takes round its general."""
    general, rival = table.general(side), table.general(side.other)
    if table.scenario.rules.second_general_yields:
        _post_alone(table, general, rival, zone)
    elif not general.fielded:
        _post_both(table, general, rival, zone)


def _post_both(table: Table, first: Figure, second: Figure, zone: float) -> None:
    """They share the slide. The second leaves his depth only if the terrain leaves too little width."""
    throws = [table.dice.roll(rolls.DEPTH) for _general in (first, second)]
    for ours in _rows(table, first, throws[0], zone):
        for theirs in _rows(table, second, throws[1], zone):
            apart = np.linalg.norm(ours[:, None] - theirs, axis=2) >= BETWEEN_ZONES + 2 * zone
            if apart.any():
                slides = [(row[:, 0] - table.scenario.centre.x) ** 2 for row in (ours, theirs)]
                one, other = divmod(int(np.where(apart, np.add.outer(*slides), math.inf).argmin()), len(theirs))
                _stand(table, first, ours[one], throws[0])
                _stand(table, second, theirs[other], throws[1])
                return
    raise _no_room()


def _post_alone(table: Table, general: Figure, rival: Figure, zone: float) -> None:
    throw = table.dice.roll(rolls.DEPTH)
    for spot in (spot for row in _rows(table, general, throw, zone) for spot in row):
        if not rival.fielded or math.dist(spot, rival.at.xy) >= BETWEEN_ZONES + 2 * zone:
            _stand(table, general, spot, throw)
            return
    raise _no_room()


def _rows(table: Table, general: Figure, throw: Roll, zone: float) -> Iterator[Spots]:
    """The clear spots at his die's depth, from the middle outwards. Then those farther back, and lastly forwards."""
    (width, depth), rolled, going = table.scenario.size.xy, 10.0 * throw.score, table.land.going(general.radius)
    across = width / 2 + np.outer(np.arange(0, width / 2 - zone + _STEP, _STEP), (1, -1)).ravel()
    for far in (*np.arange(rolled, general.radius, -_STEP), *np.arange(rolled + _STEP, depth, _STEP)):
        row = np.column_stack((across, np.full_like(across, table.inwards(general.side, far))))
        if len(clear := row[going.holds(row)]):
            yield clear


def _stand(table: Table, general: Figure, spot: Spots, throw: Roll) -> None:
    general.at, general.status = Point(*spot.tolist()), Status.FIELDED
    table.emit_action(GENERAL_PLACED, general, throw, amount=round(table.inwards(general.side, general.at.y)))


def _no_room() -> Refusal:
    return Refusal(_("The terrain leaves an army no room to deploy. Clear some of it."))


def roll_off(table: Table, die: Die, on_a_tie: Side | None = None) -> tuple[Side, list[Roll]]:
    """Good rolls first."""
    throws = []
    for _tie in range(20):  # fixed dice could tie for ever
        throws += [table.dice.roll(die) for _side in PLAYERS]
        if (lead := throws[-2].score - throws[-1].score) or on_a_tie:
            break
    return Side.GOOD if lead > 0 else Side.EVIL if lead < 0 else on_a_tie or Side.GOOD, throws


def open_match(table: Table) -> None:
    side, throws = roll_off(table, rolls.EDGE)
    if table.scenario.aim is Aim.PITCHED:
        table.emit_action(PICKS_AN_EDGE, side, *throws)
        table.first_do(Task(TaskKind.EDGE, side))
        return
    _seat(table, side, *throws)
    first, throws = roll_off(table, rolls.DEPLOY)
    table.emit_action(DEPLOYS_FIRST, first, *throws)
    wargs.lay_out(table)
    _deploy_from(table, first)


class Compass(StrEnum):
    NORTH = auto()
    SOUTH = auto()


@order("edge", example="south")
@frozen
class Edge(Order):
    ANSWERS = (TaskKind.EDGE,)

    which: Compass

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        return map(cls, Compass)

    @classmethod
    def usual(cls, table: Table) -> Self:
        return cls(Compass.SOUTH)

    def label(self, table: Table) -> str:
        return _("The south edge") if self.which is Compass.SOUTH else _("The north edge")

    def apply(self, table: Table) -> None:
        side = table.close_task().side
        _seat(table, side if self.which is Compass.SOUTH else side.other)
        _deploy_from(table, side)


def _seat(table: Table, south: Side, *throws: Roll) -> None:
    table.clock.south = south
    table.emit_action(SOUTH, south, *throws)


def _deploy_from(table: Table, first: Side) -> None:
    sides = first, first.other
    hiding = (Task(kind, side) for side in sides for kind in (TaskKind.SET_UP, TaskKind.TOKENS, TaskKind.HIDE))
    deploying = (Task(kind, side) for side in sides for kind in (TaskKind.MUSTER, TaskKind.DEPLOY))
    table.first_do(*hiding if table.scenario.aim is Aim.HOBBITS else (), *deploying, Task(TaskKind.TURN))


def in_zone(table: Table, figure: Figure, spots: Spots) -> np.typing.NDArray[np.bool_]:
    room = table.state.room[figure.side]
    if table.scenario.aim is Aim.GENERAL:
        return np.asarray(np.hypot(*(spots - table.general(figure.side).at.xy).T) <= room + 1e-6)
    return np.abs(spots[:, 1] - table.inwards(figure.side, 0)) + figure.radius <= room + 1e-6


def _rank(figure: Figure) -> int:
    model = figure.model
    return 4 if model.is_cavalry else 3 if model.range else 2 if model.hero else 1 if Gear.SPEAR in model.gear else 0


def _wishes(table: Table, side: Side, army: Sequence[Figure]) -> Iterator[tuple[Figure, Point]]:
    """Swords in front, spears behind them and heroes at the back; bows and then riders on the wings."""
    by_general = table.scenario.aim is Aim.GENERAL
    x, front = table.scenario.size.x / 2, table.state.room[side]
    if by_general:
        x, front = table.general(side).at.x, table.inwards(side, table.general(side).at.y) + 1.25
    wing = 0.0
    for rank in range(5):
        edges = [wing] * 2 if rank > 2 and not by_general else [0.0, 0.0]
        for n, figure in enumerate(
            sorted((each for each in army if _rank(each) == rank), key=lambda each: -each.radius)
        ):
            step = 2 * figure.radius + _GRID + 6 * (rank == 2)
            back = (0, 3, 7, 10, 14)[rank] if by_general or rank < 3 else 0
            yield (
                figure,
                Point(x + (-1) ** n * (edges[n % 2] + step / 2), table.inwards(side, front - figure.radius - back)),
            )
            edges[n % 2] += step
        wing = max(wing, max(edges) + 2) if rank != 2 else wing


def _set_down(table: Table, side: Side, army: Sequence[Figure], elbow_room: float) -> bool:
    width, depth = table.scenario.size.xy
    grid = np.mgrid[0.25:width:_GRID, 0.25:depth:_GRID].reshape(2, -1).T
    smallest = min(army, key=lambda each: each.radius)
    grid = grid[in_zone(table, smallest, grid)]
    clearance, fits = np.full(len(grid), np.inf), {}
    for each in table.fielded:
        clearance = np.minimum(clearance, np.hypot(*(grid - each.at.xy).T) - each.radius)
    for figure, wish in _wishes(table, side, army):
        if figure.radius not in fits:
            fits[figure.radius] = in_zone(table, figure, grid) & table.land.going(figure.radius).holds(grid)
        if not len(free := grid[fits[figure.radius] & (clearance >= figure.radius + elbow_room)]):
            return False
        figure.at = Point(*free[np.hypot(*(free - wish.xy).T).argmin()].tolist())
        clearance = np.minimum(clearance, np.hypot(*(grid - figure.at.xy).T) - figure.radius)
    return True


def muster(table: Table, task: Task) -> None:
    """An army that does not fit its zone is given a deeper one."""
    side, aim = task.side, table.scenario.aim
    if aim is Aim.GENERAL:
        _post_generals(table, side, ZONE)
    usual, army = HOBBITS_ZONE if aim is Aim.HOBBITS else ZONE, [e for e in table.roll_call(side) if not e.fielded]
    for room in np.arange(usual, table.scenario.size.y / 2 - ZONE, 2).tolist():
        table.state.room[side] = room
        if not army or any(_set_down(table, side, army, each) for each in (_ELBOW_ROOM, 0.0)):
            break
    else:
        raise _no_room()
    for figure in army:
        figure.status = Status.FIELDED


def check_places(table: Table, side: Side, places: Sequence[tuple[Figure, Point]]) -> None:
    moving = {figure.id for figure, _at in places}
    others = [each for each in table.fielded if each.id not in moving]
    for figure, at in places:
        spot = np.array([at.xy])
        if figure.side is not side or not figure.fielded:
            raise Refusal(_("{name}: it is the other side’s turn.", name=figure))
        if table.scenario.aim is Aim.GENERAL and figure.role is Role.GENERAL:
            raise Refusal(_("The general stands where the die has put him."))
        if not in_zone(table, figure, spot)[0]:
            raise Refusal(_("{name} would be outside the deployment zone.", name=figure))
        crowded = any(math.dist(at.xy, each.at.xy) < figure.radius + each.radius - GIVE for each in others)
        if crowded or not table.land.going(figure.radius).holds(spot)[0]:
            raise Refusal(_("There is no room there for {name}.", name=figure))


@order("place", example="60 110", label=N_("Place it for me"))
@frozen
class Place(BandOrder):
    """Figures that deploy, and keep their places around their middle; or a hobbit who is found; or a returning warg."""

    ANSWERS = (TaskKind.DEPLOY, TaskKind.APPEAR, TaskKind.LAIR)

    to: Point

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        """A step from where each stands."""
        if usual := cls.usual(table):
            yield usual
            return
        for figure in table.named(table.task.figures) or table.army(table.task.side):
            yield from (cls((figure.id,), tidy(figure.at.ahead(bearing, 4))) for bearing in range(0, 360, 90))

    @classmethod
    def usual(cls, table: Table) -> Self | None:
        task = table.task
        return cls((task.who,), wargs.usual_lair(table, task)) if task.kind is TaskKind.LAIR else None

    def apply(self, table: Table) -> None:
        task, figures = table.task, [table.figures[name] for name in dict.fromkeys(self.figures)]
        if task.kind is TaskKind.DEPLOY:
            check_places(table, task.side, places := paths.in_formation(figures, self.to))
            for figure, at in places:
                figure.at = at
        elif self.figures != (task.who,):
            raise Refusal(_("{name} cannot be placed now. {other} can.", name=figures[0], other=table.name(task.who)))
        elif task.kind is TaskKind.APPEAR:
            hobbits.check_place(table, task, self.to)
            figures[0].at = self.to
        else:
            wargs.put_back(table, table.close_task(), self.to.y)
