"""The briefing, with the choice of armies; conceding; and the final scores."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from commandos.engine.i18n import _, labelled
from commandos.session.session import Session
from commandos.ui.armies.renderer import ArmyRenderer
from commandos.ui.art.emblems import Emblem
from commandos.ui.game.dialogs import GameDialogs
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, query, story, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button

# Given a game before any order, what to do with a changed scenario, and the dialog to come back to.
SetUpButtons = Callable[[Screen, Any, Callable[[Any], object], Callable[[], Dialog] | None], list[Button]]


class ArmyDialogs(GameDialogs):
    _renderer: ArmyRenderer[Any]

    def __init__(
        self, set_up: SetUpButtons, screen: Screen, session: Session[Any], renderer: ArmyRenderer[Any]
    ) -> None:
        super().__init__(screen, session, renderer)
        self._set_up = set_up

    @cached_property
    def _fresh_game(self) -> object:
        return self._session.fresh_game()

    def shortcuts(self) -> list[Button]:
        return [*super().shortcuts(), Button("labels", _("Labels"), self._renderer.labels.toggle, key="n")]

    def briefing(self) -> Dialog:
        session = self._session
        scenario, told = session.view.scenario, self._renderer.briefing(session.view)
        label = _("Back to the game") if session.is_begun else _("Play") if len(session.bots) < 2 else _("Watch")
        head = [title(str(scenario.name))]
        if not session.is_begun:
            armies = self._set_up(self._screen, self._fresh_game, self._field, self.briefing)
            head.append(DialogRow(controls=armies, space_before=8))
        body = [
            *story(scenario.briefing),
            heading(told.heading),
            *(DialogRow(each, 14, bullet=(Emblem.RING, palette.EDGE)) for each in told.rules),
            heading(_("How to play")),
            *(DialogRow(tip, 14) for tip in told.tips),
        ]
        return Dialog(head, body, [self._screen.closer(label)], width=820)

    def _field(self, scenario: object) -> None:
        """An army is work, and so is saved before any order."""
        app = self._screen.app
        if session := app.play(self._session.fresh_game(scenario), owner=app.owner, source=self._session.last_save):
            session.autosave(even_unbegun=True)

    def _concession(self) -> list[Button]:
        return [Button("withdraw", _("Concede…"), partial(self._screen.open, self._withdrawal), _("Give up the game."))]

    def _withdrawal(self) -> Dialog:
        session = self._session
        choices = [
            Button("go_on", _("Concede"), self._then(partial(session.give, session.read("withdraw")))),
            self._screen.closer(_("Back to the game")),
        ]
        loss = _("This ends the game, as a loss for: {side}.", side=session.side_name(session.viewer))
        return query(_("Are you sure?"), [loss], choices)

    def _outcome(self) -> list[DialogRow]:
        renderer, scene = self._renderer, self._session.view
        rows = [*map(DialogRow, renderer.aims(scene)), heading(renderer.score_name(scene))]
        for each in renderer.standings(scene):
            score = labelled(each.name, each.score)
            rows.append(DialogRow(score, 17, bold=True, bullet=(Emblem.FLAG, renderer.colour(scene, each.side))))
            rows.append(DialogRow(each.details, 14, palette.FADED, space_before=0))
        return rows
