"""Moves and charges."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Self

import numpy as np
from attrs import frozen

from commandos.engine.errors import Refusal, why_not
from commandos.engine.i18n import N_, _
from commandos.engine.log import Tone
from commandos.games.agenda import Waypoints
from commandos.games.match.armies import Gear
from commandos.games.match.events import Gait, action
from commandos.games.match.orders import BandOrder, FigureId, FigureOrder, order
from commandos.games.match.rules import contact, courage, hobbits, paths, wargs
from commandos.games.match.state import Figure, Task, TaskKind
from commandos.games.match.table import Table
from commandos.geometry.crowd_paths import Crowd
from commandos.geometry.plane import Path, Point, tidy

_MOVING = (TaskKind.MOVE, TaskKind.APPEAR)
_TRIED = 5  # enemies, by a figure that is told to charge whom it can

DARED = action("dared", N_("{who} dares to charge {whom}."), Tone.QUIET)
BALKED = action("balked", N_("{who} dares not charge {whom}, and stays put."))
ROSE = action("rose", N_("{who} gets up."), Tone.QUIET)


def check_may_act(task: Task, figure: Figure) -> None:
    if not figure.fielded:
        raise Refusal(_("{name} is not on the table.", name=figure))
    if figure.side is not task.side:
        raise Refusal(_("{name}: it is the other side’s turn.", name=figure))
    if task.figures and figure.id not in task.figures:
        raise Refusal(_("{name} is not among those who may act now.", name=figure))
    if figure.foes:
        raise Refusal(_("{name} is in a fight.", name=figure))
    if figure.transfixed:
        raise Refusal(_("{name} is transfixed until the end of the turn.", name=figure))


def check_may_move(task: Task, figure: Figure) -> None:
    check_may_act(task, figure)
    if figure.carrier:
        raise Refusal(_("{name} is held, and goes where his carrier goes.", name=figure))
    if figure.moved:
        raise Refusal(_("{name} has already moved in this turn.", name=figure))


def movers(table: Table, task: Task) -> list[Figure]:
    ours = (each for each in table.fielded if each.side is task.side and not (each.moved or each.foes))
    return [each for each in ours if not why_not(check_may_move, task, each)]


def _those_who_may(table: Table, *names: str) -> list[Figure]:
    """An order to several is for those of them who can take it."""
    figures = [table.figures[name] for name in dict.fromkeys(names)]
    if not (able := [each for each in figures if not why_not(check_may_move, table.task, each)]):
        check_may_move(table.task, figures[0])
    return able


def go(table: Table, figure: Figure, path: Path, target: Figure | None = None) -> None:
    """Every move of a figure's own accord comes through here."""
    made, warg = wargs.ambush(table, figure, path)
    target = target if made[-1] == path[-1] else None
    figure.spent += paths.cost(table, figure, made) + figure.prone * figure.model.pace / 2
    figure.moved, figure.prone = True, False
    table.shift(figure, made, Gait.CHARGE if target else Gait.MOVE, target.id if target else "")
    if hobbit := table.burden(figure):
        _carry(table, figure, hobbit, made)
    if target:
        figure.charged = True
        contact.engage(
            figure,
            [
                target,
                *(each for each in table.enemies(figure.side) if figure.touches(each) and not is_daunted(figure, each)),
            ],
        )
    hobbits.notice(table, figure, made)
    if warg and not warg.foes:
        wargs.pounce(table, warg, figure)
    contact.settle_hobbits(table)


def _carry(table: Table, figure: Figure, hobbit: Figure, path: Path) -> None:
    """He ends at its back, or wherever there is room against it. Where there is none, he is left behind."""
    start, hobbit.at, hobbit.moved = hobbit.at, path[-2], True
    spots, hobbit.at = paths.around(hobbit, figure), start
    others = [(*each.at.xy, hobbit.radius + each.radius) for each in table.fielded if each is not hobbit]
    room = Crowd(table.land.going(hobbit.radius), start, 2 * paths.CARRYING, others).has_room(spots)
    if len(free := np.flatnonzero(room)) and path[0] != path[-1]:
        best = free[np.minimum(free, len(spots) - free).argmin()]
        table.shift(hobbit, (start, *path[1:-1], Point(*spots[best].tolist())))


def _places(figures: Sequence[Figure]) -> Iterator[Point]:
    """A spread of those that their middle might make for."""
    middle, far = paths.middle(figures), 0.45 * min(each.model.pace for each in figures)
    return (tidy(middle.ahead(bearing, far)) for bearing in range(0, 360, 45))


@order("move", example="60 90 via 55 95")
@frozen
class Move(FigureOrder):
    """Exactly there. With no waypoint, the way is found."""

    ANSWERS = _MOVING

    to: Point
    via: Waypoints = ()

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        return (cls(each.id, to) for each in movers(table, table.task) for to in _places([each]))

    def apply(self, table: Table) -> None:
        (figure,) = _those_who_may(table, self.figure)
        go(table, figure, paths.to_point(table, figure, self.to, self.via))


@order("march", example="60 90")
@frozen
class March(BandOrder):
    """Their middle makes for that point. Each gets as near to its own place as it can, or else keeps its move."""

    ANSWERS = _MOVING

    to: Point

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        if everyone := movers(table, table.task):
            yield from (cls(tuple(each.id for each in everyone), to) for to in _places(everyone))

    def apply(self, table: Table) -> None:
        figures = _those_who_may(table, *self.figures)
        for figure, place in paths.in_formation(figures, self.to):
            if (
                not (figure.foes or figure.carrier)
                and (path := paths.crowd(table, figure).towards(place))[-1] != figure.at
            ):
                go(table, figure, path)
        if not any(each.moved for each in figures):
            raise Refusal(_("{name}: the way there is barred, or there is no room.", name=figures[0]))


def way_to_join(table: Table, figure: Figure, other: Figure) -> Path:
    if figure.is_hobbit:
        raise Refusal(_("A hobbit never moves into contact."))
    if not other.fielded or other is figure or (other.side is not figure.side and not other.is_hobbit):
        raise Refusal(_("Name a friend or a hobbit who is on the table."))
    if other.is_hobbit and table.burden(figure):
        raise Refusal(_("A figure carries only one hobbit."))
    if other.carrier and table.figures[other.carrier].side is not figure.side:
        raise Refusal(_("To free {name}, charge his carrier.", name=other))
    return paths.to_friend(table, figure, other)


@order("join", example="warrior1")
@frozen
class Join(FigureOrder):
    """Into contact with a friend or a hobbit."""

    ANSWERS = _MOVING

    other: FigureId

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        """To the hobbits, and to the friends who fight."""
        wanted = [each for each in table.fielded if each.is_hobbit or (each.side is table.task.side and each.foes)]
        for figure in movers(table, table.task):
            yield from (cls(figure.id, each.id) for each in wanted if figure.gap(each) <= figure.model.pace)

    def apply(self, table: Table) -> None:
        (figure,), other = _those_who_may(table, self.figure), table.figures[self.other]
        go(table, figure, way_to_join(table, figure, other))
        if other.is_hobbit and other.carrier != figure.id and not table.burden(figure):
            contact.seize(table, figure, other)


def way_to_charge(table: Table, figure: Figure, target: Figure) -> Path:
    if figure.is_hobbit or target.is_hobbit:
        raise Refusal(_("Hobbits never fight, and nobody may harm them."))
    if not target.fielded or target.side is figure.side:
        raise Refusal(_("Name an enemy who is on the table."))
    return paths.to_enemy(table, figure, target)


def quarries(table: Table, figure: Figure, wanted: Figure | None = None) -> Iterator[tuple[Figure, Path]]:
    """Those whom it can charge: the wanted one; and then the nearest, or the least beset."""
    most = paths.allowance(table, figure) + 1e-6
    near = [each for each in table.enemies(figure.side) if figure.gap(each) <= most]
    aim = wanted or figure
    for enemy in sorted(near, key=lambda each: (each is not wanted, aim.gap(each) + 3 * len(each.foes)))[:_TRIED]:
        with suppress(Refusal):
            yield enemy, way_to_charge(table, figure, enemy)


def way_to_support(table: Table, figure: Figure) -> Path | None:
    """To the back of the nearest friend who fights with no spear behind him."""
    if Gear.SPEAR not in figure.model.gear or figure.model.is_cavalry:
        return None
    army, most = table.army(figure.side), paths.allowance(table, figure)
    spears = [each for each in army if Gear.SPEAR in each.model.gear and each.moved and not each.foes]
    fighters = (each for each in army if each.foes and not each.model.is_cavalry and figure.gap(each) <= most)
    for friend in sorted((each for each in fighters if not any(map(each.touches, spears))), key=figure.gap)[:3]:
        with suppress(Refusal):
            return paths.to_friend(table, figure, friend)
    return None


def is_daunted(figure: Figure, target: Figure) -> bool:
    return target.model.terror and not figure.model.terror


def charge(table: Table, figure: Figure, target: Figure, path: Path) -> None:
    if is_daunted(figure, target):
        courage.test(table, figure, Task(TaskKind.DARED, who=figure.id, whom=target.id))
    else:
        go(table, figure, path, target)


def dared(table: Table, task: Task) -> None:
    figure, target, (throw,) = table.figures[task.who], table.figures[task.whom], task.throws
    table.emit_action(DARED if throw.passed else BALKED, figure, throw, whom=target)
    if throw.passed:
        go(table, figure, way_to_charge(table, figure, target), target)
    figure.moved = True


@order(
    "charge",
    example="orc1",
    label=N_("Charge!"),
    hint=N_("Each charges the best enemy within its reach. Spears stand behind those who do."),
    key="space",
)
@frozen
class Charge(BandOrder):
    """Of several, the nearest go first. Spears go last, to stand behind them."""

    ANSWERS = _MOVING

    target: FigureId = ""  # the best within the reach of each

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        everyone, enemies = movers(table, table.task), table.enemies(table.task.side)
        if pairs := [(one, other) for one in everyone for other in enemies if one.gap(other) <= one.model.pace]:
            yield cls(tuple(each.id for each in everyone))
            yield from (cls((one.id,), other.id) for one, other in pairs)

    def apply(self, table: Table) -> None:
        figures, wanted = _those_who_may(table, *self.figures), table.figures.get(self.target)
        if wanted and len(self.figures) == 1:
            charge(table, figures[0], wanted, way_to_charge(table, figures[0], wanted))
            return
        if not any(any(quarries(table, each, wanted)) or way_to_support(table, each) for each in figures):
            raise Refusal(_("None of them can reach an enemy."))
        enemies = [wanted] if wanted else table.enemies(figures[0].side)
        ranked = sorted(figures, key=lambda each: (Gear.SPEAR in each.model.gear, min(map(each.gap, enemies))))
        table.first_do(*(Task(TaskKind.CHARGE, who=each.id, whom=wanted.id if wanted else "") for each in ranked))


def fall_on(table: Table, task: Task) -> None:
    """One figure's part in a charge of several."""
    if (figure := table.figures[task.who]).foes or figure.is_hobbit:
        return
    if path := way_to_support(table, figure):
        go(table, figure, path)
    elif found := next(quarries(table, figure, table.figures.get(task.whom)), None):
        charge(table, figure, *found)


def get_up(table: Table, figures: Sequence[Figure]) -> None:
    """Those who were left lying, as their side's moves end."""
    for figure in figures:
        if figure.prone:
            figure.prone, figure.spent = False, figure.model.pace / 2
            table.emit_action(ROSE, figure)
