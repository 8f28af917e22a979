"""Deployment, the flank force, and those who arrive in the course of the battle."""

from collections.abc import Sequence

from commandos.engine.dice import Die, modifiers
from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _
from commandos.games.battle import rolls
from commandos.games.battle.armies import Knack
from commandos.games.battle.events import ActionKind
from commandos.games.battle.orders import Flank, Placing
from commandos.games.battle.profiles import Arm, Rank
from commandos.games.battle.rules import default_deployment, movement_steps, zones
from commandos.games.battle.rules.unit_status import full_pace
from commandos.games.battle.scenario import PLAYERS, Deployment, Side
from commandos.games.battle.state import Fate, Leader, Task, TaskKind, Unit
from commandos.games.battle.table import Table

FLANK_ARRIVES = 3
RELIEF_ON = {3: 4, 4: 3}  # by turn; later, 2+
_WHOLE_ARMY_FIRST = {
    Deployment.BREAKTHROUGH: Side.DEFENDER,
    Deployment.AMBUSH: Side.DEFENDER,
    Deployment.SIEGE: Side.ATTACKER,
}


def roll_off(table: Table, die: Die, deed: ActionKind, favoured: Side | None = None) -> Side:
    throws = []
    for _tie in range(20):  # fixed dice could tie for ever
        throws += [table.dice.roll(die, 1, modifiers((side is favoured, N_("deployed first"), 1))) for side in PLAYERS]
        if lead := throws[-2].score - throws[-1].score:
            break
    table.emit_action(deed, winner := Side.DEFENDER if lead < 0 else Side.ATTACKER, "", 0, *throws)
    return winner


def open_battle(table: Table) -> None:
    scenario, clock = table.scenario, table.clock
    clock.last_turn = scenario.turns
    if not scenario.turns:
        clock.last_turn = 5 + ((throw := table.dice.roll(rolls.LENGTH)).score + 1) // 2
        table.emit_action(ActionKind.LENGTH, "", "", clock.last_turn, throw)
    if any(table.pieces(side, Fate.WAITING) for side in PLAYERS):
        clock.side = _WHOLE_ARMY_FIRST.get(scenario.deployment) or roll_off(
            table, rolls.DEPLOY, ActionKind.DEPLOYS_FIRST
        )
    splits = scenario.deployment is Deployment.FLANK and usual_flank(table) is not None
    table.first_do(*[Task(TaskKind.FLANK, Side.ATTACKER)] * splits, Task(TaskKind.DEPLOY), Task(TaskKind.BEGIN))


# The flank force


def _shares(table: Table, names: Sequence[str]) -> tuple[int, int]:
    """The points of the smaller force, and of the whole army."""
    total = sum(each.points for each in table.pieces(Side.ATTACKER, Fate.WAITING, Fate.FIELDED))
    flank = sum(table.piece(name).points for name in set(names))
    return min(flank, total - flank), total


def check_flank(table: Table, order: Flank) -> None:
    for piece in map(table.piece, order.pieces):
        if piece.side is not Side.ATTACKER or piece.fate is not Fate.WAITING:
            raise Refusal(_("{name}: not among the units that must decide now.", name=piece))
    smaller, total = _shares(table, order.pieces)
    if 3 * smaller < total:
        message = _(
            "Each force needs a third of the army, {least} points, and the smaller has {points}.",
            least=-(-total // 3),
            points=smaller,
        )
        raise Refusal(message)


def usual_flank(table: Table) -> Flank | None:
    """A hero, and the fastest troops. None if they cannot make a third."""
    waiting = table.pieces(Side.ATTACKER, Fate.WAITING)
    units = sorted(
        (each for each in waiting if isinstance(each, Unit)),
        key=lambda unit: (unit.profile.arm is not Arm.CAVALRY, -full_pace(table, unit)),
    )
    names = [each.id for each in waiting if isinstance(each, Leader) and each.rank is Rank.HERO][:1]
    for unit in units:
        names.append(unit.id)
        smaller, total = _shares(table, names)
        if 3 * smaller >= total:
            return Flank(False, tuple(names))
    return None


def flank(table: Table, order: Flank) -> None:
    check_flank(table, order)
    table.clock.from_the_east = order.east
    for piece in map(table.piece, order.pieces):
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
        table.emit_action(ActionKind.LEFT_OUT, waiting[0].id)


def check_place(table: Table, task: Task, placing: Placing) -> None:
    if placing.unit not in task.units:
        raise Refusal(
            _(
                "{name} cannot be placed now. {other} can.",
                name=table.piece(placing.unit),
                other=table.piece(task.units[0]),
            )
        )
    zones.check(table, placing)


def set_down(table: Table, placing: Placing) -> None:
    piece = table.piece(placing.unit)
    if isinstance(piece, Leader):
        piece.fate, piece.at = Fate.FIELDED, placing.to.at
        table.show(piece)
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
        ActionKind.MOVES_FIRST,
        table.clock.deployed_first if scenario.deployment is Deployment.LINES else None,
    )


# Arrivals


def arrivals(table: Table) -> list[Task]:
    """Reinforcements come together, on one roll."""
    side, turn = table.clock.side, table.clock.turn
    table.clock.left_to_us = ()
    coming = table.pieces(side, Fate.FLANKING) if turn >= FLANK_ARRIVES else []
    if coming:
        table.emit_action(ActionKind.FLANKED, side)
    if turn >= min(RELIEF_ON) and (reserve := table.pieces(side, Fate.RESERVE)):
        throw = table.dice.at_least(rolls.RELIEF, RELIEF_ON.get(turn, 2))
        table.emit_action(ActionKind.RELIEVED if throw.passed else ActionKind.NO_RELIEF, side, "", 0, throw)
        coming += reserve if throw.passed else []
    return [Task(TaskKind.ARRIVE, units=tuple(each.id for each in coming))] * bool(coming)


def arrive(table: Table, task: Task) -> None:
    if waiting := [each for each in map(table.piece, task.units) if each.fate in (Fate.FLANKING, Fate.RESERVE)]:
        table.first_do(task)
        _ask(table, table.clock.side, waiting)
