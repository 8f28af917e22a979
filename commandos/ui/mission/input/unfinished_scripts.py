"""What has been typed in each group's script field, and is not yet a script that the group can follow."""

from attrs import frozen

from commandos.engine.i18n import _
from commandos.games.mission.sentries.script import Script
from commandos.games.mission.text.scripts import ScriptWords
from commandos.games.mission.view import View
from commandos.session.session import Session


@frozen
class _Typed:
    text: str
    fault: str
    over: Script  # the group's, at the time


class UnfinishedScripts:
    """A text gives way if its group's script is changed by other means, and comes back if that is undone."""

    def __init__(self, session: Session[View]) -> None:
        self._session = session
        self._typed: dict[str, _Typed] = {}

    def keep(self, group: str, text: str, fault: str) -> None:
        self._typed[group] = _Typed(text, fault, self._session.view.groups[group].script)

    def drop(self, group: str) -> None:
        self._typed.pop(group, None)

    def _of(self, group: str) -> _Typed | None:
        typed = self._typed.get(group)
        return typed if typed and typed.over == self._session.view.groups[group].script else None

    def text(self, group: str) -> str:
        """For its field."""
        if typed := self._of(group):
            return typed.text
        view = self._session.view
        return ScriptWords(view.scenario, view.group_names).shown(view.groups[group].script)

    def fault(self, group: str) -> str:
        return typed.fault if (typed := self._of(group)) else ""

    def warnings(self) -> list[str]:
        return [
            _("{group}: the typed script has a fault, so the route on the table will be played.", group=group)
            for group in self._session.view.groups.values()
            if self._of(group.id)
        ]
