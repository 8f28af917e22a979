"""The map of a page: the window's own picture, with the place of each cell for the page to draw on."""

import base64
import io

import pygame
from attrs import frozen
from PIL import Image

from commandos.campaign.hexes import Cell
from commandos.campaign.view import View
from commandos.ui.art.vignettes import loose
from commandos.ui.campaign import factions, map_terrain
from commandos.ui.campaign.map_renderer import MapRenderer, banner, seat_colour
from commandos.ui.exports.snapshot import encoded
from commandos.ui.toolkit import palette

_ZOOM, _LONGEST_SIDE = 140, 2600  # pixels
_FIGURES = {"march": "army", "raid": "raider", "build": "works"}


@frozen
class PageMap:
    """Neighbours are 1 apart."""

    picture: str
    width: float
    height: float
    places: dict[Cell, tuple[float, float]]
    hexagon: str
    banners: list[str]  # by seat
    badges: dict[int, str]  # by faction


def _data_url(form: str, picture: bytes) -> str:
    return f"data:image/{form};base64,{base64.b64encode(picture).decode()}"


def page_map(view: View) -> PageMap:
    width, height = map_terrain.extent(view.map)
    zoom = min(_ZOOM, _LONGEST_SIDE / max(width, height))
    surface = pygame.Surface((round(width * zoom), round(height * zoom)), depth=32)
    surface.fill(palette.NIGHT)
    MapRenderer(view, surface.get_rect()).draw(surface, sorted({each.cell for each in view.offers if not each.why_not}))
    picture = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
    picture.save(jpeg := io.BytesIO(), "JPEG", quality=84, subsampling=0)
    places = {cell: map_terrain.place(cell) for cell in view.map.lands}
    return PageMap(
        _data_url("jpeg", jpeg.getvalue()),
        round(width, 3),
        round(height, 3),
        {cell: (round(x, 3), round(y, 3)) for cell, (x, y) in places.items()},
        " ".join(f"{x:.3f},{y:.3f}" for x, y in map_terrain.corners((0, 0), map_terrain.RADIUS)),
        [_data_url("png", encoded(banner(view, seat, 96))) for seat in range(len(view.players))],
        {each.number: _data_url("png", encoded(factions.badge(each.number, 64))) for each in view.factions},
    )


def figures(view: View, seat: int) -> dict[str, str]:
    """The SVG shapes that mark his orders, by their arrow's stroke."""
    coat = seat_colour(view, seat)
    return {stroke: loose(f"map/{name}", coat=coat, trim=palette.PAPER) for stroke, name in _FIGURES.items()}
