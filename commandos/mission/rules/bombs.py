"""The sapper's bomb: planting it, finding it, defusing it, and its blast."""

from attrs import evolve

from commandos.core.errors import Refusal
from commandos.core.language import _
from commandos.geometry.plane import EPSILON
from commandos.geometry.terrain import Breach
from commandos.mission import rolls
from commandos.mission.events import (
    BombExploded,
    BombNoticed,
    BombPlanted,
    Breached,
    CaughtInBlast,
    DefusingTried,
    Noise,
    NoiseMade,
    Sound,
    Trigger,
)
from commandos.mission.orders import Plant
from commandos.mission.rules.noise import RADII
from commandos.mission.rules.phases import check_whole_turn
from commandos.mission.rules.vigilance import fire
from commandos.mission.rules.wounds import injure
from commandos.mission.scenario import Side
from commandos.mission.state import Bomb, BombState, Figure, Group
from commandos.mission.table import CONTACT, Table
from commandos.skirmish.armoury import Trait
from commandos.skirmish.damage import Hit, suffer
from commandos.skirmish.trials import characteristic_test

DELAYS = range(1, 6)
HEART_OF_THE_BLAST = 3.0
BOMB_RADIUS = 0.25


def check_plant(table: Table, figure: Figure) -> None:
    if not figure.bombs:
        raise Refusal(_("{name} has no bomb.", name=figure))
    check_whole_turn(table, figure)


def plant(table: Table, order: Plant) -> None:
    figure = table.figures[order.figure]
    check_plant(table, figure)
    if order.delay not in DELAYS:
        raise Refusal(_("A bomb’s delay is from 1 to 5 rounds."))
    figure.turn.busy, figure.bombs = True, figure.bombs - 1
    touches = table.terrain.touched(figure.at, figure.radius + CONTACT)
    bomb = Bomb(figure.at, table.clock.round + order.delay, tuple(touches))
    table.state.bombs.append(bomb)
    table.state.fuses += (table.dice.face(rolls.FUSE),)  # in no event and no view
    table.emit(BombPlanted(figure.id, bomb.at, bomb.set_for))


def notice(table: Table, group: Group, bomb: int) -> None:
    """A group that first sees a bomb takes up to two rounds to understand what it is."""
    group.bombs_seen |= {bomb}
    throw = table.dice.roll(rolls.BOMB_NOTICE)
    delay = throw.score - 1
    table.emit(BombNoticed(group.id, delay, throws=(throw,)))
    if delay == 0:
        fire(table, group, Trigger.RECOGNISE_BOMB)
    else:
        due = table.clock.round + delay
        group.wakes_in = min(due, group.wakes_in or due)


def recognise(table: Table) -> None:
    for group in table.groups.values():
        if group.wakes_in == table.clock.round and table.members(group):
            fire(table, group, Trigger.RECOGNISE_BOMB)


def can_defuse(table: Table, sentry: Figure, bomb: Bomb) -> bool:
    fit = sentry.able and table.is_aware(sentry) and not sentry.fighter.has(Trait.BEAST) and not sentry.turn.fought
    touching = sentry.at.within(sentry.radius + BOMB_RADIUS + CONTACT, bomb.at)
    return fit and touching and table.terrain.walls.clear(sentry.at, bomb.at) and not table.opponents(sentry)


def defuse(table: Table) -> None:
    """One try at each bomb, by the sentry in contact who has the best chance."""
    for number, bomb in enumerate(table.state.bombs):
        sentries = [sentry for sentry in table.force(Side.ANTAGONIST) if can_defuse(table, sentry, bomb)]
        if bomb.state is BombState.ARMED and sentries:
            sentry = max(sentries, key=lambda each: each.stats.i)
            throw = characteristic_test(table.dice, rolls.DEFUSE, sentry.stats.i)
            table.emit(DefusingTried(sentry.id, number, throw.passed, throws=(throw,)))
            if throw.passed:
                bomb.state = BombState.DEFUSED


def burn_fuses(table: Table) -> None:
    for number, bomb in enumerate(table.state.bombs):
        if bomb.state is BombState.ARMED and table.clock.round >= bomb.set_for + table.state.fuses[number]:
            _explode(table, number, bomb)
            table.settle()


def _explode(table: Table, number: int, bomb: Bomb) -> None:
    bomb.state = BombState.EXPLODED
    throw = table.dice.roll(rolls.BLAST, 2)
    reach = throw.score + 1.0
    table.emit(BombExploded(number, bomb.at, reach, throws=(throw,)))
    for figure in table.figures.values():
        if figure.in_play and bomb.at.within(reach, figure.at) and table.terrain.walls.clear(bomb.at, figure.at):
            _blast(table, figure, bomb.at.distance(figure.at) < HEART_OF_THE_BLAST - EPSILON)
    if bomb.touches:
        throw = table.dice.roll(rolls.BREACH)
        for piece, nearest in bomb.touches:
            breach = Breach(piece, nearest, throw.score + 2.0)
            table.state.site = evolve(table.state.site, breaches=(*table.state.site.breaches, breach))
            table.emit(Breached(breach, throws=(throw,)))
    table.emit(NoiseMade(Noise(Sound.BOMB, bomb.at, RADII[Sound.BOMB])))


def _blast(table: Table, figure: Figure, at_its_heart: bool) -> None:
    throws = (table.dice.roll(rolls.BLAST_HITS),) if at_its_heart else ()
    hits, strength = (throws[0].score, 5) if throws else (1, 4)
    damage = suffer(table.dice, figure.fighter, figure.condition, [Hit(strength, critical=False)] * hits)
    table.emit(CaughtInBlast(figure.id, hits, damage.wounded, strength, throws=throws + damage.throws))
    injure(table, figure, damage.condition)
