"""The two orders of a month, and alliances."""

from commandos.campaign import verbs
from commandos.campaign.hexes import Cell, Site
from commandos.campaign.kingdoms.config import Aim
from commandos.campaign.kingdoms.state import (
    ARMIES,
    Kingdoms,
    Order,
    OrderKind,
    allies,
    are_friends,
    chart,
    cities_beside,
    holdings_of,
)
from commandos.campaign.notation import Line
from commandos.campaign.rulebook import Commit, Verb
from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _


def given(world: Kingdoms, seat: int) -> list[Order]:
    return [order for order in world.state.orders if order.seat == seat]


def idle_armies(world: Kingdoms, seat: int) -> list[str]:
    return [army for army in ARMIES if all(order.army != army for order in given(world, seat))]


def _army(world: Kingdoms, seat: int, line: Line) -> str:
    if not (idle := idle_armies(world, seat)):
        raise Refusal(_("Both armies have their order for this month. Cancel one first."))
    army = ARMIES[line.whole(1, len(ARMIES)) - 1] if line.take("army") else idle[0]
    if army not in idle:
        raise Refusal(_("That army has its order for this month. Cancel it first."))
    return army


def origins(world: Kingdoms, seat: int, target: Cell) -> list[Cell]:
    """His holdings beside a cell that have no order yet."""
    busy, held = {order.origin for order in given(world, seat)}, holdings_of(world, seat)
    return [cell for cell in world.map.neighbours(target) if cell in held and cell not in busy]


def _origin(world: Kingdoms, seat: int, target: Cell, line: Line) -> Cell:
    free = origins(world, seat, target)
    named = verbs.cell(world, line) if line.take("from") else next(iter(free), None)
    if named and named not in holdings_of(world, seat):
        raise Refusal(_("{cell} is not one of your holdings.", cell=named))
    if named is None or named not in free:
        raise Refusal(_("An army goes one cell, from one of your holdings, and each holding takes one order a month."))
    return named


def _target(world: Kingdoms, seat: int, line: Line) -> Cell:
    verbs.check_orders_open(world, seat)
    cell = verbs.cell(world, line)
    if (holding := world.state.holdings.get(cell)) and are_friends(world, seat, holding.owner):
        raise Refusal(_("{cell} is yours, or an ally’s.", cell=cell))
    return cell


def _march(world: Kingdoms, seat: int, line: Line) -> Commit:
    target = _target(world, seat, line)
    origin, army = _origin(world, seat, target, line), _army(world, seat, line)
    if any(order.target == target and order.errand is not OrderKind.RAID for order in given(world, seat)):
        raise Refusal(_("Your other army is already going to {cell}.", cell=target))
    return lambda: world.state.orders.append(Order(seat, army, OrderKind.MARCH, origin, target))


def _raid(world: Kingdoms, seat: int, line: Line) -> Commit:
    target, aim = _target(world, seat, line), line.one_of(Aim)
    if not (world.setting.rules.raids and world.setting.raids.of(aim)):
        raise Refusal(_("This campaign has no such raid."))
    if (known := chart(world, seat).get(target)) is None or known.owner is None or target not in world.state.holdings:
        raise Refusal(_("A raid needs an enemy holding that is on your map."))
    origin, army = _origin(world, seat, target, line), _army(world, seat, line)
    return lambda: world.state.orders.append(Order(seat, army, OrderKind.RAID, origin, target, aim))


def _build(world: Kingdoms, seat: int, line: Line) -> Commit:
    verbs.check_orders_open(world, seat)
    cell = verbs.cell(world, line)
    if (holding := holdings_of(world, seat).get(cell)) is None or holding.site is not Site.GARRISON:
        raise Refusal(_("Only one of your garrisons can become a city."))
    if beside := cities_beside(world, seat, cell):
        raise Refusal(
            _("A city may not stand beside another of its realm: {one} touches {other}.", one=cell, other=beside[0])
        )
    if any(order.origin == cell for order in given(world, seat)):
        raise Refusal(_("{cell} already has its order for this month.", cell=cell))
    army = _army(world, seat, line)
    return lambda: world.state.orders.append(Order(seat, army, OrderKind.BUILD, cell, cell))


def _cancel(world: Kingdoms, seat: int, line: Line) -> Commit:
    verbs.check_orders_open(world, seat)
    army = ARMIES[line.whole(1, len(ARMIES)) - 1]
    if (order := next((each for each in given(world, seat) if each.army == army), None)) is None:
        raise Refusal(_("That army has no order."))
    if order.errand is OrderKind.SIEGE:
        raise Refusal(_("A siege must be fought."))
    return lambda: world.state.orders.remove(order)


def _ally(world: Kingdoms, seat: int, line: Line) -> Commit:
    verbs.check_orders_open(world, seat)
    other = verbs.player(world, line)
    if other == seat or (seat, other) in world.state.pacts:
        raise Refusal(_("Name another player, for whom you have not declared yet."))

    def commit() -> None:
        world.state.pacts.append((seat, other))
        sealed = other in allies(world, seat)
        message = N_("{one} and {other} are allies.") if sealed else N_("{one} offers an alliance to {other}.")
        world.add_news([seat, other], message, one=world.who(seat), other=world.who(other))

    return commit


def _break(world: Kingdoms, seat: int, line: Line) -> Commit:
    """An offer that has not been taken up is withdrawn at once."""
    verbs.check_orders_open(world, seat)
    state, pact = world.state, (seat, verbs.player(world, line))
    if pact not in state.pacts or pact in state.broken:
        raise Refusal(_("There is no such alliance to break."))
    return lambda: state.broken.append(pact) if pact[1] in allies(world, seat) else state.pacts.remove(pact)


MARCH: Verb[Kingdoms] = Verb("march", "C3 from B2 army 1", _march)
RAID: Verb[Kingdoms] = Verb("raid", "C3 sabotage from B2 army 1", _raid)
BUILD: Verb[Kingdoms] = Verb("build", "C3", _build)
CANCEL: Verb[Kingdoms] = Verb("cancel", "1", _cancel)
ALLY: Verb[Kingdoms] = Verb("ally", "Alice", _ally, player_at=1)
BREAK: Verb[Kingdoms] = Verb("break", "Alice", _break, player_at=1)
