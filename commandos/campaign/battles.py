"""A battle that is due, and the facts that any way of fighting it must yield.

This is the seam for every method: a real table, the power ratio, a mission or a massed battle takes a `Battle`
and gives a `Result`.
"""

from enum import IntEnum, StrEnum, auto

from attrs import Factory, frozen

from commandos.campaign.characters import NEUTRAL, Character, Loot
from commandos.campaign.hexes import NOWHERE, Cell
from commandos.editor.generator.recipe import Recipe
from commandos.engine.i18n import Text
from commandos.games.battle.armies import Army
from commandos.games.battle.rules.victory import share
from commandos.games.mission.score import Badge
from commandos.storage.toml_read import Id

ATTACKER, DEFENDER = 0, 1


class Fight(StrEnum):
    """What is at stake."""

    CHAPTER = auto()
    EVASION = auto()
    RAID = auto()
    FORT = auto()
    RESISTANCE = auto()
    NOMADS = auto()
    COLLISION = auto()
    GARRISON = auto()
    CITY = auto()
    FORTRESS = auto()
    SIEGE = auto()
    ATTACK = auto()
    INTERCEPTION = auto()

    @property
    def is_a_mission(self) -> bool:
        return self in (Fight.CHAPTER, Fight.EVASION, Fight.RAID)


class Margin(IntEnum):
    DRAW = 0
    MINOR = 1
    SOLID = 2
    MASSACRE = 3


_PERCENT_AHEAD = {Margin.DRAW: 0, Margin.MINOR: 15, Margin.SOLID: 30, Margin.MASSACRE: 60}


def least_lead(margin: Margin, larger_army: int) -> int:
    """In victory points."""
    return share(larger_army, _PERCENT_AHEAD[margin])


def margin_of(lead: int, larger_army: int) -> Margin:
    return max(margin for margin in Margin if lead >= least_lead(margin, larger_army))


class Method(StrEnum):
    TYPED = auto()
    ROLLED = auto()
    PLAYED = auto()
    UNPLAYED = auto()
    FOUGHT = auto()


@frozen
class Band:
    """Foot troops who are all alike."""

    count: int
    profile: Id
    weapons: tuple[Id, ...] = ()
    armour: tuple[Id, ...] = ()


@frozen
class Force:
    """One player's army, or a neutral one."""

    seat: int
    points: int = 0
    characters: tuple[Character, ...] = ()  # as they take the field, the general first
    name: Text = Text()
    origin: Cell = NOWHERE
    lords_of_war: int = 0
    notes: tuple[Text, ...] = ()
    reinforcements: int = 0  # among its points
    remnant: Army | None = None  # the very troops that survived a battle in the engine
    sabotaged: bool = False
    troops: tuple[Band, ...] = ()  # that its player chose for an Évasion, in place of the mission's own

    @property
    def present(self) -> list[Character]:
        return [each for each in self.characters if not each.is_absent]

    @property
    def general(self) -> Character | None:
        """An absent one leaves the command to an unnamed man."""
        return next((each for each in self.characters[:1] if not each.is_absent and not each.magic), None)


Camp = tuple[Force, ...]


class Measure(StrEnum):
    """What an antagonist adds to a mission's defence."""

    MAN = auto()
    DOG = auto()
    LIGHTS = auto()
    PASSWORD = auto()
    BELLS = auto()
    TOUGHS = auto()
    RELIEF = auto()


@frozen
class Garrison:
    """How the defence differs from the mission's own."""

    measures: tuple[Measure, ...] = ()
    away: tuple[str, ...] = ()  # groups
    reposted: int = 0  # how many groups get new posts and rounds, if a bot defends


@frozen
class Sortie:
    """How a battle is played as a mission."""

    mission: str
    cast: tuple[tuple[str, str], ...]  # parts, and the characters who play them
    seed: int
    commandos: int = ATTACKER  # their camp
    recipe: Recipe | None = None  # of a mission that is generated when it is launched
    garrison: Garrison = Garrison()
    own_kit: bool = False  # the mission lends the commandos nothing, and neither side has a budget
    guided: bool = True  # whether any lessons are kept


@frozen
class Casting:
    wizard: str
    spells: int
    irresistible: int


@frozen
class Result:
    winner: int | None  # a camp
    method: Method = Method.TYPED
    margin: Margin = Margin.MINOR
    fallen: tuple[str, ...] = ()
    challenges: tuple[tuple[str, str], ...] = ()  # who slew whom; an unnamed victim has no id
    castings: tuple[Casting, ...] = ()
    survivors: int | None = None  # points, of a fortress's army
    remnant: Army | None = None  # its troops and characters, if the engine knows them
    slayer: int | None = None  # the camp that killed the tower's wizard or the dragon
    in_melee: bool = False
    prize: str = ""
    grudge: bool = False  # the executioner or the captain fell
    loot: dict[str, Loot] = Factory(dict)
    brought: dict[str, Loot] = Factory(dict)  # what each had of his own as it began
    rounds: int = 0  # of a mission that was played
    alarm: bool = False
    score: int | None = None  # the commandos'
    alerts: int = 0  # groups that went to Alerte
    bodies: int = 0  # of sentries, left in the open
    hurt: tuple[str, ...] = ()  # and not removed
    kills: dict[str, int] = Factory(dict)
    badges: tuple[Badge, ...] = ()
    # By seat
    warlords: tuple[int, ...] = ()
    lords_of_war: tuple[int, ...] = ()
    absent: tuple[int, ...] = ()
    owner: int | None = None
    shares: tuple[int, ...] = ()  # of a winning pair's power


@frozen
class Battle:
    id: str
    turn: int
    fight: Fight
    cell: Cell
    camps: tuple[Camp, ...]  # the attacker's first, and any defender's last
    scenario: str = ""
    notes: tuple[Text, ...] = ()
    prisoner: Character | None = None
    sortie: Sortie | None = None
    result: Result | None = None

    @property
    def forces(self) -> list[Force]:
        return [force for camp in self.camps for force in camp]

    @property
    def seats(self) -> list[int]:
        return [force.seat for force in self.forces if force.seat != NEUTRAL]

    @property
    def characters(self) -> list[Character]:
        return [each for force in self.forces for each in force.present]

    @property
    def attacker(self) -> Force:
        return self.camps[ATTACKER][0]

    @property
    def defender(self) -> Force:
        return self.camps[-1][0]

    @property
    def larger_army(self) -> int:
        return max(force.points for force in self.forces)

    def camp_of(self, seat: int) -> int:
        return next(n for n, camp in enumerate(self.camps) if any(force.seat == seat for force in camp))

    def enemies_of(self, seat: int) -> list[Force]:
        return [force for n, camp in enumerate(self.camps) if n != self.camp_of(seat) for force in camp]
