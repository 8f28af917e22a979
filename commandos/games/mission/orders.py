"""What a player can ask for. The mouse, a file and a bot all give these."""

from attrs import frozen

from commandos.games.mission.gear import Gear
from commandos.games.mission.sentries.script import Script
from commandos.games.mission.state import Gait
from commandos.geometry.plane import Point


@frozen
class Order:
    pass


@frozen
class ForceDice(Order):
    name: str
    faces: tuple[int, ...] = ()
    always: int | None = None


@frozen
class SetUpOrder(Order):
    """An order of the set-up phase. Any other order ends that phase."""


@frozen
class SetPatrol(SetUpOrder):
    group: str
    script: Script


@frozen
class Buy(SetUpOrder):
    gear: Gear
    holder: str | None = None  # a figure, a group, or the ally to hire


@frozen
class Sell(SetUpOrder):
    gear: Gear
    holder: str | None = None


@frozen
class Place(SetUpOrder):
    figure: str
    at: Point
    facing: float | None = None


@frozen
class PlaceTrap(SetUpOrder):
    at: Point


@frozen
class PlaceStrip(SetUpOrder):
    start: Point
    towards: Point


@frozen
class Lift(SetUpOrder):
    """Take back the trap or the strip that lies at a point."""

    at: Point


@frozen
class Regroup(SetUpOrder):
    figure: str
    group: str | None = None  # None is a group of his own


@frozen
class Ready(SetUpOrder):
    pass


@frozen
class End(Order):
    pass


@frozen
class Yes(Order):
    pass


@frozen
class No(Order):
    pass


@frozen
class Quit(Order):
    pass


@frozen
class FigureOrder(Order):
    figure: str


@frozen
class Move(FigureOrder):
    gait: Gait
    to: Point


@frozen
class Lie(FigureOrder):
    pass


@frozen
class Stand(FigureOrder):
    pass


@frozen
class Charge(FigureOrder):
    target: str
    gait: Gait = Gait.RUN


@frozen
class Plant(FigureOrder):
    delay: int


@frozen
class Leave(FigureOrder):
    pass


@frozen
class Pebble(FigureOrder):
    at: Point


@frozen
class Shoot(FigureOrder):
    target: str
    weapon: str | None = None
    twice: bool = False


@frozen
class Shout(FigureOrder):
    pass


@frozen
class Fight(FigureOrder):
    targets: tuple[str, ...] = ()  # his attacks are dealt out among them, in turn


@frozen
class Leap(Charge):
    """A charge that jumps down from a height, or across a gap."""


@frozen
class Hide(FigureOrder):
    pass


@frozen
class Drag(FigureOrder):
    target: str


@frozen
class Drop(FigureOrder):
    pass


@frozen
class Loot(FigureOrder):
    target: str
    kit: tuple[str, ...] = ()  # none is all that he can carry


@frozen
class Discard(FigureOrder):
    kit: str


@frozen
class Wear(FigureOrder):
    pass


@frozen
class Disguise(FigureOrder):
    target: str


@frozen
class Take(FigureOrder):
    item: str


@frozen
class Douse(FigureOrder):
    pass


@frozen
class Open(FigureOrder):
    at: Point


@frozen
class Shut(FigureOrder):
    at: Point


@frozen
class Force(FigureOrder):
    at: Point


@frozen
class Climb(FigureOrder):
    towards: Point | None = None


@frozen
class Jump(FigureOrder):
    to: Point
    gait: Gait | None = None


@frozen
class Grapnel(FigureOrder):
    at: Point
    weapon: str | None = None


@frozen
class Unhook(FigureOrder):
    pass


@frozen
class Dive(FigureOrder):
    pass


@frozen
class Surface(FigureOrder):
    pass


@frozen
class Row(FigureOrder):
    distance: float
    turn: float = 0.0


@frozen
class Moor(FigureOrder):
    pass


@frozen
class Unmoor(FigureOrder):
    pass


@frozen
class Cock(FigureOrder):
    """He will fire his pistols or hand crossbows in melee."""


@frozen
class Uncock(FigureOrder):
    pass


@frozen
class Spare(FigureOrder):
    """He will hold his blows in melee."""


@frozen
class Strike(FigureOrder):
    """He will strike in melee, whatever a kill may cost."""
