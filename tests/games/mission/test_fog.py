"""Two games that differ only in a secret are the same game to the side that must not know it."""

from contextlib import suppress

import pytest
from attrs import evolve

from commandos.engine.errors import Refusal
from commandos.engine.json_codec import events_in
from commandos.games.mission.combat.fighter import Condition, Health
from commandos.games.mission.fog.events import Appeared, Thwarted
from commandos.games.mission.game import Mission
from commandos.games.mission.queries.preview import approaching_cones, foresee
from commandos.games.mission.rules.movement import SetOff
from commandos.games.mission.rules.movement_steps import DoorHandled
from commandos.games.mission.rules.traps import TrapSprung
from commandos.games.mission.rules.turn_sequence import End, GameEnded
from commandos.games.mission.scenario.reader import read_scenario
from commandos.games.mission.scenario.schema import Side
from tests.games.mission import checks
from tests.games.mission.random_games import Player, random_mission
from tests.games.mission.scenes import (
    KILL,
    Scene,
    commando,
    corpse,
    entry,
    guard,
    objective,
    options,
    piece,
    wall,
    zone,
)

COMMANDOS, SENTRIES = Side
SCREEN = wall((15, 0), (15, 40))
FOX = commando(10, 20)


def foggy(*pieces, **keys):
    return Scene(options("fog"), *pieces, **keys)


def alike(side, one, other, *lines):
    for line in "/".join(lines).split("/"):
        assert not checks.differences(one.game, other.game, side)
        order = one.game.read(line)
        if one.game.acting is side:
            assert foresee(one.game.view(side), order) == foresee(other.game.view(side), order)
            assert approaching_cones(one.game.view(side)) == approaching_cones(other.game.view(side))
            assert checks.refusal(one.game, order) == checks.refusal(other.game, order)
        else:
            one.do(line), other.do(line)
    assert not checks.differences(one.game, other.game, side)


def told(scene, side, kind):
    return [event for event in scene.game.log(side) if isinstance(event, kind)]


@pytest.mark.parametrize(
    "secret",
    [
        guard(40, 5),
        guard(16.5, 23),  # near enough to hear
        guard(30, 20, gear=["alarm_system"], weapons=["bow"]),
        guard(30, 20, alarm=2, patrol="go 30 5; wait 1; back"),
        guard(30, 20) + guard(40, 30, name="otto"),
        guard(30, 20) + entry("[defence]", password=True, traps=[(5, 5)], noisy_material=[[(20, 2), (20, 8)]]),
    ],
    ids=["place", "hearing", "gear", "route", "number", "defences"],
)
def test_the_commandos_learn_nothing_of_what_is_behind_a_wall(secret):
    one, other = foggy(SCREEN, FOX, guard(30, 20)), foggy(SCREEN, FOX, secret)
    alike(COMMANDOS, one, other, "fox run 13.5 22 / fox charge hans / fox run 30 20 / end / end / fox walk 12 19 / end")


def test_being_overheard_on_the_way_does_not_change_where_a_sentry_comes_into_sight():
    pieces = (wall((15, 0), (15, 24)), commando(13, 19), guard(30, 28, name="otto"))
    one, other = (
        foggy(*pieces, wall((5, 27), (5, 31), (8, 31), (8, 27), (5, 27)), guard(x, y))
        for x, y in ((6, 30), (7.3, 27.7))
    )
    alike(COMMANDOS, one, other, "fox run 13.5 26.3")
    assert other.gate.alarm and told(other, COMMANDOS, Appeared)


@pytest.mark.parametrize(
    "moves", ["fox crawl 9 20", "fox run 5 15", "fox lie", "fox pebble 4 20", "dice fuse 3 / fox plant 2"]
)
def test_the_sentries_learn_nothing_of_what_an_unseen_commando_does(moves):
    one, other = (
        foggy(SCREEN, commando(x, 20, gear=gear), guard(45, 20, patrol="go 45 10; back"))
        for x, gear in ((12, []), (10, ["sapper", "camouflage"]))
    )
    other.do(moves)
    alike(SENTRIES, one, other, "end / end / end")


def test_nobody_learns_the_fuse_before_the_bomb_goes_off():
    for side in Side:
        one, other = (foggy(commando(26, 20, gear=["sapper"]), guard(), dice=f"dice fuse {n}") for n in (1, 3))
        alike(side, one, other, "fox plant 3 / end / end / end")


def test_a_commando_in_sight_does_not_show_where_he_is_going():
    pieces = (wall((25, 21), (25, 30)), commando(26, 20), guard(alarm=4))
    scene = foggy(*pieces).do("fox walk 26 23.5")
    assert told(scene, COMMANDOS, SetOff) and not told(scene, SENTRIES, SetOff)
    assert "fox" not in scene.game.view(SENTRIES).figures


def test_a_body_does_not_show_how_wary_its_group_is():
    pieces = (SCREEN, FOX, guard(30, 20, alarm=3))
    scene = foggy(*pieces)
    scene.hans.at, scene.hans.condition = scene.fox.at._replace(y=25.0), Condition(0, Health.OUT)
    assert scene.do("fox lie").game.view(COMMANDOS).groups["gate"].alarm == 0


def test_an_unseen_trap_interrupts_a_move_and_does_not_refuse_it():
    scene = foggy(commando(10, 20, stats={"i": 1}), entry("[defence]", traps=[(15, 20)]), dice=f"dice trap 6 / {KILL}")
    assert scene.game.view(COMMANDOS).site.traps == ()
    assert told(scene.do("fox run 17 20"), COMMANDOS, TrapSprung) and scene.fox.at.x < 14


def test_a_trap_spotted_in_passing_is_remembered():
    scene = foggy(FOX, entry("[defence]", traps=[(14, 22.5)])).do("fox run 18 20")
    assert len(scene.game.view(COMMANDOS).site.traps) == 1 and not scene.game.can_undo


def test_a_door_that_he_has_opened_and_left_behind_is_remembered_open():
    pieces = (SCREEN, piece("door", (15, 19), (15, 21)), wall((17, 15), (17, 21)), commando(14, 20))
    scene = foggy(*pieces).do("fox run 18 19.5")
    assert scene.game.view(COMMANDOS).site.opened == scene.table.site.opened != frozenset()


def test_the_sentries_know_of_a_door_that_they_have_shut_behind_them():
    scene = foggy(SCREEN, piece("door", (15, 19), (15, 21)), guard(14, 20, patrol="go 30 20"), commando(2, 2)).rounds(2)
    assert len(told(scene, SENTRIES, DoorHandled)) == 2 and not scene.game.view(SENTRIES).site.opened


def test_a_rope_taken_down_out_of_sight_is_still_believed_in():
    pieces = (piece("building", (14, 15), (20, 25)), wall((9, 5), (9, 21)), commando(10, 20, gear=["grapnel"]))
    scene = foggy(*pieces, dice="dice shoot always 6").do("fox grapnel 14 18 / end / end")
    ropes = scene.do("fox run 8 19").table.site.ropes
    scene.table.change_site(ropes=())
    assert scene.rounds().game.view(COMMANDOS).site.ropes == ropes != ()


def ambush():
    """Fox hides at the edge of a wood. Hans, in Alerte, stands by a wall and has not found him."""
    pieces = (piece("wood", (23.5, 15), (30, 25)), wall((19.4, 15), (19.4, 25)), commando(24, 20))
    scene = foggy(*pieces, guard(alarm=4, stats={"i": 1}), start=False)
    scene.fox.hidden = True
    assert "fox" not in scene.do("ready / ready / end").game.view(SENTRIES).figures
    return scene


def test_a_sentry_sent_to_where_a_commando_hides_stops_short_and_finds_him():
    scene = ambush().do("hans run 24 20")
    assert 22 < scene.hans.at.x < 23.2 and "fox" in scene.game.view(SENTRIES).figures and not scene.game.can_undo


def test_an_order_that_someone_unseen_makes_illegal_is_thwarted_and_not_refused():
    scene = ambush().do("hans hide")
    assert told(scene, SENTRIES, Thwarted) and not scene.hans.hidden and not scene.game.can_undo


def test_one_seen_to_leave_is_not_remembered_as_standing_at_the_exit():
    pieces = (commando(26, 20), commando(50, 5, "owl"), wall((45, 0), (45, 40)), guard(alarm=4))
    scene = foggy(*pieces, zone("out", (25, 19), (28, 22), kind="exit")).do("fox leave")
    assert scene.game.view(SENTRIES).sightings == ()


def test_the_end_of_a_round_can_be_foreseen_when_an_objective_names_someone_unseen():
    scene = foggy(SCREEN, FOX, corpse(5, 5), guard(30, 20), objective("near", target="fox", side="antagonist")).do(
        "end"
    )
    assert not any(isinstance(e, GameEnded) for e in foresee(scene.game.view(SENTRIES), End()).events)


@pytest.mark.parametrize("seed", [2, 3, 22])
def test_in_random_games_secrets_change_nothing(seed):
    checks.secrets_change_nothing(seed)


@pytest.mark.parametrize("seed", [2, 3])
def test_in_random_games_all_that_a_side_knows_can_be_shown(seed):
    checks.everything_can_be_shown(seed)


def test_a_sentry_is_not_refused_a_place_because_an_unseen_commando_is_there():
    scene = foggy(FOX, guard(), start=False).do("place hans 10 20")
    assert scene.hans.at.xy == (10, 20)


@pytest.mark.parametrize("seed", range(4))
def test_comparing_few_pieces_at_an_alarm_shows_each_side_the_same_figures_at_each_event(seed, monkeypatch):
    def shown():
        game = Mission(evolve(scenario, rules=evolve(scenario.rules, fog=True)), seed)
        for order in Player(game, seed).orders(3):
            with suppress(Refusal):
                game.apply(order)
        changes = (
            [each for each in event.changes if each.path[0] != "groups"] for side in Side for event in game.log(side)
        )
        return list(filter(None, changes))

    scenario = read_scenario(random_mission(seed))
    quickly = shown()
    for kind in events_in("commandos.games.mission").values():
        monkeypatch.setattr(kind, "IS_LOCAL", False)
    assert quickly == shown() != []
