"""From a mission's objectives to who has what to do."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from functools import partial

import shapely
from attrs import evolve, frozen
from shapely.geometry.base import BaseGeometry

from commandos.bots.mission.planning.kill_spots import silent_kill
from commandos.engine.errors import why_not
from commandos.games.mission.combat.armoury import Trait
from commandos.games.mission.gear import Gear
from commandos.games.mission.rules import dragging, objectives
from commandos.games.mission.rules.objectives import must_live
from commandos.games.mission.scenario.schema import Captivity, Goal, Objective, Side, ZoneKind
from commandos.games.mission.state import BombState, Figure, Gait
from commandos.games.mission.table import Table
from commandos.geometry.plane import GROUND, Point
from commandos.geometry.terrain_pieces import nearest_point

_A_TOUR = ((0.5, 0.5), (0.75, 0.25), (0.75, 0.75), (0.25, 0.75), (0.25, 0.25))  # of the table, to look for a man
_ROUNDS_A_STOP = 4


class TaskKind(Enum):
    STRIKE = auto()
    PLANT = auto()
    TAKE = auto()
    FREE = auto()
    HAUL = auto()  # take hold of a body
    DUMP = auto()  # bring it to where no patrol looks
    DRESS = auto()
    THROW = auto()  # a pebble
    DOUSE = auto()
    STAY = auto()
    LEAVE = auto()
    LURK = auto()  # nothing but keeping out of sight


@frozen
class Task:
    job: TaskKind
    target: str = ""
    place: BaseGeometry | None = None
    pieces: tuple[int, ...] = ()
    is_a_search: bool = False  # under fog, the place is only somewhere to look from
    at: Point | None = None  # where a pebble is to land, or a light burns
    due: int | None = None  # in how many rounds from now it is done, since friends count on it
    comrade_is_next: bool = False  # of a victim: a friend strikes his comrade in the same turn, just after
    comrade_is_dead: bool = False  # or just before


def fair_game(table: Table) -> list[Figure]:
    """The sentries whose death would not lose the mission."""
    return [sentry for sentry in table.force(Side.ANTAGONIST) if not must_live(table, sentry)]


def is_clumsy(figure: Figure) -> bool:
    return figure.fighter.has(Trait.FRENZY) or figure.fighter.profile.size.is_big


def wants_the_alarm(goals: Sequence[Objective]) -> bool:
    return any(goal.kind is Goal.ALARM or (goal.kind is Goal.ALL and wants_the_alarm(goal.of)) for goal in goals)


def deadline(table: Table) -> int | None:
    """The last round, or else the first in which a defeat that waits for its round can strike."""
    dated = [p.count for defeat in table.scenario.defeats for p in defeat.and_parts() if p.kind is Goal.ROUND]
    return min((last for last in (table.scenario.rounds, *dated) if last >= table.clock.round), default=None)


def way_out(table: Table, figure: Figure, tasks: Sequence[Task]) -> list[Task]:
    """The exit, if the mission wants him to leave, or what he carries or will."""
    scenario = table.scenario
    borne = {
        figure.id,
        *figure.items,
        *figure.drags,
        *(task.target for task in tasks if task.job in (TaskKind.TAKE, TaskKind.HAUL, TaskKind.FREE)),
    }
    gone = sum(bool(each.left_by) and not each.captive for each in table.figures.values())
    goals = [goal for goal in scenario.goals(Goal.LEAVE) if not 0 < goal.count <= gone]
    goals += [g for kind in (Goal.STEAL, Goal.RESCUE) for g in scenario.goals(kind) if g.target in borne and not g.zone]
    exits = [scenario.zone(goal.zone) for goal in goals if goal.zone] or scenario.zones_of(ZoneKind.EXIT)
    return [Task(TaskKind.LEAVE, place=shapely.union_all([zone.shape for zone in exits]))] if goals and exits else []


class Assignment:
    """Each commando's tasks, in order. One with none backs up the others."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.squad = [figure for figure in table.force(Side.PROTAGONIST) if not figure.fleeing]
        self.tasks: dict[str, list[Task]] = {figure.id: [] for figure in table.force(Side.PROTAGONIST)}
        self.purposes: dict[Task, Objective] = {}
        for goal in table.scenario.objectives if self.squad else ():
            self._assign(goal)
            self.purposes = {task: goal for tasks in self.tasks.values() for task in tasks} | self.purposes

    def _assign(self, goal: Objective) -> None:
        table = self.table
        match goal.kind:
            case Goal.ALL:
                for part in goal.of:
                    self._assign(part)
            case Goal.CHOICE:
                self._assign(goal.of[table.state.chosen or 0])
            case Goal.ANY if not any(map(self._is_met, goal.of)):
                self._assign(min(goal.of, key=self._effort))
            case Goal.ASSASSINATE if goal.target not in table.figures:
                self._search()
            case Goal.ASSASSINATE if table.figures[goal.target].in_play:
                self._strike(table.figures[goal.target])
            case Goal.KILL_ALL | Goal.KILLS | Goal.ALARM if not self._is_met(goal):
                sentries = [each for each in table.force(Side.ANTAGONIST) if goal.target in ("", each.group)]
                sentries = [each for each in sentries if not (goal.kind is Goal.ALARM and table.takes_orders(each))]
                nearest = min(sentries, key=lambda sentry: self._from_the_squad(sentry.at), default=None)
                if nearest is None:
                    self._search()
                elif goal.kind is Goal.ALARM:
                    self._gather(shapely.Point(nearest.at.ahead(nearest.facing, 2).xy).buffer(1), 1)
                else:
                    self._strike(nearest)
            case Goal.DEMOLISH:
                self._demolish(table.scenario.piece(goal.target))
            case Goal.STEAL:
                self._steal(goal)
            case Goal.RESCUE if goal.target in table.figures:
                self._rescue(goal, table.figures[goal.target])
            case Goal.REACH:
                self._gather(table.scenario.zone(goal.zone).shape, max(1, goal.count))
            case Goal.NEAR if goal.target in table.figures and (goal.figures or goal.side is Side.PROTAGONIST):
                near = shapely.Point(table.figures[goal.target].at.xy).buffer(goal.distance or 0.85)
                self._gather(near, max(1, goal.count), lambda figure: figure.id in (goal.figures or (figure.id,)))

    def _is_met(self, goal: Objective) -> bool:
        """Under fog he cannot tell that nobody is left, nor judge by a man whom he has not seen."""
        parts, table = goal.and_parts(), self.table
        named = [part.target for part in parts if part.kind in (Goal.ASSASSINATE, Goal.RESCUE, Goal.NEAR)]
        unsure = table.scenario.rules.fog and any(part.kind is Goal.KILL_ALL for part in parts)
        known = not unsure and all(name in table.figures for name in named)
        return known and objectives.progress(table, goal) is objectives.Progress.MET

    def _effort(self, goal: Objective) -> float:
        table = self.table
        match goal.kind:
            case Goal.ASSASSINATE | Goal.RESCUE if goal.target in table.figures:
                return self._from_the_squad(table.figures[goal.target].at) + 6 * (goal.kind is Goal.RESCUE)
            case Goal.REACH:
                return min(table.scenario.zone(goal.zone).shape.distance(shapely.Point(f.at.xy)) for f in self.squad)
            case Goal.STEAL | Goal.DEMOLISH | Goal.ASSASSINATE | Goal.ALL | Goal.ANY:
                return sum(table.scenario.size.xy) / 2
        return sum(table.scenario.size.xy)

    def _from_the_squad(self, point: Point) -> float:
        return min(figure.at.distance(point) for figure in self.squad)

    def ranked(self, point: Point, skill: Callable[[Figure], float] = lambda _figure: 0.0) -> list[Figure]:
        """The fittest first for an errand at that point, in inches of head start."""

        def handicap(figure: Figure) -> float:
            if not figure.able:
                return 100.0
            suited = (
                10 * (figure.disguised and Gear.SPY in figure.gear)
                + 10 * (Gear.LOCKPICKS in figure.gear and bool(self.table.site.locked))
                + 2 * (Gear.CAMOUFLAGE in figure.gear)
                + 3 * (Gear.ASSASSIN in figure.gear)
                + figure.fighter.movement
            )
            clumsy = 25 * figure.frenzied + 10 * figure.fighter.profile.size.is_big
            busy = 12 * len(self.tasks[figure.id]) + 15 * bool(self.table.opponents(figure))
            return figure.at.distance(point) + clumsy + busy - suited - skill(figure)

        return sorted(self.squad, key=handicap)

    def _strike(self, victim: Figure) -> None:
        """One good killer while he suspects nothing; everybody once he does."""
        killers = self.ranked(
            victim.at,
            lambda f: (
                40 * silent_kill(self.table, f, victim) + 20 * (Gear.MARKSMAN in f.gear and victim.at.on != GROUND)
            ),
        )
        for figure in killers if self.table.takes_orders(victim) else killers[:1]:
            self.tasks[figure.id].append(Task(TaskKind.STRIKE, victim.id))

    def _search(self) -> None:
        (x, y), size = _A_TOUR[self.table.clock.round // _ROUNDS_A_STOP % len(_A_TOUR)], self.table.scenario.size
        place = shapely.Point(x * size.x, y * size.y).buffer(4)
        scout = self.ranked(nearest_point(place, self.squad[0].at))[0]
        self.tasks[scout.id].append(Task(TaskKind.STAY, place=place, is_a_search=True))

    def _gather(self, place: BaseGeometry, count: int, may: Callable[[Figure], bool] = lambda _figure: True) -> None:
        for figure in [*filter(may, self.ranked(nearest_point(place, self.squad[0].at)))][:count]:
            self.tasks[figure.id].append(Task(TaskKind.STAY, place=place))

    def _demolish(self, piece: int) -> None:
        """One bomb serves for several pieces, where they meet."""
        table = self.table
        if any(piece in dict(bomb.touches) and bomb.state is not BombState.DEFUSED for bomb in table.state.bombs):
            return
        sappers = [figure for figure in self.squad if figure.bombs]
        for sapper in sorted(sappers, key=lambda figure: len(self.tasks[figure.id]))[:1]:
            tasks = self.tasks[sapper.id]
            before = [task for task in tasks if task.job is TaskKind.PLANT]
            tasks[:] = [task for task in tasks if task not in before]
            tasks.append(Task(TaskKind.PLANT, pieces=(*(each for task in before for each in task.pieces), piece)))

    def _bring(self, figure: Figure, goal: Objective) -> None:
        if goal.zone:
            zone = self.table.scenario.zone(goal.zone).shape
            well_in = zone.buffer(-1.5 * (goal.kind is Goal.RESCUE))  # for the body that trails behind
            self.tasks[figure.id].append(
                Task(TaskKind.STAY, place=zone.centroid.buffer(0.7) if well_in.is_empty else well_in)
            )

    def _steal(self, goal: Objective) -> None:
        thief = next((figure for figure in self.squad if goal.target in figure.items), None)
        if lies_at := dict(self.table.site.items).get(goal.target):
            thief = self.ranked(lies_at)[0]
            self.tasks[thief.id].append(Task(TaskKind.TAKE, goal.target))
        if thief:
            self._bring(thief, goal)

    def _rescue(self, goal: Objective, captive: Figure) -> None:
        if not captive.on_the_table:
            return
        if captive.captive is Captivity.BOUND:
            near = shapely.Point(captive.at.xy).buffer(objectives.BESIDE_THE_BOUND - 0.05)
            for guard in self.table.force(Side.ANTAGONIST):
                if guard.at.within(objectives.NO_ENEMY_WITHIN, captive.at):
                    self._strike(guard)
            self._gather(near, max(1, goal.count))
        elif captive.captive is Captivity.HELD:
            self.tasks[self.ranked(captive.at)[0].id].append(Task(TaskKind.FREE, captive.id))
        elif captive.captive is Captivity.DRUGGED:
            for hauler in self._haulers(captive):
                if captive.id not in hauler.drags:
                    self.tasks[hauler.id].append(Task(TaskKind.HAUL, captive.id))
                self._bring(hauler, goal)
        elif captive.in_play:
            self._bring(captive, goal)

    def _haulers(self, captive: Figure) -> Iterator[Figure]:
        """The strongest who can take him on besides their load; or else as many as it takes."""
        crew = self.ranked(captive.at, lambda f: 25 * f.fighter.profile.unit_strength + 100 * (captive.id in f.drags))
        for figure in crew:
            due = [task.target for task in self.tasks[figure.id] if task.job is TaskKind.HAUL]
            laden = evolve(figure, drags=tuple(dict.fromkeys((*figure.drags, *due, captive.id))))
            if not figure.frenzied and not why_not(partial(dragging.check_load, self.table, laden, Gait.WALK)):
                yield figure
                return
        yield from crew[: captive.fighter.profile.unit_strength]
