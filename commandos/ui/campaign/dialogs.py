"""What lies over a campaign's map: the curtain, the news, the dossier, the battles and their printouts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from attrs import evolve

from commandos.campaign import printouts
from commandos.campaign.crusade.list_import import read_list
from commandos.campaign.view import REFEREE, Engagement, Offer, Row, Section, Spoken, View, Viewer
from commandos.campaign.world import CampaignType
from commandos.editor.rosters import Roster
from commandos.engine.errors import Refusal, why_not
from commandos.engine.game import AnyGame
from commandos.engine.i18n import _
from commandos.session.campaign import CampaignSession
from commandos.storage import saves
from commandos.storage.files import write_safely
from commandos.storage.user_folder import folder
from commandos.ui.art.emblems import Emblem
from commandos.ui.campaign.forms import Form
from commandos.ui.campaign.map_renderer import map_page, map_png, seat_colour
from commandos.ui.campaign.packs import BattlePacks
from commandos.ui.campaign.renaming import renaming
from commandos.ui.editor.file_browser import FileBrowser
from commandos.ui.menu.saved_games import open_save
from commandos.ui.menu.settings_dialog import library
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, query, story, title, warning
from commandos.ui.toolkit.screen import App, GameOwner, Screen
from commandos.ui.toolkit.widgets import Button


class CampaignOwner(GameOwner):
    def __init__(self, session: CampaignSession, battle: str) -> None:
        self.session, self._battle, self._progress = session, battle, session.progress(battle)
        self._battle_sheet, self._launcher = session.battle_sheet(battle), session.side_in(battle)

    def keep(self, game: AnyGame) -> Path:
        """Once a game's result has flowed back, it is not heard again."""
        if self._progress:
            self.session.keep(self._battle, game, self._progress)
            self._progress = self.session.progress(self._battle)
        self.session.check_saved()
        return self.session.path

    def stakes(self) -> list[str]:
        return [row.text for each in self._battle_sheet.sections if each.name == "stakes" for row in each.rows]

    def launcher(self) -> object:
        return self._launcher

    def way_back(self, app: App) -> Button:
        return Button("back", _("Back to the campaign"), partial(app.show_campaign, self.session), main=True)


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
            if offer.asks:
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
            buttons[:0] = [
                Button(f"{battle.id}_play", label, partial(self._play, battle), why_not=wait, main=True),
                Button(
                    f"{battle.id}_bots",
                    _("Leave it to the bots"),
                    partial(self._session.leave_to_the_bots, battle.id),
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

    # Interruptions

    def curtain(self) -> Dialog:
        session, view = self._session, self._session.view
        wanted = session.wanted

        def row(viewer: Viewer, name: str, note: str) -> DialogRow:
            first = bool(wanted) and viewer == wanted[0]
            sit = Button(
                f"sit_{'referee' if viewer is REFEREE else viewer}",
                _("Show everything") if viewer is REFEREE else _("I am at the screen"),
                self._warn_the_referee if viewer is REFEREE and session.is_secret else partial(self._sit, viewer),
                main=first,
            )
            bullet = (Emblem.EYE, palette.FADED) if viewer is REFEREE else (Emblem.FLAG, seat_colour(view, viewer))
            return DialogRow(
                name, bold=True, bullet=bullet, cells=(note,), controls=[sit], first_column=0.4, space_before=8
            )

        body = [
            row(seat, printouts.player(view, seat), _("has something to do") if seat in wanted else " ")
            for seat in session.humans
        ]
        body.append(
            row(REFEREE, _("The referee"), _("sees every secret") if session.is_secret else _("may correct results"))
        )
        head = [
            title(_("Who takes the screen?")),
            DialogRow(f"{view.name} · {printouts.when(view)}", 15, palette.FADED),
        ]
        return Dialog(
            head,
            body,
            [Button("main_menu", _("Main menu"), self._screen.app.show_menu)],
            width=760,
            opaque=True,
            escapable=False,
        )

    def _warn_the_referee(self) -> None:
        lines = [
            _("The referee sees every player’s secrets. The chronicle will tell them all that his seat was taken.")
        ]
        choices = [
            Button("go_on", _("I am the referee"), partial(self._sit, REFEREE)),
            Button("wait", _("Back"), partial(self._screen.open, self.curtain), key="escape", main=True),
        ]
        self._screen.open(
            lambda: evolve(query(_("Take the referee’s seat?"), lines, choices), opaque=True, escapable=False)
        )

    def _sit(self, viewer: Viewer) -> None:
        self._session.sit(viewer)
        self._screen.close()

    def notice(self, heading_: str, lines: Sequence[str]) -> Dialog:
        return Dialog(
            [title(heading_)],
            [DialogRow(line, 14, space_before=5) for line in lines],
            [self._screen.closer(_("Continue"))],
            width=760,
        )

    def trouble(self) -> Dialog:
        from_disk = Button(
            "reopen", _("Open it again"), partial(open_save, self._screen, self._session.path), main=True
        )
        retry = Button("retry", _("Try again"), self._retry)
        dialog = warning(_("The campaign is not being saved"), [self._session.trouble], [from_disk, retry])
        return evolve(dialog, opaque=self._session.curtain, escapable=False)

    def _retry(self) -> None:
        self._session.save()
        self._screen.close()

    def menu(self) -> Dialog:
        screen, view = self._screen, self._session.view
        seats = [
            self.button(
                Offer(
                    f"seat_{seat}",
                    _("{side}: the bot", side=each.name) if each.bot else _("{side}: a player", side=each.name),
                    ("seat", each.name, "player" if each.bot else "bot"),
                    _("Click to give this side to a player.") if each.bot else _("Click to give this side to the bot."),
                )
            )
            for seat, each in enumerate(view.players)
        ]
        seats.append(self.button(renaming(view)))
        ways_out = [
            Button("main_menu", _("Main menu"), screen.app.show_menu),
            Button("quit", _("Quit"), screen.app.quit),
        ]
        load, rules, _keys, settings = library(screen, "campaign")
        briefing = Button("briefing", _("Briefing"), partial(screen.open, self.briefing))
        rows = [seats] * (view.viewer is REFEREE) + [[briefing, load, rules, settings], ways_out]
        head = [
            title(_("Menu")),
            DialogRow(_("Every change is saved at once, in {file}", file=self._session.path), 12, palette.FADED),
        ]
        return Dialog(
            head,
            [DialogRow(controls=row, space_before=8) for row in rows],
            [screen.closer(_("Back to the map"))],
            width=620,
        )
