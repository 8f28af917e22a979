"""Whom to charge and whom to shoot, by the exact odds. Both sides' bots fight by this."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import partial

from attrs import evolve

from commandos.engine.errors import Refusal, why_not
from commandos.games.mission.orders import Charge, Shoot
from commandos.games.mission.queries.attack_odds import blow_odds, shot_odds
from commandos.games.mission.rules import charges, psychology, shooting
from commandos.games.mission.state import Figure, Gait, TurnFlags
from commandos.games.mission.table import Table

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


def best_charge(
    table: Table, figure: Figure, enemies: Iterable[Figure], least: float = -1.0, wanted: Iterable[str] = ()
) -> Charge | None:
    """The best legal one with an edge of `least`. The `wanted` come first, at any odds."""
    if table.opponents(figure) or why_not(partial(charges.check_charge, table, figure, Gait.RUN)):
        return None
    prized = set(wanted)
    near = [enemy for enemy in enemies if psychology.within_a_charge(figure, enemy)]
    rated = [(edge(table, figure, enemy) + 2 * (enemy.id in prized), enemy) for enemy in near]
    for rating, enemy in sorted(rated, key=lambda each: each[1].at.distance(figure.at) / 100 - each[0]):
        if rating >= least and not why_not(partial(charges.plan_charge, table, figure, enemy, Gait.RUN)):
            return Charge(figure.id, enemy.id)
    return None


def best_shot(
    table: Table, figure: Figure, enemies: Iterable[Figure], wanted: Iterable[str] = (), loudest: float = float("inf")
) -> Shoot | None:
    found, prized = [], set(wanted)
    weapons = [weapon for weapon in dict.fromkeys(figure.fighter.missiles) if weapon.noise <= loudest]
    for enemy in enemies:
        for weapon in weapons:
            for twice in (False, True) if figure.at.within(weapon.range, enemy.at) else ():
                order = Shoot(figure.id, enemy.id, weapon.id, twice)
                try:
                    odds = shot_odds(table, figure, enemy, *shooting.plan_shot(table, order), twice)
                except Refusal:
                    break
                found.append((harm(odds.outcomes) * (3 if enemy.id in prized else 1 if enemy.able else 0.5), order))
    worth, best = max(found, key=lambda each: each[0], default=(0.0, None))
    return best if worth else None
