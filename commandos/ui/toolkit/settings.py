"""What the players have chosen, and where their files are kept."""

import json
import os
from contextlib import suppress
from pathlib import Path

import platformdirs
from attrs import asdict, define

from commandos.engine.errors import BadFile
from commandos.engine.i18n import LANGUAGES
from commandos.storage.files import write_safely

TEXT_SIZES = (0.9, 1.0, 1.15)


def folder(name: str = "") -> Path:
    """Within the user's data folder, or within COMMANDOS_HOME if that is set."""
    path = Path(os.environ.get("COMMANDOS_HOME") or platformdirs.user_data_dir("commandos", appauthor=False), name)
    with suppress(OSError):  # whoever writes there will say why not
        path.mkdir(parents=True, exist_ok=True)
    return path


@define
class Settings:
    language: str | None = None  # the system's
    text_size: float = 1.0
    sound: bool = True
    warnings: bool = True

    @classmethod
    def load(cls) -> "Settings":
        """Whatever cannot be read keeps its default."""
        allowed = {"language": LANGUAGES, "text_size": TEXT_SIZES, "sound": (False, True), "warnings": (False, True)}
        with suppress(OSError, ValueError, AttributeError, RecursionError):
            stored = json.loads((folder() / "settings.json").read_bytes())
            return cls(**{name: stored[name] for name, values in allowed.items() if stored.get(name) in values})
        return cls()

    def store(self) -> None:
        with suppress(BadFile):  # they still hold until the window closes
            write_safely(folder() / "settings.json", json.dumps(asdict(self), indent=2).encode())
