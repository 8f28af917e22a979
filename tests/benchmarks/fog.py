"""An order under fog, against the same order at an open table: `python -m tests.benchmarks.fog`.

Each mission's stored win is played once in each way, in a fresh process. An order counts with the view that the
screen then asks for. It exits with 1 if fog costs more than twice as much on any mission.
"""

import multiprocessing
import re
import sys
import time
from contextlib import suppress

from attrs import evolve

from commandos.bots.batch import collect_seldom
from commandos.engine.errors import Refusal
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.reader import load_scenario
from commandos.storage.bundled_scenarios import locate

MISSIONS, TARGET = ("farmyard", "bridge", "manor", "rooftops", "burglary", "dwarf_fort", "harbour"), 2


def spent(mission, fog):
    """The seconds of each order that is given once the set-up is over, by its line's number."""
    scenario, text = load_scenario(locate(mission)), locate(mission).with_suffix(".orders").read_text(encoding="utf-8")
    game = Mission(evolve(scenario, rules=evolve(scenario.rules, fog=fog)), int(re.search(r"seed (\d+)", text)[1]))
    collect_seldom()
    found = {}
    for number, line in enumerate(text.splitlines()):
        if game.acting and (line := line.partition("#")[0].strip()):
            with suppress(Refusal):  # under fog, a side may not name a man whom it has not seen
                order, is_set_up, began = game.read(line), game.in_set_up, time.process_time()
                game.apply(order)
                if game.acting:
                    game.view(game.acting)
                found |= {} if is_set_up else {number: time.process_time() - began}
    return found


def main():
    ratios = []
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as fresh:
        for mission in sys.argv[1:] or MISSIONS:
            clear, foggy = (fresh.apply(spent, (mission, fog)) for fog in (False, True))
            both = clear.keys() & foggy.keys()
            usual, dear = (1000 * sum(each[n] for n in both) / len(both) for each in (clear, foggy))
            ratios.append(dear / usual)
            print(
                f"{mission:<12}{len(both):4} of {len(clear):3} orders {usual:5.1f} ms, under fog {dear:5.1f} ms: {dear / usual:.1f} times"
            )
    return max(ratios) <= TARGET


if __name__ == "__main__":
    sys.exit(not main())
