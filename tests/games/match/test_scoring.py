"""Results, secondaries, and the chances that the rules give."""

from fractions import Fraction

import pytest

from commandos.games.match.rules import courage, duels, wounds
from commandos.games.match.scenario import Aim, Secondaries
from commandos.games.match.scoring import Facts, scenario_points, score


def points(aim, own, enemy, *more):
    return score(aim, own, enemy, *more).points, score(aim, enemy, own, *more).points


@pytest.mark.parametrize(
    ("ours", "theirs", "edge", "chance"),
    [(1, 1, 1, "7/12"), (2, 1, 1, "161/216"), (2, 2, 1, "791/1296"), (3, 2, 1, "5593/7776"), (2, 1, 0, "143/216")],
)
def test_the_chance_of_a_duel(ours, theirs, edge, chance):
    assert duels.odds([0] * ours, [0] * theirs, edge) == Fraction(chance)
    assert duels.odds([0] * theirs, [0] * ours, -edge) == 1 - Fraction(chance)


def test_a_two_handed_weapon_never_rolls_a_six():
    assert duels.odds([-1], [0], -1) == Fraction(10, 36)


def test_courage_passes():
    assert [36 * courage.chance(each) for each in (2, 3, 4)] == [15, 21, 26]


def test_the_wound_table():
    assert [wounds.chance(3, each) for each in (4, 6, 8)] == [Fraction(1, 3), Fraction(1, 6), Fraction(1, 12)]
    expected = [(3,), (3,), (4,), (4,), (5,), (5,), (6,), (6,), (6, 4), (6, 5), (6, 6), (), ()]
    assert [wounds.needs(4, 4 + lead) for lead in range(-3, 10)] == expected


def test_an_army_of_25_is_broken_at_13_and_quartered_at_19():
    states = {lost: (Facts(25, lost).broken, Facts(25, lost).quartered) for lost in (12, 13, 18, 19)}
    assert states == {12: (False, False), 13: (True, False), 18: (True, False), 19: (True, True)}
    assert Facts(24, 12).broken and Facts(24, 18).quartered


@pytest.mark.parametrize("aim", [Aim.WARGS, Aim.GENERAL])
@pytest.mark.parametrize(
    ("one", "other", "scored"), [(6, 3, (10, 0)), (5, 3, (7, 3)), (1, 0, (10, 0)), (0, 0, (4, 4)), (3, 3, (4, 4))]
)
def test_double_the_score_is_a_major_win(aim, one, other, scored):
    assert points(aim, Facts(20, feats=one), Facts(20, feats=other)) == scored


def test_both_sides_may_score_for_breaking_the_other_but_only_in_the_warg_hunt():
    one, other = Facts(20, 10, feats=2), Facts(20, 15)
    assert (scenario_points(Aim.WARGS, one, other), scenario_points(Aim.WARGS, other, one)) == (10, 8)
    assert scenario_points(Aim.GENERAL, one, other) == 2


@pytest.mark.parametrize(("one", "other", "scored"), [(2, 0, (10, 0)), (1, 0, (7, 3)), (1, 1, (4, 4)), (0, 0, (4, 4))])
def test_hobbits_held(one, other, scored):
    assert points(Aim.HOBBITS, Facts(20, feats=one), Facts(20, feats=other)) == scored


@pytest.mark.parametrize(
    ("one", "other", "scored"), [(9, 15, (10, 0)), (10, 15, (7, 3)), (15, 15, (4, 4)), (0, 14, (4, 4))]
)
def test_a_pitched_battle_is_won_by_quartering(one, other, scored):
    assert points(Aim.PITCHED, Facts(20, one), Facts(20, other)) == scored


def test_the_best_scores_are_15_and_17():
    victor, victim = Facts(20, feats=2, across=15), Facts(20, 20, general_lost=True)
    assert {points(aim, victor, victim) for aim in Aim} == {(15, 0)}
    assert points(Aim.PITCHED, victor, victim, Secondaries.ADD) == (17, 0)


def test_a_loser_scores_secondaries_too():
    assert points(Aim.HOBBITS, Facts(20, 15, general_lost=True, feats=2), Facts(20)) == (10, 5)


def test_8_of_10_survivors_must_be_across_and_at_least_one():
    assert [points(Aim.PITCHED, Facts(12, 2, across=n), Facts(12))[0] for n in (7, 8)] == [4, 6]
    assert points(Aim.PITCHED, Facts(4, 4), Facts(4, 4)) == (4, 4)


def test_conceding_is_a_major_loss():
    assert points(Aim.WARGS, Facts(20, feats=9, conceded=True), Facts(20)) == (0, 10)
    assert points(Aim.WARGS, Facts(20, conceded=True), Facts(20, conceded=True)) == (0, 0)
