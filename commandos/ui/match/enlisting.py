"""Choosing a side's army: a stock one, one of the player's lists, or a file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from commandos.core.errors import BadFile, Refusal, why_not
from commandos.core.language import _
from commandos.core.tabletop import AnyTabletop
from commandos.tournament.armies import Army
from commandos.tournament.reader import STOCK, check_army, stock_army, with_army
from commandos.tournament.scenario import PLAYERS, Scenario, Side
from commandos.tournament.wording import terms
from commandos.tournament.wording.narration import side_name
from commandos.ui import palette
from commandos.ui.panels.sheet import Passage, Sheet, heading, title
from commandos.ui.screens.screen import Screen
from commandos.ui.widgets import Button
from commandos.ui.workshop import shelves
from commandos.ui.workshop.browser import Browser
from commandos.workshop.hosts import SUFFIXES, read_host

Back = Callable[[], Sheet] | None


def army_buttons(screen: Screen, game: AnyTabletop, field: Callable[[Scenario], object], back: Back) -> list[Button]:
    return [
        Button(
            f"army_{side}",
            _("{side}: {army}, {points} points…", side=side_name(side), army=str(army.name)[:24], points=army.points),
            partial(screen.open, Enlisting(screen, game.scenario, side, field, back).sheet),
            _("See this army, or choose another."),
        )
        for side in PLAYERS
        for army in [game.scenario.army(side)]
    ]


class Enlisting:
    def __init__(
        self, screen: Screen, scenario: Scenario, side: Side, field: Callable[[Scenario], object], back: Back
    ) -> None:
        self._screen, self._scenario, self._side, self._field, self._back = screen, scenario, side, field, back
        self._army, self._fault = scenario.army(side), ""

    def _show(self, army: Army) -> None:
        self._army, self._fault = army, why_not(check_army, self._scenario, army) or ""

    def _read(self, path: Path) -> None:
        self._screen.open(self.sheet)
        try:
            self._show(read_host(path))
        except BadFile as bad:
            self._screen.tell(str(bad.faults[0]))

    def _take(self) -> None:
        try:
            scenario = with_army(self._scenario, self._side, self._army)
        except Refusal as why:
            self._fault = str(why)
        else:
            self._screen.open(self._back)
            self._field(scenario)

    def sheet(self) -> Sheet:
        army, screen = self._army, self._screen
        offered = [*map(stock_army, STOCK.values()), *(each.as_army for each in shelves.rosters() if each.models)][:10]
        lists = [
            Button(f"list_{n}", str(each.name), partial(self._show, each), lit=each == army)
            for n, each in enumerate(offered)
        ]
        lists.append(
            Button(
                "browse",
                _("From a file…"),
                lambda: Browser(screen, SUFFIXES, self._read),
                _("Ours, BattleScribe’s or New Recruit’s."),
            )
        )
        rows = [
            Passage(
                f"{each.count} × {each.name}",
                13,
                bold=each is army.general,
                cells=(
                    " · ".join([terms.stat_line(each), *terms.kit(each), _("{points} points", points=each.points)]),
                ),
                first_column=0.24,
            )
            for each in army.models
        ]
        head = [
            title(_("{label}: {value}", label=side_name(self._side), value=army.name)),
            Passage(controls=lists, space_before=8),
            *[Passage(self._fault, 14, palette.AMBER)] * bool(self._fault),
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
        return Sheet(head, rows, choices, width=900)
