"""A draft on the screen, with what is selected in it."""

from collections.abc import Callable
from typing import Any

from attrs import evolve

from commandos.bots.worker import Job
from commandos.editor import key_paths
from commandos.editor.draft import Draft, DraftCheck, Remark
from commandos.editor.edits import Edit
from commandos.engine.errors import Refusal
from commandos.games.mission.rules.duties import has_any
from commandos.games.mission.scenario.schema import Scenario
from commandos.games.mission.scenario.warnings import unmet_duties
from commandos.storage.pictures import Picture
from commandos.storage.toml_lines import KeyPath

MISSION: KeyPath = ()
OBJECTIVES: KeyPath = ("objective",)
DUTIES: KeyPath = ("duty",)
_PAGES: dict[object, KeyPath] = {"objective": OBJECTIVES, "defeat": OBJECTIVES, "duty": DUTIES}


class EditorState:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._selected = MISSION
        self.complaint = ""  # why the last change was refused
        self.refused: dict[object, str] = {}  # by field, what was typed there, so that it can be mended
        self._judged: DraftCheck | None = None
        self._job: Job[list[tuple[KeyPath, str]]] | None = None
        self._unmet: list[Remark] = []

    @property
    def scenario(self) -> Scenario:
        return self.draft.scenario

    @property
    def is_judging(self) -> bool:
        """Whether the worker is still playing out the patrols, to judge the duties and the limits."""
        if self._judged is not (proof := self.draft.proof):
            if self._job:
                self._job.withdraw()
            applies = proof.is_sound and self.scenario.groups and has_any(self.scenario)
            self._judged, self._unmet = proof, []
            self._job = Job(unmet_duties, evolve(self.scenario, picture=Picture())) if applies else None
        if self._job and self._job.is_answered:
            self._unmet, self._job = [Remark(*each, grave=False) for each in self._job.answer], None
        return self._job is not None

    @property
    def remarks(self) -> list[Remark]:
        return [*self.draft.proof.remarks, *([] if self.is_judging else self._unmet)]

    @property
    def selected(self) -> KeyPath:
        """An undo may have taken it away."""
        return self._selected if key_paths.exists(self.scenario, self._selected) else MISSION

    @property
    def thing(self) -> Any:
        """The selected entry, if it is one."""
        return key_paths.get(self.scenario, self.selected) if len(self.selected) > 1 else None

    @property
    def group(self) -> KeyPath | None:
        return self.selected[:2] if self.selected[:1] == ("group",) else None

    def select(self, where: KeyPath) -> None:
        self._selected, self.complaint, self.refused = where, "", {}

    def apply(self, edit: Callable[[], Edit | Scenario], typing: object = None) -> None:
        try:
            made = edit()
            scenario, where = made if isinstance(made, tuple) else (made, self.selected)
            self.draft.change(scenario, typing)
        except Refusal as why:
            self.complaint, self.refused = str(why), {}
        else:
            self.select(where)

    def type(self, field: object, typed: str, edit: Callable[[], Scenario]) -> None:
        self.apply(edit, field)
        self.refused = {field: typed} if self.complaint else {}

    def put(self, where: KeyPath, value: Any) -> None:
        self.apply(lambda: key_paths.put(self.scenario, where, value))

    def retrace(self, step: Callable[[], None]) -> None:
        """Undo or redo."""
        step()
        self.complaint, self.refused = "", {}

    def remove(self) -> None:
        where = self.selected
        back = where[:-2] if where[-2] == "of" else _PAGES.get(where[0], MISSION)
        self.apply(lambda: (key_paths.without(self.scenario, where), back))
