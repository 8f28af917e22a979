"""What happens in a mission. Figures and groups are named by id, and every event carries its reasons."""

from enum import StrEnum, auto

from attrs import frozen

from commandos.core.dice import Modifiers
from commandos.core.game import Event
from commandos.geometry.ground import Breach
from commandos.geometry.plane import Point, compass
from commandos.mission.gear import Gear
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
    CLIMBING = "climbing"
    SWIMMING = "swimming"
    BREAKING = "breaking"
    FALL = "fall"
    SPLASH = "splash"
    HOWL = "howl"
    CLATTER = "clatter"


MOVING = (Sound.STEPS, Sound.RUNNING, Sound.CLIMBING, Sound.SWIMMING)  # one noise a turn for each group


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
    boat: str | None = None  # that carries them
    noise: Noise | None = None  # of a climb or a jump, heard or not


@frozen
class SetOff(Event):
    figure: str
    gait: Gait
    to: Point
    distance: float  # as far as he got
    swims: bool = False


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
class Scoped(Event):
    """A sentry puts his eye to his scope, or takes it away as his turn begins."""

    group: str
    scoping: bool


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
    unaware: bool


@frozen
class Struck(Attack):
    figure: str
    parried: bool
    unaware: bool


@frozen
class CaughtInBlast(Attack):
    strength: int


@frozen
class Fell(Attack):
    height: float


@frozen
class TrapSprung(Attack):
    at: Point


@frozen
class HullHit(Event):
    boat: str
    wounds: int  # those left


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
    breaches: tuple[Breach, ...]


class Deed(StrEnum):
    CAME_UPON = auto()
    HID = auto()
    REVEALED = auto()
    TOOK_HOLD = auto()
    LET_GO = auto()
    DRESSED_UP = auto()
    BEGAN_BUCKLING = auto()
    BUCKLED = auto()
    DROPPED_LIGHT = auto()
    DOUSED = auto()
    FREED = auto()
    CLIMBED = auto()
    FAILED_TO_CLIMB = auto()
    JUMPED = auto()
    MISSED_JUMP = auto()
    KEPT_FOOTING = auto()
    LOST_FOOTING = auto()
    HOOKED = auto()
    HOOKED_LOW = auto()
    MISSED_HOOK = auto()
    UNHOOKED = auto()
    SWAM = auto()
    WADED_OUT = auto()
    DIVED = auto()
    SURFACED = auto()
    HELD_BREATH = auto()
    OUT_OF_BREATH = auto()
    STAYED_AFLOAT = auto()
    DROWNED = auto()
    SANK = auto()
    LOST_IN_CHASM = auto()
    ROWED = auto()
    MOORED = auto()
    UNMOORED = auto()
    COCKED = auto()
    UNCOCKED = auto()
    INTERCEPTED = auto()
    DARED = auto()
    BALKED = auto()
    FACED = auto()
    AFRAID = auto()
    TERRIFIED = auto()
    STOOD_ALONE = auto()
    BROKE = auto()
    FLED = auto()
    FLED_THE_TABLE = auto()
    RALLIED = auto()
    DID_NOT_RALLY = auto()
    RESTRAINED = auto()
    BROKE_FREE = auto()
    HOWLED = auto()
    LOST_FRENZY = auto()
    TRIED_AGAIN = auto()
    WAS_LUCKY = auto()
    KEPT_WITS = auto()
    STUPEFIED = auto()
    WANDERED = auto()
    STOOD_GAPING = auto()
    KEPT_NERVE = auto()
    LOST_NERVE = auto()
    SAW_THROUGH = auto()
    SAW_NOTHING = auto()
    WILL_SPARE = auto()
    WILL_STRIKE = auto()
    HELD_BLOWS = auto()
    WON_ROLL_OFF = auto()
    ORDER_LAPSED = auto()


@frozen
class Did(Event):
    """Something that a figure did or underwent, and that needs no more than one other figure to tell."""

    figure: str
    deed: Deed
    other: str | None = None

    @property
    def kind(self) -> str:
        return self.deed.value


@frozen
class DisguiseTested(Event):
    figure: str
    group: str
    fooled: bool


@frozen
class Looted(Event):
    figure: str
    corpse: str
    kit: tuple[str, ...]


@frozen
class Discarded(Event):
    figure: str
    kit: str


@frozen
class ItemMoved(Event):
    figure: str
    item: str
    taken: bool


class Handling(StrEnum):
    OPENED = "opened"
    SHUT = "shut"
    BROKEN = "broken"
    PICKED = "picked"


@frozen
class DoorHandled(Event):
    figure: str
    piece: int
    how: Handling


@frozen
class StripCrossed(Event):
    figure: str
    at: Point


@frozen
class Clattered(Event):
    figure: str


@frozen
class TrapReached(Event):
    figure: str
    at: Point


@frozen
class BoatDrifted(Event):
    boat: str


@frozen
class RoutTested(Event):
    side: Side
    holds: bool


@frozen
class Traded(Event):
    gear: Gear
    price: int  # below 0 for a sale
