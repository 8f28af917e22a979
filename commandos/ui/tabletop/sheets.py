"""The sheets that interrupt the game: its briefing, its menu and its verdict."""

from functools import partial
from typing import Any

from commandos.core.language import _
from commandos.tournament.game import Match
from commandos.ui import palette
from commandos.ui.art.emblems import Emblem
from commandos.ui.exports.errand import replay_button
from commandos.ui.panels.sheet import Passage, Sheet, heading, title
from commandos.ui.screens.asking import Asking
from commandos.ui.screens.common import seat
from commandos.ui.screens.screen import Screen
from commandos.ui.tabletop.kits import KITS, switches
from commandos.ui.tabletop.seating import Seating
from commandos.ui.tabletop.stage import Stage
from commandos.ui.widgets import Button


class Sheets(Asking):
    def __init__(self, screen: Screen, seating: Seating, stage: Stage[Any]) -> None:
        super().__init__(screen, seating, stage.game.KIND)
        self._seating, self._stage, self._game = seating, stage, stage.game
        self.judged = False

    def briefing(self) -> Sheet:
        game, body = self._game, self._stage.briefing()
        label = _("Back to the game") if game.orders else _("Play") if len(game.bots) < 2 else _("Watch")
        armies = [] if game.orders else KITS[game.KIND].armies(self._screen, game, self._field, self.briefing)
        if armies and game.KIND == Match.KIND:  # a tournament's game has no card in the menu, and may want the clock
            armies += switches(game, self._field)[:1]
        head = [title(str(game.scenario.name)), *[Passage(controls=armies, space_before=8)] * bool(armies)]
        return Sheet(head, body, [self._screen.closer(label)], width=820)

    def _field(self, scenario: object) -> None:
        """An army is work, and so is saved before any order."""
        app, game = self._screen.app, self._game.afresh(self._game.state.dice.seed, scenario)
        app.play(game, host=app.host, source=app.storage.last)
        app.storage.keep(game)

    def menu(self) -> Sheet:
        game, seating = self._game, self._seating
        seats = [
            seat(side, game.side_name(side), side in game.bots, partial(seating.swap_seat, side)) for side in game.SIDES
        ]
        withdraw = Button(
            "withdraw", _("Concede…"), partial(self._screen.open, self._withdrawal), _("Give up the game.")
        )
        return self._menu(seats, [withdraw] * seating.waiting)

    def _withdrawal(self) -> Sheet:
        game = self._game
        choices = [
            Button("go_on", _("Concede"), self._then(partial(self._seating.give, game.read("withdraw")))),
            self._screen.closer(_("Back to the game")),
        ]
        warning = _("This ends the game, as a loss for: {side}.", side=game.side_name(game.acting))
        return Sheet([title(_("Are you sure?"), palette.AMBER)], [Passage(warning)], choices, palette.AMBER, 560)

    def verdict(self) -> Sheet:
        self.judged = True
        stage, scene, game = self._stage, self._seating.view, self._game
        colour = palette.shade(stage.colour(game.winner), 1.4) if game.winner else palette.BRASS
        scores = [
            passage
            for each in stage.standings(scene)
            for passage in (
                Passage(
                    _("{label}: {value}", label=game.side_name(each.side), value=each.score),
                    17,
                    bold=True,
                    bullet=(Emblem.FLAG, stage.colour(each.side)),
                ),
                Passage(each.details, 14, palette.FADED, space_before=0),
            )
        ]
        keep = Passage(_("To keep"), 14, palette.FADED, controls=[replay_button(self._screen, game)], space_before=10)
        return Sheet(
            [title(stage.moment(scene).words, colour), Passage(stage.ending(scene), 17)],
            [*map(Passage, stage.aims(scene)), heading(_(stage.SCORE)), *scores, keep],
            self._after(game),
            colour,
            width=760,
        )
