"""Every measure of speed and memory, each in a fresh process. Exits with 1 if any misses its target."""

import subprocess
import sys

missed = [
    name
    for name in ("start", "cones", "paths", "moves", "fog", "screen", "frames", "planning", "memory")
    if subprocess.call([sys.executable, "-m", f"tests.benchmarks.{name}"])
]
print(f"Targets missed in: {', '.join(missed)}" if missed else "Every target is met.")
sys.exit(bool(missed))
