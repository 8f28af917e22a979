"""Changing a patrol script a step at a time, as the mouse does.

These change its main route, and keep its other routes and its standing orders. Waypoint 0 is the group's start.
"""

import math
from string import ascii_lowercase

from attrs import evolve

from commandos.games.mission.sentries.patrolling import SWEEP_A_TURN
from commandos.games.mission.sentries.script import LONGEST_WAIT, Back, Face, Go, Loop, Script, Step, Sweep, Wait, Watch
from commandos.geometry.plane import Point


def parts(script: Script) -> tuple[list[Step], list[Step]]:
    """The steps, and the `loop` or `back` that ends them."""
    cut = len(script.steps) - script.repeats
    return list(script.steps[:cut]), list(script.steps[cut:])


def waypoints(script: Script, start: Point) -> list[Point]:
    return [start, *(step.to for step in script.steps if isinstance(step, Go))]


def there_and_back(sweep: Sweep) -> int:
    """In turns."""
    return math.ceil(2 * sweep.arc / SWEEP_A_TURN)


def _with_steps(script: Script, steps: list[Step]) -> Script:
    """A sweep may be endless only as the last step."""
    bounded = [
        evolve(each, turns=there_and_back(each)) if isinstance(each, Sweep) and each.turns is None else each
        for each in steps[:-1]
    ]
    return evolve(script, steps=(*bounded, *steps[-1:]))


def stay(script: Script, waypoint: int) -> range:
    """The numbers of the `go` that leads to a waypoint, and of the steps taken there. The start has no `go`."""
    steps = parts(script)[0]
    edges = [0, *(n for n, step in enumerate(steps) if isinstance(step, Go)), len(steps)]
    return range(edges[waypoint], edges[waypoint + 1])


def waypoint_of(script: Script, number: int) -> int:
    """Where that step is taken."""
    return sum(isinstance(step, Go) for step in script.steps[: number + 1])


def with_waypoint(script: Script, to: Point) -> Script:
    """A first waypoint makes a loop."""
    steps, ending = parts(script)
    first = not any(isinstance(step, Go) for step in steps)
    return _with_steps(script, [*steps, Go(to), *(ending or ([Loop()] if first else []))])


def with_step(script: Script, number: int, step: Step) -> Script:
    """It takes that number. But waits add up, and a facing or a watch replaces one that it directly follows."""
    steps = list(script.steps)
    last = steps[number - 1] if number else None
    if type(last) is type(step) and isinstance(step, Face | Wait | Watch):
        if isinstance(last, Wait) and isinstance(step, Wait):
            step = type(step)(min(LONGEST_WAIT, last.turns + step.turns))
        return with_step_replaced(script, number - 1, step)
    return _with_steps(script, [*steps[:number], step, *steps[number:]])


def with_step_replaced(script: Script, number: int, step: Step) -> Script:
    return _with_steps(script, [*script.steps[:number], step, *script.steps[number + 1 :]])


def without_step(script: Script, number: int) -> Script:
    """A waypoint takes with it all that is done there."""
    steps, ending = parts(script)
    end = stay(script, waypoint_of(script, number)).stop if isinstance(steps[number], Go) else number + 1
    del steps[number:end]
    return _with_steps(script, [*steps, *ending] if steps else [])


def without(script: Script, waypoint: int) -> Script:
    """The last thing done at a waypoint; or, if nothing is, the waypoint itself."""
    return without_step(script, numbers[-1]) if (numbers := stay(script, waypoint)) else script


def ended(script: Script, ending: Loop | Back | None) -> Script:
    return _with_steps(script, [*parts(script)[0], *([ending] if ending else [])])


def with_waypoint_moved(script: Script, waypoint: int, to: Point) -> Script:
    return with_step_replaced(script, stay(script, waypoint).start, Go(to))


def with_waypoint_inserted(script: Script, after: int, to: Point) -> Script:
    return with_step(script, stay(script, after).stop, Go(to))


def with_new_route(script: Script) -> Script:
    """It is empty, and named by a letter. The main route would be the first."""
    return script.with_route(next(name for name in ascii_lowercase[1:] if name not in script.route_names), ())


def without_route(script: Script, name: str) -> Script:
    """The standing orders that name the route go with it."""
    return evolve(
        script,
        routes=tuple(each for each in script.routes if each[0] != name),
        on_attentif=None if script.on_attentif == name else script.on_attentif,
        on_round=tuple(each for each in script.on_round if each[1] != name),
    )
