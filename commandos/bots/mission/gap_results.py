"""What the gap finder answers. It is kept apart so that the board can read it without loading the planner."""

from attrs import frozen

from commandos.engine.dice import Die
from commandos.engine.orders import ForceDice
from commandos.games.mission.orders import Order
from commandos.games.mission.scenario.schema import Objective
from commandos.games.mission.state import Gait
from commandos.geometry.plane import Point


@frozen
class Leg:
    """What he does in one round."""

    round: int
    gait: Gait
    path: tuple[Point, ...]


@frozen
class Gap:
    figure: str
    legs: tuple[Leg, ...]
    orders: tuple[Order | ForceDice, ...]  # everybody's, from where the game stands
    luck: tuple[Die, ...] = ()  # the rolls that must go his way; the orders fix them
    objective: Objective | None = None  # the one that it leads to; with none left, it leads out
    tricks: tuple[Order, ...] = ()  # with no silent way: the kills, pebbles and so on of one that raises no alarm
    way_out: tuple[Leg, ...] = ()  # what follows the objective, if that can be done with no alarm


@frozen
class Hint:
    gap: Gap | None
    instead: tuple[Order, ...] = ()  # with no silent way: what the bot would do now, as far as the first roll
