"""Adding things to a draft, and changing their values. Each edit gives the new mission and what to select."""

from itertools import chain, count
from typing import Any

import attrs
from attrs import evolve

from commandos.core.decoding import Id, fields_of
from commandos.core.document import KeyPath
from commandos.core.errors import Refusal, quote
from commandos.core.language import Text, _, in_both
from commandos.geometry.pieces import Kind, Piece
from commandos.geometry.plane import Point
from commandos.mission import drafting
from commandos.mission.checks import keys_of, recruits, targets_for, zones_for
from commandos.mission.gear import Gear
from commandos.mission.reader import decoder
from commandos.mission.rules.bombs import BREACHED
from commandos.mission.scenario import (
    Allowance,
    Captive,
    Corpse,
    Cue,
    Goal,
    Item,
    Kitted,
    Lesson,
    Mooring,
    Objective,
    Options,
    Placed,
    Posting,
    Recruit,
    Scenario,
    Zone,
    ZoneKind,
)
from commandos.mission.script import write_script
from commandos.workshop import paths, things

Edit = tuple[Scenario, KeyPath]

STEALTH = Options(free_order=True, lethal_sneak=True)
SENTRIES = ("hans", "kurt", "otto", "ulf", "bruno", "lutz", "veit", "jost", "rolf", "emil", "klaus", "dirk")
_HUMAN = Id("human")
_IN_FILE = 2.0  # inches: a sentry put this near another joins his group
_NAMES = {
    "commando": ("renard", "loutre", "pie", "furet", "lynx", "hibou", "belette", "merle"),
    "sentry": SENTRIES,
}


def blank() -> Scenario:
    return Scenario(in_both(lambda: _("New mission")), Point(36.0, 24.0), rules=STEALTH, allowance=Allowance(30, 20))


def fresh_id(scenario: Scenario, stem: str) -> Id:
    listed = (*(thing for _where, thing in things.things(scenario)), *scenario.groups, *scenario.allies)
    taken = {getattr(thing, "id", "") for thing in listed}
    names = chain(_NAMES.get(stem, ()), (f"{stem}{n}" for n in count(1)))
    return Id(next(name for name in names if name not in taken))


def with_piece(scenario: Scenario, kind: Kind | ZoneKind, points: tuple[Point, ...]) -> Edit:
    if isinstance(kind, Kind):
        return paths.added(scenario, ("terrain",), Piece(kind, points))
    names = {ZoneKind.ENTRY: in_both(lambda: _("Start")), ZoneKind.EXIT: in_both(lambda: _("Exit"))}
    return paths.added(scenario, ("zone",), Zone(fresh_id(scenario, kind), points, kind, names.get(kind, Text())))


def with_token(scenario: Scenario, sort: str, at: Point) -> Edit:
    """`sort` is the key of its list in the file."""
    name = fresh_id(scenario, sort)
    if sort == "traps":
        return paths.added(scenario, ("defence", sort), at)
    if sort == "boat":
        return paths.added(scenario, (sort,), Mooring(id=name, kind=Id("rowboat"), at=at))
    figure = {"commando": Recruit, "sentry": Recruit, "captive": Captive, "corpse": Corpse}.get(sort)
    made = figure(id=name, profile=_HUMAN, at=at) if figure else _loot(name, at) if sort == "item" else Placed(at=at)
    made = things.with_points(scenario, made, [at])
    return _with_sentry(scenario, made) if sort == "sentry" else paths.added(scenario, (sort,), made)


def _loot(name: Id, at: Point) -> Item:
    return Item(id=name, at=at, name=in_both(lambda: _("Loot {number}", number=name.removeprefix("item"))))


def _with_sentry(scenario: Scenario, sentry: Recruit) -> Edit:
    for n, group in enumerate(scenario.groups):
        if len(group.sentries) < scenario.limits.group_size and any(
            each.at.within(_IN_FILE, sentry.at) for each in group.sentries
        ):
            return paths.added(scenario, ("group", n, "sentry"), evolve(sentry, facing=group.sentries[0].facing))
    taken = any(group.id == sentry.id for group in scenario.groups)
    scenario, where = paths.added(
        scenario, ("group",), Posting(fresh_id(scenario, "group") if taken else sentry.id, (sentry,))
    )
    return scenario, (*where, "sentry", 0)


def with_waypoint(scenario: Scenario, group: KeyPath | None, at: Point) -> Scenario:
    if group is None:
        raise Refusal(_("Click a sentry first."))
    script = drafting.with_waypoint(paths.get(scenario, (*group, "patrol")), things.surfaced(scenario, at))
    return with_value(scenario, group, "patrol", write_script(script))


def regrouped(scenario: Scenario, where: KeyPath, group: str) -> Edit:
    """Into that group, or with none, into one of his own."""
    sentry, rest = paths.get(scenario, where), paths.without(scenario, where)
    for n, each in enumerate(rest.groups):
        if each.id == group:
            return paths.added(rest, ("group", n, "sentry"), sentry)
    rest, place = paths.added(rest, ("group",), Posting(Id(group) or fresh_id(rest, "group"), (sentry,)))
    return rest, (*place, "sentry", 0)


def duplicated(scenario: Scenario, where: KeyPath) -> Edit:
    twin = things.shifted(scenario, paths.get(scenario, where), 1, 1)
    if getattr(twin, "id", ""):
        twin = evolve(
            twin, id=fresh_id(scenario, twin.kind if isinstance(twin, Piece) else str(where[-2])), name=Text()
        )
    return paths.added(scenario, where[:-1], evolve(twin, leader=False) if isinstance(twin, Recruit) else twin)


def with_entry(scenario: Scenario, where: KeyPath) -> Edit:
    """A new entry in a list of those that have no place on the table."""
    if where[-1] == "ally":
        return paths.added(scenario, where, Kitted(id=fresh_id(scenario, "ally"), profile=_HUMAN))
    if where[-1] == "lesson":
        return paths.added(scenario, where, Lesson(Text(), Cue.END))
    return paths.added(scenario, where, Objective(Goal.ALARM if where[0] == "defeat" else Goal.KILL_ALL))


def goal_for(thing: Any, where: KeyPath) -> Goal | None:
    """The objective that a thing on the table can be."""
    if isinstance(thing, Piece):
        return Goal.DEMOLISH if thing.kind in BREACHED else None
    if isinstance(thing, Zone):
        return {ZoneKind.EXIT: Goal.LEAVE, ZoneKind.AREA: Goal.REACH}.get(thing.kind)
    sort = where[-2] if len(where) > 1 else ""
    return {"sentry": Goal.ASSASSINATE, "item": Goal.STEAL, "captive": Goal.RESCUE}.get(str(sort))


def as_objective(scenario: Scenario, where: KeyPath) -> Edit:
    """A demolition comes with a bomb, if nobody has one."""
    thing = paths.get(scenario, where)
    kind, name = goal_for(thing, where), thing.id or fresh_id(scenario, thing.kind)
    assert kind
    scenario = paths.put(scenario, (*where, "id"), name)
    if (
        kind is Goal.DEMOLISH
        and scenario.commandos
        and not any(Gear.SAPPER in each.gear for each in scenario.commandos)
    ):
        scenario = paths.put(scenario, ("commando", 0, "gear"), (*scenario.commandos[0].gear, Gear.SAPPER))
    goal = Objective(kind, zone=name) if isinstance(thing, Zone) else Objective(kind, name)
    return paths.added(scenario, ("objective",), goal)


def with_value(scenario: Scenario, where: KeyPath, key: str, written: Any) -> Scenario:
    """A value as the file would hold it, refused as the file's would be. None is the default."""
    before = paths.get(scenario, where)
    default = fields_of(type(before))[key].default
    value = (
        default if written is None and default is not attrs.NOTHING else decoder().read_key(type(before), key, written)
    )
    if key == "id" and not value and default is attrs.NOTHING:
        raise Refusal(_("A name is needed here. Write one."))
    if key == "id" and value != before.id and value in _ids_beside(scenario, where):
        raise Refusal(_("The id {id} is already taken. Choose another.", id=quote(value)))
    after = paths.put(before, (key,), value)
    scenario = paths.put(scenario, where, _suited(scenario, after) if key == "kind" else after)
    return _renamed(scenario, where, before.id, value) if key == "id" and before.id and value else scenario


def _ids_beside(scenario: Scenario, where: KeyPath) -> set[str]:
    is_figure = isinstance(paths.get(scenario, where), Kitted)
    others = (
        [*(each for _where, each in recruits(scenario)), *scenario.allies]
        if is_figure
        else paths.get(scenario, where[:-1])
    )
    return {each.id for each in others} - {""}


def _suited(scenario: Scenario, thing: Any) -> Any:
    """To its new kind: without the keys that no longer apply, and with a first answer to those that do."""
    if isinstance(thing, Zone):
        return evolve(thing, figures=())
    if (keys := keys_of(thing)) is None:
        return thing
    thing = evolve(
        thing, **{field.name: field.default for key, field in fields_of(type(thing)).items() if key not in keys}
    )
    if isinstance(thing, Objective):
        targets = () if thing.kind is Goal.ALARM else targets_for(scenario, thing.kind)
        zones = zones_for(scenario, thing.kind) if thing.kind is Goal.REACH else ()
        thing = evolve(thing, target=Id(next(iter(targets), "")), zone=Id(next(iter(zones), "")))
    return thing


def _renamed(scenario: Scenario, where: KeyPath, old: Id, new: Id) -> Scenario:
    """Whatever named it follows."""
    sort = where[-2]

    def follow(name: Id) -> Id:
        return new if name == old else name

    def goal(each: Objective) -> Objective:
        each = evolve(each, of=tuple(map(goal, each.of)))
        if sort == "zone":
            return evolve(each, zone=follow(each.zone))
        if new in targets_for(scenario, each.kind) and old not in targets_for(scenario, each.kind):
            each = evolve(each, target=follow(each.target))
        return evolve(each, figures=tuple(map(follow, each.figures))) if is_figure else each

    is_figure = any(place == where for place, _recruit in recruits(scenario))
    if is_figure:
        scenario = evolve(
            scenario,
            zones=tuple(evolve(zone, figures=tuple(map(follow, zone.figures))) for zone in scenario.zones),
            lessons=tuple(evolve(lesson, figure=follow(lesson.figure)) for lesson in scenario.lessons),
        )
    for place, thing in things.things(scenario):
        if sort == "terrain" and isinstance(thing, Placed) and thing.on == old:
            scenario = paths.put(scenario, (*place, "on"), new)
    return evolve(
        scenario, objectives=tuple(map(goal, scenario.objectives)), defeats=tuple(map(goal, scenario.defeats))
    )
