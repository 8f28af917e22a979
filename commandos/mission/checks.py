"""The faults of a mission that no single value shows: names that lead nowhere, figures in walls, and the like."""

import re
from collections.abc import Iterable, Iterator, Sequence

from commandos.core.document import KeyPath
from commandos.core.errors import Refusal, quote
from commandos.core.language import _
from commandos.core.words import unknown
from commandos.geometry.pieces import Kind, area
from commandos.geometry.plane import Path, length
from commandos.geometry.terrain import Terrain, lay_out
from commandos.mission.notation import KEYWORDS
from commandos.mission.rules.set_up import check_route
from commandos.mission.scenario import Goal, Objective, Recruit, Scenario, ZoneKind

Faults = Iterator[tuple[KeyPath, str]]

LARGEST_SIDE = 500
MOST_FIGURES = 500
MOST_TERRAIN_POINTS = 10_000


def faults(scenario: Scenario) -> Faults:
    if too_much := list(_limits(scenario)):
        yield from too_much
        return
    recruits = list(_recruits(scenario))
    yield from _ids([(path, recruit.id) for path, recruit in recruits], KEYWORDS)
    yield from _ids([(("group", n), group.id) for n, group in enumerate(scenario.groups)])
    yield from _ids([(("zone", n), zone.id) for n, zone in enumerate(scenario.zones)])
    yield from _ids([(("terrain", n), piece.id) for n, piece in enumerate(scenario.terrain) if piece.id])
    for path, recruit in recruits:
        yield from _kit(scenario, path, recruit)
    for n, objective in enumerate(scenario.objectives):
        yield from _objective(scenario, ("objective", n), objective)
    for n, zone in enumerate(scenario.zones):
        yield from _outline(("zone", n), zone.points, is_area=True)
    misshapen = [
        f
        for n, piece in enumerate(scenario.terrain)
        for f in _outline(("terrain", n), piece.points, piece.kind.is_area)
    ]
    yield from misshapen
    if not misshapen:
        terrain = lay_out(scenario.size, scenario.terrain)
        for path, recruit in recruits:
            yield from _standing(terrain, path, recruit)
        yield from _groups(scenario, terrain)


def _limits(scenario: Scenario) -> Faults:
    if not all(1 <= side <= LARGEST_SIDE for side in scenario.size.xy):
        yield ("size",), _("Each side of the table must be from 1 to {limit}.", limit=LARGEST_SIDE)
    if len(list(_recruits(scenario))) > MOST_FIGURES:
        yield ("group",), _("A mission has at most {limit} figures. Remove some.", limit=MOST_FIGURES)
    if sum(len(piece.points) for piece in scenario.terrain) > MOST_TERRAIN_POINTS:
        yield ("terrain",), _("The terrain has at most {limit} points in all. Simplify it.", limit=MOST_TERRAIN_POINTS)


def _recruits(scenario: Scenario) -> Iterator[tuple[KeyPath, Recruit]]:
    yield from ((("commando", n), recruit) for n, recruit in enumerate(scenario.commandos))
    for g, group in enumerate(scenario.groups):
        yield from ((("group", g, "sentry", n), recruit) for n, recruit in enumerate(group.sentries))
    yield from ((("corpse", n), recruit) for n, recruit in enumerate(scenario.corpses))


def _ids(named: Iterable[tuple[KeyPath, str]], reserved: Sequence[str] = ()) -> Faults:
    taken = set()
    for path, name in named:
        if not re.fullmatch(r"[\w.'’-]{1,40}", name):
            yield (*path, "id"), _("{id} cannot be an id. Use one word of letters, digits and _.", id=quote(name))
        elif name in reserved:
            yield (*path, "id"), _("{id} is a word of the orders. Choose another id.", id=quote(name))
        elif name in taken:
            yield (*path, "id"), _("The id {id} is already taken. Choose another.", id=quote(name))
        taken.add(name)


def _known(path: KeyPath, name: str, choices: Iterable[str]) -> Faults:
    if name not in (choices := list(choices)):
        yield path, str(unknown(name, choices))


def _kit(scenario: Scenario, path: KeyPath, recruit: Recruit) -> Faults:
    armoury = scenario.armoury
    yield from _known((*path, "profile"), recruit.profile, armoury.profiles)
    for weapon in recruit.weapons:
        yield from _known((*path, "weapons"), weapon, armoury.weapons)
    for piece in recruit.armour:
        yield from _known((*path, "armour"), piece, armoury.armour)


def _outline(path: KeyPath, points: Path, is_area: bool) -> Faults:
    if is_area and (len(points) < 2 or area(points).area < 1e-6):
        yield (
            (*path, "points"),
            _("These points enclose nothing. Give the corners, or two opposite corners of a rectangle."),
        )
    elif length(points) < 1e-6:
        yield (*path, "points"), _("A line needs two different points at least.")


def _standing(terrain: Terrain, path: KeyPath, recruit: Recruit) -> Faults:
    if not terrain.holds(recruit.at):
        yield (*path, "at"), _("That point is off the table, which is {x} by {y}.", x=terrain.size.x, y=terrain.size.y)
    elif terrain.touched(recruit.at, 1e-6):
        yield (*path, "at"), _("{id} stands in a wall or a building. Move him clear of it.", id=quote(recruit.id))


def _groups(scenario: Scenario, terrain: Terrain) -> Faults:
    for n, group in enumerate(scenario.groups):
        if not group.sentries:
            yield ("group", n), _("This group has no sentry. Add a [[group.sentry]].")
        elif group.patrol.steps and (profile := scenario.armoury.profiles.get(group.sentries[0].profile)):
            try:
                check_route(terrain, group.sentries[0].at, profile.size.radius, group.patrol)
            except Refusal as why:
                yield ("group", n, "patrol"), str(why)


def _objective(scenario: Scenario, path: KeyPath, objective: Objective) -> Faults:
    zones = [zone.id for zone in scenario.zones]
    exits = [zone.id for zone in scenario.zones if zone.kind is ZoneKind.EXIT]
    needs: dict[Goal, tuple[str, Sequence[str]]] = {
        Goal.ASSASSINATE: ("target", [sentry.id for group in scenario.groups for sentry in group.sentries]),
        Goal.DEMOLISH: ("target", [piece.id for piece in scenario.terrain if piece.id and piece.kind is not Kind.ROAD]),
        Goal.REACH: ("zone", zones),
        Goal.LEAVE: ("zone", exits),
    }
    key, choices = needs.get(objective.kind, ("", []))
    for other in ("target", "zone"):
        if other != key and getattr(objective, other):
            yield (*path, other), _("This kind of objective takes no {key}. Remove it.", key=quote(other))
    if objective.kind is Goal.LEAVE and not exits:
        yield path, _('Nobody can leave: add a [[zone]] with kind = "exit".')
    elif key and getattr(objective, key):
        yield from _known((*path, key), getattr(objective, key), choices)
    elif key and objective.kind is not Goal.LEAVE:
        yield path, _("The key {key} is missing. Add it to this table.", key=quote(key))
