"""Draws a view of a campaign on its map: in the window, or as a picture or a page, made from that view alone."""

import math
from collections.abc import Collection, Iterator

import pygame
from pygame import Rect, Vector2

from commandos.campaign import printouts
from commandos.campaign.hexes import Cell, Site
from commandos.campaign.view import PUBLIC, Arrow, Stroke, Tile, View
from commandos.campaign.world import CampaignType
from commandos.engine.i18n import _
from commandos.games.mission.scenario.schema import Side
from commandos.ui.art.vignettes import loose, picture, show
from commandos.ui.campaign import factions, map_terrain
from commandos.ui.exports.snapshot import LONGER_SIDE, MARGIN, encoded
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.palette import Colour, shade

_SIZES = {Site.FORTRESS: 0.9, Site.HIVE: 0.88, Site.GARRISON: 0.74}
_MARCHERS = {Stroke.MARCH: "army", Stroke.RAID: "raider"}
_DEVICES = 8
_HALF = 26  # of a drawing's side
_REMEMBERED = 150  # the alpha of what may have changed
_UNCLAIMED = (66, 62, 56)
_ROOFS = (150, 126, 104)  # of what nobody holds
_KEY_ROW = 1.5  # of its letters' size
_HEAD = 84


def seat_colour(view: View, seat: int) -> Colour:
    if faction := view.faction_of(seat):
        return factions.colour(faction.number)
    return palette.SIDES[list(Side)[seat]] if view.kind is CampaignType.OPERATION else palette.SEATS[seat]


def _drawn(name: str, side: float, coat: Colour, trim: Colour = palette.PAPER) -> pygame.Surface:
    return picture(loose(f"map/{name}", coat=coat, trim=trim), (_HALF, _HALF), side / 2 / _HALF)


def banner(view: View, seat: int, side: float) -> pygame.Surface:
    return banner_in(seat_colour(view, seat), seat, side)


def banner_in(colour: Colour, seat: int, side: float) -> pygame.Surface:
    """Each player has a device, so that no colour is needed to tell whose it is."""
    other = factions.ink_on(colour)
    field, device = (colour, other) if seat < _DEVICES else (other, colour)
    return _drawn(f"banner_{seat % _DEVICES + 1}", side, field, device)


class MapRenderer:
    def __init__(self, view: View, room: Rect) -> None:
        self.view = view
        width, height = map_terrain.extent(view.map)
        self.zoom = min(room.width / width, room.height / height)
        self.rect = Rect(0, 0, round(width * self.zoom), round(height * self.zoom)).move_to(center=room.center)

    def pixel(self, cell: Cell) -> Vector2:
        return Vector2(map_terrain.place(cell)) * self.zoom + self.rect.topleft

    def cell_at(self, pixel: tuple[int, int]) -> Cell | None:
        nearest = min(self.view.map.lands, key=lambda cell: self.pixel(cell).distance_to(pixel))
        return nearest if self.pixel(nearest).distance_to(pixel) < map_terrain.RADIUS * self.zoom else None

    def _px(self, units: float) -> int:
        return max(1, round(units * self.zoom))

    def _lettering(self, units: float) -> int:
        return max(10, self._px(units))

    def outline(
        self, surface: pygame.Surface, cell: Cell, colour: Colour, width: float = 0.045, inset: float = 0.04
    ) -> None:
        points = map_terrain.corners(self.pixel(cell), (map_terrain.RADIUS - inset) * self.zoom)
        for one, other in zip(points, [*points[1:], points[0]], strict=True):
            pygame.draw.aaline(surface, colour, one, other, self._px(width))

    def draw(self, surface: pygame.Surface, within_reach: Collection[Cell] = ()) -> None:
        view = self.view
        surface.blit(map_terrain.painted(view.map, self.zoom), self.rect)
        self._tint(surface)
        for one, other in view.map.links:
            self._dashes(surface, palette.NOISE, *self._ends(one, other, 0.34))
        for cell in within_reach:
            self.outline(surface, cell, _UNCLAIMED, 0.095, 0.1)
            self.outline(surface, cell, (255, 255, 250), 0.065, 0.1)
        for tile in view.tiles.values():
            self._site(surface, tile)
        least = 44 if view.viewer == PUBLIC else 34  # who has orders to give needs the names on a large map too
        if self.zoom > least and view.kind is not CampaignType.OPERATION:
            self._name_cells(surface, within_reach)
        for cell in {battle.cell for battle in view.due} & set(view.map.lands):
            aside = Vector2(-0.27, -0.16) * self.zoom * bool(cell in view.tiles and view.tiles[cell].site)
            self._put(surface, "battle", self.pixel(cell) + aside, 0.55)
        for arrow in view.arrows:
            self._arrow(surface, arrow)
        for tile in view.tiles.values():
            if tile.label:
                self._plate(surface, tile.label, tile.cell, 0.2, 0.52)
            if tile.seen:
                self._plate(surface, _("seen in turn {turn}", turn=tile.seen), tile.cell, 0.14, 0.26)
        for caption in view.map.captions:
            (x, y), size, room = self.pixel(caption.at), self._lettering(0.3), self._px(4)
            text_drawing.write(
                surface, str(caption.name), size, palette.BRASS, bold=True, outlined=True, room=room, center=(x, y)
            )

    def _plate(self, surface: pygame.Surface, words: str, cell: Cell, size: float, down: float) -> None:
        letters = self._lettering(size)
        room = max(self._px(3.4), 12 * letters)  # on a small map, the letters stop shrinking
        name = text_drawing.label(text_drawing.shorten(words, letters, room, True), letters, bold=True)
        plate = name.get_rect(center=self.pixel(cell) + Vector2(0, down * self.zoom)).inflate(letters, 0)
        plate.clamp_ip(surface.get_rect())
        pygame.draw.rect(surface, palette.RAISED, plate, border_radius=letters // 3)
        surface.blit(name, name.get_rect(center=plate.center))

    def _name_cells(self, surface: pygame.Surface, within_reach: Collection[Cell]) -> None:
        """On a tab, wherever a colour or a border would drown the name."""
        for cell in (cell for cell, land in self.view.map.lands.items() if not land.blocks):
            busy = cell in within_reach or cell in self.view.tiles
            name = text_drawing.label(cell, self._lettering(0.135), palette.PAPER if busy else (44, 42, 34))
            place = name.get_rect(center=self.pixel(cell) - (0, (0.41 if busy else 0.355) * self.zoom))
            if busy:
                pygame.draw.rect(surface, palette.RAISED, place.inflate(5, -2), border_radius=3)
            surface.blit(name, place)

    def _tint(self, surface: pygame.Surface) -> None:
        """What is only remembered is paler, and has no border."""
        film = pygame.Surface(surface.size, pygame.SRCALPHA)
        held = [t for t in self.view.tiles.values() if t.owner is not None]
        for tile in held:
            colour = seat_colour(self.view, tile.owner or 0)
            pygame.draw.polygon(
                film,
                (*colour, 55 if tile.seen else 105),
                map_terrain.corners(self.pixel(tile.cell), map_terrain.RADIUS * self.zoom),
            )
        surface.blit(film)
        for tile in (tile for tile in held if not tile.seen):
            self.outline(surface, tile.cell, seat_colour(self.view, tile.owner or 0))

    def _put(
        self, surface: pygame.Surface, name: str, at: Vector2, side: float, coat: Colour = _ROOFS, alpha: int = 255
    ) -> None:
        show(surface, _drawn(name, side * self.zoom, coat), (at.x, at.y), alpha)

    def _site(self, surface: pygame.Surface, tile: Tile) -> None:
        at, alpha = self.pixel(tile.cell), _REMEMBERED if tile.seen else 255
        faction = None if tile.owner is None else self.view.faction_of(tile.owner)
        if tile.owner is not None:
            x, y = at + Vector2((0.34, -0.17) if tile.site else (0.12 * bool(faction), 0.04)) * self.zoom
            show(surface, banner(self.view, tile.owner, (0.36 if tile.site else 0.52) * self.zoom), (x, y), alpha)
        if tile.site:
            coat = _ROOFS if tile.owner is None else seat_colour(self.view, tile.owner)
            self._put(
                surface, tile.site, at + Vector2(-0.03, 0.06) * self.zoom, _SIZES.get(tile.site, 0.8), coat, alpha
            )
        if faction:
            x, y = at + Vector2((-0.28, 0.2) if tile.site else (-0.24, 0.1)) * self.zoom
            show(surface, factions.badge(faction.number, self._px(0.32 if tile.site else 0.38)), (x, y))

    def _ends(self, origin: Cell, target: Cell, clear: float) -> tuple[Vector2, Vector2]:
        """A landing comes down from the sky."""
        end = self.pixel(target)
        start = self.pixel(origin) if origin else end - Vector2(0.75, 0.75) * self.zoom
        step = (end - start).normalize() * clear * self.zoom
        return start + step, end - step

    def _dashes(self, surface: pygame.Surface, colour: Colour, start: Vector2, end: Vector2) -> None:
        count = max(1, math.ceil(start.distance_to(end) / (0.2 * self.zoom)))
        for ink, width in ((palette.NIGHT, 0.08), (colour, 0.045)):
            for n in range(count):
                pygame.draw.aaline(
                    surface, ink, start.lerp(end, n / count), start.lerp(end, (n + 0.62) / count), self._px(width)
                )

    def _arrow(self, surface: pygame.Surface, arrow: Arrow) -> None:
        colour = shade(seat_colour(self.view, arrow.seat), 1.3)
        if arrow.stroke is Stroke.BUILD or arrow.origin == arrow.target:
            self._put(surface, "works", self.pixel(arrow.target) + Vector2(-0.25, 0.16) * self.zoom, 0.5)
            return
        start, end = self._ends(arrow.origin, arrow.target, 0.24)
        ahead = (end - start).normalize() * self.zoom
        neck, aside = end - ahead * 0.22, ahead.rotate(90) * 0.17
        if arrow.stroke is Stroke.MARCH:
            for ink, width in ((palette.NIGHT, 0.16), (palette.PAPER, 0.125), (colour, 0.07)):
                pygame.draw.aaline(surface, ink, start, neck, self._px(width))
        else:
            self._dashes(surface, colour, start, neck)
        pygame.draw.polygon(surface, palette.PAPER, [end, neck + aside, neck - aside])
        pygame.draw.aalines(surface, palette.NIGHT, True, [end, neck + aside, neck - aside])
        if arrow.stroke in _MARCHERS and self.view.kind is not CampaignType.OPERATION:
            is_built_on = arrow.target in self.view.tiles and self.view.tiles[arrow.target].site
            shift, side = (Vector2(0.24, 0.24), 0.44) if is_built_on else (Vector2(), 0.6)
            at = self.pixel(arrow.target) + shift * self.zoom
            self._put(surface, _MARCHERS[arrow.stroke], at, side, seat_colour(self.view, arrow.seat))


def _key(view: View, width: int, size: int) -> Iterator[tuple[pygame.Surface, str, Colour, int, int]]:
    """Each sign with its name, its ink, its x and its row. A faction leads its players, on one row if they fit."""

    def player(seat: int) -> tuple[pygame.Surface, str, Colour]:
        name = text_drawing.shorten(view.players[seat].name, size, size * 11, bold=True)
        return banner(view, seat, size * 1.5), name, palette.PAPER

    groups = [
        [(factions.badge(each.number, round(size * 1.3)), each.name, palette.BRASS), *map(player, each.seats)]
        for each in sorted(view.factions, key=lambda each: each.number)
    ] or [[player(seat)] for seat in range(len(view.players))]
    x = row = 0
    for group in groups:
        widths = [round(size * 2.3) + text_drawing.width(name, size, bold=True) for _sign, name, _ink in group]
        for n, (sign, name, ink) in enumerate(group):
            if x and x + (widths[n] if n else sum(widths)) - size > width:
                x, row = 0, row + 1
            yield sign, name, ink, x, row
            x += widths[n]


def key_height(view: View, width: int, size: int) -> int:
    return round(size * _KEY_ROW * (1 + max(row for *_entry, row in _key(view, width, size))))


def draw_key(surface: pygame.Surface, view: View, box: Rect, size: int) -> None:
    """Each player's banner, in as many rows as it takes."""
    for sign, name, ink, across, row in _key(view, box.width, size):
        x, y = box.x + across, box.y + size * (0.7 + row * _KEY_ROW)
        show(surface, sign, (x + size / 2, y + size / 12))
        text_drawing.write(surface, name, size, ink, bold=True, midleft=(x + size * 1.4, y))


def map_png(seen: View) -> bytes:
    size = MapRenderer(seen, Rect(0, 0, LONGER_SIDE, LONGER_SIDE)).rect.size
    room = LONGER_SIDE - 2 * MARGIN
    foot = key_height(seen, room, 22) + MARGIN
    surface = pygame.Surface((LONGER_SIDE, size[1] + _HEAD + foot), depth=32)
    surface.fill(palette.NIGHT)
    MapRenderer(seen, Rect(0, _HEAD, LONGER_SIDE, size[1])).draw(surface)
    text_drawing.write(surface, seen.name, 34, palette.BRASS, bold=True, room=room, topleft=(MARGIN, 8))
    text_drawing.write(
        surface, f"{printouts.addressed(seen)} · {printouts.when(seen)}", 22, room=room, topleft=(MARGIN, 52)
    )
    draw_key(surface, seen, Rect(MARGIN, surface.height - foot, room, foot), 22)
    return encoded(surface)


def map_page(seen: View) -> bytes:
    return printouts.as_html(printouts.report(seen), map_png(seen)).encode()
