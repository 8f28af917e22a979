"""A battle settled by the power ratio."""

from collections.abc import Collection
from itertools import accumulate

from attrs import evolve

from commandos.campaign import rolls
from commandos.campaign.battles import Battle, Casting, Margin, Method, Result
from commandos.engine.dice import Dice

_MARGINS = {3: Margin.MINOR, 5: Margin.SOLID, 7: Margin.MASSACRE}
_SIXTHS_LEFT = {Margin.MINOR: 3, Margin.SOLID: 2, Margin.MASSACRE: 1}
_OVERWHELMING = 1.5


def strengths(battle: Battle) -> list[int]:
    return [max(1, sum(force.points for force in camp)) for camp in battle.camps]


def chance(battle: Battle, seat: int) -> float:
    """That he wins if it is rolled."""
    power = strengths(battle)
    return (1 - 1 / rolls.DRAW.faces) * power[battle.camp_of(seat)] / sum(power)


def _winner(battle: Battle, dice: Dice) -> int | None:
    if dice.face(rolls.DRAW) == 1:
        return None
    bounds = list(accumulate(strengths(battle)))
    ticket = dice.face(rolls.lot(bounds[-1], "victory"))
    return next(camp for camp, bound in enumerate(bounds) if ticket <= bound)


def roll(battle: Battle, dice: Dice, facts: Collection[str]) -> Result:
    """`facts` are those that the campaign has a use for."""
    winner = _winner(battle, dice)

    def falls(seat: int) -> bool:
        return dice.face(rolls.FALLEN) >= (5 if winner is None else 6 if battle.camp_of(seat) == winner else 4)

    result = Result(winner, Method.ROLLED, fallen=tuple(each.id for each in battle.characters if falls(each.seat)))
    if "warlord" in facts:
        result = evolve(
            result,
            warlords=tuple(force.seat for force in battle.forces if not force.general and falls(force.seat)),
            lords_of_war=tuple(
                force.seat for force in battle.forces for _lord in range(force.lords_of_war) if falls(force.seat)
            ),
        )
    if "margin" in facts:
        result = _in_detail(battle, dice, result, facts)
    return result


def _in_detail(battle: Battle, dice: Dice, result: Result, facts: Collection[str]) -> Result:
    challenges = [
        (general.id, victim.id)
        for victim in battle.characters
        if victim.id in result.fallen
        and (general := battle.enemies_of(victim.seat)[0].general)
        and general.id not in result.fallen
        and dice.face(rolls.CHALLENGE) >= 5
    ]
    castings = []
    for wizard in battle.characters:
        if wizard.magic:
            spells = dice.face(rolls.SPELLS) + wizard.magic.level - 2
            castings.append(
                Casting(wizard.id, spells, sum(dice.face(rolls.IRRESISTIBLE) == 6 for _spell in range(spells)))
            )
    result = evolve(result, challenges=tuple(challenges), castings=tuple(castings))
    if result.winner is None:
        return result
    power = strengths(battle)
    margin = rolls.read(_MARGINS, dice.face(rolls.MARGIN) + (power[result.winner] >= _OVERWHELMING * min(power)))
    result = evolve(result, margin=margin)
    if "survivors" in facts:
        result = evolve(result, survivors=battle.defender.points * _SIXTHS_LEFT[margin] // 6)
    if "slayer" in facts and (face := dice.face(rolls.MONSTER)) >= 5:
        result = evolve(result, slayer=result.winner, in_melee=face == 6)
    return result
