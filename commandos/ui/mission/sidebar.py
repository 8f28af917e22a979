"""Objectives, each group's state and alarm points, the picked group's machine, and the log."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pygame
from pygame import Rect

from commandos.engine.i18n import _
from commandos.games.mission.rules.objectives import Progress
from commandos.games.mission.state import FULL_ALARM, Group
from commandos.games.mission.text import terms
from commandos.games.mission.view import View, sandbox
from commandos.ui.art.emblems import Emblem, stamp
from commandos.ui.art.fighters import in_a_crowd, miniature_of
from commandos.ui.art.miniatures import Pose, sprite
from commandos.ui.game.input_mode import InputMode
from commandos.ui.game.panels import Panels
from commandos.ui.game.playback import Playback
from commandos.ui.game.renderer import Frame, Pixel, Renderer
from commandos.ui.mission.cards import after_a_colon, make_up
from commandos.ui.mission.input.mode import MissionMode
from commandos.ui.mission.machine import Machine, known_state, meaning
from commandos.ui.mission.render.board import NO_FOCUS
from commandos.ui.mission.render.markings import group_colour
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.pen import Pen

PROGRESS = {
    Progress.OPEN: (Emblem.RING, palette.FADED),
    Progress.MET: (Emblem.TICK, palette.GOOD),
    Progress.FAILED: (Emblem.CROSS, palette.RED),
}
HEADING = 26  # its height
_GROUPS_SHOWN = 7
_NOTE = 14
_LEAST_LOG = 80


class Sidebar(Panels):
    def __init__(self, renderer: Renderer[View]) -> None:
        super().__init__(renderer)
        self.group_rows: list[tuple[Rect, str]] = []
        self._first_group = self._panel_height = 0
        self._group_notes: dict[str, list[Note]] = {}
        self.machine: Machine | None = None

    def scroll(self, position: Pixel, notches: int) -> None:
        if self.free.collidepoint(position):
            super().scroll(position, notches)
        else:
            self._first_group = max(0, self._first_group - notches)

    def click(self, position: Pixel, mode: InputMode[Any] | None = None) -> None:
        super().click(position)
        for row, group in self.group_rows:
            if row.collidepoint(position) and isinstance(mode, MissionMode):
                mode.pick_group(group)

    def cursor_box(self, mouse: Pixel) -> Rect:
        """A group's card keeps clear of the list."""
        rows = [row for row, _group in self.group_rows]
        return rows[0].unionall(rows) if any(row.collidepoint(mouse) for row in rows) else super().cursor_box(mouse)

    def hover(self, pen: Pen, position: Pixel) -> list[Note]:
        for row, group in self.group_rows:
            if row.collidepoint(position):
                return self._group_notes.get(group, [])
        return self.machine.notes_at(position) if self.machine else []

    def draw_sidebar(
        self, surface: pygame.Surface, playback: Playback[View], frame: Frame[View], mode: InputMode[Any] | None = None
    ) -> None:
        px, inner, table, focus = (
            self.layout.px,
            self._clear_sidebar(surface),
            sandbox(frame.scene),
            frame.selection or NO_FOCUS,
        )
        y = self._draw_objectives(surface, playback.view, inner, inner.y)
        self.group_rows = []
        if isinstance(mode, MissionMode):  # it is kept between two turns, or the log would jump
            self._panel_height = mode.PANEL_HEIGHT
        if table.groups:
            y = self._draw_groups(surface, frame.scene, inner, y, focus.group)
        note = self._note_rows(mode.note() if isinstance(mode, MissionMode) else [], inner, y)
        picked = table.figures.get(focus.figure or "")
        self.machine = None
        if group := table.groups.get(focus.group or (picked and picked.group) or ""):
            foot = self.main_button.top - self._note_height(note) - px(_LEAST_LOG + self._panel_height)
            y = self._draw_machine(surface, Machine(frame.scene, group, self.layout), str(group), inner, y, foot)
        if note:
            y = self._draw_note(surface, note, inner, y)
        self._leave_the_rest(surface, _("Log"), inner, y)
        self.free.height -= px(self._panel_height)
        self._draw_log(surface, playback)
        self.free.height += px(self._panel_height)
        if isinstance(mode, MissionMode):
            mode.draw_panel(surface, self.layout, self.free)

    def _draw_objectives(self, surface: pygame.Surface, view: View, inner: Rect, y: int) -> int:
        """Whole, unless they would take over half of the sidebar. The briefing has no such limit."""
        px, foot = self.layout.px, y + inner.height // 2
        if view.scenario.objectives:
            y = self._heading(surface, _("Objectives"), inner, y)
        for objective, progress in zip(view.scenario.objectives[:6], view.progress, strict=False):
            emblem, colour = PROGRESS[progress]
            stamp(surface, emblem, (inner.x + px(7), y + px(10)), px(14), colour)
            room = Rect(inner.x + px(21), y, inner.width - px(21), max(px(60), foot - y))
            y = text_drawing.paragraph(surface, terms.objective(view, objective), px(14), palette.PAPER, room) + px(1)
        for defeat in view.scenario.defeats[:2]:
            told = _("Defeat if: {what}", what=after_a_colon(view, terms.objective(view, defeat)))
            y = text_drawing.paragraph(
                surface, told, px(13), palette.AMBER, Rect(inner.x, y, inner.width, max(px(56), foot - y))
            ) + px(1)
        return y

    def _draw_machine(
        self, surface: pygame.Surface, machine: Machine, name: str, inner: Rect, y: int, foot: int
    ) -> int:
        """Above `foot`, if there is room for its diagram."""
        if y + self.layout.px(HEADING) + machine.height(inner.width, 1) > foot:
            return y
        self.machine = machine
        y = self._heading(surface, text_drawing.shorten(name.upper(), self.layout.px(11), inner.width, True), inner, y)
        return machine.draw(surface, Rect(inner.x, y, inner.width, foot - y))

    def _note_rows(self, note: Sequence[str], inner: Rect, y: int) -> list[tuple[str, bool]]:
        """Those that fit below `y`, each with whether it is of the title."""
        px = self.layout.px
        size, room = px(_NOTE), inner.width - px(20)
        rows = [(text, n == 0) for n, line in enumerate(note) for text in text_drawing.wrap(line, size, room, n == 0)]
        return rows[
            : max(1, (self.main_button.top - y - px(56 + self._panel_height)) // text_drawing.line_height(size))
        ]

    def _note_height(self, rows: Sequence[tuple[str, bool]]) -> int:
        return len(rows) * text_drawing.line_height(self.layout.px(_NOTE)) + self.layout.px(24) * bool(rows)

    def _draw_note(self, surface: pygame.Surface, rows: Sequence[tuple[str, bool]], inner: Rect, y: int) -> int:
        px = self.layout.px
        size, step = px(_NOTE), text_drawing.line_height(px(_NOTE))
        box = Rect(inner.x, y + px(8), inner.width, len(rows) * step + px(16))
        pygame.draw.rect(surface, palette.NIGHT, box, border_radius=px(7))
        pygame.draw.rect(surface, palette.NOISE, box, max(1, px(2)), border_radius=px(7))
        for n, (text, bold) in enumerate(rows):
            corner = (box.x + px(10), box.y + px(8) + n * step)
            text_drawing.write(surface, text, size, palette.NOISE if bold else palette.PAPER, bold=bold, topleft=corner)
        return box.bottom

    def _draw_groups(self, surface: pygame.Surface, view: View, inner: Rect, y: int, picked: str | None) -> int:
        px, groups = self.layout.px, list(view.groups.values())
        first = self._first_group = min(self._first_group, max(0, len(groups) - _GROUPS_SHOWN))
        more = f" {first + 1}–{first + _GROUPS_SHOWN} / {len(groups)}" if len(groups) > _GROUPS_SHOWN else ""
        y = self._heading(surface, _("Sentries") + more, inner, y)
        for group in groups[first : first + _GROUPS_SHOWN]:
            row = Rect(inner.x, y, inner.width, px(24))
            if group.id == picked:
                pygame.draw.rect(surface, palette.RAISED, row.inflate(px(12), 0), border_radius=px(4))
            self._draw_group(surface, view, group, row)
            self.group_rows.append((row, group.id))
            y = row.bottom
        return y

    def _draw_group(self, surface: pygame.Surface, view: View, group: Group, row: Rect) -> None:
        px, table, state = self.layout.px, sandbox(view), known_state(view, group)
        men, rim = table.members(group), group_colour(table, group.id)
        alive, unseen = len(men), view.is_out_of_sight(group.id)
        self._group_notes[group.id] = [
            Note(str(group), bold=True),
            *([Note(make_up(men))] if men else []),
            *([meaning(state)] if state else []),
            *[Note(_("It is out of sight."), palette.FADED)] * unseen,
        ]
        write = partial(text_drawing.write, surface)
        if men:  # he faces the player, so that his head reads as a face
            leader = sprite(in_a_crowd(miniature_of(men[0], rim)), Pose.STANDING, 180, px(9))
            surface.blit(leader, leader.get_rect(center=(row.x + px(5), row.centery)))
        else:
            stamp(surface, Emblem.RING if unseen else Emblem.SKULL, (row.x + px(7), row.centery), px(16), rim)
        count = f" ×{alive}" if alive > 1 else ""
        name = text_drawing.shorten(str(group), px(14), row.width - px(146) - text_drawing.width(count, px(14))) + count
        write(
            name,
            px(14),
            palette.PAPER if alive else palette.FADED,
            room=row.width - px(146),
            midleft=(row.x + px(21), row.centery),
        )
        if state is None:
            write(_("out of sight") if unseen else _("wiped out"), px(13), palette.FADED, midright=row.midright)
            return
        colour = palette.STATES[state]
        if unseen:
            words = write(_("out of sight"), px(11), palette.FADED, midright=row.midright)
            write(terms.vigilance(state), px(13), colour, bold=True, midright=(words.left - px(8), row.centery))
            return
        write(terms.vigilance(state), px(13), colour, bold=group.alarm > 0, midright=(row.right - px(56), row.centery))
        for point in range(FULL_ALARM):
            centre, gained = (row.right - px(42 - 12 * point), row.centery), point < group.alarm
            pygame.draw.aacircle(surface, colour if gained else palette.EDGE, centre, px(4.5), 0 if gained else 1)
