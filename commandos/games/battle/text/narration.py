"""Each event as a line of the log. Names come first and alone, since a unit's may be singular or plural."""

from collections.abc import Iterator
from itertools import cycle

from commandos.engine.dice import Roll, total
from commandos.engine.events import Event
from commandos.engine.i18n import N_, _, ngettext, number
from commandos.engine.log import Line, Tone, reasons, throw
from commandos.games.battle import events
from commandos.games.battle.events import ActionKind, Attack, Blow, Tally
from commandos.games.battle.profiles import NO_ARMOUR
from commandos.games.battle.scenario import PLAYERS, Scenario, Side
from commandos.games.battle.state import Ending, Phase, Verdict
from commandos.games.battle.table import Table
from commandos.games.battle.text import terms

_DEEDS = {
    Tone.QUIET: {
        ActionKind.MOVED: N_("{who}: a move of {amount} cm."),
        ActionKind.JOINED: N_("{who} joins {whom}."),
        ActionKind.RECOVERED: N_("{who}: no longer confused."),
        ActionKind.HELD: N_("{who}: ground held."),
        ActionKind.HEALED: N_("{who}: one hit heals."),
        ActionKind.MAY_FALL_BACK: N_("{who}: up to {amount} cm to fall back."),
        ActionKind.NO_RELIEF: N_("{who}: the reinforcements are not there yet."),
        ActionKind.FIRED_IN_THE_RAIN: N_("{who}: able to shoot in spite of the rain."),
        ActionKind.FOUND: N_("{who}: the tower is found."),
        ActionKind.NOT_DISPELLED: N_("The wizard in the tower fails to dispel it."),
        ActionKind.SLEPT: N_("The dragon sleeps on."),
    },
    Tone.PLAIN: {
        ActionKind.LENGTH: N_("The battle will last {amount} turns."),
        ActionKind.DEPLOYS_FIRST: N_("First to deploy: {who}."),
        ActionKind.MOVES_FIRST: N_("First to move: {who}."),
        ActionKind.OVERTIME: N_("There is light for one more turn."),
        ActionKind.NO_OVERTIME: N_("Night falls."),
        ActionKind.CHARGED: N_("{who}: a charge against {whom}, from {amount} cm."),
        ActionKind.ZEAL: N_("{who}: a compulsory charge against {whom}."),
        ActionKind.EVADED: N_("{who}: an evasion of {amount} cm."),
        ActionKind.HOMED: N_("{who}: up to {amount} cm to home back."),
        ActionKind.DRIVEN_BACK: N_("{who}: a drive-back of {amount} cm."),
        ActionKind.MADE_WAY: N_("{who}: making way for {whom}."),
        ActionKind.BALKED: N_("{who}: stopped by impassable ground."),
        ActionKind.RETREATED: N_("{who}: a retreat of {amount} cm."),
        ActionKind.PURSUED: N_("{who}: a pursuit of {amount} cm after {whom}."),
        ActionKind.ADVANCED: N_("{who}: an advance against {whom}."),
        ActionKind.FELL_BACK: N_("{who}: falling back {amount} cm."),
        ActionKind.SWELTERED: N_("{who}: hits from the heat: {amount}."),
        ActionKind.RAINED_OFF: N_("{who}: no shooting in this rain."),
        ActionKind.NOT_FOUND: N_("{who}: the tower cannot be found."),
        ActionKind.DISPELLED: N_("The wizard in the tower dispels it."),
        ActionKind.RESISTED: N_("{who}: the spell is resisted."),
        ActionKind.DOOR_BROKEN: N_("The tower’s door gives way."),
        ActionKind.STAIRS: N_("{who}: a turn on the stairs."),
        ActionKind.FLEW: N_("The dragon flies up to {amount} cm."),
        ActionKind.HOVERED: N_("The dragon stays, and draws breath."),
    },
    Tone.WARNING: {
        ActionKind.LEFT_OUT: N_("{who}: left out, for want of room."),
        ActionKind.FLANKED: N_("{who}: the flank force arrives."),
        ActionKind.RELIEVED: N_("{who}: the reinforcements arrive."),
        ActionKind.BLUNDER_MISTRUST: N_("Blunder! These troops are ordered at −1 for the rest of the battle."),
        ActionKind.BLUNDER_WITHDRAW: N_(
            "Blunder! These troops draw back to a full move from the enemies that they see."
        ),
        ActionKind.BLUNDER_SLOW: N_("Blunder! These troops may move at half pace, and cannot charge."),
        ActionKind.BLUNDER_RUSH: N_("Blunder! These troops rush at the nearest enemy."),
        ActionKind.OVERRUN: N_("{who} is overrun by {whom}."),
        ActionKind.CONFUSED: N_("{who}: confusion!"),
        ActionKind.LOST_STANDS: N_("{who} loses {amount} of its stands."),
        ActionKind.CUT_OFF: N_("{who}: stands whose retreat is blocked: {amount}."),
        ActionKind.GUNS_LOST: N_("{who}: artillery cannot retreat."),
        ActionKind.DISPERSED: N_("{who}: a drive-back of {amount} cm, beyond its full pace."),
        ActionKind.LIGHTNING: N_("{who}: lightning will strike one of these units."),
        ActionKind.BEWITCHED: N_("{who}: under the wizard’s sway."),
        ActionKind.WOKE: N_("The dragon wakes!"),
    },
    Tone.ALERT: {
        ActionKind.DESTROYED: N_("{who}: unit destroyed."),
        ActionKind.FLED: N_("{who}: unit forced off the table."),
        ActionKind.FELL: N_("{who} falls."),
        ActionKind.SLEW: N_("{who}: {amount} points for slaying {whom}."),
    },
}
_TOLD = {deed: (message, tone) for tone, deeds in _DEEDS.items() for deed, message in deeds.items()}
_ROLL_OFFS = (ActionKind.DEPLOYS_FIRST, ActionKind.MOVES_FIRST, ActionKind.LIGHTNING)  # each side rolls in turn
_BLOWS = {
    Blow.MELEE: N_("{who} against {whom}"),
    Blow.SHOT: N_("Shots from {who} at {whom}"),
    Blow.CLOSING_SHOT: N_("Shots from {who} at the charge of {whom}"),
    Blow.BOUNCE: N_("A bounce through {whom}"),
    Blow.SPELL: N_("The spell against {whom}"),
    Blow.BREATH: N_("The dragon’s breath against {whom}"),
    Blow.LIGHTNING: N_("Lightning against {whom}"),
    Blow.DOOR: N_("{who} against the door"),
}


def side_name(scenario: Scenario, side: Side) -> str:
    """By its army, unless both have the same name."""
    if side is Side.NEUTRAL or str(scenario.attacker) == str(scenario.defender):
        return _(terms.SIDES[side])
    return str(scenario.army(side))


def _name(table: Table, name: str) -> str:
    if name in table.units or name in table.leaders:
        return str(table.piece(name))
    return name and side_name(table.scenario, Side(name))


def _side(table: Table, name: str) -> str | None:
    return table.piece(name).side if name in table.units or name in table.leaders else name or None


def who_strikes(table: Table, attack: Attack) -> str:
    return _(_BLOWS[attack.blow], who=_name(table, attack.attacker), whom=_name(table, attack.target))


def explain(attack: Attack) -> Iterator[str]:
    """Where its dice come from, and what they need."""
    dice = ngettext("{count} die", "{count} dice", attack.dice)
    if attack.stands:
        factors = reasons(attack.factors)
        figure = number(attack.attacks + total(attack.factors)) + factors.replace("(", f"({attack.attacks}, ", 1)
        each = ngettext("{count} stand × {attacks}", "{count} stands × {attacks}", attack.stands, attacks=figure)
        more = _(", and then{reasons}", reasons=reasons(attack.extra)) if attack.extra else ""
        dice = _("{label}: {value}", label=dice, value=each + more)
    yield dice
    armour = _("armour {armour}+", armour=attack.armour) if attack.armour < NO_ARMOUR else _("no armour")
    yield _("Hits on {need}+{reasons}; {armour}", need=attack.to_hit, reasons=reasons(attack.aim), armour=armour)


def _pool(roll: Roll) -> str:
    faces = ", ".join(map(str, sorted(roll.faces, reverse=True)))
    passed = sum(face >= (roll.at_least or 0) for face in roll.faces)
    return _("{label}: {value}", label=_(roll.die.label), value=f"{faces} ({passed})")


def tally(table: Table, each: Tally) -> str:
    counted = _(
        "{side}: hits {hits}, support {support}",
        side=side_name(table.scenario, each.side),
        hits=each.hits,
        support=each.support,
    )
    return counted + _(", and 1 to break the tie") * each.tie_break


def outcome(scenario: Scenario, verdict: Verdict) -> str:
    return (
        _("Victory: {side}", side=side_name(scenario, verdict.winner)) if verdict.winner else _("The battle is a draw")
    )


def ending(scenario: Scenario, verdict: Verdict) -> str:
    withdrawn = ", ".join(side_name(scenario, side) for side in verdict.withdrawn)
    why = (
        _("The last turn is over.")
        if verdict.ending is Ending.TIME
        else _("Withdrawn from the field: {side}.", side=withdrawn)
    )
    scores = (f"{side_name(scenario, side)} {score}" for side, score in zip(PLAYERS, verdict.scores, strict=True))
    return why + " " + _("Victory points: {scores}.", scores=", ".join(scores))


def narrate(event: Event, table: Table) -> Line | None:
    """None for an event that is only to be shown."""
    scenario, dice = table.scenario, tuple(map(throw, event.throws))
    passed = bool(event.throws) and event.throws[-1].passed
    match event:
        case events.PhaseBegan(turn, side, Phase.ORDERS):
            return Line(_("Turn {turn}: {side}", turn=turn, side=side_name(scenario, side)), Tone.HEADING)
        case events.Did(ActionKind.MOVED, amount=0):
            return None
        case events.Did(deed, who, whom, amount):
            message, tone = _TOLD[deed]
            if deed in _ROLL_OFFS:
                dice = tuple(f"{side_name(scenario, side)} · {each}" for side, each in zip(cycle(PLAYERS), dice))
            return Line(
                _(message, who=_name(table, who), whom=_name(table, whom), amount=amount),
                tone,
                dice,
                side=_side(table, who),
            )
        case events.Ordered(leader, units, command):
            message = N_("{who} orders {whom}.") if passed else N_("{who} fails to order {whom}.")
            text = _(message, who=_name(table, leader), whom=", ".join(_name(table, each) for each in units))
            dice = (_("Command {command}", command=command), *dice)
            return Line(text, Tone.PLAIN if passed else Tone.WARNING, dice, side=_side(table, leader))
        case events.Cast() | events.Conjured():
            spell, who = (
                (terms.SPELLS[event.spell], event.wizard)
                if isinstance(event, events.Cast)
                else (terms.SORCERIES[event.spell], "tower")
            )
            message = N_("{who} casts {spell} on {whom}.") if passed else N_("{who} fails to cast {spell}.")
            text = _(message, who=_name(table, who), spell=_(spell[0]), whom=_name(table, event.target))
            return Line(text, Tone.PLAIN if passed else Tone.QUIET, dice, side=_side(table, who))
        case events.Struck(attack, hits):
            text = ngettext("{what}: {count} hit.", "{what}: {count} hits.", hits, what=who_strikes(table, attack))
            dice = (*explain(attack), *map(_pool, event.throws))
            return Line(text, Tone.PLAIN if hits else Tone.QUIET, dice, side=_side(table, attack.attacker))
        case events.RoundFought(tallies, winner):
            high, low = (each.score for each in sorted(tallies, key=lambda each: each.side is not winner))
            message = (
                N_("The round goes to {side}, by {high} to {low}.")
                if winner
                else N_("The round is drawn, at {high} to {low}.")
            )
            message = N_("The round goes to {side}, whose enemy is wiped out.") if winner and high <= low else message
            text = _(message, side=_name(table, winner or ""), high=high, low=low)
            return Line(text, Tone.WARNING, tuple(tally(table, each) for each in tallies), side=winner)
        case events.Ended(verdict):
            return Line(f"{outcome(scenario, verdict)}. {ending(scenario, verdict)}", Tone.HEADING)
    return None
