"""A mission that is being edited: its past, its faults, and its file."""

from collections.abc import Collection
from functools import cached_property
from pathlib import Path

from attrs import evolve, frozen

from commandos.editor import key_paths
from commandos.engine.errors import BadFile, Refusal
from commandos.engine.i18n import _
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.reader import read_scenario
from commandos.games.mission.scenario.schema import Goal, Objective, Scenario, Side
from commandos.games.mission.scenario.validation import faults, misdrawn
from commandos.games.mission.scenario.warnings import quick_warnings
from commandos.games.mission.scenario.writer import save_scenario
from commandos.games.mission.sentries.script import Script
from commandos.games.mission.view import View, open_view
from commandos.storage.files import read_text
from commandos.storage.toml_lines import KeyPath

_MOST_UNDOS = 200


@frozen
class Remark:
    where: KeyPath
    message: str
    grave: bool  # a fault, which keeps it from being played


@frozen(slots=False, eq=False)
class DraftCheck:
    """One state of a draft, with what is wrong with it."""

    scenario: Scenario

    @cached_property
    def remarks(self) -> list[Remark]:
        """All but the duties and limits that are not met, which take too long to judge after each letter typed."""
        found = [Remark(*each, grave=True) for each in dict.fromkeys(faults(self.scenario))]
        return found or [Remark(*each, grave=False) for each in dict.fromkeys(quick_warnings(self.scenario))]

    @property
    def is_sound(self) -> bool:
        return not any(remark.grave for remark in self.remarks)

    @cached_property
    def view(self) -> View:
        """As it would start, less whatever is at fault."""
        scenario, wrong = self.scenario, [remark.where for remark in self.remarks if remark.grave]
        while wrong:
            scenario = _cleared(scenario, wrong)
            wrong = [where for where, _why in faults(scenario)]
        return open_view(Side.ANTAGONIST, Mission(scenario).table)


def _choiceless(goals: tuple[Objective, ...]) -> tuple[Objective, ...]:
    return tuple(goal for goal in goals if all(part.kind is not Goal.CHOICE for part in goal.and_parts()))


def _cleared(scenario: Scenario, wrong: Collection[KeyPath]) -> Scenario:
    if ("limits", "unwatched") in wrong:
        return key_paths.put(scenario, ("limits", "unwatched"), ())
    if ("objective",) in wrong:  # a choice of target where there can be none
        return evolve(scenario, objectives=_choiceless(scenario.objectives), defeats=_choiceless(scenario.defeats))
    places = {
        where if where[-1] == "patrol" or where[0] == "defence" else where[: 4 if "sentry" in where else 2]
        for where in wrong
    }
    for where in sorted(places, key=lambda where: [(isinstance(step, int), step) for step in where], reverse=True):
        if where[-1] == "patrol" and key_paths.exists(scenario, where):
            scenario = key_paths.put(scenario, where, Script())
        elif key_paths.exists(scenario, where):
            scenario = (
                key_paths.put(scenario, where, ()) if where[0] == "defence" else key_paths.without(scenario, where)
            )
    return scenario


class Draft:
    def __init__(self, scenario: Scenario, path: Path | None = None, text: str = "") -> None:
        """`text` is the file that it comes from, whose comments it keeps."""
        self.proof, self.path, self._text = DraftCheck(scenario), path, text
        self._saved = scenario
        self._past: list[Scenario] = []
        self._future: list[Scenario] = []
        self._last_edit: object = None

    @classmethod
    def open(cls, path: Path) -> "Draft":
        """It may have faults, so long as it can be drawn."""
        return cls(read_scenario(text := read_text(path), str(path), misdrawn), path, text)

    @property
    def scenario(self) -> Scenario:
        return self.proof.scenario

    @property
    def is_changed(self) -> bool:
        return self.scenario != self._saved

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def change(self, scenario: Scenario, edit: object = None) -> None:
        """Changes that follow one another with the same `edit`, such as a name's letters, are undone together."""
        for _where, why in misdrawn(scenario):
            raise Refusal(why)
        if scenario != self.scenario:
            if edit is None or edit != self._last_edit:
                self._past = [*self._past[1 - _MOST_UNDOS :], self.scenario]
            self.proof, self._future, self._last_edit = DraftCheck(scenario), [], edit

    def before(self, edit: object) -> Scenario:
        """As it was when this run of changes began."""
        return self._past[-1] if edit == self._last_edit else self.scenario

    def undo(self) -> None:
        self._future.append(self.scenario)
        self.proof, self._last_edit = DraftCheck(self._past.pop()), None

    def redo(self) -> None:
        self._past.append(self.scenario)
        self.proof, self._last_edit = DraftCheck(self._future.pop()), None

    def revert(self) -> None:
        self.change(self._saved)

    def save(self, path: Path) -> None:
        """Never over a file that it has not read."""
        if path.exists() and (path != self.path or read_text(path) != self._text):
            changed = _("Another program has changed this file. Save the mission under another name.")
            raise BadFile.of(
                path,
                changed if path == self.path else _("This file already exists. Choose another name, or remove it."),
            )
        saved, self._text = save_scenario(self.scenario, path, self._text)
        self.path, self._saved = path, saved
        if saved != self.scenario:
            self.proof = DraftCheck(saved)
