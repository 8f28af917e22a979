"""A battle's events as they play out: how long each takes, its sound, and what is drawn meanwhile."""

from commandos.engine.events import Event, narrate
from commandos.engine.i18n import _, ngettext
from commandos.engine.log import Tone
from commandos.games.battle.attacks import Blow, Struck, explain
from commandos.games.battle.events import Did, Moved
from commandos.games.battle.rules.battering import Battered
from commandos.games.battle.rules.combat_round import RoundFought
from commandos.games.battle.rules.command import Ordered
from commandos.games.battle.rules.magic import Cast
from commandos.games.battle.rules.tower import Conjured
from commandos.games.battle.rules.victory import Ended
from commandos.games.battle.table import Table
from commandos.geometry.plane import Point
from commandos.ui.armies.dice_tray import draw_tray
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.pen import Pen

_CM_A_SECOND = 55.0
_SECONDS = {Ordered: 0.9, Cast: 1.0, Conjured: 1.0, Struck: 1.5, Battered: 1.5, RoundFought: 1.2}
_SOUNDS = {"charged": "steps", "zeal": "steps", "destroyed": "fall", "fell": "fall", "woke": "alert"}  # by action
_BLOWS = {Blow.MELEE: "blow", Blow.DOOR: "door", Blow.SHOT: "shot", Blow.CLOSING_SHOT: "shot", Blow.BOUNCE: "pebble"}


def duration(table: Table, event: Event) -> float:
    if isinstance(event, Moved):
        pairs = ((each.piece, a, b) for each in event.strides for a, b in zip(each.start, each.end, strict=True))
        ways = [a.at.distance(b.at) / (2 if name in table.leaders else 1) for name, a, b in pairs]
        return min(0.7, 0.15 + max(ways) / _CM_A_SECOND) if any(ways) else 0.0
    if isinstance(event, Did):
        line = narrate(event, table)
        return 0.9 if event.throws else 0.7 if line and line.tone in (Tone.WARNING, Tone.ALERT) else 0.0
    return _SECONDS.get(type(event), 0.0)


def sound(event: Event) -> str | None:
    match event:
        case Struck(attack):
            return _BLOWS.get(attack.blow, "powder")
        case Battered():
            return "door"
        case Did(deed):
            return _SOUNDS.get(deed.name)
        case Ordered(throws=(*_others, last)):
            return "pebble" if last.passed else "wary"
    return "verdict" if isinstance(event, Ended) else None


def _place(table: Table, name: str) -> Point | None:
    return piece.at if (piece := table.units.get(name) or table.leaders.get(name)) and piece.fielded else None


def focus(table: Table, event: Event) -> Point | None:
    match event:
        case Struck(attack):
            return _place(table, attack.target)
        case Battered():
            return event.target(table).at
        case Ordered(units=units):
            return _place(table, units[0])
        case Cast(target=name) | Conjured(target=name) | Did(who=name):
            return _place(table, name)
    return None


def draw(pen: Pen, table: Table, event: Event, fraction: float) -> None:
    if not (line := narrate(event, table)):
        return
    at, words = focus(table, event), [line.text]
    match event:
        case Struck(attack, hits) if at:
            words += explain(attack)
            if (origin := _place(table, attack.attacker)) and attack.blow is not Blow.MELEE:
                flown = min(1.0, 3 * fraction)
                colour = palette.PAPER if attack.attacker in table.units else palette.AMBER
                pen.line(
                    colour, [origin.towards(at, max(0.0, flown - 0.3)), origin.towards(at, flown)], 2.5, edged=True
                )
            pen.ring(palette.RED if hits else palette.PAPER, at, 2 + 5 * fraction, 3 - 2 * fraction)
            told = ngettext("{count} hit", "{count} hits", hits)
            pen.text(told, at, palette.RED if hits else palette.PAPER, 16, -pen.layout.px(20 + 14 * fraction))
        case Ordered(leader=name) | Cast(wizard=name) if at:
            passed = event.throws[-1].passed
            words += line.dice[-1:]
            pen.dashes(palette.GOOD if passed else palette.RED, [table.leaders[name].at, at], 2.5)
            if not passed:
                pen.text(_("Failed"), at, palette.RED, 16, -pen.layout.px(20 + 14 * fraction))
        case RoundFought():
            words += line.dice
        case _ if at:
            pen.ring(palette.TONES[line.tone], at, 3 + 5 * fraction, 3 - 2 * fraction)
    draw_tray(pen, at or table.scenario.centre, words, event.throws, pooled=isinstance(event, Struck | Battered))
