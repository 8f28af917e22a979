"""Changes to a round that is paired: a swap by hand, and a mend after a departure or a late arrival.

Each is worked out first, with all that the organiser should be told, and is made only by `apply`.
"""

from collections.abc import Iterator, Sequence
from itertools import count

from attrs import evolve, field, frozen

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.tournament import organiser, pairing, printouts
from commandos.tournament.records import BYE, Game, Player, Tournament
from commandos.tournament.standings import standings


@frozen
class Reseating:
    """Two are equal if they tell the organiser the same."""

    games: list[Game] = field(eq=False)
    bye: str
    changes: list[str]
    repeats: list[str]  # the rematches and the second byes that it makes
    losses: list[str]  # the results and the games in play that it clears

    def apply(self, tournament: Tournament) -> None:
        tournament.rounds[-1].games, tournament.rounds[-1].bye = self.games, self.bye


def _changes(old: Sequence[Game], new: Sequence[Game], old_bye: str, bye: str) -> Iterator[str]:
    for game in new:
        yield _("Table {table}: {good} against {evil}.", table=game.table, good=game.good, evil=game.evil)
    for table in sorted({each.table for each in old} - {each.table for each in new}):
        yield _("Table {table} is now free.", table=table)
    if bye and bye != old_bye:
        yield _("{name} has the bye, and scores {points}.", name=bye, points=BYE)
    if old_bye and bye != old_bye:
        yield _("{name} no longer has the bye.", name=old_bye)


def _repeats(tournament: Tournament, new: Sequence[Game], bye: str) -> Iterator[str]:
    for number, earlier in enumerate(tournament.rounds[:-1], 1):
        met = {frozenset(each.names) for each in earlier.games}
        for game in (each for each in new if frozenset(each.names) in met):
            yield _("Rematch: {good} and {evil} met in round {number}.", good=game.good, evil=game.evil, number=number)
        if bye and earlier.bye == bye != tournament.rounds[-1].bye:
            yield _("Second bye: {name} had one in round {number}.", name=bye, number=number)


def _losses(tournament: Tournament, old: Sequence[Game]) -> Iterator[str]:
    for game in old:
        if game.result:
            score = printouts.score(tournament, tournament.rounds[-1], game)
            yield _("This clears the result of table {table}: {score}.", table=game.table, score=score)
        elif game.board:
            yield _("This clears the game in play at table {table}.", table=game.table)


def _replacing(tournament: Tournament, old: Sequence[Game], new: Sequence[Game], bye: str) -> Reseating:
    played, new = tournament.rounds[-1], sorted(new, key=lambda each: each.table)
    return Reseating(
        sorted([*(each for each in played.games if each not in old), *new], key=lambda each: each.table),
        bye,
        [*_changes(old, new, played.bye, bye)],
        [*_repeats(tournament, new, bye)],
        [*_losses(tournament, old)],
    )


def swap(tournament: Tournament, one: str, other: str) -> Reseating:
    """Two at one table change sides. At a new table, a player takes the side that the armies call for."""
    played = organiser.round_numbered(tournament)
    one, other = (organiser.player(tournament, name).name for name in (one, other))
    if one == other:
        raise Refusal(_("Name two different players."))
    old = [game for game in played.games if {one, other} & set(game.names)]
    for name in (one, other, *(name for game in old for name in game.names)):
        if organiser.player(tournament, name).dropped:
            raise Refusal(_("{name} has left the tournament. Mend the round, or enter him again.", name=name))
        if name not in played.names:
            raise Refusal(_("{name} has no place in this round. Mend the round first.", name=name))
    exchanged, new = {one: other, other: one}, []
    for game in old:
        good, evil = (organiser.player(tournament, exchanged.get(name, name)) for name in game.names)
        names = (good.name, evil.name) if set(game.names) == {one, other} else pairing.seated(good, evil)
        new.append(Game(game.table, *names))
    return _replacing(tournament, old, new, exchanged.get(played.bye, played.bye))


def unseated(tournament: Tournament) -> list[Player]:
    """Those who have come since the latest round was paired."""
    placed = set(organiser.round_numbered(tournament).names)
    return [each for each in tournament.present if each.name not in placed]


def _at_tables(old: Sequence[Game], kept: Sequence[Game], pairs: Sequence[tuple[str, str]]) -> Iterator[Game]:
    """A pair stays at the table of one of its players, and otherwise takes the first that is free."""
    taken, homeless = {each.table for each in kept}, []
    for names in pairs:
        if own := next((each for each in old if each.table not in taken and set(names) & set(each.names)), None):
            taken.add(own.table)
            yield Game(own.table, *names)
        else:
            homeless.append(names)
    yield from (
        Game(table, *names) for names, table in zip(homeless, (n for n in count(1) if n not in taken), strict=False)
    )


class _Mender:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament, self._played = tournament, organiser.round_numbered(tournament)
        self._before = evolve(tournament, rounds=tournament.rounds[:-1])
        self._ranked = [each for each in standings(self._before) if not each.player.dropped]
        present = {each.name for each in tournament.present}
        unplayed = [each for each in self._played.games if organiser.is_unplayed(tournament, each)]
        self.deserted = [each for each in unplayed if not present.issuperset(each.names)]
        self.idle = [each for each in unplayed if present.issuperset(each.names)]
        if not (self.deserted or unseated(tournament)):
            raise Refusal(_("This round needs no mending: everyone who is here has an opponent or the bye."))

    def _kept(self, old: Sequence[Game]) -> list[Game]:
        tables = {each.table for each in old}
        return [each for each in self._played.games if each.table not in tables]

    def matching(self, old: Sequence[Game]) -> pairing.Matching:
        """Of all who are at no table, once those games are undone."""
        busy = {name for game in self._kept(old) for name in game.names}
        return pairing.best_matching(self._before, [each for each in self._ranked if each.player.name not in busy])

    def reseating(self, old: Sequence[Game]) -> Reseating:
        best, kept = self.matching(old), self._kept(old)
        if not (kept or best.pairs):
            raise Refusal(_("No game would be left in this round. Take back its pairings instead."))
        return _replacing(self._tournament, old, [*_at_tables(old, kept, best.pairs)], best.bye)


def mend(tournament: Tournament) -> Reseating:
    """Pairs the leavers' opponents, the latecomers and the bye among themselves. No other table changes."""
    mender = _Mender(tournament)
    return mender.reseating(mender.deserted)


def mend_wider(tournament: Tournament) -> Reseating | None:
    """Undoes one more table, at which nothing has been played, if that spares a rematch or a second bye."""
    mender = _Mender(tournament)
    if not (repeats := mender.matching(mender.deserted).repeats):
        return None
    trials = [(mender.matching(old := [*mender.deserted, game]), old) for game in mender.idle]
    better = [(matching.cost, old) for matching, old in trials if matching.repeats < repeats]
    return mender.reseating(min(better, key=lambda each: each[0])[1]) if better else None
