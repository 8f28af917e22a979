"""A commando's shaded reach, and its legend. Each shade has a mark as well as a colour."""

import numpy as np
import pygame
from pygame import Rect

from commandos.engine.i18n import N_, _
from commandos.games.mission.queries.reach_shades import ReachShades, Shade
from commandos.games.mission.view import View
from commandos.ui.art.emblems import Emblem, stamp
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.overlays import enlarged
from commandos.ui.toolkit.pen import Pen

_LOOKS: dict[Shade, tuple[palette.Colour, int, Emblem | None, str]] = {
    Shade.SAFE: ((70, 230, 130), 105, None, N_("safe")),
    Shade.SAFE_IF_HIDDEN: ((20, 150, 90), 150, Emblem.LEAF, N_("safe, hidden")),
    Shade.UNSURE: ((225, 225, 235), 70, Emblem.DIE, N_("not sure")),
    Shade.FOUND: ((255, 140, 20), 135, Emblem.EYE, N_("seen as they move")),
    Shade.HEARD: ((60, 140, 255), 120, Emblem.WAVE, N_("heard")),
    Shade.SEEN: ((240, 40, 40), 125, Emblem.CROSS, N_("seen on the way")),
}
_INKS = np.array([(0, 0, 0, 0), *((*colour, alpha) for colour, alpha, _mark, _name in _LOOKS.values())], np.uint8)
_MARKS_APART = 26  # pixels
_FINER = 2  # pixels to a cell before it is enlarged, so that its edges blur less


class ReachPicture:
    def __init__(self, shades: ReachShades, view: View) -> None:
        self.shades, self._exposed = shades, view.names.get(shades.exposed or "")
        self._kept: tuple[object, pygame.Surface, tuple[float, float]] | None = None

    def draw(self, pen: Pen) -> None:
        key = pen.camera, pen.layout, self.shades.shades.tobytes()
        if self._kept is None or self._kept[0] != key:
            self._kept = key, *self._painted(pen)
        pen.surface.blit(*self._kept[1:])
        self._draw_legend(pen)

    def _painted(self, pen: Pen) -> tuple[pygame.Surface, tuple[float, float]]:
        cells = self.shades.cells
        square = self.shades.shades.reshape(cells.count, cells.count)
        inks = _INKS[square.T.repeat(_FINER, 0).repeat(_FINER, 1)]
        small = pygame.image.frombytes(inks.tobytes(), (len(inks), len(inks)), "RGBA")
        picture, (left, top) = enlarged(pen.camera, small, cells.corner.xy, cells.side / _FINER)
        step = max(2, round(pen.layout.px(_MARKS_APART) / pen.camera.zoom / cells.side))
        for n, row in enumerate(range(0, cells.count, step)):
            for column in range(n % 2 * step // 2, cells.count, step):
                if (shade := Shade(int(square[column, row]))) and (mark := _LOOKS[shade][2]):
                    x, y = pen.camera.pixel(tuple(cells.xy[column * cells.count + row].tolist()))
                    stamp(picture, mark, (x - left, y - top), pen.layout.px(9), palette.shade(_LOOKS[shade][0], 0.3))
        return picture, (left, top)

    def _draw_legend(self, pen: Pen) -> None:
        """Along the foot of the board, for the shades that there are."""
        px, board = pen.layout.px, pen.layout.board
        x, y = board.x + px(6), board.bottom - px(23)
        for shade in (Shade(each) for each in np.unique(self.shades.shades).tolist() if each):
            colour, _alpha, mark, name = _LOOKS[shade]
            is_anothers_doing = shade is Shade.UNSURE and self._exposed
            words = _("unseen, but {name} would be found", name=self._exposed) if is_anothers_doing else _(name)
            plate = Rect(x, y, text_drawing.width(words, px(11)) + px(27), px(19))
            pygame.draw.rect(pen.surface, palette.NIGHT, plate, border_radius=px(4))
            pygame.draw.rect(
                pen.surface, colour, swatch := Rect(x + px(3), y + px(3), px(13), px(13)), border_radius=px(2)
            )
            if mark:
                stamp(pen.surface, mark, swatch.center, px(10), palette.shade(colour, 0.3))
            text_drawing.write(pen.surface, words, px(11), palette.PAPER, midleft=(x + px(21), plate.centery))
            x = plate.right + px(3)
