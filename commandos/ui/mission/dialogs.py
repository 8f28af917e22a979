"""The sheets that interrupt a mission: the briefing, the curtain, questions, the shop, plans, the verdict."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from attrs import evolve

from commandos.engine.errors import BadFile, Refusal, why_not
from commandos.engine.i18n import _
from commandos.engine.orders import order_lines
from commandos.games.mission.orders import Order, SetUpOrder
from commandos.games.mission.rules.frenzy import No, Yes
from commandos.games.mission.rules.turn_sequence import Quit, Ready
from commandos.games.mission.scenario.schema import Side
from commandos.storage import saves
from commandos.storage.files import read_text, write_text
from commandos.ui.editor.warband_picker import WarbandPicker
from commandos.ui.exports.export_buttons import story_buttons
from commandos.ui.game.dialogs import GameDialogs, ask_if_sure
from commandos.ui.menu.settings_dialog import seat_button
from commandos.ui.mission import dialog_texts
from commandos.ui.mission.session import Sitting
from commandos.ui.mission.shop import Shop
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.settings import folder
from commandos.ui.toolkit.widgets import Button


class MissionDialogs(GameDialogs):
    def __init__(self, screen: Screen, session: Sitting) -> None:
        super().__init__(screen, session)
        self._session = session
        self._judged = False

    def due(self) -> Callable[[], Dialog] | None:
        """The sheet that the game itself now calls for."""
        session = self._session
        if session.curtain:
            return self._curtain
        if session.over and not (session.playback.playing or self._judged):
            return self.verdict
        return self._question if session.waiting and session.view.clock.to_restrain else None

    def _giving(self, *given: Order) -> Callable[[], None]:
        return self._then(*(partial(self._session.give, order) for order in given))

    def briefing(self) -> Dialog:
        view, choices = self._session.view, [self._screen.closer(_("Back to the game"))]
        if self._session.in_set_up and view.clock.side is Side.ANTAGONIST:
            choices = self._ways_to_begin()
        secret = self._session.fog and self._session.in_set_up
        stakes = owner.stakes() if (owner := self._screen.app.owner) else []
        return evolve(dialog_texts.briefing(view, stakes, choices), opaque=secret, escapable=not secret)

    def _ways_to_begin(self) -> list[Button]:
        """A bot does its own setting up, once it has the turn."""
        session = self._session
        defends, attacks = (side not in session.bots for side in (Side.ANTAGONIST, Side.PROTAGONIST))
        play = Button(
            "play",
            _("Play") if defends or attacks else _("Watch"),
            self._giving(*[Ready()] * (1 + attacks)),
            _("With the defence and the gear as they are."),
            key="return",
            main=True,
        )
        edit = Button(
            "edit",
            _("Edit the defence first"),
            self._then(session.draw_curtain),
            _("Place the guards, script their patrols, and buy their gear."),
        )
        surprise = Button(
            "surprise",
            _("A new defence, by the bot"),
            self._then(session.stand_in.lay_out_a_defence),
            _("The bot places the guards and scripts their patrols afresh."),
        )
        equip = Button("equip", _("Only equip the commandos"), self._giving(Ready()))
        afresh = [] if session.view.scenario.lessons else [surprise]  # the lessons are written for the stock defence
        bands = Button("warbands", _("Warbands"), self._muster, _("Field your own fighters, from an imported list."))
        return [play, *([edit] if defends else afresh), *[equip] * attacks, *[bands] * (self._screen.app.owner is None)]

    def _muster(self) -> None:
        self._screen.open(WarbandPicker(self._screen, self._session.fresh_game(), self.briefing).dialog)

    def _curtain(self) -> Dialog:
        side = self._session.curtain or self._session.viewer
        return dialog_texts.curtain(
            side,
            self._session.player(side),
            [Button("lift", _("I am at the screen"), self._lift, main=True)],
        )

    def _lift(self) -> None:
        noticed = self._session.lift_curtain()
        recap = dialog_texts.recap(self._session.view, noticed, [self._screen.closer(_("Continue"))])
        self._screen.open((lambda: recap) if recap else None)

    def _question(self) -> Dialog:
        view = self._session.view
        text = _(
            "{name} is in a frenzy. If his friends fail to hold him back, or do not try, he must charge any enemy in reach, and a commando howls.",
            name=view.names[view.clock.to_restrain[0]],
        )
        choices = [
            Button("yes", _("Hold him back"), self._giving(Yes()), key="return", main=True),
            Button("no", _("Let him loose"), self._giving(No())),
        ]
        return Dialog([title(_("Frenzy"))], [DialogRow(text)], choices, width=560, escapable=False)

    def shop(self, figure: str | None) -> None:
        self._screen.open(Shop(self._session, figure, self._screen.close).dialog)

    def verdict(self) -> Dialog:
        self._judged = True
        game = self._session.finished_game()
        dialog = dialog_texts.verdict(self._session.view, self._after(game))
        return evolve(
            dialog,
            body=[
                *dialog.body,
                DialogRow(_("To keep"), 14, palette.FADED, controls=story_buttons(self._screen, game), space_before=10),
            ],
        )

    def menu(self) -> Dialog:
        session = self._session
        seats = [seat_button(side, side in session.bots, session.swap_seat, session.view.scenario) for side in Side]
        cannot = why_not(Quit().check, session.table)
        concede = Button("concede", _("Quit the field"), self._giving(Quit()), _("Give up the game."), cannot)
        return self._menu(seats, [concede] * (session.view.scenario.rules.rout_tests and session.waiting))

    def plans(self) -> None:
        """A plan is the defence's orders, as an orders file."""
        name = self._session.view.scenario.name
        words = re.sub(r"[^\w\-’']+", " ", name.en or name.fr).strip()[:60]  # the stored plans are found by this
        shelf = folder(f"plans/{saves.file_name(words)}")
        self._typed = ""

        def write(path: Path) -> None:
            write_text(path, self._plan)

        def open_plan(path: Path) -> None:
            warnings = [_("This plan replaces the changes that you have made to the defence.")]
            ask_if_sure(self._screen, warnings * self._is_unfiled(shelf), partial(self._open_plan, path), dialog)

        def dialog() -> Dialog:
            stored = [
                DialogRow(path.stem, controls=[Button(f"open_{path.stem}", _("Open"), partial(open_plan, path))])
                for path in sorted(shelf.glob("*.orders"))
            ]
            head = [title(_("Plans of defence")), self._name_row(shelf, ".orders", write), heading(_("Saved plans"))]
            return Dialog(
                head,
                stored or [DialogRow(_("There is none yet."))],
                [Button("close", _("Close"), self._screen.close)],
                width=620,
            )

        self._screen.open(dialog)

    @property
    def _plan(self) -> str:
        return "".join(f"{order!s}\n" for order in self._session.defence_plan())

    def _is_unfiled(self, shelf: Path) -> bool:
        """Whether the defence has changes that no saved plan holds."""
        with suppress(BadFile):
            return self._plan not in ("", *map(read_text, shelf.glob("*.orders")))
        return True

    def _open_plan(self, path: Path) -> None:
        """On a fresh table. What no longer fits, such as a trap more than this game's die gives, is left out and named."""
        game, left_out = self._session.fresh_game(), []
        try:
            lines = list(order_lines(read_text(path)))
        except BadFile as bad:
            self._screen.notify(str(bad))
            return
        for number, line in lines:
            try:
                if isinstance(order := game.read(line), SetUpOrder) and not isinstance(order, Ready):
                    game.apply(order)
            except Refusal as why:
                left_out.append(f"{path.name}:{number}: {why}")
        self._session.restart(game)
        self._screen.close()
        self._screen.notify("\n".join(left_out[:4]))
