"""The button that opens an export's folder."""

from tests.ui.players import Players


def test_it_takes_the_click_from_whatever_it_covers_and_goes_with_its_notice(home):
    players = Players()
    players.screen.announce_export(home / "exports" / "sheet.html")
    players.hover((1, 1))
    players.wait()
    offer = players.buttons["offered_folder"]
    assert [each for each in players.buttons.values() if each is not offer and each.rect.colliderect(offer.rect)]
    before = [each for each in players.buttons.values() if each is not offer]
    players.press("offered_folder")
    assert (players.opened, list(players.buttons.values())) == ([(home / "exports").as_uri()], before)
    players.screen.announce_export(home / "exports" / "sheet.html")
    players.screen.notify("Something else")
    players.hover((1, 1))
    assert "offered_folder" not in players.buttons
