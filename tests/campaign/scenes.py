"""Start a small campaign in a line, give it lines, and look at what happened."""

import tempfile
from functools import cache
from pathlib import Path

import pytest

from commandos.campaign import notation, printouts, saving
from commandos.campaign.build_view import view
from commandos.campaign.game import Campaign
from commandos.campaign.players import seat_players
from commandos.campaign.reader import load_setting
from commandos.engine.errors import Refusal
from commandos.storage.bundled_scenarios import locate

NAMES = ("Alice", "Bob", "Carl", "Dora")

#  A1 B1 C1 D1 E1 F1 G1      Alice: fortress A1, cities C1 and A3
#   A2 B2 C2 D2 E2 F2 G2     Bob: fortress E1, cities G1 and E3
#  A3 B3 C3 D3 E3 F3 G3      Carl: fortress C2, cities D2 and B4
#   A4 B4 C4 D4 E4 F4 G4     B1 is a river, A2 a mountain and F1 a deep forest
KINGDOMS = '''campaign = "kingdoms"
name = "Test"
lores = ["Fire", "Ice"]
common_items = ["Scroll"]
races = ["Orcs"]
{keys}
realm = [
    {{ name = "West", fortress = "A1", cities = ["C1", "A3"], lord = "Queen" }},
    {{ name = "East", fortress = "E1", cities = ["G1", "E3"], lord = "King" }},
    {{ name = "South", fortress = "C2", cities = ["D2", "B4"], lord = "Duke" }},
]
[map]
rows = """
. r . . . f .
 m . . . . . .
. . . . . . .
 . . . . . . .
"""
'''

#  A1 B1 C1 D1 E1 F1         Alice B2 (her ally is Dora, at A1 and B1); Bob D2 and E2; Carl C3
#   A2 B2 C2 D2 E2 F2        The hive is at C2, and touches B2, D2, C3 and C1
#  A3 B3 C3 D3 E3 F3
CRUSADE = '''campaign = "crusade"
name = "Test"
missions = ["farmyard", "bridge"]
{keys}
faction = [{{ id = "red", name = "Red" }}, {{ id = "blue", name = "Blue" }}, {{ id = "green", name = "Green" }}]
army = [
    {{ name = "One", faction = "red", hexes = {0}, warlord = "Varn" }},
    {{ name = "Two", faction = "blue", hexes = {1}, warlord = "Mord" }},
    {{ name = "Three", faction = "green", hexes = {2}, warlord = "Gor" }},
    {{ name = "Four", faction = "red", hexes = {3}, warlord = "Cas" }},
]
[objectives]
hive = ["C2"]
{objectives}
[map]
rows = """
. . . . . .
 . . . . . .
. . . . . .
"""
links = {links}
'''


@cache
def _loaded(text, raid):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "raid.toml").write_text(raid, encoding="utf-8")
        (path := Path(folder, "campaign.toml")).write_text(text, encoding="utf-8")
        return load_setting(path)


class Club:
    def __init__(self, text, players=NAMES, bots=0, seed=1, raid=""):
        setting, missions = _loaded(text, raid)
        seated = seat_players(setting, players[: len(setting.seats)], bots)
        self.campaign = Campaign.begin(setting, missions, seated, seed)

    @property
    def state(self):
        return self.campaign.state

    @property
    def due(self):
        return self.campaign.world.open_battles

    @property
    def battle(self):
        [only] = self.due
        return only

    def __getitem__(self, name):
        return self.state.characters[name]

    def do(self, *text):
        """Lines are split at slashes."""
        for line in "/".join(text).split("/"):
            if line.strip():
                self.campaign.give(notation.split(line))
        return self

    def refuses(self, line, reason):
        before = saving.unstructure(self.campaign)
        with pytest.raises(Refusal, match=reason):
            self.do(line)
        assert saving.unstructure(self.campaign) == before
        return self

    def view(self, player=None):
        return view(self.campaign, None if player is None else NAMES.index(player))

    def sheet(self, battle=None):
        return printouts.as_text(printouts.battle_sheet(self.campaign, self.campaign.battle(battle or self.battle.id)))

    def owner(self, cell):
        tile = self.view().tiles.get(cell)
        return None if tile is None or tile.owner is None else NAMES[tile.owner]

    def site(self, cell):
        return self.view().tiles[cell].site


def kingdoms(keys="", **more):
    """Alice's armies are led by Ada, with the wizard Merlin, and by Abe; Bob's by Ben and Bill; Carl's by Cal and Cid.

    Alice's city C1 has Amy. Nobody is met on an empty cell, advances are harmless, and the fallen recover.
    """
    club = Club(KINGDOMS.format(keys=keys), **more)
    named = {
        (0, "army1"): ["Ada", "Merlin"],
        (0, "army2"): ["Abe"],
        (0, "C1"): ["Amy"],
        (1, "army1"): ["Ben"],
        (1, "army2"): ["Bill"],
        (2, "army1"): ["Cal"],
        (2, "army2"): ["Cid"],
        (2, "D2"): ["Cyr"],
    }
    for each in list(club.state.characters.values()):
        if names := named.get((each.seat, each.post)):
            club.do(f"{club.campaign.world.players[each.seat].name} rename {each.id} {names.pop(0)}")
    return club.do("dice empty_cell always 6 / dice collision always 1 / dice injury always 4 / dice advance always 2")


def named(club, name):
    return next(each for each in club.state.characters.values() if each.name == name)


def crusade(keys="", hexes=(["B2"], ["D2", "E2"], ["C3"], ["A1", "B1"]), objectives="", links=(), **more):
    return Club(CRUSADE.format(*hexes, keys=keys, objectives=objectives, links=list(links)), **more)


def shipped_text(name):
    return locate(name).read_text(encoding="utf-8")
