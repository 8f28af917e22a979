"""A move, a round, a door and a breach, on the usual table and on ten times as much. Exits with 1 if a target is missed.

A move and its preview both include the search for its way. A hover first turns any point into the nearest legal move.
"""

import gc
import multiprocessing
import random
import sys
import time
from itertools import product
from statistics import mean, median, quantiles

from shapely.affinity import translate

from commandos.games.mission.game import Mission
from commandos.games.mission.queries.nearest_move import move_towards
from commandos.games.mission.queries.preview import foresee
from commandos.games.mission.rules import movement_cost, sight
from commandos.games.mission.rules.turn_sequence import End
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Gait
from commandos.games.mission.view import sandbox
from commandos.geometry.map_shapes import Breach
from commandos.geometry.plane import Point, tidy
from tests.benchmarks.memory import peak_megabytes
from tests.benchmarks.plain import random_table
from tests.games.mission.scenes import Scene, commando, guard, piece, wall

SIDE, MOVES, ROUNDS = 48, 1000, 12


def camp(scale):
    """24 sentries on patrol among 200 wall segments, or so many copies of that. The commando starts out of sight."""
    eyes, lines = random_table(3)
    plots = [(SIDE * (n // 2), SIDE * (n % 2)) for n in range(scale)]
    wide, high = (each + SIDE for each in plots[-1])
    things = [wall(*translate(line, *plot).coords) for plot in plots for line in lines]
    things += [piece("door", (wide + 19, 1), (wide + 19, 3)), commando(wide + 22, 9)]
    empty, guards = Scene(*things, size=(wide + 24, high)), []
    floor = movement_cost.floor_for(empty.table, empty.fox)
    for (x, y), eye in product(plots, eyes):
        post = floor.nearest_room(Point(x + eye.at.x, y + eye.at.y))
        turn = floor.nearest_room(post.towards(Point(x + SIDE / 2, y + SIDE / 2), 1 / 3), reached_from=post)
        patrol = f"go {turn.x:.2f} {turn.y:.2f}; back"
        guards.append(guard(*post.xy, eye.facing, f"guard{len(guards)}", patrol=patrol))
    game = Scene(*things, *guards, size=(wide + 24, high)).game
    gc.freeze()  # as the game itself does
    return game, Point(wide, high)


def seconds(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def with_fox(game, at):
    trial = Mission(game.scenario, 1, game.table.state.copy())
    trial.table.figures["fox"].at = at
    return trial


def somewhere_unseen(game, side, chance):
    while True:
        trial = with_fox(game, Point(chance.uniform(1, side.x), chance.uniform(1, side.y - 1)))
        table, fox = trial.table, trial.table.figures["fox"]
        apart = all(not each.at.within(1.5, fox.at) for each in table.enemies(fox))
        if apart and movement_cost.floor_for(table, fox).has_room(fox.at) and not sight.watch(table):
            return trial


def hover(view, gait, wish):
    return foresee(view, move_towards(sandbox(view), view.figures["fox"], gait, wish))


def hovers(scale):
    """Walks and runs towards any point within 10, from any spot that no sentry sees: the times, and the legal moves."""
    (game, side), chance, spent, moves = camp(scale), random.Random(1), [], []
    while len(moves) < MOVES:
        view, gait = somewhere_unseen(game, side, chance).view(Side.PROTAGONIST), chance.choice([Gait.WALK, Gait.RUN])
        at = view.figures["fox"].at
        wish, began = tidy(at.ahead(chance.uniform(0, 360), chance.uniform(1, 10))), time.process_time()
        forecast = hover(view, gait, wish)
        spent.append(time.process_time() - began)
        moves += [] if forecast.refusal else [(at, forecast.order)]
    return spent, moves


def made(scale, moves):
    game, _side = camp(scale)
    return [seconds(with_fox(game, at).apply, move) for at, move in moves]


def previewed(scale, moves):
    game, _side = camp(scale)
    return [seconds(foresee, with_fox(game, at).view(Side.PROTAGONIST), move) for at, move in moves]


def after_a_change(game, **changes):
    """Until the commando's next move has been previewed."""
    trial = Mission(game.scenario, 1, game.table.state.copy())
    trial.table.change_site(**changes)
    view = trial.view(Side.PROTAGONIST)
    return seconds(hover, view, Gait.RUN, view.figures["fox"].at.ahead(315, 9))


def whole_table(scale):
    game, _side = camp(scale)
    door, first = len(game.scenario.terrain) - 1, game.scenario.terrain[0]
    after_a_change(game)
    changes = {
        "a door": after_a_change(game, opened=frozenset({door})),
        "a breach": after_a_change(game, breaches=(Breach(0, first.points[0], 3.0),)),
    }
    rounds = [seconds(lambda: [game.apply(End()) for _side in Side]) for _round in range(ROUNDS)]
    return {"a round, median": median(rounds), **changes}, peak_megabytes()


def measure(scale):
    """Each part in a process of its own, so that none finds its ways ready made by another."""
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as fresh:
        hovering, moves = fresh.apply(hovers, (scale,))
        spent = {name: fresh.apply(work, (scale, moves)) for name, work in (("move", made), ("preview", previewed))}
        spent["hover"] = hovering
        others, memory = fresh.apply(whole_table, (scale,))
    return {
        **{f"a {name}, mean": mean(each) for name, each in spent.items()},
        **{f"a {name}, 99th percentile": quantiles(each, n=100)[-1] for name, each in spent.items()},
        **others,
    }, memory


def main():
    (usual, memory), (large, large_memory) = map(measure, (1, 10))
    timed = ("a move, 99th percentile", "a preview, 99th percentile")
    limits = {"a move, mean": 3, "a preview, mean": 3, "a round, median": 11}
    print(f"{'24 sentries, 200 wall segments':<32}{'usual':>10}{'ten times':>12}")
    for name in usual:
        aim = f"at most {limits[name]}" if name in limits else "5 ms" if name in timed else ""
        figures = f"{usual[name] * 1000:7.1f} ms {large[name] * 1000:8.1f} ms {large[name] / usual[name]:5.1f} times"
        print(f"  {name:<30}{figures}  {aim and f'(target: {aim})'}")
    print(f"  {'memory':<30}{memory:7.0f} MB {large_memory:8.0f} MB {large_memory / memory:5.1f} times")
    quick = all(usual[name] <= 0.005 for name in timed)
    return quick and large_memory <= 12 * memory and all(large[name] <= usual[name] * limits[name] for name in limits)


if __name__ == "__main__":
    sys.exit(not main())
