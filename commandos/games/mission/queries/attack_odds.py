"""Exact odds of an attack, as the side that would make it knows things."""

from fractions import Fraction

from attrs import evolve, frozen

from commandos.engine.dice import Dice, Modifiers, total
from commandos.games.mission.combat import odds
from commandos.games.mission.combat.armoury import Weapon
from commandos.games.mission.combat.blows import pistols_fired, strike_rank
from commandos.games.mission.combat.damage import Damage
from commandos.games.mission.combat.fighter import Health
from commandos.games.mission.combat.odds import Chances
from commandos.games.mission.combat.shooting import roll_shot
from commandos.games.mission.events import Noise, Sound
from commandos.games.mission.queries.forks import earshot, forks
from commandos.games.mission.queries.risks import NoiseRisk
from commandos.games.mission.rules import boats, charges, melee, noise, shooting, wounds
from commandos.games.mission.rules.charges import Charge, NoticeRolled
from commandos.games.mission.rules.shooting import Shoot
from commandos.games.mission.state import Figure, Gait, TurnFlags
from commandos.games.mission.table import Table
from commandos.games.mission.view import View, sandbox


@frozen
class AttackOdds:
    outcomes: dict[str, Fraction]
    unnoticed: Fraction | None = None
    hit: Fraction | None = None
    rattle: Fraction = Fraction(0)  # if he dies
    overheard_by: tuple[str, ...] = ()  # the groups in earshot of that
    contact: Fraction = Fraction(1)  # that a charge comes to blows at all
    shot: NoiseRisk | None = None  # fired in the melee
    forestalled_by: tuple[str, ...] = ()  # enemies who may fell him before he strikes, which the outcomes do not count
    spares: bool = False  # he will hold his blows


_SPARED = AttackOdds(odds.outcomes({(Health.STANDING, False): Fraction(1)}), spares=True)


def _in_their_next_round(table: Table, attacker: Figure, defender: Figure) -> tuple[Figure, Figure]:
    if not attacker.turn.fought:
        return attacker, defender
    one, other = (
        evolve(each, turn=TurnFlags(), opponents=frozenset(enemy.id for enemy in table.opponents(each)))
        for each in (attacker, defender)
    )
    return one, other


def blow_odds(table: Table, attacker: Figure, defender: Figure, ordinary: bool = False) -> dict[str, Fraction]:
    """Of any opening shot, then his blows, in the next round that they fight. `ordinary` blows lack a first round's bonuses."""
    attacker, defender = _in_their_next_round(table, attacker, defender)
    stance = melee.stance(table, attacker, defender)
    stance = evolve(stance, first_round=False) if ordinary else stance

    def blows(shot: Damage) -> Chances[tuple[Health, bool]]:
        health = shot.condition.health
        felled = defender.able and health is not Health.STANDING  # and so not his to finish
        if health is Health.OUT or (felled and any(e.able and e.id != defender.id for e in table.opponents(attacker))):
            return {(health, True): Fraction(1)}
        struck = odds.melee_odds(
            attacker.armed,
            stance,
            defender.armed,
            evolve(shot.condition, health=Health.STANDING) if felled else shot.condition,
            defender.turn.parry_spent or felled,
            shot.critical_spent,
        )
        return odds.then(struck, lambda blow: {(max(health, blow[0]), shot.wounded or blow[1]): Fraction(1)})

    weapon = melee.opening_weapon(attacker)
    if weapon and all(first.id == defender.id for first in melee.targets_for(table, attacker)[:1]):
        return odds.outcomes(odds.then(_shot(table, attacker, defender, weapon, melee.IN_MELEE)[1], blows))
    return odds.outcomes(blows(Damage(defender.condition)))


def _chance(at_least: int) -> Fraction:
    return Fraction(min(6, max(0, 7 - at_least)), 6)


def unnoticed_chance(figure: Figure, victim: Figure, gait: Gait) -> Fraction:
    return 1 - _chance(charges.NOTICED_ON - int(total(charges.notice_modifiers(figure, victim, gait))))


def _with_rattle(table: Table, victim: Figure, attack: AttackOdds) -> AttackOdds:
    if victim.is_commando:
        return attack
    cry = noise.noise_of(Sound.RATTLE, victim)
    near = [
        s
        for s in table.friends(victim)
        if s.conscious and not table.takes_orders(s) and s.at.within(noise.carries(table, cry, s), cry.at)
    ]
    return evolve(
        attack,
        rattle=wounds.RATTLE_CHANCE,
        overheard_by=tuple(dict.fromkeys(s.group or "" for s in near)),
    )


def _fired(table: Table, figure: Figure, enemy: Figure) -> NoiseRisk | None:
    """The loudest weapon that a commando fires in this melee."""
    fired = [melee.opening_weapon(figure), *pistols_fired(figure.armed, melee.stance(table, figure, enemy))]
    if not (radius := max((weapon.noise for weapon in fired if weapon and figure.is_commando), default=0)):
        return None
    made = Noise(Sound.SHOT, figure.at, radius, figure.id)
    return NoiseRisk(made.sound, noise.carries(table, made), earshot(table, made), (made.at,))


def _forestalling(table: Table, figure: Figure, target: Figure) -> tuple[str, ...]:
    def rank(one: Figure, other: Figure) -> tuple[int, int]:
        return strike_rank(one.armed, melee.stance(table, one, other))

    pairs = (_in_their_next_round(table, figure, enemy) for enemy in table.opponents(figure) if enemy.able)
    return tuple(e.id for own, e in pairs if melee.opening_weapon(e) or rank(e, own) <= rank(own, target))


def melee_odds(view: View, attacker: str, defender: str) -> AttackOdds:
    table = sandbox(view)
    figure, enemy = table.figures[attacker], table.figures[defender]
    if melee.spares(table, figure, enemy):
        return _SPARED
    attack = AttackOdds(
        blow_odds(table, figure, enemy),
        shot=_fired(table, *_in_their_next_round(table, figure, enemy)),
        forestalled_by=_forestalling(table, figure, enemy),
    )
    return _with_rattle(table, enemy, attack)


def charge_odds(view: View, order: Charge) -> AttackOdds | None:
    """The charger's own attack, over every way that the tests and traps on his way can go. None if none brings him there."""
    outcomes, unnoticed, arrivals = odds.outcomes({}), None, []
    for fork in forks(view, order):
        table, figure = fork.table, fork.table.figures[order.figure]
        if figure.able and not figure.fleeing and (targets := melee.targets_for(table, figure)):
            arrivals.append((fork, figure, targets[0]))
            spared = melee.spares(table, figure, targets[0])
            for name, chance in (_SPARED.outcomes if spared else blow_odds(table, figure, targets[0])).items():
                outcomes[name] += fork.chance * chance
            if any(isinstance(event, NoticeRolled) for event in table.events):
                unnoticed = (unnoticed or Fraction(0)) + fork.chance * figure.turn.sneaked
    if not (contact := sum((fork.chance for fork, _figure, _target in arrivals), Fraction(0))):
        return None
    outcomes["unharmed"] += 1 - contact
    first, figure, target = arrivals[0]
    if melee.spares(first.table, figure, target):
        return AttackOdds(outcomes, unnoticed, contact=contact, spares=True)
    forestalling = (name for fork, *pair in arrivals for name in _forestalling(fork.table, *pair))
    attack = AttackOdds(
        outcomes,
        unnoticed,
        contact=contact,
        shot=_fired(first.table, figure, target),
        forestalled_by=tuple(dict.fromkeys(forestalling)),
    )
    return _with_rattle(sandbox(view), view.figures[target.id], attack)


def shooting_odds(view: View, order: Shoot) -> AttackOdds:
    table = sandbox(view)
    figure, target = table.figures[order.figure], table.figures[order.target]
    return _with_rattle(table, target, shot_odds(table, figure, target, *order.plan(table), order.twice))


def shot_odds(
    table: Table, figure: Figure, target: Figure, weapon: Weapon, changes: Modifiers, twice: bool = False
) -> AttackOdds:
    hit, damages = _shot(table, figure, target, weapon, changes, twice)
    states = odds.then(damages, lambda damage: {(damage.condition.health, damage.wounded): Fraction(1)})
    return AttackOdds(odds.outcomes(states), hit=hit)


def _shot(
    table: Table, figure: Figure, target: Figure, weapon: Weapon, changes: Modifiers, twice: bool = False
) -> tuple[Fraction, Chances[Damage]]:
    """The chance that he is hit at all, and what it does to him."""
    hit = evolve(shooting.missile_hit(figure, weapon), lethal=target.turn.unaware and table.scenario.rules.lethal_sneak)
    aboard = table.site.boat_under(target.at) is not None

    def hits(dice: Dice) -> int:
        landed = [roll_shot(dice, shooting.ballistic_skill(figure), changes).passed for _shot in range(1 + twice)]
        return sum(each and not (aboard and boats.strikes_hull(dice).passed) for each in landed)

    counts = odds.chances(hits)
    damages = odds.then(counts, lambda count: odds.damage_odds(target.fighter, target.condition, (hit,) * count))
    return 1 - counts.get(0, Fraction(0)), damages
