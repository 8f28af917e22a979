"""Commandos: a turn-based stealth skirmish game. A program can launch a mission, play it and read its result.

    game = commandos.launch("farmyard", seed=1)
    print(*commandos.give(game, "renard run 12 4"), sep="\\n")
    print(commandos.debrief(commandos.play_by_bots(game)).winner)

The names of `__all__` are public, here and in `commandos.api`. Every other module is internal.
"""

# ruff: noqa: F405

from typing import TYPE_CHECKING

__all__ = [
    "BadFile",
    "Boon",
    "Character",
    "Debrief",
    "Loot",
    "Refusal",
    "Side",
    "copy",
    "debrief",
    "give",
    "is_over",
    "launch",
    "legal_orders",
    "load",
    "play_by_bots",
    "play_on_board",
    "save",
    "state",
    "view",
]

if TYPE_CHECKING:
    from commandos.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        """Imported when first asked for, so that the command line does not wait for them."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from commandos import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return __all__
