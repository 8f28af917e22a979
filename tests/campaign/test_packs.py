"""A campaign's mission goes out as a pack, and comes back once."""

from pathlib import Path

import pytest

from commandos.bots.play import play_out
from commandos.campaign import saving
from commandos.campaign.characters import Loot
from commandos.campaign.packs import pack_of, take_result
from commandos.campaign.saving import CampaignFile
from commandos.challenges.formats import is_result
from commandos.challenges.result import write_result
from commandos.engine.errors import BadFile, Refusal
from commandos.engine.i18n import set_language
from commandos.games.mission.combat.armoury import standard_armoury
from commandos.games.mission.scenario.schema import Side
from tests.campaign.operation.scenes import in_turn_two, operation
from tests.campaign.scenes import Club, crusade, kingdoms, named, shipped_text
from tests.challenges.scenes import DEFENCE, WALKS_OUT, forged, members_of, packed, raided, yard
from tests.marks import long
from tests.tournament.test_commands import run

RAID = "2-C2-raid"
RAIDS = 'rules.raids = true\nraids.sabotage = ["raid.toml"]'


def raiding(*rules, **more):
    """Alice's Ada raids Carl's fortress."""
    club = kingdoms(RAIDS, raid=yard(*rules), **more)
    return club.do("Alice march C2 / next / next / Alice raid C2 sabotage / next")


def prepared(club, orders=DEFENCE):
    (game := club.campaign.mission(club.battle.id)).play(orders, "plan.orders")
    club.campaign.keep(club.battle.id, game)
    return club


def result_of(club, orders=WALKS_OUT):
    return write_result(raided(pack_of(club.campaign, club.battle.id), orders))


def refused(club, result, reason, **more):
    before = saving.unstructure(club.campaign)
    with pytest.raises(BadFile, match=rf"^r.result:\d+: .*{reason}"):
        take_result(club.campaign, result, "r.result", **more)
    assert saving.unstructure(club.campaign) == before


@pytest.mark.parametrize("rules", [(), ("fog",)], ids=["open", "fog"])
def test_a_raid_by_post_gives_the_campaign_that_one_screen_gives_and_counts_once(rules):
    by_post, at_one_screen = prepared(raiding(*rules)), prepared(raiding(*rules))
    game = raided(pack_of(by_post.campaign, RAID), "fox run 11 8\n" + "end\n" * 8)
    assert (str(game.table.figures["fox"]), game.state.site.traps[0].xy) == ("Ada", (24, 16))
    by_post.campaign = saving.structure(saving.unstructure(by_post.campaign))
    result = write_result(game)
    assert is_result(result) and take_result(by_post.campaign, result) == RAID
    prepared(at_one_screen, "\n".join(game.orders))
    assert saving.unstructure(by_post.campaign) == saving.unstructure(at_one_screen.campaign)
    refused(by_post, result, f"Battle {RAID} is settled already")
    refused(by_post.do(f"correct {RAID} Alice"), result, "settled already")


def test_a_result_for_a_battle_that_has_changed_or_for_another_is_refused():
    result = result_of(raiding())
    refused(raiding().do(f"result {RAID} Carl"), result, "settled already")
    refused(prepared(raiding()), result, "its cast or its defence has changed")
    refused(raiding(seed=2), result, "the pack was another")
    refused(raiding().do("back 1"), result, f"battle {RAID} of “Test”, and there is no such mission here")
    refused(raiding(), result, f"of battle {RAID}, and not of 2-D2-raid", only_for="2-D2-raid")
    refused(raiding(), write_result(raided(packed(), WALKS_OUT)), "belongs to no campaign")


def test_a_correction_that_wounds_the_raider_voids_his_pack():
    club = kingdoms(RAIDS, raid=yard()).do("dice injury always 2")
    club.do("Alice march C2 / next / result 1-C2 Carl / Alice raid C2 sabotage / next")
    result = result_of(club)
    refused(club.do("correct 1-C2 Carl fallen Ada"), result, "has changed")


def test_the_campaign_sets_the_seed_the_level_and_the_rewinds():
    result = result_of(club := raiding())
    refused(club, forged(result, "^seed.*", "seed = 7")[0], "The campaign sets this")
    refused(club, forged(result, "^level.*", 'level = "recruit"')[0], "The campaign sets this, to “veteran”")
    refused(club, forged(result, "^rewinds.*", "rewinds = 4")[0], "more rewinds")
    game = raided(pack_of(club.campaign, RAID), "fox walk 4 11")
    for _each in range(3):
        game.rewind(1, Side.PROTAGONIST)
    game.play(WALKS_OUT, "raid.orders")
    take_result(club.campaign, write_result(game))
    assert club.campaign.battle(RAID).result.score == game.score(Side.PROTAGONIST).total


def test_a_pack_holds_nothing_of_the_rest_of_the_campaign_and_is_the_same_in_french():
    club, other = raiding(), raiding().do("Bob rename Ben Zed / Alice rename Abe Yul")
    assert (pack := pack_of(club.campaign, RAID)).data == pack_of(other.campaign, RAID).data
    assert not any(word in b"".join(members_of(pack.data).values()) for word in (b"Bob", b"Merlin", b"Cal"))
    set_language("fr")
    assert pack_of(club.campaign, RAID).digest == pack.digest


def test_loot_goes_out_with_its_owner_and_comes_home():
    club = raiding().do("back 2")
    club.campaign.world.change(named(club, "Ada"), loot=(loot := Loot.of([standard_armoury().weapons["halberd"]])))
    take_result(club.do("Alice raid C2 sabotage / next").campaign, result_of(club))
    assert named(club, "Ada").loot == loot


def test_what_cannot_go_out():
    for club, reason in (
        (prepared(raiding(), "fox walk 4 11"), "has been begun on the board"),
        (kingdoms().do("Alice march C2 / next"), "not a mission"),
    ):
        with pytest.raises(Refusal, match=reason):
            pack_of(club.campaign, club.battle.id)


def test_an_operations_mission_waits_for_its_antagonist_and_is_voided_by_another_team():
    club = operation()
    result = result_of(club, "end\n" * 12)
    refused(operation().do("Alice team cat"), result, "its cast or its defence has changed")
    assert take_result(club.campaign, result) == "1-first" and club.state.turn == 2
    club = in_turn_two().do("Bob done / Alice choose bank")
    club.state.to_order.append(1)
    with pytest.raises(Refusal, match="Bob may still change this defence"):
        pack_of(club.campaign, club.battle.id)


@pytest.mark.parametrize(
    "club",
    [
        pytest.param(
            lambda: kingdoms().do("dice injury 3 4 / Alice march C2 / next / result 1-C2 Carl fallen Ada"), id="evasion"
        ),
        long(lambda: Club(shipped_text("operation"), players=("Alice",), bots=1), id="operation"),
        long(
            lambda: crusade().do("Alice move C3 / next / Alice mission 1-C3 farmyard / Carl mission 1-C3 farmyard"),
            id="crusade",
        ),
    ],
)
def test_a_shipped_mission_goes_out_and_comes_back(club):
    campaign = (club := club()).campaign
    game = play_out(pack_of(campaign, battle := club.battle.id).game(0))
    assert take_result(campaign, write_result(game)) == battle and campaign.battle(battle).result.rounds == game.turn


def test_the_commands_and_a_sheet_for_each_side_under_fog(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    CampaignFile(Path("war.json"), prepared(raiding("fog")).campaign).save()
    run("campaign", "sheet", "war.json", RAID, "--out", "raid.html")
    commandos, sentries = (Path(name).read_text(encoding="utf-8") for name in ("raid.html", "raid-sentries.html"))
    assert all(word in commandos for word in (RAID, "data:image/png", "Ada", "Sword")) and "Otto" not in commandos
    assert all(word in sentries for word in (RAID, "Patrols", "Otto", "guard 26 12"))
    run("campaign", "pack", "war.json", RAID, "raid.commandos")
    Path("raid.orders").write_text(WALKS_OUT)
    run("run", "raid.commandos", "raid.orders", "--result", "raid.result")
    with pytest.raises(BadFile, match=f"It settles battle {RAID} of the campaign “Test”"):
        run("verify", "raid.result")
    assert "Won by Alice" in run("campaign", "settle", "war.json", RAID, "raid.result")
    saved = Path("war.json").read_bytes()
    with pytest.raises(BadFile, match="settled already"):
        run("campaign", "settle", "war.json", RAID, "raid.result")
    run("campaign", "sheet", "war.json", RAID, "--out", "raid.html")
    assert Path("war.json").read_bytes() == saved
