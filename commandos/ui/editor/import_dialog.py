"""The sheet that says what an import found, guessed and left out, and lets the player choose otherwise."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from attrs import evolve

from commandos.editor.draft import Draft
from commandos.editor.importers.importer import import_file, save_import
from commandos.editor.importers.outcome import LIGHT, SKIP, Choices, Imported
from commandos.engine.errors import BadFile, Fault
from commandos.engine.i18n import _, language, number, set_language
from commandos.games.mission.scenario.schema import Scenario
from commandos.games.mission.text.terrain import KINDS
from commandos.ui.editor import user_folders
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button

_SCALES = (0.25, 0.5, 1.0, 1.5, 2.0, 3.0)
_WORDS_IN_A_PASSAGE = 120  # a longer one would be cut


def show_faults(screen: Screen, bad: BadFile) -> None:
    body = [DialogRow(str(fault), 14, space_before=6) for fault in bad.faults]
    screen.open(
        lambda: Dialog(
            [title(_("This file cannot be used"), palette.AMBER)], body, [screen.closer()], palette.AMBER, 820
        )
    )


def _attempt(path: Path, choices: Choices, code: str) -> Imported | list[Fault]:
    set_language(code)
    try:
        return import_file(path, choices)
    except BadFile as bad:
        return bad.faults


class ImportDialog:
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
            self._screen.open(partial(self._dialog, answer))
        elif self._has_come:
            self._screen.notify(answer[0].message)
        else:
            show_faults(self._screen, BadFile(answer))

    def _keep(self, imported: Imported) -> None:
        is_a_map = isinstance(imported.made, Scenario)
        path = user_folders.free_path(user_folders.MISSIONS if is_a_map else user_folders.LISTS, imported.made.name)
        try:
            save_import(imported, path)
            if is_a_map:
                self._screen.app.edit(Draft.open(path))
                return
        except BadFile as bad:
            show_faults(self._screen, bad)
        else:
            self._then()
            self._screen.notify(_("Saved as {file}", file=path))

    def _layer_dialog(self, imported: Imported, layer: str) -> Dialog:
        others = {name: kind for name, kind in self._choices.layers.items() if name != layer}
        buttons = [
            Button(
                f"choose_{kind}",
                label,
                partial(self._choose, evolve(self._choices, layers=others | ({layer: kind} if kind else {}))),
            )
            for kind, label in _meanings().items()
        ]
        back = Button("close", _("Cancel"), partial(self._screen.open, partial(self._dialog, imported)))
        return Dialog([title(layer)], [DialogRow(controls=buttons, space_before=8)], [back])

    def _options(self, imported: Imported) -> list[DialogRow]:
        choices = self._choices

        def option(name: str, label: str, changed: Choices) -> Button:
            return Button(name, label, partial(self._choose, changed), lit=changed == choices)

        scales = [option(f"scale_{scale:g}", f"{number(scale, 2)}″", evolve(choices, scale=scale)) for scale in _SCALES]
        rows = [DialogRow(_("One square is"), 14, controls=scales, space_before=8)]
        if imported.has_portals:
            kinds = [
                option("windows", _("Windows"), evolve(choices, open_doors=False)),
                option("open_doors", _("Open doors"), evolve(choices, open_doors=True)),
            ]
            rows.append(DialogRow(_("Portals that are not closed are"), 14, controls=kinds))
        for n, layer in enumerate(imported.layers):
            button = Button(
                f"layer_{n}",
                _meanings()[choices.layers.get(layer, "")],
                partial(self._screen.open, partial(self._layer_dialog, imported, layer)),
            )
            rows.append(DialogRow(_("The layer {layer}", layer=layer), 14, controls=[button]))
        return rows

    def _dialog(self, imported: Imported) -> Dialog:
        is_a_map = isinstance(imported.made, Scenario)
        body = self._options(imported) if is_a_map else []
        for label, lines in imported.report.sections:
            body.append(heading(label))
            for words in (
                line.split(" ") for line in ([" · ".join(lines)] if lines is imported.report.found else lines)
            ):
                body += [
                    DialogRow(" ".join(words[n : n + _WORDS_IN_A_PASSAGE]), 13)
                    for n in range(0, len(words), _WORDS_IN_A_PASSAGE)
                ]
        keep = Button(
            "keep",
            _("Open it in the editor") if is_a_map else _("Keep this list"),
            partial(self._keep, imported),
            key="return",
            main=True,
        )
        return Dialog(
            [title(str(imported.made.name))], body, [keep, Button("close", _("Cancel"), self._screen.close)], width=860
        )


def _meanings() -> dict[str, str]:
    return {
        "": _("Guess"),
        **{kind.value: _(label) for kind, label in KINDS.items()},
        LIGHT: _("Light"),
        SKIP: _("Leave it out"),
    }
