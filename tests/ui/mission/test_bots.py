"""Bots, hints and lessons at the board."""

from functools import partial

import pygame
import pytest

from commandos.bots import worker
from commandos.bots.mission.gap_results import Hint
from commandos.bots.worker import Job
from commandos.games.mission.game import Mission
from commandos.games.mission.rules.charges import Charged
from commandos.games.mission.rules.movement import Lie, Move
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Captain, Gait
from commandos.geometry.plane import Point
from commandos.ui.game.input_mode import InputMode
from tests.bots.games import turn
from tests.bots.test_commandos import FAR_END, LANE
from tests.games.mission.scenes import KILL, Scene, commando, entry, guard, options, wall, zone
from tests.marks import long
from tests.ui.players import Players, seated


def against(side, *pieces, start="play", **keys):
    scene = Scene(*pieces, start=False, size=(30, 16), **keys)
    scene.game.orders.clear()
    scene.game.seat_bots(*side)
    players = Players(scene.game)
    players.press(start)
    return scene, players


@pytest.mark.parametrize("seed", [1, long(2), long(3), long(4)])
def test_the_guided_mission_leads_to_a_silent_kill_in_ten_inputs_and_on_to_a_win_whatever_the_dice(monkeypatch, seed):
    monkeypatch.setattr("secrets.randbits", lambda _bits: seed)
    players = Players()
    players.press("start")

    def ring():
        x, y = players.pixel(players.screen.input_mode.guide.lesson.marks[0])
        players.click((x + 5, y - 5))  # anywhere in the ring will do

    def press(name):
        return partial(players.press, name)

    inputs = [press("play"), ring, ring, press("end"), ring, ring, press("end"), ring]
    for each in inputs:
        each()
    assert "The real odds: heard 9" in players.screen.input_mode.note()[-1]
    reloaded = Players(Mission.structure(players.game.unstructure()))
    assert reloaded.screen.input_mode.note() == players.screen.input_mode.note()
    players.point_at("hans")
    players.press("fight")
    table = players.game.table
    assert (table.figures["hans"].is_corpse, len(inputs) + 2) == (True, 10)
    assert "The real odds: unnoticed" in players.screen.input_mode.note()[-1]
    for each in (press("end"), press("drag"), ring, ring, press("walk_on"), press("drop"), ring):
        each()
    table = players.game.table
    assert (
        table.figures["hans"].at.x < 9.5,
        [group.alarm for group in table.groups.values() if table.members(group)],
    ) == (True, [0, 0])
    for each in (partial(players.press, "wait", "wait_10", "walk"), ring, press("walk_on")):
        each()
    players.press("wait", "wait_15")
    for goal in ((23, 16.5), (6.5, 19.7)):
        players.point_at(goal)
        while "walk_on" in players.buttons:
            players.press("walk_on")
    players.press("leave", "end")
    assert (players.game.winner, any(group.alert for group in players.game.table.groups.values())) == (
        Side.PROTAGONIST,
        False,
    )


@pytest.mark.parametrize(
    ("until", "bots", "given"),
    [("crawl", [Side.ANTAGONIST], []), ("end", [Side.ANTAGONIST], ["gate about"]), ("crawl", Side, ["gate about"])],
    ids=["a lesson to do", "all done", "bots alone"],
)
def test_the_captain_spares_a_player_who_has_a_lesson_to_do(until, bots, given):
    scene = Scene(options("captain"), guard(), commando(8.5, 20), entry("[[lesson]]", text="Do it.", until=until))
    scene.game.seat_bots(*bots)
    scene.do("end").table.state.captain = Captain(1)
    assert turn(scene.game)[:-1] == given


def test_the_sentries_bot_answers_an_alert_and_the_window_goes_on_drawing(monkeypatch):
    scene, players = against(
        [Side.ANTAGONIST], guard(20, 8, "west", alarm=4), commando(14, 8), dice="dice hit always 1"
    )
    players.press("end")
    with monkeypatch.context() as slow:  # or a quick bot would be done between two frames
        slow.setattr(Job, "is_answered", False)
        players.click(players.buttons["go_on"].rect.center, wait=False)
        players.window.frame(5)
        assert (players.screen.session.bot_has_the_turn, "end" in players.buttons) == (True, False)
    players.press("menu")  # while it thinks
    players.press("close")
    assert ([event.figure for event in scene.events(Charged)], scene.table.clock.round) == (["hans"], 2)


def test_two_bots_play_to_a_verdict():
    _scene, players = against(Side, commando(18, 8), guard(10, 2, "west"), FAR_END)
    assert players.dialog.startswith("The commandos win")
    players.press("again")
    assert players.game.bots == set(Side)


def test_the_commandos_bot_plays_against_a_players_defence():
    scene, players = against([Side.PROTAGONIST], commando(2, 8), LANE, guard(20, 8, "west"), FAR_END, rounds=8)
    assert (scene.gate.alert, players.game.acting, "end" in players.buttons) == (True, Side.ANTAGONIST, True)


def test_a_player_leaves_a_turn_to_the_bot_and_has_the_next_one_back():
    scene, players = seated(guard(20, 20, "west", alarm=4), commando(4, 20))
    players.end_turn()
    players.press("delegate")
    assert (scene.hans.at.x < 13, scene.table.clock.round) == (True, 2)
    players.end_turn()
    assert "delegate" in players.buttons


def test_alone_under_fog_there_is_no_curtain_and_no_glimpse_of_the_bots_side():
    pieces = (options("fog"), wall((15, 0), (15, 16), height=9), guard(20, 8, alarm=4), commando(4, 8))
    scene, players = against([Side.ANTAGONIST], *pieces)
    players.end_turn()
    assert (scene.table.clock.round, players.screen.covered, "hans" in players.screen.session.view.figures) == (
        2,
        False,
        False,
    )


def test_a_seat_changes_hands_in_mid_game_and_is_saved():
    _scene, players = seated(guard(), commando(4, 20))
    players.press("menu", "bot_antagonist", "main_menu", "continue")
    assert (players.game.bots, "hint" in players.buttons) == ({Side.ANTAGONIST}, True)


def test_the_gap_finder_follows_the_defence_as_it_is_changed():
    entry = zone("start", (0, 0), (4, 16), kind="entry")
    _scene, players = against([], LANE, entry, commando(2, 8), guard(22, 8, "west"), FAR_END, start="edit")

    def verdict():
        return players.screen.input_mode.gap_finder.verdict(players.screen.session.view)[0].text

    players.press("gaps")
    assert verdict().startswith("No gap found")
    players.drag(players.pixel("hans"), players.pixel((29, 1)))
    assert verdict().startswith("A gap: Fox reaches the objective in round")


def test_the_bot_lays_out_a_defence_and_leaves_the_last_word_to_the_player():
    scene, players = against([], commando(2, 8), guard(22, 1, "north"), FAR_END, start="edit")
    players.press("lay_out")
    assert (scene.gate.script.steps != (), players.game.acting, "ready" in players.buttons) == (
        True,
        Side.ANTAGONIST,
        True,
    )


def test_each_defence_that_is_asked_for_is_a_new_one_and_is_undone_at_one_go(monkeypatch):
    seeds = iter((1, 2))
    monkeypatch.setattr("secrets.randbits", lambda _bits: next(seeds))
    scene, players = against([], commando(2, 8), guard(22, 1, "north"), FAR_END, start="edit")
    players.press("lay_out")
    first = scene.hans.at, scene.gate.script
    players.press("lay_out")
    assert (scene.hans.at, scene.gate.script) != first
    players.press("undo")
    assert (scene.hans.at, scene.gate.script) == first


def test_the_bot_says_when_it_leaves_a_defence_alone():
    _scene, players = against([], commando(2, 8), guard(22, 1, alarm=4), FAR_END, start="edit", limits={"shop": False})
    players.press("lay_out")
    assert players.screen.notice.startswith("The bot leaves these guards")


def test_under_fog_a_hint_owns_that_it_may_be_wrong():
    _scene, players = against([Side.ANTAGONIST], options("fog"), commando(2, 8), guard(16, 1, "north"), FAR_END)
    players.press("hint")
    first, *_orders, last = players.screen.input_mode.guide.advice.words()
    assert (first.startswith("A guess at a way"), "next moves are unknown" in last) == (True, True)


def test_a_hint_is_sought_again_once_a_sentry_takes_notice():
    _scene, players = against([Side.ANTAGONIST], commando(2, 8), guard(10, 6, "north"), FAR_END)
    players.press("hint")
    first = players.screen.input_mode.guide.advice
    players.point_at("fox")
    players.press("run")
    players.point_at((9, 8))
    assert players.screen.input_mode.guide.advice not in (None, first)
    players.press("hint")
    assert players.screen.input_mode.guide.advice is None


def test_clicking_the_hints_ring_turn_after_turn_wins_unseen():
    scene, players = against([Side.ANTAGONIST], commando(2, 3), guard(16, 1, "south"), FAR_END)
    players.press("hint")
    for _round in range(8):
        if step := players.screen.input_mode.guide.advice.step:
            given = len(scene.game.orders)
            players.point_at(step.to.xy)
            assert scene.game.orders[given:] == [*map(str, step.orders)]
        players.end_turn()
        if not scene.game.acting:
            break
    assert (scene.table.clock.verdict.winner, scene.gate.alarm) == (Side.PROTAGONIST, 0)


def test_once_the_ring_is_clicked_the_hint_says_what_is_left_to_do():
    _scene, players = against([Side.ANTAGONIST], commando(2, 3), guard(16, 1, "south"), FAR_END)
    players.press("hint")
    players.point_at(players.screen.input_mode.guide.advice.step.to.xy)
    assert (players.screen.input_mode.guide.advice.words()[1], players.screen.input_mode.guide.advice.step) == (
        "Nothing more for now: end the turn.",
        None,
    )


def test_the_ring_also_lays_a_friend_low_and_its_card_is_the_moves():
    scene, players = against([Side.ANTAGONIST], commando(2, 3), commando(2, 9, "owl"), guard(22, 1), FAR_END)
    players.press("hint")
    given = (
        Move("fox", Gait.CRAWL, Point(3, 3)),
        Lie("owl"),
        Move("owl", Gait.CRAWL, Point(3, 9)),
    )
    players.screen.input_mode.guide.advice._job.outcome = Hint(None, given), None
    players.hover(players.pixel((3, 3)))
    assert "Neither seen nor heard" in players.card
    players.point_at((3, 3))
    assert scene.game.orders[-2:] == [*map(str, given[:2])]


def test_an_action_that_the_player_has_chosen_wins_over_the_ring():
    scene, players = against([Side.ANTAGONIST], commando(2, 3), guard(16, 1, "south"), FAR_END)
    players.press("hint", "crawl")
    players.point_at(players.screen.input_mode.guide.advice.step.to.xy)
    assert (scene.game.read(scene.game.orders[-1]).gait, scene.fox.prone) == (Gait.CRAWL, True)


def test_choosing_the_gait_that_the_hint_names_still_follows_its_bends():
    scene, players = against([Side.ANTAGONIST], commando(2, 3), guard(22, 1), FAR_END)
    players.press("hint")
    given = Move("fox", Gait.RUN, Point(3, 6)), Move("fox", Gait.RUN, Point(6, 6))
    players.screen.input_mode.guide.advice._job.outcome = Hint(None, given), None
    players.press("run")
    players.point_at((6, 6))
    assert scene.game.orders[-2:] == [*map(str, given)]


def test_the_bots_move_has_a_ring_too():
    scene, players = against([Side.ANTAGONIST], commando(2, 3), guard(22, 1, alarm=4), FAR_END)
    players.press("hint")
    advice = players.screen.input_mode.guide.advice
    players.point_at(advice.step.to.xy)
    assert (advice.words()[0].startswith("No silent way"), scene.fox.at.xy) == (True, advice.step.to.xy)


def test_while_the_commandos_bot_plays_the_log_takes_the_place_of_the_defences_tools():
    _scene, players = against([Side.PROTAGONIST], commando(2, 8), guard(16, 1, "north"), FAR_END)
    assert (type(players.screen.input_mode), bool(players.screen.panels.log_rows)) == (InputMode, True)


def test_a_hint_is_drawn_and_put_into_words():
    _scene, players = against([Side.ANTAGONIST], commando(2, 8), guard(16, 1, "north"), FAR_END, dice=KILL)
    before = players.pixels
    players.key(pygame.K_i, "i")
    assert (
        players.screen.input_mode.guide.advice.words()[0].startswith("A silent way for Fox"),
        players.pixels != before,
    ) == (
        True,
        True,
    )


def test_a_failure_in_the_worker_comes_back_as_an_error_and_it_goes_on_working():
    failing, working = worker.Job(int, "x"), worker.Job(int, "7")
    while not working.is_answered:
        pass
    assert ("ValueError" in failing.outcome[1], working.answer) == (True, 7)
