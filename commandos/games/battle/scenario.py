"""A battle as its file states it."""

from enum import StrEnum, auto

from attrs import frozen

from commandos.engine import kinds
from commandos.engine.i18n import Text
from commandos.games.battle.armies import Army, profiles_of
from commandos.games.battle.profiles import Profile
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import Landscape
from commandos.storage.toml_lines import FORMAT
from commandos.storage.toml_read import key, within

KIND = kinds.BATTLE
USUAL_TABLE = Point(180, 120)


class Side(StrEnum):
    ATTACKER = auto()
    DEFENDER = auto()
    NEUTRAL = auto()

    @property
    def other(self) -> "Side":
        return Side.DEFENDER if self is Side.ATTACKER else Side.ATTACKER

    @property
    def facing(self) -> float:
        """The attacker comes from the south."""
        return 0.0 if self is Side.ATTACKER else 180.0


PLAYERS = (Side.ATTACKER, Side.DEFENDER)


class Deployment(StrEnum):
    LINES = auto()
    MEETING = auto()
    FLANK = auto()
    BREAKTHROUGH = auto()
    AMBUSH = auto()
    SIEGE = auto()


class Victory(StrEnum):
    POINTS = auto()
    CAPTURE = auto()
    BREAKTHROUGH = auto()
    SIEGE = auto()


class Hazard(StrEnum):
    TOWER = auto()
    DRAGON = auto()
    HEAT = auto()
    STORM = auto()


class TerrainKind(StrEnum):
    HILL = auto()
    WOOD = auto()
    VILLAGE = auto()
    FORD = auto()
    WATER = auto()
    CLIFF = auto()
    LOW_WALL = auto()
    HIGH_WALL = auto()
    ROAD = auto()

    @property
    def is_area(self) -> bool:
        return self not in (TerrainKind.LOW_WALL, TerrainKind.HIGH_WALL, TerrainKind.ROAD)


@frozen(cache_hash=True)
class Feature:
    kind: TerrainKind
    points: tuple[Point, ...]


@frozen
class Options:
    max_combat_rounds: int = within(0, 100, default=0)  # 0 is no limit
    max_orders_per_unit: int = within(0, 100, default=0)
    wide_stands: bool = True
    full_retreat: bool = True
    under_20: bool = True


@frozen
class Scenario:
    name: Text
    attacker: Army
    defender: Army
    kind: str = KIND
    format: int = FORMAT
    briefing: Text = Text()
    size: Point = USUAL_TABLE
    landscape: Landscape = Landscape.MEADOW
    deployment: Deployment = Deployment.LINES
    victory: Victory = Victory.POINTS
    hazards: tuple[Hazard, ...] = ()
    turns: int = within(1, 30, default=0)  # 0 is by a D6
    overtime: bool = False
    draw_under: int = within(0, 100, default=0)  # per cent of the larger army
    first: Side | None = None
    rules: Options = Options()
    terrain: tuple[Feature, ...] = ()
    profiles: tuple[Profile, ...] = key("profile", default=())
    gate: bool = False  # a siege's wall has one, and can be battered

    def army(self, side: Side) -> Army:
        return self.attacker if side is Side.ATTACKER else self.defender

    def troops(self, side: Side) -> dict[str, Profile]:
        """What that side may field."""
        return profiles_of(self.army(side).race, self.profiles)

    @property
    def centre(self) -> Point:
        return Point(self.size.x / 2, self.size.y / 2)

    @property
    def is_a_siege(self) -> bool:
        return self.deployment is Deployment.SIEGE or self.victory is Victory.SIEGE
