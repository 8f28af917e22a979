"""The examples in the documentation run, and its reference leaves nothing out."""

import re
from enum import StrEnum
from pathlib import Path
from typing import get_args

import attrs
import pytest

from commandos.core.game import play_orders
from commandos.core.language import Text
from commandos.core.pictures import Picture
from commandos.geometry.pieces import Kind
from commandos.mission import rolls
from commandos.mission.game import Mission
from commandos.mission.gear import Gear
from commandos.mission.notation import COMMANDS, VERBS
from commandos.mission.reader import check_scenario, load_scenario, read_scenario
from commandos.mission.report import report
from commandos.mission.scenario import Goal, Options, Scenario

ROOT = Path(__file__).parent.parent
MISSIONS, RULES, FRENCH_RULES = (
    (ROOT / name).read_text(encoding="utf-8") for name in ("docs/missions.md", "docs/rules.md", "assets/rules.fr.md")
)
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def examples():
    found = []
    for language, text in FENCED.findall(MISSIONS):
        if language == "toml":
            found.append([text, ""])
        elif language == "orders":
            found[-1][1] += text
    return found


def section(heading):
    return MISSIONS.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


def missing(words, heading):
    """Those that begin no code span in a section."""
    prose = FENCED.sub("", section(heading))
    return [word for word in words if not re.search(rf"`(\[\[?)?{word}[`\] ]", prose)]


def vocabulary(kind):
    """Every key and keyword that a value of this type may hold in a file."""
    words, kinds = set(), [kind]
    for each in kinds:
        inner = list(get_args(each))
        if isinstance(each, type) and issubclass(each, StrEnum) and each is not Gear:
            words |= {member.value for member in each}
        elif isinstance(each, type) and attrs.has(each) and each not in (Text, Picture):
            fields = attrs.fields(attrs.resolve_types(each))
            words |= {field.metadata.get("key", field.name) for field in fields}
            inner = [field.type for field in fields if field.name != "patrol"]
        kinds += [other for other in inner if other not in kinds]
    return words


@pytest.mark.parametrize(("mission", "orders"), examples(), ids=range(len(examples())))
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_an_example_loads_without_a_warning_and_ends_as_it_says(mission, orders, seed, tmp_path):
    path = tmp_path / "example.toml"
    path.write_text(mission, encoding="utf-8")
    assert check_scenario(path) == []
    game = Mission(load_scenario(path), seed)
    play_orders(game, orders, "example.orders")
    promised = re.search(r"# the (\w+) wins", orders)
    assert game.winner == (promised[1] if promised else None)


@pytest.mark.parametrize(
    ("words", "heading"),
    [
        ([*VERBS, *COMMANDS, "patrol", "dice"], "Orders"),
        (rolls.BY_NAME, "Dice"),
        (Kind, "The mission file"),
        (Goal, "Objectives and defeats"),
    ],
    ids=["orders", "dice", "terrain", "objectives"],
)
def test_the_reference_lists_them_all(words, heading):
    assert missing(words, heading) == []


def test_every_key_and_keyword_of_a_mission_file_is_listed():
    assert missing(missing(sorted(vocabulary(Scenario)), "The mission file"), "Objectives and defeats") == []


def test_every_key_of_the_json_state_is_listed():
    mission, orders = examples()[0]
    game = Mission(read_scenario(mission))
    play_orders(game, orders, "example.orders")
    state = report(game)
    entries = [state["figures"]["owl"], state["groups"]["watch"], state["objectives"][0], state["events"][0]]
    assert missing([key for table in (state, *entries) for key in table], "The state as JSON") == []


@pytest.mark.parametrize("page", [RULES, FRENCH_RULES], ids=["en", "fr"])
def test_the_rules_name_every_option(page):
    assert [option for option in attrs.fields_dict(Options) if f"**{option}" not in page] == []


@pytest.mark.parametrize("page", [RULES, FRENCH_RULES], ids=["en", "fr"])
def test_the_rules_use_only_the_markup_that_the_game_can_show(page):
    for line in page.splitlines():
        plain = re.sub(r"\*\*[^*]+\*\*", "bold", line)
        assert not re.search(r"[*`<>\[\]]|^(###|\s|\d+\. )", plain), line
        assert line.count("|") <= 4, line


def test_the_french_rules_follow_the_english_line_for_line():
    def outline(page, ours):
        return [(re.match(r"#+|-|\||", line)[0], ours in line.lower()) for line in page.splitlines()]

    assert outline(FRENCH_RULES, "**maison") == outline(RULES, "**ours")
