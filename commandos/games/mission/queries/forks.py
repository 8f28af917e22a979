"""Every way that orders can go, as their tests are passed or failed, each played in a game imagined from a view."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product

from attrs import evolve, frozen

from commandos.engine.dice import Dice, Roll
from commandos.engine.errors import Refusal
from commandos.engine.events import Event
from commandos.games.mission import rolls
from commandos.games.mission.combat import odds
from commandos.games.mission.combat import rolls as base_rolls
from commandos.games.mission.combat.stat_tests import leadership_test
from commandos.games.mission.dispatch import carry_out
from commandos.games.mission.events import Did, Noise
from commandos.games.mission.orders import Order
from commandos.games.mission.props import Props
from commandos.games.mission.rules import noise, reactions, traps
from commandos.games.mission.rules.charges import NoticeRolled
from commandos.games.mission.rules.disguise import DisguiseTested
from commandos.games.mission.rules.noise import NoiseHeard, NoiseMade
from commandos.games.mission.rules.traps import Clattered, TrapReached, TrapSprung
from commandos.games.mission.state import Figure, State
from commandos.games.mission.table import Table
from commandos.games.mission.view import View, sandbox

# Unless a fork fixes it, a die shows 1: tests are passed, and nobody is hurt. These show their highest face instead.
_HIGHEST = (base_rolls.SHOOT, rolls.PEBBLE, rolls.NOISY, rolls.BOMB_NOTICE)

Faces = tuple[tuple[str, tuple[int, ...]], ...]  # by the die's name
Cases = list[tuple[Faces, Fraction]]  # how one roll can fall, beginning with how it does if it is not fixed


@frozen
class Fork:
    chance: Fraction
    table: Table


def forks(view: View, *given: Order) -> Iterator[Fork]:
    """The first is the one in which all goes well. A missile always flies true, and neither it nor a blow wounds."""
    waiting: list[tuple[list[Faces], Fraction]] = [([], Fraction(1))]
    while waiting:
        fixed, chance = waiting.pop()
        table = _played(view, given, fixed)
        for (usual, share), *others in list(_rolls(view, table))[len(fixed) :]:
            waiting += [([*fixed, faces], chance * other) for faces, other in others if chance * other]
            fixed, chance = [*fixed, usual], chance * share
        yield Fork(chance, table)


def _played(view: View, given: Sequence[Order], fixed: Sequence[Faces]) -> Table:
    table = sandbox(view.copy())
    for die in rolls.BY_NAME.values():
        table.dice.force(die.name, always=die.faces if die in _HIGHEST else 1)
    for faces in fixed:
        for name, values in faces:
            table.dice.force(name, values)
    with suppress(Refusal):  # a test may go so that what was to follow it cannot be done
        for order in given:
            carry_out(table, order)
    return table


def tests_in(event: Event) -> Iterator[tuple[str, Roll]]:
    """The rolls on which the rest of an order turns, each with whom it tries."""
    match event:
        case TrapSprung(name) | NoticeRolled(name):
            yield name, event.throws[0]
        case Did(name) | DisguiseTested(name):
            yield from ((name, throw) for throw in event.throws if throw.at_most is not None)


def _rolls(view: View, table: Table) -> Iterator[Cases]:
    for n, event in enumerate(table.events):
        if isinstance(event, TrapSprung):
            stopped = _trap_wounds(table, view.figures[event.target], event)
            sprung = ((rolls.TRAP.name, (6,)), (base_rolls.WOUND.name, (6,)))
            yield [(((rolls.TRAP.name, (1,)),), 1 - stopped), (sprung, stopped)]
        elif isinstance(event, Clattered):
            made = next(each for each in table.events[n:] if isinstance(each, NoiseMade))
            yield _by_who_hears(table, event.throws[0], made.noise)
        else:
            yield from (_low_or_high(table.figures[name], throw) for name, throw in tests_in(event))


def _low_or_high(figure: Figure, throw: Roll) -> Cases:
    def is_low(dice: Dice) -> bool:
        if throw.at_most is None:
            return not dice.at_least(throw.die, throw.at_least or 0).passed
        if len(throw.faces) == 1:
            return dice.at_most(throw.die, throw.at_most).passed
        return leadership_test(dice, throw.die, figure.fighter, throw.at_most).passed

    is_low(counted := Dice(0))  # the cold-blooded roll one die more than they keep
    low, count = odds.chances(is_low).get(True, Fraction(0)), counted.counts[throw.die.name]
    ones, sixes = (((throw.die.name, (face,) * count),) for face in (1, 6))
    return [(ones, low), (sixes, 1 - low)] if low else [(ones, Fraction(1))]


def _trap_wounds(table: Table, figure: Figure, trap: TrapSprung) -> Fraction:
    def wounds(dice: Dice) -> bool:
        state = State(dice, {figure.id: figure.copy()}, {}, site=Props(traps=(trap.at,)))
        traps.trigger_trap(
            alone := Table(table.scenario, state, reactions.resolve_reactions), TrapReached(figure.id, trap.at)
        )
        return any(isinstance(event, TrapSprung) and event.wounded for event in alone.events)

    return odds.chances(wounds).get(True, Fraction(0))


def _by_who_hears(table: Table, throw: Roll, made: Noise) -> Cases:
    """Noisy material carries as far as its dice say. Only the groups that it reaches matter."""
    ways = sorted(product(range(throw.die.faces, 0, -1), repeat=len(throw.faces)), key=sum, reverse=True)
    reached = {score: earshot(table, evolve(made, radius=score)) for score in set(map(sum, ways))}
    alike: dict[tuple[str, ...], list[tuple[int, ...]]] = {}
    for faces in ways:
        alike.setdefault(reached[sum(faces)], []).append(faces)
    return [(((throw.die.name, each[0]),), Fraction(len(each), len(ways))) for each in alike.values()]


def earshot(table: Table, made: Noise) -> tuple[str, ...]:
    """The groups that would hear a noise."""
    noise.spread(aside := Table(table.scenario, table.state, reactions.resolve_reactions), NoiseMade(made))
    return tuple(event.group for event in aside.events if isinstance(event, NoiseHeard))
