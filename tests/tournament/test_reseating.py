"""Swaps by hand, and rounds that are mended."""

import random
from copy import deepcopy

import pytest

from commandos.engine.errors import Refusal
from commandos.games.match.scenario import Aim, Side
from commandos.games.match.scoring import Facts
from commandos.tournament import organiser, reseating
from commandos.tournament.records import Game, Player, Round
from tests.tournament.test_organiser import by_hand, entered, play_round


def second_round(*pairs, bye="", names="ABCDEFG"):
    """In the first, A met B, C met D and E met F, and G had the bye."""
    tournament = by_hand([(*pair, 1, 0) for pair in ("AB", "CD", "EF")], names=names)
    tournament.rounds[0].bye = "G" * ("G" in names)
    tournament.rounds.append(Round(Aim.GENERAL, [Game(n, *pair) for n, pair in enumerate(pairs, 1)], bye))
    return tournament


def seats(done):
    return {game.table: game.good + game.evil for game in done.games}, done.bye


def leave(tournament, *names):
    for name in names:
        organiser.drop(tournament, organiser.player(tournament, name))


@pytest.mark.parametrize(
    ("one", "other", "tables", "bye", "repeats"),
    [
        ("a", "e", {1: "EC", 2: "BA", 3: "DG"}, "F", ["Rematch: B and A met in round 1."]),
        ("C", "F", {1: "AF", 2: "BE", 3: "DG"}, "C", []),
        ("F", "G", {1: "AC", 2: "BE", 3: "DF"}, "G", ["Second bye: G had one in round 1."]),
        ("A", "C", {1: "CA", 2: "BE", 3: "DG"}, "F", []),
    ],
)
def test_a_swap_exchanges_two_places_and_warns_of_a_repeat(one, other, tables, bye, repeats):
    done = reseating.swap(second_round("AC", "BE", "DG", bye="F"), one, other)
    assert (seats(done), done.repeats, done.losses) == ((tables, bye), repeats, [])


def test_a_swapped_player_takes_the_side_of_his_army():
    tournament = second_round("AC", "BE", "DG", bye="F")
    organiser.player(tournament, "E").side = Side.EVIL
    assert seats(reseating.swap(tournament, "A", "E"))[0][1] == "CE"


def test_a_swap_names_what_it_would_clear_and_changes_nothing_by_itself():
    tournament = second_round("AC", "BE", "DG", bye="F")
    first, second, _third = tournament.rounds[1].games
    first.result, second.board = (Facts(9), Facts(9)), {"orders": []}
    before = deepcopy(tournament)
    assert reseating.swap(tournament, "A", "B").losses == [
        "This clears the result of table 1: 4 – 4.",
        "This clears the game in play at table 2.",
    ]
    assert tournament == before


@pytest.mark.parametrize(("other", "why"), [("a", "two different"), ("Z", "no place"), ("B", "E has left")])
def test_a_swap_that_makes_no_sense_is_refused(other, why):
    tournament = second_round("AC", "BE", "DG", bye="F", names="ABCDEFGZ")
    leave(tournament, "E")
    with pytest.raises(Refusal, match=why):
        reseating.swap(tournament, "A", other)


@pytest.mark.parametrize(
    ("leavers", "latecomers", "tables", "bye"),
    [
        ("A", "", {1: "CF", 2: "BE", 3: "DG"}, ""),
        ("", "Z", {1: "AC", 2: "BE", 3: "DG", 4: "FZ"}, ""),
        ("ABF", "", {1: "CE", 3: "DG"}, ""),
        ("AF", "", {2: "BE", 3: "DG"}, "C"),
        ("AF", "Z", {1: "CZ", 2: "BE", 3: "DG"}, ""),
        ("AC", "Z", {1: "FZ", 2: "BE", 3: "DG"}, ""),
    ],
)
def test_a_mend_changes_only_the_tables_that_it_must(leavers, latecomers, tables, bye):
    tournament = second_round("AC", "BE", "DG", bye="F", names="ABCDEFG" + latecomers)
    leave(tournament, *leavers)
    found, found_bye = seats(reseating.mend(tournament))
    assert ({table: "".join(sorted(pair)) for table, pair in found.items()}, found_bye) == (tables, bye)


def test_one_more_table_spares_a_rematch_but_never_one_that_has_begun():
    tournament = second_round("AC", "BE", "DG", bye="F")
    leave(tournament, "B")
    assert "Rematch" in reseating.mend(tournament).repeats[0]
    first, _second, third = tournament.rounds[1].games
    first.board = {"orders": []}
    wider = reseating.mend_wider(tournament)
    assert (wider.repeats, wider.games[0] is first, third in wider.games) == ([], True, False)
    third.result = Facts(9), Facts(9)
    assert reseating.mend_wider(tournament) is None


def test_a_game_that_the_leaver_has_played_stands():
    tournament = second_round("AC", "BE", "DG", bye="F")
    tournament.rounds[1].games[0].result = Facts(9), Facts(9, 3, conceded=True)
    leave(tournament, "C")
    with pytest.raises(Refusal, match="needs no mending"):
        reseating.mend(tournament)


@pytest.mark.parametrize("seed", range(20))
def test_after_any_comings_and_goings_everyone_has_one_place(seed):
    chance = random.Random(seed)
    tournament = entered(chance.randint(8, 21), seed, side=[Side.GOOD, Side.EVIL, None])
    for _round in range(seed % 3):
        play_round(tournament, chance)
    organiser.pair(tournament)
    leave(tournament, *(each.name for each in chance.sample(tournament.players, chance.randint(0, 3))))
    tournament.players += [Player(f"Late {n}") for n in range(chance.randint(1, 3))]
    played = tournament.rounds[-1]
    whole = played.pending
    reseating.mend(tournament).apply(tournament)
    assert sorted(played.names) == sorted(each.name for each in tournament.present)
    assert all(each in played.games for each in whole)
    assert len({each.table for each in played.games}) == len(played.pending)
