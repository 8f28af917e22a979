"""From the menu to the review, and what happens when things go wrong."""

import pygame
import pytest
from attrs import evolve

from commandos.engine.i18n import language
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.reader import load_scenario
from commandos.storage.bundled_scenarios import shipped
from tests.games.mission.scenes import commando, entry, guard, options, wall
from tests.ui.players import Players, a_won_game, replay, seated


def test_a_whole_evening_by_input_events_alone(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _bits: 1)  # the dice of the stored game
    (scenario, orders), players = a_won_game(), Players()
    players.window.show_menu(scenario)
    players.wait()
    players.type("player_protagonist", "Anne")
    players.press("start", "edit")
    players.point_at("ulf")
    players.press("clear")
    players.point_at((19, 22.5))
    players.press(
        "back", "shop", "buy_alarm_system", "close", "ready", "shop", "for_sylve", "buy_grapnel", "close", "ready"
    )
    round_15 = [n for n, order in enumerate(orders, 1) if order == "end"][2 * 14 - 1]
    before_the_blast, after = "\n".join(orders[:round_15]), "\n".join(orders[round_15:])
    replay(players, before_the_blast)
    assert any(group.alert for group in players.game.table.groups.values())
    players.press("menu", "save")
    players.type("name", "Soirée")
    players.press("store", "menu", "quit")
    state = players.game.table.state
    assert not players.window.open

    players = Players()
    players.press("continue")
    assert players.game.table.state == state
    players.press("menu", "load", "open_Soirée")
    assert (players.game.table.state, players.game.players) == (state, {"protagonist": "Anne"})
    replay(players, "end\n" * players.game.orders.count("end") + after)
    assert players.dialog.startswith("The commandos win")

    players.press("review")
    players.slide("time", 0)
    assert players.screen.playback.view.figures["hans"].in_play
    players.slide("time", 0.5)
    assert players.screen.playback.view.figures["hans"].is_corpse
    players.slide("time", 1)
    assert players.screen.playback.view.figures["renard"].status == "left"
    players.press("swap")
    assert (players.game.players, players.game.in_set_up) == ({"antagonist": "Anne"}, True)


def test_options_are_switched_in_the_menu():
    players = Players()
    players.press("mill", "fog", "free_order", "start")
    rules = players.game.scenario.rules
    assert (rules.fog, rules.free_order, rules.lethal_sneak, players.game.scenario.night) == (
        True,
        False,
        True,
        True,
    )


def test_settings_are_kept():
    players = Players()
    players.press("settings", "language_fr", "text_size_1.15", "sound_false")
    assert (language(), players.buttons["close"].label) == ("fr", "Fermer")
    settings = Players().window.settings
    assert (settings.language, settings.text_size, settings.sound) == ("fr", 1.15, False)


def test_a_damaged_autosave_is_named_and_the_one_before_is_offered(home):
    _scene, players = seated(commando(10, 10))
    players.point_at((11, 10), (12, 10))
    latest = max((home / "autosaves").glob("*.json"))
    latest.write_bytes(latest.read_bytes()[:500])
    players = Players()
    players.press("continue")
    assert f"{latest}:1: This save is damaged" in players.dialog
    players.press("before")
    assert players.game.table.figures["fox"].at.x == pytest.approx(11, abs=0.1)


def test_an_unexpected_error_saves_the_game_and_says_where(home, monkeypatch, capsys):
    scene, players = seated(commando(10, 10))
    scene.do("fox walk 12 10")
    monkeypatch.setattr(
        players.screen, "own_update", lambda _seconds: [pygame.event.post(pygame.Event(pygame.QUIT)), 1 / 0]
    )
    players.window.run()
    assert f"The game is saved in {home / 'autosaves'}" in players.dialog
    assert "ZeroDivisionError" in (home / "error.txt").read_text() + capsys.readouterr().err
    players.press("close", "continue")
    assert players.game.table.figures["fox"].at.x == 12


def test_sounds_are_played_and_their_absence_is_no_failure(monkeypatch):
    played = []
    _scene, players = seated(guard(), commando(34, 20))
    monkeypatch.setattr(players.window.sounds, "play", lambda names: played.extend(filter(None, names)))
    players.point_at((31, 20))
    assert played == ["steps", "alert"]
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none of them")
    scene, players = seated(guard(), commando(34, 20))
    players.point_at((31, 20))
    assert (scene.gate.alert, pygame.mixer.get_init()) == (True, None)


def under_fog(*pieces):
    _scene, players = seated(options("fog"), wall((20, 0), (20, 30)), *pieces)
    players.press("lift")
    return players


def test_under_fog_a_secret_changes_no_pixel_of_the_commandos_screen():
    def frames(secret):
        players = under_fog(commando(16, 10), secret)
        shown = [players.pixels]
        for spot in ((19, 10), (25, 10)):
            players.hover(players.pixel(spot))
            shown.append(players.pixels)
        players.click(players.pixel((19, 10)), wait=False)
        for _frame in range(5):
            players.window.frame(0.1)
            shown.append(players.pixels)
        players.end_turn()
        return [hash(frame) for frame in (*shown, players.pixels)]

    near_enough_to_hear = guard(22, 10, patrol="go 22 20; back") + entry("[defence]", traps=[(5, 25)], password=True)
    assert frames(near_enough_to_hear) == frames(guard(35, 25, "north", weapons=["bow"]))


def test_under_fog_a_secret_changes_no_pixel_of_the_sentries_screen():
    def frame(place):
        players = under_fog(commando(*place), guard(30, 10, alarm=4))
        players.point_at((place[0] + 1, place[1]))
        players.end_turn()
        curtain = players.pixels
        players.press("lift")
        players.hover(players.pixel((16, 10)))
        return hash(curtain), hash(players.pixels)

    assert frame((16, 10)) == frame((3, 25))


def test_the_curtain_names_the_next_player_and_a_recap_follows():
    players = under_fog(commando(16, 10), guard(22, 10, alarm=3))
    players.game.players = {"antagonist": "Bob"}
    players.point_at((19, 10))
    players.end_turn()
    assert ("Pass the screen to Bob" in players.dialog, players.screen.dialog.dialog.opaque) == (True, True)
    players.press("lift")
    assert "Hans hears footsteps" in players.dialog
    assert "Fox" not in players.dialog


def test_under_fog_neither_escape_nor_continue_shows_the_defence_without_a_curtain():
    players = Players()
    players.press("powder_store", "fog", "start")
    players.key(pygame.K_ESCAPE)
    players.press("edit", "lift", "close", "clear", "menu", "main_menu", "continue")
    assert list(players.buttons) == ["lift"]


def test_under_fog_the_figure_that_the_last_player_had_in_hand_is_not_shown_to_the_next():
    def after_picking(name):
        players = under_fog(commando(16, 10), guard(18, 4, alarm=4), guard(18, 16, name="otto", alarm=4))
        for _side in range(2):
            while players.screen.covered:
                players.press("lift" if "lift" in players.buttons else "close")
            if players.game.acting == "antagonist":
                players.point_at(name)
                players.press("shout", "go_on")
            players.end_turn()
        players.press("lift")
        assert players.screen.covered and players.screen.input_mode.figure == name
        return pygame.image.tobytes(players.window.surface.subsurface(players.window.layout.bar), "RGB")

    assert after_picking("hans") == after_picking("otto")


@pytest.mark.parametrize("name", shipped())
def test_every_commando_of_every_mission_has_his_buttons_under_fog(name):
    scenario = load_scenario(shipped()[name])
    game = Mission(evolve(scenario, rules=evolve(scenario.rules, fog=True)))
    game.play("ready\nready", "")
    players = Players(game)
    players.press("lift")
    for _commando in scenario.commandos:
        players.key(pygame.K_TAB)
        assert "end" in players.buttons or players.screen.covered
