"""Random and bot games, rewinds, challenges and campaigns, on shipped and random maps, with their invariants checked."""

import random
import sys
from contextlib import suppress
from functools import cache
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import evolve

from commandos import file_types
from commandos.bots.play import play_out
from commandos.campaign import bot_players, saving
from commandos.campaign.game import Campaign
from commandos.campaign.players import seat_players
from commandos.campaign.reader import load_setting
from commandos.challenges.pack import Label, make_pack
from commandos.challenges.raid import Raid
from commandos.challenges.result import read_result, write_result
from commandos.challenges.verification import verify
from commandos.engine.errors import BadFile, Refusal, why_not
from commandos.engine.orders import ForceDice
from commandos.games import game_files
from commandos.games.game_files import game_class
from commandos.games.mission.game import Mission
from commandos.games.mission.rules.turn_sequence import End
from commandos.games.mission.scenario.reader import read_scenario
from commandos.games.mission.scenario.schema import Side
from commandos.storage.bundled_scenarios import locate, shipped_kinds
from tests.abuse import exchanges, harness
from tests.games import random_play
from tests.games.battle import checks as battles
from tests.games.match import checks as matches
from tests.games.mission import random_play as missions
from tests.games.mission.random_games import ROUNDS, Player, random_mission
from tests.games.mission.scenes import objective

RANDOM_MAP, CHALLENGE, CLUB = "a random map", "a challenge", "a club's campaign"
BOTS_EVERY = 40  # a game between bots takes many times as long
WEIGHTS = {"mission": 4, "battle": 2, "match": 1}
SAVED_EVERY, REWOUND_EVERY = 7, 3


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


def rewind(game, seed):
    """It goes back to a turn of its own past, and the same orders then give the same game."""
    earlier = game.played_from(random.Random(seed).randint(1, game.turn))
    if earlier.orders == game.orders[: len(earlier.orders)]:  # unless a move ended the set-up
        earlier.play("\n".join(game.orders[len(earlier.orders) :]), "")
        assert earlier.state == game.state


def challenge(seed):
    """A random defence of a random map is packed and raided at random. Its result must verify."""
    text = random_mission(seed)
    text += objective("round", count=ROUNDS) * ("[[objective]]" not in text)  # or it would never end
    game = Mission(evolve(read_scenario(text), rounds=ROUNDS), seed)
    for _order in range(10):
        why_not(game.apply, Player(game, f"{seed} {_order}").set_up(Side.ANTAGONIST))
    try:
        pack = make_pack(game, Label("Dora"), "a.commandos")
    except Refusal:
        return ["defences that are not ready"]
    raid, raider = Raid(game := pack.game(seed)), Player(game, seed)
    raid.play("ready\nready", "")
    while game.acting:
        for order in raider.turn() if game.acting is Side.PROTAGONIST else [End()]:
            if game.acting and not isinstance(order, ForceDice):
                with suppress(BadFile):
                    raid.play(str(order), "")
    assert verify(read_result(write_result(game)), pack).state == game.state
    return ["games", "challenge, at random"]


def founded(seed):
    """On a generated map, for any number of seats."""
    chance = random.Random(seed)
    name = chance.choice(list(exchanges.CLUB_PLANS))
    return exchanges.founded(name, f"players Alice\nbots {chance.randint(1, 7)}\nturns 4\nmap generated", seed)


def as_shipped(name, seed):
    setting, held = load_setting(locate(name))
    return Campaign.begin(setting, held, seat_players(setting, ["Alice"], None), seed)


def campaign(game):
    while bot_players.step(game, game.world.seats):
        pass
    assert game.finished
    assert saving.unstructure(saving.structure(saved := saving.unstructure(game))) == saved


def play(name, seed, by_bots):
    kind = shipped_kinds().get(name, "mission")
    if name == CHALLENGE:
        return challenge(seed)
    if kind == "campaign" or name == CLUB:
        campaign(founded(seed) if name == CLUB else as_shipped(name, seed))
        return ["games", "campaign, by bots"]
    game = (mission if kind == "mission" else tabletop)(name, seed, by_bots)
    if seed % SAVED_EVERY == 0:
        with TemporaryDirectory() as folder:
            game_files.save(game, path := Path(folder, "game.json"))
            assert game_files.load(path).report() == game.report()
    if rewound := kind == "mission" and seed % REWOUND_EVERY == 0:
        rewind(game, seed)
    return ["games", f"{kind}, {'by bots' if by_bots and name != RANDOM_MAP else 'at random'}", *["rewinds"] * rewound]


def cases(count, first_seed):
    """The scenarios in turn, and the quick ones more often."""
    weighted = [name for name, kind in shipped_kinds().items() for _time in range(WEIGHTS.get(kind, 0))]
    weighted += [RANDOM_MAP] * len(weighted) * 2 + [CHALLENGE] * (len(weighted) // 2) + [CLUB] * 6
    chance = random.Random(first_seed)  # so that a short run has some of each
    quick, slow = (cycle(chance.sample(names, len(names))) for names in (weighted, list(shipped_kinds())))
    for seed in range(first_seed, first_seed + count):
        yield (next(quick), seed, False) if seed % BOTS_EVERY else (next(slow), seed, True)


if __name__ == "__main__":
    asked = harness.options(__doc__, games=10_000)
    sys.exit(harness.run(play, cases(asked.games, asked.first_seed), asked.jobs))
