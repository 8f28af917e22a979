"""All that changes in a battle, as plain data."""

from enum import StrEnum, auto
from functools import cached_property
from typing import Self

from attrs import Factory, define, field, fields, frozen

from commandos.engine.dice import Dice
from commandos.engine.i18n import _
from commandos.engine.replay import unrecorded
from commandos.games.battle.armies import RANKS, Captain, worth
from commandos.games.battle.powers import Knack
from commandos.games.battle.profiles import CharacterProfile, Profile, Rank, Trait
from commandos.games.battle.scenario import Side
from commandos.geometry.plane import Point
from commandos.geometry.stands import Block, Size, Stand, Stands, block, pose


class Fate(StrEnum):
    WAITING = auto()  # to be placed
    FLANKING = auto()
    RESERVE = auto()
    FIELDED = auto()
    DESTROYED = auto()
    FLED = auto()
    LEFT_OUT = auto()  # for want of room

    @property
    def is_lost(self) -> bool:
        return self in (Fate.DESTROYED, Fate.FLED)


class Spell(StrEnum):
    FIRE_LINE = auto()
    BOLT = auto()
    STOMP = auto()
    COMMAND = auto()
    HEX = auto()
    FURY = auto()


class Sorcery(StrEnum):
    """The spells of the wizard in the tower."""

    COMMAND = auto()
    REVERIE = auto()
    NIGHTMARE = auto()
    NEURON_BURST = auto()


@define(slots=False, kw_only=True)
class Copyable:
    """Its values are never changed in place, so a shallow copy is a whole one."""

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin


@define(slots=False, kw_only=True)
class TurnFlags(Copyable):
    """What a unit has done, and suffered, in this player's turn."""

    orders: int = unrecorded(0)
    done: bool = unrecorded(False)  # with orders and initiative
    homed: bool = unrecorded(False)
    arrived: bool = unrecorded(False)
    shot: bool = unrecorded(False)
    spells: tuple[Spell, ...] = ()
    pelted: int = unrecorded(0)  # hits that will drive it back
    shooter: str = unrecorded("")  # the nearest of those who hit it
    charged: bool = unrecorded(False)
    stung: int = unrecorded(0)  # hits taken as it charged
    exposed: bool = False  # it has left its cover to fight
    rounds: int = unrecorded(0)
    fought: tuple[Side, ...] = unrecorded(())
    foes: tuple[str, ...] = unrecorded(())  # in its last round
    way_back: float = unrecorded(0.0)  # the bearing on which it would fall back
    gave_ground: tuple[float, float] | None = unrecorded(None)  # the bearing and the length of its retreat
    pursued: float | None = unrecorded(None)
    advanced: bool = unrecorded(False)
    pressing: bool = unrecorded(False)  # so it fights again at once

    def new_turn(self) -> None:
        self.__dict__.update(_NO_FLAGS)


_NO_FLAGS = {each.name: each.default for each in fields(TurnFlags)}


def _forget_block(unit: "Unit", _field: object, stands: Stands) -> Stands:
    unit.__dict__.pop("block", None)
    return stands


@define(slots=False, kw_only=True)
class Unit(TurnFlags):
    id: str
    side: Side
    profile: Profile
    size: Size
    strength: int  # the stands that it came with
    number: int = 0
    late: bool = False  # it is not there from the start
    fate: Fate = Fate.WAITING
    stands: Stands = field(default=(), on_setattr=_forget_block)  # a unit that has fled keeps those with which it left
    hits: int = 0
    confused: bool = False
    firm: bool = False  # it does not make way for friends
    mistrusted: int = 0  # by blunders
    hexed: bool = False
    at_the_top: int = 0  # of the tower's stairs, from that player's turn on

    def __str__(self) -> str:
        return f"{self.profile} {self.number}" if self.number else str(self.profile)

    @property
    def fielded(self) -> bool:
        return self.fate is Fate.FIELDED

    @cached_property
    def block(self) -> Block:
        """Asked for a million times a battle, and so kept until its stands are changed."""
        return block(self.stands, self.size)

    @property
    def pose(self) -> Stand:
        return pose(self.stands)

    @property
    def at(self) -> Point:
        return self.block.at

    @property
    def points(self) -> int:
        return worth(self.profile, self.strength)

    @property
    def is_neutral(self) -> bool:
        return self.side is Side.NEUTRAL

    @property
    def is_the_tower(self) -> bool:
        return self.side is Side.NEUTRAL and not self.profile.has(Trait.FLYING)


@define(slots=False, kw_only=True)
class Leader(Copyable):
    id: str
    side: Side
    captain: Captain
    profile: CharacterProfile  # with his mount and his changes counted
    move: int
    number: int = 0
    late: bool = False
    fate: Fate = Fate.WAITING
    at: Point = Point(0, 0)
    unit: str = ""  # the one that he has joined
    spent: bool = unrecorded(False)  # he gives no more orders in this turn
    moved: bool = unrecorded(False)
    has_cast: bool = unrecorded(False)
    used: tuple[Knack, ...] = ()  # those that serve once a battle
    casts: int = 0
    irresistible: int = 0
    slain_by: str = ""
    name: str = ""  # from his army's stock, if his list gives him none

    def __str__(self) -> str:
        is_titled = self.rank is Rank.GENERAL or not self.name
        return str(self.captain.name) or f"{_(RANKS[self.rank])} " * is_titled + (self.name or str(self.number))

    @property
    def rank(self) -> Rank:
        return self.profile.rank

    @property
    def fielded(self) -> bool:
        return self.fate is Fate.FIELDED

    @property
    def points(self) -> int:
        return self.profile.points

    def has(self, knack: Knack) -> bool:
        return knack in self.captain.all_knacks and knack not in self.used


class Phase(StrEnum):
    SET_UP = auto()
    ORDERS = auto()
    SHOOTING = auto()
    COMBAT = auto()


class Step(StrEnum):
    """How far the Orders phase has got."""

    INITIATIVE = auto()
    ORDERS = auto()
    CHARACTERS = auto()


class TaskKind(StrEnum):
    # Those that need nobody
    DEPLOY = auto()
    BEGIN = auto()
    ARRIVE = auto()
    ZEAL = auto()
    TOWER = auto()
    PRESS_ON = auto()
    END_TURN = auto()
    # Questions
    FLANK = auto()
    PLACE = auto()
    REDEPLOY = auto()
    MOVE = auto()
    LIGHTNING = auto()
    SORCERY = auto()
    VICTORY = auto()
    FALL_BACK = auto()


class MoveReason(StrEnum):
    """Why a unit may move."""

    ORDER = auto()
    BLUNDER = auto()
    HOMING = auto()
    BEWITCHED = auto()


@frozen
class Task:
    kind: TaskKind
    side: Side | None = None  # who is asked, if it is a question
    units: tuple[str, ...] = ()
    least: float = 0.0
    most: float = 0.0
    reason: MoveReason = MoveReason.ORDER
    spells: tuple[Sorcery, ...] = ()  # tried so far


class Ending(StrEnum):
    TIME = auto()
    WITHDRAWAL = auto()


@frozen
class Verdict:
    winner: Side | None
    ending: Ending
    scores: tuple[int, int]  # the attacker's first
    withdrawn: tuple[Side, ...] = ()


@define(slots=False, kw_only=True)
class Clock(Copyable):
    turn: int = 1
    last_turn: int = 0
    side: Side = Side.ATTACKER
    first: Side = Side.ATTACKER
    phase: Phase = Phase.SET_UP
    step: Step = unrecorded(Step.INITIATIVE)
    commander: str = unrecorded("")
    in_hand: tuple[str, ...] = unrecorded(())  # the units of his last order
    left_to_us: tuple[Side, ...] = unrecorded(())  # those whose pieces are placed for them
    deployed_first: Side | None = None
    from_the_east: bool = False  # the flank force
    verdict: Verdict | None = None

    @property
    def tick(self) -> int:
        """The players' turns, counted from 1."""
        return 2 * self.turn - (self.side is self.first)


@define(slots=False, kw_only=True)
class NeutralForces(Copyable):
    """The tower, the dragon and a siege's wall."""

    door: int = 0  # hits taken
    dispels: int = 0  # in this phase
    dreamer: str = ""
    lair: Point | None = None
    slayer: Side | None = None
    bounties: tuple[tuple[Side, int], ...] = ()
    in_melee: bool = False
    wall: tuple[int, ...] = ()  # each hit that it has taken, as the number of the stretch


@define
class State:
    units: dict[str, Unit]
    leaders: dict[str, Leader]
    dice: Dice = unrecorded()
    clock: Clock = Factory(Clock)
    neutrals: NeutralForces = Factory(NeutralForces)
    agenda: list[Task] = unrecorded(Factory(list))  # what comes next is first

    def copy(self) -> "State":
        return State(
            {name: unit.copy() for name, unit in self.units.items()},
            {name: leader.copy() for name, leader in self.leaders.items()},
            self.dice.copy(),
            self.clock.copy(),
            self.neutrals.copy(),
            list(self.agenda),
        )
