"""Bonuses and penalties in the window: everyone's, and the form for one player's."""

from functools import partial

from commandos.engine.i18n import _
from commandos.engine.parsing import fold
from commandos.tournament import awards, organiser, printouts
from commandos.tournament.records import Award, Tournament
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, title
from commandos.ui.toolkit.widgets import Button, Entry
from commandos.ui.tournament.base import BaseScreen


class AwardsForm:
    def __init__(self, screen: BaseScreen) -> None:
        self._screen, self._name = screen, ""
        self._typed = {"points": "", "why": ""}
        self._fillings = 1

    def show(self, name: str) -> None:
        self._name = name
        self._typed.update(points="", why="")
        self._screen.open(self._dialog)

    def _give(self) -> None:
        def give(tournament: Tournament) -> None:
            awards.give(organiser.player(tournament, self._name), awards.read(**self._typed))

        self._fillings += 1  # back to the points, if they are to be mended
        if self._screen.change(give):
            self._screen.close()

    def _remove(self, award: Award) -> None:
        self._screen.change(lambda tournament: awards.remove(organiser.player(tournament, self._name), award))

    def everyone(self) -> Dialog:
        players = sorted(self._screen.tournament.players, key=lambda each: fold(each.name))
        body = [
            DialogRow(
                printouts.listed_name(player),
                14,
                cells=(awards.listed(player.awards),),
                controls=[Button(f"award_{n}", _("Choose"), partial(self.show, player.name), width=100)],
            )
            for n, player in enumerate(players)
        ]
        head = [
            title(_("Bonuses and penalties")),
            DialogRow(_("They count in the standings, and so in the next pairings."), 13, palette.FADED),
        ]
        return Dialog(head, body, [self._screen.closer()])

    def _dialog(self) -> Dialog:
        typed, screen = self._typed, self._screen
        given = [award for each in screen.tournament.players if each.name == self._name for award in each.awards]
        fields = []
        for key, label, longest in (("points", _("Points"), 12), ("why", _("Reason"), awards.LONGEST_REASON)):
            change, focus = partial(typed.__setitem__, key), self._fillings * (key == "points")
            entry = Entry(key, typed[key], change, 450, longest, in_a_form=True, takes_focus=focus)
            fields.append(DialogRow(label, controls=[entry], space_before=8))
        head = [
            title(self._name),
            DialogRow(
                _("Type the points, such as 2 for a bonus or -3 for a penalty, and the reason."), 13, palette.FADED
            ),
            *fields,
            *[heading(_("Already given"))] * bool(given),
        ]
        body = [
            DialogRow(
                awards.signed(award.points),
                cells=(award.why,),
                controls=[Button(f"remove_{n}", _("Remove"), partial(self._remove, award))],
                first_column=0.1,
            )
            for n, award in enumerate(given)
        ]
        choices = [
            Button("give", _("Add"), self._give, key="return", main=True),
            Button("close", _("Close"), screen.close),
        ]
        return Dialog(head, body, choices, width=600)
