"""How each objective and defeat stands, and who has won."""

from enum import StrEnum

from attrs import evolve

from commandos.games.mission.combat.fighter import Condition, Health
from commandos.games.mission.scenario.schema import Captivity, Goal, Objective, Side, When, ZoneKind
from commandos.games.mission.state import BombState, Ending, Figure, Verdict
from commandos.games.mission.table import Table

BESIDE_THE_BOUND, NO_ENEMY_WITHIN = 2.0, 4.0
_FOR_GOOD = (Goal.ASSASSINATE, Goal.DEMOLISH, Goal.KILL_ALL, Goal.ALARM, Goal.KILLS, Goal.LOSSES, Goal.ROUND)

Standing = tuple[bool, bool]  # whether it is met, and whether it still can be


class Progress(StrEnum):
    OPEN = "open"
    MET = "met"
    FAILED = "failed"  # it can no longer be met


def progress(table: Table, objective: Objective) -> Progress:
    met, possible = _standing(table, objective, not any(each is objective for each in table.scenario.defeats))
    return Progress.MET if met else Progress.OPEN if possible else Progress.FAILED


def _standing(table: Table, goal: Objective, wanted: bool) -> Standing:
    """`wanted` is whether the commandos gain by it. A sentry's death by mishap never counts against them."""
    if goal.kind in (Goal.ASSASSINATE, Goal.RESCUE, Goal.NEAR) and goal.target not in table.figures:
        return False, True  # in a game imagined under fog, where he has not been seen
    figures, least = table.figures.values(), max(1, goal.count)
    parts = [_standing(table, part, wanted != (goal.kind is Goal.NOT)) for part in goal.of]
    match goal.kind:
        case Goal.ALL:
            return all(met for met, _can in parts), all(met or can for met, can in parts)
        case Goal.CHOICE if table.state.chosen is not None:
            return parts[table.state.chosen]
        case Goal.CHOICE:  # for the side that does not know which
            return all(met for met, _can in parts), any(met or can for met, can in parts)
        case Goal.ANY:
            return any(met for met, _can in parts), any(can for _met, can in parts)
        case Goal.NOT:
            broken = [part for part, (met, _can) in zip(goal.of, parts, strict=True) if met]
            return not broken, not any(part.kind in _FOR_GOOD for part in broken)
        case Goal.ASSASSINATE:
            target = table.figures[goal.target]
            return target.is_corpse and (wanted or not target.mishap), target.in_play
        case Goal.KILL_ALL:
            spoilt = not wanted and any(each.mishap and not each.is_commando for each in figures)
            return not (table.force(Side.ANTAGONIST) or spoilt), True
        case Goal.DEMOLISH:
            piece = table.scenario.piece(goal.target)
            against_it = {bomb.state for bomb in table.state.bombs if piece in dict(bomb.touches)}
            in_reserve = any(
                commando.bombs for commando in figures if commando.in_play or commando.captive is Captivity.HELD
            )
            return BombState.EXPLODED in against_it, BombState.ARMED in against_it or in_reserve
        case Goal.LEAVE | Goal.REACH:
            return _arrivals(table, goal)
        case Goal.RESCUE:
            return _rescue(table, goal, table.figures[goal.target])
        case Goal.STEAL:
            thief = next((figure for figure in figures if goal.target in figure.items), None)
            return thief is not None and _is_safe(table, thief, goal), thief is None or thief.in_play
        case Goal.ALARM:
            return sum(group.alert for group in table.groups.values() if goal.target in ("", group.id)) >= least, True
        case Goal.LOSSES:
            return sum(each.is_corpse for each in _counted(table, Side.PROTAGONIST)) >= least, True
        case Goal.KILLS:
            sentries = _counted(table, Side.ANTAGONIST)
            victims = [each for each in sentries if not each.mishap]
            too_few_left = wanted and len(victims) < least <= len(sentries)
            return sum(each.is_corpse for each in victims) >= (len(victims) if too_few_left else least), True
        case Goal.ROUND:
            return table.clock.round >= least, True
        case Goal.NEAR:
            return sum(_is_near(table, figure, goal) for figure in figures) >= least, True


def _counted(table: Table, side: Side) -> list[Figure]:
    return [each for each in table.figures.values() if each.side is side and each.id not in table.scenario.bystanders]


def _arrivals(table: Table, goal: Objective) -> Standing:
    """One who has fled the table is lost, like the dead."""
    survivors = [f for f in table.figures.values() if f.is_commando and (f.in_play or f.left_by) and not f.captive]
    if goal.kind is Goal.LEAVE:
        there = [f for f in survivors if f.left_by and goal.zone in ("", f.left_by)]
    else:
        there = [f for f in survivors if table.scenario.zone(goal.zone).holds(f.at)]
    needed = goal.count or (max(1, len(survivors)) if goal.kind is Goal.LEAVE else 1)
    hopeful = sum(f.in_play or f in there for f in survivors) + sum(
        f.captive is Captivity.HELD for f in table.figures.values()
    )
    return len(there) >= needed, hopeful >= needed


def _is_safe(table: Table, figure: Figure, goal: Objective) -> bool:
    """In the objective's zone if it names one; else out by an exit, if the mission has any."""
    if goal.zone:
        return table.scenario.zone(goal.zone).holds(figure.at)
    return bool(figure.left_by) or not table.scenario.zones_of(ZoneKind.EXIT)


def _rescue(table: Table, goal: Objective, captive: Figure) -> Standing:
    if captive.captive is Captivity.BOUND:
        friends = sum(f.able and f.at.within(BESIDE_THE_BOUND, captive.at) for f in table.force(Side.PROTAGONIST))
        guarded = any(f.at.within(NO_ENEMY_WITHIN, captive.at) for f in table.force(Side.ANTAGONIST))
        return friends >= max(1, goal.count) and not guarded, True
    taken = captive.captive is None or captive.disturbed
    return taken and not captive.is_corpse and _is_safe(
        table, captive, goal
    ), captive.on_the_table and not captive.is_corpse


def _is_near(table: Table, figure: Figure, goal: Objective) -> bool:
    target = table.figures[goal.target]
    counts = figure.id in goal.figures if goal.figures else figure.side is goal.side
    if (
        figure is target
        or not counts
        or not figure.in_play
        or (goal.ready and (not figure.able or table.opponents(figure)))
    ):
        return False
    return figure.at.within(goal.distance, target.at) if goal.distance else table.in_contact(figure, target)


def must_live(table: Table, sentry: Figure) -> bool:
    """Whether killing him now would lose the commandos the mission."""
    killed = table.with_figure(evolve(sentry, condition=Condition(0, Health.OUT)))
    return any(
        progress(killed, goal) is fatal and progress(table, goal) is not fatal
        for goals, fatal in ((table.scenario.defeats, Progress.MET), (table.scenario.objectives, Progress.FAILED))
        for goal in goals
    )


def decided(table: Table, now: When) -> Verdict | None:
    """By the defeats that are judged at this moment, and by the objectives if they all are."""

    def is_met(goal: Objective) -> bool:
        return goal.when in (now, When.AT_ONCE) and progress(table, goal) is Progress.MET

    for number, defeat in enumerate(table.scenario.defeats):
        if is_met(defeat):
            return Verdict(Side.ANTAGONIST, Ending.DEFEAT, number)
    if table.scenario.objectives and all(map(is_met, table.scenario.objectives)):
        return Verdict(Side.PROTAGONIST, Ending.OBJECTIVES_MET)
    return None


def verdict(table: Table) -> Verdict | None:
    """At the end of each round. A mission with no objective and no defeat never ends by itself."""
    if (settled := decided(table, When.END_OF_ROUND)) or not table.scenario.objectives:
        return settled
    standings = [progress(table, objective) for objective in table.scenario.objectives]
    ticking = any(bomb.state is BombState.ARMED for bomb in table.state.bombs)
    if not table.force(Side.PROTAGONIST) and not ticking:
        return Verdict(Side.ANTAGONIST, Ending.NO_COMMANDO_LEFT)
    if Progress.FAILED in standings:
        return Verdict(Side.ANTAGONIST, Ending.OBJECTIVE_FAILED, standings.index(Progress.FAILED))
    if table.clock.round == table.scenario.rounds:
        return Verdict(Side.ANTAGONIST, Ending.OUT_OF_TIME)
    return None
