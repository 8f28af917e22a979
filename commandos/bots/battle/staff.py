"""Where the characters go, once the orders are given."""

from itertools import combinations

from commandos.bots.battle import evaluation, manoeuvre
from commandos.engine.errors import why_not
from commandos.games.battle.orders import Order
from commandos.games.battle.profiles import Rank
from commandos.games.battle.rules import characters, unit_status
from commandos.games.battle.scenario import Side
from commandos.games.battle.state import Leader, Unit
from commandos.games.battle.table import Table
from commandos.geometry.plane import Point

_WORTH_JOINING = 15.0
_BEHIND, _AHEAD = 6.0, 8.0
_SAFE = 50.0  # from the enemy, to ride ahead of the troops
_EARSHOT = 70.0  # the distance at which his orders are worth nothing
_SHARED = 0.6  # how much of a brigade's need one character meets
_ELBOW_ROOM = 3.0
_CASTING, _IN_RANGE = 28.0, 300.0  # a wizard's distance from an enemy, and the points of troops that it is worth


def post(table: Table, leader: Leader) -> Order | None:
    if why_not(characters.check_may_move, table, leader) or not (army := table.army(leader.side)):
        return None
    if join := _join(table, leader, army):
        return join
    spot = _station(table, leader, army)
    for share in (1.0, 0.7, 0.4):
        far = min(leader.at.distance(spot), characters.range_of(table, leader) - 0.1) * share
        to = leader.at.ahead(leader.at.bearing(spot), far)
        if not why_not((order := characters.Go(leader.id, Point(round(to.x, 1), round(to.y, 1)))).check, table):
            return order
    return None


def _join(table: Table, leader: Leader, army: list[Unit]) -> Order | None:
    """A hero, or a general who carries an item, joins a combat that is going well enough to risk him in."""
    if leader.rank is Rank.WIZARD or (leader.rank is Rank.GENERAL and not leader.captain.carried):
        return None
    fighting = [
        (evaluation.prospects(table, unit), unit.id)
        for unit in army
        if unit_status.is_engaged(table, unit)
        and len(unit.stands) == unit.strength
        and all(each is leader for each in table.joined(unit))
        and not why_not(characters.Join(leader.id, unit.id).check, table)
    ]
    safe = [each for each in fighting if each[0] > _WORTH_JOINING]
    return characters.Join(leader.id, max(safe)[1]) if safe else None


def _heard(spot: Point, at: Point) -> float:
    return max(0.0, 1 - max(0.0, spot.distance(at) - 15) / (_EARSHOT - 15)) ** 2


def _station(table: Table, leader: Leader, army: list[Unit]) -> Point:
    """Among the dearest brigades that nobody has gone to yet. A wizard also wants an enemy in range."""
    enemies = [each.at for each in table.enemies(leader.side)]
    posted = [each.at for each in table.staff(leader.side) if each.moved]
    is_walled_in = table.scenario.is_a_siege and leader.side is Side.DEFENDER
    needs, spots = [], []
    for brigade in manoeuvre.brigades(army):
        middle, need = manoeuvre.middle(brigade), evaluation.weight(brigade)
        for each in posted:
            need *= 1 - _SHARED * _heard(each, middle.at)
        needs.append((middle.at, need))
        is_safe = not is_walled_in and all(middle.at.distance(each) > _SAFE for each in enemies)
        spots.append(middle.beside(0, _AHEAD if is_safe else -_BEHIND).at)
    spots += [one.towards(other, 0.5) for one, other in combinations(spots, 2) if 15 < one.distance(other) < 45]

    def worth(spot: Point) -> float:
        casts = leader.rank is Rank.WIZARD and any(spot.distance(each) < _CASTING for each in enemies)
        beyond = max(0.0, leader.at.distance(spot) - characters.range_of(table, leader))
        return sum(need * _heard(spot, at) for at, need in needs) + _IN_RANGE * casts - 5 * beyond

    spot = max(spots, key=worth)
    while any(spot.distance(each) < _ELBOW_ROOM for each in posted):
        spot = spot.ahead(90, _ELBOW_ROOM)
    return spot
