"""What lies over a campaign's map: the orders' forms, the dossier, the battles and their printouts."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from attrs import evolve

from commandos.campaign import printouts
from commandos.campaign.crusade.list_import import read_list
from commandos.campaign.view import REFEREE, Engagement, Offer, Row, Section, Spoken, View
from commandos.campaign.world import CampaignType
from commandos.editor.rosters import Roster
from commandos.engine.errors import Refusal, why_not
from commandos.engine.i18n import _
from commandos.session.campaign import CampaignSession
from commandos.storage import saves
from commandos.storage.files import write_safely
from commandos.storage.user_folder import folder
from commandos.ui.art.emblems import Emblem
from commandos.ui.campaign.forms import Form
from commandos.ui.campaign.levy_form import LevyForm
from commandos.ui.campaign.map_renderer import map_page, map_png
from commandos.ui.campaign.owner import CampaignOwner
from commandos.ui.campaign.packs import BattlePacks
from commandos.ui.editor.file_browser import FileBrowser
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.confirmation import ask_if_sure
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, story, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button


class CampaignDialogs:
    def __init__(self, screen: Screen, session: CampaignSession) -> None:
        self._screen, self._session = screen, session
        self.packs = BattlePacks(screen, session)

    # Orders

    def button(
        self, offer: Offer, subject: str = "", then: Callable[[], Dialog] | None = None, prefix: str = ""
    ) -> Button:
        """`then` is the dialog to come back to."""
        back = partial(self._screen.open, then)

        def send(words: Spoken) -> str | None:
            try:
                self._session.give(words)
            except Refusal as why:
                return str(why)
            if self._screen.dialog is None or offer.asks:
                back()
            return None

        def press() -> None:
            if offer.levy:
                self._screen.open(LevyForm(offer, offer.levy, send, back).dialog)
            elif offer.asks:
                self._screen.open(Form(offer, subject, send, back).dialog)
            elif refusal := send(offer.as_it_comes):
                self._screen.notify(refusal)

        return Button(prefix + offer.name, offer.label, press, offer.hint, offer.why_not)

    def rows(
        self, rows: Iterable[Row], then: Callable[[], Dialog] | None = None, bold: bool = True
    ) -> Iterator[DialogRow]:
        """On a wide dialog, a row's buttons stand beside it."""
        for row in rows:
            buttons = [self.button(offer, row.text, then) for offer in row.offers]
            beside = buttons if then else []
            yield DialogRow(
                row.text, 14, bold=bold and len(row.text) < 64, space_before=8 if bold else 4, controls=beside
            )
            yield from (DialogRow(detail, 13, palette.FADED, space_before=1) for detail in row.details)
            if buttons and not beside:
                yield DialogRow(controls=buttons, space_before=4)

    def _sections(self, sections: Iterable[Section], then: Callable[[], Dialog] | None = None) -> Iterator[DialogRow]:
        for section in sections:
            yield heading(section.title)
            if section.offers:
                yield DialogRow(controls=[self.button(offer, "", then) for offer in section.offers], space_before=6)
            yield from self.rows(section.rows, then, bold=then is not None)

    # Battles

    def battle(self, battle: Engagement, then: Callable[[], Dialog] | None = None) -> Iterator[DialogRow]:
        yield DialogRow(
            battle.title,
            14,
            bold=True,
            bullet=(Emblem.SWORDS, palette.FADED if battle.outcome else palette.AMBER),
            space_before=8,
        )
        yield DialogRow(" · ".join(filter(None, (battle.sides, battle.outcome))), 13, palette.FADED, space_before=1)
        yield DialogRow(controls=self.battle_buttons(battle, then), space_before=4)

    def battle_buttons(self, battle: Engagement, then: Callable[[], Dialog] | None = None) -> list[Button]:
        buttons = [
            Button(
                f"{battle.id}_sheet",
                _("Sheet"),
                partial(self._show_sheet, battle, then),
                _("Its scenario, points, special rules and characters."),
            )
        ]
        buttons += [
            self.button(offer, f"{battle.title} · {battle.sides}", then, f"{battle.id}_") for offer in battle.offers
        ]
        if (battle.is_a_mission or battle.is_fightable) and battle.offers and not battle.outcome:
            label = _("Carry on with the mission") if battle.begun else _("Play the mission")
            if battle.is_fightable:
                label = _("Carry on with the battle") if battle.begun else _("Fight it on the board")
            wait = _("The bots are playing. Wait a moment.") if self._session.bots_at_play else None
            wait = _("The scouts are mapping the ground. Wait a moment.") if self._session.is_scouting else wait
            begun = [_("The bots will finish the game that you have begun, and its result will stand.")] * battle.begun
            buttons[:0] = [
                Button(f"{battle.id}_play", label, partial(self._play, battle), why_not=wait, main=True),
                Button(
                    f"{battle.id}_bots",
                    _("Leave it to the bots"),
                    partial(
                        ask_if_sure, self._screen, begun, partial(self._session.leave_to_the_bots, battle.id), then
                    ),
                    _("They play both sides, out of sight."),
                    wait,
                ),
            ]
            buttons += self.packs.buttons(battle, wait)
        return buttons

    def _play(self, battle: Engagement) -> None:
        game = self._session.game(battle.id)
        self._screen.app.play(game, bool(game.orders), CampaignOwner(self._session, battle.id))

    def battles(self) -> Dialog:
        body: list[DialogRow] = []
        turn = None
        for each in reversed(self._session.view.battles):
            body += [heading(_("Turn {turn}", turn=each.turn))] * (each.turn != turn)
            body += self.battle(each, self.battles)
            turn = each.turn
        return Dialog(
            [title(_("Battles"))], body or [DialogRow(_("There is none yet."))], [self._screen.closer()], width=820
        )

    def _show_sheet(self, battle: Engagement, then: Callable[[], Dialog] | None) -> None:
        paper = self._session.battle_sheet(battle.id)  # once, since another program may take the battle away

        def dialog() -> Dialog:
            close, *others = (laid := self._paper(paper, battle.id)).choices
            if battle.is_a_mission and not battle.outcome:
                others = [evolve(each, press=partial(self.packs.print_sheet, battle.id, paper)) for each in others]
            return evolve(laid, choices=[evolve(close, press=partial(self._screen.open, then)), *others])

        self._screen.open(dialog)

    # Papers

    def _paper(self, paper: printouts.Paper, name: str) -> Dialog:
        page = Button(
            "page", _("Save a page to print"), lambda: self._export(name, html=printouts.as_html(paper).encode())
        )
        head = [
            title(paper.title, size=22),
            DialogRow(paper.subtitle, 14, palette.FADED),
        ]
        return Dialog(head, list(self._sections(paper.sections)), [self._screen.closer(), page], width=900)

    def briefing(self) -> Dialog:
        return Dialog(
            [title(self._session.view.name)], story(self._session.briefing), [self._screen.closer()], width=760
        )

    def chronicle(self) -> Dialog:
        view = self._session.view
        return self._paper(printouts.chronicle(view), f"{_('Chronicle')} - {printouts.addressed(view)}")

    def dossier(self, name: str) -> Dialog:
        sections = [section for section in self._session.view.dossier if section.name == name]
        choices = [self._screen.closer()]
        if name == "realm" and self._session.view.kind is CampaignType.CRUSADE:
            browse = partial(FileBrowser, self._screen, (".toml", ".ros", ".rosz", ".json"), self.enrol)
            choices.append(
                Button(
                    "import", _("Import a list…"), browse, _("From BattleScribe or New Recruit. It replaces this one.")
                )
            )
        return Dialog([], list(self._sections(sections, partial(self.dossier, name))), choices, width=1000)

    def enrol(self, path: Path) -> None:
        self._screen.open(partial(self.dossier, "realm"))
        self._screen.send_for(_("Reading the list…"), self._enrol, read_list, path)

    def _enrol(self, listed: Roster) -> None:
        self._screen.notify(why_not(self._session.enrol, listed) or "")

    def export_buttons(self) -> list[Button]:
        view = self._session.view
        own = Button(
            "export",
            _("Export the map"),
            lambda: self._export_map(view),
            _("As a picture and a page, with nothing that this player may not know."),
        )
        if view.viewer is not REFEREE:
            return [own]
        if not view.has_secrets:
            return [evolve(own, hint=_("As a picture and a page."))]
        return [
            evolve(own, label=_("Referee’s map"), hint=_("Export it with every player’s secrets, for you alone.")),
            Button(
                "export_public",
                _("Public map"),
                lambda: self._export_map(self._session.public_view()),
                _("Export only what every player may know, for the forum."),
            ),
        ]

    def _export_map(self, view: View) -> None:
        self._export(f"{printouts.addressed(view)} {view.turn}", png=map_png(view), html=map_page(view))

    def _export(self, name: str, **files: bytes) -> None:
        directory = folder(f"campaigns/{self._session.path.stem}")
        for suffix, content in files.items():
            write_safely(path := saves.free_path(directory, name, f".{suffix}"), content)
        self._screen.announce_export(path)
