"""The commandos' bot, on tables that each leave it one good idea."""

import numpy as np
import pytest
from attrs import evolve

from commandos.bots.mission.commando import CommandoBot
from commandos.bots.mission.manner import CHARGING, LEVELS
from commandos.bots.mission.planning.grid import chart_of
from commandos.bots.mission.planning.meddling import UNDISTURBED
from commandos.bots.mission.planning.vistas import NEAR, vista
from commandos.bots.mission.task_assignment import Task, TaskKind
from commandos.bots.mission.task_plan import TaskPlanner
from commandos.games.mission.rules.bombs import CaughtInBlast
from commandos.games.mission.rules.charges import Charged, NoticeRolled
from commandos.games.mission.rules.traps import TrapReached
from commandos.games.mission.scenario.schema import Level, Side
from commandos.games.mission.state import Captain
from commandos.geometry.map_shapes import Breach, build_map_shapes
from commandos.geometry.plane import Point
from commandos.geometry.terrain import lay_out
from tests.bots.games import KILLER, QUIET_KILL, STEALTH, played, turn, verbs, won_unnoticed
from tests.games.mission.scenes import (
    Scene,
    commando,
    corpse,
    entry,
    group,
    guard,
    objective,
    options,
    piece,
    sentry,
    wall,
    zone,
)

FAR_END = zone("end", (27, 0), (30, 16)) + objective("reach", zone="end")
EXIT = zone("out", (0, 0), (3, 16), kind="exit")
# An open lane 2 wide, with no wall to hide against.
LANE = piece("chasm", (6, 0), (26, 7)) + piece("chasm", (6, 9), (26, 16))


def test_it_crawls_where_only_a_standing_man_is_seen():
    scene = played(
        LANE, commando(2, 8), guard(16, 23, "north"), guard(16, 17.5, "north", name="otto"), FAR_END, size=(30, 24)
    )
    assert (won_unnoticed(scene), "crawl" in verbs(scene)) == (True, True)


def test_it_waits_for_a_sentry_to_look_away():
    watch = guard(16, 14, "north", patrol="wait 7; face south")
    scene = played(
        piece("chasm", (6, 0), (26, 7)),
        piece("chasm", (6, 9), (26, 13)),
        wall((15, 13), (15, 16)),
        wall((17, 13), (17, 16), height=9),
        piece("chasm", (6, 13), (14.9, 16)),
        commando(2, 8),
        watch,
        FAR_END,
    )
    assert (won_unnoticed(scene), scene.table.clock.round > 8) == (True, True)


def test_the_bot_that_charges_is_seen_there():
    scene = Scene(LANE, commando(6, 8), guard(16, 8, "west"), FAR_END, size=(30, 16))
    assert turn(scene.game, CommandoBot(CHARGING))[0].startswith("fox run")


def test_it_swims_as_far_as_the_current_carries_it():
    river = piece("water", (0, 0), (26, 16), deep=True, current="east")
    scene = Scene(river, commando(2, 8, gear=["swimmer"]), FAR_END, size=(30, 16), rounds=9)
    turn(scene.game, CommandoBot())
    assert scene.table.figures["fox"].at.x > 7


def test_it_kills_from_behind_a_sentry_who_bars_the_way():
    scene = played(STEALTH, LANE, commando(2, 8, **KILLER), guard(14, 8, "east"), FAR_END, dice=QUIET_KILL)
    assert (won_unnoticed(scene), scene.hans.is_corpse) == (True, True)


def test_it_spares_him_where_a_kill_would_lose():
    lost = entry("[[defeat]]", kind="kills")
    scene = played(
        STEALTH, LANE, commando(2, 8, **KILLER), guard(14, 8, "east"), FAR_END, lost, dice="dice hit always 1"
    )
    assert not [order for order in scene.events(Charged) if order.figure == "fox"]


def test_a_friend_throws_a_pebble_to_turn_a_sentrys_back():
    pieces = (commando(10.5, 8, prone=True, **KILLER), commando(11, 9.2, name="pie", prone=True), guard(14, 8, "west"))
    cover = piece("low_wall", (12, 0), (12, 16))
    dice = f"{QUIET_KILL} / dice shoot always 6 / dice pebble always 3"
    scene = played(STEALTH, cover, *pieces, objective("assassinate", target="hans"), dice=dice, rounds=1)
    assert ("pebble" in verbs(scene), scene.events(NoticeRolled) != [], scene.game.winner) == (
        True,
        True,
        Side.PROTAGONIST,
    )


def test_it_drags_a_body_out_of_a_patrols_way():
    round_ = guard(29, 3, "west", patrol="wait 3; go 22 3; back")
    hideout = zone("den", (0, 13), (4, 16)) + objective("reach", zone="den") + objective("round", count=12)
    scene = played(commando(14, 3), corpse(14.7, 3), wall((12, 4.5), (20, 4.5)), round_, hideout)
    assert (won_unnoticed(scene), {"drag", "drop"} <= verbs(scene)) == (True, True)


def test_a_spy_takes_a_uniform_and_walks_past():
    spy = commando(2, 8, stats={"ld": 9}, gear=["spy"])
    watch = guard(16, 13, "north") + guard(16, 3, "south", name="otto")
    scene = played(
        LANE.replace("[6, 0], [26, 7]", "[6, 4], [26, 7]").replace("[26, 16]", "[26, 12]"),
        wall((6, 0), (6, 4), height=9),
        wall((6, 12), (6, 16), height=9),
        spy,
        corpse(3, 8),
        watch,
        FAR_END,
        dice="dice disguise always 1",
    )
    assert (won_unnoticed(scene), "disguise" in verbs(scene)) == (True, True)


@pytest.mark.parametrize(
    ("obstacle", "gear", "verb"),
    [
        (wall((15, 0), (15, 16), height=9) + piece("door", (15, 7), (15, 9), locked=True), ["lockpicks"], "force"),
        (wall((15, 0), (15, 16), height=9) + piece("window", (15, 7), (15, 9)), [], "force"),
        (wall((15, 0), (15, 16)), [], "climb"),
        (wall((15, 0), (15, 16), height=6), ["grapnel"], "grapnel"),
        (piece("water", (12, 0), (18, 16), deep=True) + guard(19, 15, "northwest"), ["swimmer"], "dive"),
        (piece("water", (12, 0), (17, 16)), [], "walk"),
        (
            piece("building", (8, 0), (14, 16), height=5)
            + piece("building", (16, 0), (22, 16), height=5)
            + piece("ladder", (7.3, 8), (8.6, 8))
            + piece("ladder", (22.7, 8), (21.4, 8)),
            [],
            "jump",
        ),
    ],
)
def test_it_gets_past_each_obstacle_with_what_it_has(obstacle, gear, verb):
    lucky = "dice climb always 1 / dice jump always 1 / dice shoot always 6"
    scene = played(commando(2, 8, gear=gear), obstacle, FAR_END, dice=lucky)
    assert (won_unnoticed(scene), verb in verbs(scene)) == (True, True)


def test_a_marksman_shoots_a_man_whom_nobody_can_reach():
    perch = piece("tower", (20, 6), (24, 10), height=9) + guard(22, 8, "east", on="roof")
    archer = commando(2, 8, profile="elf", weapons=["bow"], gear=["marksman"])
    dice = "dice shoot always 6 / dice wound always 5 / dice injury always 6"
    assert played(archer, perch, objective("assassinate", target="hans"), dice=dice).game.winner is Side.PROTAGONIST


def captive(kind, profile="human"):
    return entry("[[captive]]", id="earl", profile=profile, at=(14, 8), kind=kind) + objective("rescue", target="earl")


@pytest.mark.parametrize(
    "aim",
    [
        guard(14, 8) + objective("assassinate", target="hans") + objective("leave"),
        guard(14, 8) + guard(20, 14, name="otto") + objective("kill_all"),
        guard(14, 8) + objective("kills"),
        guard(14, 8) + objective("alarm"),
        piece("building", (14, 6), (18, 10), id="store") + objective("demolish", target="store") + objective("leave"),
        entry("[[item]]", id="plans", at=(14, 8)) + objective("steal", target="plans"),
        entry("[[item]]", id="plans", at=(14, 8))
        + zone("den", (20, 0), (24, 4))
        + objective("steal", target="plans", zone="den"),
        captive("held"),
        captive("drugged"),
        captive("drugged", "orc") + objective("leave"),
        captive("bound") + guard(16, 8),
        zone("den", (20, 0), (24, 4)) + objective("reach", zone="den", count=2),
        corpse(14, 8) + objective("near", target="body"),
        objective("leave"),
        zone("den", (20, 0), (24, 4)) + objective("any", of=[{"kind": "reach", "zone": "den"}, {"kind": "losses"}]),
        objective("all", of=[{"kind": "leave"}, {"kind": "not", "of": [{"kind": "losses"}]}]),
    ],
)
def test_it_meets_every_kind_of_objective(aim):
    squad = commando(6, 8, **KILLER) + commando(6, 10, name="meche", gear=["sapper"])
    assert (
        played(STEALTH, squad, EXIT, aim, dice=f"{QUIET_KILL} / dice injury always 6").game.winner is Side.PROTAGONIST
    )


def test_it_sets_its_bomb_and_is_clear_of_the_blast():
    store = piece("building", (14, 6), (18, 10), id="store") + objective("demolish", target="store")
    scene = played(commando(10, 8, gear=["sapper"]), store, dice="dice blast always 6 / dice fuse always 1")
    assert (scene.game.winner, scene.events(CaughtInBlast)) == (Side.PROTAGONIST, [])


def test_it_keeps_off_traps_that_it_can_see():
    scene = played(commando(2, 8), entry("[defence]", traps=[(10, 8), (16, 7), (22, 9)]), FAR_END)
    assert (scene.game.winner, scene.events(TrapReached)) == (Side.PROTAGONIST, [])


def test_it_holds_back_a_frenzied_friend_until_the_alarm():
    pair = commando(4, 8, profile="savage_orc", name="krag") + commando(4.9, 8)
    assert turn(Scene(pair, guard(28, 8), FAR_END, size=(30, 16)).game)[0] == "yes"
    assert turn(Scene(pair, guard(28, 8, alarm=4), FAR_END, size=(30, 16)).game)[0] == "no"


def test_under_fog_what_it_cannot_see_changes_nothing():
    def orders(secret):
        pieces = (options("fog"), wall((20, 0), (20, 14), height=9), commando(4, 8), guard(12, 2, "north"), FAR_END)
        return turn(Scene(*pieces, secret, size=(30, 16)).game)

    lurking = guard(22, 6, "west", name="otto", patrol="go 22 12; back") + entry("[defence]", traps=[(24, 15)])
    assert orders(lurking) == orders(guard(28, 2, name="otto")) != ["end"]


def test_under_fog_it_looks_for_its_man():
    hidden = wall((16, 0), (16, 12), height=9) + group(sentry(22, 4))
    scene = played(
        options("fog", "free_order", "lethal_sneak"),
        commando(2, 8, **KILLER),
        hidden,
        objective("assassinate", target="hans"),
        dice=QUIET_KILL,
        rounds=24,
    )
    assert scene.hans.is_corpse


@pytest.mark.parametrize("x", [10.8, 10.9, 11])
def test_one_who_stands_just_short_of_his_goal_takes_the_last_step(x):
    goal = zone("end", (11.03, 0), (14, 16)) + objective("reach", zone="end")
    scene = played(commando(x, 7.5), guard(28, 2, "east"), goal, rounds=2)
    assert scene.game.winner is Side.PROTAGONIST


def test_the_planner_forgets_one_table_for_another_but_not_for_a_breach():
    size, here, there = (
        Point(30, 16),
        *(Scene(wall((x, 0), (x, 9)), commando(2, 8)).table.ground.pieces for x in (9, 12)),
    )
    chart = chart_of(build_map_shapes(size, here), 0.5)
    seen = vista(chart, frozenset(), eye := Point(3, 3))
    chart_of(build_map_shapes(size, here, (Breach(0, Point(9, 4), 3.0),)), 0.5)
    assert vista(chart, frozenset(), eye) is seen
    chart_of(build_map_shapes(size, there), 0.5)
    assert vista(chart, frozenset(), eye) is not seen


def test_it_hides_on_the_side_of_a_hedge_that_conceals_it():
    hedge, banks = (
        piece("low_wall", (6, 8), (26, 8)),
        piece("chasm", (6, 0), (26, 6.6)) + piece("chasm", (6, 9.4), (26, 12)),
    )
    scene = played(
        hedge, banks, piece("chasm", (6, 13.5), (26, 16)), commando(2, 9), guard(16, 12.7, "north"), FAR_END, rounds=9
    )
    assert (won_unnoticed(scene), "hide" in verbs(scene)) == (True, True)


def test_it_takes_an_item_from_under_a_sentry():
    prize = entry("[[item]]", id="ledger", at=(16, 8)) + objective("steal", target="ledger")
    scene = played(commando(2, 8), guard(16, 8), prize, entry("[[defeat]]", kind="kills"))
    assert won_unnoticed(scene)


def test_it_holds_its_blows_where_a_player_had_said_to_strike():
    scene = Scene(commando(2, 8), guard(16, 8), FAR_END, entry("[[defeat]]", kind="kills"), size=(30, 16))
    assert "fox spare" in turn(scene.do("fox strike").game)


def test_a_door_hides_from_the_planner_just_what_it_hides_from_the_rules():
    scene = Scene(wall((12, 0), (12, 16)), piece("door", (12, 7), (12, 9)), commando(2, 8), size=(30, 16))
    chart, eye = chart_of(scene.table.ground, 0.4), Point(8.13, 8.21)
    for opened in (frozenset(), frozenset({1})):
        terrain = lay_out(scene.table.ground, opened)
        by_the_rules = [eye.within(NEAR, spot) and terrain.in_sight(eye, spot) for spot in chart.spots]
        assert np.isfinite(vista(chart, opened, eye).standing).tolist() == by_the_rules


def test_a_recruit_forgets_at_times_that_a_patrol_will_move_and_the_ghost_never_does():
    def is_caught(level, taste):
        scene = Scene(
            commando(20, 14.5),
            guard(20, 1, "south", patrol="go 20 28"),
            zone("end", (18, 13), (22, 16)),
            objective("reach", zone="end"),
            size=(40, 30),
            rounds=9,
        )
        turn(scene.game, CommandoBot(evolve(LEVELS[level], taste=taste)))
        return scene.table.groups["gate"].alert

    assert 0 < sum(is_caught(Level.RECRUIT, taste) for taste in range(8)) < 8
    assert not any(is_caught(Level.GHOST, taste) for taste in range(3))


@pytest.mark.parametrize(
    ("level", "held", "minds"), [(Level.GHOST, 1, True), (Level.GHOST, 0, False), (Level.VETERAN, 1, False)]
)
def test_the_ghost_minds_a_corner_behind_a_sentry_whom_the_captain_could_turn_round(level, held, minds):
    alley = wall((30, 19), (12, 19), (12, 21), (30, 21))
    table = Scene(options("captain"), alley, guard(20, 20), commando(16, 20), rounds=9).table
    table.state.captain, mind = Captain(held), TaskPlanner(table, LEVELS[level])
    fox, lurking = table.figures["fox"], [Task(TaskKind.LURK)]
    wary, plain = (plan(fox, lurking, UNDISTURBED, True).staying(fox.at) for plan in (mind.wary_plan, mind.plan))
    assert (wary > plain + 5) == minds


def test_the_planner_knows_how_far_a_large_target_on_a_mans_base_is_seen():
    table = Scene(guard(5, 20), commando(40, 20, traits=["large_target"]), rounds=9).table
    mind, fox = TaskPlanner(table, LEVELS[Level.VETERAN]), table.figures["fox"]
    ways = mind.ways(fox)
    seen = mind.outlook.dangers(ways, fox)[0].seen
    assert [bool(seen[ways.chart.nearest(Point(x, 20))]) for x in (23, 27)] == [True, False]
