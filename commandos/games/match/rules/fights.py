"""A fight, from its duel to its last blow."""

from collections.abc import Sequence

from attrs import evolve

from commandos.engine.dice import Modifier, Roll, total
from commandos.engine.i18n import N_
from commandos.games.match import rolls
from commandos.games.match.events import ActionKind, Duelled
from commandos.games.match.rules import contact, duels, might_and_will, retreats, wounds
from commandos.games.match.rules.duels import Fight, Fighter, Names
from commandos.games.match.scenario import Side
from commandos.games.match.state import Figure, Role, Task, TaskKind
from commandos.games.match.table import Table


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
        table.emit_action(ActionKind.TURN_ON_EACH_OTHER, warg)
        for figure in table.named(task.figures):
            contact.engage(table, figure, first)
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


def standing(table: Table, task: Task) -> tuple[tuple[int, int], tuple[int, int]]:
    """The best die and the highest Fight of each side, as things stand."""
    count = len(task.figures)
    one, other = (
        (max(map(duels.best, throws)), duels.fight_value(table.named(names)))
        for names, throws in ((task.figures, task.throws[:count]), (task.against, task.throws[count:]))
    )
    return one, other


def bid(table: Table, task: Task, names: Names) -> tuple[Figure, int, bool] | None:
    """The hero whose Might can turn the duel, what it costs, and whether that wins outright or only ties."""
    ours, theirs = standing(table, task)[:: 1 if names == task.figures else -1]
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
                evolve(task, duty=TaskKind.RAISE, side=found[0].side, who=found[0].id, passed=tuple(declined))
            )
            return
    table.first_do(evolve(task, duty=TaskKind.DUEL_ROLLED))


def bid_on_offer(table: Table, task: Task) -> tuple[Figure, int, bool]:
    found = bid(table, task, task.figures if task.who in task.figures else task.against)
    assert found
    return found


def answer(table: Table, task: Task, spends: bool) -> None:
    if not spends:
        _offer(table, task, [*task.passed, task.side])
        return
    hero, points, _wins = bid_on_offer(table, task)
    throws = dict(zip((*task.figures, *task.against), task.throws, strict=True))
    throws[hero.id] = evolve(
        throws[hero.id], modifiers=(*throws[hero.id].modifiers, *might_and_will.pay(table, hero, points))
    )
    _offer(table, evolve(task, throws=tuple(throws.values())))


def rolled(table: Table, task: Task) -> None:
    (one, other), tie = standing(table, task), list[Roll]()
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
        evolve(strike, duty=TaskKind.STRIKE) if choice else aimed(table, strike), evolve(strike, duty=TaskKind.PART)
    )


def _give_ground(table: Table, victors: Sequence[Fighter], losers: Sequence[Figure], warg_stays: bool) -> list[str]:
    """Returns those who take double blows."""
    winners, helpless = [each.figure for each in victors], []
    stuck = [each for each in losers if not ((each.is_warg and warg_stays) or retreats.back_off(table, each, winners))]
    for loser in losers:
        if any(each.tramples for each in victors) and not loser.prone:
            loser.prone = True
            table.emit_action(ActionKind.KNOCKED_DOWN, loser)
            table.show(loser)
        elif loser in stuck and not loser.prone:
            table.emit_action(ActionKind.TRAPPED, loser)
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
    return evolve(task, duty=TaskKind.BLOWS, against=tuple(each.id for each in ranked))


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
    table.show(*winners)
    contact.settle_hobbits(table)
    if table.task.duty is TaskKind.SECOND_FIGHT:  # over a warg: it is not finished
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
    table.emit_action(ActionKind.ONWARD, task.who)
    table.first_do(evolve(task, duty=TaskKind.MOVE))
