"""A sensible way to spend what is left of a side's budget."""

from collections.abc import Iterator
from contextlib import suppress

from commandos.engine.errors import Refusal
from commandos.games.mission.combat.armoury import WeaponRule
from commandos.games.mission.dispatch import carry_out
from commandos.games.mission.gear import Gear
from commandos.games.mission.rules import budget, duties
from commandos.games.mission.rules.shop import Buy
from commandos.games.mission.scenario.schema import Goal, Side
from commandos.games.mission.table import Table
from commandos.games.mission.view import View, sandbox
from commandos.geometry.terrain_pieces import RAISED, TerrainKind

MAY_BREAK_A_LIMIT = (Gear.GUARD_DOG, Gear.TORCH)


def suggested_kit(view: View, risky: bool = False) -> list[Buy]:
    """The wishes below, in order, for as long as the rules and the budget allow them.

    What may break one of the mission's limits is left out unless `risky`, since it takes seconds to find out if it does.
    """
    table, side, bought = sandbox(view.copy()), view.clock.side, []
    wishes = _for_commandos(table) if side is Side.PROTAGONIST else _for_sentries(table)
    avoided = () if risky or not duties.has_any(table.scenario) else MAY_BREAK_A_LIMIT
    for order in [each for each in wishes if each.gear not in avoided and not duties.why_banned(table, each)]:
        if table.scenario.price(order.gear) <= budget.budget(table, side) - budget.spent(table, side):
            before = table.state.copy()
            with suppress(Refusal):
                carry_out(table, order)
                bought.append(order)
                continue
            table.state = before
    return bought


def _for_commandos(table: Table) -> Iterator[Buy]:
    squad, ground = table.force(Side.PROTAGONIST), table.ground
    killers = sorted(squad, key=lambda figure: -figure.stats.a * figure.stats.ws)
    carried = {gear for figure in squad for gear in figure.gear}
    wishes = [
        (table.scenario.goals(Goal.DEMOLISH), Gear.SAPPER, killers[::-1]),
        (True, Gear.ASSASSIN, killers),
        (table.site.locked or ground.of(TerrainKind.WINDOW), Gear.LOCKPICKS, killers),
    ]
    yield from (
        Buy(gear, figure.id)
        for wanted, gear, figures in wishes
        if wanted and gear not in carried
        for figure in figures[:1]
    )
    yield from (Buy(Gear.CAMOUFLAGE, figure.id) for figure in killers)
    if ground.of(TerrainKind.WALL, *RAISED) and Gear.GRAPNEL not in carried:
        yield from (Buy(Gear.GRAPNEL, figure.id) for figure in sorted(squad, key=lambda figure: -figure.stats.bs)[:1])
    for archer in (
        figure for figure in squad if any(WeaponRule.BOW in weapon.rules for weapon in figure.fighter.missiles)
    ):
        yield from (Buy(Gear.MARKSMAN, archer.id), Buy(Gear.HUNTING_ARROWS, archer.id))


def _for_sentries(table: Table) -> Iterator[Buy]:
    groups = sorted(table.groups.values(), key=lambda group: -len(group.script.steps))
    if table.scenario.night:
        yield from (Buy(Gear.TORCH, group.members[0]) for group in groups)
    if not table.site.trap_lots.bought:
        yield Buy(Gear.TRAPS)
    if not any(figure.hired_as for figure in table.figures.values()):
        yield from (Buy(Gear.GUARD_DOG, group.id) for group in groups[:1])
    yield from (Buy(Gear.ALARM_SYSTEM, group.members[0]) for group in groups[:2])
