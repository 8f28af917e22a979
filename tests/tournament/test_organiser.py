"""Entries, pairings, results and standings."""

import random
from collections import Counter
from itertools import combinations

import networkx
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from commandos.engine.errors import BadFile, Refusal
from commandos.engine.i18n import set_language
from commandos.games.match.scenario import Aim, Side
from commandos.games.match.scoring import Facts
from commandos.games.match.state import Status
from commandos.tournament import entries, organiser, pairing, printouts, results
from commandos.tournament.records import Game, Player, Round, Tournament
from commandos.tournament.standings import standings


def entered(count, seed=1, **more):
    return Tournament(
        "Test",
        seed,
        [Player(f"P{n}", **{key: values[n % len(values)] for key, values in more.items()}) for n in range(count)],
    )


def play_round(tournament, chance):
    organiser.pair(tournament)
    for game in (played := tournament.rounds[-1]).games:
        game.result = tuple(
            Facts(20, chance.randint(1, 20), chance.randint(0, 500), feats=chance.randint(0, 1)) for _side in "ab"
        )
    return played


def by_hand(*rounds, names="ABCD"):
    """Each game is Good, Evil, their warg counts, and perhaps the points that each lost."""

    def game(n, good, evil, one, other, lost=0, killed=0):
        return Game(n, good, evil, (Facts(20, 1, lost, feats=one), Facts(20, 1, killed, feats=other)))

    played = [Round(Aim.WARGS, [game(n, *each) for n, each in enumerate(games, 1)]) for games in rounds]
    return Tournament("Test", 1, [Player(name) for name in names], played)


def order(tournament):
    return "".join(each.player.name for each in standings(tournament))


@pytest.mark.parametrize(
    "content",
    [
        "name,club,side\nÉloïse,Lyon,good\nBob,,EVIL\n".encode(),
        "\ufeffTournoi 2026;;\r\n\r\nNOM;Club;Camp\r\nÉloïse;Lyon;Bien\r\n;;\r\n Bob ;-;le Mal\r\n".encode(),
        "Camp;Joueur;Club;Repas\r\nbien;Éloïse;Lyon;oui\r\nmal;Bob;;non\r\n".encode("cp1252"),
        "Player\tClub\tSide\nÉloïse\tLyon\tGood\nBob\t\tEvil".encode("utf-16"),
    ],
)
def test_players_are_read_as_spreadsheets_save_them(content, tmp_path):
    (path := tmp_path / "a.csv").write_bytes(content)
    assert entries.read_players(path).players == [Player("Éloïse", "Lyon", Side.GOOD), Player("Bob", "", Side.EVIL)]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Alice\nBob", "a.csv:1: .*name / nom"),
        ("name\nAlice\nalice", "a.csv:3: .*already entered"),
        ("name;side\nAlice;grey", "a.csv:2: .*not known"),
        ("name;club\n;Lyon", "a.csv:2: A name"),
        ("name\n" + "".join(f"P{n}\n" for n in range(257)), "a.csv:258: .*256"),
    ],
    ids=range(5),
)
def test_a_bad_list_names_its_line(text, fault, tmp_path):
    (path := tmp_path / "a.csv").write_text(text)
    with pytest.raises(BadFile, match=fault):
        entries.read_players(path)


def could_avoid_repeats(tournament, names):
    graph = networkx.Graph(combinations([*names, *[""] * (len(names) % 2)], 2))
    graph.remove_edges_from(
        [*(game.names for game in tournament.games), *((each.bye, "") for each in tournament.rounds)]
    )
    return 2 * len(networkx.max_weight_matching(graph, maxcardinality=True)) >= len(names)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(2, 64), st.integers(0, 999), st.booleans())
@example(2, 0, False)
@example(3, 0, False)
@example(64, 0, True)
def test_no_rematch_or_second_bye_where_one_can_be_avoided(count, seed, comings_and_goings):
    tournament, chance = (
        entered(count, seed, club=["a", "b", ""], side=[Side.GOOD, Side.EVIL, None, Side.EVIL]),
        random.Random(seed),
    )
    for number in range(4):
        names, before = [each.name for each in tournament.present], {frozenset(game.names) for game in tournament.games}
        byes, avoidable = {each.bye for each in tournament.rounds} - {""}, could_avoid_repeats(tournament, names)
        played = play_round(tournament, chance)
        assert sorted([*(name for game in played.games for name in game.names), *filter(None, [played.bye])]) == sorted(
            names
        )
        assert [game.table for game in played.games] == list(range(1, len(names) // 2 + 1))
        assert avoidable == (
            played.bye not in byes and not any(frozenset(game.names) in before for game in played.games)
        )
        if comings_and_goings:
            tournament.players += [Player(f"Late {number} {n}") for n in range(chance.randint(1, 2))]
            organiser.drop(tournament, chance.choice(tournament.present))


@pytest.mark.parametrize(("count", "rounds"), [(9, 12), (14, 12), (33, 5)])
def test_a_round_costs_what_the_plain_matching_does(count, rounds):
    """Twelve rounds leave a small field no choice but rematches."""
    tournament, chance = entered(count, club=list("abc"), side=[Side.GOOD, Side.EVIL, None]), random.Random(count)
    tournament.length = rounds
    for _round in range(rounds):
        costs, graph = pairing._costs(tournament, ranked := standings(tournament)), networkx.Graph()
        graph.add_weighted_edges_from((*pair, cost) for pair, cost in costs.items())
        plain = sum(costs[min(pair), max(pair)] for pair in networkx.min_weight_matching(graph))
        assert pairing.best_matching(tournament, ranked).cost == plain
        assert pairing.next_round(tournament) == pairing.next_round(tournament)
        play_round(tournament, chance)


@pytest.mark.parametrize("count", [5, 6])
def test_an_early_round_never_leaves_the_last_with_only_rematches(count):
    for seed in range(40):
        tournament, chance = entered(count, seed), random.Random(seed)
        byes = [play_round(tournament, chance).bye for _round in range(4)]
        assert max(Counter(frozenset(game.names) for game in tournament.games).values()) == 1
        assert len(set(byes)) == (4 if count == 5 else 1)


@pytest.mark.parametrize("clubs", [["a", "B"] * 6, ["a", "A", "a", "b", "c"]])
def test_clubmates_are_apart_in_the_first_round(clubs):
    for seed in range(10):
        organiser.pair(tournament := entered(len(clubs), seed, club=clubs))
        club = {each.name: each.club.lower() for each in tournament.players}
        assert all(club[game.good] != club[game.evil] for game in tournament.games)


@pytest.mark.parametrize(("good", "evil"), [(2, 2), (3, 2), (3, 4), (8, 8), (9, 8), (10, 11), (10, 6)])
def test_the_first_round_sets_good_against_evil_and_the_larger_side_has_the_bye(good, evil):
    byes = set()
    for seed in range(8):
        organiser.pair(tournament := entered(good + evil, seed, side=[Side.GOOD] * good + [Side.EVIL] * evil))
        side = {each.name: each.side for each in tournament.players}
        assert sum((side[game.good], side[game.evil]) == ("good", "evil") for game in tournament.games) == min(
            good, evil
        )
        byes.add(tournament.rounds[0].bye)
    assert len(byes) > 1 if (good + evil) % 2 else byes == {""}


def test_later_rounds_pair_the_nearest_points_and_then_good_against_evil():
    tournament = by_hand([(*pair, 1, 0) for pair in ("AE", "BF", "CG", "DH")], names="ABCDEFGH")
    for player, side in zip(
        tournament.players, ["good", "good", "evil", "evil", "good", "good", "good", "good"], strict=True
    ):
        player.side = Side(side)
    organiser.pair(tournament)
    games = tournament.rounds[1].games
    assert sorted("".join(sorted("wl"[name > "D"] for name in game.names)) for game in games) == [
        "ll",
        "ll",
        "ww",
        "ww",
    ]
    assert all(game.good in "AB" and game.evil in "CD" for game in games if game.good <= "D")
    first = {name: game.table for game in tournament.rounds[0].games for name in game.names}
    assert all(first[name] != game.table for game in games for name in game.names)


def test_armies_of_one_side_roll_for_good_and_the_rounds_play_the_scenarios_in_order():
    goods = set()
    for seed in range(12):
        tournament = entered(2, seed, side=[Side.EVIL])
        aims = [play_round(tournament, random.Random(1)).aim for _round in range(4)]
        goods.add(tournament.rounds[0].games[0].good)
    assert (goods, aims, tournament.finished) == ({"P0", "P1"}, list(Aim), True)
    with pytest.raises(Refusal, match="last round"):
        organiser.pair(tournament)


def test_the_lowest_player_without_a_bye_takes_it_and_scores_7():
    tournament = by_hand([("A", "B", 1, 0), ("C", "D", 3, 2)], names="ABCDE")
    tournament.rounds[0].bye = "E"
    organiser.pair(tournament)
    assert (tournament.rounds[1].bye, {each.player.name: each.points for each in standings(tournament)}["B"]) == (
        "B",
        7,
    )
    with pytest.raises(Refusal, match="no result yet: 1, 2"):
        organiser.pair(tournament)


def test_ties_are_broken_by_opposition_then_margin_then_the_game_between_two():
    assert order(by_hand([("A", "B", 1, 0), ("C", "D", 1, 0)], [("A", "C", 1, 1), ("B", "D", 1, 0)])) == "ACBD"
    assert order(by_hand([("A", "B", 1, 0, 50, 100), ("C", "D", 1, 0, 50, 101)])) == "CABD"
    for seed in range(8):
        tournament = by_hand(
            [("A", "B", 3, 2), ("C", "D", 1, 1)],
            [("A", "C", 2, 3), ("B", "D", 3, 2)],
            [("A", "D", 1, 1), ("B", "C", 1, 1)],
        )
        tournament.seed = seed
        assert order(tournament) == "CABD"


def test_a_full_tie_is_broken_by_a_lot_that_stays_the_same():
    assert len({order(entered(3, seed)) for seed in range(30)}) == 6
    assert order(entered(9)) == order(entered(9))


def test_one_who_leaves_concedes_his_game_and_keeps_his_points():
    tournament = by_hand([("A", "B", 1, 0), ("C", "D", 1, 0)])
    organiser.pair(tournament)
    organiser.drop(tournament, organiser.player(tournament, "a"))
    assert {each.player.name: each.points for each in standings(tournament)} == {"A": 10, "C": 20, "B": 0, "D": 0}
    organiser.unpair(tournament)
    organiser.pair(tournament)
    assert "A" not in [*tournament.rounds[1].games[0].names, tournament.rounds[1].bye]


@pytest.mark.parametrize(
    ("aim", "one", "why"),
    [
        (Aim.WARGS, "lost 21 of 20", "cannot lose"),
        (Aim.WARGS, "lost 0 of 20, general dead", "at least one"),
        (Aim.WARGS, "lost 20 of 20", "no survivor"),
        (Aim.WARGS, "score 3", "how many"),
        (Aim.WARGS, "", "how many"),
        (Aim.GENERAL, "lost 0 of 20, score 101", "slay more"),
        (Aim.HOBBITS, "lost 0 of 20, score 3", "two hobbits"),
        (Aim.PITCHED, "lost 5 of 20, across 16", "survivors"),
        (Aim.PITCHED, "lots 5 of 20", "Did you mean"),
    ],
)
def test_facts_that_cannot_be_are_refused(aim, one, why):
    with pytest.raises(Refusal, match=why):
        results.check(aim, ("A", "B"), (results.read_facts(one), Facts(20, 10, 100)))


def test_names_stay_text_in_a_page_and_in_a_spreadsheet():
    tournament = by_hand([("<b>x", "=1+1", 1, 0, 9, 0)], names=["<b>x", "=1+1"])
    assert b"<b>x" not in printouts.as_html(tournament) and printouts.as_html(tournament).count(b"&lt;b&gt;x") == 2
    set_language("fr")
    assert printouts.as_csv(printouts.ranking(tournament)).decode("utf-8-sig").splitlines()[1:] == [
        "1;<b>x;;10;10;0;-9",
        "2;'=1+1;;0;0;10;9",
    ]


def test_one_who_leaves_a_game_on_the_board_leaves_its_facts():
    organiser.pair(tournament := entered(3))
    game, bye = (played := tournament.rounds[0]).games[0], played.bye
    match = organiser.match_of(tournament, played, game)
    match.table.general(Side.GOOD).status = Status.SLAIN
    organiser.keep(game, match)
    for name in (bye, game.good):
        organiser.drop(tournament, organiser.player(tournament, name))
    assert [(each.points, each.margin) for each in standings(tournament)] == [(13, 50), (0, -50)]
