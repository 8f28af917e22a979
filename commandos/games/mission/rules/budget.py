"""The two-to-one budget."""

from collections import Counter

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


def owned(table: Table, side: Side) -> Counter[Gear]:
    """How many of each thing in the shop a side has."""
    site, figures = table.site, _own(table, side)
    found = Counter(gear for figure in figures for gear in (*figure.gear, figure.hired_as) if gear)
    found[Gear.GIANT_RATS] //= 2
    if side is Side.ANTAGONIST:
        found[Gear.PASSWORD] += site.password
        found[Gear.TRAPS] += site.trap_lots.bought
        found[Gear.NOISY_MATERIAL] += site.strip_lots.bought
    return +found


def spent(table: Table, side: Side) -> int:
    bodyguards = (figure for figure in _own(table, side) if figure.hired_as is Gear.BODYGUARD)
    gear = sum(table.scenario.price(each) * count for each, count in owned(table, side).items())
    return gear + sum(figure.fighter.points for figure in bodyguards)
