"""Pictures made of several miniatures and loose drawings. They are SVG shapes until they are shown."""

import math
import re
from functools import cache, lru_cache
from io import BytesIO

import pygame
from attrs import evolve

from commandos.engine.resources import ASSETS
from commandos.ui.art.miniatures import Miniature, Pose, catalogue, drawing
from commandos.ui.toolkit.palette import Colour, blend

XY = tuple[float, float]

_SHADE, _LIGHT = 0.32, 0.3
_COLOUR = re.compile(r"#[0-9a-f]{6}")
_RIDER = 0.6  # of his steed's size


@cache
def _file(name: str) -> str:
    return (ASSETS / f"{name}.svg").read_text(encoding="utf-8")


@lru_cache(maxsize=256)
def loose(name: str, **paints: Colour) -> str:
    """A drawing of `assets/`, in the paints that `miniatures.toml` names."""
    text, own = _file(name), dict[str, str]()
    for paint, plain in paints.items():
        tones = plain, blend(plain, (0, 0, 0), _SHADE), blend(plain, (255, 255, 255), _LIGHT)
        own |= {key: f"#{bytes(tone).hex()}" for key, tone in zip(catalogue().paint[paint], tones, strict=False)}
    shapes = text[text.index(">", text.index("<svg")) + 1 : text.rindex("</svg>")]
    return _COLOUR.sub(lambda colour: own.get(colour[0], colour[0]), shapes)


def placed(shapes: str, scale: float = 1, x: float = 0, y: float = 0) -> str:
    return f'<g transform="translate({x:g} {y:g}) scale({scale:g})">{shapes}</g>'


def mounted(rider: Miniature, steed: str, pose: Pose, step: int = 0, barded: bool = False) -> str:
    """As large as the steed alone."""
    cloth = "back", "worn/caparison" if barded else "worn/saddle"
    is_walking = pose is Pose.WALKING
    under = drawing(evolve(rider, body=steed, kit=(cloth,)), pose if is_walking else Pose.STANDING, step)
    return under + placed(drawing(rider, Pose.STANDING if is_walking else pose, step), _RIDER, 0, 1)


@lru_cache(maxsize=256)
def picture(shapes: str, half: XY, zoom: float) -> pygame.Surface:
    """What lies within `half` of their origin, at so many pixels to their unit. The origin stays in the middle."""
    x, y = (math.ceil(side * zoom) for side in half)
    svg = f'<svg width="{2 * x}" height="{2 * y}">{placed(shapes, zoom, x, y)}</svg>'
    image = pygame.image.load(BytesIO(svg.encode()), "vignette.svg")
    drawn, whole = image.get_bounding_rect(), image.get_rect()
    spare = min(drawn.left, whole.right - drawn.right), min(drawn.top, whole.bottom - drawn.bottom)
    image = image.subsurface(whole.inflate([-2 * max(0, each - 1) for each in spare]))
    # In the window's own order of colours, it is drawn much faster.
    return pygame.image.frombytes(pygame.image.tobytes(image, "BGRA"), image.size, "BGRA")


@lru_cache(maxsize=768)
def turned(shapes: str, half: XY, zoom: float, facing: int, dim: bool = False) -> pygame.Surface:
    """Reading SVG is slow, so one reading serves for every facing, and for a doubling of the zoom."""
    fine = 2.0 ** math.ceil(math.log2(zoom))
    image = picture(shapes, half, fine)
    if facing % 90:  # a plain turn leaves steps, which the shrinking smooths away
        image, fine = pygame.transform.smoothscale(image, [2 * side for side in image.size]), 2 * fine
    image = pygame.transform.rotate(image, -facing)
    image = pygame.transform.smoothscale(image, [max(1, round(side * zoom / fine)) for side in image.size])
    if dim:
        image.fill((140, 140, 140), special_flags=pygame.BLEND_RGB_MULT)
    return image


def show(surface: pygame.Surface, image: pygame.Surface, centre: XY, alpha: int = 255) -> None:
    image.set_alpha(alpha)
    surface.blit(image, (round(centre[0] - image.width / 2), round(centre[1] - image.height / 2)))


def framed(image: pygame.Surface, room: tuple[int, int]) -> pygame.Surface:
    """In the middle of a picture of that size, and shrunk if it must be."""
    frame, drawn = pygame.Surface(room, pygame.SRCALPHA), image.subsurface(image.get_bounding_rect())
    if drawn.width > room[0] or drawn.height > room[1]:
        drawn = pygame.transform.smoothscale(drawn, drawn.get_rect().fit(frame.get_rect()).size)
    show(frame, drawn, frame.get_rect().center)
    return frame
