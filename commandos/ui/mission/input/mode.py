"""What the input modes of a mission share: a picked figure, a picked group, and a part of the sidebar."""

from functools import lru_cache
from typing import Any, Protocol

import pygame

from commandos.games.mission.table import Table
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import Point
from commandos.session.session import Session
from commandos.ui.game.input_mode import Confirmer, InputMode
from commandos.ui.game.renderer import Cursor, Renderer
from commandos.ui.mission.render.board import Focus
from commandos.ui.mission.render.figures import draw_figures
from commandos.ui.mission.render.sightings import sighting_boxes
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.pen import Pen

table_of = lru_cache(maxsize=1)(sandbox)  # for putting questions to the rules


class Dialogs(Confirmer, Protocol):
    def shop(self, figure: str | None) -> None: ...

    def plans(self) -> None: ...

    def secret_target(self) -> None: ...

    def ask_for_a_defence(self) -> None: ...

    @property
    def may_challenge(self) -> bool: ...

    def challenge(self) -> None: ...

    def watch_a_raid(self, raid: Session[View]) -> None: ...


class MissionMode(InputMode[Table]):
    TAKES_THE_WHEEL = False
    PANEL_HEIGHT = 0  # of what it keeps under the log
    session: Session[View]
    dialogs: Dialogs

    def __init__(self, session: Session[View], renderer: Renderer[Any], dialogs: Dialogs) -> None:
        super().__init__(session, renderer, dialogs)
        self.side = session.view.clock.side
        self.figure: str | None = None
        self.group: str | None = None

    @property
    def table(self) -> Table:
        return table_of(self.session.view)

    @property
    def place(self) -> Point | None:
        """The picked figure's."""
        figure = self.session.view.figures.get(self.figure or "")
        return figure.at if figure else None

    def selection(self, scene: View, cursor: Cursor | None) -> Focus:
        if self.session.fog and self.side is not self.session.viewer:  # or the last player's choice would show
            return Focus()
        figure = scene.figures.get(self.figure or "")
        acts = figure and figure.side is scene.clock.side and figure.in_play and not scene.clock.verdict
        return Focus(
            self.figure if acts else None,
            self.group,
            self.session.waiting and scene is self.scene() and self.is_aloft(cursor),
        )

    def redraw_figures(self, pen: Pen) -> None:
        draw_figures(pen, self.table, self.figure, avoided=sighting_boxes(pen, self.session.view))

    def is_aloft(self, cursor: Cursor | None) -> bool:
        """Whether heights and the tops of walkways matter just now."""
        return False

    def note(self) -> list[str]:
        """A lesson or a hint, for the sidebar: its title, then its text."""
        return []

    def draw_panel(self, surface: pygame.Surface, layout: Layout, panel: pygame.Rect) -> None: ...

    @property
    def shows_the_squad(self) -> bool:
        """Whether the bar has the portraits."""
        return True

    def pick_figure(self, figure: str) -> None:
        self.figure = figure

    def pick_group(self, group: str) -> None:
        self.group = None if group == self.group else group
