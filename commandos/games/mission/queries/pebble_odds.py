"""Who may hear a pebble, and what he would do about it."""

import math
from collections import Counter
from fractions import Fraction
from itertools import product

from attrs import frozen

from commandos.engine.dice import two_dice
from commandos.games.mission import rolls
from commandos.games.mission.combat.odds import chances
from commandos.games.mission.events import Noise, Seen, Sound
from commandos.games.mission.rules import noise, pebbles
from commandos.games.mission.rules.noise import NoiseHeard
from commandos.games.mission.rules.pebbles import Pebble
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.state import Figure, Group
from commandos.games.mission.table import Table
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import EPSILON, Point


@frozen
class Hearing:
    """By one group. All but `hears` supposes that the pebble falls where it is aimed."""

    group: str
    hears: Fraction
    comes: Fraction  # hears it, and then goes to look
    turned: tuple[Figure, ...]  # its men, facing the noise
    sees: str | None  # whom they would then see
    is_alerted: bool


def pebble_odds(view: View, order: Pebble) -> list[Hearing]:
    """For each calm group that has any chance of hearing it, the likeliest first."""
    table = sandbox(view)
    aimed_at, found = table.ground.locate(order.at), []
    landings = _landings(table, table.figures[order.figure], aimed_at)
    for group in (each for each in table.groups.values() if not each.alert):
        if listeners := [each for each in table.members(group) if each.conscious]:
            besides = [(each.at, noise.carries(table, Noise(Sound.PEBBLE, aimed_at, 0), each)) for each in listeners]
            needs = Counter[int]()
            for lands, ways in landings.items():
                needs[math.ceil(min(at.distance(lands) - more for at, more in besides) - EPSILON)] += ways
            if (
                hears := sum((two_dice(least, 12) * ways for least, ways in needs.items()), Fraction())
                / landings.total()
            ):
                found.append(_hearing(view, group, listeners[0], aimed_at, hears))
    return sorted(found, key=lambda each: -each.hears)


def _landings(table: Table, figure: Figure, aimed_at: Point) -> Counter[Point]:
    """Where it can fall, each with its number of ways."""
    lobbed, landings = pebbles.is_lobbed(table, figure, aimed_at), Counter[Point]()
    hits = chances(lambda dice: pebbles.roll_throw(dice, figure, lobbed).passed).get(True, Fraction())
    strays = Counter(map(sum, product(range(1, rolls.SCATTER.faces + 1), repeat=pebbles.scatter_dice(lobbed))))
    landings[aimed_at] = hits.numerator * strays.total() * rolls.DIRECTION.faces
    for (far, ways), hour in product(strays.items(), range(1, rolls.DIRECTION.faces + 1)):
        landings[pebbles.strayed(table, figure, aimed_at, far, hour)] += ways * (hits.denominator - hits.numerator)
    return landings


def _hearing(view: View, group: Group, listener: Figure, at: Point, hears: Fraction) -> Hearing:
    table = sandbox(view.copy())
    table.emit(NoiseHeard(group.id, listener.id, Noise(Sound.PEBBLE, at, 0), 0, 0, ()))
    table.settle()
    seen = (
        each.target
        for each in table.events
        if isinstance(each, Spotted) and each.group == group.id and each.what in (Seen.COMMANDO, Seen.CORPSE)
    )
    is_alerted = table.groups[group.id].alert
    goes = Fraction(rolls.INVESTIGATE.faces + 1 - noise.GOES_TO_LOOK, rolls.INVESTIGATE.faces) * (not is_alerted)
    return Hearing(group.id, hears, hears * goes, tuple(table.members(group)), next(seen, None), is_alerted)
