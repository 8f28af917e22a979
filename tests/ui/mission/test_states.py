"""Where the screen explains the three states, and how it shows an Alerte that is out of sight."""

import pytest

from commandos.engine.i18n import _, set_language
from commandos.games.mission.state import Vigilance
from commandos.games.mission.text.terms import MEANINGS
from commandos.ui.game.glossary import GAMES
from commandos.ui.mission.render import sightings
from commandos.ui.toolkit.settings import Settings
from tests.games.mission.scenes import Scene, commando, guard, options, wall
from tests.ui.players import Players, seated

PATROUILLE, ATTENTIF, ALERTE = Vigilance
SCREEN = wall((19.2, 5), (19.2, 25))


def log(players):
    return [line.text for _n, line in players.screen.playback.lines()][::-1]


def heard_by_two():
    _scene, players = seated(guard(), guard(20, 18, name="kurt"), commando(17.5, 19), SCREEN)
    players.point_at((18.5, 19))
    return players


def test_the_briefing_explains_all_three():
    scene = Scene(guard(), commando(2, 2), start=False)
    scene.game.orders.clear()
    dialog = Players(scene.game).dialog
    assert [meaning in dialog for meaning in MEANINGS.values()] == [True] * 3


@pytest.mark.parametrize("code", ["en", "fr"])
def test_pointing_at_a_group_explains_its_state(code):
    set_language(code)
    _scene, players = seated(guard(), guard(30, 10, name="kurt", alarm=1), commando(2, 28))
    for (row, _group), state in zip(players.screen.panels.group_rows, (PATROUILLE, ATTENTIF), strict=True):
        players.hover(row.center)
        assert players.card.endswith(_(MEANINGS[state]))


def test_the_log_explains_the_first_change_to_a_state_in_a_players_first_games():
    for _game in range(GAMES):
        lines = log(heard_by_two())
        changes = [n for n, line in enumerate(lines) if "is Attentif" in line]
        assert len(changes) == 2 and [n for n, line in enumerate(lines) if " means " in line] == [changes[0] + 1]
    assert not any(" means " in line for line in log(heard_by_two()))
    assert Settings.load().explained == {ATTENTIF: GAMES}


def test_a_french_log_needs_no_explanation_and_uses_none_up():
    set_language("fr")
    assert _(MEANINGS[ATTENTIF]) not in log(heard_by_two()) and Settings.load().explained == {}


def test_the_banner_explains_the_first_alerte(written):
    _scene, players = seated(guard(), commando(34, 20))
    players.point_at((31, 20))
    [banner] = players.screen._banners
    assert any(text.startswith("Alerte means") and banner.contains(box) for text, box in written.items())


@pytest.mark.parametrize(("alarm", "is_marked"), [(4, True), (3, False)])
def test_under_fog_a_known_alerte_stays_in_the_sidebar_and_on_the_last_sighting(alarm, is_marked, written, monkeypatch):
    _scene, players = seated(options("fog"), wall((15, 0), (15, 21)), guard(24, 20.5, alarm=alarm), commando(14, 22))
    players.press(*(name for name in ("lift", "close") if name in players.buttons))
    players.press(*["close"] * ("close" in players.buttons), "crawl")
    players.point_at((14, 20.3))
    [(row, _group)] = players.screen.panels.group_rows
    written.clear()
    signs = []
    monkeypatch.setattr(sightings, "draw_state", lambda *drawn: signs.append(drawn[-1]))
    players.screen.board.forget()
    players.hover(row.center)
    assert "hans" not in players.screen.session.view.figures and row.contains(written["out of sight"])
    assert ("Alerte" in written, signs == ["alerte"], "Alerte means" in players.card) == (is_marked,) * 3
    players.click(row.center)
    assert players.screen.panels.machine.words()[0].text == "It is out of sight."
