"""Can he stop there? For how many rounds a commando stays unnoticed, if nobody makes a noise or gives an order."""

import math
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache

from attrs import evolve, field, frozen

from commandos.games.mission.combat.armoury import Trait
from commandos.games.mission.events import Stride
from commandos.games.mission.queries.coming_turns import ComingTurns, Glance, coming_turns
from commandos.games.mission.rules import frenzy, light, movement_steps, sight
from commandos.games.mission.rules.movement_steps import Bumped, Motion
from commandos.games.mission.rules.sight import SightTarget, Spotted
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import BombState, Figure, TurnFlags
from commandos.games.mission.table import WIDEST_CONTACT, Table
from commandos.games.mission.view import View, sandbox
from commandos.geometry.cones import Cone
from commandos.geometry.plane import disc_span


class Doubt(Enum):
    """Why nothing is promised of a round."""

    FOG = auto()
    ALERTE = auto()  # its men go where their player likes
    CHECK = auto()  # it finds something amiss, and that raises the alarm
    BOMB = auto()
    BREATH = auto()
    DICE = auto()


@frozen
class Finding:
    """A sentry comes upon a commando or a body."""

    sentry: str
    figure: str
    surely: bool  # or else the dice decide


@frozen
class Safety:
    rounds: int  # of the sentries' turns, this round's first, in which nobody and nothing is noticed
    finding: Finding | None = None  # in the one after
    doubt: Doubt | None = None  # about the one after. With neither, the forecast goes no farther


def safety(view: View, name: str, last: float = math.inf) -> Safety:
    """As far as the `last` of the coming turns, which count from 0. Whoever else is noticed sooner ends his safety too."""
    turns, own = coming_turns(view), (name, *view.figures[name].drags)
    figures = sorted(_noticeable(view), key=lambda figure: figure.id not in own)
    sure_for, doubt = min(_doubts(view, turns), key=lambda each: each[0], default=(math.inf, None))
    for ahead in range(int(min(len(turns.turns), last + 1))):
        finding = next(filter(None, (found_in(turns, ahead, view, figure) for figure in figures)), None)
        if ahead >= sure_for:
            return Safety(ahead, evolve(finding, surely=False) if finding and finding.figure in own else None, doubt)
        if finding:
            return Safety(ahead, finding)
    return Safety(int(min(len(turns.turns), last + 1)))


def danger(view: View, but: str = "") -> Safety:
    """Of this round alone, for all the commandos and the bodies `but` one man and those he drags."""
    turns, own = coming_turns(view), (but, *view.figures[but].drags) if but else ()
    if doubt := next((doubt for ahead, doubt in _doubts(view, turns) if ahead <= 0), None):
        return Safety(0, doubt=doubt)
    findings = (found_in(turns, 0, view, figure) for figure in _noticeable(view) if figure.id not in own)
    return Safety(0, finding) if (finding := next(filter(None, findings), None)) else Safety(1)


def _noticeable(view: View) -> list[Figure]:
    return [each for each in view.figures.values() if (each.is_commando and each.in_play) or each.is_alarming_body]


def _doubts(view: View, turns: ComingTurns) -> Iterator[tuple[int, Doubt]]:
    """Each with the first turn that it bears on."""
    table, now = sandbox(view), view.clock.round
    if view.scenario.rules.fog:
        yield 0, Doubt.FOG
    if view.is_alarmed:
        yield 0, Doubt.ALERTE
    yield from (
        (each.wakes_in - now, Doubt.BOMB) for each in view.groups.values() if each.wakes_in and table.members(each)
    )
    yield from ((bomb.set_for + 1 - now, Doubt.BOMB) for bomb in view.bombs if bomb.state is BombState.ARMED)
    if turns.alarm_in is not None:
        yield turns.alarm_in, Doubt.BOMB if any(each.state is BombState.ARMED for each in view.bombs) else Doubt.CHECK
    if turns.dice_in is not None:
        yield turns.dice_in, Doubt.BOMB if any(each.state is BombState.ARMED for each in view.bombs) else Doubt.DICE
    if frenzy.any_compelled(table) or not all(each.able for each in table.force(Side.ANTAGONIST)):
        yield 0, Doubt.DICE
    for boat in filter(None, (view.site.boat_under(each.at) for each in _noticeable(view))):
        if not boat.moored and table.ground.current_at(boat.at):
            yield 0, Doubt.DICE
    for figure in table.force(Side.PROTAGONIST):
        if table.opponents(figure):
            yield 0, Doubt.DICE
        if figure.submerged and not figure.aquatic:
            yield 1, Doubt.BREATH
        if not figure.able or figure.fleeing or figure.fighter.has(Trait.STUPIDITY):
            yield 1, Doubt.DICE


@frozen
class _Seen:
    """A figure, of whom only his looks and his place matter."""

    mark: SightTarget
    figure: Figure = field(eq=False)


def as_the_patrols_move(figure: Figure, ahead: int) -> Figure:
    """What he has done in his own turn shows no longer, or only until his next."""
    (later := figure.copy()).turn = TurnFlags()
    if ahead:
        later.come_to_his_turn()
    return later


def found_in(turns: ComingTurns, ahead: int, view: View, figure: Figure) -> Finding | None:
    later = as_the_patrols_move(figure, ahead)
    return _found_in(turns, ahead, _Seen(sight.mark_of(sandbox(view), later), later))


@lru_cache(maxsize=512)
def _found_in(turns: ComingTurns, ahead: int, seen: _Seen) -> Finding | None:
    by_case = [next(filter(None, (_finder(look, seen) for look in case)), None) for case in turns.turns[ahead]]
    sentry = next(filter(None, by_case), None)
    return Finding(sentry, seen.mark.id, all(by_case) and not seen.mark.disguised) if sentry else None


def _finder(look: Glance, seen: _Seen) -> str | None:
    mark, table = seen.mark, look.table
    if not look.strides:
        may_see = (_may_notice(table, Stride(s.id, s.at, s.at, s.facing), mark) for s in table.force(Side.ANTAGONIST))
        spotted = any(may_see) and sight.watch(table.with_figure(seen.figure))
        return spotted.observer if spotted and spotted.target == mark.id else None
    if not any(_may_notice(table, stride, mark) for stride in look.strides):
        return None
    met = movement_steps.encounters(table.with_figure(seen.figure), look.strides, Motion())
    for _when, event in sorted(met, key=lambda each: each[0]):
        if isinstance(event, Bumped) or (isinstance(event, Spotted) and event.target == mark.id):
            return event.figure if isinstance(event, Bumped) else event.observer
    return None


def _may_notice(table: Table, stride: Stride, mark: SightTarget) -> bool:
    """A quick sieve. It rules out only those who can neither see him, bump into him nor light him up."""
    sentry, start, end, at = table.figures[stride.figure], stride.start, stride.end, mark.at
    cone = Cone(start, sight.ordinary_reach(table, sentry, mark, lit=True)[0] + 1e-3, stride.facing, sight.ARC + 1e-3)
    if start == end:
        is_near = cone.meets_turning(at, stride.turn) is not None if stride.turn else cone.holds(at)
        return is_near and table.terrain.sightlines(start, at).walls.clear(start, at)
    reach = light.LIGHT_REACH if table.scenario.night and sentry.carries_light else WIDEST_CONTACT
    is_near = bool(cone.seen_from(at).span(start, end) or disc_span(at, reach, start, end))
    return is_near and table.terrain.sightlines(start, at).walls.screened_until(at, start, end) < 1
