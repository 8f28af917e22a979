"""What a player can say."""

from enum import StrEnum, auto

from attrs import frozen

from commandos.games.match.armies import Spell
from commandos.geometry.plane import Point

Names = tuple[str, ...]


@frozen
class Place:
    """Several keep their places around their middle."""

    figures: Names
    to: Point


@frozen
class Move:
    """Exactly there. With no waypoint, the way is found."""

    figure: str
    to: Point
    via: tuple[Point, ...] = ()


@frozen
class March:
    """Their middle makes for that point, and each gets as near to its own place as it can."""

    figures: Names
    to: Point


@frozen
class Charge:
    """With no target, each takes the best within its reach. Spears that cannot charge stand behind those who do."""

    figures: Names
    target: str = ""


@frozen
class Join:
    """Into contact with a friend or a hobbit."""

    figure: str
    other: str


@frozen
class Shoot:
    """With no figure, all that can. With no target, each takes its best."""

    figures: Names = ()
    target: str = ""


@frozen
class Cast:
    figure: str
    spell: Spell
    target: str
    dice: int = 1


@frozen
class Guard:
    figures: Names
    shielding: bool


@frozen
class Heroic:
    figure: str


@frozen
class Fight:
    """With no figure, every fight that is left."""

    figure: str = ""


@frozen
class Strike:
    target: str


@frozen
class Resist:
    dice: int


@frozen
class Edge:
    south: bool


@frozen
class Lay:
    token: int
    to: Point


@frozen
class Hide:
    token: int = 0  # 0 is by lot


@frozen
class Reveal:
    token: int


class Word(StrEnum):
    SPEND = auto()
    PASS = auto()
    NEXT = auto()
    END = auto()
    TIME = auto()
    WITHDRAW = auto()


Order = (
    Place
    | Move
    | March
    | Charge
    | Join
    | Shoot
    | Cast
    | Guard
    | Heroic
    | Fight
    | Strike
    | Resist
    | Edge
    | Lay
    | Hide
    | Reveal
    | Word
)
