"""Generated maps, fair and secret starts, and the options of `campaign new`."""

import json
from collections import Counter
from functools import cache

import attrs
import networkx
import pytest

from commandos.campaign import bot_players, saving
from commandos.campaign.build_view import view
from commandos.campaign.founding import settings
from commandos.campaign.founding.options import OPTIONS
from commandos.campaign.founding.plan import Plan
from commandos.campaign.hexes import Land, Site
from commandos.campaign.reader import load_setting
from commandos.campaign.saving import CampaignFile
from commandos.campaign.view import PUBLIC
from commandos.engine.errors import BadFile
from commandos.storage.bundled_scenarios import locate
from tests.campaign.scenes import KINGDOMS, Club, shipped_text
from tests.campaign.test_referee import run
from tests.marks import long

COUNTS = range(2, 9)
SEEDS = [range(2), long(range(2, 20))]
loaded = cache(lambda kind: load_setting(locate(kind)))


def plan(kind, count, **choices):
    return Plan(locate(kind), *loaded(kind), count, **choices)


class Measured:
    """The manual's measures, worked out apart from the search."""

    def __init__(self, land, starts):
        self.starts, cells = starts, set(land.open_cells)
        self.graph = networkx.Graph({cell: cells.intersection(land.neighbours(cell)) for cell in cells})
        assert networkx.is_connected(self.graph)
        self.walks = [networkx.multi_source_dijkstra_path_length(self.graph, set(start)) for start in starts]

    def steps_to(self, cells):
        return [min(walk[cell] for cell in cells) for walk in self.walks]

    def rivals(self, camps=None):
        camps = camps or range(len(self.starts))
        return [
            min(walk[cell] for start, camp in zip(self.starts, camps, strict=True) if camp != own for cell in start)
            for walk, own in zip(self.walks, camps, strict=True)
        ]

    def lands(self, worth=None):
        def is_his(cell, walk):
            return all(other is walk or other[cell] > walk[cell] for other in self.walks)

        return [sum((worth or {}).get(cell, 1) for cell in self.graph if is_his(cell, walk)) for walk in self.walks]


def within(values, least, most, spread):
    return least <= min(values) and max(values) <= min(most, min(values) + spread)


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize(("count", "generated"), [*((n, True) for n in COUNTS), *((n, False) for n in (2, 3, 4))])
def test_the_realms_start_fairly(count, generated, seeds):
    for seed in seeds:
        setting = settings.chosen(plan("kingdoms", count, generated=generated, drawn=True, map_seed=seed), seed)
        land, measured = setting.map, Measured(setting.map, [(e.fortress, *e.cities) for e in setting.realms])
        rooms = [len(networkx.ego_graph(measured.graph, each.fortress, 2)) - 1 for each in setting.realms]
        assert within(measured.rivals(), 3, 5, spread=1) and within(rooms, 10, 18, spread=4)
        assert min(measured.lands()) >= 0.75 * max(measured.lands())
        for realm in setting.realms:
            assert set(realm.cities) <= set(land.touching(realm.fortress)) - set(land.touching(realm.cities[0]))


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize("generated", [True, False])
@pytest.mark.parametrize("count", COUNTS)
def test_the_armies_start_fairly(count, generated, seeds):
    for seed in seeds:
        setting = settings.chosen(plan("crusade", count, generated=generated, drawn=True, map_seed=seed), seed)
        sites, measured = setting.sites, Measured(setting.map, [each.hexes for each in setting.hosts])
        lands = measured.lands({cell: 3 if site is Site.HIVE else 2 for cell, site in sites.items()})
        assert within(measured.rivals(), 2, 5, spread=1) and min(lands) >= 0.75 * max(lands)
        assert within(measured.rivals([each.faction for each in setting.hosts]), 2, 5, spread=1)
        assert within([list(walk.values()).count(1) for walk in measured.walks], 4, 99, spread=3)
        assert all(within(measured.steps_to(cells), 1, 99, spread=1) for cells in (setting.objectives.hive, sites))
        assert set(sites.values()) == {Site(name) for name in attrs.asdict(setting.objectives)}
        assert not generated or within(measured.steps_to(setting.objectives.spaceport), 2, 3, spread=1)
        assert list(setting.map.faults()) == []


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize("count", COUNTS)
def test_a_country_has_ranges_forests_and_one_river_that_rises_in_the_mountains(count, seeds):
    for seed in seeds:
        land = settings.chosen(plan("kingdoms", count, generated=True, map_seed=seed), seed).map
        wet = {cell for cell, kind in land.lands.items() if kind is Land.RIVER}
        assert networkx.is_tree(networkx.Graph({cell: wet.intersection(land.touching(cell)) for cell in wet}))
        assert any(land.lands[each] is Land.MOUNTAIN for cell in wet for each in land.touching(cell))
        assert any(len(land.touching(cell)) < 6 for cell in wet) and Land.FOREST in land.lands.values()
        assert 13 <= len(land.open_cells) / count <= 25


@pytest.mark.parametrize("generated", [True, False])
def test_nothing_public_changes_with_the_starts(generated):
    one, other = (
        settings.begin(plan("kingdoms", 4, generated=generated, drawn=True), ["A", "B", "C", "D"], seed)
        for seed in (1, 2)
    )
    assert view(one, PUBLIC) == view(other, PUBLIC) and view(one).tiles.keys() != view(other).tiles.keys()


def test_a_players_view_is_the_same_wherever_the_others_start():
    one = settings.begin(plan("kingdoms", 4, drawn=True), ["A", "B", "C", "D"], 1)
    first, *others = one.world.setting.realms
    moved = [
        attrs.evolve(a, fortress=b.fortress, cities=b.cities)
        for a, b in zip(others, others[1:] + others[:1], strict=True)
    ]
    setting = attrs.evolve(one.world.setting, realms=(first, *moved))
    assert view(type(one).begin(setting, one.world.missions, one.world.players, 1), 0) == view(one, 0)


def test_the_shipped_maps_starts_are_seldom_the_same():
    draws = [settings.chosen(plan("kingdoms", 4, drawn=True), seed).realms for seed in range(30)]
    fortresses = Counter(realm.fortress for realms in draws for realm in realms)
    assert len(fortresses) > 25 and max(fortresses.values()) < 15
    assert len({realms[0].fortress for realms in draws}) > 12


@pytest.mark.parametrize("kind", ["kingdoms", "crusade"])
def test_every_option_of_the_rules_can_be_chosen(kind):
    setting = loaded(kind)[0]
    assert {each.key for each in OPTIONS[kind]} == {"turns", *attrs.asdict(setting.rules)}


@pytest.mark.parametrize(("kind", "options"), [("kingdoms", {"raids": "no"}), ("crusade", {})])
def test_bots_finish_a_generated_campaign_and_it_is_saved_whole(kind, options):
    campaign = settings.begin(plan(kind, 8, generated=True, options={"turns": "3", **options}), [None] * 8, 1)
    if kind == "kingdoms":
        campaign.give(["dice", "injury", "always", "4"])  # nobody is captured, so no Évasion is played
    bot_players.play_on(campaign)
    again = saving.structure(json.loads(json.dumps(saving.unstructure(campaign))))
    assert campaign.finished and campaign.state.battles and view(again) == view(campaign)


# The command


def new(tmp_path, kind, *options, players="Alice,Bob"):
    run("new", kind, save := tmp_path / f"{len(list(tmp_path.iterdir()))}.json", "--players", players, *options)
    return CampaignFile.open(save).campaign.world


def test_with_no_choice_the_campaign_is_its_files(tmp_path):
    world = new(tmp_path, "kingdoms", "--seed", 1, "--bots", 0)
    assert world == Club(shipped_text("kingdoms"), ("Alice", "Bob")).campaign.world


def test_kingdoms_take_every_choice_and_the_same_seed_gives_the_same_campaign(tmp_path):
    choices = ["--name", "Hiver", "--realms", "Nord, Sud;;Est,Ouest", "--races", "Hauts elfes,,ORCS", "--turns", 6]
    choices += ["--rule", "fortress_points=3 500", "--rule", "rules.captured_city = City", "--rule", "raids=non"]
    world, again = (new(tmp_path, "kingdoms", *choices, "--map", "generated", "--seed", 4) for _ in range(2))
    setting = world.setting
    assert world == again and (str(setting.name), setting.turns) == ("Hiver", 6)
    assert [each.name for each in world.players] == ["Alice", "Bob", "Hautebrume", "Est", "Ouest"]
    assert [each.army for each in setting.realms] == ["high_elves", "orcs", "orcs", "empire", "orcs"]
    assert attrs.astuple(setting.rules) == (3500, "city", False, False) and "5 lords" in str(setting.briefing)


def test_a_maps_number_gives_its_land_and_not_its_starts(tmp_path):
    worlds = [new(tmp_path, "kingdoms", "--map", "generated", "--map-seed", 7, "--seed", seed) for seed in (1, 2)]
    assert worlds[0].map == worlds[1].map and worlds[0].state.holdings != worlds[1].state.holdings


def test_a_crusade_takes_its_factions(tmp_path):
    choices = (
        "--armies",
        "A,B,C",
        "--factions",
        "war,Les Bleus,war",
        "--faction-names",
        "Les Bleus",
        "--starts",
        "drawn",
    )
    setting = new(tmp_path, "crusade", *choices, "--rule", "power=75").setting
    assert [str(setting.faction(seat).name) for seat in range(3)] == [
        "The Prophets of War",
        "Les Bleus",
        "The Prophets of War",
    ]
    assert setting.rules.power == 75


def test_raids_bring_their_missions_to_a_file_that_had_none(tmp_path):
    (path := tmp_path / "own.toml").write_text(KINGDOMS.format(keys=""), encoding="utf-8")
    world = new(tmp_path, path, "--rule", "raids=true")
    assert "manor" in world.missions and str(world.setting.name) == "Test"


def test_a_map_with_no_room_for_fair_starts_is_refused(tmp_path):
    (path := tmp_path / "own.toml").write_text(
        KINGDOMS.format(keys="").replace(" . . . . . . .\n", " m . m m m m m\n"), encoding="utf-8"
    )
    with pytest.raises(BadFile, match="no fair starts for 3"):
        new(tmp_path, path, "--starts", "drawn")


@pytest.mark.parametrize(
    ("kind", "options", "says"),
    [
        ("kingdoms", "--bots 3", "With --map generated"),
        ("kingdoms", "--bots 3 --turns 3", "A generated map seats up to 8"),
        ("kingdoms", "--bots 99999999999 --map generated", "from 2 to 8"),
        ("kingdoms", "--map generated --starts fixed", "no fixed starts"),
        ("kingdoms", "--turns 0", "Length, in turns: .* from 1 to 100"),
        ("kingdoms", "--rule raid=true", "Did you mean “raids”"),
        ("kingdoms", "--rule raids", "has no value"),
        ("kingdoms", "--rule fortress_points=", "whole number"),
        ("kingdoms", "--races orks", "Did you mean “orcs”"),
        ("kingdoms", "--races orcs,orcs,orcs --bots 0", "one too many"),
        ("kingdoms", "--factions fire", "--races"),
        ("kingdoms", "--realms Nord,nord", "given twice"),
        ("kingdoms", "--realms «Nord»,Sud", "will not do as a name"),
        ("crusade", "--factions fire,fire --bots 0", "two factions"),
        ("operation", "--turns 3", "its own seats"),
    ],
)
def test_a_bad_choice_is_refused_and_nothing_is_written(kind, options, says, tmp_path):
    with pytest.raises(BadFile, match=says):
        new(tmp_path, kind, *options.split())
    assert list(tmp_path.glob("*.json")) == []
