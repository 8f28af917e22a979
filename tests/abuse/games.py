"""Random and bot games of every shipped scenario, and on random maps, with the invariants checked after each order."""

import sys
from functools import cache
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from commandos import file_types
from commandos.bots.play import play_out
from commandos.campaign import bot_players, saving
from commandos.campaign.game import Campaign
from commandos.campaign.players import seat_players
from commandos.campaign.reader import load_setting
from commandos.games import game_files
from commandos.games.game_files import game_class
from commandos.games.mission.game import Mission
from commandos.storage.bundled_scenarios import locate, shipped_kinds
from tests.abuse import harness
from tests.games import random_play
from tests.games.battle import checks as battles
from tests.games.match import checks as matches
from tests.games.mission import random_play as missions

RANDOM_MAP = "a random map"
BOTS_EVERY = 40  # a game between bots takes many times as long
WEIGHTS = {"mission": 4, "battle": 2, "match": 1}
SAVED_EVERY = 7


class Watched(Mission):
    def apply(self, order):
        before = self.table.state.copy()
        happened = super().apply(order)
        missions.check_places(self.table)
        missions.check_vigilance(before, self.table, happened)
        return happened


@cache
def scenario_of(name):
    return file_types.read(locate(name))


def mission(name, seed, by_bots):
    if name == RANDOM_MAP or not by_bots:
        return missions.play(seed, None if name == RANDOM_MAP else scenario_of(name))
    return play_out(Watched(scenario_of(name), seed))


def tabletop(name, seed, by_bots):
    game = game_class(file_types.kind_of(locate(name)))(scenario_of(name), seed)
    checks = battles if game.KIND == "battle" else matches
    at_random = game.SIDES[: seed // BOTS_EVERY % 2] if by_bots else game.SIDES
    return random_play.play(game, at_random, seed, lambda game: checks.check_table(game.table))


def campaign(name, seed):
    setting, held = load_setting(locate(name))
    game = Campaign.begin(setting, held, seat_players(setting, ["Alice"], None), seed)
    while bot_players.step(game, game.world.seats):
        pass
    assert game.finished
    assert saving.unstructure(saving.structure(saved := saving.unstructure(game))) == saved


def play(name, seed, by_bots):
    kind = shipped_kinds().get(name, "mission")
    if kind == "campaign":
        campaign(name, seed)
        return ["games", "campaign, by bots"]
    game = (mission if kind == "mission" else tabletop)(name, seed, by_bots)
    if seed % SAVED_EVERY == 0:
        with TemporaryDirectory() as folder:
            game_files.save(game, path := Path(folder, "game.json"))
            assert game_files.load(path).report() == game.report()
    return ["games", f"{kind}, {'by bots' if by_bots and name != RANDOM_MAP else 'at random'}"]


def cases(count, first_seed):
    """The scenarios in turn, and the quick ones more often."""
    weighted = [name for name, kind in shipped_kinds().items() for _time in range(WEIGHTS.get(kind, 0))]
    weighted += [RANDOM_MAP] * len(weighted) * 2
    quick, slow = cycle(weighted), cycle(shipped_kinds())
    for seed in range(first_seed, first_seed + count):
        yield (next(quick), seed, False) if seed % BOTS_EVERY else (next(slow), seed, True)


if __name__ == "__main__":
    asked = harness.options(__doc__, games=10_000)
    sys.exit(harness.run(play, cases(asked.games, asked.first_seed), asked.jobs))
