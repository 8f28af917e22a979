"""Exact odds of an attack, as the side that would make it knows things."""

from fractions import Fraction

from attrs import evolve, frozen

from commandos.core.dice import Dice, Modifiers, total
from commandos.mission import events, rolls
from commandos.mission.dispatch import carry_out
from commandos.mission.orders import Charge, Shoot
from commandos.mission.rules import boats, charges, fights, noise, shots, wounds
from commandos.mission.state import Figure, Gait
from commandos.mission.table import Table
from commandos.mission.view import View, table_of
from commandos.skirmish import odds
from commandos.skirmish import rolls as base_rolls
from commandos.skirmish.armoury import Weapon
from commandos.skirmish.shooting import roll_shot

# Tests on the way to a blow, and the face that passes them: the odds are those of a charge that gets there.
_PASSED = (base_rolls.CHARGE, base_rolls.FEAR, base_rolls.TERROR, base_rolls.JUMP, rolls.TRAP)


@frozen
class Prospect:
    outcomes: dict[str, Fraction]
    unnoticed: Fraction | None = None
    hit: Fraction | None = None
    rattle: Fraction = Fraction(0)  # if he dies
    overheard_by: tuple[str, ...] = ()  # the groups in earshot of that


def blow_odds(table: Table, attacker: Figure, defender: Figure, first_round: bool = True) -> dict[str, Fraction]:
    stance = fights.stance(table, attacker, defender)
    stance = stance if first_round else evolve(stance, first_round=False)
    return odds.outcomes(odds.melee_odds(attacker.armed, stance, defender.armed, defender.condition))


def _chance(at_least: int) -> Fraction:
    return Fraction(min(6, max(0, 7 - at_least)), 6)


def unnoticed_chance(figure: Figure, victim: Figure, gait: Gait) -> Fraction:
    return 1 - _chance(charges.NOTICED_ON - int(total(charges.notice_modifiers(figure, victim, gait))))


def _with_rattle(table: Table, victim: Figure, prospect: Prospect) -> Prospect:
    if victim.is_commando:
        return prospect
    cry = noise.noise_of(events.Sound.RATTLE, victim)
    near = [
        s
        for s in table.friends(victim)
        if s.conscious and not table.is_aware(s) and s.at.within(noise.carries(table, cry, s), cry.at)
    ]
    return evolve(
        prospect,
        rattle=wounds.RATTLE_CHANCE,
        overheard_by=tuple(dict.fromkeys(s.group or "" for s in near)),
    )


def melee_prospect(view: View, attacker: str, defender: str) -> Prospect:
    table = table_of(view)
    return _with_rattle(
        table, table.figures[defender], Prospect(blow_odds(table, table.figures[attacker], table.figures[defender]))
    )


def charge_prospect(view: View, order: Charge) -> Prospect | None:
    """The charger's own blows, both when he is noticed and when he is not, weighed by the chance of each."""
    results, unnoticed = [], None
    for face in (1, 6):
        table = table_of(view.copy())
        for die in _PASSED:
            table.dice.force(die.name, always=1)
        table.dice.force(rolls.NOTICE.name, (face,))
        carry_out(table, order)
        figure = table.figures[order.figure]
        if not (targets := fights.targets_for(table, figure)):
            return None
        results.append(blow_odds(table, figure, targets[0]))
        unnoticed = next(
            (1 - _chance(e.throws[0].at_least or 0) for e in table.events if isinstance(e, events.NoticeRolled)), None
        )
        if unnoticed is None:
            break
    share = Fraction(1) if unnoticed is None else unnoticed
    mixed = {name: share * results[0][name] + (1 - share) * results[-1][name] for name in results[0]}
    before = table_of(view)
    return _with_rattle(before, before.figures[targets[0].id], Prospect(mixed, unnoticed))


def shot_prospect(view: View, order: Shoot) -> Prospect:
    table = table_of(view)
    figure, target = table.figures[order.figure], table.figures[order.target]
    return _with_rattle(table, target, shot_odds(table, figure, target, *shots.plan_shot(table, order), order.twice))


def shot_odds(
    table: Table, figure: Figure, target: Figure, weapon: Weapon, changes: Modifiers, twice: bool = False
) -> Prospect:
    hit = evolve(shots.missile_hit(figure, weapon), lethal=target.turn.unaware and table.scenario.rules.lethal_sneak)
    aboard = table.site.boat_under(target.at) is not None

    def hits(dice: Dice) -> int:
        landed = [roll_shot(dice, shots.ballistic_skill(figure), changes).passed for _shot in range(1 + twice)]
        return sum(each and not (aboard and boats.strikes_hull(dice).passed) for each in landed)

    counts = odds.chances(hits)
    outcomes = odds.outcomes(
        odds.then(counts, lambda count: odds.hit_odds(target.fighter, target.condition, (hit,) * count))
    )
    return Prospect(outcomes, hit=1 - counts.get(0, Fraction(0)))
