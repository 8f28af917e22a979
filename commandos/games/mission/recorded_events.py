"""Events that no rule emits. They are added so that a replay, or a side under fog, can follow the game."""

from attrs import frozen

from commandos.engine.events import Event
from commandos.games.mission.props import Props
from commandos.games.mission.state import Figure, Group


@frozen
class SiteChanged(Event):
    site: Props


@frozen
class Restated(Event):
    """Figures and groups as an order has left them, where its other events do not tell all that shows."""

    figures: tuple[Figure, ...]
    groups: tuple[Group, ...]


@frozen
class Appeared(Event):
    """A figure has come into sight."""

    who: Figure
    of: Group | None
    new: bool  # never seen before


@frozen
class Vanished(Event):
    figure: str


@frozen
class Thwarted(Event):
    """Something unseen has kept an order from being carried out."""

    figure: str
