"""A turn: moves, battles, what they pay in power and in command points, and the update of the map and the lists."""

from collections import Counter

from commandos.campaign.battles import Battle, Result
from commandos.campaign.crusade import casualties, fronts, lists, moves
from commandos.campaign.crusade.config import Scope
from commandos.campaign.crusade.state import Army, Book, Crusade
from commandos.campaign.results import SHARED_BY_A_PAIR
from commandos.campaign.world import Phase
from commandos.engine.i18n import N_

FIRST_WIN, LATER_WIN, DRAW, LOSS, LONE_WIN = 7, 4, 4, 3, 14


def reward(battle: Battle, result: Result, seat: int, earlier_wins: int) -> int:
    if seat in result.absent:
        return 0
    if result.winner is None:
        return DRAW
    winners = battle.camps[result.winner]
    if battle.camp_of(seat) != result.winner:
        warlord = any(f.seat in result.warlords or (f.general and f.general.id in result.fallen) for f in winners)
        return LOSS + warlord + any(force.seat in result.lords_of_war for force in winners)
    if not fronts.is_two_against_one([len(camp) for camp in battle.camps]):
        return LATER_WIN if earlier_wins else FIRST_WIN
    if len(winners) == 1:
        return LONE_WIN
    return result.shares[[force.seat for force in winners].index(seat)] if result.shares else SHARED_BY_A_PAIR // 2


def earnings(world: Crusade, seat: int) -> tuple[int, int]:
    """This turn's power and wins. His own attack counts before his defences."""
    before = world.state.armies[seat].wins if world.setting.rules.win_count_scope is Scope.CAMPAIGN else 0
    moved_to = [move.cell for move in world.state.moves if move.seat == seat]
    power = wins = 0
    for battle in sorted(world.turn_battles, key=lambda battle: battle.cell not in moved_to):
        if battle.result and seat in battle.seats:
            power += reward(battle, battle.result, seat, before + wins)
            wins += battle.result.winner == battle.camp_of(seat) and seat not in battle.result.absent
    return power, wins


def dominance(world: Crusade) -> dict[int, int]:
    """+1 to the leading faction's players, and +2 to the best of them. A tie between factions gives nothing."""
    this_turn = world.setting.rules.conquest_scope is Scope.TURN
    points = [
        army.conquests.count(world.state.turn) if this_turn else len(army.conquests) for army in world.state.armies
    ]
    factions = Counter[str]()
    for seat in world.seats:
        factions[world.setting.hosts[seat].faction] += points[seat]
    (leader, most), *others = factions.most_common()
    if not most or (others and others[0][1] == most):
        return {}
    members = [seat for seat in world.seats if world.setting.hosts[seat].faction == leader]
    return {seat: 1 + (points[seat] == max(points[each] for each in members)) for seat in members}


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


def _end_the_turn(world: Crusade) -> None:
    state = world.state
    fronts.redraw(world)
    bonuses = dominance(world)
    for seat, army in enumerate(state.armies):
        power, wins = earnings(world, seat)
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
