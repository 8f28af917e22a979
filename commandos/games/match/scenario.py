"""A match's terms: its aim, its table and its two armies."""

from enum import StrEnum, auto

from attrs import frozen

from commandos.engine import kinds
from commandos.engine.i18n import Text
from commandos.games.match.armies import Army
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import Landscape
from commandos.storage.toml_lines import FORMAT
from commandos.storage.toml_read import within

KIND = kinds.MATCH
MOST_TURNS = 30


class Side(StrEnum):
    GOOD = auto()
    EVIL = auto()
    WILD = auto()

    @property
    def other(self) -> "Side":
        return Side.EVIL if self is Side.GOOD else Side.GOOD


PLAYERS = (Side.GOOD, Side.EVIL)


class Aim(StrEnum):
    """In the order of a tournament's rounds."""

    WARGS = auto()
    GENERAL = auto()
    HOBBITS = auto()
    PITCHED = auto()


class Secondaries(StrEnum):
    REPLACE = auto()
    ADD = auto()


class TerrainKind(StrEnum):
    WOOD = auto()
    ROUGH = auto()
    LOW_WALL = auto()
    BUILDING = auto()
    CLIFF = auto()
    WATER = auto()
    ROAD = auto()

    @property
    def is_area(self) -> bool:
        return self not in (TerrainKind.LOW_WALL, TerrainKind.ROAD)


@frozen(cache_hash=True)
class Feature:
    kind: TerrainKind
    points: tuple[Point, ...]


@frozen
class Options:
    clock: int = within(0, 600, default=0)  # minutes; 0 is no clock
    scenario_4_secondaries: Secondaries = Secondaries.REPLACE
    second_general_yields: bool = False  # the first stays on the centre line


@frozen(kw_only=True)
class Terms:
    name: Text
    aim: Aim
    kind: str = KIND
    format: int = FORMAT
    briefing: Text = Text()
    size: Point = Point(120, 120)
    landscape: Landscape = Landscape.MEADOW
    turns: int = within(1, MOST_TURNS, default=12)
    points: int = within(1, 10_000, default=500)
    rules: Options = Options()
    terrain: tuple[Feature, ...] = ()


@frozen(kw_only=True)
class Scenario(Terms):
    good: Army
    evil: Army

    def army(self, side: Side) -> Army:
        return self.good if side is Side.GOOD else self.evil

    @property
    def centre(self) -> Point:
        return Point(self.size.x / 2, self.size.y / 2)

    @property
    def last_turn(self) -> int:
        """The turns stand in for the clock, and so give way to it."""
        return MOST_TURNS if self.rules.clock else self.turns
