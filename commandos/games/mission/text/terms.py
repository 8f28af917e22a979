"""The names of things."""

from collections.abc import Iterable

from commandos.engine.i18n import N_, Gender, _, ngettext, number
from commandos.games.mission.combat.armoury import Trait
from commandos.games.mission.events import Names, Sound
from commandos.games.mission.scenario.schema import Captivity, Goal, Level, Objective, Options, Scenario, Side
from commandos.games.mission.sentries.script import MAIN
from commandos.games.mission.state import BombState, Ending, Gait, Phase, Status, Verdict, Vigilance

SIDES = {Side.PROTAGONIST: N_("Commandos"), Side.ANTAGONIST: N_("Sentries")}
GENDERS = {Gender.MASCULINE: N_("Masculine"), Gender.FEMININE: N_("Feminine")}
PHASES = {Phase.SET_UP: N_("Set-up"), Phase.MOVE: N_("Movement"), Phase.SHOOT: N_("Shooting"), Phase.FIGHT: N_("Melee")}
GAITS = {Gait.CRAWL: N_("Crawl"), Gait.WALK: N_("Walk"), Gait.RUN: N_("Run")}
STATUSES = {
    Status.STANDING: N_("standing"),
    Status.PRONE: N_("prone"),
    Status.KNOCKED_DOWN: N_("knocked down"),
    Status.STUNNED: N_("stunned"),
    Status.FLEEING: N_("fleeing"),
    Status.OUT: N_("out of action"),
    Status.LEFT: N_("gone"),
}
MEANINGS = {
    Vigilance.PATROUILLE: N_("Patrouille means calm: the group keeps to its patrol, and sees only within its cones."),
    Vigilance.ATTENTIF: N_(
        "Attentif means on edge: the group has heard something, and patrols twice as fast. It may calm down, but a fourth alarm point puts it in Alerte."
    ),
    Vigilance.ALERTE: N_(
        "Alerte means alarmed: the group sees all round, hunts the commandos and shouts for the others. It never calms down."
    ),
}
SOUNDS = {
    Sound.STEPS: N_("footsteps"),
    Sound.RUNNING: N_("someone running"),
    Sound.SHOT: N_("a shot"),
    Sound.PEBBLE: N_("a pebble"),
    Sound.RATTLE: N_("a death rattle"),
    Sound.SHOUT: N_("the alarm"),
    Sound.BOMB: N_("the explosion"),
    Sound.CLIMBING: N_("someone climbing"),
    Sound.SWIMMING: N_("someone swimming"),
    Sound.BREAKING: N_("something being broken open"),
    Sound.FALL: N_("a fall"),
    Sound.SPLASH: N_("a splash"),
    Sound.HOWL: N_("a howl"),
    Sound.CLATTER: N_("a clatter"),
    Sound.OTHER: N_("a noise"),
    Sound.AMISS: N_("something amiss"),
}
OUTCOMES = {
    "unharmed": N_("unharmed"),
    "wounded": N_("wounded"),
    "knocked_down": N_("knocked down"),
    "stunned": N_("stunned"),
    "out": N_("out of action"),
}
CAPTIVES = {Captivity.BOUND: N_("bound"), Captivity.DRUGGED: N_("drugged"), Captivity.HELD: N_("captive")}
TRAITS = {
    Trait.AQUATIC: N_("aquatic"),
    Trait.BEAST: N_("beast"),
    Trait.COLD_BLOODED: N_("cold-blooded"),
    Trait.DAEMON: N_("daemon"),
    Trait.DWARF: N_("dwarf"),
    Trait.FRENZY: N_("subject to frenzy"),
    Trait.HARD_TO_KILL: N_("hard to kill"),
    Trait.IMMUNE: N_("immune to psychology"),
    Trait.LARGE_TARGET: N_("large target"),
    Trait.LOW: N_("low on the ground"),
    Trait.REGENERATION: N_("regenerates"),
    Trait.SCALY_SKIN: N_("scaly skin"),
    Trait.SKAVEN: N_("skaven"),
    Trait.FEAR: N_("causes fear"),
    Trait.TERROR: N_("causes terror"),
    Trait.STUPIDITY: N_("subject to stupidity"),
    Trait.COMMANDING: N_("leads from 15″ away"),
    Trait.HATED: N_("hated"),
    Trait.LUCKY: N_("rerolls {name:his|her} misses once"),
    Trait.LIGHT_FOOTED: N_("light-footed"),
    Trait.SLITHERING: N_("crawls 3″"),
    Trait.STALKER: N_("stalker"),
    Trait.RESOLUTE: N_("rerolls one Leadership test"),
    Trait.STEADFAST: N_("never tests when all alone"),
    Trait.TIRELESS: N_("may run near the enemy"),
    Trait.VENGEFUL: N_("hates {name:his|her} enemies"),
}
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
OPTIONS = {
    "free_order": (N_("Free order"), N_("Figures act in any order, and each one moves, then shoots, then fights.")),
    "lethal_sneak": (N_("Lethal sneak attacks"), N_("Any injury to an unaware victim puts him out of action.")),
    "rout_tests": (
        N_("Rout tests"),
        N_("A side that has lost a quarter of its figures tests each turn, and loses if it fails."),
    ),
    "captain": (
        N_("The captain’s orders"),
        N_("In quiet rounds, the sentries’ player may halt a group, turn it round, or send it elsewhere."),
    ),
    "lob": (N_("Lobbed pebbles"), N_("A pebble may be thrown over a wall, with more scatter.")),
    "fog": (
        N_("Fog of war"),
        N_("Each player is shown only what his side perceives, and a curtain falls between turns."),
    ),
}


def vigilance(state: Vigilance) -> str:
    """The three states keep their French names in every language."""
    return state.value.capitalize()


def inches(distance: float) -> str:
    return _("{distance}″", distance=number(distance))


def kit(scenario: Scenario, ids: Iterable[str]) -> str:
    armoury = scenario.armoury
    return ", ".join(str((armoury.weapons.get(each) or armoury.armour[each]).name or each) for each in ids)


def options(rules: Options) -> list[str]:
    return [f"{_(title)}. {_(effect)}" for name, (title, effect) in OPTIONS.items() if getattr(rules, name)]


def objective(view: Names, goal: Objective) -> str:
    if goal.kind is Goal.CHOICE and view.chosen is not None and view.clock.phase is not Phase.SET_UP:
        return _("Secret target: {target}", target=objective(view, goal.of[view.chosen]))
    if goal.name:
        return str(goal.name)
    least, parts = max(1, goal.count), [objective(view, part) for part in goal.of]
    match goal.kind:
        case Goal.ASSASSINATE:
            return _("Assassinate {name}", name=view.names[goal.target])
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
        case Goal.RESCUE:
            return _("Rescue {name}", name=view.names[goal.target])
        case Goal.STEAL:
            return _("Steal: {name}", name=view.scenario.item(goal.target).name or goal.target)
        case Goal.ALARM if goal.target in view.group_names:
            return _("{group} is in Alerte", group=view.group_names[goal.target])
        case Goal.ALARM:
            return ngettext("{count} group is in Alerte", "{count} groups are in Alerte", least)
        case Goal.KILLS:
            return ngettext("{count} sentry is out of action", "{count} sentries are out of action", least)
        case Goal.LOSSES:
            return ngettext("{count} commando is out of action", "{count} commandos are out of action", least)
        case Goal.ROUND:
            return _("It is round {round} or later", round=least)
        case Goal.NEAR:
            who = ", ".join(str(view.names[name]) for name in goal.figures) or _(SIDES[goal.side])
            far = inches(goal.distance) if goal.distance else _("contact")
            return _(
                "{who}: {count} within {far} of {name}", who=who, count=least, far=far, name=view.names[goal.target]
            )
        case Goal.ALL:
            return _(", and ").join(parts)
        case Goal.ANY:
            return _(", or ").join(parts)
        case Goal.CHOICE:
            return _("One of these, chosen in secret: {targets}", targets=_(", or ").join(parts))
        case Goal.NOT:
            return _("Avoid: {what}", what=_(", or ").join(parts))


def winner(verdict: Verdict) -> str:
    return _("The commandos win") if verdict.winner is Side.PROTAGONIST else _("The sentries win")


def ending(view: Names, verdict: Verdict) -> str:
    match verdict.ending:
        case Ending.OBJECTIVES_MET:
            return _("Every objective is met.")
        case Ending.NO_COMMANDO_LEFT:
            return _("No commando is left to finish the mission.")
        case Ending.OUT_OF_TIME:
            return _("Time has run out.")
        case Ending.ROUT:
            return _("The other side has fled the field.")
        case Ending.DEFEAT:
            return _(
                "The mission is lost: {defeat}.", defeat=objective(view, view.scenario.defeats[verdict.objective or 0])
            )
        case Ending.OBJECTIVE_FAILED if view.scenario.objectives[verdict.objective or 0].kind is Goal.DEMOLISH:
            if any(bomb.state is BombState.DEFUSED for bomb in view.bombs):
                return _("The bomb was defused, and the commandos have no other.")
            if view.bombs:
                return _("The bomb was not planted in contact with its target, and the commandos have no other.")
            return _("No commando has a bomb any more.")
        case Ending.OBJECTIVE_FAILED:
            assert verdict.objective is not None
            return _(
                "An objective can no longer be met: {objective}.",
                objective=objective(view, view.scenario.objectives[verdict.objective]),
            )


LEVELS = {
    Level.RECRUIT: (N_("Recruit"), N_("The commandos’ bot looks two rounds ahead, and knows no trick.")),
    Level.VETERAN: (
        N_("Veteran"),
        N_("The commandos’ bot looks seven rounds ahead, kills, lures and puts out lights."),
    ),
    Level.GHOST: (N_("Ghost"), N_("The commandos’ bot foresees the whole mission, and weighs more tricks.")),
}
ENDINGS = {
    Ending.OBJECTIVES_MET: N_("Objectives met"),
    Ending.OBJECTIVE_FAILED: N_("An objective could no longer be met"),
    Ending.NO_COMMANDO_LEFT: N_("No commando left"),
    Ending.OUT_OF_TIME: N_("Out of time"),
    Ending.DEFEAT: N_("One of the mission’s defeats"),
    Ending.ROUT: N_("A rout"),
}


def route(name: str) -> str:
    return _("main") if name == MAIN else name
