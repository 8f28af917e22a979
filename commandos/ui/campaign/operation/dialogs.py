"""What lies over an operation's map: each member's sheet, the recruits, and the enemy's measures."""

from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum, auto
from functools import partial

from attrs import evolve

from commandos.campaign import terms
from commandos.campaign.characters import Fate
from commandos.campaign.operation import enemy
from commandos.campaign.operation.headquarters import Headquarters, Sheet
from commandos.campaign.operation.state import crowns
from commandos.campaign.operation.tables import tables
from commandos.campaign.view import Offer
from commandos.engine.i18n import N_, _, labelled
from commandos.games.mission.combat.armoury import Weapon
from commandos.session.campaign import CampaignSession
from commandos.ui.campaign.dialogs import CampaignDialogs
from commandos.ui.campaign.operation import wares
from commandos.ui.campaign.operation.portraits import likeness
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, ware_rows
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button


class Page(StrEnum):
    KIT = auto()
    GEAR = auto()
    WEAPONS = auto()
    DEEDS = auto()


_PAGES = {Page.KIT: N_("Kit"), Page.GEAR: N_("Buy gear"), Page.WEAPONS: N_("Buy weapons"), Page.DEEDS: N_("Deeds")}
_WIDTH = 1200


def headquarters(session: CampaignSession) -> Headquarters:
    base = session.view.extra
    assert isinstance(base, Headquarters)
    return base


def _title(text: str, beside: str) -> DialogRow:
    return DialogRow(text, 24, palette.BRASS, bold=True, space_before=0, cells=(beside,), first_column=0.7)


def _aside(text: str) -> DialogRow:
    return DialogRow(text, 14, palette.FADED, space_before=6)


class OperationDialogs:
    def __init__(self, screen: Screen, session: CampaignSession, shared: CampaignDialogs) -> None:
        self._screen, self._session, self._shared = screen, session, shared
        self._member, self._page = "", Page.KIT

    def _buttons(self, back: Callable[[], Dialog], offers: Iterable[Offer], subject: str = "") -> list[Button]:
        return [self._shared.button(offer, subject, back) for offer in offers]

    def show(self, member: str, page: Page = Page.KIT) -> None:
        self._member, self._page = member, page
        self._screen.open(self.squad)

    def squad(self) -> Dialog:
        base = headquarters(self._session)
        if not base.squad:
            return self.recruits()
        sheet = next((each for each in base.squad if each.character.id == self._member), base.squad[0])
        member, page = sheet.character, Page.DEEDS if sheet.character.fate is Fate.DEAD else self._page
        pages = [
            Button(f"page_{each}", _(label), partial(self.show, member.id, each), lit=each is page)
            for each, label in _PAGES.items()
            if sheet.shop or each is Page.DEEDS or (each is Page.KIT and member.fate is not Fate.DEAD)
        ]
        name = f"{member} · {sheet.figure.fighter.profile.name_for(member.gender)}"
        head = [
            _title(name, crowns(base.money)),
            DialogRow(wares.profile_line(sheet), 15, bold=True, cells=(_experience(sheet),), first_column=0.42),
            DialogRow(terms.listed(wares.training(sheet)) or _("No training yet."), 14, palette.BRASS),
            *(DialogRow(each, 14, palette.AMBER) for each in sheet.notes),
            DialogRow(controls=[*pages, *self._buttons(self.squad, sheet.offers, member.name)], space_before=8),
        ]
        tabs = [
            Button(
                f"sheet_{(other := each.character).id}",
                ("† " if other.fate is Fate.DEAD else "") + other.name + " •" * bool(other.career.offered),
                partial(self.show, other.id, self._page),
                lit=each is sheet,
            )
            for each in base.squad
        ]
        choices, body = [*tabs, self._screen.closer()], list(self._rows(sheet, page))
        return Dialog(head, body, choices, width=_WIDTH, tall=True, portrait=partial(likeness, sheet))

    def _rows(self, sheet: Sheet, page: Page) -> Iterator[DialogRow]:
        member, buttons = sheet.character, partial(self._buttons, self.squad)
        if page is Page.DEEDS:
            yield heading(_("Deeds"))
            yield from (DialogRow(str(each), 14) for each in member.career.deeds or [_("There is none yet.")])
            taken = (*(each.id for each in tables().advances if each.kit in member.kits), *member.career.advances)
            yield from [heading(_("Training"))] * bool(taken)
            for advance in map(tables().advance, dict.fromkeys(taken)):
                yield DialogRow(labelled(advance.name, advance.effect), 14)
        elif page is Page.KIT:
            yield from [heading(_("An advance: choose one"))] * bool(sheet.advances)
            yield from ware_rows([wares.of_advance(advance, offer, buttons) for advance, offer in sheet.advances])
            yield heading(_("{name:His|Her} own kit", name=member))
            yield from ware_rows([wares.of_article(each, buttons) for each in sheet.kit]) or [_aside(_("Nothing."))]
            yield heading(_("The store"))
            stock = {each.piece: each for each in sheet.store}
            counts = [each.piece for each in sheet.store].count
            spare = [
                wares.of_article(each, buttons, counts(piece) * (counts(piece) > 1)) for piece, each in stock.items()
            ]
            yield from ware_rows(spare) or [_aside(_("The store is empty."))]
        else:
            on_sale = (each for each in sheet.shop if isinstance(each.piece, Weapon) is (page is Page.WEAPONS))
            yield from ware_rows([wares.of_article(e, buttons, member.loot.pieces.count(e.piece)) for e in on_sale])

    def recruits(self) -> Dialog:
        base, buttons = headquarters(self._session), partial(self._buttons, self.recruits)
        body = ware_rows([wares.of_recruit(sheet, price, buttons) for sheet, price in base.recruits])
        head = [_title(_("For hire"), crowns(base.money)), _aside(_("Others will come in the next turn."))]
        body = body or [_aside(_("Nobody is for hire in this turn."))]
        return Dialog(head, body, [self._screen.closer()], width=_WIDTH)

    def enemy(self) -> Dialog:
        base, buttons = headquarters(self._session), partial(self._buttons, self.enemy)
        head = [
            _title(_("The enemy"), enemy.points(base.points)),
            _aside(_("Alarms and bodies give him points. A measure holds in every mission from then on.")),
            *(DialogRow(each, 14, palette.AMBER) for each in base.precautions),
        ]
        body = ware_rows([wares.of_measure(each, buttons) for each in base.measures])
        wanted = [
            evolve(offer, label=sheet.character.name)
            for sheet in base.squad
            for offer in sheet.offers
            if offer.words[1] == enemy.WANTED.word
        ]
        if wanted:
            price = _("Put a price on a head, for this turn: {points}", points=enemy.points(tables().wanted))
            body += [heading(price), DialogRow(controls=buttons(wanted), space_before=6)]
        refund = buttons(each for each in base.general if each.words[1] == enemy.REFUND.word)
        return Dialog(head, body, [*refund, self._screen.closer()], width=_WIDTH)


def _experience(sheet: Sheet) -> str:
    count = sheet.character.career.experience
    if sheet.next_advance is None or sheet.character.career.offered:
        return labelled(_("Experience"), count)
    return _("Experience: {count}. The next advance comes at {next}.", count=count, next=sheet.next_advance)
