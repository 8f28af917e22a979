"""The sapper's bomb: planting it, finding it, defusing it, and its blast."""

from collections.abc import Iterator
from functools import partial
from typing import Self

from attrs import evolve, frozen

from commandos.engine.errors import Refusal, why_not
from commandos.engine.events import Event
from commandos.engine.i18n import N_, _, ngettext
from commandos.engine.log import Line, Tone
from commandos.games.mission import rolls
from commandos.games.mission.combat.armoury import Trait
from commandos.games.mission.combat.damage import Hit, suffer
from commandos.games.mission.combat.stat_tests import characteristic_test, leadership_chance
from commandos.games.mission.events import Names, Noise, Seen, Sound, action
from commandos.games.mission.orders import FigureOrder, order
from commandos.games.mission.rules import disguise, falls, sight
from commandos.games.mission.rules.fleeing import flee
from commandos.games.mission.rules.leadership import leadership, roll_leadership
from commandos.games.mission.rules.light import TOKEN_RADIUS
from commandos.games.mission.rules.noise import RADII, NoiseMade
from commandos.games.mission.rules.preconditions import check_whole_turn
from commandos.games.mission.rules.wounds import Attack, injure
from commandos.games.mission.scenario.schema import Goal, Side
from commandos.games.mission.sentries.vigilance import Trigger, fire
from commandos.games.mission.state import Bomb, BombState, Figure, Group
from commandos.games.mission.table import CONTACT, Table
from commandos.games.mission.text.terms import inches
from commandos.geometry.map_shapes import Breach
from commandos.geometry.plane import EPSILON, Point
from commandos.geometry.terrain_pieces import OPENINGS, SOLID, TerrainKind

DELAYS = range(1, 6)
HEART_OF_THE_BLAST = 3.0
BREACHED = (*SOLID, *OPENINGS, TerrainKind.LOW_WALL, TerrainKind.BRIDGE, TerrainKind.WALKWAY)

KEPT_NERVE = action("kept_nerve", N_("{name} stands firm at the sight of the bomb, and may try to defuse it."))
LOST_NERVE = action("lost_nerve", N_("{name} panics at the sight of the bomb."), Tone.WARNING)


@frozen
class BombPlanted(Event):
    figure: str
    at: Point
    set_for: int

    def line(self, view: Names) -> Line:
        if not self.set_for:  # under fog, the sentries do not know
            return Line(_("{name} plants a bomb.", name=view.names[self.figure]), Tone.WARNING)
        message = N_("{name} plants a bomb. It will go off at the end of a round from {first} to {last}.")
        first, last = self.set_for + 1, self.set_for + rolls.FUSE.faces
        return Line(_(message, name=view.names[self.figure], first=first, last=last), Tone.WARNING)


@frozen
class BombNoticed(Event):
    group: str
    delay: int

    def line(self, view: Names) -> Line:
        if not self.delay:
            return Line(_("{group} knows at once what it is.", group=view.group_names[self.group]), Tone.WARNING)
        words = ngettext(
            "{group} will realise what it is in {count} round.",
            "{group} will realise what it is in {count} rounds.",
            self.delay,
            group=view.group_names[self.group],
        )
        return Line(words, Tone.WARNING)


@frozen
class DefusingTried(Event):
    figure: str
    bomb: int
    defused: bool

    def line(self, view: Names) -> Line:
        if self.defused:
            return Line(_("{name} defuses the bomb.", name=view.names[self.figure]), Tone.ALERT)
        return Line(_("{name} fails to defuse the bomb.", name=view.names[self.figure]))


@frozen
class BombExploded(Event):
    bomb: int
    at: Point
    reach: float

    def line(self, view: Names) -> Line:
        return Line(_("The bomb explodes! The blast reaches {far}.", far=inches(self.reach)), Tone.ALERT)


@frozen
class CaughtInBlast(Attack):
    strength: int

    def line(self, view: Names) -> Line:
        message = N_("{name} is caught in the blast, at Strength {strength}: {result}.")
        return Line(_(message, name=view.names[self.target], strength=self.strength, result=self.result))


@frozen
class Breached(Event):
    breaches: tuple[Breach, ...]

    def line(self, view: Names) -> Line:
        return Line(_("It opens a breach {far} wide.", far=inches(self.breaches[0].width)))


def touches(table: Table, figure: Figure) -> list[tuple[int, Point]]:
    """What a bomb would touch if he planted it here: all that his base does."""
    return table.terrain.touched(figure.at, figure.radius + CONTACT, *BREACHED)


@order(
    "plant",
    example="2",
    label=N_("Plant the bomb"),
    hint=N_("It takes the whole turn. To blow up a wall or a building, stand against it."),
    key="b",
)
@frozen
class Plant(FigureOrder):
    delay: int

    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        return (cls(figure.id, delay) for delay in DELAYS if figure.bombs)

    def is_urgent(self, table: Table) -> bool:
        """Whether it would touch an objective."""
        against = {table.scenario.terrain[piece].id for piece, _face in touches(table, table.figures[self.figure])}
        return any(goal.target in against for goal in table.scenario.goals(Goal.DEMOLISH))

    def _misses(self, table: Table) -> bool:
        return bool(table.scenario.goals(Goal.DEMOLISH)) and not self.is_urgent(table)

    def label(self, table: Table) -> str:
        return _("Plant the bomb here") if self._misses(table) else _(self.LABEL)

    def hint(self, table: Table) -> str:
        warning = N_(
            "Careful: {name:he|she} is not in contact with the objective, so a bomb here will not destroy it. Click the objective to walk up to it."
        )
        return _(warning if self._misses(table) else self.HINT, name=table.figures[self.figure])

    def choice(self, table: Table) -> str:
        delay = ngettext("{count} round + D3", "{count} rounds + D3", self.delay)
        return _("Fuse: {delay}", delay=delay) if self.delay == DELAYS[0] else delay

    def check(self, table: Table, figure: Figure) -> None:
        if not figure.bombs:
            raise Refusal(_("{name} has no bomb.", name=figure))
        check_whole_turn(table, figure)
        if figure.swimming and not touches(table, figure):
            raise Refusal(_("In deep water, a bomb needs a bridge or a wall to hold it."))
        if self.delay not in DELAYS:
            raise Refusal(_("A bomb’s delay is from 1 to 5 rounds."))

    def apply(self, table: Table, figure: Figure) -> None:
        figure.turn.busy, figure.bombs = True, figure.bombs - 1
        bomb = Bomb(figure.at, table.clock.round + self.delay, tuple(touches(table, figure)))
        table.state.bombs += (bomb,)
        table.state.fuses += (table.dice.face(rolls.FUSE),)  # in no event and no view
        table.emit(BombPlanted(figure.id, bomb.at, bomb.set_for))
        disguise.give_away(table, figure)


def notice(table: Table, group: Group, bomb: int) -> None:
    """A group that first sees a bomb takes up to two rounds to understand what it is."""
    group.bombs_seen |= {bomb}
    throw = table.dice.roll(rolls.BOMB_NOTICE)
    delay = throw.score - 1
    table.emit(BombNoticed(group.id, delay, throws=(throw,)))
    if delay == 0:
        fire(table, group, Trigger.RECOGNISE_BOMB)
    else:
        due = table.clock.round + delay
        group.wakes_in = min(due, group.wakes_in or due)


def recognise(table: Table) -> None:
    for group in table.groups.values():
        if group.wakes_in == table.clock.round and table.members(group):
            fire(table, group, Trigger.RECOGNISE_BOMB)


def roll_bomb_panic(table: Table, sentry: Figure) -> None:
    """A sentry in Alerte who sees a bomb as his turn starts tests until he has passed once. Failing, he flees."""
    if sentry.is_commando or sentry.steady or sentry.fleeing or not sentry.able or sentry.turn.halted:
        return
    if mark := next((m for m in sight.marks(table) if m.what is Seen.BOMB and sight.sees(table, sentry, m)), None):
        throw = roll_leadership(table, sentry, rolls.NERVE)
        sentry.steady = throw.passed
        table.emit_action(sentry, KEPT_NERVE if throw.passed else LOST_NERVE, throw)
        if not throw.passed:
            flee(table, sentry, mark.at)


def check_defuser(table: Table, sentry: Figure, bomb: Bomb) -> None:
    if sentry.fighter.has(Trait.BEAST):
        raise Refusal(_("Animals do not defuse bombs."))
    if not sentry.steady:
        raise Refusal(
            _("{name} must first start a turn in sight of the bomb, and keep {name:his|her} nerve.", name=sentry)
        )
    fit = sentry.able and not (sentry.fleeing or sentry.stupid or sentry.turn.fought or table.opponents(sentry))
    if not fit or not table.touches(sentry, bomb.at, TOKEN_RADIUS):
        raise Refusal(_("{name} must end the turn in contact with the bomb, and not fighting.", name=sentry))


def _chance(table: Table, sentry: Figure) -> tuple[float, bool]:
    """His chance to defuse a bomb, and whether it is by Leadership, as a dwarf's may be."""
    by_wits = (min(5, sentry.stats.i) / 6, False)
    return (
        max(by_wits, (leadership_chance(leadership(table, sentry)), True))
        if sentry.fighter.has(Trait.DWARF)
        else by_wits
    )


def defuse(table: Table) -> None:
    """One try at each bomb, by the sentry in contact who has the best chance."""
    for number, bomb in enumerate(table.state.bombs):
        sentries = [
            sentry
            for sentry in table.force(Side.ANTAGONIST)
            if not why_not(partial(check_defuser, table, sentry, bomb))
        ]
        if bomb.state is BombState.ARMED and sentries:
            sentry = max(sentries, key=partial(_chance, table))
            if _chance(table, sentry)[1]:
                throw = roll_leadership(table, sentry, rolls.DEFUSE)
            else:
                throw = characteristic_test(table.dice, rolls.DEFUSE, sentry.stats.i)
            if throw.passed:
                _spend(table, number, BombState.DEFUSED)
            table.emit(DefusingTried(sentry.id, number, throw.passed, throws=(throw,)))


def _spend(table: Table, number: int, state: BombState) -> None:
    table.state.bombs = tuple(
        evolve(each, state=state) if n == number else each for n, each in enumerate(table.state.bombs)
    )


def burn_fuses(table: Table) -> None:
    for number, bomb in enumerate(table.state.bombs):
        if bomb.state is BombState.ARMED and table.clock.round >= bomb.set_for + table.state.fuses[number]:
            _explode(table, number, bomb)
            table.settle()


def _explode(table: Table, number: int, bomb: Bomb) -> None:
    _spend(table, number, BombState.EXPLODED)
    throw = table.dice.roll(rolls.BLAST, 2)
    reach = throw.score + 1.0
    table.emit(BombExploded(number, bomb.at, reach, throws=(throw,)))
    for figure in table.figures.values():
        if figure.in_play and bomb.at.within(reach, figure.at) and not table.terrain.shielded(bomb.at, figure.at):
            _blast(table, figure, bomb.at.distance(figure.at) < HEART_OF_THE_BLAST - EPSILON)
    if bomb.touches:
        _breach(table, bomb)
    table.emit(NoiseMade(Noise(Sound.BOMB, bomb.at, RADII[Sound.BOMB])))


def _breach(table: Table, bomb: Bomb) -> None:
    """In all that the bomb touched, and in any wall that carries on from it within the hole."""
    throw, ground = table.dice.roll(rolls.BREACH), table.ground
    width, centres = throw.score + 2.0, dict(bomb.touches)
    for piece, centre in bomb.touches:
        lines = (
            table.terrain.touched(centre, width / 2, TerrainKind.WALL, TerrainKind.LOW_WALL, *OPENINGS)
            if not ground.pieces[piece].kind.is_area
            else ()
        )
        joined = ground.shapes[piece]
        for other, _nearest in lines:
            if ground.shapes[other].distance(joined) < 1e-6:
                joined = joined.union(ground.shapes[other])
                centres.setdefault(other, centre)
    breaches = tuple(Breach(piece, centre, width) for piece, centre in centres.items())
    table.change_site(breaches=table.site.breaches + breaches)
    table.emit(Breached(breaches, throws=(throw,)))
    falls.collapse(table)


def _blast(table: Table, figure: Figure, at_its_heart: bool) -> None:
    throws = (table.dice.roll(rolls.BLAST_HITS),) if at_its_heart else ()
    hits, strength = (throws[0].score, 5) if throws else (1, 4)
    damage = suffer(table.dice, figure.fighter, figure.condition, [Hit(strength, critical=False)] * hits)
    table.emit(CaughtInBlast(figure.id, hits, damage.wounded, strength, throws=throws + damage.throws))
    injure(table, figure, damage.condition)
