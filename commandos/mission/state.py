"""Everything that changes during a game, as plain data.

Figures, groups and bombs are changed in place, but each of their fields holds a value that cannot be.
A copy of each is therefore a full copy.
"""

from copy import copy
from enum import IntEnum, StrEnum

from attrs import Factory, define, evolve, frozen

from commandos.core.dice import Dice
from commandos.core.language import Text
from commandos.geometry.plane import Path, Point
from commandos.geometry.terrain import Breach
from commandos.mission.gear import Gear
from commandos.mission.scenario import Side
from commandos.mission.script import Script
from commandos.skirmish.armoury import Stats, Trait
from commandos.skirmish.fighter import Condition, Fighter, Health

FULL_ALARM = 4


class Vigilance(StrEnum):
    PATROUILLE = "patrouille"
    ATTENTIF = "attentif"
    ALERTE = "alerte"


class Phase(IntEnum):
    SET_UP = 0
    MOVE = 1
    SHOOT = 2
    FIGHT = 3


class Gait(StrEnum):
    CRAWL = "crawl"
    WALK = "walk"
    RUN = "run"


class Status(StrEnum):
    STANDING = "standing"
    PRONE = "prone"
    KNOCKED_DOWN = "knocked_down"
    STUNNED = "stunned"
    OUT = "out"
    LEFT = "left"


@define
class Deeds:
    """What a figure has done and undergone in the current turn."""

    phase: Phase = Phase.MOVE
    gait: Gait | None = None
    moved: float = 0.0
    allowance: float | None = None  # set by a scripted move, in place of his gait's
    heard_by: frozenset[str] = frozenset()
    threatened: bool = False  # began the turn too near an enemy to run
    stood_up: bool = False
    busy: bool = False  # has spent his whole turn
    has_shot: bool = False
    charged: str | None = None
    balked: bool = False  # failed a test to charge
    sneaked: bool = False
    unaware: bool = False
    targets: tuple[str, ...] = ()  # among whom he divides his attacks
    fought: bool = False
    parry_spent: bool = False
    critical_spent: bool = False


@define
class Figure:
    id: str
    name: Text
    side: Side
    fighter: Fighter
    condition: Condition
    at: Point
    facing: float = 0.0
    group: str | None = None
    gear: tuple[Gear, ...] = ()
    leader: bool = False
    prone: bool = False
    left_by: str | None = None  # the exit
    bombs: int = 0
    fired: tuple[tuple[str, int], ...] = ()  # slow weapons, with the round of their last shot
    opponents: frozenset[str] = frozenset()  # of his last round of melee
    trail: Path = ()  # the tracks between him and the man ahead
    post: Point | None = None  # where he left his script to investigate
    post_facing: float | None = None  # how he faced before a noise turned him
    turn: Deeds = Factory(Deeds)

    def __str__(self) -> str:
        return str(self.name)

    def copy(self) -> "Figure":
        return evolve(self, turn=copy(self.turn))

    @property
    def stats(self) -> Stats:
        return self.fighter.stats

    @property
    def radius(self) -> float:
        return self.fighter.profile.size.radius

    @property
    def health(self) -> Health:
        return self.condition.health

    @property
    def is_commando(self) -> bool:
        return self.side is Side.PROTAGONIST

    @property
    def is_corpse(self) -> bool:
        return self.health is Health.OUT

    @property
    def in_play(self) -> bool:
        return self.health is not Health.OUT and self.left_by is None

    @property
    def able(self) -> bool:
        """In play, and neither knocked down nor stunned."""
        return self.health is Health.STANDING and self.left_by is None

    @property
    def conscious(self) -> bool:
        return self.health < Health.STUNNED and self.left_by is None

    @property
    def lies_low(self) -> bool:
        return self.prone or self.health is not Health.STANDING or self.fighter.has(Trait.LOW)

    @property
    def is_creature(self) -> bool:
        return self.fighter.has(Trait.BEAST) or self.fighter.has(Trait.DAEMON)

    @property
    def status(self) -> Status:
        if self.left_by is not None:
            return Status.LEFT
        return Status.PRONE if self.able and self.prone else Status(self.health.name.lower())


class Errand(StrEnum):
    """The three stages of investigating a noise."""

    GOING = "going"
    LOOKING = "looking"
    RETURNING = "returning"


@define
class Group:
    id: str
    name: Text
    members: tuple[str, ...]
    script: Script
    start: Point
    state: Vigilance = Vigilance.PATROUILLE
    alarm: int = 0
    last_noise: int = 1  # the round
    step: int = 0
    turns_spent: int = 0  # on that step
    swept: float = 0.0  # degrees, there and back
    errand: Errand | None = None
    noise: Point | None = None  # the one it investigates
    bombs_seen: frozenset[int] = frozenset()
    wakes_in: int | None = None  # the round in which it recognises a bomb
    just_woken: bool = False
    may_shout: bool = True

    def __str__(self) -> str:
        return str(self.name)

    @property
    def alert(self) -> bool:
        return self.state is Vigilance.ALERTE


class BombState(StrEnum):
    ARMED = "armed"
    DEFUSED = "defused"
    EXPLODED = "exploded"


@define
class Bomb:
    """What anyone can know of a bomb. Its fuse die is kept apart, in `State.fuses`."""

    at: Point
    set_for: int  # the round of planting, plus X
    touches: tuple[tuple[int, Point], ...]  # pieces of terrain, and their nearest points
    state: BombState = BombState.ARMED


@frozen
class Site:
    """What play has changed on the table itself."""

    breaches: tuple[Breach, ...] = ()


class Ending(StrEnum):
    OBJECTIVES_MET = "objectives_met"
    OBJECTIVE_FAILED = "objective_failed"
    NO_COMMANDO_LEFT = "no_commando_left"
    OUT_OF_TIME = "out_of_time"


@frozen
class Verdict:
    winner: Side
    ending: Ending
    objective: int | None = None


@frozen
class Clock:
    round: int = 1
    side: Side = Side.ANTAGONIST
    phase: Phase = Phase.SET_UP
    verdict: Verdict | None = None


@define
class State:
    dice: Dice
    figures: dict[str, Figure]
    groups: dict[str, Group]
    clock: Clock = Clock()
    site: Site = Site()
    bombs: list[Bomb] = Factory(list)
    fuses: tuple[int, ...] = ()

    def copy(self) -> "State":
        return evolve(
            self,
            dice=self.dice.copy(),
            figures={figure.id: figure.copy() for figure in self.figures.values()},
            groups={group.id: copy(group) for group in self.groups.values()},
            bombs=[copy(bomb) for bomb in self.bombs],
        )
