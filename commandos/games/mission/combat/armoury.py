"""Profiles, weapons and armour. The values are in `assets/armoury.toml`."""

from enum import StrEnum
from functools import cache

from attrs import frozen

from commandos.engine.i18n import Gender, Text
from commandos.engine.resources import ASSETS
from commandos.storage.files import read_text
from commandos.storage.toml_lines import Document
from commandos.storage.toml_read import Decoder, Id, key, within

HAND_WEAPON = "hand_weapon"


class Size(StrEnum):
    SMALL = "small"
    HUMAN = "human"
    BULKY = "bulky"
    BIG = "big"
    HUGE = "huge"

    @property
    def radius(self) -> float:
        """Of the base, in inches."""
        return _BASE_MM[self] / 25.4 / 2

    @property
    def is_big(self) -> bool:
        return self in (Size.BIG, Size.HUGE)


_BASE_MM = {Size.SMALL: 20, Size.HUMAN: 20, Size.BULKY: 25, Size.BIG: 40, Size.HUGE: 50}


class Trait(StrEnum):
    AQUATIC = "aquatic"
    BEAST = "beast"
    COLD_BLOODED = "cold_blooded"
    DAEMON = "daemon"
    DWARF = "dwarf"
    FEAR = "fear"
    FRENZY = "frenzy"
    HARD_TO_KILL = "hard_to_kill"
    IMMUNE = "immune_to_psychology"
    LARGE_TARGET = "large_target"
    LOW = "low"  # always counts as prone
    REGENERATION = "regeneration"
    SCALY_SKIN = "scaly_skin"
    SKAVEN = "skaven"
    STUPIDITY = "stupidity"
    TERROR = "terror"
    # A campaign's characters earn these.
    COMMANDING = "commanding"
    HATED = "hated"
    LIGHT_FOOTED = "light_footed"
    LUCKY = "lucky"
    RESOLUTE = "resolute"
    SLITHERING = "slithering"
    STALKER = "stalker"
    STEADFAST = "steadfast"
    TIRELESS = "tireless"
    VENGEFUL = "vengeful"


@frozen
class Stats:
    m: int = within(0, 20)
    ws: int = within(0, 10)
    bs: int = within(0, 10)
    s: int = within(1, 10)
    t: int = within(1, 10)
    w: int = within(1, 10)
    i: int = within(0, 10)
    a: int = within(0, 10)
    ld: int = within(0, 12)


@frozen
class Profile:
    id: Id
    stats: Stats
    name: Text = Text()
    points: int = within(0, 10_000, default=0)
    size: Size = Size.HUMAN
    unit_strength: int = within(1, 10, default=1)
    traits: tuple[Trait, ...] = ()
    hates: tuple[Id, ...] = ()
    fears: tuple[Id, ...] = ()
    ward: int = within(0, 6, default=0)
    feminine_name: Text = Text()

    def name_for(self, gender: Gender) -> str:
        return str((self.feminine_name if gender is Gender.FEMININE else None) or self.name or self.id)


class WeaponRule(StrEnum):
    BOW = "bow"
    CONCUSSION = "concussion"
    DOUBLE_SHOT = "double_shot"
    FLAMING = "flaming"
    LONG = "long"
    MOVE_OR_FIRE = "move_or_fire"
    OPENING_SHOT = "opening_shot"
    PARRY = "parry"
    PICKS_TARGET = "picks_target"
    PISTOL = "pistol"
    SLOW_RELOAD = "slow_reload"
    STRIKES_LAST = "strikes_last"
    THROWN = "thrown"
    TIRING = "tiring"


@frozen
class Weapon:
    id: Id
    name: Text = Text()
    points: int = within(0, 10_000, default=0)
    second_points: int = within(0, 10_000, default=0)  # more, as a second melee weapon
    hands: int = within(1, 2, default=1)
    range: float = within(0, 200, default=0.0)
    strength: int = within(0, 10, default=0)  # 0 is the bearer's
    strength_bonus: int = within(-5, 5, default=0)
    save: int = within(-6, 6, default=0)
    noise: float = within(0, 200, default=0.0)
    rules: tuple[WeaponRule, ...] = ()


class Place(StrEnum):
    BODY = "body"
    ARM = "arm"
    HEAD = "head"


@frozen
class Armour:
    id: Id
    worn_on: Place
    name: Text = Text()
    points: int = within(0, 10_000, default=0)
    save: int = within(0, 5, default=0)  # 1 saves on 6+, 2 on 5+
    heavy: bool = False
    parry: bool = False


@frozen
class Hull:
    id: Id
    name: Text
    toughness: int
    wounds: int
    seats: int
    length: float
    width: float


@frozen
class _Lists:
    hulls: tuple[Hull, ...] = key("boat")
    profiles: tuple[Profile, ...] = key("profile")
    weapons: tuple[Weapon, ...] = key("weapon")
    armour: tuple[Armour, ...] = key("armour")


@frozen
class Armoury:
    profiles: dict[str, Profile]
    weapons: dict[str, Weapon]
    armour: dict[str, Armour]
    hulls: dict[str, Hull]

    def plus(self, profiles: tuple[Profile, ...], weapons: tuple[Weapon, ...], armour: tuple[Armour, ...]) -> "Armoury":
        return Armoury(
            self.profiles | {each.id: each for each in profiles},
            self.weapons | {each.id: each for each in weapons},
            self.armour | {each.id: each for each in armour},
            self.hulls,
        )


@cache
def standard_armoury() -> Armoury:
    path = ASSETS / "armoury.toml"
    lists = Decoder().decode(Document(read_text(path), str(path)), _Lists)
    return Armoury({}, {}, {}, {hull.id: hull for hull in lists.hulls}).plus(
        lists.profiles, lists.weapons, lists.armour
    )
