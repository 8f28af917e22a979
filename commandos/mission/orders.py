"""What a player can ask for. The mouse, a file and a bot all give these."""

from attrs import frozen

from commandos.geometry.plane import Point
from commandos.mission.script import Script
from commandos.mission.state import Gait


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
class Ready(SetUpOrder):
    pass


@frozen
class End(Order):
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


@frozen
class Shout(FigureOrder):
    pass


@frozen
class Fight(FigureOrder):
    targets: tuple[str, ...] = ()  # his attacks are dealt out among them, in turn
