"""What it risks to pass each spot, or to end a turn there, in each of the coming rounds.

The unit is arbitrary: a round lost costs about 1.5, and an alert about 60.
"""

from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import Any

import numpy as np
from attrs import evolve, fields, frozen
from numpy.typing import NDArray

from commandos.bots.mission.planning import vistas
from commandos.bots.mission.planning.caches import notebook
from commandos.bots.mission.planning.grid import Field, Grid, Indices, Mask
from commandos.bots.mission.planning.group_forecast import A_LAP, Round, SentryCoverage, coming_rounds, routine
from commandos.bots.mission.planning.meddling import UNDISTURBED, Meddling
from commandos.bots.mission.planning.reachability import Ways
from commandos.bots.mission.planning.vistas import vista
from commandos.games.mission import rolls
from commandos.games.mission.combat.armoury import Trait
from commandos.games.mission.events import Noise, Seen, Sound
from commandos.games.mission.props import strip_shape
from commandos.games.mission.rules import bombs, disguise, light, movement_cost, noise, sight
from commandos.games.mission.rules.traps import TRAP_REACH
from commandos.games.mission.scenario.schema import Side, Strip
from commandos.games.mission.state import FULL_ALARM, BombState, Figure, Gait, Group
from commandos.games.mission.table import Table
from commandos.geometry.plane import Point

ALERT = 60.0
_A_NOISE = 28.0  # at no alarm points. It grows with them, and is dear since it upsets every forecast
_A_TRAP, _A_BLAST, _A_FOE = 14.0, 70.0, 9.0
_A_TURNED_HEAD = 2.5
_BAD_TIMING = np.float32(0.3)
_MARGIN = 0.2  # inches added to every range
_NOWHERE = Point(0, 0)
_SOUNDS = (Sound.STEPS, Sound.RUNNING, Sound.SWIMMING, Sound.HOWL)
_CLATTER = Noise(Sound.CLATTER, _NOWHERE, 12.0)  # three rolls in four are no louder
_GAITS = (Gait.CRAWL, Gait.WALK, Gait.RUN)
STANDING, PRONE, HIDDEN, HIDDEN_PRONE, UNDER_WATER = _POSTURES = range(5)
_AS_IF_PRONE = [vistas.PRONE, vistas.PRONE, vistas.UNCOVERED_PRONE, vistas.UNCOVERED_PRONE]


@frozen(cache_hash=True)
class Appearance:
    """How he stands with one group."""

    disguised: bool = False
    trusted: bool = False
    doubt: float = 0.0  # the chance that it sees through him, if it has yet to try


@frozen(cache_hash=True)
class Intruder:
    """All that decides how far he is seen and heard."""

    mark: sight.SightTarget
    noises: tuple[Noise, ...]  # each of _SOUNDS, then a strip’s
    howls: bool
    spy: bool

    @classmethod
    def of(cls, table: Table, figure: Figure) -> "Intruder":
        seen = sight.mark_of(table, figure)
        mark = sight.SightTarget(
            Seen.COMMANDO, "", _NOWHERE, figure.fighter.has(Trait.LOW), seen.size, seen.camouflaged
        )
        noises = (evolve(noise.noise_of(sound, figure), at=_NOWHERE, maker=None) for sound in _SOUNDS)
        return cls(mark, (*noises, _CLATTER), figure.frenzied, figure.disguised and disguise.is_spy(table, figure))


@frozen(cache_hash=True)
class Hazards:
    """What is to be feared besides the patrols."""

    lights: tuple[Point, ...] | None  # None by day
    opened: frozenset[int]
    traps: tuple[Point, ...]
    strips: tuple[Strip, ...]
    foes: tuple[tuple[Point, float], ...]  # sentries in Alerte, and how far each charges
    blasts: tuple[Point, ...]
    unforeseeable: bool  # whether calm sentries may turn any way: under fog, or on the captain's order


@frozen(eq=False)
class Danger:
    """One round, for one figure."""

    openly: dict[Gait, Field]  # to pass a spot
    covertly: dict[Gait, Field]
    resting: dict[Gait, Field]  # to end a turn there
    racket: Field  # to make a runner's noise there
    seen: Field  # to stand there for a moment, in his own turn
    body_seen: Field  # for a body to lie there all round
    underfoot: Field  # the part of passing a spot that raises no alarm: traps
    lurking: Field  # the same, of ending a turn there: blasts, and sentries who are in Alerte already


Guard = tuple[Round, Appearance, int]  # and the group's alarm points


class RiskMap:
    """The coming rounds, as one side's view foretells them. Round 0 is this one."""

    def __init__(self, table: Table, rounds: int, caution: float, foresight: int) -> None:
        """It sees a few rounds past its foresight at times, so that one turn's work serves for the next."""
        self.table, self.rounds = table, rounds
        self.foresight = min(rounds, foresight + -table.clock.round % (foresight // 2 + 1))
        sentries = table.force(Side.ANTAGONIST)
        self.foes = [sentry for sentry in sentries if table.takes_orders(sentry)]
        self.calm = [group for group in table.groups.values() if not group.alert and table.members(group)]
        self.caution = caution * (0.5 if self.foes else 1.0)  # they will soon be woken anyway
        self._coming: dict[tuple[Grid, str, Meddling], list[Round]] = {}
        self._routines: dict[tuple[Grid, str], tuple[Round, ...]] = {}
        self._dangers: dict[tuple[Ways, Intruder, tuple[Appearance, ...], Meddling], list[Danger]] = {}

    def coming(self, chart: Grid, group: Group, meddling: Meddling = UNDISTURBED) -> list[Round]:
        """Beyond the bot's foresight, the group is taken to stay as it last was."""
        if (key := (chart, group.id, meddling.of(group.id))) not in self._coming:
            foreseen = coming_rounds(chart, self.table, group, self.foresight, key[2])
            self._coming[key] = foreseen + foreseen[-1:] * (self.rounds - self.foresight)
        return self._coming[key]

    def dangers(self, ways: Ways, figure: Figure, meddling: Meddling = UNDISTURBED) -> list[Danger]:
        guises = tuple(_guise(self.table, figure, group) for group in self.calm)
        if (key := (ways, Intruder.of(self.table, figure), guises, meddling)) not in self._dangers:
            self._dangers[key] = self._foretold(*key)
        return self._dangers[key]

    def _foretold(
        self, ways: Ways, intruder: Intruder, guises: Sequence[Appearance], meddling: Meddling
    ) -> list[Danger]:
        foes = tuple((foe.at, movement_cost.pace(foe, Gait.RUN)) for foe in self.foes if foe.able and not foe.fleeing)
        watching = list(zip(self.calm, guises, strict=True)) if self.caution else []
        found = []
        for n in range(self.foresight):
            guards = (
                (self.coming(ways.chart, group, meddling)[n], guise, group.alarm)
                for group, guise in watching
                if not meddling.is_gone(group.id, n)
            )
            found.append(_danger(ways, intruder, tuple(guards), self._hazards(meddling, n, foes), self.caution))
        if later := self.rounds - self.foresight:
            routines = tuple(
                (self.routine(ways.chart, group), guise)
                for group, guise in watching
                if not meddling.is_gone(group.id, self.rounds)
            )
            lasting = () if self.caution else foes  # or one who runs for it would wait for them to go away
            hazards = evolve(self._hazards(meddling, self.rounds, lasting), opened=frozenset(), blasts=())
            found += [_blurred(ways, intruder, routines, hazards, self.caution)] * later
        return found

    def routine(self, chart: Grid, group: Group) -> tuple[Round, ...]:
        if (key := (chart, group.id)) not in self._routines:
            self._routines[key] = routine(chart, self.table, group)
        return self._routines[key]

    def _hazards(self, meddling: Meddling, ahead: int, foes: tuple[tuple[Point, float], ...]) -> Hazards:
        site, scenario = self.table.site, self.table.scenario
        return Hazards(
            tuple(each.at for each in site.lights if not meddling.is_out(each.at, ahead)) if scenario.night else None,
            site.opened,
            site.traps,
            site.strips if self.caution else (),
            foes,
            self._blasts(ahead),
            scenario.rules.fog or scenario.rules.captain,
        )

    def _blasts(self, ahead: int) -> tuple[Point, ...]:
        then = self.table.clock.round + ahead
        armed = (bomb for bomb in self.table.state.bombs if bomb.state is BombState.ARMED)
        return tuple(bomb.at for bomb in armed if 1 <= then - bomb.set_for <= rolls.FUSE.faces)


def _guise(table: Table, figure: Figure, group: Group) -> Appearance:
    if not figure.disguised or figure.id in group.unmasked:
        return Appearance()
    if figure.id in group.fooled_by:
        return Appearance(disguised=True, trusted=True)
    return Appearance(disguised=True, doubt=1 - disguise.chance_to_fool(table, figure, group))


@notebook.keeps(2500)
def _sights(round_: Round, intruder: Intruder, guise: Appearance) -> tuple[Indices, NDArray[np.uint8]]:
    """The spots that one group sees at all, and the risk at each: now or then, lit or not, in each posture."""
    lightings, watches = (True, False)[: 1 + round_.now.table.scenario.night], (round_.now, round_.then)
    spots = np.unique(np.concatenate([gaze.spots for watch in watches for gaze in watch.gazes]))
    found = np.zeros((2, len(lightings), len(_POSTURES), len(spots)), np.uint8)
    far_off = np.uint8(ALERT * guise.doubt / 2 if guise.disguised else ALERT)
    close_to = np.uint8(ALERT / 2 if intruder.spy else ALERT)
    for watch, risks in zip(watches, found, strict=True):
        for gaze in watch.gazes:
            marks, columns = _poses(intruder.mark), spots.searchsorted(gaze.spots)
            limits = np.array([[sight.reach(watch.table, gaze.sentry, m, lit)[0] for m in marks] for lit in lightings])
            risk = _seen(gaze, limits, intruder.mark.prone) * far_off
            if guise.disguised:
                risk = np.maximum(
                    risk, _seen(gaze, np.minimum(limits, sight.FACE_TO_FACE), intruder.mark.prone) * close_to
                )
            risks[:, :, columns] = np.maximum(risks.take(columns, axis=2), risk)
    return spots, found


@lru_cache(maxsize=64)
def _poses(mark: sight.SightTarget) -> tuple[sight.SightTarget, ...]:
    """In the order of the postures: upright and lying, in the open and then hidden."""
    return tuple(
        evolve(mark, prone=mark.prone or lies, hidden=hides) for hides in (False, True) for lies in (False, True)
    )


def _seen(gaze: SentryCoverage, limits: NDArray[np.float64], is_low: bool) -> Mask:
    """By light and posture, from his limit for each pose. One who hides is seen as if he did not, where he is uncovered."""
    far = gaze.far[_AS_IF_PRONE] if is_low else gaze.far
    limits = (limits[:, :, None] + _MARGIN).astype(np.float32)
    plain, uncovered = far[vistas.IN_THE_OPEN] <= limits[:, :2], far[vistas.IF_HE_HIDES] <= limits[:, :2]
    found = far[vistas.IN_THE_OPEN] <= limits[:, 2:]
    return np.concatenate([plain, found | uncovered, found[:, 1:]], axis=1)


@notebook.keeps(2500)
def _earshot(round_: Round, intruder: Intruder) -> NDArray[np.uint8]:
    """Where a group would hear each of his noises, and where it would then turn and see him. It is packed in bits."""
    chart, table = round_.chart, round_.now.table
    heard, seen = found = np.zeros((2, len(intruder.noises), len(chart)), bool)
    rows = list(range(len(intruder.noises)))
    howl = rows.pop(_SOUNDS.index(Sound.HOWL))  # he howls as a turn begins
    for sounds, listeners in ((rows, round_.sentries), ([howl], round_.next.sentries if intruder.howls else [])):
        for sentry in listeners:
            earshots = np.array(
                [[noise.carries(table, intruder.noises[n], sentry) + _MARGIN] for n in sounds], np.float32
            )
            sees = sight.reach(table, sentry, intruder.mark, not table.scenario.night)[0]
            around = vista(chart, round_.opened, sentry.at, min(sees, earshots.max()))
            heard[sounds] |= around.distance <= earshots
            seen[sounds] |= around.standing <= np.minimum(earshots, sees)
    return np.packbits(found, axis=2)


def noise_cost(alarm: int) -> float:
    return ALERT if alarm + 1 >= FULL_ALARM else _A_NOISE * (1 + alarm / 2)


@notebook.keeps(64)
def _standing_hazards(chart: Grid, hazards_now: Hazards) -> tuple[Mask, Field, Mask, Field]:
    """Where it is lit; the risk of traps; where strips are; and the risk of ending a turn."""
    opened, lit = hazards_now.opened, np.zeros(len(chart), bool)
    traps, strips, resting = chart.filled(0), np.zeros(len(chart), bool), chart.filled(0)
    for lamp in hazards_now.lights or ():
        lit |= vista(chart, opened, lamp).standing <= light.LIGHT_REACH + _MARGIN
    for trap in hazards_now.traps:
        traps += _A_TRAP * (chart.on(trap.on) & (chart.distances(trap) < TRAP_REACH + 0.35))
    for strip in hazards_now.strips:
        strips |= chart.on(strip[0].on) & chart.within(strip_shape(strip), 0.8)
    for foe, charge in hazards_now.foes:
        resting += (
            _A_FOE * np.clip(1.3 - chart.distances(foe) / (charge + 3), 0, 1) * np.where(chart.on(foe.on), 1, 0.4)
        )
    for bomb in hazards_now.blasts:
        far = vista(chart, opened, bomb).standing
        resting += _A_BLAST * (far < bombs.HEART_OF_THE_BLAST + _MARGIN) + _A_BLAST / 3 * np.clip((13 - far) / 9, 0, 1)
    return lit, traps, strips, resting


@notebook.keeps(1500)
def _if_they_turned(round_: Round, ways: Ways) -> NDArray[np.uint8]:
    """For each gait, how many of a group would see one who ended his move at each spot."""
    heads = np.zeros((len(_GAITS), len(ways.chart)), np.uint8)
    for sentry in round_.sentries:
        seen = vistas.glance(ways.chart, round_.opened, sentry.at)
        standing, prone = np.where(
            ways.concealed[seen.spots], seen.far[vistas.IF_HE_HIDES], seen.far[vistas.IN_THE_OPEN]
        )
        ranges = [prone < sight.SHORT_RANGE, standing < sight.LONG_RANGE, seen.far[vistas.STANDING] < sight.LONG_RANGE]
        heads[:, seen.spots] += np.array(ranges)
    return heads


@notebook.keeps(120)
def _danger(ways: Ways, intruder: Intruder, guards: tuple[Guard, ...], hazards_now: Hazards, caution: float) -> Danger:
    chart, night = ways.chart, hazards_now.lights is not None
    lamplit, traps, strips, resting = _standing_hazards(chart, hazards_now)
    summed = np.zeros((2, 1 + night, len(_POSTURES), len(chart)), np.uint16)
    heard, lit = np.zeros((len(intruder.noises), len(chart)), np.float32), np.array([lamplit, lamplit])
    for round_, guise, alarm in guards:
        spots, risks = _sights(round_, intruder, guise)
        summed[..., spots] = summed.take(spots, axis=3) + risks
        first = int(guise.trusted)  # it pays no heed to his steps
        hears, then_sees = np.unpackbits(_earshot(round_, intruder), axis=2, count=len(chart))[:, first:]
        cost = np.float32(noise_cost(alarm) * caution)
        heard[first:] += hears * cost + then_sees * np.float32((ALERT * caution - cost) * (not guise.disguised))
        if night:
            lit |= (round_.now.lit, round_.then.lit)
    now, then = (np.where(lit[:, None], summed[:, 0], summed[:, 1]) if night else summed[:, 0]) * np.float32(caution)
    steps, running, swimming, howl, clatter = heard
    underfoot = traps * max(1.0, caution) + strips * (clatter + np.float32(caution * 4))
    deep, resting = ways.hops.deep, resting + howl * intruder.howls
    openly, covertly, rests = {}, {}, {}
    for gait, posture, sound in ((Gait.CRAWL, PRONE, 0), (Gait.WALK, STANDING, steps), (Gait.RUN, STANDING, running)):
        seen, rest = (np.where(deep, turn[PRONE], turn[posture]) for turn in (now, then))
        hiding = HIDDEN_PRONE if posture == PRONE else HIDDEN
        hidden, hidden_at_rest = (np.where(ways.hops.sunk, turn[UNDER_WATER], turn[hiding]) for turn in (now, then))
        openly[gait] = seen + underfoot + np.where(deep, swimming, sound)
        covertly[gait] = np.minimum(seen, hidden) + underfoot + ~deep * np.float32(1) * sound
        hides = ways.concealed & (gait is not Gait.RUN)
        rests[gait] = np.where(hides, np.minimum(rest, hidden_at_rest), rest) + resting
    if guards and hazards_now.unforeseeable:
        heads = reduce(np.add, (_if_they_turned(round_, ways) for round_, _guise, _alarm in guards))
        for gait, exposed in zip(_GAITS, heads * np.float32(_A_TURNED_HEAD * caution), strict=True):
            rests[gait] += exposed
    rests[Gait.CRAWL] += resting / 3 + np.float32(0.02)  # it is no way to meet a charge
    return Danger(openly, covertly, rests, running, now[STANDING], then[PRONE], traps, resting)


@notebook.keeps(120)
def weighted(danger: Danger, packed_stakes: bytes) -> Danger:
    """With an alert priced spot by spot."""
    stakes = np.frombuffer(packed_stakes, np.float32)

    def scaled(by_gait: dict[Gait, Field], fixed: Field) -> dict[Gait, Field]:
        unscaled = fixed * (1 - stakes)
        return {gait: risk * stakes + unscaled for gait, risk in by_gait.items()}

    return evolve(
        danger,
        openly=scaled(danger.openly, danger.underfoot),
        covertly=scaled(danger.covertly, danger.underfoot),
        resting=scaled(danger.resting, danger.lurking),
        racket=danger.racket * stakes,
        seen=danger.seen * stakes,
    )


@notebook.keeps(128)
def _blurred(
    ways: Ways,
    intruder: Intruder,
    routines: tuple[tuple[tuple[Round, ...], Appearance], ...],
    hazards_now: Hazards,
    caution: float,
) -> Danger:
    """A round like any of a lap, for one who picks his moment. It does not change as they walk, so he does not dither."""
    laps = (tuple((rounds[n], guise, 0) for rounds, guise in routines) for n in range(A_LAP))
    dangers = [_danger(ways, intruder, guards, hazards_now, caution) for guards in dict.fromkeys(laps)]

    def blend(each: list[Any]) -> Any:
        if isinstance(each[0], dict):
            return {gait: blend([by_gait[gait] for by_gait in each]) for gait in each[0]}
        return np.min(each, axis=0) * (1 - _BAD_TIMING) + np.mean(each, axis=0, dtype=np.float32) * _BAD_TIMING

    return Danger(*(blend([getattr(danger, field.name) for danger in dangers]) for field in fields(Danger)))
