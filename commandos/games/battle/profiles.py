"""Troops and characters as their army's list gives them."""

from enum import IntEnum, StrEnum, auto
from functools import cache

from attrs import field, frozen

from commandos.engine.i18n import Text
from commandos.engine.resources import ASSETS
from commandos.storage.files import read_text
from commandos.storage.toml_lines import Document
from commandos.storage.toml_read import NO_ID, Decoder, Id, key, within

NO_ARMOUR = 7
NO_LIMIT = 100


class Arm(StrEnum):
    INFANTRY = auto()
    CAVALRY = auto()
    CHARIOT = auto()
    MONSTER = auto()
    ARTILLERY = auto()
    MACHINE = auto()


PACES = {Arm.INFANTRY: 20, Arm.CAVALRY: 30, Arm.CHARIOT: 30, Arm.MONSTER: 20, Arm.ARTILLERY: 10, Arm.MACHINE: 20}


class Trait(StrEnum):
    FLYING = auto()
    TERRIFYING = auto()
    ZEALOUS = auto()
    DULL = auto()
    REGENERATING = auto()
    ALL_ROUND = auto()
    MARKSMEN = auto()
    PIERCING = auto()
    CRUSHING = auto()
    BOUNCING = auto()
    POWDER = auto()


class Role(IntEnum):
    """From the centre outwards. Only units of one role make a brigade."""

    FOOT = auto()
    MONSTER = auto()
    GUN = auto()
    HORSE = auto()
    FLYER = auto()


_ROLES = {Arm.INFANTRY: Role.FOOT, Arm.ARTILLERY: Role.GUN, Arm.CAVALRY: Role.HORSE, Arm.CHARIOT: Role.HORSE}
_A_SHOOTERS_RANGE = 30


@frozen(cache_hash=True)
class Profile:
    id: Id
    arm: Arm = key("type")
    attacks: int = within(0, 20)
    hits: int = within(1, 20)
    points: int = within(0, 2000)
    name: Text = Text()
    army: Id = NO_ID  # with none, any army may take it
    shots: int = within(0, 20, default=0)
    range: int = within(0, 200, default=0)
    armour: int = within(2, NO_ARMOUR, default=NO_ARMOUR)
    stands: int = within(1, 4, default=3)
    pace: int = within(0, 100, default=0)  # 0 is its type's
    least: int = field(default=0, metadata={"key": "min", "within": (0, NO_LIMIT)})
    most: int = field(default=NO_LIMIT, metadata={"key": "max", "within": (0, NO_LIMIT)})
    traits: tuple[Trait, ...] = ()

    def __str__(self) -> str:
        return str(self.name or self.id)

    def has(self, trait: Trait) -> bool:
        return trait in self.traits

    @property
    def role(self) -> Role:
        return Role.FLYER if self.has(Trait.FLYING) else _ROLES.get(self.arm, Role.MONSTER)

    @property
    def is_a_shooter(self) -> bool:
        """It fights from afar, which javelins and pistols do not."""
        return self.range >= _A_SHOOTERS_RANGE


class Rank(StrEnum):
    GENERAL = auto()
    HERO = auto()
    WIZARD = auto()


@frozen(cache_hash=True)
class CharacterProfile:
    rank: Rank
    command: int
    attacks: int
    points: int
    most: int = key("max", default=1)
    rerolls: bool = False  # a failed cast, unless it was a 1


@frozen
class Mount:
    points: int
    attacks: int
    move: int


@frozen
class Race:
    id: Id
    name: Text
    characters: tuple[CharacterProfile, ...] = key("character")
    usual: tuple[Id, ...] = ()  # what a stock army buys after its minima, in turn
    for_a_siege: tuple[Id, ...] = ()  # the same, on either side of a wall
    aliases: tuple[Id, ...] = ()  # by which a campaign's peoples are matched to it
    names: tuple[str, ...] = ()  # for the characters who come with none

    def character(self, rank: Rank) -> CharacterProfile:
        return next(each for each in self.characters if each.rank is rank)


@frozen
class Catalogue:
    mount: Mount
    armies: tuple[Race, ...] = key("army")
    profiles: tuple[Profile, ...] = key("profile")
    neutrals: tuple[Profile, ...] = key("neutral")

    @property
    def races(self) -> dict[str, Race]:
        return {race.id: race for race in self.armies}

    def neutral(self, name: str) -> Profile:
        return next(each for each in self.neutrals if each.id == name)


@cache
def catalogue() -> Catalogue:
    path = ASSETS / "armies.toml"
    return Decoder().decode(Document(read_text(path), str(path)), Catalogue)
