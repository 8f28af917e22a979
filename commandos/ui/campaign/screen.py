"""A campaign's map, with what its viewer has to do beside it."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import pygame
from attrs import evolve
from pygame import Rect

from commandos.campaign import printouts, terms
from commandos.campaign.hexes import Cell
from commandos.campaign.view import REFEREE, Offer, Option, Tile, View, pick_one
from commandos.campaign.world import CampaignType, Phase
from commandos.challenges.formats import is_pack
from commandos.engine.i18n import _
from commandos.session.campaign import CampaignSession
from commandos.storage.saves import has_envelope
from commandos.ui.campaign import factions, menu
from commandos.ui.campaign.aftermath import aftermath_dialog
from commandos.ui.campaign.curtain import Curtain
from commandos.ui.campaign.dialogs import CampaignDialogs
from commandos.ui.campaign.map_renderer import MapRenderer, draw_key, key_height, seat_colour
from commandos.ui.campaign.post.desk import PostDesk
from commandos.ui.game.header import draw_heading, header_buttons
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note, draw_card
from commandos.ui.toolkit.confirmation import ask_if_sure, leaving_dialog
from commandos.ui.toolkit.dialog import Dialog, DialogRow, LaidOutDialog, heading, title
from commandos.ui.toolkit.screen import App, Screen
from commandos.ui.toolkit.widgets import Button, Control, flow


class CampaignScreen(Screen):
    def __init__(self, app: App, session: CampaignSession) -> None:
        super().__init__(app)
        self.session, self._dialogs = session, CampaignDialogs(self, session)
        self._post = PostDesk(self, session, self._dialogs.packs)
        self.picked: Cell | None = None
        self._scrolled, self._seen, self._ended = 0, self._now, False
        self._map: tuple[View, pygame.Surface] | None = None
        session.curtain = session.is_secret  # whoever opened a battle, both its players are at the screen after it
        self.miss_pictures(session.path, session.pictures)
        self._interrupt()

    @property
    def _now(self) -> object:
        return self.session.viewer, self.session.view.turn, self.session.view.stage

    @property
    def busy(self) -> bool:
        return self.session.busy

    def save_before_leaving(self) -> object:
        return self.session.save()

    def holds_back(self, leave: Callable[[], None]) -> bool:
        if lost := bool(self.session.trouble) and not self.session.save():
            self.interrupt(partial(leaving_dialog, self.session.trouble, leave))
        return lost

    def tick(self, seconds: float) -> bool:
        return self.session.poll()

    def handle(self, event: pygame.Event) -> None:
        if not self._post.take_key(event):
            super().handle(event)

    def take_file(self, path: Path) -> bool:
        if self._post.take_file(path) or self._dialogs.packs.take_file(path):
            return True
        if is_a_list := self.session.view.kind is CampaignType.CRUSADE and not (has_envelope(path) or is_pack(path)):
            self._dialogs.enrol(path)
        return is_a_list

    def resize(self) -> None:
        self._map = None

    def own_update(self, seconds: float) -> None:
        self.session.update()
        if self._seen != self._now:
            self.picked, self._scrolled, self._seen = None, 0, self._now
        if told := self.session.take_aftermath():
            self.interrupt(partial(aftermath_dialog, told))
        if not self.covered:
            self._interrupt()

    def _interrupt(self) -> None:
        session = self.session
        if session.trouble:
            self.open(partial(menu.trouble, self, session))
        elif session.curtain:
            self.open(Curtain(self, session).dialog)
        elif session.busy:
            pass
        elif session.viewer is not REFEREE and (news := self._unread()) and not session.view.finished:
            self.open(partial(self._news, news))
        elif session.view.finished and not self._ended:
            self._ended = True
            self.open(self._dialogs.chronicle)

    def _unread(self) -> list[str]:
        return [str(each.text) for each in self.session.unread()]

    def _news(self, lines: list[str]) -> Dialog:
        body = [DialogRow(line, 14, space_before=5) for line in lines]
        return Dialog([title(_("News"))], body, [self.closer(_("Continue"))], width=760)

    # Where things go

    @property
    def _side(self) -> Rect:
        px, size = self.layout.px, self.layout.size
        return Rect(
            size[0] - px(388), self.layout.header.bottom + px(8), px(380), size[1] - self.layout.header.bottom - px(16)
        )

    @property
    def _bar(self) -> Rect:
        """It takes a second row when the text is large."""
        px = self.layout.px
        bar = Rect(px(12), 0, self._side.left - px(24), px(32))
        bar.height += max(each.rect.top for each in flow(self._bar_buttons(), bar, self.layout))
        return bar.move_to(bottom=self.layout.size[1] - px(10))

    @property
    def _legend(self) -> Rect:
        """Between the map and the bar."""
        px = self.layout.px
        return self._bar.move(0, -px(6) - key_height(self.session.view, self._bar.width, px(13)))

    @property
    def map_renderer(self) -> MapRenderer:
        top = self.layout.header.bottom
        return MapRenderer(self.session.view, Rect(0, top, self._side.left, self._legend.top - top))

    # Controls

    def _pass_on(self) -> None:
        self.session.curtain = True

    def _finish_orders(self, offer: Offer) -> None:
        def finish() -> None:
            self._dialogs.button(offer).press()
            if self.session.is_secret and not self.notice:
                self._pass_on()

        view = self.session.view
        has_more = view.kind is CampaignType.KINGDOMS or all(each.seat != view.viewer for each in view.arrows)
        idle = has_more and any(not each.why_not for each in view.offers) and self.app.settings.warnings
        ask_if_sure(self, [_("An army has no order, and will stay where it is.")] * idle, finish)

    def _last_word(self) -> list[Button]:
        session, view = self.session, self.session.view
        if view.viewer is REFEREE:
            turns = tuple(Option(str(turn), (str(turn),)) for turn in range(view.turn, 0, -1))
            back = Offer(
                "step_back",
                _("Step back"),
                ("back",),
                _("All that has happened since is undone. The campaign as it is now stays among its backups."),
                blanks=(pick_one("turn", _("To the start of turn"), turns),),
                grave=True,
            )
            close = Offer(
                "next",
                _("Move on"),
                ("next",),
                _("Late players hold, and each battle that is due is a draw."),
                grave=True,
            )
            return [*map(self._dialogs.button, (back, close)[: 2 - view.finished]), self._post.button()]
        name = view.players[view.viewer].name
        if view.viewer in view.awaited and view.stage <= Phase.REORDERS:
            done = Offer("done", _("My orders are given"), (name, "done"))
            return [Button(done.name, done.label, partial(self._finish_orders, done), main=True)]
        reopen = [self._dialogs.button(Offer("reopen", _("Change my orders"), (name, "reopen")))] * (
            view.stage is Phase.ORDERS and not session.busy
        )
        others = session.is_secret and view.viewer not in session.wanted
        return reopen + [Button("pass_on", _("Pass the screen on"), self._pass_on, main=True)] * others

    def _agenda(self) -> Iterator[DialogRow]:
        view, dialogs = self.session.view, self._dialogs
        if self.picked:
            row = printouts.tile(view, view.tiles.get(self.picked, Tile(self.picked)))
            offers = tuple(offer for offer in view.offers if offer.cell == self.picked)
            yield from dialogs.rows(
                [evolve(row, details=(_(terms.LANDS[view.map.lands[self.picked]]), *row.details), offers=offers)]
            )
        elif view.offers:
            yield DialogRow(_("Click a cell with a white border, to give an order there."), 14, palette.FADED)
        if view.duties:
            yield heading(_("This turn"))
            yield from dialogs.rows(view.duties)
        if due := sorted(view.due, key=lambda each: view.viewer not in each.seats):
            yield heading(_("Battles to fight"))
            yield from (part for battle in due for part in dialogs.battle(battle))
        if others := [view.players[seat].name for seat in view.awaited if seat != view.viewer]:
            yield DialogRow(
                _("Waiting for: {players}", players=terms.listed(others)), 13, palette.FADED, space_before=12
            )
        if (ranking := printouts.ranking(view)).rows and (view.finished or not self.picked):
            yield from factions.ranking_rows(view, self.layout.px(19))
            yield heading(ranking.title)
            for standing, row in zip(view.standings, ranking.rows, strict=True):
                yield from factions.signed(view, standing.seat, dialogs.rows([row]), self.layout.px(19))

    def _head(self) -> list[DialogRow]:
        return [DialogRow(printouts.when(self.session.view), 17, bold=True, space_before=0)]

    def _panel(self) -> LaidOutDialog:
        head = self._head()
        head += [DialogRow(_("The bots are playing…"), 13, palette.AMBER)] * self.session.bots_at_play
        head += [
            DialogRow(_("The scouts are mapping the ground. Wait a moment."), 13, palette.AMBER)
        ] * self.session.is_scouting
        body = list(self._agenda())
        self._scrolled = min(self._scrolled, max(0, len(body) - 1))
        return LaidOutDialog(
            Dialog(head, body, self._last_word(), palette.EDGE, 2000), self.layout, self._scrolled, self._side
        )

    def _opener(self, name: str, label: str, dialog: Callable[[], Dialog]) -> Button:
        return Button(name, label, partial(self.open, dialog))

    def _dossier_buttons(self) -> list[Button]:
        view, dossier = self.session.view, self._dialogs.dossier
        realm = _("Alliances") if view.kind is CampaignType.KINGDOMS else _("Army list")
        return [
            self._opener("characters", _("Characters"), partial(dossier, "characters")),
            *[self._opener("realm", realm, partial(dossier, "realm"))] * any(e.name == "realm" for e in view.dossier),
        ]

    def _bar_buttons(self) -> list[Button]:
        return [
            *self._dossier_buttons(),
            self._opener("battles", _("Battles"), self._dialogs.battles),
            self._opener("chronicle", _("Chronicle"), self._dialogs.chronicle),
            *self._dialogs.export_buttons(),
        ]

    def own_controls(self) -> list[Control]:
        bar, the_menu = self._bar_buttons(), partial(menu.dialog, self, self.session, self._dialogs)
        top = [
            Button("switch", _("Change player"), self._pass_on),
            evolve(self._opener("menu", _("Menu"), the_menu), key="escape"),
        ]
        return [*header_buttons(top, self.layout), *flow(bar, self._bar, self.layout), *self._panel().controls]

    def own_event(self, event: pygame.Event) -> None:
        if (
            event.type == pygame.MOUSEBUTTONDOWN
            and event.button <= pygame.BUTTON_RIGHT
            and not self._side.collidepoint(event.pos)
        ):
            self.picked = self.map_renderer.cell_at(event.pos) if event.button == pygame.BUTTON_LEFT else None
            self._scrolled = 0
        elif event.type == pygame.MOUSEWHEEL and (event.y > 0 or self._panel().more):
            self._scrolled = max(0, self._scrolled - 2 * event.y)

    # Drawing

    def _draw_the_map(self, surface: pygame.Surface) -> None:
        """It is kept until the view changes."""
        view = self.session.view
        self.map_renderer.draw(surface, {offer.cell for offer in view.offers if not offer.why_not})
        draw_key(surface, view, self._legend, self.layout.px(13))

    def own_draw(self, surface: pygame.Surface) -> None:
        view, map_renderer = self.session.view, self.map_renderer
        if self._map is None or self._map[0] is not view:
            drawn = pygame.Surface(surface.size)
            drawn.fill(palette.NIGHT)
            self._draw_the_map(drawn)
            self._map = view, drawn
        surface.blit(self._map[1])
        if self.picked:
            map_renderer.outline(surface, self.picked, palette.BRASS, 0.07, 0.0)
        self._panel().draw(surface, dim=False)
        colour = palette.EDGE if view.viewer is REFEREE else seat_colour(view, view.viewer)
        who = printouts.whose(view)
        draw_heading(
            surface,
            self.layout,
            view.name,
            _("For the eyes of: {who}", who=who) if self.session.is_secret else who,
            colour,
        )

    def own_hint(self, surface: pygame.Surface) -> None:
        view, map_renderer = self.session.view, self.map_renderer
        if not self._side.collidepoint(self.mouse) and (cell := map_renderer.cell_at(self.mouse)):
            row = printouts.tile(view, view.tiles.get(cell, Tile(cell)))
            notes = [
                Note(row.text, bold=True),
                *(Note(each, palette.FADED) for each in (_(terms.LANDS[view.map.lands[cell]]), *row.details)),
            ]
            draw_card(
                surface,
                self.layout,
                notes,
                Rect(0, 0, map_renderer.zoom, map_renderer.zoom).move_to(center=map_renderer.pixel(cell)),
            )
