"""What a correction left as it was."""

from collections.abc import Collection

from attrs import frozen

from commandos.campaign.battles import Battle
from commandos.campaign.journal import Journal, JournalEntry


@frozen
class Correction:
    battle: Battle  # with its new result
    kept: tuple[JournalEntry, ...]  # given later, and played again
    waiting: tuple[JournalEntry, ...]
    games_kept: tuple[str, ...]  # half played, by battle
    games_lost: tuple[str, ...]

    @classmethod
    def of(cls, battle: Battle, journal: Journal, begun: Collection[str], still: Collection[str]) -> "Correction":
        """Just after it. `begun` and `still` are the half-played games before and after."""
        lines = [given for given in journal.lines if not given.void]
        at = next((n for n, given in enumerate(lines) if given.result and given.words == (battle.id,)), len(lines))
        return cls(
            battle,
            tuple(lines[at + 1 :]),
            tuple(given for given in journal.waiting if not given.void),
            tuple(name for name in begun if name in still),
            tuple(name for name in begun if name not in still),
        )
