"""A mission as its file states it. It never changes during a game."""

from enum import StrEnum
from typing import NewType

import shapely
from attrs import evolve, frozen

from commandos.core.decoding import NO_ID, Id, key, within
from commandos.core.language import Text
from commandos.geometry.pieces import Piece, area
from commandos.geometry.plane import Point
from commandos.mission.gear import Gear
from commandos.mission.script import Script
from commandos.skirmish.armoury import HAND_WEAPON, Armoury, standard_armoury
from commandos.skirmish.fighter import Fighter

FORMAT = 1

Bearing = NewType("Bearing", float)
StatChanges = NewType("StatChanges", tuple[tuple[str, int], ...])
NO_CHANGES = StatChanges(())


class Side(StrEnum):
    PROTAGONIST = "protagonist"
    ANTAGONIST = "antagonist"


@frozen
class Options:
    free_order: bool = False
    lethal_sneak: bool = False


@frozen
class Recruit:
    """A figure, as it is deployed."""

    id: Id
    profile: Id
    at: Point
    name: Text = Text()
    facing: Bearing = Bearing(0.0)
    stats: StatChanges = NO_CHANGES
    weapons: tuple[Id, ...] = ()
    armour: tuple[Id, ...] = ()
    gear: tuple[Gear, ...] = ()
    leader: bool = False
    prone: bool = False

    def fighter(self, armoury: Armoury) -> Fighter:
        profile = armoury.profiles[self.profile]
        weapons = tuple(armoury.weapons[weapon] for weapon in self.weapons)
        if all(weapon.range for weapon in weapons):
            weapons = (armoury.weapons[HAND_WEAPON], *weapons)
        armour = tuple(armoury.armour[piece] for piece in self.armour)
        return Fighter(profile, evolve(profile.stats, **dict(self.stats)), weapons, armour)


@frozen
class Corpse(Recruit):
    side: Side = Side.ANTAGONIST


@frozen
class Posting:
    """A group of sentries, as it is deployed."""

    id: Id
    sentries: tuple[Recruit, ...] = key("sentry")
    name: Text = Text()
    alarm: int = within(0, 4, default=0)
    patrol: Script = Script()


class ZoneKind(StrEnum):
    AREA = "area"
    ENTRY = "entry"
    EXIT = "exit"


@frozen
class Zone:
    id: Id
    points: tuple[Point, ...]
    kind: ZoneKind = ZoneKind.AREA
    name: Text = Text()

    def holds(self, point: Point) -> bool:
        return bool(shapely.intersects_xy(area(self.points), *point.xy))


class Goal(StrEnum):
    ASSASSINATE = "assassinate"
    DEMOLISH = "demolish"
    KILL_ALL = "kill_all"
    LEAVE = "leave"
    REACH = "reach"


@frozen
class Objective:
    kind: Goal
    target: Id = NO_ID
    zone: Id = NO_ID
    count: int = within(0, 1000, default=0)
    name: Text = Text()


@frozen
class Scenario:
    name: Text
    size: Point
    format: int = FORMAT
    briefing: Text = Text()
    night: bool = False
    rounds: int = within(1, 1000, default=0)  # 0 is no limit
    rules: Options = Options()
    terrain: tuple[Piece, ...] = ()
    zones: tuple[Zone, ...] = key("zone", default=())
    corpses: tuple[Corpse, ...] = key("corpse", default=())
    commandos: tuple[Recruit, ...] = key("commando", default=())
    groups: tuple[Posting, ...] = key("group", default=())
    objectives: tuple[Objective, ...] = key("objective", default=())

    @property
    def armoury(self) -> Armoury:
        return standard_armoury()

    def zone(self, zone_id: str) -> Zone:
        return next(zone for zone in self.zones if zone.id == zone_id)

    def piece(self, piece_id: str) -> int:
        return next(n for n, piece in enumerate(self.terrain) if piece.id == piece_id)
