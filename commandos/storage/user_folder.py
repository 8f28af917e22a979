"""Where the players' files are kept."""

import os
from contextlib import suppress
from pathlib import Path

import platformdirs


def folder(name: str = "") -> Path:
    """Within the user's data folder, or within COMMANDOS_HOME if that is set."""
    path = Path(os.environ.get("COMMANDOS_HOME") or platformdirs.user_data_dir("commandos", appauthor=False), name)
    with suppress(OSError):  # whoever writes there will say why not
        path.mkdir(parents=True, exist_ok=True)
    return path
