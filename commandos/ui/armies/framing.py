"""A camera that keeps the armies large on the screen, for as long as the player leaves its zoom alone."""

from collections.abc import Sequence
from functools import partial
from statistics import median

from attrs import evolve

from commandos.geometry.plane import Point
from commandos.ui.toolkit.camera import MARGIN, Camera

ROOM = 9.0  # centimetres round the pieces, for their labels and for a move
_WORTH_IT = 1.2  # a change of zoom
_FRAMES = 10  # of a glide


def whole(camera: Camera) -> Camera:
    return Camera.fitted(camera.table, camera.rect, camera.nearest)


def framed(
    camera: Camera, first: Sequence[Point], others: Sequence[Point], zooms: tuple[float, float], room: float = ROOM
) -> Camera:
    """It shows the `first`, and as much of the others as it can. `zooms` bound it, as multiples of the whole table's."""
    camera = whole(camera)
    if not first:
        return camera
    spans = [(min(axis), max(axis)) for axis in zip(*(each.xy for each in (*first, *others)), strict=True)]
    fits = min(pixels / (high - low + 2 * room) for pixels, (low, high) in zip(camera.rect.size, spans, strict=True))
    zoom, centre = min(max(fits, zooms[0] * camera.zoom), zooms[1] * camera.zoom), []
    for axis, (low, high) in enumerate(spans):
        own, half = [each.xy[axis] for each in first], camera.rect.size[axis] / zoom / 2
        least, most = max(own) + room - half, min(own) - room + half
        wanted = min(max((low + high) / 2, least), most)
        if least > most:  # they fit only with less room round them, or not at all
            wanted = (least + most) / 2 if least - most < 2 * room else median(own)
        edge = min(camera.table.xy[axis] / 2, half - MARGIN / zoom)
        centre.append(min(max(wanted, edge), camera.table.xy[axis] - edge))
    return evolve(camera, centre=Point(centre[0], centre[1]), zoom=zoom)


def shows(camera: Camera, points: Sequence[Point], room: float = 0) -> bool:
    seen = camera.rect.inflate(-2 * room * camera.zoom, -2 * room * camera.zoom)
    return all(seen.collidepoint(camera.pixel(each)) for each in points)


def is_as_good(camera: Camera, best: Camera, points: Sequence[Point]) -> bool:
    """A camera that moved for a trifle would tire the player."""
    wanted = [each for each in points if shows(best, [each])]
    return 1 / _WORTH_IT < best.zoom / camera.zoom < _WORTH_IT and shows(camera, wanted, ROOM / 3)


def glide(start: Camera, end: Camera) -> list[Camera]:
    """A camera for each frame, slowing as it arrives."""
    shares = (1 - (1 - n / _FRAMES) ** 2 for n in range(1, _FRAMES))
    closer, way = end.zoom / start.zoom, partial(start.centre.towards, end.centre)
    return [*(evolve(end, centre=way(each), zoom=start.zoom * closer**each) for each in shares), end]


class Framing:
    def __init__(self) -> None:
        self.ahead: list[Camera] = []  # the rest of a glide
        self._zoom: float | None = None  # the last that it set

    def leads(self, camera: Camera) -> bool:
        return self._zoom in (None, camera.zoom)

    def go(self, camera: Camera, to: Camera) -> None:
        """The first picture of a game is framed at once."""
        self.ahead = [to] if self._zoom is None else glide(camera, to)
        self._zoom = camera.zoom

    def step(self, camera: Camera) -> Camera:
        if not self.leads(camera):
            self.ahead = []
            return camera
        camera = self.ahead.pop(0) if self.ahead else camera
        self._zoom = camera.zoom
        return camera
