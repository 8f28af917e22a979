"""A view comes in, and one ordinary order goes out."""

from collections.abc import Iterator

from commandos.bots.match import aims
from commandos.engine.errors import why_not
from commandos.games.match import dispatch, rolls
from commandos.games.match.armies import Gear
from commandos.games.match.orders import Order
from commandos.games.match.rules import duels, fights, hobbits, might_and_will, moves, paths, shooting
from commandos.games.match.rules.heroics import Heroic
from commandos.games.match.rules.magic import Cast
from commandos.games.match.rules.turn_sequence import Next, Spend
from commandos.games.match.state import Figure, Phase, Role, Task, TaskKind
from commandos.games.match.table import Table

_TOO_NEAR = 8.0  # for an archer to stand and shoot
_SURE = 0.75  # of a duel, for a heroic combat


class MatchBot:
    """It keeps nothing from one phase to the next."""

    table: Table

    def __init__(self) -> None:
        self._plan: tuple[object, Iterator[Order]] | None = None

    def order(self, view: Table) -> Order:
        self.table, task = view, view.task
        if task.kind not in (TaskKind.MOVE, TaskKind.APPEAR, TaskKind.SHOOT):
            return self._answer(task) or dispatch.usual_answer(view)
        now = view.clock.turn, view.clock.phase, task
        if self._plan is None or self._plan[0] != now:
            self._plan = now, shooting.Volley.candidates(view) if task.kind is TaskKind.SHOOT else self._moves(task)
        return next(self._plan[1], Next())

    def _answer(self, task: Task) -> Order | None:
        table = self.table
        match task.kind:
            case TaskKind.PEEK:
                army = paths.middle(table.army(task.side) or table.fielded)
                return hobbits.Reveal(
                    min(hobbits.tokens(table, task.side.other), key=lambda each: each.at.distance(army)).number
                )
            case TaskKind.SPEND:
                vital = task.throws[0].die in (rolls.COURAGE, rolls.FATE)
                return Spend() if vital or might_and_will.shortfall(task.throws[0]) == 1 else None
            case TaskKind.RAISE:
                return Spend() if fights.bid_on_offer(table, task)[2] else None
            case TaskKind.HEROIC:
                calls = Heroic.candidates(table)
                return next((each for each in calls if self._is_heroic(table.figures[each.figure])), None)
        return None

    def _is_heroic(self, hero: Figure) -> bool:
        """A general who scores by fighting wants a second fight. Other heroes steal the first charge."""
        table, scores = self.table, aims.scores(self.table, hero)
        if table.clock.phase is Phase.MOVE:
            near = sum(hero.gap(each) < hero.model.pace + 4 for each in table.army(hero.side.other) if not each.foes)
            return not scores and hero.might > 1 and near > 4
        if not (scores and table.clock.phase is Phase.FIGHT and (fight := duels.fight_of(table, hero.id))):
            return False
        ours, theirs = (fight.one, fight.other)[:: 1 if hero.id in fight.one else -1]
        frail = sum(each.wounds for each in table.named(theirs)) == 1
        return frail and duels.chance(duels.line_up(table, ours, theirs), duels.line_up(table, theirs, ours)) > _SURE

    def _moves(self, task: Task) -> Iterator[Order]:
        """A general who scores goes once his way is clear; spears go behind the others, the foremost before the rest."""
        table, enemies = self.table, self.table.enemies(task.side)

        def rank(figure: Figure) -> tuple[bool, bool, bool, float]:
            leads = figure.is_hobbit or aims.scores(table, figure)
            gap = min(map(figure.gap, enemies), default=0)
            return not aims.bars_his_way(table, figure), not leads, Gear.SPEAR in figure.model.gear, gap

        for name in [each.id for each in sorted(moves.movers(table, task), key=rank)]:
            for step in (self._cast, self._move):
                if not why_not(moves.check_may_move, task, figure := self.table.figures[name]):
                    yield from filter(None, [step(figure)])

    def _cast(self, caster: Figure) -> Order | None:
        table, dice = self.table, min(2, caster.will)
        for spell in reversed(caster.model.spells):
            worthy = sorted(
                (each for each in table.enemies(caster.side) if each.model.attacks > 1 and each.foes), key=caster.gap
            )
            for order in (Cast(caster.id, spell, target.id, dice) for target in worthy):
                if not why_not(order.check, table):
                    return order
        return None

    def _move(self, figure: Figure) -> Order | None:
        table = self.table
        waits = (general := aims.champion(table, figure)) and not general.foes
        if not (figure.is_hobbit or table.burden(figure) or (waits and aims.bars_his_way(table, figure))):
            for hobbit in table.cast_as(Role.HOBBIT):
                if hobbit.fielded and not hobbit.carrier and not why_not(moves.way_to_join, table, figure, hobbit):
                    return moves.Join(figure.id, hobbit.id)
            if self._stands_to_shoot(figure):
                return None
            if path := moves.way_to_support(table, figure):
                return moves.Move(figure.id, path[-1], path[1:-1])
            casts = figure.model.spells and figure.will and not aims.scores(table, figure)
            if not (waits or casts) and (found := next(moves.quarries(table, figure, self._prize(figure)), None)):
                return moves.Charge((figure.id,), found[0].id)
        if not (goal := aims.goal(table, figure)):
            return None
        far = paths.allowance(table, figure)
        path = paths.crowd(table, figure).towards(aims.waypoint(table, figure, goal, far + 1))
        return moves.Move(figure.id, path[-1], path[1:-1]) if path[-1].distance(figure.at) > 0.5 else None

    def _prize(self, figure: Figure) -> Figure | None:
        prize = aims.prize(self.table, figure)
        return prize if prize and figure.gap(prize) <= paths.allowance(self.table, figure) else None

    def _stands_to_shoot(self, figure: Figure) -> bool:
        table = self.table
        if not figure.model.range or figure.model.hero or table.scenario.last_turn - table.clock.turn < 4:
            return False
        return all(figure.gap(each) > _TOO_NEAR for each in table.enemies(figure.side)) and bool(
            shooting.best(table, figure)
        )
