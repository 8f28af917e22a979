"""Swiss pairing, as a matching of least cost. Pairing from the top down could end in a rematch."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from commandos.engine.parsing import fold
from commandos.games.match.scenario import Aim, Side
from commandos.tournament.records import Game, Player, Round, Tournament
from commandos.tournament.standings import Standing, standings

Pair = tuple[int, int]  # places in the ranking. With an odd number of players, one more place is the bye

_SEARCHED = 8  # places, up to which a pairing could leave a later round with nothing but rematches
_LOT = 64
# Each outweighs all that the lesser ones can add up to.
_SAME_SIDE, _POINT, _CLUBMATES, _BYE_PLACE, _AGAIN = 10**4, 10**7, 10**14, 10**17, 10**20


def _costs(tournament: Tournament, ranked: Sequence[Standing]) -> dict[Pair, int]:
    met, number = Counter(frozenset(game.names) for game in tournament.games), len(tournament.rounds) + 1
    clubs, points = [fold(each.player.club) for each in ranked], [each.points for each in ranked]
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
    import networkx  # which is slow to load

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((a, b, cost) for (a, b), cost in costs.items())
    return sorted((min(pair), max(pair)) for pair in networkx.min_weight_matching(graph))


def _seated(tournament: Tournament, one: Player, other: Player) -> tuple[str, str]:
    """Good first. Armies of the same side roll for it."""
    if one.side is other.side:
        is_good = bool(tournament.lot("good", len(tournament.rounds), one.name, other.name) % 2)
    else:
        is_good = one.side is Side.GOOD or other.side is Side.EVIL
    return (one.name, other.name) if is_good else (other.name, one.name)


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
    ranked, played = [each for each in standings(tournament) if not each.player.dropped], len(tournament.rounds)
    matching = _cheapest(_costs(tournament, ranked), len(ranked) + len(ranked) % 2, tournament.length - played - 1)
    pairs = [_seated(tournament, ranked[a].player, ranked[b].player) for a, b in matching if b < len(ranked)]
    games = [Game(table, *names) for table, names in zip(_tables(tournament, pairs), pairs, strict=True)]
    bye = next((ranked[a].player.name for a, b in matching if b == len(ranked)), "")
    return Round(list(Aim)[played % len(Aim)], sorted(games, key=lambda each: each.table), bye)
