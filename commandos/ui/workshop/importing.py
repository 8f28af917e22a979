"""The sheet that says what an import found, guessed and left out, and lets the player choose otherwise."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from attrs import evolve

from commandos.core.errors import BadFile, Fault
from commandos.core.language import _, language, number, set_language
from commandos.mission.scenario import Scenario
from commandos.mission.wording.terrain import KINDS
from commandos.ui import palette
from commandos.ui.panels.sheet import Passage, Sheet, heading, title
from commandos.ui.screens.screen import Screen
from commandos.ui.widgets import Button
from commandos.ui.workshop import shelves
from commandos.workshop.draft import Draft
from commandos.workshop.imports.importer import import_file, save_import
from commandos.workshop.imports.outcome import LIGHT, SKIP, Choices, Imported

_SCALES = (0.25, 0.5, 1.0, 1.5, 2.0, 3.0)
_WORDS_IN_A_PASSAGE = 120  # a longer one would be cut


def show_faults(screen: Screen, bad: BadFile) -> None:
    body = [Passage(str(fault), 14, space_before=6) for fault in bad.faults]
    screen.open(
        lambda: Sheet(
            [title(_("This file cannot be used"), palette.AMBER)], body, [screen.closer()], palette.AMBER, 820
        )
    )


def _attempt(path: Path, choices: Choices, code: str) -> Imported | list[Fault]:
    set_language(code)
    try:
        return import_file(path, choices)
    except BadFile as bad:
        return bad.faults


class Importing:
    def __init__(self, screen: Screen, path: Path, then: Callable[[], object] | None = None) -> None:
        """`then` follows once a list has been kept."""
        self._screen, self._path, self._then = screen, path, then or screen.close
        self._choices, self._has_come = Choices(), False
        self._choose(self._choices)

    def _choose(self, choices: Choices) -> None:
        self._screen.send_for(
            _("Importing…"), partial(self._arrive, choices), _attempt, self._path, choices, language()
        )

    def _arrive(self, choices: Choices, answer: Imported | list[Fault]) -> None:
        if isinstance(answer, Imported):
            self._choices, self._has_come = choices, True
            self._screen.open(partial(self._sheet, answer))
        elif self._has_come:
            self._screen.tell(answer[0].message)
        else:
            show_faults(self._screen, BadFile(answer))

    def _keep(self, imported: Imported) -> None:
        is_a_map = isinstance(imported.made, Scenario)
        path = shelves.free_path(shelves.MISSIONS if is_a_map else shelves.LISTS, imported.made.name)
        try:
            save_import(imported, path)
            if is_a_map:
                self._screen.app.edit(Draft.open(path))
                return
        except BadFile as bad:
            show_faults(self._screen, bad)
        else:
            self._then()
            self._screen.tell(_("Saved as {file}", file=path))

    def _layer_sheet(self, imported: Imported, layer: str) -> Sheet:
        others = {name: kind for name, kind in self._choices.layers.items() if name != layer}
        buttons = [
            Button(
                f"choose_{kind}",
                label,
                partial(self._choose, evolve(self._choices, layers=others | ({layer: kind} if kind else {}))),
            )
            for kind, label in _meanings().items()
        ]
        back = Button("close", _("Cancel"), partial(self._screen.open, partial(self._sheet, imported)))
        return Sheet([title(layer)], [Passage(controls=buttons, space_before=8)], [back])

    def _options(self, imported: Imported) -> list[Passage]:
        choices = self._choices

        def option(name: str, label: str, changed: Choices) -> Button:
            return Button(name, label, partial(self._choose, changed), lit=changed == choices)

        scales = [option(f"scale_{scale:g}", f"{number(scale, 2)}″", evolve(choices, scale=scale)) for scale in _SCALES]
        rows = [Passage(_("One square is"), 14, controls=scales, space_before=8)]
        if imported.has_portals:
            kinds = [
                option("windows", _("Windows"), evolve(choices, open_doors=False)),
                option("open_doors", _("Open doors"), evolve(choices, open_doors=True)),
            ]
            rows.append(Passage(_("Portals that are not closed are"), 14, controls=kinds))
        for n, layer in enumerate(imported.layers):
            button = Button(
                f"layer_{n}",
                _meanings()[choices.layers.get(layer, "")],
                partial(self._screen.open, partial(self._layer_sheet, imported, layer)),
            )
            rows.append(Passage(_("The layer {layer}", layer=layer), 14, controls=[button]))
        return rows

    def _sheet(self, imported: Imported) -> Sheet:
        is_a_map = isinstance(imported.made, Scenario)
        body = self._options(imported) if is_a_map else []
        for label, lines in imported.account.sections:
            body.append(heading(label))
            for words in (
                line.split(" ") for line in ([" · ".join(lines)] if lines is imported.account.found else lines)
            ):
                body += [
                    Passage(" ".join(words[n : n + _WORDS_IN_A_PASSAGE]), 13)
                    for n in range(0, len(words), _WORDS_IN_A_PASSAGE)
                ]
        keep = Button(
            "keep",
            _("Open it in the editor") if is_a_map else _("Keep this list"),
            partial(self._keep, imported),
            key="return",
            main=True,
        )
        return Sheet(
            [title(str(imported.made.name))], body, [keep, Button("close", _("Cancel"), self._screen.close)], width=860
        )


def _meanings() -> dict[str, str]:
    return {
        "": _("Guess"),
        **{kind.value: _(label) for kind, label in KINDS.items()},
        LIGHT: _("Light"),
        SKIP: _("Leave it out"),
    }
