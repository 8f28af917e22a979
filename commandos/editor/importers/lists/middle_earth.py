"""A Lord of the Rings list becomes an army for the tournament."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve

from commandos.editor.importers.lists.battlescribe import POINTS, Selection, StatLine, bearing_the_name
from commandos.editor.importers.lists.values import amount, within_limits
from commandos.editor.importers.outcome import ImportReport
from commandos.engine.i18n import Text, _
from commandos.games.match.armies import Gear, Model, Spell, gear_named
from commandos.storage.aliases import aliases, is_among, key_of, kind_of, mentions

_CM_TO_THE_INCH = 14 / 6  # as the French edition has it
_TERROR = ("terror", "terreur")
_SPELLS = {Spell.TRANSFIX: ("transfix", "immobilise", "immobilisation"), Spell.BLAST: ("sorcerous blast",)}
_FIGHT, _COURAGE = ("fight", "combat"), ("courage", "c", "bravoure")
_HEROIC = {"might": ("might", "puissance"), "will": ("will", "volonte"), "fate": ("fate", "destin")}
_MODEL = {
    "strength": ("strength", "s", "force"),
    "defence": ("defense", "defence", "d"),
    "attacks": ("attack", "attacks", "a", "attaques"),
    "wounds": ("wounds", "w", "points_de_vie", "pv"),
    "courage": _COURAGE,
    **_HEROIC,
}


def _is_a_mount(line: StatLine, entry: Selection) -> bool:
    """A warg in a warband is a warrior; under a rider, it is listed as a mount or as wargear."""
    is_listed_so = line.sort in ("mount", "wargear") or mentions(line.value("keywords") or "", ["mount"])
    return is_listed_so or entry.sort == "mount" or bool(kind_of(line.name, aliases()["mounts"]))


def _whole_lines(entry: Selection) -> list[StatLine]:
    return [line for line in entry.lines if line.value(*_FIGHT) and line.value(*_COURAGE)]


def model_lines(entry: Selection) -> list[StatLine]:
    return [line for line in _whole_lines(entry) if not _is_a_mount(line, entry)]


def _is_heroic(line: StatLine) -> bool:
    return any(amount(line.value(*names) or "") for names in _HEROIC.values())


def _line_of(fighter: Selection) -> StatLine:
    """A warrior who could become a hero has both lines."""
    lines = sorted(model_lines(fighter), key=lambda line: (not _is_heroic(line), line.sort == "hero"))
    return bearing_the_name(lines, fighter.name)


def _without_riders_wargs(entry: Selection, is_held: bool = False) -> Selection:
    """One that a fighter holds directly, and that is no model of its own, is his mount."""
    is_ridden = is_held and entry.sort != "model" and kind_of(entry.name, aliases()["ridden"])
    entry = evolve(entry, sort="mount") if is_ridden and not mentions(entry.name, ["wild"]) else entry
    return evolve(
        entry, children=tuple(_without_riders_wargs(each, bool(model_lines(entry))) for each in entry.children)
    )


def models(selections: Sequence[Selection], report: ImportReport) -> Iterator[Model]:
    entries = [each for top in selections for each in _without_riders_wargs(top).and_children()]
    fighters = [each for each in entries if model_lines(each)]
    held = {each for fighter in fighters for each in fighter.belongings(model_lines)}
    for each in (each for each in entries if each not in held and (each.lines or not each.children)):
        report.leave_out(_("Entries with no stat line"), each.name)
    read = [(key_of(_line_of(each).name), _model(each, report)) for each in fighters]
    for name, model in read:
        report.found.append(f"{model.count} × {model.name}")
        unshielded = [other.defence for like, other in read if like == name and Gear.SHIELD not in other.gear]
        yield _without_its_shield(model, unshielded, report) if Gear.SHIELD in model.gear else model


def _without_its_shield(model: Model, unshielded: Sequence[int], report: ImportReport) -> Model:
    """A match adds the shield to Defence. So do most lists, unless the same profile with none shows otherwise."""
    if model.defence in unshielded or model.defence == 1:
        report.guess(_("Defence is taken to be without the shield, which adds 1"), str(model.name))
        return model
    report.guess(_("Defence is taken to count the shield already"), str(model.name))
    return evolve(model, defence=model.defence - 1)


def _wargear(held: Sequence[Selection], count: int, report: ImportReport) -> Iterator[str]:
    for each in held:
        if _whole_lines(each) and gear_named(each.name) is not Gear.MOUNT:
            yield f"{each.name} - {Gear.MOUNT}"
        elif gear_named(each.name) or not each.children:
            yield each.name
            if not gear_named(each.name):
                report.guess(_("Wargear that has no effect in a match"), each.name)
            elif 1 < each.number < count:
                report.guess(_("Kit that only some models have, given to all"), each.name)


def _model(fighter: Selection, report: ImportReport) -> Model:
    def read(key: str, value: float | str | None) -> int:
        return within_limits(Model, key, value, fighter.name, report)

    line, held = _line_of(fighter), list(fighter.belongings(model_lines))
    counted = [each for each in held[1:] if each.sort == "model" and not _whole_lines(each)]
    count = sum(each.number for each in counted) or fighter.number
    figures: dict[str, Any] = {key: read(key, line.value(*names) or "") for key, names in _MODEL.items()}
    rules = [rule for each in held for rule in each.rules]
    rules += [e.name for each in held for e in each.lines if not (e.value(*_FIGHT) or gear_named(e.name))]
    spells = {
        spell: names for spell, names in _SPELLS.items() if figures["will"] and any(mentions(r, names) for r in rules)
    }
    for rule in rules:
        if not (is_among(rule, _TERROR) or any(mentions(rule, names) for names in spells.values())):
            report.leave_out(_("Special rules"), rule)
    for other in (other for other in model_lines(fighter) if key_of(other.name) != key_of(line.name)):
        report.leave_out(_("Second stat lines"), other.name)
    fight, _slash, shoot = (line.value(*_FIGHT) or "").partition("/")
    move = line.value("movement", "move", "mv", "mouvement") or ""
    metric, inches = re.search(r"(\d+) ?cm", move), amount(move)
    if not metric:
        report.guess(_("Moves in inches become centimetres, at 14 for 6"))
    return Model(
        name=Text(name := fighter.own_name or fighter.name, name),
        count=read("count", count),
        points=read("points", sum((each.costs or {}).get(POINTS, 0.0) for each in held) / count),
        hero=line.sort == "hero" or _is_heroic(line),
        move=read("move", metric[1] if metric else move if inches is None else inches * _CM_TO_THE_INCH),
        fight=read("fight", fight.strip()),
        shoot=read("shoot", shoot.strip()),
        wargear=tuple(_wargear([each for each in held[1:] if each not in counted], count, report)),
        spells=tuple(spells),
        terror=any(is_among(name, _TERROR) for name in (*rules, *(each.name for each in held[1:]))),
        **figures,
    )
