"""Melees on the table: who is in one, in what order they strike, and what a sneak attack changes."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import ClassVar, Self

from attrs import evolve, frozen

from commandos.engine.dice import modifiers
from commandos.engine.errors import Refusal
from commandos.engine.events import Event
from commandos.engine.i18n import N_, _
from commandos.engine.log import Line, Tone
from commandos.games.mission.combat import blows, rolls
from commandos.games.mission.combat.armoury import Trait, Weapon, WeaponRule
from commandos.games.mission.combat.blows import Stance
from commandos.games.mission.combat.fighter import Health
from commandos.games.mission.events import Names, Sound, action
from commandos.games.mission.gear import Gear
from commandos.games.mission.orders import FigureId, FigureOrder, order
from commandos.games.mission.rules import objectives, shooting
from commandos.games.mission.rules.noise import make_noise
from commandos.games.mission.rules.preconditions import check_turn, enter_phase
from commandos.games.mission.rules.wounds import Attack, injure
from commandos.games.mission.state import Figure, Phase
from commandos.games.mission.table import Table

IN_MELEE = modifiers((True, N_("in melee"), -2))  # to an opening shot

COCKED = action("cocked", N_("{name} will fire in melee."), Tone.QUIET)
UNCOCKED = action("uncocked", N_("{name} will not fire in melee."), Tone.QUIET)
WILL_SPARE = action("will_spare", N_("{name} will hold {name:his|her} blows."), Tone.QUIET)
WILL_STRIKE = action("will_strike", N_("{name} will strike in melee."), Tone.QUIET)
HELD_BLOWS = action("held_blows", N_("{name} holds {name:his|her} blows, and spares {other}."))
WON_ROLL_OFF = action("won_roll_off", N_("{name} is quicker than {other}."), Tone.QUIET)
WAS_LUCKY = action("was_lucky", N_("{name} spends {name:his|her} luck, and rolls {name:his|her} misses again."))


@frozen
class Struck(Attack):
    figure: str
    parried: bool
    unaware: bool

    def line(self, view: Names) -> Line:
        result = _("parried") if self.parried and self.hits == 1 and not self.wounded else self.result
        return Line(
            _(
                "{name} strikes at {target}: {result}.",
                name=view.names[self.figure],
                target=view.names[self.target],
                result=result,
            )
        )


@frozen
class VictimSurvived(Event):
    victim: str

    def line(self, view: Names) -> Line:
        return Line(_("{name} survives the sneak attack.", name=view.names[self.victim]), Tone.ALERT)


def fires(figure: Figure, rule: WeaponRule) -> bool:
    """Whether he fires such weapons in melee. Unless told to, a commando uses a pistol's butt."""
    usual = not figure.is_commando or rule is WeaponRule.OPENING_SHOT
    return usual if figure.holds_fire is None else not figure.holds_fire


@order(
    "cock",
    label=N_("Melee: hold fire"),
    hint=N_(
        "Whether {name:he|she} fires {name:his|her} pistol or hand crossbow in a melee. It hits hard, and it is heard."
    ),
)
@frozen
class Cock(FigureOrder):
    """He will fire his pistols or hand crossbows in melee. Its button says how things stand."""

    EVEN_IN_A_FRENZY: ClassVar[bool] = True
    FIRES: ClassVar[bool] = True

    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        if (arms := sidearms(figure)) and any(fires(figure, rule) for rule in arms) is not cls.FIRES:
            yield cls(figure.id)

    def check(self, table: Table, figure: Figure) -> None:
        check_turn(table, figure, Phase.FIGHT)
        if not sidearms(figure):
            raise Refusal(_("{name} has no pistol and no hand crossbow.", name=figure))

    def apply(self, table: Table, figure: Figure) -> None:
        figure.holds_fire = not self.FIRES
        table.emit_action(figure, UNCOCKED if figure.holds_fire else COCKED)


@order("uncock", label=N_("Melee: fire"), hint=Cock.HINT)
@frozen
class Uncock(Cock):
    FIRES: ClassVar[bool] = False


def spares(table: Table, figure: Figure, enemy: Figure) -> bool:
    """Whether he holds his blows against this enemy. Unless told, a commando does where a kill would lose the mission."""
    if figure.holds_blows is not None:
        return figure.holds_blows
    return figure.is_commando and objectives.must_live(table, enemy)


@order(
    "spare",
    label=N_("Melee: strike"),
    hint=N_("Click to have {name:him|her} hold {name:his|her} blows, and kill nobody."),
)
@frozen
class Spare(FigureOrder):
    """He will hold his blows in melee. Its button says how things stand."""

    EVEN_IN_A_FRENZY: ClassVar[bool] = True
    SPARES: ClassVar[bool] = True

    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        """In a melee, and wherever the choice has been made or a kill may lose the mission."""
        at_stake = targets_for(table, figure) or [e for e in table.enemies(figure) if objectives.must_live(table, e)]
        holds = bool(figure.holds_blows or any(spares(table, figure, enemy) for enemy in at_stake))
        if figure.is_commando and (at_stake or figure.holds_blows is not None) and holds is not cls.SPARES:
            yield cls(figure.id)

    def check(self, table: Table, figure: Figure) -> None:
        check_turn(table, figure, Phase.FIGHT, even_knocked_down=True)
        if not figure.is_commando:
            raise Refusal(_("Only commandos hold their blows."))

    def apply(self, table: Table, figure: Figure) -> None:
        figure.holds_blows = self.SPARES
        table.emit_action(figure, WILL_SPARE if figure.holds_blows else WILL_STRIKE)


@order(
    "strike",
    label=N_("Melee: hold blows"),
    hint=N_(
        "{name:He|She} strikes nobody whom {name:he|she} spares, but still parries. Click to have {name:him|her} strike, even if a kill loses the mission."
    ),
)
@frozen
class Strike(Spare):
    SPARES: ClassVar[bool] = False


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


@order("fight", label=N_("Fight"), hint=N_("Resolve this melee now, rather than at the end of the turn."), key="f")
@frozen
class Fight(FigureOrder):
    CLOSES_THE_MOVES: ClassVar[bool] = True

    targets: tuple[FigureId, ...] = ()  # his attacks are dealt out among them, in turn

    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        names = tuple(enemy.id for enemy in targets_for(table, figure))
        yield from (cls(figure.id, (name,)) for name in names)
        if len(names) > 1:
            yield cls(figure.id, names)

    def choice(self, table: Table) -> str:
        return str(table.figures[self.targets[0]]) if len(self.targets) == 1 else _("Divide the attacks")

    def is_urgent(self, table: Table) -> bool:
        return True

    def check(self, table: Table, figure: Figure) -> None:
        check_turn(table, figure, Phase.FIGHT, even_knocked_down=True)
        if figure.turn.fought:
            raise Refusal(_("{name} has already fought this turn.", name=figure))
        if not table.opponents(figure):
            raise Refusal(_("{name} is in contact with no enemy. Charge one first.", name=figure))
        for name in self.targets:
            if table.figures[name] not in targets_for(table, figure):
                raise Refusal(_("{name} strikes only enemies in contact, and the standing ones first.", name=figure))

    def apply(self, table: Table, figure: Figure) -> None:
        enter_phase(table, figure, Phase.FIGHT)
        figure.turn.targets = self.targets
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
    table.emit_action(ordered[0], WON_ROLL_OFF, throw, other=ordered[-1])
    return ordered


def _strike(table: Table, figure: Figure) -> None:
    allowed = _fair_game(table, figure)
    chosen = [table.figures[name] for name in figure.turn.targets if table.figures[name] in allowed] or allowed[:1]
    if not chosen:
        for enemy in targets_for(table, figure)[:1]:
            table.emit_action(figure, HELD_BLOWS, other=enemy)
        return
    weapons = blows.attacks(figure.armed, stance(table, figure, chosen[0]))
    if fired := blows.pistols_fired(figure.armed, stance(table, figure, chosen[0])):
        make_noise(table, figure, Sound.SHOT, fired[0].noise)
    for enemy in {each.id: each for each in chosen}.values():
        share = [weapon for n, weapon in enumerate(weapons) if chosen[n % len(chosen)] is enemy]
        if not share:
            continue
        if spares(table, figure, enemy):  # his last blow has used up the kills that the mission allows
            table.emit_action(figure, HELD_BLOWS, other=enemy)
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
            table.emit_action(figure, WAS_LUCKY)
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
