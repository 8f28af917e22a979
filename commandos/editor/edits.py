"""Adding things to a draft, and changing their values. Each edit gives the new mission and what to select."""

from collections.abc import Callable
from itertools import chain, count
from typing import Any

import attrs
from attrs import evolve

from commandos.editor import key_paths, selection
from commandos.editor.duties import USUAL_LIMITS
from commandos.engine.errors import Refusal, quote
from commandos.engine.i18n import Text, _, in_both
from commandos.games.mission.combat.armoury import Size
from commandos.games.mission.gear import Gear
from commandos.games.mission.rules.bombs import BREACHED
from commandos.games.mission.scenario.reader import decoder
from commandos.games.mission.scenario.schema import (
    Allowance,
    Ally,
    Captive,
    Corpse,
    Cue,
    Duty,
    Equipped,
    FigureSpec,
    Goal,
    GroupSpec,
    Item,
    Lesson,
    LightSpec,
    Mooring,
    Objective,
    Options,
    Placed,
    Scenario,
    Zone,
    ZoneKind,
)
from commandos.games.mission.scenario.validation import keys_of, recruits, targets_for, zones_for
from commandos.games.mission.sentries import script_edits
from commandos.games.mission.sentries.checks import fixtures
from commandos.games.mission.sentries.script import Check, Script, Sort, Step, Watch
from commandos.games.mission.sentries.script_notation import write_script
from commandos.geometry.plane import GROUND, Point, tidy
from commandos.geometry.terrain import Terrain, Walker
from commandos.geometry.terrain_pieces import Piece, TerrainKind
from commandos.storage.pictures import Picture
from commandos.storage.toml_lines import KeyPath
from commandos.storage.toml_read import Id, fields_of

Edit = tuple[Scenario, KeyPath]

STEALTH = Options(free_order=True, lethal_sneak=True, captain=True, lob=True)
SENTRIES = ("hans", "kurt", "otto", "ulf", "bruno", "lutz", "veit", "jost", "rolf", "emil", "klaus", "dirk")
_HUMAN = Id("human")
_USUAL_PERIOD = 8  # rounds, for a new duty
_IN_FILE = 2.0  # inches: a sentry put this near another joins his group
_NAMES = {
    "commando": ("renard", "loutre", "pie", "furet", "lynx", "hibou", "belette", "merle"),
    "sentry": SENTRIES,
}


def hireling() -> Ally:
    return Ally(
        id=Id("hireling"),
        profile=Id("champion"),
        name=in_both(lambda: _("The bodyguard")),
        options=tuple(map(Id, ("sword", "halberd", "crossbow", "shield", "helmet", "light_armour"))),
    )


def blank() -> Scenario:
    bare = Scenario(
        in_both(lambda: _("New mission")),
        Point(36.0, 24.0),
        rules=STEALTH,
        allowance=Allowance(30, 20),
        limits=USUAL_LIMITS,
        allies=(hireling(),),
    )
    return with_a_first_duty(bare)


def with_a_first_duty(scenario: Scenario) -> Scenario:
    """To look at the open ground nearest the middle of the table."""
    floor = Terrain(scenario.ground).floor(GROUND, Walker(Size.HUMAN.radius, swims=True))
    middle = tidy(floor.nearest_room(Point(scenario.size.x / 2, scenario.size.y / 2)))
    return evolve(scenario, duties=(Duty(every=_USUAL_PERIOD, at=middle),))


def fresh_id(scenario: Scenario, stem: str) -> Id:
    listed = (*(thing for _where, thing in selection.things(scenario)), *scenario.groups, *scenario.allies)
    taken = {getattr(thing, "id", "") for thing in listed}
    names = chain(_NAMES.get(stem, ()), (f"{stem}{n}" for n in count(1)))
    return Id(next(name for name in names if name not in taken))


def with_picture(scenario: Scenario, picture: Picture, ratio: float) -> Scenario:
    """A new table that is still bare takes the picture's shape, of which `ratio` is the width over the height."""
    size = scenario.size
    if size == blank().size and all(where[0] == "duty" for where, _thing in selection.things(scenario)):
        width, height = (max(1.0, round(size.x * min(1.0, share), 1)) for share in (ratio, 1 / ratio))
        scenario = with_a_first_duty(evolve(scenario, size=Point(width, height)))
    return evolve(scenario, picture=picture)


def with_piece(scenario: Scenario, kind: TerrainKind | ZoneKind, points: tuple[Point, ...]) -> Edit:
    if isinstance(kind, TerrainKind):
        return key_paths.added(scenario, ("terrain",), Piece(kind, points))
    names = {ZoneKind.ENTRY: in_both(lambda: _("Start")), ZoneKind.EXIT: in_both(lambda: _("Exit"))}
    return key_paths.added(scenario, ("zone",), Zone(fresh_id(scenario, kind), points, kind, names.get(kind, Text())))


def with_token(scenario: Scenario, sort: str, at: Point) -> Edit:
    """`sort` is the key of its list in the file."""
    name = fresh_id(scenario, sort)
    if sort == "traps":
        return key_paths.added(scenario, ("defence", sort), at)
    if sort == "duty":
        return key_paths.added(scenario, (sort,), selection.with_points(scenario, Duty(every=_USUAL_PERIOD), [at]))
    if sort == "boat":
        return key_paths.added(scenario, (sort,), Mooring(id=name, kind=Id("rowboat"), at=at))
    figure = {"commando": FigureSpec, "sentry": FigureSpec, "captive": Captive, "corpse": Corpse}.get(sort)
    made = figure(id=name, profile=_HUMAN, at=at) if figure else _loot(name, at) if sort == "item" else LightSpec(at=at)
    made = selection.with_points(scenario, made, [at])
    return _with_sentry(scenario, made) if sort == "sentry" else key_paths.added(scenario, (sort,), made)


def _loot(name: Id, at: Point) -> Item:
    return Item(id=name, at=at, name=in_both(lambda: _("Loot {number}", number=name.removeprefix("item"))))


def _with_sentry(scenario: Scenario, sentry: FigureSpec) -> Edit:
    for n, group in enumerate(scenario.groups):
        if len(group.sentries) < scenario.limits.group_size and any(
            each.at.within(_IN_FILE, sentry.at) for each in group.sentries
        ):
            return key_paths.added(scenario, ("group", n, "sentry"), evolve(sentry, facing=group.sentries[0].facing))
    taken = any(group.id == sentry.id for group in scenario.groups)
    scenario, where = key_paths.added(
        scenario, ("group",), GroupSpec(fresh_id(scenario, "group") if taken else sentry.id, (sentry,))
    )
    return scenario, (*where, "sentry", 0)


def with_waypoint(scenario: Scenario, group: KeyPath | None, at: Point) -> Scenario:
    if group is None:
        raise Refusal(_("Click a sentry first."))
    script = script_edits.with_waypoint(key_paths.get(scenario, (*group, "patrol")), selection.surfaced(scenario, at))
    return with_value(scenario, group, "patrol", write_script(script))


def regrouped(scenario: Scenario, where: KeyPath, group: str) -> Edit:
    """Into that group, or with none, into one of his own."""
    sentry, rest = key_paths.get(scenario, where), key_paths.without(scenario, where)
    for n, each in enumerate(rest.groups):
        if each.id == group:
            return key_paths.added(rest, ("group", n, "sentry"), sentry)
    rest, place = key_paths.added(rest, ("group",), GroupSpec(Id(group) or fresh_id(rest, "group"), (sentry,)))
    return rest, (*place, "sentry", 0)


def duplicated(scenario: Scenario, where: KeyPath) -> Edit:
    twin = selection.shifted(scenario, key_paths.get(scenario, where), 1, 1)
    if getattr(twin, "id", ""):
        twin = evolve(twin, id=fresh_id(scenario, twin.kind if isinstance(twin, Piece) else str(where[-2])))
        twin = evolve(twin, name=Text()) if hasattr(twin, "name") else twin
    return key_paths.added(scenario, where[:-1], evolve(twin, leader=False) if isinstance(twin, FigureSpec) else twin)


def with_entry(scenario: Scenario, where: KeyPath) -> Edit:
    """A new entry in a list of those that have no place on the table."""
    if where[-1] == "ally":
        return key_paths.added(scenario, where, Ally(id=fresh_id(scenario, "ally"), profile=_HUMAN))
    if where[-1] == "duty":
        return key_paths.added(scenario, where, _habit(scenario))
    if where[-1] == "lesson":
        return key_paths.added(scenario, where, Lesson(Text(), Cue.END))
    return key_paths.added(scenario, where, Objective(Goal.ALARM if where[0] == "defeat" else Goal.KILL_ALL))


def _habit(scenario: Scenario) -> Duty:
    areas = scenario.zones_of(ZoneKind.AREA)
    if not (scenario.groups and areas):
        raise Refusal(_("A habit is a sentry and a zone where he must go. Put both on the table first."))
    return Duty(every=_USUAL_PERIOD, figure=scenario.groups[0].sentries[0].id, zone=areas[0].id)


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
    thing = key_paths.get(scenario, where)
    kind, name = goal_for(thing, where), thing.id or fresh_id(scenario, thing.kind)
    assert kind
    scenario = key_paths.put(scenario, (*where, "id"), name)
    if (
        kind is Goal.DEMOLISH
        and scenario.commandos
        and not any(Gear.SAPPER in each.gear for each in scenario.commandos)
    ):
        scenario = key_paths.put(scenario, ("commando", 0, "gear"), (*scenario.commandos[0].gear, Gear.SAPPER))
    goal = Objective(kind, zone=name) if isinstance(thing, Zone) else Objective(kind, name)
    return key_paths.added(scenario, ("objective",), goal)


def with_value(scenario: Scenario, where: KeyPath, key: str, written: Any) -> Scenario:
    """A value as the file would hold it, refused as the file's would be. None is the default."""
    before = key_paths.get(scenario, where)
    default = fields_of(type(before))[key].default
    value = (
        default if written is None and default is not attrs.NOTHING else decoder().read_key(type(before), key, written)
    )
    if key == "id" and not value and default is attrs.NOTHING:
        raise Refusal(_("A name is needed here. Write one."))
    if key == "id" and value != before.id and value in _ids_beside(scenario, where):
        raise Refusal(_("The id {id} is already taken. Choose another.", id=quote(value)))
    after = key_paths.put(before, (key,), value)
    changed = key_paths.put(scenario, where, _suited(scenario, after) if key == "kind" else after)
    if key != "id":
        return changed
    return _with_checks_following(
        scenario, _renamed(changed, where, before.id, value) if before.id and value else changed
    )


def _ids_beside(scenario: Scenario, where: KeyPath) -> set[str]:
    is_figure = isinstance(key_paths.get(scenario, where), Equipped)
    others = (
        [*(each for _where, each in recruits(scenario)), *scenario.allies]
        if is_figure
        else key_paths.get(scenario, where[:-1])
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
            duties=tuple(evolve(duty, figure=follow(duty.figure)) for duty in scenario.duties),
        )
        scenario = _with_steps(
            scenario, lambda step: evolve(step, figure=new) if isinstance(step, Watch) and step.figure == old else step
        )
    if sort == "zone":
        scenario = evolve(scenario, duties=tuple(evolve(duty, zone=follow(duty.zone)) for duty in scenario.duties))
    if sort == "terrain":
        scenario = _with_scripts(
            scenario, lambda script: script.with_points(lambda at: at._replace(on=follow(Id(at.on))))
        )
    for place, thing in selection.things(scenario):
        if sort == "terrain" and isinstance(thing, Placed | Duty) and thing.on == old:
            scenario = key_paths.put(scenario, (*place, "on"), new)
    return evolve(
        scenario, objectives=tuple(map(goal, scenario.objectives)), defeats=tuple(map(goal, scenario.defeats))
    )


def _with_scripts(scenario: Scenario, changed: Callable[[Script], Script]) -> Scenario:
    return evolve(scenario, groups=tuple(evolve(group, patrol=changed(group.patrol)) for group in scenario.groups))


def _with_steps(scenario: Scenario, changed: Callable[[Step], Step]) -> Scenario:
    def on_every_route(script: Script) -> Script:
        for name in script.route_names:
            script = script.with_route(name, tuple(map(changed, script.route(name).steps)))
        return script

    return _with_scripts(scenario, on_every_route)


def _checkable(scenario: Scenario) -> list[tuple[Sort, str]]:
    return [
        *((each.sort, each.id) for each in fixtures(scenario)),
        *((Sort.GROUP, each.id) for each in scenario.groups),
    ]


def _with_checks_following(before: Scenario, after: Scenario) -> Scenario:
    """Each `check` keeps to its thing. It says which sort only if it did already, or if another now has that id too."""
    try:
        then, now = _checkable(before), _checkable(after)
    except Refusal:  # something stands on a roof that is not there, which is shown as a fault
        return after

    def follow(step: Step) -> Step:
        if not isinstance(step, Check):
            return step
        found = [new for old, new in zip(then, now, strict=True) if old[1] == step.name and step.sort in (None, old[0])]
        if len(found) != 1:
            return step
        sort, name = found[0]
        return Check(name, sort if step.sort or [each for _sort, each in now].count(name) > 1 else None)

    return _with_steps(after, follow)
