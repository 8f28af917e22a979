"""A night frame at 1920×1080 with 24 sentries moving, against the first release's: `python -m tests.benchmarks.frames`.

The two take turns, in processes of their own, and the medians of all their frames are compared. It exits with 1 if a
frame costs more than two thirds of the release's.
"""

import json
import subprocess
import sys
from collections import defaultdict
from statistics import median

from tests.benchmarks.release import ROOT, unpacked

TARGET, TURNS = 2 / 3, 3
# For both versions. The release has its events in another package, and keeps its playback in a `sitting`.
FRAMES = """
import json, os, sys, tempfile, time
from tests.benchmarks.screen import Window, night_table, pygame
[events] = (module for name, module in list(sys.modules.items()) if name.endswith("mission.events"))
Gait, Moved, Stride = events.Gait, events.Moved, events.Stride

def frames(steer):
    playback.add([Moved(strides, Gait.WALK)], view)
    spans = []
    for n in range(120):
        board.camera = steer(board.camera, 1 if n % 20 < 10 else -1)
        began = time.process_time()
        window.frame(0.005)
        spans.append(time.process_time() - began)
    playback.skip()
    return spans

with tempfile.TemporaryDirectory() as os.environ["COMMANDOS_HOME"]:
    window = Window(night_table(), (1920, 1080))
    pygame.event.post(pygame.Event(pygame.WINDOWFOCUSGAINED))
    window.frame(0.2)
    board, playback = window.screen.board, getattr(window.screen, "sitting", window.screen).playback
    view = playback.view
    strides = tuple(Stride(f.id, f.at, f.at.ahead(f.facing, 0.3), f.facing, 360) for f in view.figures.values() if f.group)
    found = {"still camera": frames(lambda camera, way: camera)}
    board.camera = board.camera.zoomed(2, board.camera.rect.center)
    found["panning"] = frames(lambda camera, way: camera.panned(9 * way, 4 * way))
    found["zooming"] = frames(lambda camera, way: camera.zoomed(1.04**way, camera.rect.center))
    print(json.dumps(found))
"""

if __name__ == "__main__":
    spans = defaultdict(lambda: ([], []))
    with unpacked() as release:
        for _turn in range(TURNS):
            for version, tree in enumerate((release, ROOT)):
                printed = subprocess.check_output([sys.executable, "-c", FRAMES], cwd=tree)
                for case, spent in json.loads(printed.splitlines()[-1]).items():
                    spans[case][version].extend(spent)
    medians = {case: (median(then), median(now)) for case, (then, now) in spans.items()}
    for case, (then, now) in medians.items():
        print(f"{case:<14}{now * 1000:5.1f} ms, against {then * 1000:5.1f}: {now / then:.2f} (target: {TARGET:.2f})")
    sys.exit(any(now / then > TARGET for then, now in medians.values()))
