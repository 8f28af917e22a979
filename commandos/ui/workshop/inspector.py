"""The editor's panel: the keys of whatever is selected, or else of the mission."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from attrs import has

from commandos.core.decoding import fields_of
from commandos.core.document import KeyPath
from commandos.core.language import _
from commandos.core.pictures import Picture
from commandos.geometry.pieces import Piece
from commandos.mission.checks import keys_of
from commandos.mission.deployment import named
from commandos.mission.scenario import Kitted, Lesson, Objective, Scenario, Zone, ZoneKind
from commandos.mission.wording import terms
from commandos.ui import lettering, palette
from commandos.ui.panels.sheet import Passage, Sheet, heading
from commandos.ui.screens.screen import Screen
from commandos.ui.widgets import Button
from commandos.ui.workshop import shelves
from commandos.ui.workshop.bench import MISSION, OBJECTIVES, Bench
from commandos.ui.workshop.fields import Fields
from commandos.ui.workshop.labels import GOALS, KEYS, SORTS, VALUES
from commandos.workshop import edits, paths, things
from commandos.workshop.rosters import Member, Roster
from commandos.workshop.warbands import played_by

_FIRST = ("kind", "name", "profile", "weapons", "armour", "gear", "height")


def called(scenario: Scenario, where: KeyPath) -> str:
    thing = paths.get(scenario, where)
    sort = _(
        VALUES[type(thing.kind)][thing.kind] if isinstance(thing, Piece | Zone) else SORTS.get(str(where[-2]), "?")
    )
    name = str(named(thing.name, thing.id)) if hasattr(thing, "id") else ""
    return f"{sort} · {name}" if name else sort


class Inspector:
    def __init__(self, screen: Screen, bench: Bench, choose_picture: Callable[[], object]) -> None:
        self._screen, self._bench, self._fields = screen, bench, Fields(screen, bench)
        self._choose_picture = choose_picture

    def sheet(self) -> Sheet:
        bench, px = self._bench, self._screen.layout.px
        tabs = [
            Button(name, label, partial(bench.select, where), lit=bench.selected == where)
            for name, label, where in (("mission", _("Mission"), MISSION), ("objectives", _("Objectives"), OBJECTIVES))
        ]
        head = [Passage(controls=tabs, space_before=0)]
        if bench.thing is None:
            return Sheet(head, list(self._objectives() if bench.selected else self._mission()), colour=palette.EDGE)
        name = lettering.shorten(called(bench.scenario, bench.selected), px(16), px(240), bold=True)
        head.append(Passage(name, 16, palette.BRASS, bold=True, space_before=8))
        return Sheet(head, list(self._entry(bench.selected, bench.thing)), colour=palette.EDGE)

    def _rows(self, where: KeyPath, *keys: str) -> Iterator[Passage]:
        for key in keys or (key for key in fields_of(type(paths.get(self._bench.scenario, where))) if key in KEYS):
            yield from self._fields.rows(where, key)

    def _mission(self) -> Iterator[Passage]:
        yield from self._rows(MISSION, "name", "size", "night", "landscape", "rounds")
        bench = self._bench
        picture = Button(
            "picture",
            _("Choose…"),
            self._choose_picture,
            _("It is stretched over the table. You may also drop it on the window."),
        )
        if bench.scenario.picture.data:
            picture = Button("picture", _("Remove"), partial(bench.put, ("picture",), Picture()))
        yield Passage(_("Background"), 13, controls=[picture])
        yield from self._rows(MISSION, "briefing")
        for label, key in ((_("Options"), "rules"), (_("Extra points for gear"), "allowance"), (_("Set-up"), "limits")):
            yield heading(label)
            yield from self._rows((key,))
        yield from self._rows(("defence",))
        yield from self._list(("ally",), _("Bodyguards on offer"))
        yield from self._list(("lesson",), _("Lessons"))

    def _objectives(self) -> Iterator[Passage]:
        yield from self._list(("objective",), _("The commandos must"))
        yield from self._list(("defeat",), _("They lose if"))
        yield Passage(
            _("A sentry, a building, a captive, a thing or a zone can also be made an objective from its own page."),
            12,
            palette.FADED,
            space_before=10,
        )

    def _list(self, where: KeyPath, label: str) -> Iterator[Passage]:
        bench = self._bench
        yield heading(label)
        for n, entry in enumerate(paths.get(bench.scenario, where)):
            yield Passage(
                self._summary(entry)[:80] or "…",
                13,
                controls=[Button(f"{where[-1]}_{n}", _("Edit"), partial(bench.select, (*where, n)))],
            )
        yield Passage(
            controls=[
                Button(
                    f"add_{where[-1]}", _("Add"), partial(bench.apply, partial(edits.with_entry, bench.scenario, where))
                )
            ]
        )

    def _summary(self, entry: Any) -> str:
        if not isinstance(entry, Objective):
            return str(entry.text if isinstance(entry, Lesson) else named(entry.name, entry.id))
        view = self._bench.draft.proof.view
        sound = any(entry in each.and_parts() for each in (*view.scenario.objectives, *view.scenario.defeats))
        return terms.objective(view, entry) if sound else _(GOALS[entry.kind])

    def _entry(self, where: KeyPath, thing: Any) -> Iterator[Passage]:
        bench, scenario = self._bench, self._bench.scenario
        actions = [Button("delete", _("Delete"), bench.remove, key="delete")]
        if things.points_of(thing):
            actions.append(
                Button(
                    "duplicate",
                    _("Duplicate"),
                    partial(bench.apply, partial(edits.duplicated, scenario, where)),
                    key="ctrl+d",
                )
            )
        if goal := edits.goal_for(thing, where):
            label = _("Objective: {goal}", goal=_(GOALS[goal]).lower())
            actions.append(
                Button("as_objective", label, partial(bench.apply, partial(edits.as_objective, scenario, where)))
            )
        if isinstance(thing, Kitted) and shelves.warbands():
            actions.append(Button("from_a_warband", _("From a warband…"), partial(self._screen.open, self._warbands)))
        yield Passage(controls=actions, space_before=4)
        if group := bench.group:
            yield from self._rows(group, "patrol")
        if has(type(thing)):
            keys = [key for key in fields_of(type(thing)) if key in KEYS and _applies(thing, key, where)]
            yield from self._rows(where, *sorted(keys, key=lambda key: (*_FIRST, key).index(key) + 10 * (key == "id")))
        if isinstance(thing, Objective) and _applies(thing, "of", where):
            yield from self._list((*where, "of"), _("Conditions"))
        if group:
            posting = paths.get(scenario, group)
            yield heading(_("His group"))
            yield Passage(
                _("Group"),
                13,
                controls=[self._fields.opener("regroup", str(named(posting.name, posting.id)), self._groups)],
            )
            yield from self._rows(group, "name", "alarm", "id")

    def _then_close(self, edit: Callable[[], edits.Edit | Scenario]) -> None:
        self._screen.close()
        self._bench.apply(edit)

    def _groups(self) -> Sheet:
        bench = self._bench
        groups = {each.id: str(named(each.name, each.id)) for each in bench.scenario.groups} | {
            "": _("A group of his own")
        }
        own = paths.get(bench.scenario, bench.selected[:2]).id
        buttons = [
            Button(
                f"choose_{name}",
                label,
                self._screen.close
                if name == own
                else partial(self._then_close, partial(edits.regrouped, bench.scenario, bench.selected, name)),
                lit=name == own,
            )
            for name, label in groups.items()
        ]
        return self._fields.menu(_("Group"), buttons)

    def _warbands(self) -> Sheet:
        bench = self._bench

        def cast(roster: Roster, member: Member) -> Scenario:
            scenario, part = played_by(bench.scenario, roster, member, bench.thing)
            return paths.put(scenario, bench.selected, part)

        buttons = [
            Button(
                f"choose_{n}_{member.id}",
                str(named(member.name, member.id)),
                partial(self._then_close, partial(cast, roster, member)),
                str(roster.name),
            )
            for n, roster in enumerate(shelves.warbands())
            for member in roster.fighters
        ]
        return self._fields.menu(_("From a warband…"), buttons)


def _applies(thing: Any, key: str, where: KeyPath) -> bool:
    keys = keys_of(thing)
    barred = {
        "figures": isinstance(thing, Zone) and thing.kind is not ZoneKind.GARRISON,
        "when": "of" in where,
        "disguised": where[0] != "commando",
    }
    return (keys is None or key in keys) and not barred.get(key)
