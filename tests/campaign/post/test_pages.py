"""What a page holds, and what it must not."""

import re
from itertools import combinations, product

import pytest

from commandos.campaign.post import envelopes, slate
from commandos.campaign.saving import CampaignFile
from commandos.engine.errors import BadFile, why_not
from commandos.ui.campaign.post import page_map
from commandos.ui.campaign.post.pages import page
from tests.campaign.post.scenes import envelope, receive, text
from tests.campaign.scenes import crusade, kingdoms, named
from tests.campaign.test_referee import run

SCOUTED = "Bob march D2 / next / result 1-D2 Carl"


@pytest.fixture(autouse=True)
def small_pictures(monkeypatch):
    monkeypatch.setattr(page_map, "_ZOOM", 48)


def pages(club):
    club.campaign.journal.post.secret = "0123456789abcdef"
    return {each.file.removesuffix(".html"): page(each) for each in envelopes.envelopes(club.campaign)}


@pytest.mark.parametrize(
    ("begin", "one", "other", "knowing"),
    [
        (kingdoms, "Bob march D1", "Bob march F2 / Bob done", "Bob"),
        (kingdoms, "Bob recruit wizard Zed army2 Ice", "Bob equip Ben Sword / Bob rename Bill Will", "Bob"),
        (kingdoms, "Bob march F2 / next", "Bob march F3 / dice empty_cell 1 / next / result 1-F3 Bob", "Bob"),
        (kingdoms, "", "Bob ally Carl / Carl ally Bob", "Bob Carl"),
        (kingdoms, f"{SCOUTED} / Bob raid D2 sabotage / next", f"{SCOUTED} / Bob march D2 / next", "Bob Carl"),
        (crusade, "Bob move C2 / Bob unit Tank 9", "Bob move F2 / Bob recruit Zed / Bob done", "Bob"),
    ],
    ids=["orders", "characters", "conquests", "alliance", "a raid or a battle", "crusade"],
)
def test_a_secret_changes_no_byte_of_the_others_pages(begin, one, other, knowing):
    first, second = (pages(begin("rules = { raids = true }" * (begin is kingdoms)).do(each)) for each in (one, other))
    assert "public" in first and [name for name in first if first[name] != second[name]] == knowing.split()


def test_a_text_that_was_taken_changes_no_other_page_and_each_page_has_only_its_own_key():
    before = pages(club := kingdoms())
    receive(club, text(club, "Bob", "march D1 / done"))
    assert [name for name, html in pages(club).items() if html != before[name]] == ["Bob"]
    key = envelope(club, "Bob").key
    assert [name for name, html in before.items() if key in html or club.campaign.journal.post.secret in html] == [
        "Bob"
    ]
    assert key != envelope(club.do("next"), "Bob").key


def answers(offer):
    for options in product(*(blank.options for blank in offer.blanks)):
        words = (*offer.words, *(word for each in options for word in each.words))
        yield words, {*offer.takes, *(thing for each in options for thing in each.takes)}


def test_two_orders_on_the_map_clash_exactly_when_the_engine_refuses_the_second():
    club = kingdoms("rules = { raids = true }").do("Bob march F3 / Bob march D2 / next / result 1-D2 Carl")
    club.do("Bob march F4 from F3 / next")
    offers = [each for each in club.view("Bob").offers if not each.why_not and each.cell in ("D2", "F4", "E4")]
    assert {each.words[1] for each in offers} == {"march", "raid", "build"}
    for (first, taken), (second, wanted) in combinations([pair for each in offers for pair in answers(each)], 2):
        (trial := slate.copy_of(club.campaign)).give(first)
        assert bool(why_not(trial.give, second)) == bool(taken & wanted), (first, second)


def test_a_page_offers_no_transfer_that_the_rules_refuse():
    club = kingdoms()
    offers = {each.name: each for each in envelope(club, "Alice").view.all_offers}
    posts = [each.words[0] for each in offers[f"post_{named(club, 'Abe').id}"].blanks[0].options]
    assert "post_queen" not in offers and "army1" in posts and "reserve" not in posts


def test_names_make_safe_and_distinct_files(tmp_path):
    club = crusade(players=("Public", "../a:b", "A*B", "..."))
    CampaignFile(save := tmp_path / "war.json", club.campaign).save()
    run("post", save, folder := tmp_path / "out" / "may", "--deadline", "<i>Sunday</i>")
    run("post", save, folder)
    names = sorted(path.name for path in folder.iterdir())
    assert names == ["4.html", "A B (3).html", "Public (1).html", "a b.html", "public.html"]
    html = (folder / "public.html").read_text(encoding="utf-8")
    assert "&lt;i&gt;Sunday" in html and not re.search(r'(src|href)="(?!data:|#)|built-in', html)
    with pytest.raises(BadFile, match="cannot be written"):
        run("post", save, save)


def test_a_crusades_page_ranks_its_factions_and_tells_of_a_renaming_and_of_the_referees_seat():
    club = crusade().do("next / rename Bob Rob")
    for _time in range(3):
        club.campaign.note_the_referee()
    html = pages(club.do("back 1"))["public"]
    assert re.findall(r'class="faction"><img[^>]*>.*?<h3>(.*?)<', html, re.S) == ["1. Red", "2. Blue", "3. Green"]
    assert "Bob is now called Rob" in html and re.findall("saw every secret(.*?)<", html) == [". (× 3)"]
