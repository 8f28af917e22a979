"""Missiles."""

from collections.abc import Iterator
from typing import ClassVar, Self

from attrs import evolve, frozen

from commandos.engine.dice import Modifiers, modifiers, total
from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _, number
from commandos.engine.log import Line
from commandos.games.mission.combat.armoury import Weapon, WeaponRule
from commandos.games.mission.combat.damage import Hit, suffer
from commandos.games.mission.combat.shooting import roll_shot, shot_modifiers, strength_of
from commandos.games.mission.events import Names, Sound
from commandos.games.mission.gear import Gear
from commandos.games.mission.orders import AimedOrder, FigureId, KitId, order
from commandos.games.mission.rules import boats, disguise, hiding, sight
from commandos.games.mission.rules.cover import has_cover
from commandos.games.mission.rules.noise import make_noise
from commandos.games.mission.rules.preconditions import (
    check_enemy,
    check_hands_free,
    check_turn,
    check_unengaged,
    enter_phase,
)
from commandos.games.mission.rules.wounds import Attack, injure
from commandos.games.mission.state import Figure, Gait, Phase
from commandos.games.mission.table import Table
from commandos.games.mission.text import terms
from commandos.geometry.plane import EPSILON, Point

COMMANDING_HEIGHT = 2.0


@frozen
class Shot(Attack):
    figure: str
    weapon: str
    unaware: bool

    def line(self, view: Names) -> Line:
        message, weapon = N_("{name} shoots at {target} ({weapon}): {result}."), terms.kit(view.scenario, [self.weapon])
        return Line(
            _(message, name=view.names[self.figure], target=view.names[self.target], weapon=weapon, result=self.result)
        )


def ballistic_skill(figure: Figure) -> int:
    return figure.stats.bs + (Gear.MARKSMAN in figure.gear)


def check_not_shot(table: Table, figure: Figure) -> None:
    check_turn(table, figure, Phase.SHOOT)
    if figure.turn.has_shot:
        raise Refusal(_("{name} has no shot, throw or shout left this turn.", name=figure))


def check_can_aim(table: Table, figure: Figure) -> None:
    check_not_shot(table, figure)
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


@order("shoot", example="hans bow", hint=N_("Click an enemy to shoot him. Range {range}."), key="t")
@frozen
class Shoot(AimedOrder):
    CLOSES_THE_MOVES: ClassVar[bool] = True

    target: FigureId
    weapon: KitId | None = None
    twice: bool = False

    @classmethod
    def variants(cls, table: Table, figure: Figure) -> Iterator[Self]:
        for weapon in dict.fromkeys(figure.fighter.missiles):
            for twice in (False, True) if WeaponRule.DOUBLE_SHOT in weapon.rules else (False,):
                yield cls(figure.id, figure.id, weapon.id, twice)

    def aimed(self, table: Table, at: Point, under: Figure | None) -> Self | None:
        return (
            evolve(self, target=under.id)
            if under and under.in_play and under.side is not table.figures[self.figure].side
            else None
        )

    def reach(self, table: Table) -> float:
        return table.scenario.armoury.weapons[self.weapon or ""].range / (2 if self.twice else 1)

    def label(self, table: Table) -> str:
        return terms.kit(table.scenario, [self.weapon or ""]) + " ×2" * self.twice

    def hint(self, table: Table) -> str:
        twice = _("Two shots at −1, within half range, if he has not moved.")
        return twice if self.twice else _(self.HINT, range=terms.inches(self.reach(table)))

    def summary(self, table: Table) -> str:
        return _("shoot at {name}", name=table.figures[self.target])

    def plan(self, table: Table) -> tuple[Weapon, Modifiers]:
        figure, target = table.figures[self.figure], table.figures[self.target]
        weapon = ready_weapon(table, figure, self.weapon)
        changes = aim(table, figure, target, weapon)
        _check_nearest(table, figure, target, weapon, changes)
        if self.twice and (
            WeaponRule.DOUBLE_SHOT not in weapon.rules
            or figure.has_moved
            or not figure.at.within(weapon.range / 2, target.at)
        ):
            raise Refusal(_("Only a sling shoots twice, within half its range, and if its bearer has not moved."))
        return weapon, changes + modifiers((self.twice, N_("two shots"), -1))

    def check(self, table: Table, figure: Figure) -> None:
        ready_weapon(table, figure, self.weapon)

    def apply(self, table: Table, figure: Figure) -> None:
        target = table.figures[self.target]
        weapon, changes = self.plan(table)
        spend_shot(table, figure)
        figure.facing = figure.at.bearing(target.at)
        hiding.reveal(table, figure)
        disguise.give_away(table, figure)
        resolve_shot(table, figure, target, weapon, changes, 2 if self.twice else 1)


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
