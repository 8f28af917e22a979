"""Everything that changes during a game, as plain data.

Figures and groups are changed in place, but each of their fields holds a value that cannot be.
A copy of each is therefore a full copy.
"""

from enum import IntEnum, StrEnum
from operator import attrgetter

from attrs import Factory, define, evolve, fields, frozen

from commandos.engine.dice import Dice
from commandos.engine.i18n import Gender, Text
from commandos.engine.replay import unrecorded
from commandos.games.mission.combat.armoury import HAND_WEAPON, Armour, Stats, Trait, standard_armoury
from commandos.games.mission.combat.fighter import Condition, Fighter, Health
from commandos.games.mission.gear import LIGHTS, Gear
from commandos.games.mission.props import Props
from commandos.games.mission.scenario.schema import Captivity, Side
from commandos.games.mission.sentries.script import MAIN, Script
from commandos.geometry.plane import Path, Point
from commandos.storage.pictures import Picture

FULL_ALARM = 4
MOST_ORDERS_HELD = 2
BY_THE_EDGE = ""  # how one who flees the table leaves it

# For the properties that every step asks of every figure: looking up an enum's member is slow.
_STANDING, _STUNNED, _OUT = Health.STANDING, Health.STUNNED, Health.OUT
_CREATURES, _LIGHTS = frozenset((Trait.BEAST, Trait.DAEMON)), frozenset(LIGHTS)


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
    FLEEING = "fleeing"
    OUT = "out"
    LEFT = "left"


@define
class TurnFlags:
    """What a figure has done and undergone in the current turn."""

    phase: Phase = Phase.MOVE
    gait: Gait | None = None
    moved: float = 0.0
    allowance: float | None = None  # set by a scripted move, in place of his gait's
    heard_by: frozenset[str] = frozenset()
    threatened: bool = False  # began the turn too near an enemy to run
    stood_up: bool = False
    busy: bool = False  # has spent his whole turn
    halted: bool = False  # can move no farther
    fell: bool = False
    rallied: bool = False
    held_breath: bool = False
    winded: bool = False
    has_shot: bool = False
    blatant: bool = False  # is doing what no disguise can hide
    charged: str | None = None
    balked: bool = False  # failed a test to charge
    sneaked: bool = False
    dived: bool = False
    afraid: bool = False
    unaware: bool = False
    targets: tuple[str, ...] = ()  # among whom he divides his attacks
    shot_down: str | None = None  # by his opening shot, and so not his to finish
    fought: bool = False
    parry_spent: bool = False
    critical_spent: bool = False

    def copy(self) -> "TurnFlags":
        return TurnFlags(*_VALUES[TurnFlags](self))


@frozen
class Name(Text):
    """A figure's. It carries the gender, so that whoever knows the name can make a message agree with it."""

    gender: Gender = Gender.MASCULINE

    @classmethod
    def of(cls, text: Text, gender: Gender = Gender.MASCULINE) -> "Name":
        return cls(text.fr, text.en, gender)


@define
class Figure:
    id: str
    name: Name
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
    captive: Captivity | None = None
    hired_as: Gear | None = None
    bombs: int = 0
    items: tuple[str, ...] = ()
    loot: tuple[str, ...] = ()  # the ids of the weapons and armour that he has stolen
    spare_armour: Armour | None = None  # looted, and not yet put on
    buckling: bool = False  # has spent the first of the two turns that it takes
    drags: tuple[str, ...] = ()
    disguised: bool = False
    hidden: bool = False
    swimming: bool = False
    turns_under: int | None = None  # begun under water; None at the surface
    holds_fire: bool | None = None  # in melee; None is the usual choice for his side and weapon
    fleeing: bool = False
    stupid: bool = False
    restrained: bool = False
    frenzy_lost: bool = False
    terror_tested: bool = False
    steady: bool = False  # has kept his nerve at the sight of a bomb
    spies_tried: frozenset[str] = unrecorded(frozenset())  # this round
    stripped: bool = False  # a corpse whose uniform is taken
    sunk: bool = False
    disturbed: bool = False  # a drugged captive, no longer where he first lay
    fired: tuple[tuple[str, int], ...] = ()  # slow weapons, with the round of their last shot
    opponents: frozenset[str] = frozenset()  # of his last round of melee
    trail: Path = unrecorded(())  # the tracks between him and the man ahead
    post: Point | None = unrecorded(None)  # where he left his script to investigate
    post_facing: float | None = unrecorded(None)  # how he faced before a noise turned him
    turn: TurnFlags = unrecorded(Factory(TurnFlags))
    spent: frozenset[Trait] = frozenset()  # those that work once a game
    dressing: bool = False  # until his next turn
    shot_range: float = 0.0  # of the weapon that he has fired, until his next turn
    holds_blows: bool | None = None  # None is the usual choice: only where a kill would lose the mission
    mishap: bool = False  # a corpse whose death the commandos did not cause
    watches: float = 0.0  # a rear guard's facing, from his leader's
    picture: Picture = Picture()  # his own, if he has one

    def __str__(self) -> str:
        return str(self.name)

    def copy(self) -> "Figure":
        twin = Figure(*_VALUES[Figure](self))
        twin.turn = self.turn.copy()
        return twin

    def come_to_his_turn(self) -> None:
        """What his last turn showed of him is over."""
        self.dressing, self.shot_range = False, 0.0

    def may_use(self, trait: Trait) -> bool:
        return self.fighter.has(trait) and trait not in self.spent

    @property
    def gender(self) -> Gender:
        return self.name.gender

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
        return self.condition.health is _OUT

    @property
    def in_play(self) -> bool:
        return self.condition.health is not _OUT and self.left_by is None and self.captive is None

    @property
    def able(self) -> bool:
        """In play, and neither knocked down nor stunned."""
        return self.condition.health is _STANDING and self.in_play

    @property
    def conscious(self) -> bool:
        return self.condition.health < _STUNNED and self.in_play

    @property
    def lies_low(self) -> bool:
        return self.prone or self.swimming or self.condition.health is not _STANDING or self.fighter.has(Trait.LOW)

    @property
    def is_creature(self) -> bool:
        return not _CREATURES.isdisjoint(self.fighter.profile.traits)

    @property
    def on_the_table(self) -> bool:
        return self.left_by is None and not self.sunk

    @property
    def is_body(self) -> bool:
        """Something that can be dragged."""
        return (self.is_corpse or self.captive is Captivity.DRUGGED) and self.on_the_table

    @property
    def is_alarming_body(self) -> bool:
        """A drugged captive alerts nobody where he first lay."""
        return (self.is_corpse or self.disturbed) and self.is_body

    @property
    def has_moved(self) -> bool:
        return self.turn.moved > 0 or self.turn.gait is not None

    @property
    def submerged(self) -> bool:
        return self.turns_under is not None

    @property
    def aquatic(self) -> bool:
        return self.fighter.has(Trait.AQUATIC) or Gear.SWIMMER in self.gear

    @property
    def frenzied(self) -> bool:
        return self.fighter.has(Trait.FRENZY) and not self.frenzy_lost and not self.restrained

    @property
    def armed(self) -> Fighter:
        """As he fights. A torch takes the place of a plain hand weapon, or else is held in the other hand."""
        if Gear.TORCH not in self.gear:
            return self.fighter
        others = [weapon for weapon in self.fighter.weapons if weapon.id != HAND_WEAPON]
        return evolve(self.fighter, weapons=(*others, standard_armoury().weapons[Gear.TORCH]))

    @property
    def carries_light(self) -> bool:
        return not _LIGHTS.isdisjoint(self.gear)

    @property
    def status(self) -> Status:
        if self.left_by is not None:
            return Status.LEFT
        if self.health is Health.STANDING and (self.fleeing or self.prone):
            return Status.FLEEING if self.fleeing else Status.PRONE
        return Status(self.health.name.lower())


class Activity(StrEnum):
    """What a group is doing: a state nested in its vigilance."""

    FOLLOWING = "following"  # its script
    SCOPING = "scoping"
    GOING = "going"  # to a noise
    LOOKING = "looking"
    RETURNING = "returning"
    ROUSED = "roused"  # in Alerte since this turn
    HUNTING = "hunting"


INVESTIGATING = (Activity.GOING, Activity.LOOKING, Activity.RETURNING)


class Command(StrEnum):
    SWITCH = "switch"
    HALT = "halt"
    ABOUT = "about"
    SEARCH = "search"


@frozen
class Instruction:
    """A captain's order, which governs the group's next turn."""

    command: Command
    route: str = MAIN
    at: Point | None = None


@frozen
class Captain:
    held: int = 1  # orders
    given_in: int = 0  # the round of his last

    def with_one_more(self) -> "Captain":
        return evolve(self, held=min(MOST_ORDERS_HELD, self.held + 1))


@frozen
class Bookmark:
    """Where a group left its route on turning Attentif."""

    route: str
    progress: tuple[int, int, float] = (0, 0, 0.0)  # its step, the turns spent on it, and the degrees swept
    posts: tuple[tuple[str, Point, float], ...] = ()  # where each man stood and faced
    lay: bool = False


@define
class Group:
    id: str
    name: Text
    members: tuple[str, ...]
    script: Script
    start: Point
    state: Vigilance = Vigilance.PATROUILLE
    alarm: int = 0
    last_noise: int = unrecorded(1)  # the round
    step: int = unrecorded(0)
    turns_spent: int = unrecorded(0)  # on that step
    swept: float = unrecorded(0.0)  # degrees, there and back
    activity: Activity = Activity.FOLLOWING
    noise: Point | None = None  # the one it investigates
    doors: frozenset[int] = unrecorded(frozenset())  # opened on its way, and to be shut behind it
    fooled_by: frozenset[str] = frozenset()
    unmasked: frozenset[str] = frozenset()
    bombs_seen: frozenset[int] = frozenset()
    wakes_in: int | None = None  # the round in which it recognises a bomb
    may_shout: bool = unrecorded(True)
    route: str = MAIN
    bookmark: Bookmark | None = unrecorded(None)
    lies: bool = unrecorded(False)  # its script has it prone, whatever a noise has made it do since
    instruction: Instruction | None = None
    last_noise_at: Point | None = None
    found_amiss: frozenset[str] = frozenset()  # each as its sort and its id
    expects: tuple[tuple[str, Path], ...] = unrecorded(())  # where each group that it checks should be, round by round

    def __str__(self) -> str:
        return str(self.name)

    def copy(self) -> "Group":
        return Group(*_VALUES[Group](self))

    @property
    def alert(self) -> bool:
        return self.state is Vigilance.ALERTE

    @property
    def scoping(self) -> bool:
        return self.activity is Activity.SCOPING


# Every order copies the state, and this is several times as fast as `evolve` or a plain `copy`.
_VALUES = {kind: attrgetter(*(field.name for field in fields(kind))) for kind in (TurnFlags, Figure, Group)}


class BombState(StrEnum):
    ARMED = "armed"
    DEFUSED = "defused"
    EXPLODED = "exploded"


@frozen
class Bomb:
    """What anyone can know of a bomb. Its fuse die is kept apart, in `State.fuses`."""

    at: Point
    set_for: int  # the round of planting, plus X
    touches: tuple[tuple[int, Point], ...]  # pieces of terrain, and their nearest points
    state: BombState = BombState.ARMED


class Ending(StrEnum):
    OBJECTIVES_MET = "objectives_met"
    OBJECTIVE_FAILED = "objective_failed"
    NO_COMMANDO_LEFT = "no_commando_left"
    OUT_OF_TIME = "out_of_time"
    DEFEAT = "defeat"
    ROUT = "rout"


@frozen
class Verdict:
    winner: Side
    ending: Ending
    objective: int | None = None  # or the defeat


@frozen
class Clock:
    round: int = 1
    side: Side = Side.ANTAGONIST
    phase: Phase = Phase.SET_UP
    verdict: Verdict | None = None
    to_restrain: tuple[str, ...] = ()  # the game waits to hear whether his friends hold back the first of these


@define
class State:
    dice: Dice = unrecorded()
    figures: dict[str, Figure] = Factory(dict)
    groups: dict[str, Group] = Factory(dict)
    clock: Clock = Clock()
    site: Props = Props()
    bombs: tuple[Bomb, ...] = ()
    fuses: tuple[int, ...] = unrecorded(())
    captain: Captain = Captain()
    chosen: int | None = unrecorded(0)  # the commandos' secret choice of target; None for those who do not know it
    strangers: tuple[Figure, ...] = ()  # only in what the sentries know under fog: disguises that hold
    defence_changed: bool = unrecorded(False)  # by a player, so that the duties bind him

    def copy(self) -> "State":
        return evolve(
            self,
            dice=self.dice.copy(),
            figures={figure.id: figure.copy() for figure in self.figures.values()},
            groups={group.id: group.copy() for group in self.groups.values()},
        )
