"""What a character's items, trophies and lores come to in a massed battle.

A campaign keeps them as words, since a club may take them from its own army books.
"""

from collections.abc import Iterable
from typing import TypeVar

from commandos.campaign.characters import Character
from commandos.engine.i18n import N_, Text
from commandos.engine.parsing import fold
from commandos.games.battle.armies import may_buy
from commandos.games.battle.powers import Item, Lore, powers
from commandos.games.battle.profiles import Rank
from commandos.storage.toml_read import Id

ARTEFACT = N_("the tower’s artefact (4+ ward save)")
CLOAK = N_("the dragonskin cloak (5+ armour save, which adds to others; immune to flaming attacks)")
_WON = {ARTEFACT: Id("artefact"), CLOAK: Id("cloak")}
_ANY_ITEM, _ANY_LORE = Id("enchanted_weapon"), Id("metal")  # for a name that the lists do not have

T = TypeVar("T", Item, Lore)


def _find(name: str, among: Iterable[T]) -> T | None:
    def plain(text: str) -> str:
        return fold(text.replace("’", "'"))

    return next((each for each in among if plain(name) in map(plain, (each.id, each.name.fr, each.name.en))), None)


def on_sale() -> list[Item]:
    return [each for each in powers().items.values() if not each.trophy]


def listed(name: str) -> Item | None:
    """By its id, or its name in either language."""
    return _find(name, on_sale())


def are_the_same(one: str, other: str) -> bool:
    return fold(one) == fold(other) or (listed(one) is not None and listed(one) is listed(other))


def _item(name: str) -> Item:
    return listed(name) or powers().items[_ANY_ITEM]


def bought(character: Character, rank: Rank) -> tuple[Id, ...]:
    """The army does not pay for what he cannot use."""
    return tuple(dict.fromkeys(item.id for item in map(_item, character.items) if may_buy(rank, item)))


def won(character: Character) -> tuple[Id, ...]:
    return tuple(_WON.get(each.en) or _item(each.en).id for each in character.trophies)


def lores(known: Iterable[Text]) -> tuple[Id, ...]:
    found = (_find(each.en, powers().lores.values()) for each in known)
    return tuple(dict.fromkeys(each.id if each else _ANY_LORE for each in found))
