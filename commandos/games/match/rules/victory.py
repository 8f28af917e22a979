"""How each army stands, and the end of the game."""

from commandos.games.match import scoring
from commandos.games.match.events import ActionKind, Ended
from commandos.games.match.scenario import PLAYERS, Aim, Side
from commandos.games.match.scoring import Facts, Grade, Score
from commandos.games.match.state import Ending, Figure, Role, Verdict
from commandos.games.match.table import Table


def is_across(table: Table, figure: Figure) -> bool:
    return table.inwards(figure.side, figure.at.y) - figure.radius >= table.scenario.size.y / 2


def held(table: Table, side: Side) -> list[Figure]:
    return [each for each in table.cast_as(Role.HOBBIT) if each.carrier and table.figures[each.carrier].side is side]


def facts(table: Table, side: Side, conceded: bool = False) -> Facts:
    if table.clock.verdict:
        return table.clock.verdict.facts[PLAYERS.index(side)]
    everyone = table.roll_call(side)
    lost = [each for each in everyone if each.status.is_lost]
    return Facts(
        len(everyone),
        len(lost),
        sum(each.model.points for each in lost),
        any(each.role is Role.GENERAL for each in lost),
        len(held(table, side)) if table.scenario.aim is Aim.HOBBITS else table.clock.feats[PLAYERS.index(side)],
        sum(each.fielded and is_across(table, each) for each in everyone),
        conceded,
    )


def score(table: Table, side: Side) -> int:
    return scoring.scenario_points(table.scenario.aim, facts(table, side), facts(table, side.other))


def mark(table: Table, side: Side) -> Score:
    """Were the game to end now."""
    scenario = table.scenario
    return scoring.mark(
        scenario.aim, facts(table, side), facts(table, side.other), scenario.rules.scenario_4_secondaries
    )


def ahead(table: Table) -> Side | None:
    return next((side for side in PLAYERS if mark(table, side).grade in (Grade.MAJOR_WIN, Grade.MINOR_WIN)), None)


def credit(table: Table, side: Side, victim: Figure, points: int) -> None:
    good, evil = table.clock.feats
    table.clock.feats = (good + points, evil) if side is Side.GOOD else (good, evil + points)
    table.emit_action(ActionKind.SCORED, side, victim, amount=points)


def ending(table: Table) -> Ending | None:
    """As a turn closes."""
    if table.scenario.aim is Aim.GENERAL and any(facts(table, side).quartered for side in PLAYERS):
        return Ending.QUARTERED
    return Ending.TIME if table.clock.time_is_up or table.clock.turn >= table.scenario.last_turn else None


def conclude(table: Table, how: Ending, conceding: Side | None = None) -> None:
    good, evil = (facts(table, side, side is conceding) for side in PLAYERS)
    table.clock.verdict = Verdict(how, (good, evil))
    table.agenda.clear()
    table.emit(Ended(table.clock.verdict))
