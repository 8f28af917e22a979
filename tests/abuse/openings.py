"""Where the random input begins. Left to itself, it would seldom get as far as most of these."""

import random
import shutil
from functools import partial
from pathlib import Path

from attrs import evolve

from commandos import file_types
from commandos.bots.play import bot_for
from commandos.campaign.saving import CampaignFile
from commandos.challenges import kept_packs
from commandos.challenges.result import write_result
from commandos.editor.draft import Draft
from commandos.games.battle.state import Phase
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.reader import read_scenario
from commandos.games.mission.scenario.schema import Side
from commandos.session import duels
from commandos.storage.bundled_scenarios import locate
from commandos.tournament.records import Player, Tournament
from commandos.tournament.saving import TournamentFile
from commandos.ui.game.registry import game_ui
from tests.campaign.operation.scenes import CAPTURED, in_turn_two
from tests.campaign.post.scenes import text
from tests.campaign.scenes import kingdoms
from tests.campaign.test_packs import raiding, result_of
from tests.challenges.scenes import DEFENCE, packed, raided, yard
from tests.games.mission.random_games import random_mission
from tests.games.mission.scenes import entry

FIXTURES = Path(__file__).parent.parent / "fixtures"
SAVES = {path.name: path for path in sorted(FIXTURES.glob("*.json")) + sorted(FIXTURES.glob("format_2/*.json"))}
YARD_THINGS = entry("[[duty]]", at=[29, 8], every=2, name="the well") + entry("[[item]]", id="ledger", at=[25, 14])
YARD_THINGS += entry("[[light]]", at=[25, 3]) + entry("[[terrain]]", kind="door", points=[(8, 12), (8, 14)])


def inbox(home):
    """Its files are the likeliest to be dropped on the window, or pasted."""
    (folder := home / "inbox").mkdir(exist_ok=True)
    return folder


def nothing(_home, _seed):
    return None


def saved(name, home, _seed):
    return file_types.read(Path(shutil.copy(SAVES[name], home)))


def shipped(name, _home, seed):
    return file_types.open_game(locate(name), seed)


def draft(home, _seed):
    return Draft.open(Path(shutil.copy(locate("mill"), home)))


def random_map(_home, seed):
    return Mission(read_scenario(random_mission(seed)), seed)


def small(rules, orders, _home, seed, bots=(), captain=True):
    """So small that its checklist, its gaps and its raids are soon worked out."""
    scenario = read_scenario(yard(*rules) + YARD_THINGS)
    game = Mission(evolve(scenario, rules=evolve(scenario.rules, captain=captain)), seed)
    game.seat_bots(*bots)
    game.play(orders.replace("/", "\n"), "")
    return game


def defence(home, seed):
    (plans := home / "plans/The yard").mkdir(parents=True)
    (plans / "old.orders").write_text(DEFENCE, encoding="utf-8")
    return small((), "", home, seed, bots=[Side.PROTAGONIST][: seed % 2])


def duel(orders, home, seed):
    duels.begin(game := small(["fog"][: seed % 2], orders, home, seed))
    return game


def at_the_mode(name, mode, _home, seed):
    """Bots play until a player would have that input mode."""
    for dice in range(seed, seed + 20):
        game = file_types.open_game(locate(name), dice)
        bots = {side: bot_for(game.KIND, side) for side in game.SIDES}
        while side := game.acting:
            if game_ui(game.KIND).input_mode(game.view(side))[0].__name__ == mode:
                return game
            game.apply(bots[side].order(game.view(side)))
    raise AssertionError(f"no game of {name} comes to {mode}")


def combats(home, seed):
    """Bots end their turn without stopping there."""
    game = at_the_mode("pitched", "Following", home, seed)
    while game.table.question:
        game.apply(bot_for(game.KIND, game.acting).order(game.view(game.acting)))
    while game.acting and game.table.clock.phase is not Phase.COMBAT:
        game.apply(game.read("pass" if game.table.question else "next"))
    return game


def challenge(home, seed):
    kept_packs.keep(pack := packed(*["fog"][: seed % 2]))
    (inbox(home) / "yard.commandos").write_bytes(pack.data)
    (inbox(home) / "yard.result").write_bytes(write_result(raided(pack)))
    return pack.game(seed)


def verdict_of_a_challenge(_home, seed):
    return raided(packed(), seed=seed)


def result(home, seed):
    challenge(home, seed)
    return inbox(home) / "yard.result"


def _filed(club, home):
    (campaign_file := CampaignFile(home / "club.json", club.campaign)).save()
    return campaign_file


def post(home, _seed):
    club = kingdoms()
    for player, orders in {"Alice": "march C2 / done", "Bob": "march D1 / done", "Carl": "done"}.items():
        (inbox(home) / f"{player}.txt").write_text(text(club, player, orders), encoding="utf-8")
    return _filed(club, home)


def raid_by_post(home, _seed):
    (inbox(home) / "raid.result").write_bytes(result_of(club := raiding()))
    return _filed(club, home)


def headquarters(home, _seed):
    return _filed(in_turn_two("Alice fallen Fox", CAPTURED, players=("Alice",), bots=1), home)


def enemy_headquarters(home, _seed):
    (club := in_turn_two("Bob alerts 2 bodies 2")).state.points = 14
    return _filed(club, home)


def desk(home, seed):
    names = ["Alice", "Bruno", "Chloé", "David", "Élise", "Farid", "Gaëlle"][: random.Random(seed).randint(4, 7)]
    (tournament_file := TournamentFile(home / "club.json", Tournament("Cup", seed, [*map(Player, names)]))).save()
    return tournament_file


_WON = "fox walk 3 14 / fox leave / end / end"
_MODES = {
    "storm": ["Sacrificing"],
    "tower": ["Conjuring"],
    "siege": ["OrdersPhase", "Following"],
    "hidden_hobbits": ["Hiding", "Appearing"],
    "scrum": ["Shooting", "Fighting", "Prompt"],
}
OPENINGS = {  # what the window opens on, and the buttons that are then pressed
    "title": (nothing, ""),
    "menu": (nothing, "missions"),
    "workshop": (nothing, "missions workshop"),
    "kingdoms set-up": (nothing, "campaigns kingdoms set_up"),
    "crusade set-up": (nothing, "campaigns crusade set_up"),
    "editor": (draft, ""),
    "defence": (defence, "edit"),
    "gap finder": (defence, "edit gaps"),
    "test my defence": (defence, "edit raids"),
    "random map": (random_map, "edit"),
    "planning": (partial(small, (), "ready / ready", bots=[Side.ANTAGONIST]), ""),
    "captain": (partial(small, (), "patrol gate go 21 3; back; route b: go 18 3 / end"), ""),
    "alarm": (partial(small, (), "fox run 11 8 / end", captain=False), ""),
    "rewinds": (partial(small, (), "end / end / end / end"), "menu retry"),
    "duel": (partial(duel, ""), ""),
    "duel won": (partial(duel, _WON), ""),
    "review": (partial(saved, "powder_store_won.json"), "review"),
    "challenge": (challenge, ""),
    "challenge over": (verdict_of_a_challenge, "result"),
    "result": (result, ""),
    "post": (post, "sit_referee go_on by_post"),
    "raid by post": (raid_by_post, "sit_referee go_on"),
    "headquarters": (headquarters, ""),
    "enemy headquarters": (enemy_headquarters, ""),
    "swaps": (desk, "pair swap"),
    "flank": (partial(at_the_mode, "flank", "Splitting"), "close"),
    "tokens": (partial(shipped, "hidden_hobbits"), "close"),
    "combats": (combats, ""),
    "projector": (desk, "pair projector"),
    **{name: (partial(shipped, name), "") for name in ("farmyard", "bridge", "harbour", "siege", "warg_hunt")},
    **{f"{name}, {mode}": (partial(at_the_mode, name, mode), "") for name, modes in _MODES.items() for mode in modes},
    **{name: (partial(saved, name), "") for name in SAVES},
}
