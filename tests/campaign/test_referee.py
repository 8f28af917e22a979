"""Corrections, steps back, the file, and the commands."""

import json
import random
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from filelock import FileLock
from typer.testing import CliRunner

from commandos.campaign import bot_players, notation, power_ratio, printouts, saving
from commandos.campaign.build_view import view
from commandos.campaign.characters import Fate
from commandos.campaign.reader import load_setting
from commandos.campaign.saving import CampaignFile
from commandos.campaign.view import PUBLIC, Pick
from commandos.cli.main import application
from commandos.engine.errors import BadFile, Refusal
from commandos.storage import locked_file
from tests.campaign.scenes import KINGDOMS, Club, crusade, kingdoms, named, shipped_text
from tests.cli.test_commands import commandos
from tests.marks import long

FIXTURES = Path(__file__).parents[1] / "fixtures"
TWO_MONTHS = "Carl march C1 / next / result 1-C1 {} / Bob march D1 / Alice march B1 from A1 / next"


def state(club):
    saved = saving.unstructure(club.campaign)["state"]
    return saved | {"news": [each for each in saved.get("news", ()) if "has corrected" not in each["text"]["en"]]}


def test_a_correction_gives_what_the_right_result_would_have_given():
    club = kingdoms().do(TWO_MONTHS.format("Carl solid fallen Amy"), "correct 1-C1 Alice")
    assert (state(club), club.campaign.voided) == (state(kingdoms().do(TWO_MONTHS.format("Alice"))), [])


def test_a_correction_rerolls_nothing_else():
    club = Club(KINGDOMS.format(keys="")).do("Carl march C1 / Bob march D2 / next")
    first, second = (battle.defender.general.id for battle in club.due)
    club.do(f"result 1-C1 draw / result 1-D2 draw fallen {second}")
    before = club[second]
    assert (club.do(f"correct 1-C1 draw fallen {first}")[second], club[first].falls) == (before, 1)


def test_an_order_that_a_correction_voids_is_listed_and_its_player_may_order_again():
    club = kingdoms().do(
        "Carl march C1 / next / result 1-C1 Carl / Carl march B1 from C1 / Carl done / Bob march D1 / Bob done"
    )
    [void] = club.do("correct 1-C1 draw").campaign.voided
    assert "Carl march B1 from C1" in void
    assert (club.campaign.awaited, [order.target for order in club.state.orders]) == ([0, 2], ["D1"])


def test_later_lines_wait_for_an_evasion_that_a_correction_raises():
    club = kingdoms().do("dice injury 3 4", TWO_MONTHS.format("draw"), "correct 1-C1 draw fallen Amy")
    assert (club.state.turn, named(club, "Amy").fate) == (1, Fate.CAPTIVE)
    assert "back in turn 1" in club.campaign.voided[0]
    club.campaign = saving.structure(saving.unstructure(club.campaign))
    club.do(f"result {club.battle.id} Alice")
    assert (club.state.turn, club.owner("D1")) == (3, "Bob")


def test_a_mistaken_correction_is_corrected_back_with_nothing_lost():
    given = "Carl march C1 / next / result 1-C1 Carl / Carl march B1 from C1 / Carl done / next"
    club = kingdoms().do(given, "correct 1-C1 draw")
    assert ["no longer holds" in str(club.view(name).news) for name in ("Carl", "Bob")] == [True, False]
    assert state(club.do("correct 1-C1 Carl")) == state(kingdoms().do(given))


def test_a_result_never_lands_on_another_battle_of_the_same_id():
    club = kingdoms().do("Carl march C1 / Bob march D1 / next / result 1-C1 draw / Bob march C1 / next")
    club.do("result 2-C1 Bob fallen Amy / correct 1-C1 Carl")
    assert (club.battle.id, club.battle.seats, named(club, "Amy").falls) == ("2-C1", [1, 2], 0)
    assert "“result 2-C1” no longer holds" in club.do("result 2-C1 draw").campaign.voided[-1]


def test_a_hero_who_was_given_up_can_be_saved_by_a_correction():
    club = kingdoms().do("dice injury 3 4 / Carl march C1 / next / result 1-C1 draw fallen Amy")
    evasion = club.battle.id
    assert named(club.do(f"Alice decline {evasion}"), "Amy").fate is Fate.DEAD
    assert named(club.do(f"correct {evasion} Alice"), "Amy").fate is Fate.FREE


def test_no_other_hero_is_sent_once_the_evasion_has_begun():
    club = kingdoms().do("dice injury 3 4 / Carl march C1 / next / result 1-C1 draw fallen Amy")
    evasion = club.battle.id
    club.do(f"Alice send {evasion} Abe").campaign.keep(evasion, club.campaign.mission(evasion))
    club.refuses(f"Alice send {evasion} Ada", "has begun")
    assert "send" not in {offer.words[1] for offer in club.view("Alice").all_offers}


def test_fixed_dice_that_were_used_do_not_come_back_after_a_correction():
    club = kingdoms().do("Carl march C1 / next / dice draw 1 / dice duration 3 / dice margin 1 1 1 / roll 1-C1")
    before = dict(club.state.dice.queued)
    assert (before["draw"], club.do("correct 1-C1 draw").state.dice.queued) == ((), before)
    assert "injury" not in club.do("dice injury free").state.dice.always


@pytest.mark.parametrize("result", ["Carl lead 100 massacre", "draw lead 1500", "draw solid", "Carl minor solid"])
def test_a_result_that_contradicts_itself_is_refused(result):
    kingdoms().do("dice assault 1 / Carl march C1 / next").refuses(f"result 1-C1 {result}", "do not agree")


def test_no_wizard_casts_more_irresistible_spells_than_spells():
    club = kingdoms().do("Alice march C2 / next")
    club.refuses("result 1-C2 draw spells Merlin 4 irresistible Merlin 5", "cannot be more")
    club.do("result 1-C2 draw spells Merlin 4 irresistible Merlin 4")


def test_a_result_is_given_once_and_corrected_only_once_given():
    club = kingdoms().do("Carl march C1 / next").refuses("correct 1-C1 draw", "no result yet").do("result 1-C1 draw")
    club.refuses("result 1-C1 Carl", "correct 1-C1").refuses("correct 1-C1 Bob", "Bob")


@pytest.mark.parametrize(("line", "turn"), [("back", 2), ("back 3", 3), ("back 1", 1)])
def test_stepping_back(line, turn):
    club = kingdoms().do(TWO_MONTHS.format("Carl"), "Bob march F2", line).refuses("back 4", "from 1 to")
    assert (club.state.turn, club.state.orders) == (turn, [])
    assert (club.owner("C1"), club.owner("D1")) == ("Carl" if turn > 1 else "Alice", "Bob" if turn > 2 else None)


def _filled(offer, chance):
    words = list(offer.words)
    for blank in offer.blanks:
        if blank.pick is Pick.TEXT:
            words += [*blank.before, str(chance.randint(1, 60))] * (not blank.before or chance.random() < 0.4)
        elif blank.options:
            words += chance.choice(blank.options).words * (blank.pick is Pick.ONE or chance.random() < 0.5)
    return words


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", ["kingdoms", "crusade", "operation"])
def test_whatever_is_offered_is_done_or_refused_whole_and_survives_a_save(kind, seed):
    club, chance = Club(shipped_text(kind), seed=seed), random.Random(seed)
    for _step in range(120):
        seen = view(club.campaign, chance.choice([None, *club.campaign.world.seats]))
        offers = chance.choice([seen.offers, seen.all_offers, [offer for each in seen.due for offer in each.offers]])
        words = _filled(chance.choice(offers), chance) if offers and chance.random() < 0.9 else ["next"]
        before = state(club)
        try:
            club.campaign.give(words)
        except Refusal:
            assert state(club) == before
    saved = json.loads(json.dumps(saving.unstructure(club.campaign)))
    assert view(saving.structure(saved)) == view(club.campaign)


@pytest.mark.parametrize(("kind", "turns"), [("kingdoms", 2), ("crusade", 8), long("kingdoms", 4)])
def test_reloading_after_every_step_of_the_bots_changes_nothing(kind, turns):
    def finished(reloading):
        campaign = Club(shipped_text(kind).replace("turns = 12", f"turns = {turns}"), seed=2).campaign
        while bot_players.step(campaign, campaign.world.seats):
            campaign = saving.structure(json.loads(json.dumps(saving.unstructure(campaign)))) if reloading else campaign
        assert campaign.finished
        return saving.unstructure(campaign)

    assert finished(True) == finished(False)


# The file


@pytest.fixture
def save(tmp_path):
    CampaignFile(tmp_path / "war.json", kingdoms().campaign).save()
    return tmp_path / "war.json"


def order(campaign_file, line):
    campaign_file.campaign.give(notation.split(line))
    campaign_file.save()


def test_the_second_of_two_writers_is_refused_and_the_first_loses_nothing(save):
    first, second = CampaignFile.open(save), CampaignFile.open(save)
    order(first, "Alice march D1")
    with pytest.raises(BadFile, match="Another program has changed"):
        order(second, "Bob march D1")
    assert [each.seat for each in CampaignFile.open(save).campaign.state.orders] == [0]


def test_a_writer_that_holds_the_lock_is_waited_for_and_then_named(save, monkeypatch):
    monkeypatch.setattr(locked_file, "_PATIENCE", 0.01)
    with FileLock(save.with_name(".war.json.lock")), pytest.raises(BadFile, match="is writing"):
        order(CampaignFile.open(save), "Alice march D1")


def test_each_turn_and_each_step_back_leaves_a_backup(save):
    campaign_file = CampaignFile.open(save)
    for line in ("Alice march D1", "next", "Bob march F2", "back 2"):
        order(campaign_file, line)
    kept = sorted(locked_file.backups(save).iterdir())
    assert [path.name for path in kept] == ["0001-turn-1.json", "0002-turn-2.json"]
    assert [each.target for each in CampaignFile.open(kept[1]).campaign.state.orders] == ["F2"]


def test_a_damaged_save_names_the_one_before(save):
    order(CampaignFile.open(save), "Alice march D1")
    save.write_bytes(save.read_bytes()[:-50])
    with pytest.raises(BadFile, match=r"war\.json\.bak"):
        CampaignFile.open(save)


@pytest.mark.parametrize("kind", ["kingdoms", "crusade", "operation"])
def test_a_real_save_of_format_1_opens_and_plays_on(kind, tmp_path):
    campaign_file = CampaignFile.open(Path(shutil.copy(FIXTURES / f"{kind}_in_play.json", tmp_path)))
    campaign, told = campaign_file.campaign, len(campaign_file.campaign.state.news)
    assert campaign.state.turn > 1 and printouts.as_html(printouts.chronicle(view(campaign)))
    while len(campaign.state.news) == told:
        assert bot_players.step(campaign, campaign.world.seats)
    campaign.give(["back", "1"])
    campaign_file.save()


# Players' own files

GOOD = KINGDOMS.format(keys="")


@pytest.mark.parametrize(
    ("old", "new", "line", "says"),
    [
        ('"kingdoms"', '"kingdom"', 1, "Did you mean “kingdoms”"),
        (" m . . .", " m x . .", 15, "“x” is not known"),
        ('fortress = "A1"', 'fortress = "A2"', 8, "Nobody can enter A2"),
        ('fortress = "A1"', 'fortress = "A9"', 8, "not on the map"),
        ('fortress = "A1"', 'fortress = "11"', 8, "not a cell"),
        ('"C1", "A3"', '"C1", "B1"', 8, "C1 touches B1"),
        ('"C1", "A3"', '"C1", "E3"', 8, "E3 is given twice"),
        ('races = ["Orcs"]', 'evasion = "bridge"', 5, "no captive"),
        ('races = ["Orcs"]', 'evasion = "nowhere.toml"', 5, "no such file"),
        ('races = ["Orcs"]', 'evasion = "../evasion.toml"', 5, "outside this file’s folder"),
        ('races = ["Orcs"]', 'evasion = "C:/evasion.toml"', 5, "outside this file’s folder"),
        ('races = ["Orcs"]', 'evasion = "a\\u0000.toml"', 5, "outside this file’s folder"),
        ('name = "West"', 'name = ""', 8, "A name is needed"),
        ("[map]", '[map]\nlinks = [["A1", "A1", "G4"]]', 13, "joins two cells"),
        ("[map]", '[map]\ncaption = [{ at = "Z99", name = "Far" }]', 13, "not on the map"),
        (". r . . . f .", "." * 27, 14, "at most 26"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, line, says, tmp_path):
    (path := tmp_path / "c.toml").write_text(GOOD.replace(old, new), encoding="utf-8")
    with pytest.raises(BadFile) as bad:
        load_setting(path)
    assert [fault.line for fault in bad.value.faults if says in fault.message][:1] == [line]


def test_chapters_may_not_go_round_in_a_circle(tmp_path):
    (path := tmp_path / "c.toml").write_text(
        shipped_text("operation").replace('at = "B3"', 'at = "B3"\nvictory = "farmyard"'), encoding="utf-8"
    )
    with pytest.raises(BadFile, match="round in a circle"):
        load_setting(path)


def test_the_example_in_the_manual_is_a_campaign():
    text = Path("docs/campaign-files.md").read_text(encoding="utf-8").split("```toml")[1].split("```")[0]
    assert len(Club(text).view().tiles) == 6


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ('a "b, c" d # e', ["a", "b, c", "d"]),
        ("a; « b c »,“d#”", ["a", "b c", "d#"]),
        ("l’Ombre d'Or", ["l’Ombre", "d'Or"]),
    ],
)
def test_lines_as_people_type_them(typed, words):
    assert notation.split(typed) == words == notation.split(notation.join(words))


def test_a_players_text_stays_text_on_a_page():
    club = crusade(players=("<script>", "Bob")).do("<script> unit “<b>&amp;” 5")
    page = printouts.as_html(printouts.report(club.view()))
    assert ("<script>" in page, "<b>" in page, "&lt;b&gt;&amp;amp;" in page) == (False, False, True)


# The commands


def run(*arguments, stdin=None):
    done = CliRunner().invoke(application(), ["campaign", *map(str, arguments)], input=stdin)
    if done.exception and not isinstance(done.exception, SystemExit):
        raise done.exception
    return done.stdout


def test_a_month_by_the_command_line(tmp_path):
    save, page = tmp_path / "war.json", tmp_path / "sheet.html"
    run("new", "kingdoms", save, "--players", "Alice, Anne Marie", "--seed", 1, "--bots", 0)
    run("order", save, "Anne Marie", "march", "g5")
    assert "1-D2" in run(
        "order", save, "--file", "-", stdin="dice empty_cell 1 6\r\n# hers\r\n\r\nALICE march d2\r\nnext"
    )
    assert "1000 points" in run("sheet", save, "1-d2")
    run("sheet", save, "1-D2", "--out", page)
    assert "Won by Alice" in run("order", save, "result 1-D2 Alice") and "1000 points" in page.read_text(
        encoding="utf-8"
    )
    shown = json.loads(run("show", save, "--json", "--player", "alice"))
    assert (shown["turn"], shown["finished"], sorted(shown["cells"])) == (2, False, ["B2", "B3", "C2", "D2"])
    assert ("G5" in run("chronicle", save), "G5" in run("chronicle", save, "--player", "Alice")) == (True, False)
    run("map", save, tmp_path / "map.png", "--player", "Alice")
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


def test_a_bad_line_names_its_place_and_none_of_the_file_is_kept(save, tmp_path):
    (orders := tmp_path / "may.txt").write_text("Alice march D1\nBob mrach D1\n", encoding="utf-8")
    before = save.read_bytes()
    done = commandos("campaign", "order", save, "--file", orders)
    assert (done.returncode, done.stderr.startswith(f"{orders}:2:"), "“march”" in done.stderr) == (2, True, True)
    assert (done.stdout, save.read_bytes()) == ("", before)


@pytest.mark.parametrize(
    ("players", "says"),
    [("A,a", "name of his own"), ("A,next", "none of these"), ("A,B,C,D,E", "from 2 to 4"), ("A,B", "already exists")],
)
def test_what_new_refuses(save, players, says):
    with pytest.raises(BadFile, match=says):
        run("new", "kingdoms", save, "--players", players)


def test_a_mission_by_orders_and_then_by_bots(tmp_path):
    save, orders = tmp_path / "op.json", tmp_path / "first.orders"
    orders.write_text("end\nend\n", encoding="utf-8")
    run("new", "operation", save, "--players", "Alice", "--seed", 1)
    run("mission", save, "1-farmyard", "--orders", orders)
    assert CampaignFile.open(save).campaign.mission("1-farmyard").table.clock.round == 2
    told = run("mission", save, "1-farmyard", "--bots")
    result = CampaignFile.open(save).campaign.battle("1-farmyard").result
    assert f"Won by {('Alice', 'Sentries')[result.winner]}" in told and result.rounds > 2


def test_auto_plays_to_the_end_and_the_other_commands_know_a_campaign(tmp_path):
    run("new", "crusade", save := tmp_path / "c.json", "--players", "A,B")
    assert commandos("campaign", "auto", save).returncode == 0
    assert json.loads(run("show", save, "--json"))["finished"]
    assert [commandos(*each).returncode for each in (("check", save), ("check", "crusade"), ("run", "crusade"))] == [
        0,
        0,
        2,
    ]


@pytest.mark.parametrize("begin", [kingdoms, crusade])
def test_the_public_view_holds_nothing_that_any_player_lacks(begin):
    campaign = begin().campaign
    for _step in range(60):
        public = view(campaign, PUBLIC)
        for own in (view(campaign, seat) for seat in campaign.world.seats):
            for part in ("arrows", "duties", "dossier", "news", "standings"):
                assert set(getattr(public, part)) <= set(getattr(own, part))
            assert public.tiles.items() <= own.tiles.items()
            assert {each.id for each in public.battles} <= {each.id for each in own.battles}
        assert public.all_offers == []
        bot_players.step(campaign, campaign.world.seats)
    assert campaign.state.turn > 1


def test_a_player_is_told_his_chance_of_winning_a_roll():
    battle = SimpleNamespace(camps=[[SimpleNamespace(points=each)] for each in (2000, 1000)], camp_of=lambda seat: seat)
    assert [round(100 * power_ratio.chance(battle, seat)) for seat in (0, 1)] == [56, 28]
