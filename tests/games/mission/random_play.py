"""What must hold in any mission, checked after every order."""

from functools import lru_cache

import shapely

from commandos.engine.errors import Refusal
from commandos.games.mission.events import Did, Moved
from commandos.games.mission.game import Mission
from commandos.games.mission.rules import climbing, movement_cost
from commandos.games.mission.rules.movement_steps import DoorHandled
from commandos.games.mission.rules.turn_sequence import TurnBegan
from commandos.games.mission.scenario.reader import read_scenario
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.script import Go
from commandos.games.mission.sentries.vigilance import AlarmChanged
from commandos.games.mission.state import INVESTIGATING, Vigilance
from commandos.geometry.terrain_pieces import OPENINGS, SOLID, TerrainKind
from tests.games.mission.random_games import ROUNDS, Player, random_mission

STATE_AT = [Vigilance.PATROUILLE, *[Vigilance.ATTENTIF] * 3, Vigilance.ALERTE]  # by alarm points
GRAZE = 0.05  # paths round corners are polygons, so a base may cut one by a hair


@lru_cache(maxsize=32)
def obstacles(ground, level, opened):
    """What no base enters at this level. Doors and windows that are open cut the walls under them."""
    gaps = shapely.union_all([ground.shapes[n].buffer(GRAZE, cap_style="flat") for n in opened])
    shapes = [
        shape.difference(gaps) if ground.pieces[n].kind is TerrainKind.WALL else shape
        for n, shape in ground.of(*SOLID, *OPENINGS, above=level).items()
        if n not in opened
    ]
    return shapely.STRtree(shapes)


def check_places(table):
    ground, openings = table.ground, frozenset(table.ground.of(*OPENINGS))
    for figure in table.figures.values():
        if figure.on_the_table:
            assert ground.holds(figure.at), f"{figure.id} is off the table"
            assert ground.supports(figure.at), f"{figure.id} stands on air"
            walls = obstacles(ground, ground.level(figure.at), openings)
            near = walls.query(shapely.Point(figure.at.xy), "dwithin", figure.radius - GRAZE)
            assert not len(near), f"{figure.id} is in a wall"


def check_strides(table, opened, happened):
    """Against the walls that are left after the order, and the doors as they were at each stride."""
    ground, scaling = table.ground, set()
    over_walls = [rope.link for rope in table.site.ropes if rope.link.foot.on == rope.link.top.on]
    over_walls += table.terrain.ladders
    for event in happened:
        match event:
            case DoorHandled(how=how, piece=piece):
                opened = opened | {piece} if how.leaves_it_open else opened - {piece}
            case Did(deed=climbing.CLIMBED):
                scaling.add(event.figure)
            case Moved():
                for stride in event.strides:
                    start, end = stride.start, stride.end
                    roped = any(
                        start.within(1.5, a) and end.within(1.5, b) and (start.on, end.on) == (a.on, b.on)
                        for rope in over_walls
                        for a, b in ((rope.foot, rope.top), (rope.top, rope.foot))
                    )
                    if start.xy != end.xy and not roped and stride.figure not in scaling:
                        line = shapely.LineString([start.xy, end.xy])
                        walls = obstacles(ground, max(ground.level(start), ground.level(end)), opened)
                        assert not len(walls.query(line, "intersects")), f"{stride} goes through a wall"


def check_vigilance(before, table, happened):
    for group in table.groups.values():
        assert group.alarm in range(5)
        assert group.state is STATE_AT[group.alarm]
    for event in happened:
        if isinstance(event, AlarmChanged):
            assert event.before is not Vigilance.ALERTE
            assert event.state is STATE_AT[event.alarm]
    assert all(
        table.groups[name].alert for name, group in before.groups.items() if group.alert and name in table.groups
    )


def check_patrols(before, table, happened):
    """A calm group whose next step is to a point that all of it can reach has moved, or gone on to another step."""
    if table.clock.verdict or not any(isinstance(e, TurnBegan) and e.side is Side.ANTAGONIST for e in happened):
        return
    moved = {s.figure for e in happened if isinstance(e, Moved) for s in e.strides if s.start != s.end}
    for name, was in before.groups.items():
        group, lap = table.groups[name], was.script.lap(was.start, was.route)
        file = [sentry for sentry in table.members(group) if sentry.able]
        if (
            group.alert
            or {was.activity, group.activity} & {*INVESTIGATING}
            or not file
            or was.instruction
            or was.step < 0
            or group.route != was.route
            or group.step != was.step
            or was.step >= len(lap)
        ):
            continue
        if isinstance(step := lap[was.step], Go) and not file[0].at.within(1, step.to):
            reachable = all(movement_cost.best_way(table, sentry, sentry.at, step.to) for sentry in file)
            assert not reachable or file[0].id in moved, f"{name} is jammed on its way to {step.to}"


def play(seed, scenario=None):
    """Play one game at random under all the checks, and return it. With no scenario, the map is random too."""
    game = Mission(scenario or read_scenario(random_mission(seed)), seed)
    table = game.table
    for order in Player(game, seed).orders(scenario.rounds or ROUNDS if scenario else ROUNDS):
        line, before, logged = str(order), table.state.copy(), (len(game.events), len(game.orders))
        try:
            assert game.read(line) == order
            try:
                happened = game.apply(order)
            except Refusal:
                assert table.state == before
                assert (len(game.events), len(game.orders)) == logged
                continue
            check_places(table)
            check_strides(table, before.site.opened, happened)
            check_vigilance(before, table, happened)
            check_patrols(before, table, happened)
        except Exception as error:
            error.add_note(f"Seed {seed}, round {before.clock.round}, order: {line}")
            raise
    return game
