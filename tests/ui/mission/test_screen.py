import pygame
import pytest

from commandos.games import game_files
from commandos.games.mission.game import Mission
from commandos.games.mission.rules.bombs import BombNoticed
from commandos.games.mission.rules.movement import SetOff
from commandos.storage.bundled_scenarios import locate
from commandos.ui import window
from commandos.ui.game.playback import Playback
from commandos.ui.mission.render.renderer import MissionRenderer
from commandos.ui.toolkit.layout import Layout
from tests.games.mission.scenes import KILL, Scene, commando, group, guard, near, options, piece, sentry, wall
from tests.ui.players import Players, a_won_game, replay, seated

CAMP = locate("powder_store")


def test_a_mission_is_won_with_the_mouse():
    scenario, orders = a_won_game()
    players = Players(Mission(scenario))
    players.press("play")
    replay(players, "\n".join(orders))
    assert players.dialog.startswith("The commandos win")


def test_an_alert_explains_itself_and_the_antagonist_then_plays_by_mouse():
    scene, players = seated(
        guard(weapons=["bow"]), guard(12, 20, "west", "kurt"), commando(34, 20), dice=f"{KILL} / dice shoot 6"
    )
    players.hover(players.pixel((31, 20)))
    assert any(note.text.startswith("Hans sees Fox at 12″") for note in players.screen.notes)
    assert not scene.gate.alert
    players.point_at((31, 20))
    assert scene.fox.at.xy == near(32, 20, 0.05)
    assert [alert.cause.observer for alert in players.screen.playback.alerts] == ["hans"]
    players.end_turn()
    players.point_at((22, 20))
    players.press("shout")
    players.point_at("kurt")
    assert (scene.hans.at.xy, scene.table.groups["kurt"].alert, players.screen.input_mode.figure) == (
        near(22, 20, 0.1),
        True,
        "kurt",
    )
    players.end_turn()
    players.end_turn()
    players.point_at("hans")
    players.press("shoot")
    players.point_at("fox")
    players.press("go_on")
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
    assert players.screen.notice == players.buttons["pebble"].why_not == "Fox has run, and can neither shoot nor throw."


def test_moves_are_animated_and_can_be_skipped():
    _scene, players = seated(commando(10, 10))
    players.click(players.pixel((14, 10)), wait=False)
    players.window.frame(0.2)
    assert 11 < players.screen.playback.view.figures["fox"].at.x < 13
    players.send(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0, unicode=" ")
    players.window.frame(0)
    assert players.screen.playback.view.figures["fox"].at.xy == near(14, 10, 0.06)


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


def test_shift_clicks_lay_waypoints_and_the_last_click_walks_them():
    scene, players = seated(commando(10, 10))
    players.key(pygame.K_LSHIFT, mod=pygame.KMOD_LSHIFT)
    players.point_at((12, 10))
    assert scene.fox.at.xy == (10, 10)
    players.send(pygame.KEYUP, key=pygame.K_LSHIFT, mod=0)
    players.point_at((12, 20))
    assert (scene.fox.at.xy, len(scene.events(SetOff))) == (near(12, 12, 0.1), 2)


def test_a_misclick_can_be_undone_but_a_die_cannot():
    scene, players = seated(commando(10, 10))
    players.point_at((13, 10))
    players.key(pygame.K_z, mod=pygame.KMOD_LCTRL)
    assert scene.fox.at.xy == (10, 10)
    players.press("pebble")
    players.point_at((13, 10))
    assert "last die" in players.buttons["undo"].why_not


def test_hovering_a_guard_gives_exact_odds_and_who_would_hear_him_die():
    _scene, players = seated(options("lethal_sneak"), guard(), guard(20, 26, "south", "kurt"), commando(17, 20))
    players.hover(players.pixel("hans"))
    assert "Unnoticed 50%, out of action 28%" in players.card
    assert "rattle 50%, heard by: Kurt" in players.card


def test_ending_the_turn_warns_of_idle_men_and_of_approaching_cones():
    scene, players = seated(guard(patrol="go 30 20"), commando(34, 20), commando(5, 5, "owl"))
    players.point_at((34, 21))
    players.press("end")
    assert "Owl has not moved yet" in players.dialog
    assert "Hans will find: Fox" in players.dialog
    players.press("wait")
    assert scene.table.clock.side == "protagonist"


def test_closing_the_moves_warns_of_those_who_have_not_moved():
    scene, players = seated(commando(10, 10), commando(5, 5, "owl"))
    players.press("pebble")
    players.point_at((12, 10))
    assert ("Owl has not moved yet" in players.dialog, scene.throws("shoot")) == (True, [])
    players.press("go_on")
    assert scene.throws("shoot")


def test_holding_n_shows_the_next_move_of_the_patrols():
    _scene, players = seated(guard(patrol="go 30 20"), commando(5, 5))
    spot = players.pixel((34.5, 20))
    before = players.window.surface.get_at(spot)
    players.key(pygame.K_n, "n")
    assert players.window.surface.get_at(spot) != before
    players.send(pygame.KEYUP, key=pygame.K_n, mod=0)
    players.wait()
    assert players.window.surface.get_at(spot) == before


def test_under_fog_n_marks_a_patrol_as_unknown_whatever_its_script():
    def held(patrol):
        _scene, players = seated(options("fog"), guard(patrol=patrol), commando(35, 20))
        players.press("lift", "close")
        cone, before = players.pixel((29, 20)), players.window.surface.copy()
        players.key(pygame.K_n, "n")
        assert players.window.surface.get_at(cone) == before.get_at(cone)
        round_him = pygame.Rect(0, 0, 120, 120).move_to(center=players.pixel("hans"))
        assert (
            len({pygame.image.tobytes(each.subsurface(round_him), "RGB") for each in (before, players.window.surface)})
            == 2
        )
        assert "next move is unknown" in players.screen.input_mode.instruction()
        players.hover(players.pixel((34, 20)))
        assert "Where the patrols go next is unknown" in players.card
        return players.pixels

    assert held("go 30 20") == held("")


def test_a_click_on_the_far_edge_of_a_padlock_leads_to_the_near_side_of_its_door():
    scene, players = seated(wall((20, 15), (20, 25)), piece("door", (20, 19), (20, 21), locked=True), commando(17, 20))
    x, y = players.pixel((20, 20))
    players.click((x + 6, y))
    assert scene.fox.at.xy == near(19.59, 20)


def test_the_card_of_a_climb_and_the_hint_of_a_button_tell_their_noise():
    pieces = wall((10, 5), (10, 25), height=3), piece("door", (10, 9), (10, 11), locked=True), guard(17, 20)
    _scene, players = seated(*pieces, commando(9.6, 20), commando(9.6, 10, "owl"), night=True)
    players.press("climb")
    players.hover(players.pixel((11, 20)))
    assert "someone climbing, up to 8″. In earshot: Gate." in players.card
    players.point_at("owl")
    assert "up to 12″. In earshot: nobody." in players.buttons["force"].hint


@pytest.mark.parametrize(("face", "cause"), [(1, BombNoticed), (2, type(None))])
def test_the_alert_for_a_bomb_does_not_say_that_it_is_yet_to_be_recognised(face, cause):
    scene = Scene(commando(35, 20, gear=["sapper"]), guard(patrol="wait 1; go 28 20"), guard(50, 5, name="otto"))
    scene.do(f"dice bomb_notice {face} / fox plant 5").rounds().do("fox run 42 22").rounds(3)
    view, happened = scene.game.from_the_opening()
    renderer = MissionRenderer(view.scenario.size, (layout := Layout((1280, 720))).board, layout)
    (playback := Playback(renderer, view)).add(happened, scene.game.view(scene.game.acting))
    playback.skip()
    assert [(alert.change.trigger, type(alert.cause)) for alert in playback.alerts] == [("recognise_bomb", cause)]


def test_the_ruler_measures_and_gives_no_order():
    scene, players = seated(commando(10, 10), guard())
    players.press("ruler")
    players.point_at("fox")
    players.hover(players.pixel("hans"))
    assert (players.card, scene.fox.at.xy) == ("14.1″", (10, 10))


def test_a_group_in_alerte_can_be_moved_as_one():
    scene, players = seated(group(sentry(20, 20), sentry(20, 22, name="kurt"), alarm=4), commando(2, 2))
    players.end_turn()
    players.press("together")
    players.point_at((35, 21))
    assert (scene.hans.at.x, scene.kurt.at.x) == pytest.approx((24, 24), abs=0.1)


def test_the_game_halts_on_the_cause_of_an_alert():
    _scene, players = seated(guard(patrol="go 30 20"), guard(5, 5, name="kurt", patrol="go 15 5"), commando(34, 20))
    players.reads_on = False
    players.end_turn()
    playback = players.screen.playback
    assert (playback.alerts[0].cause.target, playback.view.figures["kurt"].at.x) == ("fox", 5)
    players.press("resume")
    assert playback.view.figures["kurt"].at.x == 9


def test_a_refused_click_does_not_walk_the_waypoints():
    scene, players = seated(commando(10, 10))
    players.key(pygame.K_LSHIFT, mod=pygame.KMOD_LSHIFT)
    players.point_at((12, 10))
    players.send(pygame.KEYUP, key=pygame.K_LSHIFT, mod=0)
    players.press("pebble")
    players.point_at((30, 10))
    assert (scene.fox.at.xy, "beyond the range" in players.screen.notice) == ((10, 10), True)


def test_a_walk_with_next_to_nothing_left_says_none():
    _scene, players = seated(commando(10, 10))
    players.point_at((13.945, 10))
    assert players.buttons["walk"].label == "Walk 0″"


def test_ctrl_c_saves_the_game(home, monkeypatch):
    def interrupted(_window):
        raise KeyboardInterrupt

    scene, _players = seated(commando(10, 10))
    monkeypatch.setattr("commandos.ui.loading.has_display", lambda: True)
    monkeypatch.setattr(window.Window, "run", interrupted)
    with pytest.raises(KeyboardInterrupt):
        window.open_window(scene.do("fox walk 12 10").game)
    assert game_files.load(max((home / "autosaves").glob("*.json"))).table.figures["fox"].at.x == 12
