"""What the sentries have to go on, when no commando is in sight."""

from collections.abc import Sequence

from commandos.engine.events import Event
from commandos.games.mission.events import Moved, Seen, Sound
from commandos.games.mission.rules.noise import NoiseHeard
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.rules.turn_sequence import TurnBegan
from commandos.games.mission.rules.wounds import Attack
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.vigilance import AlarmChanged
from commandos.games.mission.view import Clue, Vantage, View

COLD = 7  # rounds after which a trail is given up
_MOST = 6


def clues(log: Sequence[Event], view: View) -> tuple[Clue, ...]:
    """From their own log, the latest first. Their own shouts tell them nothing new."""
    found: list[Clue] = []
    round_number = view.clock.round
    for event in reversed(log):
        match event:
            case TurnBegan(began, Side.PROTAGONIST):
                round_number = began - 1
            case NoiseHeard(noise=noise) if noise.sound is not Sound.SHOUT:
                found.append(Clue(noise.at, round_number))
            case Spotted(what=what, at=at) if what is not Seen.ALERT:
                found.append(Clue(at, round_number))
            case Attack(target) if target in view.figures and not view.figures[target].is_commando:
                found.append(Clue(view.figures[target].at, round_number))
        if len(found) == _MOST:
            break
    return tuple(found)


def vantages(log: Sequence[Event], view: View) -> tuple[Vantage, ...]:
    """Of those now in Alerte, found by taking their moves back one by one."""
    awake = (man for man in view.figures.values() if man.group and man.in_play and view.groups[man.group].alert)
    places = {man.id: man.at for man in awake}
    found: list[Vantage] = []
    for event in reversed(log if places else ()):
        match event:
            case Moved(strides):
                places |= {stride.figure: stride.start for stride in strides if stride.figure in places}
            case AlarmChanged(group):
                places = {name: at for name, at in places.items() if view.figures[name].group != group}
            case TurnBegan(began, Side.PROTAGONIST):
                if view.clock.round - began >= COLD:
                    break
                found += [Vantage(name, at, began - 1) for name, at in places.items()]
    return tuple(found)
