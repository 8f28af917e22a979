"""From places on the table to pixels in the window."""

from attrs import evolve, frozen
from pygame import Rect

from commandos.geometry.plane import Point

XY = tuple[float, float]

MARGIN = 12
NEAREST = 110.0  # pixels to the inch, in a board 560 pixels high


@frozen
class Camera:
    table: Point
    port: tuple[int, int, int, int]
    centre: Point
    zoom: float
    nearest: float = NEAREST

    @classmethod
    def fitted(cls, table: Point, port: Rect, nearest: float = NEAREST) -> "Camera":
        zoom = min((port.width - 2 * MARGIN) / table.x, (port.height - 2 * MARGIN) / table.y)
        return cls(
            table, (port.x, port.y, port.width, port.height), Point(table.x / 2, table.y / 2), max(zoom, 0.01), nearest
        )

    @property
    def rect(self) -> Rect:
        return Rect(self.port)

    def pixel(self, point: Point | XY) -> XY:
        x, y, width, height = self.port
        east, south = point[0] - self.centre.x, point[1] - self.centre.y
        return x + width / 2 + east * self.zoom, y + height / 2 + south * self.zoom

    def point(self, pixel: XY) -> Point:
        left, top = self.pixel((0, 0))
        return Point((pixel[0] - left) / self.zoom, (pixel[1] - top) / self.zoom)

    @property
    def table_rect(self) -> Rect:
        (left, top), (right, bottom) = self.pixel((0, 0)), self.pixel(self.table)
        return Rect(round(left), round(top), round(right - left), round(bottom - top))

    def centred(self, on: Point) -> "Camera":
        return evolve(self, centre=Point(min(max(on.x, 0), self.table.x), min(max(on.y, 0), self.table.y)))

    def panned(self, dx: float, dy: float) -> "Camera":
        return self.centred(Point(self.centre.x - dx / self.zoom, self.centre.y - dy / self.zoom))

    def zoomed(self, factor: float, about: XY) -> "Camera":
        """The point under the cursor stays under it. Zooming right out shows the whole table again."""
        whole = Camera.fitted(self.table, self.rect, self.nearest)
        zoom = min(self.zoom * factor, self.nearest * self.port[3] / 560)
        if zoom <= whole.zoom:
            return whole
        closer = evolve(self, zoom=zoom)
        x, y = closer.pixel(self.point(about))
        return closer.panned(about[0] - x, about[1] - y)
