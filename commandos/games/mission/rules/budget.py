"""The two-to-one budget."""

from commandos.games.mission.gear import Gear
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Figure
from commandos.games.mission.table import Table


def _own(table: Table, side: Side) -> list[Figure]:
    return [f for f in table.figures.values() if f.side is side and f.id not in table.scenario.bystanders]


def value(table: Table, side: Side) -> int:
    """A force's fighters, with their weapons and armour but none of the gear that is bought for one battle."""
    return sum(figure.fighter.points for figure in _own(table, side) if figure.hired_as is None)


def budget(table: Table, side: Side) -> int:
    """The antagonist should be worth twice the protagonist. Whoever falls short may spend the difference."""
    if not table.scenario.limits.shop:
        return 0
    commandos = value(table, Side.PROTAGONIST)
    sentries = value(table, Side.ANTAGONIST)
    allowance = table.scenario.allowance
    if side is Side.PROTAGONIST:
        return max(0, sentries // 2 - commandos) + allowance.protagonist
    return max(0, 2 * commandos - sentries) + allowance.antagonist


def spent(table: Table, side: Side) -> int:
    price, site, figures = table.scenario.price, table.site, _own(table, side)
    hired = [figure.hired_as for figure in figures]
    points = sum(price(gear) for figure in figures for gear in figure.gear)
    points += sum(
        figure.fighter.points + price(Gear.BODYGUARD) for figure in figures if figure.hired_as is Gear.BODYGUARD
    )
    points += hired.count(Gear.GUARD_DOG) * price(Gear.GUARD_DOG) + hired.count(Gear.GIANT_RATS) // 2 * price(
        Gear.GIANT_RATS
    )
    if side is Side.ANTAGONIST:
        points += site.password * price(Gear.PASSWORD) + site.trap_lots.bought * price(Gear.TRAPS)
        points += site.strip_lots.bought * price(Gear.NOISY_MATERIAL)
    return points
