"""How far a player has got with a guided mission. It is read from the log, so saves and undo need nothing more."""

from collections.abc import Iterable

from commandos.engine.events import Event
from commandos.games.mission.combat.fighter import Health
from commandos.games.mission.events import Did
from commandos.games.mission.rules import dragging, hiding
from commandos.games.mission.rules.items_and_captives import ItemMoved
from commandos.games.mission.rules.leaving import Left
from commandos.games.mission.rules.movement import SetOff
from commandos.games.mission.rules.pebbles import PebbleThrown
from commandos.games.mission.rules.turn_sequence import TurnBegan
from commandos.games.mission.rules.wounds import Injured
from commandos.games.mission.scenario.schema import Cue, Lesson, Side
from commandos.games.mission.state import Gait
from commandos.games.mission.view import View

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


def current_lesson(view: View, log: Iterable[Event]) -> tuple[int, Lesson] | None:
    """With its number, from 1."""
    lessons, reached = view.scenario.lessons, 0
    for cue, name in filter(None, (_cue(event, view) for event in log)) if lessons else ():
        ahead = lessons[reached:] if cue in _MILESTONES else lessons[reached : reached + 1]
        done = (
            n for n, lesson in enumerate(ahead, 1) if lesson.until is cue and (not name or lesson.figure in ("", name))
        )
        reached += next(done, 0)
    return (reached + 1, lessons[reached]) if reached < len(lessons) else None
