"""Games, campaigns, a tournament and a mission are saved over and over, by a process that is killed or cannot write."""

import multiprocessing
import os
import random
import shutil
import sys
import time
from itertools import count
from pathlib import Path

from attrs import evolve

from commandos.campaign.saving import CampaignFile
from commandos.editor.draft import Draft
from commandos.engine.errors import BadFile
from commandos.engine.i18n import Text
from commandos.games import game_files
from commandos.storage import autosaves, saves
from commandos.storage.bundled_scenarios import locate
from commandos.tournament import organiser
from commandos.tournament.saving import TournamentFile
from tests.abuse import harness
from tests.abuse.openings import FIXTURES

NOBODY = 65534


class Keeper:
    """Each saving carries a number, which must be read back."""

    FIXTURE = "mill_under_fog.json"

    def __init__(self, folder):
        self.path = folder / Path(self.FIXTURE).name

    def numbered(self, number):
        state = (game := game_files.load(self.path)).table.state
        state.clock = evolve(state.clock, round=number)
        return game

    def write(self, number):
        game_files.save(self.numbered(number), self.path)

    def read(self):
        return game_files.load(self.path).table.clock.round


class Autosaver(Keeper):
    def write(self, number):
        game_files.autosave(
            self.numbered(number), self.path.parent, next(iter(autosaves.latest(self.path.parent)), None)
        )

    def read(self):
        return game_files.load(autosaves.latest(self.path.parent)[0]).table.clock.round


class Referee(Keeper):
    FIXTURE = "kingdoms_in_play.json"

    def write(self, number):
        campaign_file = CampaignFile.open(self.path)
        campaign_file.campaign.state.turn = number  # a new turn, so that a backup is written too
        campaign_file.campaign.journal.note_dawn(campaign_file.campaign.state)
        campaign_file.save()

    def read(self):
        return CampaignFile.open(self.path).campaign.state.turn


class Organiser(Keeper):
    FIXTURE = "tournament.json"

    def write(self, number):
        with TournamentFile.open(self.path).changing() as tournament:
            organiser.amend(tournament, first := tournament.players[0], first.name, str(number), "")

    def read(self):
        return int(TournamentFile.open(self.path).tournament.players[0].club)


class Besieger(Keeper):
    FIXTURE = "siege_in_play.json"

    def numbered(self, number):
        (game := game_files.load(self.path)).seconds = number
        return game

    def read(self):
        return int(game_files.load(self.path).seconds)


class Leader(Referee):
    FIXTURE = "operation_in_play.json"


class Author(Keeper):
    FIXTURE = locate("mill")

    def write(self, number):
        (draft := Draft.open(self.path)).change(evolve(draft.scenario, name=Text(str(number), str(number))))
        draft.save(self.path)

    def read(self):
        return int(str(Draft.open(self.path).scenario.name))


KEEPERS = {"game": Keeper, "autosave": Autosaver, "campaign": Referee, "tournament": Organiser}
KEEPERS |= {"siege": Besieger, "operation": Leader, "editor": Author}


def begun(kind):
    (folder := Path(os.environ["COMMANDOS_HOME"], "saves")).mkdir(parents=True)
    shutil.copy(FIXTURES / KEEPERS[kind].FIXTURE, folder)
    (keeper := KEEPERS[kind](folder)).write(1)
    return keeper


def start(job, *arguments):
    """Forked, so that it is saving within a moment."""
    process = multiprocessing.get_context("fork").Process(target=job, args=arguments)
    process.start()
    return process


def _save_for_ever(keeper, done):
    for number in count(done.value + 1):
        keeper.write(number)
        done.value = number


def killed(kind, seed, times):
    keeper, chance, done = begun(kind), random.Random(seed), multiprocessing.RawValue("i", 1)
    for _time in range(times):
        process = start(_save_for_ever, keeper, done)
        time.sleep(chance.uniform(0.02, 0.25))
        process.kill()
        process.join()
        found = keeper.read()
        assert found in (done.value, done.value + 1)
        done.value = found
    for backup in keeper.path.parent.glob("*.backups/*.json"):
        saves.read_save(backup, saves.kind_of(backup))
    torn = len(list(keeper.path.parent.rglob("*.tmp")))
    keeper.write(done.value + 1)  # no stale lock stands in the way
    return {f"{kind}: killed": times, "kills in the middle of a write": torn}


def _save_hindered(keeper, room):
    import resource

    if room is None:
        keeper.path.parent.chmod(0o555)
        if os.getuid() == 0:  # for whom nothing is read-only
            os.chdir(keeper.path.parent)
            keeper.path = Path(keeper.path.name)
            os.setuid(NOBODY)
    else:
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    try:
        keeper.write(2)
    except BadFile as bad:
        sys.exit("cannot be written" not in str(bad))
    sys.exit("It was not refused.")


def hindered(kind, room):
    """No file can grow past `room` bytes, as on a full disk; or, with None, the folder is read-only."""
    keeper = begun(kind)
    before = {path: path.read_bytes() for path in keeper.path.parent.rglob("*") if path.is_file()}
    (process := start(_save_hindered, keeper, room)).join()
    keeper.path.parent.chmod(0o755)
    assert (process.exitcode, keeper.read(), list(keeper.path.parent.rglob("*.tmp"))) == (0, 1, [])
    assert {path: path.read_bytes() for path in before} == before
    return [f"{kind}: {'read-only' if room is None else 'disk full'}"]


def trial(kind, seed):
    return killed(kind, seed, 25) if seed > 0 else hindered(kind, [None, 0, 1, 1000][-seed])


if __name__ == "__main__":
    asked = harness.options(__doc__, kills=1000)
    seeds = [0, -1, -2, -3, *range(asked.first_seed, asked.first_seed + asked.kills // 25 // len(KEEPERS))]
    sys.exit(harness.run(trial, [(kind, seed) for seed in seeds for kind in KEEPERS], asked.jobs))
