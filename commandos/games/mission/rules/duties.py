"""A garrison has more to guard than the prize: a mission's duties, and the limits on where its sentries may keep.

They are judged on the patrols, played out undisturbed over the whole mission. The limits are judged again with each
other route in turn. A round is the commandos' turn, for which the sentries stand where they are, and then their own.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum, auto
from itertools import combinations, groupby

import shapely
from attrs import evolve, frozen
from shapely.geometry.base import BaseGeometry

from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _, ngettext
from commandos.engine.parsing import write_number
from commandos.games.mission.gear import Gear, catalogue
from commandos.games.mission.rules import budget
from commandos.games.mission.rules.coverage import Coverage, Ward, objectives_of
from commandos.games.mission.rules.shop import Buy
from commandos.games.mission.scenario.schema import Duty, Limits, Scenario, Side, ZoneKind
from commandos.games.mission.sentries.routes import on_route
from commandos.games.mission.sentries.script import is_a_walk
from commandos.games.mission.state import Group
from commandos.games.mission.table import Table
from commandos.games.mission.text import terms
from commandos.geometry.plane import Point

NEAR_AN_OBJECTIVE = 8.0
A_REAL_ROUND, WALKED_IN = 7.0, 6  # two spots this far apart, in any so many rounds


class Requirement(StrEnum):
    DUTY = auto()
    NEAR_OBJECTIVE = auto()
    WALKING_GROUPS = auto()
    ENTRY_ROUNDS = auto()
    UNWATCHED = auto()
    ROUTE = auto()
    BANNED = auto()


@frozen
class Finding:
    """One line of the checklist."""

    requirement: Requirement
    label: str
    fault: str = ""  # how it is broken; nothing if it is met
    places: tuple[Point, ...] = ()  # to be marked on the table
    groups: tuple[str, ...] = ()  # those to blame
    number: int = 0  # of a duty


def has_any(scenario: Scenario) -> bool:
    return bool(scenario.duties) or scenario.limits != scenario.limits.as_written()


def check_defence(table: Table) -> None:
    """They bind a player who has changed the defence. A mission's own is played as it is."""
    if table.state.defence_changed and (
        faults := [f"{each.label}. {each.fault}" for each in checklist(table) if each.fault]
    ):
        raise Refusal(_("This defence is not ready. {faults}", faults=" ".join(faults)))


def checklist(table: Table) -> list[Finding]:
    """The duties, then the limits. A limit that only another route breaks says so."""
    lines: dict[str, Finding] = {}
    for finding in _findings(table):
        if not (known := lines.get(key := f"{finding.number} {finding.label}")) or (finding.fault and not known.fault):
            lines[key] = finding
    return list(lines.values())


def is_met(table: Table) -> bool:
    return not any(finding.fault for finding in _findings(table))


def _findings(table: Table) -> Iterator[Finding]:
    if not has_any(table.scenario):
        return
    usual = Coverage(table)
    yield from (_duty(usual, duty, n) for n, duty in enumerate(table.scenario.duties))
    yield from limits_on(usual)
    yield from (_banned(table, gear) for gear in table.scenario.limits.banned)
    for group, route, coverage in on_other_routes(table):
        yield from _adrift(group, route)
        for finding in (each for each in limits_on(coverage) if each.fault):
            message = N_("With {group} on the route “{route}”: {fault}")
            yield evolve(finding, fault=_(message, group=group, route=route, fault=finding.fault))


def _banned(table: Table, gear: Gear) -> Finding:
    """The purchase itself is not refused, so that a plan which holds it still opens whole."""
    fault = _("Sell it back in the shop.") if gear in budget.owned(table, Side.ANTAGONIST) else ""
    return Finding(Requirement.BANNED, _ban_label(gear), fault)


def why_banned(table: Table, purchase: Buy) -> str | None:
    gear = purchase.article(table)
    return _ban_label(gear) if gear in table.scenario.limits.banned else None


def _ban_label(gear: Gear) -> str:
    return _("Banned here: {gear}", gear=catalogue()[gear].name)


def on_other_routes(table: Table) -> Iterator[tuple[Group, str, Coverage]]:
    """Each in turn, with the other groups unchanged."""
    for group in table.groups.values():
        for route in dict(group.script.routes):
            (other := table.copy()).groups[group.id] = on_route(group, route)
            yield group, route, Coverage(other)


def _adrift(group: Group, route: str) -> Iterator[Finding]:
    """A route that begins on the spot could be taken up anywhere, and so could not be judged."""
    if not group.script.route(route).sets_off and any(map(is_a_walk, group.script.all_steps())):
        fault = _("{group} could be left anywhere on the route “{route}”.", group=group, route=route)
        yield Finding(
            Requirement.ROUTE, _("Each other route begins with a waypoint"), fault, (group.start,), (group.id,)
        )


def first_gap(done: Sequence[bool], every: int) -> tuple[int, int] | None:
    """The first and the last of the first so many rounds running without it."""
    every = min(every, len(done))
    return next(((n + 1, n + every) for n in range(len(done) - every + 1) if not any(done[n : n + every])), None)


def duty_label(table: Table, duty: Duty) -> str:
    if at := duty.at:
        place = str(duty.name) or f"{write_number(at.x)} {write_number(at.y)}"
        return ngettext("See {place} every round", "See {place} once in any {count} rounds", duty.every, place=place)
    zone = table.scenario.zone(duty.zone)
    return ngettext(
        "{name} visits {place} every round",
        "{name} visits {place} once in any {count} rounds",
        duty.every,
        name=table.figures[duty.figure],
        place=duty.name or zone.name or zone.id,
    )


def _duty(coverage: Coverage, duty: Duty, number: int) -> Finding:
    table = coverage.table
    if place := duty.place:
        done = [bool(groups) for groups in coverage.watchers(Ward("", at=table.ground.locate(place)))]
    else:
        shape = table.scenario.zone(duty.zone).shape
        done, place = coverage.visits(duty.figure, shape), _middle(shape)
    gap = first_gap(done, duty.every)
    fault = (
        ""
        if not gap
        else _("It is never done.")
        if not any(done)
        else _("It is not done from round {first} to round {last}.", first=gap[0], last=gap[1])
    )
    return Finding(Requirement.DUTY, duty_label(table, duty), fault, (place,), number=number)


def _middle(shape: BaseGeometry) -> Point:
    inside = shapely.point_on_surface(shape)
    return Point(inside.x, inside.y)


def limits_on(coverage: Coverage, limits: Limits | None = None) -> Iterator[Finding]:
    """By default, the mission's own."""
    limits = limits or coverage.table.scenario.limits
    if limits.near_objective is not None:
        yield _near_objective(coverage, limits.near_objective)
    if limits.walking_groups:
        yield _walking_groups(coverage, limits.walking_groups)
    if limits.entry_rounds:
        yield _entry_rounds(coverage, limits)
    if limits.unwatched:
        table = coverage.table
        exits = (Ward(str(zone.name or zone.id), zone.shape) for zone in table.scenario.zones_of(ZoneKind.EXIT))
        for ward in (*objectives_of(table), *exits):
            yield _unwatched(coverage, evolve(ward, keep_off=limits.keep_off), *limits.unwatched)


def _near_objective(coverage: Coverage, most: int) -> Finding:
    wards, far = objectives_of(coverage.table), terms.inches(NEAR_AN_OBJECTIVE)
    label = ngettext(
        "At most {count} sentry within {far} of an objective",
        "At most {count} sentries within {far} of an objective",
        most,
        far=far,
    )
    for number, stand in enumerate(coverage.stands, 1):
        for ward in wards:
            if len(near := coverage.near(stand, ward, NEAR_AN_OBJECTIVE)) > most:
                fault = ngettext(
                    "In round {round}, {count} stands near {place}.",
                    "In round {round}, {count} stand near {place}.",
                    len(near),
                    round=number,
                    place=ward.name,
                )
                return Finding(
                    Requirement.NEAR_OBJECTIVE,
                    label,
                    fault,
                    tuple(each.at for each in near),
                    _groups(each.group for each in near),
                )
    return Finding(Requirement.NEAR_OBJECTIVE, label)


def _groups(names: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, names)))


def _walking_groups(coverage: Coverage, fewest: int) -> Finding:
    def walks(leader: str) -> bool:
        spots = coverage.spots(leader)
        windows = (set().union(*spots[n : n + WALKED_IN]) for n in range(max(1, len(spots) - WALKED_IN + 1)))
        return all(any(a.distance(b) >= A_REAL_ROUND - 1e-3 for a, b in combinations(each, 2)) for each in windows)

    table = coverage.table
    still = [group for group in table.groups.values() if not walks(group.members[0])]
    label = ngettext("{count} group at least walks a real round", "{count} groups at least walk a real round", fewest)
    if (walking := len(table.groups) - len(still)) >= fewest:
        return Finding(Requirement.WALKING_GROUPS, label)
    fault = _(
        "So far: {count}. In any {rounds} rounds, its leader must stand at two spots {far} apart.",
        count=walking,
        rounds=WALKED_IN,
        far=terms.inches(A_REAL_ROUND),
    )
    return Finding(
        Requirement.WALKING_GROUPS,
        label,
        fault,
        tuple(group.start for group in still),
        _groups(group.id for group in still),
    )


def _blamed(table: Table, groups: Iterable[str]) -> str:
    return ", ".join(str(table.groups[name]) for name in groups)


def _entry_rounds(coverage: Coverage, limits: Limits) -> Finding:
    label = ngettext(
        "The entry is left alone in the first round", "The entry is left alone for {count} rounds", limits.entry_rounds
    )
    for zone in coverage.table.scenario.zones_of(ZoneKind.ENTRY):
        watchers = coverage.watchers(Ward("", zone.shape, keep_off=limits.keep_off), limits.entry_rounds)
        for number, groups in enumerate(watchers, 1):
            if groups:
                fault = _(
                    "In round {round}, it is seen or approached by: {groups}.",
                    round=number,
                    groups=_blamed(coverage.table, groups),
                )
                return Finding(Requirement.ENTRY_ROUNDS, label, fault, (_middle(zone.shape),), groups)
    return Finding(Requirement.ENTRY_ROUNDS, label)


def _unwatched(coverage: Coverage, ward: Ward, running: int, within: int) -> Finding:
    label = ngettext(
        "{place}: leave unwatched for a round in any {within}",
        "{place}: leave unwatched for {count} rounds running in any {within}",
        running,
        place=ward.name,
        within=within,
    )
    place = _middle(ward.shape_in(coverage.stands[0]))
    by_spot = [coverage.watchers(each) for each in [evolve(ward, at=spot) for spot in ward.spots] or [ward]]
    for first in range(max(1, len(by_spot[0]) - within + 1)):
        windows = [watchers[first : first + within] for watchers in by_spot]
        if not any(_has_a_lull(window, running) for window in windows):
            groups = _groups(name for window in windows for each in window for name in each)
            fault = _(
                "From round {first} to round {last}, it is watched too much by: {groups}.",
                first=first + 1,
                last=first + len(windows[0]),
                groups=_blamed(coverage.table, groups),
            )
            return Finding(Requirement.UNWATCHED, label, fault, (place,), groups)
    return Finding(Requirement.UNWATCHED, label, places=(place,))


def _has_a_lull(watchers: Sequence[object], rounds: int) -> bool:
    return any(
        not watched and len(list(run)) >= min(rounds, len(watchers)) for watched, run in groupby(map(bool, watchers))
    )
