"""Rules broken on purpose, one at a time, in a copy of the project. Their own tests must catch each."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.abuse import harness

ROOT = Path(__file__).parent.parent.parent
TESTS = {
    "mission": ["tests/games/mission/rules", "tests/games/mission/sentries", "tests/games/mission/combat"],
    "battle": [f"tests/games/battle/test_{name}.py" for name in ("orders", "shooting", "combat", "scenarios")],
    "match": [f"tests/games/match/test_{name}.py" for name in ("scoring", "moves", "fights", "scenarios")],
    "campaign": ["tests/campaign/test_crusade.py", "tests/campaign/test_kingdoms.py"],
}
BREAKAGES = [
    ("games/mission/rules/sight.py", "LONG_RANGE = 12.0", "LONG_RANGE = 12.2"),
    ("games/mission/rules/sight.py", "ARC = 90.0", "ARC = 93.0"),
    ("games/mission/rules/sight.py", 'N_("scope"), 8', 'N_("scope"), 7'),
    ("games/mission/rules/noise.py", "Sound.RUNNING: 8.0", "Sound.RUNNING: 7.8"),
    ("games/mission/rules/noise.py", "GOES_TO_LOOK = 5", "GOES_TO_LOOK = 4"),
    ("games/mission/sentries/vigilance.py", "self._points >= FULL_ALARM", "self._points > FULL_ALARM"),
    ("games/mission/rules/charges.py", 'N_("from the flank"), 1', 'N_("from the flank"), 0'),
    ("games/mission/rules/charges.py", "INTERCEPTION = 2.0", "INTERCEPTION = 2.3"),
    ("games/mission/rules/disguise.py", 'N_("stupidity"), -2', 'N_("stupidity"), -1'),
    ("games/mission/rules/bombs.py", "HEART_OF_THE_BLAST = 3.0", "HEART_OF_THE_BLAST = 3.2"),
    ("games/mission/rules/light.py", "LIGHT_REACH = 12.0", "LIGHT_REACH = 11.7"),
    ("games/mission/rules/jumping.py", "WIDEST_GAP = 3.0", "WIDEST_GAP = 3.3"),
    ("games/mission/rules/movement.py", "TOO_NEAR_TO_RUN = 8.0", "TOO_NEAR_TO_RUN = 8.3"),
    ("games/mission/rules/wounds.py", "RATTLES_ON = 4", "RATTLES_ON = 5"),
    ("games/mission/combat/damage.py", "critical >= WORST_CRITICAL", "critical > WORST_CRITICAL"),
    ("games/mission/combat/shooting.py", "weapon.range / 2 + EPSILON", "weapon.range / 2 - EPSILON"),
    ("games/battle/rules/unit_status.py", "NEAR = 20.0", "NEAR = 20.5"),
    ("games/battle/rules/melee.py", 'N_("enemy to flank or rear"), -1', 'N_("enemy to flank or rear"), 0'),
    ("games/battle/rules/victory.py", "return lost >= limit", "return lost > limit"),
    ("games/battle/rules/pursuit.py", "ADVANCE = 20.0", "ADVANCE = 21.0"),
    ("games/match/scoring.py", "self.lost >= broken_at", "self.lost > broken_at"),
    ("games/match/rules/wargs.py", "SCENT = 24.0", "SCENT = 23.0"),
    ("games/match/rules/courage.py", "STAND_FAST = 10, 14.0", "STAND_FAST = 10, 15.0"),
    ("campaign/crusade/moves.py", "MOST_ATTACKS = 2", "MOST_ATTACKS = 3"),
    ("campaign/kingdoms/arrivals.py", "REINFORCEMENTS = 150", "REINFORCEMENTS = 100"),
]


def broken(module, right, wrong):
    with TemporaryDirectory() as copy:
        for name in ("commandos", "assets", "scenarios", "docs", "tests"):
            shutil.copytree(ROOT / name, Path(copy, name))
        source = Path(copy, "commandos", module)
        source.write_text(source.read_text(encoding="utf-8").replace(right, wrong, 1), encoding="utf-8")
        command = [
            sys.executable,
            "-m",
            "pytest",
            "-xq",
            "--tb=no",
            *TESTS[module.removeprefix("games/").partition("/")[0]],
        ]
        told = subprocess.run(command, cwd=copy, capture_output=True, text=True, check=False).stdout
    catcher = re.search(r"FAILED (\S+)", told)
    print(f"{module}: {wrong or 'unbroken'}\n    {catcher[1] if catcher else 'no test fails'}", flush=True)
    return ["failures" if bool(catcher) != bool(wrong) else "caught" if wrong else "unbroken, and passing"]


if __name__ == "__main__":
    controls = [(f"{package}/__init__.py", "", "") for package in TESTS]
    sys.exit(harness.run(broken, controls + BREAKAGES, harness.options(__doc__).jobs))
