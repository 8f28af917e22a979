"""Whole games, their files and their saves."""

import re
from pathlib import Path

import pytest
from attrs import evolve

from commandos import file_types
from commandos.editor.importers.importer import read_match_army
from commandos.engine.errors import BadFile, Refusal
from commandos.engine.resources import ASSETS
from commandos.games import game_files
from commandos.games.match import armies, reader
from commandos.games.match.game import Match
from commandos.games.match.scenario import Side
from commandos.storage.bundled_scenarios import locate, shipped
from commandos.storage.toml_lines import read_document
from tests.games.match.checks import check_table
from tests.games.match.scenes import MODELS, Board
from tests.games.random_play import assert_replays, play
from tests.marks import long

HEAD = 'kind = "match"\nname = "Test"\naim = "pitched"\n'
HERO = '[[good.model]]\nname = "Chef"\nhero = true\nfight = 4\nstrength = 4\ndefence = 5\ncourage = 4\n'


def small(name, seed):
    """A third of each army, for speed."""
    scenario = reader.load_scenario(locate(name))
    good, evil = (
        evolve(army, models=tuple(evolve(e, count=-(-e.count // 4)) for e in army.models))
        for army in (scenario.good, scenario.evil)
    )
    return Match(evolve(scenario, good=good, evil=evil, turns=8), seed)


@pytest.mark.parametrize("name", shipped("match"))
@pytest.mark.parametrize("at_random", [("evil",), long(())])
def test_a_game_keeps_its_invariants_and_is_rebuilt_from_its_orders_its_events_and_its_save(name, at_random, tmp_path):
    game = play(small(name, 5), at_random, each_order=lambda game: check_table(game.table))
    (again := small(name, 5)).play("\n".join(game.orders), "orders")
    assert again.state == game.state
    assert_replays(game)
    game_files.save(game, tmp_path / "a.json")
    assert game_files.load(tmp_path / "a.json").report() == game.report()


def test_a_game_saved_at_any_question_goes_on_as_it_would_have():
    whole, game = play(small("warg_hunt", 2)), small("warg_hunt", 2)
    for line in whole.orders:
        if game.table.task.kind not in ("move", "shoot", "fight", "heroic"):
            game = Match.structure(game.unstructure())
        game.apply(game.read(line))
    assert (game.state, game.events) == (whole.state, whole.events)


def test_a_save_of_format_1_opens_whole():
    game = game_files.load(Path("tests/fixtures/match_in_play.json"))
    assert (game.turn, game.table.task.kind, game.time_left, len(game.state.hiding_places)) == (4, "fight", 4000, 2)
    assert play(game).ending == "time"


def test_a_move_is_undone_but_not_a_die():
    board = Board("warrior 60 70", "orc 60 60").do("warrior1 charge orc1")
    board.game.undo()
    assert (board.at("warrior1"), board.do("warrior1 charge orc1 / melee").game.can_undo) == ((60, 70), False)


@pytest.mark.parametrize("name", reader.STOCK.values())
def test_the_stock_armies_are_legal_lists(name):
    army = read_match_army(ASSETS / "hosts" / f"{name}.toml")
    assert (army, list(armies.breaches(army, 500)), army.size >= 40) == (reader.stock_army(name), [], True)


@pytest.mark.parametrize(
    ("counts", "why"),
    [
        ({"captain": 10}, None),
        ({"captain": 10, "orc": 1}, "506 points"),
        ({"captain": 2, "archer": 1}, None),
        ({"captain": 3, "archer": 2}, "a third"),
        ({"warrior": 3}, "needs a hero"),
    ],
)
def test_a_players_army_keeps_to_the_limits(counts, why):
    army = armies.Army(MODELS["orc"].name, tuple(evolve(MODELS[name], count=count) for name, count in counts.items()))
    scenario = reader.load_scenario(locate("scrum"))
    if why:
        with pytest.raises(Refusal, match=why):
            reader.with_army(scenario, Side.EVIL, army)
    else:
        assert reader.with_army(scenario, Side.EVIL, army).evil == army


def test_wargear_is_known_in_both_languages():
    named = ("Bouclier", "Elf bow", "Arc orque", "Two-handed axe", "Armoured horse", "Lance", "Elbow pad")
    assert [armies.gear_named(each) for each in named] == [
        "shield",
        "bow",
        "orc_bow",
        "two_handed",
        "mount",
        "spear",
        None,
    ]


@pytest.mark.parametrize(
    ("more", "fault"),
    [
        ("size = [100, 120]", "4: .*120, 120"),
        ('[good]\narmy = "gondor"', "5: .*mordor"),
        (HERO.replace("hero = true\n", ""), "4: .*hero"),
        (HERO + "count = 101", "4: .*100 models"),
        (HERO + 'spells = ["blast"]', "11: .*Will"),
        ('[[terrain]]\nkind = "water"\npoints = [[0, 0], [120, 60]]', "4: .*no room to deploy"),
    ],
)
def test_a_bad_file_names_its_line(more, fault):
    with pytest.raises(BadFile, match=f"a.toml:{fault}"):
        reader.read_scenario(read_document(HEAD + more, "a.toml"))


def test_the_manuals_examples_work(tmp_path):
    manual = Path("docs/tournament.md").read_text(encoding="utf-8")
    (army, match), (orders,) = (re.findall(f"```{kind}\n(.*?)```", manual, re.DOTALL) for kind in ("toml", "orders"))
    (tmp_path / "army.toml").write_text(army, encoding="utf-8")
    scenario = reader.with_army(
        reader.read_scenario(read_document(match, "match")), Side.GOOD, read_match_army(tmp_path / "army.toml")
    )
    assert scenario.good.general.hero
    (game := file_types.open_game(locate("warg_hunt"), 1)).play(orders, "orders")
    assert (game.turn, game.report()["scores"]) == (3, {"good": 1, "evil": 0})
