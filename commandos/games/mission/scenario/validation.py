"""The faults of a mission that no single value shows: names that lead nowhere, figures in walls, and the like."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from typing import TypeVar

import attrs

from commandos.engine.errors import quote, why_not
from commandos.engine.i18n import _
from commandos.engine.parsing import unknown
from commandos.games.mission import rolls
from commandos.games.mission.combat.armoury import HAND_WEAPON
from commandos.games.mission.game import Mission
from commandos.games.mission.gear import CARRIED, FOR_COMMANDOS
from commandos.games.mission.notation import keywords
from commandos.games.mission.rules.bombs import BREACHED
from commandos.games.mission.rules.set_up import check_route
from commandos.games.mission.scenario.schema import (
    Equipped,
    FigureSpec,
    Goal,
    GroupSpec,
    Item,
    Mooring,
    Objective,
    Scenario,
    When,
    Zone,
    ZoneKind,
)
from commandos.geometry.plane import GROUND, Path, Point, length
from commandos.geometry.terrain import Terrain
from commandos.geometry.terrain_pieces import HEIGHTS, SOLID, Piece, TerrainKind, area
from commandos.storage.toml_lines import Faults, KeyPath

T = TypeVar("T")


LARGEST_SIDE = 500
MOST_FIGURES = 500
MOST_TERRAIN_POINTS = 10_000

_KEYS_OF_PIECES = {
    "open": (TerrainKind.DOOR,),
    "locked": (TerrainKind.DOOR,),
    "deep": (TerrainKind.WATER,),
    "current": (TerrainKind.WATER,),
    "fast": (TerrainKind.WATER,),
    "height": tuple(HEIGHTS),
}
# The keys that each kind of objective needs, and those that it may have.
_KEYS_OF_GOALS: dict[Goal, tuple[str, str]] = {
    **dict.fromkeys((Goal.ASSASSINATE, Goal.DEMOLISH), ("target", "")),
    **dict.fromkeys((Goal.ALL, Goal.ANY, Goal.NOT, Goal.CHOICE), ("of", "")),
    **dict.fromkeys((Goal.KILLS, Goal.LOSSES), ("", "count")),
    Goal.KILL_ALL: ("", ""),
    Goal.LEAVE: ("", "zone count"),
    Goal.REACH: ("zone", "count"),
    Goal.RESCUE: ("target", "zone count"),
    Goal.STEAL: ("target", "zone"),
    Goal.ALARM: ("", "target count"),
    Goal.ROUND: ("count", ""),
    Goal.NEAR: ("target", "distance side figures ready count"),
}


def faults(scenario: Scenario) -> Faults:
    """Each stage is looked into only as far as the earlier ones allow."""
    if too_much := list(_limits(scenario)):
        yield from too_much
        return
    yield from (misnamed := list(_names(scenario)))
    yield from (misshapen := list(_shapes(scenario)))
    if not misshapen:
        yield from (misplaced := list(_places(scenario)))
        if not misnamed and not misplaced:
            table = Mission(scenario).table
            for n, group in enumerate(table.groups.values()):
                yield from _refused(("group", n, "patrol"), why_not(partial(check_route, table, group)))


def misdrawn(scenario: Scenario) -> Faults:
    """The faults that keep a mission from even being drawn."""
    yield from list(_limits(scenario)) or _shapes(scenario)


def keys_of(thing: object) -> set[str] | None:
    """Those of its keys that apply to a piece or a condition of its kind."""
    if isinstance(thing, Piece):
        return {key for key in attrs.fields_dict(Piece) if thing.kind in _KEYS_OF_PIECES.get(key, TerrainKind)}
    if isinstance(thing, Objective):
        return {"kind", "name", "when", *" ".join(_KEYS_OF_GOALS[thing.kind]).split()}
    return None


def _refused(path: KeyPath, why: str | None) -> Faults:
    if why:
        yield path, why


def _listed(key: str, entries: Iterable[T]) -> list[tuple[KeyPath, T]]:
    return [((key, n), entry) for n, entry in enumerate(entries)]


def recruits(scenario: Scenario) -> list[tuple[KeyPath, FigureSpec]]:
    sentries = [
        ((*path, "sentry", n), each)
        for path, group in _listed("group", scenario.groups)
        for n, each in enumerate(group.sentries)
    ]
    return [
        *_listed("commando", scenario.commandos),
        *sentries,
        *_listed("captive", scenario.captives),
        *_listed("corpse", scenario.corpses),
    ]


def _limits(scenario: Scenario) -> Faults:
    if not all(1 <= side <= LARGEST_SIDE for side in scenario.size.xy):
        yield ("size",), _("Each side of the table must be from 1 to {limit}.", limit=LARGEST_SIDE)
    stock = scenario.defence
    tokens = (scenario.lights, scenario.items, scenario.boats, scenario.zones, stock.traps, stock.noisy_material)
    if max(len(recruits(scenario)), *map(len, tokens)) > MOST_FIGURES:
        yield (
            (),
            _(
                "A mission has at most {limit} figures, and as many of each sort of token. Remove some.",
                limit=MOST_FIGURES,
            ),
        )
    if sum(len(piece.points) for piece in scenario.terrain) > MOST_TERRAIN_POINTS:
        yield ("terrain",), _("The terrain has at most {limit} points in all. Simplify it.", limit=MOST_TERRAIN_POINTS)


def _names(scenario: Scenario) -> Faults:
    fighters: list[tuple[KeyPath, Equipped]] = [*recruits(scenario), *_listed("ally", scenario.allies)]
    yield from _ids([(path, fighter.id) for path, fighter in fighters], sorted(keywords()))
    yield from _ids([(path, piece.id) for path, piece in _listed("terrain", scenario.terrain) if piece.id], [GROUND])
    named: dict[str, Sequence[GroupSpec | Zone | Item | Mooring]] = {
        "group": scenario.groups,
        "zone": scenario.zones,
        "item": scenario.items,
        "boat": scenario.boats,
    }
    for key, entries in named.items():
        yield from _ids(_listed(key, (entry.id for entry in entries)))
    yield from _ids(_listed("profile", (each.id for each in scenario.profiles)))
    yield from _ids(
        [
            *_listed("weapon", (each.id for each in scenario.weapons)),
            *_listed("armour", (each.id for each in scenario.armour)),
        ],
        [HAND_WEAPON],
    )
    for path, fighter in fighters:
        yield from _kit(scenario, path, fighter)
    for path, boat in _listed("boat", scenario.boats):
        yield from _known((*path, "kind"), boat.kind, scenario.armoury.hulls)
    for path, profile in _listed("profile", scenario.profiles):
        for key in ("hates", "fears"):
            yield from (
                fault
                for name in getattr(profile, key)
                for fault in _known((*path, key), name, scenario.armoury.profiles)
            )
    for path, group in _listed("group", scenario.groups):
        if not group.sentries:
            yield path, _("This group has no sentry. Add a [[group.sentry]].")
    for path, objective in (*_listed("objective", scenario.objectives), *_listed("defeat", scenario.defeats)):
        yield from _objective(scenario, path, objective)
    for path, objective in _listed("objective", scenario.objectives):
        if objective.when is When.AFTER_MOVES:
            yield (
                (*path, "when"),
                _("Only a defeat is judged after the sentries’ moves. Write at_once, or remove this."),
            )
    for path, zone in _listed("zone", scenario.zones):
        if zone.figures and zone.kind is not ZoneKind.GARRISON:
            yield (*path, "figures"), _("{key} does not apply here. Remove it.", key=quote("figures"))
        for name in zone.figures:
            yield from _known((*path, "figures"), name, [s.id for group in scenario.groups for s in group.sentries])
    yield from _ids([(path, light.id) for path, light in _listed("light", scenario.lights) if light.id])
    yield from _duties(scenario)
    for path, ally in _listed("ally", scenario.allies):
        for option in ally.options:
            yield from _known((*path, "options"), option, scenario.armoury.weapons | scenario.armoury.armour)
    choices = [
        part
        for goal in (*scenario.objectives, *scenario.defeats)
        for part in goal.and_parts()
        if part.kind is Goal.CHOICE
    ]
    if choices[1:] or not all(each in scenario.objectives for each in choices):
        yield ("objective",), _("A mission has one choice of target at most, and it is an objective of its own.")
    for path, lesson in _listed("lesson", scenario.lessons):
        if lesson.figure:
            yield from _known((*path, "figure"), lesson.figure, [recruit.id for _path, recruit in recruits(scenario)])
        yield from (((*path, "dice"), why) for line in lesson.dice if (why := why_not(rolls.read_face, line)))


def _duties(scenario: Scenario) -> Faults:
    for path, duty in _listed("duty", scenario.duties):
        if bool(duty.figure) != bool(duty.zone) or bool(duty.figure) == bool(duty.at):
            yield (
                path,
                _(
                    'A duty has a place, as in at = [12, 4], or else a man and a zone: figure = "captain", zone = "gallery"'
                ),
            )
        elif duty.figure:
            yield from _known(
                (*path, "figure"), duty.figure, [s.id for group in scenario.groups for s in group.sentries]
            )
            yield from _known((*path, "zone"), duty.zone, [zone.id for zone in scenario.zones])
    if (rounds := scenario.limits.unwatched) and not (len(rounds) == 2 and 1 <= rounds[0] <= rounds[1] <= 100):
        yield ("limits", "unwatched"), _("Write how many rounds running, and then in any how many: unwatched = [2, 5]")
    for number, gear in enumerate(scenario.limits.banned):
        if gear in FOR_COMMANDOS:
            yield (
                ("limits", "banned", number),
                _("Only the sentries’ gear can be banned. Remove {gear}.", gear=quote(gear)),
            )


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


def _kit(scenario: Scenario, path: KeyPath, fighter: Equipped) -> Faults:
    armoury = scenario.armoury
    yield from _known((*path, "profile"), fighter.profile, armoury.profiles)
    for weapon in fighter.weapons:
        yield from _known((*path, "weapons"), weapon, armoury.weapons)
    for piece in fighter.armour:
        yield from _known((*path, "armour"), piece, armoury.armour)
    places = [armoury.armour[piece].worn_on for piece in fighter.armour if piece in armoury.armour]
    if len(set(places)) < len(places):
        yield (
            (*path, "armour"),
            _("A figure wears one suit of armour, one shield or buckler, and one helmet. Remove the others."),
        )
    if isinstance(fighter, FigureSpec):
        for gear in fighter.gear:
            if gear not in CARRIED:
                yield (
                    (*path, "gear"),
                    _(
                        "{word} is not carried by a figure. Put it under [defence], or add it as a sentry.",
                        word=quote(gear),
                    ),
                )


def _shapes(scenario: Scenario) -> Faults:
    for path, zone in _listed("zone", scenario.zones):
        if not zone.ring:
            yield from _outline((*path, "points"), zone.points, is_area=True)
        elif len(zone.points) != 1 or len(zone.ring) != 2 or not 0 <= zone.ring[0] < zone.ring[1]:
            yield (
                (*path, "ring"),
                _("A ring is one point and two distances from it: points = [[12, 12]], ring = [4, 6]"),
            )
    for path, piece in _listed("terrain", scenario.terrain):
        yield from _outline((*path, "points"), piece.points, piece.kind.is_area)
        for key, kinds in _KEYS_OF_PIECES.items():
            if piece.kind not in kinds and getattr(piece, key) != attrs.fields_dict(Piece)[key].default:
                yield (*path, key), _("{key} does not apply here. Remove it.", key=quote(key))
    for strip in scenario.defence.noisy_material:
        if len(strip) != 2 or length(strip) < 1e-6:
            yield ("defence", "noisy_material"), _("A strip is its two ends: noisy_material = [[[14, 2], [14, 8]]]")


def _outline(path: KeyPath, points: Path, is_area: bool) -> Faults:
    if is_area and (len(points) < 2 or area(points).area < 1e-6):
        yield path, _("These points enclose nothing. Give the corners, or two opposite corners of a rectangle.")
    elif length(points) < 1e-6:
        yield path, _("A line needs two different points at least.")


def _places(scenario: Scenario) -> Faults:
    ground = scenario.ground
    terrain = Terrain(ground)
    things = [*_listed("light", scenario.lights), *_listed("item", scenario.items)]
    points: list[tuple[KeyPath, Point]] = [((*path, "at"), each.place) for path, each in (*recruits(scenario), *things)]
    points += [((*path, "at"), boat.at) for path, boat in _listed("boat", scenario.boats)]
    points += [((*path, "at"), duty.place) for path, duty in _listed("duty", scenario.duties) if duty.place]
    points += [(("defence", "traps"), trap) for trap in scenario.defence.traps]
    points += [(("defence", "noisy_material"), end) for strip in scenario.defence.noisy_material for end in strip]
    for path, point in points:
        if not ground.holds(point):
            yield path, _("That point is off the table, which is {x} by {y}.", x=ground.size.x, y=ground.size.y)
        elif why := why_not(partial(ground.locate, point)):
            yield path, why
        elif path[0] == "boat" and not ground.is_over(point, TerrainKind.WATER):
            yield path, _("A boat must be on water. Move it.")
        elif path[0] not in ("light", "item", "defence", "duty") and _is_walled_in(terrain, ground.locate(point)):
            yield path, _('This figure stands in a wall or a building. Move it clear, or add on = "roof".')
    for path, group in _listed("group", scenario.groups):
        yield from _refused((*path, "patrol"), why_not(partial(group.patrol.located, ground)))
    for n, ladder in zip(ground.of(TerrainKind.LADDER), terrain.ladders, strict=True):
        if not ladder.height:
            yield (
                ("terrain", n, "points"),
                _("A ladder’s two ends must be at different heights. Put one on a roof or a walkway."),
            )


def _is_walled_in(terrain: Terrain, at: Point) -> bool:
    level = terrain.ground.level(at)
    return any(terrain.ground.pieces[n].top > level for n, _nearest in terrain.touched(at, 1e-6, *SOLID))


def targets_for(scenario: Scenario, kind: Goal) -> Sequence[str]:
    targets: dict[Goal, Sequence[str]] = {
        Goal.ASSASSINATE: [sentry.id for group in scenario.groups for sentry in group.sentries],
        Goal.DEMOLISH: [piece.id for piece in scenario.terrain if piece.id and piece.kind in BREACHED],
        Goal.RESCUE: [captive.id for captive in scenario.captives],
        Goal.STEAL: [item.id for item in scenario.items],
        Goal.ALARM: [group.id for group in scenario.groups],
        Goal.NEAR: [recruit.id for _path, recruit in recruits(scenario)],
    }
    return targets.get(kind, ())


def zones_for(scenario: Scenario, kind: Goal) -> Sequence[str]:
    return [zone.id for zone in (scenario.zones_of(ZoneKind.EXIT) if kind is Goal.LEAVE else scenario.zones)]


def _target(path: KeyPath, target: str, targets: Sequence[str]) -> Faults:
    if targets:
        yield from _known(path, target, targets)
    else:
        yield (
            path,
            _(
                "This objective is about {target}, but the mission has nothing that it could aim at. Add its target, or remove the objective.",
                target=quote(target),
            ),
        )


def _objective(scenario: Scenario, path: KeyPath, goal: Objective) -> Faults:
    needs, may_have = (keys.split() for keys in _KEYS_OF_GOALS[goal.kind])
    may_have += [] if "of" in path else ["when"]
    for key, field in attrs.fields_dict(Objective).items():
        given = key not in ("kind", "name") and getattr(goal, key) != field.default
        if given and key not in needs + may_have:
            yield (*path, key), _("{key} does not apply here. Remove it.", key=quote(key))
        elif not given and key in needs:
            yield path, _("The key {key} is missing. Add it to this table.", key=quote(key))
    figures = [recruit.id for _path, recruit in recruits(scenario)]
    zones = zones_for(scenario, goal.kind)
    if goal.target and "target" in needs + may_have:
        yield from _target((*path, "target"), goal.target, targets_for(scenario, goal.kind))
    if goal.zone:
        yield from _known((*path, "zone"), goal.zone, zones)
    elif goal.kind is Goal.LEAVE and not zones:
        yield path, _('Nobody can leave: add a [[zone]] with kind = "exit".')
    for name in goal.figures:
        yield from _known((*path, "figures"), name, figures)
    for n, part in enumerate(goal.of):
        yield from _objective(scenario, (*path, "of", n), part)


def new_faults(changed: Scenario, before: Scenario) -> list[str]:
    """Those that a change has brought."""
    known = {why for _where, why in faults(before)}
    return [why for _where, why in faults(changed) if why not in known]
