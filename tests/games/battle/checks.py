"""What must hold of the table, whatever is played."""

from itertools import combinations

from commandos.games.battle.rules import placement
from commandos.geometry.stands import overlap


def check_table(table):
    for one, other in combinations(table.fielded, 2):
        assert not overlap(one.block, other.block), (one.id, other.id)
    for unit in table.fielded:
        assert 0 < len(unit.stands) <= unit.strength and 0 <= unit.hits < unit.profile.hits, unit.id
        assert placement.is_on_the_table(table, unit.block), unit.id
        assert unit.is_neutral or not table.land.bar(unit.profile.arm, unit.block.shape), unit.id
    for leader in table.leaders.values():
        assert not (leader.fielded and leader.unit) or table.units[leader.unit].fielded, leader.id
