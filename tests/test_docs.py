"""The examples in the documentation run, and its reference leaves nothing out."""

import re
from enum import StrEnum
from pathlib import Path
from typing import get_args

import attrs
import pytest

import commandos
from commandos import api
from commandos.campaign import french
from commandos.engine.i18n import Text, set_language
from commandos.engine.resources import rules_page
from commandos.games.battle.game import MassedBattle
from commandos.games.match.game import Match
from commandos.games.mission import rolls
from commandos.games.mission.combat.armoury import standard_armoury
from commandos.games.mission.game import Mission
from commandos.games.mission.gear import Gear, catalogue
from commandos.games.mission.orders import order
from commandos.games.mission.scenario.reader import check_scenario, load_scenario, read_scenario
from commandos.games.mission.scenario.schema import Goal, Options, Scenario
from commandos.geometry.terrain_pieces import TerrainKind
from commandos.storage.pictures import Picture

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
    game.play(orders, "example.orders")
    promised = re.search(r"# the (\w+) wins", orders)
    assert game.winner == (promised[1] if promised else None)


@pytest.mark.parametrize(
    ("words", "heading"),
    [
        ([*order.by_word(True), *order.by_word(False), "dice"], "Orders"),
        (rolls.BY_NAME, "Dice"),
        (TerrainKind, "The mission file"),
        (Goal, "Objectives and defeats"),
    ],
    ids=["orders", "dice", "terrain", "objectives"],
)
def test_the_reference_lists_them_all(words, heading):
    assert missing(words, heading) == []


@pytest.mark.parametrize(("game", "page"), [(MassedBattle, "battles.md"), (Match, "tournament.md")])
def test_the_table_of_orders_has_each_class_and_no_other_word(game, page):
    """A word in capitals stands for a value, and one that comes first for the order's subject."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    (table,) = (each for each in text.split("\n\n") if "| `dice NAME" in each)
    forms = [form.split() for row in table.splitlines()[2:-1] for form in re.findall("`(.*?)`", row.split("|")[1])]
    listed = {(form[0].endswith("…"), form[1]) if form[0].isupper() else (None, form[0]) for form in forms}
    assert listed == {(kind.SEVERAL if kind.HAS_SUBJECT else None, kind.WORDS[0]) for kind in game.NOTATION.classes}


def test_every_key_and_keyword_of_a_mission_file_is_listed():
    assert missing(missing(sorted(vocabulary(Scenario)), "The mission file"), "Objectives and defeats") == []


def test_every_key_of_the_json_state_is_listed():
    mission, orders = examples()[0]
    game = Mission(read_scenario(mission))
    game.play(orders, "example.orders")
    state = game.report()
    entries = [state["figures"]["owl"], state["groups"]["watch"], state["objectives"][0], state["events"][0]]
    assert missing([key for table in (state, *entries) for key in table], "The state as JSON") == []


@pytest.mark.parametrize("page", [RULES, FRENCH_RULES], ids=["en", "fr"])
def test_the_rules_name_every_option(page):
    assert [option for option in attrs.fields_dict(Options) if f"** ({option})" not in page] == []


@pytest.mark.parametrize("page", [RULES, FRENCH_RULES], ids=["en", "fr"])
def test_the_rules_use_only_the_markup_that_the_game_can_show(page):
    for line in page.splitlines():
        plain = re.sub(r"\*\*[^*]+\*\*", "bold", line)
        assert not re.search(r"[*`<>\[\]]|^(###|\s|\d+\. )", plain), line
        assert line.count("|") <= 4, line


def twins(kind=""):
    return [rules_page(code, kind).read_text(encoding="utf-8") for code in ("en", "fr")]


@pytest.mark.parametrize("kind", ["", "battle", "campaign", "match"])
def test_the_french_rules_follow_the_english_line_for_line_and_neither_names_a_file(kind):
    def outline(page, ours):
        return [(re.match(r"#+|-|\||", line)[0], ours in line.lower()) for line in page.splitlines()]

    in_english, in_french = twins(kind)
    assert outline(in_french, "**maison") == outline(in_english, "**ours")
    assert not re.search(r"\w\.(toml|md|py)\b", in_english + in_french)


PAGES = {page: page.read_text(encoding="utf-8") for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}


@pytest.mark.parametrize(
    ("page", "prints"),
    [
        ("README.md", r"Renard runs .*\nThe \w+ wins in round \d+"),
        ("docs/python.md", r"(?s)agonist \d+.*Renard runs.*Round 3"),
    ],
)
def test_a_python_example_runs(page, prints, capsys):
    for language, code in FENCED.findall(PAGES[ROOT / page]):
        if language == "python":
            exec(code, {})
    assert re.search(prints, capsys.readouterr().out)


def test_the_public_names_are_the_same_everywhere_and_all_documented():
    page = PAGES[ROOT / "docs/python.md"]
    assert [getattr(commandos, name) for name in dir(commandos)] == [getattr(api, name) for name in api.__all__]
    assert [name for name in api.__all__ if f"`{name}" not in page] == []


def test_orders_given_from_python_stand_as_far_as_the_bad_one():
    game = commandos.launch("farmyard")
    with pytest.raises(commandos.BadFile, match="<orders>:2"):
        commandos.give(game, "renard run 12 4\nrenard fly")
    assert commandos.state(game)["figures"]["renard"]["at"] == [12, 4]


def test_every_link_and_path_in_the_manual_leads_somewhere():
    def leads(page, target):
        file, _sign, anchor = target.partition("#")
        if not (path := (page.parent / file).resolve() if file else page).exists() or not anchor:
            return path.exists()
        headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
        return anchor in (re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings)

    links = [(page, target) for page, text in PAGES.items() for target in re.findall(r"\]\(([^)]+)\)", text)]
    assert [target for page, target in links if not leads(page, target)] == []
    modules = {name for text in PAGES.values() for name in re.findall(r"`(\w+/[\w/]+\.py)`", text)}
    files = [path.as_posix() for top in ("commandos", "tests", "assets") for path in (ROOT / top).rglob("*.py")]
    assert [name for name in modules if not any(file.endswith(name) for file in files)] == []


@pytest.mark.parametrize(("code", "page"), [("en", RULES), ("fr", FRENCH_RULES)], ids=["en", "fr"])
def test_the_rules_give_each_price_and_each_missile_weapon(code, page):
    set_language(code)
    missiles = (each for each in standard_armoury().weapons.values() if each.range)
    rows = [rf"{each.name} \| {each.points}\b" for each in catalogue().values() if each.points]
    rows += [rf"{each.name} \| {each.range:g}( ps)? \| {each.strength or ''}" for each in missiles]
    assert [row for row in rows if not re.search(rf"\n\| {row}", page)] == []


def test_the_campaigns_written_orders_are_the_same_in_french():
    set_language("fr")
    words, french_words = (re.findall(r"[\w-]+", " ".join(page.split("`")[1::2])) for page in twins("campaign"))
    pairs = [(word, other) for word, other in zip(words, french_words, strict=True) if word.islower()]
    assert [pair for pair in pairs if french.shown(pair[0]) != pair[1]] == [] != pairs
