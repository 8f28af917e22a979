"""Times extremitypathfinder on a room and trips from standard input. It runs in an environment of its own."""

import json
import sys
import time

from extremitypathfinder import PolygonEnvironment

asked, room = json.load(sys.stdin), PolygonEnvironment()
room.store(asked["outline"], asked["holes"])
began = time.process_time()
lengths = [room.find_shortest_path(tuple(start), tuple(goal))[1] for start, goal in asked["trips"]]
json.dump({"seconds": time.process_time() - began, "lengths": lengths}, sys.stdout)
