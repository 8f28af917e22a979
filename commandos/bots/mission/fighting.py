"""Whom to charge and whom to shoot, by the exact odds. Both sides' bots fight by this."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction

from attrs import evolve

from commandos.engine.errors import Refusal, why_not
from commandos.games.mission.queries.attack_odds import blow_odds, shot_odds
from commandos.games.mission.rules import charges, movement, movement_cost
from commandos.games.mission.rules.charges import Charge
from commandos.games.mission.rules.shooting import Shoot
from commandos.games.mission.state import Figure, Gait, TurnFlags
from commandos.games.mission.table import Table
from commandos.geometry.plane import length

_WORTH = {"out": 1.0, "stunned": 0.6, "knocked_down": 0.35, "wounded": 0.25}
_DOWN_IS_EASY = 0.5  # a blow at the fallen seldom misses, but he was little threat


def harm(outcomes: Mapping[str, Fraction]) -> float:
    return sum(worth * float(outcomes[name]) for name, worth in _WORTH.items())


def edge(table: Table, figure: Figure, enemy: Figure) -> float:
    """What he can expect of charging him: his own blows, less those that come back."""
    mine = harm(blow_odds(table, evolve(figure, turn=TurnFlags(charged=enemy.id), prone=False), enemy))
    if not enemy.able:
        return mine * _DOWN_IS_EASY
    theirs = harm(blow_odds(table, enemy, evolve(figure, prone=False)))
    return mine - theirs * (1 - mine) / (1 + len(table.opponents(enemy)))


def _is_walled_off(table: Table, figure: Figure, enemy: Figure) -> bool:
    """One search, with nobody in the way, spares planning a way to every side of him."""
    way = table.terrain.way(figure.at, enemy.at, movement_cost.walker(table, figure, Gait.RUN))
    slack = 2 * (figure.radius + enemy.radius)
    return way is not None and length(way) > movement.allowance(figure, Gait.RUN) + slack


def best_charge(
    table: Table, figure: Figure, enemies: Iterable[Figure], least: float = -1.0, wanted: Iterable[str] = ()
) -> Charge | None:
    """The best legal one with an edge of `least`. The `wanted` come first, at any odds."""
    prized, foes = set(wanted), {enemy.id: enemy for enemy in enemies if not table.opponents(figure)}
    near = [
        foes[each.target] for each in Charge.allowed(table, figure) if each.gait is Gait.RUN and each.target in foes
    ]
    rated = [
        (edge(table, figure, enemy) + 2 * (enemy.id in prized), enemy)
        for enemy in near
        if not _is_walled_off(table, figure, enemy)
    ]
    for rating, enemy in sorted(rated, key=lambda each: each[1].at.distance(figure.at) / 100 - each[0]):
        if rating >= least and not why_not(charges.plan_charge, table, figure, enemy, Gait.RUN):
            return Charge(figure.id, enemy.id)
    return None


def best_shot(
    table: Table, figure: Figure, enemies: Iterable[Figure], wanted: Iterable[str] = (), loudest: float = float("inf")
) -> Shoot | None:
    found, prized = [], set(wanted)
    too_loud = {weapon.id for weapon in figure.fighter.missiles if weapon.noise > loudest}
    variants = [shot for shot in Shoot.variants(table, figure) if shot.weapon not in too_loud]
    for enemy in enemies:
        in_range = (shot for shot in variants if figure.at.within(shot.reach(table), enemy.at))
        for order in filter(None, (shot.aimed(table, enemy.at, enemy) for shot in in_range)):
            with suppress(Refusal):
                odds = shot_odds(table, figure, enemy, *order.plan(table), order.twice)
                found.append((harm(odds.outcomes) * (3 if enemy.id in prized else 1 if enemy.able else 0.5), order))
    worth, best = max(found, key=lambda each: each[0], default=(0.0, None))
    return best if worth else None
