"""A battle's events as they play out: how long each takes, its sound, and what is drawn meanwhile."""

from commandos.engine.events import Event
from commandos.engine.i18n import _, ngettext
from commandos.engine.log import Tone
from commandos.games.battle import events
from commandos.games.battle.events import ActionKind, Blow
from commandos.games.battle.state import Fate
from commandos.games.battle.table import Table
from commandos.games.battle.text.narration import explain, narrate
from commandos.geometry.plane import Point, short_turn
from commandos.geometry.stands import Stand, Stands
from commandos.ui.game.dice_tray import draw_tray
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.pen import Pen

_CM_A_SECOND = 55.0
_SECONDS = {events.Ordered: 0.9, events.Cast: 1.0, events.Conjured: 1.0, events.Struck: 1.5, events.RoundFought: 1.2}
_SOUNDS = {
    ActionKind.CHARGED: "steps",
    ActionKind.ZEAL: "steps",
    ActionKind.DESTROYED: "fall",
    ActionKind.WOKE: "alert",
    ActionKind.FELL: "fall",
}
_BLOWS = {Blow.MELEE: "blow", Blow.DOOR: "door", Blow.SHOT: "shot", Blow.CLOSING_SHOT: "shot", Blow.BOUNCE: "pebble"}


def duration(table: Table, event: Event) -> float:
    if isinstance(event, events.Posed):
        ways = [
            a.at.distance(b.at) for _name, old, new in _marches(table, event) for a, b in zip(old, new, strict=True)
        ]
        ways += [
            table.leaders[each.id].at.distance(each.at) / 2 for each in event.leaders if table.leaders[each.id].fielded
        ]
        return min(0.7, 0.15 + max(ways) / _CM_A_SECOND) if any(ways) else 0.0
    if isinstance(event, events.Did):
        line = narrate(event, table)
        return 0.9 if event.throws else 0.7 if line and line.tone in (Tone.WARNING, Tone.ALERT) else 0.0
    return _SECONDS.get(type(event), 0.0)


def sound(event: Event) -> str | None:
    match event:
        case events.Struck(attack):
            return _BLOWS.get(attack.blow, "powder")
        case events.Did(deed):
            return _SOUNDS.get(deed)
        case events.Ordered(throws=(*_others, last)):
            return "pebble" if last.passed else "wary"
    return "verdict" if isinstance(event, events.Ended) else None


def _marches(table: Table, event: events.Posed) -> list[tuple[str, Stands, Stands]]:
    pairs = ((table.units[each.id], each) for each in event.units)
    return [
        (unit.id, unit.stands, pose.stands)
        for unit, pose in pairs
        if unit.fielded and pose.fate is Fate.FIELDED and len(unit.stands) == len(pose.stands)
    ]


def under_way(table: Table, event: Event | None, fraction: float) -> dict[str, Stands]:
    share = fraction * fraction * (3 - 2 * fraction)
    return {
        name: tuple(
            Stand(*a.at.towards(b.at, share).xy, a.facing + share * short_turn(a.facing, b.facing))
            for a, b in zip(old, new, strict=True)
        )
        for name, old, new in (_marches(table, event) if isinstance(event, events.Posed) else ())
    }


def _place(table: Table, name: str) -> Point | None:
    return piece.at if (piece := table.units.get(name) or table.leaders.get(name)) and piece.fielded else None


def focus(table: Table, event: Event) -> Point | None:
    match event:
        case events.Struck(attack):
            return _place(table, attack.target)
        case events.Ordered(units=units):
            return _place(table, units[0])
        case events.Cast(target=name) | events.Conjured(target=name) | events.Did(who=name):
            return _place(table, name)
    return None


def draw(pen: Pen, table: Table, event: Event, fraction: float) -> None:
    if not (line := narrate(event, table)):
        return
    at, words = focus(table, event), [line.text]
    match event:
        case events.Struck(attack, hits) if at:
            words += explain(attack)
            if (origin := _place(table, attack.attacker)) and attack.blow is not Blow.MELEE:
                flown, colour = (
                    min(1.0, 3 * fraction),
                    palette.PAPER if attack.attacker in table.units else palette.AMBER,
                )
                pen.line(
                    colour, [origin.towards(at, max(0.0, flown - 0.3)), origin.towards(at, flown)], 2.5, edged=True
                )
            pen.ring(palette.RED if hits else palette.PAPER, at, 2 + 5 * fraction, 3 - 2 * fraction)
            told = ngettext("{count} hit", "{count} hits", hits)
            pen.text(told, at, palette.RED if hits else palette.PAPER, 16, -pen.layout.px(20 + 14 * fraction))
        case events.Ordered(leader=name) | events.Cast(wizard=name) if at:
            passed = event.throws[-1].passed
            words += line.dice[-1:]
            pen.dashes(palette.GOOD if passed else palette.RED, [table.leaders[name].at, at], 2.5)
            if not passed:
                pen.text(_("Failed"), at, palette.RED, 16, -pen.layout.px(20 + 14 * fraction))
        case events.RoundFought():
            words += line.dice
        case _ if at:
            pen.ring(palette.TONES[line.tone], at, 3 + 5 * fraction, 3 - 2 * fraction)
    draw_tray(pen, at or table.scenario.centre, words, event.throws, pooled=isinstance(event, events.Struck))
