"""Melees on the table: who is in one, in what order they strike, and what a sneak attack changes."""

from collections.abc import Sequence
from itertools import groupby

from attrs import evolve

from commandos.engine.dice import modifiers
from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _
from commandos.games.mission.combat import blows, rolls
from commandos.games.mission.combat.armoury import Trait, Weapon, WeaponRule
from commandos.games.mission.combat.blows import Stance
from commandos.games.mission.combat.fighter import Health
from commandos.games.mission.events import ActionKind, Sound, Struck, VictimSurvived
from commandos.games.mission.gear import Gear
from commandos.games.mission.orders import Cock, Fight, Spare, Strike, Uncock
from commandos.games.mission.rules import objectives, shooting
from commandos.games.mission.rules.noise import make_noise
from commandos.games.mission.rules.preconditions import check_turn, enter_phase
from commandos.games.mission.rules.wounds import injure
from commandos.games.mission.state import Figure, Phase
from commandos.games.mission.table import Table

IN_MELEE = modifiers((True, N_("in melee"), -2))  # to an opening shot


def fires(figure: Figure, rule: WeaponRule) -> bool:
    """Whether he fires such weapons in melee. Unless told to, a commando uses a pistol's butt."""
    usual = not figure.is_commando or rule is WeaponRule.OPENING_SHOT
    return usual if figure.holds_fire is None else not figure.holds_fire


def set_pistol_use(table: Table, order: Cock | Uncock) -> None:
    figure = table.figures[order.figure]
    check_turn(table, figure, Phase.FIGHT)
    if not sidearms(figure):
        raise Refusal(_("{name} has no pistol and no hand crossbow.", name=figure))
    figure.holds_fire = isinstance(order, Uncock)
    table.emit_action(figure, ActionKind.UNCOCKED if figure.holds_fire else ActionKind.COCKED)


def spares(table: Table, figure: Figure, enemy: Figure) -> bool:
    """Whether he holds his blows against this enemy. Unless told, a commando does where a kill would lose the mission."""
    if figure.holds_blows is not None:
        return figure.holds_blows
    return figure.is_commando and objectives.must_live(table, enemy)


def set_mercy(table: Table, order: Spare | Strike) -> None:
    figure = table.figures[order.figure]
    check_turn(table, figure, Phase.FIGHT, even_knocked_down=True)
    if not figure.is_commando:
        raise Refusal(_("Only commandos hold their blows."))
    figure.holds_blows = isinstance(order, Spare)
    table.emit_action(figure, ActionKind.WILL_SPARE if figure.holds_blows else ActionKind.WILL_STRIKE)


def sidearms(figure: Figure) -> list[WeaponRule]:
    return [
        rule
        for rule in (WeaponRule.PISTOL, WeaponRule.OPENING_SHOT)
        if any(rule in w.rules for w in figure.fighter.missiles)
    ]


def stance(table: Table, figure: Figure, enemy: Figure) -> Stance:
    sneak, charged = figure.turn.sneaked and enemy.turn.unaware, figure.turn.charged is not None
    return Stance(
        charged=charged,
        first_round=enemy.id not in figure.opponents,
        stood_up=figure.turn.stood_up,
        ambush=sneak,
        lethal=enemy.turn.unaware and table.scenario.rules.lethal_sneak,
        frenzied=figure.frenzied,
        hatred=figure.fighter.hates(enemy.fighter),
        afraid=figure.turn.afraid,
        fires_pistols=fires(figure, WeaponRule.PISTOL) and not figure.opponents and not figure.swimming,
        to_hit=modifiers(
            (sneak, N_("sneak attack"), 1),
            (figure.turn.dived and not sneak, N_("diving charge"), 1),
            (figure.prone and not sneak, N_("prone"), -1),
            (enemy.prone, N_("prone target"), 1),
            (figure.swimming and not figure.aquatic, N_("in deep water"), -1),
        ),
        injury=modifiers((Gear.BRUTE in figure.gear, N_("brute"), 1)),
        weapon_skill=int(charged and (Gear.BRUTE in figure.gear or Gear.TOUGH in figure.gear)),
        strength=int(sneak or figure.turn.dived),
        lucky=figure.may_use(Trait.LUCKY),
    )


def check_fight(table: Table, figure: Figure) -> None:
    check_turn(table, figure, Phase.FIGHT, even_knocked_down=True)
    if figure.turn.fought:
        raise Refusal(_("{name} has already fought this turn.", name=figure))
    if not table.opponents(figure):
        raise Refusal(_("{name} is in contact with no enemy. Charge one first.", name=figure))


def fight(table: Table, order: Fight) -> None:
    figure = table.figures[order.figure]
    check_fight(table, figure)
    for name in order.targets:
        if table.figures[name] not in targets_for(table, figure):
            raise Refusal(_("{name} strikes only enemies in contact, and the standing ones first.", name=figure))
    enter_phase(table, figure, Phase.FIGHT)
    figure.turn.targets = order.targets
    _resolve(table, figure)


def fight_all(table: Table) -> None:
    """The fights that are left. Nobody reacts until all their blows are over."""
    for figure in table.engaged():
        if not figure.turn.fought and table.opponents(figure):
            _resolve(table, figure)


def remember_opponents(table: Table) -> None:
    """So that the next round against them is not a first one."""
    for figure in table.figures.values():
        figure.opponents = frozenset()
    for figure in table.engaged():
        figure.opponents = frozenset(enemy.id for enemy in table.opponents(figure))


def targets_for(table: Table, figure: Figure) -> list[Figure]:
    """Whom he may strike: no fallen enemy while a standing one is engaged with him. The one he charged comes first."""
    opponents = sorted(table.opponents(figure), key=lambda enemy: enemy.id != figure.turn.charged)
    return [enemy for enemy in opponents if enemy.able] or opponents


def _fair_game(table: Table, figure: Figure) -> list[Figure]:
    """Those of his targets whom he does not spare."""
    return [enemy for enemy in targets_for(table, figure) if not spares(table, figure, enemy)]


def _resolve(table: Table, figure: Figure) -> None:
    """The whole melee that a figure is in."""
    engaged = [figure]
    for fighter in engaged:
        engaged += [enemy for enemy in table.opponents(fighter) if enemy not in engaged]
    waiting = [fighter for fighter in engaged if not fighter.turn.fought]
    for fighter in waiting:
        fighter.turn.fought, fighter.turn.phase = True, Phase.FIGHT
    ranks = {f.id: blows.strike_rank(f.armed, stance(table, f, targets_for(table, f)[0])) for f in waiting}
    for fighter in waiting:
        _opening_shots(table, fighter)
    for _rank, tied in groupby(sorted(waiting, key=lambda f: ranks[f.id]), key=lambda f: ranks[f.id]):
        for fighter in _roll_off(table, [each for each in tied if _strikes(each)]):
            if fighter.able:
                _strike(table, fighter)
    for victim in engaged:
        if victim.turn.unaware and victim.in_play:
            table.emit(VictimSurvived(victim.id))
        victim.turn.unaware = False


def _strikes(figure: Figure) -> bool:
    return figure.able and not (figure.turn.busy or figure.stupid or figure.fleeing)


def opening_weapon(figure: Figure) -> Weapon | None:
    """A hand crossbow fires before all blows, in the first round of a combat. Not an unaware victim's."""
    weapon = next((each for each in figure.fighter.missiles if WeaponRule.OPENING_SHOT in each.rules), None)
    ready = figure.stats.bs and not (figure.opponents or figure.turn.unaware or figure.swimming)
    return weapon if ready and fires(figure, WeaponRule.OPENING_SHOT) else None


def _opening_shots(table: Table, figure: Figure) -> None:
    if _strikes(figure) and (weapon := opening_weapon(figure)) and (targets := _fair_game(table, figure)):
        target, was_standing = targets[0], targets[0].able
        shooting.resolve_shot(table, figure, target, weapon, IN_MELEE)
        figure.turn.shot_down = target.id if was_standing and not target.able else None


def _roll_off(table: Table, tied: Sequence[Figure]) -> Sequence[Figure]:
    """Enemies who would strike at the same time roll for it: on 1 to 3 the side whose turn it is goes first."""
    if len({figure.side for figure in tied}) < 2:
        return tied
    throw = table.dice.at_most(rolls.ROLL_OFF, 3)
    ordered = sorted(tied, key=lambda figure: (figure.side is table.clock.side) is not throw.passed)
    table.emit_action(ordered[0], ActionKind.WON_ROLL_OFF, throw, other=ordered[-1])
    return ordered


def _strike(table: Table, figure: Figure) -> None:
    allowed = _fair_game(table, figure)
    chosen = [table.figures[name] for name in figure.turn.targets if table.figures[name] in allowed] or allowed[:1]
    if not chosen:
        for enemy in targets_for(table, figure)[:1]:
            table.emit_action(figure, ActionKind.HELD_BLOWS, other=enemy)
        return
    weapons = blows.attacks(figure.armed, stance(table, figure, chosen[0]))
    if fired := blows.pistols_fired(figure.armed, stance(table, figure, chosen[0])):
        make_noise(table, figure, Sound.SHOT, fired[0].noise)
    for enemy in {each.id: each for each in chosen}.values():
        share = [weapon for n, weapon in enumerate(weapons) if chosen[n % len(chosen)] is enemy]
        if not share:
            continue
        if spares(table, figure, enemy):  # his last blow has used up the kills that the mission allows
            table.emit_action(figure, ActionKind.HELD_BLOWS, other=enemy)
            continue
        exchange = blows.strike(
            table.dice,
            figure.armed,
            pose := stance(table, figure, enemy),
            share,
            enemy.armed,
            evolve(enemy.condition, health=Health.STANDING) if figure.turn.shot_down == enemy.id else enemy.condition,
            enemy.turn.parry_spent or not enemy.able,
            figure.turn.critical_spent,
        )
        damage = exchange.damage
        if pose.lucky and not pose.hates_now and any(t.die is rolls.HIT and not t.passed for t in damage.throws):
            figure.spent |= {Trait.LUCKY}
            table.emit_action(figure, ActionKind.WAS_LUCKY)
        enemy.turn.parry_spent, figure.turn.critical_spent = exchange.parry_spent, damage.critical_spent
        table.emit(
            Struck(
                enemy.id,
                exchange.hits,
                damage.wounded,
                figure.id,
                exchange.parried,
                enemy.turn.unaware,
                throws=damage.throws,
            )
        )
        injure(table, enemy, evolve(damage.condition, health=max(enemy.health, damage.condition.health)))
