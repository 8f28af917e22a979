"""How the sentries' bot searches, and cuts off the way out."""

import pytest

from commandos.bots.mission.occupancy import Occupancy
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.view import Clue, Vantage, sandbox
from commandos.geometry.plane import Point
from tests.bots.games import turn
from tests.bots.test_sentries import alarmed
from tests.games.mission.scenes import commando, entry, group, guard, objective, sentry, wall, zone

SMALL = {"size": (40, 24)}
SCREEN = wall((20, 0), (20, 24), height=9)


def occupancy(*pieces, rounds=0, vantages=(), goals=()):
    """A commando was heard at 30 12, so many rounds ago."""
    scene = alarmed(SCREEN, guard(5, 12, alarm=4), commando(39, 1), *pieces, **SMALL)
    return Occupancy(sandbox(scene.game.bot_view(Side.ANTAGONIST)), Clue(Point(30, 12), 1 - rounds), vantages, goals)


def share(found, where):
    return float(found.chance[where(*found.chart.xy.T)].sum())


def test_where_he_may_be_spreads_at_his_pace_and_not_through_walls():
    def far_off(x, y):
        return abs(y - 12) > 4.1

    fresh, older = occupancy(), occupancy(rounds=2)
    assert (share(fresh, far_off) < 0.01, share(older, far_off) > 0.1) == (True, True)
    assert share(older, lambda x, y: x < 20) < 0.01


def test_he_is_likelier_to_have_gone_towards_his_goal():
    assert share(occupancy(rounds=1, goals=[Point(30, 23)]), lambda x, y: y > 12) > 0.9


def test_what_a_sentry_has_seen_since_is_cleared():
    def north(x, y):
        return y < 12

    divide = wall((20, 11), (31, 11), height=9) + wall((33, 11), (40, 11), height=9)
    looked = [Vantage("hans", Point(22, 20), 0)]
    assert (
        share(occupancy(divide, rounds=1), north)
        < 0.5
        < 0.8
        < share(occupancy(divide, rounds=1, vantages=looked), north)
    )


def test_searchers_share_out_the_likeliest_places():
    found, hans = occupancy(rounds=2), alarmed(guard(alarm=4), commando(39, 1), **SMALL).hans
    first, second = found.claim(hans), found.claim(hans)
    assert (first.within(3, Point(30, 12)), first.within(4, second)) == (True, False)


def test_it_is_told_where_its_men_stood_as_each_round_ended():
    scene = alarmed(SCREEN, guard(5, 12, alarm=4), commando(39, 1), **SMALL)
    scene.do("hans walk 8 12 / end / end / hans walk 8 15 / end / end")
    assert scene.game.bot_view(Side.ANTAGONIST).vantages[:2] == (
        Vantage("hans", Point(8, 15), 2),
        Vantage("hans", Point(8, 12), 1),
    )


def theft(script, taken):
    """The way out is to the north-west, and Fox is in plain sight to the east."""
    band = group(sentry(12, 12), sentry(14, 12, name="otto"), alarm=4, patrol=script)
    prize = entry("[[item]]", id="plans", at=(36, 12)) + objective("steal", target="plans")
    scene = alarmed(band, prize, zone("out", (0, 0), (4, 4), kind="exit"), commando(36.5, 12), **SMALL)
    scene.do("end", "fox take plans" * taken, "end")
    turn(scene.game)
    return scene.hans.at.x < 12, scene.otto.at.x < 14


@pytest.mark.parametrize(
    ("script", "taken", "go_west"),
    [
        ("", False, (False, False)),
        ("", True, (True, False)),
        ("on alerte: hunt", True, (False, False)),
        ("on alerte: guard 3 20", False, (True, True)),
    ],
)
def test_the_nearest_man_cuts_off_the_exit_once_the_prize_is_gone_unless_he_has_other_orders(script, taken, go_west):
    assert theft(script, taken) == go_west
