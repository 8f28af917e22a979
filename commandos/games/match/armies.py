"""An army's list, and what its wargear does."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from functools import cached_property, lru_cache

from attrs import frozen

from commandos.engine.i18n import Text, _
from commandos.engine.parsing import fold
from commandos.storage.toml_lines import Faults
from commandos.storage.toml_read import NO_ID, Id, within

MOST_MODELS = 100


class Gear(StrEnum):
    SHIELD = auto()
    SPEAR = auto()
    TWO_HANDED = auto()
    BOW = auto()
    ORC_BOW = auto()
    MOUNT = auto()


class Spell(StrEnum):
    TRANSFIX = auto()
    BLAST = auto()


_WORDS = {  # the first that fits a name is taken
    Gear.ORC_BOW: ("orc_bow", "arc_orque"),
    Gear.BOW: ("bow", "longbow", "arc"),
    Gear.SHIELD: ("shield", "bouclier"),
    Gear.SPEAR: ("spear", "pike", "lance", "pique"),
    Gear.TWO_HANDED: ("two_handed", "deux_mains"),
    Gear.MOUNT: ("mount", "horse", "warg", "monture", "cheval"),
}
_BOWS = {Gear.BOW: 56.0, Gear.ORC_BOW: 42.0}
_MOUNTED_MOVE, _BASE, _WIDE_BASE = 24.0, 25, 40


@lru_cache(maxsize=512)
def gear_named(name: str) -> Gear | None:
    words = f"_{fold(name)}_"
    return next((gear for gear, known in _WORDS.items() if any(f"_{each}_" in words for each in known)), None)


@frozen(kw_only=True, cache_hash=True)
class Model:
    name: Text
    id: Id = NO_ID  # the stem of its figures' ids
    count: int = within(1, 500, default=1)
    points: int = within(0, 10_000, default=0)  # each, with its wargear
    hero: bool = False
    general: bool = False
    move: float = within(0, 100, default=14.0)  # centimetres
    fight: int = within(0, 10)
    shoot: int = within(0, 6, default=0)  # the roll that it needs; 0 is none
    strength: int = within(1, 10)
    defence: int = within(1, 10)  # without its shield
    attacks: int = within(0, 10, default=1)
    wounds: int = within(1, 20, default=1)
    courage: int = within(0, 10)
    might: int = within(0, 10, default=0)
    will: int = within(0, 30, default=0)
    fate: int = within(0, 10, default=0)
    wargear: tuple[str, ...] = ()
    spells: tuple[Spell, ...] = ()
    terror: bool = False
    base: int = within(20, 60, default=0)  # millimetres; 0 is the usual one
    bow_range: float = within(1, 200, default=0.0)  # 0 is its bow's own
    bow_strength: int = within(1, 10, default=2)

    @cached_property
    def gear(self) -> frozenset[Gear]:
        return frozenset(filter(None, map(gear_named, self.wargear)))

    @cached_property
    def radius(self) -> float:
        return (self.base or (_WIDE_BASE if self.is_cavalry else _BASE)) / 20

    @property
    def is_cavalry(self) -> bool:
        return Gear.MOUNT in self.gear

    @property
    def pace(self) -> float:
        return max(self.move, _MOUNTED_MOVE) if self.is_cavalry else self.move

    @property
    def armour(self) -> int:
        return self.defence + (Gear.SHIELD in self.gear)

    @cached_property
    def range(self) -> float:
        """0 if it cannot shoot."""
        return (self.bow_range or max((_BOWS.get(each, 0.0) for each in self.gear), default=0.0)) * bool(self.shoot)


@frozen
class Army:
    name: Text
    models: tuple[Model, ...]

    @property
    def size(self) -> int:
        return sum(each.count for each in self.models)

    @property
    def points(self) -> int:
        return sum(each.count * each.points for each in self.models)

    @property
    def general(self) -> Model:
        """The hero who is named so, or else the dearest."""
        return max(self.models, key=lambda each: (each.general, each.hero, each.points))


def faults(models: Sequence[Model]) -> Faults:
    """What no game can be played with."""
    if not any(each.hero for each in models):
        yield (), _("An army needs a hero for its general. Give one of its models: hero = true")
    if sum(each.count for each in models) > MOST_MODELS:
        yield (), _("An army has {limit} models at most. Remove some.", limit=MOST_MODELS)
    generals = [n for n, each in enumerate(models) if each.general]
    for n in generals:
        if n != generals[0] or models[n].count > 1 or not models[n].hero:
            yield (n, "general"), _("The general is a single hero. Mark just one, with a count of 1.")
    for n, each in enumerate(models):
        if each.spells and not each.will:
            yield (n, "spells"), _("Casting takes Will. Give this model some.")


def breaches(army: Army, points: int) -> Iterator[str]:
    """What a tournament does not allow."""
    if army.points > points:
        yield _(
            "This army costs {cost} points, and {limit} are allowed. Remove some models.",
            cost=army.points,
            limit=points,
        )
    if 3 * (bows := sum(each.count for each in army.models if each.range)) > army.size:
        yield _(
            "{bows} of its {models} models have bows, and a third at most may. Remove some.",
            bows=bows,
            models=army.size,
        )
