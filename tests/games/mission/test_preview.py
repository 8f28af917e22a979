"""What a player is shown beforehand is what then happens."""

from fractions import Fraction

import pytest

from commandos.bots.mission.hidden_enemies import best_guess
from commandos.engine.replay import replay
from commandos.games.mission.dispatch import carry_out
from commandos.games.mission.gear import Gear
from commandos.games.mission.queries.attack_odds import blow_odds, charge_odds, shooting_odds
from commandos.games.mission.queries.nearest_move import move_towards
from commandos.games.mission.queries.patrol_forecast import Rehearsal
from commandos.games.mission.queries.preview import approaching_cones, foresee, left_idle
from commandos.games.mission.queries.suggested_gear import suggested_kit
from commandos.games.mission.queries.vision_cones import fields_of_view
from commandos.games.mission.rules import budget
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.rules.turn_sequence import End
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries import script_edits
from commandos.games.mission.sentries.script import Back, Face, Script, Sweep, Wait
from commandos.games.mission.sentries.script_notation import read_script
from commandos.games.mission.state import Gait
from commandos.games.mission.view import sandbox
from commandos.geometry.plane import Point
from tests.games.mission import checks
from tests.games.mission.scenes import (
    KILL,
    Scene,
    commando,
    corpse,
    entry,
    group,
    guard,
    near,
    options,
    piece,
    sentry,
    wall,
)


def view(scene):
    return scene.game.view(scene.game.acting)


@pytest.mark.parametrize("seed", [2, 17, 19])
def test_on_an_open_table_a_preview_is_what_happens_up_to_the_first_die(seed):
    checks.previews_come_true(seed)


@pytest.mark.parametrize("seed", [0, 17, 19])
def test_the_events_alone_retrace_a_game(seed):
    checks.the_replay_keeps_up(seed)


@pytest.mark.parametrize("seed", [9, 17])
def test_a_replay_has_the_real_cones_at_every_step(seed):
    checks.the_cones_keep_up(seed)


@pytest.mark.parametrize("seed", [9, 17])
def test_under_fog_what_is_in_sight_is_shown_and_replayed_as_it_is(seed):
    checks.a_side_sees_things_as_they_are(seed)


@pytest.mark.parametrize("seed", [2, 17, 19])
def test_a_preview_tells_every_test_and_noise_of_its_order(seed):
    checks.previews_tell_every_test_and_noise(seed)


def lookout(*pieces):
    return Scene(guard(patrol="scope 1; go 20 24", gear=["scope"], weapons=["bow"]), *pieces)


def reach(scene):
    return max(field.standing.bounds[2] for field in fields_of_view(sandbox(scene))) - 20


@pytest.mark.parametrize("rules", [[], ["fog"]])
def test_a_replayed_sentry_with_a_scope_sees_as_far_as_he_did(rules):
    scene = lookout(options(*rules), commando(39, 20))
    replayed, told = view(scene), len(scene.game.log(Side.PROTAGONIST))
    for event in scene.do("end").game.log(Side.PROTAGONIST)[told:]:
        if isinstance(event, Spotted):
            break
        replayed = replay(replayed, event)
    assert (scene.gate.alert, reach(replayed)) == (True, pytest.approx(20, abs=0.05))


def test_a_rehearsed_sentry_looks_through_his_scope_for_just_that_turn():
    rehearsal = Rehearsal(view(lookout(commando(2, 2))), 2)
    assert [rehearsal.at(time).groups["gate"].scoping for time in (0, 0.1, 1, 1.1)] == [False, True, True, False]


def test_a_replay_shows_looted_kit_a_shooters_turn_and_a_dropped_light():
    pieces = commando(10, 10, weapons=["bow"]), commando(5, 5, "owl"), corpse(5.8, 5, weapons=["sword"])
    scene = Scene(*pieces, guard(gear=["lantern"]), dice=f"{KILL} / dice shoot 6")
    replayed, told = view(scene), len(scene.game.events)
    for event in scene.do("owl loot body / fox shoot hans").game.events[told:]:
        replayed = replay(replayed, event)
    fox, owl, hans = (replayed.figures[name] for name in ("fox", "owl", "hans"))
    assert (fox.facing, "sword" in [w.id for w in owl.fighter.weapons], hans.gear) == (pytest.approx(135), True, ())


def test_under_fog_nothing_is_foretold_of_the_patrols_turn():
    scene = Scene(options("fog"), commando(35, 20), guard(patrol="go 30 20"))
    assert view(scene).unknown_patrols == {"gate"}
    assert "hans" not in Rehearsal(view(scene), 1).at(1).figures
    assert foresee(view(scene), End()).events == ()
    assert Rehearsal(scene.game.view(Side.ANTAGONIST), 1).at(1).figures["hans"].at.xy == (24, 20)


def test_under_fog_the_bot_expects_a_sentry_to_keep_his_eye_to_the_scope():
    scene = Scene(options("fog"), commando(5, 5), guard(patrol="scope 9", gear=["scope"], weapons=["bow"])).rounds()
    carry_out(guessed := best_guess(view(scene)), End())
    assert guessed.groups["gate"].scoping


def test_a_man_who_cannot_move_is_not_called_idle():
    scene = Scene(commando(10, 10), corpse(11.15, 10, profile="ogre"), guard())
    assert [idle.id for idle in left_idle(view(scene), End())] == ["fox"]
    assert left_idle(view(scene.do("fox drag body")), End()) == []
    scene = Scene(options("free_order"), commando(19.2, 20), guard(alarm=4), guard(50, 5, name="otto"))
    assert scene.do(KILL, "dice roll_off always 1 / fox fight").hans.is_corpse
    assert left_idle(view(scene), End()) == []


@pytest.mark.parametrize("kind", ["door", "window", "wall"])
@pytest.mark.parametrize(("start", "stop"), [(17, 19.59), (23, 20.41)])
@pytest.mark.parametrize("x", [19.9, 20, 20.1])
def test_a_click_on_a_door_or_a_wall_leads_to_its_nearer_side(kind, start, stop, x):
    locked = {"locked": True} if kind == "door" else {}
    scene = Scene(wall((20, 15), (20, 25)), piece(kind, (20, 19), (20, 21), **locked), commando(start, 20))
    assert move_towards(scene.table, scene.fox, Gait.WALK, Point(x, 20)).to.xy == near(stop, 20)


def test_a_click_clearly_beyond_a_wall_leads_round_it():
    scene = Scene(wall((20, 19.5), (20, 20.5)), commando(19, 20))
    assert move_towards(scene.table, scene.fox, Gait.WALK, Point(20.3, 20)).to.xy == near(20.41, 20)


def test_ending_the_turn_warns_of_a_cone_that_will_come_and_of_idle_men():
    scene = Scene(commando(35, 20), commando(5, 5, "owl"), guard(patrol="go 30 20")).do("owl crawl 6 5")
    assert [seen.target for seen in approaching_cones(view(scene))] == ["fox"]
    assert [idle.id for idle in left_idle(view(scene), End())] == ["fox"]


def test_the_odds_of_a_shot_are_those_worked_out_by_hand():
    scene = Scene(commando(10, 20, weapons=["bow"]), guard(), guard(25, 20, name="otto"), guard(40, 20, name="kurt"))
    attack = shooting_odds(view(scene), scene.game.read("fox shoot hans"))
    # 4+ to hit. A 4 or 5 wounds, and is out on 5+. A 6 makes two injury rolls, one time in three at +2.
    critical = Fraction(2, 3) * Fraction(5, 9) + Fraction(1, 3) * Fraction(8, 9)
    assert attack.outcomes["out"] == Fraction(1, 2) * (Fraction(2, 6) / 3 + critical / 6)
    assert (attack.hit, attack.outcomes["unharmed"]) == (Fraction(1, 2), Fraction(3, 4))
    assert (attack.rattle, attack.overheard_by) == (Fraction(1, 2), ("otto",))


def test_the_odds_of_a_blow_between_equals_are_those_worked_out_by_hand():
    scene = Scene(commando(10, 20), guard(alarm=4))
    odds = blow_odds(scene.table, scene.fox, scene.hans)
    assert (odds["unharmed"], odds["out"]) == (Fraction(3, 4), Fraction(1, 9))


def test_the_chance_of_going_unnoticed_is_that_of_the_real_roll():
    def scene(face):
        return Scene(commando(18, 20), guard(), dice=f"dice notice {face}")

    attack = charge_odds(view(scene(1)), scene(1).game.read("fox charge hans crawl"))
    unnoticed = sum(not scene(face).do("fox charge hans crawl").gate.alert for face in range(1, 7))
    assert 0 < attack.unnoticed == Fraction(unnoticed, 6) < 1 == sum(attack.outcomes.values())


def test_a_rehearsal_puts_the_sentries_where_play_does():
    file = group(sentry(20, 20), sentry(19, 20, name="otto"), patrol="go 28 20; sweep 0 90 2; go 28 12; back")
    pieces = (
        wall((24, 5), (24, 30)),
        piece("door", (24, 19), (24, 21)),
        guard(40, 9, name="kurt", patrol="go 45 9; loop"),
    )
    scene = Scene(file, *pieces, commando(2, 38))
    rehearsal = Rehearsal(view(scene), 9)
    for number in range(1, 10):
        rehearsed = rehearsal.at(number).figures
        assert all(
            (f.at, f.facing) == (rehearsed[f.id].at, rehearsed[f.id].facing)
            for f in scene.rounds().table.figures.values()
        )


@pytest.mark.parametrize(
    ("patrol", "rounds"),
    [
        ("go 24 20; go 24 28; loop", [1, 3]),
        ("go 24.3 20; back", [2]),
        ("go 21 20; go 21 20.5; loop", [1, 1]),
        ("wait 2; go 22 20; wait 1; go 22 21; back", [3, 5]),
    ],
)
def test_a_waypoint_shows_the_round_in_which_it_is_reached(patrol, rounds):
    assert Rehearsal(view(Scene(guard(patrol=patrol), start=False)), 8).arrivals("gate") == rounds


def test_a_script_is_drafted_a_step_at_a_time():
    script = script_edits.with_waypoint(script_edits.with_step(Script(), 0, Sweep(0, 90)), Point(5, 5))
    for step in (Wait(1), Wait(1), Face(0), Face(90)):
        script = script_edits.with_step(script, script_edits.stay(script, 1).stop, step)
    assert script == read_script("sweep 0 90 4; go 5 5; wait 2; face 90; loop")
    assert script_edits.ended(script_edits.without(script, 1), Back()) == read_script(
        "sweep 0 90 4; go 5 5; wait 2; back"
    )
    for waypoint in (1, 1, 1, 0, 0):
        script = script_edits.without(script, waypoint)
    assert script == Script()


@pytest.mark.parametrize(
    "edit",
    [
        lambda script: script_edits.with_waypoint(script, Point(1, 1)),
        lambda script: script_edits.with_waypoint_moved(script, 1, Point(1, 1)),
        lambda script: script_edits.with_waypoint_inserted(script, 0, Point(1, 1)),
        lambda script: script_edits.with_step(script, 0, Wait(1)),
        lambda script: script_edits.without(script, 1),
        lambda script: script_edits.ended(script, None),
    ],
)
def test_a_drafted_change_keeps_the_other_routes_and_the_standing_orders(edit):
    script = read_script("go 5 5; loop; route b: go 9 9; on attentif: b; on round 3: b; on alerte: hunt")
    assert edit(script).with_route("main", script.steps) == script != edit(script)


def test_a_drafted_wait_is_never_longer_than_a_script_may_say():
    assert script_edits.with_step(read_script("wait 99"), 1, Wait(1)) == read_script("wait 99")


@pytest.mark.parametrize("rules", [[], ["fog"]])
@pytest.mark.parametrize("points", [0, 30, 200])
def test_a_suggested_kit_can_be_bought_within_the_budget(rules, points):
    purse = entry("[allowance]", protagonist=points, antagonist=points)
    scene = Scene(options(*rules), purse, commando(5, 5), guard(), night=True, start=False)
    for side in (Side.ANTAGONIST, Side.PROTAGONIST):
        for order in suggested_kit(view(scene)):
            scene.game.apply(order)
        assert budget.spent(scene.table, side) <= budget.budget(scene.table, side)
        scene.do("ready")
    assert points < 200 or (Gear.ASSASSIN in scene.fox.gear and Gear.TORCH in scene.hans.gear)
