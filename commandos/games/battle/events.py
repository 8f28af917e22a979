"""What happens in a battle, with its reasons."""

from enum import StrEnum, auto

from attrs import frozen

from commandos.engine.dice import Modifiers
from commandos.engine.events import Event
from commandos.games.battle.scenario import Side
from commandos.games.battle.state import Fate, Phase, Sorcery, Spell, Verdict
from commandos.geometry.plane import Point
from commandos.geometry.stands import Stands


@frozen
class Pose:
    id: str
    stands: Stands
    fate: Fate = Fate.FIELDED
    hits: int = 0
    confused: bool = False


@frozen
class Post:
    """Where a character is."""

    id: str
    at: Point
    fate: Fate = Fate.FIELDED
    unit: str = ""


@frozen
class Posed(Event):
    """All that a replay needs: these pieces now look like this."""

    units: tuple[Pose, ...] = ()
    leaders: tuple[Post, ...] = ()


@frozen
class PhaseBegan(Event):
    turn: int
    side: Side
    phase: Phase


class ActionKind(StrEnum):
    LENGTH = auto()
    DEPLOYS_FIRST = auto()
    MOVES_FIRST = auto()
    LEFT_OUT = auto()
    FLANKED = auto()
    RELIEVED = auto()
    NO_RELIEF = auto()
    OVERTIME = auto()
    NO_OVERTIME = auto()
    BLUNDER_MISTRUST = auto()
    BLUNDER_WITHDRAW = auto()
    BLUNDER_SLOW = auto()
    BLUNDER_RUSH = auto()
    MOVED = auto()
    CHARGED = auto()
    ZEAL = auto()
    EVADED = auto()
    HOMED = auto()
    JOINED = auto()
    OVERRUN = auto()
    FELL = auto()
    DRIVEN_BACK = auto()
    DISPERSED = auto()
    MADE_WAY = auto()
    BALKED = auto()
    CONFUSED = auto()
    RECOVERED = auto()
    LOST_STANDS = auto()
    DESTROYED = auto()
    FLED = auto()
    RETREATED = auto()
    CUT_OFF = auto()
    GUNS_LOST = auto()
    PURSUED = auto()
    ADVANCED = auto()
    FELL_BACK = auto()
    MAY_FALL_BACK = auto()
    HELD = auto()
    HEALED = auto()
    SWELTERED = auto()
    LIGHTNING = auto()
    RAINED_OFF = auto()
    FIRED_IN_THE_RAIN = auto()
    FOUND = auto()
    NOT_FOUND = auto()
    DISPELLED = auto()
    NOT_DISPELLED = auto()
    RESISTED = auto()
    BEWITCHED = auto()
    DOOR_BROKEN = auto()
    STAIRS = auto()
    SLEPT = auto()
    WOKE = auto()
    FLEW = auto()
    HOVERED = auto()
    SLEW = auto()


@frozen
class Did(Event):
    deed: ActionKind
    who: str = ""  # a unit, a character or a side
    whom: str = ""
    amount: float = 0.0

    @property
    def kind(self) -> str:
        return self.deed.value


@frozen
class Ordered(Event):
    leader: str
    units: tuple[str, ...]
    command: int


@frozen
class Cast(Event):
    wizard: str
    spell: Spell
    target: str


@frozen
class Conjured(Event):
    spell: Sorcery
    target: str


class Blow(StrEnum):
    MELEE = auto()
    SHOT = auto()
    CLOSING_SHOT = auto()  # at a charger
    BOUNCE = auto()
    SPELL = auto()
    BREATH = auto()
    LIGHTNING = auto()
    DOOR = auto()


@frozen
class Attack:
    """Dice that are about to be rolled."""

    blow: Blow
    attacker: str
    target: str
    dice: int
    to_hit: int
    armour: int
    stands: int = 0
    attacks: int = 0  # of each stand, before its `factors`
    factors: Modifiers = ()
    extra: Modifiers = ()  # dice for the whole unit
    aim: Modifiers = ()  # why it needs what it does

    @property
    def average(self) -> float:
        """Unsaved hits."""
        return self.dice * (7 - self.to_hit) / 6 * (self.armour - 1) / 6


@frozen
class Struck(Event):
    """Its throws are those to hit, any that are rerolled, and the saves."""

    attack: Attack
    hits: int  # unsaved


@frozen
class Tally:
    side: Side
    hits: int
    support: int
    tie_break: int = 0

    @property
    def score(self) -> int:
        return self.hits + self.support + self.tie_break


@frozen
class RoundFought(Event):
    tallies: tuple[Tally, ...]
    winner: Side | None


@frozen
class Ended(Event):
    verdict: Verdict
