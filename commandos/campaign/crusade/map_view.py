"""What a crusader sees: the whole map, but nobody else's order until all are in."""

from collections.abc import Iterator
from functools import partial

from commandos.campaign import terms
from commandos.campaign.battles import Battle
from commandos.campaign.crusade import casualties, lists, moves, scheduling
from commandos.campaign.crusade.state import Crusade, Move, allies, are_friends, count, hexes_of
from commandos.campaign.hexes import NOWHERE, Site
from commandos.campaign.view import (
    REFEREE,
    Arrow,
    Blank,
    Offer,
    Option,
    Row,
    Section,
    Standing,
    Tile,
    Viewer,
    pick_one,
)
from commandos.campaign.world import Phase
from commandos.engine.i18n import N_, _, ngettext
from commandos.games.mission.text.terms import STATS

HIVE_WORTH = 3
_ARMY = "army"  # which takes one order
EFFECTS = {
    Site.HIVE: N_("Counts as 3 hexes at the end; +1 CP to defend it."),
    Site.SPACEPORT: N_("Its owner may move to any hex that is not shielded."),
    Site.BASTION: N_("+1 CP in each battle, however many its owner has."),
    Site.POWER_STATION: N_("+1 to the roll for the first turn, for whoever has more of them."),
    Site.SHIELD: N_("No enemy lands on it, or beside it, from a spaceport."),
    Site.MANUFACTORUM: N_("+3 power in a battle, for whoever has more of them."),
}


def tiles(world: Crusade, _viewer: Viewer) -> Iterator[Tile]:
    for cell in sorted({*world.state.owners, *world.setting.sites}):
        owner, site = world.state.owners.get(cell), world.setting.sites.get(cell)
        details = [] if owner is None else [str(world.setting.faction(owner).name)]
        details += [_(EFFECTS[site])] if site else []
        if owner is None:
            need = 3 if site is Site.HIVE else 2
            details.append(
                _("Its defences are broken: it falls to whoever comes.")
                if cell in world.state.weakened
                else _("It falls on {need}+.", need=need)
            )
        yield Tile(cell, owner, site, details=tuple(details))


def _known_moves(world: Crusade, viewer: Viewer) -> list[Move]:
    return [move for move in world.state.moves if viewer in (REFEREE, move.seat) or world.state.stage >= Phase.BATTLES]


def arrows(world: Crusade, viewer: Viewer) -> Iterator[Arrow]:
    for move in _known_moves(world, viewer):
        yield Arrow(moves.reach(world, move.seat).get(move.cell, NOWHERE), move.cell, move.seat)


def offers(world: Crusade, seat: int) -> Iterator[Offer]:
    friends = [Option(world.players[each].name, ("for", world.players[each].name)) for each in allies(world, seat)]
    for cell, origin in moves.reach(world, seat).items():
        offer = partial(Offer, cell=cell, takes=(_ARMY,), arrow=Arrow(origin, cell, seat))
        owner, words = world.state.owners.get(cell), (world.players[seat].name, moves.MOVE.word, cell)
        if owner is not None and are_friends(world, seat, owner):
            yield offer(
                f"move_{cell.lower()}",
                _("Help to defend it"),
                words,
                _("An attack there becomes two against one."),
            )
            continue
        yield offer(f"move_{cell.lower()}", _("Move here") if owner is None else _("Attack"), words)
        if friends:
            hint = _("If you take it together, it will be his.")
            blank = pick_one("for", _("For"), friends)
            yield offer(f"move_{cell.lower()}_for", _("Take it for an ally"), words, hint, blanks=(blank,))


def duties(world: Crusade, viewer: Viewer) -> Iterator[Row]:
    state = world.state
    if viewer is not REFEREE:
        friends = terms.listed(world.players[each].name for each in allies(world, viewer))
        yield Row(
            _(
                "{faction}: {power} power",
                faction=world.setting.faction(viewer).name,
                power=lists.cap(state.armies[viewer]),
            ),
            (_("Allied with: {players}", players=friends),) * bool(friends),
        )
    for n, wound in enumerate(each for each in state.wounds if viewer in (REFEREE, each.chooser)):
        maimed = state.characters[wound.character]
        losses = tuple(
            Option(f"−{abs(change)} {_(STATS[name])}", (name,)) for name, change in casualties.LOSSES.items()
        )
        offer = casualties.WOUND.offer(
            world,
            wound.chooser,
            _("Choose the loss"),
            maimed.id,
            blanks=[pick_one("loss", _("He loses"), losses)],
            takes=(f"wound {n}",),
            repeats=True,
        )
        yield Row(
            _("{player} chooses what {name} loses.", player=world.who(wound.chooser), name=maimed),
            (casualties.profile(maimed),),
            (offer,),
        )
    if state.stage >= Phase.BATTLES:
        return
    for move in _known_moves(world, viewer):
        cancel = [moves.CANCEL.offer(world, move.seat, _("Cancel"))] * (viewer in state.to_order)
        gift = () if move.for_seat is None else (_("It would go to {player}.", player=world.who(move.for_seat)),)
        yield Row(_("{player} moves to {cell}.", player=world.who(move.seat), cell=move.cell), gift, tuple(cancel))
    if viewer is not REFEREE and not _known_moves(world, viewer):
        again = (
            [str(news.text) for news in state.news if news.seats == (viewer,)][-1:]
            if state.stage is Phase.REORDERS and viewer in state.to_order
            else []
        )
        yield Row(_("{player} has no order, and stays at home.", player=world.who(viewer)), tuple(again), until=_ARMY)
    for seat in world.seats if viewer is REFEREE else [viewer]:
        if faults := lists.faults(state.armies[seat]):
            yield Row(_("{player}’s list fails its check.", player=world.who(seat)), tuple(faults))


def battle_offers(world: Crusade, seat: int, battle: Battle) -> Iterator[Offer]:
    if not scheduling.MISSION.why_not(world, seat, battle.id):
        wishes = world.state.agreed.get(battle.id, {})
        names = sorted(world.setting.missions, key=lambda name: name not in wishes.values())
        blank = pick_one("mission", _("Mission"), (Option(str(world.missions[name].name), (name,)) for name in names))
        label = _("Agree to a mission") if set(wishes) - {str(seat)} else _("Propose a mission")
        yield scheduling.MISSION.offer(
            world,
            seat,
            label,
            battle.id,
            blanks=[blank],
            hint=_("If all its players agree, the battle is played as a commando mission."),
        )
    blanks = Blank("when", _("Date and table")), Blank("witness", _("Referee, organiser or neutral player"))
    yield scheduling.MEET.offer(world, seat, _("Arrange it"), battle.id, blanks=blanks)
    yield scheduling.POSTPONE.offer(
        world, seat, _("Put it off"), battle.id, blanks=[Blank("hours", _("Hours of notice, 48 or more"))]
    )


def standings(world: Crusade) -> Iterator[Standing]:
    for seat, army in enumerate(world.state.armies):
        score = len(hexes_of(world, seat)) + (HIVE_WORTH - 1) * count(world, seat, Site.HIVE)
        details = (
            ngettext("{count} point", "{count} points", score),
            ngettext("{count} conquest point", "{count} conquest points", len(army.conquests)),
            _("{power} power", power=lists.cap(army)),
        )
        yield Standing(seat, (score,), terms.listed(details))


def title(world: Crusade, battle: Battle) -> str:
    site = world.setting.sites.get(battle.cell)
    return _("{fight} at {cell}", fight=_(terms.FIGHTS[battle.fight]), cell=battle.cell) + (
        f" ({_(terms.SITES[site])})" if site else ""
    )


def sheet(world: Crusade, battle: Battle) -> Iterator[Section]:
    profiles = (Row(each.name, (casualties.profile(each),)) for each in battle.characters)
    yield Section("rules", _("Named characters"), tuple(profiles))
    if battle.sortie:
        return
    for seat in battle.seats:
        yield Section(
            "list",
            _("List of {player}", player=world.who(seat)),
            tuple(Row(lists.entry(unit)) for unit in world.state.armies[seat].units),
        )
    multiple = [_("Allies share a deployment zone, and the zones are as evenly spaced as can be.")] * (
        len(battle.forces) > 2
    )
    steps = (
        _("A referee, an organiser or a neutral player attends."),
        _("Exchange lists, then take turns to place the terrain. Proxies for equipment are allowed."),
        *multiple,
        _("In a mission from the rulebook or Chapter Approved, annihilation overrides any other victory condition."),
        _("Note the named characters who are removed, and whether the winner loses his Warlord or a Lord of War."),
    )
    yield Section("rules", _("At the table"), tuple(map(Row, steps)))
