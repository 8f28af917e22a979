"""A campaign's map, with what its viewer has to do beside it."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import pygame
from attrs import evolve
from pygame import Rect

from commandos.campaign import papers, terms
from commandos.campaign.hexes import Cell
from commandos.campaign.view import REFEREE, Blank, Offer, Option, Pick, Tile, View
from commandos.campaign.world import Kind, Stage
from commandos.core.language import _
from commandos.core.saves import has_envelope
from commandos.ui import palette
from commandos.ui.campaign.atlas import Atlas, draw_key, seat_colour
from commandos.ui.campaign.desk import Desk
from commandos.ui.campaign.sheets import Sheets
from commandos.ui.modes.mode import Note
from commandos.ui.panels.cards import draw_card
from commandos.ui.panels.header import draw_heading, header_buttons
from commandos.ui.panels.sheet import Passage, SetSheet, Sheet, heading
from commandos.ui.screens.asking import ask_if_sure, leaving_sheet
from commandos.ui.screens.screen import App, Screen
from commandos.ui.widgets import Button, Control, flow


class CampaignScreen(Screen):
    def __init__(self, app: App, desk: Desk) -> None:
        super().__init__(app)
        self.desk, self._sheets = desk, Sheets(self, desk)
        self.picked: Cell | None = None
        self._scrolled, self._seen, self._ended = 0, self._now, False
        self._map: tuple[View, pygame.Surface] | None = None
        desk.curtain = desk.is_secret  # whoever opened a battle, both its players are at the screen after it
        self.miss_pictures(desk.path, desk.pictures)
        self._interrupt()

    @property
    def _now(self) -> object:
        return self.desk.viewer, self.desk.view.turn, self.desk.view.stage

    @property
    def busy(self) -> bool:
        return self.desk.busy

    def rescue(self) -> object:
        return self.desk.save()

    def holds_back(self, leave: Callable[[], None]) -> bool:
        if lost := bool(self.desk.trouble) and not self.desk.save():
            self.interrupt(partial(leaving_sheet, self.desk.trouble, leave))
        return lost

    def tick(self, seconds: float) -> bool:
        return self.desk.poll()

    def take_file(self, path: Path) -> bool:
        if is_a_list := self.desk.view.kind is Kind.CRUSADE and not has_envelope(path):
            self._sheets.enrol(path)
        return is_a_list

    def resize(self) -> None:
        self._map = None

    def own_update(self, seconds: float) -> None:
        self.desk.update()
        if self._seen != self._now:
            self.picked, self._scrolled, self._seen = None, 0, self._now
        if not self.covered or self.desk.has_voided:
            self._interrupt()

    def _interrupt(self) -> None:
        desk, sheets = self.desk, self._sheets
        if desk.trouble:
            self.open(sheets.trouble)
        elif desk.curtain:
            self.open(sheets.curtain)
        elif voided := desk.take_voided():
            self.open(partial(sheets.notice, _("What no longer holds"), voided))
        elif desk.busy:
            pass
        elif (
            desk.viewer is not REFEREE
            and (news := [str(each.text) for each in desk.unread()])
            and not desk.view.finished
        ):
            self.open(partial(sheets.notice, _("News"), news))
        elif desk.view.finished and not self._ended:
            self._ended = True
            self.open(sheets.chronicle)

    # Where things go

    @property
    def _side(self) -> Rect:
        px, size = self.layout.px, self.layout.size
        return Rect(
            size[0] - px(388), self.layout.header.bottom + px(8), px(380), size[1] - self.layout.header.bottom - px(16)
        )

    @property
    def _bar(self) -> Rect:
        px = self.layout.px
        return Rect(px(12), self.layout.size[1] - px(42), self._side.left - px(24), px(32))

    @property
    def atlas(self) -> Atlas:
        top = self.layout.header.bottom
        return Atlas(self.desk.view, Rect(0, top, self._side.left, self._bar.top - top - self.layout.px(26)))

    # Controls

    def _pass_on(self) -> None:
        self.desk.curtain = True

    def _finish_orders(self, offer: Offer) -> None:
        def finish() -> None:
            self._sheets.button(offer).press()
            if self.desk.is_secret and not self.notice:
                self._pass_on()

        view = self.desk.view
        has_more = view.kind is Kind.KINGDOMS or all(each.seat != view.viewer for each in view.arrows)
        idle = has_more and any(not each.why_not for each in view.offers) and self.app.settings.warnings
        ask_if_sure(self, [_("An army has no order, and will stay where it is.")] * idle, finish)

    def _last_word(self) -> list[Button]:
        desk, view = self.desk, self.desk.view
        if view.viewer is REFEREE:
            turns = tuple(Option(str(turn), (str(turn),)) for turn in range(view.turn, 0, -1))
            back = Offer(
                "step_back",
                _("Step back"),
                ("back",),
                _("All that has happened since is undone. The campaign as it is now stays among its backups."),
                blanks=(Blank("turn", _("To the start of turn"), Pick.ONE, turns),),
                grave=True,
            )
            close = Offer(
                "next",
                _("Move on"),
                ("next",),
                _("Late players hold, and each battle that is due is a draw."),
                grave=True,
            )
            return [self._sheets.button(offer) for offer in (back, close)[: 2 - view.finished]]
        name = view.players[view.viewer].name
        if view.viewer in view.awaited and view.stage <= Stage.REORDERS:
            done = Offer("done", _("My orders are given"), (name, "done"))
            return [Button(done.name, done.label, partial(self._finish_orders, done), main=True)]
        reopen = [self._sheets.button(Offer("reopen", _("Change my orders"), (name, "reopen")))] * (
            view.stage is Stage.ORDERS and not desk.busy
        )
        others = desk.is_secret and view.viewer not in desk.wanted
        return reopen + [Button("pass_on", _("Pass the screen on"), self._pass_on, main=True)] * others

    def _agenda(self) -> Iterator[Passage]:
        view, sheets = self.desk.view, self._sheets
        if self.picked:
            row = papers.tile(view, view.tiles.get(self.picked, Tile(self.picked)))
            offers = tuple(offer for offer in view.offers if offer.cell == self.picked)
            yield from sheets.rows(
                [evolve(row, details=(_(terms.LANDS[view.map.lands[self.picked]]), *row.details), offers=offers)]
            )
        elif view.offers:
            yield Passage(_("Click a cell with a white border, to give an order there."), 14, palette.FADED)
        if view.duties:
            yield heading(_("This turn"))
            yield from sheets.rows(view.duties)
        if due := sorted(view.due, key=lambda each: view.viewer not in each.seats):
            yield heading(_("Battles to fight"))
            yield from (part for battle in due for part in sheets.battle(battle))
        if others := [view.players[seat].name for seat in view.awaited if seat != view.viewer]:
            yield Passage(_("Waiting for: {players}", players=terms.listed(others)), 13, palette.FADED, space_before=12)
        if (ranking := papers.ranking(view)).rows and (view.finished or not (self.picked or due)):
            yield heading(ranking.title)
            yield from sheets.rows(ranking.rows)

    def _panel(self) -> SetSheet:
        view = self.desk.view
        head = [Passage(papers.when(view), 17, bold=True, space_before=0)]
        head += [Passage(_("The bots are playing…"), 13, palette.AMBER)] * self.desk.bots_at_play
        head += [
            Passage(_("The scouts are mapping the ground. Wait a moment."), 13, palette.AMBER)
        ] * self.desk.is_scouting
        body = list(self._agenda())
        self._scrolled = min(self._scrolled, max(0, len(body) - 1))
        return SetSheet(
            Sheet(head, body, self._last_word(), palette.EDGE, 2000), self.layout, self._scrolled, self._side
        )

    def own_controls(self) -> list[Control]:
        view, sheets = self.desk.view, self._sheets

        def opener(name: str, label: str, sheet: Callable[[], Sheet]) -> Button:
            return Button(name, label, partial(self.open, sheet))

        realm = _("Alliances") if view.kind is Kind.KINGDOMS else _("Army list")
        bar = [opener("characters", _("Characters"), partial(sheets.dossier, "characters"))]
        bar += [opener("realm", realm, partial(sheets.dossier, "realm"))] * any(
            each.name == "realm" for each in view.dossier
        )
        bar += [opener("battles", _("Battles"), sheets.battles), opener("chronicle", _("Chronicle"), sheets.chronicle)]
        bar += sheets.export_buttons()
        top = [
            Button("switch", _("Change player"), self._pass_on),
            evolve(opener("menu", _("Menu"), sheets.menu), key="escape"),
        ]
        return [*header_buttons(top, self.layout), *flow(bar, self._bar, self.layout), *self._panel().controls]

    def own_event(self, event: pygame.Event) -> None:
        if (
            event.type == pygame.MOUSEBUTTONDOWN
            and event.button <= pygame.BUTTON_RIGHT
            and not self._side.collidepoint(event.pos)
        ):
            self.picked, self._scrolled = (
                self.atlas.cell_at(event.pos) if event.button == pygame.BUTTON_LEFT else None,
                0,
            )
        elif event.type == pygame.MOUSEWHEEL and (event.y > 0 or self._panel().more):
            self._scrolled = max(0, self._scrolled - 2 * event.y)

    # Drawing

    def own_draw(self, surface: pygame.Surface) -> None:
        view, px, atlas = self.desk.view, self.layout.px, self.atlas
        if self._map is None or self._map[0] is not view:
            drawn = pygame.Surface(surface.size)
            drawn.fill(palette.NIGHT)
            atlas.draw(drawn, {offer.cell for offer in view.offers if not offer.why_not})
            draw_key(drawn, view, self._bar.move(0, -px(26)), px(13))
            self._map = view, drawn
        surface.blit(self._map[1])
        if self.picked:
            atlas.outline(surface, self.picked, palette.BRASS, 0.07, 0.0)
        self._panel().draw(surface, dim=False)
        colour = palette.EDGE if view.viewer is REFEREE else seat_colour(view, view.viewer)
        who = papers.whose(view)
        draw_heading(
            surface,
            self.layout,
            view.name,
            _("For the eyes of: {who}", who=who) if self.desk.is_secret else who,
            colour,
        )

    def own_hint(self, surface: pygame.Surface) -> None:
        view, atlas = self.desk.view, self.atlas
        if not self._side.collidepoint(self.mouse) and (cell := atlas.cell_at(self.mouse)):
            row = papers.tile(view, view.tiles.get(cell, Tile(cell)))
            notes = [
                Note(row.text, bold=True),
                *(Note(each, palette.FADED) for each in (_(terms.LANDS[view.map.lands[cell]]), *row.details)),
            ]
            draw_card(surface, self.layout, notes, Rect(0, 0, atlas.zoom, atlas.zoom).move_to(center=atlas.pixel(cell)))
