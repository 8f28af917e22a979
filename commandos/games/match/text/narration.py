"""Each event as a line of the log."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from commandos.engine.dice import Roll
from commandos.engine.events import Event
from commandos.engine.i18n import N_, _, ngettext
from commandos.engine.log import Line, Tone, reasons, throw
from commandos.games.match import events, rolls, scoring
from commandos.games.match.armies import Spell
from commandos.games.match.events import ActionKind, Gait
from commandos.games.match.rules import duels
from commandos.games.match.scenario import PLAYERS, Scenario, Side
from commandos.games.match.scoring import POINTS, Grade, Score
from commandos.games.match.state import Phase, Verdict
from commandos.games.match.table import Table
from commandos.games.match.text import terms
from commandos.geometry.plane import length

_DEEDS = {
    Tone.QUIET: {
        ActionKind.HID: N_("{who}: the hobbit is hidden."),
        ActionKind.STOOD: N_("{who} holds on."),
        ActionKind.DARED: N_("{who} dares to charge {whom}."),
        ActionKind.MISSED: N_("{who} misses {whom}."),
        ActionKind.STOPPED: N_("{who}: cover stops the shot at {whom}."),
        ActionKind.HIT: N_("{who} hits {whom}."),
        ActionKind.UNHARMED: N_("{who} does not wound {whom}."),
        ActionKind.ROSE: N_("{who} gets up."),
        ActionKind.MISCAST: N_("{who} fails to cast {spell}."),
        ActionKind.NOT_SAVED: N_("{who}: Fate fails."),
        ActionKind.NOT_RESISTED: N_("{who} fails to resist."),
        ActionKind.CHOSE_PREY: N_("{who} picks {whom}."),
    },
    Tone.PLAIN: {
        ActionKind.PICKS_AN_EDGE: N_("{who} picks an edge, and deploys first."),
        ActionKind.SOUTH: N_("{who} has the south edge."),
        ActionKind.DEPLOYS_FIRST: N_("First to deploy: {who}."),
        ActionKind.GENERAL_PLACED: N_("{who} stands {amount} cm from his edge."),
        ActionKind.PRIORITY: N_("Priority: {who}."),
        ActionKind.HEROICS_FIRST: N_("The first heroic action: {who}."),
        ActionKind.SPENT_MIGHT: N_("{who} spends Might: {amount}."),
        ActionKind.SPENT_WILL: N_("{who} spends Will: {amount}."),
        ActionKind.STOOD_FAST: N_("{who} stands fast, and so do the warriors within 14 cm."),
        ActionKind.BALKED: N_("{who} dares not charge {whom}, and stays put."),
        ActionKind.STRAYED: N_("{who}: the shot hits {whom} instead."),
        ActionKind.SAVED: N_("{who}: Fate cancels the wound."),
        ActionKind.TRAPPED: N_("{who} cannot back off: double blows."),
        ActionKind.KNOCKED_DOWN: N_("{who} is knocked down."),
        ActionKind.CAST: N_("{who} casts {spell} on {whom}."),
        ActionKind.RESISTED: N_("{who} resists the spell."),
        ActionKind.TRANSFIXED: N_("{who} is transfixed."),
        ActionKind.RETURNS_RIGHT: N_("{who} comes back, on the right of the side that killed it ({whom})."),
        ActionKind.RETURNS_LEFT: N_("{who} comes back, on the left of the side that killed it ({whom})."),
        ActionKind.DELAYED: N_("{who} finds no room there, and waits a turn."),
        ActionKind.TURN_ON_EACH_OTHER: N_("{who} is dead, and its hunters turn on each other."),
        ActionKind.DECOY: N_("Token {amount} hides nobody."),
    },
    Tone.WARNING: {
        ActionKind.TIME: N_("Time is up: this turn is the last."),
        ActionKind.HEROIC_MOVE: N_("{who} calls a heroic move."),
        ActionKind.HEROIC_SHOT: N_("{who} calls a heroic shot."),
        ActionKind.HEROIC_COMBAT: N_("{who} calls a heroic combat."),
        ActionKind.ONWARD: N_("{who} has killed every opponent, and may move and fight again."),
        ActionKind.WOUNDED: N_("{who} wounds {whom}."),
        ActionKind.FLED: N_("{who} flees the table."),
        ActionKind.SCORED: N_("{who}: +{amount} for {whom}."),
        ActionKind.SEIZED: N_("{who} takes hold of {whom}."),
        ActionKind.FREED: N_("{who} is free."),
    },
    Tone.ALERT: {
        ActionKind.SLEW: N_("{who} kills {whom}."),
        ActionKind.BROKEN: N_("{who}: the army is broken. Its figures must test their courage to move."),
        ActionKind.QUARTERED: N_("{who}: the army is quartered."),
        ActionKind.FOUND: N_("{who} was under token {amount}."),
    },
}
_TOLD = {deed: (message, tone) for tone, deeds in _DEEDS.items() for deed, message in deeds.items()}
_ROLL_OFFS = (rolls.EDGE, rolls.DEPLOY, rolls.PRIORITY)


def side_name(side: Side) -> str:
    return _(terms.SIDES[side])


def _name(table: Table, name: str) -> str:
    return str(table.figures[name]) if name in table.figures else name and side_name(Side(name))


def _side(table: Table, name: str) -> str | None:
    return table.figures[name].side if name in table.figures else name or None


def listed(table: Table, names: Sequence[str]) -> str:
    return ", ".join(_name(table, each) for each in names)


def told(roll: Roll) -> str:
    """Only courage adds its dice up."""
    return throw(roll) if roll.die is rolls.COURAGE else throw(roll).replace(" + ", ", ")


def duel_dice(table: Table, rollers: Sequence[str], throws: Sequence[Roll]) -> Iterator[str]:
    for name, roll in zip(rollers, throws, strict=False):
        faces = ", ".join(map(str, sorted(roll.faces, reverse=True))) + reasons(roll.modifiers)
        yield _("{label}: {value}", label=_name(table, name), value=faces)


def duel_reason(event: events.Duelled) -> str:
    high, low = (
        max(duels.best(roll) for name, roll in zip(event.rollers, event.throws, strict=False) if name in names)
        for names in (event.winners, event.losers)
    )
    if high > low:
        return _("{high} beats {low}.", high=high, low=low)
    if len(event.throws) > len(event.rollers):
        return _("All is level, so a die decides: {die}. Evil wins on 1 to 3.", die=event.throws[-1].score)
    return _("Both have {die}, and Fight {high} beats {low}.", die=high, high=event.fights[0], low=event.fights[1])


def marks(scenario: Scenario, verdict: Verdict) -> dict[Side, Score]:
    sides = zip(PLAYERS, (verdict.facts, verdict.facts[::-1]), strict=True)
    return {side: scoring.mark(scenario.aim, *facts, scenario.rules.scenario_4_secondaries) for side, facts in sides}


def sum_up(mark: Score) -> str:
    """Such as "minor win 7, enemy general dead 3"."""
    parts = [
        (terms.GRADES[mark.grade], POINTS[mark.grade]),
        *((terms.BONUSES[each], POINTS[each]) for each in mark.bonuses),
    ]
    return ", ".join(f"{_(words)} {points}" for words, points in parts)


def outcome(scenario: Scenario, verdict: Verdict) -> str:
    grades = {mark.grade: side for side, mark in marks(scenario, verdict).items()}
    if Grade.DRAW in grades:
        return _("The game is a draw")
    if Grade.MAJOR_WIN in grades:
        return _("Major victory: {side}", side=side_name(grades[Grade.MAJOR_WIN]))
    return _("Minor victory: {side}", side=side_name(grades[Grade.MINOR_WIN]))


def _went(table: Table, event: events.Went) -> Line | None:
    first, count = event.strides[0], len(event.strides)
    who, side = _name(table, first.id), _side(table, first.id)
    if event.gait is Gait.BACK_OFF:
        return None
    if event.gait is Gait.MOVE:
        one = _("{who} moves {far} cm.", who=who, far=length(first.path))
        return Line(
            ngettext("{count} figure moves.", "{count} figures move.", count) if count > 1 else one,
            Tone.QUIET,
            routine=count == 1,
            side=side,
        )
    each = tuple(_("{who} charges {whom}.", who=_name(table, s.id), whom=_name(table, s.target)) for s in event.strides)
    tone = Tone.WARNING if event.gait is Gait.POUNCE else Tone.PLAIN
    return (
        Line(each[0], tone, side=side)
        if count == 1
        else Line(ngettext("{count} figure charges.", "{count} figures charge.", count), tone, each, side=side)
    )


def narrate(event: Event, table: Table) -> Line | None:
    """None for an event that is only to be shown."""
    match event:
        case events.PhaseBegan(turn, Phase.PRIORITY):
            return Line(_("Turn {turn}", turn=turn), Tone.HEADING)
        case events.Went():
            return _went(table, event)
        case events.Did(deed, who, whom, amount):
            (message, tone), dice = _TOLD[deed], tuple(map(told, event.throws))
            if event.throws and event.throws[0].die in _ROLL_OFFS:
                dice = tuple(f"{side_name(side)} · {each}" for side, each in zip(cycle(PLAYERS), dice))
            spell = _(terms.SPELLS[list(Spell)[amount]][0]) if deed in (ActionKind.CAST, ActionKind.MISCAST) else ""
            text = _(message, who=_name(table, who), whom=_name(table, whom), amount=amount, spell=spell)
            return Line(text, tone, dice, side=_side(table, who))
        case events.Duelled(winners, losers, rollers):
            text = _("The duel goes to {who}, against {whom}.", who=listed(table, winners), whom=listed(table, losers))
            dice = (*duel_dice(table, rollers, event.throws), duel_reason(event))
            return Line(text, Tone.PLAIN, dice, side=_side(table, winners[0]))
        case events.Ended(verdict):
            scored = marks(table.scenario, verdict)
            points = _(
                "Tournament points: {good} to Good, {evil} to Evil.",
                good=scored[Side.GOOD].points,
                evil=scored[Side.EVIL].points,
            )
            why = tuple(
                _("{label}: {value}", label=side_name(side), value=sum_up(mark)) for side, mark in scored.items()
            )
            return Line(f"{outcome(table.scenario, verdict)}. {points}", Tone.HEADING, why)
    return None
