"""Duties and limits that fit a mission's own defence, for one that is generated or newly drawn."""

from collections.abc import Iterable, Iterator
from typing import Any

from attrs import evolve, fields_dict

from commandos.games.mission.game import Mission
from commandos.games.mission.rules import budget, duties
from commandos.games.mission.rules.coverage import Coverage, Ward, objectives_of
from commandos.games.mission.scenario.schema import Duty, Limits, Scenario, Side
from commandos.geometry.plane import Point

USUAL_LIMITS = Limits(near_objective=3, walking_groups=1, entry_rounds=3, unwatched=(2, 5), keep_off=5.0)
_DUTIES, _APART, _AHEAD = 3, 9.0, 5.0
_PERIODS = (4, 6, 8, 10)
_LULLS = ((2, 5), (2, 7), (1, 7))


def fitted(scenario: Scenario) -> Scenario:
    """Each limit is the usual one, or else the nearest to it that the defence meets, on every route. One that it cannot meet is left off."""
    coverage, off = Coverage(Mission(scenario).table), scenario.limits.as_written()
    sentries, groups = sum(len(group.sentries) for group in scenario.groups), len(scenario.groups)
    wishes: dict[str, Iterable[Any]] = {
        "near_objective": range(max(1, round(sentries / 3)), sentries + 1),
        "walking_groups": range(max(1, groups // 2), 0, -1),
        "entry_rounds": range(USUAL_LIMITS.entry_rounds, 0, -1),
        "unwatched": _LULLS,
    }
    cases = [coverage, *(other for _group, _route, other in duties.on_other_routes(coverage.table))]

    def are_met(limits: Limits) -> bool:
        return not any(finding.fault for case in cases for finding in duties.limits_on(case, limits))

    limits = off = evolve(off, keep_off=USUAL_LIMITS.keep_off)
    for name, values in wishes.items():
        met = (each for each in values if are_met(evolve(off, **{name: each})))
        limits = evolve(limits, **{name: next(met, getattr(off, name))})
    owned = budget.owned(coverage.table, Side.ANTAGONIST)
    limits = evolve(limits, banned=tuple(gear for gear in scenario.limits.banned if gear not in owned))
    return evolve(scenario, limits=limits, duties=tuple(_duties(coverage)))


def loosened(scenario: Scenario) -> Scenario:
    """Without the duties that its own defence misses, and with each limit that it misses fitted to it."""
    if not (missed := [each for each in duties.checklist(Mission(scenario).table) if each.fault]):
        return scenario
    names = {each.requirement.value for each in missed} & set(fields_dict(Limits))
    fit = fitted(scenario).limits if names else scenario.limits
    dropped = {each.number for each in missed if each.requirement is duties.Requirement.DUTY}
    return evolve(
        scenario,
        limits=evolve(scenario.limits, **{name: getattr(fit, name) for name in names}),
        duties=tuple(duty for n, duty in enumerate(scenario.duties) if n not in dropped),
    )


def _duties(coverage: Coverage) -> Iterator[Duty]:
    """Places that the sentries do keep an eye on, as far as can be from the objectives and from each other."""
    table, first = coverage.table, coverage.stands[0]
    taken = [Point(middle.x, middle.y) for ward in objectives_of(table) if (middle := ward.shape_in(first).centroid)]
    ahead = (each.at.ahead(each.facing, _AHEAD) for stand in coverage.stands[:6] for each in stand.values())
    places = [
        at
        for at in dict.fromkeys(Point(float(round(at.x)), float(round(at.y))) for at in ahead)
        if table.ground.holds(at)
    ]
    wanted = _DUTIES
    while places and wanted:
        places.remove(at := max(places, key=lambda place: min(map(place.distance, taken), default=0)))
        if any(at.within(_APART, other) for other in taken) and wanted < _DUTIES:
            return
        seen = [bool(groups) for groups in coverage.watchers(Ward("", at=at))]
        if every := next((each for each in _PERIODS if not duties.first_gap(seen, each)), None):
            taken.append(at)
            wanted -= 1
            yield Duty(every=every, at=at)
