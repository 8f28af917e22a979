"""The sheets that interrupt a mission: the briefing, the curtain, questions, the shop, plans, the verdict."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from attrs import evolve

from commandos.core import saves
from commandos.core.errors import BadFile, Refusal, why_not
from commandos.core.files import read_text, write_text
from commandos.core.game import order_lines
from commandos.core.language import _
from commandos.mission import orders
from commandos.mission.notation import write_order
from commandos.mission.rules.rounds import check_quit
from commandos.mission.scenario import Side
from commandos.ui import palette
from commandos.ui.exports.errand import story_buttons
from commandos.ui.panels import dialogs
from commandos.ui.panels.sheet import Passage, Sheet, heading, title
from commandos.ui.panels.shop import Shop
from commandos.ui.screens.asking import Asking, ask_if_sure
from commandos.ui.screens.common import seat_button
from commandos.ui.screens.screen import Screen
from commandos.ui.settings import folder
from commandos.ui.sitting import Sitting
from commandos.ui.widgets import Button
from commandos.ui.workshop.mustering import Mustering


class Interludes(Asking):
    def __init__(self, screen: Screen, sitting: Sitting) -> None:
        super().__init__(screen, sitting)
        self._sitting = sitting
        self._judged = False

    def due(self) -> Callable[[], Sheet] | None:
        """The sheet that the game itself now calls for."""
        sitting = self._sitting
        if sitting.curtain:
            return self._curtain
        if sitting.over and not (sitting.playback.playing or self._judged):
            return self.verdict
        return self._question if sitting.waiting and sitting.view.clock.to_restrain else None

    def _giving(self, *given: orders.Order) -> Callable[[], None]:
        return self._then(*(partial(self._sitting.give, order) for order in given))

    def briefing(self) -> Sheet:
        view, choices = self._sitting.view, [self._screen.closer(_("Back to the game"))]
        if self._sitting.in_set_up and view.clock.side is Side.ANTAGONIST:
            choices = self._ways_to_begin()
        secret = self._sitting.fog and self._sitting.in_set_up
        stakes = host.stakes() if (host := self._screen.app.host) else []
        return evolve(dialogs.briefing(view, stakes, choices), opaque=secret, escapable=not secret)

    def _ways_to_begin(self) -> list[Button]:
        """A bot does its own setting up, once it has the turn."""
        sitting = self._sitting
        defends, attacks = (side not in sitting.bots for side in (Side.ANTAGONIST, Side.PROTAGONIST))
        play = Button(
            "play",
            _("Play") if defends or attacks else _("Watch"),
            self._giving(*[orders.Ready()] * (1 + attacks)),
            _("With the defence and the gear as they are."),
            key="return",
            main=True,
        )
        edit = Button(
            "edit",
            _("Edit the defence first"),
            self._then(sitting.draw_curtain),
            _("Place the guards, script their patrols, and buy their gear."),
        )
        surprise = Button(
            "surprise",
            _("A new defence, by the bot"),
            self._then(sitting.stand_in.lay_out_a_defence),
            _("The bot places the guards and scripts their patrols afresh."),
        )
        equip = Button("equip", _("Only equip the commandos"), self._giving(orders.Ready()))
        afresh = [] if sitting.view.scenario.lessons else [surprise]  # the lessons are written for the stock defence
        bands = Button("warbands", _("Warbands"), self._muster, _("Field your own fighters, from an imported list."))
        return [play, *([edit] if defends else afresh), *[equip] * attacks, *[bands] * (self._screen.app.host is None)]

    def _muster(self) -> None:
        self._screen.open(Mustering(self._screen, self._sitting.fresh_game(), self.briefing).sheet)

    def _curtain(self) -> Sheet:
        side = self._sitting.curtain or self._sitting.viewer
        return dialogs.curtain(
            side,
            self._sitting.player(side),
            [Button("lift", _("I am at the screen"), self._lift, main=True)],
        )

    def _lift(self) -> None:
        noticed = self._sitting.lift_curtain()
        recap = dialogs.recap(self._sitting.view, noticed, [self._screen.closer(_("Continue"))])
        self._screen.open((lambda: recap) if recap else None)

    def _question(self) -> Sheet:
        view = self._sitting.view
        text = _(
            "{name} is in a frenzy. If his friends fail to hold him back, or do not try, he must charge any enemy in reach, and a commando howls.",
            name=view.names[view.clock.to_restrain[0]],
        )
        choices = [
            Button("yes", _("Hold him back"), self._giving(orders.Yes()), key="return", main=True),
            Button("no", _("Let him loose"), self._giving(orders.No())),
        ]
        return Sheet([title(_("Frenzy"))], [Passage(text)], choices, width=560, escapable=False)

    def shop(self, figure: str | None) -> None:
        self._screen.open(Shop(self._sitting, figure, self._screen.close).sheet)

    def verdict(self) -> Sheet:
        self._judged = True
        game = self._sitting.finished_game()
        sheet = dialogs.verdict(self._sitting.view, self._after(game))
        return evolve(
            sheet,
            body=[
                *sheet.body,
                Passage(_("To keep"), 14, palette.FADED, controls=story_buttons(self._screen, game), space_before=10),
            ],
        )

    def menu(self) -> Sheet:
        sitting = self._sitting
        seats = [seat_button(side, side in sitting.bots, sitting.swap_seat, sitting.view.scenario) for side in Side]
        cannot = why_not(partial(check_quit, sitting.table))
        concede = Button("concede", _("Quit the field"), self._giving(orders.Quit()), _("Give up the game."), cannot)
        return self._menu(seats, [concede] * (sitting.view.scenario.rules.rout_tests and sitting.waiting))

    def plans(self) -> None:
        """A plan is the defence's orders, as an orders file."""
        name = self._sitting.view.scenario.name
        words = re.sub(r"[^\w\-’']+", " ", name.en or name.fr).strip()[:60]  # the stored plans are found by this
        shelf = folder(f"plans/{saves.file_name(words)}")
        self._typed = ""

        def write(path: Path) -> None:
            write_text(path, self._plan)

        def open_plan(path: Path) -> None:
            warnings = [_("This plan replaces the changes that you have made to the defence.")]
            ask_if_sure(self._screen, warnings * self._is_unfiled(shelf), partial(self._open_plan, path), sheet)

        def sheet() -> Sheet:
            stored = [
                Passage(path.stem, controls=[Button(f"open_{path.stem}", _("Open"), partial(open_plan, path))])
                for path in sorted(shelf.glob("*.orders"))
            ]
            head = [title(_("Plans of defence")), self._name_row(shelf, ".orders", write), heading(_("Saved plans"))]
            return Sheet(
                head,
                stored or [Passage(_("There is none yet."))],
                [Button("close", _("Close"), self._screen.close)],
                width=620,
            )

        self._screen.open(sheet)

    @property
    def _plan(self) -> str:
        return "".join(f"{write_order(order)}\n" for order in self._sitting.defence_plan())

    def _is_unfiled(self, shelf: Path) -> bool:
        """Whether the defence has changes that no saved plan holds."""
        with suppress(BadFile):
            return self._plan not in ("", *map(read_text, shelf.glob("*.orders")))
        return True

    def _open_plan(self, path: Path) -> None:
        """On a fresh table. What no longer fits, such as a trap more than this game's die gives, is left out and named."""
        game, left_out = self._sitting.fresh_game(), []
        try:
            lines = list(order_lines(read_text(path)))
        except BadFile as bad:
            self._screen.tell(str(bad))
            return
        for number, line in lines:
            try:
                if isinstance(order := game.read(line), orders.SetUpOrder) and not isinstance(order, orders.Ready):
                    game.apply(order)
            except Refusal as why:
                left_out.append(f"{path.name}:{number}: {why}")
        self._sitting.restart(game)
        self._screen.close()
        self._screen.tell("\n".join(left_out[:4]))
