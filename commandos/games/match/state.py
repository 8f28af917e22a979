"""All that changes in a match, as plain data."""

import math
from enum import StrEnum, auto
from operator import attrgetter

from attrs import Factory, define, fields, frozen

from commandos.engine.dice import Dice, Roll
from commandos.engine.replay import unrecorded
from commandos.games.match.armies import Model, Spell
from commandos.games.match.scenario import Side
from commandos.games.match.scoring import Facts
from commandos.geometry.plane import Point

NOWHERE = Point(0, 0)
TOUCH = 0.1  # bases this near are in contact


class Status(StrEnum):
    WAITING = auto()
    FIELDED = auto()
    SLAIN = auto()
    FLED = auto()

    @property
    def is_lost(self) -> bool:
        return self in (Status.SLAIN, Status.FLED)


class Role(StrEnum):
    SOLDIER = auto()
    GENERAL = auto()
    WARG = auto()
    HOBBIT = auto()


class WargState(StrEnum):
    """A wild warg's state."""

    LURKING = auto()
    FIGHTING = auto()
    DEAD = auto()
    RETURNING = auto()


@define(eq=True)
class Figure:
    id: str
    side: Side
    model: Model
    number: int = 0  # among its namesakes
    role: Role = Role.SOLDIER
    at: Point = NOWHERE
    status: Status = Status.WAITING
    wounds: int = 1  # what it has left, as with the next three
    might: int = 0
    will: int = 0
    fate: int = 0
    foes: tuple[str, ...] = ()  # in the order of contact
    prone: bool = False
    transfixed: bool = False
    shielding: bool = False
    carrier: str = ""  # a hobbit's
    state: WargState = WargState.LURKING  # `transitions` needs this name
    killer: Side | None = None  # a warg's
    # In this turn
    moved: bool = unrecorded(False)
    spent: float = unrecorded(0.0)
    charged: bool = unrecorded(False)
    shot: bool = unrecorded(False)
    cast: bool = unrecorded(False)
    steeled: bool = unrecorded(False)  # it needs no further test for its broken army
    supported: bool = unrecorded(False)  # it has fought, or has lent its spear
    heroic: bool = unrecorded(False)  # in this phase

    def __str__(self) -> str:
        return f"{self.model.name} {self.number}" if self.number else str(self.model.name)

    @property
    def fielded(self) -> bool:
        return self.status is Status.FIELDED

    @property
    def is_hobbit(self) -> bool:
        return self.role is Role.HOBBIT

    @property
    def is_warg(self) -> bool:
        return self.role is Role.WARG

    @property
    def radius(self) -> float:
        return self.model.radius

    def gap(self, other: "Figure") -> float:
        """From base to base."""
        return math.hypot(self.at.x - other.at.x, self.at.y - other.at.y) - self.model.radius - other.model.radius

    def touches(self, other: "Figure") -> bool:
        return self.gap(other) <= TOUCH


@frozen
class Token:
    number: int
    side: Side
    at: Point
    marked: bool = False  # an enemy has passed near it


class Phase(StrEnum):
    SET_UP = auto()
    PRIORITY = auto()
    MOVE = auto()
    SHOOT = auto()
    FIGHT = auto()


class TaskKind(StrEnum):
    # A side is asked
    EDGE = auto()
    TOKENS = auto()
    DEPLOY = auto()
    PEEK = auto()
    APPEAR = auto()
    LAIR = auto()
    HEROIC = auto()
    MOVE = auto()
    SHOOT = auto()
    FIGHT = auto()
    SPEND = auto()
    RAISE = auto()
    FATE = auto()
    RESIST = auto()
    STRIKE = auto()
    HIDE = auto()
    # The rules go on by themselves
    SET_UP = auto()
    MUSTER = auto()
    TURN = auto()
    RETURN = auto()
    PRIORITY = auto()
    PHASE = auto()
    HEROICS = auto()
    ACTIVATE = auto()
    SEARCH = auto()
    MELEE = auto()
    CLOSE = auto()
    NERVE = auto()
    NERVE_ROLLED = auto()
    CHARGE = auto()
    DARED = auto()
    SHOT = auto()
    SHOT_ROLLED = auto()
    CAST_ROLLED = auto()
    RESIST_ROLLED = auto()
    DUEL = auto()
    DUEL_ROLLED = auto()
    BLOWS = auto()
    WOUND_ROLLED = auto()
    FATE_ROLLED = auto()
    PART = auto()
    SECOND_FIGHT = auto()
    ONWARD = auto()


ASKED = frozenset(list(TaskKind)[: list(TaskKind).index(TaskKind.SET_UP)])


@frozen
class Task:
    """A step that is still to come. A game can be saved between any two."""

    kind: TaskKind
    side: Side = Side.WILD
    who: str = ""
    whom: str = ""
    figures: tuple[str, ...] = ()
    against: tuple[str, ...] = ()
    amount: int = 0
    throws: tuple[Roll, ...] = ()
    blows: tuple[str, ...] = ()  # who strikes each of those that are left
    helpless: tuple[str, ...] = ()  # losers who take them twice
    passed: tuple[Side, ...] = ()  # who will spend no more Might on a duel
    spell: Spell | None = None
    phase: Phase | None = None


class Ending(StrEnum):
    TIME = auto()
    QUARTERED = auto()
    CONCEDED = auto()


@frozen
class Verdict:
    ending: Ending
    facts: tuple[Facts, Facts]  # Good's first


@define
class Clock:
    turn: int = 0
    phase: Phase = Phase.SET_UP
    priority: Side | None = None
    south: Side = Side.GOOD
    feats: tuple[int, int] = (0, 0)  # wargs killed, or points slain by the general
    time_is_up: bool = False
    verdict: Verdict | None = None


_FIGURE, _CLOCK = (attrgetter(*(each.name for each in fields(kind))) for kind in (Figure, Clock))


@define
class State:
    figures: dict[str, Figure]
    dice: Dice = unrecorded()
    clock: Clock = Factory(Clock)
    agenda: list[Task] = unrecorded(Factory(list))
    tokens: tuple[Token, ...] = ()
    hiding_places: dict[Side, int] = unrecorded(Factory(dict))  # the secret of each
    room: dict[Side, float] = unrecorded(Factory(dict))  # how far each army may deploy

    def copy(self) -> "State":
        figures = {name: Figure(*_FIGURE(each)) for name, each in self.figures.items()}
        clock = Clock(*_CLOCK(self.clock))
        return State(
            figures, self.dice.copy(), clock, list(self.agenda), self.tokens, dict(self.hiding_places), dict(self.room)
        )
