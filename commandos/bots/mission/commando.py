"""The commandos' bot."""

import random

import numpy as np
import shapely

from commandos.bots.mission import ferry, fighting, tactics, task_assignment
from commandos.bots.mission.bot import Bot, Orders, attempt
from commandos.bots.mission.hidden_enemies import best_guess
from commandos.bots.mission.manner import LEVELS, Manner
from commandos.bots.mission.plan_to_orders import MoveChooser, alarm_cost, hook, imagine, lie_low, standing_still
from commandos.bots.mission.planning.danger import ALERT
from commandos.bots.mission.planning.grid import Field
from commandos.bots.mission.planning.meddling import UNDISTURBED, Meddling
from commandos.bots.mission.planning.plans import Plan
from commandos.bots.mission.planning.special_moves import Means
from commandos.bots.mission.planning.vistas import vista
from commandos.bots.mission.schemes import NO_SCHEME, Scheme, best_scheme, left_after
from commandos.bots.mission.task_assignment import Assignment, Task, TaskKind
from commandos.bots.mission.task_plan import FUSE, TaskPlanner, reach_for
from commandos.games.mission.orders import Order
from commandos.games.mission.queries.attack_odds import charge_odds
from commandos.games.mission.queries.nearest_move import move_towards
from commandos.games.mission.queries.suggested_gear import suggested_kit
from commandos.games.mission.rules import bombs, frenzy, grapnels
from commandos.games.mission.rules.bombs import Plant
from commandos.games.mission.rules.charges import Charge, NoticeRolled
from commandos.games.mission.rules.disguise import Disguise
from commandos.games.mission.rules.dragging import Drag, Drop
from commandos.games.mission.rules.frenzy import No, Yes
from commandos.games.mission.rules.grapnels import Unhook
from commandos.games.mission.rules.items_and_captives import Take
from commandos.games.mission.rules.leaving import Leave
from commandos.games.mission.rules.light import TOKEN_RADIUS, Douse
from commandos.games.mission.rules.melee import Fight, Spare
from commandos.games.mission.rules.objectives import must_live
from commandos.games.mission.rules.pebbles import Pebble
from commandos.games.mission.rules.secret_target import Choose, targets
from commandos.games.mission.scenario.schema import Level, Side
from commandos.games.mission.state import Figure, Gait
from commandos.games.mission.view import View
from commandos.geometry.plane import Point

_IN_RESERVE, _IN_A_FIGHT = 9.0, 4.0  # inches behind. Any nearer, he would be in the way, or found when a noise is heard
_AN_INCH_BEHIND, _A_BEATEN_TRACK = 0.12, 2.0
_SHYNESS = 9.0  # a noise may upset any forecast, so he keeps this far from sentries if he can
_A_FAIR_FIGHT = -0.1  # the least edge at which he charges


class CommandoBot(Bot):
    def __init__(self, manner: Manner = LEVELS[Level.VETERAN]) -> None:
        super().__init__()
        self.manner = manner
        self._thought: tuple[object, TaskPlanner] | None = None
        self._scheme = NO_SCHEME
        self._grapnels: dict[str, Order] = {}

    def set_up(self) -> Orders:
        if on_offer := len(targets(self.view.scenario)):
            yield Choose((self.manner.taste or 0) % on_offer + 1)
        yield from suggested_kit(self.view)

    def play(self) -> Orders:
        """Killers go first, then those who have a task. Those who back up go last, or throw them a pebble."""
        while self.view.clock.to_restrain:
            yield Yes() if self._sneaks else No()
        self._scheme, self._grapnels = self._choose_a_scheme(), {}
        killers = [name for name, part in self._scheme.parts.items() if part.job is TaskKind.STRIKE]
        done = set[str]()
        while waiting := [f.id for f in self.table.force(Side.PROTAGONIST) if f.id not in done]:
            name = next(each for each in (*killers, *(f.id for f in self._leaders), *waiting) if each in waiting)
            done.add(name)
            if not self.manner.alone or name in (each.id for each in self._leaders):
                yield from self._hold_blows(name)
                yield from self._move(name)
        for name in sorted(done):
            yield from self._shoot(name)

    # What it thinks

    @property
    def _mind(self) -> TaskPlanner:
        if self._thought is None or self._thought[0] is not self.view:
            self._thought = self.view, TaskPlanner(best_guess(self._as_he_takes_it), self.manner)
        return self._thought[1]

    @property
    def _as_he_takes_it(self) -> View:
        view, taste = self.view, self.manner.taste
        if taste is None or random.Random(f"lapse {taste} {view.clock.round}").random() >= self.manner.lapses:
            return view
        return standing_still(view, view.groups)

    @property
    def _squad(self) -> Assignment:
        return self._mind.squad

    @property
    def _sneaks(self) -> bool:
        return bool(self._mind.outlook.caution) and not self._mind.alarm

    @property
    def _leaders(self) -> list[Figure]:
        """Those with a task or a prize; once there is none left, everybody."""
        squad = self._squad
        return [f for f in squad.squad if squad.tasks[f.id] or f.items or self._hauls_a_captive(f)] or squad.squad

    @property
    def _targets(self) -> list[Figure]:
        return [sentry for sentry in task_assignment.fair_game(self.table) if self.table.takes_orders(sentry)]

    def _duties(self, figure: Figure) -> list[Task]:
        tasks = self._squad.tasks[figure.id]
        stays = any(task.job is TaskKind.STAY for task in tasks)
        return [*tasks, *([] if stays else task_assignment.way_out(self._mind.table, figure, tasks))]

    def _choose_a_scheme(self) -> Scheme:
        for figure in self._leaders if self._sneaks else ():
            if figure.able and (duties := self._duties(figure)):
                dresses = self.manner.lures and not figure.drags and tactics.uniform(self._mind, figure, duties)
                return NO_SCHEME if dresses else best_scheme(self._mind, figure, duties)
        return NO_SCHEME

    def _tasks(self, figure: Figure) -> tuple[list[Task], Meddling]:
        """With whatever trick comes first, and what he counts on the others to do."""
        mind, tasks, scheme = self._mind, self._duties(figure), self._scheme
        if self.manner.lures and ferry.is_cut_off(mind, figure, tasks):
            return [ferry.boarding(mind, figure)], UNDISTURBED
        if not (self._sneaks and self.manner.lures):
            return tasks, UNDISTURBED
        part = scheme.parts.get(figure.id)
        if part and part.due is not None and self._is_undone(part):
            return [part, *(() if self._is_escort(figure, tasks) else left_after(scheme.parts, tasks))], scheme.meddling
        if not figure.drags and (dress := tactics.uniform(mind, figure, tasks)):
            return [dress, *tasks], UNDISTURBED
        if not self._hauls_a_captive(figure) and (chore := tactics.tidying(mind, figure, tasks)):
            return chore, UNDISTURBED
        if part and self._is_undone(part):
            return [part, *(() if self._is_escort(figure, tasks) else tasks)], UNDISTURBED
        return tasks, scheme.meddling

    def _is_undone(self, part: Task) -> bool:
        victim = self._mind.table.figures.get(part.target)
        return part.job is not TaskKind.STRIKE or bool(victim and victim.in_play)

    def _hauls_a_captive(self, figure: Figure) -> bool:
        return any(self.table.figures[body].captive for body in figure.drags)

    def _is_escort(self, figure: Figure, tasks: list[Task]) -> bool:
        return all(task.job is TaskKind.LEAVE for task in tasks) and all(figure.id != each.id for each in self._leaders)

    def _pull(self, figure: Figure, plan: Plan) -> Field:
        """An escort keeps near the one he backs up, as long as that costs him no risk. A clumsy one waits for the alarm."""
        ways, leader = plan.stage.ways, min(self._leaders, key=lambda other: other.at.distance(figure.at))
        far = ways.distances_to(np.arange(len(ways.chart)) == ways.chart.nearest(leader.at))
        eagerness = int(not task_assignment.is_clumsy(figure)) if self._sneaks else 10
        pull: Field = np.abs(np.minimum(far, 60) - (_IN_RESERVE if self._sneaks else _IN_A_FIGHT)) * np.float32(
            _AN_INCH_BEHIND * eagerness
        )
        if self._sneaks:
            pull += self._mind.outlook.dangers(ways, figure)[-1].resting[Gait.CRAWL] * _A_BEATEN_TRACK
        for sentry in self.table.force(Side.ANTAGONIST) if self._sneaks else ():
            pull += (
                np.maximum(_SHYNESS - vista(ways.chart, self.table.site.opened, sentry.at).standing, 0)
                * _AN_INCH_BEHIND
            )
        return pull

    # What it does

    def _own(self, name: str) -> Figure | None:
        figure = self.view.figures.get(name)
        return figure if figure and figure.conscious and not (figure.fleeing or figure.stupid) else None

    def _hold_blows(self, name: str) -> Orders:
        """It may have taken over from a player who told him to strike."""
        table, figure = self.table, self._own(name)
        if figure and figure.holds_blows is False and any(must_live(table, each) for each in table.enemies(figure)):
            yield from filter(self._legal, [Spare(name)])

    def _move(self, name: str) -> Orders:
        yield from self._at_hand(name)
        if (figure := self._own(name)) is None or figure.turn.busy:
            return
        if charge := self._brawl(figure):
            yield from self._charge(charge)
            return
        if self.table.opponents(figure):
            return
        if self.table.site.boat_under(figure.at) and ferry.is_cut_off(
            self._mind, figure, duties := self._duties(figure)
        ):
            if not (stroke := ferry.stroke(self.view, self._mind, figure, duties[0])):
                return
            yield stroke
            if ferry.is_cut_off(self._mind, figure := self.view.figures[name], duties):
                return
        tasks, meddling = self._tasks(figure)
        if figure.drags and not self._hauls_a_captive(figure) and not any(task.job is TaskKind.DUMP for task in tasks):
            yield Drop(name)
        if tasks and tasks[0].job is TaskKind.HAUL and self._legal(hold := Drag(name, tasks[0].target)):
            yield hold
            tasks = tasks[1:]
        escort = self._is_escort(figure := self.view.figures[name], tasks)
        tricky = self._sneaks and bool(self.manner.lures)
        if tricky and tasks and not escort and not meddling.lure:
            everyones = {each.id: self._duties(each) for each in self._squad.squad} | {name: tasks}
            yield from filter(None, [tactics.diversion(self.view, self._mind, figure, everyones)])
        for _leg in range(
            2
        ):  # the second is for one who has been seen, or has shut a door, and has some of his move left
            if (figure := self._own(name)) is None:
                return
            plan = (
                self._mind.plan(figure, tasks, meddling, False)
                if escort
                else self._mind.wary_plan(figure, tasks, meddling, True)
            )
            choice = MoveChooser(self.view, name, plan, self._mind.outlook.caution).best(
                self._pull(figure, plan) if escort else None
            )
            if tasks and (deed := self._deed(figure, tasks[0], plan, choice.value)):
                yield from self._charge(deed) if isinstance(deed, Charge) else [deed]
                break
            if tricky and (careful := tactics.door_behind(self.view, self._mind, tasks, choice.orders)):
                yield from careful
                continue
            was_calm = len(self._mind.outlook.calm)
            for order in choice.orders:
                yield order
                if sum(not g.alert and bool(self.table.members(g)) for g in self.table.groups.values()) < was_calm:
                    break
            else:
                break
            tasks, meddling = self._duties(self.view.figures[name]) if self._own(name) else [], UNDISTURBED
        figure = self.view.figures[name]
        if (feat := plan.feat_ahead(figure.at)) and feat.means is Means.GRAPNEL:
            self._grapnels[name] = hook(figure, feat)  # thrown on arriving, it saves him a turn
        yield from self._last_step(name, tasks[:1])
        yield from self._at_hand(name, tasks[:1])

    def _legal(self, order: Order) -> bool:
        return attempt(imagine(self.view), order)

    def _deed(self, figure: Figure, task: Task, plan: Plan, otherwise: float) -> Order | None:
        """A task that takes the whole turn, if now is the time for it."""
        by_hand, afar = plan.doing_it(figure.at)
        if min(by_hand, afar) > otherwise + 0.5 or min(by_hand, afar) == np.inf:
            return None
        order: Order | None
        if task.job is TaskKind.PLANT:
            touched = dict(bombs.touches(self.table, figure))
            order = Plant(figure.id, FUSE) if touched.keys() & set(task.pieces) else None
        elif task.job is TaskKind.DRESS:
            order = Disguise(figure.id, task.target)
        elif task.target not in self.view.figures:
            order = None
        elif afar < by_hand:
            order = fighting.best_shot(self.table, figure, [self.view.figures[task.target]])
        else:
            order = self._pounce(figure, task.target)
        return order if order and self._legal(order) else None

    def _pounce(self, figure: Figure, victim: str) -> Charge | None:
        """At the gait that gives the best chance of a quiet kill."""
        rated = []
        for gait in Gait:
            order, table = Charge(figure.id, victim, gait), imagine(self.view)
            if attempt(table, order) and (attack := charge_odds(self.view, order)):
                sneaked = any(isinstance(event, NoticeRolled) for event in table.events)
                quiet = float(attack.unnoticed or 0) * sneaked - alarm_cost(table.events) / ALERT
                rated.append((float(attack.outcomes["out"]) + quiet * bool(self.manner.caution), order))
        return max(rated, key=lambda each: each[0], default=(0.0, None))[1]

    def _charge(self, order: Charge) -> Orders:
        yield order
        figure = self._own(order.figure)
        if self.table.scenario.rules.free_order and figure and self.table.opponents(figure) and not figure.turn.fought:
            yield Fight(order.figure)  # so that the others know how it went

    def _wanted(self, figure: Figure) -> list[str]:
        return [task.target for task in self._squad.tasks.get(figure.id, ()) if task.job is TaskKind.STRIKE]

    def _brawl(self, figure: Figure) -> Charge | None:
        """One who has a task leaves the fighting to the others, unless he can silence the only witness."""
        table = self.table
        if quarry := frenzy.forced_target(table, figure):
            return Charge(figure.id, quarry.id)
        if figure.drags:
            return None
        foes, wanted = [enemy for enemy in table.enemies(figure) if table.takes_orders(enemy)], self._wanted(figure)
        free = wanted or self._is_escort(figure, self._duties(figure))
        last_witness = len(foes) == 1 and bool(self._mind.outlook.calm)
        getting_away = [task.job for task in self._duties(figure)] == [TaskKind.LEAVE]
        fights = free or (last_witness and not getting_away)
        return fighting.best_charge(table, figure, self._targets, _A_FAIR_FIGHT, wanted) if fights else None

    def _last_step(self, name: str, tasks: list[Task]) -> Orders:
        """Into contact with what he has come for, where no spot of the plan quite touches it."""
        for task in tasks if (figure := self._own(name)) else ():
            assert figure
            body = (
                self.view.figures.get(task.target)
                if task.job in (TaskKind.FREE, TaskKind.HAUL, TaskKind.DRESS)
                else None
            )
            items = dict(self.view.site.items) if task.job is TaskKind.TAKE else {}
            at = body.at if body else task.at if task.job is TaskKind.DOUSE else items.get(task.target)
            radius = body.radius if body else reach_for(self.table, at) if at and items else TOKEN_RADIUS
            if at and figure.at.within(figure.radius + radius + 1.0, at) and not self.table.touches(figure, at, radius):
                yield from self._step_to(figure, at.ahead(at.bearing(figure.at), figure.radius + radius + 0.03))

    def _step_to(self, figure: Figure, wish: Point) -> Orders:
        """One who would be noticed at the gait that he has taken waits, to crawl there in his next turn."""
        rated = []
        for gait in [figure.turn.gait] if figure.turn.gait else (Gait.WALK, Gait.CRAWL):
            if attempt(later := imagine(self.view), step := move_towards(self.table, figure, gait, wish)):
                rated.append((alarm_cost(later.events) * self._sneaks, step))
        for cost, step in sorted(rated, key=lambda each: each[0])[:1]:
            if not cost or figure.turn.gait in (None, Gait.CRAWL):
                yield step

    def _at_hand(self, name: str, chores: list[Task] | None = None) -> Orders:
        """All that he can do where he stands, at no cost."""
        if (figure := self._own(name)) is None:
            return
        if any(rope.short_by for rope in grapnels.ropes_at_hand(self.table, figure)[:1]):
            yield Unhook(name)
        for task in (*(chores or ()), *self._squad.tasks.get(name, ())):
            figure = self.view.figures[name]
            if task.job is TaskKind.TAKE:
                yield from [each for each in Take.allowed(self.table, figure) if each.item == task.target]
            elif task.job is TaskKind.HAUL:
                yield from [each for each in Drag.allowed(self.table, figure) if each.target == task.target]
            elif task.job is TaskKind.DOUSE:
                yield from Douse.allowed(self.table, figure)
            elif task.job is TaskKind.DUMP and figure.drags and tactics.is_safe(self._mind, figure, task.target):
                yield Drop(name)
                yield from filter(self._legal, lie_low(self.table, self.view.figures[name], Gait.WALK))
        figure = self.view.figures[name]
        if figure.in_play and self._may_leave(figure):
            yield Leave(name)

    def _may_leave(self, figure: Figure) -> bool:
        if not any(Leave.allowed(self.table, figure)):
            return False
        duties, last = self._duties(figure), task_assignment.deadline(self.table)
        if [task.job for task in duties] != [TaskKind.LEAVE] or not shapely.intersects_xy(
            duties[0].place, *figure.at.xy
        ):
            return False
        return (
            not self._is_escort(figure, duties) or last == self.view.clock.round or not any(self._squad.tasks.values())
        )

    def lure_due(self, name: str) -> Pebble | None:
        part = self._scheme.parts.get(name)
        if part and part.job is TaskKind.THROW and part.due == 0 and part.at and self._sneaks:
            return pebble if self._legal(pebble := Pebble(name, part.at)) else None
        return None

    def _shoot(self, name: str) -> Orders:
        table, figure = self.table, self._own(name)
        if name in self._grapnels and self._legal(self._grapnels[name]):
            yield self._grapnels[name]
        elif lure := self.lure_due(name):
            yield lure
        elif figure and (spoils := self.manner.lures and tactics.spoils(table, figure)):
            yield spoils
        elif figure and figure.fighter.missiles:
            loudest = tactics.QUIET_SHOT if self._mind.outlook.calm and self.manner.caution else np.inf
            if shot := fighting.best_shot(table, figure, self._targets, self._wanted(figure), loudest):
                yield shot
