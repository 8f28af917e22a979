"""Exact chances. They are found by putting every possible die through the very functions that roll them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import lru_cache, partial
from typing import TypeVar

from attrs import evolve

from commandos.engine.dice import Dice, Die
from commandos.games.mission.combat import blows
from commandos.games.mission.combat.blows import Blow, Stance
from commandos.games.mission.combat.damage import (
    WORST_CRITICAL,
    Damage,
    DamageSoFar,
    Hit,
    pierce,
    reckon,
    take_wound,
)
from commandos.games.mission.combat.fighter import Condition, Fighter, Health

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)
Chances = dict[T, Fraction]
Landed = tuple[tuple[int, Blow], ...]


class _Unrolled(Exception):
    def __init__(self, die: Die) -> None:
        self.die = die


class _Given(Dice):
    """Shows the faces that it is given, then asks for another."""

    def __init__(self, faces: tuple[int, ...]) -> None:
        super().__init__(0)
        self._faces: Iterator[int] = iter(faces)

    def face(self, die: Die) -> int:
        if (face := next(self._faces, None)) is None:
            raise _Unrolled(die)
        return face


def chances(roll: Callable[[Dice], T]) -> Chances[T]:
    """Every result of a roll, with its chance."""
    found: Chances[T] = defaultdict(Fraction)
    branches: list[tuple[tuple[int, ...], int]] = [((), 1)]
    while branches:
        faces, one_in = branches.pop()
        try:
            found[roll(_Given(faces))] += Fraction(1, one_in)
        except _Unrolled as more:
            branches += [((*faces, face), one_in * more.die.faces) for face in range(1, more.die.faces + 1)]
    return dict(found)


def then(before: Chances[T], step: Callable[[T], Chances[U]]) -> Chances[U]:
    after: Chances[U] = defaultdict(Fraction)
    for state, chance in before.items():
        for result, next_chance in step(state).items():
            after[result] += chance * next_chance
    return dict(after)


@lru_cache(maxsize=4096)
def _piercing(target: Fighter, hit: Hit, critical_spent: bool) -> Chances[tuple[int, int]]:
    return chances(lambda dice: pierce(dice, target, hit, critical_spent, []))


@lru_cache(maxsize=4096)
def _wounding(target: Fighter, hit: Hit, worst: bool, toll: DamageSoFar) -> Chances[DamageSoFar]:
    return chances(lambda dice: take_wound(dice, target, toll, hit, worst, []))


@lru_cache(maxsize=4096)
def _landing(target: Fighter, hit: Hit, toll: DamageSoFar) -> Chances[DamageSoFar]:
    """The steps of `land`, each enumerated by itself: together, their dice would multiply."""

    def wounded(pierced: tuple[int, int]) -> Chances[DamageSoFar]:
        wounds, critical = pierced
        tolls = {evolve(toll, critical_spent=True) if critical else toll: Fraction(1)}
        for _wound in range(wounds):
            tolls = then(tolls, partial(_wounding, target, hit, critical >= WORST_CRITICAL))
        return tolls

    return (
        {toll: Fraction(1)} if toll.injury is Health.OUT else then(_piercing(target, hit, toll.critical_spent), wounded)
    )


@lru_cache(maxsize=4096)
def _reckoning(target: Fighter, condition: Condition, toll: DamageSoFar) -> Chances[Damage]:
    return chances(lambda dice: Damage(reckon(dice, target, condition, toll, []), toll.wounded, toll.critical_spent))


def damage_odds(
    target: Fighter, condition: Condition, hits: tuple[Hit, ...], critical_spent: bool = False
) -> Chances[Damage]:
    tolls = {DamageSoFar(condition.wounds, critical_spent=critical_spent): Fraction(1)}
    for hit in hits:
        tolls = then(tolls, partial(_landing, target, hit))
    return then(tolls, partial(_reckoning, target, condition))


def hit_odds(
    target: Fighter, condition: Condition, hits: tuple[Hit, ...], critical_spent: bool = False
) -> Chances[tuple[Health, bool]]:
    """The state that these hits leave him in, and whether they wound him."""
    damages = damage_odds(target, condition, hits, critical_spent)
    return then(damages, lambda damage: {(damage.condition.health, damage.wounded): Fraction(1)})


def melee_odds(
    attacker: Fighter,
    stance: Stance,
    defender: Fighter,
    condition: Condition,
    parry_spent: bool = False,
    critical_spent: bool = False,
) -> Chances[tuple[Health, bool]]:
    """A copy, which the caller may change."""
    return dict(_melee_odds(attacker, stance, defender, condition, parry_spent, critical_spent))


@lru_cache(maxsize=4096)
def _melee_odds(
    attacker: Fighter, stance: Stance, defender: Fighter, condition: Condition, parry_spent: bool, critical_spent: bool
) -> Chances[tuple[Health, bool]]:
    if condition.health is Health.STUNNED:
        return chances(
            lambda dice: (blows.strike(dice, attacker, stance, [], defender, condition).damage.condition.health, True)
        )

    def swing(blow: Blow, landed: Landed) -> Chances[Landed]:
        faces = chances(lambda dice: blows.roll_blow(dice, blow, stance, []))
        return then(
            faces, lambda face: {landed if face is None else _highest_only((*landed, (face, blow))): Fraction(1)}
        )

    def parry(landed: Landed, dice: Dice) -> tuple[Hit, ...]:
        left = list(landed)
        if not parry_spent:
            blows.parry_highest(dice, defender, left, [])
        return tuple(blow.hit for _face, blow in left)

    landed: Chances[Landed] = {(): Fraction(1)}
    for weapon in blows.attacks(attacker, stance):
        landed = then(landed, partial(swing, blows.aim(attacker, stance, weapon, defender, condition.health)))
    hits = then(landed, lambda each: chances(partial(parry, each)))
    return then(hits, partial(hit_odds, defender, condition, critical_spent=critical_spent))


def _highest_only(landed: Landed) -> Landed:
    """Only the highest die matters, to the parry. Forgetting the others keeps the cases few."""
    best = max(range(len(landed)), key=lambda n: landed[n][0])
    return tuple((face if n == best else 0, blow) for n, (face, blow) in enumerate(landed))


def outcomes(odds: Chances[tuple[Health, bool]]) -> dict[str, Fraction]:
    """Under the five names that players use."""
    named = dict.fromkeys(("unharmed", "wounded", "knocked_down", "stunned", "out"), Fraction(0))
    for (health, wounded), chance in odds.items():
        named["unharmed" if not wounded else "wounded" if health is Health.STANDING else health.name.lower()] += chance
    return named
