"""`python -m tests.record_win MISSION…` stores the first game that the commandos' bot wins, beside each mission."""

import re
import sys
from itertools import count

from commandos.bots.play import play_out
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.reader import load_scenario
from commandos.games.mission.scenario.schema import Side
from commandos.storage.bundled_scenarios import locate, stored_game


def stored_seed(name):
    named = re.search(r"--seed (\d+)", stored_game(locate(name)).read_text(encoding="utf-8").partition("\n")[0])
    return int(named[1]) if named else 1


def record(name):
    scenario = load_scenario(locate(name))
    for seed in count(1):
        played = play_out(Mission(scenario, seed))
        if played.winner is Side.PROTAGONIST:
            break
    lines = [
        f"# A game between bots, which the commandos win: commandos run {name} scenarios/{name}.orders --seed {seed}"
    ]
    game, shown = Mission(scenario, seed), 0
    for order in played.orders:
        if not game.in_set_up and game.table.clock.round > shown:
            lines.append(f"\n# Round {(shown := game.table.clock.round)}")
        game.apply(game.read(order))
        lines.append(order)
    stored_game(locate(name)).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    for mission in sys.argv[1:]:
        record(mission)
