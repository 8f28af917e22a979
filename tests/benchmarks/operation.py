"""Bots play the shipped operation on 20 seeds: `python -m tests.benchmarks.operation RESULTS.jsonl`.

The squad is led by its bot, straight through and reloaded from its file after every step, and then by lot.
Each run is added to that file as it ends. After a change to the operation or to the bots, begin a new one.
"""

import argparse
import json
import multiprocessing
import random
import tempfile
import time
import zlib
from functools import partial
from pathlib import Path
from statistics import mean, median

from attrs import evolve

from commandos.bots.batch import collect_seldom
from commandos.campaign import bot_players, saving
from commandos.campaign.build_view import view
from commandos.campaign.game import Campaign
from commandos.campaign.operation.state import SQUAD
from commandos.campaign.operation.tables import Difficulty
from commandos.campaign.players import seat_players
from commandos.campaign.reader import load_setting
from commandos.campaign.saving import CampaignFile
from commandos.storage.bundled_scenarios import locate

WAYS = ("bot", "reloaded", "lot", "easy", "hard")


def by_lot(campaign, chance):
    """A lead, every advance and a full team are drawn, and about half the money is spent. Nothing is sold."""

    def draw(*verbs):
        offers = [e for e in view(campaign, SQUAD).extra.offers if e.words[1] in verbs and not (e.why_not or e.blanks)]
        if offers:
            verb = chance.choice(sorted({each.words[1] for each in offers}))
            campaign.give(chance.choice([each for each in offers if each.words[1] == verb]).words)
        return bool(offers)

    if draw("advance") or draw("choose"):
        return
    kept = chance.random() * campaign.state.money
    while campaign.state.money > kept and draw("buy", "care", "hire"):
        pass
    name, base = campaign.world.players[SQUAD].name, view(campaign, SQUAD).extra
    fit, team = [each.character for each in base.squad if each.is_fit], []
    chance.shuffle(fit)
    for need in sorted(base.due.places, key=lambda need: need is None):
        team += [each for each in fit if each not in team and (need is None or need in each.kits)][:1]
    campaign.give([name, "team", *(each.id for each in team)])
    campaign.give([name, "done"])


def finish(way, seed, folder):
    setting, missions = load_setting(locate("operation"))
    setting = evolve(setting, difficulty=Difficulty(way)) if way in list(Difficulty) else setting
    campaign, chance = Campaign.begin(setting, missions, seat_players(setting, []), seed), random.Random(seed)
    file = CampaignFile(Path(folder, "save.json"), campaign)
    while not (campaign := file.campaign).finished:
        if way == "lot" and campaign.awaited == [SQUAD]:
            by_lot(campaign, chance)
        else:
            assert bot_players.step(campaign, [1] if way == "lot" and campaign.awaited else campaign.world.seats)
        if way == "reloaded":
            file.save()
            file = CampaignFile.open(file.path)
    return campaign


def play(results, run):
    began = time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        campaign = finish(*run, folder)
    line = {
        "run": run,
        "won": campaign.state.won,
        "missions": [[each.id, each.result.winner == SQUAD] for each in campaign.state.battles],
        "digest": zlib.crc32(json.dumps(saving.unstructure(campaign), default=repr).encode()),
        "seconds": time.process_time() - began,
    }
    with results.open("a") as file:
        file.write(json.dumps(line) + "\n")


def read(results):
    lines = map(json.loads, results.read_text().splitlines() if results.exists() else ())
    return {tuple(line["run"]): line for line in lines}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--ways", nargs="+", default=WAYS[:3], choices=WAYS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, help="0 plays nothing, and only prints")
    asked = parser.parse_args()
    seeds = range(asked.seed, asked.seed + 20)
    if asked.jobs != 0:
        runs = [(way, seed) for way in asked.ways for seed in seeds if (way, seed) not in read(asked.results)]
        with multiprocessing.get_context("spawn").Pool(asked.jobs, collect_seldom, maxtasksperchild=1) as pool:
            pool.map(partial(play, asked.results), runs, 1)
    found = read(asked.results)
    for way in asked.ways:
        if runs := {seed: found[way, seed] for seed in seeds if (way, seed) in found}:
            same = sum(each["digest"] == found.get(("bot", seed), {}).get("digest") for seed, each in runs.items())
            raids = [won for each in runs.values() for _name, won in each["missions"][:-1]]
            print(
                f"{way}: {len(runs)} finished, {sum(each['won'] for each in runs.values())} won;",
                f"{mean(raids):.0%} of the {len(raids)} earlier missions won;",
                f"{median(each['seconds'] for each in runs.values()):.0f} s each",
                *[f"; {same} the same as straight through"] * (way == "reloaded"),
            )
