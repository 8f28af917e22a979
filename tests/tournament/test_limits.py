"""The bounds of a result, and what a pairing gives up when it cannot have everything."""

from itertools import combinations

import pytest

from commandos.engine.errors import Refusal
from commandos.games.match.scenario import Aim, Side
from commandos.games.match.scoring import Facts
from commandos.tournament import pairing, results
from commandos.tournament.standings import standings
from tests.tournament.test_organiser import by_hand, entered


@pytest.mark.parametrize(
    ("pattern", "least", "most"),
    [
        ("lost {} of 500", 0, 500),
        ("lost 0 of {}", 1, 500),
        ("lost 1 of 9 points {}", 0, 10_000),
        ("lost 1 of 9 score {}", 0, 10_000),
        ("lost 1 of 9 across {}", 0, 500),
    ],
)
def test_the_bounds_of_each_number_in_a_result(pattern, least, most):
    for number in (least, most):
        results.read_facts(pattern.format(number))
    for number in (least - 1, most + 1):
        with pytest.raises(Refusal, match=f"{least} to {most}"):
            results.read_facts(pattern.format(number))


@pytest.mark.parametrize(
    ("aim", "key", "most"),
    [(Aim.WARGS, "feats", 200), (Aim.GENERAL, "feats", 50), (Aim.HOBBITS, "feats", 2), (Aim.PITCHED, "across", 15)],
)
def test_the_most_that_can_have_happened(aim, key, most):
    enemy = Facts(20, 5, 50)
    results.check(aim, ("A", "B"), (Facts(20, 5, **{key: most}), enemy))
    with pytest.raises(Refusal):
        results.check(aim, ("A", "B"), (Facts(20, 5, **{key: most + 1}), enemy))


def test_once_everyone_has_met_the_best_meet_again():
    tournament = by_hand(
        [("A", "B", 2, 0), ("C", "D", 2, 0)], [("A", "C", 2, 0), ("B", "D", 2, 0)], [("A", "D", 2, 0), ("B", "C", 2, 0)]
    )
    assert {frozenset(game.names) for game in pairing.next_round(tournament).games} == {
        frozenset("AB"),
        frozenset("CD"),
    }


@pytest.mark.parametrize("count", [8, 20])
def test_the_lot_never_outweighs_the_sides(count):
    tournament = entered(count, side=[Side.GOOD, Side.EVIL])
    sides = {each.name: each.side for each in tournament.players}
    assert {(sides[game.good], sides[game.evil]) for game in pairing.next_round(tournament).games} == {
        (Side.GOOD, Side.EVIL)
    }


def test_two_who_are_level_and_have_not_met_are_parted_by_the_lot():
    tournament = entered(2)
    ranked = [each.player.name for each in standings(tournament)]
    assert ranked == sorted(ranked, key=tournament.lot, reverse=True)


TRIANGLES, RUNGS = {(0, 1), (0, 2), (1, 2), (3, 4), (3, 5), (4, 5)}, {(0, 3), (1, 4), (2, 5)}


@pytest.mark.parametrize(
    ("others", "rounds_after", "takes_the_rungs"),
    [
        (TRIANGLES, 0, True),
        (TRIANGLES, 1, False),
        (TRIANGLES | {(0, 4)}, 1, True),  # which leaves one round, but not two
        (TRIANGLES | {(0, 4)}, 2, False),
        (TRIANGLES - {(0, 1)}, 9, False),  # there are new pairs enough for only one
    ],
)
def test_a_pairing_leaves_new_pairs_for_two_later_rounds_if_it_can(others, rounds_after, takes_the_rungs):
    """The rungs are the cheapest pairs, but two triangles alone make no round."""
    costs = (
        dict.fromkeys(combinations(range(6), 2), pairing._AGAIN) | dict.fromkeys(others, 1) | dict.fromkeys(RUNGS, 0)
    )
    assert (set(pairing._cheapest(costs, 6, rounds_after)) == RUNGS) is takes_the_rungs
