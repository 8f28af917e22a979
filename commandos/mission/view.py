"""What a side may know. Screens, previews and bots are given this, and never the state."""

from copy import copy

from attrs import frozen

from commandos.core.dice import Dice
from commandos.mission import rolls
from commandos.mission.scenario import Scenario, Side
from commandos.mission.site import Site
from commandos.mission.state import Bomb, Clock, Figure, Group, State


@frozen
class View:
    side: Side
    scenario: Scenario
    clock: Clock
    site: Site
    figures: dict[str, Figure]
    groups: dict[str, Group]
    bombs: list[Bomb]


def view_for(side: Side, scenario: Scenario, state: State) -> View:
    """The table is open, as a real one is: both sides see all but the fuses and the dice to come."""
    return View(
        side,
        scenario,
        state.clock,
        state.site,
        {figure.id: figure.copy() for figure in state.figures.values()},
        {group.id: copy(group) for group in state.groups.values()},
        [copy(bomb) for bomb in state.bombs],
    )


def imagine(view: View, seed: int = 0) -> State:
    """A state that agrees with a view, with dice and fuses of its own."""
    dice = Dice(seed)
    fuses = tuple(dice.face(rolls.FUSE) for _bomb in view.bombs)
    return State(dice, view.figures, view.groups, view.clock, view.site, view.bombs, fuses).copy()
