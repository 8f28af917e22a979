"""A month: orders, raids, battles, conquests and building, and then the Évasions."""

from attrs import evolve

from commandos.campaign import post_battle
from commandos.campaign.battles import ATTACKER, Battle, Fight, Result
from commandos.campaign.characters import Character, Magic, Role
from commandos.campaign.hexes import Site
from commandos.campaign.kingdoms import arrivals, characters, raids
from commandos.campaign.kingdoms.config import Captured
from commandos.campaign.kingdoms.state import (
    ARMIES,
    Holding,
    Kingdoms,
    OrderKind,
    are_friends,
    chart,
    cities_beside,
    holdings_of,
    sighting,
)
from commandos.campaign.world import Phase
from commandos.engine.i18n import N_


def begin(world: Kingdoms) -> None:
    state = world.state
    for seat, realm in zip(world.seats, world.setting.realms, strict=False):
        state.holdings |= {realm.fortress: Holding(seat, Site.FORTRESS)} | dict.fromkeys(
            realm.cities, Holding(seat, Site.CITY)
        )
        state.seen.append({})
        world.enlist(Character(realm.lord, seat=seat, role=Role.LORD, post=realm.fortress))
    for seat in world.seats:
        characters.fill_posts(world, seat, quietly=True)
        world.enlist(
            Character(
                "", seat=seat, role=Role.WIZARD, post=ARMIES[0], magic=Magic(lores=characters.first_lore(world, seat))
            )
        )
    _open_orders(world)


def _open_orders(world: Kingdoms) -> None:
    state = world.state
    state.stage, state.to_order = Phase.ORDERS, [seat for seat in world.seats if holdings_of(world, seat)]
    state.orders, state.sieges = state.sieges, []


def advance(world: Kingdoms) -> bool:
    state = world.state
    if state.stage is Phase.ORDERS:
        _close_orders(world)
        return True
    if state.stage is Phase.AFTERMATH and (prisoners := post_battle.next_prisoners(world)):
        post_battle.call_evasion(
            world, prisoners[0], world.setting.evasion, characters.rescuers(world, prisoners[0].seat)[:1]
        )
        return True
    if (raids if state.stage is Phase.RAIDS else arrivals).advance(world):
        return True
    if world.open_battles:
        return False
    if state.stage is Phase.AFTERMATH:
        _end_the_month(world)
        return True
    if state.stage is Phase.BATTLES:
        _redraw_the_map(world)
    state.stage = Phase(state.stage + 1)
    return True


def _close_orders(world: Kingdoms) -> None:
    """An alliance may have been sealed after an order was given."""
    state = world.state
    state.stage = Phase.RAIDS
    for order in (each for each in state.orders if each.errand is not OrderKind.BUILD):
        if (holding := state.holdings.get(order.target)) and are_friends(world, order.seat, holding.owner):
            world.add_news([order.seat], N_("{cell} is now an ally’s, so the army stays at home."), cell=order.target)
        else:
            state.arrivals.append(order)


def conclude(world: Kingdoms, battle: Battle, result: Result) -> None:
    if battle.fight is Fight.RAID:
        raids.conclude(world, battle, result)
        return
    post_battle.reckon(world, battle, result)
    for casting in result.castings:
        characters.study(world, casting)
    if battle.fight is not Fight.EVASION:
        arrivals.conclude(world, battle, result)
    if battle.fight is Fight.FORTRESS and result.winner == ATTACKER:
        world.add_news(
            battle.seats,
            N_("The survivors shut themselves in at {cell}. Next month brings the siege."),
            cell=battle.cell,
        )


def _redraw_the_map(world: Kingdoms) -> None:
    state = world.state
    for order in state.conquests:
        before = state.holdings.get(order.target)
        stays = before and before.site is Site.CITY and world.setting.rules.captured_city is Captured.CITY
        state.holdings[order.target] = Holding(order.seat, Site.CITY if stays else Site.GARRISON)
        if before:
            world.add_news(
                [order.seat, before.owner],
                N_("{one} takes {cell} from {other}."),
                one=world.who(order.seat),
                cell=order.target,
                other=world.who(before.owner),
            )
        else:
            world.add_news(
                [order.seat], N_("{player} sets a garrison at {cell}."), player=world.who(order.seat), cell=order.target
            )
    state.conquests = []
    for order in (each for each in state.orders if each.errand is OrderKind.BUILD):
        cell = order.target
        if built := cell in holdings_of(world, order.seat) and not cities_beside(world, order.seat, cell):
            state.holdings[cell] = evolve(state.holdings[cell], site=Site.CITY)
        world.add_news(
            [order.seat],
            N_("{player} founds a city at {cell}.") if built else N_("{player} cannot finish the city at {cell}."),
            player=world.who(order.seat),
            cell=cell,
        )
    for siege in [each for each in state.sieges if each.origin not in holdings_of(world, each.seat)]:
        state.sieges.remove(siege)
        world.add_news(
            [siege.seat, state.holdings[siege.target].owner],
            N_("The siege of {cell} is lifted: its base has fallen."),
            cell=siege.target,
        )
    visited = [(seat, battle.cell) for battle in world.turn_battles for seat in battle.seats]
    for seat, cell in visited:
        state.seen[seat][cell] = sighting(world, cell)
    state.seen = [chart(world, seat) for seat in world.seats]  # what allies have shown him stays his


def _end_the_month(world: Kingdoms) -> None:
    state = world.state
    for one, other in state.broken:
        state.pacts = [pact for pact in state.pacts if set(pact) != {one, other}]
        world.add_news(
            [one, other], N_("{one} breaks the alliance with {other}."), one=world.who(one), other=world.who(other)
        )
    state.broken, state.orders = [], []
    for seat in world.seats:
        characters.fill_posts(world, seat)
    if world.end_turn():
        _open_orders(world)
