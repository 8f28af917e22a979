"""The base game's three duels, through the real engine: `python -m tests.benchmarks.duels`. Exits with 1 on a miss."""

import sys

from commandos.games.mission.game import Mission
from commandos.games.mission.rules.charges import Charge
from commandos.games.mission.rules.turn_sequence import End
from commandos.games.mission.scenario.reader import read_scenario
from tests.games.mission.scenes import commando, guard, mission_text

COUNT = 20_000
TOLERANCE = 0.015
DUELS = {  # the charger's weapons, and how often he should win
    "mirror": (["hand_weapon"], 0.5118),
    "club": (["club"], 0.5371),
    "two weapons": (["hand_weapon", "hand_weapon"], 0.7161),
}


def charger_wins(scenario, seed):
    game = Mission(scenario, seed)
    game.apply(Charge("fox", "hans"))
    while not any(figure.is_corpse for figure in game.table.figures.values()):
        game.apply(End())
    return game.table.figures["hans"].is_corpse


def win_rate(weapons, count):
    scenario = read_scenario(mission_text(guard(alarm=4), commando(18, 20, weapons=weapons)))
    return sum(charger_wins(scenario, seed) for seed in range(count)) / count


def main():
    gaps = []
    for name, (weapons, expected) in DUELS.items():
        rate = win_rate(weapons, COUNT)
        gaps.append(abs(rate - expected))
        print(
            f"{name:12} the charger wins {rate:.2%} of {COUNT} (target: {expected:.2%} ± {TOLERANCE:.1%})", flush=True
        )
    return max(gaps) <= TOLERANCE


if __name__ == "__main__":
    sys.exit(not main())
