"""The editor's panel: the keys of whatever is selected, or else of the mission."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from attrs import evolve, has

from commandos.editor import edits, key_paths, selection
from commandos.editor.duties import fitted
from commandos.editor.rosters import Member, Roster
from commandos.editor.warbands import played_by
from commandos.engine.i18n import Text, _
from commandos.games.mission.initial_state import named
from commandos.games.mission.rules.duties import duty_label
from commandos.games.mission.scenario.schema import Duty, Equipped, Lesson, Limits, Objective, Scenario, Zone, ZoneKind
from commandos.games.mission.scenario.validation import keys_of
from commandos.games.mission.text import terms
from commandos.games.mission.view import sandbox
from commandos.geometry.terrain_pieces import Piece
from commandos.storage.pictures import Picture
from commandos.storage.toml_lines import KeyPath
from commandos.storage.toml_read import fields_of
from commandos.ui.editor import user_folders
from commandos.ui.editor.editor_state import DUTIES, MISSION, OBJECTIVES, EditorState
from commandos.ui.editor.form_rows import FormRows
from commandos.ui.editor.labels import GOALS, KEYS, SORTS, VALUES
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button

_FIRST = ("kind", "name", "gender", "profile", "weapons", "armour", "gear", "height")
_WITH_THE_DUTIES = ("near_objective", "walking_groups", "entry_rounds", "unwatched", "keep_off", "banned")


def called(scenario: Scenario, where: KeyPath) -> str:
    thing = key_paths.get(scenario, where)
    sort = _(
        VALUES[type(thing.kind)][thing.kind] if isinstance(thing, Piece | Zone) else SORTS.get(str(where[-2]), "?")
    )
    name = str(named(getattr(thing, "name", Text()), getattr(thing, "id", "")))
    return f"{sort} · {name}" if name else sort


class Inspector:
    def __init__(self, screen: Screen, editor_state: EditorState, choose_picture: Callable[[], object]) -> None:
        self._screen, self._editor_state, self._fields = screen, editor_state, FormRows(screen, editor_state)
        self._choose_picture = choose_picture

    def dialog(self) -> Dialog:
        editor_state, px = self._editor_state, self._screen.layout.px
        pages = {
            MISSION: ("mission", _("Mission"), self._mission),
            OBJECTIVES: ("objectives", _("Objectives"), self._objectives),
            DUTIES: ("duties", _("Duties"), self._duties),
        }
        tabs = [
            Button(name, label, partial(editor_state.select, where), lit=editor_state.selected == where)
            for where, (name, label, _rows) in pages.items()
        ]
        head = [DialogRow(controls=tabs, space_before=0)]
        if editor_state.thing is None:
            return Dialog(head, list(pages[editor_state.selected][2]()), colour=palette.EDGE)
        name = text_drawing.shorten(called(editor_state.scenario, editor_state.selected), px(16), px(240), bold=True)
        head.append(DialogRow(name, 16, palette.BRASS, bold=True, space_before=8))
        return Dialog(head, list(self._entry(editor_state.selected, editor_state.thing)), colour=palette.EDGE)

    def _rows(self, where: KeyPath, *keys: str) -> Iterator[DialogRow]:
        for key in keys or (
            key for key in fields_of(type(key_paths.get(self._editor_state.scenario, where))) if key in KEYS
        ):
            yield from self._fields.rows(where, key)

    def _picture(self, where: KeyPath, label: str, hint: str) -> DialogRow:
        button, key = Button("picture", _("Choose…"), self._choose_picture, hint), (*where, "picture")
        if (picture := key_paths.get(self._editor_state.scenario, key)).data:
            button = Button("picture", _("Remove"), partial(self._editor_state.put, key, Picture()), picture.name)
        return DialogRow(label, 13, controls=[button])

    def _mission(self) -> Iterator[DialogRow]:
        yield from self._rows(MISSION, "name", "size", "night", "landscape", "rounds")
        yield self._picture(
            MISSION, _("Background"), _("It is stretched over the table. You may also drop it on the window.")
        )
        yield from self._rows(MISSION, "briefing")
        yield from self._rows(("defence",), "briefing")
        for label, key in ((_("Options"), "rules"), (_("Extra points for gear"), "allowance")):
            yield heading(label)
            yield from self._rows((key,))
        yield heading(_("Set-up"))
        yield from self._rows(("limits",), *(key for key in fields_of(Limits) if key not in _WITH_THE_DUTIES))
        yield from self._rows(("defence",), "password")
        yield from self._list(("ally",), _("Bodyguards on offer"))
        yield from self._list(("lesson",), _("Lessons"))

    def _objectives(self) -> Iterator[DialogRow]:
        yield from self._list(("objective",), _("The commandos must"))
        yield from self._list(("defeat",), _("They lose if"))
        yield DialogRow(
            _("A sentry, a building, a captive, a thing or a zone can also be made an objective from its own page."),
            12,
            palette.FADED,
            space_before=10,
        )

    def _duties(self) -> Iterator[DialogRow]:
        editor_state = self._editor_state
        cannot = None if editor_state.scenario.groups else _("Place a sentry first, from Forces.")
        if not editor_state.draft.proof.is_sound:
            cannot = _("Mend the faults first. They are listed at the bottom right.")
        hint = _("Replace the duties and the limits with ones that the patrols, as you have drawn them, do meet.")
        yield DialogRow(controls=[Button("fit", _("Fit them to the defence"), self._fit, hint, cannot)], space_before=8)
        yield from self._list(("duty",), _("Duties"))
        yield DialogRow(
            _("Add is for a man’s habit. A place to watch is put on the table, from Tokens."), 12, palette.FADED
        )
        yield heading(_("Limits"))
        yield from self._rows(("limits",), *_WITH_THE_DUTIES)

    def _fit(self) -> None:
        editor_state = self._editor_state

        def take(fit: Scenario) -> None:
            """The rest of the mission may have been changed meanwhile."""
            editor_state.apply(lambda: evolve(editor_state.scenario, duties=fit.duties, limits=fit.limits))

        self._screen.send_for(_("Playing out the patrols…"), take, fitted, editor_state.scenario)

    def _list(self, where: KeyPath, label: str) -> Iterator[DialogRow]:
        editor_state = self._editor_state
        yield heading(label)
        for n, entry in enumerate(key_paths.get(editor_state.scenario, where)):
            yield DialogRow(
                self._summary(entry)[:80] or "…",
                13,
                controls=[Button(f"{where[-1]}_{n}", _("Edit"), partial(editor_state.select, (*where, n)))],
            )
        yield DialogRow(
            controls=[
                Button(
                    f"add_{where[-1]}",
                    _("Add"),
                    partial(editor_state.apply, partial(edits.with_entry, editor_state.scenario, where)),
                )
            ]
        )

    def _summary(self, entry: Any) -> str:
        view = self._editor_state.draft.proof.view
        if isinstance(entry, Duty):
            return duty_label(sandbox(view), entry) if entry in view.scenario.duties else _(SORTS["duty"])
        if not isinstance(entry, Objective):
            return str(entry.text if isinstance(entry, Lesson) else named(entry.name, entry.id))
        sound = any(entry in each.and_parts() for each in (*view.scenario.objectives, *view.scenario.defeats))
        return terms.objective(view, entry) if sound else _(GOALS[entry.kind])

    def _entry(self, where: KeyPath, thing: Any) -> Iterator[DialogRow]:
        editor_state, scenario = self._editor_state, self._editor_state.scenario
        actions = [Button("delete", _("Delete"), editor_state.remove, key="delete")]
        if selection.points_of(thing):
            actions.append(
                Button(
                    "duplicate",
                    _("Duplicate"),
                    partial(editor_state.apply, partial(edits.duplicated, scenario, where)),
                    key="ctrl+d",
                )
            )
        if goal := edits.goal_for(thing, where):
            label = _("Objective: {goal}", goal=_(GOALS[goal]).lower())
            actions.append(
                Button("as_objective", label, partial(editor_state.apply, partial(edits.as_objective, scenario, where)))
            )
        if isinstance(thing, Equipped) and user_folders.warbands():
            actions.append(Button("from_a_warband", _("From a warband…"), partial(self._screen.open, self._warbands)))
        yield DialogRow(controls=actions, space_before=4)
        if isinstance(thing, Equipped):
            hint = _("It takes the place of his body. You may also drop it on the window while he is selected.")
            yield self._picture(where, _("Own picture"), hint)
        if group := editor_state.group:
            yield from self._rows(group, "patrol")
        if has(type(thing)):
            keys = [key for key in fields_of(type(thing)) if key in KEYS and _applies(thing, key, where)]
            yield from self._rows(where, *sorted(keys, key=lambda key: (*_FIRST, key).index(key) + 10 * (key == "id")))
        if isinstance(thing, Objective) and _applies(thing, "of", where):
            yield from self._list((*where, "of"), _("Conditions"))
        if group:
            posting = key_paths.get(scenario, group)
            yield heading(_("His group"))
            yield DialogRow(
                _("Group"),
                13,
                controls=[self._fields.opener("regroup", str(named(posting.name, posting.id)), self._groups)],
            )
            yield from self._rows(group, "name", "alarm", "id")

    def _then_close(self, edit: Callable[[], edits.Edit | Scenario]) -> None:
        self._screen.close()
        self._editor_state.apply(edit)

    def _groups(self) -> Dialog:
        editor_state = self._editor_state
        groups = {each.id: str(named(each.name, each.id)) for each in editor_state.scenario.groups} | {
            "": _("A group of his own")
        }
        own = key_paths.get(editor_state.scenario, editor_state.selected[:2]).id
        buttons = [
            Button(
                f"choose_{name}",
                label,
                self._screen.close
                if name == own
                else partial(
                    self._then_close, partial(edits.regrouped, editor_state.scenario, editor_state.selected, name)
                ),
                lit=name == own,
            )
            for name, label in groups.items()
        ]
        return self._fields.menu(_("Group"), buttons)

    def _warbands(self) -> Dialog:
        editor_state = self._editor_state

        def cast(roster: Roster, member: Member) -> Scenario:
            scenario, part = played_by(editor_state.scenario, roster, member, editor_state.thing)
            return key_paths.put(scenario, editor_state.selected, part)

        buttons = [
            Button(
                f"choose_{n}_{member.id}",
                str(named(member.name, member.id)),
                partial(self._then_close, partial(cast, roster, member)),
                str(roster.name),
            )
            for n, roster in enumerate(user_folders.warbands())
            for member in roster.fighters
        ]
        return self._fields.menu(_("From a warband…"), buttons)


def _applies(thing: Any, key: str, where: KeyPath) -> bool:
    keys = keys_of(thing)
    if isinstance(thing, Duty):
        keys = {"name", "every", *(("at", "on") if thing.at else ("figure", "zone"))}
    barred = {
        "figures": isinstance(thing, Zone) and thing.kind is not ZoneKind.GARRISON,
        "when": "of" in where,
        "disguised": where[0] != "commando",
    }
    return (keys is None or key in keys) and not barred.get(key)
