"""The names of things."""

from commandos.core.dice import Modifiers, Throw
from commandos.core.language import N_, _, language, ngettext, number
from commandos.mission.events import Sound
from commandos.mission.gear import Gear
from commandos.mission.scenario import Goal, Objective, Options, Side
from commandos.mission.script import Script, in_french, write_script
from commandos.mission.state import Ending, Gait, Phase, Status, Verdict, Vigilance
from commandos.mission.view import View

SIDES = {Side.PROTAGONIST: N_("Commandos"), Side.ANTAGONIST: N_("Sentries")}
PHASES = {Phase.SET_UP: N_("Set-up"), Phase.MOVE: N_("Movement"), Phase.SHOOT: N_("Shooting"), Phase.FIGHT: N_("Melee")}
GAITS = {Gait.CRAWL: N_("Crawl"), Gait.WALK: N_("Walk"), Gait.RUN: N_("Run")}
STATUSES = {
    Status.STANDING: N_("standing"),
    Status.PRONE: N_("prone"),
    Status.KNOCKED_DOWN: N_("knocked down"),
    Status.STUNNED: N_("stunned"),
    Status.OUT: N_("out of action"),
    Status.LEFT: N_("gone"),
}
SOUNDS = {
    Sound.STEPS: N_("footsteps"),
    Sound.RUNNING: N_("someone running"),
    Sound.SHOT: N_("a shot"),
    Sound.PEBBLE: N_("a pebble"),
    Sound.RATTLE: N_("a death rattle"),
    Sound.SHOUT: N_("the alarm"),
    Sound.BOMB: N_("the explosion"),
}
GEAR = {Gear.ASSASSIN: N_("Assassin"), Gear.MARKSMAN: N_("Marksman"), Gear.SAPPER: N_("Sapper")}
STATS = {
    "m": N_("M"),
    "ws": N_("WS"),
    "bs": N_("BS"),
    "s": N_("S"),
    "t": N_("T"),
    "w": N_("W"),
    "i": N_("I"),
    "a": N_("A"),
    "ld": N_("Ld"),
}
_OPTIONS = {
    "free_order": N_("Free order: figures act in any order, and each one moves, then shoots, then fights."),
    "lethal_sneak": N_("Lethal sneak attacks: any injury to an unaware victim puts him out of action."),
}


def vigilance(state: Vigilance) -> str:
    """The three states keep their French names in every language."""
    return state.value.capitalize()


def inches(distance: float) -> str:
    return _("{distance}″", distance=number(distance))


def script(patrol: Script) -> str:
    return in_french(write_script(patrol)) if language() == "fr" else write_script(patrol)


def options(rules: Options) -> list[str]:
    return [_(sentence) for name, sentence in _OPTIONS.items() if getattr(rules, name)]


def objective(view: View, goal: Objective) -> str:
    if goal.name:
        return str(goal.name)
    match goal.kind:
        case Goal.ASSASSINATE:
            return _("Assassinate {name}", name=view.figures[goal.target])
        case Goal.DEMOLISH:
            return _(
                "Blow up: {name}", name=view.scenario.terrain[view.scenario.piece(goal.target)].name or goal.target
            )
        case Goal.KILL_ALL:
            return _("Put every sentry out of action")
        case Goal.REACH:
            return _("Reach: {name}", name=view.scenario.zone(goal.zone).name or goal.zone)
        case Goal.LEAVE if goal.count:
            return ngettext("Leave with {count} commando at least", "Leave with {count} commandos at least", goal.count)
        case Goal.LEAVE:
            return _("Leave with every survivor")


def winner(verdict: Verdict) -> str:
    return _("The commandos win") if verdict.winner is Side.PROTAGONIST else _("The sentries win")


def ending(view: View, verdict: Verdict) -> str:
    match verdict.ending:
        case Ending.OBJECTIVES_MET:
            return _("Every objective is met.")
        case Ending.NO_COMMANDO_LEFT:
            return _("No commando is left to finish the mission.")
        case Ending.OUT_OF_TIME:
            return _("Time has run out.")
        case Ending.OBJECTIVE_FAILED:
            assert verdict.objective is not None
            return _(
                "An objective can no longer be met: {objective}.",
                objective=objective(view, view.scenario.objectives[verdict.objective]),
            )


def reasons(changes: Modifiers) -> str:
    """Such as " (running +1, assassin −1)", or nothing."""
    listed = ", ".join(
        f"{_(each.reason)} {'+' if each.value > 0 else '−'}{number(abs(each.value))}" for each in changes
    )
    return f" ({listed})" if listed else ""


def _target(roll: Throw) -> str:
    if roll.at_least is not None:
        return _("needs {need}+", need=roll.at_least)
    if roll.at_most is not None:
        return _("needs {need} or less", need=roll.at_most) if roll.at_most > 0 else _("cannot succeed")
    return ""


def need(roll: Throw) -> str:
    """What a roll needs, before it is made: "To hit: needs 5+ (cover −1)"."""
    return (
        _("{label}: {value}", label=_(roll.die.label), value=_target(roll)) + reasons(roll.modifiers)
        if _target(roll)
        else ""
    )


def throw(roll: Throw) -> str:
    """A roll as it fell: "To hit: 4, needs 5+ (cover −1)"."""
    value = ", ".join(filter(None, (" + ".join(map(str, roll.faces)), _target(roll))))
    return _("{label}: {value}", label=_(roll.die.label), value=value) + reasons(roll.modifiers)
