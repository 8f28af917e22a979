"""The `check` step: a leader looks at where something should be, and may find it amiss."""

from collections.abc import Iterator

from attrs import frozen

from commandos.engine.errors import Refusal, quote
from commandos.engine.events import Event
from commandos.engine.i18n import N_, Text, _
from commandos.engine.log import Line, Tone
from commandos.engine.parsing import fold, unknown
from commandos.games.mission.events import Names, Noise, Seen, Sound
from commandos.games.mission.initial_state import named
from commandos.games.mission.rules import sight
from commandos.games.mission.rules.noise import NoiseHeard
from commandos.games.mission.scenario.schema import Scenario
from commandos.games.mission.sentries.script import Check, Sort
from commandos.games.mission.sentries.script_notation import as_typed
from commandos.games.mission.state import Figure, Group
from commandos.games.mission.table import Table
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import TerrainKind

_STILL_THERE = 1.0
_AMISS = {
    Sort.ITEM: N_("{name} checks, and finds something gone: {thing}."),
    Sort.CAPTIVE: N_("{name} checks, and finds that {thing} has gone."),
    Sort.DOOR: N_("{name} checks a door, and finds it forced."),
    Sort.LIGHT: N_("{name} checks a light, and finds it out."),
    Sort.GROUP: N_("{name} checks, and finds nobody where there should be: {thing}."),
}


@frozen
class Thing:
    """Something that a script can check."""

    sort: Sort
    id: str
    name: Text
    at: Point  # as play began
    number: int = 0  # of a door, among the terrain

    @property
    def key(self) -> str:
        return f"{self.sort} {self.id}"


@frozen
class FoundAmiss(Event):
    group: str
    observer: str
    sort: Sort
    name: str
    thing: Text

    def line(self, view: Names) -> Line:
        return Line(_(_AMISS[self.sort], name=view.names[self.observer], thing=self.thing), Tone.WARNING)


def fixtures(scenario: Scenario) -> Iterator[Thing]:
    """A door or a light with no id is known by its place among its sort, as `door2` is."""
    locate = scenario.ground.locate
    yield from (
        Thing(Sort.ITEM, each.id, each.name or Text(each.id, each.id), locate(each.place)) for each in scenario.items
    )
    yield from (
        Thing(Sort.CAPTIVE, each.id, named(each.name, each.id), locate(each.place)) for each in scenario.captives
    )
    for count, light in enumerate(scenario.lights, 1):
        yield Thing(Sort.LIGHT, light.id or f"light{count}", Text(), locate(light.place))
    doors = ((n, piece) for n, piece in enumerate(scenario.terrain) if piece.kind is TerrainKind.DOOR)
    for count, (number, door) in enumerate(doors, 1):
        yield Thing(
            Sort.DOOR, door.id or f"door{count}", door.name, door.points[0].towards(door.points[-1], 0.5), number
        )


def things(table: Table) -> list[Thing]:
    return [*fixtures(table.scenario), *(Thing(Sort.GROUP, g.id, g.name, g.start) for g in table.groups.values())]


def _meant(table: Table, step: Check) -> list[Thing]:
    return [each for each in things(table) if each.id == step.name and step.sort in (None, each.sort)]


def thing_of(table: Table, step: Check) -> Thing | None:
    """None if it names a group that has since been disbanded."""
    return next(iter(_meant(table, step)), None)


def named_by(table: Table, step: Check) -> Thing:
    """As `thing_of`, but a step that does not name just one thing is refused."""
    if not (found := _meant(table, step)):
        raise _unknown(step, [each for each in things(table) if step.sort in (None, each.sort)])
    if len(found) > 1:
        mend = as_typed(Check(step.name, found[0].sort))
        raise Refusal(_("Several things are called {name}. Say which sort: {usage}", name=quote(step.name), usage=mend))
    return found[0]


def _unknown(step: Check, choices: list[Thing]) -> Refusal:
    """A player may well have typed the name that the table shows, or a word of it."""
    for thing in choices:
        if step.name in (name := fold(str(thing.name)), *name.split("_")):
            usage = as_typed(Check(thing.id, step.sort))
            return Refusal(_("A script calls {name} by its id: {usage}", name=quote(str(thing.name)), usage=usage))
    return unknown(step.name, (each.id for each in choices))


def place_of(table: Table, group: Group, step: Check) -> Point | None:
    """A group is looked for where its undisturbed script would have it now, even in a forecast that leaves it out."""
    if step.sort in (None, Sort.GROUP) and (expected := dict(group.expects).get(step.name)):
        return expected[min(table.clock.round, len(expected)) - 1]
    return thing.at if (thing := thing_of(table, step)) and thing.sort is not Sort.GROUP else None


def _near_face(leader: Figure, thing: Thing, at: Point) -> Point:
    return at.ahead(at.bearing(leader.at), 0.01) if thing.sort is Sort.DOOR else at


def sees_the_place(table: Table, leader: Figure, thing: Thing, at: Point) -> bool:
    """As he would see a prone figure there."""
    return sight.sees(table, leader, sight.SightTarget(Seen.CORPSE, "", _near_face(leader, thing, at), prone=True))


def look(table: Table, group: Group, leader: Figure, step: Check, at: Point) -> None:
    """What is amiss counts as a noise of two points from there, once for each group and thing."""
    thing = thing_of(table, step)
    if thing is None or thing.key in group.found_amiss or not _is_amiss(table, thing):
        return
    if sees_the_place(table, leader, thing, at):
        group.found_amiss |= {thing.key}
        far = leader.at.distance(at)
        table.emit(FoundAmiss(group.id, leader.id, thing.sort, thing.id, thing.name))
        table.emit(
            NoiseHeard(group.id, leader.id, Noise(Sound.AMISS, _near_face(leader, thing, at), far), far, far, ())
        )


def _is_amiss(table: Table, thing: Thing) -> bool:
    """Only by the commandos' doing, so that the sentries can never raise their own alarm."""
    site = table.site
    match thing.sort:
        case Sort.ITEM:
            return not any(item == thing.id and at.within(_STILL_THERE, thing.at) for item, at in site.items)
        case Sort.CAPTIVE:
            captive = table.figures.get(thing.id)
            return captive is not None and (captive.captive is None or not captive.at.within(_STILL_THERE, thing.at))
        case Sort.DOOR:
            return thing.number in site.forced or any(breach.piece == thing.number for breach in site.breaches)
        case Sort.LIGHT:
            return not any(light.fixed and light.at == thing.at for light in site.lights)
        case Sort.GROUP:
            men = [table.figures[name] for name in table.groups[thing.id].members]
            return all(man.is_corpse for man in men) and not all(man.mishap for man in men)
