"""Charges, and the sneak attacks that they become against a sentry who suspects nothing."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import ClassVar, Self

import shapely
from attrs import evolve, frozen

from commandos.engine.dice import Modifiers, modifiers
from commandos.engine.errors import Refusal
from commandos.engine.events import Event
from commandos.engine.i18n import N_, _, number
from commandos.engine.log import Line, Tone
from commandos.games.mission import rolls
from commandos.games.mission.combat import rolls as base_rolls
from commandos.games.mission.combat.armoury import Trait
from commandos.games.mission.combat.stat_tests import characteristic_test
from commandos.games.mission.events import Names, Stride, action
from commandos.games.mission.gear import Gear
from commandos.games.mission.orders import FigureId, FigureOrder, order
from commandos.games.mission.rules import hiding, jumping, movement, movement_cost, movement_steps, psychology, sight
from commandos.games.mission.rules.fleeing import flee
from commandos.games.mission.rules.movement_steps import Bumped
from commandos.games.mission.rules.preconditions import check_enemy, check_hands_free
from commandos.games.mission.rules.sight_along_path import sees_pass
from commandos.games.mission.state import Activity, Figure, Gait
from commandos.games.mission.table import CONTACT, Table
from commandos.games.mission.text import terms
from commandos.geometry.cones import Cone
from commandos.geometry.plane import Path, Point, length, split

UNSEEN_REACH = 4.0
INTERCEPTION = 2.0
DIVING_REACH = 2.0
NOTICED_ON = 4

_CHARGES = {
    Gait.CRAWL: N_("{name} crawls up on {target}."),
    Gait.WALK: N_("{name} charges {target} at a walk."),
    Gait.RUN: N_("{name} charges {target}."),
}

INTERCEPTED = action("intercepted", N_("{name} intercepts {other}."), Tone.WARNING)
DARED = action("dared", N_("{name} senses where {other} is."))


@frozen
class Charged(Event):
    figure: str
    target: str
    gait: Gait

    def line(self, view: Names) -> Line:
        return Line(_(_CHARGES[self.gait], name=view.names[self.figure], target=view.names[self.target]))


@frozen
class NoticeRolled(Event):
    figure: str
    victim: str
    noticed: bool

    def line(self, view: Names) -> Line:
        victim = view.names[self.victim]
        if self.noticed:
            return Line(
                _("{target} hears {name} coming, and turns.", name=view.names[self.figure], target=victim), Tone.ALERT
            )
        return Line(_("{name} notices nothing.", name=victim))


@frozen
class Approach:
    way: Path  # into contact, after any jump
    run_up: Path = ()
    jump: jumping.JumpPlan | None = None

    def cost(self, table: Table, figure: Figure) -> float:
        gap = self.jump.gap if self.jump else 0.0
        return movement_cost.cost(table, figure, self.run_up) + gap + movement_cost.cost(table, figure, self.way)


def check_charge(table: Table, figure: Figure, gait: Gait) -> None:
    movement.check_gait(table, figure, gait)
    if not figure.able:
        raise Refusal(_("{name} is knocked down, and can only crawl.", name=figure))
    if (group := table.group_of(figure)) and group.activity is Activity.ROUSED:
        raise Refusal(_("{name} cannot charge in the turn in which {name:his|her} group is alerted.", name=figure))
    movement.check_steady(figure)
    check_hands_free(figure)
    if figure.turn.gait is not None or figure.turn.moved:
        raise Refusal(_("{name} has moved, and can no longer charge this turn.", name=figure))


def plan_charge(table: Table, figure: Figure, target: Figure, gait: Gait, leaps: bool = False) -> Approach:
    """How this charge would go, if it is legal. Only a commando may charge an enemy that he does not see."""
    check_charge(table, figure, gait)
    check_enemy(figure, target)
    senses = figure.is_commando and not target.hidden and figure.at.within(UNSEEN_REACH, target.at)
    if not sight.recognises(table, figure, target) and not senses:
        raise Refusal(_("{name} cannot see {target}.", name=figure, target=target))
    if leaps:
        jumping.check_upright(gait)
    way = None if leaps else _way_to_contact(table, figure, target, gait)
    approach = _leap(table, figure, target, gait) if leaps else way and Approach(way)
    if not approach:
        raise Refusal(_("No way leads into contact with {target}.", target=target))
    cost, reach = approach.cost(table, figure), float(movement.allowance(figure, gait))
    legs = [leg for path in (approach.run_up, approach.way) for leg in movement_cost.legs(table, figure, path)]
    if any(leg.rate >= movement_cost.VERY_DIFFICULT for leg in legs):
        raise Refusal(_("Nobody charges over very difficult ground."))
    if cost > reach + CONTACT * min(1.0, legs[-1].rate if legs else 1.0):
        raise Refusal(
            _(
                "Contact with {target} is {far}″ away, and {name} can only charge {reach}″.",
                target=target,
                far=number(cost, 2),
                name=figure,
                reach=reach,
            )
        )
    left = reach - cost + movement_cost.cost(table, figure, approach.way)
    return evolve(approach, way=movement_cost.as_far_as(table, figure, approach.way, left))


def _contacts(table: Table, figure: Figure, target: Figure) -> Iterator[Point]:
    """The free places against his base, the nearest first."""
    nearest = target.at.bearing(figure.at)
    ring = [target.at.ahead(nearest + turn, figure.radius + target.radius) for turn in range(0, 360, 15)]
    return (
        at
        for at in sorted(ring, key=figure.at.distance)
        if table.terrain.within_reach(at, target.at)
        and not movement.in_the_way(table, figure, at, touching_enemies=True)
    )


def _way_to_contact(table: Table, figure: Figure, target: Figure, gait: Gait) -> Path | None:
    if table.in_contact(figure, target):
        return (figure.at,)
    best: Path | None = None
    for spot in _contacts(table, figure, target):
        if best and length(best) <= figure.at.distance(spot):
            break
        if (way := movement.find_way(table, figure, spot, gait)) and (best is None or length(way) < length(best)):
            best = way
    return best


def _leap(table: Table, figure: Figure, target: Figure, gait: Gait) -> Approach | None:
    """Over the edge that is nearest the target, or the one straight ahead: whichever costs less."""
    dry = evolve(movement_cost.walker(table, figure, gait), swims=False)
    brink = table.terrain.floor(figure.at.on, dry).nearest_room(
        target.at._replace(on=figure.at.on), reached_from=figure.at
    )
    shore = table.terrain.floor(target.at.on, dry).nearest_room(brink._replace(on=target.at.on), reached_from=target.at)
    crossings = filter(None, ((brink, shore), jumping.banks(table, figure.at, target.at)))
    leaps = filter(None, (_leap_from(table, figure, target, gait, *crossing) for crossing in crossings))
    return min(leaps, key=lambda leap: leap.cost(table, figure), default=None)


def _leap_from(table: Table, figure: Figure, target: Figure, gait: Gait, brink: Point, shore: Point) -> Approach | None:
    """Unless he crosses a gap, he must come down within 2 of the target."""
    run_up, ghost = movement.find_way(table, figure, brink, gait), evolve(figure, at=brink)
    short = (target.at.ahead(target.at.bearing(brink), DIVING_REACH), shore, shore.ahead(brink.bearing(shore), 0.1))
    for landing in (*_contacts(table, ghost, target), *short) if run_up else ():
        try:
            jump = jumping.plan_jump(table, ghost, landing, touching_enemies=True)
        except Refusal:
            continue
        near_enough = jump.gap or _dives(jump, target)
        if near_enough and run_up and (way := _way_to_contact(table, evolve(figure, at=landing), target, gait)):
            return Approach(way, run_up, jump)
    return None


def _dives(jump: jumping.JumpPlan, target: Figure) -> bool:
    return jump.drop > 0 and jump.to.within(DIVING_REACH, target.at)


def notice_modifiers(figure: Figure, victim: Figure, gait: Gait) -> Modifiers:
    from_behind = Cone(victim.at, 0, victim.facing + 180, sight.ARC).faces(figure.at)
    return modifiers(
        (gait is Gait.RUN, N_("running"), 1),
        (not from_behind, N_("from the flank"), 1),
        (gait is Gait.CRAWL, N_("crawling"), -1),
        (Gear.ASSASSIN in figure.gear, N_("assassin"), -1),
        (figure.fighter.has(Trait.STALKER), N_("stalker"), -1),
    )


def can_sneak(table: Table, figure: Figure, victim: Figure, approach: Approach) -> bool:
    if table.takes_orders(victim) or figure.frenzied or Cone(victim.at, 0, victim.facing, sight.ARC).faces(figure.at):
        return False
    strides = [
        Stride(figure.id, a, b, 0) for path in (approach.run_up, approach.way) for a, b in pairwise((*path[:1], *path))
    ]
    on_guard = [sentry for sentry in table.enemies(figure) if sentry.conscious and table.takes_orders(sentry)]
    return not any(sees_pass(table, sentry, figure, stride) for sentry in on_guard for stride in strides)


@order("charge", example="hans walk")
@frozen
class Charge(FigureOrder):
    EVEN_IN_A_FRENZY: ClassVar[bool] = True

    target: FigureId
    gait: Gait = Gait.RUN

    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        near = (enemy for enemy in table.enemies(figure) if psychology.within_a_charge(figure, enemy))
        return (cls(figure.id, enemy.id, gait) for enemy in near for gait in Gait)

    def summary(self, table: Table) -> str:
        return _("attack {name} ({gait})", name=table.figures[self.target], gait=_(terms.GAITS[self.gait]).lower())

    def check(self, table: Table, figure: Figure) -> None:
        check_charge(table, figure, self.gait)

    def apply(self, table: Table, figure: Figure) -> None:
        target, gait = table.figures[self.target], self.gait
        approach = plan_charge(table, figure, target, gait, leaps=isinstance(self, Leap))
        if not _sets_off(table, figure, target):
            return
        table.emit(Charged(figure.id, target.id, gait))
        if intercepted := None if approach.jump else _intercept(table, figure, target, approach.way):
            target, approach = intercepted
            if figure.fleeing:
                return
        figure.turn.charged = target.id
        changes = notice_modifiers(figure, target, gait)
        sneaked = _approach(table, figure, target, approach, gait)
        if not figure.able or figure.turn.halted or not table.in_contact(figure, target):
            figure.turn.charged, figure.turn.halted = None, True
        elif sneaked:
            _roll_notice(table, figure, target, changes)
        elif target.group and not table.takes_orders(target):
            table.emit(Bumped(target.group, target.id, figure.id))
        table.settle()
        for enemy in table.opponents(figure):
            if enemy.fleeing and enemy.able:
                flee(table, enemy, figure.at)
            elif enemy.turn.unaware or (intercepted and enemy is target):  # an interceptor has already tested
                continue
            elif not psychology.passes_fear_test(table, enemy, figure, psychology.AFRAID):
                enemy.turn.afraid = True


@order("leap", example="hans walk")
@frozen
class Leap(Charge):
    """A charge that jumps down from a height, or across a gap."""


def _sets_off(table: Table, figure: Figure, target: Figure) -> bool:
    if not sight.recognises(table, figure, target):
        throw = characteristic_test(table.dice, base_rolls.CHARGE, figure.stats.i)
        table.emit_action(figure, DARED if throw.passed else psychology.BALKED, throw, other=target)
        figure.turn.balked = not throw.passed
    if not figure.turn.balked and not psychology.passes_fear_test(table, figure, target, psychology.BALKED):
        figure.turn.halted = figure.turn.has_shot = True
    return not (figure.turn.balked or figure.turn.halted)


def _intercept(table: Table, figure: Figure, target: Figure, way: Path) -> tuple[Figure, Approach] | None:
    """The nearest aware enemy within 2 of the way steps into it, and is fought instead."""
    line = shapely.LineString([point.xy for point in (*way, way[-1])])
    for enemy in sorted(table.enemies(figure), key=lambda enemy: enemy.at.distance(figure.at)):
        ready = (
            enemy.able
            and table.takes_orders(enemy)
            and not (enemy.fleeing or enemy.hidden or enemy.stupid or table.opponents(enemy))
        )
        centre, contact = shapely.Point(enemy.at.xy), figure.radius + enemy.radius
        if (
            enemy is target
            or not ready
            or sight.is_fooled(table, figure, enemy)
            or line.distance(centre) > INTERCEPTION + 1e-9
            or line.length < contact
        ):
            continue
        along = max(contact, line.project(centre))
        spot, cut = split(way, along)[0][-1], split(way, along - contact)[0]
        step = movement_cost.best_way(table, enemy, enemy.at, spot)
        if step is None or length(step) > 2 * INTERCEPTION or not table.terrain.within_reach(cut[-1], spot):
            continue
        blocked = movement.in_the_way(table, enemy, spot, touching_enemies=True) not in (None, figure)
        if blocked or math.isinf(movement_cost.cost(table, enemy, step)):
            continue
        if not psychology.passes_fear_test(table, enemy, figure, psychology.BALKED):
            return None
        table.emit_action(enemy, INTERCEPTED, other=figure)
        movement_steps.march(table, {enemy.id: step}, Gait.WALK)
        figure.turn.afraid = not psychology.passes_fear_test(table, figure, enemy, psychology.AFRAID)
        return enemy, Approach(cut)
    return None


def _approach(table: Table, figure: Figure, target: Figure, approach: Approach, gait: Gait) -> bool:
    """Move into contact. True if it is still a sneak attack on arrival."""
    seen = movement.when_seen(table, figure)
    figure.turn.blatant = True
    hiding.reveal(table, figure)
    movement.take_gait(table, figure, gait)
    table.settle()
    sneaking = can_sneak(table, figure, target, approach)
    spared = {target.group} if sneaking and target.group else set()  # the notice roll replaces the noise, for them
    figure.turn.heard_by |= spared

    def go_on() -> bool:
        nonlocal sneaking
        if seen() and sneaking:
            sneaking = False
            figure.turn.heard_by -= spared
        return False

    go_on()
    on_course = movement_steps.march(table, {figure.id: approach.run_up or (figure.at,)}, gait, go_on)
    if on_course and approach.jump:
        on_course = jumping.make_jump(table, figure, approach.jump, gait)
        figure.turn.dived = on_course and _dives(approach.jump, target)
        go_on()
    if on_course and movement_steps.march(table, {figure.id: approach.way}, gait, go_on):
        figure.facing = figure.at.bearing(target.at)
    figure.turn.blatant = False
    return sneaking and not table.takes_orders(target)


def _roll_notice(table: Table, figure: Figure, victim: Figure, changes: Modifiers) -> None:
    throw = table.dice.at_least(rolls.NOTICE, NOTICED_ON, changes)
    figure.turn.sneaked = not throw.passed
    victim.turn.unaware |= not throw.passed
    if throw.passed:
        victim.facing = victim.at.bearing(figure.at)
    table.emit(NoticeRolled(figure.id, victim.id, throw.passed, throws=(throw,)))
