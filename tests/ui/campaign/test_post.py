"""The referee's post, and his seat, at the window."""

import pygame
import pytest

from commandos.campaign.saving import CampaignFile
from commandos.storage.user_folder import folder
from tests.campaign.post.scenes import marches, receive, text
from tests.campaign.post.test_receiving import mail
from tests.campaign.scenes import crusade, kingdoms
from tests.ui.campaign.test_screen import at_the_screen  # noqa: F401

NOTED = "someone took the referee’s seat"


@pytest.fixture
def seated(at_the_screen):  # noqa: F811
    return at_the_screen


@pytest.fixture
def clipboard(monkeypatch):
    return lambda text: monkeypatch.setattr(pygame.scrap, "get_text", lambda: text)


def test_the_referee_writes_the_pages_and_takes_in_a_paste_and_a_dropped_mail(seated, clipboard, home, tmp_path):
    players = seated(club := kingdoms())
    players.sit("referee")
    players.press("by_post")
    players.type("deadline", "Sunday")
    players.press("write_pages", "open_folder")
    assert players.opened == [(home / "campaigns/war/post").as_uri()]
    assert "Sunday" in (home / "campaigns/war/post/Carl.html").read_text(encoding="utf-8")
    assert CampaignFile.open(tmp_path / "war.json").campaign.journal.post == club.campaign.journal.post
    clipboard(text(club, "Alice", "march C2 / done") + text(club, "Bob").replace("done", "next"))
    players.press("paste")
    for words in ("Alice: orders taken. march C2", "Bob: refused", "Waiting for: Bob, Carl"):
        assert words in players.dialog
    (saved := tmp_path / "bob.eml").write_bytes(bytes(mail(text(club, "Bob") + text(club, "Carl"), cte="base64")))
    players.send(pygame.DROPFILE, file=str(saved))
    players.wait()
    (due,) = players.screen.session.view.due
    assert f"Battles to settle: {due.title}" in players.dialog and "Write new pages" in players.dialog
    assert "open_folder" not in players.buttons  # or the last stage's pages could be sent again
    clipboard(text(club, "Carl", "result 1-C2 Carl"))
    players.key(pygame.K_v, mod=pygame.KMOD_LCTRL)
    assert "Carl reports: result 1-C2 Carl" in players.dialog
    clipboard(text(club, "Alice", "result 1-C2 Carl"))
    players.press("paste")
    assert "WHAT FOLLOWED" in players.dialog
    assert CampaignFile.open(tmp_path / "war.json").campaign.state.turn == 2


def test_a_report_is_accepted_after_its_winner_is_renamed_and_his_old_page_goes(seated, home):
    club = kingdoms().do("Alice march C2 / next / seat Bob bot")
    receive(club, text(club, "Carl", "result 1-C2 Carl"))
    (players := seated(club.do("rename Carl Charles"))).sit("referee")
    (folder("campaigns/war/post") / "Carl.html").touch()
    players.press("by_post", "write_pages", "accept_0")
    assert {each.stem for each in home.glob("campaigns/war/post/*")} == {"Alice", "Charles", "public"}
    assert club.campaign.battle("1-C2").result.winner == 1


def test_a_player_at_the_screen_may_paste_a_text_but_not_read_it(seated, clipboard):
    club = kingdoms()
    clipboard(text(club, "Bob", "march D1 / done"))
    (players := seated(club)).key(pygame.K_v, mod=pygame.KMOD_LCTRL)
    assert "sit_0" in players.buttons and not marches(club) and "Not taken: The clipboard" in players.screen.notice
    players.sit(0)
    players.key(pygame.K_v, mod=pygame.KMOD_LCTRL)
    assert "Bob: orders taken" in players.dialog and "D1" not in players.dialog
    assert "write_pages" not in players.buttons and marches(club) == [(1, "D1")]


def test_taking_the_referees_seat_asks_first_and_cannot_be_wiped_from_the_chronicle(seated, tmp_path):
    players = seated(club := crusade().do("next"))
    players.press("sit_referee")
    assert "sees every player’s secrets" in players.dialog and players.screen.dialog.dialog.opaque
    players.key(pygame.K_ESCAPE)
    assert NOTED not in str(club.state.news)
    players.press("sit_referee", "go_on", "step_back")
    players.choose("1", "Confirm")
    players.press("switch", "sit_1")
    assert (club.state.turn, NOTED in players.dialog) == (1, True)
    assert NOTED in str(CampaignFile.open(tmp_path / "war.json").campaign.state.news)


def test_one_player_alone_is_not_asked(seated):
    players = seated(club := kingdoms().do("Bob done / Carl done / seat Bob bot / seat Carl bot"))
    players.press("switch", "sit_referee")
    assert "by_post" in players.buttons and NOTED not in str(club.state.news)
