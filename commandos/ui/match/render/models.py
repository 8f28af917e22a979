"""The miniature of a match's figure, from the words of his roster and `assets/miniatures/models.toml`."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache

import pygame
from attrs import evolve

from commandos.engine.i18n import Text
from commandos.engine.parsing import fold
from commandos.games.match.armies import Army, Gear, Model
from commandos.games.match.scenario import Side
from commandos.games.match.state import Role
from commandos.ui.art.miniatures import FOLDER, Miniature, Pose, drawing
from commandos.ui.art.vignettes import framed, loose, mounted, placed, turned
from commandos.ui.toolkit import palette

HALF = 21.0, 21.0  # of a picture, in which a base has a radius of 10
# Good is pale on a round base and Evil dark on a square one, so that no colour is needed to tell them apart.
_BASES = {
    Side.GOOD: ("disc", (232, 240, 255), (250, 252, 255)),
    Side.EVIL: ("tile", (22, 6, 8), (255, 168, 140)),
    Side.WILD: ("jagged", (190, 150, 232), (226, 200, 250)),
}
_COATS = {
    Side.GOOD: ((66, 132, 226), (40, 96, 200)),
    Side.EVIL: ((116, 20, 22), (206, 44, 40)),
    Side.WILD: ((90, 70, 60), (90, 70, 60)),
}
_HUGE = 2.0  # the radius from which a nameless creature on foot is shown as a troll


@cache
def _words() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((FOLDER / "models.toml").read_text(encoding="utf-8"))


def _named(table: str, *texts: str) -> str:
    words = set(re.findall("[a-z]+", fold(" ".join(texts))))
    words |= {word.removesuffix("s") for word in words}
    return next((name for name, known in _words()[table].items() if words.intersection(known)), "")


def _body(model: Model, role: Role, army: Text) -> tuple[str, bool]:
    """And whether it is a beast."""
    names = model.id, model.name.en, model.name.fr
    if role in (Role.WARG, Role.HOBBIT):
        return ("warg", True) if role is Role.WARG else ("halfling", False)
    if not model.wargear and (beast := _named("beast", *names)):
        return beast, True
    is_huge = model.radius >= _HUGE and not model.is_cavalry
    rides_like_an_orc = _named("beast", *model.wargear) in ("warg", "wolf", "boar")
    nearest = "troll" if is_huge else _named("body", army.en, army.fr) or ("orc" if rides_like_an_orc else "human")
    return _named("body", *names) or nearest, False


def _blade(model: Model, body: str) -> str:
    named = _named("weapon", *model.wargear)
    if Gear.TWO_HANDED in model.gear:
        return "great_axe" if named == "axe" else "great_weapon"
    if Gear.SPEAR in model.gear:
        return "lance" if named == "lance" and model.is_cavalry else "spear"
    usual = {"troll": "club", "ogre": "club", "giant": "club", "dwarf": "axe", "human": "sword", "elf": "sword"}
    return named or ("staff" if model.spells else usual.get(body, "hand_weapon"))


def _kit(model: Model, role: Role, body: str, shielding: bool) -> Iterator[tuple[str, str]]:
    blade, bow = f"weapon/{_blade(model, body)}", "weapon/short_bow" if Gear.ORC_BOW in model.gear else "weapon/bow"
    worn = {
        ("weapon", bow if model.range else blade): True,
        ("blade", blade): True,
        ("missile", "held/raised_shield" if shielding else bow): shielding or model.range,
        ("off_hand", "held/shield"): Gear.SHIELD in model.gear,
        ("back", "worn/cape"): model.hero,
        ("hat", "hat/crown"): role is Role.GENERAL,
        ("hat", "hat/pointed"): role is not Role.GENERAL and model.spells,
        ("hat", "hat/helmet"): role is not Role.GENERAL and not model.spells and body == "human" and model.defence > 4,
        ("plume", "hat/plume"): model.hero and role is not Role.GENERAL and not model.spells,
    }
    return (each for each, is_his in worn.items() if is_his and role is not Role.HOBBIT)


@lru_cache(maxsize=256)
def miniature_of(model: Model, side: Side, role: Role, army: Text, shielding: bool = False) -> tuple[Miniature, str]:
    """With the body of his steed, if he has one."""
    body, is_a_beast = _body(model, role, army)
    kit = () if is_a_beast else tuple(_kit(model, role, body, shielding))
    steed = _named("beast", *model.wargear) or "horse" if model.is_cavalry else ""
    return Miniature(body, *_COATS[side], kit, name=model.id), steed


@lru_cache(maxsize=512)
def shapes_of(miniature: Miniature, steed: str, pose: Pose, step: int) -> str:
    if steed and pose not in (Pose.KNOCKED_DOWN, Pose.DEAD):
        return placed(mounted(miniature, steed, pose, step), 0.9, 0, 0.5)
    if pose in (Pose.KNOCKED_DOWN, Pose.DEAD):
        marks = (("face", "face/dead"), ("blood", "base/blood")) if pose is Pose.DEAD else (("face", "face/dazed"),)
        fallen = drawing(evolve(miniature, kit=(*miniature.kit, *marks)), pose)
        beside = placed(drawing(evolve(miniature, body=steed, kit=()), pose), 0.8, -3) if steed else ""
        return beside + placed(fallen, 0.5 if steed else 0.8, 5 * bool(steed))
    return placed(drawing(miniature, pose, step), 0.9)


@cache
def base_of(side: Side, is_a_hero: bool) -> str:
    """On a dark edge, which sets it off from any ground."""
    shape, ground, rim = _BASES[side]
    base = loose(f"miniatures/base/{shape}", base=ground, rim=palette.BRASS if is_a_hero else rim)
    return placed(loose(f"miniatures/base/{shape}", base=palette.NIGHT, rim=palette.NIGHT), 1.13) + base


def sample(model: Model, side: Side, army: Army, height: int) -> pygame.Surface:
    """For a row of a roster."""
    role = Role.GENERAL if model is army.general else Role.SOLDIER
    shapes = base_of(side, model.hero) + shapes_of(*miniature_of(model, side, role, army.name), Pose.STANDING, 0)
    return framed(turned(shapes, HALF, height / 24, 90), (round(1.3 * height), height))
