"""A fight, from its duel to its last blow."""

from collections.abc import Iterator, Sequence
from typing import Self

from attrs import evolve, frozen

from commandos.engine.dice import Modifier, Roll, total
from commandos.engine.errors import Refusal
from commandos.engine.events import Event
from commandos.engine.i18n import N_, _, labelled
from commandos.engine.log import Line, Tone, reasons
from commandos.games.match import rolls
from commandos.games.match.armies import Gear
from commandos.games.match.events import action
from commandos.games.match.orders import BandOrder, FigureId, FigureOrder, Order, order
from commandos.games.match.rules import contact, duels, might_and_will, retreats, wounds
from commandos.games.match.rules.duels import Fight, Fighter, Names
from commandos.games.match.scenario import Side
from commandos.games.match.state import Figure, Role, Task, TaskKind
from commandos.games.match.table import Table

TURN_ON_EACH_OTHER = action("turn_on_each_other", N_("{who} is dead, and its hunters turn on each other."))
TRAPPED = action("trapped", N_("{who} cannot back off: double blows."))
ONWARD = action("onward", N_("{who} has killed every opponent, and may move and fight again."), Tone.WARNING)


def duel_dice(table: Table, rollers: Sequence[str], throws: Sequence[Roll]) -> Iterator[str]:
    for name, roll in zip(rollers, throws, strict=False):
        faces = ", ".join(map(str, sorted(roll.faces, reverse=True))) + reasons(roll.modifiers)
        yield labelled(table.name(name), faces)


@frozen
class Duelled(Event):
    """`rollers` made the throws, in order. A last throw beyond theirs broke a tie."""

    winners: tuple[str, ...]
    losers: tuple[str, ...]
    rollers: tuple[str, ...]
    fights: tuple[int, int]  # the highest Fight of each, the winners' first

    def line(self, view: Table) -> Line:
        text = _("The duel goes to {who}, against {whom}.", who=view.name(*self.winners), whom=view.name(*self.losers))
        dice = (*duel_dice(view, self.rollers, self.throws), self._reason())
        return Line(text, Tone.PLAIN, dice, side=view.side_of(self.winners[0]))

    def _reason(self) -> str:
        high, low = (
            max(duels.best(roll) for name, roll in zip(self.rollers, self.throws, strict=False) if name in names)
            for names in (self.winners, self.losers)
        )
        if high > low:
            return _("{high} beats {low}.", high=high, low=low)
        if len(self.throws) > len(self.rollers):
            return _("All is level, so a die decides: {die}. Evil wins on 1 to 3.", die=self.throws[-1].score)
        return _("Both have {die}, and Fight {high} beats {low}.", die=high, high=self.fights[0], low=self.fights[1])


def roller(table: Table, names: Names, against: Names) -> Side:
    """A warg's dice are rolled by its opponent's opponent."""
    sides = {table.figures[name].side for name in names} - {Side.WILD}
    return sides.pop() if sides else table.figures[against[0]].side.other


def begin(table: Table, fight: Fight) -> None:
    for name, foes in duels.pairs(table).items():
        contact.part(table, figure := table.figures[name], set(figure.foes) - set(foes))
    first = Task(TaskKind.DUEL, figures=fight.one, against=fight.other, amount=bool(fight.waiting))
    second = Task(TaskKind.SECOND_FIGHT, who=fight.other[0], figures=fight.waiting, against=fight.one)
    table.first_do(first, *[second] * bool(fight.waiting))


def second_fight(table: Table, task: Task) -> None:
    """Against the warg; or, if it is dead, against those who killed it."""
    warg, first = table.figures[task.who], table.named(task.against)
    if not warg.fielded:
        table.emit_action(TURN_ON_EACH_OTHER, warg)
        for figure in table.named(task.figures):
            contact.engage(figure, first)
    against = (warg.id,) if warg.fielded else tuple(each.id for each in first)
    table.first_do(Task(TaskKind.DUEL, figures=task.figures, against=against))


def _fighters(table: Table, task: Task) -> list[Fighter]:
    return duels.line_up(table, task.figures, task.against) + duels.line_up(table, task.against, task.figures)


def duel(table: Table, task: Task) -> None:
    throws = tuple(
        table.dice.roll(rolls.DUEL, each.dice, (Modifier(N_("two-handed"), -1),) * each.two_handed)
        for each in _fighters(table, task)
    )
    _offer(table, evolve(task, throws=throws))


def best_of_each(table: Table, task: Task) -> tuple[tuple[int, int], tuple[int, int]]:
    """The best die and the highest Fight of each side, as things stand."""
    count = len(task.figures)
    one, other = (
        (max(map(duels.best, throws)), duels.fight_value(table.named(names)))
        for names, throws in ((task.figures, task.throws[:count]), (task.against, task.throws[count:]))
    )
    return one, other


def bid(table: Table, task: Task, names: Names) -> tuple[Figure, int, bool] | None:
    """The hero whose Might can turn the duel, what it costs, and whether that wins outright or only ties."""
    ours, theirs = best_of_each(table, task)[:: 1 if names == task.figures else -1]
    found = []
    for name, throw in zip((*task.figures, *task.against), task.throws, strict=True):
        hero, die = table.figures[name], max(throw.faces) + int(total(throw.modifiers))
        for points in range(1, hero.might + 1) if name in names and ours <= theirs else ():
            if ours < (raised := (min(6, die + points), ours[1])) >= theirs:
                found.append((raised == theirs, points, name))
    return (table.figures[min(found)[2]], min(found)[1], not min(found)[0]) if found else None


def _offer(table: Table, task: Task, declined: Sequence[Side] = ()) -> None:
    """Each side in turn may raise, for as long as one of them does."""
    for names in (task.figures, task.against):
        if (found := bid(table, task, names)) and found[0].side not in declined:
            table.first_do(
                evolve(task, kind=TaskKind.RAISE, side=found[0].side, who=found[0].id, passed=tuple(declined))
            )
            return
    table.first_do(evolve(task, kind=TaskKind.DUEL_ROLLED))


def bid_on_offer(table: Table, task: Task) -> tuple[Figure, int, bool]:
    found = bid(table, task, task.figures if task.who in task.figures else task.against)
    assert found
    return found


def decline(table: Table, task: Task) -> None:
    _offer(table, task, [*task.passed, task.side])


def raise_the_die(table: Table, task: Task) -> None:
    hero, points, _wins = bid_on_offer(table, task)
    throws = dict(zip((*task.figures, *task.against), task.throws, strict=True))
    throws[hero.id] = evolve(
        throws[hero.id], modifiers=(*throws[hero.id].modifiers, *might_and_will.pay(table, hero, points))
    )
    _offer(table, evolve(task, throws=tuple(throws.values())))


def rolled(table: Table, task: Task) -> None:
    (one, other), tie = best_of_each(table, task), list[Roll]()
    first_wins = one > other
    if one == other:
        tie.append(table.dice.roll(rolls.TIE))
        first_wins = (tie[0].score <= 3) == (roller(table, task.figures, task.against) is Side.EVIL)
    way = 1 if first_wins else -1
    (winners, losers), (high, low) = (task.figures, task.against)[::way], (one[1], other[1])[::way]
    table.emit(Duelled(winners, losers, (*task.figures, *task.against), (high, low), throws=(*task.throws, *tie)))
    fighters = _fighters(table, task)
    for figure in filter(None, (one for each in fighters for one in (each.figure, each.spear))):
        figure.supported = True
    victors = [each for each in fighters if each.figure.id in winners]
    blows = tuple(each.figure.id for each in victors for _blow in range(each.strikes))
    trapped = _give_ground(table, victors, table.named(losers), warg_stays=bool(task.amount))
    strike = Task(
        TaskKind.BLOWS,
        roller(table, winners, losers),
        blows=blows,
        helpless=tuple(trapped),
        figures=winners,
        against=losers,
    )
    choice = blows and len({(each.model, each.role, each.wounds, each.fate) for each in table.named(losers)}) > 1
    table.first_do(
        evolve(strike, kind=TaskKind.STRIKE) if choice else aimed(table, strike), evolve(strike, kind=TaskKind.PART)
    )


def _give_ground(table: Table, victors: Sequence[Fighter], losers: Sequence[Figure], warg_stays: bool) -> list[str]:
    """Returns those who take double blows."""
    winners, helpless = [each.figure for each in victors], []
    stuck = [each for each in losers if not ((each.is_warg and warg_stays) or retreats.back_off(table, each, winners))]
    for loser in losers:
        if any(each.tramples for each in victors) and not loser.prone:
            loser.prone = True
            table.emit_action(wounds.KNOCKED_DOWN, loser)
        elif loser in stuck and not loser.prone:
            table.emit_action(TRAPPED, loser)
        helpless += [loser.id] * (loser.prone or loser in stuck)
    return helpless


def worth(table: Table, task: Task, loser: Figure) -> float:
    """Of striking at him, in points."""
    striker = table.figures[task.figures[0]]
    likely = float(wounds.chance(striker.model.strength, loser.model.armour)) * (1 + (loser.id in task.helpless))
    return likely * loser.model.points * (2 if loser.role is Role.GENERAL else 1) / (loser.wounds + loser.fate / 2)


def aimed(table: Table, task: Task, first: str = "") -> Task:
    """The blows go to one loser until he falls, and then to the next."""
    ranked = sorted(table.named(task.against), key=lambda each: (each.id != first, -worth(table, task, each)))
    return evolve(task, kind=TaskKind.BLOWS, against=tuple(each.id for each in ranked))


def blows(table: Table, task: Task) -> None:
    """One blow. The second of a doubled pair is lost if the first has killed."""
    if not (task.blows and (left := table.named(task.against))):
        return
    striker, victim = table.figures[task.blows[0]], left[0]
    second = evolve(task, blows=(striker.id,), against=(victim.id,), helpless=())
    table.first_do(*[second] * (victim.id in task.helpless), evolve(task, blows=task.blows[1:]))
    wounds.strike(
        table, striker, victim, striker.model.strength, task.figures, Fighter(striker, None, False).two_handed
    )


def part(table: Table, task: Task) -> None:
    """Winners who lay prone get up. A heroic combat that has killed all its opponents goes on."""
    winners = table.named(task.figures)
    for figure in winners:
        contact.part(table, figure, task.against)
        figure.prone = False
    contact.settle_hobbits(table)
    if table.task.kind is TaskKind.SECOND_FIGHT:  # over a warg: it is not finished
        return
    hero = next((each for each in winners if each.heroic), None)
    for figure in table.named((*task.figures, *task.against)):
        figure.heroic = figure.charged = False
    if hero and not table.named(task.against):
        friends = tuple(each.id for each in winners if each.side is hero.side)
        table.first_do(Task(TaskKind.ONWARD, hero.side, hero.id, figures=friends))


def onward(table: Table, task: Task) -> None:
    for figure in table.named(task.figures):
        figure.moved = False
    table.emit_action(ONWARD, task.who)
    table.first_do(evolve(task, kind=TaskKind.MOVE))


@order("fight", label=N_("Fight this one"), key="space")
class FightOne(FigureOrder):
    ANSWERS = (TaskKind.FIGHT,)

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        return (cls(fight.one[0]) for fight in duels.fights(table))

    def apply(self, table: Table) -> None:
        if not (fight := duels.fight_of(table, self.figure)):
            raise Refusal(_("{name} has no fight left in this turn.", name=table.figures[self.figure]))
        begin(table, fight)


def fight_all(table: Table, _task: Task) -> None:
    table.first_do(Task(TaskKind.MELEE))


@order("melee", label=N_("Fight them all"), key="space")
class Melee(Order):
    ANSWERS = (TaskKind.FIGHT,)

    def apply(self, table: Table) -> None:
        fight_all(table, table.task)


@order("strike", example="orc1")
@frozen
class Strike(Order):
    ANSWERS = (TaskKind.STRIKE,)

    target: FigureId

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        return (cls(loser.id) for loser in table.named(table.task.against))

    @classmethod
    def usual(cls, table: Table) -> Self:
        return cls(aimed(table, table.task).against[0])

    def label(self, table: Table) -> str:
        striker, loser = table.figures[table.task.blows[0]], table.figures[self.target]
        return f"{loser} ({wounds.needs_in_words(striker.model.strength, loser)})"

    def check(self, table: Table) -> None:
        if self.target not in table.task.against:
            raise Refusal(_("{name} is not among the losers of this fight.", name=table.figures[self.target]))

    def apply(self, table: Table) -> None:
        table.first_do(aimed(table, table.close_task(), self.target))


@order("shield", label=N_("Shield"), hint=N_("Twice the duel dice, and no blow, until you say otherwise."))
class Shield(BandOrder):
    AT_ANY_TIME = True

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        fighters = (each for each in table.army(table.task.side) if each.foes and Gear.SHIELD in each.model.gear)
        return (cls((each.id,)) for each in fighters if each.shielding != (cls is Shield))

    def apply(self, table: Table) -> None:
        if not (figures := [each for each in table.named(self.figures) if Gear.SHIELD in each.model.gear]):
            raise Refusal(_("{name} has no shield, or is not on the table.", name=table.figures[self.figures[0]]))
        if any(each.kind is TaskKind.RAISE for each in table.agenda):
            raise Refusal(_("The duel’s dice are already rolled."))
        for each in figures:
            each.shielding = type(self) is Shield


@order("attack")
class Attack(Shield):
    """They lower their shields."""
