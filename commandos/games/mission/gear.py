"""What commandos and sentries may have besides weapons and armour. Names and prices are in `assets/gear.toml`."""

from enum import StrEnum
from functools import cache

from attrs import frozen

from commandos.engine.i18n import Text
from commandos.engine.resources import ASSETS
from commandos.storage.files import read_text
from commandos.storage.toml_lines import Document
from commandos.storage.toml_read import Decoder


class Gear(StrEnum):
    LOCKPICKS = "lockpicks"
    GRAPNEL = "grapnel"
    CAMOUFLAGE = "camouflage"
    HUNTING_ARROWS = "hunting_arrows"
    ELVEN_CLOAK = "elven_cloak"
    ASSASSIN = "assassin"
    MARKSMAN = "marksman"
    SAPPER = "sapper"
    SPY = "spy"
    BRUTE = "brute"
    SWIMMER = "swimmer"
    PASSWORD = "password"
    NOISY_MATERIAL = "noisy_material"
    LANTERN = "lantern"
    TORCH = "torch"
    ALARM_SYSTEM = "alarm_system"
    GUARD_DOG = "guard_dog"
    GIANT_RATS = "giant_rats"
    TRAPS = "traps"
    SCOPE = "scope"
    TOUGH = "tough"
    BODYGUARD = "bodyguard"


KITS = (Gear.ASSASSIN, Gear.MARKSMAN, Gear.SAPPER, Gear.SPY, Gear.BRUTE, Gear.SWIMMER)
FOR_COMMANDOS = (Gear.LOCKPICKS, Gear.GRAPNEL, Gear.CAMOUFLAGE, Gear.HUNTING_ARROWS, Gear.ELVEN_CLOAK, *KITS)
LIGHTS = (Gear.LANTERN, Gear.TORCH)
FOR_A_SENTRY = (*LIGHTS, Gear.ALARM_SYSTEM, Gear.SCOPE)
FOR_A_GROUP = (Gear.TOUGH, Gear.GUARD_DOG, Gear.GIANT_RATS)
CARRIED = (*FOR_COMMANDOS, *FOR_A_SENTRY, Gear.TOUGH)


@frozen
class Article:
    id: Gear
    name: Text
    points: int
    effect: Text


@frozen
class _Catalogue:
    gear: tuple[Article, ...]


@cache
def catalogue() -> dict[Gear, Article]:
    path = ASSETS / "gear.toml"
    return {article.id: article for article in Decoder().decode(Document(read_text(path), str(path)), _Catalogue).gear}
