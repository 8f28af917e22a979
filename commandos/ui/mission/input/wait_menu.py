"""The buttons with which the commandos' player lets rounds pass."""

from collections.abc import Callable
from functools import partial

from commandos.engine.i18n import _, language
from commandos.games.mission.queries.coming_turns import FARTHEST
from commandos.games.mission.view import View
from commandos.ui.mission.input.itinerary import Itinerary
from commandos.ui.toolkit.widgets import Button


class WaitMenu:
    def __init__(self, wait: Callable[[int | None], None]) -> None:
        self._wait, self.is_open = wait, False
        self._judged: tuple[object, str | None] = None, None

    def _toggle(self) -> None:
        self.is_open = not self.is_open

    def openers(self, view: View, itinerary: Itinerary, cannot: str | None) -> list[Button]:
        if self._judged[0] != (key := (view, language())):
            self._judged = key, itinerary.why_not_wait()
        cannot = cannot or self._judged[1]
        hint = _("Rounds pass until a course is finished. One who cannot go on safely waits until he can.")
        go_on = Button("walk_on", _("Go on"), partial(self._wait, None), hint, cannot, "z", main=True)
        first = [go_on] if itinerary.courses and not self.is_open else []
        hint = _("Quiet rounds pass by themselves. The wait stops before danger, or at a click.")
        label, letter = _("Wait…") if first else _("Wait until…"), "" if self.is_open else "y"
        return [*first, Button("wait", label, self._toggle, hint, cannot, letter, lit=self.is_open)]

    def choices(self, view: View) -> list[Button]:
        now = view.clock.round
        rounds = range(now + 1, min(now + FARTHEST, view.scenario.rounds or now + FARTHEST) + 1)
        hint = _("For {count} rounds at most.", count=FARTHEST)
        return [
            Button("wait_danger", _("Danger is near"), partial(self._wait, now + FARTHEST), hint, key="y"),
            *(
                Button(f"wait_{n}", _("Round {round}", round=n), partial(self._wait, n), key=str(n % 10))
                for n in rounds
            ),
            Button("cancel", _("Back"), self._toggle),
        ]
