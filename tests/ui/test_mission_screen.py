from itertools import combinations

import pygame
import pytest

from commandos.mission.shipped import locate, stored_game
from commandos.core.game import order_lines
from commandos.core.language import language, set_language
from commandos.mission.game import Mission
from commandos.mission.orders import End
from commandos.mission.reader import load_scenario
from commandos.mission.script import Back, Face, Go, Wait
from tests.scenes import KILL, Scene, commando, guard, near, wall
from tests.ui.players import Players

CAMP = locate("powder_store")


def seated(*pieces, **keys):
    scene = Scene(*pieces, start=False, size=(40, 30), **keys)
    players = Players(scene.game)
    players.press("play")
    return scene, players


def test_the_first_mission_is_won_with_the_mouse():
    game = Mission(load_scenario(CAMP))
    players = Players(game)
    players.press("play")
    ends = 0
    for _number, line in order_lines(stored_game(CAMP).read_text(encoding="utf-8")):
        order = game.read(line)
        ends += isinstance(order, End)
        if (
            not isinstance(order, End) or sum(isinstance(given, End) for given in game.orders) < ends
        ):  # some turns play themselves
            players.give(order)
    assert game.winner == "protagonist"
    assert players.screen.dialog().passages[0].text == "The commandos win"
    players.press("again")
    assert "edit" in players.buttons


def test_the_antagonist_redraws_a_route_and_the_patrol_walks_it():
    scene = Scene(guard(5, 5, name="kurt"), guard(patrol="wait 3"), commando(2, 28), size=(40, 30), start=False)
    players = Players(scene.game)
    players.press("edit")
    players.point_at("hans")
    players.press("clear")
    players.point_at((30, 20), (30, 10), (35, 10))
    players.click(players.pixel((1, 1)), button=3)
    players.press("face")
    players.point_at((20, 10))
    players.press("wait", "wait", "back")
    first, second, *rest = scene.gate.script.steps
    assert (type(first), first.to.xy, second.to.xy) == (Go, near(30, 20, 0.11), near(30, 10, 0.11))
    assert rest == [Face(270), Wait(2), Back()]
    players.press("ready", "end")
    assert (scene.hans.at.xy, scene.table.clock.round) == (near(24, 20, 0.1), 2)


def test_an_alert_explains_itself_and_the_antagonist_then_plays_by_mouse():
    scene, players = seated(
        guard(weapons=["bow"]), guard(12, 20, "west", "kurt"), commando(34, 20), dice=f"{KILL} / dice shoot 6"
    )
    players.hover(players.pixel((31, 20)))
    assert any(note.text.startswith("Hans sees Fox at 12″") for note in players.screen.notes)
    assert not scene.gate.alert
    players.point_at((31, 20))
    assert scene.fox.at.xy == near(32, 20, 0.05)
    assert [alert.cause.observer for alert in players.screen.sitting.playback.alerts] == ["hans"]
    players.press("end")
    players.point_at((22, 20))
    players.press("shout")
    players.point_at("kurt")
    assert (scene.hans.at.xy, scene.table.groups["kurt"].alert, players.screen.mode.figure) == (
        near(22, 20, 0.1),
        True,
        "kurt",
    )
    players.press("end", "end")
    players.point_at("hans")
    players.press("bow")
    players.point_at("fox")
    assert scene.fox.is_corpse


def test_a_click_too_far_goes_as_far_as_it_can_round_the_walls():
    scene, players = seated(commando(10, 10), wall((12, 5), (12, 11)))
    players.point_at((30, 10))
    assert (scene.fox.turn.moved, scene.fox.at.y > 11) == (pytest.approx(4, abs=0.02), True)


def test_a_greyed_action_says_why():
    _scene, players = seated(commando(10, 10))
    players.key(pygame.K_r, "r")
    players.point_at((12, 10))
    players.send(pygame.KEYDOWN, key=pygame.K_p, mod=0, unicode="p")
    players.window.frame(0)
    assert (
        players.screen.sitting.notice
        == players.buttons["pebble"].why_not
        == "Fox has run, and can neither shoot nor throw."
    )


def test_moves_are_animated_and_can_be_skipped():
    _scene, players = seated(commando(10, 10))
    players.click(players.pixel((14, 10)), wait=False)
    players.window.frame(0.2)
    assert 11 < players.screen.sitting.playback.view.figures["fox"].at.x < 13
    players.send(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0, unicode=" ")
    players.window.frame(0)
    assert players.screen.sitting.playback.view.figures["fox"].at.xy == near(14, 10, 0.06)


def test_the_wheel_zooms_on_the_cursor_and_a_drag_pans_without_giving_an_order():
    scene, players = seated(commando(10, 10))
    spot, zoom = players.pixel((12, 12)), players.screen.board.camera.zoom
    players.hover(spot)
    players.send(pygame.MOUSEWHEEL, x=0, y=3)
    players.wait()
    assert players.screen.board.camera.zoom > 1.5 * zoom
    assert players.pixel((12, 12)) == pytest.approx(spot, abs=1)
    players.drag(spot, (spot[0] + 60, spot[1] - 40))
    assert players.pixel((12, 12)) == pytest.approx((spot[0] + 60, spot[1] - 40), abs=1)
    assert scene.fox.at.xy == (10, 10)


def test_the_language_can_be_switched():
    _scene, players = seated(commando(10, 10))
    players.press("language")
    assert (language(), players.buttons["end"].label) == ("fr", "Finir le tour")


@pytest.mark.parametrize("code", ["fr", "en"])
def test_buttons_fit_and_never_overlap_at_any_size(code):
    set_language(code)
    players = Players(Mission(load_scenario(CAMP)))
    for name in ("edit", "ready", "briefing"):
        players.press(name)
        for width, height in ((1024, 640), (2560, 1440), (1280, 720)):
            players.send(pygame.VIDEORESIZE, w=width, h=height, size=(width, height))
            players.wait()
            rects = [button.rect for button in players.buttons.values()]
            assert all(map(pygame.Rect(0, 0, width, height).contains, rects))
            assert not any(a.colliderect(b) for a, b in combinations(rects, 2))
