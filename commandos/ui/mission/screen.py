"""The screen of a mission: it sends each input to the current mode, and draws the table and its panels."""

from collections.abc import Callable
from functools import partial

import pygame

from commandos.engine.events import narrate
from commandos.engine.i18n import _
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.text.terms import inches
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import GROUND
from commandos.ui.game.bar import Pager, draw_bar
from commandos.ui.game.header import draw_header, header_buttons
from commandos.ui.game.ruler import Ruler
from commandos.ui.game.table_screen import Pixel, TableScreen, undo_button
from commandos.ui.mission.cards import describe, draw_card
from commandos.ui.mission.dialogs import MissionDialogs
from commandos.ui.mission.input.command import Command
from commandos.ui.mission.input.defence import Defence
from commandos.ui.mission.input.deployment import Deployment
from commandos.ui.mission.input.hints import Advice
from commandos.ui.mission.input.mode import Mode, Note, Pointer
from commandos.ui.mission.render import effects
from commandos.ui.mission.render.board import Board, Focus
from commandos.ui.mission.render.props import padlock_at
from commandos.ui.mission.session import Sitting
from commandos.ui.mission.sidebar import Sidebar
from commandos.ui.mission.tutorial import Coach
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.banners import draw_banner
from commandos.ui.toolkit.screen import App
from commandos.ui.toolkit.sounds import sound_of
from commandos.ui.toolkit.widgets import Button, Control, at


class MissionScreen(TableScreen[Board, Sidebar]):
    def __init__(self, app: App, game: Mission, briefed: bool = False) -> None:
        super().__init__(app, Board(game.scenario.size, app.layout.board, app.layout), Sidebar(app.layout))
        self.session = Sitting(game, self.notify, app.storage)
        self.dialogs = MissionDialogs(self, self.session)
        self.notes: list[Note] = []
        self._banners: list[pygame.Rect] = []
        self.ruler = Ruler(inches)
        self.advice: Advice | None = None
        self._hinting = False  # so a new hint is sought after each order
        self._coach = Coach(self.session)
        self._last_picked: dict[Side, str | None] = {}
        self._turn: object = self._now
        self._pager = Pager()
        self.mode = self._new_mode()
        if not briefed:
            self.open(self.dialogs.briefing)
        elif not self.session.over:
            self.session.draw_curtain()

    @property
    def _now(self) -> object:
        clock = self.session.view.clock
        return clock.round, clock.side, self.session.in_set_up, self.session.viewer

    def _new_mode(self) -> Mode:
        side = self.session.view.clock.side
        if self.session.in_set_up:
            return (Defence if side is Side.ANTAGONIST else Deployment)(self.session, self.dialogs)
        return Command(self.session, self.dialogs, self._last_picked.get(side))

    @property
    def coach(self) -> Coach:
        if self._coach.view is not self.session.view:
            self._coach = Coach(self.session)
        return self._coach

    @property
    def in_command(self) -> bool:
        """Whether a player can act now, through the current mode."""
        return self.session.waiting and self._turn == self._now

    @property
    def busy(self) -> bool:
        searching = self.in_command and (self.mode.busy or (self.advice is not None and self.advice.is_searching))
        return self.board.behind or (
            not self.covered
            and (
                searching
                or self.session.busy
                or (self.session.waiting and not self.in_command)
                or self.dialogs.due() is not None
            )
        )

    def save_before_leaving(self) -> object:
        return self.session.autosave()

    def holds_back(self, leave: Callable[[], None]) -> bool:
        return self.dialogs.holds_back(leave)

    def own_update(self, seconds: float) -> None:
        session = self.session
        if not self.covered:
            session.update(seconds * self.haste)
        if begun := session.playback.take_begun():
            self.sidebar.show_latest()
            if self.app.settings.sound:
                self.app.sounds.play(map(sound_of, begun))
        if (event := session.playback.current) and (point := effects.focus(sandbox(session.playback.view), event)):
            self.bring_into_view(point)
        if session.waiting and self._turn != self._now:
            self._last_picked[self.mode.side] = self.mode.figure
            self._turn, self.mode, self._pager = self._now, self._new_mode(), Pager()
            self._drop_the_hint()
        elif isinstance(self.mode, Deployment) and not session.in_set_up:  # no player may have a turn for a long while
            self._turn, self.mode = None, Mode(session, self.dialogs)
        if not self._may_hint:
            self._drop_the_hint()
        elif self._hinting and self.in_command:
            self._seek_a_hint()
        if not self.covered and (dialog := self.dialogs.due()):
            if session.curtain:  # not even the camera may say where the last player was looking
                self.ruler.put_away()
                self.resize()
            self.open(dialog)
        self.dialogs.report_trouble()

    def own_controls(self) -> list[Control]:
        session, layout = self.session, self.layout
        if not self.sidebar.free:  # where its lists end is known only once they have been written
            self.sidebar.draw(pygame.Surface((1, 1)), session.table, session.playback, None)
        tools = [
            undo_button(session.undo, session.can_undo and self.in_command),
            self.ruler.button(),
            *self._hint_button(),
            Button("menu", _("Menu"), partial(self.open, self.dialogs.menu)),
        ]
        controls: list[Control] = [*header_buttons(tools, layout), *self.dialogs.shortcuts()]
        if session.over and not session.playback.playing:
            main = Button("verdict", _("Verdict"), partial(self.open, self.dialogs.verdict), key="return", main=True)
        elif session.playback.halted:
            main = Button("resume", _("Continue"), session.playback.skip, key="space", main=True)
        elif not self.in_command:
            main = Button("skip", _("Skip the animation"), session.playback.skip, key="space")
        else:
            main = self.mode.main_button()
            controls += [
                *self._pager.set(self.mode.buttons(), layout),
                *self.mode.controls(layout, self.sidebar.free),
            ]
        return [*controls, at(main, self.sidebar.main_button)]

    @property
    def _may_hint(self) -> bool:
        """For one who plays the commandos alone."""
        return self.session.bots == {Side.ANTAGONIST} and not self.session.in_set_up

    def _hint_button(self) -> list[Button]:
        def toggle() -> None:
            self._hinting = not self._hinting
            self._drop_the_hint()

        if not self._may_hint:
            return []
        hint = _(
            "A silent way to the objective, round by round and dashed where he crawls; or else what the bot would do."
        )
        cannot = None if self.in_command else _("Wait for your turn.")
        return [Button("hint", _("Hint"), toggle, hint, cannot, "i", lit=self._hinting)]

    def _seek_a_hint(self) -> None:
        earlier = self.advice
        if earlier is None or earlier.view is not self.session.view:
            self.advice = Advice(self.session.view, self.mode.figure, earlier)
            if earlier:
                earlier.withdraw()

    def _drop_the_hint(self) -> None:
        if self.advice:
            self.advice.withdraw()
        self.advice = None

    # Mouse and keys

    def pointer(self, pixel: Pixel) -> Pointer:
        camera, ground = self.board.camera, self.session.table.ground
        point = camera.point(pixel)
        point = point._replace(on=GROUND) if self.modifiers & pygame.KMOD_CTRL else ground.on_top(point)
        slack, shift = self.layout.px(12) / camera.zoom, bool(self.modifiers & pygame.KMOD_SHIFT)
        step = self.advice.step if self.advice and self.advice.view is self.session.view else None
        under = self.board.figure_at(self.session.view, pixel)
        if step and step.to.within(slack, point) and not (under and under.in_play and under.id != step.figure):
            return Pointer(step.to, None, slack, shift, step.orders)
        door = padlock_at(camera, self.layout, self.session.table, point)
        return Pointer(self.coach.snap(point), under, slack, shift, door=door)

    def click(self, button: int) -> None:
        if self.layout.sidebar.collidepoint(self.mouse):
            self.sidebar.click(self.mouse, self.mode.pick_group)
        elif self.ruler.is_out and self.over_the_table:
            pointer = self.pointer(self.mouse)
            self.ruler.click(pointer.under.at if pointer.under else pointer.at, button)
        elif not self.in_command:
            self.session.playback.skip()
        elif button == pygame.BUTTON_RIGHT:
            self.mode.right_click(self.pointer(self.mouse))
        elif button == pygame.BUTTON_LEFT and self.over_the_table:
            self.mode.click(self.pointer(self.mouse))

    def grab(self, pixel: Pixel) -> bool:
        return self.in_command and not self.ruler.is_out and self.mode.grab(self.pointer(pixel))

    def drop(self) -> None:
        self.mode.drop(self.pointer(self.mouse) if self.over_the_table else None)

    def let_go(self) -> None:
        if self.carrying:
            self.mode.drop(None)
        super().let_go()

    def key(self, event: pygame.Event) -> None:
        if event.key == pygame.K_n:
            self.mode.looking_ahead = event.type == pygame.KEYDOWN
        elif event.type == pygame.KEYUP:
            return
        elif event.key == pygame.K_ESCAPE and not (self.ruler.put_away() or self.mode.cancel()):
            self.open(self.dialogs.menu)
        elif event.key == pygame.K_TAB and self.in_command:
            self.mode.pick_next()
            if figure := self.session.view.figures.get(self.mode.figure or ""):
                self.bring_into_view(figure.at)

    # Drawing

    def own_draw(self, surface: pygame.Surface) -> None:
        playback, mode = self.session.playback, self.mode
        view = mode.scene() if self.in_command else playback.view
        table, pen = sandbox(view), self.board.pen(surface)
        figure = view.figures.get(mode.figure or "")
        its_own = not self.session.fog or mode.side is self.session.viewer  # or the last player's choice would show
        acts = figure and figure.side is view.clock.side and figure.in_play and not view.clock.verdict
        figure, group = figure if acts and its_own else None, mode.group if its_own else None
        pointer = self.pointer(self.mouse) if self.over_the_table and not (self.covered or self.panning) else None
        aloft = self.in_command and mode.is_aloft(pointer)
        self.board.draw(
            surface,
            view,
            Focus(figure.id if figure else None, group, aloft, mode.shows_cones),
            moving=playback.playing,
        )
        surface.set_clip(self.layout.board)
        for alert in (each for each in playback.alerts if not each.is_stale(view)):
            effects.draw_cause(pen, table, alert.cause or alert.change)
        if playback.current:
            effects.draw_effect(pen, table, playback.current, playback.fraction)
        if self.in_command:
            mode.draw(pen)
            if self.advice:
                self.advice.draw(pen)
            else:
                self.coach.draw(pen)
        self.notes = self.hover(surface, pointer) if pointer else []
        surface.set_clip(None)
        self._draw_alerts(surface, view)
        watcher = self.session.viewer if self.session.fog and self.session.viewer is not view.clock.side else None
        draw_header(surface, self.layout, view, self.session.player(watcher or view.clock.side), watcher)
        subject = view.groups.get(group or "") if isinstance(mode, Defence) else figure
        draw_bar(surface, self.layout, subject, self._instruction(), palette.AMBER if mode.complains else palette.FADED)
        note = self.advice.words() if self.advice and not self.session.has_done else self.coach.words
        self.sidebar.draw(
            surface, table, playback, group, not isinstance(mode, Defence), note if self.in_command else ()
        )
        if self.in_command:
            mode.draw_panel(surface, self.layout, self.sidebar.free)

    def hover(self, surface: pygame.Surface, pointer: Pointer) -> list[Note]:
        pen = self.board.pen(surface)
        if self.ruler.is_out:
            return self.ruler.hover(pen, pointer.under.at if pointer.under else pointer.at)
        if self.in_command:
            return self.mode.hover(pen, pointer)
        return (
            describe(self.session.table, pointer.under) if pointer.under and not self.session.playback.playing else []
        )

    def _instruction(self) -> str:
        if self.session.stand_in.has_the_turn:
            return _("The bot is playing. Hold Shift to hurry it.")
        return self.mode.instruction() if self.in_command else ""

    def _draw_alerts(self, surface: pygame.Surface, view: View) -> None:
        """At the top or the bottom of the table, whichever hides fewer figures."""
        self._banners = []
        if (alerts := self.session.playback.alerts) and not self.notice:
            told = [alerts[0].change, alerts[0].cause, *(alert.change for alert in alerts[1:2])]
            lines = [line.text for event in told if event and (line := narrate(event, self.session.view))]
            self._banners = [draw_banner(surface, self.layout, lines, palette.RED, self._token_boxes(view))]

    def _token_boxes(self, view: View) -> list[pygame.Rect]:
        return [
            self.around(self.board.camera.pixel(figure.at), 36)
            for figure in view.figures.values()
            if figure.on_the_table
        ]

    def own_hint(self, surface: pygame.Surface) -> None:
        camera, worth_seeing = self.board.camera, self._token_boxes(self.session.view)
        worth_seeing += [*self._banners, *(self.around(camera.pixel(mark), 48) for mark in self.coach.marks)] * 9
        if figure := self.session.view.figures.get(self.mode.figure or ""):
            worth_seeing += [
                self.around(camera.pixel(figure.at.towards(camera.point(self.mouse), n / 6)), 36) for n in range(6)
            ]
        draw_card(surface, self.layout, self.notes, self.around(self.mouse, 64), worth_seeing)
