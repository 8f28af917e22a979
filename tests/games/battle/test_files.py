"""Army lists, battles' files, orders files, the commands, and the manual's examples."""

import json
from pathlib import Path

import pytest
from attrs import fields_dict
from PIL import Image

from commandos.engine.errors import BadFile
from commandos.games.battle import armies, rolls
from commandos.games.battle.armies import Army, Captain, Troop, profiles_of
from commandos.games.battle.game import MassedBattle
from commandos.games.battle.profiles import Rank, catalogue
from commandos.games.battle.reader import army_text, check_scenario, load_army, load_scenario
from commandos.games.battle.scenario import Options, Scenario
from commandos.geometry.terrain_pieces import Landscape
from tests.cli.test_commands import commandos
from tests.games.battle.scenes import Field, text
from tests.test_docs import FENCED, vocabulary

DOCS = Path(__file__).parents[3] / "docs"
MANUAL = (DOCS / "battles.md").read_text(encoding="utf-8")
ARMY, BATTLE, ORDERS = (example for _language, example in FENCED.findall(MANUAL)[:3])
ELVES = profiles_of("high_elves")


@pytest.fixture
def write(tmp_path):
    def written(content, name="file.toml"):
        (path := tmp_path / name).write_text(content, encoding="utf-8")
        return path

    return written


@pytest.mark.parametrize(("points", "spearmen", "dragons"), [(999, 0, 1), (1999, 2, 1), (2000, 4, 2)])
def test_limits_go_by_full_thousands(points, spearmen, dragons):
    army = Army("high_elves", points)
    assert (armies.limits(army, ELVES["spearmen"])[0], armies.limits(army, ELVES["dragon_rider"])[1]) == (
        spearmen,
        dragons,
    )


def test_every_breach_of_a_list_is_named():
    heroes = (Captain(Rank.HERO, mounted=True),) * 2
    army = Army(
        "high_elves",
        1000,
        troops=(Troop("spearmen"), Troop("dragon_rider", 2)),
        captains=(Captain(Rank.GENERAL), *heroes),
    )
    assert [why for _where, why in armies.breaches(army, ELVES)] == [
        "It costs 1160 points, which is over its 1000.",
        "Spearmen: take 2 at least.",
        "Archers: take 1 at least.",
        "Dragon Rider: take 1 at most.",
        "Hero: take 1 at most.",
        "Flying mount: take 1 at most.",
    ]


@pytest.mark.parametrize("race", catalogue().races)
@pytest.mark.parametrize("points", [250, 999, 1000, 1999, 3000, 6000])
def test_a_stock_army_is_legal_spends_its_points_and_reads_back(race, points, write):
    army = armies.filled(Army(race, points), profiles := profiles_of(race))
    assert list(armies.breaches(army, profiles)) == [] and points - armies.cost(army, profiles) < 60
    assert load_army(write(army_text(army))) == army


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        ('"archers"', '"archrs"', 7, "archers"),
        ('"high_elves"', '"elfs"', 2, "high_elves"),
        ("count = 4", "count = 1", 5, "2 at least"),
        ("count = 4", "count = 900", 6, "80"),
        ("points = 1000", "points = 500", 4, "over its 500"),
        ('"hero"', '"general"', 10, "exactly one general"),
        ("mounted = true", "mounted = true, attacks = 9", 10, "Only a battle"),
        ("mounted = true", 'knacks = ["terror"]', 10, "Only a battle"),
    ],
)
def test_a_bad_army_names_its_line(old, new, line, reason, write):
    with pytest.raises(BadFile, match=f"file.toml:{line}: .*{reason}"):
        load_army(write(ARMY.replace(old, new)))


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (text("knights 90 100 / knights 92 100", ""), "taken by"),
        (text("knights 90 100", "", "wood 80 90 100 110"), "closed to this type"),
        (text("knights 1 100", ""), "stay on the table"),
        (text('knights 90 100 id="end"', ""), "cannot be its id"),
        (text("", "", keys="size = [9000, 120]"), "360"),
        (text("", "", "wood 80 90 80 110"), "2 to 100 points"),
    ],
)
def test_a_bad_battle_says_why(source, reason, write):
    with pytest.raises(BadFile, match=rf"file.toml:\d+: .*{reason}"):
        load_scenario(write(source))


def test_minima_that_no_army_could_meet_are_refused_before_it_is_bought(write):
    profile = '[[profile]]\nid = "rats"\ntype = "infantry"\nattacks = 1\nhits = 1\npoints = 1\nmin = 50\n'
    source = 'kind = "battle"\nname = "Rats"\n[attacker]\narmy = "orcs"\n[defender]\narmy = "orcs"\n'
    with pytest.raises(BadFile, match="80 units"):
        load_scenario(write(source + profile))


def test_the_manuals_examples(write):
    assert armies.cost(load_army(write(ARMY)), ELVES) == 950
    path = write(BATTLE)
    assert check_scenario(path) == []
    (game := MassedBattle(load_scenario(path))).play(ORDERS, "example")
    assert game.winner == "attacker"


def test_the_manual_lists_every_key_and_die():
    known = [*vocabulary(Scenario) - {*Landscape}, *rolls.BY_NAME]
    spans = " ".join((FENCED.sub("", MANUAL) + (DOCS / "campaigns.md").read_text(encoding="utf-8")).split("`")[1::2])
    assert sorted(word for word in known if word not in spans) == []
    for page in (DOCS / "battle-rules.md", DOCS.parent / "assets/battle-rules.fr.md"):
        assert [name for name in fields_dict(Options) if f"** ({name}" not in page.read_text(encoding="utf-8")] == []


def test_a_bad_order_names_its_line_and_its_usage(write):
    game = MassedBattle(load_scenario(write(BATTLE)))
    with pytest.raises(BadFile, match=r"x:2: .*knights1 move 90 90 north"):
        game.play("general1 order knights1\nknights1 move 90", "x")


def test_the_commands_take_a_battle_as_they_do_a_mission(write, tmp_path):
    battle, save = write(BATTLE), tmp_path / "save.json"
    state = json.loads(commandos("run", battle, write(ORDERS, "x.orders"), "--json", "--save", save).stdout)
    assert (state["winner"], state["scores"]["attacker"], state["units"]["goblins1"]["status"]) == (
        "attacker",
        30,
        "destroyed",
    )
    for command, picture in (("render", tmp_path / "x.png"), ("replay", tmp_path / "x.gif")):
        assert commandos(command, save, picture).returncode == 0
        with Image.open(picture) as image:
            assert image.width >= 800 and getattr(image, "n_frames", 1) > (command == "replay")
    assert json.loads(commandos("simulate", battle, "--games", "3", "--jobs", "1", "--json").stdout)["games"] == 3


def test_a_players_army_takes_the_field_if_it_fits(write):
    army = write(army_text(armies.filled(Army("high_elves", 2000), ELVES)))
    assert "spearmen1" in json.loads(commandos("run", "open_field", "--defender", army, "--json").stdout)["units"]
    refused = commandos("run", "siege", "--defender", army)
    assert refused.returncode == 2 and "over its 1000" in refused.stderr


def test_characters_take_names_of_their_army_that_nobody_has_and_keep_their_ids():
    field = Field('halberdiers 90 90 / hero 80 100 / hero 70 100 name="Berthold"', "halberdiers 90 30 / hero 80 20")
    assert {name: str(each) for name, each in field.table.leaders.items()} == {
        "hero1": "Orvald",
        "hero2": "Berthold",
        "general1": "General Anselm",
        "hero3": "Gerwin",
        "general2": "General Ludolf",
    }
    assert str(MassedBattle.structure(field.game.unstructure()).table.leaders["hero3"]) == "Gerwin"


def test_characters_are_numbered_once_the_names_run_out():
    count = len(catalogue().races["empire"].names)
    field = Field(" / ".join(["halberdiers 90 90", *(f"hero {10 + 4 * n} 100" for n in range(count + 1))]))
    assert [str(field[f"hero{n}"]) for n in (count, count + 1)] == ["Reinmar", f"Hero {count + 1}"]
