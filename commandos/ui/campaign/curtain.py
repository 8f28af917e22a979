"""The question of who takes the screen. It is the only way into the referee's seat where there are secrets."""

from functools import partial

from attrs import evolve

from commandos.campaign import printouts
from commandos.campaign.view import REFEREE, Viewer
from commandos.engine.i18n import _
from commandos.session.campaign import CampaignSession
from commandos.ui.art.emblems import Emblem
from commandos.ui.campaign.map_renderer import seat_colour
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, query, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button


class Curtain:
    def __init__(self, screen: Screen, session: CampaignSession) -> None:
        self._screen, self._session = screen, session

    def dialog(self) -> Dialog:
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
            Button("wait", _("Back"), partial(self._screen.open, self.dialog), key="escape", main=True),
        ]
        self._screen.open(
            lambda: evolve(query(_("Take the referee’s seat?"), lines, choices), opaque=True, escapable=False)
        )

    def _sit(self, viewer: Viewer) -> None:
        self._session.sit(viewer)
        self._screen.close()
