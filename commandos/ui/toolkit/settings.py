"""What the players have chosen."""

import json
from contextlib import suppress

from attrs import asdict, define

from commandos.engine.errors import BadFile
from commandos.engine.i18n import LANGUAGES
from commandos.storage.files import write_safely
from commandos.storage.user_folder import folder

TEXT_SIZES = (0.9, 1.0, 1.15)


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
