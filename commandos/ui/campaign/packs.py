"""A campaign's mission, played away from this screen: its pack, its result, and its pages for a real table."""

from functools import partial
from pathlib import Path

from commandos.campaign import packs, printouts
from commandos.campaign.view import REFEREE, Engagement
from commandos.challenges.formats import PACK_SUFFIX, RESULT_SUFFIX, is_result, not_sealed
from commandos.challenges.pack import Pack
from commandos.challenges.result import read_result
from commandos.engine.i18n import _
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.text import terms
from commandos.session.campaign import CampaignSession
from commandos.ui.campaign.aftermath import aftermath_dialog
from commandos.ui.challenges import errands
from commandos.ui.challenges.opening import open_result, refusing_a_result, send_to_verify, show_verified
from commandos.ui.editor.file_browser import FileBrowser
from commandos.ui.exports.battle_sheet import battle_pages
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button


class BattlePacks:
    def __init__(self, screen: Screen, session: CampaignSession) -> None:
        self._screen, self._session = screen, session

    def buttons(self, battle: Engagement, why_not: str | None) -> list[Button]:
        browse = partial(FileBrowser, self._screen, [RESULT_SUFFIX], partial(self.take_result, only_for=battle.id))
        out = _("One file, for the commandos’ player to raid at home. The bot leads the defence as it now stands.")
        back = _("The file that he sends back. You may also drop it on the window.")
        return [
            Button(f"{battle.id}_pack", _("Send as a pack"), partial(self._pack, battle.id), out, why_not),
            Button(f"{battle.id}_take", _("Take its result…"), browse, back, why_not),
        ] * battle.is_a_mission

    def _store(self, name: str, suffix: str, data: bytes) -> Path:
        return errands.store(name, suffix, data, f"campaigns/{self._session.path.stem}")

    def _pack(self, battle: str) -> None:
        work = self._session.errand(packs.pack_of, battle)
        errands.send(self._screen, _("Packing…"), _("The pack cannot be made"), work, self._show_packed)

    def _show_packed(self, pack: Pack) -> None:
        label = pack.label
        lines = [
            _(
                "Send it to the commandos’ player, and drop his result on this window. It counts only while the cast and the defence stay as they are."
            ),
            not_sealed(),
        ]
        if label.defender and not pack.defence:
            lines.insert(
                1,
                _(
                    "{name} has prepared no defence, so the mission’s own is in it. To prepare one, open the mission, come back, and send it again.",
                    name=label.defender,
                ),
            )
        path = self._store(f"{label.battle} - {pack.scenario.name}", PACK_SUFFIX, pack.data)
        errands.to_send(self._screen, _("The pack is ready"), path, lines)

    def take_file(self, path: Path) -> bool:
        if is_a_result := is_result(path):
            self.take_result(path)
        return is_a_result

    def take_result(self, source: Path | bytes, name: str = "", only_for: str = "") -> None:
        session = self._session
        with refusing_a_result(self._screen):
            battle = (result := read_result(source, name)).claim.battle
            if battle and session.is_secret and not self._may_settle(battle):
                message = _(
                    "Battle {battle} is none of this player’s. Take the seat of one of its players, or the referee’s.",
                    battle=battle,
                )
                raise result.refusal("battle", message)
            if battle or only_for:
                work = session.errand(packs.verified, result, only_for)
                send_to_verify(self._screen, work, partial(self._settle, battle, session.progress(battle)))
            else:
                open_result(self._screen, result)

    def _may_settle(self, battle: str) -> bool:
        view = self._session.view
        return view.viewer is REFEREE or any(each.id == battle and view.viewer in each.seats for each in view.battles)

    def _settle(self, battle: str, progress: object, game: Mission) -> None:
        self._session.settle(battle, game, progress)
        told = self._session.take_aftermath()
        show_verified(self._screen, game, partial(aftermath_dialog, told, self._screen.close) if told else None)

    def print_sheet(self, battle: str, paper: printouts.Paper) -> None:
        """Under fog a player gets his own side's page, and one who takes no part gets only `paper`."""
        session = self._session

        def store(pages: dict[Side | None, bytes]) -> None:
            readers = pages if session.viewer is REFEREE or None in pages else [session.side_in(battle)]
            paths = (
                self._store(
                    f"{battle} - {_(terms.SIDES[side])}" if side else battle,
                    ".html",
                    pages.get(side) or printouts.as_html(paper).encode(),
                )
                for side in readers
            )
            self._screen.announce_export(*paths)

        errands.send(
            self._screen, _("Exporting…"), _("The page cannot be made"), session.errand(battle_pages, battle), store
        )
