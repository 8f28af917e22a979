"""The sheets that interrupt the game: its briefing, its menu and its verdict."""

from functools import partial
from typing import Any

from commandos.engine.i18n import _
from commandos.games.match.game import Match
from commandos.ui.art.emblems import Emblem
from commandos.ui.exports.export_buttons import replay_button
from commandos.ui.game.dialogs import GameDialogs
from commandos.ui.game.registry import KITS, switches
from commandos.ui.game.renderer import Renderer
from commandos.ui.game.session import Seating
from commandos.ui.menu.settings_dialog import seat
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button


class Sheets(GameDialogs):
    def __init__(self, screen: Screen, session: Seating, renderer: Renderer[Any]) -> None:
        super().__init__(screen, session, renderer.game.KIND)
        self._session, self._renderer, self._game = session, renderer, renderer.game
        self.judged = False

    def briefing(self) -> Dialog:
        game, body = self._game, self._renderer.briefing()
        label = _("Back to the game") if game.orders else _("Play") if len(game.bots) < 2 else _("Watch")
        armies = [] if game.orders else KITS[game.KIND].armies(self._screen, game, self._field, self.briefing)
        if armies and game.KIND == Match.KIND:  # a tournament's game has no card in the menu, and may want the clock
            armies += switches(game, self._field)[:1]
        head = [title(str(game.scenario.name)), *[DialogRow(controls=armies, space_before=8)] * bool(armies)]
        return Dialog(head, body, [self._screen.closer(label)], width=820)

    def _field(self, scenario: object) -> None:
        """An army is work, and so is saved before any order."""
        app, game = self._screen.app, self._game.restarted(self._game.state.dice.seed, scenario)
        app.play(game, owner=app.owner, source=app.storage.last)
        app.storage.keep(game)

    def menu(self) -> Dialog:
        game, session = self._game, self._session
        seats = [
            seat(side, game.side_name(side), side in game.bots, partial(session.swap_seat, side)) for side in game.SIDES
        ]
        withdraw = Button(
            "withdraw", _("Concede…"), partial(self._screen.open, self._withdrawal), _("Give up the game.")
        )
        return self._menu(seats, [withdraw] * session.waiting)

    def _withdrawal(self) -> Dialog:
        game = self._game
        choices = [
            Button("go_on", _("Concede"), self._then(partial(self._session.give, game.read("withdraw")))),
            self._screen.closer(_("Back to the game")),
        ]
        warning = _("This ends the game, as a loss for: {side}.", side=game.side_name(game.acting))
        return Dialog([title(_("Are you sure?"), palette.AMBER)], [DialogRow(warning)], choices, palette.AMBER, 560)

    def verdict(self) -> Dialog:
        self.judged = True
        renderer, scene, game = self._renderer, self._session.view, self._game
        colour = palette.shade(renderer.colour(game.winner), 1.4) if game.winner else palette.BRASS
        scores = [
            row
            for each in renderer.standings(scene)
            for row in (
                DialogRow(
                    _("{label}: {value}", label=game.side_name(each.side), value=each.score),
                    17,
                    bold=True,
                    bullet=(Emblem.FLAG, renderer.colour(each.side)),
                ),
                DialogRow(each.details, 14, palette.FADED, space_before=0),
            )
        ]
        keep = DialogRow(_("To keep"), 14, palette.FADED, controls=[replay_button(self._screen, game)], space_before=10)
        return Dialog(
            [title(renderer.moment(scene).words, colour), DialogRow(renderer.ending(scene), 17)],
            [*map(DialogRow, renderer.aims(scene)), heading(_(renderer.SCORE)), *scores, keep],
            self._after(game),
            colour,
            width=760,
        )
