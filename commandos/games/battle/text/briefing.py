"""What a battle asks of its players, and how far they have got."""

from collections.abc import Iterator

from commandos.engine.i18n import _
from commandos.games.battle.rules import melee, victory
from commandos.games.battle.scenario import PLAYERS, Options, Scenario, Side, Victory
from commandos.games.battle.state import Fate
from commandos.games.battle.table import Table
from commandos.games.battle.text.terms import BATTERING, DEPLOYMENTS, HAZARDS, OPTIONS, VICTORIES, side_name


def rules(scenario: Scenario) -> Iterator[str]:
    yield _(
        "Attacking from the south: {attacker}. Defending the north: {defender}.",
        attacker=scenario.attacker,
        defender=scenario.defender,
    )
    yield _(VICTORIES[scenario.victory])
    if scenario.victory is Victory.POINTS and scenario.draw_under:
        yield _("It takes a lead of {points} points to win.", points=victory.least_lead(scenario))
    yield _(DEPLOYMENTS[scenario.deployment])
    if scenario.gate:
        yield _(BATTERING)
    yield from (_(HAZARDS[each]) for each in scenario.hazards)
    if any(scenario.army(side).reinforcements for side in PLAYERS):
        yield _("Reinforcements arrive in turn 3 on 4+, in turn 4 on 3+, and later on 2+.")
    if scenario.overtime:
        yield _("After the last turn, there is another on 2+, then on 3+, and so on.")
    yield _("An army that loses its general, or half of its units, withdraws and can at best draw.")
    for name, (_label, effect, _on) in OPTIONS.items():
        if getattr(scenario.rules, name) != getattr(Options(), name):
            yield _(effect)


def progress(table: Table) -> Iterator[str]:
    scenario = table.scenario
    match scenario.victory:
        case Victory.CAPTURE if unit := victory.holder(table):
            yield _("Nearest to the objective: {name} ({side}).", name=unit, side=side_name(scenario, unit.side))
        case Victory.BREAKTHROUGH:
            through, needed = victory.broken_through(table)
            yield _("Points that have broken through: {through} of {needed}.", through=through, needed=needed)
        case Victory.SIEGE:
            held = victory.sections(table)
            yield _("Sections of the wall taken: {taken} of {all}.", taken=held.count(Side.ATTACKER), all=len(held))
            if not table.clock.verdict:
                yield _("The attacker needs {count}, whatever the points.", count=victory.sections_needed(table))
                lacking = ", ".join(str(max(0, 1 - lead)) for lead in victory.leads(table))
                yield _(
                    "Stands that he must still get on to the wall, to take each section from west to east: {lacking}.",
                    lacking=lacking,
                )
        case Victory.POINTS if scenario.draw_under:
            yield _("It takes a lead of {points} points to win.", points=victory.least_lead(scenario))
    for side in PLAYERS:
        if coming := table.pieces(side, Fate.FLANKING, Fate.RESERVE):
            points = sum(each.points for each in coming)
            yield _("{side}: {points} points are yet to arrive.", side=side_name(scenario, side), points=points)
    if 0 < table.neutrals.door < melee.DOOR:
        yield _("The tower’s door is cracking.")
