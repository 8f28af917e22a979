"""Named characters, and the effects that battles leave on them."""

from enum import StrEnum, auto

from attrs import evolve, frozen

from commandos.engine.i18n import Gender, Text
from commandos.games.mission.combat.armoury import Armour, Weapon
from commandos.games.mission.scenario.schema import NO_CHANGES, StatChanges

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


@frozen
class Loot:
    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Armour, ...] = ()

    @property
    def pieces(self) -> tuple[Weapon | Armour, ...]:
        return (*self.weapons, *self.armour)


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
