"""What happens in a mission. Figures and groups are named by id, and every event carries its reasons."""

from enum import StrEnum

from attrs import frozen

from commandos.core.dice import Modifiers
from commandos.core.game import Event
from commandos.geometry.plane import Point, compass
from commandos.geometry.terrain import Breach
from commandos.mission.scenario import Side
from commandos.mission.script import Script
from commandos.mission.state import Errand, Gait, Verdict, Vigilance
from commandos.skirmish.fighter import Condition


class Sound(StrEnum):
    STEPS = "steps"
    RUNNING = "running"
    SHOT = "shot"
    PEBBLE = "pebble"
    RATTLE = "rattle"
    SHOUT = "shout"
    BOMB = "bomb"


@frozen
class Noise:
    sound: Sound
    at: Point
    radius: float
    maker: str | None = None
    modifiers: Modifiers = ()


class Seen(StrEnum):
    COMMANDO = "commando"
    CORPSE = "corpse"
    ALERT = "alert"  # a sentry in Alerte
    BOMB = "bomb"


class Trigger(StrEnum):
    """What can change a group's vigilance."""

    HEAR_NOISE = "hear_noise"
    CALM_DOWN = "calm_down"
    SEE_COMMANDO = "see_commando"
    SEE_CORPSE = "see_corpse"
    SEE_ALERT = "see_alert"
    RECOGNISE_BOMB = "recognise_bomb"
    HEAR_SHOUT = "hear_shout"
    BE_HIT = "be_hit"
    BUMP = "bump"
    NOTICE_ATTACK = "notice_attack"
    SURVIVE_ATTACK = "survive_attack"


@frozen
class Stride:
    """One figure going straight, or turning on the spot."""

    figure: str
    start: Point
    end: Point
    facing: float
    turn: float = 0.0

    def at(self, fraction: float) -> Point:
        return self.start.towards(self.end, fraction)

    def facing_at(self, fraction: float) -> float:
        return compass(self.facing + self.turn * fraction)

    def until(self, fraction: float) -> "Stride":
        return Stride(self.figure, self.start, self.at(fraction), self.facing, self.turn * fraction)

    def after(self, fraction: float) -> "Stride":
        return Stride(self.figure, self.at(fraction), self.end, self.facing_at(fraction), self.turn * (1 - fraction))


@frozen
class PatrolSet(Event):
    group: str
    script: Script


@frozen
class TurnBegan(Event):
    round: int
    side: Side


@frozen
class GameEnded(Event):
    verdict: Verdict


@frozen
class Moved(Event):
    """Strides taken at the same time."""

    strides: tuple[Stride, ...]
    gait: Gait


@frozen
class SetOff(Event):
    figure: str
    gait: Gait
    to: Point
    distance: float


@frozen
class Halted(Event):
    figure: str
    left: float


@frozen
class PostureChanged(Event):
    figure: str
    prone: bool


@frozen
class Left(Event):
    figure: str
    zone: str


@frozen
class NoiseMade(Event):
    noise: Noise


@frozen
class NoiseHeard(Event):
    group: str
    listener: str
    noise: Noise
    distance: float
    limit: float
    modifiers: Modifiers


@frozen
class TurnedToNoise(Event):
    group: str
    at: Point
    facings: tuple[tuple[str, float], ...]


@frozen
class InvestigationRolled(Event):
    group: str
    at: Point
    goes: bool


@frozen
class ErrandRun(Event):
    group: str
    stage: Errand


@frozen
class Spotted(Event):
    group: str
    observer: str
    eye: Point
    what: Seen
    target: str  # a figure's id, or a bomb's number
    at: Point
    limit: float
    modifiers: Modifiers


@frozen
class Bumped(Event):
    group: str
    figure: str
    into: str


@frozen
class AlarmChanged(Event):
    group: str
    trigger: Trigger
    before: Vigilance
    state: Vigilance
    alarm: int


@frozen
class DecayRolled(Event):
    group: str
    fades: bool


@frozen
class PebbleThrown(Event):
    figure: str
    aimed_at: Point
    lands: Point


@frozen
class Charged(Event):
    figure: str
    target: str
    gait: Gait


@frozen
class ChargeDared(Event):
    figure: str
    target: str
    dares: bool


@frozen
class NoticeRolled(Event):
    figure: str
    victim: str
    noticed: bool


@frozen
class VictimSurvived(Event):
    victim: str


@frozen
class Attack(Event):
    """Hits on a figure, wounding or not."""

    target: str
    hits: int
    wounded: bool


@frozen
class Shot(Attack):
    figure: str
    weapon: str


@frozen
class Struck(Attack):
    figure: str
    parried: bool
    unaware: bool


@frozen
class CaughtInBlast(Attack):
    strength: int


@frozen
class Injured(Event):
    figure: str
    condition: Condition


@frozen
class Recovered(Event):
    figure: str
    condition: Condition


@frozen
class RattleRolled(Event):
    figure: str
    rattles: bool


@frozen
class Shouted(Event):
    figure: str


@frozen
class BombPlanted(Event):
    figure: str
    at: Point
    set_for: int


@frozen
class BombNoticed(Event):
    group: str
    delay: int


@frozen
class DefusingTried(Event):
    figure: str
    bomb: int
    defused: bool


@frozen
class BombExploded(Event):
    bomb: int
    at: Point
    reach: float


@frozen
class Breached(Event):
    breach: Breach
