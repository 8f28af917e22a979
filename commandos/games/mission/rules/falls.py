"""Falling: from a wall, from an edge, or with the roof."""

import shapely
from attrs import evolve, frozen

from commandos.engine.i18n import N_, _
from commandos.engine.log import Line, Tone
from commandos.games.mission.combat import rolls
from commandos.games.mission.combat.damage import Hit, suffer
from commandos.games.mission.combat.stat_tests import characteristic_test
from commandos.games.mission.events import Names, Sound, action
from commandos.games.mission.rules import movement, movement_cost, movement_steps, water
from commandos.games.mission.rules.noise import make_noise
from commandos.games.mission.rules.wounds import Attack, injure, mishap
from commandos.games.mission.state import Figure
from commandos.games.mission.table import Table
from commandos.games.mission.text.terms import inches
from commandos.geometry.plane import GROUND, Point
from commandos.geometry.terrain_pieces import nearest_point
from commandos.geometry.walls import Walls

NEAR_A_DROP = 1.0

KEPT_FOOTING = action("kept_footing", N_("{name} clings to the edge."))
LOST_FOOTING = action("lost_footing", N_("{name} goes over the edge."), Tone.WARNING)


@frozen
class Fell(Attack):
    height: float

    def line(self, view: Names) -> Line:
        message = N_("{name} falls {far}: {result}.")
        return Line(_(message, name=view.names[self.target], far=inches(self.height), result=self.result), Tone.WARNING)


def foot_of(table: Table, figure: Figure, over: Point, level: float) -> Point:
    """Where something that drops from this level, over this point, comes to rest."""
    below = table.ground.on_top(over, below=level)
    if table.terrain.is_in(below, table.ground.chasms):
        return below
    return table.terrain.floor(below.on, evolve(movement_cost.walker(table, figure), swims=True)).nearest_room(below)


def drops(table: Table, figure: Figure, within: float) -> list[tuple[Point, Point]]:
    """The edges this near him over which he could fall, each with the place below it, the nearest first."""
    if figure.at.on == GROUND:
        return []
    ground, found = table.ground, []
    for side in Walls([ground.surfaces[figure.at.on].shape.boundary]).segments:
        edge = nearest_point(shapely.LineString(side.reshape(2, 2)), figure.at)
        over = edge.ahead(figure.at.bearing(edge), figure.radius + 0.02)
        is_open = ground.holds(over) and not ground.supports(over) and not table.terrain.shielded(figure.at, over)
        if is_open and figure.at.within(within, edge):
            found.append((edge, foot_of(table, figure, over, ground.level(figure.at))))
    return sorted(found, key=lambda drop: figure.at.distance(drop[0]))


def nearest_drop(table: Table, figure: Figure) -> tuple[Point, Point] | None:
    return next(iter(drops(table, figure, NEAR_A_DROP)), None)


def _clear_of_others(table: Table, figure: Figure, at: Point) -> Point:
    """Nobody lands on a friend, or against an enemy."""
    floor = table.terrain.floor(at.on, evolve(movement_cost.walker(table, figure), swims=True))
    around = (at.ahead(bearing, steps / 5) for steps in range(15) for bearing in range(0, 360, 30))
    return next((to for to in around if not movement.in_the_way(table, figure, to) and floor.is_open(at, to)), at)


def fall(table: Table, figure: Figure, to: Point, height: float) -> None:
    """D3 hits, at a Strength of the inches fallen. Deep water breaks a fall, but is twice as loud."""
    figure.turn.halted = figure.turn.fell = True
    figure.drags = ()
    movement_steps.hop(table, figure, _clear_of_others(table, figure, to) if figure.in_play else to)
    water.thrown_in(table, figure)
    if figure.swimming:
        make_noise(table, figure, Sound.SPLASH, 2 * height)
    elif figure.in_play and height:
        throw = table.dice.roll(rolls.FALL)
        hit = Hit(max(1, round(height)), critical=False, armour=False)
        damage = suffer(table.dice, figure.fighter, figure.condition, [hit] * throw.score)
        table.emit(Fell(figure.id, throw.score, damage.wounded, height, throws=(throw, *damage.throws)))
        injure(table, figure, damage.condition)
        make_noise(table, figure, Sound.FALL, height)


def stumble(table: Table, figure: Figure, to: Point, height: float) -> None:
    """A fall of his own making."""
    with mishap(figure):
        fall(table, figure, to, height)


def roll_fall_from_edge(table: Table, figure: Figure) -> None:
    """One who is felled within 1 of a drop falls, unless he passes an Initiative test."""
    drop = nearest_drop(table, figure) if figure.in_play and not figure.able and not figure.turn.fell else None
    if drop:
        throw = characteristic_test(table.dice, rolls.EDGE, figure.stats.i)
        table.emit_action(figure, KEPT_FOOTING if throw.passed else LOST_FOOTING, throw)
        if not throw.passed:
            fall(table, figure, drop[1], table.ground.level(figure.at) - table.ground.level(drop[1]))


def collapse(table: Table) -> None:
    """After a breach, whoever has nothing left under him goes down."""
    ground = table.ground
    for figure in table.figures.values():
        if not figure.on_the_table:
            continue
        if figure.at.on == GROUND:
            water.thrown_in(table, figure)
        elif not ground.supports(figure.at):
            below = foot_of(table, figure, figure.at, ground.level(figure.at))
            fall(table, figure, below, ground.level(figure.at) - ground.level(below))
    lights = (evolve(light, at=ground.settled(light.at)) for light in table.site.lights)
    ropes = (rope for rope in table.site.ropes if ground.supports(rope.link.top) and ground.supports(rope.link.foot))
    items = ((item, ground.settled(at)) for item, at in table.site.items)
    table.change_site(lights=tuple(lights), ropes=tuple(ropes), items=tuple(items))
