"""The saved plans of defence, each with whether it meets the mission's duties and limits."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from commandos.engine.errors import BadFile
from commandos.engine.i18n import _, ngettext
from commandos.games.mission.rules.duties import has_any
from commandos.games.mission.view import View
from commandos.session.plans import PlanJudge
from commandos.session.session import Session
from commandos.storage.files import read_text
from commandos.ui.art.emblems import Emblem
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import DialogRow
from commandos.ui.toolkit.palette import Colour
from commandos.ui.toolkit.widgets import Button


def _text(path: Path) -> str | None:
    """Opening it will say what is wrong with a file that cannot be read."""
    try:
        return read_text(path)
    except BadFile:
        return None


def _verdict(unmet: int | None) -> tuple[str, tuple[Emblem, Colour]]:
    if unmet is None:
        return _("Judging…"), (Emblem.RING, palette.FADED)
    if not unmet:
        return _("Meets the checklist"), (Emblem.TICK, palette.GOOD)
    short = ngettext(
        "Falls short on {count} line of the checklist", "Falls short on {count} lines of the checklist", unmet
    )
    return short, (Emblem.CROSS, palette.RED)


class PlanList:
    def __init__(self, session: Session[View]) -> None:
        self._judge, self._has_duties = PlanJudge(session.fresh_game), has_any(session.view.scenario)

    @property
    def is_judging(self) -> bool:
        return self._judge.is_judging

    def rows(self, paths: list[Path], open_plan: Callable[[Path], object]) -> list[DialogRow]:
        plans = {path: text for path in paths if self._has_duties and (text := _text(path)) is not None}
        counts = self._judge.unmet(list(plans.values()))
        verdicts = dict(zip(plans, map(_verdict, counts), strict=True))
        return [
            DialogRow(
                path.stem,
                14,
                bullet=verdicts[path][1] if path in verdicts else None,
                cells=verdicts[path][:1] if path in verdicts else (),
                controls=[Button(f"open_{path.stem}", _("Open"), partial(open_plan, path))],
                first_column=0.42,
            )
            for path in paths
        ]
