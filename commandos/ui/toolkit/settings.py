"""What the players have chosen, and what the window remembers of them."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from attrs import Factory, asdict, define, evolve

from commandos.engine.errors import BadFile
from commandos.engine.i18n import LANGUAGES
from commandos.storage.files import write_safely
from commandos.storage.user_folder import folder

TEXT_SIZES = (0.9, 1.0, 1.15)
SPEEDS = (0.5, 1.0, 2.0, 4.0)
VOLUMES = (0, 25, 50, 75, 100)


def _is_a_size(value: object) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(type(side) is int and side > 0 for side in value)


def _is_a_tally(value: object) -> bool:
    return isinstance(value, dict) and all(type(count) is int for count in value.values())


_ALLOWED: dict[str, Callable[[Any], bool]] = {
    "language": LANGUAGES.__contains__,
    "text_size": TEXT_SIZES.__contains__,
    "speed": SPEEDS.__contains__,
    "window_size": _is_a_size,
    "explained": _is_a_tally,
    **dict.fromkeys(("sound", "warnings", "full_screen"), (False, True).__contains__),
    **dict.fromkeys(("movement_volume", "combat_volume", "signal_volume", "ambience_volume"), VOLUMES.__contains__),
}


@define
class Settings:
    language: str | None = None  # the system's
    text_size: float = 1.0
    sound: bool = True  # without it there is silence, whatever the volumes
    warnings: bool = True
    speed: float = 1.0  # of the animations
    movement_volume: int = 100
    combat_volume: int = 100
    signal_volume: int = 100
    ambience_volume: int = 100
    full_screen: bool = False
    window_size: list[int] | None = None  # once a player has changed it
    explained: dict[str, int] = Factory(dict)  # in how many games each term has been

    @classmethod
    def load(cls) -> "Settings":
        """Whatever cannot be read keeps its default."""
        with suppress(OSError, ValueError, AttributeError, RecursionError):
            stored = json.loads((folder() / "settings.json").read_bytes())
            return cls(**{name: stored[name] for name, allows in _ALLOWED.items() if allows(stored.get(name))})
        return cls()

    def keep(self, name: str, value: Any) -> None:
        """Only this one is stored, so a language that was given on the command line is not."""
        setattr(self, name, value)
        stored = evolve(self.load(), **{name: value})
        with suppress(BadFile):  # it still holds until the window closes
            write_safely(folder() / "settings.json", json.dumps(asdict(stored), indent=2).encode())
