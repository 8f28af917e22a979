"""The rules of a real table, as the battle's sheet gives them."""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction

from commandos.campaign import terms
from commandos.campaign.battles import Battle, Fight, Margin, least_lead
from commandos.campaign.kingdoms.arrivals import Field
from commandos.campaign.view import Row, Section
from commandos.engine.i18n import N_, _
from commandos.engine.log import percent
from commandos.games.battle.rules.victory import extra_sections

FIELDS = {
    Field.PITCHED: N_("Pitched Battle"),
    Field.MEETING: N_("Meeting"),
    Field.FLANK: N_("Flank Attack"),
    Field.CAPTURE: N_("Capture"),
    Field.BREAKTHROUGH: N_("Breakthrough"),
    Field.AMBUSH: N_("Ambush"),
    Field.SIEGE: N_("Siege"),
    Field.TOWER: N_("The wizard’s tower"),
    Field.DRAGON: N_("The dragon’s land"),
    Field.HEAT: N_("Heat wave"),
    Field.STORM: N_("Storm"),
}
_PLAYED_AS = {
    Field.TOWER: Field.PITCHED,
    Field.STORM: Field.PITCHED,
    Field.DRAGON: Field.MEETING,
    Field.HEAT: Field.MEETING,
}
_SIX_TURNS = N_("6 turns. Victory points decide.")
_RULES = {
    Field.PITCHED: (
        N_(
            "The players place a unit each in turn, in zones 24″ apart. The first to finish has +1 to the roll for the first turn."
        ),
        _SIX_TURNS,
    ),
    Field.MEETING: (
        N_(
            "Each player writes down his order of march, with characters last, and they place a unit each in turn in that order."
        ),
        N_("Units stay in their own half, 6″ from the centre line, 12″ from the sides and 18″ from any enemy."),
        _SIX_TURNS,
    ),
    Field.FLANK: (
        N_(
            "The lines start 24″ apart. The attacker splits his army in two, each part holding a third of his points or more."
        ),
        N_("One part starts on the table. The other comes on by one side edge in turn 3."),
        _SIX_TURNS,
    ),
    Field.CAPTURE: (
        N_("Deploy as for a Pitched Battle, with an objective at the centre."),
        N_("4 turns, then one more on 2+, another on 3+, and so on."),
        N_("The nearest unit of Unit Strength 5 or more that is not fleeing wins. The dearer unit wins a tie."),
    ),
    Field.BREAKTHROUGH: (
        N_("The defender deploys, then the attacker, in opposite zones 24″ apart."),
        N_(
            "5 turns. The attacker wins with a third of his points in the defender’s zone; otherwise the defender does."
        ),
    ),
    Field.AMBUSH: (
        N_("The marching army deploys first, within 12″ of an edge, in columns no more than 3 wide."),
        N_("The nomads deploy 18″ away, and move first. Nobody scouts."),
        N_("5 turns. Victory points decide."),
    ),
    Field.SIEGE: (
        N_("The besieger deploys first, 24″ from the castle. Nobody scouts."),
        N_("7 turns. Whoever holds more of the castle’s sections wins."),
    ),
    Field.TOWER: (
        N_(
            "A level 4 human wizard lord holds a tower at the centre. The player who is not taking his turn controls him."
        ),
        N_(
            "In each player’s magic phase he casts two spells at most, at 24″, with 4 power dice. He has 6 dispel dice of his own."
        ),
        N_("Command, 5+: unless the unit passes a Leadership test, the wizard moves it."),
        N_("Reverie, 6+: the unit is stupid until the spell ends or he casts another."),
        N_(
            "Nightmare, 7+: half the unit’s models, rounded up and without its champion, each hit it once for each attack, at their weapon’s Strength."
        ),
        N_("Neuron burst, 9+: D6+2 hits of Strength 3, against which only ward saves count."),
        N_(
            "He is in hard cover (5+ save), and has a 4+ ward save. To charge him, shoot him, or use on him an item that no wizard bears, first roll 4+. Spells need no roll."
        ),
        N_("The door has T 6 and 2 W. The stairs then take a turn, and only one assailant fights at the top."),
        N_("Killing him is worth 250 victory points. In melee, it also wins his artefact."),
    ),
    Field.DRAGON: (
        N_("A lair lies on one side edge, as far from each deployment zone."),
        N_(
            "Roll as each player’s turn starts. The dragon wakes on 4+ in turn 2, 3+ in turn 3 and 2+ in turn 4; in turn 5 it wakes anyway."
        ),
        N_(
            "In each player’s turn it then flies 6D6″ where the scatter die points, and stops at the table’s edge. It charges the first unit in its way, and may so leave a combat."
        ),
        N_(
            "On a Hit it stays, and breathes (Strength 4) on the nearest unit. If it meets no unit, the scatter die gives its facing."
        ),
        N_("WS 5, BS 0, S 6, T 5, W 5, I 4, A 6, Ld 9. Terror, large target, scaly skin (3+ save)."),
        N_("Killing it is worth 200 victory points. In melee, it also wins the dragonskin cloak."),
    ),
    Field.HEAT: (
        N_(
            "As a player’s turn starts, each of his units tests the Toughness of most of its models, or loses D3 of them with no save. Characters are spared."
        ),
    ),
    Field.STORM: (
        N_(
            "As each player’s turn starts, both roll a D6. The lower, or each on a tie, picks one of his units to take D6 hits of Strength 5."
        ),
        N_("Flyers move on the ground. Once in each phase, a unit needs 4+ to shoot, or a 6 if it uses powder."),
    ),
}
REINFORCEMENT_ROLLS, WAKING_ROLLS = (4, 3, 2), (4, 4, 3, 3)


def by_then(needs: Iterable[int]) -> list[Fraction]:
    """The chance that one of these D6 rolls has succeeded, after each."""
    missed, chances = Fraction(1), []
    for need in needs:
        missed *= Fraction(need - 1, 6)
        chances.append(1 - missed)
    return chances


def half(value: int) -> int:
    return math.ceil(value / 2)


def nightmare_hits(models: int, attacks: int) -> int:
    return half(models) * attacks


def _figures(battle: Battle, field: Field) -> Iterator[str]:
    if field is Field.TOWER:
        yield _("For instance, a Nightmare on 15 models with 2 attacks gives {hits} hits.", hits=nightmare_hits(15, 2))
    if field is Field.DRAGON:
        second, third = by_then(WAKING_ROLLS)[1::2]
        yield _(
            "It is awake by the end of turn 2 in {second} of games, and of turn 3 in {third}.",
            second=percent(second),
            third=percent(third),
        )
    if field is Field.SIEGE:
        yield _("Extra walls, each with a tower: {count}.", count=extra_sections(battle.defender.points))
    if battle.fight is Fight.SIEGE:
        yield _(
            "Any reinforcements come on together by a table edge, on 4+ in turn 3, 3+ in turn 4, and then 2+ (there by then: {chances}). They cannot charge in that turn.",
            chances=terms.listed(map(percent, by_then(REINFORCEMENT_ROLLS))),
        )
    if battle.fight is Fight.FORTRESS:
        yield _(
            "If the attacker wins, count the points that the defender has left, runaways included: they face a siege next month."
        )
    if battle.fight is Fight.RESISTANCE:
        yield _("A victory also wins a magic item of the beaten race, of 25 points at most.")


def sheet(battle: Battle) -> Iterator[Section]:
    field = Field(battle.scenario)
    for each in dict.fromkeys((_PLAYED_AS.get(field, field), field)):
        lines = [*map(_, _RULES[each]), *(_figures(battle, field) if each is field else ())]
        yield Section("rules", _(FIELDS[each]), tuple(map(Row, lines)))
    margins = (
        _(
            "{margin}: a lead of {lead} or more",
            margin=_(terms.MARGINS[each]).capitalize(),
            lead=least_lead(each, battle.larger_army),
        )
        for each in Margin
        if each
    )
    rows = (
        Row(_("The table is 72″ × 48″. A unit that is dead, fled or fleeing scores its cost.")),
        Row(_("One below half strength scores half, rounded up: {half} for a unit of 325.", half=half(325))),
        Row(
            _(
                "100 each: an uncontested quarter (Unit Strength 5 or more), the enemy general, a captured standard, the battle standard."
            )
        ),
        Row(
            _(
                "Where an objective decides, its winner has at least a minor victory. Otherwise a smaller lead is a draw."
            ),
            tuple(margins),
        ),
        Row(
            _(
                "Note the characters who fall, who slays whom in a challenge, and each wizard’s spells and irresistible casts."
            )
        ),
    )
    yield Section("scoring", _("Victory points"), rows)
