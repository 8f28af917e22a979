"""What orders would do, found by giving them in a game imagined from one side's view."""

from functools import partial
from itertools import takewhile

from attrs import evolve, field, frozen

from commandos.engine.errors import Refusal, why_not
from commandos.engine.events import Event
from commandos.games.mission.combat.rolls import ROUT
from commandos.games.mission.dispatch import carry_out
from commandos.games.mission.events import Seen
from commandos.games.mission.orders import Order
from commandos.games.mission.rules import frenzy, movement
from commandos.games.mission.rules.bombs import Plant
from commandos.games.mission.rules.movement import Halted, SetOff
from commandos.games.mission.rules.movement_steps import Bumped
from commandos.games.mission.rules.noise import InvestigationRolled
from commandos.games.mission.rules.objectives import Progress, progress
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.rules.turn_sequence import End, TurnBegan
from commandos.games.mission.scenario.schema import Goal, Objective, Side
from commandos.games.mission.state import Figure, Gait, Phase
from commandos.games.mission.table import Table
from commandos.games.mission.view import View, sandbox


@frozen
class Forecast:
    """What is certain to happen, up to the first die that matters."""

    order: Order
    refusal: str | None = None
    events: tuple[Event, ...] = ()
    first_roll: Event | None = None  # what it needs is real; how it fell is not
    after: View | None = field(default=None, eq=False)  # as things would then stand, if no die bears on it


def foresee(view: View, *given: Order) -> Forecast:
    if view.scenario.rules.fog and any(isinstance(order, End) for order in given):
        view = evolve(view, scenario=evolve(view.scenario, objectives=(), defeats=()))  # one side cannot judge them
    table = sandbox(scene := view.copy())
    try:
        with table.recording():
            for order in given:
                carry_out(table, order)
    except Refusal as why:
        return Forecast(given[-1], str(why))
    # Whether a group will go and look changes nothing before its own turn.
    same_turn = table.clock.side is view.clock.side
    happened = [event for event in table.events if not (same_turn and isinstance(event, InvestigationRolled))]
    if view.scenario.rules.fog and not same_turn:  # the other side's turn is not this one's to know
        happened = list(takewhile(lambda event: not isinstance(event, TurnBegan), happened))
    roll = next((n for n, event in enumerate(happened) if event.throws), None)
    if roll is None:
        scene = evolve(scene, clock=table.clock, site=table.site, bombs=table.state.bombs)
        return Forecast(given[-1], None, tuple(happened), after=None if table.dice.counts else scene)
    # A move's summary says how far he got, which may turn on the die.
    certain = (event for event in happened[:roll] if not isinstance(event, SetOff))
    return Forecast(given[-1], None, tuple(certain), happened[roll])


def approaching_cones(view: View) -> list[Spotted | Bumped]:
    """Whom and what the patrols would come upon, if the commandos ended their turn as they stand.

    An unknown patrol counts only for what it would see before it moves, so under fog an empty list promises nothing.
    """
    if view.clock.side is not Side.PROTAGONIST:
        return []
    table = sandbox(view.copy())
    for figure in table.figures.values():
        figure.turn.fought = True  # how the fights go is for the dice to say
    table.dice.force(ROUT.name, always=1)  # nor can one count on a rout
    carry_out(table, End())
    found = [event for event in table.events if isinstance(event, Spotted | Bumped)]
    return [event for event in found if isinstance(event, Bumped) or event.what is not Seen.ALERT]


def left_idle(view: View, order: Order) -> list[Figure]:
    """Those who have done nothing yet, and whose moves this order would close. One who lies low is waiting on purpose."""
    table, acting = sandbox(view), getattr(order, "figure", None)
    if not isinstance(order, End):
        later = sandbox(view.copy())
        try:
            carry_out(later, order)
        except Refusal:
            return []
        if later.clock.phase is view.clock.phase:
            return []
    if view.clock.phase is not Phase.MOVE:
        return []
    free = [
        f
        for f in table.force(view.clock.side)
        if f.able and table.takes_orders(f) and f.id != acting and not table.opponents(f)
    ]
    return [f for f in free if not (f.has_moved or f.hidden or f.prone or f.turn.has_shot) and _may_move(table, f)]


def _may_move(table: Table, figure: Figure) -> bool:
    """One who is bound to charge will do so without an order."""
    allowed = any(not why_not(partial(movement.check_move, table, figure, gait)) for gait in Gait)
    return allowed and not frenzy.forced_target(table, figure)


def forfeited(view: View, order: Order) -> list[Objective]:
    """The objectives that planting a bomb here would put out of reach."""
    if not isinstance(order, Plant):
        return []
    table = sandbox(view.copy())
    try:
        carry_out(table, order)
    except Refusal:
        return []
    return [
        goal
        for goal, before in zip(view.scenario.objectives, view.progress, strict=True)
        if any(part.kind is Goal.DEMOLISH for part in goal.and_parts())
        and before is Progress.OPEN
        and progress(table, goal) is Progress.FAILED
    ]


def after(view: View, order: Order) -> View | None:
    """The view as an order would leave it, if it takes no die and nothing cuts it short."""
    forecast = foresee(view, order)
    return None if any(isinstance(event, Halted) for event in forecast.events) else forecast.after
