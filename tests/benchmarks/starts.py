"""How well drawn starts keep their secret, and how long a map takes: `python -m tests.benchmarks.starts`."""

import time
from collections import Counter

from commandos.campaign.founding import settings
from commandos.campaign.founding.plan import Plan
from commandos.campaign.reader import load_setting
from commandos.storage.bundled_scenarios import locate

DRAWS, MAPS = 100, 10


def plan(kind, count, **choices):
    return Plan(locate(kind), *load_setting(locate(kind)), count, drawn=True, **choices)


def secrecy(chosen):
    draws = [settings.chosen(chosen, seed) for seed in range(DRAWS)]
    fortresses = Counter(realm.fortress for each in draws for realm in each.realms)
    return f"{len(fortresses)} of {len(draws[0].map.open_cells)} | {max(fortresses.values()) / DRAWS:.0%}"


def slowest(chosen):
    def seconds(seed):
        began, chosen.map_seed = time.process_time(), seed
        settings.chosen(chosen, seed)
        return time.process_time() - began

    return max(map(seconds, range(100, 100 + MAPS)))


if __name__ == "__main__":
    for count, generated in ((4, False), (2, True), (4, True), (8, True)):
        print(
            f"| {'Generated' if generated else 'Shipped'} | {count} | {secrecy(plan('kingdoms', count, generated=generated))} |"
        )
    for kind in ("kingdoms", "crusade"):
        print(f"{kind}, 8 seats, the slowest of {MAPS} maps: {slowest(plan(kind, 8, generated=True)):.2f} s")
