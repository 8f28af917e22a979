"""Each event as a line of the log."""

import math

from commandos.engine.events import Event
from commandos.engine.i18n import N_, _, ngettext
from commandos.engine.log import Line, Tone, reasons, throw
from commandos.games.mission import events
from commandos.games.mission.combat.fighter import Health
from commandos.games.mission.events import Seen, Trigger
from commandos.games.mission.gear import catalogue
from commandos.games.mission.recorded_events import Appeared, Thwarted
from commandos.games.mission.rolls import FUSE
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Gait, Investigation, Vigilance
from commandos.games.mission.text import terms
from commandos.games.mission.text.actions import DEEDS, HANDLINGS
from commandos.games.mission.text.terms import inches
from commandos.games.mission.view import View

_SETS_OFF = {
    Gait.CRAWL: N_("{name} crawls {far}."),
    Gait.WALK: N_("{name} walks {far}."),
    Gait.RUN: N_("{name} runs {far}."),
}
_CHARGES = {
    Gait.CRAWL: N_("{name} crawls up on {target}."),
    Gait.WALK: N_("{name} charges {target} at a walk."),
    Gait.RUN: N_("{name} charges {target}."),
}
_SIGHTS = {
    Seen.COMMANDO: N_("{name} sees {target} at {far}; his limit is {limit}{reasons}."),
    Seen.CORPSE: N_("{name} sees the body of {target} at {far}; his limit is {limit}{reasons}."),
    Seen.ALERT: N_("{name} sees {target}, who is in Alerte, at {far}; his limit is {limit}{reasons}."),
    Seen.BOMB: N_("{name} sees a bomb at {far}; his limit is {limit}{reasons}."),
}
CAUSES = {
    Trigger.HEAR_NOISE: N_("a fourth alarm point"),
    Trigger.SEE_COMMANDO: N_("a commando was seen"),
    Trigger.SEE_CORPSE: N_("a body was seen"),
    Trigger.SEE_ALERT: N_("a sentry in Alerte was seen"),
    Trigger.RECOGNISE_BOMB: N_("a bomb was recognised"),
    Trigger.HEAR_SHOUT: N_("the alarm was shouted"),
    Trigger.BE_HIT: N_("one of its men was hit"),
    Trigger.BUMP: N_("one of its men bumped into someone"),
    Trigger.NOTICE_ATTACK: N_("an attack was noticed"),
    Trigger.SURVIVE_ATTACK: N_("a victim survived a sneak attack"),
}
_ERRANDS = {
    Investigation.GOING: N_("{group} runs towards the noise."),
    Investigation.LOOKING: N_("{group} looks all round."),
    Investigation.RETURNING: N_("{group} goes back to its duty."),
}
_INJURIES = {
    Health.KNOCKED_DOWN: N_("{name} is knocked down."),
    Health.STUNNED: N_("{name} is stunned."),
    Health.OUT: N_("{name} is out of action."),
}


def narrate(event: Event, view: View) -> Line | None:
    """None for an event that is only to be shown, such as one stride of a move."""
    for chapter in (_sequence, _moves, _vigilance, _combat, _bombs, _deeds):
        if told := chapter(event, view):
            return Line(*told, tuple(map(throw, event.throws)))
    return None


Told = tuple[str, Tone] | None


def _sequence(event: Event, view: View) -> Told:
    match event:
        case events.PatrolSet(group, script):
            return _(
                "{group} has new orders: {script}",
                group=view.group_names.get(group, group),
                script=terms.script(script) or "—",
            ), Tone.QUIET
        case events.TurnBegan(round_number, Side.PROTAGONIST):
            return _("Round {round}: the commandos’ turn", round=round_number), Tone.HEADING
        case events.TurnBegan(round_number, Side.ANTAGONIST):
            return _("Round {round}: the sentries’ turn", round=round_number), Tone.HEADING
        case events.GameEnded(verdict):
            return f"{terms.winner(verdict)}. {terms.ending(view, verdict)}", Tone.HEADING
    return None


def _moves(event: Event, view: View) -> Told:
    who = view.names
    match event:
        case events.SetOff(figure, distance=distance, swims=True):
            return _("{name} swims {far}.", name=who[figure], far=inches(distance)), Tone.QUIET
        case events.SetOff(figure, gait, _to, distance):
            return _(_SETS_OFF[gait], name=who[figure], far=inches(distance)), Tone.QUIET
        case events.Halted(figure, left):
            return _(
                "{name} stops there, with {left} of his move left.", name=who[figure], left=inches(left)
            ), Tone.PLAIN
        case events.PostureChanged(figure, True):
            return _("{name} lies down.", name=who[figure]), Tone.QUIET
        case events.PostureChanged(figure, False):
            return _("{name} stands up.", name=who[figure]), Tone.QUIET
        case events.Left(figure):
            return _("{name} slips away by the exit.", name=who[figure]), Tone.PLAIN
        case events.ErrandRun(group, stage):
            return _(_ERRANDS[stage], group=view.group_names[group]), Tone.PLAIN
    return None


def _vigilance(event: Event, view: View) -> Told:
    who, groups = view.names, view.group_names
    match event:
        case events.NoiseHeard(group, listener, noise, distance, limit, changes):
            sound = _(terms.SOUNDS[noise.sound])
            if math.isinf(limit):
                return _("{group} hears {sound}.", group=groups[group], sound=sound), Tone.WARNING
            if not limit:  # under fog, how loud it was is not known
                return _(
                    "{name} hears {sound} at {far}.", name=who[listener], sound=sound, far=inches(distance)
                ), Tone.WARNING
            message = N_("{name} hears {sound} at {far}; it carries {limit}{reasons}.")
            return _(
                message,
                name=who[listener],
                sound=sound,
                far=inches(distance),
                limit=inches(limit),
                reasons=reasons(changes),
            ), Tone.WARNING
        case events.Spotted(_group, observer, eye, what, target, at, limit, changes):
            far = inches(eye.distance(at))
            if math.isinf(limit):
                return _(
                    "{name} sees {target} at {far}.", name=who[observer], target=who.get(target), far=far
                ), Tone.ALERT
            return _(
                _SIGHTS[what],
                name=who[observer],
                target=who.get(target),
                far=far,
                limit=inches(limit),
                reasons=reasons(changes),
            ), Tone.ALERT
        case events.Bumped(_group, figure, into):
            return _("{name} bumps into {target}.", name=who[figure], target=who[into]), Tone.ALERT
        case events.AlarmChanged(group, trigger, _before, Vigilance.ALERTE):
            return _("{group} is in Alerte: {cause}.", group=groups[group], cause=_(CAUSES[trigger])), Tone.ALERT
        case events.AlarmChanged(group, _trigger, _before, Vigilance.ATTENTIF, alarm):
            return ngettext(
                "{group} is Attentif, with {count} alarm point.",
                "{group} is Attentif, with {count} alarm points.",
                alarm,
                group=groups[group],
            ), Tone.WARNING
        case events.AlarmChanged(group):
            return _("{group} is back in Patrouille.", group=groups[group]), Tone.PLAIN
        case events.InvestigationRolled(group, _at, True):
            return _("{group} turns to the noise, and will go and look.", group=groups[group]), Tone.WARNING
        case events.InvestigationRolled(group, _at, False):
            return _("{group} turns to the noise, but will carry on.", group=groups[group]), Tone.PLAIN
        case events.DecayRolled(group, True):
            return _("{group} calms down.", group=groups[group]), Tone.QUIET
        case events.DecayRolled(group, False):
            return _("{group} stays on edge.", group=groups[group]), Tone.QUIET
        case events.Shouted(figure):
            return _("{name} raises the alarm!", name=who[figure]), Tone.ALERT
        case events.PebbleThrown(figure, aimed_at, lands) if lands == aimed_at:
            return _("{name} throws a pebble, which lands on the spot.", name=who[figure]), Tone.PLAIN
        case events.PebbleThrown(figure, aimed_at, lands):
            return _(
                "{name} throws a pebble, which lands {far} wide.",
                name=who[figure],
                far=inches(aimed_at.distance(lands)),
            ), Tone.PLAIN
    return None


def _combat(event: Event, view: View) -> Told:
    who = view.names
    match event:
        case events.Charged(figure, target, gait):
            return _(_CHARGES[gait], name=who[figure], target=who[target]), Tone.PLAIN
        case events.NoticeRolled(figure, victim, True):
            return _("{target} hears {name} coming, and turns.", name=who[figure], target=who[victim]), Tone.ALERT
        case events.NoticeRolled(_figure, victim, False):
            return _("{name} notices nothing.", name=who[victim]), Tone.PLAIN
        case events.VictimSurvived(victim):
            return _("{name} survives the sneak attack.", name=who[victim]), Tone.ALERT
        case events.Shot(target, figure=figure, weapon=weapon):
            name = view.scenario.armoury.weapons[weapon].name or weapon
            return _(
                "{name} shoots at {target} ({weapon}): {result}.",
                name=who[figure],
                target=who[target],
                weapon=name,
                result=_result(event),
            ), Tone.PLAIN
        case events.Struck(target, figure=figure):
            return _(
                "{name} strikes at {target}: {result}.", name=who[figure], target=who[target], result=_result(event)
            ), Tone.PLAIN
        case events.Injured(figure, condition) if condition.health is Health.STANDING:
            return ngettext(
                "{name} has {count} Wound left.", "{name} has {count} Wounds left.", condition.wounds, name=who[figure]
            ), Tone.WARNING
        case events.Injured(figure, condition):
            return _(_INJURIES[condition.health], name=who[figure]), Tone.WARNING
        case events.Recovered(figure, condition) if condition.health is Health.STANDING:
            return _("{name} gets up.", name=who[figure]), Tone.PLAIN
        case events.Recovered(figure):
            return _("{name} comes round, still on the ground.", name=who[figure]), Tone.PLAIN
        case events.RattleRolled(figure, True):
            return _("{name} gives a death rattle.", name=who[figure]), Tone.WARNING
        case events.RattleRolled(figure, False):
            return _("{name} falls without a sound.", name=who[figure]), Tone.PLAIN
    return None


def _deeds(event: Event, view: View) -> Told:
    who = view.names
    match event:
        case events.Did(figure, deed, other):
            message, tone = DEEDS[deed]
            return _(message, name=who[figure], other=who.get(other or "")), Tone(tone)
        case events.DisguiseTested(figure, group, True):
            return _(
                "{group} takes {name} for one of its own.", group=view.group_names[group], name=who[figure]
            ), Tone.PLAIN
        case events.DisguiseTested(figure, group, False):
            return _("{group} unmasks {name}.", group=view.group_names[group], name=who[figure]), Tone.ALERT
        case events.Looted(figure, corpse, kit):
            return _(
                "{name} loots {other}: {kit}.", name=who[figure], other=who[corpse], kit=terms.kit(view, kit)
            ), Tone.PLAIN
        case events.Discarded(figure, discarded):
            return _("{name} throws away: {kit}.", name=who[figure], kit=terms.kit(view, [discarded])), Tone.QUIET
        case events.ItemMoved(figure, item, taken):
            message = N_("{name} takes: {item}.") if taken else N_("{name} drops: {item}.")
            return _(message, name=who[figure], item=view.scenario.item(item).name or item), Tone.PLAIN
        case events.DoorHandled(figure, _piece, how):
            return _(HANDLINGS[how], name=who[figure]), Tone.QUIET
        case events.Clattered(figure):
            return _("{name} treads on noisy material.", name=who[figure]), Tone.WARNING
        case events.TrapSprung(target, 0):
            return _("{name} comes on a trap, which does not go off.", name=who[target]), Tone.PLAIN
        case events.TrapSprung(target):
            return _("{name} springs a trap: {result}.", name=who[target], result=_result(event)), Tone.WARNING
        case events.Fell(target, height=height):
            return _(
                "{name} falls {far}: {result}.", name=who[target], far=inches(height), result=_result(event)
            ), Tone.WARNING
        case events.HullHit(_boat, 0):
            return _("The shot strikes the hull, and the boat sinks."), Tone.WARNING
        case events.HullHit(_boat, wounds):
            return ngettext(
                "The shot strikes the hull, which has {count} Wound left.",
                "The shot strikes the hull, which has {count} Wounds left.",
                wounds,
            ), Tone.PLAIN
        case events.BoatDrifted():
            return _("A boat drifts with the current."), Tone.QUIET
        case events.RoutTested(side, holds):
            message = N_("{side}: they stand their ground.") if holds else N_("{side}: they are routed.")
            return _(message, side=_(terms.SIDES[side])), Tone.WARNING
        case Appeared(seen, new=True):
            return _("{name} comes into sight.", name=seen), Tone.PLAIN
        case Thwarted(figure):
            return _("{name} is checked by something unseen.", name=who[figure]), Tone.WARNING
        case events.Attack(target):
            return _(
                "{name} is attacked by an unseen enemy: {result}.", name=who[target], result=_result(event)
            ), Tone.ALERT
        case events.Traded(gear, price):
            message = (
                N_("Bought: {gear}, for {points} points.") if price >= 0 else N_("Sold: {gear}, for {points} points.")
            )
            return _(message, gear=catalogue()[gear].name, points=abs(price)), Tone.QUIET
    return None


def _result(attack: events.Attack) -> str:
    if attack.wounded:
        return _("a wound")
    if isinstance(attack, events.Struck) and attack.parried and attack.hits == 1:
        return _("parried")
    return _("a hit, but no wound") if attack.hits else _("a miss")


def _bombs(event: Event, view: View) -> Told:
    who = view.names
    match event:
        case events.BombPlanted(figure, _at, 0):
            return _("{name} plants a bomb.", name=who[figure]), Tone.WARNING
        case events.BombPlanted(figure, _at, set_for):
            message = N_("{name} plants a bomb. It will go off at the end of a round from {first} to {last}.")
            return _(message, name=who[figure], first=set_for + 1, last=set_for + FUSE.faces), Tone.WARNING
        case events.BombNoticed(group, 0):
            return _("{group} knows at once what it is.", group=view.group_names[group]), Tone.WARNING
        case events.BombNoticed(group, delay):
            return ngettext(
                "{group} will realise what it is in {count} round.",
                "{group} will realise what it is in {count} rounds.",
                delay,
                group=view.group_names[group],
            ), Tone.WARNING
        case events.DefusingTried(figure, _bomb, True):
            return _("{name} defuses the bomb.", name=who[figure]), Tone.ALERT
        case events.DefusingTried(figure, _bomb, False):
            return _("{name} fails to defuse the bomb.", name=who[figure]), Tone.PLAIN
        case events.BombExploded(_bomb, _at, reach):
            return _("The bomb explodes! The blast reaches {far}.", far=inches(reach)), Tone.ALERT
        case events.CaughtInBlast(target, strength=strength):
            return _(
                "{name} is caught in the blast, at Strength {strength}: {result}.",
                name=who[target],
                strength=strength,
                result=_result(event),
            ), Tone.PLAIN
        case events.Breached(breaches):
            return _("It opens a breach {far} wide.", far=inches(breaches[0].width)), Tone.PLAIN
    return None
