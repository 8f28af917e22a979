"""From a scenario to the pieces of its first state."""

from collections import Counter

from attrs import evolve

from commandos.engine.dice import Dice
from commandos.games.battle.armies import Captain, Troop, price
from commandos.games.battle.profiles import Arm, Profile, catalogue
from commandos.games.battle.rules import characters
from commandos.games.battle.scenario import PLAYERS, Hazard, Scenario, Side
from commandos.games.battle.state import Fate, Leader, State, Unit
from commandos.geometry.plane import Point
from commandos.geometry.stands import Size, arranged, stand

HIGHEST_COMMAND = 10
WIDE, DEEP, TOWER = Size(4.0, 2.0), Size(2.0, 4.0), Size(6.0, 6.0)


def size_of(scenario: Scenario, profile: Profile) -> Size:
    wide = profile.arm is not Arm.CAVALRY if scenario.rules.wide_stands else profile.arm is Arm.INFANTRY
    return WIDE if wide else DEEP


def pieces(scenario: Scenario) -> list[Unit | Leader]:
    """Those of one profile or rank are numbered through both armies, so that each has a name of its own."""
    numbers, found = Counter[str](), list[Unit | Leader]()
    taken = {name for side in PLAYERS for each in scenario.army(side).captains for name in (each.name.fr, each.name.en)}
    for side in PLAYERS:
        army = scenario.army(side)
        for troops, late in ((army.troops, False), (army.reinforcements, True)):
            for troop in (line for line in troops for _unit in range(line.count)):
                numbers[troop.profile] += 1
                found.append(_unit(scenario, side, troop, numbers[troop.profile], late))
        for captain in army.captains:
            numbers[captain.rank] += 1
            name = "" if captain.name else next((each for each in army.book.names if each not in taken), "")
            taken.add(name)
            found.append(_leader(scenario, side, captain, numbers[captain.rank], name))
    return found


def _unit(scenario: Scenario, side: Side, troop: Troop, number: int, late: bool) -> Unit:
    profile = scenario.troops(side)[troop.profile]
    unit = Unit(
        id=troop.id or f"{profile.id}{number}",
        side=side,
        profile=profile,
        size=size_of(scenario, profile),
        strength=troop.stands or profile.stands,
        number=number,
        late=late,
        fate=Fate.RESERVE if late else Fate.WAITING,
    )
    if troop.at and not late:
        middle = stand(*troop.at.xy, side.facing if troop.facing is None else troop.facing)
        unit.stands, unit.fate = arranged(unit.strength, unit.size, middle, troop.formation), Fate.FIELDED
    return unit


def _leader(scenario: Scenario, side: Side, captain: Captain, number: int, name: str) -> Leader:
    army, mount = scenario.army(side), catalogue().mount
    plain = army.book.character(captain.rank)
    command = captain.command + sum(each.command for each in captain.carried)
    attacks = captain.attacks + sum(each.attacks for each in captain.carried)
    profile = evolve(
        plain,
        command=min(HIGHEST_COMMAND, plain.command + command),
        attacks=max(0, plain.attacks + attacks + mount.attacks * captain.mounted),
        points=price(army, captain),
    )
    return Leader(
        id=captain.id or f"{captain.rank}{number}",
        side=side,
        captain=captain,
        profile=profile,
        move=(mount.move if captain.mounted else characters.MOVE) + captain.move,
        number=number,
        name=name,
        fate=Fate.FIELDED if captain.at else Fate.WAITING,
        at=captain.at or Point(0, 0),
    )


def neutrals(scenario: Scenario) -> list[Unit]:
    tower = Unit(
        id="tower",
        side=Side.NEUTRAL,
        profile=catalogue().neutral("tower_wizard"),
        size=TOWER,
        strength=1,
        fate=Fate.FIELDED,
        stands=(stand(*scenario.centre.xy, 0),),
    )
    dragon = Unit(
        id="dragon",
        side=Side.NEUTRAL,
        profile=(wild := catalogue().neutral("wild_dragon")),
        size=size_of(scenario, wild),
        strength=1,
        fate=Fate.RESERVE,
    )
    return [unit for hazard, unit in ((Hazard.TOWER, tower), (Hazard.DRAGON, dragon)) if hazard in scenario.hazards]


def muster(scenario: Scenario, dice: Dice) -> State:
    everyone = [*pieces(scenario), *neutrals(scenario)]
    return State(
        {each.id: each for each in everyone if isinstance(each, Unit)},
        {each.id: each for each in everyone if isinstance(each, Leader)},
        dice,
    )
