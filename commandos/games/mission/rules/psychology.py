"""Fear, terror, being all alone, stupidity and rout."""

from statistics import fmean

from attrs import evolve, frozen

from commandos.engine.events import Action, Event
from commandos.engine.i18n import N_, _
from commandos.engine.log import Line, Tone
from commandos.games.mission.combat import blows, rolls
from commandos.games.mission.combat.armoury import Trait
from commandos.games.mission.combat.damage import suffer
from commandos.games.mission.combat.fighter import Health
from commandos.games.mission.events import Names, action
from commandos.games.mission.rules import falls, melee, movement, movement_cost, movement_steps, sight
from commandos.games.mission.rules.fleeing import flee
from commandos.games.mission.rules.leadership import roll_leadership
from commandos.games.mission.rules.melee import Struck
from commandos.games.mission.rules.wounds import injure
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Figure, Gait
from commandos.games.mission.table import CONTACT, Table
from commandos.games.mission.text import terms
from commandos.geometry.plane import Point

NEARBY = 6.0

BALKED = action("balked", N_("{name} balks at going for {other}."), Tone.WARNING)
FACED = action("faced", N_("{name} is not daunted by {other}."))
AFRAID = action("afraid", N_("{name} is afraid of {other}, and will hit only on a 6."), Tone.WARNING)
TERRIFIED = action("terrified", N_("{name} is terrified by {other}."), Tone.WARNING)
STOOD_ALONE = action("stood_alone", N_("{name} fights on, all alone."))
BROKE = action("broke", N_("{name} is all alone, and breaks."), Tone.WARNING)
KEPT_WITS = action("kept_wits", N_("{name} passes the stupidity test."), Tone.QUIET)
STUPEFIED = action("stupefied", N_("{name} fails the stupidity test."), Tone.WARNING)
WANDERED = action("wandered", N_("{name} shambles straight ahead."))
STOOD_GAPING = action("stood_gaping", N_("{name} stands gaping."))


@frozen
class RoutTested(Event):
    side: Side
    holds: bool

    def line(self, view: Names) -> Line:
        message = N_("{side}: they stand their ground.") if self.holds else N_("{side}: they are routed.")
        return Line(_(message, side=_(terms.SIDES[self.side])), Tone.WARNING)


def within_a_charge(figure: Figure, enemy: Figure) -> bool:
    """As the crow flies."""
    return figure.at.within(movement_cost.pace(figure, Gait.RUN) + figure.radius + enemy.radius + CONTACT, enemy.at)


def is_fearless(table: Table, figure: Figure) -> bool:
    """The immune; and the frenzied, while an enemy is within a charge."""
    in_reach = figure.frenzied and any(within_a_charge(figure, enemy) for enemy in table.enemies(figure))
    return in_reach or figure.fighter.has(Trait.IMMUNE)


def _terrifies(enemy: Figure, figure: Figure) -> bool:
    hardened = figure.fighter.has(Trait.FEAR) or figure.fighter.has(Trait.TERROR) or figure.terror_tested
    return enemy.fighter.has(Trait.TERROR) and not hardened


def fears(figure: Figure, enemy: Figure) -> bool:
    mine, theirs = figure.fighter, enemy.fighter
    if mine.has(Trait.TERROR) or mine.has(Trait.FEAR):
        return theirs.has(Trait.TERROR) and not mine.has(Trait.TERROR)
    return theirs.has(Trait.TERROR) or theirs.has(Trait.FEAR) or theirs.profile.id in mine.profile.fears


def _withstands_terror(table: Table, figure: Figure, enemy: Figure) -> bool:
    figure.terror_tested = True
    throw = roll_leadership(table, figure, rolls.TERROR)
    table.emit_action(figure, FACED if throw.passed else TERRIFIED, throw, other=enemy)
    if not throw.passed:
        flee(table, figure, enemy.at)
    return throw.passed


def passes_fear_test(table: Table, figure: Figure, enemy: Figure, failure: Action) -> bool:
    """The test to charge an enemy, or to stand a charge: terror the first time, and otherwise fear."""
    if not figure.able or figure.fleeing or is_fearless(table, figure) or not fears(figure, enemy):
        return True
    if _terrifies(enemy, figure):
        return _withstands_terror(table, figure, enemy)
    throw = roll_leadership(table, figure, rolls.FEAR)
    table.emit_action(figure, FACED if throw.passed else failure, throw, other=enemy)
    return throw.passed


def feel_terror(table: Table, figure: Figure) -> None:
    """For one who starts his turn within 6 of a terrifying enemy that he knows of."""
    for enemy in table.enemies(figure):
        near = (
            _terrifies(enemy, figure) and figure.at.within(NEARBY, enemy.at) and sight.recognises(table, figure, enemy)
        )
        if near and figure.able and not figure.fleeing and not is_fearless(table, figure):
            _withstands_terror(table, figure, enemy)


def stand_alone(table: Table, figure: Figure) -> None:
    """Against two enemies with no friend near, he tests; failing, he takes a hit from each, and flees."""
    enemies = [enemy for enemy in table.opponents(figure) if enemy.able]
    helped = figure.fighter.has(Trait.STEADFAST) or any(
        friend.able and not friend.fleeing and friend.at.within(NEARBY, figure.at) for friend in table.friends(figure)
    )
    if len(enemies) < 2 or helped or not figure.able or figure.fleeing or is_fearless(table, figure):
        return
    throw = roll_leadership(table, figure, rolls.ALONE)
    table.emit_action(figure, STOOD_ALONE if throw.passed else BROKE, throw)
    if throw.passed:
        return
    for enemy in enemies:
        if figure.in_play and melee.spares(table, enemy, figure):
            table.emit_action(enemy, melee.HELD_BLOWS, other=figure)
        elif figure.in_play:
            stance = melee.stance(table, enemy, figure)
            blow = blows.aim(enemy.armed, stance, enemy.armed.in_hand[0], figure.armed, Health.STANDING)
            damage = suffer(table.dice, figure.fighter, figure.condition, [blow.hit], enemy.turn.critical_spent)
            table.emit(
                Struck(figure.id, 1, damage.wounded, enemy.id, parried=False, unaware=False, throws=damage.throws)
            )
            injure(table, figure, damage.condition)
    if figure.able:
        flee(table, figure, Point(fmean(enemy.at.x for enemy in enemies), fmean(enemy.at.y for enemy in enemies)))


def roll_stupidity(table: Table, figure: Figure) -> None:
    """The stupid test in each of their turns. Failing, they do nothing, or shamble straight ahead."""
    figure.stupid = False
    if (
        not figure.fighter.has(Trait.STUPIDITY)
        or not figure.conscious
        or figure.fleeing
        or (figure.frenzied and is_fearless(table, figure))
    ):
        return
    throw = roll_leadership(table, figure, rolls.STUPIDITY)
    figure.stupid = not throw.passed
    table.emit_action(figure, KEPT_WITS if throw.passed else STUPEFIED, throw)
    if figure.stupid and figure.able and not table.opponents(figure):
        wanders = table.dice.at_most(rolls.WANDER, 3)
        table.emit_action(figure, WANDERED if wanders.passed else STOOD_GAPING, wanders)
        if wanders.passed:
            _shamble(table, figure)


def _shamble(table: Table, figure: Figure) -> None:
    """Half his Movement, short of obstacles and enemies, but not of an edge."""
    floor = table.terrain.floor(figure.at.on, evolve(movement_cost.walker(table, figure), picky=False, has_keys=False))
    reach, end, heading = movement_cost.pace(figure, Gait.WALK) / 2, figure.at, figure.facing
    goal = figure.at.ahead(heading, reach)
    for steps in range(1, round(reach / 0.05) + 1):
        ahead = figure.at.ahead(heading, steps * 0.05)
        blocked = not table.terrain.within_reach(figure.at, ahead.ahead(heading, figure.radius))
        if blocked or movement.in_the_way(table, figure, ahead):
            goal = end
            break
        if not floor.is_open(end, ahead):
            break
        end = ahead
    gait = Gait.CRAWL if figure.prone else Gait.WALK
    arrives = movement_steps.march(
        table, {figure.id: movement_cost.as_far_as(table, figure, (figure.at, end), reach)}, gait
    )
    if arrives and not table.ground.supports(goal) and (drop := falls.nearest_drop(table, figure)):
        falls.stumble(table, figure, drop[1], table.ground.level(figure.at) - table.ground.level(drop[1]))


def must_test_rout(table: Table, side: Side) -> bool:
    started = [f for f in table.figures.values() if f.side is side and f.id not in table.scenario.bystanders]
    return (
        table.scenario.rules.rout_tests
        and bool(table.force(side))
        and 4 * sum(f.is_corpse for f in started) >= len(started)
    )


def routs(table: Table, side: Side) -> bool:
    """On the leader's Leadership or, if he is stunned or out of action, on the best that is left."""
    awake = [figure for figure in table.force(side) if figure.conscious] or table.force(side)
    if not must_test_rout(table, side):
        return False
    tester = max(awake, key=lambda figure: (figure.leader, figure.stats.ld))
    throw = roll_leadership(table, tester, rolls.ROUT, own=True)
    table.emit(RoutTested(side, throw.passed, throws=(throw,)))
    return not throw.passed
