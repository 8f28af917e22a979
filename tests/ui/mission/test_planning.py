"""The commandos plan with the mouse: the shaded reach, what a hover promises, courses, waits and laid orders."""

from itertools import count
from types import SimpleNamespace

import pygame
import pytest

from commandos.games.mission.queries.reach_shades import Shade
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.scenario.schema import Side
from commandos.geometry.plane import Point
from commandos.ui.mission.input import command, reaches
from commandos.ui.toolkit import pacing, palette
from tests.games.mission.scenes import Scene, commando, entry, guard, near, objective, options, piece, wall, zone
from tests.ui.players import Players

FAR_END = zone("end", (38, 0), (40, 30)) + objective("reach", zone="end")
COMING = guard(20, 2, "south", patrol="wait 2; go 20 28; wait 9")  # he sees as far as y = 14, then 18, 22…


def planning(*pieces, bots=(Side.ANTAGONIST,), rounds=20, **keys):
    scene = Scene(*pieces, FAR_END, start=False, size=(40, 30), rounds=rounds, **keys)
    scene.game.orders.clear()
    scene.game.seat_bots(*bots)
    players = Players(scene.game)
    players.press("play")
    return scene, players


def card_at(players, spot):
    players.hover(players.pixel(spot))
    players.wait()
    return {note.text: note.colour for note in players.screen.notes}


def shade_at(players, x, y):
    return players.screen.input_mode.reach.shades.at(Point(x, y))


def shift_click(players, spot):
    players.send(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=pygame.KMOD_LSHIFT, unicode="")
    players.point_at(spot)
    players.send(pygame.KEYUP, key=pygame.K_LSHIFT, mod=0, unicode="")


def test_a_spot_in_the_next_cone_is_never_green_and_a_safe_one_says_for_how_long():
    _scene, players = planning(commando(20, 19), guard(20, 2, "south", patrol="go 20 28; wait 9"))
    card = card_at(players, (20, 17))
    assert (card["Seen by Hans this round"], palette.GOOD in card.values(), shade_at(players, 20, 17)) == (
        palette.RED,
        False,
        Shade.FOUND,
    )
    card = card_at(players, (20, 22.5))
    assert (card["Safe for 2 rounds"], shade_at(players, 20, 22.5)) == (palette.GOOD, Shade.SAFE)
    assert "Then seen by Hans, in round 3." in card


def test_the_reach_follows_the_man_and_the_gait_and_is_drawn():
    _scene, players = planning(commando(10, 20), commando(30, 20, "owl"), guard(2, 2, "north"))

    def greenness(*spot):
        players.hover((5, 5))
        return players.window.surface.get_at(players.pixel(spot)).g

    before = greenness(10, 26)
    assert [shade_at(players, 10, y) for y in (23, 26)] == [Shade.SAFE, Shade.OUT_OF_REACH]
    players.press("run")
    assert (shade_at(players, 10, 26), greenness(10, 26) > before + 10) == (Shade.SAFE, True)
    players.point_at("owl")
    assert (shade_at(players, 30, 23), greenness(10, 26)) == (Shade.SAFE, before)


def test_he_hides_where_that_alone_keeps_him_safe_as_the_card_has_said():
    scene, players = planning(
        commando(20, 19), piece("low_wall", (17, 16), (23, 16)), guard(20, 2, "south", patrol="go 20 6")
    )
    assert ("Fox hides." in card_at(players, (20, 16.8)), shade_at(players, 20, 16.8)) == (True, Shade.SAFE_IF_HIDDEN)
    players.point_at((20, 16.8))
    players.end_turn()
    assert (scene.fox.hidden, scene.events(Spotted)) == (True, [])


def test_a_far_click_lays_a_course_that_is_walked_round_by_round():
    scene, players = planning(commando(2, 25), guard(2, 2, "north"))
    assert "A course, which ends in round 4" in card_at(players, (17, 25))
    players.point_at((17, 25))
    players.press("end")
    assert (scene.table.clock.round, scene.fox.at.xy) == (2, near(10, 25, 0.1))
    players.press("walk_on")
    assert (scene.table.clock.round, scene.fox.at.xy, "walk_on" in players.buttons) == (5, near(17, 25, 0.1), False)


def test_a_course_picks_the_lock_that_it_leads_to_and_another_is_laid_for_the_next_round():
    door = wall((12, 0), (12, 30), height=9) + piece("door", (12, 24), (12, 26), height=9, locked=True)
    prize = entry("[[item]]", id="plans", at=(18, 25))
    scene, players = planning(commando(10, 25, gear=["lockpicks"]), guard(2, 2, "north"), door, prize)
    assert "A course, which picks the lock in round 2" in card_at(players, (12, 25))
    players.point_at((12, 25))
    players.press("end")
    assert (scene.table.site.locked, "A course, which takes it in round 4" in card_at(players, (18, 25))) == (
        frozenset(),
        True,
    )
    players.point_at((18, 25))
    players.press("walk_on")
    assert (scene.table.clock.round, scene.fox.items) == (5, ("plans",))


def test_noisy_material_says_how_likely_it_is_to_be_heard():
    glass = entry("[defence]", noisy_material=[[(12, 22), (12, 28)]])
    _scene, players = planning(commando(10, 25), guard(28.4, 25, "east"), glass)
    assert any(text.endswith("It is heard 2% of the time.") for text in card_at(players, (13.5, 25)))


def test_a_course_halts_short_of_a_cone_and_goes_on_once_the_way_is_clear():
    scene, players = planning(commando(7, 10), guard(20, 2, "south", patrol="wait 4; face north; wait 9"))
    assert "It halts in round 2: Hans is looking that way." in card_at(players, (32, 10))
    players.point_at((32, 10))
    players.press("end")
    assert (scene.fox.at.x < 11.1, players.screen.notice) == (True, "Fox holds still: Hans is looking that way.")
    players.press("walk_on")
    assert (scene.fox.at.xy, scene.gate.alarm, scene.table.clock.round) == (near(32, 10, 0.1), 0, 12)


@pytest.mark.parametrize("how", ["undo", "right-click", "another order"])
def test_a_course_is_dropped(how):
    scene, players = planning(commando(2, 25), guard(2, 2, "north"))
    players.point_at((17, 25))
    if how == "right-click":
        players.click(players.pixel((17, 20)), button=3)
    elif how == "undo":
        players.press("undo")
    else:
        players.press("pebble")
        players.point_at((8, 27))
    stood = players.game.table.figures["fox"].at
    players.end_turn()
    assert (players.game.table.figures["fox"].at, scene.table.clock.round) == (stood, 2)


@pytest.mark.parametrize(("until", "round_"), [("wait_3", 3), ("wait_8", 4), ("wait_danger", 4)])
def test_a_wait_ends_in_its_round_or_before_danger(until, round_):
    scene, players = planning(commando(20, 20), COMING)
    players.press("wait", until)
    assert (scene.table.clock.round, scene.events(Spotted)) == (round_, [])
    assert players.buttons["wait"].why_not == ("In round 4, Hans will find: Fox." if round_ == 4 else None)


def test_a_wait_stops_for_a_check_that_finds_something_amiss():
    prize = entry("[[item]]", id="plans", at=(26, 10))
    scene, players = planning(
        commando(26, 10.5), guard(20, 10, "west", patrol="wait 4; check plans; face west; wait 9"), prize
    )
    players.press("take")
    players.point_at((36, 16))
    players.press("walk_on", "wait", "wait_9")
    assert (scene.table.clock.round, scene.gate.alarm, players.screen.notice) == (
        6,
        2,
        "The commandos stop. Gate is Attentif, with 2 alarm points.",
    )


def test_a_course_that_news_has_stopped_loses_no_round_if_he_goes_on():
    prize, checker = (
        entry("[[item]]", id="plans", at=(26, 4)),
        guard(20, 4, "west", patrol="check plans; face west; wait 9"),
    )
    scene, players = planning(
        commando(26, 4.5, "owl"), commando(2, 25), checker, prize, wall((27, 6), (27, 12), height=9)
    )
    players.press("take")
    players.point_at((28, 7.5), "fox", (30, 25))
    players.end_turn()
    assert (scene.gate.alarm, scene.fox.at.xy) == (2, near(6, 25, 0.1))
    players.press("wait", "wait_3")
    assert (scene.table.clock.round, scene.fox.at.xy) == (3, near(14, 25, 0.1))


def test_a_click_stops_a_wait():
    scene, players = planning(commando(2, 28), COMING)
    players.press("wait")
    players.click(players.buttons["wait_9"].rect.center, wait=False)
    while scene.table.clock.round < 4:
        players.window.frame(0.02)
    players.click(players.pixel((10, 10)))
    assert (scene.table.clock.round, scene.fox.at.xy) == (4, (2, 28))


def test_between_two_players_the_captain_has_his_turn_and_the_course_answers_his_order():
    scene, players = planning(options("captain"), commando(8, 10), guard(20, 2, "north"), bots=())
    players.point_at((32, 10))
    players.press("walk_on")
    assert players.game.acting is Side.ANTAGONIST
    players.point_at("hans")
    players.press("about")
    assert (scene.gate.alarm, scene.fox.at.x < 12.1) == (0, True)


def test_several_commandos_orders_are_laid_looked_over_and_given_as_one():
    scene, players = planning(
        commando(10, 20), commando(20, 19, "owl"), guard(20, 2, "south", patrol="go 20 28; wait 9")
    )
    players.press("lay")
    players.point_at((10, 23), "owl", (20, 17))
    assert players.screen.input_mode.note()[1:] == [
        "Fox: in round 1, Hans will find: Owl.",
        "Owl: seen by Hans this round",
    ]
    players.click(players.pixel((5, 5)), button=3)
    players.point_at((20, 22.5))
    assert (players.screen.input_mode.note()[2], scene.fox.at.y) == ("Owl: safe for 2 rounds", 20)
    assert "lays a course" not in players.screen.input_mode.instruction()
    players.press("give")
    assert (scene.fox.at.xy, scene.owl.at.xy) == (near(10, 23, 0.05), near(20, 22.5, 0.05))
    players.press("undo")
    assert [players.game.table.figures[name].at.y for name in ("fox", "owl")] == [20, 19]


def test_after_a_laid_order_that_takes_a_die_nothing_is_promised():
    scene, players = planning(options("free_order"), commando(10, 20), commando(30, 20, "owl"), guard(2, 2, "north"))
    players.press("pebble")
    shift_click(players, (12, 22))
    players.point_at("owl")
    assert (palette.GOOD in card_at(players, (30, 23)).values(), players.screen.input_mode.reach) == (False, None)
    players.point_at((30, 23))
    assert [line.split()[1] for line in scene.game.orders[-2:]] == ["pebble", "walk"]


def test_the_timeline_shows_the_patrols_ahead_and_a_click_comes_back_without_an_order():
    scene, players = planning(commando(5, 25), COMING)
    players.slide("timeline", 4 / 20)
    assert players.screen.input_mode.scene().figures["hans"].at.y == pytest.approx(10, abs=0.7)
    players.point_at((7, 25))
    assert (players.screen.input_mode.scene().figures["hans"].at.y, scene.fox.at.x) == (2, 5)


def test_a_pebble_says_who_may_hear_it_and_whom_he_would_then_see():
    _scene, players = planning(commando(12, 20, stats={"bs": 5}), commando(28, 14, "owl"), guard(20, 14, "north"))
    players.press("pebble")
    assert any(
        text.startswith("Gate: hears it") and "and would then see Fox." in text for text in card_at(players, (16, 17))
    )


def test_under_fog_nothing_is_green_and_a_wait_stops_when_a_sentry_comes_into_sight():
    passing = guard(30, 2, "south", patrol="wait 2; go 30 28")
    scene, players = planning(options("fog"), commando(10, 20), wall((20, 0), (20, 14), height=9), passing)
    card = card_at(players, (12, 20))
    assert ("Where the patrols go next is unknown." in card, palette.GOOD in card.values()) == (True, False)
    assert (shade_at(players, 12, 20), "timeline" in players.buttons) == (Shade.UNSURE, False)
    players.press("wait", "wait_danger")
    assert (scene.table.clock.round, "hans" in players.screen.session.view.figures) == (5, True)


def test_under_fog_the_other_player_is_shown_nothing_of_a_course():
    def his_screen(goal):
        _scene, players = planning(
            options("fog", "captain"), commando(2, 25), wall((0, 15), (40, 15), height=9), guard(20, 2), bots=()
        )
        while "lift" in players.buttons or "close" in players.buttons:
            players.press("lift" if "lift" in players.buttons else "close")
        players.point_at(goal)
        players.end_turn()
        players.press("lift")
        players.hover((5, 5))
        assert players.game.acting is Side.ANTAGONIST
        return players.pixels

    assert his_screen((30, 25)) == his_screen((6, 25))


def test_idle_men_share_one_line_and_a_spent_move_is_not_left_chosen():
    _scene, players = planning(commando(5, 25), commando(10, 25, "owl"), commando(15, 25, "elk"), guard(2, 2, "north"))
    players.point_at((5, 21.3))
    assert (players.buttons["walk"].lit, players.buttons["walk"].why_not) == (False, None)
    players.press("end")
    assert "Owl, Elk have not moved yet." in players.dialog


def test_going_on_gives_up_behind_a_sentry_who_never_turns():
    scene, players = planning(commando(7, 10), guard(20, 2, "south"))
    players.point_at((32, 10))
    players.press("walk_on")
    assert (scene.table.clock.round, players.screen.notice) == (6, "Fox holds still: Hans is looking that way.")


def test_a_wait_outlasts_a_course_and_one_laid_after_a_throw_is_kept():
    scene, players = planning(commando(2, 25), guard(30, 2, "north"))
    players.press("pebble")
    players.point_at((4, 27), (8, 25))
    players.press("wait", "wait_6")
    assert (scene.table.clock.round, scene.fox.at.xy) == (6, near(8, 25, 0.1))


def test_a_change_of_seats_drops_the_courses():
    scene, players = planning(commando(2, 25), guard(2, 2, "north"))
    players.point_at((17, 25))
    players.press("menu", "bot_antagonist", "close")
    players.end_turn()
    assert (scene.table.clock.round, scene.fox.at.xy) == (2, near(6, 25, 0.1))


def test_a_rash_order_is_asked_about_wherever_it_lies_among_those_laid():
    store = piece("building", (30, 20), (34, 24), id="store") + objective("demolish", target="store")
    _scene, players = planning(
        options("free_order"), commando(5, 25, gear=["sapper"]), commando(9, 25, "owl"), guard(2, 2, "north"), store
    )
    players.press("lay", "plant", "plant_1")
    players.point_at("owl", (12, 25))
    players.press("give")
    assert "the mission will be lost" in players.dialog


def test_under_fog_nobody_waits_beside_a_sentry_who_is_on_the_move():
    scene, players = planning(options("fog"), commando(10, 28), guard(25, 28, "north", patrol="wait 1; go 25 2"))
    players.end_turn()
    assert players.buttons["wait"].why_not is None
    players.end_turn()
    assert (scene.table.clock.round, players.buttons["wait"].why_not) == (3, "Hans is near, and may come this way.")


def test_as_a_round_begins_the_man_without_a_course_is_picked():
    _scene, players = planning(commando(2, 25), commando(2, 20, "owl"), guard(2, 2, "north"))
    players.point_at((17, 25))
    players.end_turn()
    assert players.screen.input_mode.figure == "owl"


def one_step_a_frame(monkeypatch):
    clock = SimpleNamespace(perf_counter=count().__next__)
    for module in (command, pacing):
        monkeypatch.setattr(module, "time", clock)
    monkeypatch.setattr(command, "THINKING", 1.5)


def test_a_card_that_is_worked_out_over_several_frames_comes_to_the_same(monkeypatch):
    def card():
        return card_at(planning(commando(7, 20), COMING)[1], (32, 20))

    at_once = card()
    one_step_a_frame(monkeypatch)
    assert card() == at_once and any(text.startswith("It halts") for text in at_once)


def test_a_click_goes_where_it_is_made_though_the_preview_lags_behind_the_cursor(monkeypatch):
    scene, players = planning(commando(7, 20), COMING)
    card_at(players, (9, 20))
    one_step_a_frame(monkeypatch)
    players.hover(players.pixel((7, 23)))
    players.point_at((5, 20))
    assert scene.game.table.figures["fox"].at.within(0.1, Point(5, 20))


def test_a_pause_works_out_every_reach_and_then_leaves_the_window_idle(monkeypatch):
    _scene, players = planning(commando(7, 20), commando(7, 24, "pie"), COMING)
    players.pause()
    assert players.window.idle
    monkeypatch.delattr(reaches, "ReachShades")
    players.point_at("pie")
    players.press("run")
    assert (shade_at(players, 7, 27), shade_at(players, 30, 24)) == (Shade.SAFE, Shade.OUT_OF_REACH)


def reopened(players):
    players.window.quit()
    again = Players()
    again.press("continue")
    return again


def test_a_course_is_walked_on_after_a_reload():
    _scene, players = planning(commando(2, 26), COMING)
    players.point_at((13, 26))
    again = reopened(players)
    assert again.game.table.figures["fox"].at.within(0.1, Point(6, 26))  # this round's leg is not walked twice
    again.end_turn()
    assert again.game.table.figures["fox"].at.within(0.1, Point(10, 26))


def test_laid_orders_are_still_laid_after_a_reload_and_gone_once_given():
    _scene, players = planning(commando(2, 26), commando(2, 22, "pie"), COMING)
    shift_click(players, (4, 26))
    players.point_at("pie")
    shift_click(players, (13, 22))
    again = reopened(players)
    assert again.game.table.figures["pie"].at == Point(2, 22)
    again.press("give")
    again = reopened(again)
    assert [round(again.game.table.figures[name].at.x) for name in ("fox", "pie")] == [4, 6]
    assert ("give" in again.buttons, [*again.screen.input_mode.itinerary.courses]) == (False, ["pie"])


def test_a_game_that_is_left_in_the_middle_of_a_wait_keeps_its_course():
    _scene, players = planning(commando(2, 26), COMING)
    players.point_at((17, 26))
    players.click(players.buttons["walk_on"].rect.center, wait=False)
    while not (players.game.turn == 3 and players.game.table.figures["fox"].has_moved):
        players.window.frame(0.05)
    again = reopened(players)
    again.end_turn()
    assert again.game.table.figures["fox"].at.within(0.1, Point(17, 26))


def past_the_curtain(players):
    while {"lift", "close"} & set(players.buttons):
        players.press("lift" if "lift" in players.buttons else "close")
    return players


def test_under_fog_a_reload_gives_the_plans_back_to_their_maker_alone():
    def reloaded(goal):
        pieces = commando(2, 25), commando(2, 20, "pie"), wall((0, 15), (40, 15), height=9), guard(20, 2)
        players = past_the_curtain(planning(options("fog", "captain"), *pieces, bots=())[1])
        players.point_at(goal, "pie")
        shift_click(players, (5, 20))
        players = past_the_curtain(reopened(players))
        players.press("give")
        players.end_turn()
        players = past_the_curtain(reopened(players))
        players.hover((5, 5))
        assert players.game.acting is Side.ANTAGONIST
        return players, players.pixels

    near_goal = reloaded((7, 25))[1]
    players, far_goal = reloaded((30, 25))
    players.end_turn()
    figures = past_the_curtain(players).game.table.figures
    assert (near_goal == far_goal, round(figures["fox"].at.x), round(figures["pie"].at.x)) == (True, 10, 5)
