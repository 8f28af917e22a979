"""An army list becomes whichever of ours its stat lines call for."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from commandos.core.errors import BadFile, Refusal, quote
from commandos.core.language import Text, _
from commandos.core.tables import Row, read_table
from commandos.core.words import fold
from commandos.tournament.armies import Gear, Model, gear_named
from commandos.workshop.imports import fantasy
from commandos.workshop.imports.nodes import Node
from commandos.workshop.imports.outcome import Account, Imported
from commandos.workshop.imports.selections import POINTS, POWER, Selection, StatLine, costs_of, read_selections
from commandos.workshop.imports.values import amount, within_limits
from commandos.workshop.rosters import MOST_ENTRIES, Roster, Unit

_CM_TO_THE_INCH = 14 / 6  # as the French edition has it
_TERROR = ("terror", "terreur")
_MODEL = {
    "strength": ("strength", "s"),
    "defence": ("defense", "defence", "d"),
    "attacks": ("attack", "attacks", "a"),
    "wounds": ("wounds", "w"),
    "courage": ("courage", "c"),
    "might": ("might",),
    "will": ("will",),
    "fate": ("fate",),
}
_COLUMNS = {
    "name": ("name", "nom", "fighter", "guerrier", "figurine"),
    **fantasy.STATS,
    "count": ("count", "number", "nombre", "effectif", "qty", "nb"),
    "points": ("points", "pts", "cost", "cout", "prix"),
    "kit": ("kit", "equipment", "equipement", "weapons", "armes"),
    "armour": ("armour", "armor", "armure"),
}


def read_army(root: Node) -> Imported:
    account, selections = Account(), read_selections(root)
    name, whole = root.name("name") or "?", Selection("", children=tuple(selections))
    if (
        len(selections) > MOST_ENTRIES
        or sum(bool(fantasy.stat_lines(each) or _model_line(each)) for each in whole.and_children()) > MOST_ENTRIES
    ):
        raise Refusal(_("A list has {limit} units at most.", limit=MOST_ENTRIES))
    stated = costs_of(root)
    account.found += filter(None, [root.name("gameSystemName")])
    for cost in dict.fromkeys((*stated, *(cost for each in whole.and_children() for cost in each.costs or {}))):
        label = {POINTS: _("Points"), POWER: _("Power level")}.get(cost, cost.upper())
        if total := whole.cost(cost):
            account.found.append(_("{label}: {value}", label=label, value=f"{total:g}"))
        if total and cost not in (POINTS, POWER):
            account.leave_out(_("Other costs"), label)
        if abs(stated.get(cost, total) - total) > 0.01:
            account.guess(
                _(
                    "{label}: the file says {stated}, but its entries add up to {total}",
                    label=label,
                    stated=f"{stated[cost]:g}",
                    total=f"{total:g}",
                )
            )
    if any(map(fantasy.stat_lines, whole.and_children())):
        return Imported(fantasy.warband(Text(name, name), selections, account), account)
    if any(map(_model_line, whole.and_children())):
        return Imported(Roster(Text(name, name), models=tuple(_models(selections, account))), account)
    if whole.cost(POWER):
        return Imported(Roster(Text(name, name), units=tuple(_units(selections, account))), account)
    raise Refusal(
        _(
            "This list has no power level, and no stat line of Mordheim, Warhammer Fantasy or The Lord of the Rings. Export one that has."
        )
    )


def _units(selections: Sequence[Selection], account: Account) -> Iterator[Unit]:
    account.leave_out(_("Stat lines, weapons and rules: a crusade’s list holds only names, points and power"))
    for each in selections:
        if not (each.cost(POWER) or each.cost(POINTS)):
            account.leave_out(_("Entries that cost nothing"), each.name)
            continue
        points, power = (
            within_limits(Unit, key, each.cost(cost), each.name, account)
            for key, cost in (("points", POINTS), ("power", POWER))
        )
        account.found.append(
            _("{name}: {power} power, {points} points", name=each.own_name or each.name, power=power, points=points)
        )
        yield Unit(each.own_name or each.name, points, power, "lord_of_war" in each.tags, "fortification" in each.tags)


def _model_line(selection: Selection) -> StatLine | None:
    return next((line for line in selection.lines if line.value("fight") and line.value("courage")), None)


def _models(selections: Sequence[Selection], account: Account) -> Iterator[Model]:
    fighters = [each for top in selections for each in top.and_children() if _model_line(each)]
    held = {each for fighter in fighters for each in fighter.belongings(_model_line)}
    for each in (each for top in selections for each in top.and_children() if each not in held and not each.children):
        account.leave_out(_("Entries with no stat line"), each.name)
    for fighter in fighters:
        account.found.append(f"{fighter.number} × {fighter.own_name or fighter.name}")
        yield _model(fighter, account)


def _model(fighter: Selection, account: Account) -> Model:
    line = _model_line(fighter)
    assert line

    def read(key: str, value: float | str | None) -> int:
        return within_limits(Model, key, value, fighter.name, account)

    rules = [rule for each in fighter.belongings(_model_line) for rule in each.rules]
    for rule in (rule for rule in rules if fold(rule) not in _TERROR):
        account.leave_out(_("Special rules"), rule)
    wargear = tuple(each.name for each in fighter.belongings(_model_line) if each is not fighter and not each.children)
    for piece in wargear:
        if not gear_named(piece):
            account.guess(_("Wargear that has no effect in a match"), piece)
        elif gear_named(piece) is Gear.SHIELD:
            account.guess(_("Defence is taken to be without the shield, which adds 1"), fighter.name)
    for other in (other for each in fighter.belongings(_model_line) for other in each.lines if other is not line):
        account.leave_out(_("Second stat lines") if other.value("fight") else _("Special rules"), other.name)
    fight, _slash, shoot = (line.value("fight") or "").partition("/")
    move = line.value("movement", "move", "mv") or ""
    metric, inches = re.search(r"(\d+) ?cm", move), amount(move)
    if not metric:
        account.guess(_("Moves in inches become centimetres, at 14 for 6"))
    figures: dict[str, Any] = {key: read(key, line.value(*names) or "") for key, names in _MODEL.items()}
    return Model(
        name=Text(name := fighter.own_name or fighter.name, name),
        count=read("count", fighter.number),
        points=read(
            "points",
            sum((each.costs or {}).get(POINTS, 0.0) for each in fighter.belongings(_model_line)) / fighter.number,
        ),
        hero=line.value("might") is not None,
        move=read("move", metric[1] if metric else move if inches is None else inches * _CM_TO_THE_INCH),
        fight=read("fight", fight.strip()),
        shoot=read("shoot", shoot.strip()),
        wargear=wargear,
        terror=any(fold(rule) in _TERROR for rule in rules),
        **figures,
    )


def _amount(row: Row, column: str, default: int) -> float:
    found = row.number(column, default)
    if found < 0 or (column == "count" and found % 1):
        raise BadFile([row.fault(_("{word} cannot be a count or a price. Correct it.", word=quote(row.get(column))))])
    return found


def read_csv(text: str, file: str, name: str) -> Imported:
    """A warband typed in a spreadsheet, a fighter to a row."""
    account, selections = Account(), []
    table = read_table(text, file, _COLUMNS, ("name", *fantasy.STATS), MOST_ENTRIES)
    for column in table.other_columns:
        account.leave_out(_("Columns"), column)
    for total in table.totals:
        account.leave_out(_("Totals"), total)
    for row in table.rows:
        if not any(map(row.get, fantasy.STATS)):
            account.leave_out(_("Entries with no stat line"), row.get("name"))
            continue
        if not (count := _amount(row, "count", 1)):
            account.leave_out(_("Entries with no figure"), row.get("name"))
            continue
        kit = filter(None, (each.strip() for each in re.split("[,;+/]", f"{row.get('kit')},{row.get('armour')}")))
        selections.append(
            Selection(
                row.get("name"),
                number=round(count),
                costs={POINTS: _amount(row, "points", 0) * count},
                lines=(StatLine("", "", {key: row.get(key) for key in fantasy.STATS}),),
                children=tuple(Selection(each, number=round(count)) for each in kit),
            )
        )
    if not selections:
        raise BadFile([table.rows[0].fault(_("No row has both a stat line and a figure. Fill one in."))])
    return Imported(fantasy.warband(Text(name, name), selections, account), account)
