"""What every table has: a camera, and a painting of its ground laid under it."""

from collections.abc import Callable
from functools import lru_cache

import pygame

from commandos.geometry.plane import Point
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.camera import NEAREST, Camera
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.pen import Pen

_SCRAP_STEP = 256  # pixels


class Layer:
    """A picture of the board, painted over the layer beneath whenever its key changes."""

    def __init__(self) -> None:
        self._key: object = None
        self._image = pygame.Surface((0, 0))

    def show(
        self,
        surface: pygame.Surface,
        port: pygame.Rect,
        key: object,
        paint: Callable[[pygame.Surface], None],
        keep: bool = True,
    ) -> None:
        """A picture that the next frame will not want is painted straight on the surface, which saves a copy."""
        if not keep:
            clip = surface.get_clip()
            surface.set_clip(port)
            paint(surface)
            surface.set_clip(clip)
            return
        if self._image.size != port.bottomright:
            self._image, self._key = pygame.Surface(port.bottomright, depth=32), None
        if key != self._key:
            self._key = key
            self._image.set_clip(port)
            paint(self._image)
        self.show_again(surface, port)

    def show_again(self, surface: pygame.Surface, port: pygame.Rect) -> None:
        """The last picture that was kept."""
        surface.blit(self._image, port, port)


class KeptParts:
    """Parts of a frame, to be shown again for as long as their key stays the same."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._key: object = None
        self._parts: list[tuple[pygame.Surface, pygame.Rect]] = []

    def keep(self, surface: pygame.Surface, key: object, boxes: list[pygame.Rect]) -> None:
        inside = (box.clip(surface.get_rect()) for box in boxes)
        self._key, self._parts = key, [(surface.subsurface(box).copy(), box) for box in inside]

    def show(self, surface: pygame.Surface, key: object) -> bool:
        """False if they must be drawn afresh."""
        if key != self._key:
            self.forget()
        surface.blits(self._parts)
        return bool(self._parts)


def scrap(size: tuple[int, int], like: pygame.Surface) -> pygame.Surface:
    """To scale into, and to use at once. A new surface costs a third as much as the scaling."""
    wide, high = ((side // _SCRAP_STEP + 1) * _SCRAP_STEP for side in size)
    return _scrap((wide, high), like.get_bitsize(), like.get_masks()).subsurface((0, 0), size)


@lru_cache(maxsize=2)
def _scrap(size: tuple[int, int], depth: int, masks: tuple[int, int, int, int]) -> pygame.Surface:
    return pygame.Surface(size, 0, depth, masks)


class Canvas:
    NEAREST = NEAREST
    is_fogged = False  # whether it is given only what one side knows, unlike a review or a picture

    def __init__(self, size: Point, port: pygame.Rect, layout: Layout, live: bool = True) -> None:
        """A `live` one is drawn again and again, and may take a few frames over what is slow."""
        self.camera, self.layout = Camera.fitted(size, port, self.NEAREST), layout

    @property
    def behind(self) -> bool:
        """Whether the next frame will show more, though nothing changes."""
        return False

    def prepare(self) -> bool:
        """In spare time, work on a better picture. False if there was nothing to do."""
        return False

    def resize(self, port: pygame.Rect, layout: Layout) -> None:
        self.camera, self.layout = Camera.fitted(self.camera.table, port, self.NEAREST), layout

    def pen(self, surface: pygame.Surface) -> Pen:
        return Pen(surface, self.camera, self.layout)

    def draw_legend(self, pen: Pen) -> None:
        """That of the last frame, if it has one. It comes after all else on the table, so that nothing hides it."""

    def between_legends(self, port: pygame.Rect) -> pygame.Rect:
        return port

    def lay(self, surface: pygame.Surface, painting: pygame.Surface, zoom: float, is_fine: bool = True) -> None:
        """`zoom` is the painting's own. While the camera moves, nobody can see whether it `is_fine`."""
        camera = self.camera
        first, last = camera.point(camera.rect.topleft), camera.point(camera.rect.bottomright)
        scale = camera.zoom / zoom
        spare = 3 + 2 / scale  # for rounding, in the painting and again on the screen
        part = pygame.Rect(
            first.x * zoom - 1, first.y * zoom - 1, (last.x - first.x) * zoom + spare, (last.y - first.y) * zoom + spare
        ).clip(painting.get_rect())
        laid = pygame.Rect(
            camera.pixel((part.x / zoom, part.y / zoom)), (round(part.width * scale), round(part.height * scale))
        )
        if not laid.contains(camera.rect):
            surface.fill(palette.NIGHT)
            pygame.draw.rect(surface, (70, 52, 36), camera.table_rect.inflate(12, 12), 10, border_radius=4)
        if laid:
            scaled = pygame.transform.smoothscale if is_fine else pygame.transform.scale
            surface.blit(scaled(painting.subsurface(part), laid.size, scrap(laid.size, painting)), laid)
