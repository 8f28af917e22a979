"""What a player of kingdoms sees on his map, and the orders that it offers him."""

from collections.abc import Iterator

from commandos.campaign import terms
from commandos.campaign.battles import Battle, Fight
from commandos.campaign.hexes import NOWHERE, Cell, Site
from commandos.campaign.kingdoms import battle_conditions, orders, raids, troops
from commandos.campaign.kingdoms.arrivals import Field
from commandos.campaign.kingdoms.characters import post_name
from commandos.campaign.kingdoms.config import Aim
from commandos.campaign.kingdoms.state import (
    ARMIES,
    Kingdoms,
    Order,
    OrderKind,
    are_friends,
    chart,
    holdings_of,
    points_of,
    posted,
    sighting,
)
from commandos.campaign.view import (
    REFEREE,
    Arrow,
    Blank,
    Offer,
    Option,
    Row,
    Section,
    Standing,
    Stroke,
    Tile,
    Viewer,
    pick_one,
)
from commandos.campaign.world import Phase
from commandos.engine.i18n import N_, _, ngettext

SCORES = {Site.FORTRESS: 5, Site.CITY: 3, Site.GARRISON: 1}
_STROKES = {OrderKind.RAID: Stroke.RAID, OrderKind.BUILD: Stroke.BUILD}
_ERRANDS = {
    OrderKind.MARCH: N_("marches from {origin} to {target}"),
    OrderKind.BUILD: N_("builds a city at {target}"),
    OrderKind.RAID: N_("raids {target} from {origin}"),
    OrderKind.SIEGE: N_("besieges {target} from {origin}"),
}


def tiles(world: Kingdoms, viewer: Viewer) -> Iterator[Tile]:
    holdings = world.state.holdings
    for cell, known in sorted(
        ({cell: sighting(world, cell) for cell in holdings} if viewer is REFEREE else chart(world, viewer)).items()
    ):
        holding, details = holdings.get(cell), []
        live = holding and (viewer is REFEREE or are_friends(world, viewer, holding.owner))
        if known.site:
            details.append(_("{points} points", points=points_of(world, known.site)))
        if holding and viewer in (REFEREE, holding.owner):
            details += [_("Sabotaged: a quarter less in its next battle")] * holding.sabotaged
            details += filter(None, [terms.listed(posted(world, holding.owner, cell))])
        yield Tile(cell, known.owner, known.site, None if live else known.turn, details=tuple(details))


def _known_orders(world: Kingdoms, viewer: Viewer) -> list[Order]:
    return [order for order in world.state.orders if viewer in (REFEREE, order.seat)]


def arrows(world: Kingdoms, viewer: Viewer) -> Iterator[Arrow]:
    for order in _known_orders(world, viewer):
        yield Arrow(order.origin, order.target, order.seat, _STROKES.get(order.errand, Stroke.MARCH))


def _army(world: Kingdoms, seat: int, army: str) -> str:
    return f"{str(post_name(army)).capitalize()} ({terms.listed(posted(world, seat, army))})"


def duties(world: Kingdoms, viewer: Viewer) -> Iterator[Row]:
    for order in _known_orders(world, viewer):
        errand = _(_ERRANDS[order.errand], origin=order.origin, target=order.target)
        errand += f" ({_(raids.AIMS[order.aim])})" if order.aim else ""
        if viewer is REFEREE:
            yield Row(f"{world.who(order.seat)} {errand}")
        else:
            cancel = orders.CANCEL.offer(world, viewer, _("Cancel"), str(ARMIES.index(order.army) + 1))
            yield Row(_army(world, viewer, order.army), (errand,), (cancel,) * (viewer in world.state.to_order))
    if viewer is not REFEREE and world.state.stage is Phase.ORDERS and holdings_of(world, viewer):
        for army in orders.idle_armies(world, viewer):
            yield Row(_army(world, viewer, army), (_("holds"),), until=army)
        for other in (one for one, to in world.state.pacts if to == viewer and not are_friends(world, viewer, one)):
            accept = orders.ALLY.offer(world, viewer, _("Accept"), world.players[other].name)
            yield Row(
                _("{one} offers an alliance to {other}.", one=world.who(other), other=world.who(viewer)), (), (accept,)
            )


def offers(world: Kingdoms, seat: int) -> Iterator[Offer]:
    held, known = holdings_of(world, seat), chart(world, seat)
    for cell in (cell for cell, holding in held.items() if holding.site is Site.GARRISON):
        yield orders.BUILD.offer(
            world,
            seat,
            _("Build a city"),
            cell,
            cell=cell,
            hint=_("It takes one of your two orders, and is finished after the battles."),
            blanks=[] if orders.BUILD.why_not(world, seat, cell) else [_armies(world, seat)],
            takes=(cell,),
            arrow=Arrow(cell, cell, seat, Stroke.BUILD),
        )
    for cell in sorted({each for own in held for each in world.map.neighbours(own) if each not in held}):
        if not world.map.lands[cell].blocks:
            yield from _against(world, seat, cell, raidable=cell in known and known[cell].owner is not None)


def _armies(world: Kingdoms, seat: int) -> Blank:
    idle = ((each, str(ARMIES.index(each) + 1)) for each in orders.idle_armies(world, seat))
    return pick_one("army", _("With"), (Option(_army(world, seat, each), ("army", n), (each,)) for each, n in idle))


def _against(world: Kingdoms, seat: int, cell: Cell, raidable: bool) -> Iterator[Offer]:
    free = (Option(each, ("from", each), (each,), each) for each in orders.origins(world, seat, cell))
    origins, armies = pick_one("from", _("From"), free), _armies(world, seat)
    blanks = [] if orders.MARCH.why_not(world, seat, cell) else [origins, armies]
    hint = _("1999 points march, and the holding that they leave stays defended.")
    yield orders.MARCH.offer(
        world,
        seat,
        _("March here"),
        cell,
        cell=cell,
        blanks=blanks,
        hint=hint,
        takes=(cell,),
        arrow=Arrow(NOWHERE, cell, seat),
    )
    aims = [aim for aim in Aim if world.setting.rules.raids and world.setting.raids.of(aim)]
    for aim in aims if raidable else aims[:1]:  # one stays, greyed, to say what a raid needs
        blanks = [] if orders.RAID.why_not(world, seat, cell, aim) else [origins, armies]
        label = _(raids.AIMS[aim]) if raidable else _("Raid")
        hint = _("A commando raid, played as a mission.") + " " + _(raids.GAINS[aim])
        arrow = Arrow(NOWHERE, cell, seat, Stroke.RAID)
        yield orders.RAID.offer(world, seat, label, cell, aim, cell=cell, blanks=blanks, hint=hint, arrow=arrow)


def standings(world: Kingdoms) -> Iterator[Standing]:
    for seat in world.seats:
        score = sum(SCORES[holding.site] for holding in holdings_of(world, seat).values())
        fought = (b for b in world.state.battles if b.result and seat in b.seats and not b.fight.is_a_mission)
        wins = sum(battle.result.winner == battle.camp_of(seat) for battle in fought if battle.result)
        details = (
            ngettext("{count} point", "{count} points", score),
            ngettext("{count} battle won", "{count} battles won", wins),
        )
        yield Standing(seat, (score, wins), terms.listed(details))


def pending(world: Kingdoms, viewer: Viewer) -> Iterator[str]:
    """The conquests of this month's battles, for those whom the news will tell."""
    fought = {(seat, battle.cell) for battle in world.turn_battles for seat in battle.seats}
    for order in (each for each in world.state.conquests if (each.seat, each.target) in fought):
        holding = world.state.holdings.get(order.target)
        if viewer in (REFEREE, order.seat) or (holding and viewer == holding.owner):
            yield _("{player} will take {cell}.", player=world.who(order.seat), cell=order.target)


def title(_world: Kingdoms, battle: Battle) -> str:
    if battle.prisoner:
        return _("Évasion of {name}", name=battle.prisoner)
    how = (
        raids.AIMS[Aim(battle.scenario)]
        if battle.fight is Fight.RAID
        else battle_conditions.FIELDS[Field(battle.scenario)]
    )
    return _("{fight} at {cell}: {how}", fight=_(terms.FIGHTS[battle.fight]), cell=battle.cell, how=_(how))


def sheet(world: Kingdoms, battle: Battle) -> Iterator[Section]:
    if battle.fight is Fight.RAID:
        yield Section("stakes", _("At stake"), (Row(_(raids.GAINS[Aim(battle.scenario)])),))
    elif battle.fight is Fight.EVASION:
        stake = _(
            "If it fails, or is given up, the prisoner dies. If the executioner or the captain falls, he goes free and hates his enemies."
        )
        yield Section("stakes", _("At stake"), (Row(stake),))
        yield from troops.sheet(world, battle)
    else:
        yield from battle_conditions.sheet(battle)
