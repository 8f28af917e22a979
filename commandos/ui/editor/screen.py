"""The mission editor."""

import secrets
from functools import partial
from pathlib import Path

import pygame
from attrs import evolve, frozen
from pygame import Rect

from commandos.bots.mission.limits import check_playable
from commandos.editor import edits, key_paths, selection
from commandos.editor.draft import Draft, Remark
from commandos.engine.errors import why_not
from commandos.engine.i18n import _, ngettext, number
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import Equipped, Side
from commandos.games.mission.text import terms
from commandos.games.mission.view import sandbox
from commandos.storage import pictures
from commandos.ui.challenges.packing import pack_button
from commandos.ui.editor import file_menu, tool_icons
from commandos.ui.editor.editor_state import DUTIES, MISSION, OBJECTIVES, EditorState
from commandos.ui.editor.file_browser import FileBrowser
from commandos.ui.editor.import_dialog import import_picture, import_portrait
from commandos.ui.editor.inspector import Inspector, called
from commandos.ui.editor.mouse import GRIDS, Cursor, EditorMouse
from commandos.ui.editor.overlay import draw_cursor, draw_overlay
from commandos.ui.editor.tools import SELECT, TABS
from commandos.ui.editor.workshop import browse
from commandos.ui.exports.export_buttons import printout_button
from commandos.ui.game.renderer import Pixel
from commandos.ui.game.table_screen import TableScreen
from commandos.ui.menu.settings_dialog import library
from commandos.ui.mission.input.hints import GapFinder, draw_gap
from commandos.ui.mission.render.board import Board, Focus
from commandos.ui.mission.render.duty_marks import draw_duty_marks
from commandos.ui.mission.render.patrol_routes import patrol_boxes
from commandos.ui.mission.render.props import draw_heights
from commandos.ui.mission.render.terrain_plan import draw_grid
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.dialog import Dialog, DialogRow, LaidOutDialog, title
from commandos.ui.toolkit.screen import App, GameOwner
from commandos.ui.toolkit.widgets import GAP, Button, Control, flow

_SLACK = 9  # pixels
_REMARKS = 124  # the height of their box


@frozen
class Playtest(GameOwner):
    """The owner of a game that is tried from the editor."""

    editor: "EditorScreen"

    def way_back(self, app: App) -> Button:
        return Button("back", _("Back to the editor"), partial(app.resume, self.editor), main=True)


class EditorScreen(TableScreen[Board]):
    HOLDS_A_DRAFT = True

    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(app, Board(draft.scenario.size, app.layout.board, app.layout))
        self.editor_state = EditorState(draft)
        self.editor_mouse, self.file_menu = EditorMouse(self.editor_state), file_menu.FileMenu(self, draft)
        self._inspector = Inspector(
            self, self.editor_state, partial(FileBrowser, self, pictures.SUFFIXES, self.take_file)
        )
        self.gap_finder, self._tab, self._painted = GapFinder(), next(iter(TABS)), False
        self._scrolled, self._inspected = 0, MISSION

    def save_before_leaving(self) -> object:
        return self.file_menu.save_before_leaving()

    def take_file(self, path: Path) -> bool:
        if path.suffix.lower() not in pictures.SUFFIXES:
            return False
        if isinstance(figure := self.editor_state.thing, Equipped):
            self.send_for(_("Importing…"), self._give_picture, import_portrait, path, figure.id or "figure")
        else:
            self.send_for(_("Importing…"), self._lay_picture, import_picture, path)
        return True

    def _give_picture(self, imported: pictures.Picture | str) -> None:
        if isinstance(imported, str):
            self.notify(imported)
        else:
            self.editor_state.put((*self.editor_state.selected, "picture"), imported)

    def _lay_picture(self, imported: tuple[pictures.Picture, float] | str) -> None:
        if isinstance(imported, str):
            self.notify(imported)
        else:
            self.editor_state.apply(lambda: edits.with_picture(self.editor_state.scenario, *imported))

    @property
    def _looks_for_gaps(self) -> bool:
        return self.gap_finder.on and self._why_no_gaps() is None

    @property
    def busy(self) -> bool:
        return (
            self.board.behind
            or self.editor_state.is_judging
            or (self._looks_for_gaps and self.gap_finder.is_searching(self.editor_state.draft.proof.view))
        )

    def prepare(self) -> bool:
        return self.board.prepare()

    # Controls

    def _why_not_played(self) -> str | None:
        if not self.editor_state.draft.proof.is_sound:
            return _("Mend the faults first. They are listed at the bottom right.")
        return None if self.editor_state.scenario.commandos else _("Place a commando first, from Forces.")

    def _why_no_gaps(self) -> str | None:
        aimless = None if self.editor_state.scenario.objectives else _("Give the commandos an objective first.")
        return self._why_not_played() or aimless or why_not(partial(check_playable, self.editor_state.scenario))

    def _game(self) -> Mission:
        return Mission(self.editor_state.scenario, secrets.randbits(32))

    def _play(self) -> None:
        """Against the bot. The game's own menu gives its seat to a friend."""
        game = self._game()
        game.seat_bots(*[Side.ANTAGONIST] * (not why_not(partial(check_playable, self.editor_state.scenario))))
        self.app.play(game, owner=Playtest(self))

    def _menu(self) -> Dialog:
        leave = self.file_menu.leave
        rows = [
            [
                Button("save_as", _("Save as…"), self.file_menu.save_as),
                Button("import", _("Open or import…"), partial(leave, partial(browse, self))),
                evolve(pack_button(self, self._game), why_not=self._why_not_played()),
            ],
            [evolve(printout_button(self, self._game), why_not=self._why_not_played()), *library(self)[1::2]],
            [
                Button("main_menu", _("Main menu"), partial(leave, self.app.show_menu)),
                Button("quit", _("Quit"), self.app.quit),
            ],
        ]
        head = [title(_("Menu")), DialogRow(str(self.editor_state.draft.path or ""), 12, palette.FADED)]
        return Dialog(head, [DialogRow(controls=row, space_before=8) for row in rows], [self.closer()], width=600)

    def _header(self) -> list[Button]:
        draft, editor_mouse, px = self.editor_state.draft, self.editor_mouse, self.layout.px
        grid = _("Grid {step}", step=terms.inches(editor_mouse.grid)) if editor_mouse.grid else _("No grid")
        buttons = [
            Button(
                "undo",
                _("Undo"),
                partial(self.editor_state.retrace, draft.undo),
                why_not=None if draft.can_undo else _("Nothing to take back."),
                key="ctrl+z",
            ),
            Button(
                "redo",
                _("Redo"),
                partial(self.editor_state.retrace, draft.redo),
                why_not=None if draft.can_redo else _("Nothing has been taken back."),
                key="ctrl+y",
            ),
            Button(
                "grid",
                grid,
                lambda: setattr(editor_mouse, "grid", GRIDS[(GRIDS.index(editor_mouse.grid) + 1) % len(GRIDS)]),
            ),
            Button(
                "painted",
                _("Painted"),
                lambda: setattr(self, "_painted", not self._painted),
                _("As it will look in the game. It is slower to edit."),
                lit=self._painted,
            ),
            Button(
                "gaps",
                _("Gap finder"),
                lambda: setattr(self.gap_finder, "on", not self.gap_finder.on),
                why_not=self._why_no_gaps(),
                key="g",
                lit=self._looks_for_gaps,
            ),
            Button("save", _("Save"), self.file_menu.save, key="ctrl+s"),
            Button("menu", _("Menu"), partial(self.open, self._menu)),
            Button("play", _("Play"), self._play, why_not=self._why_not_played(), main=True),
        ]
        return flow(buttons, Rect(0, px(5), self.layout.size[0] - px(12), px(32)), self.layout, align=1.0)

    def _open_tab(self, tab: str) -> None:
        self._tab = tab
        self.editor_mouse.take_up(TABS[tab][1][0])

    def _toolbar(self) -> list[Button]:
        editor_mouse = self.editor_mouse
        tabs = [
            Button(
                name,
                _(label),
                partial(self._open_tab, name),
                lit=name == self._tab and editor_mouse.tool is not SELECT,
            )
            for name, (label, _tools) in TABS.items()
        ]
        (select, *tools), row = self._tools(), self._row(0)
        left = select.rect.right + self.layout.px(GAP)
        return [select, *flow(tabs, Rect(left, row.y, row.right - left, row.height), self.layout), *tools]

    def _row(self, number: int) -> Rect:
        bar, px = self.layout.bar, self.layout.px
        return Rect(bar.x + px(12), bar.y + px(8 + 37 * number), bar.width - px(24), px(32))

    def _tools(self) -> list[Button]:
        editor_mouse = self.editor_mouse
        tools = [
            Button(each.name, _(each.label), partial(editor_mouse.take_up, each), main=each is editor_mouse.tool)
            for each in TABS[self._tab][1]
        ]
        take_up, is_selecting = partial(editor_mouse.take_up, SELECT), editor_mouse.tool is SELECT
        select = Button(SELECT.name, _(SELECT.label), take_up, key="v", main=is_selecting)
        return [
            *tool_icons.with_room_for_icons([select], self._row(0), self.layout),
            *tool_icons.with_room_for_icons(tools, self._row(1), self.layout),
        ]

    def _panel(self) -> LaidOutDialog:
        side, px, dialog = self.layout.sidebar, self.layout.px, self._inspector.dialog()
        if self._inspected != self.editor_state.selected:
            self._scrolled, self._inspected = 0, self.editor_state.selected
        self._scrolled = min(self._scrolled, max(0, len(dialog.body) - 1))
        return LaidOutDialog(
            dialog, self.layout, self._scrolled, Rect(side.topleft, (side.width, side.height - px(_REMARKS)))
        )

    @property
    def _remarks_box(self) -> Rect:
        side, px = self.layout.sidebar, self.layout.px
        return Rect(side.x + px(14), side.bottom - px(_REMARKS - 8), side.width - px(26), px(_REMARKS - 12))

    def _show(self, remark: Remark) -> None:
        where = key_paths.entry_of(remark.where[: 4 if "sentry" in remark.where else None])
        where = (*where, "sentry", 0) if where[:1] == ("group",) and len(where) == 2 else where
        where = DUTIES if remark.where[:1] == ("limits",) else where
        self.close()
        self.editor_mouse.take_up(SELECT)
        self.editor_state.select(where if where[:1] not in (("profile",), ("weapon",), ("armour",)) else MISSION)
        for point in selection.points_of(self.editor_state.thing)[:1]:
            self.bring_into_view(point)

    def _worded(self, remark: Remark) -> str:
        where = key_paths.entry_of(remark.where)
        return (
            _("{label}: {value}", label=called(self.editor_state.scenario, where), value=remark.message)
            if where and remark.grave
            else remark.message
        )

    def _remarks(self) -> Dialog:
        body = [
            DialogRow(
                self._worded(each),
                14,
                palette.RED if each.grave else palette.AMBER,
                controls=[Button(f"show_{n}", _("Show"), partial(self._show, each))],
                space_before=6,
            )
            for n, each in enumerate(self.editor_state.remarks)
        ]
        return Dialog([title(_("To mend"))], body, [self.closer()], width=820)

    def own_controls(self) -> list[Control]:
        remarks = self.editor_state.remarks
        count = (
            ngettext("{count} fault", "{count} faults", len(remarks))
            if remarks and remarks[0].grave
            else ngettext("{count} warning", "{count} warnings", len(remarks))
        )
        listed = [Button("remarks", count, partial(self.open, self._remarks))] * (
            bool(remarks) and not self._looks_for_gaps
        )
        return [
            *self._header(),
            *self._toolbar(),
            *self._panel().controls,
            *flow(listed, self._remarks_box, self.layout),
        ]

    # The mouse and the keys

    def _cursor(self, pixel: Pixel) -> Cursor:
        camera = self.board.camera
        return Cursor(
            camera.point(pixel), self.layout.px(_SLACK) / camera.zoom, bool(self.modifiers & pygame.KMOD_SHIFT)
        )

    def scroll_sidebar(self, notches: int) -> None:
        if notches > 0 or self._panel().more:
            self._scrolled = max(0, self._scrolled - 2 * notches)

    def click(self, button: int) -> None:
        for tool in (each for each in self._tools() if tool_icons.icon_box(each).collidepoint(self.mouse)):
            tool.press()
        if self.layout.board.collidepoint(self.mouse) and button != pygame.BUTTON_MIDDLE:
            (self.editor_mouse.click if button == pygame.BUTTON_LEFT else self.editor_mouse.right_click)(
                self._cursor(self.mouse)
            )

    def grab(self, pixel: Pixel) -> bool:
        return self.editor_mouse.grab(self._cursor(pixel))

    def drop(self) -> None:
        self.editor_mouse.drop(self._cursor(self.mouse))

    def key(self, event: pygame.Event) -> None:
        editor_mouse = self.editor_mouse
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            editor_mouse.finish()
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if editor_mouse.points:
                editor_mouse.points.pop()
            elif self.editor_state.thing is not None:
                self.let_go()
                self.editor_state.remove()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.let_go()
            if editor_mouse.tool is SELECT and self.editor_state.selected in (MISSION, OBJECTIVES, DUTIES):
                self.open(self._menu)
            self.editor_state.select(MISSION if editor_mouse.tool is SELECT else self.editor_state.selected)
            editor_mouse.take_up(editor_mouse.tool if editor_mouse.points else SELECT)

    # Drawing

    def own_draw(self, surface: pygame.Surface) -> None:
        editor_state, layout, view = self.editor_state, self.layout, self.editor_state.draft.proof.view
        if self.board.camera.table != editor_state.scenario.size:
            self.board = Board(editor_state.scenario.size, layout.board, layout)
        self.board.as_a_plan, pen = not self._painted, self.board.pen(surface)
        group = key_paths.get(editor_state.scenario, editor_state.group).id if editor_state.group else None
        self.board.draw(surface, view, Focus(group=group))
        surface.set_clip(layout.board)
        if not self._painted:
            draw_grid(pen, palette.NIGHT, 26)
            draw_heights(pen, sandbox(view))
        draw_duty_marks(pen, sandbox(view), patrol_boxes(pen, sandbox(view)))
        if self._looks_for_gaps and (gap := self.gap_finder.gap(view)):
            draw_gap(pen, gap)
        cursor = self._cursor(self.mouse)
        draw_overlay(pen, editor_state, self.editor_mouse, cursor.slack)
        if layout.board.collidepoint(self.mouse) and not (self.covered or self.panning):
            draw_cursor(pen, editor_state, self.editor_mouse, cursor, self.carrying)
        self.board.draw_legend(pen)
        surface.set_clip(None)
        self._draw_frame(surface, cursor)

    def _draw_frame(self, surface: pygame.Surface, cursor: Cursor) -> None:
        editor_state, layout, px, bar = self.editor_state, self.layout, self.layout.px, self.layout.bar
        for box in (layout.header, layout.sidebar, bar):
            surface.fill(palette.PANEL, box)
        tool_icons.draw_icons(surface, [] if self.covered else self._tools(), layout)
        name = f"{editor_state.scenario.name}{' *' * editor_state.draft.is_changed}"
        text_drawing.write(
            surface,
            name,
            px(19),
            palette.BRASS,
            bold=True,
            room=self._header()[0].rect.x - px(28),
            midleft=(px(14), layout.header.centery),
        )
        words, colour = (
            (editor_state.complaint, palette.AMBER)
            if editor_state.complaint and not editor_state.refused
            else (self.editor_mouse.tool.advice, palette.FADED)
        )
        text_drawing.paragraph(
            surface, words, px(12), colour, Rect(bar.x + px(14), bar.y + px(82), bar.width - px(28), px(36))
        )
        if self.over_the_table:
            at = self.editor_mouse.aim(cursor)
            text_drawing.write(
                surface,
                f"{number(at.x, 2)}  {number(at.y, 2)}",
                px(13),
                palette.FADED,
                topright=(bar.right - px(14), bar.y + px(14)),
            )
        self._panel().draw(surface, dim=False)
        box = self._remarks_box
        y = box.y + px(37) * (bool(editor_state.remarks) and not self._looks_for_gaps)
        for note in self._verdict():
            if y + px(16) < box.bottom:
                y = text_drawing.paragraph(surface, note.text, px(12), note.colour, box.clip(box.move_to(y=y)))

    def _verdict(self) -> list[Note]:
        proof = self.editor_state.draft.proof
        if self._looks_for_gaps:
            return self.gap_finder.verdict(proof.view)
        notes = [
            Note(self._worded(each), palette.RED if each.grave else palette.AMBER)
            for each in self.editor_state.remarks[:4]
        ]
        if self.editor_state.is_judging:
            return notes or [Note(_("Playing out the patrols…"), palette.FADED)]
        lacking = self._why_no_gaps()
        return notes or [Note(_("No fault."), palette.GOOD), *[Note(lacking or "", palette.FADED)] * bool(lacking)]
