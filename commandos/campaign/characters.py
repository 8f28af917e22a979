"""Named characters, and the effects that battles leave on them."""

from collections.abc import Sequence
from enum import StrEnum, auto

from attrs import evolve, frozen

from commandos.engine.i18n import Gender, Text
from commandos.games.mission.combat.armoury import Armour, Profile, Trait, Weapon
from commandos.games.mission.gear import Gear
from commandos.games.mission.scenario.schema import NO_CHANGES, StatChanges
from commandos.storage.pictures import Picture

NEUTRAL = -1  # the seat of those who belong to no player


class Role(StrEnum):
    LORD = auto()
    HERO = auto()
    WIZARD = auto()
    COMMANDO = auto()


class Fate(StrEnum):
    FREE = auto()
    CAPTIVE = auto()
    DEAD = auto()


class Boon(StrEnum):
    """A lasting effect, good or bad."""

    HATED = auto()
    REDEPLOY = auto()
    STUBBORN = auto()
    RESOLUTE = auto()
    TIES = auto()
    STEADFAST = auto()
    STRONG = auto()
    TOUGH = auto()
    FIERCE = auto()
    SKILLED = auto()
    TIRELESS = auto()
    COMMANDING = auto()
    LUCKY = auto()
    RESPECTED = auto()
    FEAR = auto()
    TERROR = auto()
    LEG_WOUND = auto()
    ARM_WOUND = auto()
    CHEST_WOUND = auto()
    EYE_WOUND = auto()
    HAND_WOUND = auto()
    TRAUMA = auto()
    OLD_WOUND = auto()
    VENGEFUL = auto()
    # What a trauma or an old wound comes to, for one battle.
    STUPID = auto()
    FRENZIED = auto()
    ABSENT = auto()


MODIFIERS = {
    Boon.STRONG: ("s", 1),
    Boon.TOUGH: ("t", 1),
    Boon.FIERCE: ("a", 1),
    Boon.SKILLED: ("ws", 1),
    Boon.RESPECTED: ("ld", 1),
    Boon.LEG_WOUND: ("m", -1),
    Boon.ARM_WOUND: ("s", -1),
    Boon.CHEST_WOUND: ("t", -1),
    Boon.EYE_WOUND: ("bs", -1),
    Boon.HAND_WOUND: ("ws", -1),
}


@frozen
class Effect:
    boon: Boon
    first: int = 0  # the turns in which it holds
    last: int = 0


Piece = Weapon | Armour | Gear


@frozen
class Loot:
    """What he carries of his own, whether he stole it or bought it."""

    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Armour, ...] = ()
    gear: tuple[Gear, ...] = ()

    @classmethod
    def of(cls, pieces: Sequence[Piece]) -> "Loot":
        return cls(
            tuple(each for each in pieces if isinstance(each, Weapon)),
            tuple(each for each in pieces if isinstance(each, Armour)),
            tuple(each for each in pieces if isinstance(each, Gear)),
        )

    @property
    def arms(self) -> tuple[Weapon | Armour, ...]:
        return (*self.weapons, *self.armour)

    @property
    def pieces(self) -> list[Piece]:
        return [*self.arms, *self.gear]

    def plus(self, *pieces: Piece) -> "Loot":
        return self.of([*self.pieces, *pieces])

    def minus(self, piece: Piece) -> "Loot":
        (pieces := self.pieces).remove(piece)
        return self.of(pieces)


@frozen
class Career:
    """In an operation."""

    joined: int = 0  # the turn, if he was not there from the start
    experience: int = 0
    advances: tuple[str, ...] = ()
    offered: tuple[str, ...] = ()  # the advances among which he has yet to choose
    rests_until: int = 0  # the last turn of his rest
    held_until: int = 0  # the last turn in which he can be freed
    deeds: tuple[Text, ...] = ()


@frozen
class Magic:
    level: int = 1
    lores: tuple[Text, ...] = ()
    to_learn: int = 0  # lores earned, and not yet chosen
    irresistible: int = 0


@frozen
class Character:
    name: str
    profile: str = ""  # with none, he has the profile of the part that he plays
    stats: StatChanges = NO_CHANGES
    effects: tuple[Effect, ...] = ()
    loot: Loot = Loot()
    id: str = ""
    seat: int = 0
    role: Role = Role.HERO
    post: str = ""  # a cell, an army or a place in the squad; none is the reserve
    fate: Fate = Fate.FREE
    captor: int = NEUTRAL
    items: tuple[str, ...] = ()
    trophies: tuple[Text, ...] = ()
    magic: Magic | None = None
    losses: tuple[str, ...] = ()  # a crusader's, by characteristic
    falls: int = 0
    feats: int = 0
    gender: Gender = Gender.MASCULINE
    own_profile: Profile | None = None  # if `profile` is not in the armoury
    traits: tuple[Trait, ...] = ()
    kits: tuple[Gear, ...] = ()  # the specialists' kits in which he is trained
    picture: Picture = Picture()
    career: Career = Career()

    def __str__(self) -> str:
        return self.name

    @property
    def boons(self) -> list[Boon]:
        return [effect.boon for effect in self.effects]

    @property
    def is_free(self) -> bool:
        return self.fate is Fate.FREE

    @property
    def is_absent(self) -> bool:
        return Boon.ABSENT in self.boons

    def gains(self, effect: Effect) -> "Character":
        """Modifiers add up. A special rule that he already has lasts longer."""
        if effect.boon in MODIFIERS or effect.boon not in self.boons:
            return evolve(self, effects=(*self.effects, effect))
        renewed = (evolve(e, last=max(e.last, effect.last)) if e.boon is effect.boon else e for e in self.effects)
        return evolve(self, effects=tuple(renewed))
