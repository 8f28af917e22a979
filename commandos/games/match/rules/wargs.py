"""The wild wargs: where they lie, whom they charge, and how they come back."""

from collections.abc import Iterator

import numpy as np
import shapely

from commandos.engine.errors import Refusal, why_not
from commandos.engine.i18n import N_, _
from commandos.engine.log import Tone
from commandos.games.match import rolls
from commandos.games.match.events import Gait, action
from commandos.games.match.rules import contact, paths
from commandos.games.match.rules.warg_states import Cue, fire
from commandos.games.match.scenario import Side
from commandos.games.match.state import Figure, Role, Status, Task, TaskKind, WargState
from commandos.games.match.table import Table
from commandos.geometry.plane import Path, Point, disc_span, length, split

SCENT = 24.0
FROM_OBSTACLES, FROM_THE_EDGE, FROM_FIGURES = 5.0, 2.0, 25.0
_LONGEST_WAY = 2 * SCENT  # its charge is automatic: slow ground and detours do not stop it

CHOSE_PREY = action("chose_prey", N_("{who} picks {whom}."), Tone.QUIET)
RETURNS_RIGHT = action("returns_right", N_("{who} comes back, on the right of the side that killed it ({whom})."))
RETURNS_LEFT = action("returns_left", N_("{who} comes back, on the left of the side that killed it ({whom})."))
DELAYED = action("delayed", N_("{who} finds no room there, and waits a turn."))


def _is_clear(table: Table, warg: Figure, at: Point) -> bool:
    return not shapely.dwithin(table.land.obstacles, shapely.Point(at.xy), warg.radius + FROM_OBSTACLES - 1e-6)


def lay_out(table: Table) -> None:
    """At the midline's quarter points, or as near to them as the obstacles allow."""
    (width, depth), pack = table.scenario.size.xy, table.cast_as(Role.WARG)
    for n, warg in enumerate(pack, 1):
        x = width * n / (len(pack) + 1)
        spots = (Point(x + step, depth / 2) for step in sorted(range(-12, 13), key=abs))
        warg.at = next((at for at in spots if _is_clear(table, warg, at)), Point(x, depth / 2))
        warg.status = Status.FIELDED


def lurking(table: Table) -> list[Figure]:
    return [each for each in table.army(Side.WILD) if each.state is WargState.LURKING and not each.transfixed]


def _way(table: Table, warg: Figure, prey: Figure) -> Path | None:
    if warg.touches(prey):
        return warg.at, warg.at
    return paths.crowd(table, warg, min(_LONGEST_WAY, 2 * warg.gap(prey) + 12), zones=False).way(
        paths.around(warg, prey)
    )


def pounce(table: Table, warg: Figure, prey: Figure) -> None:
    if path := _way(table, warg, prey):
        warg.prone = False
        table.shift(warg, path, Gait.POUNCE, prey.id)
        contact.engage(warg, [prey])


def ambush(table: Table, figure: Figure, path: Path) -> tuple[Path, Figure | None]:
    """The part of a way that is made before a warg charges, and that warg."""
    start, halts = figure.at, list[tuple[float, Figure]]()
    for warg in lurking(table):
        if (entry := _entry(path, warg.at, SCENT + warg.radius + figure.radius)) is not None:
            halts += [(far, warg) for far in np.arange(entry, length(path) + 2, 2.0).tolist()]
    try:
        for far, warg in sorted(halts, key=lambda each: each[0]):
            made = split(path, far)[0]
            figure.at = made[-1]
            if figure.gap(warg) <= SCENT + 1e-6 and _way(table, warg, figure):
                return (made if len(made) > 1 else made * 2), warg
    finally:
        figure.at = start
    return path, None


def _entry(path: Path, centre: Point, radius: float) -> float | None:
    for n in range(1, len(path)):
        if span := disc_span(centre, radius, path[n - 1], path[n]):
            return length(path[:n]) + span[0] * path[n - 1].distance(path[n])
    return None


def hunt(table: Table) -> None:
    """As movement starts, each charges the nearest figure within its scent."""
    for warg in lurking(table):
        near = sorted((each for each in table.enemies(Side.WILD) if warg.gap(each) <= SCENT + 1e-6), key=warg.gap)
        if first := next((each for each in near if _way(table, warg, each)), None):
            tied = [each for each in near if abs(warg.gap(each) - warg.gap(first)) < 0.01 and _way(table, warg, each)]
            if len(tied) > 1:
                throw = table.dice.roll(rolls.PREY)
                first = tied[(throw.score - 1) * len(tied) // 6]
                table.emit_action(CHOSE_PREY, warg, throw, whom=first)
            pounce(table, warg, first)


def flank(table: Table, task: Task) -> float:
    """The x on which a returning warg is put down."""
    inset = FROM_THE_EDGE + table.figures[task.who].radius
    return table.scenario.size.x - inset if task.amount else inset


def check_lair(table: Table, task: Task, y: float) -> Point:
    warg, at = table.figures[task.who], Point(flank(table, task), y)
    if not (warg.radius <= y <= table.scenario.size.y - warg.radius and _is_clear(table, warg, at)):
        raise Refusal(_("A warg comes back on the table, and 5 cm or more from any obstacle."))
    for each in table.fielded:
        if at.distance(each.at) - warg.radius - each.radius < FROM_FIGURES - 1e-6:
            raise Refusal(_("A warg comes back 25 cm or more from any figure, and {name} is nearer.", name=each))
    return at


def lairs(table: Table, task: Task) -> Iterator[Point]:
    """To the half centimetre."""
    for y in np.arange(0, table.scenario.size.y, 0.5).tolist():
        if not why_not(check_lair, table, task, y):
            yield Point(flank(table, task), y)


def come_back(table: Table, task: Task) -> None:
    warg = table.figures[task.who]
    assert warg.killer
    fire(warg, Cue.NEW_TURN)
    throw = table.dice.at_most(rolls.LAIR, 3)
    question = Task(
        TaskKind.LAIR, warg.killer.other, warg.id, amount=int(throw.passed == (warg.killer is table.clock.south))
    )
    table.emit_action(RETURNS_RIGHT if throw.passed else RETURNS_LEFT, warg, throw, whom=warg.killer)
    if any(lairs(table, question)):
        table.first_do(question)
    else:
        fire(warg, Cue.NO_ROOM)
        table.emit_action(DELAYED, warg)


def usual_lair(table: Table, task: Task) -> Point:
    """As near as may be to the army of the one who places it, and as far from the other."""

    def lead(at: Point) -> float:
        ours, theirs = (
            min((at.distance(e.at) for e in table.army(side)), default=0) for side in (task.side, task.side.other)
        )
        return ours - min(theirs, ours + 10) / 2

    return min(lairs(table, task), key=lead)


def put_back(table: Table, task: Task, y: float) -> None:
    warg = table.figures[task.who]
    warg.at, warg.status, warg.wounds = check_lair(table, task, y), Status.FIELDED, warg.model.wounds
    fire(warg, Cue.PLACED)
