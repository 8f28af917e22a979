"""What a correction leaves as it was."""

from collections.abc import Collection

from attrs import evolve, frozen

from commandos.campaign.battles import Battle, Result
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


def with_the_untyped(typed: Result, before: Result) -> Result:
    """A corrected result keeps what no line can give, as long as that still fits it."""
    return evolve(
        typed,
        loot=before.loot,
        brought=before.brought,
        kills=before.kills,
        badges=before.badges if typed.winner == before.winner else typed.badges,
        remnant=before.remnant if typed.survivors == before.survivors else typed.remnant,
    )


def for_those_present(battle: Battle, result: Result) -> Result:
    """After a correction, a later result may name a character who is no longer there."""
    there = {each.id for each in battle.characters}
    return evolve(
        result,
        fallen=tuple(name for name in result.fallen if name in there),
        hurt=tuple(name for name in result.hurt if name in there),
        challenges=tuple(pair for pair in result.challenges if pair[0] in there),
        castings=tuple(each for each in result.castings if each.wizard in there),
    )
