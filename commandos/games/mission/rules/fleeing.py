"""Fleeing, and rallying."""

from commandos.engine.i18n import N_
from commandos.engine.log import Tone
from commandos.games.mission.combat import rolls
from commandos.games.mission.events import action
from commandos.games.mission.rules import hiding, movement, movement_cost, movement_steps
from commandos.games.mission.rules.leadership import roll_leadership
from commandos.games.mission.sentries.formation import way_for
from commandos.games.mission.state import BY_THE_EDGE, Figure, Gait
from commandos.games.mission.table import Table
from commandos.geometry.plane import GROUND, Path, Point

FLED = action("fled", N_("{name} flees."), Tone.WARNING)
FLED_THE_TABLE = action("fled_the_table", N_("{name} has fled the table."), Tone.WARNING)
RALLIED = action("rallied", N_("{name} rallies."))
DID_NOT_RALLY = action("did_not_rally", N_("{name} does not rally."))


def flee(table: Table, figure: Figure, away_from: Point | None = None) -> None:
    """He runs 2D6: straight away from something, or else to the nearest edge of the table, which he then leaves."""
    throw = table.dice.roll(rolls.FLEE, 2)
    figure.fleeing, figure.prone, figure.drags = True, False, ()
    table.emit_action(figure, FLED, throw)
    hiding.reveal(table, figure)
    if away_from is None:
        way = _to_the_edge(table, figure)
    else:
        bearing = figure.facing + 180 if away_from.within(0, figure.at) else away_from.bearing(figure.at)
        way = _way(table, figure, _on_the_table(table, figure.at, figure.at.ahead(bearing, throw.score)))
    way = movement.short_of_others(table, figure, movement_cost.as_far_as(table, figure, way, throw.score))
    figure.turn.gait, figure.turn.halted = Gait.RUN, False
    movement_steps.march(table, {figure.id: way}, Gait.RUN)
    figure.turn.halted = True
    size = table.ground.size
    if figure.able and min(figure.at.x, figure.at.y, size.x - figure.at.x, size.y - figure.at.y) < 0.01:
        figure.left_by = BY_THE_EDGE
        table.emit_action(figure, FLED_THE_TABLE)


def _on_the_table(table: Table, start: Point, end: Point) -> Point:
    """As far from start to end as the table goes."""
    limits = [
        (max(0.0, min(b, side)) - a) / (b - a)
        for a, b, side in zip(start.xy, end.xy, table.ground.size.xy, strict=True)
        if a != b
    ]
    x, y = start.towards(end, min([1.0, *limits])).xy
    return Point(min(max(x, 0.0), table.ground.size.x), min(max(y, 0.0), table.ground.size.y), start.on)


def _way(table: Table, figure: Figure, goal: Point) -> Path:
    nearest = way_for(table, figure, goal)
    return movement.find_way(table, figure, nearest[-1], Gait.WALK) or nearest


def _to_the_edge(table: Table, figure: Figure) -> Path:
    (x, y), size = figure.at.xy, table.ground.size
    edges = [Point(0.0, y, GROUND), Point(size.x, y, GROUND), Point(x, 0.0, GROUND), Point(x, size.y, GROUND)]
    ways = [(_way(table, figure, edge), edge) for edge in edges]
    return min(ways, key=lambda each: (not each[0][-1].within(1, each[1]), movement_cost.cost(table, figure, each[0])))[
        0
    ]


def rally(table: Table, figure: Figure) -> None:
    """A Leadership test, unless the nearest figure is an enemy. One who does not rally runs on."""
    if not (figure.fleeing and figure.able):
        return
    others = [f for f in table.figures.values() if f is not figure and f.able and not (f.fleeing or f.hidden)]
    nearest = min(others, key=lambda other: other.at.distance(figure.at), default=None)
    throws = [] if nearest and nearest.side is not figure.side else [roll_leadership(table, figure, rolls.RALLY)]
    if throws and throws[0].passed:
        figure.fleeing, figure.turn.halted, figure.turn.rallied = False, True, True
        table.emit_action(figure, RALLIED, *throws)
    else:
        table.emit_action(figure, DID_NOT_RALLY, *throws)
        flee(table, figure)
