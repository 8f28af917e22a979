"""The sentries' bot, which gives the captain's orders and leads the groups in Alerte by what they perceive."""

import math
from functools import partial
from itertools import cycle, islice

from commandos.bots.mission import captaincy, fighting
from commandos.bots.mission.bot import Bot, Orders
from commandos.bots.mission.defence import lay_out
from commandos.bots.mission.guard_targets import exits, has_lost_a_prize, prizes, wards
from commandos.bots.mission.occupancy import Occupancy
from commandos.bots.mission.sparring import RAIDS
from commandos.engine.errors import why_not
from commandos.games.mission.combat.armoury import Trait, WeaponRule
from commandos.games.mission.events import Sound
from commandos.games.mission.fog import perception
from commandos.games.mission.fog.last_known import COLD
from commandos.games.mission.queries.nearest_move import move_towards
from commandos.games.mission.rules import frenzy, movement, movement_cost, noise
from commandos.games.mission.rules.charges import Charge
from commandos.games.mission.rules.frenzy import No
from commandos.games.mission.rules.light import TOKEN_RADIUS
from commandos.games.mission.rules.pebbles import PEBBLE_RANGE
from commandos.games.mission.rules.shouting import Shout
from commandos.games.mission.scenario.schema import Goal, Side
from commandos.games.mission.sentries.script import Guard, Hunt
from commandos.games.mission.state import BombState, Figure, Gait
from commandos.games.mission.table import Table
from commandos.games.mission.view import Clue
from commandos.geometry.plane import GROUND, Point, length

_DEFUSERS = 2
_ONE_GUARD_IN = 3
_AT_HIS_POST = 2.5
_AT_THE_PRIZE = 4.0
_GOLDEN_ANGLE = 137.5  # with no trail, successive men go as far from each other's ways as can be
_LONG_ODDS = -0.35  # a man with a missile weapon shoots rather than charge at worse


class SentryBot(Bot):
    def __init__(self, defence_seed: int | None = None, raids: int = RAIDS, taste: int | None = None) -> None:
        """With a seed, it lays out a defence of its own, and tries it by raids. Otherwise it keeps the one on the table."""
        super().__init__()
        self._defence_seed, self._raids, self._taste = defence_seed, raids, taste
        self._search: Occupancy | None = None  # this turn's

    def set_up(self) -> Orders:
        if self._defence_seed is not None:
            yield from lay_out(lambda: self.view, self._defence_seed, self._raids)

    def play(self) -> Orders:
        while self.view.clock.to_restrain:
            yield No()
        known = self.view if self.view.scenario.rules.fog else self.view.for_the_captain
        # The lessons are written for patrols that keep to their scripts.
        if known and not self.view.in_a_lesson and (order := captaincy.best_order(known, self._taste)):
            yield order
        awake = [sentry.id for sentry in self.table.force(Side.ANTAGONIST) if self.table.takes_orders(sentry)]
        posts, defusers, self._search = self._posts(awake) if awake else {}, self._defusers(awake), None
        for rank, name in enumerate(awake):
            yield from self._move(name, rank, posts.get(name), defusers.get(name))
        for name in sorted(awake, key=lambda name: bool(self.view.figures[name].fighter.missiles)):
            yield from self._shout_or_shoot(name)

    @property
    def _foes(self) -> list[Figure]:
        return self.table.force(Side.PROTAGONIST)

    @property
    def _trail(self) -> Clue | None:
        """The latest news of the commandos, if it is not cold."""
        view = self.view
        seen = [Clue(each.figure.at, each.round) for each in view.sightings if each.figure.is_commando]
        latest = max((*seen, *view.clues), key=lambda clue: clue.round, default=None)
        return latest if latest and view.clock.round - latest.round < COLD else None

    def _posts(self, awake: list[str]) -> dict[str, Point]:
        """Standing orders come first. Of the other men, some cut off the way out, and some stay with what is at stake."""
        table, men = self.table, [self.table.figures[name] for name in awake]
        posts = {man.id: order.at for man in men if isinstance(order := _standing_order(table, man), Guard)}
        free = [man for man in men if not (_standing_order(table, man) or man.is_creature or _is_a_target(table, man))]
        for way_out in islice(cycle(self._ways_out()), min(len(free), (len(awake) + 1) // _ONE_GUARD_IN)):
            free.remove(nearest := min(free, key=partial(_how_far_to_go, table, way_out)))
            posts[nearest.id] = way_out
        beside = [(man, min(near, key=man.at.distance)) for man in free if (near := prizes(table, man.at))]
        for man, prize in sorted(beside, key=lambda each: each[0].at.distance(each[1]))[: len(awake) // _ONE_GUARD_IN]:
            posts[man.id] = man.at if man.at.within(_AT_HIS_POST, prize) else prize.ahead(prize.bearing(man.at), 1.5)
        return posts

    def _ways_out(self) -> list[Point]:
        """If the commandos seem to be leaving: a prize is gone, or they have been at one that nobody now has in sight."""
        table, trail = self.table, self._trail
        start = next(iter([*(foe.at for foe in self._foes), *([trail.at] if trail else [])]), table.scenario.size)
        left = prizes(table, start)
        visited = (prize for prize in left if any(clue.at.within(_AT_THE_PRIZE, prize) for clue in self.view.clues))
        in_doubt = any(not perception.sees_place(table, Side.ANTAGONIST, prize, prone=False) for prize in visited)
        return exits(table, start) if in_doubt or not left or has_lost_a_prize(table) else []

    def _defusers(self, awake: list[str]) -> dict[str, Point]:
        found: dict[str, Point] = {}
        for bomb in self.view.bombs:
            men = [self.view.figures[name] for name in awake if name not in found]
            fit = [man for man in men if man.able and not man.fighter.has(Trait.BEAST) and not man.fleeing]
            nearest = sorted(fit, key=lambda man: man.at.distance(bomb.at) - 4 * man.steady)[:_DEFUSERS]
            found |= {man.id: bomb.at for man in nearest if bomb.state is BombState.ARMED}
        return found

    def _move(self, name: str, rank: int, post: Point | None, bomb: Point | None) -> Orders:
        table = self.table
        figure = table.figures.get(name)
        if figure is None or not figure.able or table.opponents(figure):
            return
        if quarry := frenzy.forced_target(table, figure):
            yield Charge(name, quarry.id)
        elif duty := _duty(table, figure):
            yield from self._touch(figure, duty.at, duty.radius)
        elif bomb:
            yield from self._touch(figure, bomb, TOKEN_RADIUS)
        elif _is_a_target(table, figure):
            yield from self._take_cover(figure)
        elif charge := fighting.best_charge(table, figure, self._foes, _LONG_ODDS if self._has_a_shot(figure) else -1):
            yield charge
        elif not self._holds_his_ground(figure):
            yield from self._go(figure, self._destination(figure, rank, post))

    def _has_a_shot(self, figure: Figure) -> bool:
        return fighting.best_shot(self.table, figure, self._foes) is not None

    def _holds_his_ground(self, figure: Figure) -> bool:
        """A marksman keeps his perch, and anyone a shot that a move would spoil."""
        if figure.fighter.missiles and figure.at.on != GROUND:
            return True
        return any(
            weapon.range > PEBBLE_RANGE or WeaponRule.MOVE_OR_FIRE in weapon.rules for weapon in figure.fighter.missiles
        ) and self._has_a_shot(figure)

    def _destination(self, figure: Figure, rank: int, post: Point | None) -> Point | None:
        if post:
            return None if figure.at.within(_AT_HIS_POST / 2, post) else post
        if self._foes:
            return min((foe.at for foe in self._foes), key=figure.at.distance)
        if trail := self._trail:
            if not self._search:
                goals = self._ways_out() or wards(self.table, trail.at)
                self._search = Occupancy(self.table, trail, self.view.vantages, goals)
            return self._search.claim(figure)
        ward = min(wards(self.table, figure.at), key=figure.at.distance, default=None)
        return ward.ahead((rank + self.view.clock.round) * _GOLDEN_ANGLE, 2 * _AT_HIS_POST) if ward else None

    def _take_cover(self, figure: Figure) -> Orders:
        """The man whom they have come to kill keeps among his own, on the side away from the danger."""
        threats = [foe.at for foe in self._foes] or [clue.at for clue in filter(None, [self._trail])]
        if threat := min(threats, key=figure.at.distance, default=None):
            friends = [friend for friend in self.table.friends(figure) if friend.able and friend.at.on == GROUND]
            shield = min(friends, key=lambda f: f.at.distance(figure.at) - f.at.distance(threat) / 2, default=figure)
            yield from self._go(figure, shield.at.ahead(threat.bearing(shield.at), 2.0 if friends else 8.0))

    def _touch(self, figure: Figure, at: Point, radius: float) -> Orders:
        if not self.table.touches(figure, at, radius):
            yield from self._go(figure, at.ahead(at.bearing(figure.at), figure.radius + radius + 0.02), near_enough=0.0)

    def _go(self, figure: Figure, wish: Point | None, near_enough: float = 0.5) -> Orders:
        table, size = self.table, self.table.scenario.size
        if wish is None or figure.at.within(near_enough, wish):
            return
        wish = table.ground.settled(
            Point(min(max(wish.x, 0.5), size.x - 0.5), min(max(wish.y, 0.5), size.y - 0.5), wish.on)
        )
        walks = movement.movement_left(table, figure, Gait.WALK) >= figure.at.distance(wish) + 1
        for gait in (Gait.WALK,) if walks else (Gait.RUN, Gait.WALK):
            if not why_not(partial(movement.check_move, table, figure, gait)):
                move = move_towards(table, figure, gait, wish)
                if not why_not(partial(movement.plan, table, figure, gait, move.to)):
                    yield move
                return

    def _shout_or_shoot(self, name: str) -> Orders:
        table = self.table
        if (figure := table.figures.get(name)) is None or not figure.able:
            return
        cry = noise.noise_of(Sound.SHOUT, figure)
        asleep = [friend for friend in table.friends(figure) if not table.takes_orders(friend)]
        wakes = any(friend.at.within(noise.carries(table, cry, friend), figure.at) for friend in asleep)
        if wakes and (shouts := list(Shout.allowed(table, figure))):
            yield from shouts
        elif shot := fighting.best_shot(table, figure, self._foes):
            yield shot


def _duty(table: Table, figure: Figure) -> Figure | None:
    """Whom he must stand by, for the commandos to lose: a headsman's prisoner. The first named who is able does it."""
    for part in (part for defeat in table.scenario.defeats for part in defeat.and_parts() if part.kind is Goal.NEAR):
        named = [table.figures[name] for name in part.figures if name in table.figures]
        fit = [each for each in named if each.able and not each.fleeing and not table.opponents(each)]
        if fit and fit[0] is figure:
            return table.figures.get(part.target)
    return None


def _standing_order(table: Table, figure: Figure) -> Guard | Hunt | None:
    return table.groups[figure.group].script.on_alerte if figure.group else None


def _is_a_target(table: Table, figure: Figure) -> bool:
    return any(goal.target == figure.id for goal in table.scenario.goals(Goal.ASSASSINATE))


def _how_far_to_go(table: Table, to: Point, figure: Figure) -> float:
    way = table.terrain.way(figure.at, to, movement_cost.walker(table, figure, Gait.RUN))
    return length(way) if way else math.inf
