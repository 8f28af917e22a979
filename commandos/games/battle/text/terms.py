"""The names of things."""

from collections.abc import Iterator

from commandos.engine.i18n import N_, _, labelled, ngettext, number
from commandos.games.battle.armies import Captain
from commandos.games.battle.powers import RANGE_A_LEVEL, Item, Knack, powers
from commandos.games.battle.profiles import NO_ARMOUR, PACES, Arm, Profile, Trait
from commandos.games.battle.scenario import Deployment, Hazard, Scenario, Side, TerrainKind, Victory
from commandos.games.battle.state import Ending, MoveReason, Phase, Sorcery, Spell
from commandos.games.battle.text import terms
from commandos.geometry.stands import Face, Formation

SIDES = {Side.ATTACKER: N_("Attacker"), Side.DEFENDER: N_("Defender"), Side.NEUTRAL: N_("Neutral")}
PHASES = {
    Phase.SET_UP: N_("Deployment"),
    Phase.ORDERS: N_("Orders"),
    Phase.SHOOTING: N_("Shooting and magic"),
    Phase.COMBAT: N_("Combat"),
}
ENDINGS = {Ending.TIME: N_("The last turn"), Ending.WITHDRAWAL: N_("A withdrawal")}
ARMS = {
    Arm.INFANTRY: N_("infantry"),
    Arm.CAVALRY: N_("cavalry"),
    Arm.CHARIOT: N_("chariots"),
    Arm.MONSTER: N_("monster"),
    Arm.ARTILLERY: N_("artillery"),
    Arm.MACHINE: N_("machine"),
}
FORMATIONS = {Formation.LINE: N_("Line"), Formation.COLUMN: N_("Column"), Formation.IRREGULAR: N_("Irregular")}
FACES = {
    Face.FRONT: N_("in front"),
    Face.RIGHT: N_("in the flank"),
    Face.LEFT: N_("in the flank"),
    Face.REAR: N_("in the rear"),
}
GROUNDS = {
    TerrainKind.HILL: N_("hill"),
    TerrainKind.WOOD: N_("wood"),
    TerrainKind.VILLAGE: N_("village"),
    TerrainKind.FORD: N_("ford"),
    TerrainKind.WATER: N_("deep water"),
    TerrainKind.CLIFF: N_("cliff"),
    TerrainKind.LOW_WALL: N_("low wall"),
    TerrainKind.HIGH_WALL: N_("high wall"),
    TerrainKind.ROAD: N_("road"),
}
_DENSE = N_("Infantry only. It is defended there, is ordered at −1, and sees 2 cm.")
_IMPASSABLE = N_("Impassable. Only flyers cross it.")
GROUND_RULES = {
    TerrainKind.HILL: N_("Infantry and artillery are defended against lower enemies. It hides what is behind it."),
    TerrainKind.WOOD: _DENSE,
    TerrainKind.VILLAGE: _DENSE,
    TerrainKind.FORD: N_("Closed to chariots, artillery and machines."),
    TerrainKind.WATER: _IMPASSABLE,
    TerrainKind.CLIFF: _IMPASSABLE,
    TerrainKind.LOW_WALL: N_(
        "It defends infantry and artillery behind it. Chariots, artillery and machines cannot cross."
    ),
    TerrainKind.HIGH_WALL: N_("Only infantry crosses it, and is fortified behind it."),
    TerrainKind.ROAD: N_("It changes no rule."),
}
TRAITS = {
    Trait.FLYING: N_("flying"),
    Trait.TERRIFYING: N_("terrifying"),
    Trait.ZEALOUS: N_("must charge by initiative, never driven back"),
    Trait.DULL: N_("ordered at −1"),
    Trait.REGENERATING: N_("heals 1 hit a round"),
    Trait.ALL_ROUND: N_("shoots all round"),
    Trait.MARKSMEN: N_("+1 to hit when shooting"),
    Trait.PIERCING: N_("shots worsen armour by 1"),
    Trait.CRUSHING: N_("shots ignore armour"),
    Trait.BOUNCING: N_("shots bounce 5 cm"),
    Trait.POWDER: N_("uses powder"),
}
KNACKS = {
    Knack.HATED: N_("each enemy fighting his unit has 1 more die in round one"),
    Knack.REDEPLOY: N_("may move one unit within its zone after deployment"),
    Knack.STUBBORN: N_("his unit retreats half as far"),
    Knack.RESOLUTE: N_("rerolls his first failed order"),
    Knack.TIES: N_("his side wins a drawn combat by 1"),
    Knack.STEADFAST: N_("a drive-back 6 does not confuse his unit"),
    Knack.TIRELESS: N_("orders to his unit ignore a near enemy"),
    Knack.COMMANDING: N_("as general, −1 for each 25 cm instead of 20"),
    Knack.LUCKY: N_("his unit rerolls its misses in its first round"),
    Knack.FEAR: N_("his unit ignores terror"),
    Knack.TERROR: N_("his unit is terrifying"),
    Knack.VENGEFUL: N_("+1 attack in round one"),
    Knack.KEEN: N_("his unit’s blows worsen armour by 1"),
    Knack.WARDED: N_("his unit saves on 4+ at worst, whatever strikes it"),
    Knack.CLOAKED: N_("his unit’s armour is better by 2, up to 3+, and fire cannot harm it"),
    Knack.DISPELLING: N_("once, cancels an enemy wizard’s spell on a unit within 30 cm, unless it is irresistible"),
    Knack.EMPOWERED: N_("once, rerolls a failed spell"),
}
SPELLS = {
    Spell.FIRE_LINE: (N_("Fire line"), N_("3 shots at each unit on a line, friend or foe.")),
    Spell.BOLT: (N_("Bolt"), N_("3 shots, with no armour.")),
    Spell.STOMP: (N_("Stomp"), N_("6 attacks, with no drive-back.")),
    Spell.COMMAND: (N_("Voice of command"), N_("A friendly unit moves as if ordered.")),
    Spell.HEX: (N_("Hex"), N_("Half pace and −1 attack, through the enemy’s next turn.")),
    Spell.FURY: (N_("Fury"), N_("+1 attack for each stand, in this Combat phase.")),
}
SORCERIES = {
    Sorcery.COMMAND: (N_("Domination"), N_("Unless it passes its general’s Command, you move the unit.")),
    Sorcery.REVERIE: (N_("Reverie"), N_("The unit is confused until he casts again.")),
    Sorcery.NIGHTMARE: (N_("Nightmare"), N_("Half of its stands attack their own unit.")),
    Sorcery.NEURON_BURST: (N_("Neuron burst"), N_("D6+2 attacks, with no armour.")),
}
MOVE_REASONS = {
    MoveReason.ORDER: N_("These troops may move: drag them, wheel them, or drop one on an enemy to charge."),
    MoveReason.BLUNDER: N_("Blunder! These troops may move at half pace, and cannot charge."),
    MoveReason.HOMING: N_("Drag the unit towards one of your characters."),
    MoveReason.BEWITCHED: N_("The wizard has this unit in his power, and you move it. It cannot charge."),
}
DEPLOYMENTS = {
    Deployment.LINES: N_(
        "The sides place a piece each in turn, within 20 cm of their edge. The first to finish has +1 to move first."
    ),
    Deployment.MEETING: N_(
        "The sides place a piece each in turn, in their order of march, 45 cm or more from the enemy."
    ),
    Deployment.FLANK: N_(
        "The attacker keeps a third to two thirds of his army back. It comes in by a side edge in turn 3."
    ),
    Deployment.BREAKTHROUGH: N_("The defender deploys first, and then the attacker."),
    Deployment.AMBUSH: N_(
        "The defender deploys in columns. The attacker deploys anywhere 45 cm away, and moves first."
    ),
    Deployment.SIEGE: N_(
        "The attacker deploys first, 60 cm from the wall. Infantry crosses it with ladders, and flyers pass over it."
    ),
}
BATTERING = N_(
    "Instead of shooting, the attacker may batter the gate or a stretch of the wall. Its fall confuses the defenders beside it, and lets cavalry and monsters through."
)
VICTORIES = {
    Victory.POINTS: N_(
        "Score more victory points: an enemy’s cost if it is destroyed, and half if it is down to one stand of three."
    ),
    Victory.CAPTURE: N_("End with the unit nearest to the centre. Artillery, flyers and confused units do not count."),
    Victory.BREAKTHROUGH: N_("The attacker wins with a third of his points wholly in the defender’s zone."),
    Victory.SIEGE: N_("Hold more sections of the wall. The attacker holds one by having more stands on or behind it."),
}
HAZARDS = {
    Hazard.TOWER: N_(
        "The wizard casts two spells in each Shooting phase, chosen by the other player. It takes 4+ to charge or shoot him; a charger must then break the door, and spend a turn on the stairs. He is worth 250 points."
    ),
    Hazard.DRAGON: N_(
        "The dragon may wake from turn 2. It flies at random, charges whatever it meets, and is worth 200 points."
    ),
    Hazard.HEAT: N_("As its turn starts, a unit that rolls over its Hits, or a 6, takes D3 hits."),
    Hazard.STORM: N_("Lightning strikes as each turn starts. Flyers walk, and shooting needs 4+, or a 6 with powder."),
}
# Each with the value that switches it on.
OPTIONS: dict[str, tuple[str, str, int]] = {
    "max_combat_rounds": (N_("Two rounds"), N_("A combat lasts two rounds a turn at most."), 2),
    "max_orders_per_unit": (N_("Three orders"), N_("A unit takes three orders a turn at most."), 3),
    "wide_stands": (N_("Deep stands"), N_("Only infantry faces the long edge of its stands."), False),
    "full_retreat": (
        N_("Shared retreat"),
        N_("Losers retreat by the difference divided by their number of units."),
        False,
    ),
    "under_20": (N_("Up to 20 cm"), N_("An enemy at exactly 20 cm is near."), False),
}


def cm(length: float) -> str:
    return _("{number} cm", number=number(length))


def stat_line(profile: Profile) -> str:
    parts = [_("Attacks {attacks}", attacks=profile.attacks)]
    parts += [_("Shots {shots} at {far} cm", shots=profile.shots, far=profile.range)] * bool(profile.shots)
    parts.append(_("Hits {hits}", hits=profile.hits))
    parts += [_("Armour {armour}+", armour=profile.armour)] * (profile.armour < NO_ARMOUR)
    return " · ".join(parts)


def kind_of(profile: Profile) -> str:
    pace = [] if profile.has(Trait.FLYING) else [cm(profile.pace or PACES[profile.arm])]
    return ", ".join([_(ARMS[profile.arm]), *pace, *(_(TRAITS[each]) for each in profile.traits)])


def item_effect(item: Item) -> str:
    attacks = [ngettext("+{count} attack", "+{count} attacks", item.attacks)] * bool(item.attacks)
    command = [_("+{command} Command", command=item.command)] * bool(item.command)
    return ", ".join([*attacks, *command, *(_(KNACKS[each]) for each in item.knacks)])


def gifts(captain: Captain) -> Iterator[str]:
    """What his Toughness, his level and his lores do."""
    if change := captain.toughness:
        yield _(
            "Toughness {change}: each enemy of his unit rolls {dice} dice in combat, and his unit tests the heat at {change}.",
            change=f"{change:+}",
            dice=f"{-change:+}",
        )
    if more := captain.level - 1:
        yield _(
            "Level {level}: his spells reach {far} farther, and those that strike have +{more} to their dice.",
            level=captain.level,
            far=cm(RANGE_A_LEVEL * more),
            more=more,
        )
    for lore in (powers().lores[name] for name in captain.lores):
        yield labelled(str(lore.name), _("+1 to cast {spell}", spell=_(SPELLS[Spell(lore.spell)][0])))


def side_name(scenario: Scenario, side: Side) -> str:
    """By its army, unless both have the same name."""
    if side is Side.NEUTRAL or str(scenario.attacker) == str(scenario.defender):
        return _(terms.SIDES[side])
    return str(scenario.army(side))
