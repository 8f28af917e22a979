"""A battle's stands, signs and commanders, as `assets/miniatures/troops.toml` dresses them. A unit here is a millimetre."""

import tomllib
from collections.abc import Iterator
from enum import StrEnum, auto
from functools import cache, lru_cache
from typing import Any

import cattrs
import pygame
from attrs import Factory, evolve, frozen

from commandos.geometry.stands import Size
from commandos.ui.art.emblems import Emblem, stamp
from commandos.ui.art.miniatures import FOLDER, Miniature, Pose, catalogue, drawing
from commandos.ui.art.vignettes import loose, mounted, placed, turned
from commandos.ui.toolkit.palette import NIGHT, PAPER, Colour, blend, shade

DETAILED = 11.0  # pixels to the centimetre. Below it, a stand has fewer and larger troops
NEUTRAL = "neutral"
_MM = 10
_OVERHANG = 9  # of spears and banners
_WINGS = 18
_RIM = 3


class Figurine(StrEnum):
    SPEARS = auto()
    BOWS = auto()
    RIDERS = auto()
    CHARIOT = auto()
    BEAST = auto()
    FLYER = auto()
    GUN = auto()
    TOWER = auto()


@frozen(cache_hash=True)
class Livery:
    """One side's stands are pale and the other's dark, so that no colour is needed to tell them apart."""

    colour: Colour
    coat: Colour
    trim: Colour
    army: str = NEUTRAL
    pale: bool = False

    @property
    def ground(self) -> Colour:
        return blend(self.colour, (252, 250, 226), 0.94) if self.pale else shade(self.colour, 0.2)

    @property
    def edge(self) -> Colour:
        return self.colour if self.pale else blend(shade(self.colour, 1.3), PAPER, 0.15)

    @property
    def ink(self) -> Colour:
        return shade(self.colour, 0.5) if self.pale else (255, 250, 236)


@frozen
class _Look:
    body: str
    steed: str
    beast: str
    engine: str
    kit: dict[str, str] = Factory(dict)
    barded: bool = False
    large: bool = False
    ridden: bool = False  # a beast

    @property
    def pose(self) -> Pose:
        return Pose.SHOOTING if "missile" in self.kit else Pose.STANDING

    def man(self, livery: Livery, name: str = "", **more: str) -> Miniature:
        return Miniature(self.body, livery.coat, livery.trim, tuple((self.kit | more).items()), name=name)


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads((FOLDER / "troops.toml").read_text(encoding="utf-8"))


@cache
def livery(army: str, pale: bool, spare: bool = False) -> Livery:
    known = army if army in _data()["army"] else NEUTRAL
    return cattrs.structure(_data()["army"][known]["liveries"][spare] | {"army": known, "pale": pale}, Livery)


def _look(livery: Livery, *layers: dict[str, Any]) -> _Look:
    keys = {key: value for layer in (_data()["army"][livery.army]["look"], *layers) for key, value in layer.items()}
    return cattrs.structure(keys, _Look)


def _abreast(count: int, front: float) -> list[float]:
    return [front * ((n + 0.5) / count - 0.5) for n in range(count)]


def _foot(look: _Look, livery: Livery, size: Size, near: bool, bearer: bool) -> Iterator[str]:
    pace = 20 if look.large else 12 if near else 19
    rows, files = (_abreast(max(1, round(side / pace)), side - 3) for side in (size.depth, size.front))
    for y in rows:
        for x in files:
            is_the_bearer = bearer and not look.large and (x, y) == (files[-1], rows[-1])
            man = look.man(livery, f"{x}{y}", **({"off_hand": "held/banner"} if is_the_bearer else {}))
            yield placed(
                drawing(man, Pose.STANDING if is_the_bearer else look.pose),
                pace / (22 if near else 19),
                x,
                y + (1 if near else 2),
            )


def _riders(look: _Look, livery: Livery, near: bool, bearer: bool) -> Iterator[str]:
    for n, x in enumerate(_abreast(2 if near else 1, 18)):
        has_the_banner = bearer and n == 1
        man = look.man(livery, str(n), **({"off_hand": "held/banner"} if has_the_banner else {}))
        shapes = mounted(man, look.steed, Pose.STANDING if has_the_banner else look.pose, barded=look.barded)
        yield placed(shapes, 1 if near else 1.25, x, 7 * n - 2 if near else 1)


def _chariot(look: _Look, livery: Livery) -> Iterator[str]:
    for x in (-4.2, 4.2):
        yield placed(drawing(Miniature(look.steed, livery.coat, livery.trim), Pose.STANDING), 0.72, x, -7)
    yield loose("miniatures/engine/chariot", coat=livery.coat, trim=livery.trim)
    yield placed(drawing(look.man(livery), look.pose), 0.52, 0, 12)


def _beast(look: _Look, livery: Livery, flies: bool) -> Iterator[str]:
    is_armed = catalogue().body[look.beast].rig == "biped"
    beast = evolve(look.man(livery), body=look.beast, kit=tuple(look.kit.items()) * is_armed)
    yield placed(drawing(beast, Pose.WALKING), 1.45 if look.large else 0.95 if flies else 1.35)
    if look.ridden:
        yield placed(drawing(look.man(livery), look.pose), 0.55, 0, -1)


def _gun(look: _Look, livery: Livery, is_wide: bool) -> Iterator[str]:
    engine = loose(f"miniatures/{look.engine}", coat=livery.coat, trim=livery.trim)
    yield placed(engine, 0.7) if is_wide else placed(engine, 0.95, 0, -2)
    for x, y in ((-13, 2), (13, 2)) if is_wide else ((-5, 14.5), (5, 15)):
        yield placed(drawing(look.man(livery, str(x)), Pose.STANDING), 0.44, x, y)


def _troops(kind: Figurine, look: _Look, livery: Livery, size: Size, near: bool, bearer: bool) -> str:
    is_wide = size.front > size.depth
    match kind:
        case Figurine.SPEARS | Figurine.BOWS:
            return "".join(_foot(look, livery, size, near, bearer))
        case Figurine.RIDERS:
            return "".join(_riders(look, livery, near, bearer))
        case Figurine.CHARIOT:
            chariot = "".join(_chariot(look, livery))
            return placed(chariot, 0.6, -10) + placed(chariot, 0.6, 10) if is_wide else chariot
        case Figurine.BEAST | Figurine.FLYER:
            return placed("".join(_beast(look, livery, kind is Figurine.FLYER)), 0.75 if is_wide else 1)
        case Figurine.GUN:
            return "".join(_gun(look, livery, is_wide))
        case Figurine.TOWER:
            return loose(f"miniatures/{look.engine}", coat=livery.coat)


def _hex(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"


def _base(livery: Livery, size: Size, near: bool) -> str:
    """From near, its front has a pale point. From afar, that is left to its tray."""
    x, y, ground, night = size.front / 2, size.depth / 2, _hex(livery.ground), _hex(NIGHT)
    if not near:
        return f'<path d="M{-x} {-y}H{x}V{y}H{-x}Z" fill="{ground}" stroke="{_hex(livery.colour)}" stroke-width="0.7"/>'
    return (
        f'<path d="M{-x} {-y}H{x}V{y}H{-x}Z" fill="{night}" stroke="{night}" stroke-width="0.4"/>'
        f'<path d="M{1 - x} {1 - y}H{x - 1}V{y - 1}H{1 - x}Z" fill="{ground}" stroke="{_hex(livery.edge)}"/>'
        f'<path d="M{0.6 - x} {1.5 - y}V{0.3 - y}H-3L0 {-y - 3}L3 {0.3 - y}H{x - 0.6}V{1.5 - y}Z" '
        f'fill="{_hex(PAPER)}" stroke="{night}" stroke-width="0.4"/>'
    )


@lru_cache(maxsize=32)
def _tray(livery: Livery, size: Size) -> str:
    x, y = size.front * _MM / 2 + _RIM, size.depth * _MM / 2 + _RIM
    front = shade(livery.colour, 1.1) if livery.pale else blend(livery.edge, PAPER, 0.55)
    return (
        f'<path d="M{-x} {-y - 1}H{x}V{y}H{-x}Z" fill="{_hex(livery.ground)}" stroke="{_hex(NIGHT)}" stroke-width="1.4"/>'
        f'<path d="M{-x} {_RIM - y}V{-y - 1}H-7L0 {-y - 7}L7 {-y - 1}H{x}V{_RIM - y}Z" fill="{_hex(front)}"/>'
    )


def tray_image(livery: Livery, size: Size, zoom: float, facing: int) -> pygame.Surface:
    """What a stand lies on from afar: a rim that sets it off from any ground, with a bright, pointed front edge."""
    half = size.front * _MM / 2 + _WINGS, size.depth * _MM / 2 + _WINGS
    return turned(_tray(livery, size), half, zoom / _MM, facing)


@lru_cache(maxsize=256)
def _stand(kind: Figurine, profile: str, livery: Livery, size: Size, near: bool, bearer: bool) -> str:
    look = _look(livery, _data()["kind"][kind], _data()["profile"].get(profile, {}))
    size = Size(size.front * _MM, size.depth * _MM)
    troops = _troops(kind, look, livery, size, near, bearer)
    return placed(troops, 1.6) if kind is Figurine.TOWER else _base(livery, size, near) + troops


def stand_image(
    kind: Figurine, profile: str, livery: Livery, size: Size, zoom: float, facing: int, bearer: bool = False
) -> pygame.Surface:
    """From near, the `bearer` has its unit's banner."""
    near, beyond = zoom >= DETAILED, _WINGS if kind in (Figurine.FLYER, Figurine.TOWER) else _OVERHANG
    half = size.front * _MM / 2 + beyond, size.depth * _MM / 2 + beyond
    return turned(_stand(kind, profile, livery, size, near, bearer and near), half, zoom / _MM, facing)


@lru_cache(maxsize=256)
def sign_image(emblem: Emblem, livery: Livery, width: int, facing: int) -> pygame.Surface:
    """It points the way that its unit faces, and its emblem stays upright."""
    shield = loose("miniatures/sign/unit", base=livery.ground, rim=livery.ground if livery.pale else PAPER)
    image = turned(shield, (23, 23), width / 20, facing).copy()
    stamp(image, emblem, (image.width / 2, image.height / 2), 0.72 * width, livery.ink)
    return image


@lru_cache(maxsize=64)
def _commander(rank: str, flies: bool, livery: Livery) -> str:
    look = _look(livery, _data()["rank"][rank])
    man, rim = look.man(livery, rank), PAPER if livery.pale else shade(livery.colour, 1.3)
    base = loose(f"miniatures/base/{'disc' if livery.pale else 'tile'}", base=livery.ground, rim=rim)
    if flies:
        return base + mounted(man, "eagle", look.pose)
    if look.steed:
        return base + placed(mounted(man, look.steed, look.pose, barded=look.barded), 0.95)
    return base + placed(drawing(man, look.pose), 0.72)


def commander_image(rank: str, flies: bool, livery: Livery, radius: float, facing: int) -> pygame.Surface:
    return turned(_commander(rank, flies, livery), (21, 21), radius / 10, facing)
