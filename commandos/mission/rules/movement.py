"""Crawling, walking and running; lying down and standing up; leaving by an exit."""

from commandos.core.errors import Refusal
from commandos.core.language import _, number
from commandos.geometry.plane import Path, Point, length
from commandos.mission.events import Halted, Left, PostureChanged, SetOff
from commandos.mission.orders import Leave, Lie, Move, Stand
from commandos.mission.rules import mover, sight
from commandos.mission.rules.phases import check_turn, check_unengaged
from commandos.mission.scenario import Zone, ZoneKind
from commandos.mission.state import Figure, Gait, Phase
from commandos.mission.table import CONTACT, Table

CRAWL = 2.0
TOO_NEAR_TO_RUN = 8.0
SLACK = 1e-6


def allowance(figure: Figure, gait: Gait) -> float:
    if figure.turn.allowance is not None:
        return figure.turn.allowance
    if gait is Gait.CRAWL:
        return CRAWL
    return figure.fighter.movement * (2 if gait is Gait.RUN else 1) / (2 if figure.turn.stood_up else 1)


def movement_left(figure: Figure, gait: Gait) -> float:
    return max(0.0, allowance(figure, gait) - figure.turn.moved)


def is_threatened(table: Table, figure: Figure) -> bool:
    """Running is forbidden only between a commando and a sentry in Alerte who sees him."""
    for enemy in table.enemies(figure):
        commando, sentry = (figure, enemy) if figure.is_commando else (enemy, figure)
        near = enemy.able and enemy.at.within(TOO_NEAR_TO_RUN, figure.at)
        if near and table.is_aware(sentry) and sight.sees(table, sentry, sight.mark_of(commando)):
            return True
    return False


def check_gait(table: Table, figure: Figure, gait: Gait) -> None:
    """What moves and charges both need."""
    check_turn(table, figure, Phase.MOVE, even_knocked_down=gait is Gait.CRAWL)
    for enemy in table.opponents(figure):
        if figure.able:
            pinned = enemy.able or figure.turn.stood_up
        else:
            pinned = enemy.able and not any(friend.able for friend in table.opponents(enemy))
        if pinned:
            raise Refusal(_("{name} is in a melee with {enemy}.", name=figure, enemy=enemy))
    if figure.turn.charged:
        raise Refusal(_("{name} has charged, and can move no farther this turn.", name=figure))
    if gait is Gait.CRAWL and figure.able:
        _check_can_lie(figure)
    if figure.is_commando and figure.turn.gait not in (None, gait):
        raise Refusal(_("{name}’s first move has fixed his gait for this round.", name=figure))


def check_move(table: Table, figure: Figure, gait: Gait) -> None:
    check_gait(table, figure, gait)
    if gait is Gait.RUN and figure.turn.stood_up:
        raise Refusal(_("{name} has just got up, and can neither run nor charge.", name=figure))
    if gait is Gait.RUN and figure.turn.threatened:
        raise Refusal(_("{name} began the turn within 8 of an alert enemy, and cannot run.", name=figure))
    if movement_left(figure, gait) < SLACK:
        raise Refusal(_("{name} has no movement left.", name=figure))


def find_way(table: Table, figure: Figure, to: Point) -> Path | None:
    """The shortest way round walls and enemies. Friends pass through friends."""
    enemies = [(enemy.at, enemy.radius) for enemy in table.enemies(figure)]
    return table.terrain.floor(figure.radius).way(figure.at, to, enemies)


def in_the_way(table: Table, figure: Figure, at: Point, touching_enemies: bool = False) -> Figure | None:
    """Whoever keeps a figure from ending a move here."""
    for other in table.figures.values():
        if other is not figure and other.in_play:
            keep_off = CONTACT if other.side is not figure.side and not touching_enemies else -1e-3
            if at.within(figure.radius + other.radius + keep_off, other.at) and table.terrain.walls.clear(at, other.at):
                return other
    return None


def plan(table: Table, figure: Figure, gait: Gait, to: Point) -> Path:
    """The way that this move would take, if it is legal."""
    check_move(table, figure, gait)
    if not table.terrain.holds(to):
        raise Refusal(
            _("That point is off the table, which is {x} by {y}.", x=table.terrain.size.x, y=table.terrain.size.y)
        )
    if not table.terrain.floor(figure.radius).has_room(to):
        raise Refusal(_("There is no room for {name}’s base there. Choose a point clear of walls.", name=figure))
    if other := in_the_way(table, figure, to):
        if other.side is figure.side:
            raise Refusal(_("{name} stands there. Choose a free point.", name=other))
        raise Refusal(_("Only a charge may end in contact with {name}.", name=other))
    way = find_way(table, figure, to)
    if way is None:
        raise Refusal(_("No way leads there."))
    if length(way) > (left := movement_left(figure, gait)) + SLACK:
        far, left_over = number(length(way), 2), number(left, 2)
        raise Refusal(
            _(
                "That way is {far} long, and {name} can only go {left}. Choose a nearer point.",
                far=far,
                name=figure,
                left=left_over,
            )
        )
    return way


def move(table: Table, order: Move) -> None:
    figure = table.figures[order.figure]
    way = plan(table, figure, order.gait, order.to)
    table.emit(SetOff(figure.id, order.gait, order.to, length(way)))
    stop = when_seen(table, figure)
    take_gait(table, figure, order.gait)
    if stop() or not mover.march(table, {figure.id: way}, order.gait, stop):
        table.emit(Halted(figure.id, movement_left(figure, order.gait)))


def when_seen(table: Table, figure: Figure) -> mover.Stop:
    """A commando stops where a group that he has just alerted sees him."""
    calm = [group for group in table.groups.values() if not group.alert] if figure.is_commando else []

    def stop() -> bool:
        woken = [group for group in calm if group.alert]
        calm[:] = [group for group in calm if not group.alert]
        return any(sight.sees(table, s, sight.mark_of(figure)) for group in woken for s in table.members(group))

    return stop


def take_gait(table: Table, figure: Figure, gait: Gait) -> None:
    """A commando lies down to crawl, and stands up for anything else."""
    if figure.turn.gait is not Gait.RUN:
        figure.turn.gait = gait
    if figure.able:
        _take_posture(table, figure, prone=gait is Gait.CRAWL)


def check_posture(table: Table, figure: Figure, prone: bool) -> None:
    check_turn(table, figure, Phase.MOVE)
    if prone:
        _check_can_lie(figure)
    if figure.turn.gait is not None:
        raise Refusal(_("{name} can lie down or stand up only before he moves.", name=figure))
    if figure.prone is prone:
        raise Refusal(
            _("{name} is already prone.", name=figure) if prone else _("{name} is already standing.", name=figure)
        )


def change_posture(table: Table, order: Lie | Stand) -> None:
    figure, prone = table.figures[order.figure], isinstance(order, Lie)
    check_posture(table, figure, prone)
    _take_posture(table, figure, prone)


def _check_can_lie(figure: Figure) -> None:
    if not figure.is_commando or figure.is_creature:
        raise Refusal(_("Only commandos lie down and crawl, and never animals or daemons."))


def _take_posture(table: Table, figure: Figure, prone: bool) -> None:
    if figure.prone is not prone:
        figure.prone = prone
        table.emit(PostureChanged(figure.id, prone))
        table.settle()


def exit_for(table: Table, figure: Figure) -> Zone:
    """The exit by which he can leave now."""
    check_turn(table, figure, Phase.MOVE)
    check_unengaged(table, figure)
    if not figure.is_commando:
        raise Refusal(_("Only commandos leave by an exit."))
    for zone in table.scenario.zones:
        if zone.kind is ZoneKind.EXIT and zone.holds(figure.at):
            return zone
    raise Refusal(_("{name} must first reach an exit.", name=figure))


def leave(table: Table, order: Leave) -> None:
    figure = table.figures[order.figure]
    figure.left_by = exit_for(table, figure).id
    table.emit(Left(figure.id, figure.left_by))
