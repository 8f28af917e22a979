"""Under fog, the ghost of each enemy where he was last seen, with a label that says when."""

from typing import NamedTuple

import pygame
from pygame import Rect

from commandos.engine.i18n import _
from commandos.games.mission.state import Figure, Vigilance
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import Point
from commandos.ui.art.fighters import figure_sprite
from commandos.ui.mission.render.figures import draw_state
from commandos.ui.mission.render.markings import caption_boxes
from commandos.ui.mission.render.sight_legend import legend_strip
from commandos.ui.mission.render.tag_layout import Pinned, Wish, lay_out
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.pen import Pen, token_radius
from commandos.ui.toolkit.spreading import spread

_WORDS = 10


class _Ghost(NamedTuple):
    figure: Figure
    at: Point
    base: Rect
    words: str
    label: Pinned | None


def _ghosts(pen: Pen, view: View) -> list[_Ghost]:
    """Those who were seen on one spot stand side by side."""
    lost = [each for each in view.sightings if each.figure.id not in view.figures]
    if not lost:
        return []
    camera, layout, figures = pen.camera, pen.layout, [each.figure for each in lost]

    def base(figure: Figure, at: Point, radii: float) -> Rect:
        return Rect((0, 0), [radii * token_radius(figure, camera, layout)] * 2).move_to(center=camera.pixel(at))

    gap = 1.8 * min(token_radius(each, camera, layout) for each in figures) / camera.zoom
    places = spread((each.at for each in figures), gap, camera.table)
    bases = [base(figure, at, 2) for figure, at in zip(figures, places, strict=True)]
    words = [_("{name}, round {round}", name=each.figure, round=each.round) for each in lost]
    sizes = (pen.tag_box(each, Point(0, 0), _WORDS, 0).size for each in words)
    taken = [base(each, each.at, 3) for each in view.figures.values() if each.on_the_table]
    taken += [*caption_boxes(pen, sandbox(view)), legend_strip(pen)]
    wishes = [Wish(box, size, above=False) for box, size in zip(bases, sizes, strict=True)]
    return list(map(_Ghost, figures, places, bases, words, lay_out(wishes, taken, camera.rect, layout.px(12))))


def sighting_boxes(pen: Pen, view: View) -> list[Rect]:
    """What no tag may cover."""
    ghosts = _ghosts(pen, view)
    return [each.base for each in ghosts] + [each.label.box for each in ghosts if each.label]


def draw_sightings(pen: Pen, view: View) -> None:
    ghosts = _ghosts(pen, view)
    for figure, at, base, _words, label in ghosts:
        radius = token_radius(figure, pen.camera, pen.layout)
        image = pygame.transform.grayscale(figure_sprite(figure, radius))
        image.set_alpha(190)
        pen.surface.blit(image, image.get_rect(center=base.center))
        if figure.group and figure.group in view.groups and view.is_known_in_alerte(figure.group):
            draw_state(pen, at, radius, Vigilance.ALERTE)
        if label and label.thread:
            pen.line(palette.FADED, [*map(pen.camera.point, label.thread)], 1, edged=True)
    for each in ghosts:
        if each.label:
            pen.tag(each.words, pen.camera.point(each.label.box.center), palette.FADED, _WORDS)
