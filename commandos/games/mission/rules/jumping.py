"""Jumping down from an edge, or across a gap."""

from collections.abc import Iterator
from typing import ClassVar, Self

import shapely
from attrs import evolve, frozen
from shapely.geometry.base import BaseGeometry

from commandos.engine.errors import Refusal, why_not
from commandos.engine.i18n import N_, _
from commandos.engine.log import Tone
from commandos.games.mission.combat import rolls
from commandos.games.mission.combat.stat_tests import characteristic_test
from commandos.games.mission.events import Sound, action
from commandos.games.mission.orders import AimedOrder, order
from commandos.games.mission.rules import falls, movement, movement_cost, movement_steps
from commandos.games.mission.rules.noise import footfall, make_noise
from commandos.games.mission.rules.preconditions import check_hands_free
from commandos.games.mission.state import Figure, Gait
from commandos.games.mission.table import Table
from commandos.geometry.plane import EPSILON, GROUND, Point, tidy
from commandos.geometry.terrain_pieces import TerrainKind
from commandos.geometry.walls import stretches

LONGEST_DROP = 6.0
WIDEST_GAP = 3.0
RUN_UP = 1.0  # how far from the edge a jump may begin, and end beyond a gap
OUT_FROM_THE_WALL = 2.0  # how far from the edge a drop may end
_FOOTHOLD = 0.3

JUMPED = action("jumped", N_("{name} jumps."))
MISSED_JUMP = action("missed_jump", N_("{name} misses the jump."), Tone.WARNING)


@frozen
class JumpPlan:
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


def plan_jump(table: Table, figure: Figure, to: Point, touching_enemies: bool = False) -> JumpPlan:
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
    return JumpPlan(to, gap if gap > 1e-6 else 0.0, drop, start.towards(to, (edge + gap / 2) / line.length))


def make_jump(table: Table, figure: Figure, jump: JumpPlan, gait: Gait) -> bool:
    """One Initiative test for a gap, and one for each full 2 of a drop. Deep water takes none."""
    level, plunges = table.ground.level(figure.at), table.terrain.is_deep(jump.to)
    too_far = jump.gap > movement.movement_left(table, figure, gait) + movement.SLACK
    across = [characteristic_test(table.dice, rolls.JUMP, figure.stats.i)] if jump.gap and not too_far else []
    if too_far or (across and not across[0].passed):
        table.emit_action(figure, MISSED_JUMP, *across)
        below = falls.foot_of(table, figure, jump.brink, level)
        falls.stumble(table, figure, below, level - table.ground.level(below))
        return False
    down = [
        characteristic_test(table.dice, rolls.JUMP, figure.stats.i)
        for _test in range(0 if plunges else jump.landing_tests)
    ]
    lands = all(throw.passed for throw in down)
    table.emit_action(figure, JUMPED if lands else MISSED_JUMP, *across, *down)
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


@order(
    "jump",
    example="6 20",
    label=N_("Jump"),
    hint=N_(
        "From an edge, click where {name:he|she} should land. One Initiative test for a gap, and one for each 2″ down."
    ),
    key="j",
)
@frozen
class Jump(AimedOrder):
    ALOFT: ClassVar[bool] = True

    to: Point
    gait: Gait | None = None

    @classmethod
    def variants(cls, table: Table, figure: Figure) -> Iterator[Self]:
        gap = not figure.swimming and table.terrain.touched(figure.at, RUN_UP, TerrainKind.CHASM, TerrainKind.WATER)
        if gap or table.ground.level(figure.at):
            yield cls(figure.id, figure.at, figure.turn.gait or Gait.WALK)
            if figure.turn.gait is None and not why_not(
                (running := cls(figure.id, figure.at, Gait.RUN)).check, table, figure
            ):
                yield running

    def aimed(self, table: Table, at: Point, under: Figure | None) -> Self:
        swimmer = evolve(movement_cost.walker(table, table.figures[self.figure]), swims=True)
        return evolve(self, to=tidy(table.terrain.floor(at.on, swimmer).nearest_room(at)))

    def label(self, table: Table) -> str:
        return (
            _("Jump at a run") if self.gait is Gait.RUN and not table.figures[self.figure].turn.gait else _(self.LABEL)
        )

    def check(self, table: Table, figure: Figure) -> None:
        gait = self.gait or figure.turn.gait or Gait.WALK
        movement.check_gait(table, figure, gait)
        check_hands_free(figure)
        check_upright(gait)
        if gait is Gait.RUN and figure.turn.gait is None:
            movement.check_move(table, figure, gait)

    def apply(self, table: Table, figure: Figure) -> None:
        gait = self.gait or figure.turn.gait or Gait.WALK
        planned = plan_jump(table, figure, table.ground.locate(self.to))
        movement.take_gait(table, figure, gait)
        make_jump(table, figure, planned, gait)
