"""The sidebar while the defence is set up: the groups, the checklist, the picked group's machine, and the timeline."""

from collections.abc import Sequence
from typing import Any

import pygame
from pygame import Rect

from commandos.engine.i18n import _
from commandos.games.mission.rules.duties import Finding
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.table import Table
from commandos.games.mission.view import View, sandbox
from commandos.ui.art.emblems import Emblem, stamp
from commandos.ui.game.input_mode import InputMode
from commandos.ui.game.playback import Playback
from commandos.ui.game.renderer import Frame, Pixel, Renderer
from commandos.ui.mission.input.checklist import Checklist, describe, mark
from commandos.ui.mission.input.defence import PANEL_HEIGHT, Defence
from commandos.ui.mission.machine import Machine
from commandos.ui.mission.render.markings import group_colour
from commandos.ui.mission.sidebar import HEADING, Sidebar
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.pen import Pen

_SIZE, _INDENT = 12, 19
_ROWS_OF_GROUPS = 4

Entry = tuple[Finding, bool]  # and whether its fault is written under it


class DefenceSidebar(Sidebar):
    def __init__(self, renderer: Renderer[View]) -> None:
        super().__init__(renderer)
        self.checklist_rows: list[tuple[Rect, Finding]] = []
        self._defence: Defence | None = None  # it stays on show while the bot, or an animation, has the turn
        self._pointed: Finding | None = None
        self._explained: list[Finding] = []

    def click(self, position: Pixel, mode: InputMode[Any] | None = None) -> None:
        super().click(position, mode)
        if self._defence and (finding := self._finding_at(position)):
            self._defence.single_out(finding)

    def _finding_at(self, position: Pixel) -> Finding | None:
        return next((finding for row, finding in self.checklist_rows if row.collidepoint(position)), None)

    def hover(self, pen: Pen, position: Pixel) -> list[Note]:
        self._pointed = self._finding_at(position)
        if self._defence and self._defence.raids.is_open:
            self._defence.raids.point_out(pen, position)
        if not (self._defence and self._pointed):
            return super().hover(pen, position)
        self._defence.checklist.point_out(pen, self._pointed)
        return describe(self._pointed) if self._pointed.fault and self._pointed not in self._explained else []

    def draw_sidebar(
        self, surface: pygame.Surface, playback: Playback[View], frame: Frame[View], mode: InputMode[Any] | None = None
    ) -> None:
        editing = frame.selection and frame.selection.patrols and frame.scene.clock.side is Side.ANTAGONIST
        self._defence = mode if isinstance(mode, Defence) else self._defence if editing else None
        self.checklist_rows, self.machine = [], None
        if self._defence and self._defence.raids.is_open:
            self._draw_raids(surface, self._defence)
        elif self._defence:
            self._draw_defence(surface, self._defence, playback.view, mode is not None)
        else:
            super().draw_sidebar(surface, playback, frame, mode)
        self._pointed = None

    def _draw_raids(self, surface: pygame.Surface, defence: Defence) -> None:
        inner, self.group_rows = self._clear_sidebar(surface), []
        self._leave_the_rest(surface, defence.raids.title, inner, inner.y)
        defence.draw_panel(surface, self.layout, self.free)

    def _draw_defence(self, surface: pygame.Surface, defence: Defence, view: View, in_command: bool) -> None:
        """The timeline keeps its place at the foot. Above it, the checklist has first call on the room."""
        px, inner, checklist = self.layout.px, self._clear_sidebar(surface), defence.checklist
        y = self._draw_names(surface, sandbox(view), inner, defence.group)
        timeline = self.main_button.top - px(8 + PANEL_HEIGHT + HEADING)
        note = self._note_rows(defence.note() if in_command else [], inner, y + px(PANEL_HEIGHT + 3 * HEADING))
        foot = timeline - self._note_height(note)
        group = view.groups.get(defence.group or "")
        machine = group and Machine(view, group, self.layout)
        if checklist.applies:
            spared = px(HEADING) + machine.height(inner.width, 1) if machine else 0
            y = self._draw_checklist(surface, checklist, inner, y, foot, spared)
        if machine:
            y = self._draw_machine(surface, machine, str(group), inner, y, foot)
        if self._draw_objectives(pygame.Surface((1, 1)), view, inner, y) <= foot:  # only if they fit whole
            self._draw_objectives(surface, view, inner, y)
        if note:
            self._draw_note(surface, note, inner, foot)
        self._leave_the_rest(surface, defence.timeline.title(), inner, timeline)
        defence.draw_panel(surface, self.layout, self.free)

    def _draw_names(self, surface: pygame.Surface, table: Table, inner: Rect, picked: str | None) -> int:
        """Side by side, since no group has any alarm to show yet."""
        px, size, rows, x = self.layout.px, self.layout.px(13), list[list[tuple[Rect, str, str]]](), inner.right
        for group in table.groups.values():
            count = f" ×{len(group.members)}" * (len(group.members) > 1)
            name = text_drawing.shorten(str(group), size, inner.width - px(60)) + count
            width = text_drawing.width(name, size) + px(27)
            if x + width > inner.right:
                x = inner.x - px(4)
                rows.append([])
            rows[-1].append((Rect(x, 0, width, px(22)), group.id, name))
            x += width
        first = self._first_group = min(self._first_group, max(0, len(rows) - _ROWS_OF_GROUPS))
        shown, self.group_rows = rows[first : first + _ROWS_OF_GROUPS], []
        more = f" {sum(map(len, shown))} / {len(table.groups)}" * (len(shown) < len(rows))
        y = self._heading(surface, _("Sentries") + more, inner, inner.y)
        for row in shown:
            for box, group_id, name in row:
                box.y = y
                if group_id == picked:
                    pygame.draw.rect(surface, palette.EDGE, box, border_radius=px(4))
                stamp(surface, Emblem.RING, (box.x + px(11), box.centery), px(15), group_colour(table, group_id))
                text_drawing.write(surface, name, size, midleft=(box.x + px(21), box.centery))
                self.group_rows.append((box, group_id))
            y += px(22)
        return y

    def _lines(self, entry: Entry, width: int) -> list[Note]:
        (finding, explained), px = entry, self.layout.px
        parts = [Note(finding.label, palette.PAPER if finding.fault else palette.FADED)]
        parts += [Note(finding.fault, palette.AMBER)] * explained
        return [
            Note(line, part.colour)
            for part in parts
            for line in text_drawing.wrap(part.text, px(_SIZE), width - px(_INDENT))
        ]

    def _height(self, entries: Sequence[Entry], width: int) -> int:
        step = text_drawing.line_height(self.layout.px(_SIZE))
        return sum(len(self._lines(entry, width)) * step + self.layout.px(2) for entry in entries)

    def _fitted(self, checklist: Checklist, width: int, room: int, spared: int) -> list[Entry]:
        """Short of room, it gives up all faults but one, then the room `spared` for others, then lines that are met."""
        findings = checklist.findings
        unmet = sorted((each for each in findings if each.fault), key=lambda each: each is not checklist.singled_out)
        entries = [(each, bool(each.fault)) for each in findings]
        for finding in reversed(unmet[1:]):
            if self._height(entries, width) > room - spared:
                entries[entries.index((finding, True))] = finding, False
        for entry in sorted(entries, key=lambda entry: (bool(entry[0].fault), entry[1], -findings.index(entry[0]))):
            if self._height(entries, width) > room:
                entries.remove(entry)
        return entries

    def _draw_checklist(
        self, surface: pygame.Surface, checklist: Checklist, inner: Rect, y: int, foot: int, spared: int
    ) -> int:
        px, findings = self.layout.px, checklist.findings
        title = _("Duties and limits: {met} of {all}", met=sum(not each.fault for each in findings), all=len(findings))
        y = self._heading(surface, _("Duties and limits: judging…") if checklist.is_judging else title, inner, y)
        step, entries = text_drawing.line_height(px(_SIZE)), self._fitted(checklist, inner.width, foot - y, spared)
        self._explained = [finding for finding, explained in entries if explained]
        for entry in entries:
            finding, row = entry[0], Rect(inner.x, y, inner.width, self._height([entry], inner.width))
            if finding in (self._pointed, checklist.singled_out):
                pygame.draw.rect(surface, palette.RAISED, row.inflate(px(12), 0), border_radius=px(4))
            if finding is checklist.singled_out:
                pygame.draw.rect(
                    surface, palette.AMBER, row.inflate(px(12), px(2)), max(1, px(1.5)), border_radius=px(4)
                )
            emblem, colour = mark(finding)
            stamp(surface, emblem, (row.x + px(7), y + step / 2 + px(1)), px(13), colour)
            for n, line in enumerate(self._lines(entry, inner.width)):
                text_drawing.write(
                    surface, line.text, px(_SIZE), line.colour, topleft=(row.x + px(_INDENT), y + n * step)
                )
            self.checklist_rows.append((row, finding))
            y = row.bottom
        return y
