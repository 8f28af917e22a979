"""Plays from the folder that was built, away from the checkout: `python3 bundle/check.py`. Standard library only."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
BUILT = ROOT / "dist/Commandos"
PATIENCE = 180  # seconds

with ExitStack() as stack:
    home = Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
    bare = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    bare |= {"COMMANDOS_HOME": str(home), "PATH": str(home)}

    def run(line):
        print(f"commandos {line}", flush=True)
        return subprocess.check_output([BUILT / "commandos-terminal", *line.split()], cwd=home, env=bare)

    def start(command, **options):
        process = stack.enter_context(subprocess.Popen(command, **options))
        stack.callback(process.terminate)
        return process

    assert json.loads(run("simulate farmyard --games 2 --jobs 2 --json"))["games"] == 2
    assert b"aux commandos" in run("--lang fr run farmyard")
    run("render harbour board.png")
    run("sheet mill mill.html")
    run("campaign new crusade story.json --players Anne")
    run("check open_field")

    # Bots finish a stored game in the real window, which then saves it by itself.
    stored = (ROOT / "scenarios/farmyard.orders").read_text(encoding="utf-8")
    (home / "start.orders").write_text("\n".join(stored.splitlines()[:-3]), encoding="utf-8")
    run(f"run farmyard start.orders --seed {re.search('seed ([0-9]+)', stored)[1]} --save begun.json")
    if sys.platform == "linux" and "DISPLAY" not in bare:
        server = start(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24"], stdout=subprocess.PIPE, text=True)
        bare["DISPLAY"] = f":{server.stdout.readline().strip()}"
    words = ["play", "begun.json", "--bot", "protagonist", "--bot", "antagonist"]
    print("Commandos", *words, flush=True)
    game, until, error = (
        start([BUILT / "Commandos", *words], cwd=home, env=bare),
        time.monotonic() + PATIENCE,
        home / "error.txt",
    )
    while not any(home.glob("autosaves/*.json")):
        assert not error.exists(), error.read_text(encoding="utf-8")
        assert game.poll() is None, "The window has closed."
        assert time.monotonic() < until, "The bots have not played."
        time.sleep(0.2)
    assert not error.exists(), error.read_text(encoding="utf-8")
