"""Swiss pairing, as a matching of least cost. Pairing from the top down could end in a rematch."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from attrs import frozen

from commandos.engine.parsing import fold
from commandos.games.match.scenario import Side
from commandos.tournament.records import Game, Player, Round, Tournament
from commandos.tournament.standings import Standing, standings

Pair = tuple[int, int]  # places in the ranking. With an odd number of players, one more place is the bye

_SEARCHED = 8  # places, up to which a pairing could leave a later round with nothing but rematches
_LOT = 64
# Each outweighs all that the lesser ones can add up to.
_SAME_SIDE, _POINT, _CLUBMATES, _BYE_PLACE, _AGAIN = 10**4, 10**7, 10**14, 10**17, 10**20


def _costs(tournament: Tournament, ranked: Sequence[Standing]) -> dict[Pair, int]:
    met, number = Counter(frozenset(game.names) for game in tournament.games), len(tournament.rounds) + 1
    clubs = [fold(each.player.club) for each in ranked]
    points = [each.points * (number > 1) for each in ranked]  # the first round is by lot, whatever has been awarded
    costs = {}
    for a, b in combinations(range(len(ranked)), 2):
        one, other = ranked[a].player, ranked[b].player
        costs[a, b] = (
            _AGAIN * met[frozenset((one.name, other.name))]
            + _CLUBMATES * (number == 1 and clubs[a] == clubs[b] != "")
            + _POINT * (points[a] - points[b]) ** 2
            + _SAME_SIDE * (one.side is other.side is not None)
            + tournament.lot(number, one.name, other.name) % _LOT
        )
    for a, each in enumerate(ranked if len(ranked) % 2 else ()):
        # In the first round nobody is the lowest, and so the bye goes by lot to one whom the others can best spare.
        bye = (len(ranked) - a) * _BYE_PLACE if number > 1 else tournament.lot("bye", each.player.name) % _LOT
        costs[a, len(ranked)] = _AGAIN * each.byes + bye
    return costs


def _matchings(places: Sequence[int]) -> Iterator[list[Pair]]:
    if not places:
        yield []
    for n in range(1, len(places)):
        yield from ([(places[0], places[n]), *rest] for rest in _matchings([*places[1:n], *places[n + 1 :]]))


def _lasts(fresh: set[Pair], count: int, rounds: int) -> bool:
    """Whether so many more rounds can be made of pairs that are new."""
    new = (each for each in _matchings(range(count)) if fresh.issuperset(each))
    return rounds <= 0 or any(_lasts(fresh - set(each), count, rounds - 1) for each in new)


def _cheapest(costs: Mapping[Pair, int], count: int, rounds_after: int) -> list[Pair]:
    if count <= _SEARCHED:
        fresh = {pair for pair, cost in costs.items() if cost < _AGAIN}
        ranked = sorted(_matchings(range(count)), key=lambda pairs: sum(costs[each] for each in pairs))
        ahead = min(rounds_after, 2, 2 * len(fresh) // count - 1)
        return next(
            (each for each in ranked if fresh.issuperset(each) and _lasts(fresh - set(each), count, ahead)), ranked[0]
        )
    import rustworkx

    graph, dearest = rustworkx.PyGraph[int, int](), max(costs.values())
    graph.add_nodes_from(range(count))
    graph.add_edges_from([(a, b, dearest + 1 - cost) for (a, b), cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matching)


def seated(good: Player, evil: Player) -> tuple[str, str]:
    """As they are given, unless their armies' sides want the other way round."""
    turned = good.side is not evil.side and (good.side is Side.EVIL or evil.side is Side.GOOD)
    return (evil.name, good.name) if turned else (good.name, evil.name)


def _seated_by_lot(tournament: Tournament, one: Player, other: Player) -> tuple[str, str]:
    """Good first. Armies of the same side roll for it."""
    is_good = tournament.lot("good", len(tournament.rounds), one.name, other.name) % 2
    return seated(one, other) if is_good else seated(other, one)


@frozen
class Matching:
    pairs: list[tuple[str, str]]  # Good first
    bye: str
    cost: int

    @property
    def repeats(self) -> int:
        """Its rematches and second byes."""
        return self.cost // _AGAIN


def best_matching(tournament: Tournament, ranked: Sequence[Standing]) -> Matching:
    """Of these players, for the round after the tournament's latest."""
    if not ranked:
        return Matching([], "", 0)
    costs, count = _costs(tournament, ranked), len(ranked)
    places = _cheapest(costs, count + count % 2, tournament.length - len(tournament.rounds) - 1)
    return Matching(
        [_seated_by_lot(tournament, ranked[a].player, ranked[b].player) for a, b in places if b < count],
        next((ranked[a].player.name for a, b in places if b == count), ""),
        sum(costs[each] for each in places),
    )


def _tables(tournament: Tournament, pairs: Sequence[tuple[str, str]]) -> list[int]:
    """Ones that they have not played on; and otherwise the best players on the first."""
    from scipy.optimize import linear_sum_assignment

    used, count = Counter((name, game.table) for game in tournament.games for name in game.names), len(pairs)
    costs = [
        [count**3 * sum(used[name, table + 1] for name in names) + (table - n) ** 2 for table in range(count)]
        for n, names in enumerate(pairs)
    ]
    return [int(table) + 1 for table in linear_sum_assignment(costs)[1]]


def next_round(tournament: Tournament) -> Round:
    best = best_matching(tournament, [each for each in standings(tournament) if not each.player.dropped])
    games = [Game(table, *names) for table, names in zip(_tables(tournament, best.pairs), best.pairs, strict=True)]
    return Round(tournament.aim(len(tournament.rounds) + 1), sorted(games, key=lambda each: each.table), best.bye)
