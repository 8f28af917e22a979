"""What moves on the board, what fog darkens, and what a closer look shows."""

import numpy as np
import pygame
import pytest
from attrs import evolve

from commandos.games.mission.rules.melee import Struck
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.view import sandbox
from commandos.geometry.plane import Point
from commandos.ui.art.miniatures import Pose
from commandos.ui.game.renderer import Frame
from commandos.ui.mission.render import sight_legend
from commandos.ui.mission.render.acting import acts_in
from commandos.ui.mission.render.procession import Procession
from tests.games.mission.scenes import Scene, commando, entry, guard, objective, options, piece, wall, zone
from tests.ui.players import Players

GOAL = zone("end", (38, 0), (40, 30)) + objective("reach", zone="end")


def playing(*pieces, **keys):
    scene = Scene(*pieces, GOAL, size=(40, 30), **keys)
    scene.game.seat_bots(Side.ANTAGONIST)
    players = Players(scene.game)
    players.wait()
    if "play" in players.buttons:
        players.press("play")
    return players


def brightness(players, spot):
    box = pygame.Rect(0, 0, 12, 12).move_to(center=players.pixel(spot))
    return pygame.surfarray.array3d(players.window.surface.subsurface(box)).mean()


def test_two_patrols_walk_at_the_same_time_and_end_where_the_game_has_them():
    walkers = guard(20, 4, "east", patrol="go 30 4"), guard(20, 26, "east", "kurt", patrol="go 30 26")
    players = playing(commando(2, 15), *walkers)
    players.click(players.buttons["end"].rect.center, wait=False)
    players.click(players.buttons["go_on"].rect.center, wait=False)
    playback = players.screen.playback
    assert isinstance(playback.current, Procession)
    playback.advance(playback.current.seconds / 2)
    assert [playback.view.figures[name].at.x for name in ("hans", "kurt")] == pytest.approx([22, 22], abs=0.1)
    assert {act.pose for act in acts_in(sandbox(playback.view), playback.current, 0.5).values()} == {Pose.WALKING}
    shown = playback.current.animate(playback.view, 1.0)
    assert [shown.figures[name].at.x for name in ("hans", "kurt")] == pytest.approx([24, 24])


def test_the_panels_that_are_kept_during_a_move_are_those_that_would_be_drawn():
    players = playing(commando(2, 15), guard(20, 4, "east", patrol="go 30 4"))
    players.click(players.buttons["end"].rect.center, wait=False)
    players.click(players.buttons["go_on"].rect.center, wait=False)
    for _frame in range(4):
        players.window.frame(0.1)
        players.window.frame(0)
        kept = players.pixels
        players.screen._kept_panels.forget()
        players.window.frame(0)
        assert players.screen.playback.playing and players.pixels == kept


def test_a_blow_is_wound_up_then_struck_towards_its_target():
    table = Scene(commando(10, 10), guard(11, 10, "east")).table
    blow = Struck("hans", 1, True, "fox", False, False)
    early, late = (acts_in(table, blow, fraction)["fox"] for fraction in (0.1, 0.4))
    assert [(act.pose, act.step, act.facing) for act in (early, late)] == [
        (Pose.STRIKING, 0, 90),
        (Pose.STRIKING, 1, 90),
    ]
    assert late.at.x > early.at.x == 10


@pytest.mark.parametrize("fog", [False, True])
def test_fog_darkens_the_ground_behind_a_wall(fog):
    players = playing(commando(5, 15), wall((15, 0), (15, 30)), guard(35, 28, "south"), options(*["fog"] * fog))
    assert (brightness(players, (22, 8)) < 0.7 * brightness(players, (11, 4))) == fog


def test_flames_and_water_move_in_an_idle_window_only_while_it_has_the_focus():
    players = playing(commando(2, 15), entry("[[light]]", at=(20, 6)), piece("water", (10, 15), (30, 28)), night=True)

    def pictures():
        players.pause()
        found = set()
        for _wake in range(4):
            players.window.frame(0.13)
            found.add(players.pixels)
        assert players.window.idle
        return len(found)

    players.send(pygame.WINDOWFOCUSGAINED)
    players.window.frame(0.13)
    assert pictures() == 4
    players.send(pygame.WINDOWFOCUSLOST)
    assert pictures() == 1


def test_a_closer_look_is_painted_afresh_in_the_same_place():
    players = playing(commando(2, 2), piece("building", (18, 13), (22, 17)))
    players.hover(players.pixel((19, 14)))
    players.send(pygame.MOUSEWHEEL, y=30)
    players.hover((0, 0))
    players.wait()

    def board():
        return pygame.surfarray.array_green(players.window.surface.subsurface(players.window.layout.board)).astype(int)

    enlarged = board()
    assert players.screen.prepare()
    players.wait()
    steepest = [np.percentile(np.abs(np.diff(each, axis=1)), 99.7) for each in (enlarged, board())]
    assert steepest[1] > 1.3 * steepest[0] and np.abs(board() - enlarged).mean() < 8


def test_no_flame_tells_a_disguise_from_a_sentry():
    lamps = entry("[[light]]", at=(10, 10)), entry("[[light]]", at=(20, 10))
    players = playing(commando(2, 25), guard(10, 10.3), *lamps, night=True)
    board, view = players.screen.board, players.screen.session.view
    stranger = evolve(view.figures["hans"], id="", group=None, at=Point(20, 10.3))
    board.ambience.phase = 0
    board.draw_frame(board.pen(players.window.surface), Frame(evolve(view, strangers=(stranger,))))
    assert board.stir(players.window.surface) == []


@pytest.mark.parametrize(("alarm", "keys"), [(0, {"seen even prone", "seen standing"}), (4, {"watched in Alerte"})])
def test_the_legend_explains_only_the_cones_that_are_there(alarm, keys, written):
    sight_legend._legend.cache_clear()
    playing(commando(2, 2), wall((8, 0), (8, 30)), guard(alarm=alarm))
    assert written.keys() & {"seen even prone", "seen standing", "watched in Alerte", "out of your sight"} == keys
