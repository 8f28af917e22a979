"""Bots finish the two map campaigns on 20 seeds: straight through, and again reloading its file after every step."""

import multiprocessing
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

from commandos.campaign import bot_players, saving
from commandos.campaign.battles import Method
from commandos.campaign.game import Campaign
from commandos.campaign.players import seat_players
from commandos.campaign.reader import load_setting
from commandos.campaign.saving import CampaignFile
from commandos.storage.bundled_scenarios import shipped

SEEDS = range(1, 21)


def finish(name, seed, path=None):
    setting, missions = load_setting(shipped("campaign")[name])
    campaign_file = CampaignFile(path, Campaign.begin(setting, missions, seat_players(setting, []), seed))
    while bot_players.step(campaign_file.campaign, campaign_file.campaign.world.seats):
        if path:
            campaign_file.save()
            campaign_file = CampaignFile.open(path)
    return campaign_file.campaign


def measure(trial):
    began = time.process_time()
    straight = finish(*trial)
    seconds = time.process_time() - began
    with tempfile.TemporaryDirectory() as folder:
        same = saving.unstructure(finish(*trial, Path(folder, "save.json"))) == saving.unstructure(straight)
    battles = Counter(
        each.fight.value if each.result.method is Method.PLAYED else "rolled" for each in straight.state.battles
    )
    return straight.finished, same, seconds, battles


if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool() as pool:
        for name in sys.argv[1:] or ("kingdoms", "crusade"):
            finished, same, seconds, battles = zip(*pool.map(measure, [(name, seed) for seed in SEEDS], 1), strict=True)
            counts = dict(sum(battles, Counter()))
            print(
                f"{name}: {sum(finished)} finished, {sum(same)} the same, {median(seconds):.1f} s each; {counts}",
                flush=True,
            )
