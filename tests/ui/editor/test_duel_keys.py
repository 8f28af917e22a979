"""Duties, limits, routes and the other keys of the duel, in the editor."""

import pygame
import pytest
from attrs import evolve

from commandos.editor.draft import Draft
from commandos.games.mission.scenario.reader import read_scenario
from commandos.games.mission.scenario.schema import Ally, Cue, Duty, Goal, Lesson, LightSpec, Limits, Options, Side
from commandos.games.mission.sentries.script_notation import write_script
from commandos.geometry.plane import Point
from commandos.storage.toml_read import fields_of
from commandos.ui.editor.labels import KEYS, VALUES
from tests.games.mission.scenes import commando, entry, group, mission_text, objective, sentry, zone
from tests.ui.players import Players

REST = "route inner: go 20 8; check lamp; watch kurt rear; on attentif: inner; on alerte: hunt"


def editing(*more):
    gate = group(sentry(20, 20), sentry(19, 20, name="kurt"), patrol=f"go 30 20; back; {REST}")
    pieces = commando(3, 3), gate, zone("hut", (28, 18), (32, 22)), entry("[[light]]", id="lamp", at=(20, 4))
    return Players(Draft(read_scenario(mission_text(*pieces, objective("reach", zone="hut"), *more, size=(40, 30)))))


def draft(players):
    return players.screen.editor_state.scenario


def patrol(players):
    return write_script(draft(players).groups[0].patrol)


def judged(players):
    while players.screen.busy:
        players.wait()
    return [each.message for each in players.screen.editor_state.remarks]


def find(players, name):
    """Scroll the panel until it shows that control."""
    players.hover(players.window.layout.sidebar.center)
    for notches in (40, *[-1] * 40):
        if name in players.buttons:
            break
        players.send(pygame.MOUSEWHEEL, x=0, y=notches)
        players.wait()
    return name


def test_every_key_and_value_of_the_duel_has_a_label():
    keys = {key for kind in (Duty, Limits, LightSpec, Ally, Lesson, Options) for key in fields_of(kind)}
    assert keys - KEYS.keys() == {"marks", "dice", "picture"}  # written in the file alone
    assert (set(VALUES[Cue]), set(VALUES[Goal])) == (set(Cue), set(Goal))


def test_a_duty_is_placed_dragged_timed_and_deleted():
    players = editing()
    players.press("tokens", "duty")
    players.point_at((10, 10))
    players.press("select")
    players.drag(players.pixel((10, 10)), players.pixel((25, 15)))
    players.type("key_every", "5")
    assert draft(players).duties == (Duty(every=5, at=Point(25, 15)),)
    players.press("delete")
    assert (draft(players).duties, players.buttons["duties"].lit) == ((), True)


def test_a_habit_and_the_scripts_follow_what_is_renamed():
    players = editing()
    players.press("duties", "add_duty", "key_figure", "choose_kurt")
    for place, name in (((19, 20), "otto"), ((31, 19), "barn"), ((20, 4), "gate2")):
        players.point_at(place)
        players.type(find(players, "key_id"), name)
    assert draft(players).duties == (Duty(every=8, figure="otto", zone="barn"),)
    assert "check light gate2; watch otto rear" in patrol(players)  # on the way, it had the group's id
    assert players.screen.editor_state.draft.proof.is_sound


def test_the_mouse_keeps_a_script_s_other_routes():
    players = editing()
    players.press("forces", "waypoints")
    players.point_at((20, 20), (30, 12))
    players.drag(players.pixel((30, 12)), players.pixel((34, 12)))
    players.click(players.pixel((30, 20)), button=3)
    players.press("select")
    players.drag(players.pixel((20, 20)), players.pixel((20, 21)))
    assert (patrol(players), draft(players).groups[0].sentries[0].at) == (f"go 34 12; back; {REST}", Point(20, 21))


@pytest.mark.parametrize(("typed", "held", "is_sound"), [("2 5", (2, 5), True), ("5 2", (5, 2), False), ("", (), True)])
def test_the_limits_are_typed(typed, held, is_sound):
    players = editing(entry("[limits]", near_objective=1, unwatched=(1, 9)))
    players.press("duties")
    players.type(find(players, "key_near_objective"), "")
    players.type(find(players, "key_unwatched"), typed)
    assert draft(players).limits == evolve(Limits(), unwatched=held)
    assert players.screen.editor_state.draft.proof.is_sound is is_sound


def test_the_duties_and_limits_are_fitted_to_the_defence_in_one_step():
    players = editing(entry("[[duty]]", at=(2, 28), every=2))
    before = draft(players)
    assert "See 2 28 once in any 2 rounds. It is never done." in judged(players)
    players.press("duties", "fit")
    assert (len(draft(players).duties) > 0, draft(players).limits.entry_rounds, judged(players)) == (True, 3, [])
    players.press("undo")
    assert draft(players) == before


def test_a_light_a_bodyguard_a_lesson_and_the_sentries_briefing_have_their_forms():
    players = editing()
    players.point_at((20, 4))
    players.press("key_dousable", "duplicate", "mission")
    players.type(find(players, "defence_key_briefing"), "Hold")
    players.press(find(players, "add_ally"))
    players.press(find(players, "key_options"), "choose_sword", "close", "mission")
    players.press(find(players, "add_lesson"), "key_side", "choose_antagonist", "key_until", "choose_order")
    players.press("key_figure", "choose_kurt")
    made = draft(players)
    assert [(each.id, each.dousable) for each in made.lights] == [("lamp", True), ("light1", True)]
    assert (str(made.defence.briefing), str(made.briefing), made.allies[0].options) == ("Hold", "", ("sword",))
    assert (made.lessons[0].side, made.lessons[0].until, made.lessons[0].figure) == (Side.ANTAGONIST, Cue.ORDER, "kurt")


def test_a_choice_of_target_is_made_and_one_among_the_defeats_is_a_fault():
    players = editing()
    players.press("objectives", "add_objective", "key_kind", "choose_choice", "add_of")
    assert [goal.kind for goal in draft(players).objectives[1].and_parts()] == [Goal.CHOICE, Goal.KILL_ALL]
    assert players.screen.editor_state.draft.proof.is_sound
    players.press("objectives", "add_defeat", "key_kind", "choose_choice", "add_of")
    assert "one choice of target at most" in players.screen.editor_state.draft.proof.remarks[0].message
