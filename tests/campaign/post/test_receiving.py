"""What the referee is sent: who it may speak for, what it survives, and what it replaces."""

import html
import textwrap
from email.message import EmailMessage

import pytest
from attrs import evolve

from commandos.campaign import saving
from commandos.campaign.post import reports
from commandos.campaign.saving import CampaignFile
from commandos.engine.errors import BadFile
from commandos.engine.i18n import set_language
from tests.campaign.operation.scenes import in_turn_two
from tests.campaign.post.scenes import changes_nothing, envelope, marches, receive, text, written
from tests.campaign.scenes import crusade, kingdoms, named
from tests.campaign.test_packs import RAID, raiding, result_of
from tests.campaign.test_referee import run

NAME = "Éloi-le-Grand d'Arc <b>; 100%"
ORDERS = f'marcher D1 depuis C1 armée 2 / recruter héros "{NAME}" réserve / fini'


def quoted(text, mark="> "):
    return "\n".join(mark + line for line in text.split("\n"))


def as_html(text):
    lines = (f"<div>{html.escape(line).replace(' ', '&nbsp;', 1)}</div>" for line in text.split("\n"))
    return f"<html><style>p {{}}</style><body><blockquote>{''.join(lines)}</blockquote></body></html>"


def mail(text="", page="", attached=None, **how):
    message = EmailMessage()
    message["From"], message["Subject"] = "Alice <alice@example.org>", "[Commandos] Mes ordres ; été"
    message.set_content(text or "Voilà.", **how)
    if page:
        message.add_alternative(page, subtype="html", **how)
    if attached:
        message.add_attachment(attached)
    return message


JOURNEYS = {
    "as it is": lambda text: text,
    "chatter": lambda text: f'[Commandos] Salut ; "voici" <a@b.fr> [1]\n{text} à+ ;-)\n-- \nAlice',
    "quoted twice": lambda text: quoted(quoted(text)).replace("\n", "\r\n"),
    "one line": lambda text: " ".join(quoted(text).split()),
    "wrapped at spaces": lambda text: quoted(textwrap.fill(text, 12, break_long_words=False, break_on_hyphens=False)),
    "wrapped at hyphens": lambda text: quoted(text.replace("-le-", "-\nle-\n").replace(" d'", "\nd'"), "| "),
    "cut anywhere": lambda text: quoted(
        "\n".join(each[n : n + 7] for each in text.split("\n") for n in range(0, 99, 7))
    ),
    "smart quotes": lambda text: text.replace(' "', " “").replace('" ', "” ").replace("'", "’"),
    "French quotes": lambda text: text.replace(' "', " «\u00a0").replace('" ', "\u202f» ").replace(" ;", "\u00a0;"),
    "a chat's code": lambda text: f"[21:04] Alice: ```{text}```\u200b",
    "Windows": lambda text: text.encode("cp1252"),
    "Notepad": lambda text: text.encode("utf-16"),
    "a Mac's accents": lambda text: text.replace("é", "e\u0301"),
    "HTML": as_html,
    "quoted-printable": lambda text: bytes(mail(" ".join(text.split()), cte="quoted-printable", charset="latin-1")),
    "base64, twice": lambda text: bytes(mail(text, as_html(text), cte="base64")),
    "an HTML mail": lambda text: bytes(mail(page=as_html(text), cte="quoted-printable")).replace(b"\n", b"\r\n"),
    "forwarded": lambda text: bytes(mail(attached=mail(text, cte="base64"))),
    "a mailbox": lambda text: b"".join(
        b"From a Mon May 1\n" + bytes(mail(each, cte="base64")) for each in ("Hi", text)
    ),
}


@pytest.mark.parametrize("journey", JOURNEYS.values(), ids=JOURNEYS)
def test_a_text_survives_its_journey(journey):
    club = kingdoms()
    said = receive(club, journey(text(club, "Alice", ORDERS)))
    assert said.startswith("Alice: orders taken.") and "\n" not in said
    assert (marches(club), club.campaign.awaited) == ([(0, "D1")], [1, 2])
    assert NAME in [each.name.replace("’", "'") for each in club.state.characters.values()]
    assert club.campaign.journal.lines[-3].words == ("march", "D1", "from", "C1", "army", "2")


def test_an_item_is_found_whichever_apostrophe_arrives():
    club = kingdoms().do('Alice equip Ada "Lame d\'or"')
    receive(club, text(club, "Alice", 'unequip Ada "Lame d\'or"').replace("'", "’"))
    assert named(club, "Ada").items == ()


def test_nobody_speaks_for_another_or_for_the_referee():
    club = kingdoms()
    alice, bob = envelope(club, "Alice"), envelope(club, "Bob")
    his = written(bob, "march D1 / done")
    forgeries = (
        written(evolve(bob, key=alice.key), "march D1 / done"),
        written(alice).replace("Alice", "Bob"),
        his.replace("D1", "F2"),
        his.replace("march D1 ;\n", ""),
    )
    for forgery in forgeries:
        assert changes_nothing(club, forgery).startswith("Bob: refused, because the text does not match its seal")
    for line in ("Bob march D1", "next", "dice injury always 1", "seat Bob bot", "back"):
        assert changes_nothing(club, written(alice, line)).startswith("Alice: refused, because one of the orders")
    assert (envelope(club, "public").key, envelope(club, "public").label) == ("", "")


def test_mangled_foreign_and_stale_texts_are_refused_by_name():
    club = kingdoms()
    whole, foreign = text(club, "Alice", "march D1 / done"), text(kingdoms(), "Alice")
    for part in (whole[:-9], whole[12:]):
        assert changes_nothing(club, part).startswith("Alice: refused, because the text is cut short")
    assert "Alice: refused, because its seal is not this campaign’s" in changes_nothing(club, foreign)
    assert "There are no orders in it" in changes_nothing(club, "[Commandos] Alice march D1 &#" + "9" * 5000)
    assert "not a text file" in changes_nothing(club, b"\x89PNG\0\0\1\xff\0")
    assert "more than 200 texts" in changes_nothing(club, whole * 201)
    assert "over the limit" in changes_nothing(club, b" " * 2**23 + b" ")
    assert "nested too deeply" in changes_nothing(club, b"Content-Type: message/rfc822\n\n" * 5000)
    club.do("Bob march E2 / Carl march E2 / next")
    assert "is for turn 1 (orders), and the campaign is at turn 1 (battles)" in changes_nothing(club, whole)
    assert "Alice: refused, because the text is for turn 1" in changes_nothing(club.do("next"), whole)
    assert "a bot now plays" in changes_nothing(club.do("back 1 / seat Alice bot"), whole)


def test_one_bad_order_refuses_the_whole_text_and_the_earlier_one_stands():
    club = kingdoms()
    receive(club, text(club, "Alice", "march D1 / done"))
    said = changes_nothing(club, text(club, "Alice", "march B1 / march G4 / done"))
    assert "Alice: refused" in said and "“march G4”: An army goes one cell" in said


def test_a_later_text_replaces_all_of_an_earlier_one_and_a_copy_changes_nothing():
    club = kingdoms()
    page = envelope(club, "Alice")
    first = written(page, "march D1 / ally Bob / recruit hero Zed reserve / rename Ada Eve / done")
    unsent, second = written(page, "march B2 / done"), written(page, "march B1 / recruit hero Zed army2 / done")
    receive(club, first, text(club, "Bob", "march F2 / ally Alice / done"))
    assert "already in" in changes_nothing(club, quoted(first))
    assert envelope(club, "Alice").on_file[:2] == ("march D1", "ally Bob")
    assert not envelope(club, "Alice").view.friends  # or he could look at an ally's map, and then think better of it
    club.campaign = saving.structure(saving.unstructure(club.campaign))
    assert "in place of the earlier" in receive(club, second)
    for old in (first, unsent):
        assert "a later text replaces" in changes_nothing(club, old)
    direct = kingdoms().do("Bob march F2 / Bob ally Alice / Bob done")
    assert club.state == direct.do("Alice march B1 / Alice recruit hero Zed army2 / Alice done").state


def test_one_paste_holds_everyone_and_the_last_orders_do_not_shut_a_replacement_out():
    club = kingdoms()
    receive(club, old := text(club, "Alice", "march D1 / done"))
    paste = (
        text(club, "Bob", "march F2 / done"),
        text(club, "Carl"),
        text(club, "Alice", "march B1 / done"),
        quoted(old),
    )
    assert "refused" not in receive(club, "\nok\n".join(paste))
    assert (club.state.turn, club.owner("B1"), club.owner("F2"), "D1" in club.state.holdings) == (
        2,
        "Alice",
        "Bob",
        False,
    )
    assert "Bob: refused, because it has already served, for turn 1" in changes_nothing(club, paste[0])
    assert "refused" not in receive(club, f"{text(club, 'Bob')}\n{quoted(paste[0])}")  # last month's, under his reply


def test_a_text_takes_the_place_of_marches_that_were_typed_in():
    club = kingdoms().do("Alice march D1 / Alice rename Ada Eve / Alice done")
    assert "marches from C1 to D1" in envelope(club, "Alice").on_file[0]
    receive(club, text(club, "Alice", "march B1 / march B2 / done"))
    assert marches(club) == [(0, "B1"), (0, "B2")] and named(club, "Eve")


def test_after_a_step_back_the_same_text_is_taken_again():
    club = kingdoms()
    receive(club, sent := text(club, "Alice", "march D1 / done"))
    assert "orders taken" in receive(club.do("next / back 1"), sent)


def test_a_replacement_keeps_what_a_correction_has_said_and_set_aside():
    club = kingdoms().do("Carl march C1 / next / result 1-C1 Carl")
    receive(club, lapsed := text(club, "Carl", "march B1 from C1 / done"), text(club, "Bob", "march F2 / done"))
    told = list(club.do("correct 1-C1 Alice").state.news)
    receive(club, text(club, "Bob", "march D1 / done"))
    assert (club.campaign.awaited, marches(club), club.state.news) == ([0, 2], [(1, "D1")], told)
    assert "no longer holds" in str(envelope(club, "Carl").view.news)
    assert "Carl: refused, because some of these orders no longer hold" in changes_nothing(club, lapsed)


def test_a_result_needs_both_its_players_and_nobody_else():
    club = kingdoms().do("Alice march C2 / Bob march F2 / dice empty_cell 1 / next")
    assert "Bob: refused" in changes_nothing(club, text(club, "Bob", "result 1-C2 Carl"))
    assert "the same result from Carl" in receive(club, text(club, "Alice", "résultat 1-C2 nul tombé Ada"))
    assert "the same result from Alice" in receive(club, text(club, "Carl", "roll 1-C2"))
    assert reports.waiting_lines(club.campaign)[0][1] == ("result", "1-C2", "draw", "fallen", "Ada")
    receive(club, text(club, "Carl", "result 1-C2 draw fallen ada"))
    assert club.battle.id == "1-F2" and not reports.waiting_lines(club.campaign)
    receive(club, text(club, "Bob", "result 1-F2 Bob"))
    assert (club.state.turn, club.owner("F2")) == (2, "Bob")


def test_a_page_that_went_out_before_a_player_was_renamed_still_names_him():
    club = kingdoms()
    alice, bob = text(club, "Alice", "allier Bob / fini"), text(club, "Bob", "ally Alice / done")
    club.do("renommer Bob «Jean Luc»").refuses("rename Carl bob", "Jean Luc was called bob")
    assert receive(club, alice, bob).count("orders taken") == 2
    assert ("ally", "Jean Luc") in [each.words for each in club.campaign.journal.lines]
    assert sorted(club.state.pacts) == [(0, 1), (1, 0)]


def test_a_text_that_replaces_another_after_a_renaming_leaves_no_news_of_the_first():
    club = kingdoms()
    page = envelope(club, "Alice")
    receive(club, written(page, "ally Bob / done"), text(club, "Bob", "ally Alice / done"))
    receive(club.do("rename Alice Zoé"), written(page, "march D1 / done"))
    direct = kingdoms().do("rename Alice Zoé / Bob ally Zoé / Bob done / Zoé march D1 / Zoé done")
    assert club.state == direct.state


def test_two_reports_agree_though_the_winner_was_renamed_between_them():
    club = kingdoms().do("Alice march C2 / next")
    receive(club, text(club, "Alice", "result 1-C2 Carl"))
    receive(club.do("rename Carl Charles"), text(club, "Charles", "result 1-C2 Charles"))
    assert club.campaign.battle("1-C2").result.winner == 1


def test_a_raids_result_is_found_attached_to_a_mail():
    club = raiding()
    (message := mail()).add_attachment(result_of(club), "application", "octet-stream", filename="raid.result")
    assert (
        receive(club.do("rename Alice Zoé"), bytes(message)) == f"The result of a raid is verified, and taken. {RAID}"
    )


def test_the_command_tells_what_a_result_will_bring(tmp_path):
    club = kingdoms().do("Carl march C1 / Bob march D2 / next")
    both = text(club, "Alice", "result 1-C1 Carl") + text(club, "Carl", "result 1-C1 Carl")
    CampaignFile(save := tmp_path / "war.json", club.campaign).save()
    assert "Carl will take C1." in run("receive", save, "-", stdin=both)


def test_a_crusaders_second_text_in_the_battles_does_not_repeat_the_first():
    club = crusade().do("dice casualty always 2")
    receive(club, text(club, "Alice", "unité Char 12 seigneur-des-batailles / aller C3 / fini"))
    page = envelope(club.do("next"), "Alice")
    receive(club, written(page, "postpone 1-C3 72"))
    receive(club, written(page, "postpone 1-C3 72 / meet 1-C3 Monday Bob"))
    assert club.state.armies[0].cancellations == 1 and "Monday" in club.sheet()
    receive(club, text(club, "Alice", "postpone 1-C3 72"))  # from a new page
    receive(club.do("result 1-C3 Carl fallen Varn"), text(club, "Alice", "séquelle varn CC"))
    assert (club.state.armies[0].cancellations, club["varn"].losses, club.state.turn) == (2, ("ws",), 2)


def test_an_operation_by_post():
    club = in_turn_two()
    if 1 in club.campaign.awaited:
        receive(club, text(club, "Bob"))
    page = envelope(club, "Alice")
    assert not page.hands_in and "choose" in [each.words[1] for each in page.view.offers]
    assert "Its time has passed" in changes_nothing(club, written(page, "choose bank / hire rat"))
    receive(club, written(page, "acheter dagger réserve / choisir bank"))
    receive(club, text(club, "Alice", "équipe owl cat / fini"))
    assert {each.id for each in club.battle.attacker.characters} == {"owl", "cat"}


def test_the_commands_keep_the_good_texts_and_name_the_bad(tmp_path):
    club, save = kingdoms().do("seat Carl bot"), tmp_path / "war.json"
    good, bad = text(club, "Alice", "march D1 / done"), text(club, "Bob")
    CampaignFile(save, club.campaign).save()
    (forged := tmp_path / "bob.txt").write_text("Hello\n\n" + bad.replace("done", "march F2"), encoding="utf-8")
    before = save.read_bytes()
    with pytest.raises(BadFile, match=r"bob\.txt:3: Bob: refused"):
        run("receive", save, forged)
    assert save.read_bytes() == before
    with pytest.raises(BadFile, match="Bob: refused"):
        run("receive", save, forged, "-", stdin=good)
    assert run("receive", save, "-", stdin=good).endswith("Nothing changes.\nWaiting for: Bob\n")
    set_language("fr")
    assert "La campagne a avancé" in run("receive", save, "-", stdin=bad)
