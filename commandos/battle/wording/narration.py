"""Each event as a line of the log. Names come first and alone, since a unit's may be singular or plural."""

from collections.abc import Iterator
from itertools import cycle

from commandos.battle import events
from commandos.battle.events import Attack, Blow, Deed, Tally
from commandos.battle.profiles import NO_ARMOUR
from commandos.battle.scenario import PLAYERS, Scenario, Side
from commandos.battle.state import Ending, Phase, Verdict
from commandos.battle.table import Table
from commandos.battle.wording import terms
from commandos.core.dice import Throw, total
from commandos.core.game import Event
from commandos.core.language import N_, _, ngettext, number
from commandos.core.log import Line, Tone, reasons, throw

_DEEDS = {
    Tone.QUIET: {
        Deed.MOVED: N_("{who}: a move of {amount} cm."),
        Deed.JOINED: N_("{who} joins {whom}."),
        Deed.RECOVERED: N_("{who}: no longer confused."),
        Deed.HELD: N_("{who}: ground held."),
        Deed.HEALED: N_("{who}: one hit heals."),
        Deed.MAY_FALL_BACK: N_("{who}: up to {amount} cm to fall back."),
        Deed.NO_RELIEF: N_("{who}: the reinforcements are not there yet."),
        Deed.FIRED_IN_THE_RAIN: N_("{who}: able to shoot in spite of the rain."),
        Deed.FOUND: N_("{who}: the tower is found."),
        Deed.NOT_DISPELLED: N_("The wizard in the tower fails to dispel it."),
        Deed.SLEPT: N_("The dragon sleeps on."),
    },
    Tone.PLAIN: {
        Deed.LENGTH: N_("The battle will last {amount} turns."),
        Deed.DEPLOYS_FIRST: N_("First to deploy: {who}."),
        Deed.MOVES_FIRST: N_("First to move: {who}."),
        Deed.OVERTIME: N_("There is light for one more turn."),
        Deed.NO_OVERTIME: N_("Night falls."),
        Deed.CHARGED: N_("{who}: a charge against {whom}, from {amount} cm."),
        Deed.ZEAL: N_("{who}: a compulsory charge against {whom}."),
        Deed.EVADED: N_("{who}: an evasion of {amount} cm."),
        Deed.HOMED: N_("{who}: up to {amount} cm to home back."),
        Deed.DRIVEN_BACK: N_("{who}: a drive-back of {amount} cm."),
        Deed.MADE_WAY: N_("{who}: making way for {whom}."),
        Deed.BALKED: N_("{who}: stopped by impassable ground."),
        Deed.RETREATED: N_("{who}: a retreat of {amount} cm."),
        Deed.PURSUED: N_("{who}: a pursuit of {amount} cm after {whom}."),
        Deed.ADVANCED: N_("{who}: an advance against {whom}."),
        Deed.FELL_BACK: N_("{who}: falling back {amount} cm."),
        Deed.SWELTERED: N_("{who}: hits from the heat: {amount}."),
        Deed.RAINED_OFF: N_("{who}: no shooting in this rain."),
        Deed.NOT_FOUND: N_("{who}: the tower cannot be found."),
        Deed.DISPELLED: N_("The wizard in the tower dispels it."),
        Deed.RESISTED: N_("{who}: the spell is resisted."),
        Deed.DOOR_BROKEN: N_("The tower’s door gives way."),
        Deed.STAIRS: N_("{who}: a turn on the stairs."),
        Deed.FLEW: N_("The dragon flies up to {amount} cm."),
        Deed.HOVERED: N_("The dragon stays, and draws breath."),
    },
    Tone.WARNING: {
        Deed.LEFT_OUT: N_("{who}: left out, for want of room."),
        Deed.FLANKED: N_("{who}: the flank force arrives."),
        Deed.RELIEVED: N_("{who}: the reinforcements arrive."),
        Deed.BLUNDER_MISTRUST: N_("Blunder! These troops are ordered at −1 for the rest of the battle."),
        Deed.BLUNDER_WITHDRAW: N_("Blunder! These troops draw back to a full move from the enemies that they see."),
        Deed.BLUNDER_SLOW: N_("Blunder! These troops may move at half pace, and cannot charge."),
        Deed.BLUNDER_RUSH: N_("Blunder! These troops rush at the nearest enemy."),
        Deed.OVERRUN: N_("{who} is overrun by {whom}."),
        Deed.CONFUSED: N_("{who}: confusion!"),
        Deed.LOST_STANDS: N_("{who} loses {amount} of its stands."),
        Deed.CUT_OFF: N_("{who}: stands whose retreat is blocked: {amount}."),
        Deed.GUNS_LOST: N_("{who}: artillery cannot retreat."),
        Deed.DISPERSED: N_("{who}: a drive-back of {amount} cm, beyond its full pace."),
        Deed.LIGHTNING: N_("{who}: lightning will strike one of these units."),
        Deed.BEWITCHED: N_("{who}: under the wizard’s sway."),
        Deed.WOKE: N_("The dragon wakes!"),
    },
    Tone.ALERT: {
        Deed.DESTROYED: N_("{who}: unit destroyed."),
        Deed.FLED: N_("{who}: unit forced off the table."),
        Deed.FELL: N_("{who} falls."),
        Deed.SLEW: N_("{who}: {amount} points for slaying {whom}."),
    },
}
_TOLD = {deed: (message, tone) for tone, deeds in _DEEDS.items() for deed, message in deeds.items()}
_ROLL_OFFS = (Deed.DEPLOYS_FIRST, Deed.MOVES_FIRST, Deed.LIGHTNING)  # each side rolls in turn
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


def _pool(roll: Throw) -> str:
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
        case events.Did(Deed.MOVED, amount=0):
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
