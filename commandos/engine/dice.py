"""Named dice. Each name has its own stream, so an extra roll of one name never changes the others."""

import hashlib
from collections.abc import Iterable
from fractions import Fraction

from attrs import Factory, define, frozen


@frozen
class Die:
    name: str
    label: str  # untranslated
    faces: int = 6


@frozen
class Modifier:
    reason: str  # untranslated
    value: float


Modifiers = tuple[Modifier, ...]


def modifiers(*candidates: tuple[object, str, float]) -> Modifiers:
    """Those of the (applies, reason, value) rows that apply."""
    return tuple(Modifier(reason, value) for applies, reason, value in candidates if applies and value)


def total(changes: Iterable[Modifier]) -> float:
    return sum(change.value for change in changes)


def two_dice(least: int, most: int) -> Fraction:
    """The chance that 2D6 come to between these totals."""
    return Fraction(sum(6 - abs(score - 7) for score in range(max(2, least), min(12, most) + 1)), 36)


@frozen
class Roll:
    """A roll as it fell, with all that is needed to explain it."""

    die: Die
    faces: tuple[int, ...]
    modifiers: Modifiers = ()
    at_least: int | None = None  # what the dice must show, with the modifiers already counted
    at_most: int | None = None
    passed: bool = False

    @property
    def score(self) -> int:
        return sum(self.faces) + int(total(self.modifiers))


@define
class Dice:
    seed: int
    counts: dict[str, int] = Factory(dict)
    queued: dict[str, tuple[int, ...]] = Factory(dict)
    always: dict[str, int] = Factory(dict)

    def copy(self) -> "Dice":
        return Dice(self.seed, dict(self.counts), dict(self.queued), dict(self.always))

    def force(self, name: str, faces: tuple[int, ...] = (), always: int | None = None) -> None:
        """Fix the next faces of this name, and perhaps all those after them."""
        self.queued[name] = self.queued.get(name, ()) + faces
        if always is not None:
            self.always[name] = always

    def free(self, name: str) -> None:
        self.queued.pop(name, None)
        self.always.pop(name, None)

    def face(self, die: Die) -> int:
        count = self.counts[die.name] = self.counts.get(die.name, 0) + 1
        if waiting := self.queued.get(die.name):
            self.queued[die.name] = waiting[1:]
            return waiting[0]
        if die.name in self.always:
            return self.always[die.name]
        # A hash, because `random` may change from one Python to the next.
        digest = hashlib.blake2b(f"{self.seed}:{die.name}:{count}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % die.faces + 1

    def roll(self, die: Die, count: int = 1, changes: Modifiers = ()) -> Roll:
        return Roll(die, tuple(self.face(die) for _ in range(count)), changes)

    def at_least(self, die: Die, need: int, changes: Modifiers = ()) -> Roll:
        face, need = self.face(die), need - int(total(changes))
        return Roll(die, (face,), changes, at_least=need, passed=face >= need)

    def at_most(self, die: Die, limit: int) -> Roll:
        face = self.face(die)
        return Roll(die, (face,), at_most=limit, passed=face <= limit)
