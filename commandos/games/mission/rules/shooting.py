"""The shooting phase: missiles, pebbles and shouts."""

from attrs import evolve

from commandos.engine.dice import Modifiers, modifiers, total
from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _, number
from commandos.games.mission import rolls
from commandos.games.mission.combat.armoury import Weapon, WeaponRule
from commandos.games.mission.combat.damage import Hit, suffer
from commandos.games.mission.combat.shooting import roll_shot, shot_modifiers, strength_of
from commandos.games.mission.events import Noise, NoiseMade, PebbleThrown, Shot, Shouted, Sound
from commandos.games.mission.gear import Gear
from commandos.games.mission.orders import Pebble, Shoot, Shout
from commandos.games.mission.rules import boats, disguise, hiding, sight
from commandos.games.mission.rules.cover import has_cover
from commandos.games.mission.rules.noise import make_noise, noise_of
from commandos.games.mission.rules.preconditions import (
    check_composed,
    check_enemy,
    check_hands_free,
    check_turn,
    check_unengaged,
    enter_phase,
)
from commandos.games.mission.rules.wounds import injure
from commandos.games.mission.state import Figure, Gait, Phase
from commandos.games.mission.table import Table
from commandos.geometry.plane import EPSILON

PEBBLE_RANGE = 6.0
COMMANDING_HEIGHT = 2.0


def ballistic_skill(figure: Figure) -> int:
    return figure.stats.bs + (Gear.MARKSMAN in figure.gear)


def _check_not_shot(table: Table, figure: Figure) -> None:
    check_turn(table, figure, Phase.SHOOT)
    if figure.turn.has_shot:
        raise Refusal(_("{name} has no shot, throw or shout left this turn.", name=figure))


def check_can_aim(table: Table, figure: Figure) -> None:
    _check_not_shot(table, figure)
    check_unengaged(table, figure)
    check_hands_free(figure)
    if figure.swimming:
        raise Refusal(_("Nobody shoots or throws in deep water."))
    if figure.turn.rallied:
        raise Refusal(_("{name} has just rallied, and can neither move nor shoot.", name=figure))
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
    if WeaponRule.MOVE_OR_FIRE in weapon.rules and figure.has_moved:
        raise Refusal(
            _("{weapon}: it cannot be fired in a turn in which {name} has moved.", weapon=weapon.name, name=figure)
        )
    if figure.fired.count((weapon.id, table.clock.round - 1)) >= figure.fighter.missiles.count(weapon):
        raise Refusal(_("{weapon}: {name} is reloading this turn.", weapon=weapon.name, name=figure))
    return weapon


def aim(table: Table, figure: Figure, target: Figure, weapon: Weapon) -> Modifiers:
    """The modifiers of this shot, if the target can be shot at."""
    check_enemy(figure, target)
    if not sight.recognises(table, figure, target):
        raise Refusal(_("{name} cannot see {target}.", name=figure, target=target))
    distance = figure.at.distance(target.at)
    if not figure.at.within(weapon.range, target.at):
        raise Refusal(
            _(
                "{target} is {far}″ away, beyond the range of {range}″.",
                target=target,
                far=number(distance, 2),
                range=weapon.range,
            )
        )
    if table.opponents(target):
        raise Refusal(_("{target} is in a melee, and nobody shoots into one.", target=target))
    cover, big = has_cover(table, figure.at, target), target.fighter.profile.size.is_big
    cloak = modifiers((Gear.ELVEN_CLOAK in target.gear, N_("elven cloak"), -1))
    return shot_modifiers(weapon, distance, figure.has_moved, cover, big) + cloak


def _check_nearest(table: Table, sentry: Figure, target: Figure, weapon: Weapon, changes: Modifiers) -> None:
    """A sentry shoots the nearest enemy, but for the fallen and the fleeing, or a target that is big or easier to hit."""
    if sentry.is_commando or WeaponRule.PICKS_TARGET in weapon.rules or target.fighter.profile.size.is_big:
        return
    beside_him = any(
        enemy.at.on == sentry.at.on and sight.recognises(table, sentry, enemy) for enemy in table.enemies(sentry)
    )
    if table.ground.level(sentry.at) > COMMANDING_HEIGHT and not beside_him:
        return
    for enemy in table.enemies(sentry):
        if enemy.able and not enemy.fleeing and sentry.at.distance(enemy.at) < sentry.at.distance(target.at) - EPSILON:
            try:
                easier = total(changes) > total(aim(table, sentry, enemy, weapon))
            except Refusal:
                continue
            if not easier:
                raise Refusal(_("A sentry must shoot the nearest enemy: {target}.", target=enemy))


def missile_hit(figure: Figure, weapon: Weapon) -> Hit:
    injury = modifiers(
        (Gear.MARKSMAN in figure.gear, N_("marksman"), 1),
        (Gear.HUNTING_ARROWS in figure.gear and WeaponRule.BOW in weapon.rules, N_("hunting arrows"), 1),
    )
    return Hit(strength_of(weapon, figure.fighter), weapon, injury=injury)


def plan_shot(table: Table, order: Shoot) -> tuple[Weapon, Modifiers]:
    figure, target = table.figures[order.figure], table.figures[order.target]
    weapon = ready_weapon(table, figure, order.weapon)
    changes = aim(table, figure, target, weapon)
    _check_nearest(table, figure, target, weapon, changes)
    if order.twice and (
        WeaponRule.DOUBLE_SHOT not in weapon.rules
        or figure.has_moved
        or not figure.at.within(weapon.range / 2, target.at)
    ):
        raise Refusal(_("Only a sling shoots twice, within half its range, and if its bearer has not moved."))
    return weapon, changes + modifiers((order.twice, N_("two shots"), -1))


def shoot(table: Table, order: Shoot) -> None:
    figure, target = table.figures[order.figure], table.figures[order.target]
    weapon, changes = plan_shot(table, order)
    spend_shot(table, figure)
    figure.facing = figure.at.bearing(target.at)
    hiding.reveal(table, figure)
    disguise.give_away(table, figure)
    resolve_shot(table, figure, target, weapon, changes, 2 if order.twice else 1)


def resolve_shot(
    table: Table, figure: Figure, target: Figure, weapon: Weapon, changes: Modifiers, shots: int = 1
) -> None:
    throws = [roll_shot(table.dice, ballistic_skill(figure), changes) for _shot in range(shots)]
    hit = evolve(missile_hit(figure, weapon), lethal=target.turn.unaware and table.scenario.rules.lethal_sneak)
    hits = [hit for throw in throws if throw.passed and not boats.hull_takes(table, target, hit)]
    damage = suffer(table.dice, target.fighter, target.condition, hits if target.in_play else [])
    figure.turn.critical_spent |= damage.critical_spent  # an opening shot and his blows share a phase
    figure.shot_range = weapon.range
    table.emit(
        Shot(
            target.id,
            len(hits),
            damage.wounded,
            figure.id,
            weapon.id,
            target.turn.unaware,
            throws=(*throws, *damage.throws),
        )
    )
    injure(table, target, damage.condition)
    discharge(table, figure, weapon)


def discharge(table: Table, figure: Figure, weapon: Weapon) -> None:
    """A weapon that is fired may need reloading, and a commando's is heard."""
    if WeaponRule.SLOW_RELOAD in weapon.rules:
        recent = [shot for shot in figure.fired if shot[1] >= table.clock.round - 1]
        figure.fired = (*recent, (weapon.id, table.clock.round))
    make_noise(table, figure, Sound.SHOT, weapon.noise)


def check_pebble(table: Table, figure: Figure) -> None:
    if not figure.is_commando or figure.is_creature:
        raise Refusal(_("Only commandos throw pebbles, and never animals or daemons."))
    check_composed(figure)
    check_can_aim(table, figure)


def throw_pebble(table: Table, order: Pebble) -> None:
    figure, aimed_at = table.figures[order.figure], table.ground.locate(order.at)
    check_pebble(table, figure)
    if not figure.at.within(PEBBLE_RANGE, order.at):
        far = figure.at.distance(order.at)
        raise Refusal(
            _("That point is {far}″ away, beyond the range of {range}″.", far=number(far, 2), range=PEBBLE_RANGE)
        )
    if not table.ground.holds(aimed_at) or not table.terrain.in_sight(figure.at, aimed_at):
        raise Refusal(_("{name} cannot see that point.", name=figure))
    spend_shot(table, figure)
    lands, throws = aimed_at, [roll_shot(table.dice, ballistic_skill(figure))]
    if not throws[0].passed:
        throws += [distance := table.dice.roll(rolls.SCATTER), hour := table.dice.roll(rolls.DIRECTION)]
        near_side = aimed_at.ahead(aimed_at.bearing(figure.at), 1e-3)  # of any wall that he aimed at
        lands = table.ground.settled(
            table.terrain.first_stop(near_side, aimed_at.ahead(30 * hour.score, distance.score))
        )
    throws.append(loudness := table.dice.roll(rolls.PEBBLE, 2))
    table.emit(PebbleThrown(figure.id, aimed_at, lands, throws=tuple(throws)))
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
