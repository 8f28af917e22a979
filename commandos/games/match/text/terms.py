"""The game's words. All are untranslated."""

from commandos.engine.i18n import N_, _, number
from commandos.games.match.armies import Gear, Model, Spell
from commandos.games.match.scenario import Aim, Secondaries, Side, TerrainKind
from commandos.games.match.scoring import Bonus, Grade
from commandos.games.match.state import Ending, Phase, WargState

SIDES = {Side.GOOD: N_("Good"), Side.EVIL: N_("Evil"), Side.WILD: N_("The wargs")}
PHASES = {
    Phase.SET_UP: N_("Set-up"),
    Phase.PRIORITY: N_("Priority"),
    Phase.MOVE: N_("Movement"),
    Phase.SHOOT: N_("Shooting"),
    Phase.FIGHT: N_("Fights"),
}
ENDINGS = {
    Ending.TIME: N_("The last turn is over."),
    Ending.QUARTERED: N_("An army is quartered."),
    Ending.CONCEDED: N_("A player has conceded."),
}
AIMS = {
    Aim.WARGS: N_("The warg hunt"),
    Aim.GENERAL: N_("The strongest general"),
    Aim.HOBBITS: N_("The hidden hobbits"),
    Aim.PITCHED: N_("The scrum"),
}
FEATS = {Aim.WARGS: N_("Wargs killed"), Aim.GENERAL: N_("Points slain by the general"), Aim.HOBBITS: N_("Hobbits held")}
GRADES = {
    Grade.MAJOR_WIN: N_("major win"),
    Grade.MINOR_WIN: N_("minor win"),
    Grade.DRAW: N_("draw"),
    Grade.MINOR_LOSS: N_("minor loss"),
    Grade.MAJOR_LOSS: N_("major loss"),
}
BONUSES = {
    Bonus.GENERAL: N_("enemy general dead"),
    Bonus.QUARTERED: N_("enemy quartered"),
    Bonus.ACROSS: N_("three quarters of the survivors across"),
}
GEAR = {
    Gear.SHIELD: N_("Shield: +1 Defence. It may double its duel dice, and strike no blow."),
    Gear.SPEAR: N_("Spear: +1 Attack for a friend whom it touches."),
    Gear.TWO_HANDED: N_("Two-handed weapon: −1 in duels, +1 to wound."),
    Gear.MOUNT: N_("Mounted: a charge against foot gives +1 Attack, and knocks the beaten down."),
}
_GEAR_NAMES = {
    Gear.SHIELD: N_("shield"),
    Gear.SPEAR: N_("spear"),
    Gear.TWO_HANDED: N_("two-handed"),
    Gear.BOW: N_("bow"),
    Gear.ORC_BOW: N_("orc bow"),
    Gear.MOUNT: N_("mounted"),
}
SPELLS = {
    Spell.TRANSFIX: (
        N_("Transfix"),
        N_("On 4+, within 28 cm: for this turn the target does nothing, and has Fight 1, one die and no blow."),
    ),
    Spell.BLAST: (N_("Blast"), N_("On 5+, within 28 cm: the target is knocked down, and takes a Strength 5 hit.")),
}
WARG_STATES = {
    WargState.LURKING: N_("Lurking: it charges whoever comes within 24 cm."),
    WargState.FIGHTING: N_("Fighting: it is blind to all others."),
}
_SOLID = N_("Nobody crosses it, or sees through it.")
GROUNDS = {
    TerrainKind.WOOD: (N_("wood"), N_("Moving costs double. A shot passes on 4+.")),
    TerrainKind.ROUGH: (N_("rough ground"), N_("Moving costs double.")),
    TerrainKind.LOW_WALL: (
        N_("low wall"),
        N_("Crossing it costs 2 cm more. A shot passes on 4+, unless the shooter is against it."),
    ),
    TerrainKind.BUILDING: (N_("building"), _SOLID),
    TerrainKind.CLIFF: (N_("rocks"), _SOLID),
    TerrainKind.WATER: (N_("deep water"), N_("Nobody crosses it.")),
    TerrainKind.ROAD: (N_("road"), N_("It is open ground.")),
}
OPTIONS: dict[str, tuple[str, str, object]] = {
    "clock": (
        N_("1 h 20 on the clock"),
        N_("The game lasts 1 hour 20 minutes instead of 12 turns. The turn that has begun is finished."),
        80,
    ),
    "second_general_yields": (
        N_("The second general yields"),
        N_("The first general stays on the centre line. The second slides sideways, and then back, to be 68 cm away."),
        True,
    ),
    "scenario_4_secondaries": (
        N_("Scrum: +2 points if the enemy is down to a quarter"),
        N_(
            "In the fourth scenario, the scrum, bringing the enemy down to a quarter of his models scores its 2 points too."
        ),
        Secondaries.ADD,
    ),
}


def side_name(side: Side) -> str:
    return _(SIDES[side])


def kit(model: Model) -> list[str]:
    stores = _("Might {might} · Will {will} · Fate {fate}", might=model.might, will=model.will, fate=model.fate)
    named = [
        *(_(name) for gear, name in _GEAR_NAMES.items() if gear in model.gear),
        *(_(SPELLS[each][0]) for each in model.spells),
    ]
    return [*[stores] * model.hero, *named, *[_("terrifying")] * model.terror]


def stat_line(model: Model) -> str:
    fight = f"{model.fight}/{model.shoot}+" if model.range else model.fight
    return _(
        "M {move} · F {fight} · S {strength} · D {defence} · A {attacks} · W {wounds} · C {courage}",
        move=number(model.pace),
        fight=fight,
        strength=model.strength,
        defence=model.armour,
        attacks=model.attacks,
        wounds=model.wounds,
        courage=model.courage,
    )
