"""The portraits in the bar: who is picked, who has acted, and who is hurt, down or gone."""

from collections.abc import Sequence

import pygame
from attrs import evolve
from pygame import Rect

from commandos.engine.i18n import _
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Figure, Status
from commandos.games.mission.view import View, sandbox
from commandos.ui.art.emblems import Emblem, stamp
from commandos.ui.art.fighters import miniature_of, pose_of
from commandos.ui.art.miniatures import sprite
from commandos.ui.mission.cards import describe
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.icons import fitting_size
from commandos.ui.toolkit.layout import Layout

_NAMED, _IN_A_ROW = 4, 8  # more than the first are small, and stand in two rows
_MOST_PIPS = 4
_BADGES = {
    Status.KNOCKED_DOWN: (Emblem.DOWN, palette.AMBER),
    Status.STUNNED: (Emblem.STAR, palette.AMBER),
    Status.FLEEING: (Emblem.FLAG, palette.AMBER),
    Status.OUT: (Emblem.SKULL, palette.RED),
    Status.LEFT: (Emblem.DOORWAY, palette.GOOD),
}


def squad(view: View, side: Side) -> list[Figure]:
    """The commandos, then the captives whom they have freed; or the sentries who take orders. The fallen stay."""
    table, places = sandbox(view), {str(each.id): n for n, each in enumerate(view.scenario.commandos)}
    bodies = {each.id for each in view.scenario.corpses}
    own = (each for each in view.figures.values() if each.side is side and not each.captive and each.id not in bodies)
    return sorted(filter(table.takes_orders, own), key=lambda each: places.get(each.id, len(places)))


def has_acted(view: View, figure: Figure) -> bool:
    turn = figure.turn
    did = figure.has_moved or turn.has_shot or turn.busy or turn.fought
    return did and figure.in_play and figure.side is view.clock.side


def laid_out(figures: Sequence[Figure], picked: str | None, area: Rect, layout: Layout) -> list[tuple[Rect, Figure]]:
    """If there are too many, those on the picked one's page."""
    columns, rows = (
        (max(3, len(figures)), 1) if len(figures) <= _NAMED else (min(_IN_A_ROW, (len(figures) + 1) // 2), 2)
    )
    page = next((n for n, each in enumerate(figures) if each.id == picked), 0) // (columns * rows)
    gap = layout.px(3)
    width, height = (area.width + gap) // columns, (area.height + gap) // rows
    return [
        (Rect(area.x + n % columns * width, area.y + n // columns * height, width - gap, height - gap), figure)
        for n, figure in enumerate(figures[page * columns * rows :][: columns * rows])
    ]


def notes_on(view: View, figure: Figure) -> list[Note]:
    notes, left, whole = describe(sandbox(view), figure), figure.condition.wounds, figure.stats.w
    if figure.in_play and left < whole:
        notes.append(Note(_("Wounds left: {left} of {whole}", left=left, whole=whole), palette.AMBER))
    if has_acted(view, figure):
        notes.append(Note(_("{name} has acted this turn.", name=figure), palette.GOOD))
    return notes


def draw_portrait(
    surface: pygame.Surface, layout: Layout, box: Rect, view: View, figure: Figure, is_picked: bool
) -> None:
    """The picked one has a light frame and name plate, so that no colour is needed to find him."""
    px, acted = layout.px, has_acted(view, figure)
    is_named, corner = box.height > px(40), px(5)
    pygame.draw.rect(surface, palette.PAPER if is_picked else palette.EDGE, box, border_radius=corner)
    window = box.inflate(-2 * (edge := px(2) if is_picked else 1), -2 * edge)
    window.height = box.bottom - px(15) - window.top if is_named else window.height
    surface.blit(_likeness(figure, window.size, corner - 1, acted), window)
    if is_named:
        ink = palette.NIGHT if is_picked else palette.PAPER if figure.in_play else palette.FADED
        size = fitting_size(str(figure), px(11), room := box.width - px(4), bold=True)
        middle = box.centerx, box.bottom - px(8)
        text_drawing.write(surface, str(figure), size, ink, bold=True, room=room, center=middle)
    if badge := _BADGES.get(figure.status) or (acted and (Emblem.TICK, palette.GOOD)):
        radius = px(9 if is_named else 6)
        centre = box.right - radius - px(2), box.top + radius + px(2)
        pygame.draw.aacircle(surface, palette.NIGHT, centre, radius + 1)
        pygame.draw.aacircle(surface, badge[1], centre, radius)
        stamp(surface, badge[0], centre, 1.45 * radius, palette.NIGHT)
    if figure.in_play and figure.stats.w > 1:
        _draw_wounds(surface, layout, window, figure)


def _likeness(figure: Figure, size: tuple[int, int], corner: int, acted: bool) -> pygame.Surface:
    image = pygame.Surface(size, pygame.SRCALPHA)
    box, ground = image.get_rect(), palette.shade(palette.SIDES[figure.side], 0.9)
    pygame.draw.rect(image, ground, box, border_top_left_radius=corner, border_top_right_radius=corner)
    is_upright = figure.status in (Status.STANDING, Status.FLEEING, Status.LEFT)
    # With no base, and facing the player, his head reads as a face.
    facing, radius = (0 if figure.picture.data else 180, 0.46 * size[1]) if is_upright else (90, 0.3 * size[1])
    likeness = sprite(evolve(miniature_of(figure), stand=""), pose_of(figure), facing, radius)
    image.blit(likeness, likeness.get_rect(center=box.center))
    if acted or not figure.in_play:
        image.fill((150, 150, 150), special_flags=pygame.BLEND_RGB_MULT)
    return image if figure.in_play else pygame.transform.grayscale(image)


def _draw_wounds(surface: pygame.Surface, layout: Layout, window: Rect, figure: Figure) -> None:
    """A pip for each, hollow once it is lost; or figures, if they would not fit."""
    px, left, whole = layout.px, figure.condition.wounds, figure.stats.w
    if whole > min(_MOST_PIPS, window.height // px(9)):
        text_drawing.write(surface, f"{left}/{whole}", px(10), bold=True, outlined=True, bottomleft=window.bottomleft)
        return
    for n in range(whole):
        centre = window.left + px(6), window.bottom - px(6 + 9 * n)
        pygame.draw.aacircle(surface, palette.NIGHT, centre, px(4.5))
        pygame.draw.aacircle(surface, palette.RED if n < left else palette.FADED, centre, px(3.5), n >= left)
