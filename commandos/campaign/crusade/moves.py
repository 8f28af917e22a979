"""Where an army may go, its one order a turn, and the limit of two attacks."""

from collections import Counter

from commandos.campaign import verbs
from commandos.campaign.crusade import lists
from commandos.campaign.crusade.state import Crusade, Move, allies, are_friends, count, hexes_of
from commandos.campaign.hexes import NOWHERE, Cell, Site
from commandos.campaign.notation import Line
from commandos.campaign.rulebook import Commit, Verb
from commandos.campaign.world import Phase
from commandos.engine.errors import Refusal
from commandos.engine.i18n import _

MOST_ATTACKS = 2


def reach(world: Crusade, seat: int) -> dict[Cell, Cell]:
    """Each hex that he may move to, and the one from which he steps on to it. A landing has none."""
    owners, own, lands = world.state.owners, hexes_of(world, seat), world.map.lands
    ways = {cell: origin for origin in own for cell in world.map.neighbours(origin)}
    passable = {cell for ally in allies(world, seat) for cell in hexes_of(world, ally)}
    chain = list(own)
    for origin in chain:  # which grows, by sides alone: no link serves an allied transit
        for cell in world.map.touching(origin):
            ways.setdefault(cell, origin)
            if cell in passable and cell not in chain:
                chain.append(cell)
    if not own:
        ways = {cell: NOWHERE for cell in lands if cell not in owners}
    elif count(world, seat, Site.SPACEPORT):
        shielded = _shielded(world, seat)
        ways = {cell: NOWHERE for cell in lands if cell not in shielded} | ways
    return {cell: origin for cell, origin in ways.items() if cell not in own and not lands[cell].blocks}


def _shielded(world: Crusade, seat: int) -> set[Cell]:
    owners = world.state.owners
    hostile = (
        cell
        for cell in world.setting.objectives.shield
        if cell in owners and not are_friends(world, seat, owners[cell])
    )
    return {cell for shield in hostile for cell in (shield, *world.map.touching(shield))}


def victim(world: Crusade, move: Move) -> int | None:
    owner = world.state.owners.get(move.cell)
    return None if owner is None or are_friends(world, move.seat, owner) else owner


def over_the_limit(world: Crusade) -> list[Move]:
    """The earliest two attacks on a player stand."""
    suffered, late = Counter[int | None](), []
    for move in world.state.moves:
        suffered[attacked := victim(world, move)] += 1
        if attacked is not None and suffered[attacked] > MOST_ATTACKS:
            late.append(move)
    return late


def _withdraw(world: Crusade, seat: int) -> None:
    world.state.moves = [move for move in world.state.moves if move.seat != seat]


def _move(world: Crusade, seat: int, line: Line) -> Commit:
    """It takes the place of any earlier order."""
    verbs.check_orders_open(world, seat)
    move = Move(seat, verbs.cell(world, line), verbs.player(world, line) if line.take("for") else None)
    if move.cell not in reach(world, seat):
        raise Refusal(
            _(
                "{cell} is out of reach. Move beside one of your hexes or a chain of allied ones, along a link, or from a spaceport.",
                cell=move.cell,
            )
        )
    if move.for_seat is not None and move.for_seat not in allies(world, seat):
        raise Refusal(_("A hex can only be left to an ally."))

    def commit() -> None:
        _withdraw(world, seat)
        world.state.moves.append(move)

    return commit


def _cancel(world: Crusade, seat: int, _line: Line) -> Commit:
    verbs.check_orders_open(world, seat)
    return lambda: _withdraw(world, seat)


def _done(world: Crusade, seat: int, line: Line) -> Commit:
    """The list is checked with the move."""
    commit = verbs.DONE.read(world, seat, line)
    if world.state.stage is Phase.ORDERS and (faults := lists.faults(world.state.armies[seat])):
        raise Refusal(" ".join(faults))
    return commit


MOVE: Verb[Crusade] = Verb("move", "C3 for Alice", _move, player_at=3)
CANCEL: Verb[Crusade] = Verb("cancel", "", _cancel)
DONE: Verb[Crusade] = Verb("done", "", _done)
