"""The captain's orders on the board, and what else the sentries' player is shown of the duel."""

import random

import pygame
import pytest

from commandos.engine.resources import ASSETS
from commandos.games.mission.game import Mission
from commandos.games.mission.rules import captain
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.checks import FoundAmiss
from commandos.games.mission.state import Command, Vigilance
from commandos.geometry.plane import Point
from commandos.ui.game.renderer import Frame
from commandos.ui.mission.render.next_turn import NextTurn
from commandos.ui.mission.render.sight_legend import legend_strip
from commandos.ui.mission.render.sounds import sound_of
from commandos.ui.mission.render.strangers import with_strangers
from commandos.ui.toolkit import palette
from tests.games.mission.scenes import commando, entry, guard, near, options, wall
from tests.ui.players import fumble, seated

ROUND = "go 34 20; back; route inner: go 20 8; wait 9"


def captains_turn(*more, rules=(), alarm=0):
    scene, players = seated(
        options("captain", "free_order", *rules), commando(3, 3, prone=True), guard(patrol=ROUND, alarm=alarm), *more
    )
    lift(players)
    players.end_turn()
    lift(players)
    return scene, players


def lift(players):
    if "lift" in players.buttons:
        players.press("lift")
    if "close" in players.buttons:
        players.press("close")


@pytest.fixture
def previews(monkeypatch):
    drawn, draw = [], NextTurn.draw
    monkeypatch.setattr(NextTurn, "draw", lambda turn, pen: (drawn.append(turn.men), draw(turn, pen)))
    return drawn


def has_colour(players, colour):
    pen = players.screen.board.pen(players.window.surface)
    board = pen.surface.subsurface(pen.camera.rect.clip(pen.camera.rect.move(0, legend_strip(pen).height)))
    return pygame.mask.from_threshold(board, colour, (2, 2, 2)).count() > 0


def test_enter_passes_and_keeps_the_order():
    scene, players = captains_turn()
    assert (players.game.acting, players.buttons["end"].label) == (Side.ANTAGONIST, "Give no order")
    players.key(pygame.K_RETURN)
    assert (players.game.acting, players.game.turn, scene.table.state.captain.held) == (Side.PROTAGONIST, 2, 1)


@pytest.mark.parametrize(
    ("button", "at", "facing"), [("halt", (24, 20), 90), ("about", (24, 20), 270), ("switch_inner", (22.73, 16.2), 342)]
)
def test_an_order_does_what_its_preview_showed(previews, button, at, facing):
    scene, players = captains_turn()
    players.point_at("hans")
    assert (players.screen.mode.spots()[0].xy, previews) == (near(28, 20), [])
    players.hover(players.buttons[button].rect.center)
    [ghost] = previews[-1]
    players.press(button)
    assert players.game.acting is Side.PROTAGONIST
    players.end_turn()
    assert (scene.hans.at, scene.hans.facing) == (ghost.at, ghost.facing)
    assert (ghost.at.xy, round(ghost.facing)) == (near(*at), facing)


def test_a_calm_group_cannot_search_and_its_button_gives_the_rule():
    scene, players = captains_turn()
    players.key(pygame.K_TAB)
    players.press("search")
    assert (players.buttons["search"].why_not, scene.gate.instruction) == (
        "Only an Attentif group goes to search.",
        None,
    )


def test_a_search_is_a_click_within_its_range(previews):
    scene, players = captains_turn(alarm=2)
    players.press("group_gate", "search")
    players.hover(players.pixel((20, 11.5)))
    assert "within 8″" in players.card
    players.point_at((20, 11.5))
    assert scene.gate.instruction is None
    players.hover(players.pixel((20, 12.5)))
    [ghost] = previews[-1]
    players.point_at((20, 12.5))
    assert (scene.gate.instruction.command, scene.gate.instruction.at.xy) == (Command.SEARCH, near(20, 12.5, 0.1))
    players.end_turn()
    assert scene.hans.at == ghost.at


def test_he_gives_an_order_and_moves_a_group_in_alerte_in_one_turn():
    scene, players = captains_turn(wall((0, 6), (40, 6)), wall((10, 6), (10, 30)), guard(5, 25, name="kurt", alarm=4))
    players.press("captain", "halt")
    players.point_at("hans")
    assert players.buttons["about"].why_not == "The captain gives one order a round."
    players.point_at("kurt", (5, 22))
    assert (scene.gate.instruction.command, scene.kurt.at.xy) == (Command.HALT, near(5, 22, 0.1))
    assert (players.game.acting, scene.gate.state) == (Side.ANTAGONIST, Vigilance.PATROUILLE)


def test_at_an_open_table_the_commandos_are_shown_the_order():
    _scene, players = captains_turn()
    assert not has_colour(players, palette.ORDER)
    players.point_at("hans")
    players.key(pygame.K_h, "h")
    assert (players.game.acting, has_colour(players, palette.ORDER)) == (Side.PROTAGONIST, True)
    assert "Gate has the captain’s order: halt." in [line.text for _n, line in players.screen.playback.lines()]
    players.end_turn()
    assert not has_colour(players, palette.ORDER)


def test_under_fog_an_order_changes_nothing_that_the_commandos_see_or_hear(monkeypatch):
    """Not even the third curtain, though the captain has then no order left. A halt changes nothing for one who stands."""

    def lived(*buttons):
        scene, players = seated(options("captain", "fog"), commando(3, 3, prone=True), guard())
        heard, seen = [], []
        monkeypatch.setattr(players.window.sounds, "play", lambda names: heard.extend(filter(None, names)))
        lift(players)
        for pressed in (buttons, buttons, ()):
            players.end_turn()
            players.hover((0, 0))
            seen.append(players.pixels)
            lift(players)
            players.press(*pressed)
            players.key(pygame.K_RETURN)
            lift(players)
            players.hover((0, 0))
            seen.append(players.pixels)
        return scene.table.state.captain.held, (seen, heard, players.screen.session.log)

    (kept, without), (left, with_one) = lived(), lived("group_gate", "halt")
    assert (kept, left) == (2, 0)
    assert with_one == without


def test_a_disguise_that_holds_is_one_more_sentry_to_look_at_and_to_click():
    spy = commando(27, 20, gear=["spy"], disguised=True)
    scene, players = seated(options("captain", "fog"), spy, guard(), dice="dice disguise always 1")
    lift(players)
    players.end_turn()
    lift(players)
    view = players.screen.session.view
    assert (len(view.strangers), "fox" in view.figures, scene.gate.state) == (1, False, Vigilance.PATROUILLE)
    players.hover(players.pixel("hans"))
    comrade = players.card
    players.hover(players.pixel("fox"))
    assert players.card == comrade.replace("Hans", "A sentry")
    eyes = {each.eye for watch in players.screen.board._watches[2].values() for each in watch.standing}
    assert eyes == {figure.at for figure in with_strangers(view).figures.values()}
    assert has_colour(players, palette.SIDES[Side.ANTAGONIST]) and not has_colour(
        players, palette.SIDES[Side.PROTAGONIST]
    )
    players.point_at("fox")
    assert "halt" in players.buttons


def test_a_light_is_put_out_by_mouse():
    lamp = entry("[[light]]", id="lamp", at=(10, 20), dousable=True)
    scene, players = seated(lamp, commando(10, 17), guard(), night=True)
    players.press("crawl")
    players.hover(players.pixel((10, 19.5)))
    assert "light that he can put out" not in players.card
    players.press("walk")
    players.hover(players.pixel((10, 19.5)))
    assert "In contact with a light that he can put out" in players.card
    players.point_at((10, 19.5))
    players.press("douse")
    notes = players.screen.board.describe_ground(players.screen.session.view, Point(10, 20))
    assert (scene.table.site.lights, [note.text for note in notes]) == ((), ["This light has been put out."])


def test_something_amiss_is_shown_and_heard():
    scene, players = seated(
        entry("[[item]]", id="gold", at=(10, 20)), commando(10, 20.5), guard(16, 20, patrol="wait 2; check gold")
    )
    scene.do("fox take gold / fox crawl 10 22 / end / end / fox crawl 10 24 / end / end / fox crawl 10 26 / end")
    [event] = scene.events(FoundAmiss)
    board, view = players.screen.board, players.game.view(Side.ANTAGONIST)
    board.draw_frame(board.pen(players.window.surface), Frame(view, event, 0.5))
    assert (sound_of(event), board.duration(view, event) > 0, has_colour(players, palette.RED)) == ("amiss", True, True)
    assert (ASSETS / "sounds" / "amiss.wav").is_file()


def test_a_lobbed_pebble_shows_its_penalty_and_its_scatter():
    _scene, players = seated(options("lob"), wall((8, 0), (8, 12)), commando(6, 6), guard())
    players.press("pebble")
    players.hover(players.pixel((6, 10)))
    assert ("Lobbed" in players.card, "up to 3″" in players.card) == (False, True)
    players.hover(players.pixel((10, 6)))
    assert all(words in players.card for words in ("Lobbed, to a point out of sight", "lobbed −1", "up to 6″"))


@pytest.mark.parametrize("rules", [(), ("fog",)])
def test_no_fumbling_breaks_the_captain_s_turn(rules):
    others = (
        wall((10, 6), (10, 30)),
        wall((0, 6), (40, 6)),
        guard(5, 25, name="kurt", alarm=4),
        guard(30, 12, name="otto", alarm=2),
    )
    scene, players = captains_turn(*others, rules=rules)
    fumble(players, random.Random(3), 120, lambda: [each.at.xy for each in scene.table.figures.values()])
    assert players.game.turn > 1
    assert Mission.structure(players.game.unstructure()).state == players.game.state


def test_a_double_click_on_a_group_spends_no_order():
    scene, players = captains_turn()
    pixel = players.buttons["group_gate"].rect.move(8, 8).topleft

    def click(clicks):
        players.hover(pixel)
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            players.send(kind, pos=pixel, button=1, clicks=clicks)
        players.wait()

    for clicks in (1, 2, 3):
        click(clicks)
    assert (players.window.widgets.at(pixel).name, scene.table.state.captain.held) == ("halt", 1)
    click(1)
    assert scene.table.state.captain.held == 0


def test_the_searchs_hint_gives_the_rules_range(monkeypatch):
    monkeypatch.setattr(captain, "SEARCH_RANGE", 5.0)
    _scene, players = captains_turn(alarm=2)
    players.press("group_gate", "search")
    assert players.screen.mode.instruction().startswith("Click within 5″ of")


def test_the_previews_captions_keep_clear_of_the_steps(written):
    _scene, players = seated(options("captain"), commando(3, 3, prone=True), guard(patrol="wait 9"))
    players.end_turn()
    players.point_at("hans")
    assert not written["With no order"].colliderect(written["wait 9"])
