"""An army list becomes whichever of ours its stat lines call for."""

from collections.abc import Iterator, Sequence

from commandos.editor.importers.lists import middle_earth, warband
from commandos.editor.importers.lists.battlescribe import POINTS, POWER, Selection, costs_of, read_selections
from commandos.editor.importers.lists.squads import stat_lines
from commandos.editor.importers.lists.values import within_limits
from commandos.editor.importers.nodes import Node
from commandos.editor.importers.outcome import Imported, ImportReport
from commandos.editor.rosters import MOST_ENTRIES, Roster, Unit
from commandos.engine.errors import Refusal
from commandos.engine.i18n import Text, _, labelled


def read_army(root: Node, file_name: str) -> Imported:
    report, selections = ImportReport(), read_selections(root)
    name, whole = root.name("name") or file_name, Selection("", children=tuple(selections))
    if (
        len(selections) > MOST_ENTRIES
        or sum(bool(stat_lines(each) or middle_earth.model_lines(each)) for each in whole.and_children()) > MOST_ENTRIES
    ):
        raise Refusal(_("A list has {limit} units at most.", limit=MOST_ENTRIES))
    stated = costs_of(root)
    report.found += filter(None, [root.name("gameSystemName")])
    for cost in dict.fromkeys((*stated, *(cost for each in whole.and_children() for cost in each.costs or {}))):
        label = {POINTS: _("Points"), POWER: _("Power level")}.get(cost, cost.upper())
        if total := whole.cost(cost):
            report.found.append(labelled(label, f"{total:g}"))
        if total and cost not in (POINTS, POWER):
            report.leave_out(_("Other costs"), label)
        if abs(stated.get(cost, total) - total) > 0.01:
            report.guess(
                _(
                    "{label}: the file says {stated}, but its entries add up to {total}",
                    label=label,
                    stated=f"{stated[cost]:g}",
                    total=f"{total:g}",
                )
            )
    if any(map(stat_lines, whole.and_children())):
        return Imported(warband.warband(Text(name, name), selections, report), report)
    if any(map(middle_earth.model_lines, whole.and_children())):
        return Imported(Roster(Text(name, name), models=tuple(middle_earth.models(selections, report))), report)
    if whole.cost(POWER):
        return Imported(Roster(Text(name, name), units=tuple(_units(selections, report))), report)
    raise Refusal(
        _(
            "This list has no power level, and no stat line of Mordheim, Warhammer Fantasy or The Lord of the Rings. Export one that has."
        )
    )


def _units(selections: Sequence[Selection], report: ImportReport) -> Iterator[Unit]:
    report.leave_out(_("Stat lines, weapons and rules: a crusade’s list holds only names, points and power"))
    for each in selections:
        if not (each.cost(POWER) or each.cost(POINTS)):
            report.leave_out(_("Entries that cost nothing"), each.name)
            continue
        points, power = (
            within_limits(Unit, key, each.cost(cost), each.name, report)
            for key, cost in (("points", POINTS), ("power", POWER))
        )
        report.found.append(
            _("{name}: {power} power, {points} points", name=each.own_name or each.name, power=power, points=points)
        )
        yield Unit(each.own_name or each.name, points, power, "lord_of_war" in each.tags, "fortification" in each.tags)
