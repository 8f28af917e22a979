"""The form for a group's standing orders."""

from collections.abc import Callable
from functools import partial

from attrs import evolve

from commandos.engine.i18n import _
from commandos.games.mission.sentries.script import MAIN, Guard, Hunt
from commandos.ui.mission.input.script_editor import ScriptEditor
from commandos.ui.mission.render.patrol_routes import route_label
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, title
from commandos.ui.toolkit.widgets import Button


class StandingOrders:
    def __init__(self, editor: ScriptEditor, rounds: int) -> None:
        self._editor, self._script, self._rounds = editor, editor.group.script, rounds
        self._timetable = dict(self._script.on_round)

    def dialog(self, close: Callable[[], object], choose_a_post: Callable[[], object]) -> Dialog:
        routes = (
            [
                heading(_("When it turns Attentif")),
                self._on_attentif(),
                heading(_("From a given round")),
                *self._on_round(),
            ]
            if self._script.routes
            else [
                DialogRow(
                    _(
                        "Give the group another route, with “+ Route”, and it can take it when it turns Attentif, or from a given round."
                    ),
                    14,
                    palette.FADED,
                )
            ]
        )
        return Dialog(
            [title(_("Standing orders")), DialogRow(str(self._editor.group), 17, bold=True)],
            [*routes, heading(_("In Alerte, if the bot leads it")), self._on_alerte(choose_a_post)],
            [Button("close", _("Close"), close, key="escape", main=True)],
            width=720,
            escapable=False,  # by its own button, so that the mode knows
        )

    def _setting(self, **orders: object) -> Callable[[], object]:
        return partial(self._editor.set_script, evolve(self._script, **orders))  # type: ignore[arg-type]

    def _on_attentif(self) -> DialogRow:
        now = self._script.on_attentif
        names = [name for name in self._script.route_names if name != MAIN or self._timetable or now == MAIN]
        return DialogRow(
            controls=[
                Button("attentif", _("Keep to its route"), self._setting(on_attentif=None), lit=now is None),
                *(
                    Button(f"attentif_{name}", route_label(name), self._setting(on_attentif=name), lit=now == name)
                    for name in names
                ),
            ]
        )

    def _retimed(self, without: int | None, added: dict[int, str]) -> Callable[[], object]:
        kept = {number: route for number, route in self._timetable.items() if number != without}
        return self._setting(on_round=tuple(sorted((kept | added).items())))

    def _why_not(self, number: int) -> str | None:
        if number in self._timetable:
            return _("This group already has a standing order for that. Remove one of the two.")
        return None if 1 <= number <= self._rounds else _("The mission has no such round.")

    def _on_round(self) -> list[DialogRow]:
        rows = [self._change_of_route(n, *order) for n, order in enumerate(self._timetable.items(), 1)]
        last, route = max(self._timetable.items(), default=(0, MAIN))
        number = max(last + 1, (last + self._rounds) // 2)
        other = next(name for name in self._script.route_names if name != route)
        add = Button(
            "add_round", _("Add a change of route"), self._retimed(None, {number: other}), why_not=self._why_not(number)
        )
        return [*rows, DialogRow(controls=[add])]

    def _change_of_route(self, n: int, number: int, route: str) -> DialogRow:
        shifts = [
            Button(f"{name}_{n}", label, self._retimed(number, {to: route}), why_not=self._why_not(to))
            for name, label, to in (("sooner", _("−1 turn"), number - 1), ("later", _("+1 turn"), number + 1))
        ]
        routes = [
            Button(f"round_{n}_{name}", route_label(name), self._retimed(number, {number: name}), lit=name == route)
            for name in self._script.route_names
        ]
        remove = Button(f"remove_{n}", _("Remove"), self._retimed(number, {}))
        return DialogRow(_("Round {round}", round=number), controls=[*shifts, *routes, remove])

    def _on_alerte(self, choose_a_post: Callable[[], object]) -> DialogRow:
        now = self._script.on_alerte
        return DialogRow(
            controls=[
                Button("alerte", _("As the bot sees fit"), self._setting(on_alerte=None), lit=now is None),
                Button("hunt", _("Hunt"), self._setting(on_alerte=Hunt()), lit=isinstance(now, Hunt)),
                Button("guard", _("Guard a place…"), choose_a_post, lit=isinstance(now, Guard)),
            ]
        )
