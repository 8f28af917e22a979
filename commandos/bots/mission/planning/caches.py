"""What the planner keeps of the table in play. Kept for every table of a campaign, it would pass 400 MB."""

from collections.abc import Callable
from functools import lru_cache
from typing import ParamSpec, TypeVar, cast

from commandos.geometry.map_shapes import MapShapes
from commandos.geometry.terrain_pieces import Piece

P = ParamSpec("P")
T = TypeVar("T")


class _Notebook:
    def __init__(self) -> None:
        self._erasers: list[Callable[[], None]] = []
        self._pieces: tuple[Piece, ...] = ()

    def keeps(self, most: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
        """An `lru_cache` that lasts as long as the table."""

        def keep(work: Callable[P, T]) -> Callable[P, T]:
            kept = lru_cache(most)(work)
            self._erasers.append(kept.cache_clear)
            return cast(Callable[P, T], kept)

        return keep

    def turn_to(self, ground: MapShapes) -> None:
        """A breach does not make another table."""
        if ground.pieces != self._pieces:
            self._pieces = ground.pieces
            for erase in self._erasers:
                erase()


notebook = _Notebook()
