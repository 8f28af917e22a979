"""A mission as its file states it. It never changes during a game."""

from enum import StrEnum
from functools import cached_property
from typing import NewType

import shapely
from attrs import asdict, evolve, frozen, resolve_types
from shapely.geometry.base import BaseGeometry

from commandos.engine.i18n import Gender, Text
from commandos.games.mission.combat.armoury import (
    HAND_WEAPON,
    Armour,
    Armoury,
    Profile,
    Trait,
    Weapon,
    standard_armoury,
)
from commandos.games.mission.combat.fighter import Fighter
from commandos.games.mission.gear import Gear, catalogue
from commandos.games.mission.sentries.script import Script
from commandos.geometry.compass import NORTH, Bearing
from commandos.geometry.map_shapes import MapShapes, build_map_shapes, covers
from commandos.geometry.plane import EPSILON, GROUND, Point
from commandos.geometry.terrain_pieces import Landscape, Piece, area
from commandos.storage.pictures import Picture
from commandos.storage.toml_lines import FORMAT
from commandos.storage.toml_read import NO_ID, Id, key, within

StatChanges = NewType("StatChanges", tuple[tuple[str, int], ...])
Prices = NewType("Prices", tuple[tuple[Gear, int], ...])
NO_CHANGES, USUAL_PRICES, ON_THE_GROUND = StatChanges(()), Prices(()), Id(GROUND)
Strip = tuple[Point, ...]  # its two ends


class Side(StrEnum):
    PROTAGONIST = "protagonist"
    ANTAGONIST = "antagonist"

    @property
    def other(self) -> "Side":
        return Side.ANTAGONIST if self is Side.PROTAGONIST else Side.PROTAGONIST


@frozen
class Options:
    free_order: bool = False
    lethal_sneak: bool = False
    rout_tests: bool = False
    fog: bool = False
    captain: bool = False
    lob: bool = False


@frozen(kw_only=True)
class Placed:
    at: Point
    on: Id = ON_THE_GROUND

    @property
    def place(self) -> Point:
        return self.at._replace(on=self.on)


@frozen(kw_only=True, slots=False)
class Equipped:
    """A fighter, by the ids of his profile and his kit."""

    id: Id
    profile: Id
    name: Text = Text()
    gender: Gender = Gender.MASCULINE
    stats: StatChanges = NO_CHANGES
    weapons: tuple[Id, ...] = ()
    armour: tuple[Id, ...] = ()
    traits: tuple[Trait, ...] = ()  # besides his profile's
    picture: Picture = Picture()  # drawn in place of his body

    def fighter(self, armoury: Armoury) -> Fighter:
        profile = armoury.profiles[self.profile]
        if self.traits:
            profile = evolve(profile, traits=(*profile.traits, *self.traits))
        weapons = tuple(armoury.weapons[weapon] for weapon in self.weapons)
        if all(weapon.range for weapon in weapons):
            weapons = (armoury.weapons[HAND_WEAPON], *weapons)
        armour = tuple(armoury.armour[piece] for piece in self.armour)
        return Fighter(profile, evolve(profile.stats, **dict(self.stats)), weapons, armour)


@frozen(kw_only=True)
class FigureSpec(Equipped, Placed):
    """A figure, as it is deployed."""

    facing: Bearing = NORTH
    gear: tuple[Gear, ...] = ()
    leader: bool = False
    prone: bool = False
    disguised: bool = False


@frozen(kw_only=True)
class Ally(Equipped):
    """One who may be hired as a bodyguard."""

    options: tuple[Id, ...] = ()  # the weapons and armour that he may be given, at their price


@frozen(kw_only=True)
class LightSpec(Placed):
    """A fixed light."""

    id: Id = NO_ID
    dousable: bool = False


@frozen(kw_only=True)
class Duty:
    """Once in any so many rounds, some sentry must see a place, or else one man must be in a zone."""

    every: int = within(1, 100)
    at: Point | None = None
    on: Id = ON_THE_GROUND
    figure: Id = NO_ID
    zone: Id = NO_ID
    name: Text = Text()

    @property
    def place(self) -> Point | None:
        return self.at and self.at._replace(on=self.on)


@frozen(kw_only=True)
class Corpse(FigureSpec):
    side: Side = Side.ANTAGONIST


class Level(StrEnum):
    """Of the commandos' bot. It also sets how many rewinds a player has against either bot."""

    RECRUIT = "recruit"
    VETERAN = "veteran"
    GHOST = "ghost"


class Captivity(StrEnum):
    BOUND = "bound"  # never moves
    DRUGGED = "drugged"  # dragged like a corpse
    HELD = "held"  # freed by contact, and then a commando


@frozen(kw_only=True)
class Captive(FigureSpec):
    kind: Captivity = Captivity.HELD


@frozen
class GroupSpec:
    """A group of sentries, as it is deployed."""

    id: Id
    sentries: tuple[FigureSpec, ...] = key("sentry")
    name: Text = Text()
    alarm: int = within(0, 4, default=0)
    patrol: Script = Script()


@frozen(kw_only=True)
class Item(Placed):
    """Something to steal."""

    id: Id
    name: Text = Text()


@frozen(kw_only=True)
class Mooring:
    """A boat, as it is deployed."""

    id: Id
    kind: Id
    at: Point
    name: Text = Text()
    facing: Bearing = NORTH
    moored: bool = True


@frozen
class StockDefence:
    password: bool = False
    traps: tuple[Point, ...] = ()
    noisy_material: tuple[Strip, ...] = ()
    briefing: Text = Text()  # the sentries' own


@frozen
class Allowance:
    protagonist: int = within(0, 10_000, default=0)
    antagonist: int = within(0, 10_000, default=0)


@frozen
class Limits:
    clear_entry: bool = True
    group_size: int = within(1, 500, default=5)
    spacing: float = within(0, 100, default=4.0)
    dogs: int = within(0, 100, default=2)
    lights: int = within(0, 500, default=3)
    shop: bool = True
    # These are judged with the duties, and are off unless a mission names them.
    near_objective: int | None = within(0, 500, default=None)
    walking_groups: int = within(0, 500, default=0)
    entry_rounds: int = within(0, 100, default=0)
    unwatched: tuple[int, ...] = ()  # so many rounds running, in any so many
    keep_off: float = within(
        0, 100, default=0.0
    )  # a sentry this near an entry, an exit or an objective is as if he watched it
    banned: tuple[Gear, ...] = ()  # what the sentries may not have

    def as_written(self) -> "Limits":
        return evolve(
            self, near_objective=None, walking_groups=0, entry_rounds=0, unwatched=(), keep_off=0.0, banned=()
        )


class ZoneKind(StrEnum):
    AREA = "area"
    ENTRY = "entry"
    EXIT = "exit"
    GARRISON = "garrison"


@frozen
class Zone:
    id: Id
    points: tuple[Point, ...]
    kind: ZoneKind = ZoneKind.AREA
    name: Text = Text()
    ring: tuple[float, ...] = ()  # the least and the greatest distance from its one point
    figures: tuple[Id, ...] = ()  # the sentries of a garrison zone; none is all the others

    @property
    def shape(self) -> BaseGeometry:
        if not self.ring:
            return area(self.points)
        inner, outer = (shapely.Point(self.points[0].xy).buffer(radius, quad_segs=32) for radius in self.ring)
        return outer.difference(inner)

    def holds(self, point: Point) -> bool:
        if self.ring:
            return self.ring[0] - EPSILON <= self.points[0].distance(point) <= self.ring[1] + EPSILON
        return covers(self.shape, point)


class Goal(StrEnum):
    ASSASSINATE = "assassinate"
    DEMOLISH = "demolish"
    KILL_ALL = "kill_all"
    LEAVE = "leave"
    REACH = "reach"
    RESCUE = "rescue"
    STEAL = "steal"
    ALARM = "alarm"
    KILLS = "kills"
    LOSSES = "losses"
    ROUND = "round"
    NEAR = "near"
    ALL = "all"
    ANY = "any"
    NOT = "not"
    CHOICE = "choice"  # the commandos pick one of its parts, in secret


class When(StrEnum):
    """When a condition is judged."""

    END_OF_ROUND = "end_of_round"
    AFTER_MOVES = "after_moves"  # the sentries' own
    AT_ONCE = "at_once"


@frozen
class Objective:
    """A condition. The same ones serve as objectives and as defeats."""

    kind: Goal
    target: Id = NO_ID
    zone: Id = NO_ID
    count: int = within(0, 1000, default=0)
    distance: float = within(0, 1000, default=0.0)  # 0 is contact
    side: Side = Side.PROTAGONIST
    figures: tuple[Id, ...] = ()
    ready: bool = False  # standing and unengaged
    of: tuple["Objective", ...] = ()
    name: Text = Text()
    when: When = When.END_OF_ROUND

    def and_parts(self) -> list["Objective"]:
        return [self, *(each for part in self.of for each in part.and_parts())]


resolve_types(Objective)  # cattrs does not look inside a tuple for a name in quotes


class Cue(StrEnum):
    """What a player does to finish a lesson."""

    WALK = "walk"
    CRAWL = "crawl"
    END = "end"
    PEBBLE = "pebble"
    KILL = "kill"
    DRAG = "drag"
    DROP = "drop"
    HIDE = "hide"
    TAKE = "take"
    LEAVE = "leave"
    # The sentries' lessons
    PLACE = "place"
    WAYPOINT = "waypoint"
    STEP = "step"
    ROUTE = "route"
    DUTIES = "duties"
    READY = "ready"
    ORDER = "order"


@frozen
class Lesson:
    """One step of a guided mission."""

    text: Text
    until: Cue
    figure: Id = NO_ID  # who must do it
    marks: tuple[Point, ...] = ()  # ringed on the table
    side: Side = Side.PROTAGONIST
    dice: tuple[str, ...] = ()  # each a die's name and the face that it shows meanwhile


@frozen(slots=False)
class Scenario:
    name: Text
    size: Point
    format: int = FORMAT
    briefing: Text = Text()
    night: bool = False
    landscape: Landscape = Landscape.MEADOW
    rounds: int = within(1, 1000, default=0)  # 0 is no limit
    rules: Options = Options()
    defence: StockDefence = StockDefence()
    allowance: Allowance = Allowance()
    limits: Limits = Limits()
    prices: Prices = USUAL_PRICES
    terrain: tuple[Piece, ...] = ()
    zones: tuple[Zone, ...] = key("zone", default=())
    lights: tuple[LightSpec, ...] = key("light", default=())
    items: tuple[Item, ...] = key("item", default=())
    boats: tuple[Mooring, ...] = key("boat", default=())
    corpses: tuple[Corpse, ...] = key("corpse", default=())
    captives: tuple[Captive, ...] = key("captive", default=())
    commandos: tuple[FigureSpec, ...] = key("commando", default=())
    groups: tuple[GroupSpec, ...] = key("group", default=())
    allies: tuple[Ally, ...] = key("ally", default=())
    objectives: tuple[Objective, ...] = key("objective", default=())
    defeats: tuple[Objective, ...] = key("defeat", default=())
    duties: tuple[Duty, ...] = key("duty", default=())
    profiles: tuple[Profile, ...] = key("profile", default=())
    weapons: tuple[Weapon, ...] = key("weapon", default=())
    armour: tuple[Armour, ...] = ()
    lessons: tuple[Lesson, ...] = key("lesson", default=())
    picture: Picture = Picture()  # stretched over the table

    def __getstate__(self) -> dict[str, object]:
        """For another process, which works out its own shapes."""
        return asdict(self, recurse=False)

    @cached_property
    def armoury(self) -> Armoury:
        return standard_armoury().plus(self.profiles, self.weapons, self.armour)

    @cached_property
    def ground(self) -> MapShapes:
        """Before any breach."""
        return build_map_shapes(self.size, self.terrain)

    @cached_property
    def bystanders(self) -> frozenset[str]:
        """Those who were dead or captive from the start, and count in nobody's losses."""
        return frozenset(each.id for each in (*self.corpses, *self.captives))

    @property
    def pictures(self) -> list[Picture]:
        """The table's, then those of the figures who have one."""
        sentries = (each for group in self.groups for each in group.sentries)
        fighters = (*self.commandos, *sentries, *self.captives, *self.corpses, *self.allies)
        return [self.picture, *dict.fromkeys(each.picture for each in fighters if each.picture.name)]

    def as_written(self) -> "Scenario":
        """By the text's rules alone: no house option, no duty, and none of the limits that go with duties."""
        lights = tuple(evolve(light, dousable=False) for light in self.lights)
        return evolve(self, rules=Options(), duties=(), limits=self.limits.as_written(), lights=lights, lessons=())

    def price(self, gear: Gear) -> int:
        return dict(self.prices).get(gear, catalogue()[gear].points)

    def zone(self, zone_id: str) -> Zone:
        return next(zone for zone in self.zones if zone.id == zone_id)

    def zones_of(self, kind: ZoneKind) -> list[Zone]:
        return [zone for zone in self.zones if zone.kind is kind]

    def piece(self, piece_id: str) -> int:
        return next(n for n, piece in enumerate(self.terrain) if piece.id == piece_id)

    def item(self, item_id: str) -> Item:
        return next(item for item in self.items if item.id == item_id)

    def goals(self, kind: Goal) -> list[Objective]:
        """The objectives of one kind, however deeply they are combined."""
        return [part for objective in self.objectives for part in objective.and_parts() if part.kind is kind]
