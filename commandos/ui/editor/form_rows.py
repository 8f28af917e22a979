"""One row of the editor's panel for each key of a mission, chosen by the key's type."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args, get_origin

from attrs import evolve

from commandos.editor import edits, key_paths
from commandos.engine.i18n import Text, _, language, number
from commandos.engine.parsing import Words, read_number
from commandos.games.mission.combat.armoury import Stats
from commandos.games.mission.initial_state import named
from commandos.games.mission.scenario.schema import Equipped, Scenario, StatChanges
from commandos.games.mission.sentries.script import Script
from commandos.games.mission.text import terms
from commandos.games.mission.text.scripts import ScriptWords
from commandos.geometry.compass import Bearing
from commandos.geometry.plane import Point
from commandos.storage.toml_lines import KeyPath
from commandos.storage.toml_read import fields_of
from commandos.ui.editor.choices import choices_for
from commandos.ui.editor.editor_state import EditorState
from commandos.ui.editor.labels import KEYS
from commandos.ui.editor.profile_pictures import profile_rows
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.dialog import Dialog, DialogRow, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button, Control, Entry

_NARROW, _WIDE = 136, 256
_IN_A_ROW = 12
_NEW_LINE = "¶"


class FormRows:
    def __init__(self, screen: Screen, editor_state: EditorState) -> None:
        self._screen, self._editor_state = screen, editor_state

    def _held(self, where: KeyPath, key: str) -> Any:
        return key_paths.get(self._editor_state.scenario, (*where, key))

    def _set(self, where: KeyPath, key: str, written: Callable[[], Any]) -> None:
        editor_state = self._editor_state
        editor_state.apply(lambda: edits.with_value(editor_state.scenario, where, key, written()))

    def _entry(self, name: str, label: str, where: KeyPath, key: str) -> list[DialogRow]:
        editor_state, holder = self._editor_state, key_paths.get(self._editor_state.scenario, where)
        field, wide = fields_of(type(holder))[key], key in ("briefing", "text", "patrol")
        shown, _read = _notation(editor_state.scenario, field.type, self._held(where, key), field.default)

        def change(typed: str) -> None:
            first = key_paths.get(
                editor_state.draft.before((where, key)), (*where, key)
            )  # its translation outlives a blank
            _shown, read = _notation(editor_state.scenario, field.type, first, field.default)
            editor_state.type(
                (where, key), typed, lambda: edits.with_value(editor_state.scenario, where, key, read(typed))
            )

        text = editor_state.refused.get((where, key), shown)
        entry = Entry(name, text, change, _WIDE if wide else _NARROW, 4000 if wide else 80, _prompt(holder, key))
        rows = (
            [DialogRow(label, 13, space_before=6), DialogRow(controls=[entry])]
            if wide
            else [DialogRow(label, 13, controls=[entry])]
        )
        return rows + [DialogRow(editor_state.complaint, 12, palette.AMBER)] * ((where, key) in editor_state.refused)

    def rows(self, where: KeyPath, key: str) -> list[DialogRow]:
        holder, held, label = key_paths.get(self._editor_state.scenario, where), self._held(where, key), _(KEYS[key])
        kind, name = fields_of(type(holder))[key].type, f"key_{key}"
        if where[:1] == ("group",) and len(where) == 2:
            name = f"group_{name}"
        elif (*where, key) == ("defence", "briefing"):
            name, label = f"defence_{name}", _("The sentries’ briefing")
        control: Control
        if kind is bool:
            control = Button(
                name, _("Yes") if held else _("No"), partial(self._set, where, key, lambda: not held), lit=held
            )
        elif kind is StatChanges:
            control = self.opener(name, _("Changed") if held else _("The profile’s"), partial(self._stats, where))
        elif (options := choices_for(self._editor_state.scenario, holder, key)) is not None:
            chosen = held if get_origin(kind) is tuple else [held]
            shown = ", ".join(options.get(each, str(each or "")) for each in chosen) or "—"
            control = self.opener(name, shown, partial(self._chooser, where, key, options))
        else:
            return self._entry(name, label, where, key)
        return [DialogRow(label, 13, controls=[control])]

    def opener(self, name: str, shown: str, dialog: Callable[[], Dialog]) -> Button:
        px = self._screen.layout.px
        label = text_drawing.shorten(shown, px(14), px(_NARROW - 20), bold=True)
        return Button(name, label, partial(self._screen.open, dialog), shown if label != shown else "")

    def menu(self, heading: str, buttons: list[Button], note: str = "") -> Dialog:
        rows = [
            DialogRow(controls=buttons[n : n + _IN_A_ROW], space_before=5) for n in range(0, len(buttons), _IN_A_ROW)
        ]
        head = [title(heading), *[DialogRow(note, 13, palette.FADED)] * bool(note)]
        return Dialog(
            head,
            rows or [DialogRow(_("There is nothing to choose yet: put it on the table first."))],
            [self._screen.closer()],
        )

    def _chooser(self, where: KeyPath, key: str, options: dict[Any, str]) -> Dialog:
        held = self._held(where, key)
        several = isinstance(held, tuple)

        def pick(value: Any) -> None:
            if not several:
                self._screen.close()
                self._set(where, key, lambda: value or None)
                return
            others, times = [each for each in held if each != value], held.count(value) + 1
            self._set(where, key, lambda: [*others, *[value] * (times % (3 if key == "weapons" else 2))])

        buttons = [
            Button(
                f"choose_{value}",
                label + " ×2" * (several and held.count(value) > 1),
                partial(pick, value),
                lit=value in held if several else value == held,
            )
            for value, label in options.items()
        ]
        if key == "profile":
            profiles = [self._editor_state.scenario.armoury.profiles[each] for each in options]
            rows = profile_rows(profiles, buttons, self._screen.layout)
            return evolve(self.menu(_(KEYS[key]), buttons), body=rows, width=760)
        return self.menu(_(KEYS[key]), buttons, _("A second click gives him a pair.") if key == "weapons" else "")

    def _stats(self, where: KeyPath) -> Dialog:
        fighter: Equipped = key_paths.get(self._editor_state.scenario, where)
        profile = self._editor_state.scenario.armoury.profiles.get(fighter.profile)
        usual = {name: getattr(profile.stats, name) if profile else 3 for name in fields_of(Stats)}
        now = usual | dict(fighter.stats)

        def stepper(name: str, step: int) -> Button:
            changes = {each: value for each, value in (now | {name: now[name] + step}).items() if value != usual[each]}
            return Button(
                f"{name}_{'up' if step > 0 else 'down'}",
                "+" if step > 0 else "−",
                partial(self._set, where, "stats", lambda: changes),
            )

        body = [
            DialogRow(
                _(label),
                bold=now[name] != usual[name],
                cells=(str(now[name]),),
                controls=[stepper(name, -1), stepper(name, 1)],
            )
            for name, label in terms.STATS.items()
        ]
        return Dialog([title(_("Characteristics"))], body, [self._screen.closer()], width=340)


def _prompt(holder: Any, key: str) -> str:
    """What an empty field stands for, or an example."""
    if key == "unwatched":
        return "2 5"
    if key == "name":
        return str(named(Text(), getattr(holder, "id", "")))
    return number(holder.top) if key == "height" else _("go 20 4; wait 2; back") if key == "patrol" else ""


def _notation(scenario: Scenario, kind: Any, held: Any, default: Any) -> tuple[str, Callable[[str], Any]]:
    """How a value is shown in a text field, and how what is typed there becomes the file's value."""
    if isinstance(held, Text):
        return str(held).replace("\n", _NEW_LINE), partial(_in_this_language, held)
    if isinstance(held, Script):
        words = ScriptWords(scenario, {group.id: group.name for group in scenario.groups})
        return words.shown(held), words.with_ids
    if isinstance(held, Point):
        return f"{number(held.x, 2)}  {number(held.y, 2)}", _read_pair
    if Bearing in (kind, *get_args(kind)):
        return "" if held is None else number(held), lambda typed: typed.strip() or None
    if isinstance(held, str):
        return held, str
    if isinstance(held, tuple):
        return "  ".join(map(str, held)), lambda typed: [read_number(word) for word in typed.replace(",", " ").split()]
    shown = "" if held is None or held == default == 0 else number(held, 2)
    return shown, lambda typed: read_number(typed.strip()) if typed.strip() else None


def _read_pair(typed: str) -> list[float]:
    words = Words(typed.replace("×", " ").replace("x", " "), "36 24")
    pair = list(words.pair())
    words.finish()
    return pair


def _in_this_language(held: Text, typed: str) -> dict[str, str]:
    """A translation is kept. A text that had none is the same in both languages."""
    typed = typed.replace(_NEW_LINE, "\n")
    translated = held.fr and held.en and held.fr != held.en and typed.strip()
    text = evolve(held, **{language(): typed}) if translated else Text(typed, typed)
    return {"fr": text.fr, "en": text.en}
