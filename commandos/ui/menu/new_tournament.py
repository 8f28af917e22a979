"""The way to the desk: the tournaments that are under way, and a new one."""

import secrets
from functools import partial

from commandos.engine.errors import BadFile
from commandos.engine.i18n import _
from commandos.games.match.scenario import Secondaries
from commandos.games.match.text import terms
from commandos.storage import saves
from commandos.storage.user_folder import folder
from commandos.tournament.entries import LONGEST_NAME
from commandos.tournament.records import MOST_ROUNDS, Tournament
from commandos.tournament.saving import TournamentFile
from commandos.ui.menu.saved_games import TOURNAMENTS, open_save, saved_at
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button, Entry


class NewTournamentCard:
    def __init__(self, screen: Screen) -> None:
        self._screen, self._new = screen, Tournament(_("Club tournament"), secrets.randbits(32))

    def _start(self) -> None:
        new = self._new
        new.name = new.name.strip() or _("Club tournament")
        path = saves.free_path(folder(TOURNAMENTS), new.name)
        try:
            (tournament_file := TournamentFile(path, new)).save()
        except BadFile as bad:
            self._screen.notify(str(bad))
        else:
            self._screen.app.show_tournament(tournament_file)

    def dialog(self) -> Dialog:
        new, screen, (label, effect, _on) = self._new, self._screen, terms.OPTIONS["scenario_4_secondaries"]
        adds, change = new.secondaries is Secondaries.ADD, partial(setattr, new)
        options = [
            Button("fewer", "−", partial(change, "length", max(1, new.length - 1))),
            Button("further", "+", partial(change, "length", min(MOST_ROUNDS, new.length + 1))),
            Button(
                "add",
                _(label),
                partial(change, "secondaries", Secondaries.REPLACE if adds else Secondaries.ADD),
                _(effect),
                lit=adds,
            ),
        ]
        kept = sorted(folder(TOURNAMENTS).glob(f"*{saves.SUFFIX}"), key=saved_at, reverse=True)
        body = [
            heading(_("A new tournament")),
            DialogRow(
                _("Name"),
                controls=[Entry("name", new.name, partial(change, "name"), 360, LONGEST_NAME, in_a_form=True)],
            ),
            DialogRow(_("Rounds: {count}", count=new.length), controls=options, space_before=6),
            *[heading(_("Saved tournaments"))] * bool(kept),
            *(
                DialogRow(
                    path.stem, controls=[Button(f"open_{path.stem}", _("Open"), partial(open_save, screen, path))]
                )
                for path in kept
            ),
        ]
        choices = [
            Button("convene", _("Start this tournament"), self._start, key="return", main=True),
            Button("close", _("Cancel"), screen.close),
        ]
        return Dialog([title(_("The organiser’s desk"))], body, choices)
