"""What each figure is seen to do while an event plays."""

import math
from collections.abc import Iterator

from attrs import frozen

from commandos.engine.events import Event
from commandos.games.mission.combat.fighter import Health
from commandos.games.mission.events import Moved, Stride
from commandos.games.mission.rules.falls import Fell
from commandos.games.mission.rules.melee import Struck
from commandos.games.mission.rules.pebbles import PebbleThrown
from commandos.games.mission.rules.shooting import Shot
from commandos.games.mission.rules.wounds import Injured
from commandos.games.mission.state import Figure, Gait
from commandos.games.mission.table import Table
from commandos.geometry.plane import Point
from commandos.ui.art.fighters import pose_of
from commandos.ui.art.miniatures import Pose
from commandos.ui.mission.render.procession import Procession

LANDS = 0.4  # the part of an attack after which the blow or the missile has landed
_A_STEP = {Gait.CRAWL: 0.5, Gait.WALK: 0.9, Gait.RUN: 1.3}  # inches
_A_GLANCE = 35.0  # degrees by which his head leads a turn
_A_LUNGE, _A_FLINCH = 0.3, 0.2


@frozen
class Act:
    pose: Pose
    facing: float
    at: Point
    step: int = 0
    glance: float = 0.0
    scale: float = 1.0


Acts = dict[str, Act]


def at_rest(table: Table, figure: Figure) -> Act:
    """One who is in a fight squares up to his enemy."""
    pose = pose_of(figure)
    if pose is Pose.STANDING and figure.able and table.takes_orders(figure) and (foes := table.opponents(figure)):
        return Act(Pose.STRIKING, figure.at.bearing(foes[0].at), figure.at)
    return Act(pose, figure.facing, figure.at)


def acts_in(table: Table, event: Event | None, fraction: float) -> Acts:
    return dict(_acts(table.figures, event, fraction))


def _acts(who: dict[str, Figure], event: Event | None, fraction: float) -> Iterator[tuple[str, Act]]:
    match event:
        case Procession():
            for move, done in event.under_way(fraction):
                yield from _acts(who, move, done)
        case Moved(strides, gait, boat=None):
            yield from ((s.figure, _striding(who[s.figure], s, gait, fraction)) for s in strides if s.figure in who)
        case Struck(target, figure=name) | Shot(target, figure=name) if name in who and target in who:
            attacker, victim = who[name], who[target]
            towards, is_a_blow = attacker.at.bearing(victim.at), isinstance(event, Struck)
            lunge = _A_LUNGE * _swell(fraction / LANDS - 0.5) * is_a_blow
            pose = Pose.STRIKING if is_a_blow else Pose.SHOOTING
            yield name, Act(pose, towards, attacker.at.ahead(towards, lunge), int(fraction > LANDS / 2))
            if event.hits:
                flinch = _A_FLINCH * _swell((fraction - LANDS) * 3)
                yield target, Act(pose_of(victim), victim.facing, victim.at.ahead(towards, flinch))
        case PebbleThrown(name, aimed_at) if name in who and not who[name].lies_low:
            yield name, Act(Pose.STRIKING, who[name].at.bearing(aimed_at), who[name].at, int(fraction > 0.15))
        case Injured(name, condition) if name in who and condition.health is not Health.STANDING:
            figure, left = who[name], (1 - fraction) ** 2
            pose = Pose.STANDING if fraction < 0.3 else pose_of(figure)
            yield name, Act(pose, figure.facing - 70 * left, figure.at, scale=1 + 0.15 * left)
        case Fell(name) if name in who:
            left = max(0.0, 1 - fraction / LANDS)
            yield name, Act(Pose.KNOCKED_DOWN, who[name].facing - 120 * left, who[name].at, scale=1 + 0.6 * left)


def _striding(figure: Figure, stride: Stride, gait: Gait, fraction: float) -> Act:
    pose, far = pose_of(figure), stride.start.distance(stride.end)
    pose = Pose.WALKING if far and pose is Pose.STANDING else pose
    glance = math.copysign(min(_A_GLANCE, abs(stride.turn) * min(3 * fraction, 1 - fraction)), stride.turn)
    return Act(pose, figure.facing, figure.at, int(far * fraction / _A_STEP[gait]), round(glance / 15) * 15)


def _swell(part: float) -> float:
    """Up to 1 and back, between 0 and 1."""
    return math.sin(math.pi * part) if 0 < part < 1 else 0.0
