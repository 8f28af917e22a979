"""Withdrawal, victory points, and the objectives that may decide instead."""

import math
from collections.abc import Collection

from attrs import frozen

from commandos.engine.events import Event
from commandos.engine.i18n import _
from commandos.engine.log import Line, Tone
from commandos.games.battle.orders import Order, order
from commandos.games.battle.profiles import Arm, Trait
from commandos.games.battle.rules.zones import ZONE
from commandos.games.battle.scenario import PLAYERS, Scenario, Side, Victory
from commandos.games.battle.state import Ending, Fate, Unit, Verdict
from commandos.games.battle.table import Table
from commandos.games.battle.text.terms import side_name
from commandos.games.battle.wall import RAMPART

_SECTIONS = 3


def casualties(table: Table, side: Side) -> tuple[int, int]:
    """The units that it has lost, and the number at which it withdraws."""
    units = [u for u in table.units.values() if u.side is side and u.fate not in (Fate.RESERVE, Fate.LEFT_OUT)]
    return sum(unit.fate.is_lost for unit in units), math.ceil(len(units) / 2)


def must_withdraw(table: Table, side: Side) -> bool:
    lost, limit = casualties(table, side)
    return lost >= limit or table.general(side).fate.is_lost


def forfeit(unit: Unit) -> int:
    """What the enemy scores for it."""
    if unit.fate.is_lost:
        return unit.points
    return 5 * math.ceil(unit.points / 10) if unit.fielded and 3 * len(unit.stands) <= unit.strength else 0


def score(table: Table, side: Side) -> int:
    units = sum(forfeit(unit) for unit in table.units.values() if unit.side is side.other)
    leaders = sum(each.points for each in table.leaders.values() if each.side is side.other and each.fate.is_lost)
    return units + leaders + sum(points for slayer, points in table.neutrals.bounties if slayer is side)


def share(points: int, percent: int) -> int:
    """Rounded up."""
    return -(-points * percent // 100)


def least_lead(scenario: Scenario) -> int:
    """For a victory on points."""
    return max(1, share(max(scenario.army(side).points for side in PLAYERS), scenario.draw_under))


def holder(table: Table) -> Unit | None:
    """The nearest to the objective, or the dearer of two as near. Nobody, if enemies tie even so."""
    centre = table.scenario.centre
    ranked = sorted(
        ((unit.block.distance_to(centre.x, centre.y), -unit.points, unit) for unit in table.fielded if may_hold(unit)),
        key=lambda each: each[:2],
    )
    best = [each[2] for each in ranked if each[:2] == ranked[0][:2]]
    return best[0] if len({unit.side for unit in best}) == 1 else None


def may_hold(unit: Unit) -> bool:
    return not (unit.confused or unit.is_neutral or unit.profile.arm is Arm.ARTILLERY or unit.profile.has(Trait.FLYING))


def is_through(unit: Unit) -> bool:
    return all(y <= ZONE for _x, y in unit.block.corners)


def broken_through(table: Table) -> tuple[int, int]:
    """The attacker's points that are wholly in the defender's zone, and those that he needs there."""
    through = (unit for unit in table.army(Side.ATTACKER) if is_through(unit))
    return (
        int(sum(unit.points * len(unit.stands) / unit.strength for unit in through)),
        math.ceil(sum(each.points for each in table.pieces(Side.ATTACKER)) / 3),
    )


def extra_sections(points: int) -> int:
    return max(0, points - 1500) // 500


def leads(table: Table) -> list[int]:
    """In each section, from west to east: the attacker's stands on or behind the wall, less the defender's."""
    count = _SECTIONS + extra_sections(table.scenario.defender.points)
    found = [0] * count
    for unit in table.fielded:
        for stand in unit.stands if not unit.is_neutral else ():
            if min(y for _x, y in stand.corners(unit.size)) < RAMPART - 0.05:
                found[min(count - 1, int(stand.x / table.scenario.size.x * count))] += (
                    1 if unit.side is Side.ATTACKER else -1
                )
    return found


def sections(table: Table) -> list[Side]:
    """Who holds each."""
    return [Side.ATTACKER if lead > 0 else Side.DEFENDER for lead in leads(table)]


def ahead(table: Table) -> Side | None:
    """Who would win if the battle ended now, with no withdrawal."""
    match table.scenario.victory:
        case Victory.CAPTURE:
            return unit.side if (unit := holder(table)) else None
        case Victory.BREAKTHROUGH:
            through, needed = broken_through(table)
            return Side.ATTACKER if through >= needed else Side.DEFENDER
        case Victory.SIEGE:
            held = sections(table)
            lead, least = held.count(Side.ATTACKER) - held.count(Side.DEFENDER), 1
        case Victory.POINTS:
            lead, least = score(table, Side.ATTACKER) - score(table, Side.DEFENDER), least_lead(table.scenario)
    return None if abs(lead) < least else Side.ATTACKER if lead > 0 else Side.DEFENDER


def sections_needed(table: Table) -> int:
    """By the attacker of a siege: more than half."""
    return len(leads(table)) // 2 + 1


def outcome(scenario: Scenario, verdict: Verdict) -> str:
    return (
        _("Victory: {side}", side=side_name(scenario, verdict.winner)) if verdict.winner else _("The battle is a draw")
    )


def ending(scenario: Scenario, verdict: Verdict) -> str:
    withdrawn = ", ".join(side_name(scenario, side) for side in verdict.withdrawn)
    why = (
        _("The last turn is over.")
        if verdict.ending is Ending.TIME
        else _("Withdrawn from the field: {side}.", side=withdrawn)
    )
    scores = (f"{side_name(scenario, side)} {score}" for side, score in zip(PLAYERS, verdict.scores, strict=True))
    if scenario.victory is not Victory.POINTS and not verdict.withdrawn:
        why += " " + _("The objective decides, whatever the points.")
    return why + " " + _("Victory points: {scores}.", scores=", ".join(scores))


@frozen
class Ended(Event):
    verdict: Verdict

    def line(self, view: Table) -> Line:
        return Line(f"{outcome(view.scenario, self.verdict)}. {ending(view.scenario, self.verdict)}", Tone.HEADING)


def conclude(table: Table, withdrawn: Collection[Side] = (), conceded: bool = False) -> None:
    """An army that is made to withdraw can at best draw, and forfeits any objective. One that concedes has lost."""
    by_points = table.scenario.victory is Victory.POINTS and not conceded
    winner = ahead(table) if by_points or not withdrawn else next(iter(withdrawn)).other
    table.clock.verdict = Verdict(
        None if winner in withdrawn else winner,
        Ending.WITHDRAWAL if withdrawn else Ending.TIME,
        (score(table, Side.ATTACKER), score(table, Side.DEFENDER)),
        tuple(withdrawn),
    )
    table.agenda.clear()
    table.emit(Ended(table.clock.verdict))


@order("withdraw")
class Withdraw(Order):
    AT_ANY_TIME = ENDS_THE_GAME = True

    def apply(self, table: Table) -> None:
        assert table.acting
        conclude(table, [table.acting], conceded=True)
