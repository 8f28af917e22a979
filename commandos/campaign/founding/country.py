"""A generated map for kingdoms: ranges and their foothills, a river that rises in them, and forests.

It is made before the starts, and knows nothing of them.
"""

import math
import random
from functools import lru_cache

from commandos.campaign.founding import starts
from commandos.campaign.founding.fairness import steps_from
from commandos.campaign.hexes import Cell, HexMap, Land, cell_at, centre

SIZES = {2: (8, 6), 3: (10, 7), 4: (11, 8), 5: (12, 9), 6: (13, 10), 7: (14, 11), 8: (15, 11)}  # columns and rows
_CELLS_A_RANGE, _CELLS_A_FOREST, _CELLS_A_STREAM = 42, 32, 100
_TRIAL = 150  # steps in which fair starts must be found, so that a real draw, with far more, cannot fail


@lru_cache(maxsize=8)
def country(realms: int, seed: int) -> HexMap:
    chance = random.Random(f"country {realms} {seed}")
    while True:
        land = _Country(*SIZES[realms], chance).made()
        if (
            land
            and len(steps_from(land, land.open_cells[:1])) == len(land.open_cells)
            and starts.of_realms(land, realms, chance, _TRIAL)
        ):
            return land


class _Country:
    def __init__(self, columns: int, rows: int, chance: random.Random) -> None:
        self._chance, self._columns = chance, columns
        middle = (columns - 0.5) / 2, centre(cell_at(0, rows - 1))[1] / 2

        def is_inland(cell: Cell) -> bool:
            """The corners are rounded off, and the border is ragged."""
            across, down = (abs(at / half - 1) for at, half in zip(centre(cell), middle, strict=True))
            return across**4 + down**4 < chance.uniform(1.0, 1.6)

        cells = (cell_at(column, row) for row in range(rows) for column in range(columns))
        self._lands = dict.fromkeys(filter(is_inland, cells), Land.PLAIN)
        self._grid = HexMap.of(self._lands)

    def made(self) -> HexMap | None:
        """None if the river finds no course."""
        size = len(self._lands)
        for _ in range(max(1, round(size / _CELLS_A_RANGE))):
            self._raise_a_range()
        if not self._run_the_river():
            return None
        for _ in range(size // _CELLS_A_STREAM):
            self._run_a_stream()
        self._fringe(Land.MOUNTAIN, Land.HILLS, 0.45)
        for _ in range(max(2, round(size / _CELLS_A_FOREST))):
            self._plant_a_forest()
        self._fringe(Land.FOREST, Land.WOODS, 0.55)
        return HexMap.of(self._lands)

    def _all(self, kind: Land) -> list[Cell]:
        return [cell for cell, land in self._lands.items() if land is kind]

    def _beside(self, cell: Cell, kind: Land) -> list[Cell]:
        return [each for each in self._grid.touching(cell) if self._lands[each] is kind]

    def _clearing(self) -> Cell:
        """A plain cell, well away from what blocks already."""
        blocked = [centre(cell) for cell, land in self._lands.items() if land.blocks]
        some = self._chance.choices(self._all(Land.PLAIN), k=6)
        return max(some, key=lambda cell: min((math.dist(centre(cell), each) for each in blocked), default=0))

    def _raise_a_range(self) -> None:
        cell, bearing = self._clearing(), self._chance.uniform(0, math.tau)
        if len(self._grid.touching(cell)) < 6:  # from the border, it runs inland
            (x, y), (to_x, to_y) = centre(cell), centre(self._chance.choice(list(self._lands)))
            bearing = math.atan2(to_y - y, to_x - x)
        for _ in range(self._chance.randint(3, 5)):
            self._lands[cell] = Land.MOUNTAIN
            bearing += self._chance.uniform(-0.6, 0.6)
            x, y = centre(cell)
            ahead = x + math.cos(bearing), y + math.sin(bearing)
            cell = min([cell, *self._grid.touching(cell)], key=lambda each: math.dist(centre(each), ahead))

    def _springs(self) -> list[Cell]:
        return [c for c in self._all(Land.PLAIN) if self._beside(c, Land.MOUNTAIN) and len(self._grid.touching(c)) == 6]

    def _course(self, spring: Cell, fall: dict[Cell, int]) -> list[Cell]:
        """Always downhill, so that it never touches itself."""
        course = [spring]
        while height := fall[course[-1]]:
            course.append(
                self._chance.choice([c for c in self._grid.touching(course[-1]) if fall.get(c) == height - 1])
            )
        return course

    def _run_the_river(self) -> bool:
        border = [cell for cell in self._all(Land.PLAIN) if len(self._grid.touching(cell)) < 5]
        fall = steps_from(HexMap.of(self._lands), [self._chance.choice(border)])
        if not (springs := [cell for cell in self._springs() if fall.get(cell, 0) >= 0.6 * self._columns]):
            return False
        course = self._course(self._chance.choice(springs), fall)
        self._lands |= dict.fromkeys(course, Land.RIVER)
        return all(len(self._grid.touching(cell)) == 6 for cell in course[:-2])

    def _run_a_stream(self) -> None:
        """It joins the river, at one cell."""
        fall = steps_from(HexMap.of(self._lands), self._all(Land.RIVER))
        courses = (self._course(cell, fall)[:-1] for cell in self._springs() if 3 <= fall.get(cell, 0) <= 6)
        if clean := [course for course in courses if len(self._beside(course[-1], Land.RIVER)) == 1]:
            self._lands |= dict.fromkeys(self._chance.choice(clean), Land.RIVER)

    def _plant_a_forest(self) -> None:
        trees = [self._clearing()]
        for _ in range(self._chance.randint(2, 3)):
            self._lands[trees[-1]] = Land.FOREST
            if edge := [each for cell in trees for each in self._beside(cell, Land.PLAIN)]:
                trees.append(self._chance.choice(edge))

    def _fringe(self, core: Land, edge: Land, share: float) -> None:
        for cell in self._all(Land.PLAIN):
            if self._beside(cell, core) and self._chance.random() < share:
                self._lands[cell] = edge
