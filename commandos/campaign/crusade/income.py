"""What a turn's battles pay in power, and what conquest points give in command points."""

from collections import Counter

from commandos.campaign.battles import Battle, Result
from commandos.campaign.crusade.config import Scope
from commandos.campaign.crusade.fronts import is_two_against_one
from commandos.campaign.crusade.state import Crusade
from commandos.campaign.results import SHARED_BY_A_PAIR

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
    if not is_two_against_one([len(camp) for camp in battle.camps]):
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
