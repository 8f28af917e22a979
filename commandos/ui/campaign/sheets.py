"""What lies over a campaign's map: the curtain, the news, the dossier, the battles and their sheets."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from attrs import evolve

from commandos.campaign import papers
from commandos.campaign.papers import Paper
from commandos.campaign.view import REFEREE, Engagement, Offer, Row, Section, Spoken, View, Viewer
from commandos.campaign.world import Kind
from commandos.core import saves
from commandos.core.errors import BadFile, Refusal
from commandos.core.files import write_safely
from commandos.core.language import _
from commandos.ui import palette
from commandos.ui.art.emblems import Emblem
from commandos.ui.campaign.atlas import seat_colour
from commandos.ui.campaign.desk import Desk
from commandos.ui.campaign.exports import map_page, map_png
from commandos.ui.campaign.forms import Form
from commandos.ui.campaign.host import CampaignHost
from commandos.ui.panels.sheet import Passage, Sheet, heading, story, title
from commandos.ui.screens.common import library
from commandos.ui.screens.saved_games import open_save
from commandos.ui.screens.screen import Screen
from commandos.ui.settings import folder
from commandos.ui.widgets import Button
from commandos.ui.workshop.browser import Browser


class Sheets:
    def __init__(self, screen: Screen, desk: Desk) -> None:
        self._screen, self._desk = screen, desk

    # Orders

    def button(
        self, offer: Offer, subject: str = "", then: Callable[[], Sheet] | None = None, prefix: str = ""
    ) -> Button:
        """`then` is the sheet to come back to."""
        back = partial(self._screen.open, then)

        def send(words: Spoken) -> str | None:
            try:
                self._desk.give(words)
            except Refusal as why:
                return str(why)
            if self._screen.sheet is None or offer.asks:
                back()
            return None

        def press() -> None:
            if offer.asks:
                self._screen.open(Form(offer, subject, send, back).sheet)
            elif refusal := send(offer.as_it_comes):
                self._screen.tell(refusal)

        return Button(prefix + offer.name, offer.label, press, offer.hint, offer.why_not)

    def rows(
        self, rows: Iterable[Row], then: Callable[[], Sheet] | None = None, bold: bool = True
    ) -> Iterator[Passage]:
        """On a wide sheet, a row's buttons stand beside it."""
        for row in rows:
            buttons = [self.button(offer, row.text, then) for offer in row.offers]
            beside = buttons if then else []
            yield Passage(
                row.text, 14, bold=bold and len(row.text) < 64, space_before=8 if bold else 4, controls=beside
            )
            yield from (Passage(detail, 13, palette.FADED, space_before=1) for detail in row.details)
            if buttons and not beside:
                yield Passage(controls=buttons, space_before=4)

    def _sections(self, sections: Iterable[Section], then: Callable[[], Sheet] | None = None) -> Iterator[Passage]:
        for section in sections:
            yield heading(section.title)
            if section.offers:
                yield Passage(controls=[self.button(offer, "", then) for offer in section.offers], space_before=6)
            yield from self.rows(section.rows, then, bold=then is not None)

    # Battles

    def battle(self, battle: Engagement, then: Callable[[], Sheet] | None = None) -> Iterator[Passage]:
        yield Passage(
            battle.title,
            14,
            bold=True,
            bullet=(Emblem.SWORDS, palette.FADED if battle.outcome else palette.AMBER),
            space_before=8,
        )
        yield Passage(" · ".join(filter(None, (battle.sides, battle.outcome))), 13, palette.FADED, space_before=1)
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
            wait = _("The bots are playing. Wait a moment.") if self._desk.bots_at_play else None
            wait = _("The scouts are mapping the ground. Wait a moment.") if self._desk.is_scouting else wait
            buttons[:0] = [
                Button(f"{battle.id}_play", label, partial(self._play, battle), why_not=wait, main=True),
                Button(
                    f"{battle.id}_bots",
                    _("Leave it to the bots"),
                    partial(self._desk.leave_to_the_bots, battle.id),
                    _("They play both sides, out of sight."),
                    wait,
                ),
            ]
        yield Passage(controls=buttons, space_before=4)

    def _play(self, battle: Engagement) -> None:
        game = self._desk.game(battle.id)
        self._screen.app.play(game, bool(game.orders), CampaignHost(self._desk, battle.id))

    def battles(self) -> Sheet:
        body: list[Passage] = []
        turn = None
        for each in reversed(self._desk.view.battles):
            body += [heading(_("Turn {turn}", turn=each.turn))] * (each.turn != turn)
            body += self.battle(each, self.battles)
            turn = each.turn
        return Sheet(
            [title(_("Battles"))], body or [Passage(_("There is none yet."))], [self._screen.closer()], width=820
        )

    def _show_sheet(self, battle: Engagement, then: Callable[[], Sheet] | None) -> None:
        paper = self._desk.sheet(battle.id)  # once, since another program may take the battle away

        def sheet() -> Sheet:
            close, *others = (laid := self._paper(paper, battle.id)).choices
            return evolve(laid, choices=[evolve(close, press=partial(self._screen.open, then)), *others])

        self._screen.open(sheet)

    # Papers

    def _paper(self, paper: Paper, name: str) -> Sheet:
        page = Button(
            "page", _("Save a page to print"), lambda: self._export(name, html=papers.as_html(paper).encode())
        )
        head = [
            Passage(paper.title, 22, palette.BRASS, bold=True, space_before=0),
            Passage(paper.subtitle, 14, palette.FADED),
        ]
        return Sheet(head, list(self._sections(paper.sections)), [self._screen.closer(), page], width=900)

    def _briefing(self) -> Sheet:
        return Sheet([title(self._desk.view.name)], story(self._desk.briefing, 15), [self._screen.closer()], width=760)

    def chronicle(self) -> Sheet:
        view = self._desk.view
        return self._paper(papers.chronicle(view), f"{_('Chronicle')} - {papers.addressed(view)}")

    def dossier(self, name: str) -> Sheet:
        sections = [section for section in self._desk.view.dossier if section.name == name]
        choices = [self._screen.closer()]
        if name == "realm" and self._desk.view.kind is Kind.CRUSADE:
            browse = partial(Browser, self._screen, (".toml", ".ros", ".rosz", ".json"), self.enrol)
            choices.append(
                Button(
                    "import", _("Import a list…"), browse, _("From BattleScribe or New Recruit. It replaces this one.")
                )
            )
        return Sheet([], list(self._sections(sections, partial(self.dossier, name))), choices, width=1000)

    def enrol(self, path: Path) -> None:
        try:
            self._desk.enrol(path)
        except (BadFile, Refusal) as why:
            self._screen.tell(str(why))
        self._screen.open(partial(self.dossier, "realm"))

    def export_buttons(self) -> list[Button]:
        view = self._desk.view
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
                lambda: self._export_map(self._desk.public_view()),
                _("Export only what every player may know, for the forum."),
            ),
        ]

    def _export_map(self, view: View) -> None:
        self._export(f"{papers.addressed(view)} {view.turn}", png=map_png(view), html=map_page(view))

    def _export(self, name: str, **files: bytes) -> None:
        shelf = folder(f"campaigns/{self._desk.path.stem}")
        for suffix, content in files.items():
            write_safely(path := saves.free_path(shelf, name, f".{suffix}"), content)
        self._screen.tell(_("Saved as {file}", file=path))

    # Interruptions

    def curtain(self) -> Sheet:
        desk, view = self._desk, self._desk.view
        wanted = desk.wanted

        def row(viewer: Viewer, name: str, note: str) -> Passage:
            first = bool(wanted) and viewer == wanted[0]
            sit = Button(
                f"sit_{'referee' if viewer is REFEREE else viewer}",
                _("Show everything") if viewer is REFEREE else _("I am at the screen"),
                partial(self._sit, viewer),
                main=first,
            )
            bullet = (Emblem.EYE, palette.FADED) if viewer is REFEREE else (Emblem.FLAG, seat_colour(view, viewer))
            return Passage(
                name, bold=True, bullet=bullet, cells=(note,), controls=[sit], first_column=0.4, space_before=8
            )

        body = [
            row(seat, papers.player(view, seat), _("has something to do") if seat in wanted else " ")
            for seat in desk.humans
        ]
        body.append(
            row(REFEREE, _("The referee"), _("sees every secret") if desk.is_secret else _("may correct results"))
        )
        head = [title(_("Who takes the screen?")), Passage(f"{view.name} · {papers.when(view)}", 15, palette.FADED)]
        return Sheet(
            head,
            body,
            [Button("main_menu", _("Main menu"), self._screen.app.show_menu)],
            width=760,
            opaque=True,
            escapable=False,
        )

    def _sit(self, viewer: Viewer) -> None:
        self._desk.sit(viewer)
        self._screen.close()

    def notice(self, heading_: str, lines: Sequence[str]) -> Sheet:
        return Sheet(
            [title(heading_)],
            [Passage(line, 14, space_before=5) for line in lines],
            [self._screen.closer(_("Continue"))],
            width=760,
        )

    def trouble(self) -> Sheet:
        from_disk = Button("reopen", _("Open it again"), partial(open_save, self._screen, self._desk.path), main=True)
        retry = Button("retry", _("Try again"), self._retry)
        return Sheet(
            [title(_("The campaign is not being saved"), palette.AMBER)],
            [Passage(self._desk.trouble, 14)],
            [from_disk, retry],
            palette.AMBER,
            opaque=self._desk.curtain,
            escapable=False,
        )

    def _retry(self) -> None:
        self._desk.save()
        self._screen.close()

    def menu(self) -> Sheet:
        screen, view = self._screen, self._desk.view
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
        ways_out = [
            Button("main_menu", _("Main menu"), screen.app.show_menu),
            Button("quit", _("Quit"), screen.app.quit),
        ]
        load, rules, _keys, settings = library(screen, "campaign")
        briefing = Button("briefing", _("Briefing"), partial(screen.open, self._briefing))
        rows = [seats] * (view.viewer is REFEREE) + [[briefing, load, rules, settings], ways_out]
        head = [
            title(_("Menu")),
            Passage(_("Every change is saved at once, in {file}", file=self._desk.path), 12, palette.FADED),
        ]
        return Sheet(
            head,
            [Passage(controls=row, space_before=8) for row in rows],
            [screen.closer(_("Back to the map"))],
            width=620,
        )
