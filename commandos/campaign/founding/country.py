"""A generated map for kingdoms: ranges and their foothills, a river that rises in them, and forests.

It is made before the starts, and knows nothing of them.
"""

import math
import random
from functools import lru_cache

from commandos.campaign.founding import starts
from commandos.campaign.founding.fairness import steps_from
from commandos.campaign.hexes import Cell, HexMap, Land, cell_at, centre

SIZES = {2: (9, 7), 3: (10, 8), 4: (12, 8), 5: (13, 9), 6: (14, 10), 7: (15, 11), 8: (16, 11)}  # columns and rows
_CELLS_A_RANGE, _CELLS_A_FOREST, _CELLS_A_STREAM = 42, 32, 100
_MOST_ROOM = 25  # open cells a realm, so that the realms meet
_RISES = 0.25  # the share of the cells that a river goes round
_TRIAL = 12  # steps a realm in which fair starts must be found, so that the land leaves many ways to draw them


@lru_cache(maxsize=8)
def country(realms: int, seed: int) -> HexMap:
    chance = random.Random(f"country {realms} {seed}")
    while True:
        land = _Country(*SIZES[realms], chance).made()
        if (
            land
            and len(steps_from(land, land.open_cells[:1])) == len(land.open_cells) <= _MOST_ROOM * realms
            and starts.of_realms(land, realms, chance, _TRIAL * realms)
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
        self._border = [cell for cell in self._lands if len(self._grid.touching(cell)) < 6]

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
        self._fringe(Land.RIVER, Land.WOODS, 0.12)
        return HexMap.of(self._lands)

    def _all(self, kind: Land) -> list[Cell]:
        return [cell for cell, land in self._lands.items() if land is kind]

    def _beside(self, cell: Cell, kind: Land) -> list[Cell]:
        return [each for each in self._grid.touching(cell) if self._lands[each] is kind]

    def _clearing(self) -> Cell:
        """A plain cell, well away from what blocks already, and inland rather than on the border."""
        blocked = [centre(cell) for cell, land in self._lands.items() if land.blocks]

        def room(cell: Cell) -> float:
            return min([2.5 if cell in self._border else 5, *(math.dist(centre(cell), each) for each in blocked)])

        return max(self._chance.choices(self._all(Land.PLAIN), k=6), key=room)

    def _raise_a_range(self) -> None:
        """A crest that zigzags along one bearing, and stops at the border."""
        cell, bearing = self._clearing(), self._chance.uniform(0, math.tau)
        for length in range(self._chance.randint(3, 5)):
            self._lands[cell] = Land.MOUNTAIN
            if length > 1 and cell in self._border:
                return
            (x, y), way = centre(cell), bearing + self._chance.uniform(0.2, 0.9) * (-1) ** length
            ahead = x + math.cos(way), y + math.sin(way)
            cell = min(self._beside(cell, Land.PLAIN) or [cell], key=lambda each: math.dist(centre(each), ahead))

    def _springs(self) -> list[Cell]:
        return [cell for cell in self._all(Land.PLAIN) if self._beside(cell, Land.MOUNTAIN)]

    def _course(self, spring: Cell, fall: dict[Cell, int]) -> list[Cell]:
        """Always downhill, so that it never touches itself."""
        course = [spring]
        while height := fall[course[-1]]:
            course.append(
                self._chance.choice([c for c in self._grid.touching(course[-1]) if fall.get(c) == height - 1])
            )
        return course

    def _fall(self, mouths: list[Cell]) -> dict[Cell, int]:
        """How far upstream each cell is. Water keeps inland, and winds round rises that are drawn by lot."""
        low = {c: land for c, land in self._lands.items() if c not in self._border and self._chance.random() > _RISES}
        return steps_from(HexMap.of(low | dict.fromkeys(mouths, Land.RIVER)), mouths)

    def _run_the_river(self) -> bool:
        fall = self._fall([mouth := self._chance.choice([c for c in self._border if self._lands[c] is Land.PLAIN])])
        far = [c for c in self._springs() if c in fall and math.dist(centre(c), centre(mouth)) >= self._columns / 2]
        self._lands |= dict.fromkeys(self._course(self._chance.choice(far), fall) if far else (), Land.RIVER)
        return bool(far)

    def _run_a_stream(self) -> None:
        """It joins the river, at one cell."""
        fall = self._fall(self._all(Land.RIVER))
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
