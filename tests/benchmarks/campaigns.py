"""Bots finish each shipped campaign on 20 seeds: straight through, and again reloading its file after every step."""

import multiprocessing
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

from commandos.campaign import stand_ins, storage
from commandos.campaign.battles import Method
from commandos.campaign.game import Campaign
from commandos.campaign.reader import load_setting
from commandos.campaign.seating import seat_players
from commandos.campaign.storage import Ledger
from commandos.core.shipped import shipped

SEEDS = range(1, 21)


def finish(name, seed, path=None):
    setting, missions = load_setting(shipped("campaign")[name])
    ledger = Ledger(path, Campaign.begin(setting, missions, seat_players(setting, []), seed))
    while stand_ins.step(ledger.campaign, ledger.campaign.world.seats):
        if path:
            ledger.save()
            ledger = Ledger.open(path)
    return ledger.campaign


def measure(trial):
    began = time.process_time()
    straight = finish(*trial)
    seconds = time.process_time() - began
    with tempfile.TemporaryDirectory() as folder:
        same = storage.unstructure(finish(*trial, Path(folder, "save.json"))) == storage.unstructure(straight)
    battles = Counter(
        each.fight.value if each.result.method is Method.PLAYED else "rolled" for each in straight.state.battles
    )
    return straight.finished, same, seconds, battles, Counter(squad_wins=bool(getattr(straight.state, "won", False)))


if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool() as pool:
        for name in sys.argv[1:] or shipped("campaign"):
            finished, same, seconds, battles, wins = zip(
                *pool.map(measure, [(name, seed) for seed in SEEDS], 1), strict=True
            )
            counts = dict(sum((*battles, *wins), Counter()))
            print(
                f"{name}: {sum(finished)} finished, {sum(same)} the same, {median(seconds):.1f} s each; {counts}",
                flush=True,
            )
