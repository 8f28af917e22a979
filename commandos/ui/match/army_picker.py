"""Choosing a side's army: a stock one, one of the player's lists, or a file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from commandos.editor.importers.importer import ARMY_SUFFIXES, read_match_army
from commandos.engine.errors import Refusal, why_not
from commandos.engine.game import AnyGame
from commandos.engine.i18n import _, labelled
from commandos.games.match.armies import Army
from commandos.games.match.reader import STOCK, check_army, stock_army, with_army
from commandos.games.match.scenario import PLAYERS, Scenario, Side
from commandos.games.match.text import terms
from commandos.ui.editor import user_folders
from commandos.ui.editor.file_browser import FileBrowser
from commandos.ui.match.render import models
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button

Back = Callable[[], Dialog] | None


def army_buttons(screen: Screen, game: AnyGame, field: Callable[[Scenario], object], back: Back) -> list[Button]:
    return [
        Button(
            f"army_{side}",
            _(
                "{side}: {army}, {points} points…",
                side=terms.side_name(side),
                army=str(army.name)[:24],
                points=army.points,
            ),
            partial(screen.open, ArmyPicker(screen, game.scenario, side, field, back).dialog),
            _("See this army, or choose another."),
        )
        for side in PLAYERS
        for army in [game.scenario.army(side)]
    ]


class ArmyPicker:
    def __init__(
        self, screen: Screen, scenario: Scenario, side: Side, field: Callable[[Scenario], object], back: Back
    ) -> None:
        self._screen, self._scenario, self._side, self._field, self._back = screen, scenario, side, field, back
        self._army, self._fault = scenario.army(side), ""

    def _show(self, army: Army) -> None:
        self._army, self._fault = army, why_not(check_army, self._scenario, army) or ""

    def _read(self, path: Path) -> None:
        self._screen.open(self.dialog)
        self._screen.send_for(_("Reading the list…"), self._show, read_match_army, path)

    def _take(self) -> None:
        try:
            scenario = with_army(self._scenario, self._side, self._army)
        except Refusal as why:
            self._fault = str(why)
        else:
            self._screen.open(self._back)
            self._field(scenario)

    def dialog(self) -> Dialog:
        army, screen = self._army, self._screen
        own = (each.as_army for each in user_folders.rosters() if each.models)
        offered = [*map(stock_army, STOCK.values()), *own][:10]
        lists = [
            Button(f"list_{n}", str(each.name), partial(self._show, each), lit=each == army)
            for n, each in enumerate(offered)
        ]
        lists.append(
            Button(
                "browse",
                _("From a file…"),
                lambda: FileBrowser(screen, ARMY_SUFFIXES, self._read),
                _("Ours, BattleScribe’s or New Recruit’s."),
            )
        )
        rows = [
            DialogRow(
                f"{each.count} × {each.name}",
                14,
                palette.BRASS if each is army.general else palette.PAPER,
                cells=(
                    " · ".join([terms.stat_line(each), *terms.kit(each), _("{points} points", points=each.points)]),
                ),
                first_column=0.28,
                picture=models.sample(each, self._side, army, screen.layout.px(36)),
            )
            for each in army.models
        ]
        head = [
            title(labelled(terms.side_name(self._side), army.name)),
            DialogRow(controls=lists, space_before=8),
            *[DialogRow(self._fault, 14, palette.AMBER)] * bool(self._fault),
            heading(
                _(
                    "{models} models, {points} points of {limit}",
                    models=army.size,
                    points=army.points,
                    limit=self._scenario.points,
                )
            ),
        ]
        choices = [
            Button("field", _("Field this army"), self._take, why_not=self._fault or None, key="return", main=True),
            Button("cancel", _("Cancel"), partial(screen.open, self._back)),
        ]
        return Dialog(head, rows, choices, width=1000)
