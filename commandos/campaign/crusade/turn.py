"""A turn: moves, battles, conquest points, and the update of the map and the lists."""

from commandos.campaign.battles import Battle, Result
from commandos.campaign.crusade import casualties, fronts, income, lists, moves
from commandos.campaign.crusade.state import Army, Book, Crusade
from commandos.campaign.world import Phase
from commandos.engine.i18n import N_


def begin(world: Crusade) -> None:
    state = world.state
    for seat, host in zip(world.seats, world.setting.hosts, strict=False):
        state.owners |= dict.fromkeys(host.hexes, seat)
        state.armies.append(Army(world.setting.rules.power))
        casualties.enlist(world, seat, host.warlord)
    state.to_order = list(world.seats)


def advance(world: Crusade) -> bool:
    if world.state.stage is not Phase.BATTLES:
        _close_orders(world)
    elif world.open_battles:
        return False
    else:
        _end_the_turn(world)
    return True


def _close_orders(world: Crusade) -> None:
    """Attackers who come too late may give another order, once."""
    state = world.state
    for move in [move for move in state.moves if move.cell not in moves.reach(world, move.seat)]:
        state.moves.remove(move)  # a hex was given up for honour
        world.add_news(
            [move.seat],
            N_("{player} can no longer reach {cell}, and holds."),
            player=world.who(move.seat),
            cell=move.cell,
        )
    first_time = state.stage is Phase.ORDERS
    for move in [move for move in state.moves if first_time and lists.faults(state.armies[move.seat])]:
        state.moves.remove(move)  # he was late, so nothing has checked it
        world.add_news(
            [move.seat], N_("{player}’s list fails its check, so his army holds."), player=world.who(move.seat)
        )
    for move in moves.over_the_limit(world):
        state.moves.remove(move)
        state.to_order += [move.seat] * first_time
        world.add_news(
            [move.seat],
            N_("{other} already faces two attacks: {player} may give one other order.")
            if first_time
            else N_("{other} already faces two attacks, so {player} holds."),
            player=world.who(move.seat),
            other=world.who(state.owners[move.cell]),
        )
    state.stage = Phase.REORDERS if state.to_order else Phase.BATTLES
    if state.stage is Phase.BATTLES:
        fronts.settle(world)


def conclude(world: Crusade, battle: Battle, result: Result) -> None:
    casualties.roll(world, battle, result)


def _end_the_turn(world: Crusade) -> None:
    state = world.state
    fronts.redraw(world)
    bonuses = income.dominance(world)
    for seat, army in enumerate(state.armies):
        power, wins = income.earnings(world, seat)
        army.power, army.wins, army.command = army.power + power, army.wins + wins, bonuses.get(seat, 0)
        army.book = Book.CODEX if army.book is Book.CODEX_DUE else army.book
        if power:
            world.add_news(None, N_("{player} earns {power} power."), player=world.who(seat), power=power)
    if bonuses:
        world.add_news(
            None, N_("{faction}: the lead in conquest points."), faction=world.setting.faction(next(iter(bonuses))).name
        )
    state.moves, state.agreed = [], {}
    if world.end_turn():
        state.stage, state.to_order = Phase.ORDERS, list(world.seats)
