#!/usr/bin/env python3
"""Start Commandos from a checkout. `python3 run.py test` runs its tests, and `build` makes a folder that needs no Python.

If this Python lacks the dependencies, they are installed into `.venv` first. Standard library only.
"""

from __future__ import annotations  # or an older Python would fail before it is told so

import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
VENV_PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed"  # written last, so that an interrupted install leaves none
PROJECT = (ROOT / "pyproject.toml").read_text(encoding="utf-8")


def has_dependencies(extra: str | None) -> bool:
    import tomllib
    from importlib import metadata

    def numbers(version: str) -> list[int]:
        return [int(part) for part in re.findall(r"\d+", version)]

    project = tomllib.loads(PROJECT)["project"]
    for requirement in project["dependencies"] + project["optional-dependencies"].get(extra, []):
        name, oldest, too_new = re.split(r">=|,<", f"{requirement},<99999")[:3]
        try:
            if not numbers(oldest) <= numbers(metadata.version(name)) < numbers(too_new):
                return False
        except metadata.PackageNotFoundError:
            return False
    return True


def say(french: str, english: str) -> None:
    print(f"{french}\n{english}", file=sys.stderr)


def install(extras: str = "test") -> None:
    wanted = hashlib.sha256(f"{ROOT}{PROJECT}".encode()).hexdigest()
    stamp = STAMP.read_text() if VENV_PYTHON.exists() and STAMP.exists() else ""
    if stamp.startswith(f"{wanted} {extras}"):
        return
    say("Il manque des dépendances : installation dans .venv...", "Dependencies are missing: installing into .venv...")
    base_python = getattr(sys, "_base_executable", sys.executable)  # this one may be in the .venv to be cleared
    for command in (
        [base_python, "-m", "venv", "--clear", str(VENV)],
        [
            str(VENV_PYTHON),
            "-m",
            "pip",
            "install",
            "--quiet",
            "--disable-pip-version-check",
            "-e",
            f".[{extras}]" if extras else ".",
        ],
    ):
        if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
            say(
                "Échec. Vérifiez la connexion (sous Debian ou Ubuntu, installez python3-venv), puis relancez.",
                "It failed. Check the connection (on Debian or Ubuntu, install python3-venv), then start again.",
            )
            sys.exit(1)
    STAMP.write_text(f"{wanted} {extras}")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this is where an older Python is told so)
        say("Commandos demande Python 3.11 ou plus récent.", "Commandos needs Python 3.11 or later.")
        return 1
    task = arguments[0] if arguments[:1] in (["test"], ["build"]) else None
    python = sys.executable
    if not has_dependencies(task):
        install({"build": "test,build", "test": "test", None: ""}[task])
        python = str(VENV_PYTHON)
    elif not task:
        from commandos.cli.main import main as commandos

        commandos()
        return 0
    if task == "build":
        return subprocess.call([python, "-m", "PyInstaller", "-y", *arguments[1:], "bundle/commandos.spec"], cwd=ROOT)
    if task == "test":
        return subprocess.call([python, "-m", "pytest", *(arguments[1:] or ["-n", "auto"])], cwd=ROOT)
    if os.name != "nt":  # so that signals reach the game itself
        os.execv(python, [python, "-m", "commandos", *arguments])
    return subprocess.call([python, "-m", "commandos", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
