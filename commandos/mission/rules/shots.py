"""The shooting phase: missiles, pebbles and shouts."""

from commandos.core.dice import Modifiers, modifiers, total
from commandos.core.errors import Refusal
from commandos.core.language import N_, _
from commandos.geometry.plane import EPSILON, Point
from commandos.mission import rolls
from commandos.mission.events import Noise, NoiseMade, PebbleThrown, Shot, Shouted, Sound
from commandos.mission.gear import Gear
from commandos.mission.orders import Pebble, Shoot, Shout
from commandos.mission.rules import sight
from commandos.mission.rules.noise import noise_of
from commandos.mission.rules.phases import check_enemy, check_turn, check_unengaged, enter_phase
from commandos.mission.rules.wounds import injure
from commandos.mission.state import Figure, Gait, Phase
from commandos.mission.table import Table
from commandos.skirmish.armoury import Weapon, WeaponRule
from commandos.skirmish.damage import Hit, suffer
from commandos.skirmish.shooting import roll_shot, shot_modifiers, strength_of

PEBBLE_RANGE = 6.0


def ballistic_skill(figure: Figure) -> int:
    return figure.stats.bs + (Gear.MARKSMAN in figure.gear)


def _check_not_shot(table: Table, figure: Figure) -> None:
    check_turn(table, figure, Phase.SHOOT)
    if figure.turn.has_shot:
        raise Refusal(_("{name} has already shot, thrown or shouted this turn.", name=figure))


def check_can_aim(table: Table, figure: Figure) -> None:
    _check_not_shot(table, figure)
    check_unengaged(table, figure)
    if figure.turn.gait is Gait.RUN:
        raise Refusal(_("{name} has run, and can neither shoot nor throw.", name=figure))
    if figure.stats.bs == 0:
        raise Refusal(_("{name} has no Ballistic Skill.", name=figure))


def spend_shot(table: Table, figure: Figure) -> None:
    enter_phase(table, figure, Phase.SHOOT)
    figure.turn.has_shot = True


def ready_weapon(table: Table, figure: Figure, weapon_id: str | None = None) -> Weapon:
    """The missile weapon of that id, or his first one, if he can fire it now."""
    weapon = next((each for each in figure.fighter.missiles if weapon_id in (None, each.id)), None)
    if weapon is None:
        raise Refusal(_("{name} has no such missile weapon.", name=figure))
    check_can_aim(table, figure)
    if WeaponRule.MOVE_OR_FIRE in weapon.rules and figure.turn.moved:
        raise Refusal(
            _("{weapon}: it cannot be fired in a turn in which {name} has moved.", weapon=weapon.name, name=figure)
        )
    if figure.fired.count((weapon.id, table.clock.round - 1)) >= figure.fighter.missiles.count(weapon):
        raise Refusal(_("{weapon}: {name} is reloading this turn.", weapon=weapon.name, name=figure))
    return weapon


def has_cover(table: Table, eye: Point, target: Figure) -> bool:
    """Whether something hides any part of his base."""
    across = eye.bearing(target.at) + 90
    edges = (target.at.ahead(across, side * (target.radius - 0.01)) for side in (-1, 1))
    return not all(table.terrain.walls.clear(eye, edge) for edge in edges)


def aim(table: Table, figure: Figure, target: Figure, weapon: Weapon) -> Modifiers:
    """The modifiers of this shot, if the target can be shot at."""
    check_enemy(figure, target)
    if not sight.sees(table, figure, sight.mark_of(target)):
        raise Refusal(_("{name} cannot see {target}.", name=figure, target=target))
    distance = figure.at.distance(target.at)
    if not figure.at.within(weapon.range, target.at):
        raise Refusal(
            _("{target} is {far} away, beyond the range of {range}.", target=target, far=distance, range=weapon.range)
        )
    if table.opponents(target):
        raise Refusal(_("{target} is in a melee, and nobody shoots into one.", target=target))
    cover = has_cover(table, figure.at, target)
    return shot_modifiers(weapon, distance, figure.turn.moved > 0, cover, target.fighter.profile.size.is_big)


def _check_nearest(table: Table, sentry: Figure, target: Figure, weapon: Weapon, changes: Modifiers) -> None:
    """A sentry shoots the nearest enemy, unless he is fallen or the target is big or easier to hit."""
    if sentry.is_commando or WeaponRule.PICKS_TARGET in weapon.rules or target.fighter.profile.size.is_big:
        return
    for enemy in table.enemies(sentry):
        if enemy.able and sentry.at.distance(enemy.at) < sentry.at.distance(target.at) - EPSILON:
            try:
                easier = total(changes) > total(aim(table, sentry, enemy, weapon))
            except Refusal:
                continue
            if not easier:
                raise Refusal(_("A sentry must shoot the nearest enemy: {target}.", target=enemy))


def missile_hit(figure: Figure, weapon: Weapon) -> Hit:
    injury = modifiers((Gear.MARKSMAN in figure.gear, N_("marksman"), 1))
    return Hit(strength_of(weapon, figure.fighter), weapon, injury=injury)


def shoot(table: Table, order: Shoot) -> None:
    figure, target = table.figures[order.figure], table.figures[order.target]
    weapon = ready_weapon(table, figure, order.weapon)
    changes = aim(table, figure, target, weapon)
    _check_nearest(table, figure, target, weapon, changes)
    spend_shot(table, figure)
    figure.facing = figure.at.bearing(target.at)
    throw = roll_shot(table.dice, ballistic_skill(figure), changes)
    damage = suffer(table.dice, target.fighter, target.condition, [missile_hit(figure, weapon)] * throw.passed)
    table.emit(Shot(target.id, int(throw.passed), damage.wounded, figure.id, weapon.id, throws=(throw, *damage.throws)))
    injure(table, target, damage.condition)
    discharge(table, figure, weapon)


def discharge(table: Table, figure: Figure, weapon: Weapon) -> None:
    """A weapon that is fired may need reloading, and a commando's is heard."""
    if WeaponRule.SLOW_RELOAD in weapon.rules:
        recent = [shot for shot in figure.fired if shot[1] >= table.clock.round - 1]
        figure.fired = (*recent, (weapon.id, table.clock.round))
    if figure.is_commando and weapon.noise:
        table.emit(NoiseMade(Noise(Sound.SHOT, figure.at, weapon.noise, figure.id)))


def check_pebble(table: Table, figure: Figure) -> None:
    if not figure.is_commando or figure.is_creature:
        raise Refusal(_("Only commandos throw pebbles, and never animals or daemons."))
    check_can_aim(table, figure)


def throw_pebble(table: Table, order: Pebble) -> None:
    figure, lands = table.figures[order.figure], order.at
    check_pebble(table, figure)
    if not figure.at.within(PEBBLE_RANGE, order.at):
        far = figure.at.distance(order.at)
        raise Refusal(_("That point is {far} away, and a pebble carries {range}.", far=far, range=PEBBLE_RANGE))
    if not table.terrain.holds(order.at) or not table.terrain.walls.clear(figure.at, order.at):
        raise Refusal(_("{name} cannot see that point.", name=figure))
    spend_shot(table, figure)
    throws = [roll_shot(table.dice, ballistic_skill(figure))]
    if not throws[0].passed:
        throws += [distance := table.dice.roll(rolls.SCATTER), hour := table.dice.roll(rolls.DIRECTION)]
        lands = table.terrain.first_stop(order.at, order.at.ahead(30 * hour.score, distance.score))
    throws.append(loudness := table.dice.roll(rolls.PEBBLE, 2))
    table.emit(PebbleThrown(figure.id, order.at, lands, throws=tuple(throws)))
    table.emit(NoiseMade(Noise(Sound.PEBBLE, lands, float(loudness.score))))


def check_shout(table: Table, figure: Figure) -> None:
    group = table.group_of(figure)
    if group is None:
        raise Refusal(_("Only sentries shout the alarm."))
    _check_not_shot(table, figure)
    if not group.may_shout:
        raise Refusal(_("A group shouts once a turn, and not in the turn in which a shout woke it."))


def shout(table: Table, order: Shout) -> None:
    figure = table.figures[order.figure]
    check_shout(table, figure)
    spend_shot(table, figure)
    assert figure.group
    table.groups[figure.group].may_shout = False
    table.emit(Shouted(figure.id))
    table.emit(NoiseMade(noise_of(Sound.SHOUT, figure)))
