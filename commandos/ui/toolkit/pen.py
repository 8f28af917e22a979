"""Lines and marks over the table: places in its own unit, thicknesses in the layout's units."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import pygame
from attrs import frozen

from commandos.games.mission.combat.armoury import Size
from commandos.games.mission.state import Figure
from commandos.geometry.plane import Point, length
from commandos.ui.art.emblems import Emblem, stamp
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.camera import XY, Camera
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.palette import Colour

SMALLEST_TOKEN = 12
_A_MANS_BASE = Size.HUMAN.radius
_LONGEST_TEXT = 220
_GAP = 0.8  # of a dash


def token_radius(figure: Figure, camera: Camera, layout: Layout) -> float:
    """Of his base, in pixels."""
    return figure.radius * camera.zoom + enlargement(camera, layout)


def enlargement(camera: Camera, layout: Layout) -> float:
    """Where a man's base would be too small to read, every radius is made larger by so many pixels."""
    zoom, smallest = camera.zoom, layout.scale * SMALLEST_TOKEN
    return max(0.0, max(4.0, smallest * min(1.0, zoom / layout.scale / 16)) - _A_MANS_BASE * zoom)


def _dashed(path: Sequence[Point], dash: float) -> Iterator[tuple[Point, Point]]:
    begins = 0.0  # where the next dash does, along this leg
    for a, b in pairwise(path):
        leg = a.distance(b)
        while leg and begins < leg:
            yield a.towards(b, max(0.0, begins) / leg), a.towards(b, (begins + dash) / leg)
            if begins + dash > leg:  # it goes on round the corner
                break
            begins += dash * (1 + _GAP)
        begins -= leg


@frozen
class Pen:
    surface: pygame.Surface
    camera: Camera
    layout: Layout

    def line(self, colour: Colour, path: Sequence[Point], width: float = 2, edged: bool = False) -> None:
        if edged:
            self.line(palette.NIGHT, path, width + 2)
        self._strokes(colour, pairwise(path), width)

    def _strokes(self, colour: Colour, strokes: Iterable[tuple[Point, Point]], width: float) -> None:
        port, zoom, (left, top) = self.camera.rect, self.camera.zoom, self.camera.pixel((0, 0))
        margin, thickness = port.inflate(20, 20), max(1, self.layout.px(width))
        for start, end in strokes:
            a, b = (left + start.x * zoom, top + start.y * zoom), (left + end.x * zoom, top + end.y * zoom)
            if port.collidepoint(a) and port.collidepoint(b):
                pygame.draw.aaline(self.surface, colour, a, b, thickness)
            elif clipped := margin.clipline(a, b):
                pygame.draw.aaline(self.surface, colour, clipped[0], clipped[1], thickness)

    def dashes(self, colour: Colour, path: Sequence[Point], width: float = 1.5, dash: float = 6) -> None:
        self._strokes(colour, _dashed(path, max(self.layout.px(dash) / self.camera.zoom, length(path) / 1000)), width)

    def chevron(self, colour: Colour, at: Point, bearing: float, size: float = 6, width: float = 2) -> None:
        reach = self.layout.px(size) / self.camera.zoom
        self.line(colour, [at.ahead(bearing + 145, reach), at, at.ahead(bearing - 145, reach)], width)

    def ring(self, colour: Colour, at: Point, radius: float, width: float = 2, dashed: bool = False) -> None:
        if dashed:
            self.dashes(colour, [at.ahead(bearing, radius) for bearing in range(0, 361, 4)], width)
        elif math.isfinite(radius):
            pygame.draw.aacircle(
                self.surface, colour, self.camera.pixel(at), radius * self.camera.zoom, max(1, self.layout.px(width))
            )

    def wash(self, colour: Colour, alpha: float, at: Point, radius: float) -> None:
        """A translucent disc."""
        centre, size = self.camera.pixel(at), radius * self.camera.zoom
        box = pygame.Rect(centre[0] - size, centre[1] - size, 2 * size + 1, 2 * size + 1).clip(self.camera.rect)
        film = pygame.Surface(box.size, pygame.SRCALPHA)
        pygame.draw.circle(film, (*colour, round(alpha)), (centre[0] - box.x, centre[1] - box.y), size)
        self.surface.blit(film, box)

    def area(self, colour: Colour, alpha: float, corners: Sequence[XY], width: float = 0) -> None:
        """A translucent polygon, which may be outlined."""
        pixels = [self.camera.pixel(each) for each in corners]
        xs, ys = zip(*pixels, strict=True)
        box = pygame.Rect(min(xs), min(ys), max(xs) - min(xs) + 2, max(ys) - min(ys) + 2).clip(self.camera.rect)
        if alpha:
            film = pygame.Surface(box.size, pygame.SRCALPHA)
            pygame.draw.polygon(film, (*colour, round(alpha)), [(x - box.x, y - box.y) for x, y in pixels])
            self.surface.blit(film, box)
        if width:
            self.line(colour, [Point(*each) for each in (*corners, corners[0])], width)

    def box(self, colour: Colour, alpha: float, one: XY, other: XY, width: float = 0) -> None:
        """An upright `area`, by two opposite corners."""
        self.area(colour, alpha, [one, (other[0], one[1]), other, (one[0], other[1])], width)

    def dot(self, colour: Colour, at: Point, radius: float = 4) -> None:
        pygame.draw.aacircle(self.surface, palette.NIGHT, self.camera.pixel(at), self.layout.px(radius) + 1.5)
        pygame.draw.aacircle(self.surface, colour, self.camera.pixel(at), self.layout.px(radius))

    def badge(self, emblem: Emblem, colour: Colour, at: Point, radius: float = 9, ink: Colour = palette.NIGHT) -> None:
        self.dot(colour, at, radius)
        stamp(self.surface, emblem, self.camera.pixel(at), self.layout.px(radius * 1.5), ink)

    def tag(self, text: str, at: Point, colour: Colour = palette.PAPER, size: float = 12, down: float = 0) -> None:
        """A text on a dark plate, for where the table is crowded."""
        plate = self.tag_box(text, at, size, down)
        pygame.draw.rect(self.surface, palette.NIGHT, plate, border_radius=self.layout.px(4))
        self.text(text, at, colour, size, down)

    def tag_box(self, text: str, at: Point, size: float, down: float) -> pygame.Rect:
        """What `tag` would cover."""
        px, (x, y) = self.layout.px, self.camera.pixel(at)
        plate = pygame.Rect(0, 0, text_drawing.width(text, px(size), True) + px(8), px(size + 4))
        return plate.move_to(center=(x, y + down))

    def text_box(self, text: str, at: Point, size: float, down: float) -> pygame.Rect:
        """What `text` would cover."""
        x, y = self.camera.pixel(at)
        width = min(text_drawing.width(text, self.layout.px(size), True), self.layout.px(_LONGEST_TEXT))
        return pygame.Rect(0, 0, width, self.layout.px(size)).move_to(center=(x, y + down))

    def clear_of(self, taken: list[pygame.Rect], text: str, at: Point, size: float, down: float) -> float:
        """The `down` for a label that covers nothing `taken`: this one, its opposite, or farther out. It is then taken too."""
        px = self.layout.px
        outwards = math.copysign(px(size + 5), down)
        downs = [side * (down + n * outwards) for n in range(5) for side in (1, -1)]
        boxes = {each: self.text_box(text, at, size, each).inflate(px(8), px(4)) for each in downs}
        best = min(
            downs, key=lambda each: (not self.camera.rect.contains(boxes[each]), len(boxes[each].collidelistall(taken)))
        )
        taken.append(boxes[best])
        return best

    def text(self, text: str, at: Point, colour: Colour = palette.PAPER, size: float = 12, down: float = 0) -> None:
        x, y = self.camera.pixel(at)
        room = self.layout.px(_LONGEST_TEXT)
        text_drawing.write(
            self.surface, text, self.layout.px(size), colour, bold=True, outlined=True, room=room, center=(x, y + down)
        )
