"""Deployment, the flank force, and those who arrive in the course of the battle."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from typing import Self

from attrs import evolve, frozen

from commandos.engine.dice import Die, modifiers
from commandos.engine.errors import Refusal, why_not
from commandos.engine.events import Action
from commandos.engine.i18n import N_, _
from commandos.engine.log import Tone
from commandos.engine.orders import Ids
from commandos.engine.parsing import Words
from commandos.games.agenda import POINT
from commandos.games.battle import rolls
from commandos.games.battle.events import action
from commandos.games.battle.orders import CHARACTER, UNIT, Answer, PieceId, order
from commandos.games.battle.powers import Knack
from commandos.games.battle.profiles import Arm, Rank
from commandos.games.battle.rules import default_deployment, movement_steps, zones
from commandos.games.battle.rules.placement import Placing
from commandos.games.battle.rules.unit_status import full_pace
from commandos.games.battle.scenario import PLAYERS, Deployment, Side
from commandos.games.battle.state import Fate, Leader, Phase, Task, TaskKind, Unit
from commandos.games.battle.table import Table
from commandos.geometry.stands import stand

FLANK_ARRIVES = 3
RELIEF_ON = {3: 4, 4: 3}  # by turn; later, 2+
_WHOLE_ARMY_FIRST = {
    Deployment.BREAKTHROUGH: Side.DEFENDER,
    Deployment.AMBUSH: Side.DEFENDER,
    Deployment.SIEGE: Side.ATTACKER,
}

LENGTH = action("length", N_("The battle will last {amount} turns."))
DEPLOYS_FIRST = action("deploys_first", N_("First to deploy: {who}."))
LEFT_OUT = action("left_out", N_("{who}: left out, for want of room."), Tone.WARNING)
MOVES_FIRST = action("moves_first", N_("First to move: {who}."))
FLANKED = action("flanked", N_("{who}: the flank force arrives."), Tone.WARNING)
RELIEVED = action("relieved", N_("{who}: the reinforcements arrive."), Tone.WARNING)
NO_RELIEF = action("no_relief", N_("{who}: the reinforcements are not there yet."), Tone.QUIET)


def roll_off(table: Table, die: Die, deed: Action, favoured: Side | None = None) -> Side:
    throws = []
    for _tie in range(20):  # fixed dice could tie for ever
        throws += [table.dice.roll(die, 1, modifiers((side is favoured, N_("deployed first"), 1))) for side in PLAYERS]
        if lead := throws[-2].score - throws[-1].score:
            break
    table.emit_action(deed, winner := Side.DEFENDER if lead < 0 else Side.ATTACKER, *throws)
    return winner


def open_battle(table: Table) -> None:
    scenario, clock = table.scenario, table.clock
    clock.last_turn = scenario.turns
    if not scenario.turns:
        clock.last_turn = 5 + ((throw := table.dice.roll(rolls.LENGTH)).score + 1) // 2
        table.emit_action(LENGTH, "", throw, amount=clock.last_turn)
    if any(table.pieces(side, Fate.WAITING) for side in PLAYERS):
        clock.side = _WHOLE_ARMY_FIRST.get(scenario.deployment) or roll_off(table, rolls.DEPLOY, DEPLOYS_FIRST)
    splits = scenario.deployment is Deployment.FLANK and Flank.usual(table) is not None
    table.first_do(*[Task(TaskKind.FLANK, Side.ATTACKER)] * splits, Task(TaskKind.DEPLOY), Task(TaskKind.BEGIN))


# The flank force


class Edge(StrEnum):
    WEST = auto()
    EAST = auto()


@order("flank", example="west knights1 knights2 hero1", label=N_("Send them round"))
@frozen
class Flank(Answer):
    ANSWERS = (TaskKind.FLANK,)

    edge: Edge
    pieces: tuple[PieceId, ...]

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        return (evolve(usual, edge=edge) for edge in Edge if (usual := cls.usual(table)))

    @classmethod
    def usual(cls, table: Table) -> Self | None:
        """A hero, and the fastest troops. None if they cannot make a third."""
        waiting = table.pieces(Side.ATTACKER, Fate.WAITING)
        units = sorted(
            (each for each in waiting if isinstance(each, Unit)),
            key=lambda unit: (unit.profile.arm is not Arm.CAVALRY, -full_pace(table, unit)),
        )
        hero = [each.id for each in waiting if isinstance(each, Leader) and each.rank is Rank.HERO][:1]
        forces = (cls(Edge.WEST, (*hero, *(unit.id for unit in units[: n + 1]))) for n in range(len(units)))
        return next((each for each in forces if not why_not(each.check, table)), None)

    def check(self, table: Table) -> None:
        for piece in map(table.piece, self.pieces):
            if piece.side is not Side.ATTACKER or piece.fate is not Fate.WAITING:
                raise Refusal(_("{name}: not among the units that must decide now.", name=piece))
        total = sum(each.points for each in table.pieces(Side.ATTACKER, Fate.WAITING, Fate.FIELDED))
        flank = sum(table.piece(name).points for name in set(self.pieces))
        if 3 * (smaller := min(flank, total - flank)) < total:
            message = N_("Each force needs a third of the army, {least} points, and the smaller has {points}.")
            raise Refusal(_(message, least=-(-total // 3), points=smaller))

    def apply(self, table: Table) -> None:
        table.close_task()
        table.clock.from_the_east = self.edge is Edge.EAST
        for piece in map(table.piece, self.pieces):
            piece.fate, piece.late = Fate.FLANKING, True


# Placing


def deploy(table: Table) -> None:
    """One more piece. Then those who may redeploy a unit are asked."""
    clock, deployment = table.clock, table.scenario.deployment
    waiting = {side: table.pieces(side, Fate.WAITING) for side in PLAYERS}
    if done := [side for side in PLAYERS if not waiting[side]]:
        clock.deployed_first = clock.deployed_first or (done[0] if len(done) == 1 else None)
    if len(done) == len(PLAYERS):
        asked = (each.side for each in table.leaders.values() if each.has(Knack.REDEPLOY) and table.army(each.side))
        table.first_do(*(Task(TaskKind.REDEPLOY, side, tuple(unit.id for unit in table.army(side))) for side in asked))
        return
    side = clock.side if waiting[clock.side] else clock.side.other
    clock.side = side if deployment in _WHOLE_ARMY_FIRST else side.other
    table.first_do(Task(TaskKind.DEPLOY))
    _ask(table, side, waiting[side][:1] if deployment is Deployment.MEETING else waiting[side])


def _ask(table: Table, side: Side, waiting: Sequence[Unit | Leader]) -> None:
    if side not in table.clock.left_to_us:
        table.first_do(Task(TaskKind.PLACE, side, tuple(each.id for each in waiting)))
    elif placing := default_deployment.placing(table, waiting[0]):
        set_down(table, placing)
    else:
        waiting[0].fate = Fate.LEFT_OUT
        table.emit_action(LEFT_OUT, waiting[0])


@order("place", example="90 110 north line")
@frozen
class Place(Answer):
    HAS_SUBJECT, SUBJECT, ANSWERS = True, UNIT, (TaskKind.PLACE, TaskKind.REDEPLOY)

    placing: Placing

    @classmethod
    def read(cls, word: str, names: tuple[str, ...], words: Words, ids: Ids) -> Self:
        return cls(Placing.read(names[0], words))

    def __str__(self) -> str:
        return f"{self.placing.unit} place {self.placing}"

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        """The first piece that waits, where the stock deployment has it."""
        of_its_sort = (each for each in table.task.units if (each in table.units) is (cls is Place))
        if (name := next(of_its_sort, None)) and (placing := default_deployment.placing(table, table.piece(name))):
            yield cls(placing if cls is Place else Placing(name, stand(*placing.to.at.xy, 0)))

    def check(self, table: Table) -> None:
        if (name := self.placing.unit) not in table.task.units:
            other = table.piece(table.task.units[0])
            raise Refusal(_("{name} cannot be placed now. {other} can.", name=table.piece(name), other=other))
        zones.check(table, self.placing)

    def apply(self, table: Table) -> None:
        table.close_task()
        set_down(table, self.placing)


@order("place", example="90 115")
class PlaceCharacter(Place):
    """He has no facing."""

    SUBJECT = CHARACTER

    @classmethod
    def read(cls, word: str, names: tuple[str, ...], words: Words, ids: Ids) -> Self:
        return cls(Placing(names[0], stand(*words.pair(), 0)))

    def __str__(self) -> str:
        return f"{self.placing.unit} place {POINT.write(self.placing.to.at)}"


@order(
    "ready",
    label=N_("Place the rest for me"),
    hint=N_("In brigades, with the foot in the centre and the horse on the wings."),
)
class Ready(Answer):
    ANSWERS = (TaskKind.PLACE,)

    @classmethod
    def usual(cls, table: Table) -> Self:
        return cls()

    def apply(self, table: Table) -> None:
        side = table.close_task().side
        assert side
        table.clock.left_to_us += (side,)
        if table.clock.phase is Phase.SET_UP:
            table.clock.side = side  # whose turn to place it still is


def set_down(table: Table, placing: Placing) -> None:
    piece = table.piece(placing.unit)
    if isinstance(piece, Leader):
        piece.fate, piece.at = Fate.FIELDED, placing.to.at
    else:
        stands, piece.arrived = zones.stands_for(table, piece, placing), piece.fate is Fate.RESERVE
        piece.fate = Fate.WAITING  # so that it does not walk there
        movement_steps.shift(table, (piece, stands))


def first_player(table: Table) -> Side:
    scenario = table.scenario
    if scenario.first or scenario.deployment is Deployment.AMBUSH:
        return scenario.first or Side.ATTACKER
    return roll_off(
        table,
        rolls.FIRST,
        MOVES_FIRST,
        table.clock.deployed_first if scenario.deployment is Deployment.LINES else None,
    )


# Arrivals


def arrivals(table: Table) -> list[Task]:
    """Reinforcements come together, on one roll."""
    side, turn = table.clock.side, table.clock.turn
    table.clock.left_to_us = ()
    coming = table.pieces(side, Fate.FLANKING) if turn >= FLANK_ARRIVES else []
    if coming:
        table.emit_action(FLANKED, side)
    if turn >= min(RELIEF_ON) and (reserve := table.pieces(side, Fate.RESERVE)):
        throw = table.dice.at_least(rolls.RELIEF, RELIEF_ON.get(turn, 2))
        table.emit_action(RELIEVED if throw.passed else NO_RELIEF, side, throw)
        coming += reserve if throw.passed else []
    return [Task(TaskKind.ARRIVE, units=tuple(each.id for each in coming))] * bool(coming)


def arrive(table: Table, task: Task) -> None:
    if waiting := [each for each in map(table.piece, task.units) if each.fate in (Fate.FLANKING, Fate.RESERVE)]:
        table.first_do(task)
        _ask(table, table.clock.side, waiting)
