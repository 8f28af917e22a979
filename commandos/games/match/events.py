"""What happens in a match, with its reasons."""

from enum import StrEnum, auto

from attrs import frozen

from commandos.engine.events import Event
from commandos.games.match.scenario import Side
from commandos.games.match.state import Instinct, Phase, Status, Token, Verdict
from commandos.geometry.plane import Path, Point


@frozen
class Pose:
    """All that shows of a figure."""

    id: str
    at: Point
    status: Status = Status.FIELDED
    wounds: int = 1
    might: int = 0
    will: int = 0
    fate: int = 0
    foes: tuple[str, ...] = ()
    prone: bool = False
    transfixed: bool = False
    shielding: bool = False
    carrier: str = ""
    state: Instinct = Instinct.LURKING


@frozen
class Posed(Event):
    poses: tuple[Pose, ...]


@frozen
class Stride:
    id: str
    path: Path
    target: str = ""


class Gait(StrEnum):
    MOVE = auto()
    CHARGE = auto()
    POUNCE = auto()
    BACK_OFF = auto()


@frozen
class Went(Event):
    gait: Gait
    strides: tuple[Stride, ...]


@frozen
class Laid(Event):
    tokens: tuple[Token, ...]


@frozen
class PhaseBegan(Event):
    turn: int
    phase: Phase
    side: Side | None = None  # once it is known who acts


@frozen
class Duelled(Event):
    """`rollers` made the throws, in order. A last throw beyond theirs broke a tie."""

    winners: tuple[str, ...]
    losers: tuple[str, ...]
    rollers: tuple[str, ...]
    fights: tuple[int, int]  # the highest Fight of each, the winners' first


class ActionKind(StrEnum):
    PICKS_AN_EDGE = auto()
    SOUTH = auto()
    DEPLOYS_FIRST = auto()
    GENERAL_PLACED = auto()
    HID = auto()
    PRIORITY = auto()
    TIME = auto()
    HEROIC_MOVE = auto()
    HEROIC_SHOT = auto()
    HEROIC_COMBAT = auto()
    HEROICS_FIRST = auto()
    ONWARD = auto()
    SPENT_MIGHT = auto()
    SPENT_WILL = auto()
    STOOD = auto()
    STOOD_FAST = auto()
    FLED = auto()
    DARED = auto()
    BALKED = auto()
    MISSED = auto()
    STOPPED = auto()
    HIT = auto()
    STRAYED = auto()
    UNHARMED = auto()
    WOUNDED = auto()
    SAVED = auto()
    NOT_SAVED = auto()
    SLEW = auto()
    TRAPPED = auto()
    KNOCKED_DOWN = auto()
    ROSE = auto()
    CAST = auto()
    MISCAST = auto()
    RESISTED = auto()
    NOT_RESISTED = auto()
    TRANSFIXED = auto()
    BROKEN = auto()
    QUARTERED = auto()
    SCORED = auto()
    CHOSE_PREY = auto()
    RETURNS_RIGHT = auto()
    RETURNS_LEFT = auto()
    DELAYED = auto()
    TURN_ON_EACH_OTHER = auto()
    DECOY = auto()
    FOUND = auto()
    SEIZED = auto()
    FREED = auto()


@frozen
class Did(Event):
    deed: ActionKind
    who: str = ""  # a figure or a side
    whom: str = ""
    amount: int = 0


@frozen
class Ended(Event):
    verdict: Verdict
