"""Damaged files for each of our parsers. Each must give a result or our own error, within the caps.

The minutes are those of each parser.
"""

import hashlib
import io
import json
import math
import os
import random
import re
import sys
import time
import zipfile
from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path

from commandos import file_types
from commandos.bots.play import play_out
from commandos.campaign import bot_players, notation, printouts
from commandos.campaign.build_view import view
from commandos.campaign.crusade.list_import import enrol
from commandos.campaign.game import Campaign
from commandos.campaign.operation.setting_up import as_chosen
from commandos.campaign.players import seat_players
from commandos.campaign.reader import load_setting
from commandos.campaign.saving import CampaignFile
from commandos.cli.arguments import refusing
from commandos.editor.importers.importer import import_file, save_import
from commandos.editor.rosters import Roster, load_roster
from commandos.engine import kinds
from commandos.engine.errors import BadFile, Refusal
from commandos.engine.resources import ASSETS
from commandos.games import game_files
from commandos.games.battle.reader import load_army
from commandos.games.game_files import game_class
from commandos.games.mission.scenario.reader import check_scenario
from commandos.games.mission.scenario.schema import Scenario
from commandos.storage.archives import zipped
from commandos.storage.bundled_scenarios import locate, shipped, stored_game
from commandos.storage.files import read_text
from commandos.tournament import awards, entries, results, schedule
from commandos.tournament.saving import TournamentFile
from commandos.ui.editor.import_dialog import import_picture, import_portrait
from commandos.ui.toolkit.settings import Settings
from tests.abuse import exchanges, harness
from tests.abuse.games import scenario_of
from tests.abuse.openings import FIXTURES, SAVES
from tests.campaign import scenes
from tests.campaign.operation import scenes as operations
from tests.challenges.scenes import members_of
from tests.editor.foreign import picture
from tests.editor.mutation import mutated
from tests.editor.test_bad_imports import ORIGINALS
from tests.editor.test_spreadsheets import HEADINGS, ods, xlsx
from tests.editor.test_writing import BAND
from tests.games.mission.random_games import random_mission

DOCS = Path(__file__).parent.parent.parent / "docs"
SLOWEST = 10  # seconds for one file
SPELL = 15.0  # seconds for one trial, so that a failure wastes little
SHOWN = 3000

CAMPAIGN_ORDERS = {
    "kingdoms": """dice empty_cell always 1
Alice march D1 from C1 army 1\nAlice recruit wizard "Old Tom" army1 Fire\nAlice equip Ada "Lance"\nAlice ally Bob
Bob march D1 from E1\nBob build G1\nAlice post Amy army2\nAlice rename Abe "Al"\nAlice cancel 2\nAlice done\nAlice reopen
next\nresult 1 Alice solid fallen Ben spells Merlin 4\nroll\nnext\nback 1\nCarl raid C1 sabotage\nnext\nroll""",
    "crusade": """Alice index\nAlice unit "Tanks" 12 forge_world rules_at_hand\nAlice recruit "Kay" m 6 w 3\nAlice move C2
Bob move C2\nDora move B2 for Alice\nnext\nAlice meet 1 "Friday" Carl\nAlice postpone 1 72\nresult 1 Alice fallen Varn
Alice wound Varn ws\nAlice honour Varn B2\nAlice drop "Tanks"\nnext\nroll\nback 1""",
    "operation": """Bob measure man\nBob wanted Fox\nBob shut yard\nBob guard bank\nBob refund\nBob done\nAlice hire Rat
Alice buy camouflage\nAlice give camouflage Fox\nAlice sell dagger Fox\nAlice choisir bank\nAlice équipe Fox Owl
result 2-bank Alice fallen Owl alerts 2 bodies 2\nAlice care Owl\nBob fini\nAlice advance Fox ws\nroll 3-yard\nback 1""",
}


def named(paths):
    return [(path.name, path.read_bytes()) for path in paths]


def texts(by_name):
    return [(name, text.encode()) for name, text in by_name.items()]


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
    if isinstance(outcome.made, Roster) and outcome.made.units:
        with suppress(Refusal):
            enrol(scenes.crusade().campaign, 0, outcome.made)


def give(text, take):
    """It goes on past a refused line, to reach the others."""
    for line in text.split("\n"):
        with suppress(Refusal):
            take(line.partition("#")[0].strip() or "?")


def read_orders(path):
    game = game_class(file_types.kind_of(locate(path.name)))(scenario_of(path.name), 1)
    give(read_text(path), lambda line: game.apply(game.read(line)))
    list(game.lines())


def _under_way():
    (club := operations.in_turn_two("Bob alerts 2 bodies 2")).state.points = 14
    return club


def read_operation(path):
    """And played to its end, with its missions rolled."""
    path.with_name("raid.toml").write_text(operations.RAID, encoding="utf-8")
    setting, missions = load_setting(path)
    with refusing(path):
        campaign = Campaign.begin(setting, missions, seat_players(setting, ["Alice"], None), 1)
    while not campaign.finished:
        if due := campaign.world.open_battles:
            campaign.mission(due[0].id)
            campaign.give(["result", due[0].id, campaign.world.players[due[0].seats[path.stat().st_size % 2]].name])
        else:
            assert bot_players.step(campaign, campaign.world.seats)
    printouts.chronicle(view(campaign))


def read_list(path):
    """As an operation's squad, too."""
    setting, missions = _operation()
    with refusing(path):
        as_chosen(setting, missions, None, load_roster(path))


@cache
def _operation():
    return load_setting(locate("operation"))


def read_picture(path):
    import_portrait(path, "fox")
    if isinstance(why := import_picture(path), str):
        raise BadFile.of(path, why)


def read_workbook(path):
    (entries.read_players if path.stem == "players" else read_foreign)(path)


def workbooks():
    sheets = {
        "players": [["Prénom", "Nom", "Club", "Camp"], ["Zoé", "Dupré", "Nord", "bien"], ["Bob", "Ray", 12, "mal"]],
        "band": [["My band"], HEADINGS, ["Éloi", 4, 5, 3, 3, 3, 1, 3, 1, 8, 35.0]],
    }
    return [(f"{name}.{book.__name__}", book(A=rows)) for name, rows in sheets.items() for book in (xlsx, ods)]


def read_campaign_orders(path):
    clubs = {"kingdoms": scenes.kingdoms, "crusade": scenes.crusade, "operation": _under_way}
    campaign = clubs[path.name]().campaign
    give(read_text(path), lambda line: campaign.give(notation.split(line)))
    printouts.chronicle(view(campaign))


def read_for_the_desk(path):
    typed = {
        "facts": results.read_facts,
        "awards": lambda line: awards.read(*line.partition(" ")[::2]),
        "schedule": lambda line: schedule.read([line]),
    }
    entries.read_players(path) if path.suffix else give(read_text(path), typed[path.name])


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
    "operations": (read_operation, lambda: [("a.toml", operations.TEXT.encode())]),
    "club_plans": (exchanges.read_club_plan, lambda: texts(exchanges.CLUB_PLANS)),
    "lists": (read_list, lambda: [*[("a.toml", BAND.encode())] * 4, *named((ASSETS / "hosts").iterdir())]),
    "plans": (exchanges.read_plan, lambda: [("a.orders", each.encode()) for each in exchanges.PLANS]),
    "packs": (exchanges.read_pack, exchanges.packs),
    "results": (exchanges.read_a_result, exchanges.results),
    "post": (exchanges.read_mail, exchanges.mails),
    "orders": (
        read_orders,
        lambda: [
            *((name, stored_game(path).read_bytes()) for name, path in shipped().items()),
            *map(bots_orders, ("pitched", "tower", "hidden_hobbits")),
        ],
    ),
    "campaign_orders": (read_campaign_orders, lambda: texts(CAMPAIGN_ORDERS)),
    "desk": (
        read_for_the_desk,
        lambda: [
            ("a.csv", 'Tournoi;;\nPrénom;Nom;Club;Camp\nZoé;"Le ""Grand""";Lyon;bien\nBob;Ray;;mal\n'.encode("cp1252")),
            ("a.csv", b"name,club,side\r\nAlice,Nice,good\r\nBob 2,Nice,evil\r\n"),
            ("facts", b"lost 12 of 40, points 130, score 3, across 5, general dead\nconceded\npertes 3 sur 9"),
            ("awards", b"-3 Parti avant la fin\n+2 Best painted"),
            ("schedule", b"1 2, warg_hunt; hobbits"),
        ],
    ),
    "maps": (read_foreign, lambda: imports(".dd2vtt", ".tmx", ".tmj")),
    "rosters": (read_foreign, lambda: imports(".ros", ".rosz", ".json", ".csv")),
    "workbooks": (read_workbook, workbooks),
    "pictures": (read_picture, lambda: [(f"a.{form}", picture(form)) for form in ("png", "jpeg", "webp")]),
    "settings": (lambda _path: Settings.load(), lambda: named([FIXTURES / "data_folder_1/settings.json"])),
    "saves": (read_save, lambda: named([*SAVES.values(), *sorted(FIXTURES.glob("data_folder_1/*/*.json"))])),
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


def harmed(data, chance):
    """Most zip files are damaged within, or their checksums would stop all of it. Also gives the lines that are new."""
    if zipfile.is_zipfile(io.BytesIO(data)) and chance.random() < 0.85:
        name = chance.choice(list(members := members_of(data)))
        member, changed = harmed(members[name], chance)
        return zipped(members | {name: member}), changed
    damaged = chance.choice([mutated, reworded])(data, chance)
    return damaged, set(damaged.split(b"\n")) - set(data.split(b"\n"))


def outcome_of(read, path):
    try:
        read(path)
    except BadFile as bad:
        assert bad.faults and all(path.name in each.file and each.message for each in bad.faults)
        return "refused"
    return "read"


def fuzz(parser, seed, seconds=math.inf, files=math.inf):
    """For so many seconds of processor time, or so many files."""
    chance, read, counted = random.Random(f"{parser} {seed}"), PARSERS[parser][0], Counter()
    (home := Path(os.environ["COMMANDOS_HOME"])).mkdir(exist_ok=True)
    seeds, began = originals(parser), time.process_time()
    while (n := counted.total()) < files and time.process_time() - began < seconds:
        name, data = chance.choice(seeds)
        damaged, changed = harmed(data, chance)
        (path := home / name).write_bytes(damaged)
        try:
            with harness.within(SLOWEST):
                counted[f"{parser}: {outcome_of(read, path)}"] += 1
        except BaseException as error:
            error.add_note(f"File {n + 1}, from {name}, with the lines {str(changed)[:SHOWN]}")
            raise
    return counted


if __name__ == "__main__":
    asked = harness.options(__doc__, minutes=10.0, spell=SPELL, parsers=list(PARSERS))
    spells = range(asked.first_seed, asked.first_seed + round(asked.minutes * 60 / asked.spell))
    sys.exit(harness.run(fuzz, [(name, seed, asked.spell) for name in asked.parsers for seed in spells], asked.jobs))
