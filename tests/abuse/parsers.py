"""Damaged files for each of our parsers. Each must give a result or our own error, within the caps."""

import hashlib
import json
import math
import os
import random
import re
import sys
import time
from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path

from commandos import file_types
from commandos.bots.play import play_out
from commandos.campaign import notation, printouts
from commandos.campaign.build_view import view
from commandos.campaign.game import Campaign
from commandos.campaign.players import seat_players
from commandos.campaign.reader import load_setting
from commandos.campaign.saving import CampaignFile
from commandos.editor.importers.importer import import_file, save_import
from commandos.editor.rosters import load_roster
from commandos.engine import kinds
from commandos.engine.errors import BadFile, Refusal
from commandos.engine.resources import ASSETS
from commandos.games import game_files
from commandos.games.battle.reader import load_army
from commandos.games.game_files import game_class
from commandos.games.mission.scenario.reader import check_scenario
from commandos.games.mission.scenario.schema import Scenario
from commandos.storage.bundled_scenarios import locate, shipped, stored_game
from commandos.storage.files import read_text
from commandos.tournament import entries, results
from commandos.tournament.saving import TournamentFile
from tests.abuse import harness
from tests.abuse.games import scenario_of
from tests.abuse.openings import FIXTURES
from tests.campaign import scenes
from tests.editor.mutation import mutated
from tests.editor.test_bad_imports import ORIGINALS
from tests.editor.test_writing import BAND
from tests.games.mission.random_games import random_mission

DOCS = Path(__file__).parent.parent.parent / "docs"
SLOWEST = 10  # seconds for one file
SPELL = 15  # seconds for one trial, so that a failure wastes little
SHOWN = 3000

CAMPAIGN_ORDERS = {
    "kingdoms": """dice empty_cell always 1
Alice march D1 from C1 army 1\nAlice recruit wizard "Old Tom" army1 Fire\nAlice equip Ada "Lance"\nAlice ally Bob
Bob march D1 from E1\nBob build G1\nAlice post Amy army2\nAlice rename Abe "Al"\nAlice cancel 2\nAlice done\nAlice reopen
next\nresult 1 Alice solid fallen Ben spells Merlin 4\nroll\nnext\nback 1\nCarl raid C1 sabotage\nnext\nroll""",
    "crusade": """Alice index\nAlice unit "Tanks" 12 forge_world rules_at_hand\nAlice recruit "Kay" m 6 w 3\nAlice move C2
Bob move C2\nDora move B2 for Alice\nnext\nAlice meet 1 "Friday" Carl\nAlice postpone 1 72\nresult 1 Alice fallen Varn
Alice wound Varn ws\nAlice honour Varn B2\nAlice drop "Tanks"\nnext\nroll\nback 1""",
}


def named(paths):
    return [(path.name, path.read_bytes()) for path in paths]


def examples(page):
    text = (DOCS / page).read_text(encoding="utf-8")
    return [("example.toml", each.encode()) for each in re.findall(r"```toml\n(.*?)```", text, re.DOTALL)]


def imports(*suffixes):
    return [(name, data) for name, data in ORIGINALS.items() if name.endswith(suffixes)]


def bots_orders(name):
    return name, "\n".join(play_out(file_types.open_game(locate(name), 1)).orders[:150]).encode()


def read_ours(path):
    """As `check` would, and then as far as its first position."""
    kind = file_types.kind_of(path)
    if kind == kinds.CAMPAIGN:
        setting, missions = load_setting(path)
        with suppress(Refusal):
            printouts.report(view(Campaign.begin(setting, missions, seat_players(setting, ["Alice"], None), 1)))
    elif kind == kinds.ARMY:
        load_army(path)
    else:
        file_types.FILE_TYPES[file_types.kind_of(path)].check(path)
        game = file_types.open_game(path, 1)
        json.dumps(game.report(), allow_nan=False)


def read_foreign(path):
    save_import(outcome := import_file(path), out := path.with_name("out.toml"))
    try:
        (check_scenario if isinstance(outcome.made, Scenario) else load_roster)(out)
    except BadFile as bad:
        raise AssertionError("what was imported does not load") from bad


def give(text, take):
    """It goes on past a refused line, to reach the others."""
    for line in text.split("\n"):
        with suppress(Refusal):
            take(line.partition("#")[0].strip() or "?")


def read_orders(path):
    game = game_class(file_types.kind_of(locate(path.name)))(scenario_of(path.name), 1)
    give(read_text(path), lambda line: game.apply(game.read(line)))
    list(game.lines())


def read_campaign_orders(path):
    campaign = getattr(scenes, path.name)().campaign
    give(read_text(path), lambda line: campaign.give(notation.split(line)))
    printouts.chronicle(view(campaign))


def read_for_the_desk(path):
    entries.read_players(path) if path.suffix else give(read_text(path), results.read_facts)


def read_save(path):
    """Half of them are signed again, as by someone who edits his save, and so get past the checksum."""
    if path.stat().st_size % 2:
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            save = json.loads(path.read_bytes())
            save["sha256"] = hashlib.sha256(json.dumps(save["game"], separators=(",", ":")).encode()).hexdigest()
            path.write_text(json.dumps(save), encoding="utf-8")
    {kinds.CAMPAIGN: CampaignFile.open, kinds.TOURNAMENT: TournamentFile.open}.get(
        file_types.kind_of(path), game_files.load
    )(path)


PARSERS = {
    "missions": (
        read_ours,
        lambda: [*named(shipped().values()), *(("a.toml", random_mission(n).encode()) for n in range(8))],
    ),
    "tabletops": (
        read_ours,
        lambda: [*named([*shipped("battle").values(), *shipped("match").values()]), *examples("battles.md") * 4],
    ),
    "campaigns": (read_ours, lambda: named(shipped("campaign").values())),
    "lists": (load_roster, lambda: [("a.toml", BAND.encode()), *named((ASSETS / "hosts").iterdir())]),
    "orders": (
        read_orders,
        lambda: [
            *((name, stored_game(path).read_bytes()) for name, path in shipped().items()),
            *map(bots_orders, ("pitched", "tower", "hidden_hobbits")),
        ],
    ),
    "campaign_orders": (
        read_campaign_orders,
        lambda: [(name, text.encode()) for name, text in CAMPAIGN_ORDERS.items()],
    ),
    "desk": (
        read_for_the_desk,
        lambda: [
            ("a.csv", 'Tournoi;;\nPrénom;Nom;Club;Camp\nZoé;"Le ""Grand""";Lyon;bien\nBob;Ray;;mal\n'.encode("cp1252")),
            ("a.csv", b"name,club,side\r\nAlice,Nice,good\r\nBob 2,Nice,evil\r\n"),
            ("facts", b"lost 12 of 40, points 130, score 3, across 5, general dead\nconceded\npertes 3 sur 9"),
        ],
    ),
    "maps": (read_foreign, lambda: imports(".dd2vtt", ".tmx", ".tmj")),
    "rosters": (read_foreign, lambda: imports(".ros", ".rosz", ".json", ".csv")),
    "saves": (read_save, lambda: named(sorted(FIXTURES.glob("*.json")))),
}


@cache
def originals(parser):
    return PARSERS[parser][1]()


def reworded(data, chance):
    """Words swapped among themselves, and lines lost or doubled: damage that keeps a file readable."""
    rows, words = data.split(b"\n"), re.findall(rb"[\w.-]+", data) or [b""]
    for _change in range(chance.randint(1, 4)):
        n, other = chance.randrange(len(rows)), chance.choice(rows)
        word = chance.choice(re.findall(rb"[\w.-]+", rows[n]) or [b" "])
        swapped = rows[n].replace(word, chance.choice(words), 1)
        rows[n] = chance.choice([swapped, swapped, swapped, b"", rows[n] + b"\n" + other])
    return b"\n".join(rows)


def fuzz(parser, seed, seconds=math.inf, files=math.inf):
    """For so many seconds of processor time, or so many files."""
    chance, read, counted = random.Random(f"{parser} {seed}"), PARSERS[parser][0], Counter()
    (home := Path(os.environ["COMMANDOS_HOME"])).mkdir(exist_ok=True)
    seeds, began = originals(parser), time.process_time()
    while (n := counted.total()) < files and time.process_time() - began < seconds:
        name, data = chance.choice(seeds)
        (path := home / name).write_bytes(damaged := chance.choice([mutated, reworded])(data, chance))
        try:
            with harness.within(SLOWEST):
                read(path)
            counted[f"{parser}: read"] += 1
        except BadFile:
            counted[f"{parser}: refused"] += 1
        except BaseException as error:
            changed = set(damaged.split(b"\n")) - set(data.split(b"\n"))
            error.add_note(f"File {n + 1}, from {name}, with the lines {str(changed)[:SHOWN]}")
            raise
    return counted


if __name__ == "__main__":
    asked = harness.options(__doc__, minutes=10.0, parsers=list(PARSERS))
    spells = range(asked.first_seed, asked.first_seed + round(asked.minutes * 60 / SPELL))
    sys.exit(harness.run(fuzz, [(name, seed, SPELL) for name in asked.parsers for seed in spells], asked.jobs))
