"""Cones against plain shapely: `python -m tests.benchmarks.cones`. Exits with 1 if a target is missed."""

import sys
import time
import timeit

import shapely

from commandos.geometry.walls import Walls
from tests.benchmarks.plain import plain_cones, random_table

TABLES = 10


def timed(work, number):
    return timeit.timeit(work, timer=time.process_time, number=number) / number


def measure(seed):
    cones, lines = random_table(seed)
    walls, tree = Walls(lines), shapely.STRtree(lines)
    pairs = zip(walls.clip(cones), plain_cones(cones, lines, tree), strict=True)
    gap = max(abs(ours.area - plain.area) / plain.area for ours, plain in pairs)
    return timed(lambda: walls.clip(cones), 100), timed(lambda: plain_cones(cones, lines, tree), 10), gap


def main():
    fast, plain, gaps = zip(*map(measure, range(TABLES)), strict=True)
    ratio = sum(plain) / sum(fast)
    print(f"24 cones among 200 wall segments, mean of {TABLES} tables")
    print(f"  plain shapely with an STRtree  {sum(plain) / TABLES * 1000:6.2f} ms")
    print(
        f"  batched sweep                  {sum(fast) / TABLES * 1000:6.2f} ms  {ratio:.1f} times as fast (target: 15)"
    )
    print(f"  largest difference in area     {max(gaps):.3%} (target: 0.1%)")
    return ratio >= 15 and max(gaps) <= 0.001


if __name__ == "__main__":
    sys.exit(not main())
