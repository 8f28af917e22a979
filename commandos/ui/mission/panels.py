"""What stands round a mission's table, besides the sidebar: the portraits, and the review's graph and trails."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pygame
from attrs import evolve
from pygame import Rect

from commandos.engine.events import Event
from commandos.engine.i18n import _
from commandos.games.mission.rules.objectives import progress
from commandos.games.mission.rules.turn_sequence import TurnBegan
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.vigilance import AlarmChanged
from commandos.games.mission.state import FULL_ALARM, Figure
from commandos.games.mission.text import terms
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import Point
from commandos.ui.game.bar import card_area
from commandos.ui.game.input_mode import InputMode
from commandos.ui.game.panels import Graph
from commandos.ui.game.playback import Playback
from commandos.ui.game.renderer import Frame, Pixel, Renderer
from commandos.ui.mission import portraits
from commandos.ui.mission.cards import standing
from commandos.ui.mission.defence_sidebar import DefenceSidebar
from commandos.ui.mission.input.mode import MissionMode
from commandos.ui.mission.render import effects
from commandos.ui.mission.render.board import NO_FOCUS
from commandos.ui.mission.render.figures import draw_figures
from commandos.ui.mission.render.markings import group_colour
from commandos.ui.mission.render.sightings import sighting_boxes
from commandos.ui.mission.render.trails import draw_trails
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.icons import fitting_size
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button


class MissionPanels(DefenceSidebar):
    trails = True

    def __init__(self, renderer: Renderer[View]) -> None:
        super().__init__(renderer)
        self.portraits: list[tuple[Rect, Figure]] = []
        self._portrayed: View | None = None

    def draw_card(self, surface: pygame.Surface, frame: Frame[View], mode: InputMode[Any] | None) -> Rect | None:
        px, card, focus, view = self.layout.px, card_area(self.layout), frame.selection or NO_FOCUS, frame.scene
        self.portraits, self._portrayed = [], view
        if focus.patrols and (group := view.groups.get(focus.group or "")):
            text_drawing.write(surface, str(group), px(17), bold=True, room=card.width, topleft=card.topleft)
            return card.clip(card.move(0, px(24)))
        if focus.patrols or (isinstance(mode, MissionMode) and not mode.shows_the_squad):
            return None
        figures = portraits.squad(view, mode.side if isinstance(mode, MissionMode) else view.side)
        row = Rect(card.x - px(4), card.y - px(2), card.width + px(8), px(68))
        self.portraits = portraits.laid_out(figures, focus.figure, row, self.layout)
        for box, figure in self.portraits:
            portraits.draw_portrait(surface, self.layout, box, view, figure, figure.id == focus.figure)
            if figure.id == focus.figure:
                self._draw_figure(surface, figure, card.clip(card.move(0, px(68))))
        return None

    def _draw_figure(self, surface: pygame.Surface, figure: Figure, card: Rect) -> None:
        px, write = self.layout.px, partial(text_drawing.write, surface)
        words = f"{figure} · {standing(figure)}"
        write(words, fitting_size(words, px(12), card.width), room=card.width, midleft=(card.x, card.y + px(7)))
        for n, (name, label) in enumerate(terms.STATS.items()):
            x = card.x + (n + 0.5) * card.width / len(terms.STATS)
            value = figure.condition.wounds if name == "w" else getattr(figure.stats, name)
            write(_(label), px(10), palette.BRASS, bold=True, midtop=(x, card.y + px(15)))
            write(str(value), px(13), midtop=(x, card.y + px(25)))

    def _portrait_at(self, position: Pixel) -> Figure | None:
        return next((figure for box, figure in self.portraits if box.collidepoint(position)), None)

    def click_bar(self, position: Pixel, mode: InputMode[Any]) -> Point | None:
        if (figure := self._portrait_at(position)) and figure.in_play and isinstance(mode, MissionMode):
            mode.pick_figure(figure.id)
            return figure.at
        return None

    def cursor_box(self, mouse: Pixel) -> Rect:
        """A portrait's card stands above the bar."""
        if self._portrait_at(mouse):
            return self.layout.bar.inflate(0, self.layout.px(8))
        return super().cursor_box(mouse)

    def hover(self, pen: Pen, position: Pixel) -> list[Note]:
        if not (self._portrayed and (figure := self._portrait_at(position))):
            return super().hover(pen, position)
        if figure.on_the_table:
            pen.ring(palette.PAPER, figure.at, figure.radius + self.layout.px(14) / pen.camera.zoom, 2, dashed=True)
        return portraits.notes_on(self._portrayed, figure)

    def worth_seeing(self, scene: View, mode: InputMode[Any] | None, mouse: Pixel) -> list[Rect]:
        camera, around = self.renderer.camera, self.layout.around
        spots = [figure.at for figure in scene.figures.values() if figure.on_the_table]
        if isinstance(mode, MissionMode) and mode.place:
            spots += [mode.place.towards(camera.point(mouse), n / 6) for n in range(6)]
        marks = [around(camera.pixel(mark), 48) for mark in mode.spots()] if mode else []
        return [*(around(camera.pixel(spot), 36) for spot in spots), *9 * marks]

    def review_buttons(self) -> list[Button]:
        toggle = partial(setattr, self, "trails", not self.trails)
        return [Button("trails", _("Trails"), toggle, _("Where each figure has been."), lit=self.trails)]

    def draw_review(self, pen: Pen, playback: Playback[View], past: Sequence[Event]) -> None:
        table = sandbox(view := playback.view)
        if playback.playing:  # no event says how the objectives stand
            playback.view = evolve(view, progress=tuple(progress(table, goal) for goal in view.scenario.objectives))
        self.renderer.draw_frame(pen, evolve(playback.frame, event=None))
        draw_trails(pen, table, past if self.trails else ())
        tags = draw_figures(pen, table, None, avoided=sighting_boxes(pen, view))
        self.renderer.draw_legend(pen)
        if playback.current:
            effects.draw_effect(pen, table, playback.current, playback.fraction, tags)

    def graph(self, opening: View, events: Sequence[Event]) -> Graph:
        lines = []
        for n, group in enumerate(opening.groups.values()):
            shift = n % 6 * 0.13  # side by side, where they would hide each other
            line = [(0, group.alarm + shift)]
            for position, event in enumerate(events):
                if isinstance(event, AlarmChanged) and event.group == group.id:
                    line += [(position, line[-1][1]), (position, event.alarm + shift)]
            lines.append((group_colour(sandbox(opening), group.id), [*line, (len(events), line[-1][1])]))
        rounds = {e.round: n for n, e in enumerate(events) if isinstance(e, TurnBegan) and e.side is Side.PROTAGONIST}
        return Graph(_("Alarm points of each group, by round"), range(FULL_ALARM + 1), rounds, lines)
