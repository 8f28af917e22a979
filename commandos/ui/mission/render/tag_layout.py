"""Where the tags go: each as near to its figure as it can be without covering a figure, a caption or another tag."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect

Pixel = tuple[int, int]

_RINGS, _WAYS = 7, 16
_A_CROSSING = 2.5  # rings: a thread would rather be that much longer than pass over something


class Wish(NamedTuple):
    base: Rect
    size: Pixel  # of the tag
    above: bool  # rather than below
    may_stray: bool = True
    can_wait: bool = False  # until the others have their places


class Pinned(NamedTuple):
    box: Rect
    thread: tuple[Pixel, Pixel] | None  # from the tag to his base, if it could be taken for another's


def lay_out(wishes: Sequence[Wish], captions: Sequence[Rect], port: Rect, step: int) -> list[Pinned | None]:
    """None where there is no room. The most hemmed in choose first, since they have the fewest ways out."""
    bases = [wish.base for wish in wishes]
    taken, threads = [*bases, *captions], list[Rect]()
    company = [len(base.inflate(2 * step, 2 * step).collidelistall(bases)) for base in bases]
    found: list[Pinned | None] = [None] * len(wishes)
    for n in sorted(range(len(wishes)), key=lambda n: (wishes[n].can_wait, -company[n])):
        if box := _best(wishes[n], taken, threads, port, step):
            is_plain = company[n] == 1 and box.inflate(step, step).collidelistall(bases) == [n]
            found[n] = Pinned(box, thread := None if is_plain else _thread(box, bases[n]))
            taken.append(box.inflate(4, 4))
            threads += _along(*thread, step // 2) if thread else ()
    return found


def _best(wish: Wish, taken: list[Rect], threads: list[Rect], port: Rect, step: int) -> Rect | None:
    base, best, least = wish.base, None, math.inf
    (x, y), near = base.center, None
    for cost, offset in _offsets(wish.size, base.width // 2 + 1, wish.above, step, _RINGS if wish.may_stray else 1):
        if cost >= least:
            break
        box = offset.move(x, y)
        if box.collidelist(taken) >= 0 or not port.contains(box):
            continue
        cost += _A_CROSSING * (box.collidelist(threads) >= 0)
        if cost >= 1:
            near = near or base.inflate(2 * _RINGS * step, 2 * _RINGS * step).collideobjectsall(taken)
            start, end = _thread(box, base)
            cost += _A_CROSSING * sum(
                bool(each.inflate(-6, -6).clipline(start, end)) for each in near if each is not base
            )
        if cost < least:
            best, least = box, cost
    return best


@lru_cache(maxsize=256)
def _offsets(size: Pixel, half: int, above: bool, step: int, rings: int) -> list[tuple[float, Rect]]:
    """A tag's places round a base that is at the origin, each with its cost, from the best."""
    found = []
    for ring in range(rings):
        for way in range(_WAYS):
            east, south = math.sin(way * math.tau / _WAYS), math.cos(way * math.tau / _WAYS) * (-1 if above else 1)
            edge, out = max(abs(east), abs(south)), half + ring * step
            middle = east / edge * (out + size[0] / 2 + 1), south / edge * (out + size[1] / 2 + 1)
            askew = 0.5 * bool(way % 4) + 0.3 * (way % 4 == 2) + 0.01 * min(way, _WAYS - way) + 0.1 * bool(way % 8)
            found.append((ring + askew, Rect((0, 0), size).move_to(center=middle)))
    return sorted(found, key=lambda each: each[0])


def _thread(box: Rect, base: Rect) -> tuple[Pixel, Pixel]:
    """The shortest, ending just inside his base."""
    x, y = base.center
    start = max(box.left + 2, min(x, box.right - 3)), max(box.top, min(y, box.bottom - 1))
    part = 0.36 * base.width / max(1.0, math.dist(start, (x, y)))
    return start, (round(x + (start[0] - x) * part), round(y + (start[1] - y) * part))


def _along(start: Pixel, end: Pixel, apart: int) -> Iterator[Rect]:
    count = int(math.dist(start, end) // max(1, apart))
    for n in range(1, count):
        yield Rect(start[0] + (end[0] - start[0]) * n / count, start[1] + (end[1] - start[1]) * n / count, 1, 1)
