"""Charges, and the sneak attacks that they become against a sentry who suspects nothing."""

from commandos.core.dice import Modifiers, modifiers
from commandos.core.errors import Refusal
from commandos.core.language import N_, _, number
from commandos.geometry.cones import Cone
from commandos.geometry.plane import Path, length, split
from commandos.mission import rolls
from commandos.mission.events import Bumped, Charged, ChargeDared, NoticeRolled
from commandos.mission.gear import Gear
from commandos.mission.orders import Charge
from commandos.mission.rules import movement, mover, sight
from commandos.mission.rules.phases import check_enemy
from commandos.mission.state import Figure, Gait
from commandos.mission.table import CONTACT, Table
from commandos.skirmish import rolls as base_rolls
from commandos.skirmish.trials import characteristic_test

UNSEEN_REACH = 4.0
NOTICED_ON = 4


def check_charge(table: Table, figure: Figure, gait: Gait) -> None:
    movement.check_gait(table, figure, gait)
    if not figure.able:
        raise Refusal(_("{name} is knocked down, and can only crawl.", name=figure))
    if (group := table.group_of(figure)) and group.just_woken:
        raise Refusal(_("{name} cannot charge in the turn in which his group is alerted.", name=figure))
    if figure.turn.stood_up:
        raise Refusal(_("{name} has just got up, and can neither run nor charge.", name=figure))
    if figure.turn.gait is not None or figure.turn.balked:
        raise Refusal(_("{name} has moved, and can no longer charge this turn.", name=figure))


def plan_charge(table: Table, figure: Figure, target: Figure, gait: Gait) -> Path:
    """The way that this charge would take, if it is legal."""
    check_charge(table, figure, gait)
    check_enemy(figure, target)
    if not sight.sees(table, figure, sight.mark_of(target)) and not figure.at.within(UNSEEN_REACH, target.at):
        raise Refusal(_("{name} cannot see {target}.", name=figure, target=target))
    way = _way_to_contact(table, figure, target)
    if way is None:
        raise Refusal(_("No way leads into contact with {target}.", target=target))
    reach = movement.allowance(figure, gait)
    if length(way) > reach + CONTACT:
        far = number(length(way), 2)
        raise Refusal(
            _(
                "Contact with {target} is {far} away, and {name} can only charge {reach}.",
                target=target,
                far=far,
                name=figure,
                reach=float(reach),
            )
        )
    return split(way, reach)[0]


def _way_to_contact(table: Table, figure: Figure, target: Figure) -> Path | None:
    if table.in_contact(figure, target):
        return (figure.at,)
    nearest = target.at.bearing(figure.at)
    ring = [target.at.ahead(nearest + turn, figure.radius + target.radius) for turn in range(0, 360, 15)]
    best: Path | None = None
    for spot in sorted(ring, key=figure.at.distance):
        if best and length(best) <= figure.at.distance(spot):
            break
        if not table.terrain.walls.clear(spot, target.at) or movement.in_the_way(
            table, figure, spot, touching_enemies=True
        ):
            continue
        if (way := movement.find_way(table, figure, spot)) and (best is None or length(way) < length(best)):
            best = way
    return best


def notice_modifiers(figure: Figure, victim: Figure, gait: Gait) -> Modifiers:
    from_behind = Cone(victim.at, 0, victim.facing + 180, sight.ARC).faces(figure.at)
    return modifiers(
        (gait is Gait.RUN, N_("running"), 1),
        (not from_behind, N_("from the flank"), 1),
        (gait is Gait.CRAWL, N_("crawling"), -1),
        (Gear.ASSASSIN in figure.gear, N_("assassin"), -1),
    )


def can_sneak(table: Table, figure: Figure, victim: Figure) -> bool:
    return not table.is_aware(victim) and not Cone(victim.at, 0, victim.facing, sight.ARC).faces(figure.at)


def charge(table: Table, order: Charge) -> None:
    figure, target = table.figures[order.figure], table.figures[order.target]
    way = plan_charge(table, figure, target, order.gait)
    if not sight.sees(table, figure, sight.mark_of(target)):
        throw = characteristic_test(table.dice, base_rolls.CHARGE, figure.stats.i)
        table.emit(ChargeDared(figure.id, target.id, throw.passed, throws=(throw,)))
        if not throw.passed:
            figure.turn.balked = True
            return
    table.emit(Charged(figure.id, target.id, order.gait))
    figure.turn.charged = target.id
    changes = notice_modifiers(figure, target, order.gait)
    if _approach(table, figure, target, way, order.gait):
        _roll_notice(table, figure, target, changes)
    elif target.group and not table.is_aware(target):
        table.emit(Bumped(target.group, target.id, figure.id))


def _approach(table: Table, figure: Figure, target: Figure, way: Path, gait: Gait) -> bool:
    """Move into contact. True if it is still a sneak attack on arrival."""
    sneaking = can_sneak(table, figure, target)
    spared = {target.group} if sneaking and target.group else set()  # the notice roll replaces the noise, for them
    figure.turn.heard_by |= spared
    seen = movement.when_seen(table, figure)

    def go_on() -> bool:
        nonlocal sneaking
        if seen() and sneaking:
            sneaking = False
            figure.turn.heard_by -= spared
        return False

    movement.take_gait(table, figure, gait)
    go_on()
    mover.march(table, {figure.id: way}, gait, go_on)
    figure.facing = figure.at.bearing(target.at)
    return sneaking and not table.is_aware(target)


def _roll_notice(table: Table, figure: Figure, victim: Figure, changes: Modifiers) -> None:
    throw = table.dice.at_least(rolls.NOTICE, NOTICED_ON, changes)
    figure.turn.sneaked = victim.turn.unaware = not throw.passed
    if throw.passed:
        victim.facing = victim.at.bearing(figure.at)
    table.emit(NoticeRolled(figure.id, victim.id, throw.passed, throws=(throw,)))
