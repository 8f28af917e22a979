"""The orders of a battle, which the mouse, a file and a bot all give."""

from enum import StrEnum, auto

from attrs import frozen

from commandos.games.battle.state import Sorcery, Spell
from commandos.geometry.plane import Point
from commandos.geometry.stands import Formation, Stand


@frozen
class Order:
    pass


@frozen
class Placing:
    """Where a unit's middle is to be. With no formation, it keeps its own."""

    unit: str
    to: Stand
    formation: Formation | None = None
    via: tuple[Point, ...] = ()


@frozen
class Flank(Order):
    east: bool
    pieces: tuple[str, ...]


@frozen
class Place(Order):
    placing: Placing


@frozen
class Ready(Order):
    """The rest of this side's pieces are placed for it."""


@frozen
class Command(Order):
    leader: str
    units: tuple[str, ...]


@frozen
class Move(Order):
    placings: tuple[Placing, ...]


@frozen
class Charge(Order):
    unit: str
    target: str


@frozen
class Evade(Order):
    unit: str
    distance: float | None = None  # as far as it can


@frozen
class Home(Order):
    unit: str


@frozen
class Stance(Order):
    unit: str
    firm: bool


@frozen
class Go(Order):
    leader: str
    to: Point


@frozen
class Join(Order):
    leader: str
    unit: str


@frozen
class Shoot(Order):
    unit: str
    target: str = ""  # the nearest


@frozen
class Volley(Order):
    """Every unit that can shoot does."""


@frozen
class CastSpell(Order):
    wizard: str
    spell: Spell
    target: str


@frozen
class Fight(Order):
    unit: str


class Sequel(StrEnum):
    """What a unit does after a round that it has not lost."""

    PURSUE = auto()
    ADVANCE = auto()
    HOLD = auto()
    BACK = auto()


@frozen
class Follow(Order):
    sequel: Sequel
    units: tuple[str, ...] = ()  # all that can
    distance: float | None = None


@frozen
class Lightning(Order):
    unit: str


@frozen
class Conjure(Order):
    spell: Sorcery
    target: str


@frozen
class Pass(Order):
    """Declines a move, a redeployment or the tower's spell."""


@frozen
class Next(Order):
    """Closes the phase."""


@frozen
class End(Order):
    """Closes the turn."""


@frozen
class Withdraw(Order):
    pass
