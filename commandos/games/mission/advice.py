"""What a player should try for next time, and what stood in his way in the game that has just ended."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from commandos.engine.events import Event
from commandos.engine.i18n import N_, _
from commandos.games.mission.events import Seen
from commandos.games.mission.rules.charges import NoticeRolled
from commandos.games.mission.rules.melee import VictimSurvived
from commandos.games.mission.rules.movement_steps import Bumped, DoorHandled
from commandos.games.mission.rules.objectives import Progress
from commandos.games.mission.rules.secret_target import narrowed
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.rules.turn_sequence import TurnBegan
from commandos.games.mission.scenario.schema import Goal, Objective, Side
from commandos.games.mission.score import BADGES, Badge, alerts, forfeits
from commandos.games.mission.sentries.vigilance import AlarmChanged, Trigger
from commandos.games.mission.state import FULL_ALARM, Ending
from commandos.games.mission.table import Table
from commandos.games.mission.text import terms
from commandos.games.mission.view import View, open_view


def for_the_commandos(table: Table, events: Sequence[Event], earned: Collection[Badge]) -> list[str]:
    """`earned` are the badges that they already hold on this mission."""
    view, verdict = open_view(Side.PROTAGONIST, table), table.clock.verdict
    assert verdict
    if aim := _first_aim(view):
        return [aim, *_first_alarm(table, view, events)]
    if verdict.winner is not Side.PROTAGONIST:
        return []
    forfeited = forfeits(table, events)
    for badge in _within_reach(table):
        if badge in forfeited and badge not in earned:
            aim, cause = _("Next, try for the badge “{badge}”.", badge=_(BADGES[badge][0])), forfeited[badge]
            return [aim, _told(N_("It was lost in round {round}: {what}"), view, events, cause)] if cause else [aim]
    return [_("You have earned every badge that this mission allows.")]


def for_the_sentries(table: Table, events: Sequence[Event]) -> list[str]:
    """After a loss."""
    if alarm := _first_alarm(table, open_view(Side.ANTAGONIST, table), events):
        return [_("Next time, aim to raise the alarm sooner, or to have more men within earshot of it."), *alarm]
    return [_("Your sentries never raised the alarm. Next time, close the way that Gap finder draws in the set-up.")]


def _first_alarm(table: Table, view: View, events: Sequence[Event]) -> list[str]:
    message = N_("The first alarm came in round {round}: {what}")
    return [_told(message, view, events, first) for first in alerts(table, events)[:1]]


def _first_aim(view: View) -> str | None:
    scenario, verdict = view.scenario, view.clock.verdict
    if verdict and verdict.ending is Ending.DEFEAT:
        return _(
            "First, avoid this defeat: {what}.", what=terms.objective(view, scenario.defeats[verdict.objective or 0])
        )
    unmet = [goal for goal, state in zip(scenario.objectives, view.progress, strict=True) if state is not Progress.MET]
    return _("First, aim at this objective: {what}.", what=terms.objective(view, unmet[0])) if unmet else None


def _within_reach(table: Table) -> list[Badge]:
    scenario = narrowed(table.scenario, table.state.chosen)
    is_awake = any(group.alarm == FULL_ALARM for group in scenario.groups)
    barred = {
        Badge.NEVER_SEEN: is_awake,
        Badge.NO_KILL: any(map(_takes_a_kill, scenario.objectives)),
        Badge.NO_TRACE: is_awake,
    }
    return [badge for badge in Badge if not barred[badge]]


def _takes_a_kill(goal: Objective) -> bool:
    if goal.kind in (Goal.ALL, Goal.ANY):
        return (any if goal.kind is Goal.ALL else all)(map(_takes_a_kill, goal.of))
    return goal.kind in (Goal.ASSASSINATE, Goal.KILL_ALL, Goal.KILLS)


def _told(message: str, view: View, events: Sequence[Event], event: Event) -> str:
    before = list(takewhile(lambda each: each is not event, events))
    round_number = max((each.round for each in before if isinstance(each, TurnBegan)), default=1)
    cause = next((each for each in reversed(before) if _has_raised(view, each, event)), event)
    return _(message, round=round_number, what=_words(view, cause))


def _has_raised(view: View, cause: Event, alarm: Event) -> bool:
    """An alarm names only its group. The event that raised it says who saw whom."""
    match cause, alarm:
        case Spotted(group=group, what=Seen.COMMANDO), AlarmChanged(trigger=Trigger.SEE_COMMANDO, group=alerted):
            return group == alerted
        case Bumped(group=group), AlarmChanged(trigger=Trigger.BUMP, group=alerted):
            return group == alerted
        case NoticeRolled(noticed=True, victim=victim), AlarmChanged(trigger=Trigger.NOTICE_ATTACK, group=alerted):
            return view.figures[victim].group == alerted
        case VictimSurvived(victim=victim), AlarmChanged(trigger=Trigger.SURVIVE_ATTACK, group=alerted):
            return view.figures[victim].group == alerted
    return False


def _words(view: View, event: Event) -> str:
    if isinstance(event, Spotted):
        return _("{name} sees {target}.", name=view.names[event.observer], target=view.names[event.target])
    if isinstance(event, DoorHandled):
        name, door = view.names[event.figure], view.scenario.terrain[event.piece]
        if door.name or door.id:
            return _("{name} forces a lock ({door}).", name=name, door=door.name or door.id)
        return _("{name} forces a lock.", name=name)
    line = event.line(view)
    return line.text if line else ""
