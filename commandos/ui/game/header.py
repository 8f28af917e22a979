"""The scenario's name, whose turn it is, and the clock."""

import math
from functools import partial
from typing import Any

import pygame

from commandos.engine.i18n import _
from commandos.session.session import Session
from commandos.ui.game.renderer import Renderer
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.palette import Colour
from commandos.ui.toolkit.widgets import Button, flow, spread


def draw_heading(surface: pygame.Surface, layout: Layout, name: str, words: str, colour: Colour) -> pygame.Rect:
    """The bar, with a name at its left and a chip of colour. Returns where the chip is."""
    box, px = layout.header, layout.px
    surface.fill(palette.PANEL, box)
    surface.fill(colour, (0, box.bottom - px(2), box.width, px(2)))
    words = text_drawing.shorten(words, px(16), layout.board.width // 2, bold=True)
    chip = pygame.Rect(0, 0, text_drawing.width(words, px(16), bold=True) + px(44), px(30))
    chip.center = layout.board.centerx, box.centery - px(1)
    pygame.draw.rect(surface, colour, chip, border_radius=px(15))
    text_drawing.write(surface, words, px(16), bold=True, center=chip.center)
    text_drawing.write(
        surface, name, px(19), palette.BRASS, bold=True, room=chip.left - px(28), midleft=(px(14), chip.centery)
    )
    return chip


def draw_header(surface: pygame.Surface, renderer: Renderer[Any], session: Session[Any], scene: Any) -> None:
    layout, px, moment = renderer.layout, renderer.layout.px, renderer.moment(scene)
    side, words = moment.side, moment.words
    if not moment.is_over and session.fog and not session.over and side is not session.viewer:  # it is still his screen
        side = session.viewer
        words = _("For the eyes of: {who}", who=session.player(side) or session.side_name(side))
    elif not moment.is_over and (player := session.player(side)):
        words = f"{words} · {player}"
    standing = session.standing
    chip = draw_heading(
        surface, layout, "" if standing else str(scene.scenario.name), words, renderer.colour(scene, side)
    )
    if standing:
        write = partial(text_drawing.write, surface, bold=True, room=chip.left - px(22))
        write(f"{standing.stage} · {scene.scenario.name}", px(14), palette.BRASS, topleft=(px(14), px(2)))
        write(standing.totals(moment.is_over), px(12), topleft=(px(14), px(22)))
    turn = text_drawing.write(
        surface, moment.turn, px(16), bold=True, midright=(layout.board.right - px(14), chip.centery)
    )
    if (left := session.time_left) is not None:
        minutes, seconds = divmod(math.ceil(left), 60)
        face, colour = (
            f"{minutes // 60}:{minutes % 60:02}:{seconds:02}",
            palette.BRASS if minutes >= 10 else palette.RED,
        )
        text_drawing.write(surface, face, px(16), colour, bold=True, midright=(turn.left - px(14), turn.centery))


def header_buttons(buttons: list[Button], layout: Layout) -> list[Button]:
    """In one row, squeezed if need be: a second would lie over the sidebar."""
    row = pygame.Rect(layout.sidebar.x, layout.px(5), layout.sidebar.width - layout.px(12), layout.px(32))
    placed = flow(buttons, row, layout, align=1.0)
    return placed if all(button.rect.y == row.y for button in placed) else spread(buttons, row, layout)
