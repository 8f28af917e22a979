"""What a side may know. Screens, previews and bots are given this, and never the state."""

from attrs import evolve, frozen

from commandos.engine.dice import Dice
from commandos.engine.i18n import Text
from commandos.games.mission import rolls
from commandos.games.mission.props import Props
from commandos.games.mission.rules import reactions
from commandos.games.mission.rules.objectives import Progress, progress
from commandos.games.mission.scenario.schema import Goal, Scenario, Side
from commandos.games.mission.state import Bomb, Captain, Clock, Figure, Group, State
from commandos.games.mission.table import Table
from commandos.geometry.plane import Point


@frozen
class Sighting:
    figure: Figure
    round: int


@frozen
class Clue:
    """Where the sentries heard or saw something."""

    at: Point
    round: int


@frozen
class Vantage:
    """Where a sentry in Alerte stood as a round ended."""

    figure: str
    at: Point
    round: int


@frozen(eq=False)
class View:
    side: Side
    scenario: Scenario
    clock: Clock
    site: Props
    figures: dict[str, Figure]
    groups: dict[str, Group]
    bombs: tuple[Bomb, ...]
    names: dict[str, Text]  # of every figure that the side has heard of, seen now or not
    group_names: dict[str, Text]
    progress: tuple[Progress, ...]  # of each objective
    sightings: tuple[Sighting, ...] = ()  # under fog: enemies where they were last seen
    tracks: tuple[tuple[Point, Point], ...] = ()  # and the parts of routes that have been watched
    clues: tuple[Clue, ...] = ()  # for the sentries' bot, the latest first
    unknown_patrols: frozenset[str] = frozenset()  # under fog: the groups whose scripts are blank for want of knowing
    captain: Captain = Captain()
    chosen: int | None = None  # the commandos' secret choice of target
    strangers: tuple[Figure, ...] = ()  # under fog: commandos whom the sentries take for their own
    defence_changed: bool = False
    vantages: tuple[Vantage, ...] = ()  # for the sentries' bot: whence its men have lately looked
    for_the_captain: "View | None" = None  # for the sentries' bot: the open table, while he has an order to give
    in_a_lesson: bool = False  # for the sentries' bot: the commandos' player has lessons still to do
    heard_shouting: frozenset[str] = frozenset()  # under fog: groups that raised the alarm out of sight

    def is_out_of_sight(self, group: str) -> bool:
        """Under fog, the commandos cannot tell a group that they do not see from one that is wiped out."""
        is_blind = self.scenario.rules.fog and not self.scenario.groups
        return is_blind and not any(each.group == group and each.in_play for each in self.figures.values())

    def is_known_in_alerte(self, group: str) -> bool:
        """Nothing leads out of Alerte, so that is never stale, unless every man of it whom the side has seen is dead."""
        men = [
            each for each in (*self.figures.values(), *(seen.figure for seen in self.sightings)) if each.group == group
        ]
        all_dead = bool(men) and not any(each.in_play for each in men)
        return (self.groups[group].alert or group in self.heard_shouting) and not all_dead

    @property
    def is_alarmed(self) -> bool:
        """Whether the side knows of a living group in Alerte."""
        return any(map(self.is_known_in_alerte, self.groups))

    def copy(self) -> "View":
        return evolve(
            self,
            figures={figure.id: figure.copy() for figure in self.figures.values()},
            groups={group.id: group.copy() for group in self.groups.values()},
        )


def open_view(side: Side, table: Table) -> View:
    """The table is open, as a real one is: both sides see all but the fuses, the dice to come and a secret target."""
    state = table.state
    chosen = state.chosen if side is Side.PROTAGONIST or state.clock.verdict else None
    as_known = (
        Table(table.scenario, evolve(state, chosen=chosen), reactions.resolve_reactions)
        if table.scenario.goals(Goal.CHOICE)
        else table
    )
    return View(
        side,
        table.scenario,
        state.clock,
        state.site,
        state.figures,
        state.groups,
        state.bombs,
        {figure.id: figure.name for figure in state.figures.values()},
        {group.id: group.name for group in state.groups.values()},
        tuple(progress(as_known, objective) for objective in table.scenario.objectives),
        captain=state.captain,
        chosen=chosen,
        defence_changed=state.defence_changed,
    ).copy()


def sandbox(view: View, seed: int = 0) -> Table:
    """A game imagined from a view, with dice and fuses of its own. It shares the view's figures: copy that to play on it."""
    fuses = (rolls.FUSE.faces,) * len(view.bombs)
    state = State(Dice(seed), view.figures, view.groups, view.clock, view.site, view.bombs, fuses)
    state.captain, state.chosen, state.strangers = view.captain, view.chosen, view.strangers
    state.defence_changed = view.defence_changed
    return Table(view.scenario, state, reactions.resolve_reactions)
