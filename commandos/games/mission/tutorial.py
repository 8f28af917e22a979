"""How far a player has got with a guided mission. It is read from the log, so saves and undo need nothing more."""

from collections import Counter
from collections.abc import Iterable

from commandos.engine.dice import Dice
from commandos.engine.errors import why_not
from commandos.engine.events import Event
from commandos.engine.orders import ForceDice
from commandos.games.mission import rolls
from commandos.games.mission.combat.fighter import Health
from commandos.games.mission.dispatch import carry_out
from commandos.games.mission.events import Did
from commandos.games.mission.initial_state import deploy
from commandos.games.mission.orders import Order
from commandos.games.mission.rules import dragging, duties, hiding
from commandos.games.mission.rules.captain import CaptainOrdered
from commandos.games.mission.rules.items_and_captives import ItemMoved
from commandos.games.mission.rules.leaving import Left
from commandos.games.mission.rules.movement import SetOff
from commandos.games.mission.rules.pebbles import PebbleThrown
from commandos.games.mission.rules.turn_sequence import TurnBegan
from commandos.games.mission.rules.wounds import Injured
from commandos.games.mission.scenario.schema import Cue, Lesson, Scenario, Side
from commandos.games.mission.sentries.script import Go
from commandos.games.mission.state import Gait
from commandos.games.mission.view import View, sandbox

_MILESTONES = (Cue.KILL, Cue.TAKE, Cue.LEAVE)  # whoever gets there by himself skips the lessons that lead to it
_DEEDS = {dragging.TOOK_HOLD: Cue.DRAG, dragging.LET_GO: Cue.DROP, hiding.HID: Cue.HIDE}


def _cue(event: Event, view: View) -> tuple[Cue, str] | None:
    """And who gave it, if that can be told."""
    match event:
        case SetOff(name, gait) if name in view.figures and view.figures[name].is_commando:
            return Cue.CRAWL if gait is Gait.CRAWL else Cue.WALK, name
        case TurnBegan(side=Side.ANTAGONIST):
            return Cue.END, ""
        case PebbleThrown(name):
            return Cue.PEBBLE, name
        case Injured(name, condition) if condition.health is Health.OUT:
            return (Cue.KILL, "") if name in view.figures and not view.figures[name].is_commando else None
        case Did(name, deed) if deed in _DEEDS:
            return _DEEDS[deed], name
        case ItemMoved(name, taken=True):
            return Cue.TAKE, name
        case Left(name):
            return (Cue.LEAVE, name) if view.figures[name].items or not view.scenario.items else None
    return None


def lessons_for(scenario: Scenario, side: Side) -> list[Lesson]:
    return [lesson for lesson in scenario.lessons if lesson.side is side]


def _is_done(view: View, lesson: Lesson, log: Iterable[Event], duties_met: bool | None) -> bool:
    """A set-up is told by how the defence differs from the mission's own."""
    table, stock = sandbox(view), deploy(view.scenario, Dice(0))
    if lesson.until is Cue.ORDER:
        ordering = [each for each in lessons_for(view.scenario, lesson.side) if each.until is Cue.ORDER]
        return sum(isinstance(event, CaptainOrdered) for event in log) > ordering.index(lesson)  # one order each
    if (is_set := not table.in_set_up or view.clock.side is not Side.ANTAGONIST) or lesson.until is Cue.READY:
        return is_set
    if lesson.until is Cue.DUTIES:
        return duties.is_met(table) if duties_met is None else duties_met
    men = [f for f in table.force(Side.ANTAGONIST) if f.id in stock.figures and lesson.figure in ("", f.id)]
    if lesson.until is Cue.PLACE:
        return any(man.at != stock.figures[man.id].at for man in men)
    scripts = [
        (table.groups[man.group or ""].script, stock.groups[stock.figures[man.id].group or ""].script) for man in men
    ]
    if lesson.until is Cue.ROUTE:
        return any(now.routes != was.routes for now, was in scripts)
    walking = lesson.until is Cue.WAYPOINT  # rubbing steps out does not count
    return any(
        isinstance(step, Go) is walking for now, was in scripts for step in Counter(now.steps) - Counter(was.steps)
    )


def current_lesson(view: View, log: Iterable[Event], duties_met: bool | None = None) -> tuple[int, Lesson] | None:
    """With its number, from 1. The duties are slow to judge, so a caller who knows whether they are met says so."""
    lessons, reached = lessons_for(view.scenario, view.side), 0
    if view.side is Side.ANTAGONIST:
        return next(((n, each) for n, each in enumerate(lessons, 1) if not _is_done(view, each, log, duties_met)), None)
    for cue, name in filter(None, (_cue(event, view) for event in log)) if lessons else ():
        ahead = lessons[reached:] if cue in _MILESTONES else lessons[reached : reached + 1]
        done = (
            n for n, lesson in enumerate(ahead, 1) if lesson.until is cue and (not name or lesson.figure in ("", name))
        )
        reached += next(done, 0)
    return (reached + 1, lessons[reached]) if reached < len(lessons) else None


def fixed_dice(view: View, lines: Iterable[str], order: Order) -> list[ForceDice]:
    """What makes a lesson's dice fall as it says, for just as many rolls as this order then takes."""
    if not (faces := dict(map(rolls.read_face, lines))):
        return []
    table = sandbox(view.copy())
    table.dice.always |= faces
    if why_not(carry_out, table, order):
        return []
    return [ForceDice(name, (faces[name],) * count) for name, count in table.dice.counts.items() if name in faces]
