"""What the organiser does. Each change is checked first, so that a refusal changes nothing."""

from attrs import evolve

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.engine.parsing import choose
from commandos.games.match.game import Match
from commandos.games.match.reader import load_scenario
from commandos.games.match.rules import victory
from commandos.games.match.scenario import KIND, PLAYERS, Aim, Options
from commandos.games.match.scoring import Facts
from commandos.games.match.state import Ending
from commandos.storage.bundled_scenarios import shipped
from commandos.tournament import entries, pairing, results
from commandos.tournament.records import Game, Player, Round, Tournament


def player(tournament: Tournament, name: str) -> Player:
    return choose(name, {each.name: each for each in tournament.players})


def round_numbered(tournament: Tournament, number: int | None = None) -> Round:
    """The latest, unless another is named."""
    if not tournament.rounds:
        raise Refusal(_("No round has been paired yet."))
    if number is not None and not 1 <= number <= len(tournament.rounds):
        raise Refusal(_("Name a round from 1 to {last}.", last=len(tournament.rounds)))
    return tournament.rounds[(number or 0) - 1]


def game_of(played: Round, name: str) -> Game:
    if not (game := next((each for each in played.games if name in each.names), None)):
        raise Refusal(_("{name} has no game in that round.", name=name))
    return game


def check_pair(tournament: Tournament) -> None:
    if tournament.rounds and (pending := tournament.rounds[-1].pending):
        raise Refusal(
            _("These tables have no result yet: {tables}.", tables=", ".join(str(each.table) for each in pending[:20]))
        )
    if len(tournament.rounds) >= tournament.length:
        raise Refusal(_("The last round has been played."))
    if len(tournament.present) < 2:
        raise Refusal(_("A round takes two players or more. Enter some."))


def pair(tournament: Tournament) -> None:
    check_pair(tournament)
    tournament.rounds.append(pairing.next_round(tournament))


def is_unplayed(tournament: Tournament, game: Game) -> bool:
    """So is one that was lost only by leaving the tournament."""
    if not game.result:
        return not game.board
    by_forfeit = all(evolve(each, conceded=False) == results.ABSENT for each in game.result)
    return by_forfeit and any(player(tournament, name).dropped for name in game.names)


def check_unpair(tournament: Tournament) -> None:
    for game in round_numbered(tournament).games:
        if not is_unplayed(tournament, game):
            raise Refusal(_("Table {table} has begun or finished its game. Clear its result first.", table=game.table))


def unpair(tournament: Tournament) -> None:
    check_unpair(tournament)
    tournament.rounds.pop()


def record(played: Round, game: Game, result: tuple[Facts, Facts]) -> None:
    """The later rounds keep their pairings."""
    results.check(played.aim, game.names, result)
    game.result, game.board = result, None


def clear(tournament: Tournament, game: Game) -> None:
    if not any(each is game for each in tournament.rounds[-1].games):
        raise Refusal(_("A result of an earlier round can be corrected, but not cleared."))
    game.result = game.board = None


def amend(tournament: Tournament, entered: Player, name: str, club: str, side: str) -> None:
    """His games follow his new name."""
    new = entries.entrant(name, club, side, (each for each in tournament.players if each is not entered))

    def renamed(one: str) -> str:
        return new.name if one == entered.name else one

    for played in tournament.rounds:
        played.bye = renamed(played.bye)
    for game in tournament.games:
        game.good, game.evil = map(renamed, game.names)
    entered.name, entered.club, entered.side = new.name, new.club, new.side


def drop(tournament: Tournament, leaver: Player) -> None:
    """He keeps his points, and concedes a game that he has not finished. The bye of a round in play is lost.

    One who has had no game is struck off.
    """
    leaver.dropped = True
    for played in (each for each in tournament.rounds if each.bye == leaver.name and each.pending):
        played.bye = ""
    for game in (each for each in tournament.games if leaver.name in each.names and not each.result):
        if game.board:
            match = Match.structure(game.board)
            victory.conclude(match.table, Ending.CONCEDED, PLAYERS[game.names.index(leaver.name)])
            keep(game, match)
        else:
            good, evil = (evolve(results.ABSENT, conceded=name == leaver.name) for name in game.names)
            game.result = good, evil
    if not any(leaver.name in each.names for each in tournament.rounds):
        tournament.players.remove(leaver)


def stock_match(tournament: Tournament, aim: Aim, seed: int) -> Match:
    scenario = next(each for each in map(load_scenario, shipped(KIND).values()) if each.aim is aim)
    return Match(evolve(scenario, rules=Options(scenario_4_secondaries=tournament.secondaries)), seed)


def match_of(tournament: Tournament, played: Round, game: Game) -> Match:
    """As it was left, or new."""
    if game.result:
        raise Refusal(_("Table {table} has its result. Clear it to play again.", table=game.table))
    seed = tournament.lot("match", len(tournament.rounds), *game.names)
    match = Match.structure(game.board) if game.board else stock_match(tournament, played.aim, seed)
    match.players = dict(zip(PLAYERS, game.names, strict=True))
    return match


def keep(game: Game, match: Match) -> None:
    """A finished match leaves only its facts."""
    verdict = match.state.clock.verdict
    game.result, game.board = (verdict.facts, None) if verdict else (None, match.unstructure())


def _progress(game: Game) -> object:
    """One that has begun is known by its board, since its players may have been renamed."""
    return game.result, (game.board["state"]["dice"]["seed"], game.board["orders"]) if game.board else game.names


def find_unchanged(tournament: Tournament, number: int, was: Game) -> tuple[Round, Game]:
    """A game of that round, in a tournament that another program may have written since."""
    for played in tournament.rounds[number - 1 : number]:
        for game in played.games:
            if game.table == was.table and _progress(game) == _progress(was):
                return played, game
    raise Refusal(_("Table {table} has been settled, changed or played on in another program.", table=was.table))
