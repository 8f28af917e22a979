"""The way to the desk: the tournaments that are under way, and a new one."""

import secrets
from functools import partial

from commandos.club.entries import LONGEST_NAME
from commandos.club.records import MOST_ROUNDS, Tournament
from commandos.club.storage import Register
from commandos.core import saves
from commandos.core.errors import BadFile
from commandos.core.language import _
from commandos.tournament.scenario import Secondaries
from commandos.tournament.wording import terms
from commandos.ui.panels.sheet import Passage, Sheet, heading, title
from commandos.ui.screens.saved_games import TOURNAMENTS, open_save, saved_at
from commandos.ui.screens.screen import Screen
from commandos.ui.settings import folder
from commandos.ui.widgets import Button, Entry


class Convening:
    def __init__(self, screen: Screen) -> None:
        self._screen, self._new = screen, Tournament(_("Club tournament"), secrets.randbits(32))

    def _start(self) -> None:
        new = self._new
        new.name = new.name.strip() or _("Club tournament")
        path = saves.free_path(folder(TOURNAMENTS), new.name)
        try:
            (register := Register(path, new)).save()
        except BadFile as bad:
            self._screen.tell(str(bad))
        else:
            self._screen.app.show_tournament(register)

    def sheet(self) -> Sheet:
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
            Passage(
                _("Name"),
                controls=[Entry("name", new.name, partial(change, "name"), 360, LONGEST_NAME, in_a_form=True)],
            ),
            Passage(_("Rounds: {count}", count=new.length), controls=options, space_before=6),
            *[heading(_("Saved tournaments"))] * bool(kept),
            *(
                Passage(path.stem, controls=[Button(f"open_{path.stem}", _("Open"), partial(open_save, screen, path))])
                for path in kept
            ),
        ]
        choices = [
            Button("convene", _("Start this tournament"), self._start, key="return", main=True),
            Button("close", _("Cancel"), screen.close),
        ]
        return Sheet([title(_("The organiser’s desk"))], body, choices)
