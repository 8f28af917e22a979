"""Every screen, in both languages, from the smallest window to 4K."""

import re
from itertools import combinations
from pathlib import Path

import pygame
import pytest
from babel.messages import pofile

from commandos import file_types
from commandos.engine.i18n import set_language
from commandos.engine.resources import ASSETS
from commandos.storage.bundled_scenarios import locate, stored_game
from commandos.tournament.saving import TournamentFile
from commandos.ui.toolkit import lettering, text_drawing, widgets
from tests.marks import long
from tests.ui.players import Players

FIXTURES = Path(__file__).parents[1] / "fixtures"


def tour(players):
    """Stops at each screen and sheet."""
    steps = [
        "",
        "settings",
        "close keys",
        "close rules",
        "close load",
        "close mill",
        "start",
        "edit",
        "heat",
        "shop",
        "close plans",
    ]
    steps += [
        "close ready",
        "close",
        "alone",
        "target_2 hide shop",
        "close ready",
        "pebble",
        "end",
        "go_on",
        "group_round",
        "about",
        "menu",
        "save",
        "close menu main_menu powder_store start play",
    ]
    for step in steps:
        players.press(*step.split())
        yield step
    game = players.game.restarted(1)
    for line in filter(
        None, (line.partition("#")[0] for line in stored_game(locate("powder_store")).read_text().split("\n"))
    ):
        game.apply(game.read(line))
    players.window.play(game, briefed=True)
    players.wait()
    yield "verdict"
    players.press("review")
    players.slide("time", 0.9)
    yield "review"


def defence_tour(players):
    players.press("manor", "start", "edit")
    players.point_at("kurt")
    for step in ("add_route", "orders add_round", "attentif_b hunt close route_main", "clear ready"):
        players.press(*step.split())
        yield step
    players.point_at((30, 2), (30, 2))
    for step in ("wait", "watch", "watch_left door", "cancel sweep", "check", "done gaps"):
        players.press(*step.split())
        yield step
    players.press("menu", "main_menu", "lesson")
    yield "lesson"


def battle_tour(players):
    for step in ("battles", "rules", "close keys", "close army_attacker", "close tower", "start", "close"):
        players.press(*step.split())
        yield step
    for step in ("end", "end", "menu", "close"):
        players.press(step)
        yield step
    players.key(pygame.K_TAB)
    yield "brigade"
    players.window.play(game := file_types.open_game(FIXTURES / "siege_in_play.json", 1), briefed=True)
    game.seat_bots()
    players.wait()
    for step in range(8):
        players.end_turn()
        yield step
    players.press("menu", "withdraw", "go_on")
    yield "verdict"
    players.press("review")
    yield "review"


def match_tour(players):
    for step in (
        "tournament",
        "rules",
        "close keys",
        "close army_evil",
        "cancel hidden_hobbits",
        "clock start",
        "close",
        "end",
    ):
        players.press(*step.split())
        yield step
    players.window.play(game := file_types.open_game(FIXTURES / "match_in_play.json", 1), briefed=True)
    game.seat_bots()
    players.wait()
    for step in range(14):
        players.key(pygame.K_TAB)
        yield step
        players.press("go_on") if "go_on" in players.buttons else players.end_turn()
    players.press("menu", "withdraw", "go_on")
    yield "verdict"
    players.window.show_tournament(TournamentFile.open(FIXTURES / "tournament.json"))
    players.wait()
    for step in (
        *("players", "close scenarios", "close print", "close awards", "award_0", "close swap", "swap projector"),
        *("flip", "back round_1", "result_1"),
    ):
        players.press(*step.split())
        yield step


@pytest.mark.parametrize(
    ("tour", "code", "size", "text_size"),
    [
        (tour, "fr", (1024, 640), "1.15"),
        (tour, "en", (1024, 640), "1.0"),
        long(tour, "fr", (1280, 720), "1.0"),
        long(tour, "fr", (3840, 2160), "1.0"),
        long(tour, "en", (3840, 2160), "1.15"),
        (defence_tour, "fr", (1024, 640), "1.15"),
        long(defence_tour, "en", (1920, 1080), "1.0"),
        (battle_tour, "fr", (1024, 640), "1.15"),
        (match_tour, "fr", (1024, 640), "1.15"),
        long(battle_tour, "en", (1280, 720), "1.0"),
    ],
)
def test_nothing_is_clipped_overlapping_or_untranslated(tour, code, size, text_size, monkeypatch):
    set_language(code)
    players = Players()
    players.press("settings", f"language_{code}", f"text_size_{text_size}", "close")
    players.send(pygame.VIDEORESIZE, w=size[0], h=size[1], size=size)
    players.wait()
    written, cut, label, shorten = set(), set(), text_drawing.label, text_drawing.shorten

    def watched(text, *how, **more):
        if (short := shorten(text, *how, **more)) != text:
            cut.add(text)
        return short

    monkeypatch.setattr(
        text_drawing, "label", lambda text, *how, **more: written.add(text) or label(text, *how, **more)
    )
    monkeypatch.setattr(text_drawing, "shorten", watched)
    lettered = lettering.label
    monkeypatch.setattr(lettering, "label", lambda text, *how: written.add(text) or lettered(text, *how))
    for stop in tour(players):
        shown = [control for control in players.buttons.values() if control.rect]
        assert all(pygame.Rect((0, 0), size).contains(control.rect) for control in shown), stop
        assert [(a.name, b.name) for a, b in combinations(shown, 2) if a.rect.colliderect(b.rect)] == [], stop
        tools = [control for control in shown if control.name in ("undo", "ruler", "hint", "menu")]
        assert len({control.rect.y for control in tools}) <= 1, stop
        written |= {
            text for control in shown if isinstance(control, widgets.Button) for text in (control.label, control.hint)
        }
    cut |= {text for text in written if text.endswith(" …")}
    assert [text for text in cut if "/home" not in text] == []
    if code == "fr":
        with (ASSETS / "locale/fr.po").open("rb") as file:
            english = {m.id for m in pofile.read_po(file) if isinstance(m.id, str) and m.id and m.id != m.string}
        french = {m for m in written if re.search(r"\b(the|and|of|is|with|turn|round)\b", m, re.IGNORECASE) is None}
        assert sorted((written & english) - {"A", "M", "I", "T", "W"}) == []  # the last two are keys
        assert sorted(text for text in written - french if "/" not in text and "\\" not in text) == []
