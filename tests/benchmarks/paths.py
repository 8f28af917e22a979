"""Ways round 200 wall segments, against extremitypathfinder. Exits with 1 if the target is missed."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path

import shapely

from commandos.geometry.paths import Floor
from commandos.geometry.plane import Point, length
from tests.benchmarks.plain import random_table

SIDE, RADIUS, TRIPS, TARGET = 48, 0.39, 200, 20
YARDSTICK = "extremitypathfinder==2.7.2"  # it needs an older numpy than ours


def their_answer(room, trips):
    asked = {
        "outline": room.exterior.coords[:-1],
        "holes": [hole.coords[:-1] for hole in room.interiors],
        "trips": [[end.xy for end in trip] for trip in trips],
    }
    home = Path(tempfile.gettempdir(), "commandos-yardstick")
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        venv.create(home, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "-q", YARDSTICK], check=True, capture_output=True)
    script = Path(__file__).with_name("yardstick.py")
    return json.loads(subprocess.check_output([python, "-I", script], input=json.dumps(asked).encode()))


def main():
    """It is given square corners, which are far fewer than our round ones. Neither side's preparation is timed."""
    table, walls, chance = shapely.box(0, 0, SIDE, SIDE), shapely.union_all(random_table(3)[1]), random.Random(1)
    free = table.difference(walls.buffer(RADIUS, cap_style="square", join_style="mitre", mitre_limit=2))
    room = shapely.orient_polygons(max(shapely.get_parts(free), key=shapely.area))
    spots = [Point(chance.uniform(0, SIDE), chance.uniform(0, SIDE)) for _spot in range(20 * TRIPS)]
    spots = [spot for spot in spots if shapely.contains_xy(room, *spot.xy)]
    trips, floor = list(zip(spots[::2], spots[1::2], strict=False)), Floor(table, random_table(3)[1], RADIUS)
    for trip in trips[TRIPS:]:
        floor.way(*trip)
    began = time.process_time()
    ours = sum(length(floor.way(*trip)) for trip in trips[:TRIPS])
    seconds, theirs = time.process_time() - began, their_answer(room, trips[:TRIPS])
    ratio = theirs["seconds"] / seconds
    print(f"A way among 200 wall segments, mean of {TRIPS}")
    print(f"  extremitypathfinder  {theirs['seconds'] / TRIPS * 1000:6.2f} ms")
    print(f"  ours                 {seconds / TRIPS * 1000:6.2f} ms  {ratio:.1f} times as fast (target: {TARGET})")
    print(f"  our ways are {ours / sum(theirs['lengths']):.1%} of the length of its own")
    return ratio >= TARGET


if __name__ == "__main__":
    sys.exit(not main())
