"""Climbing and jumping."""

import shapely
from attrs import frozen
from shapely.geometry.base import BaseGeometry

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.mission.combat import rolls
from commandos.games.mission.combat.armoury import Trait
from commandos.games.mission.combat.stat_tests import characteristic_test
from commandos.games.mission.events import ActionKind, Sound
from commandos.games.mission.orders import Climb, Jump
from commandos.games.mission.rules import falls, movement, movement_cost, movement_steps
from commandos.games.mission.rules.noise import footfall, make_noise, noise_of
from commandos.games.mission.rules.preconditions import check_hands_free
from commandos.games.mission.state import Figure, Gait
from commandos.games.mission.table import CONTACT, Table
from commandos.geometry.plane import EPSILON, GROUND, Point
from commandos.geometry.terrain_pieces import RAISED, TerrainKind
from commandos.geometry.walls import stretches

LONGEST_DROP = 6.0
WIDEST_GAP = 3.0
RUN_UP = 1.0  # how far from the edge a jump may begin, and end beyond a gap
OUT_FROM_THE_WALL = 2.0  # how far from the edge a drop may end
_FOOTHOLD = 0.3


@frozen
class Ascent:
    """Up a face, down it, or over a wall."""

    to: Point
    height: float  # what he has to climb, beyond any rope
    cost: float
    descends: bool = False


def beyond(table: Table, figure: Figure, piece: int, face: Point, seen_from: Point) -> tuple[Point, float] | None:
    """Where one arrives by scaling a piece at this point of its face, and how high that is from `seen_from`."""
    ground, scaled = table.ground, table.ground.pieces[piece]
    past = face.ahead(seen_from.bearing(face), figure.radius + 0.02)
    past = ground.on_top(
        past if scaled.kind is TerrainKind.WALL else face.ahead(seen_from.bearing(face), 0.05),
        below=scaled.top + EPSILON,
    )
    room = table.terrain.floor(past.on, movement_cost.walker(table, figure)).nearest_room(past)
    if not room.within(figure.radius + 0.3, past) or not ground.holds(past) or scaled.top <= ground.level(seen_from):
        return None
    if scaled.kind is TerrainKind.WALL and ground.shapes[piece].disjoint(shapely.LineString([seen_from.xy, room.xy])):
        return None
    return room, scaled.top - ground.level(seen_from)


def ascents(table: Table, figure: Figure) -> list[Ascent]:
    found, ground = [], table.ground
    for piece, face in table.terrain.touched(figure.at, figure.radius + CONTACT, TerrainKind.WALL, *RAISED):
        if not figure.at.within(1e-6, face) and (scaled := beyond(table, figure, piece, face, figure.at)):
            to, height = scaled
            ropes = [
                rope.short_by for rope in table.site.ropes if rope.short_by and figure.at.within(1.0, rope.link.foot)
            ]
            down_again = ground.pieces[piece].top - ground.level(to)
            found.append(Ascent(to, min([height, *ropes]), height + down_again))
    for _edge, below in falls.drops(table, figure, figure.radius + CONTACT):
        height = ground.level(figure.at) - ground.level(below)
        found.append(Ascent(below, height, height, descends=True))
    return found


def check_climb(table: Table, figure: Figure) -> None:
    movement.check_gait(table, figure, Gait.WALK)
    check_hands_free(figure)
    if figure.fighter.has(Trait.BEAST):
        raise Refusal(_("Animals cannot climb."))
    if figure.turn.moved or figure.turn.gait or not ascents(table, figure):
        raise Refusal(_("To climb, {name} must begin his move against a wall, or at the edge of a roof.", name=figure))


def climb(table: Table, order: Climb) -> None:
    figure = table.figures[order.figure]
    check_climb(table, figure)
    ascent = min(ascents(table, figure), key=lambda each: each.to.distance(order.towards or figure.at))
    if ascent.height > movement.allowance(figure, Gait.WALK):
        raise Refusal(
            _("That is {height}″ high, and {name} climbs no more than his Movement.", height=ascent.height, name=figure)
        )
    movement.check_room(table, figure, ascent.to)
    movement.take_gait(table, figure, Gait.WALK)
    throw = characteristic_test(table.dice, rolls.CLIMB, figure.stats.i)
    table.emit_action(figure, ActionKind.CLIMBED if throw.passed else ActionKind.FAILED_TO_CLIMB, throw)
    if throw.passed:
        figure.turn.moved += ascent.cost
        movement_steps.hop(table, figure, ascent.to, noise_of(Sound.CLIMBING, figure) if figure.is_commando else None)
    elif ascent.descends:
        falls.stumble(table, figure, ascent.to, ascent.height)
    else:
        figure.turn.halted = True
        movement_steps.make_heard(table, figure, noise_of(Sound.CLIMBING, figure) if figure.is_commando else None)


@frozen
class Spring:
    to: Point
    gap: float
    drop: float
    brink: Point  # just past the edge that he leaves

    @property
    def landing_tests(self) -> int:
        return int(self.drop // 2)


def _footing(table: Table, at: Point) -> BaseGeometry:
    ground = table.ground
    if at.on != GROUND:
        return ground.surfaces[at.on].shape
    return ground.table.difference(ground.chasms.union(ground.deep_water).difference(table.terrain.decks))


def banks(table: Table, start: Point, goal: Point) -> tuple[Point, Point] | None:
    """Just short of the first edge on the straight way to a point, and just beyond the last one."""
    line = shapely.LineString([start.xy, goal.xy])
    own, theirs = (stretches(line, _footing(table, end)) for end in (start, goal))
    if not own or not theirs or own[0][1] >= theirs[-1][0]:
        return None
    near, far = own[0][1] - _FOOTHOLD, line.length - theirs[-1][0] - _FOOTHOLD
    return start.ahead(start.bearing(goal), max(0.0, near)), goal.ahead(goal.bearing(start), max(0.0, far))


def plan_jump(table: Table, figure: Figure, to: Point, touching_enemies: bool = False) -> Spring:
    ground, start = table.ground, figure.at
    movement.check_room(table, figure, to, touching_enemies)
    drop, line = ground.level(start) - ground.level(to), shapely.LineString([start.xy, to.xy])
    plunges = table.terrain.is_deep(to)
    own = stretches(line, _footing(table, start)) if line.length and not figure.swimming else []
    if (
        not own
        or own[0][1] >= line.length - 1e-6
        or drop < 0
        or (plunges and not drop)
        or not table.terrain.barriers(ground.level(start)).clear(start, to)
    ):
        raise Refusal(_("A jump goes down from an edge or across a gap, and never up or through a wall."))
    edge = own[0][1]
    theirs = [near for near, far in stretches(line, _footing(table, to)) if far > edge + 1e-6]
    gap = 0.0 if plunges or not theirs else max(0.0, theirs[-1] - edge)
    if edge > RUN_UP + EPSILON or line.length - edge - gap > (RUN_UP if gap > 1e-6 else OUT_FROM_THE_WALL) + EPSILON:
        raise Refusal(
            _("A jump begins within 1″ of the edge. It ends within 2″ of the foot of a drop, or 1″ beyond a gap.")
        )
    if gap > WIDEST_GAP + EPSILON or drop > LONGEST_DROP:
        raise Refusal(_("Nobody jumps more than 3″ across, or 6″ down."))
    return Spring(to, gap if gap > 1e-6 else 0.0, drop, start.towards(to, (edge + gap / 2) / line.length))


def make_jump(table: Table, figure: Figure, jump: Spring, gait: Gait) -> bool:
    """One Initiative test for a gap, and one for each full 2 of a drop. Deep water takes none."""
    level, plunges = table.ground.level(figure.at), table.terrain.is_deep(jump.to)
    too_far = jump.gap > movement.movement_left(table, figure, gait) + movement.SLACK
    across = [characteristic_test(table.dice, rolls.JUMP, figure.stats.i)] if jump.gap and not too_far else []
    if too_far or (across and not across[0].passed):
        table.emit_action(figure, ActionKind.MISSED_JUMP, *across)
        below = falls.foot_of(table, figure, jump.brink, level)
        falls.stumble(table, figure, below, level - table.ground.level(below))
        return False
    down = [
        characteristic_test(table.dice, rolls.JUMP, figure.stats.i)
        for _test in range(0 if plunges else jump.landing_tests)
    ]
    lands = all(throw.passed for throw in down)
    table.emit_action(figure, ActionKind.JUMPED if lands else ActionKind.MISSED_JUMP, *across, *down)
    if not lands:
        falls.stumble(table, figure, jump.to, jump.drop)
        return False
    figure.turn.moved += jump.gap
    movement_steps.hop(table, figure, jump.to, None if plunges else footfall(figure, gait))
    if plunges:
        make_noise(table, figure, Sound.SPLASH, 2 * jump.drop)
    return figure.able and not figure.turn.halted


def check_upright(gait: Gait) -> None:
    if gait is Gait.CRAWL:
        raise Refusal(_("Nobody jumps at a crawl."))


def check_jump(table: Table, figure: Figure, gait: Gait) -> None:
    movement.check_gait(table, figure, gait)
    check_hands_free(figure)
    check_upright(gait)
    if gait is Gait.RUN and figure.turn.gait is None:
        movement.check_move(table, figure, gait)


def jump(table: Table, order: Jump) -> None:
    figure = table.figures[order.figure]
    gait = order.gait or figure.turn.gait or Gait.WALK
    check_jump(table, figure, gait)
    planned = plan_jump(table, figure, table.ground.locate(order.to))
    movement.take_gait(table, figure, gait)
    make_jump(table, figure, planned, gait)
