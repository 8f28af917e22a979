"""The bounds of a result, and what a pairing gives up when it cannot have everything."""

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
