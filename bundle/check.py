"""Plays from the folder that was built, away from the checkout: `python3 bundle/check.py`. Standard library only."""

import json
import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

PROGRAM = Path(__file__).resolve().parent.parent / "dist/Commandos/commandos-terminal"

with TemporaryDirectory() as folder:

    def run(line):
        print(f"commandos {line}", flush=True)
        bare = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        return subprocess.check_output(
            [PROGRAM, *line.split()], cwd=folder, env=bare | {"COMMANDOS_HOME": folder, "PATH": folder}
        )

    assert json.loads(run("simulate farmyard --games 2 --jobs 2 --json"))["games"] == 2
    assert b"aux commandos" in run("--lang fr run farmyard")
    run("render harbour board.png")
    run("sheet mill mill.html")
    run("campaign new crusade story.json --players Anne")
    run("check open_field")
