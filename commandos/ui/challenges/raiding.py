"""What a challenge adds to the raider's briefing and to his verdict."""

from collections.abc import Callable
from functools import partial
from typing import Any

from commandos.challenges.formats import RESULT_SUFFIX, not_sealed
from commandos.challenges.result import write_result
from commandos.engine.errors import Refusal
from commandos.engine.i18n import _, ngettext
from commandos.games.mission.challenge import Challenge
from commandos.games.mission.rewinds import ALLOWED
from commandos.games.mission.scenario.schema import Level, Scenario, Side
from commandos.games.mission.text import terms
from commandos.session.session import Session
from commandos.ui.challenges import errands
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button, Entry


def origin(challenge: Challenge) -> str:
    if challenge.battle:
        return _("{campaign}, battle {battle}", campaign=challenge.campaign, battle=challenge.battle)
    return _("A challenge from {name}", name=challenge.defender) if challenge.defender else _("A challenge")


def briefing_rows(challenge: Challenge, scenario: Scenario) -> list[DialogRow]:
    how = _("The bot leads this defence, which you cannot change. At the verdict, save your result and send it back.")
    once = _("It settles the battle, so play it once: the dice are the campaign’s.")
    return [
        heading(origin(challenge)),
        DialogRow(f"{how} {once}" if challenge.battle else how, 14),
        *[DialogRow(not_sealed(), 14, palette.AMBER)] * scenario.rules.fog,
        *[heading(_("Briefing"))] * bool(scenario.briefing),
    ]


def level_button(session: Session[Any]) -> Button:
    level, levels = Level(session.bot_options(Side.PROTAGONIST)["level"]), list(Level)
    label = ngettext(
        "{level}: {count} rewind", "{level}: {count} rewinds", ALLOWED[level], level=_(terms.LEVELS[level][0])
    )
    change = partial(session.choose_level, levels[(levels.index(level) + 1) % len(levels)])
    return Button("level", label, change, _("Your result shows your level, and the rewinds that you take."))


class SavingTheResult:
    def __init__(self, screen: Screen, session: Session[Any], verdict: Callable[[], Dialog]) -> None:
        self._screen, self._session, self._verdict = screen, session, verdict
        self._name = session.player(Side.PROTAGONIST)

    def button(self) -> Button:
        """A pack that names its raider needs no question."""
        press = self._save if self._name else partial(self._screen.open, self._dialog)
        return Button("result", _("Save the result"), press, _("A small file, to send back."), key="return", main=True)

    def _dialog(self) -> Dialog:
        name = Entry("name", self._name, partial(setattr, self, "_name"), 260, 30, in_a_form=True)
        choices = [
            Button("store", _("Save the result"), self._save, key="return", main=True),
            Button("close", _("Cancel"), partial(self._screen.open, self._verdict)),
        ]
        return Dialog(
            [title(_("Save the result"))],
            [DialogRow(_("Your name"), controls=[name], space_before=8)],
            choices,
            width=560,
        )

    def _save(self) -> None:
        game, challenge = self._session.finished_game(), self._session.challenge
        assert challenge
        try:
            data = write_result(game, self._name)
        except Refusal as why:
            self._screen.notify(str(why))
            return
        name = " - ".join(filter(None, (challenge.battle, str(game.scenario.name), self._name.strip())))
        then = _(
            "Send it to whoever sent you the pack. His program plays your raid again, and shows it to him with your score."
        )
        errands.to_send(
            self._screen, _("Your result is saved"), errands.store(name, RESULT_SUFFIX, data), [then], self._verdict
        )
