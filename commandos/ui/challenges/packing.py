"""The defender makes a pack."""

from collections.abc import Callable
from functools import partial

from commandos.challenges import kept_packs
from commandos.challenges.formats import PACK_SUFFIX, not_sealed
from commandos.challenges.pack import Label, Pack, make_pack
from commandos.engine.i18n import _
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import Side
from commandos.ui.challenges import errands
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button, Entry


def pack_button(screen: Screen, game: Callable[[], Mission]) -> Button:
    hint = _("One file with this mission and its own defence, for a friend to raid.")
    return Button("pack", _("Challenge…"), lambda: screen.open(Packing(screen, game()).dialog), hint)


class Packing:
    def __init__(self, screen: Screen, game: Mission) -> None:
        self._screen, self._game = screen, game
        self._name = game.players.get(Side.ANTAGONIST, "")

    def dialog(self) -> Dialog:
        how = _(
            "The mission, its pictures and this defence go into one file, a pack. Your friend drops it on his window and raids it. The bot leads your sentries, by your patrols and standing orders."
        )
        name = Entry("name", self._name, partial(setattr, self, "_name"), 260, 30, in_a_form=True)
        body = [
            DialogRow(how, space_before=8),
            DialogRow(not_sealed(), 14, palette.AMBER, space_before=8),
            DialogRow(_("Your name"), controls=[name], space_before=12),
        ]
        choices = [
            Button("make", _("Make the pack"), self._make, key="return", main=True),
            Button("close", _("Cancel"), self._screen.close),
        ]
        return Dialog([title(_("Challenge a friend"))], body, choices)

    def _make(self) -> None:
        work = partial(make_pack, self._game, Label(self._name), f"{self._game.scenario.name}{PACK_SUFFIX}")
        errands.send(self._screen, _("Packing…"), _("The pack cannot be made"), work, self._store)

    def _store(self, pack: Pack) -> None:
        kept_packs.keep(pack)
        name = " - ".join(filter(None, (str(pack.scenario.name), pack.label.defender)))
        then = _(
            "Send it by mail or chat. When his result comes back, drop it on this window to verify it and watch his raid."
        )
        errands.to_send(self._screen, _("The pack is ready"), errands.store(name, PACK_SUFFIX, pack.data), [then])
