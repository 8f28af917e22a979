"""Names for the seats that a campaign's file does not have, and for generated planets."""

from functools import cache

from attrs import frozen

from commandos.engine.i18n import Text
from commandos.engine.resources import ASSETS
from commandos.storage.toml_lines import load_document
from commandos.storage.toml_read import Decoder


@frozen
class Spare:
    name: Text
    leader: str


@frozen
class Stock:
    realms: tuple[Spare, ...]
    armies: tuple[Spare, ...]
    planets: tuple[Text, ...]


@cache
def stock() -> Stock:
    return Decoder().decode(load_document(ASSETS / "campaign-names.toml"), Stock)
