"""The title screen, and the menu's pictures."""

import pygame
import pytest

from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.score import Badge
from commandos.session.best_results import Best
from commandos.storage.bundled_scenarios import shipped, title
from commandos.ui.menu import new_game, screen, thumbnails
from commandos.ui.menu.title import TitleScreen
from commandos.ui.toolkit import text_drawing
from tests.games.mission.scenes import commando
from tests.ui.players import Players, seated


def face(players, name):
    return pygame.image.tobytes(players.window.surface.subsurface(players.buttons[name].rect), "RGB")


def test_the_title_leads_to_the_menu_and_back():
    players = Players(at_the_title=True)
    assert "continue" not in players.buttons
    players.key(pygame.K_RETURN)
    assert players.buttons["farmyard"].lit
    players.key(pygame.K_ESCAPE)
    assert isinstance(players.screen, TitleScreen)
    players.press("battles")
    assert players.buttons["open_field"].lit


def test_enter_at_the_title_continues_the_last_game():
    _scene, players = seated(commando(10, 10))
    players.point_at((12, 10))
    players.window.quit()
    again = Players(at_the_title=True)
    again.key(pygame.K_RETURN)
    assert again.game.table.figures["fox"].at.x == pytest.approx(12, abs=0.1)


def test_the_menu_opens_before_anything_is_painted_and_paints_only_between_inputs(monkeypatch):
    painted, plain = [], pygame.Surface((40, 24), depth=32)
    plain.fill("green")
    monkeypatch.setattr(thumbnails, "_painted", {})
    monkeypatch.setattr(thumbnails, "_paint", lambda _kind, source: painted.append(source) or plain)
    monkeypatch.setattr(new_game, "table_picture", lambda *_how: painted.append("large") or plain)
    players = Players()
    blank = face(players, "mill")
    for x in range(10):
        players.send(pygame.MOUSEMOTION, pos=(700 + x, 50), rel=(1, 0), buttons=(0, 0, 0))
        players.window.frame(0.02)
    assert painted == []
    for _frame in range(30):
        players.window.frame(0.1)
    assert painted == [*shipped().values(), "large"]
    assert players.window.idle and face(players, "mill") != blank


def test_a_picture_shows_each_score_and_each_badge(monkeypatch):
    def shown(results):
        monkeypatch.setattr(screen, "best_results", lambda name: results if name == title("mill") else {})
        players.window.show_menu()
        players.window.frame(0)
        return face(players, "mill"), face(players, "bridge")

    players = Players()
    bests = [Best(900, ()), Best(950, ()), *(Best(900, (badge,)) for badge in Badge)]
    results = [{}, {Side.ANTAGONIST: bests[0]}, *({Side.PROTAGONIST: best} for best in bests)]
    mills, bridges = zip(*map(shown, results), strict=True)
    assert (len(set(mills)), len(set(bridges))) == (len(results), 1)


def test_the_largest_text_in_the_smallest_window_keeps_its_descenders(monkeypatch):
    players, write, spare = Players(size=(1024, 640)), text_drawing.write, {}

    def watched(surface, text, *how, **more):
        place = write(surface, text, *how, **more)
        spare[text] = surface.height - place.bottom
        return place

    players.press("settings", "language_fr")
    monkeypatch.setattr(text_drawing, "write", watched)
    players.press("text_size_1.15", "close")
    assert min(spare[name] for name in ("Le pont", "La gorge", "Leçon de garde")) >= 0
