"""The sentries' turn with the option `captain`: pick a calm group, see what an order would change, and give it."""

from collections.abc import Sequence
from functools import lru_cache, partial

import pygame
from attrs import evolve

from commandos.engine.errors import why_not
from commandos.engine.i18n import _, ngettext
from commandos.games.mission.orders import order as notation
from commandos.games.mission.queries.preview import after
from commandos.games.mission.rules import captain
from commandos.games.mission.rules.captain import CaptainOrder, Search
from commandos.games.mission.sentries import patrolling
from commandos.games.mission.sentries.script import MAIN
from commandos.games.mission.state import MOST_ORDERS_HELD, Group, Vigilance
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import Path, Point, tidy
from commandos.session.session import Session
from commandos.ui.art.emblems import Emblem, stamp
from commandos.ui.game.bar import Place, card_area
from commandos.ui.game.renderer import Cursor, Renderer
from commandos.ui.mission.input.action_tiles import CAPTAINS_PLACES, icon_for
from commandos.ui.mission.input.command import Command
from commandos.ui.mission.input.mode import Dialogs
from commandos.ui.mission.render.board import Focus
from commandos.ui.mission.render.next_turn import NextTurn
from commandos.ui.mission.render.patrol_routes import captions, draw_other_route
from commandos.ui.mission.render.strangers import with_strangers
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.pen import Pen, token_radius
from commandos.ui.toolkit.widgets import Button


@lru_cache(maxsize=8)
def _next_turn(view: View, group: str, order: CaptainOrder | None = None) -> NextTurn:
    return NextTurn((order and after(view, order)) or view, group)


@lru_cache(maxsize=4)
def _whole_route(view: View, order: captain.Switch) -> Path:
    """From where the group now is."""
    group = (table := sandbox(view)).groups[order.group]
    here = table.members(group)[0].at
    return patrolling.route(table, group if order.route == MAIN else evolve(group, start=here), order.route)


class CaptainsTurn(Command):
    """The men of a group in Alerte are picked and moved as ever."""

    def __init__(self, session: Session[View], renderer: Renderer[View], dialogs: Dialogs) -> None:
        super().__init__(session, renderer, dialogs)
        self._searching = False  # so the next click on the table says where
        self._labels: list[pygame.Rect] = []  # on the table in this frame, for the next to keep clear of

    @property
    def _calm_groups(self) -> list[Group]:
        return [group for group in self.table.groups.values() if not group.alert and self.table.members(group)]

    @property
    def _calm(self) -> Group | None:
        """The picked group, if it is one for the captain."""
        return next((group for group in self._calm_groups if group.id == self.group), None)

    @property
    def _is_in_charge(self) -> bool:
        """Whether the bar is the captain's, rather than a figure's."""
        return bool(self._calm) or not self._own

    def _orders(self, group: Group) -> dict[str, CaptainOrder]:
        """By the name of its button. One search stands for all, until it is aimed."""
        found: dict[str, CaptainOrder] = {}
        for kind in (each for each in notation.classes if issubclass(each, CaptainOrder)):
            for order in kind.for_group(self.table, group):
                found.setdefault(f"switch_{order.route}" if isinstance(order, captain.Switch) else order.word, order)
        return dict(sorted(found.items(), key=lambda each: isinstance(each[1], Search)))

    @property
    def _pointed_order(self) -> CaptainOrder | None:
        order = self._orders(self._calm).get(self.pointed) if self._calm else None
        return None if order is None or why_not(order.check, self.table) else order

    def _choose(self, order: CaptainOrder) -> None:
        if isinstance(order, Search):
            self._searching = not self._searching
        else:
            self._order(order)

    def _order(self, order: CaptainOrder) -> None:
        if self.session.give(order):
            self.group, self._searching = None, False

    # Picking

    def pick_group(self, group: str) -> None:
        super().pick_group(group)
        self._searching = False

    def pick_next(self) -> Point | None:
        """His men in Alerte, and then each calm group."""
        own, calm = [each.id for each in self._own], [each.id for each in self._calm_groups]
        if not calm or (not self._calm and self.figure in own[:-1]):
            return super().pick_next()
        following = calm.index(self._calm.id) + 1 if self._calm else 0
        if own and following == len(calm):
            self.group = None
            self._pick(own[0])
            return self.place
        self.group, self._searching = calm[following % len(calm)], False
        return self.table.members(self.table.groups[self.group])[0].at

    def _calm_under(self, cursor: Cursor) -> str | None:
        figure = with_strangers(self.session.view).figures.get(cursor.under)
        calm = [group.id for group in self._calm_groups]
        return figure.group if figure and figure.in_play and figure.group in calm else None

    def selection(self, scene: View, cursor: Cursor | None) -> Focus:
        focus = super().selection(scene, cursor)
        return evolve(focus, figure=None) if self._calm else focus

    def cancel(self) -> bool:
        was_searching, self._searching = self._searching, False
        return was_searching or super().cancel()

    # The panels

    def instruction(self) -> str:
        group, refusal = self._calm, why_not(captain.check_may_order, self.table)
        if not self._is_in_charge:
            return super().instruction()
        if refusal:
            return _("{refusal} Enter ends your turn.", refusal=refusal)
        if group is None:
            return _("Click a group (Tab) to give it an order. Enter passes, and you keep your orders.")
        if self._searching:
            return self._orders(group)["search"].hint(self.table)
        if order := self._pointed_order:
            key = _("Key: {key}", key=order.KEY.upper()) if order.KEY else ""
            return f"{order.hint(self.table)} {key}"
        if group.state is Vigilance.ATTENTIF and group.alarm == 1:
            return _("Point at an order to see its next turn. If it calms down first, it will walk instead of running.")
        return _("The dashes show its next turn, if nothing disturbs it. Point at an order to see what it changes.")

    def buttons(self) -> list[Button]:
        table, calm = self.table, self._calm_groups
        if group := self._calm:
            return [
                Button(
                    name,
                    order.label(table),
                    partial(self._choose, order),
                    why_not=why_not(order.check, table),
                    key=order.KEY,
                    lit=self._searching and isinstance(order, Search),
                    icon=icon_for(order.word, order.label(table)),
                )
                for name, order in self._orders(group).items()
            ]
        if not self._own:
            return [Button(f"group_{each.id}", str(each), partial(self.pick_group, each.id)) for each in calm]
        label = _("Captain’s orders: {count}", count=table.state.captain.held)
        hint, refusal = _("Give one to a group that is not in Alerte."), why_not(captain.check_may_order, table)
        icon = icon_for("captain", label, str(table.state.captain.held))
        orders = [
            Button("captain", label, partial(self.pick_group, each.id), hint, refusal, icon=icon) for each in calm[:1]
        ]
        return [*super().buttons(), *orders]

    def places(self) -> Sequence[Place]:
        return CAPTAINS_PLACES if self._calm else super().places() if self._own else ()

    @property
    def shows_the_squad(self) -> bool:
        return not self._is_in_charge

    def main_button(self) -> Button:
        if self._own:
            return super().main_button()
        label = _("Give no order") if captain.has_a_say(self.table) else _("End the turn")
        return evolve(super().main_button(), label=label, hint="")

    def _end(self) -> None:
        self._searching = False
        super()._end()

    def draw_panel(self, surface: pygame.Surface, layout: Layout, panel: pygame.Rect) -> None:
        super().draw_panel(surface, layout, panel)
        if not self._is_in_charge:
            return
        px, card, held = layout.px, card_area(layout), self.table.state.captain.held
        write = partial(text_drawing.write, surface)
        write(str(self._calm or _("The captain")), px(17), bold=True, room=card.width, topleft=card.topleft)
        for n in range(MOST_ORDERS_HELD):
            centre = card.x + px(13 + 30 * n), card.y + px(44)
            pygame.draw.aacircle(surface, palette.ORDER if n < held else palette.EDGE, centre, px(13), n >= held)
            if n < held:
                stamp(surface, Emblem.CROWN, centre, px(18), palette.NIGHT)
        words = ngettext("{count} order in hand", "{count} orders in hand", held)
        left = card.x + px(30 * MOST_ORDERS_HELD + 6)
        write(words, px(14), palette.ORDER, bold=True, room=card.right - left, midleft=(left, card.y + px(44)))
        earning = (
            _("He can hold no more, so the next would be lost.")
            if held == MOST_ORDERS_HELD
            else _("One more in round {round}, or if a group turns Attentif.", round=captain.next_earned(self.table))
        )
        text_drawing.paragraph(surface, earning, px(12), palette.FADED, card.clip(card.move(0, px(64))))

    # The table

    def _search_at(self, group: Group, cursor: Cursor) -> Search:
        return Search(group.id, tidy(cursor.at))

    def _draw_ordered(self, pen: Pen, order: CaptainOrder) -> None:
        if isinstance(order, captain.Switch):
            draw_other_route(pen, palette.ORDER, _whole_route(self.session.view, order), ())
        ordered = _next_turn(self.session.view, order.group, order)
        ordered.draw(pen)
        ordered.caption(pen, order.label(self.table), palette.ORDER, below=False, taken=self._labels)

    def draw(self, pen: Pen) -> None:
        if not (group := self._calm):
            super().draw(pen)
            return
        for man in self.table.members(group):
            halo = (token_radius(man, pen.camera, pen.layout) + pen.layout.px(6)) / pen.camera.zoom
            pen.ring(palette.ORDER, man.at, halo, 2.5)
        order, otherwise = self._pointed_order, _next_turn(self.session.view, group.id, None)
        otherwise.outline(pen)
        self._labels = [box for _line, box in captions(pen, self.table, group)]
        if self._searching or isinstance(order, Search):
            centre = captain.search_centre(group)
            pen.wash(palette.ORDER, 30, centre, captain.SEARCH_RANGE)
            pen.ring(palette.ORDER, centre, captain.SEARCH_RANGE, 2.5, dashed=True)
        elif order:
            self._draw_ordered(pen, order)
        otherwise.caption(pen, _("With no order"), palette.PAPER, below=True, taken=self._labels)

    def spots(self) -> list[Point]:
        return _next_turn(self.session.view, self._calm.id, None).spots if self._calm else super().spots()

    def hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        if self._searching and (group := self._calm):
            if refusal := why_not((order := self._search_at(group, cursor)).check, self.table):
                return [Note(refusal, palette.AMBER)]
            self._draw_ordered(pen, order)
            pen.badge(Emblem.EYE, palette.ORDER, order.at, 8)
            return []
        if self._is_in_charge or self._calm_under(cursor):
            return self.renderer.describe(self.session.view, cursor.under) if cursor.under else []
        return super().hover(pen, cursor)

    def click(self, cursor: Cursor) -> None:
        if self._searching and (group := self._calm):
            self._order(self._search_at(group, cursor))
        elif name := self._calm_under(cursor):
            self.group = name
        elif self._is_in_charge and not self._is_own(cursor.under):
            self.group = None
        else:
            self.group = None if self._calm else self.group
            super().click(cursor)
