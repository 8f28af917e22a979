"""What a match asks of its players, and how far they have got."""

from collections.abc import Iterator

from commandos.engine.i18n import N_, _, labelled
from commandos.games.match import scoring
from commandos.games.match.rules import victory
from commandos.games.match.scenario import PLAYERS, Aim, Scenario, Side
from commandos.games.match.state import Role
from commandos.games.match.table import Table
from commandos.games.match.text.terms import BONUSES, FEATS, OPTIONS, side_name

_DOUBLE = N_("Twice the enemy’s score is a major win, and any lead a minor one.")
_RULES = {
    Aim.WARGS: (
        N_("Each warg that you kill scores 1, and breaking the enemy (half his figures lost) scores 8."),
        N_("A warg charges whoever comes within 24 cm. A dead one comes back next turn, on a flank."),
        _DOUBLE,
    ),
    Aim.GENERAL: (
        N_("Your general scores the cost of every enemy who dies in his fights, whoever strikes."),
        N_("The game also ends with the turn in which an army is quartered (three quarters lost)."),
        _DOUBLE,
    ),
    Aim.HOBBITS: (
        N_(
            "Each side hides a hobbit under one of its three tokens. Pass within 14 cm of the enemy’s to turn them over."
        ),
        N_("Touch a hobbit to take him. His carrier moves 10 cm, cannot be shot, and lets go if he is charged."),
        N_("Holding both at the end is a major win, and one against none a minor one."),
    ),
    Aim.PITCHED: (
        N_("Quarter the enemy (three quarters lost), without being quartered yourself."),
        N_("That is a major win if your army is not broken (half lost), and a minor one if it is."),
    ),
}


def rules(scenario: Scenario) -> Iterator[str]:
    yield from map(_, _RULES[scenario.aim])
    if scenario.aim is Aim.GENERAL and scenario.rules.second_general_yields:
        yield _(OPTIONS["second_general_yields"][1])
    bonuses = scoring.bonuses_of(scenario.aim, scenario.rules.scenario_4_secondaries)
    yield _(
        "Tournament points: 10 to 0 for a major win, 7 to 3 for a minor one, and 4 each for a draw. Then: {bonuses}.",
        bonuses=", ".join(f"{_(BONUSES[each])} +{scoring.POINTS[each]}" for each in bonuses),
    )
    if minutes := scenario.rules.clock:
        yield _("The game lasts {minutes} minutes. The turn that has begun is finished.", minutes=minutes)
    else:
        yield _("The game lasts {turns} turns.", turns=scenario.turns)


def strength(table: Table, side: Side) -> str:
    facts = victory.facts(table, side)
    lost = _("Lost {lost} of {models}", lost=facts.lost, models=facts.models)
    if facts.quartered:
        return _("{lost}: quartered.", lost=lost)
    if facts.broken:
        return _("{lost}: broken. Quartered at {limit}.", lost=lost, limit=scoring.three_quarters(facts.models))
    return _("{lost}. Broken at {limit}.", lost=lost, limit=scoring.broken_at(facts.models))


def progress(table: Table) -> Iterator[str]:
    aim = table.scenario.aim
    if aim is Aim.PITCHED:
        told = (
            _("{side} {across} of {needed}", side=side_name(side), across=facts.across, needed=facts.needed_across)
            for side in PLAYERS
            for facts in [victory.facts(table, side)]
        )
        yield _("Past the midline, of those needed: {armies}.", armies=", ".join(told))
    elif aim is Aim.HOBBITS:
        for hobbit in table.cast_as(Role.HOBBIT):
            holder = table.figures.get(hobbit.carrier)
            state = (
                _("held ({side})", side=side_name(holder.side))
                if holder
                else _("free")
                if hobbit.fielded
                else _("hidden")
            )
            yield labelled(hobbit, state)
    elif aim is Aim.WARGS:  # a general's tally is the score itself
        counts = ", ".join(f"{side_name(side)} {victory.facts(table, side).feats}" for side in PLAYERS)
        yield labelled(_(FEATS[aim]), counts)
