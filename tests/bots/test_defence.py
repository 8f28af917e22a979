"""The defences that the sentries' bot lays out."""

import pytest

from commandos.bots.mission.mending import keep_routes, mend
from commandos.bots.mission.plan_to_orders import as_seen
from commandos.bots.mission.postings import Postings
from commandos.bots.mission.raids import raid
from commandos.bots.mission.sparring import haul, spar
from commandos.games.mission.rules import duties
from commandos.games.mission.rules.set_up import Reset
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.script import Check, Go, Guard, Hunt, SetDoor, Watch
from commandos.games.mission.sentries.script_notation import read_script
from commandos.geometry.plane import Point
from tests.bots.test_gaps import laid_out
from tests.games.mission.scenes import (
    Scene,
    commando,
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

LIMITS = {"near_objective": 3, "walking_groups": 1, "entry_rounds": 2, "unwatched": [1, 6], "shop": False}


def yard(*more):
    """The plans lie behind a wall with a door, and the north-east corner must be seen."""
    pieces = (
        zone("in", (0, 8), (3, 12), kind="entry"),
        entry("[[item]]", id="plans", at=(30, 12)) + objective("steal", target="plans"),
        entry("[[duty]]", at=(34, 2), every=4),
        wall((25, 6), (25, 11)) + piece("door", (25, 11), (25, 13)) + wall((25, 13), (25, 17)),
        commando(2, 10),
    )
    garrison = (
        group(sentry(20, 18), sentry(19, 18, name="kurt"), patrol="go 30 18; back"),
        guard(28, 2, name="otto"),
        guard(18, 1, "north", name="ulf"),
    )
    return Scene(*pieces, *more, *garrison, start=False, size=(36, 20), rounds=12, limits=LIMITS).game


@pytest.fixture(scope="module")
def defended():
    return laid_out(yard()).table


def test_it_moves_the_groups_and_still_meets_the_duties(defended):
    stock = yard().table.groups
    assert duties.is_met(defended)
    assert all(each.start != stock[each.id].start for each in defended.groups.values())


def test_it_reads_like_a_sergeants(defended):
    scripts = [each.script for each in defended.groups.values()]
    assert {Go, Watch, Check, SetDoor} <= {type(step) for script in scripts for step in script.steps}
    assert {Guard, Hunt} <= {type(script.on_alerte) for script in scripts}
    assert [script.on_attentif for script in scripts if script.routes] == ["inner"]


def test_it_learns_from_raids_where_to_watch():
    view = yard().view(Side.ANTAGONIST)
    postings = Postings(view, 1)
    for _change in range(2):
        spar(view, postings, raids=2)
    before, after = (haul([raid(each, seed) for seed in (1, 2)]) for each in (view, as_seen(view, postings.table)))
    assert (len(postings.orders) in (1, 2), after < before) == (True, True)


def test_a_change_that_does_no_good_is_taken_back():
    postings = Postings(yard().view(Side.ANTAGONIST), 1)
    tried = []
    assert not postings.watch([(Point(2, 10), Point(24, 12))], None, tried.append)
    assert (tried[0].groups != yard().table.groups, postings.table.groups, postings.orders) == (
        True,
        yard().table.groups,
        {},
    )


@pytest.mark.parametrize(
    ("name", "script", "allowed"),
    [
        ("otto", "sweep northeast southeast", True),
        ("otto", "face west", False),  # the duty
        ("gate", "wait 1", False),  # nobody walks
        ("ulf", "face south", True),
        ("ulf", "go 8 8", False),  # the entry
        ("ulf", "go 27 9; face southeast", False),  # no lull at the plans
    ],
)
def test_its_quick_estimate_agrees_with_the_rules(name, script, allowed):
    game = yard()
    postings = Postings(game.view(Side.ANTAGONIST), 1)
    game.apply(game.read(f"patrol {name} {script}"))
    assert (postings.give(postings.table.groups[name], read_script(script)), duties.is_met(game.table)) == (
        allowed,
    ) * 2


def changed(*lines, more=()):
    game = yard(*more)
    for line in lines:
        game.apply(game.read(line))
    return game


def mended(game):
    orders = mend(game.view(Side.ANTAGONIST))
    for order in orders:
        game.apply(order)
    return orders


ALL_WRONG = ("patrol otto face west", "patrol gate wait 1", "place ulf 20 1")
MERGED = ("patrol gate", "group otto gate")


@pytest.mark.parametrize(("lines", "more"), [(ALL_WRONG, ()), (MERGED, ()), (MERGED, [options("fog")])])
def test_a_stuck_player_is_given_a_defence_that_meets_every_line(lines, more):
    game = changed(*lines, more=more)
    assert not duties.is_met(game.table)
    assert duties.is_met(laid_out(game).table)


@pytest.mark.parametrize("lines", [ALL_WRONG, ALL_WRONG[::2], ("place otto 12 18 south", "place ulf 20 1")])
def test_only_the_groups_at_fault_go_back_to_their_stock_posts(lines):
    game, stock = changed(*lines), yard().table
    mended(game)
    table = game.table
    assert (duties.is_met(table), table.figures["ulf"].at.xy) == (True, (20, 1))
    assert [table.groups[name] for name in ("otto", "gate")] == [stock.groups[name] for name in ("otto", "gate")]


def test_the_whole_stock_defence_comes_back_only_when_nothing_less_will_do():
    game = changed(*MERGED)
    assert (mended(game), mended(game)) == ([Reset()], [])
    assert (game.state.figures, game.state.groups) == (yard().state.figures, yard().state.groups)


def test_nothing_is_given_up_for_a_duty_that_the_stock_defence_misses_too():
    assert mended(changed("place ulf 20 1", more=[entry("[[duty]]", at=(1, 19), every=1)])) == []


ROUTES = "patrol ulf face north; route safe: go 14 1; route bad: go 8 8; on attentif: safe"


def test_a_route_at_fault_is_dropped_and_the_others_stay():
    game = changed(ROUTES)
    view = game.view(Side.ANTAGONIST)
    mended(game)
    (order,) = keep_routes(game.view(Side.ANTAGONIST), {"ulf": view.groups["ulf"].script})
    assert (order.script.route_names, order.script.on_attentif) == (["main", "safe"], "safe")


def test_a_group_that_is_posted_afresh_keeps_its_routes_that_pass():
    ulf = (game := laid_out(changed(ROUTES))).table.groups["ulf"]
    assert (ulf.start.xy != (18, 1), duties.is_met(game.table)) == (True, True)
    assert ({"safe", "bad"} & {*ulf.script.route_names}, ulf.script.on_attentif) == ({"safe"}, "safe")
