"""Bows."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import Self

from attrs import frozen

from commandos.engine.errors import Refusal, why_not
from commandos.engine.i18n import N_, _
from commandos.engine.log import Tone
from commandos.games.match import rolls
from commandos.games.match.events import action
from commandos.games.match.orders import BandOrder, FigureId, Order, order
from commandos.games.match.rules import might_and_will, moves, wounds
from commandos.games.match.scenario import Side, TerrainKind
from commandos.games.match.state import Figure, Task, TaskKind
from commandos.games.match.table import Table
from commandos.geometry.plane import disc_span

PASSES_ON = 4
_WEIGHED = 8  # of the nearest enemies, for the best shot

MISSED = action("missed", N_("{who} misses {whom}."), Tone.QUIET)
STOPPED = action("stopped", N_("{who}: cover stops the shot at {whom}."), Tone.QUIET)
HIT = action("hit", N_("{who} hits {whom}."), Tone.QUIET)
STRAYED = action("strayed", N_("{who}: the shot hits {whom} instead."))


@frozen
class Shot:
    shooter: Figure
    target: Figure
    cover: list[TerrainKind]
    screen: list[Figure]  # in the way, the nearest first
    stray: Figure | None  # whom the target is fighting

    @property
    def chance(self) -> Fraction:
        """That it wounds its target."""
        model, halved = self.shooter.model, len(self.cover) + len(self.screen) + bool(self.stray)
        return Fraction(7 - model.shoot, 6 << halved) * wounds.chance(model.bow_strength, self.target.model.armour)

    @property
    def friends_at_risk(self) -> list[Figure]:
        return [each for each in (*self.screen, self.stray) if each and each.side is self.shooter.side]


def has_run(figure: Figure) -> bool:
    return figure.spent > figure.model.pace / 2 + 0.02


def check_may_shoot(task: Task, figure: Figure) -> None:
    moves.check_may_act(task, figure)
    if not figure.model.range:
        raise Refusal(_("{name} has no bow.", name=figure))
    if figure.shot:
        raise Refusal(_("{name} has already shot in this turn.", name=figure))
    if figure.prone or has_run(figure):
        raise Refusal(_("{name} must be standing, and have made half a move at most, to shoot.", name=figure))


def check_target(table: Table, figure: Figure, target: Figure, reach: float) -> None:
    """For a shot or a spell."""
    if target.is_hobbit:
        raise Refusal(_("Hobbits never fight, and nobody may harm them."))
    if not target.fielded or target.side is figure.side:
        raise Refusal(_("Name an enemy who is on the table."))
    if (far := figure.gap(target)) > reach + 1e-6:
        raise Refusal(_("{other} is {far} cm away, and the range is {most} cm.", other=target, far=far, most=reach))
    if not table.land.sees(figure.at, target.at):
        raise Refusal(_("{name} cannot see {other}.", name=figure, other=target))


def aim(table: Table, shooter: Figure, target: Figure) -> Shot:
    """A friend whom the shooter touches is not in his way."""
    check_target(table, shooter, target, shooter.model.range)
    (left, right), (top, bottom) = sorted((shooter.at.x, target.at.x)), sorted((shooter.at.y, target.at.y))
    between = (
        each
        for each in table.fielded
        if left - 3 < each.at.x < right + 3 and top - 3 < each.at.y < bottom + 3
        if each is not shooter and each is not target and each.id not in target.foes
        if disc_span(each.at, each.radius, shooter.at, target.at)
    )
    screen = sorted(
        (each for each in between if each.side is not shooter.side or each.is_hobbit or not shooter.touches(each)),
        key=shooter.gap,
    )
    if any(each.is_hobbit or table.burden(each) for each in (target, *screen)):
        raise Refusal(_("Nobody may shoot at a carrier, or past one: the hobbit could be hit."))
    fighting = {each.id: each for foe in table.named(target.foes) for each in (foe, *table.named(foe.foes))}
    stray = min(table.named(target.foes), key=shooter.gap, default=None)
    if shooter.side is Side.GOOD and any(each.side is Side.GOOD for each in (*screen, *fighting.values())):
        raise Refusal(_("Good never shoots past a friend, or into his fight."))
    return Shot(shooter, target, table.land.cover(shooter.at, shooter.radius, target.at), screen, stray)


def shots(table: Table, shooter: Figure) -> Iterator[Shot]:
    """At the nearest first."""
    near = (each for each in table.enemies(shooter.side) if shooter.gap(each) <= shooter.model.range + 1e-6)
    for enemy in sorted(near, key=shooter.gap):
        with suppress(Refusal):
            yield aim(table, shooter, enemy)


def best(table: Table, shooter: Figure) -> Shot | None:
    """The likeliest of those that put no friend at risk."""
    safe = (each for each in shots(table, shooter) if not each.friends_at_risk)
    weighed = islice(safe, _WEIGHED)
    return max(
        weighed, key=lambda each: each.chance * (3 if each.target.is_warg else 1) / each.target.wounds, default=None
    )


def check_shot(table: Table, task: Task, shooter: Figure, target: Figure | None) -> None:
    check_may_shoot(task, shooter)
    if target:
        aim(table, shooter, target)
    elif not best(table, shooter):
        raise Refusal(_("{name} has no shot that spares his friends. Name a target.", name=shooter))


def shooters(table: Table, task: Task) -> Iterator[Figure]:
    """Those who have something to shoot at."""
    bows = (each for each in table.army(task.side) if each.model.range and not each.shot)
    return (each for each in bows if not why_not(check_may_shoot, task, each) and any(shots(table, each)))


def _open_fire(table: Table, archers: Sequence[Figure], target: str = "") -> None:
    """Those of them who can."""
    reasons = [why_not(check_shot, table, table.task, each, table.figures.get(target)) for each in archers]
    if all(reasons):
        raise Refusal(str(reasons[0]))
    able = (each for each, why in zip(archers, reasons, strict=True) if not why)
    table.first_do(*(Task(TaskKind.SHOT, who=each.id, whom=target) for each in able))


@order("shoot", example="orc1")
@frozen
class Shoot(BandOrder):
    ANSWERS = (TaskKind.SHOOT,)

    target: FigureId = ""  # the best shot of each

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        for shooter in shooters(table, table.task):
            yield from (cls((shooter.id,), each.target.id) for each in islice(shots(table, shooter), _WEIGHED))

    def apply(self, table: Table) -> None:
        _open_fire(table, [table.figures[name] for name in dict.fromkeys(self.figures)], self.target)


@order("volley", label=N_("Volley"), hint=N_("Each takes its likeliest shot that spares its friends."), key="space")
class Volley(Order):
    ANSWERS = (TaskKind.SHOOT,)

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        if any(best(table, each) for each in shooters(table, table.task)):
            yield cls()

    def apply(self, table: Table) -> None:
        _open_fire(table, list(shooters(table, table.task)))


def resolve_shot(table: Table, task: Task) -> None:
    """One whose target has fallen keeps his shot."""
    shooter, shot = table.figures[task.who], None
    with suppress(Refusal):
        shot = aim(table, shooter, table.figures[task.whom]) if task.whom else best(table, shooter)
    if shot and shooter.fielded:
        shooter.shot, then = True, Task(TaskKind.SHOT_ROLLED, who=shooter.id, whom=shot.target.id)
        might_and_will.attempt(table, shooter, then, might_and_will.roll(table, rolls.SHOOT, shooter.model.shoot))


def rolled(table: Table, task: Task) -> None:
    shooter, victim, throws = table.figures[task.who], table.figures[task.whom], list(task.throws)
    if not throws[0].passed:
        table.emit_action(MISSED, shooter, *throws, whom=victim)
        return
    shot = aim(table, shooter, victim)
    hazards: list[TerrainKind | Figure] = [*shot.cover, *shot.screen, *filter(None, [shot.stray])]
    for hazard in hazards:
        throws.append(table.dice.at_least(rolls.STRAY if hazard is shot.stray else rolls.OBSTRUCTION, PASSES_ON))
        if throws[-1].passed:
            continue
        if not isinstance(hazard, Figure):
            table.emit_action(STOPPED, shooter, *throws, whom=victim)
            return
        victim = hazard
        break
    table.emit_action(HIT if victim is shot.target else STRAYED, shooter, *throws, whom=victim)
    wounds.strike(table, shooter, victim, shooter.model.bow_strength)
