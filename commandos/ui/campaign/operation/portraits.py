"""The squad's portraits, which stand in a row under the map."""

from collections.abc import Sequence

import pygame
from attrs import evolve
from pygame import Rect

from commandos.campaign.characters import Fate
from commandos.campaign.operation.headquarters import Sheet
from commandos.engine.i18n import _
from commandos.games.mission.scenario.schema import Side
from commandos.ui.art.emblems import Emblem, stamp
from commandos.ui.art.fighters import miniature_of
from commandos.ui.art.miniatures import Pose, sprite
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.icons import fitting_size
from commandos.ui.toolkit.layout import Layout

HEIGHT, _WIDEST = 96, 104


def laid_out(squad: Sequence[Sheet], row: Rect, layout: Layout) -> list[tuple[Rect, Sheet]]:
    living = [each for each in squad if each.character.fate is not Fate.DEAD]
    step = min(layout.px(_WIDEST), row.width // max(1, len(living)))
    return [(Rect(row.x + n * step, row.y, step - layout.px(4), row.height), each) for n, each in enumerate(living)]


def likeness(sheet: Sheet, side: int) -> pygame.Surface:
    """With no base, and facing the player, his head reads as a face. He is grey if he cannot go."""
    image = pygame.Surface((side, side), pygame.SRCALPHA)
    pygame.draw.rect(
        image, palette.shade(palette.SIDES[Side.PROTAGONIST], 0.9), image.get_rect(), border_radius=side // 10
    )
    facing = 0 if sheet.figure.picture.data else 180
    drawing = sprite(evolve(miniature_of(sheet.figure), stand=""), Pose.STANDING, facing, side / 2)
    image.blit(drawing, drawing.get_rect(center=image.get_rect().center))
    return image if sheet.is_fit else pygame.transform.grayscale(image)


def _state(sheet: Sheet) -> tuple[str, palette.Colour]:
    member = sheet.character
    if not member.is_free:
        return _("Prisoner", name=member), palette.RED
    if sheet.is_absent:
        return _("Stays behind"), palette.AMBER
    if not sheet.is_fit:
        return _("Resting"), palette.AMBER
    return (_("Goes"), palette.GOOD) if sheet.goes else ("", palette.FADED)


def draw_portrait(surface: pygame.Surface, layout: Layout, box: Rect, sheet: Sheet) -> None:
    px, career, (state, colour) = layout.px, sheet.character.career, _state(sheet)
    pygame.draw.rect(surface, palette.shade(palette.BAIZE, 1.35), box, border_radius=px(5))
    drawing = likeness(sheet, min(box.width - px(8), px(56)))
    surface.blit(drawing, drawing.get_rect(center=(box.centerx, box.y + px(33))))
    room = box.width - px(6)
    for text, ink, size, up in (
        (_short(sheet.character.name, px(10), room), palette.PAPER, 13, 26),
        (state, colour, 11, 12),
    ):
        fitted, middle = fitting_size(text, px(size), room, bold=True), (box.centerx, box.bottom - px(up))
        text_drawing.write(surface, text, fitted, ink, bold=True, room=room, center=middle)
    if sheet.next_advance:
        gauge = Rect(box.x + px(5), box.bottom - px(5), box.width - px(10), max(2, px(2)))
        surface.fill(palette.INK, gauge)
        gauge.width = round(gauge.width * min(1, career.experience / sheet.next_advance))
        surface.fill(palette.GOLD, gauge)
    pygame.draw.rect(surface, colour if state else palette.EDGE, box, px(2) if state else 1, border_radius=px(5))
    marks = (
        (career.offered, Emblem.STAR, palette.GOLD, box.right - px(12)),
        (sheet.is_wanted, Emblem.EYE, palette.RED, box.x + px(12)),
    )
    for is_shown, emblem, ground, x in marks:
        if is_shown:
            pygame.draw.aacircle(surface, ground, (x, box.y + px(12)), px(10))
            stamp(surface, emblem, (x, box.y + px(12)), px(15), palette.INK)


def _short(name: str, size: int, room: int) -> str:
    """It is cut in the middle, since namesakes differ by the number at its end."""
    cuts = (name, *(f"{name[:n]}…{name[-2:]}" for n in range(len(name) - 3, 0, -1)))
    return next((each for each in cuts if text_drawing.width(each, size, bold=True) <= room), name)
