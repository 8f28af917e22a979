"""The mission's name, the round, and whose turn it is."""

import pygame

from commandos.engine.i18n import _
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Phase
from commandos.games.mission.text import terms
from commandos.games.mission.view import View
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.palette import Colour
from commandos.ui.toolkit.widgets import Button, flow, spread


def whose_turn(view: View) -> str:
    clock = view.clock
    if clock.verdict:
        return terms.winner(clock.verdict)
    if clock.phase is Phase.SET_UP:
        return _("The sentries get ready") if clock.side is Side.ANTAGONIST else _("The commandos get ready")
    turn = _("The commandos’ turn") if clock.side is Side.PROTAGONIST else _("The sentries’ turn")
    return turn if view.scenario.rules.free_order else f"{turn} · {_(terms.PHASES[clock.phase])}"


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


def draw_header(
    surface: pygame.Surface, layout: Layout, view: View, player: str = "", watcher: Side | None = None
) -> None:
    """Under fog, a `watcher` is being shown the other side's turn: it is still his screen."""
    px, clock = layout.px, view.clock
    side = clock.verdict.winner if clock.verdict else clock.side
    words = f"{whose_turn(view)} · {player}" if player and not clock.verdict else whose_turn(view)
    if watcher and not clock.verdict:
        side, words = watcher, _("For the eyes of: {who}", who=player or _(terms.SIDES[watcher]))
    chip = draw_heading(surface, layout, str(view.scenario.name), words, palette.SIDES[side])
    if view.scenario.rounds:
        rounds = _("Round {round} of {last}", round=clock.round, last=view.scenario.rounds)
    else:
        rounds = _("Round {round}", round=clock.round)
    text_drawing.write(surface, rounds, px(16), bold=True, midright=(layout.board.right - px(14), chip.centery))


def header_buttons(buttons: list[Button], layout: Layout) -> list[Button]:
    """In one row, squeezed if need be: a second would lie over the sidebar."""
    row = pygame.Rect(layout.sidebar.x, layout.px(5), layout.sidebar.width - layout.px(12), layout.px(32))
    placed = flow(buttons, row, layout, align=1.0)
    return placed if all(button.rect.y == row.y for button in placed) else spread(buttons, row, layout)
