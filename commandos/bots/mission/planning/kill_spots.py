"""From where, in each coming round, a sentry who suspects nothing can be put down, and at what risk."""

from enum import Enum, auto

import numpy as np
from attrs import evolve, field, frozen

from commandos.bots.mission.planning.caches import notebook
from commandos.bots.mission.planning.danger import ALERT, Danger, noise_cost
from commandos.bots.mission.planning.grid import NEVER, Field, Mask
from commandos.bots.mission.planning.group_forecast import Round
from commandos.bots.mission.planning.reachability import Ways
from commandos.bots.mission.planning.vistas import vista
from commandos.games.mission.combat.armoury import Weapon
from commandos.games.mission.combat.shooting import shot_modifiers
from commandos.games.mission.events import Sound
from commandos.games.mission.gear import Gear
from commandos.games.mission.queries.attack_odds import blow_odds, shot_odds, unnoticed_chance
from commandos.games.mission.rules import noise, sight, wounds
from commandos.games.mission.state import Figure, Gait, TurnFlags
from commandos.games.mission.table import Table
from commandos.geometry.plane import Point

_BLUR = 6.0  # degrees kept clear of the edge of an arc
_AN_UNKNOWN_WAIT = np.float32(10)
_REAR, _FLANK = 180.0, 90.0
_RATTLES = float(wounds.RATTLE_CHANCE)


def _unnoticed(figure: Figure, victim: Figure, gait: Gait, quarter: float) -> float:
    there = evolve(figure, at=victim.at.ahead(victim.facing + quarter, 1))
    return float(unnoticed_chance(there, victim, gait))


def _kills(table: Table, figure: Figure, victim: Figure) -> float:
    if figure.frenzied:
        return 0.0
    attacker = evolve(figure, turn=TurnFlags(charged=victim.id, sneaked=True), opponents=frozenset())
    return float(blow_odds(table, attacker, evolve(victim, turn=TurnFlags(unaware=True)))["out"])


def silent_kill(table: Table, figure: Figure, victim: Figure) -> float:
    """His chance of walking up from behind unnoticed, and putting him out of action."""
    return _unnoticed(figure, victim, Gait.WALK, _REAR) * _kills(table, figure, victim)


class Comrades(Enum):
    """What becomes of the rest of the victim's group."""

    LIVE = auto()
    DIE_NEXT = auto()
    ARE_DEAD = auto()


_TURNS_ROUND = {Comrades.LIVE: 0.7, Comrades.DIE_NEXT: _RATTLES, Comrades.ARE_DEAD: 0.0}  # and finds the body


@frozen(cache_hash=True)
class Ambush:
    """Those that are equal share their work, so all that bears on it is compared."""

    table: Table = field(eq=False)
    ways: Ways
    _figure: Figure = field(eq=lambda figure: (figure.fighter, figure.gear, figure.frenzied))
    _victim: Figure = field(eq=lambda victim: (victim.id, victim.fighter))
    caution: float
    _comrades: Comrades = Comrades.LIVE
    _success: tuple[tuple[float, ...], ...] = field(init=False)  # at each gait, from the rear and from a flank
    _shots: tuple[tuple[Weapon, float, float, float], ...] = field(init=False)

    @_success.default
    def _odds(self) -> tuple[tuple[float, ...], ...]:
        figure, victim = self._figure, self._victim
        kills = _kills(self.table, figure, victim)
        return tuple(
            tuple(kills * _unnoticed(figure, victim, gait, quarter) for quarter in (_REAR, _FLANK))
            for gait in self.ways.paces
        )

    def victim_in(self, round_: Round) -> Figure:
        return next(sentry for sentry in round_.sentries if sentry.id == self._victim.id)

    def _aftermath(self, round_: Round, others: tuple[Round, ...], without_him: Danger) -> float:
        """His death rattle, his comrades, and his body in plain sight."""
        victim = self.victim_in(round_)
        cry = noise.noise_of(Sound.RATTLE, victim)
        hearers = sum(
            any(s.at.within(noise.carries(self.table, cry, s), cry.at) for s in other.sentries) for other in others
        )
        found = float(without_him.body_seen[self.ways.chart.nearest(victim.at)])
        comrades = ALERT * _TURNS_ROUND[self._comrades] * (len(round_.sentries) > 1)
        return min(ALERT * self.caution, self.caution * (_RATTLES * hearers * noise_cost(2) + comrades) + found / 2)

    def openings(self, round_: Round) -> Mask:
        """From where he could walk up on him unseen."""
        victim, pace = self.victim_in(round_), self.ways.paces[Gait.WALK]
        in_front = vista(self.ways.chart, round_.opened, victim.at).in_arc(victim.facing, sight.ARC + _BLUR)
        return self._in_reach(round_, pace) & ~in_front

    def _in_reach(self, round_: Round, pace: float) -> Mask:
        victim = self.victim_in(round_)
        reach = pace + self._figure.radius + victim.radius
        in_sight = np.isfinite(vista(self.ways.chart, round_.opened, victim.at, reach).standing)
        run_ups: Mask = _run_ups(self.ways, victim.at, reach) & in_sight
        return run_ups

    def by_hand(self, round_: Round, others: tuple[Round, ...], without_him: Danger) -> Field:
        ways, victim = self.ways, self.victim_in(round_)
        around, spot = vista(ways.chart, round_.opened, victim.at), ways.chart.nearest(victim.at)
        behind = around.in_arc(victim.facing + 180, sight.ARC - _BLUR)
        in_front = around.in_arc(victim.facing, sight.ARC + _BLUR)
        for gaze in round_.now.gazes if self._comrades is not Comrades.ARE_DEAD else ():
            if gaze.sentry.id != victim.id:
                watched = np.zeros(len(ways.chart), bool)
                watched[gaze.within(sight.LONG_RANGE)] = True
                in_front = in_front | watched | watched[spot]
        best, aftermath = ways.chart.filled(np.inf), self._aftermath(round_, others, without_him)
        for (gait, pace), (rear, flank) in zip(ways.paces.items(), self._success, strict=True):
            success = np.where(in_front, np.float32(0), np.where(behind, np.float32(rear), np.float32(flank)))
            on_the_way = (
                (without_him.openly[gait] + without_him.openly[gait][spot]) / 2 if gait is not Gait.CRAWL else 0
            )
            cost = (
                (1 - success) * np.float32(ALERT * max(self.caution, 0.02))
                + success * np.float32(aftermath)
                + on_the_way
            )
            np.minimum(best, np.where(self._in_reach(round_, pace), cost + without_him.seen[spot], NEVER), out=best)
        return best

    @_shots.default
    def _shot_odds(self) -> tuple[tuple[Weapon, float, float, float], ...]:
        """A marksman's weapons, at long range and then at short: how far, his chance to kill, and to hit without killing."""
        found = []
        for weapon in dict.fromkeys(self._figure.fighter.missiles) if Gear.MARKSMAN in self._figure.gear else ():
            for limit in (weapon.range, weapon.range / 2):
                odds = shot_odds(self.table, self._figure, self._victim, weapon, shot_modifiers(weapon, limit, False))
                if kills := float(odds.outcomes["out"]):
                    found.append((weapon, limit, kills, 1 - kills / float(odds.hit or 1)))
        return tuple(found)

    def by_a_shot(self, round_: Round) -> Field:
        """A miss is only a noise, and he can shoot again; a hit that does not kill raises the alarm."""
        victim, chart = self.victim_in(round_), self.ways.chart
        best = chart.filled(np.inf)
        for weapon, limit, kills, botches in self._shots:
            far = vista(chart, round_.opened, victim.at, np.inf).standing
            alarm = botches + (weapon.noise > limit) * 0.5 + (len(round_.sentries) > 1) * 0.5
            cost = np.float32(ALERT * self.caution * min(1.3, alarm + 0.25) + 3 / kills)
            np.minimum(best, np.where(far <= limit - 0.1, cost, NEVER), out=best)
        return best


kill_costs = notebook.keeps(60)(Ambush.by_hand)


@notebook.keeps(64)
def some_day(
    ambush: Ambush, routine: tuple[Round, ...], others: tuple[tuple[Round, ...], ...], without_him: Danger
) -> tuple[Field, Field, Point]:
    """Beyond his foresight: the best that a lap offers, by hand and with a shot, and where the best of it leaves him."""
    laps = {round_: tuple(other[n] for other in others) for n, round_ in enumerate(routine)}
    costs = {round_: ambush.by_hand(round_, beside, without_him) for round_, beside in laps.items()}
    best = min(costs, key=lambda round_: round(min(costs[round_].min(), 999)))
    shots = [ambush.by_a_shot(round_) for round_ in laps]
    close_to, afar = (np.minimum.reduce(each) + _AN_UNKNOWN_WAIT for each in (list(costs.values()), shots))
    return close_to, afar, ambush.victim_in(best).at


@notebook.keeps(512)
def _run_ups(ways: Ways, victim: Point, reach: float) -> Mask:
    """The spots with a straight way to him, no longer than this."""
    chart, traveller = ways.chart, ways.traveller
    effort = chart.distances(victim) * ways.hops.slowness
    found = (effort <= reach - 0.05) & chart.on(victim.on) & (chart.distances(victim) > 2 * chart.radius + 0.15)
    starts = chart.xy[found]
    towards = np.array(victim.xy) - starts
    ends = victim.xy - towards / np.hypot(*towards.T)[:, None] * 2 * chart.radius
    found[found] = traveller.table.terrain.floor(victim.on, traveller.walker).are_open(np.stack([starts, ends], axis=1))
    return found
