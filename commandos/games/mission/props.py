"""What lies on the table besides figures and bombs. It is frozen: a change makes a new one."""

import shapely
from attrs import frozen
from shapely.geometry.base import BaseGeometry

from commandos.engine.i18n import Text
from commandos.games.mission.combat.armoury import Hull
from commandos.games.mission.scenario.schema import Strip
from commandos.geometry.map_shapes import Breach, covers
from commandos.geometry.plane import GROUND, Path, Point
from commandos.geometry.terrain import Link

STRIP_LENGTH, STRIP_WIDTH = 6.0, 1.0


@frozen
class Light:
    at: Point
    fixed: bool = False
    dousable: bool = False  # by a commando, though it is fixed


@frozen
class Rope:
    link: Link
    short_by: float = 0.0  # hooked this far below the top, so that the rest must be climbed


@frozen
class Boat:
    id: str
    name: Text
    hull: Hull
    at: Point
    facing: float
    wounds: int
    moored: bool
    moved_in: int = 0  # the round

    def __str__(self) -> str:
        return str(self.name)

    @property
    def outline(self) -> Path:
        half = ((0.5, 0.0), (0.3, 0.5), (-0.42, 0.5), (-0.5, 0.3))
        corners = (*half, *((ahead, -aside) for ahead, aside in reversed(half[1:])))
        return tuple(
            self.at.ahead(self.facing, a * self.hull.length).ahead(self.facing + 90, b * self.hull.width)
            for a, b in corners
        )

    def holds(self, point: Point) -> bool:
        return point.on == GROUND and covers(shapely.Polygon([corner.xy for corner in self.outline]), point)


@frozen
class Lots:
    """Purchases of D6 tokens. Each one's die is rolled once, and kept if it is sold and bought again."""

    rolled: tuple[int, ...] = ()
    bought: int = 0

    @property
    def tokens(self) -> int:
        return sum(self.rolled[: self.bought])


@frozen
class Props:
    breaches: tuple[Breach, ...] = ()
    opened: frozenset[int] = frozenset()  # doors, and windows that have been forced
    locked: frozenset[int] = frozenset()
    forced: frozenset[int] = frozenset()  # broken or picked by a commando
    ropes: tuple[Rope, ...] = ()
    boats: tuple[Boat, ...] = ()
    lights: tuple[Light, ...] = ()
    items: tuple[tuple[str, Point], ...] = ()
    password: bool = False
    traps: tuple[Point, ...] = ()
    strips: tuple[Strip, ...] = ()
    trap_lots: Lots = Lots()
    strip_lots: Lots = Lots()

    def boat_under(self, point: Point) -> Boat | None:
        return next((boat for boat in self.boats if boat.holds(point)), None)


def strip_shape(strip: Strip) -> BaseGeometry:
    return shapely.LineString([end.xy for end in strip]).buffer(STRIP_WIDTH / 2, cap_style="flat")
