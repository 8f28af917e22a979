"""Painted figures, put together from the SVG parts in `assets/miniatures`."""

import math
import re
import tomllib
import zlib
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cache, lru_cache
from io import BytesIO
from typing import Any

import cattrs
import pygame
from attrs import Factory, frozen

from commandos.engine.resources import ASSETS
from commandos.storage.pictures import Picture
from commandos.ui.art.own_pictures import lay_picture
from commandos.ui.toolkit.palette import Colour

FOLDER = ASSETS / "miniatures"
HALF = 2.6  # of a sprite's side, in base radii
STEEL = (200, 210, 218)
_UNITS = 10  # to a base's radius, and to the length of a limb
_FIGURE = 1.04  # he is larger than life, as miniatures are
_A_FACE = 1.16
_TURNS = 5  # degrees between two sprites
_SIZES_APART = 1.35
_ARMS = "weapon", "blade", "missile", "slung", "off_hand"
_SHADE, _LIGHT = 0.32, 0.3
_SHADOW = '<circle r="12.2" fill="#000000" opacity="0.35"/>'
_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")


class Pose(StrEnum):
    STANDING = "standing"
    WALKING = "walking"
    CRAWLING = "crawling"
    SWIMMING = "swimming"
    DRAGGING = "dragging"
    STRIKING = "striking"
    SHOOTING = "shooting"
    KNOCKED_DOWN = "knocked_down"
    DEAD = "dead"
    BOUND = "bound"


_UPRIGHT = frozenset(Pose) - {Pose.CRAWLING, Pose.SWIMMING, Pose.KNOCKED_DOWN, Pose.DEAD}
Parts = dict[str, tuple[str, ...]]  # by slot


@frozen
class _Place:
    slot: str
    at: tuple[float, float] = (0, 0)
    to: tuple[float, float] | None = None
    turn: float = 0
    scale: float = 1


@frozen
class _Rig:
    parts: Parts
    poses: dict[str, tuple[str, ...]]


@frozen
class Body:
    skins: tuple[str, ...]
    hairs: tuple[str, ...]
    parts: Parts = Factory(dict)
    rig: str = "biped"
    scale: float = 1
    head: float = 1
    build: tuple[float, float] = (1, 1)
    coat: str = ""  # whatever his side wears
    bare: bool = False
    hooded: bool = False  # a hood would hide what tells the others apart


@frozen
class Catalogue:
    paint: dict[str, tuple[str, ...]]
    rig: dict[str, _Rig]
    stance: dict[str, tuple[_Place, ...]]
    body: dict[str, Body]


@cache
def catalogue() -> Catalogue:
    data = tomllib.loads((FOLDER / "miniatures.toml").read_text(encoding="utf-8"))
    bodies: dict[str, dict[str, Any]] = data["body"]
    for name, body in bodies.items():
        like = bodies.get(body.pop("like", ""), {})
        bodies[name] = like | body | {"parts": like.get("parts", {}) | body.get("parts", {})}
    return cattrs.structure(data, Catalogue)


@frozen(cache_hash=True)
class Miniature:
    body: str
    coat: Colour
    trim: Colour
    kit: tuple[tuple[str, str], ...] = ()  # slots and parts. They go over the body's own, but for a hat
    stand: str = ""  # the part that he stands on
    base: Colour = (0, 0, 0)
    rim: Colour = (0, 0, 0)
    name: str = ""  # which picks his skin and hair
    plate: Colour = STEEL
    picture: Picture | None = None  # his own, in place of his body
    is_a_portrait: bool = False  # his head is larger, and he looks up at the player if he has a face in `front/`
    arms: float = 1  # the scale of his weapons


def sprite(
    miniature: Miniature, pose: Pose, facing: float, radius: float, step: int = 0, glance: float = 0
) -> pygame.Surface:
    """`radius` is his base's, in pixels. A pose may have two steps, and `glance` turns his head alone."""
    turn, head = (round(angle / _TURNS) * _TURNS for angle in (facing, glance))
    return _sprite(miniature, pose, step % 2, head, turn % 360, max(2, round(radius)))


def hasty_sprite(
    miniature: Miniature, pose: Pose, facing: float, radius: float, step: int = 0, glance: float = 0
) -> pygame.Surface:
    """For one who moves, or while the camera does. It is a little less sharp, and far quicker."""
    return _hasty_sprite(
        miniature, pose, step % 2, glance, round(facing / _TURNS) * _TURNS % 360, max(2, round(radius))
    )


@lru_cache(maxsize=200)
def _hasty_sprite(
    miniature: Miniature, pose: Pose, step: int, glance: float, facing: int, radius: int
) -> pygame.Surface:
    kept = round(_SIZES_APART ** math.ceil(math.log(radius, _SIZES_APART)))
    if not _looks_up(miniature, pose):
        return pygame.transform.rotozoom(sprite(miniature, pose, 0, kept, step, glance), -facing, radius / kept)
    image = pygame.transform.rotozoom(_headless(miniature, pose, step, kept), -facing, radius / kept)
    face = _hasty_face(miniature, glance, kept, radius)
    image.blit(face, face.get_rect(center=image.get_rect().center))
    return image


@lru_cache(maxsize=200)
def _headless(miniature: Miniature, pose: Pose, step: int, radius: int) -> pygame.Surface:
    return _trimmed(_raster(_SHADOW * bool(miniature.stand) + drawing(miniature, pose, step), HALF, radius))


@lru_cache(maxsize=200)
def _hasty_face(miniature: Miniature, glance: float, kept: int, radius: int) -> pygame.Surface:
    if glance or radius != kept:
        return pygame.transform.rotozoom(_hasty_face(miniature, 0, kept, kept), -glance, radius / kept)
    return _trimmed(_raster(_face(miniature), HALF, kept))


@lru_cache(maxsize=600)
def _sprite(miniature: Miniature, pose: Pose, step: int, glance: int, facing: int, radius: int) -> pygame.Surface:
    shapes = f'<g transform="rotate({facing})">{drawing(miniature, pose, step, glance)}</g>'
    if _looks_up(miniature, pose):
        shapes += f'<g transform="rotate({glance})">{_face(miniature)}</g>'
    image = _raster(_SHADOW * bool(miniature.stand) + shapes, HALF, radius)
    if miniature.picture:
        lay_picture(image, miniature.picture, miniature.coat, facing, radius, _is_only_a_picture(miniature, pose))
    if pose is Pose.DEAD:  # so that the living stand out
        (grey := pygame.transform.grayscale(image)).set_alpha(110)
        image.blit(grey, (0, 0))
    return _trimmed(image)


def _trimmed(image: pygame.Surface) -> pygame.Surface:
    """With the same middle."""
    drawn, whole = image.get_bounding_rect(), image.get_rect()
    spare = min(drawn.left, whole.right - drawn.right) - 1, min(drawn.top, whole.bottom - drawn.bottom) - 1
    image = image.subsurface(whole.inflate([-2 * max(0, each) for each in spare]))
    return pygame.image.frombytes(
        pygame.image.tobytes(image, "BGRA"), image.size, "BGRA"
    )  # as the screen has them, for speed


@lru_cache(maxsize=128)
def picture_of(part: str, side: int, turn: float = 0) -> pygame.Surface:
    """One part alone, as large as fits a square."""
    whole = _raster(f'<g transform="rotate({turn})">{_part(part)}</g>', HALF, side)
    drawn = whole.subsurface(whole.get_bounding_rect())
    return pygame.transform.smoothscale(drawn, drawn.get_rect().fit((0, 0, side, side)).size)


def _raster(shapes: str, half: float, radius: float) -> pygame.Surface:
    side = 2 * math.ceil(half * radius)
    placed = f'<g transform="translate({side / 2} {side / 2}) scale({radius / _UNITS})">{shapes}</g>'
    return pygame.image.load(BytesIO(f'<svg width="{side}" height="{side}">{placed}</svg>'.encode()), "sprite.svg")


@lru_cache(maxsize=256)
def drawing(miniature: Miniature, pose: Pose, step: int = 0, glance: int = 0) -> str:
    """As SVG shapes, facing up the page. One who looks up has no head here, since it does not turn with him."""
    known = catalogue()
    body = known.body[miniature.body]
    poses = known.rig[body.rig].poses
    stances = next(poses[name] for name in (f"{pose}_{step + 1}", pose, Pose.STANDING) if name in poses)
    parts = _parts(miniature, body)
    sizes = dict.fromkeys(_ARMS, miniature.arms) | dict.fromkeys(
        ("head", "face"), body.head if miniature.is_a_portrait else 1
    )
    left_out = "head" if _looks_up(miniature, pose) else ""
    placed = (
        f'<g transform="{_transform(place, glance, sizes.get(place.slot, 1))}">{"".join(map(_part, parts[place.slot]))}</g>'
        for stance in (() if _is_only_a_picture(miniature, pose) else stances)
        for place in known.stance[stance]
        if place.slot in parts and place.slot != left_out
    )
    stand = _part(miniature.stand) if miniature.stand else ""
    wide, long = (each * body.scale * _FIGURE for each in body.build)
    shapes = f'{stand}<g transform="scale({wide:.3f} {long:.3f})">{"".join(placed)}</g>'
    return _painted(shapes, miniature, body)


def _painted(shapes: str, miniature: Miniature, body: Body) -> str:
    paints = dict(_paints(miniature, body))
    return _COLOUR.sub(lambda colour: paints.get(colour[0].lower(), colour[0]), shapes)


def _looks_up(miniature: Miniature, pose: Pose) -> bool:
    """A face says far more than a scalp, but only the right way up: upside down, hair is taken for a beard."""
    return pose in _UPRIGHT and bool(_face(miniature))


@lru_cache(maxsize=256)
def _face(miniature: Miniature) -> str:
    """Nothing unless all that he has on his head is also drawn from the front."""
    body = catalogue().body[miniature.body]
    parts = [f"front/{part.partition('/')[2]}" for part in _parts(miniature, body).get("head", ())]
    if not (miniature.is_a_portrait and body.rig == "biped" and parts and all(map(has_part, parts))):
        return ""
    shapes = f'<g transform="scale({body.scale * body.head * _A_FACE:.3f})">{"".join(map(_part, parts))}</g>'
    return _painted(shapes, miniature, body)


def _is_only_a_picture(miniature: Miniature, pose: Pose) -> bool:
    """In any other pose, limbs show round it."""
    return bool(miniature.picture) and pose in (Pose.STANDING, Pose.WALKING)


def _parts(miniature: Miniature, body: Body) -> Mapping[str, Sequence[str]]:
    parts = catalogue().rig[body.rig].parts | body.parts
    if any(slot == "hat" for slot, _part in miniature.kit):
        parts["hat"] = ()
    for slot, part in miniature.kit:
        parts[slot] = (*parts.get(slot, ()), part)
    on_his_head = (part for slot in ("hair", "head", "hat", "plume") for part in parts.get(slot, ()))
    return parts | ({"head": (), "face": ()} if miniature.picture else {"head": tuple(on_his_head)})


def _transform(place: _Place, glance: int, size: float) -> str:
    (x, y), turn, length = place.at, place.turn + glance * (place.slot == "head"), place.scale
    if place.to:
        east, south = place.to[0] - x, place.to[1] - y
        turn, length = math.degrees(math.atan2(east, -south)), math.hypot(east, south) / _UNITS
    return f"translate({x} {y}) rotate({turn:.1f}) scale({place.scale * size:.2f} {length * size:.2f})"


def _paints(miniature: Miniature, body: Body) -> Iterator[tuple[str, str]]:
    """Each colour that stands for a paint, with his own."""
    chance = zlib.crc32(miniature.name.encode())
    skin, hair = body.skins[chance % len(body.skins)], body.hairs[chance // 16 % len(body.hairs)]
    own: dict[str, str | Colour] = {
        "skin": skin,
        "hair": hair,
        "coat": skin if body.bare else body.coat or miniature.coat,
        "trim": miniature.trim,
        "plate": miniature.plate,
        "base": miniature.base,
        "rim": miniature.rim,
    }
    for paint, keys in catalogue().paint.items():
        plain = pygame.Color(own[paint])
        tones = plain, plain.lerp("black", _SHADE), plain.lerp("white", _LIGHT)
        yield from ((key, "#{:02x}{:02x}{:02x}".format(*tone[:3])) for key, tone in zip(keys, tones, strict=False))


def has_part(name: str) -> bool:
    return name in _part_names()


@cache
def _part_names() -> frozenset[str]:
    return frozenset(f"{path.parent.name}/{path.stem}" for path in FOLDER.glob("*/*.svg"))


@cache
def _part(name: str) -> str:
    """What its file has between the tags of its root."""
    text = (FOLDER / f"{name}.svg").read_text(encoding="utf-8")
    return text[text.index(">", text.index("<svg")) + 1 : text.rindex("</svg>")]
