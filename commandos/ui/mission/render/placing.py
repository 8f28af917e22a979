"""Where each miniature is drawn, and how large.

From afar they are larger than their real bases, so a crowd would be a heap. Neighbours therefore step apart, and are
drawn smaller. A miniature's middle never leaves his real base.
"""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from commandos.games.mission.combat.armoury import Size
from commandos.games.mission.state import Figure
from commandos.geometry.plane import Point
from commandos.ui.toolkit.camera import Camera
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.pen import enlargement

_LARGER_BY, _EASY_TO_READ = 5, 17
_A_MANS_BASE = Size.HUMAN.radius
_FARTHEST = 0.9  # of his real radius
_SMALLEST = 0.4  # of the usual enlargement
_ELBOW_ROOM, _CROWDED = 1.08, 1.3  # of two radii
_PASSES = 6


class Place(NamedTuple):
    """In pixels, from the table's corner."""

    x: float
    y: float
    radius: float
    is_crowded: bool = False

    def on_screen(self, camera: Camera) -> tuple[float, float]:
        return camera.pixel((self.x / camera.zoom, self.y / camera.zoom))


def places(figures: Iterable[Figure], camera: Camera, layout: Layout) -> dict[str, Place]:
    """Of those on the table. A body is in nobody's way."""
    bases = tuple((f.id, f.at.x, f.at.y, f.radius, f.is_corpse) for f in figures if f.on_the_table)
    return _places(bases, camera.table, camera.zoom, enlargement(camera, layout), layout.scale)


@lru_cache(maxsize=4)
def _places(
    bases: tuple[tuple[str, float, float, float, bool], ...], table: Point, zoom: float, more: float, scale: float
) -> dict[str, Place]:
    # From afar he is drawn larger still, as far as his neighbours leave room.
    growth = max(0.0, min(_LARGER_BY * scale, _EASY_TO_READ * scale - _A_MANS_BASE * zoom - more, zoom / 4))
    found = {name: Place(x * zoom, y * zoom, r * zoom + more) for name, x, y, r, is_corpse in bases if is_corpse}
    living = sorted((each for each in bases if not each[4]), key=lambda each: each[1])
    homes = [complex(x, y) * zoom for _name, x, y, _radius, _is_corpse in living]
    real = [each[3] * zoom for each in living]
    corner = complex(*table.xy) * zoom
    spots = [_near(_inside(home, r + more + growth, corner), home, r) for home, r in zip(homes, real, strict=True)]
    pairs = list(_neighbours(homes, real, more + growth))
    for _pass in range(_PASSES):
        pushes: dict[int, complex] = {}
        for one, other in pairs:
            apart = spots[other] - spots[one] or 1e-3
            if (lack := _ELBOW_ROOM * (real[one] + real[other] + 2 * more) - abs(apart)) > 0.1:
                push = apart / abs(apart) * lack / 2
                pushes[one], pushes[other] = pushes.get(one, 0) - push, pushes.get(other, 0) + push
        if not pushes:
            break
        for n, push in pushes.items():
            spots[n] = _near(spots[n] + push, homes[n], real[n])
    edges = (min(spot.real, spot.imag, (corner - spot).real, (corner - spot).imag) for spot in spots)
    spare = [max(_SMALLEST * more, min(more + growth, edge - r)) for edge, r in zip(edges, real, strict=True)]
    crowded = set[int]()
    for one, other in pairs:
        gap = abs(spots[other] - spots[one])
        room = max(_SMALLEST * more, (gap / _ELBOW_ROOM - real[one] - real[other]) / 2)
        spare[one], spare[other] = min(spare[one], room), min(spare[other], room)
        if gap < _CROWDED * (real[one] + real[other] + 2 * min(room, more + growth)):
            crowded |= {one, other}
    for n, (base, spot) in enumerate(zip(living, spots, strict=True)):
        found[base[0]] = Place(spot.real, spot.imag, real[n] + spare[n], n in crowded)
    return found


def _inside(spot: complex, radius: float, corner: complex) -> complex:
    """So that he does not hang over the table's edge."""
    return complex(max(radius, min(spot.real, corner.real - radius)), max(radius, min(spot.imag, corner.imag - radius)))


def _near(spot: complex, home: complex, radius: float) -> complex:
    away = abs(spot - home)
    return spot if away <= _FARTHEST * radius else home + (spot - home) * _FARTHEST * radius / away


def _neighbours(homes: list[complex], radii: list[float], more: float) -> Iterator[tuple[int, int]]:
    """The pairs who may be in each other's way. `homes` runs from west to east."""
    widest = max(radii, default=math.inf)
    for one, home in enumerate(homes):
        own = radii[one] + 2 * more
        farthest = home.real + 2 * (own + widest)
        for other in range(one + 1, len(homes)):
            if homes[other].real > farthest:
                break
            if abs(homes[other] - home) < 2 * (own + radii[other]):
                yield one, other
