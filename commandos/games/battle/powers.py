"""What sets a character apart: his knacks, his magic items and his lores. The lists are in `assets/magic.toml`."""

from enum import StrEnum, auto
from functools import cache, cached_property

from attrs import frozen

from commandos.engine.i18n import Text
from commandos.engine.resources import ASSETS
from commandos.storage.files import read_text
from commandos.storage.toml_lines import Document
from commandos.storage.toml_read import Decoder, Id, key

HIGHEST_LEVEL = 4
RANGE_A_LEVEL = 10.0  # centimetres, for each above the first


class Knack(StrEnum):
    """What a character has brought back from earlier battles, or owes to an item."""

    HATED = auto()
    REDEPLOY = auto()
    STUBBORN = auto()
    RESOLUTE = auto()
    TIES = auto()
    STEADFAST = auto()
    TIRELESS = auto()
    COMMANDING = auto()
    LUCKY = auto()
    FEAR = auto()
    TERROR = auto()
    VENGEFUL = auto()
    KEEN = auto()
    WARDED = auto()
    CLOAKED = auto()
    DISPELLING = auto()
    EMPOWERED = auto()


@frozen
class Item:
    id: Id
    name: Text
    points: int = 0
    attacks: int = 0
    command: int = 0
    knacks: tuple[Knack, ...] = ()
    common: bool = False  # an army may have several
    for_wizards: bool = False
    trophy: bool = False  # it is won, and never bought


@frozen
class Lore:
    id: Id
    name: Text
    spell: str  # the one that it makes easier


@frozen
class Powers:
    listed_items: tuple[Item, ...] = key("item")
    listed_lores: tuple[Lore, ...] = key("lore")

    @cached_property
    def items(self) -> dict[str, Item]:
        return {each.id: each for each in self.listed_items}

    @cached_property
    def lores(self) -> dict[str, Lore]:
        return {each.id: each for each in self.listed_lores}


@cache
def powers() -> Powers:
    path = ASSETS / "magic.toml"
    return Decoder().decode(Document(read_text(path), str(path)), Powers)
