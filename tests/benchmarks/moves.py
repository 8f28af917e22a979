"""A move, a round, a door and a breach, on the usual table and on ten times as much. Exits with 1 if a target is missed."""

import gc
import multiprocessing
import random
import sys
import time
from itertools import product
from statistics import mean, median, quantiles

from shapely.affinity import translate

from commandos.core.errors import Refusal
from commandos.geometry.ground import Breach
from commandos.geometry.plane import Point
from commandos.mission import orders
from commandos.mission.foresight import foresee
from commandos.mission.game import Mission
from commandos.mission.pointing import move_towards, tidy
from commandos.mission.rules import going, sight
from commandos.mission.scenario import Side
from commandos.mission.state import Gait
from commandos.mission.view import table_of
from tests.benchmarks.memory import peak_megabytes
from tests.benchmarks.plain import random_table
from tests.scenes import Scene, commando, guard, piece, wall

SIDE, MOVES, ROUNDS = 48, 1000, 12


def camp(scale):
    """24 sentries on patrol among 200 wall segments, or so many copies of that. The commando starts out of sight."""
    eyes, lines = random_table(3)
    plots = [(SIDE * (n // 2), SIDE * (n % 2)) for n in range(scale)]
    wide, high = (each + SIDE for each in plots[-1])
    things = [wall(*translate(line, *plot).coords) for plot in plots for line in lines]
    things += [piece("door", (wide + 19, 1), (wide + 19, 3)), commando(wide + 22, 9)]
    empty, guards = Scene(*things, size=(wide + 24, high)), []
    floor = going.floor_for(empty.table, empty.fox)
    for (x, y), eye in product(plots, eyes):
        post = floor.nearest_room(Point(x + eye.at.x, y + eye.at.y))
        turn = floor.nearest_room(post.towards(Point(x + SIDE / 2, y + SIDE / 2), 1 / 3), reached_from=post)
        patrol = f"go {turn.x:.2f} {turn.y:.2f}; back"
        guards.append(guard(*post.xy, eye.facing, f"guard{len(guards)}", patrol=patrol))
    return Scene(*things, *guards, size=(wide + 24, high)).game, Point(wide, high)


def seconds(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def somewhere_unseen(game, side, chance):
    while True:
        trial = Mission(game.table.scenario, 1, game.table.state.copy())
        table, fox = trial.table, trial.table.figures["fox"]
        fox.at = Point(chance.uniform(1, side.x), chance.uniform(1, side.y - 1))
        apart = all(not each.at.within(1.5, fox.at) for each in table.enemies(fox))
        if apart and going.floor_for(table, fox).has_room(fox.at) and not sight.watch(table):
            return trial


def preview(view, gait, wish):
    foresee(view, move_towards(table_of(view), view.figures["fox"], gait, wish))


def moves(game, side):
    """Walks and runs towards any point within 10, from any spot that no sentry sees. Each is new to the caches."""
    chance, spent = random.Random(1), {"move": [], "preview": []}
    while len(spent["preview"]) < MOVES:
        trial, gait = somewhere_unseen(game, side, chance), chance.choice([Gait.WALK, Gait.RUN])
        fox = trial.table.figures["fox"]
        wish = tidy(fox.at.ahead(chance.uniform(0, 360), chance.uniform(1, 10)))
        if len(spent["move"]) > len(spent["preview"]):
            spent["preview"].append(seconds(preview, trial.view(Side.PROTAGONIST), gait, wish))
            continue
        try:
            spent["move"].append(seconds(trial.apply, move_towards(trial.table, fox, gait, wish)))
        except Refusal:
            continue
    return spent


def after_a_change(game, **changes):
    """Until the commando's next move has been previewed."""
    trial = Mission(game.table.scenario, 1, game.table.state.copy())
    trial.table.change_site(**changes)
    view = trial.view(Side.PROTAGONIST)
    return seconds(preview, view, Gait.RUN, view.figures["fox"].at.ahead(315, 9))


def measure(scale):
    game, side = camp(scale)
    gc.freeze()  # as the game itself does
    spent = moves(game, side)
    door, first = len(game.table.scenario.terrain) - 1, game.table.scenario.terrain[0]
    changes = {
        "a door": after_a_change(game, opened=frozenset({door})),
        "a breach": after_a_change(game, breaches=(Breach(0, first.points[0], 3.0),)),
    }
    rounds = [seconds(lambda: [game.apply(orders.End()) for _side in Side]) for _round in range(ROUNDS)]
    return {
        **{f"a {name}, mean": mean(each) for name, each in spent.items()},
        **{f"a {name}, 99th percentile": quantiles(each, n=100)[-1] for name, each in spent.items()},
        "a round, median": median(rounds),
        **changes,
    }, peak_megabytes()


def main():
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as fresh:
        (usual, memory), (large, large_memory) = fresh.map(measure, (1, 10), 1)
    limits = {"a move, mean": 3, "a preview, mean": 3, "a round, median": 12}
    print(f"{'24 sentries, 200 wall segments':<32}{'usual':>10}{'ten times':>12}")
    for name in usual:
        aim = f"at most {limits[name]}" if name in limits else "5 ms" if "99" in name else ""
        figures = f"{usual[name] * 1000:7.1f} ms {large[name] * 1000:8.1f} ms {large[name] / usual[name]:5.1f} times"
        print(f"  {name:<30}{figures}  {aim and f'(target: {aim})'}")
    print(f"  {'memory':<30}{memory:7.0f} MB {large_memory:8.0f} MB {large_memory / memory:5.1f} times")
    quick = all(usual[name] <= 0.005 for name in usual if "99" in name)
    return quick and large_memory <= 12 * memory and all(large[name] <= usual[name] * limits[name] for name in limits)


if __name__ == "__main__":
    sys.exit(not main())
