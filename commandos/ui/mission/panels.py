"""What stands round a mission's table, besides the sidebar: the card of a figure, and the review's graph and trails."""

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
from commandos.ui.art.fighters import figure_sprite
from commandos.ui.game.bar import card_area
from commandos.ui.game.input_mode import InputMode
from commandos.ui.game.panels import Graph
from commandos.ui.game.playback import Playback
from commandos.ui.game.renderer import Frame, Pixel
from commandos.ui.mission.cards import kit, standing
from commandos.ui.mission.defence_sidebar import DefenceSidebar
from commandos.ui.mission.input.mode import MissionMode
from commandos.ui.mission.render import effects
from commandos.ui.mission.render.board import NO_FOCUS
from commandos.ui.mission.render.figures import draw_figures
from commandos.ui.mission.render.markings import group_colour
from commandos.ui.mission.render.trails import draw_trails
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button


class MissionPanels(DefenceSidebar):
    trails = True

    def draw_card(self, surface: pygame.Surface, frame: Frame[View], mode: InputMode[Any] | None) -> Rect | None:
        px, card, focus = self.layout.px, card_area(self.layout), frame.selection or NO_FOCUS
        if focus.patrols and (group := frame.scene.groups.get(focus.group or "")):
            text_drawing.write(surface, str(group), px(17), bold=True, room=card.width, topleft=card.topleft)
            return card.clip(card.move(0, px(24)))
        if focus.figure and not focus.patrols:
            self._draw_figure(surface, frame.scene.figures[focus.figure], card)
        return None

    def _draw_figure(self, surface: pygame.Surface, figure: Figure, card: Rect) -> None:
        px, write = self.layout.px, partial(text_drawing.write, surface)
        image, room = figure_sprite(figure, px(15)), card.width - px(48)
        surface.blit(image, image.get_rect(center=(card.x + px(19), card.y + px(21))))
        write(str(figure), px(17), bold=True, room=room, topleft=(card.x + px(48), card.y))
        write(standing(figure), px(12), palette.FADED, room=room, topleft=(card.x + px(48), card.y + px(22)))
        for n, (name, label) in enumerate(terms.STATS.items()):
            x = card.x + (n + 0.5) * card.width / len(terms.STATS)
            value = figure.condition.wounds if name == "w" else getattr(figure.stats, name)
            write(_(label), px(10), palette.BRASS, bold=True, midtop=(x, card.y + px(44)))
            write(str(value), px(14), midtop=(x, card.y + px(56)))
        two_lines = Rect(card.x, card.y + px(77), card.width, 2 * text_drawing.line_height(px(11)))
        text_drawing.paragraph(surface, kit(figure), px(11), palette.FADED, two_lines)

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
        draw_figures(pen, table, None)
        if playback.current:
            effects.draw_effect(pen, table, playback.current, playback.fraction)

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
