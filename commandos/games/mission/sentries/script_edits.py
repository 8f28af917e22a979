"""Changing a patrol script a step at a time, as the mouse does. These work on one route alone, and waypoint 0 is the group's start."""

from attrs import evolve

from commandos.games.mission.sentries.script import LONGEST_WAIT, Back, Face, Go, Loop, Script, Step, Sweep, Wait, Watch
from commandos.geometry.plane import Point

_SWEEP_TURNS = 4  # a quarter circle, there and back


def parts(script: Script) -> tuple[list[Step], list[Step]]:
    """The steps, and the `loop` or `back` that ends them."""
    cut = len(script.steps) - script.repeats
    return list(script.steps[:cut]), list(script.steps[cut:])


def waypoints(script: Script, start: Point) -> list[Point]:
    return [start, *(step.to for step in script.steps if isinstance(step, Go))]


def _script(steps: list[Step]) -> Script:
    """A sweep may be endless only as the last step."""
    bounded = [
        Sweep(s.first, s.last, _SWEEP_TURNS) if isinstance(s, Sweep) and s.turns is None else s for s in steps[:-1]
    ]
    return Script((*bounded, *steps[-1:]))


def _stay(steps: list[Step], waypoint: int) -> tuple[int, int]:
    """Where the steps taken at a waypoint begin and end."""
    edges = [-1, *(n for n, step in enumerate(steps) if isinstance(step, Go)), len(steps)]
    return edges[waypoint] + 1, edges[waypoint + 1]


def with_waypoint(script: Script, to: Point) -> Script:
    """A first waypoint makes a loop."""
    steps, ending = parts(script)
    first = not any(isinstance(step, Go) for step in steps)
    return _script([*steps, Go(to), *(ending or ([Loop()] if first else []))])


def with_step(script: Script, waypoint: int, step: Step) -> Script:
    """Waits add up; a facing or a sweep replaces one that it directly follows."""
    steps, ending = parts(script)
    first, end = _stay(steps, waypoint)
    last = steps[end - 1] if end > first else None
    if type(last) is type(step) and isinstance(step, Face | Wait | Sweep | Watch):
        if isinstance(last, Wait) and isinstance(step, Wait):
            step = type(step)(min(LONGEST_WAIT, last.turns + step.turns))
        return _script([*steps[: end - 1], step, *steps[end:], *ending])
    return _script([*steps[:end], step, *steps[end:], *ending])


def without(script: Script, waypoint: int) -> Script:
    """The last thing done at a waypoint; or, if nothing is, the waypoint itself."""
    steps, ending = parts(script)
    _first, end = _stay(steps, waypoint)
    del steps[max(0, end - 1) : end]
    return _script([*steps, *ending] if steps else [])


def ended(script: Script, ending: Loop | Back | None) -> Script:
    return _script([*parts(script)[0], *([ending] if ending else [])])


def with_waypoint_moved(script: Script, waypoint: int, to: Point) -> Script:
    steps = list(script.steps)
    steps[_stay(steps, waypoint)[0] - 1] = Go(to)
    return Script(tuple(steps))


def with_waypoint_inserted(script: Script, after: int, to: Point) -> Script:
    steps, ending = parts(script)
    end = _stay(steps, after)[1]
    return _script([*steps[:end], Go(to), *steps[end:], *ending])


def without_route(script: Script, name: str) -> Script:
    """Of a whole script. The standing orders that name the route go with it."""
    return evolve(
        script,
        routes=tuple(each for each in script.routes if each[0] != name),
        on_attentif=None if script.on_attentif == name else script.on_attentif,
        on_round=tuple(each for each in script.on_round if each[1] != name),
    )
