"""How each army stands, and the end of the game."""

from attrs import frozen

from commandos.engine.events import Event
from commandos.engine.i18n import N_, _, labelled
from commandos.engine.log import Line, Tone
from commandos.games.match import scoring
from commandos.games.match.events import action
from commandos.games.match.orders import Order, order
from commandos.games.match.scenario import PLAYERS, Aim, Scenario, Side
from commandos.games.match.scoring import POINTS, Facts, Grade, Score
from commandos.games.match.state import Ending, Figure, Role, Verdict
from commandos.games.match.table import Table
from commandos.games.match.text.terms import BONUSES, GRADES, side_name

TIME = action("time", N_("Time is up: this turn is the last."), Tone.WARNING)
SCORED = action("scored", N_("{who}: +{amount} for {whom}."), Tone.WARNING)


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


def scenario_points(table: Table, side: Side) -> int:
    return scoring.scenario_points(table.scenario.aim, facts(table, side), facts(table, side.other))


def tournament_score(table: Table, side: Side) -> Score:
    """Were the game to end now."""
    scenario = table.scenario
    return scoring.score(
        scenario.aim, facts(table, side), facts(table, side.other), scenario.rules.scenario_4_secondaries
    )


def ahead(table: Table) -> Side | None:
    return next(
        (side for side in PLAYERS if tournament_score(table, side).grade in (Grade.MAJOR_WIN, Grade.MINOR_WIN)), None
    )


def credit(table: Table, side: Side, victim: Figure, points: int) -> None:
    good, evil = table.clock.feats
    table.clock.feats = (good + points, evil) if side is Side.GOOD else (good, evil + points)
    table.emit_action(SCORED, side, whom=victim, amount=points)


def ending(table: Table) -> Ending | None:
    """As a turn closes."""
    if table.scenario.aim is Aim.GENERAL and any(facts(table, side).quartered for side in PLAYERS):
        return Ending.QUARTERED
    return Ending.TIME if table.clock.time_is_up or table.clock.turn >= table.scenario.last_turn else None


def scores(scenario: Scenario, verdict: Verdict) -> dict[Side, Score]:
    sides = zip(PLAYERS, (verdict.facts, verdict.facts[::-1]), strict=True)
    return {side: scoring.score(scenario.aim, *facts, scenario.rules.scenario_4_secondaries) for side, facts in sides}


def sum_up(score: Score) -> str:
    """Such as "minor win 7, enemy general dead 3"."""
    parts = [
        (GRADES[score.grade], POINTS[score.grade]),
        *((BONUSES[each], POINTS[each]) for each in score.bonuses),
    ]
    return ", ".join(f"{_(words)} {points}" for words, points in parts)


def outcome(scenario: Scenario, verdict: Verdict) -> str:
    grades = {score.grade: side for side, score in scores(scenario, verdict).items()}
    if Grade.DRAW in grades:
        return _("The game is a draw")
    if Grade.MAJOR_WIN in grades:
        return _("Major victory: {side}", side=side_name(grades[Grade.MAJOR_WIN]))
    return _("Minor victory: {side}", side=side_name(grades[Grade.MINOR_WIN]))


@frozen
class Ended(Event):
    verdict: Verdict

    def line(self, view: Table) -> Line:
        scored = scores(view.scenario, self.verdict)
        good, evil = (scored[side].points for side in PLAYERS)
        points = _("Tournament points: {good} to Good, {evil} to Evil.", good=good, evil=evil)
        why = tuple(labelled(side_name(side), sum_up(score)) for side, score in scored.items())
        return Line(f"{outcome(view.scenario, self.verdict)}. {points}", Tone.HEADING, why)


def conclude(table: Table, how: Ending, conceding: Side | None = None) -> None:
    good, evil = (facts(table, side, side is conceding) for side in PLAYERS)
    table.clock.verdict = Verdict(how, (good, evil))
    table.agenda.clear()
    table.emit(Ended(table.clock.verdict))


@order("time")
class Time(Order):
    AT_ANY_TIME = ENDS_THE_GAME = True

    def apply(self, table: Table) -> None:
        table.clock.time_is_up = True
        table.emit_action(TIME)


@order("withdraw")
class Withdraw(Order):
    AT_ANY_TIME = ENDS_THE_GAME = True

    def apply(self, table: Table) -> None:
        conclude(table, Ending.CONCEDED, table.acting)
