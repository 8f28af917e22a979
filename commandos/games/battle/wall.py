"""A siege's wall, in stretches that fall one by one. The middle one is the gate."""

from collections.abc import Iterator, Sequence
from functools import cache

import shapely
from attrs import frozen

from commandos.engine.i18n import _
from commandos.games.battle.scenario import Feature, Scenario, TerrainKind
from commandos.geometry.plane import Point

RAMPART = 30.0  # from the defender's edge
HALF_THICK = 0.7  # a shot is measured to its face, so that guns reach it from the edge of their zone
_STRETCH = 20.0
_GATE, _STONE = (4, 6), (5, 3)  # the roll that hits, and the hits that bring it down


@frozen
class Stretch:
    number: int  # from 1, in the west
    left: float
    right: float
    is_the_gate: bool

    def __str__(self) -> str:
        return _("Gate") if self.is_the_gate else _("Stretch {number}", number=self.number)

    @property
    def at(self) -> Point:
        return Point((self.left + self.right) / 2, RAMPART)

    @property
    def line(self) -> shapely.LineString:
        return shapely.LineString([(self.left, RAMPART), (self.right, RAMPART)])

    @property
    def to_hit(self) -> int:
        return (_GATE if self.is_the_gate else _STONE)[0]

    @property
    def hits(self) -> int:
        return (_GATE if self.is_the_gate else _STONE)[1]

    def life(self, damage: Sequence[int]) -> int:
        """The hits that would bring it down."""
        return max(0, self.hits - damage.count(self.number))


@cache
def _stretches(width: float) -> tuple[Stretch, ...]:
    count = 2 * int(width / _STRETCH / 2) + 1
    return tuple(Stretch(n + 1, width * n / count, width * (n + 1) / count, n == count // 2) for n in range(count))


def stretches(scenario: Scenario) -> tuple[Stretch, ...]:
    """None, if the wall has no gate and so cannot be battered."""
    return _stretches(scenario.size.x) if scenario.gate else ()


def features(scenario: Scenario, damage: Sequence[int]) -> Iterator[Feature]:
    """A broken gate leaves open ground, and a breach leaves rubble that counts as a low wall."""
    left = 0.0
    for gap in (each for each in stretches(scenario) if not each.life(damage)):
        yield from _piece(TerrainKind.HIGH_WALL, left, gap.left)
        yield from _piece(TerrainKind.LOW_WALL, gap.left, gap.right) if not gap.is_the_gate else ()
        left = gap.right
    yield from _piece(TerrainKind.HIGH_WALL, left, scenario.size.x)


def _piece(kind: TerrainKind, left: float, right: float) -> list[Feature]:
    return [Feature(kind, (Point(left, RAMPART), Point(right, RAMPART)))] * (right > left)
