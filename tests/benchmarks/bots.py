"""The veteran against the first release's bot, on that release's own missions, in processor time on one core."""

import json
import subprocess
import sys
from pathlib import Path
from statistics import mean

from tests.benchmarks.release import ROOT, unpacked

MISSIONS = ("farmyard", "bridge", "manor", "evasion_stealth", "rooftops", "burglary", "ogre", "dwarf_fort")
# Only public names, which both versions have. A first game leaves out the importing of the planner.
PLAY = """
import json, sys, time, commandos, scipy.spatial, scipy.sparse.csgraph
def timed(seed):
    game, began = commandos.launch(sys.argv[1], seed=seed), time.process_time()
    commandos.play_by_bots(game)
    return time.process_time() - began
print(json.dumps([timed(seed) for seed in range(1, 7)]))
"""


def times(tree, mission):
    """Of a first game, and of five later ones on average, in a process of their own."""
    first, *later = json.loads(subprocess.check_output([sys.executable, "-c", PLAY, mission], cwd=tree))
    return first, mean(later)


if __name__ == "__main__":
    with unpacked() as release:
        for name in sys.argv[1:] or MISSIONS:
            then, now = (times(tree, Path(release, "scenarios", f"{name}.toml")) for tree in (release, ROOT))
            print(
                f"{name:<16} a first game {now[0]:.1f} s, {then[0] / now[0]:.1f} times as fast; "
                f"later ones {now[1]:.1f} s, {then[1] / now[1]:.1f} times as fast",
                flush=True,
            )
